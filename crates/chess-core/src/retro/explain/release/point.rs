//! A chain in words, in the order of the retro-play: who does what, and what would go wrong without it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::chain::{Chain, Link};
use super::names::Names;
use super::past::{PastMan, PastMove, is_en_passant, is_special, man_on};
use super::waits::{Cause, Exposure, Wait};
use crate::retro::model::array;
use crate::retro::words::english::{adjective, framed, noun, plural, sentence, series};
use crate::retro::words::groups;
use crate::{Color, Move, Role};

/// Only so many runs of men who make way are told, the last ones. The retro-play has the others.
const MOST_WAYS: usize = 2;

/// What gets one sentence.
enum Sentence {
    /// The waiting moves of one side.
    Tempi(Vec<usize>),
    /// Men who make way for each other, the last first.
    Way(Vec<Wait>),
    /// A thematic wait, or all those of one pawn who shuts men out.
    Theme(Vec<Wait>),
    /// Where the man comes from who makes the opening, at this place.
    Opener(usize),
}

/// It tells the retractions of a `line`, and remembers whom it has named.
pub struct ChainNarrator<'a> {
    names: Names<'a>,
    line: &'a [PastMove],
    known: Vec<PastMan>,
    /// The retraction that the last sentence has ended with.
    latest: Option<usize>,
}

impl<'a> ChainNarrator<'a> {
    pub fn new(names: Names<'a>) -> ChainNarrator<'a> {
        ChainNarrator { names, line: names.line, known: Vec::new(), latest: None }
    }

    /// They go on from a sentence on the `latest` retraction, if there is one.
    pub fn sentences(mut self, chain: &Chain, latest: Option<usize>) -> String {
        self.latest = latest;
        let (outline, mut sentences) = (self.outline(chain), Vec::new());
        for (index, it) in outline.iter().enumerate() {
            let latest = self.latest.take();
            let follows_deed = index > 0 && !matches!(outline[index - 1], Sentence::Tempi(_));
            sentences.push(sentence(&match it {
                Sentence::Tempi(own) if follows_deed => format!("meanwhile {}", self.tempi(own)),
                Sentence::Tempi(own) => self.tempi(own),
                Sentence::Way(waits) => self.making_way(waits),
                Sentence::Theme(waits) => {
                    self.theme(waits, latest, self.aim(waits[0].at, chain, &outline))
                }
                &Sentence::Opener(at) => {
                    let (man, name) = (self.line[at].man, self.names.retraction(at));
                    let earlier =
                        self.unpromotion(man, at).filter(|&mv| mv != self.line[at].last.mv);
                    let first = earlier.map(|mv| format!("unpromotes on {} and ", mv.to()));
                    format!("{} {}takes back {name}", self.subject(man), first.unwrap_or_default())
                }
            }));
        }
        sentences.join(" ")
    }

    /// In the order of the retractions that they lead to.
    fn outline(&self, chain: &Chain) -> Vec<Sentence> {
        let mut outline = Vec::new();
        // The links branch, and a way is one branch.
        let leads_on = |one: &Link, next: &Link| {
            let is_next =
                self.line[next.wait.at].man == one.wait.man && next.wait.at <= one.wait.on;
            // What has let him unpromote or uncapture is no help in his steps after that.
            let mut since = (next.wait.at..one.wait.on).map(|at| self.line[at]);
            is_next
                && !(one.is_thematic || next.is_thematic)
                && !since.any(|it| it.man == one.wait.man && is_special(it.last.mv))
        };
        for run in chain.links.chunk_by(leads_on).filter(|run| !run[0].is_thematic) {
            // What undoes a check comes after the move that has left it, and prepares nothing.
            let way = run.iter().map(|it| it.wait).filter(|it| it.on < it.at);
            let way = way.unique_by(|it| it.man).collect_vec();
            // One move alone needs no sentence, unless it leads to the opening.
            let end =
                way.first().map(|it| it.at).filter(|&at| way.len() > 1 || at == chain.opening);
            outline.extend(end.map(|at| (at, Sentence::Way(way))));
        }
        outline.sort_by_key(|it| Reverse(it.0));
        outline.truncate(MOST_WAYS);
        let shuts = |it: &Wait| matches!(it.cause, Cause::Shut(_));
        let themes = chain.all_links().filter(|it| it.is_thematic).map(|it| it.wait);
        let themes = themes.sorted_by_key(|it| (it.at, shuts(it), it.on)).collect_vec();
        for waits in themes.chunk_by(|one, next| one.at == next.at && shuts(one) && shuts(next)) {
            outline.push((waits[0].at.max(waits[0].on), Sentence::Theme(waits.to_vec())));
        }
        // Unless a theme tells of him already.
        if let Some(opening) = self.latest
            && let man @ PastMan::Uncaptured(by) = self.line[opening].man
            && themes
                .iter()
                .all(|it| it.man != man && !(it.on > it.at && self.line[it.at].man == man))
        {
            outline.push((by, Sentence::Opener(opening)));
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

    /// What the retraction `at` this place is for: the tempi that it gains, or else the first that it
    /// serves, of those that the `outline` names or that uncapture or unpromote. It needs no aim if
    /// another sentence goes on with it or its men.
    fn aim(&self, at: usize, chain: &Chain, outline: &[Sentence]) -> Option<String> {
        let (line, men) = (self.line, [self.line[at].man, PastMan::Uncaptured(at)]);
        let is_gained = |it: &PastMove| match line[at].last.mv.promoted() {
            Some(_) => it.man == men[0],
            None => it.man == men[1] && it.last.mv.role() != Role::Pawn,
        };
        if let Some(tempo) = chain.tempi.iter().map(|&it| line[it]).find(is_gained) {
            return Some(format!("giving {:?} tempi", tempo.last.mover));
        }
        let mut named = vec![chain.opening];
        for sentence in outline {
            match sentence {
                Sentence::Theme(own)
                    if own.iter().any(|it| it.on >= at && men.contains(&it.man)) =>
                {
                    return None;
                }
                Sentence::Theme(own) => named.push(own[0].at),
                Sentence::Way(own) if own.iter().any(|it| it.on == at) => return None,
                Sentence::Way(own) => named.extend(own.iter().map(|it| it.on).chain([own[0].at])),
                _ => {}
            }
        }
        let mut served = std::iter::successors(Some(at), |&it| *chain.serves.get(it)?);
        let goal =
            served.find(|&it| it > at && (named.contains(&it) || is_special(line[it].last.mv)))?;
        Some(format!("preparing {}", self.names.retraction(goal)))
    }

    fn making_way(&self, waits: &[Wait]) -> String {
        let moves = waits.iter().map(|it| it.on).sorted().map(|on| self.names.retraction(on));
        let makes_way = |it: &Wait| matches!(it.cause, Cause::Blocked | Cause::Check(_));
        let (verb, end) = (waits.iter().all(makes_way), if waits.len() == 1 { "s" } else { "" });
        let verb = if verb { format!("make{end} way for") } else { format!("prepare{end}") };
        format!("{} {verb} {}", series(moves, "and"), self.names.retraction(waits[0].at))
    }

    fn theme(&mut self, waits: &[Wait], latest: Option<usize>, aim: Option<String>) -> String {
        let (wait @ Wait { at, on, man, cause }, names) = (waits[0], self.names);
        let name = names.retraction(at) + &framed(" (", &aim.unwrap_or_default(), ")");
        let (own, other) = (self.line[at], self.line[on].last);
        let checker = |Exposure { from, .. }| match cause {
            Cause::Check(_) if from == other.mv.to() => names.placed(man, from),
            _ => names.placed(man_on(from, &self.line[..=at]), from),
        };
        let exposes = |check @ Exposure { king, from, .. }| {
            let (side, goal) = (!check.checker.color(), own.last.mv.from());
            let is_known = king == goal || names.diagram.board().king(side) == Some(king);
            let place = if is_known { String::new() } else { format!(" on {king}") };
            match from == goal {
                true => format!("check the {} king{place} from {from}", adjective(side)),
                false => {
                    format!("expose the {} king{place} to {}", adjective(side), checker(check))
                }
            }
        };
        let otherwise = |harm: String| format!("; otherwise {name} would {harm}");
        let uncheck = names.uncheck(on, (latest == Some(at)).then_some("that"), "");
        let purpose = match cause {
            Cause::Uncheck if matches!(other.mv, Move::Castle(_)) => {
                return format!("{uncheck}: {:?} uncastles", other.mover);
            }
            Cause::Uncheck => return uncheck,
            // The double step is forced, so no screen has freed the pawn for it.
            Cause::Screen(..) if on > at && at > 0 && is_en_passant(self.line[at - 1].last.mv) => {
                return uncheck;
            }
            Cause::Screen(check, _) if on > at => {
                let freed = names.who(own.man);
                format!(" against {}, which frees {freed} for {name}", checker(check))
            }
            Cause::Rook => format!(" for {name}"),
            // Any step would clear the square. He goes this far since he cannot pass later.
            Cause::Blocked if wait.closed_file(self.line).is_some() => {
                format!(", behind the pawn that {name} puts back on {}", own.last.mv.from())
            }
            Cause::Blocked => format!(", which clears {} for {name}", other.mv.to()),
            Cause::Check(check)
                if (check.king, check.from) == (other.mv.to(), own.last.mv.from()) =>
            {
                otherwise(format!("check him on {}", check.king))
            }
            Cause::Check(check) | Cause::Screen(check, _) => otherwise(exposes(check)),
            Cause::Shut(_) => {
                let go_home = waits.iter().all(|it| self.goes_home(it.man, it.on));
                otherwise(match (waits.len(), wait.closed_file(self.line), go_home) {
                    (1, Some(file), _) => format!("close the {file}-file to him"),
                    (1, _, true) => "shut him out".to_string(),
                    (1, _, false) => "bar his way home".to_string(),
                    (_, _, true) => "shut them out".to_string(),
                    (_, _, false) => "bar their way home".to_string(),
                })
            }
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
            _ if mv.captured().is_some() => {
                Some(format!("takes back {}", self.names.retraction(on)))
            }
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
        // An uncapture is no waiting move, so it parts a pawn's path in two.
        let stretch = |&&at: &&usize| {
            let his = line[..at].iter().filter(|it| it.man == line[at].man);
            (line[at].man, his.filter(|it| it.last.mv.captured().is_some()).count())
        };
        let path = |his: Vec<&usize>| {
            let (first, last) = (line[*his[0]], line[*his[his.len() - 1]]);
            let source = match first.man {
                _ if first.last.mv.promoted().is_some() => " (unpromoting)",
                PastMan::Uncaptured(by) if line[by].last.mv.to() == first.last.mv.to() => {
                    " (uncaptured)"
                }
                _ => "",
            };
            format!("{}{source} to {}", first.last.mv.to(), last.last.mv.from())
        };
        let paths = series(groups(&steps, stretch).map(path), "and");
        let pawns = format!("{}, from {paths}", plural(steps.len(), "pawn move"));
        let pawns = (!steps.is_empty()).then_some(pawns);
        let officers = others.iter().map(|&at| line[at].man).unique().map(|man| match man {
            PastMan::Diagram(square) => format!("his {}", self.names.diagram.man(square)),
            PastMan::Uncaptured(by) => {
                let mv = line[by].last.mv;
                format!(
                    "his {} uncaptured on {}",
                    mv.captured().map_or("man", noun),
                    mv.capture_square()
                )
            }
        });
        let means = series(officers.chain(pawns), "and");
        self.latest = self.forced_after(own);
        let then =
            self.latest.map(|at| format!("; then he has only {}", self.names.retraction(at)));
        format!("{:?} waits with {means}{}", line[own[0]].last.mover, then.unwrap_or_default())
    }

    fn forced_after(&self, tempi: &[usize]) -> Option<usize> {
        let next = tempi.last()? + 2;
        self.line.get(next).filter(|it| it.is_forced && it.last.check.is_none()).map(|_| next)
    }

    /// [Who](Names::who) a man is, or at first `-6...h3xg2 uncaptures a white knight, who`.
    fn subject(&mut self, man: PastMan) -> String {
        let is_new = !self.known.contains(&man);
        self.known.push(man);
        let (PastMan::Uncaptured(by), true) = (man, is_new) else { return self.names.who(man) };
        let PastMove { last, man: taker, .. } = self.line[by];
        let once = self.unpromotion(taker, by).filter(|&mv| mv != last.mv);
        let once =
            once.map(|mv| format!("{} has unpromoted on {}", self.names.who(taker), mv.to()));
        let once = framed("once ", &once.unwrap_or_default(), ", ");
        format!("{once}{} uncaptures a {}, who", self.names.retraction(by), self.names.victim(by))
    }
}
