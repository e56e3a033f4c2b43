//! Works out the [`Details`] of a case.

use itertools::Itertools;

use super::details::{Account, Details, Errand, Hindrance, Promoted};
use super::ledger::Ledger;
use super::split::FEW;
use super::step::{Argument, Case, Step};
use super::{parity, promoted, routes};
use crate::retro::analysis::{Facts, Past, cheapest};
use crate::retro::model::{Dead, EnPassant, Node, Obstacle, Problem, Reason, array};
use crate::retro::refute::{self, Context};
use crate::retro::solve::life;
use crate::{Color, Move, Rank, Role, Square, SquareSet};

pub(super) fn step(step: &mut Step, context: &Context) {
    match &mut step.argument {
        Argument::Rule(case) => annotate(case, true, context),
        Argument::Cases(cases) | Argument::Against { cases, .. } => {
            cases.iter_mut().for_each(|it| annotate(it, true, context))
        }
        Argument::Retractions(retractions) => {
            retractions.failed.iter_mut().for_each(|(_, case)| annotate(case, true, context));
        }
        Argument::Search(tallies) => {
            tallies.iter_mut().for_each(|tally| annotate(&mut tally.example, false, context));
        }
        _ => {}
    }
}

/// Also puts a count that a reader can check in the place of a search, if it `may_replace` one.
pub(super) fn annotate(case: &mut Case, may_replace: bool, context: &Context) {
    if let Reason::Dead { reprieves, .. } = &case.reason {
        case.reprieves =
            reprieves.iter().map(|(it, reason)| Case::new(*it, reason.clone())).collect();
    }
    let earlier = case.last_moves.iter_mut().map(|it| &mut it.1);
    for other in earlier.chain(&mut case.alike).chain(&mut case.reprieves) {
        annotate(other, may_replace, context);
    }
    let problem = &case.supposed;
    if let Reason::LastMoves { mover, .. } | Reason::DeadBefore { mover } = case.reason
        && let Some(Dead::No | Dead::Yes) = problem.dead()
    {
        case.details.narrowed = narrowed(&Node::new(problem, !mover), context);
    }
    if let Reason::Promotions { least, .. } = case.reason
        && least == problem.givens.promoted.len()
    {
        case.details.once_pawns = problem.givens.promoted;
    }
    if refute::count(problem).is_err() {
        return;
    }
    let (facts, finding) = Facts::so_far(problem);
    let ledger = Ledger::new(problem, &facts);
    if may_replace
        && let Reason::History { .. } | Reason::Sharing { .. } = case.reason
        && let Err(reason) = ledger.test()
    {
        case.reason = reason;
    }
    let details = &mut case.details;
    match &mut case.reason {
        &mut Reason::Origins { men, origins, .. } => {
            details.hindrance = hindrance(problem, men, |other| {
                matches!(Facts::deduce(other), Err(Reason::Origins { men: these, origins: those, .. })
                    if (these, those) == (men, origins))
            });
        }
        Reason::Captures { color, needed, .. } if finding.is_err() => {
            let sides = Color::ALL.into_iter().filter(|&side| color.is_none_or(|it| it == side));
            let errands = sides.flat_map(|side| errands(&facts, side)).collect_vec();
            let men = errands.iter().map(|errand| errand.man).collect();
            let account = Account { errands, ..Account::default() };
            details.account = Some(account).filter(|account| account.captures() == *needed);
            details.promoted = promotions(problem, &facts);
            details.promoted.retain(|promoted| promoted.men.intersects(men));
        }
        Reason::Captures { needed, .. } => {
            *details = on_paths(problem, &facts, &ledger);
            *needed = details.account.as_ref().map_or(*needed, Account::captures);
        }
        Reason::Doors { .. } => *details = on_paths(problem, &facts, &ledger),
        Reason::History { obstacle, .. } => {
            *details = on_paths(problem, &facts, &ledger);
            // A floor within the budget says nothing on why the files cannot be reached.
            details.account.take_if(|_| *obstacle == Obstacle::Files);
        }
        Reason::Promotions { .. } if finding.is_ok() => {
            details.promoted = promotions(problem, &facts)
        }
        &mut (Reason::NoLastMove { mover, .. }
        | Reason::Retraction { mover, .. }
        | Reason::Tempo { mover, .. }) => {
            details.tempi = tempi(problem, mover);
        }
        Reason::Parity { .. } => details.moves = parity::move_counts(&facts, context),
        _ => {}
    }
    let givens = problem.givens;
    let officers = problem.board.occupied() - problem.board.by_role(Role::Pawn);
    details.once_pawns = givens.promoted;
    details.original =
        if givens.allow_other_promotions() { givens.original } else { officers - givens.promoted };
}

fn narrowed(node: &Node, context: &Context) -> Option<Problem> {
    Some(life::narrowed(node, context)).filter(|it| it != node).map(Node::to_problem)
}

fn tempi(problem: &Problem, mover: Color) -> Option<(Color, Vec<Move>)> {
    let node = Some(Node::new(problem, !mover)).filter(|_| problem.unknown.is_empty())?;
    let other = Node { turn: mover, en_passant: EnPassant::Unknown, ..node };
    let sides = [node].into_iter().chain((!node.is_check()).then_some(other));
    let routes = |moves: &[Move]| routes(moves.iter().copied());
    let tempi = sides.map(|it| (it.mover(), it.predecessors().map(|(mv, _)| mv).collect_vec()));
    tempi
        .filter(|(_, moves)| (1..=FEW).contains(&routes(moves)))
        .min_by_key(|(_, moves)| routes(moves))
}

fn on_paths(problem: &Problem, facts: &Facts, ledger: &Ledger) -> Details {
    let promoted = promotions(problem, facts);
    let ranks = Color::ALL.into_iter().filter(|&it| facts.promoted(it) > 0);
    let ranks: SquareSet = ranks.flat_map(|color| array::rank(color, Rank::Eighth)).collect();
    let closed = ranks & problem.rooted();
    Details { account: ledger.floor(), promoted, closed, ..Details::default() }
}

/// The men whose colors it takes for a claim about `men` to hold.
fn hindrance(problem: &Problem, men: SquareSet, holds: impl Fn(&Problem) -> bool) -> Hindrance {
    let distance = |other: Square| {
        let gap = |man: Square| {
            man.file().index().abs_diff(other.file().index())
                + man.rank().index().abs_diff(other.rank().index())
        };
        men.into_iter().map(gap).min()
    };
    let others = (problem.board.occupied() - problem.unknown - men).into_iter();
    let spare = |core: Problem, man| {
        let fewer =
            Problem { unknown: core.unknown.with(man), ..core.supposing(man, Color::White) };
        if holds(&fewer) { fewer } else { core }
    };
    let core = others.sorted_by_key(|&man| distance(man)).rev().fold(*problem, spare);
    let (facts, _) = Facts::so_far(&core);
    let (board, walls) = (&facts.board, facts.terrain.walls);
    let needed = board.occupied() - men;
    let Some((_, own)) = board.men_on(men).next() else { return Hindrance::default() };
    let barrier = |(pawn, man): (Square, crate::Piece)| {
        let origin = facts.origins[pawn.index()].into_iter().exactly_one().ok()?;
        (array::rank(man.color(), Rank::Third).contains(pawn) && own.role() != Role::Pawn)
            .then_some((pawn, origin))
    };
    let barriers = board.men_on(needed & board.by_role(Role::Pawn)).filter_map(barrier);
    let barriers = barriers.collect_vec();
    let mobile = needed - walls - barriers.iter().map(|&(pawn, _)| pawn).collect();
    // Opposing officers who are free to move count only by their number, and then all do.
    let opponents = board.by_color(!own.color());
    let are_counted = (mobile - board.by_role(Role::Pawn)).intersects(opponents);
    let counted = if are_counted { opponents } else { SquareSet::EMPTY };
    Hindrance { unmoved: (needed & walls) - counted, barriers, rivals: mobile - opponents }
}

fn promotions(problem: &Problem, facts: &Facts) -> Vec<Promoted> {
    let of_kind = |(color, (kind, at_start)): (Color, (SquareSet, usize))| {
        let mut men = kind & facts.board.by_color(color);
        let count = Some(promoted::among(facts, color, men)).filter(|&count| count > 0)?;
        let squares = |men: SquareSet| {
            let births: SquareSet =
                men.into_iter().flat_map(|it| facts.births[it.index()]).collect();
            let costs = |square| facts.terrain.promotion_costs(color, SquareSet::of(square));
            let births = (births & array::rank(color, Rank::Eighth)).into_iter();
            births.filter(|&square| costs(square).iter().any(Option::is_some)).collect()
        };
        let king = facts.board.king(!color).filter(|&it| facts.terrain.walls.contains(it));
        let told =
            |men, hindrance| Some(Promoted { men, count, squares: squares(men), king, hindrance });
        if men.len() == at_start + count {
            return told(men, Hindrance::default());
        }
        // Those who have a home to spare, or one of their own, are no part of it.
        for man in men {
            if promoted::among(facts, color, men.without(man)) == count {
                men = men.without(man);
            }
        }
        let holds = |other: &Problem| {
            let (facts, finding) = Facts::so_far(other);
            !matches!(finding, Err(Reason::Origins { .. }))
                && promoted::among(&facts, color, men) == count
        };
        told(men, hindrance(problem, men, holds))
    };
    let kinds = promoted::kinds(&facts.board);
    Color::ALL.into_iter().cartesian_product(kinds).filter_map(of_kind).collect()
}

/// The captures in a cheapest way to hand out a side's origins.
fn errands(facts: &Facts, color: Color) -> Vec<Errand> {
    let men = (facts.board.by_color(color) - facts.terrain.walls).into_iter().collect_vec();
    let mut pasts: Vec<Past> = men.iter().map(|&man| facts.past(man)).collect();
    let sum = |pasts: &[Past]| Some(cheapest(pasts)?.iter().sum::<usize>());
    let (least, mut errands) = (sum(&pasts), Vec::new());
    // Men who stay on their files choose first, so that few are left to tell of.
    for is_straight in [true, false] {
        for (index, &man) in men.iter().enumerate() {
            let past = pasts[index];
            let origin = facts.origins[man.index()].into_iter().find_map(|origin| {
                pasts[index] = past.only(origin);
                let captures = sum(&pasts[index..=index])?;
                ((captures == 0) == is_straight && sum(&pasts) == least)
                    .then_some((origin, captures))
            });
            match origin {
                Some((_, 0)) => {}
                Some((origin, captures)) => {
                    let cost = |square| {
                        facts.terrain.promotion_costs(color, SquareSet::of(square))
                            [origin.file().index()]
                    };
                    let squares = facts.births[man.index()] & array::rank(color, Rank::Eighth);
                    let promotion = squares
                        .into_iter()
                        .filter(|&it| cost(it).is_some())
                        .min_by_key(|&it| cost(it));
                    errands.push(Errand { origin, man, promotion, captures });
                }
                None => pasts[index] = past,
            }
        }
    }
    errands
}
