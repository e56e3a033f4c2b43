//! The fates that are given of some men.
//!
//! A man started on a square of his own side and kind, or as a pawn, and promoted on the last rank.
//! One who was captured got there from his origin or his promotion, and nobody on the board is he.
//! Beyond that, this rule puts the facts and the histories to the test again, and has them heed the
//! fates: `analysis/history/given_ends.rs` says how. The other rules know nothing of fates, so their
//! reasons hold without them.
//!
//! Once a capture on the given square is taken back, there are several cases, and all have to fail.

use super::history_cache::Histories;
use super::{cage, givens, history};
use crate::retro::analysis::{Facts, OriginCosts};
use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{Fate, FateKind, Given, Givens, Node, Problem, Reason};
use crate::retro::work::{Effort, Finding, Halt, both, counted};
use crate::{Color, Rank, Role, SquareSet};

/// The fates that the diagram or another fate contradicts on their face.
pub(super) fn look(problem: &Problem) -> Result<(), Reason> {
    let fates = problem.givens.fates;
    let fails = |&fate: &Fate| !suits(problem, fate) || fates.iter().any(|it| it.contradicts(fate));
    fates.iter().find(fails).map_or(Ok(()), |it| Err(Reason::Misfit { given: Given::Fate(it) }))
}

fn suits(problem: &Problem, Fate { kind, man, square }: Fate) -> bool {
    let mut colors = Color::ALL.into_iter().filter(|&it| problem.color_at(man) != Some(!it));
    match (kind, problem.board.piece_at(man).map(|it| it.role())) {
        (FateKind::Captured, _) => INITIAL.piece_at(man).is_some_and(|it| it.role() != Role::King),
        (FateKind::CameFrom, Some(role)) => colors.any(|it| array::may_become(square, role.of(it))),
        (FateKind::PromotedOn, Some(role)) if Role::OFFICERS.contains(&role) => {
            colors.any(|color| array::rank(color, Rank::Eighth).contains(square))
        }
        _ => false,
    }
}

/// What needs no search.
pub(super) fn deduce(problem: &Problem) -> Result<(), Reason> {
    match each_case(problem, |case| Ok(facts(case).map(drop)?)) {
        Err(Halt::Refuted(reason)) => Err(reason),
        Ok(()) | Err(Halt::GaveUp(_)) => Ok(()),
    }
}

/// Looks for a history, with so many `steps` for each case, and adds what it takes to `spent`.
pub(super) fn test(node: &Node, steps: u64, histories: Histories, spent: &mut u64) -> Finding {
    each_case(&node.to_problem(), |case| {
        let (finding, own) = history::test_any_turn(&facts(case)?, steps, histories);
        *spent += own;
        finding
    })
}

/// The same with the doors, and the cost of the cages now that more men are known to be promoted or
/// original.
pub(super) fn test_deeply(node: &Node, effort: &mut Effort, histories: Histories) -> Finding {
    let (steps, mut spent) = (effort.left(), 0);
    let finding = each_case(&node.to_problem(), |case| {
        let (finding, own) = history::test_doors(&facts(case)?, steps, histories);
        spent += own;
        both(finding, || {
            let marked = Node { givens: marked(case), ..*node };
            if (marked.givens.promoted, marked.givens.original)
                == (node.givens.promoted, node.givens.original)
            {
                return Ok(());
            }
            givens::test(&marked.to_problem())?;
            let mut share = effort.share(steps);
            let finding = cage::test_costs(&marked, &mut share, histories);
            spent += share.spent();
            finding
        })
    });
    // The caller reads what was spent, and has its own allowance.
    effort.spend(spent).ok();
    finding
}

fn each_case(problem: &Problem, mut test: impl FnMut(&Problem) -> Finding) -> Finding {
    let given = problem.givens.fates;
    if given.is_empty() {
        return Ok(());
    }
    let (mut causes, mut limit) = (Vec::new(), None);
    for fates in given.cases() {
        match counted(
            "fates",
            test(&Problem { givens: Givens { fates, ..problem.givens }, ..*problem }),
        ) {
            Ok(()) => return Ok(()),
            Err(Halt::GaveUp(own)) => limit = limit.max(Some(own)),
            Err(Halt::Refuted(cause)) => causes.push(cause),
        }
    }
    limit.map_or(Ok(()), Err)?;
    let cause = causes.pop().filter(|_| causes.is_empty()).map(Box::new);
    Err(Reason::Fates { fates: given.iter().collect(), cause }.into())
}

/// The facts of one case, unless a captured man cannot have got to his square.
fn facts(case: &Problem) -> Result<Facts, Reason> {
    let facts = Facts::with_fates(case)?;
    let terrain = &facts.terrain;
    for fate in case.givens.fates.iter().filter(|it| it.kind == FateKind::Captured) {
        let (Fate { man: origin, square, .. }, color) = (fate, array::side_of(fate.man));
        let gets_there = match INITIAL.piece_at(origin).filter(|it| it.role() != Role::Pawn) {
            Some(officer) => terrain.reach(officer, origin).contains(square),
            None => {
                let births = facts.promotions_before(color, square);
                let is_last = array::rank(color, Rank::Eighth).contains(square);
                (!is_last && array::captures_between(color, origin.file(), square).is_some())
                    || OriginCosts::of_promotion(terrain, color, births).get(origin).is_some()
            }
        };
        let walls = terrain.walls & SquareSet::of(origin).with(square);
        if !gets_there || !walls.is_empty() {
            return Err(Reason::OutOfReach { origin, square, walls });
        }
    }
    Ok(facts)
}

/// The givens of one case, with the officers whom its fates show to be promoted or original.
fn marked(case: &Problem) -> Givens {
    let (mut givens, board) = (case.givens, &case.board);
    let pawns = INITIAL.by_role(Role::Pawn);
    for man in board.occupied() - board.by_role(Role::Pawn) - board.by_role(Role::King) {
        let origins = givens.fates.origins(man);
        if (origins - pawns).is_empty() {
            givens.promoted = givens.promoted.with(man);
        } else if !origins.intersects(pawns) && !givens.unmoved.contains(man) {
            givens.original = givens.original.with(man);
        }
    }
    givens
}
