//! One step: its conclusion and its argument, with the idea in front where it has a name.

use itertools::Itertools;

use super::{Narrator, tallies};
use crate::retro::explain::reasons::{self, paragraph, supposed};
use crate::retro::explain::{
    Argument, Case, Conclusion, Explanation, Retractions, Step, balance, blame, checks, facts, past,
};
use crate::retro::model::{Coloring, Reason, Solution};
use crate::retro::words::english::{self, series};
use crate::retro::words::{Paragraph, Scene};
use crate::{Board, Role, SquareSet};

pub(super) fn told(narrator: &Narrator, step: &Step) -> Paragraph {
    let Narrator { solution, explanation, letters } = *narrator;
    let known = Scene { problem: &step.known, letters };
    Writer { solution, explanation, step, known, is_supposed: false }.paragraph()
}

struct Writer<'a> {
    solution: &'a Solution,
    explanation: &'a Explanation,
    step: &'a Step,
    known: Scene<'a>,
    /// Whether the step holds only under a supposition that is being refuted.
    is_supposed: bool,
}

impl Writer<'_> {
    fn paragraph(&self) -> Paragraph {
        let (known, conclusion) = (self.known, self.conclusion());
        let is_about_mates = self.step.conclusion == Conclusion::NoOtherMate;
        let argument = match &self.step.argument {
            Argument::LastCheck { checkers, mover, moves, .. } => {
                let check = checks::last_check(known, *checkers, *mover, moves, &self.subject());
                return format!("{check} So {conclusion}").into();
            }
            Argument::OtherKing => "Each side has one king.".to_string().into(),
            Argument::Checks(checkers) => self.checks(*checkers).into(),
            Argument::Rule(case) => match self.check_to_move(case) {
                Some(text) => return text.into(),
                None => self.rule(case),
            },
            Argument::Cases(all) if is_about_mates => {
                Paragraph::new(self.illegal_mates(), supposed::each(known, all))
            }
            Argument::Search(tallies) if is_about_mates => {
                Paragraph { text: self.illegal_mates(), ..tallies::placements(known, tallies, "") }
            }
            Argument::Cases(cases) => self.cases(cases),
            Argument::Search(tallies) if self.has_missing_men() => {
                let others = if self.solution.colorings.is_empty() { "" } else { "other " };
                tallies::placements(known, tallies, others)
            }
            Argument::Search(tallies) => {
                tallies::search(known, tallies, self.alternatives(), self.solution)
            }
            Argument::Balance(budget) => balance::told(known, budget).into(),
            Argument::Consequence(consequence) => {
                balance::consequence(known, &self.subject(), *consequence).into()
            }
            Argument::NoMate => self.no_mate().into(),
            Argument::Blame { premises, without, .. } => {
                blame::told(known, premises, *without, self.solution.query.is_one_position()).into()
            }
            Argument::Against { premises, cases, alike, .. } => {
                facts::told(known, premises, cases, *alike)
            }
            Argument::Retractions(retractions) => self.retractions(retractions),
            Argument::Chain(steps) => self.chain(steps),
        };
        argument.after(&conclusion)
    }

    /// The men that the step colors.
    fn subject(&self) -> Board {
        match self.step.conclusion {
            Conclusion::Colors(men) => men,
            _ => Board::EMPTY,
        }
    }

    fn conclusion(&self) -> String {
        match &self.step.conclusion {
            Conclusion::Colors(men) if self.is_supposed => {
                self.known.colors(men, ["must be"; 2]) + "."
            }
            Conclusion::Colors(men) => self.known.colors(men, ["is", "are"]) + ".",
            Conclusion::Illegal if self.is_supposed => "That is impossible.".to_string(),
            Conclusion::Turn(turn) => format!("{turn:?} is to move."),
            Conclusion::OnlyListed if self.has_missing_men() => self.added_men(),
            Conclusion::NoOtherMate
                if self.has_missing_men() && !self.solution.colorings.is_empty() =>
            {
                self.added_men()
            }
            Conclusion::OnlyListed => "No other coloring is legal.".to_string(),
            Conclusion::Illegal => {
                let steps = self.explanation.steps.iter();
                match steps.map(|step| step.conclusion).rev().nth(1) {
                    None => "No game ends like this.",
                    Some(Conclusion::Blamed) => "As given, no game ends like this.",
                    Some(_) => "Even so, no game ends like this.",
                }
                .to_string()
            }
            _ => String::new(),
        }
    }

    fn chain(&self, steps: &[Step]) -> Paragraph {
        let mut supposed = Board::EMPTY;
        for (square, man) in self.subject().men_on(SquareSet::ALL) {
            supposed.put(square, man.role().of(!man.color()));
        }
        let text = format!(
            "Suppose that {}. Then:",
            self.known.colors(&supposed, ["were"; 2]).replace(";", " and")
        );
        let point = |step: &Step| {
            let known = Scene { problem: &step.known, ..self.known };
            Writer { step, known, is_supposed: true, ..*self }.paragraph()
        };
        Paragraph::new(text, steps.iter().map(point).collect())
    }

    fn has_missing_men(&self) -> bool {
        !self.solution.query.missing().is_empty()
    }

    fn added_men(&self) -> String {
        const MOST_NAMED: usize = 6;
        let added = |coloring: &Coloring| {
            let men = self.solution.added(coloring);
            english::short_names(&coloring.board, men, self.known.letters).join("+")
        };
        match self.solution.colorings.iter().map(added).unique().collect_vec() {
            all if all.len() > MOST_NAMED || !self.known.problem.unknown.is_empty() => {
                "The men can be added only as listed.".to_string()
            }
            all => format!("Only {} can be added.", series(all, "or")),
        }
    }

    fn illegal_mates(&self) -> String {
        let mate = english::mate_in(self.solution.query.mate_in().unwrap_or_default());
        format!("Any other placement that would have a {mate} is illegal:")
    }

    /// A missed mate never makes a position illegal, and the words must not suggest it.
    fn no_mate(&self) -> String {
        let (query, noun) = (&self.solution.query, english::entry(&self.solution.query));
        let mate = english::mate_in(query.mate_in().unwrap_or_default());
        let is_alone = self.explanation.steps.len() == 1;
        let rights = if is_alone { "" } else { " with the rights that the conventions leave" };
        let those = match self.step.conclusion {
            Conclusion::Turn(turn) => {
                return format!("No legal position with {:?} to move has a {mate}.", !turn);
            }
            Conclusion::Colors(_) => "No legal position with other colors".to_string(),
            _ if query.is_one_position() => {
                return format!("There is no {mate}{rights}. The position may well be legal.");
            }
            _ if self.solution.colorings.is_empty() => format!("No legal {noun}"),
            _ => format!("No other legal {noun}"),
        };
        format!("{those} has a {mate}.")
    }

    fn retractions(&self, retractions: &Retractions) -> Paragraph {
        let colorings = &self.solution.colorings;
        let is_settled = self.step.coloring.is_some_and(|index| colorings[index].is_turn_settled);
        past::told(self.known, retractions, is_settled)
    }

    /// The colorings that a search has to refute.
    fn alternatives(&self) -> &'static str {
        match self.step.conclusion {
            Conclusion::Colors(_) => "that say otherwise",
            Conclusion::Turn(_) => "with the other side to move",
            Conclusion::OnlyListed => "that are not listed",
            _ => "that remain",
        }
    }

    fn check_to_move(&self, case: &Case) -> Option<String> {
        let (Conclusion::Turn(turn), Reason::OppositeCheck { checkers, .. }) =
            (self.step.conclusion, &case.reason)
        else {
            return None;
        };
        Some(reasons::checks::to_move(self.known, turn, *checkers))
    }

    fn checks(&self, checkers: SquareSet) -> String {
        let men = self.subject();
        if men.occupied().is_empty() {
            checks::clash_told(self.known, checkers) + "."
        } else if men.by_role(Role::King).is_empty() {
            checks::no_further_check(self.known, &men, checkers)
        } else {
            let reversed = self.step.opposite();
            let clash = checks::clash_told(Scene { problem: &reversed, ..self.known }, checkers);
            format!("With the kings the other way round, {clash}.")
        }
    }

    fn rule(&self, case: &Case) -> Paragraph {
        let mut paragraph = self.lone_case(case);
        let others = self.subject().occupied() - case.supposed_men(&self.step.known);
        if !others.is_empty() {
            paragraph.add(&format!("The same goes for {}.", self.known.men(others)));
        }
        paragraph
    }

    fn cases(&self, all: &[Case]) -> Paragraph {
        match all {
            [] => return "The stipulation allows no other.".to_string().into(),
            [case] => return self.lone_case(case),
            _ => {}
        }
        let is_illegal = self.step.conclusion == Conclusion::Illegal;
        let reasons =
            all.iter().map(|case| paragraph::told("In any case, ", case, self.known.letters));
        if is_illegal
            && let Ok(reason) = { reasons }.all_equal_value()
            && reason.points.is_empty()
            && all.iter().all(|case| case.failed_moves().is_empty())
        {
            return reason;
        }
        let text = if is_illegal { "Each case fails:" } else { "Each other case fails:" };
        Paragraph::new(text.to_string(), supposed::each(self.known, all))
    }

    /// The only alternative needs no naming.
    fn lone_case(&self, case: &Case) -> Paragraph {
        match self.step.conclusion {
            Conclusion::Turn(_) if case.supposed_men(&self.step.known).is_empty() => {
                paragraph::otherwise(case, self.known.letters)
            }
            _ => supposed::case(self.known, case),
        }
    }
}
