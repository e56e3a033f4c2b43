//! One step: its conclusion and its argument, with the idea in front where it has a name.

use chess_core::retro::{Argument, Case, Conclusion, Reason, Step};
use chess_core::{Board, Role, SquareSet};
use itertools::Itertools;

use super::paragraph::Paragraph;
use super::scene::Scene;
use super::{cases, checks, pawns, reason};
use crate::answer::Answer;
use crate::letters::Letters;

/// One step of an answer's explanation.
pub fn paragraph(answer: &Answer, step: &Step, letters: Letters) -> Paragraph {
    Writer { answer, step, known: Scene { problem: &step.known, letters } }.paragraph()
}

struct Writer<'a> {
    answer: &'a Answer,
    step: &'a Step,
    known: Scene<'a>,
}

impl Writer<'_> {
    fn paragraph(&self) -> Paragraph {
        let (known, conclusion) = (self.known, self.conclusion());
        let argument = match &self.step.argument {
            Argument::LastCheck { checkers, mover, moves, .. } => {
                let check = checks::last_check(known, *checkers, *mover, moves);
                return format!("{check} So {conclusion}").into();
            }
            Argument::OtherKing => "Each side has one king.".to_string().into(),
            Argument::Checks(checkers) => self.checks(*checkers).into(),
            Argument::Rule(case) => match self.check_to_move(case) {
                Some(text) => return text.into(),
                None => self.rule(case),
            },
            Argument::Cases(cases) => self.cases(cases),
            Argument::Search(tallies) => {
                cases::search(known, tallies, self.alternatives(), &self.answer.solution)
            }
            Argument::Budget(budget) => pawns::budget(known, budget).into(),
            Argument::Thrift(thrift) => pawns::thrift(known, &self.subject(), *thrift).into(),
            _ => Paragraph::default(),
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
            Conclusion::Colors(men) => self.known.colors(men) + ".",
            Conclusion::Turn(turn) => format!("{turn:?} is to move."),
            Conclusion::OnlyListed => "No other coloring is legal.".to_string(),
            Conclusion::Illegal if self.step.known == self.answer.problem => {
                "No game ends like this.".to_string()
            }
            Conclusion::Illegal => "Even so, no game ends like this.".to_string(),
            _ => String::new(),
        }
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
        Some(format!("{turn:?} is to move, being in check from {}.", self.known.men(*checkers)))
    }

    fn checks(&self, checkers: SquareSet) -> String {
        let men = self.subject();
        if men.occupied().is_empty() {
            checks::clash(self.known, checkers) + "."
        } else if men.by_role(Role::King).is_empty() {
            checks::no_further_check(self.known, &men, checkers)
        } else {
            let reversed = self.step.opposite();
            let clash = checks::clash(Scene { problem: &reversed, ..self.known }, checkers);
            format!("With the kings the other way round, {clash}.")
        }
    }

    fn rule(&self, case: &Case) -> Paragraph {
        let mut paragraph = self.lone_case(case);
        let others = self.subject().occupied() - cases::supposed_men(&self.step.known, case);
        if !others.is_empty() {
            paragraph.text += &format!(" The same goes for {}.", self.known.men(others));
        }
        paragraph
    }

    fn cases(&self, all: &[Case]) -> Paragraph {
        if let [case] = all {
            return self.lone_case(case);
        }
        let is_illegal = self.step.conclusion == Conclusion::Illegal;
        let mut reasons = all.iter().map(|case| reason::told(case, self.known.letters));
        if is_illegal
            && all.iter().all(|case| case.last_moves.is_empty())
            && let Ok(reason) = reasons.all_equal_value()
        {
            return format!("In any case, {reason}").into();
        }
        let text = if is_illegal { "Each case fails:" } else { "Each other case fails:" };
        let points = all.iter().map(|case| cases::case(self.known, case)).collect();
        Paragraph { text: text.to_string(), points }
    }

    /// The only alternative needs no naming.
    fn lone_case(&self, case: &Case) -> Paragraph {
        match self.step.conclusion {
            Conclusion::Turn(_) if cases::supposed_men(&self.step.known, case).is_empty() => {
                cases::told("Otherwise ", case, self.known.letters)
            }
            _ => cases::case(self.known, case),
        }
    }
}
