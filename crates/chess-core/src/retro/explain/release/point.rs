//! A chain in words, each effect before its cause.

use itertools::Itertools;

use super::chain::{Chain, Link};
use super::past::{PastMan, PastMove};
use super::waits::{Cause, Exposure, Wait};
use crate::retro::model::array;
use crate::retro::words::english::{self, adjective, noun, plural, sentence, series};
use crate::retro::words::{Diagram, moves, numbered};
use crate::{Color, File, Move, Role, SquareSet};

/// Of more men who make way, only the number is told.
const MOST_NAMED: usize = 4;

/// It tells the retractions of a `line`, and remembers whom and what it has named.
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

    /// They go on from a sentence on the `latest` retraction.
    pub fn sentences(mut self, chain: &Chain, latest: usize) -> Vec<String> {
        self.latest = Some(latest);
        let mut clauses = self.links(&chain.links);
        let tempi = Color::ALL.into_iter().filter_map(|side| self.tempi(side, &chain.tempi));
        clauses.extend(tempi.zip(["meanwhile ", ""]).map(|(it, lead)| format!("{lead}{it}")));
        self.latest = None;
        clauses.extend(self.links(&chain.asides));
        clauses.iter().map(|it| sentence(it)).collect()
    }

    fn links(&mut self, links: &[Link]) -> Vec<String> {
        // A check that is left, or that a king steps out of, is more than making way.
        let (mut links, mut follows_told) = (links.to_vec(), true);
        for Link { wait, is_thematic } in &mut links {
            let left = self.line[wait.on].last.mv.to();
            let king_leaves = matches!(wait.cause, Cause::Check(it) if it.king == left);
            *is_thematic |= follows_told && (wait.on > wait.at || king_leaves);
            follows_told = *is_thematic;
        }
        let (mut above, mut last_clause) = (None, String::new());
        let clause = |run: &[Link]| {
            let Link { wait, is_thematic } = run[0];
            let name = self.retraction(wait.at);
            let is_named = self.known.contains(&PastMan::Uncaptured(wait.at));
            let is_unclear = last_clause.starts_with("that") && !last_clause.contains(&name);
            let subject = match (self.latest.take(), above.replace(wait.at)) {
                (Some(latest), _) if latest == wait.at && !is_unclear => "that".to_string(),
                (Some(latest), _) if self.line[latest].man == self.line[wait.at].man => {
                    format!("on the way, {name}")
                }
                (Some(_), Some(above)) if wait.at >= above => format!("also, {name}"),
                (Some(_), _) if !is_named => format!("before that, {name}"),
                _ => name,
            };
            self.latest = is_thematic.then_some(wait.on);
            let predicate = if is_thematic { self.wait(wait) } else { self.making_way(run) };
            last_clause = format!("{subject} {predicate}");
            last_clause.clone()
        };
        links.chunk_by(|one, next| !one.is_thematic && !next.is_thematic).map(clause).collect()
    }

    fn making_way(&mut self, run: &[Link]) -> String {
        let sooner = run.iter().map(|it| it.wait).filter(|it| it.on < run[0].wait.at);
        let men = sooner.unique_by(|it| it.man).collect_vec();
        let name = |Wait { on, man, .. }| match (man, self.line[on].last.mv) {
            (PastMan::Diagram(square), mv) if square != mv.to() => {
                format!("the {} on {}", noun(mv.promoted().unwrap_or(mv.role())), mv.to())
            }
            _ => self.name(man),
        };
        let who = match men.len() {
            ..=MOST_NAMED => series(men.into_iter().map(name), "and"),
            count => plural(count, "man"),
        };
        match run.iter().all(|it| matches!(it.wait.cause, Cause::Blocked | Cause::Check(_))) {
            true => format!("waits for {who} to make way"),
            false => format!("waits for moves by {who}"),
        }
    }

    fn wait(&mut self, wait @ Wait { at, on, man, cause }: Wait) -> String {
        let (own, other) = (self.line[at].last, self.line[on].last);
        let board = *self.diagram.board();
        let exposed = |Exposure { checker, from, king }| {
            let side = !checker.color();
            let place =
                if board.king(side) == Some(king) { String::new() } else { format!(" on {king}") };
            format!("the {} king{place} to the {} on {from}", adjective(side), noun(checker.role()))
        };
        let (obstacle, who) = match cause {
            Cause::Screen(check, square) if on > at => {
                let who = self.who(man);
                return format!(
                    "exposes {}, so {who} stands ready to screen on {square}",
                    exposed(check)
                );
            }
            Cause::Screen(check, square) => {
                let who = self.who(man);
                return format!(
                    "would expose {}, so {who} first screens on {square}",
                    exposed(check)
                );
            }
            Cause::Rook => {
                return format!(
                    "needs a rook on {}, so {} goes there",
                    other.mv.from(),
                    self.who(man)
                );
            }
            Cause::Uncheck => {
                let checkers = self.line[on].only_check;
                let double = if checkers.len() > 1 { "double " } else { "" };
                let squares = english::squares(checkers).join(" and ");
                let how = match other.mv {
                    Move::Castle(_) => format!(": {:?} uncastles", other.mover),
                    _ => String::new(),
                };
                return format!(
                    "leaves the {} king in {double}check from {squares}, which only {} can have given{how}",
                    adjective(own.mover),
                    self.retraction(on)
                );
            }
            Cause::Check(check) if check.king == other.mv.to() => {
                (format!("would check the {} king on {}", adjective(other.mover), check.king), None)
            }
            Cause::Check(check) => (format!("would expose {}", exposed(check)), Some(man)),
            Cause::Blocked => (format!("needs {} free", other.mv.to()), Some(man)),
            Cause::Shut(_) => (format!("would {}", self.shutting(wait)), None),
        };
        if other.mv.captured().is_some() && other.mv.promoted().is_none() {
            return format!("{obstacle}, so {} comes first", self.retraction(on));
        }
        let deed = match self.unpromotion(man, on).map(|mv| (mv, mv.to())) {
            Some((mv, square)) if mv == other.mv => format!("unpromotes on {square}"),
            Some((_, square)) => {
                format!("unpromotes on {square} and goes back to {}", other.mv.from())
            }
            None => format!("goes back to {}", other.mv.from()),
        };
        format!("{obstacle}, so {} first {deed}", who.map_or("he".to_string(), |man| self.who(man)))
    }

    /// The file on which a pawn waits for his opposite to go back past him.
    pub fn closed_file(&self, Wait { at, on, .. }: Wait) -> Option<File> {
        let (own, other) = (self.line[at].last, self.line[on].last);
        let is_opposite = other.mv.role() == Role::Pawn && other.mover != own.mover;
        Some(own.mv.from().file()).filter(|&file| is_opposite && other.mv.from().file() == file)
    }

    /// What a pawn's retraction would do to the man whom it waits for.
    fn shutting(&mut self, wait @ Wait { on, man, .. }: Wait) -> String {
        let (other, who) = (self.line[on].last, self.who(man));
        if let Some(file) = self.closed_file(wait) {
            let pawn =
                if self.unpromotion(man, on).is_some() { "the pawn that became " } else { "" };
            format!("close the {file}-file to {pawn}{who}")
        } else if array::homes(other.mv.role().of(other.mover)).contains(other.mv.from()) {
            format!("shut {who} out of his home")
        } else {
            format!("bar the way home for {who}")
        }
    }

    /// The promotion of a man, if it is taken back by the `last` retraction or sooner.
    fn unpromotion(&self, man: PastMan, last: usize) -> Option<Move> {
        let own = self.line[..=last].iter().filter(|it| it.man == man);
        own.map(|it| it.last.mv).find(|mv| mv.promoted().is_some())
    }

    /// The men with whom a side waits, and the move that is forced on it then.
    fn tempi(&mut self, side: Color, tempi: &[usize]) -> Option<String> {
        let line = self.line;
        let own = tempi.iter().copied().filter(|&at| line[at].last.mover == side).collect_vec();
        let next = own.last()? + 2;
        let (steps, others): (Vec<usize>, Vec<usize>) =
            own.iter().partition(|&&at| line[at].last.mv.role() == Role::Pawn);
        let path = |man: PastMan| {
            let mut his =
                steps.iter().filter(|&&at| line[at].man == man).map(|&at| line[at].last.mv);
            let (first, last) = (his.clone().next()?, his.next_back()?);
            let source = match man {
                _ if first.promoted().is_some() => " (unpromoting)".to_string(),
                PastMan::Uncaptured(by) => format!(" (uncaptured by {})", self.retraction(by)),
                PastMan::Diagram(_) => String::new(),
            };
            Some(format!("from {}{source} to {}", first.to(), last.from()))
        };
        let paths = series(steps.iter().map(|&at| line[at].man).unique().filter_map(path), "and");
        // An uncapture on the way is no tempo, but it is part of the path.
        let has_step =
            |some: &[usize], at: usize| some.iter().any(|&it| line[it].man == line[at].man);
        let on_paths = (0..next - 1).filter(|&at| {
            let (sooner, later) = steps.split_at(steps.partition_point(|&it| it < at));
            steps.contains(&at) || (has_step(sooner, at) && has_step(later, at))
        });
        let count = plural(on_paths.count(), "pawn move");
        let pawns = (!steps.is_empty()).then(|| format!("{count}, {paths}"));
        let officers = others.iter().map(|&at| line[at].man).unique().map(|man| self.name(man));
        let means = series(officers.chain(pawns), "and with");
        let forced = line.get(next).filter(|it| it.is_forced && it.last.check.is_none());
        let then = forced.map(|_| format!("; then he has only {}", self.retraction(next)));
        Some(format!("{side:?} waits with {means}{}", then.unwrap_or_default()))
    }

    /// `White's Nc7`, or else his [name](ChainNarrator::name).
    pub fn who(&mut self, man: PastMan) -> String {
        match man {
            PastMan::Diagram(square) => self.diagram.owned(SquareSet::of(square)),
            PastMan::Uncaptured(_) => self.name(man),
        }
    }

    /// `Nc7`; `a white knight (uncaptured by -6...h3xg2)`, and from then on `the uncaptured knight`.
    fn name(&mut self, man: PastMan) -> String {
        let by = match man {
            PastMan::Diagram(square) => return self.diagram.man(square),
            PastMan::Uncaptured(by) => by,
        };
        let PastMove { last, man: taker, .. } = self.line[by];
        let kind = last.mv.captured().map_or("man", noun);
        if self.known.contains(&man) {
            return format!("the uncaptured {kind}");
        }
        self.known.push(man);
        let once = self.unpromotion(taker, by).filter(|&mv| mv != last.mv).map(|mv| {
            let taker = match taker {
                PastMan::Diagram(square) => self.diagram.man(square),
                PastMan::Uncaptured(_) => {
                    format!("an uncaptured {}", mv.promoted().map_or("man", noun))
                }
            };
            format!(", once {taker} has unpromoted on {}", mv.to())
        });
        let once = once.unwrap_or_default();
        format!("a {} {kind} (uncaptured by {}{once})", adjective(!last.mover), self.retraction(by))
    }

    /// `-6...h3xg2`.
    pub fn retraction(&self, at: usize) -> String {
        let last = self.line[at].last;
        numbered(at, last.mover, &moves::route(last.mv, self.diagram.letters), true)
    }
}
