//! Why a cluster is illegal, or what is left of a placement that is none.

use super::recall::{LAST_ROUND, Recall};
use super::{Argument, Conclusion, Step};
use crate::retro::model::{ClusterTest, Clusters, Problem, Status};

/// Adds a step for each listed board that is refuted. `None` if the time ran out on one.
pub(super) fn refutations(
    (clusters, problem): (&Clusters, &Problem),
    recall: &Recall,
    steps: &mut Vec<Step>,
) -> Option<()> {
    let recall = Recall { round: LAST_ROUND, ..*recall };
    let refuted = |test: &ClusterTest| {
        let removal = test.removals.iter().find(|it| it.status == Status::Illegal);
        removal.map(|it| it.board).or((test.status == Status::Illegal).then_some(test.board))
    };
    let step = |board| {
        let known = problem.colored(board);
        let cases = recall.with_all_last_moves(recall.coloring(&known)?);
        Some(Step::new(&known, Conclusion::Illegal, Argument::Cases(cases)))
    };
    let found: Vec<Option<Step>> = clusters.listed.iter().filter_map(refuted).map(step).collect();
    let is_finished = found.iter().all(Option::is_some);
    steps.extend(found.into_iter().flatten());
    is_finished.then_some(())
}
