//! Chooses the steps, always the plainest that is open, as a solver would.

use itertools::Itertools;

use super::kind::Kind;
use super::recall::Recall;
use super::search::Sweep;
use super::step::{Conclusion, Step};
use super::{glance, men_of, opposite, supposing};
use crate::retro::model::Problem;
use crate::{Board, Color, Role, Square, SquareSet};

/// With no more unknown men than these, each gets a search of his own.
const HANDFUL: usize = 6;

/// An explanation in the making. Its methods return `None` when it cannot be finished.
pub(super) struct Chain<'a> {
    recall: &'a Recall<'a>,
    known: Problem,
    pub steps: Vec<Step>,
}

impl<'a> Chain<'a> {
    pub fn new(problem: &Problem, recall: &'a Recall<'a>) -> Chain<'a> {
        Chain { recall, known: *problem, steps: Vec::new() }
    }

    /// Shows that no coloring is legal.
    pub fn refute(&mut self) -> Option<()> {
        loop {
            if let Some(step) = glance::contradiction(&self.known) {
                self.push(step);
                return Some(());
            }
            let goals = self.goals(SquareSet::ALL);
            // If the kings fail both ways at once, one step says it better than two.
            let mut kings = goals.iter().filter(|goal| is_kings(goal)).peekable();
            let fails = |goal| glance::contradiction(&supposing(&self.known, goal)).is_some();
            let is_dilemma = kings.peek().is_some() && kings.all(fails);
            let step = glance::turn(&self.known)
                .or_else(|| glance::colors(&self.known, &goals).filter(|_| !is_dilemma));
            match step {
                Some(step) => self.push(step),
                None => return self.search(&[self.known], Conclusion::Illegal),
            }
        }
    }

    /// Shows the color of each settled man, the turn, and that the other colorings fail.
    pub fn settle_all(&mut self) -> Option<()> {
        loop {
            while self.glance(SquareSet::ALL, true) {}
            self.recall.solution.lists_all_colorings.then_some(())?;
            match &self.goals(SquareSet::ALL)[..] {
                [] => break,
                [kings, ..] if is_kings(kings) => self.search_against(&[*kings])?,
                goals if self.known.unknown.len() <= HANDFUL => self.search_easiest(goals)?,
                goals => {
                    let (best_try, others) = self.split_off_best_try(goals);
                    self.search_against(&others)?;
                    if !best_try.is_empty() {
                        self.search_against(&best_try)?;
                    }
                }
            }
        }
        self.rule_out_unlisted()?;
        self.settle_turn()
    }

    /// Shows the color of one man, with no more steps than that takes.
    pub fn settle(&mut self, man: Square) -> Option<()> {
        let (given, earlier) = (self.known, self.steps.len());
        if self.goals(SquareSet::of(man)).is_empty() {
            return Some(());
        }
        if self.glance_at(man, SquareSet::ALL, true) {
            self.prune(&given, earlier, man);
            return Some(());
        }
        self.recall.solution.lists_all_colorings.then_some(())?;
        // Once the kings have colors, the checks may do the rest.
        let kings = self.goals(self.known.board.by_role(Role::King));
        if !kings.is_empty() {
            self.search_against(&kings)?;
            return self.settle(man);
        }
        self.search_against(&self.goals(SquareSet::of(man)))
    }

    fn push(&mut self, step: Step) {
        self.known = step.outcome();
        self.steps.push(step);
    }

    /// The unknown `men` in the colors that no listed coloring denies. The kings go together, first.
    fn goals(&self, men: SquareSet) -> Vec<Board> {
        let Problem { board, unknown, .. } = self.known;
        let kings = board.by_role(Role::King) & unknown;
        let groups = kings.first().map(|king| (king, kings)).into_iter();
        let groups =
            groups.chain((unknown - kings).into_iter().map(|man| (man, SquareSet::of(man))));
        let colored = |((first, group), color): ((Square, SquareSet), Color)| {
            let mut goal = Board::EMPTY;
            for (square, man) in board.men_on(group) {
                goal.put(square, man.role().of(if square == first { color } else { !color }));
            }
            goal
        };
        let is_in_all = |goal: &Board| {
            let mut listed = self.recall.solution.colorings.iter();
            listed.all(|it| it.board.men_on(goal.occupied()).eq(goal.men_on(SquareSet::ALL)))
        };
        let wanted = groups.filter(|(_, group)| group.intersects(men));
        wanted.cartesian_product(Color::ALL).map(colored).filter(is_in_all).collect()
    }

    /// Takes one step without a search, about some of `men` or perhaps the turn, if there is one.
    fn glance(&mut self, men: SquareSet, tells_turn: bool) -> bool {
        let turn = glance::turn(&self.known).filter(|_| tells_turn);
        let step = turn.or_else(|| glance::colors(&self.known, &self.goals(men)));
        step.map(|step| self.push(step)).is_some()
    }

    /// Takes such steps until `man` has a color, and tells whether he got one.
    fn glance_at(&mut self, man: Square, helpers: SquareSet, tells_turn: bool) -> bool {
        while self.known.unknown.contains(man) {
            if !self.glance(SquareSet::of(man), false) && !self.glance(helpers, tells_turn) {
                return false;
            }
        }
        true
    }

    /// Leaves out the deductions that `man` can do without, after the `earlier` steps to `given`.
    fn prune(&mut self, given: &Problem, earlier: usize, man: Square) {
        let (mut helpers, mut tells_turn) = (given.unknown - self.known.unknown, true);
        for spared in [None].into_iter().chain(helpers.into_iter().map(Some)) {
            let fewer = spared.map_or((helpers, false), |it| (helpers.without(it), tells_turn));
            let mut shorter = Chain::new(given, self.recall);
            if shorter.glance_at(man, fewer.0, fewer.1) {
                (helpers, tells_turn) = fewer;
                self.known = shorter.known;
                self.steps.splice(earlier.., shorter.steps);
            }
        }
    }

    fn search(&mut self, suppositions: &[Problem], conclusion: Conclusion) -> Option<()> {
        self.conclude(Sweep::of(suppositions, self.recall)?, conclusion);
        Some(())
    }

    fn conclude(&mut self, sweep: Sweep, conclusion: Conclusion) {
        self.push(Step {
            known: self.known,
            conclusion,
            argument: sweep.into_argument(self.recall),
        });
    }

    /// Shows all `goals` in one step. A coloring that misses some is met under the first of them.
    fn search_against(&mut self, goals: &[Board]) -> Option<()> {
        let missing =
            |at: usize| opposite(&supposing(&self.known, &men_of(&goals[..at])), &goals[at]);
        let suppositions: Vec<Problem> = (0..goals.len()).map(missing).collect();
        self.search(&suppositions, Conclusion::Colors(men_of(goals)))
    }

    fn search_easiest(&mut self, goals: &[Board]) -> Option<()> {
        let sweep =
            |goal: &Board| Some((Sweep::of(&[opposite(&self.known, goal)], self.recall)?, *goal));
        let sweeps: Vec<(Sweep, Board)> = goals.iter().map(sweep).collect::<Option<_>>()?;
        let (sweep, goal) = sweeps.into_iter().min_by_key(|(sweep, _)| sweep.cost())?;
        self.conclude(sweep, Conclusion::Colors(goal));
        Some(())
    }

    /// Keeps back two men for a step of their own: those whose exchange takes the deepest argument
    /// to refute. That is the try which a solver would want to see fail.
    fn split_off_best_try(&self, goals: &[Board]) -> (Vec<Board>, Vec<Board>) {
        let solved = supposing(&self.known, &men_of(goals));
        let is_white = |goal: &&Board| goal.by_color(Color::Black).is_empty();
        let (whites, blacks): (Vec<&Board>, Vec<&Board>) = goals.iter().partition(is_white);
        let rate = |(white, black): (&&Board, &&Board)| {
            let pair = men_of([*white, *black]);
            let depth = Sweep::of(&[opposite(&solved, &pair)], self.recall)?.depth()?;
            let is_alike = Role::ALL.into_iter().any(|role| pair.by_role(role).len() == 2);
            let (one, other) = pair.occupied().into_iter().collect_tuple()?;
            let gap = one.file().index().abs_diff(other.file().index())
                + one.rank().index().abs_diff(other.rank().index());
            (depth >= Kind::Captures).then_some(((depth, is_alike, 16 - gap), pair.occupied()))
        };
        let pairs = whites.iter().cartesian_product(&blacks).filter(|_| goals.len() > 2);
        let pairs = pairs.take_while(|_| !self.recall.context.is_over());
        let best = pairs.filter_map(rate).max_by_key(|&(rating, _)| rating);
        let kept_back = best.map_or(SquareSet::EMPTY, |(_, men)| men);
        goals.iter().partition(|goal| goal.occupied().intersects(kept_back))
    }

    fn rule_out_unlisted(&mut self) -> Option<()> {
        let sweep = Sweep::of(&[self.known], self.recall)?;
        if !sweep.is_empty() {
            self.conclude(sweep, Conclusion::OnlyListed);
        }
        Some(())
    }

    /// Shows the turn, if it is settled and the same in all colorings.
    fn settle_turn(&mut self) -> Option<()> {
        let colorings = self.recall.solution.colorings.iter();
        let mut turns = colorings.map(|it| it.turn.filter(|_| it.is_turn_settled));
        match (self.known.turn, turns.all_equal_value()) {
            (None, Ok(Some(turn))) => {
                self.search(&[self.known.with_turn(!turn)], Conclusion::Turn(turn))
            }
            _ => Some(()),
        }
    }
}

fn is_kings(goal: &Board) -> bool {
    goal.by_role(Role::King).len() == 2
}
