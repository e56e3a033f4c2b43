//! Chooses the steps, always the plainest that is open, as a solver would.

use itertools::Itertools;

use super::cases::Splitter;
use super::consequences::Spent;
use super::recall::Recall;
use super::sweep::Sweep;
use super::{
    Argument, Case, Conclusion, Step, choices, direct, men_of, opposite, supposing, supposition,
};
use crate::retro::model::Problem;
use crate::{Board, Color, Role, Square, SquareSet};

/// An explanation in the making. Its methods return `None` when it cannot be finished.
#[derive(Clone)]
pub(super) struct Explainer<'a> {
    recall: &'a Recall<'a>,
    pub known: Problem,
    spent: Option<Spent>,
    pub steps: Vec<Step>,
}

impl<'a> Explainer<'a> {
    pub fn new(problem: &Problem, recall: &'a Recall<'a>) -> Explainer<'a> {
        Explainer { recall, known: *problem, spent: None, steps: Vec::new() }
    }

    /// Shows that no coloring is legal.
    pub fn refute(&mut self) -> Option<()> {
        loop {
            if let Some(step) = direct::contradiction(&self.known) {
                self.push(step);
                return Some(());
            }
            let goals = self.goals(SquareSet::ALL);
            // If a man fails in both colors at once, one step says it better than two.
            let is_dilemma = goals.iter().any(|goal| {
                [supposing, opposite]
                    .iter()
                    .all(|it| direct::plain(&it(&self.known, goal)).is_err())
            });
            let step = direct::turn(&self.known).or_else(|| direct::colors(&self.known, &goals));
            let step = step.filter(|it| !is_dilemma || it.argument == Argument::OtherKing);
            match step {
                Some(step) => self.push(step),
                None => return self.refute_whole(self.known, Conclusion::Illegal),
            }
        }
    }

    /// Shows the color of each settled man, the turn, and that the other colorings fail.
    pub fn settle_all(&mut self) -> Option<()> {
        loop {
            while self.direct_step(SquareSet::ALL, true) {}
            match &self.goals(self.settled())[..] {
                [] => break,
                goals if self.split(goals) => {}
                [kings, ..] if is_kings(kings) && !self.may_miss_mate() => {
                    self.search_against(&[*kings])?
                }
                goals => self.search_against(goals)?,
            }
        }
        self.recall.solution.lists_all_colorings.then_some(())?;
        self.rule_out_unlisted()?;
        self.settle_turn()
    }

    /// Shows the color of one man, with no more steps than that takes.
    pub fn settle(&mut self, man: Square) -> Option<()> {
        if self.goals(SquareSet::of(man)).is_empty() {
            return Some(());
        }
        let (start, first) = (Explainer { steps: Vec::new(), ..self.clone() }, self.steps.len());
        // If these steps fall short of him they stay, since they make the rest easier.
        if self.direct_steps_to(man, SquareSet::ALL, true) {
            let follow = |helpers, tells_turn| {
                let mut other = start.clone();
                other.direct_steps_to(man, helpers, tells_turn).then_some(other.steps)
            };
            let steps = self.steps.split_off(first);
            let without_turn = follow(SquareSet::ALL, false).filter(|it| it.len() <= steps.len());
            let (tells_turn, steps) = (without_turn.is_none(), without_turn.unwrap_or(steps));
            self.steps.extend(supposition::pruned(steps, |helpers| follow(helpers, tells_turn)));
            return Some(());
        }
        self.settled().contains(man).then_some(())?;
        // Once the kings have colors, the checks may do the rest.
        let kings = self.known.board.by_role(Role::King) & self.settled();
        let (goal, kings) = (self.goals(SquareSet::of(man)), self.goals(kings));
        if self.split(&goal) {
            return Some(());
        }
        if !kings.is_empty() {
            if !self.split(&kings) {
                self.search_against(&kings)?;
            }
            return self.settle(man);
        }
        self.search_against(&goal)
    }

    fn settled(&self) -> SquareSet {
        let settled = self.recall.solution.settled;
        settled[Color::White] | settled[Color::Black]
    }

    /// Whether a coloring that is not listed may be legal.
    fn may_miss_mate(&self) -> bool {
        self.recall.solution.without_mate > 0
    }

    fn push(&mut self, step: Step) {
        self.known = step.outcome();
        self.steps.push(step);
    }

    /// The unknown `men` in the colors that no listed coloring denies.
    fn goals(&self, men: SquareSet) -> Vec<Board> {
        let is_in_all = |goal: &Board| {
            let mut listed = self.recall.solution.colorings.iter();
            listed.all(|it| it.board.men_on(goal.occupied()).eq(goal.men_on(SquareSet::ALL)))
        };
        choices(&self.known, men).into_iter().filter(is_in_all).collect()
    }

    /// Takes one step without a search, about some of `men` or perhaps the turn, if there is one.
    fn direct_step(&mut self, men: SquareSet, tells_turn: bool) -> bool {
        let (known, goals) = (self.known, self.goals(men));
        let mut pawns = goals.clone();
        pawns.retain(|goal| !goal.by_role(Role::Pawn).is_empty());
        let step = (direct::turn(&known).filter(|_| tells_turn))
            .or_else(|| self.spent.as_ref()?.colors(&known, &goals))
            // With no man missing, one remark colors all pawns.
            .or_else(|| (known.board.occupied().len() == 32).then(|| self.spend(&pawns))?)
            .or_else(|| direct::colors(&known, &goals))
            .or_else(|| self.spend(&goals))
            .or_else(|| {
                // It is too costly to try on all men, again and again, for the sake of one.
                let is_direct = men == SquareSet::ALL || men.len() == 1;
                is_direct.then(|| direct::by_rule(&known, &goals, direct::plain))?
            });
        step.map(|step| self.push(step)).is_some()
    }

    /// Shows that the pawns have no capture to spare if that leads to one of the `goals`, and returns that step.
    fn spend(&mut self, goals: &[Board]) -> Option<Step> {
        let is_open = self.spent.is_none() && !goals.is_empty();
        let mut spent = is_open.then(|| Spent::find(&self.known))??;
        let step = spent.colors(&self.known, goals)?;
        if let Some(listed) = self.recall.solution.colorings.first() {
            spent.illustrate(&supposing(&self.known, &listed.board));
        }
        self.push(spent.step(&self.known));
        self.spent = Some(spent);
        Some(step)
    }

    /// Takes such steps, also about the `helpers`, until `man` has a color. Tells whether he got one.
    fn direct_steps_to(&mut self, man: Square, helpers: SquareSet, tells_turn: bool) -> bool {
        while self.known.unknown.contains(man) {
            if !self.direct_step(SquareSet::of(man), false)
                && !self.direct_step(helpers, tells_turn)
            {
                return false;
            }
        }
        true
    }

    /// Shows the easiest of the `goals` by a few cases or by a chain, if any can be shown so.
    fn split(&mut self, goals: &[Board]) -> bool {
        let suppositions = goals.iter().map(|goal| opposite(&self.known, goal)).collect_vec();
        if let Some((index, cases)) = Splitter::new(self.recall).easiest(&suppositions) {
            self.tell(cases, Conclusion::Colors(goals[index]));
            return true;
        }
        let found = supposition::easiest(&suppositions, self.spent.as_ref(), self.recall);
        let step = found.map(|(index, steps)| {
            Step::new(&self.known, Conclusion::Colors(goals[index]), Argument::Chain(steps))
        });
        step.map(|step| self.push(step)).is_some()
    }

    fn tell(&mut self, cases: Vec<Case>, conclusion: Conclusion) {
        let argument = Argument::Cases(self.recall.with_all_last_moves(cases));
        self.push(Step::new(&self.known, conclusion, argument));
    }

    /// Refutes a supposition by a few cases, or else by a search.
    fn refute_whole(&mut self, supposed: Problem, conclusion: Conclusion) -> Option<()> {
        match Splitter::new(self.recall).easiest(&[supposed]) {
            Some((_, cases)) => self.tell(cases, conclusion),
            None => self.search(&[supposed], conclusion)?,
        }
        Some(())
    }

    fn search(&mut self, suppositions: &[Problem], conclusion: Conclusion) -> Option<()> {
        let argument = match conclusion {
            Conclusion::Turn(_) if self.recall.has_mate() => Argument::NoMate,
            _ if self.may_miss_mate() => Argument::NoMate,
            _ => Sweep::of(suppositions, self.recall)?.into_argument(self.recall),
        };
        self.push(Step::new(&self.known, conclusion, argument));
        Some(())
    }

    /// Shows all `goals` in one step. A coloring that misses some is met under the first of them.
    fn search_against(&mut self, goals: &[Board]) -> Option<()> {
        let missing =
            |at: usize| opposite(&supposing(&self.known, &men_of(&goals[..at])), &goals[at]);
        let suppositions: Vec<Problem> = (0..goals.len()).map(missing).collect();
        self.search(&suppositions, Conclusion::Colors(men_of(goals)))
    }

    fn rule_out_unlisted(&mut self) -> Option<()> {
        let (known, recall) = (self.known, self.recall);
        if self.may_miss_mate() {
            let step = Step::new(&known, Conclusion::NoOtherMate, Argument::NoMate);
            self.steps.extend((!known.unknown.is_empty()).then_some(step));
        } else if let sweep = Sweep::of(&[known], recall)?
            && !sweep.is_empty()
        {
            self.push(Step::new(&known, Conclusion::OnlyListed, sweep.into_argument(recall)));
        }
        Some(())
    }

    /// Shows the turn, if it is settled and the same in all colorings.
    fn settle_turn(&mut self) -> Option<()> {
        let colorings = self.recall.solution.colorings.iter();
        let mut turns = colorings.map(|it| it.turn.filter(|_| it.is_turn_settled));
        match (self.known.turn, turns.all_equal_value()) {
            (None, Ok(Some(turn))) => {
                self.refute_whole(self.known.with_turn(!turn), Conclusion::Turn(turn))
            }
            _ => Some(()),
        }
    }
}

fn is_kings(goal: &Board) -> bool {
    goal.by_role(Role::King).len() == 2
}
