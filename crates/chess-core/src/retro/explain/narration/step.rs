//! One step: its conclusion and its argument, with the idea in front where it has a name.

use itertools::Itertools;

use super::{Narrator, capture_count, mate_tries, rebus, tallies};
use crate::retro::explain::reasons::{paragraph, supposed};
use crate::retro::explain::{
    Argument, Case, Conclusion, Step, balance, blame, checks, excluded, retractions,
};
use crate::retro::model::{Coloring, Solution};
use crate::retro::words::english::{self, series};
use crate::retro::words::{self, Diagram, Paragraph};
use crate::{Board, SquareSet};

pub(super) fn told(narrator: &Narrator, step: &Step, is_supposed: bool) -> Paragraph {
    let known = Diagram { problem: &step.known, letters: narrator.letters };
    let told =
        Writer { narrator, solution: narrator.solution, step, known, is_supposed }.paragraph();
    match (step.conclusion, &narrator.solution.colorings[..], step.outcome()) {
        (Conclusion::OnlyListed | Conclusion::NoOtherMate, [only], _) => {
            told.about(&only.board, SquareSet::EMPTY)
        }
        (.., outcome) => told.about(outcome.board(), outcome.unknown),
    }
}

struct Writer<'a> {
    narrator: &'a Narrator<'a>,
    solution: &'a Solution,
    step: &'a Step,
    known: Diagram<'a>,
    /// Whether the step holds only under a supposition that is being refuted.
    is_supposed: bool,
}

impl Writer<'_> {
    fn paragraph(&self) -> Paragraph {
        let Writer { solution, step, known, .. } = *self;
        let men = if let Conclusion::Colors(men) = step.conclusion { men } else { Board::EMPTY };
        let argument = match &step.argument {
            Argument::LastCheck { checkers, mover, moves } => {
                let check = checks::last_check(known, *checkers, *mover, moves, &men);
                return format!("{check} So {}", self.conclusion()).into();
            }
            Argument::OtherKing => "Each side has one king.".to_string().into(),
            Argument::Checks(checkers) => checks::told(known, &men, *checkers).into(),
            Argument::Rule(case) => {
                let mut paragraph = self.cases(std::slice::from_ref(case));
                let others = men.occupied() - case.supposed_men(&step.known);
                if !others.is_empty() {
                    paragraph.add(&format!("The same goes for {}.", known.men(others)));
                }
                return paragraph;
            }
            Argument::Cases(cases) => return self.cases(cases),
            Argument::Search(all) => {
                let heading = self
                    .illegal_mates()
                    .unwrap_or_else(|| tallies::heading(step.conclusion, all, solution));
                Paragraph::new(
                    heading,
                    all.iter().map(|it| tallies::point(known, it, solution)).collect(),
                )
            }
            Argument::Balance(exact) => capture_count::told(known, exact),
            Argument::Consequence(it) => balance::consequence(known, &men, *it).into(),
            Argument::NoMate => self.no_mate().into(),
            Argument::Tries(tries) => {
                let (is_solved, tell) =
                    (step.coloring.is_some(), |it: &_| told(self.narrator, it, false));
                return mate_tries::told(tries, &solution.query, is_solved, known.letters, tell);
            }
            Argument::Reached { retracted, steps } => {
                let moves = words::retracted(retracted, known.letters);
                let points = steps.iter().map(|it| told(self.narrator, it, false)).collect();
                Paragraph::new(format!("In the position that {moves} reaches:"), points)
            }
            Argument::Blame { premises, without } => {
                blame::told(known, premises, *without, solution.query.is_one_position()).into()
            }
            Argument::Against { premises, cases, alike } => {
                excluded::told(known, premises, cases, *alike)
            }
            Argument::Retractions(retractions) => {
                let is_settled =
                    step.coloring.is_some_and(|it| solution.colorings[it].is_turn_settled);
                retractions::told(known, retractions, is_settled)
            }
            Argument::Rebus(decoding) => {
                let told = |it| rebus::told(it, decoding, known.letters);
                solution.query.rebus().map(told).unwrap_or_default()
            }
            Argument::Chain(steps) => {
                let opposite = step.opposite();
                let supposed = known.colors(&opposite.board, men.occupied(), ["were"; 2]);
                let text = format!("Suppose that {}. Then:", supposed.replace(';', " and"));
                Paragraph::new(text, steps.iter().map(|it| told(self.narrator, it, true)).collect())
                    .about(opposite.board(), opposite.unknown)
            }
        };
        argument.after(&self.conclusion())
    }

    /// The whole paragraph of an argument by cases.
    fn cases(&self, all: &[Case]) -> Paragraph {
        let known = self.known;
        let listed =
            |heading: &str| Paragraph::new(heading.to_string(), supposed::each(known, all));
        let argument = match (all, self.step.conclusion, self.illegal_mates()) {
            (_, _, Some(heading)) => listed(&heading),
            ([], ..) => "The stipulation allows no other.".to_string().into(),
            ([only], Conclusion::Turn(turn), _) if only.supposed_men(known.problem).is_empty() => {
                return paragraph::turn(known, turn, only);
            }
            ([only], ..) => supposed::case(known, only, only.supposed_men(known.problem)),
            ([first, ..], Conclusion::Illegal, _) => {
                let mut told =
                    all.iter().map(|it| paragraph::told("In any case, ", it, known.letters));
                let is_short =
                    |it: &Paragraph| it.points.is_empty() && first.failed_moves().is_empty();
                told.all_equal_value()
                    .ok()
                    .filter(is_short)
                    .unwrap_or_else(|| listed("Each case fails:"))
            }
            _ => listed("Each other case fails:"),
        };
        argument.after(&self.conclusion())
    }

    fn conclusion(&self) -> String {
        match &self.step.conclusion {
            Conclusion::Colors(men) => {
                let verbs = if self.is_supposed { ["must be"; 2] } else { ["is", "are"] };
                self.known.colors(men, SquareSet::ALL, verbs) + "."
            }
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
                let steps = self.narrator.explanation.steps.iter();
                match steps
                    .map(|step| step.conclusion)
                    .rev()
                    .nth(1)
                    .filter(|_| self.solution.clusters.is_none())
                {
                    None => "No game ends like this.",
                    Some(Conclusion::Blamed) => "As given, no game ends like this.",
                    Some(_) => "Even so, no game ends like this.",
                }
                .to_string()
            }
            _ => String::new(),
        }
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

    /// The heading of an argument that is only about the placements with the given mate.
    fn illegal_mates(&self) -> Option<String> {
        let mate = english::mate(&self.solution.query)?;
        (self.step.conclusion == Conclusion::NoOtherMate)
            .then(|| format!("Any other placement that would have a {mate} is illegal:"))
    }

    /// A missed mate never makes a position illegal, and the words must not suggest it.
    fn no_mate(&self) -> String {
        let (query, noun) = (&self.solution.query, english::entry(&self.solution.query));
        let mate = english::mate(query).unwrap_or_default();
        let is_alone = self.narrator.explanation.steps.len() == 1;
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
}
