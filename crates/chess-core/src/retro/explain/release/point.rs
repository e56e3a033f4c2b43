//! A chain in words, in the order of the retro-play: who does what, and what would go wrong without it.

use itertools::Itertools;

use super::chain::Chain;
use super::past::{PastMan, PastMove};
use super::waits::{Cause, Exposure, Wait};
use crate::retro::model::array;
use crate::retro::words::english::{
    self, adjective, agree, framed, noun, plural, sentence, series,
};
use crate::retro::words::{Diagram, moves, numbered};
use crate::{Color, File, Move, Role, SquareSet};

/// Of more men who make way, only the number is told.
const MOST_NAMED: usize = 4;

/// What gets one sentence.
enum Sentence {
    /// The waiting moves of one side.
    Tempi(Vec<usize>),
    /// Men who make way for each other, the last first.
    Way(Vec<Wait>),
    /// A thematic wait, or all those of one pawn who shuts men out.
    Theme(Vec<Wait>),
}

/// It tells the retractions of a `line`, and remembers whom it has named.
pub struct ChainNarrator<'a> {
    diagram: Diagram<'a>,
    line: &'a [PastMove],
    known: Vec<PastMan>,
    /// The retraction that the last sentence has ended with.
    latest: Option<usize>,
}

impl<'a> ChainNarrator<'a> {
    pub fn new(diagram: Diagram<'a>, line: &'a [PastMove]) -> ChainNarrator<'a> {
        ChainNarrator { diagram, line, known: Vec::new(), latest: None }
    }

    /// They go on from a sentence on the `latest` retraction, if there is one.
    pub fn sentences(mut self, chain: &Chain, latest: Option<usize>) -> Vec<String> {
        self.latest = latest;
        let (outline, mut sentences) = (self.outline(chain), Vec::new());
        for (index, it) in outline.iter().enumerate() {
            let latest = self.latest.take();
            let follows_deed = index > 0 && !matches!(outline[index - 1], Sentence::Tempi(_));
            sentences.push(sentence(&match it {
                Sentence::Tempi(own) if follows_deed => format!("meanwhile {}", self.tempi(own)),
                Sentence::Tempi(own) => self.tempi(own),
                Sentence::Way(waits) => self.making_way(waits),
                Sentence::Theme(waits) => self.theme(waits, latest),
            }));
        }
        sentences
    }

    /// The retractions that the sentences name or turn on.
    pub fn cited(&self, chain: &Chain) -> Vec<usize> {
        let cited = |it: Sentence| match it {
            Sentence::Tempi(own) => Vec::from_iter(self.forced_after(&own)),
            Sentence::Way(waits) => vec![waits[0].at],
            Sentence::Theme(waits) => waits.iter().flat_map(|it| [it.at, it.on]).collect(),
        };
        self.outline(chain).into_iter().flat_map(cited).collect()
    }

    /// In the order of the retractions that they lead to.
    fn outline(&self, chain: &Chain) -> Vec<Sentence> {
        let mut outline = Vec::new();
        let runs = chain.links.chunk_by(|one, next| !one.is_thematic && !next.is_thematic);
        for run in runs.filter(|run| !run[0].is_thematic) {
            let way = run.iter().map(|it| it.wait).unique_by(|it| it.man).collect_vec();
            let makes_way = |it: &Wait| matches!(it.cause, Cause::Blocked | Cause::Check(_));
            if way.len() > MOST_NAMED || way.iter().all(makes_way) {
                outline.push((way[0].at, Sentence::Way(way)));
            }
        }
        let shuts = |it: &Wait| matches!(it.cause, Cause::Shut(_));
        let themes = chain.all_links().filter(|it| it.is_thematic).map(|it| it.wait);
        let themes = themes.sorted_by_key(|it| (it.at, shuts(it), it.on)).collect_vec();
        for waits in themes.chunk_by(|one, next| one.at == next.at && shuts(one) && shuts(next)) {
            outline.push((waits[0].at.max(waits[0].on), Sentence::Theme(waits.to_vec())));
        }
        for side in Color::ALL {
            let is_own = |&at: &usize| self.line[at].last.mover == side;
            let own = chain.tempi.iter().copied().filter(is_own).collect_vec();
            outline.extend((!own.is_empty()).then_some((chain.opening, Sentence::Tempi(own))));
        }
        // A check that a retraction leaves comes before what undoing it needs.
        let undoes = |it: &Sentence| matches!(it, Sentence::Theme(own) if own[0].on > own[0].at);
        outline.sort_by_key(|(at, it)| (*at, !undoes(it)));
        outline.into_iter().map(|it| it.1).collect()
    }

    fn making_way(&self, waits: &[Wait]) -> String {
        let name = self.retraction(waits[0].at);
        let where_he_is = |&Wait { on, man, .. }| match (man, self.line[on].last.mv) {
            (PastMan::Diagram(square), mv) if square != mv.to() => {
                format!("the {} on {}", noun(mv.promoted().unwrap_or(mv.role())), mv.to())
            }
            _ => self.name(man),
        };
        // Its own man may have stepped aside earlier, but not for himself.
        let others = waits.iter().rev().filter(|it| it.man != self.line[waits[0].at].man);
        let who = series(others.clone().map(where_he_is), "and");
        match waits.len() {
            ..=MOST_NAMED if others.count() == 1 => format!("{who} makes way for {name}"),
            ..=MOST_NAMED => format!("{who} make way for {name}"),
            count => format!("{count} men move in turn to prepare {name}"),
        }
    }

    fn theme(&mut self, waits: &[Wait], latest: Option<usize>) -> String {
        let wait @ Wait { at, on, man, cause } = waits[0];
        let (name, other) = (self.retraction(at), self.line[on].last);
        let exposes = |Exposure { checker, from, king }| {
            let (side, checker) = (!checker.color(), noun(checker.role()));
            let has_moved = self.diagram.board().king(side) != Some(king);
            let place = if has_moved { format!(" on {king}") } else { String::new() };
            format!("expose the {} king{place} to the {checker} on {from}", adjective(side))
        };
        let otherwise = |harm: String| format!("; otherwise {name} would {harm}");
        let purpose = match cause {
            Cause::Uncheck => {
                let name = if latest == Some(at) { "that" } else { &name };
                let how = match other.mv {
                    Move::Castle(_) => format!(": {:?} uncastles", other.mover),
                    _ => String::new(),
                };
                let (check, only) = (self.check(on), self.retraction(on));
                let king = adjective(!other.mover);
                return format!(
                    "{name} leaves the {king} king in {check}, which only {only} can have given{how}"
                );
            }
            Cause::Screen(Exposure { checker, from, .. }, _) if on > at => {
                let (checker, freed) = (noun(checker.role()), self.who(self.line[at].man));
                format!(" against the {checker} on {from}, which frees {freed} for {name}")
            }
            Cause::Rook => format!(" for {name}"),
            Cause::Blocked => format!(", which clears {} for {name}", other.mv.to()),
            Cause::Check(check)
                if check.king == other.mv.to() && check.from == self.line[at].last.mv.from() =>
            {
                otherwise(format!("check him on {}", check.king))
            }
            Cause::Check(check) | Cause::Screen(check, _) => otherwise(exposes(check)),
            Cause::Shut(_) => otherwise(match self.closed_file(wait) {
                _ if waits.len() > 1 => "shut them out".to_string(),
                Some(file) => format!("close the {file}-file to him"),
                None if self.goes_home(man, on) => "shut him out".to_string(),
                None => "bar his way home".to_string(),
            }),
        };
        let deeds = waits.iter().map(|&it| format!("{} {}", self.subject(it.man), self.deed(it)));
        { deeds }.join(", and ") + &purpose
    }

    /// What the man does who is waited for.
    fn deed(&self, Wait { at, on, man, cause }: Wait) -> String {
        let (mv, unpromotion) = (self.line[on].last.mv, self.unpromotion(man, on));
        let latest = self.line[..at].iter().rfind(|it| it.man == man).map(|it| it.last.mv);
        let passes = mv.role() != Role::Pawn && latest.is_some_and(|it| it.from() != mv.from());
        let last = match cause {
            Cause::Screen(_, square) if man == PastMan::Diagram(square) => {
                Some(format!("returns to {square} as a screen"))
            }
            Cause::Screen(_, square) => Some(format!("screens on {square}")),
            _ if man == PastMan::Uncaptured(on) => Some(format!("stands on {}", mv.to())),
            _ if unpromotion == Some(mv) => None,
            _ if mv.captured().is_some() => Some(format!("takes back {}", self.retraction(on))),
            _ if self.goes_home(man, on) => Some(format!("goes home to {}", mv.from())),
            _ if passes => Some(format!("goes back via {}", mv.from())),
            _ => Some(format!("goes back to {}", mv.from())),
        };
        let first = unpromotion.map(|mv| format!("unpromotes on {}", mv.to()));
        series(first.into_iter().chain(last), "and")
    }

    fn goes_home(&self, man: PastMan, on: usize) -> bool {
        let last = self.line[on].last;
        let homes = array::homes(last.mv.role().of(last.mover));
        self.line[on].man == man && last.mv.role() != Role::Pawn && homes.contains(last.mv.from())
    }

    /// `double check from c4 and e4`, which only the retraction `at` this place undoes.
    pub fn check(&self, at: usize) -> String {
        let checkers = self.line[at].only_check;
        let squares = english::square_list(checkers, "and");
        format!("{} from {squares}", agree(checkers, "check", "double check"))
    }

    /// The file on which a pawn waits for his opposite to go back past him.
    pub fn closed_file(&self, Wait { at, on, .. }: Wait) -> Option<File> {
        let (own, other) = (self.line[at].last, self.line[on].last);
        let is_opposite = other.mv.role() == Role::Pawn && other.mover != own.mover;
        Some(own.mv.from().file()).filter(|&file| is_opposite && other.mv.from().file() == file)
    }

    /// The promotion of a man, if it is taken back by the `last` retraction or sooner.
    fn unpromotion(&self, man: PastMan, last: usize) -> Option<Move> {
        let own = self.line[..=last].iter().filter(|it| it.man == man);
        own.map(|it| it.last.mv).find(|mv| mv.promoted().is_some())
    }

    /// The men with whom a side waits, and the move that is forced on it then.
    fn tempi(&mut self, own: &[usize]) -> String {
        let line = self.line;
        let (steps, others): (Vec<usize>, Vec<usize>) =
            own.iter().partition(|&&at| line[at].last.mv.role() == Role::Pawn);
        let mut count = 0;
        let path = |man: PastMan| {
            let mut his = steps.iter().copied().filter(|&at| line[at].man == man);
            let (first, last) = (his.clone().next()?, his.next_back()?);
            // An uncapture on the way is no tempo, but it is part of the path.
            count += line[first..=last].iter().filter(|it| it.man == man).count();
            let (first, last) = (line[first].last.mv, line[last].last.mv);
            let source = match man {
                _ if first.promoted().is_some() => " (unpromoting)",
                PastMan::Uncaptured(_) => " (uncaptured)",
                PastMan::Diagram(_) => "",
            };
            Some(format!("{}{source} to {}", first.to(), last.from()))
        };
        let paths = series(steps.iter().map(|&at| line[at].man).unique().filter_map(path), "and");
        let pawns = (count > 0).then(|| format!("{}, from {paths}", plural(count, "pawn move")));
        let officers = others.iter().map(|&at| line[at].man).unique().map(|man| self.name(man));
        let means = series(officers.chain(pawns), "and");
        self.latest = self.forced_after(own);
        let then = self.latest.map(|at| format!("; then he has only {}", self.retraction(at)));
        format!("{:?} waits with {means}{}", line[own[0]].last.mover, then.unwrap_or_default())
    }

    fn forced_after(&self, tempi: &[usize]) -> Option<usize> {
        let next = tempi.last()? + 2;
        self.line.get(next).filter(|it| it.is_forced && it.last.check.is_none()).map(|_| next)
    }

    /// [Who](ChainNarrator::who) a man is, or at first `-6...h3xg2 uncaptures a white knight, who`.
    fn subject(&mut self, man: PastMan) -> String {
        let is_new = !self.known.contains(&man);
        self.known.push(man);
        let (PastMan::Uncaptured(by), true) = (man, is_new) else { return self.who(man) };
        let PastMove { last, man: taker, .. } = self.line[by];
        let once = self.unpromotion(taker, by).filter(|&mv| mv != last.mv);
        let once = once.map(|mv| format!("{} has unpromoted on {}", self.who(taker), mv.to()));
        format!(
            "{}{} uncaptures a {} {}, who",
            framed("once ", &once.unwrap_or_default(), ", "),
            self.retraction(by),
            adjective(!last.mover),
            last.mv.captured().map_or("man", noun)
        )
    }

    /// `White's Nc7`, or else his [name](ChainNarrator::name).
    pub fn who(&self, man: PastMan) -> String {
        match man {
            PastMan::Diagram(square) => self.diagram.owned(SquareSet::of(square)),
            PastMan::Uncaptured(_) => self.name(man),
        }
    }

    /// `Nc7`, `the knight uncaptured on g2`.
    fn name(&self, man: PastMan) -> String {
        match man {
            PastMan::Diagram(square) => self.diagram.man(square),
            PastMan::Uncaptured(by) => {
                let mv = self.line[by].last.mv;
                let kind = mv.captured().map_or("man", noun);
                format!("the {kind} uncaptured on {}", mv.capture_square())
            }
        }
    }

    /// `-6...h3xg2`.
    pub fn retraction(&self, at: usize) -> String {
        let last = self.line[at].last;
        numbered(at, last.mover, &moves::route(last.mv, self.diagram.letters), true)
    }
}
