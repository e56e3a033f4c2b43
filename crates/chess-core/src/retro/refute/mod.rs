//! The arguments against a position, cheapest first.
//!
//! Each rule has a file that opens with why it is sound. The rules that take a `Problem` ignore
//! the men of unknown color except as obstacles, so what they refute stays refuted in any colors.

mod balance;
mod cage;
mod checks;
mod context;
mod corridor;
mod deadlock;
mod fates;
mod givens;
mod history;
mod history_cache;
mod last_check;
pub(crate) mod material;
pub(crate) mod missing_men;
mod parity;
mod pruner;
mod retraction;
mod sharing;
mod shortfall;
mod tempo;

pub use balance::{CaptureBalance, FileChange};
pub(crate) use balance::{CaptureCount, PawnColorings};
pub(crate) use cage::{Cages, Cluster, arrangements};
pub(crate) use context::Context;
pub(crate) use corridor::Exit;
pub(crate) use history::has_doors;
pub(crate) use history_cache::Histories;
pub(crate) use parity::is_immobile;
pub(crate) use pruner::{Pruner, count, deduce};
pub(crate) use sharing::Sharing;
pub use shortfall::{Absence, Door, Loss, PawnCapture, Shortfall};
pub(crate) use shortfall::{blocked_files, shortfalls};
pub(crate) use tempo::{
    Selective, TempoCache, TempoSearch, WayOut, Weights, has_many_caged, is_open,
};

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::retro::analysis::Facts;
use crate::retro::model::{Key, Node, Problem};
use crate::retro::work::{Effort, Finding, Halt, Limit, Monitor, both, counted};

/// The steps that one rule gets in round 0. A step takes some tens of nanoseconds.
const FIRST_STEPS: u64 = 200_000;

/// All rules, with an effort that doubles from one `round` to the next. The retraction, which
/// applies the others to many nodes, gets four times as much as one of them.
pub(crate) fn refute(node: &Node, round: u32, context: &Context) -> Finding {
    let (node, steps) = (&node.ignoring_death(), FIRST_STEPS << round);
    let mut pruner = Pruner::new(4 * steps, context);
    pruner.is_hasty = round == 0;
    both(pruner.test_fully(node, steps), || {
        pruner.effort.check()?;
        let lines = retraction::search(node, &mut pruner, steps_for_each_node(round), |_, _| {});
        let needs_tempo = round > 0 || !lines.as_ref().is_ok_and(|way| way.is_convincing(node));
        let lines = counted("retraction", lines.and_then(|way| way.finding));
        let so_far = both(lines, || pruner.test_doors(node, steps));
        both(so_far, || if needs_tempo { test_tempo(node, round, context) } else { Ok(()) })
    })
}

/// The nodes that the retraction rule tests with the effort of `round`, each with its finding.
pub(crate) fn trace_retraction(
    node: &Node,
    round: u32,
    context: &Context,
) -> FxHashMap<Key, Finding> {
    let mut pruner = Pruner::new((4 * FIRST_STEPS) << round, context);
    let mut tested = FxHashMap::default();
    let trace = |node: &Node, finding: &Finding| drop(tested.insert(node.key(), finding.clone()));
    let _ = retraction::search(node, &mut pruner, steps_for_each_node(round), trace);
    tested
}

/// What one rule gets for each node of a retraction. It grows more slowly than the whole effort.
fn steps_for_each_node(round: u32) -> u64 {
    20_000 << (round * 3 / 4)
}

/// The rules of round 0 that take no move back.
pub(crate) fn without_retraction(node: &Node, context: &Context) -> Finding {
    let mut pruner = Pruner::new(4 * FIRST_STEPS, context);
    pruner.is_hasty = true;
    pruner.test_deeply(&node.ignoring_death(), FIRST_STEPS)
}

/// The place of the first of some ever earlier `nodes` that is refuted without retraction, if the
/// last is. Each rule gets so many `steps` for a node.
pub(crate) fn first_refuted(
    nodes: &[Node],
    steps: u64,
    context: &Context,
    effort: &mut Effort,
) -> Result<Option<usize>, Limit> {
    let mut pruner = Pruner::new(u64::MAX, context);
    let mut stands =
        |node: &Node| !matches!(pruner.test_deeply(node, steps), Err(Halt::Refuted(_)));
    let place =
        nodes.last().is_some_and(|last| !stands(last)).then(|| nodes.partition_point(stands));
    effort.spend(pruner.effort.spent())?;
    Ok(place)
}

/// Whether the balance of captures or a shortfall of victims refutes a problem that the facts pass.
///
/// A search of the histories shows more, so only explanations use these two rules. This is how the
/// soundness run meets them.
pub fn is_refuted_by_counting(problem: &Problem) -> bool {
    let Ok(facts) = count(problem).and_then(|()| Facts::deduce(problem)) else { return false };
    let tell = |rule, refutes| {
        counted(rule, if refutes { Err(Halt::Refuted(())) } else { Ok(()) }).is_err()
    };
    let lacks_victims =
        || matches!(shortfalls(&facts), Some((_, true))) || blocked_files(&facts).is_some();
    tell("balance", CaptureCount::new(problem, &facts).test().is_err())
        || (problem.unknown.is_empty() && tell("shortfall", lacks_victims()))
}

/// Whether a late round refutes the first of some ever earlier `problems` of one game, which have
/// their colors and turns, or what its search on tempo learns in `steps` refutes any.
///
/// Most legal positions pass the first round, and so meet no other. This is how the soundness run
/// makes them.
pub fn is_refuted_late(problems: &[Problem], steps: u64) -> bool {
    const ROUND: u32 = 2;
    let node = |problem: &Problem| Some(Node::new(problem, problem.turn?).ignoring_death());
    let (nodes, monitor): (Vec<Node>, _) =
        (problems.iter().filter_map(node).collect(), Monitor::default());
    let context = Context::new(Duration::MAX, &monitor);
    nodes.first().is_some_and(|end| {
        matches!(refute(end, ROUND, &context), Err(Halt::Refuted(_)))
            || tempo::refutes_any(&nodes, steps, context.histories()) == Ok(true)
    })
}

/// The argument on tempo alone, for one of many nodes that share their `cache`. It gives up only if
/// it finds no room at all.
pub(crate) fn by_tempo(
    node: &Node,
    round: u32,
    cache: &mut TempoCache,
    context: &Context,
) -> Finding {
    count(&node.to_problem())?;
    let mut effort = Effort::new((5 * FIRST_STEPS) << round, context.deadline);
    counted("tempo", tempo::test(&node.ignoring_death(), 0, Some(cache), &mut effort))
}

fn test_tempo(node: &Node, round: u32, context: &Context) -> Finding {
    let finding = if round == 0 {
        tempo::test(node, FIRST_STEPS, None, &mut Effort::new(FIRST_STEPS, context.deadline))
    } else if is_open(node) {
        Ok(())
    } else {
        context.searches.test(node, steps_for_tempo(round), context.histories())
    };
    counted("tempo", finding)
}

/// What the search on tempo may have taken by the end of a round after the first. It decides most
/// hard positions and loses no work between rounds, so its share grows.
fn steps_for_tempo(round: u32) -> u64 {
    if round == 1 { 1_000_000 } else { 3u64.saturating_pow(round - 2).saturating_mul(5_000_000) }
}

/// Whether the refuter's search on tempo has come to no end by this `round`.
pub(crate) fn outlasts_round(node: &Node, round: u32, context: &Context) -> bool {
    context.searches.outlasts(node, steps_for_tempo(round), context.histories())
}

/// The refuter's search on tempo, if it has come to an open state by this `round`.
pub(crate) fn way_out(node: &Node, round: u32, context: &Context) -> Option<WayOut> {
    context.searches.take_over(node, steps_for_tempo(round), context.histories())
}
