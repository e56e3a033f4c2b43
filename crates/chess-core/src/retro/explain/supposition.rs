//! Follows a supposition through the colors that it forces, until it contradicts itself.

use itertools::Itertools;

use super::cases::Splitter;
use super::consequences::Spent;
use super::recall::Recall;
use super::step::{Argument, Conclusion, Step};
use super::{choices, direct};
use crate::SquareSet;
use crate::retro::model::Problem;

/// A reader holds no more in mind.
const MOST_STEPS: usize = 7;

/// The index of one of the `suppositions` that has a short chain, and that chain. One that ends in a
/// plain contradiction is better than one that ends in cases.
pub(super) fn easiest(
    suppositions: &[Problem],
    spent: Option<&Spent>,
    recall: &Recall,
) -> Option<(usize, Vec<Step>)> {
    let in_time = suppositions.iter().take_while(|_| !recall.context.is_over());
    let chains = in_time.map(|it| follow(it, spent, SquareSet::ALL)).enumerate();
    let mut chains = chains.sorted_by_key(|(_, steps)| steps.len()).collect_vec();
    if let Some((index, steps)) = chains.iter().find(|(_, steps)| is_closed(steps)) {
        let closed =
            |men| Some(follow(&suppositions[*index], spent, men)).filter(|it| is_closed(it));
        return Some((*index, pruned(steps.clone(), closed)));
    }
    chains.retain(|(_, steps)| !steps.is_empty());
    let ends = chains.iter().filter_map(|(_, steps)| steps.last().map(Step::outcome)).collect_vec();
    let (at, cases) = Splitter::new(recall).easiest(&ends)?;
    let cases = recall.with_all_last_moves(cases);
    let (index, mut steps) = chains.swap_remove(at);
    steps.push(Step::new(&ends[at], Conclusion::Illegal, Argument::Cases(cases)));
    Some((index, steps))
}

fn is_closed(steps: &[Step]) -> bool {
    steps.last().is_some_and(|step| step.conclusion == Conclusion::Illegal)
}

/// The steps that color some of the `men` without a search, and the contradiction if they meet one.
fn follow(supposed: &Problem, spent: Option<&Spent>, men: SquareSet) -> Vec<Step> {
    let (mut known, mut steps) = (*supposed, Vec::new());
    while steps.len() < MOST_STEPS && !is_closed(&steps) {
        let goals = choices(&known, men);
        let step = direct::contradiction(&known)
            .or_else(|| direct::colors(&known, &goals))
            .or_else(|| spent?.colors(&known, &goals));
        let Some(step) = step else { break };
        known = step.outcome();
        steps.push(step);
    }
    steps
}

/// Leaves out the men whom some `steps` can do without. `follow` gives the steps that get as far by
/// coloring only certain men, if any do.
pub(super) fn pruned(
    mut steps: Vec<Step>,
    follow: impl Fn(SquareSet) -> Option<Vec<Step>>,
) -> Vec<Step> {
    let colored =
        steps.iter().map(|step| step.known.unknown - step.outcome().unknown).collect_vec();
    let mut men: SquareSet = colored.iter().copied().flatten().collect();
    for spared in colored.into_iter().rev().chain(men.into_iter().map(SquareSet::of)) {
        if spared.intersects(men)
            && let Some(shorter) = follow(men - spared).filter(|it| it.len() <= steps.len())
        {
            (men, steps) = (men - spared, shorter);
        }
    }
    steps
}
