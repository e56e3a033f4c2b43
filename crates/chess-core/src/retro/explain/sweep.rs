//! The arguments that go through colorings one by one.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::recall::Recall;
use super::{Argument, Case, FEW, Kind, Tally, only};
use crate::retro::model::Problem;
use crate::retro::solve::{Branch, Branches};
use crate::{Board, Color, Role, attacks};

/// The colorings that are refuted in parallel, between two looks at the clock.
const BATCH: usize = 256;
/// The placements of missing men that a tally names, and the cases that it may tell apart.
const MOST_ADDED: usize = 12;
/// With more lines of retractions, one example stands for all.
const MOST_LINES: usize = 6;

/// Up to so many colorings are tallied one by one. Each then counts for its plainest reason, and
/// the examples are whole positions that a reader can check.
const MOST_SINGLY: u64 = 1 << 14;

/// The refutations of all colorings of some suppositions, in constant memory.
#[derive(Default)]
pub(super) struct Sweep {
    /// All cases, or one more than [`FEW`].
    cases: Vec<Case>,
    /// By their kind, and whether the kings stand apart.
    buckets: BTreeMap<(Kind, bool), KindCount>,
}

/// The refutations of one kind.
struct KindCount {
    tally: Tally,
    /// How many men of its example differ from the solution.
    distance: usize,
    /// Its first few cases, if they fail on earlier moves.
    members: Vec<Case>,
}

impl Sweep {
    /// Refutes every coloring of the `suppositions` that the solution does not list. They must not
    /// overlap. `None` if the time runs out.
    pub fn of(suppositions: &[Problem], recall: &Recall) -> Option<Sweep> {
        let branches = |it| Branches::with_histories(it, recall.context.histories());
        let sweep = Sweep::through(suppositions.iter().flat_map(branches), recall)?;
        if sweep.is_few() || suppositions.iter().map(count).sum::<u64>() > MOST_SINGLY {
            return Some(sweep);
        }
        let singly = suppositions.iter().flat_map(colorings).map(Branch::Candidate);
        Sweep::through(singly, recall).or(Some(sweep))
    }

    /// The same for all ways to add the missing men. A `None` among them is no way.
    pub fn of_placements(
        placements: impl Iterator<Item = Option<Problem>>,
        recall: &Recall,
    ) -> Option<Sweep> {
        let in_time = placements.take_while(|_| !recall.context.is_over());
        let branches = in_time
            .flatten()
            .flat_map(|it| Branches::with_histories(&it, recall.context.histories()));
        Sweep::through(branches, recall).filter(|_| !recall.context.is_over())
    }

    fn through(branches: impl Iterator<Item = Branch>, recall: &Recall) -> Option<Sweep> {
        let refute = |branch| match branch {
            Branch::Cut(supposed, reason) => Some(vec![Case::new(supposed, reason)]),
            Branch::Candidate(coloring) if recall.is_listed(&coloring) => Some(Vec::new()),
            Branch::Candidate(coloring) => recall.coloring(&coloring),
        };
        let mut sweep = Sweep::default();
        for (index, batch) in branches.chunks(BATCH).into_iter().enumerate() {
            if index > 0 && recall.context.is_over() {
                return None;
            }
            let batch: Vec<Branch> = batch.collect();
            for cases in batch.into_par_iter().map(refute).collect::<Option<Vec<_>>>()? {
                sweep.add(cases, recall);
            }
        }
        Some(sweep)
    }

    /// Takes in the cases of one branch.
    fn add(&mut self, cases: Vec<Case>, recall: &Recall) {
        let room = (FEW + 1).saturating_sub(self.cases.len());
        self.cases.extend(cases.iter().take(room).cloned());
        let Some(case) = cases.into_iter().max_by_key(|case| Kind::of(&case.reason)) else {
            return;
        };
        let supposed = case.supposed;
        let distance = recall.solution.colorings.first().map_or(0, |solution| {
            let [ours, his] = [supposed.board, solution.board].map(|it| it.by_color(Color::White));
            (((ours - his) | (his - ours)) - supposed.unknown).len()
        });
        let (kind, kings) = (Kind::of(&case.reason), supposed.board.by_role(Role::King));
        let are_apart = !kings.into_iter().any(|king| attacks::king(king).intersects(kings));
        let fresh = || KindCount { tally: Tally::new(case.clone()), distance, members: Vec::new() };
        let bucket = self.buckets.entry((kind, are_apart)).or_insert_with(fresh);
        bucket.tally.count(&supposed, recall);
        if kind >= Kind::Retraction && bucket.members.len() < MOST_ADDED {
            bucket.members.push(case.clone());
        }
        if distance < bucket.distance {
            (bucket.tally.example, bucket.distance) = (case, distance);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    fn is_few(&self) -> bool {
        self.cases.len() <= FEW
    }

    pub fn into_argument(self, recall: &Recall) -> Argument {
        if self.is_few() {
            Argument::Cases(recall.with_all_last_moves(self.cases))
        } else {
            Argument::Search(self.buckets.into_values().flat_map(|it| it.told(recall)).collect())
        }
    }
}

impl KindCount {
    /// One tally, or one for each line of retractions if they are few.
    fn told(self, recall: &Recall) -> Vec<Tally> {
        let KindCount { mut tally, members, .. } = self;
        if members.len() as u64 != tally.colorings {
            return vec![tally];
        }
        let mut lines: Vec<Tally> = Vec::new();
        for case in members.into_iter().map(|case| recall.with_last_moves(case)) {
            let at =
                lines.iter().position(|it| fail_alike(&it.example, &case)).unwrap_or_else(|| {
                    lines.push(Tally::new(case.clone()));
                    lines.len() - 1
                });
            lines[at].count(&case.supposed, recall);
        }
        if lines.len() <= MOST_LINES {
            return lines;
        }
        tally.example = recall.with_last_moves(tally.example);
        vec![tally]
    }
}

impl Tally {
    fn new(example: Case) -> Tally {
        Tally { colorings: 0, example, added: Vec::new() }
    }

    /// Counts the colorings of one more supposition.
    fn count(&mut self, supposed: &Problem, recall: &Recall) {
        self.colorings += count(supposed);
        let added = only(supposed.board, !recall.solution.query.problem.board.occupied());
        if added != Board::EMPTY && self.added.len() < MOST_ADDED && !self.added.contains(&added) {
            self.added.push(added);
        }
    }
}

/// Whether the same last moves fail on the same kinds of reason.
fn fail_alike(one: &Case, other: &Case) -> bool {
    let mut pairs = one.failed_moves().iter().zip(other.failed_moves());
    Kind::of(&one.reason) == Kind::of(&other.reason)
        && one.failed_moves().len() == other.failed_moves().len()
        && pairs.all(|(one, other)| one.moves == other.moves && fail_alike(&one.case, &other.case))
}

/// In how many ways the unknown men can be colored, with one king a side.
fn count(problem: &Problem) -> u64 {
    let has_unknown_king = problem.unknown.intersects(problem.board.by_role(Role::King));
    1 << (problem.unknown.len() - usize::from(has_unknown_king))
}

/// Those ways.
fn colorings(problem: &Problem) -> Vec<Problem> {
    let mut all = vec![*problem];
    for man in problem.unknown {
        all = all.iter().flat_map(|it| Color::ALL.map(|color| it.supposing(man, color))).collect();
    }
    all.retain(|coloring| coloring.board.by_piece(Role::King.of(Color::White)).len() == 1);
    all
}
