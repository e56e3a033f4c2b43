//! The point of a release: the chain of waits that leads back from the retraction that opens it, and
//! the tempi that a side needs meanwhile.

use std::cmp::Reverse;

use itertools::Itertools;

use super::past::{PastMan, PastMove, arrival, is_special};
use super::waits::{Cause, Line, Wait};
use crate::retro::refute::{Context, Pruner};
use crate::retro::solve::Backwards;
use crate::{Color, Move, Role};

/// For all histories along one release: under half a second.
const STEPS: u64 = 10_000_000;
/// So many waits get a sentence of their own. The asides get what the chain leaves.
const MOST_TOLD: usize = 4;
/// Fewer tempi are a matter of chance, unless they are the last.
const FEWEST_TEMPI: usize = 4;

/// Why the retractions of a release are made. They are counted from the diagram, from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// The one that opens the cage or, if there is none, releases the position; or else the last
    /// determined one.
    pub opening: usize,
    /// What it waits for, what that waits for in turn, and so on.
    pub links: Vec<Link>,
    /// The pawn steps and waiting moves that a side makes meanwhile, for want of a free man.
    pub tempi: Vec<usize>,
    /// What those wait for, and the uncaptures and determined moves that are left.
    pub asides: Vec<Link>,
    /// For each retraction, the one that it serves: by a wait, or as a step of the same man or his captor.
    pub(super) serves: Vec<Option<usize>>,
}

impl Chain {
    /// The links and the asides.
    pub fn all_links(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().chain(&self.asides)
    }
}

/// A step of a [`Chain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// What waits for what.
    pub wait: Wait,
    /// Whether it is part of the point. If not, it only leads on to the next link.
    pub is_thematic: bool,
}

/// How much a solver would make of a wait.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// A man makes way.
    None,
    /// He avoids a check, undoes a double one, or screens where he is caged anyway.
    Slight,
    /// He comes from afar to screen, uncaptures or unpromotes.
    Theme,
    /// The pawns dictate it, or a check that takes castling, en passant or a promotion.
    Point,
}

/// A depth-first search through the waits, latest first, so that it follows the longest chain.
struct Search<'a> {
    line: Line<'a>,
    pruner: Pruner<'a>,
    is_needed: Vec<bool>,
    serves: Vec<Option<usize>>,
    /// Each wait, with the place of the one that has led to it.
    found: Vec<(Wait, Interest, Option<usize>)>,
}

/// The chain to the `opening` among the `moves` of a `game`, of which so many release it and so many
/// are `determined`.
pub fn find(
    game: &Backwards,
    moves: &[PastMove],
    opening: usize,
    length: usize,
    determined: usize,
    context: &Context,
) -> Chain {
    let end = length.max(determined);
    if end == 0 {
        return Chain::default();
    }
    let (line, pruner) = (Line::new(game, &moves[..end]), Pruner::new(STEPS, context));
    let (is_needed, serves) = (vec![false; end], vec![None; end]);
    let mut search = Search { line, pruner, is_needed, serves, found: Vec::new() };
    search.visit(opening, None, true);
    let mut links = search.links(MOST_TOLD, Interest::Slight);
    // Where nothing opens, no chain needs to lead there.
    links.retain(|it| it.is_thematic || length > 0);
    let tempi = Color::ALL.map(|side| search.tempi(side, opening, &links)).concat();
    let special = (0..opening).filter(|&at| is_special(moves[at].last.mv));
    for at in tempi.iter().copied().chain(special).chain(0..determined).sorted().rev() {
        search.visit(at, None, false);
    }
    let left = MOST_TOLD.saturating_sub(links.iter().filter(|it| it.is_thematic).count());
    let asides = search.links(left, Interest::Theme);
    Chain { opening, links, tempi, asides, serves: search.serves }
}

impl Search<'_> {
    /// Follows the man of a retraction back to the diagram. Where a free man goes on the way to his
    /// goal is mere chance.
    fn visit(&mut self, at: usize, parent: Option<usize>, is_goal: bool) {
        if std::mem::replace(&mut self.is_needed[at], true) {
            return;
        }
        let (moves, held) = (self.line.moves, &self.line.held);
        let (mv, mut waits) = (moves[at].last.mv, Vec::new());
        let own = arrival(mv.to(), &moves[..at]).map(|on| (on, None));
        if is_goal
            || is_special(mv)
            || held[at].contains(mv.to())
            || (own.is_none() && held[0].contains(mv.to()))
            || held[at + 1].contains(mv.from())
        {
            waits = self.line.waits(at, &mut self.pruner);
        }
        let all = waits.into_iter().map(|it| (it.on, Some(it))).chain(own);
        for (on, wait) in all.sorted_by_key(|it| Reverse(it.0)) {
            self.found.extend(wait.map(|wait| (wait, self.interest(wait), parent)));
            if !self.is_needed[on] {
                self.serves[on] = Some(at);
            }
            self.visit(on, wait.map(|_| self.found.len() - 1).or(parent), wait.is_some());
        }
    }

    fn interest(&self, Wait { at, on, man, cause }: Wait) -> Interest {
        let Line { game, moves, held } = &self.line;
        let (own, other) = (moves[at].last.mv, moves[on].last.mv);
        let his = (0..=on).filter(|&at| moves[at].man == man);
        let has_come = matches!(man, PastMan::Uncaptured(_))
            || his.clone().any(|at| !held[at].contains(moves[at].last.mv.to()));
        let has_unpromoted = his.clone().any(|at| moves[at].last.mv.promoted().is_some());
        match cause {
            Cause::Shut(_) | Cause::Rook => Interest::Point,
            Cause::Uncheck if !matches!(other, Move::Normal { .. }) => Interest::Point,
            Cause::Uncheck if moves[on].only_check.len() == 1 => Interest::None,
            // He is the victim of a move that has to undo a check anyway.
            Cause::Screen(..) if man == PastMan::Uncaptured(on) && game.nodes[on].is_check() => {
                Interest::None
            }
            Cause::Screen(..) if has_come && other.role() != Role::Pawn => Interest::Theme,
            Cause::Screen(..) | Cause::Uncheck => Interest::Slight,
            // A move that undoes a check has its own reason.
            _ if self.is_needed[on] || game.nodes[on].is_check() => Interest::None,
            _ if is_special(other) || (has_unpromoted && own.role() == Role::Pawn) => {
                Interest::Theme
            }
            Cause::Check(_) => Interest::Slight,
            Cause::Blocked => Interest::None,
        }
    }

    /// Takes the `most` interesting of the themes found so far, or else the first wait that has the
    /// `least` interest, and the waits that lead to them.
    fn links(&mut self, most: usize, least: Interest) -> Vec<Link> {
        let found = std::mem::take(&mut self.found);
        let idea = |&index: &usize| match found[index].0 {
            Wait { man, cause: Cause::Screen(check, _), .. } => (man, Some(check.checker)),
            Wait { man, .. } => (man, None),
        };
        let ancestors = |&index: &usize| std::iter::successors(Some(index), |&it| found[it].2);
        let best = found.iter().positions(|it| it.1 >= Interest::Theme);
        let best = best.sorted_by_key(|&index| Reverse(found[index].1)).unique_by(idea);
        let mut thematic = best.take(most).collect_vec();
        if thematic.is_empty() && most > 0 {
            thematic.extend(found.iter().position(|it| it.1 >= least));
        }
        // Nothing else would tell why a pawn goes back, if he has to for a check.
        let link = |index: usize| {
            let wait = found[index].0;
            let is_pawn = self.line.moves[wait.on].last.mv.role() == Role::Pawn;
            let is_thematic =
                thematic.contains(&index) || (wait.cause == Cause::Uncheck && is_pawn);
            Link { wait, is_thematic }
        };
        thematic.iter().flat_map(ancestors).sorted().dedup().map(link).collect()
    }

    /// The tempi of a side before the `opening`, but for those of the men whom some `links` tell of.
    fn tempi(&self, side: Color, opening: usize, links: &[Link]) -> Vec<usize> {
        let Line { game, moves, .. } = self.line;
        let is_short = |at: usize| game.short_of_tempi(at).contains(&side);
        let is_pawn = |at: usize| moves[at].last.mv.role() == Role::Pawn;
        // He comes straight back, so he has gone for no purpose, even if he is needed later.
        let undoes = |at: usize, other: Option<usize>| {
            let other = other.and_then(|it| moves.get(it)).map(|it| it.last.mv);
            let own = moves[at].last.mv;
            other.is_some_and(|it| (it.from(), it.to()) == (own.to(), own.from()))
        };
        let shuttles = |at: usize| undoes(at, Some(at + 2)) || undoes(at, at.checked_sub(2));
        let is_tempo = |&at: &usize| {
            let PastMove { last, man, .. } = moves[at];
            last.mover == side
                && last.mv.captured().is_none()
                && !game.nodes[at].is_check()
                && (is_pawn(at) || shuttles(at) || !self.is_needed[at])
                && links.iter().all(|it| !it.is_thematic || it.wait.man != man)
                && (is_short(at) || matches!(man, PastMan::Uncaptured(by) if is_short(by)))
        };
        let tempi = (0..opening).filter(is_tempo).collect_vec();
        // A reader counts all steps of a pawn, even once his side has a free man.
        let goes_on = |at: usize| {
            let is_his = |&it: &usize| it < at && is_pawn(it) && moves[it].man == moves[at].man;
            !is_special(moves[at].last.mv) && tempi.iter().any(is_his)
        };
        let all = (0..opening).filter(|&at| tempi.contains(&at) || goes_on(at));
        let by_man = all.into_group_map_by(|&at| (moves[at].man, is_pawn(at)));
        let enough =
            by_man.into_values().filter(|own| is_pawn(own[0]) || own.len() >= FEWEST_TEMPI);
        let mut all = enough.flatten().sorted().collect_vec();
        // While an officer can wait, a pawn goes back for the sake of his uncapture.
        let shuttle = all.iter().copied().rfind(|&at| !is_pawn(at));
        all.retain(|&at| {
            let takes = |it: &PastMove| it.man == moves[at].man && it.last.mv.captured().is_some();
            !(is_pawn(at) && Some(at) < shuttle && moves[at..].iter().any(takes))
        });
        let are_last = all.len() > 1 && all.last().is_some_and(|at| at + 2 == opening);
        if all.len() >= FEWEST_TEMPI || are_last { all } else { Vec::new() }
    }
}
