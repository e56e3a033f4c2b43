//! One step: its conclusion and its argument, with the idea in front where it has a name.

use chess_core::retro::{Argument, Case, Coloring, Conclusion, Reason, Retractions, Step};
use chess_core::{Board, Role, SquareSet};
use itertools::Itertools;

use super::paragraph::Paragraph;
use super::scene::Scene;
use super::words::series;
use super::{budget, cases, checks, past, premises, repeats};
use crate::answer::Answer;
use crate::letters::Letters;
use crate::summary;

/// One step of an answer's explanation.
pub fn paragraph(answer: &Answer, step: &Step, letters: Letters) -> Paragraph {
    about(answer, step.coloring.as_slice(), bare(answer, step, letters))
}

/// All steps. Colorings of which the same is said share their paragraphs, and a long refutation
/// is told once.
pub fn merged(answer: &Answer, letters: Letters) -> Vec<Paragraph> {
    let steps = answer.explanation.iter().flat_map(|explanation| &explanation.steps);
    let mut parts: Vec<(Vec<usize>, Vec<Paragraph>)> = Vec::new();
    for (coloring, steps) in &steps.chunk_by(|step| step.coloring) {
        let told = steps.map(|step| bare(answer, step, letters)).collect_vec();
        match parts.iter_mut().find(|(_, other)| *other == told) {
            Some((colorings, _)) => colorings.extend(coloring),
            None => parts.push((Vec::from_iter(coloring), told)),
        }
    }
    let headed = |(colorings, told): (Vec<usize>, Vec<Paragraph>)| {
        told.into_iter().map(move |paragraph| about(answer, &colorings, paragraph))
    };
    let mut all = parts.into_iter().flat_map(headed).collect_vec();
    repeats::shorten(&mut all);
    all
}

fn bare(answer: &Answer, step: &Step, letters: Letters) -> Paragraph {
    let known = Scene { problem: &step.known, letters };
    Writer { answer, step, known, is_supposed: false }.paragraph()
}

/// Names the `colorings` that a paragraph is about, where there are others.
fn about(answer: &Answer, colorings: &[usize], paragraph: Paragraph) -> Paragraph {
    if colorings.is_empty() || answer.solution.colorings.len() < 2 {
        return paragraph;
    }
    let numbers = series(colorings.iter().map(|index| (index + 1).to_string()), "and");
    let ending = if colorings.len() > 1 { "s" } else { "" };
    paragraph.after(&format!("In {}{ending} {numbers}:", summary::noun(answer)))
}

struct Writer<'a> {
    answer: &'a Answer,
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
                Paragraph::new(self.illegal_mates(), cases::each(known, all))
            }
            Argument::Search(tallies) if is_about_mates => {
                Paragraph { text: self.illegal_mates(), ..cases::placements(known, tallies, "") }
            }
            Argument::Cases(cases) => self.cases(cases),
            Argument::Search(tallies) if self.has_missing_men() => {
                let others = if self.answer.solution.colorings.is_empty() { "" } else { "other " };
                cases::placements(known, tallies, others)
            }
            Argument::Search(tallies) => {
                cases::search(known, tallies, self.alternatives(), &self.answer.solution)
            }
            Argument::Budget(budget) => budget::spent(known, budget).into(),
            Argument::Thrift(thrift) => budget::thrift(known, &self.subject(), *thrift).into(),
            Argument::NoMate => self.no_mate().into(),
            Argument::Blame { premises, without, .. } => {
                premises::blame(known, premises, *without, self.answer.is_one_position()).into()
            }
            Argument::Against { premises, cases, alike, .. } => {
                premises::against(known, premises, cases, *alike)
            }
            Argument::Retractions(retractions) => self.retractions(retractions),
            Argument::Chain(steps) => self.chain(steps),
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
            Conclusion::Colors(men) if self.is_supposed => {
                self.known.colors(men, ["must be"; 2]) + "."
            }
            Conclusion::Colors(men) => self.known.colors(men, ["is", "are"]) + ".",
            Conclusion::Illegal if self.is_supposed => "That is impossible.".to_string(),
            Conclusion::Turn(turn) => format!("{turn:?} is to move."),
            Conclusion::OnlyListed if self.has_missing_men() => self.added_men(),
            Conclusion::NoOtherMate
                if self.has_missing_men() && !self.answer.solution.colorings.is_empty() =>
            {
                self.added_men()
            }
            Conclusion::OnlyListed => "No other coloring is legal.".to_string(),
            Conclusion::Illegal => {
                let steps = self.answer.explanation.iter().flat_map(|it| &it.steps);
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
        !self.answer.query.missing().is_empty()
    }

    fn added_men(&self) -> String {
        const MOST_NAMED: usize = 6;
        let added = |coloring: &Coloring| {
            let men = self.answer.added(coloring);
            cases::short_names(&coloring.board, men, self.known.letters).join("+")
        };
        match self.answer.solution.colorings.iter().map(added).unique().collect_vec() {
            all if all.len() > MOST_NAMED || !self.known.unknown().is_empty() => {
                "The men can be added only as listed.".to_string()
            }
            all => format!("Only {} can be added.", series(all, "or")),
        }
    }

    fn illegal_mates(&self) -> String {
        let mate = summary::mate(self.answer.query.mate_in().unwrap_or_default());
        format!("Any other placement that would have a {mate} is illegal:")
    }

    /// A missed mate never makes a position illegal, and the words must not suggest it.
    fn no_mate(&self) -> String {
        let (answer, noun) = (self.answer, summary::noun(self.answer));
        let mate = summary::mate(answer.query.mate_in().unwrap_or_default());
        let is_alone = answer.explanation.as_ref().is_none_or(|it| it.steps.len() == 1);
        let rights = if is_alone { "" } else { " with the rights that the conventions leave" };
        let those = match self.step.conclusion {
            Conclusion::Turn(turn) => {
                return format!("No legal position with {:?} to move has a {mate}.", !turn);
            }
            Conclusion::Colors(_) => "No legal position with other colors".to_string(),
            _ if answer.is_one_position() => {
                return format!("There is no {mate}{rights}. The position may well be legal.");
            }
            _ if answer.solution.colorings.is_empty() => format!("No legal {noun}"),
            _ => format!("No other legal {noun}"),
        };
        format!("{those} has a {mate}.")
    }

    fn retractions(&self, retractions: &Retractions) -> Paragraph {
        let colorings = &self.answer.solution.colorings;
        let is_settled = self.step.coloring.is_some_and(|index| colorings[index].is_turn_settled);
        past::retractions(self.known, retractions, is_settled)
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
        Some(cases::in_check(self.known, turn, *checkers))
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
        let reasons = all.iter().map(|case| cases::told("In any case, ", case, self.known.letters));
        if is_illegal
            && let Ok(reason) = { reasons }.all_equal_value()
            && reason.points.is_empty()
            && all.iter().all(|case| case.last_moves.is_empty())
        {
            return reason;
        }
        let text = if is_illegal { "Each case fails:" } else { "Each other case fails:" };
        Paragraph::new(text.to_string(), cases::each(self.known, all))
    }

    /// The only alternative needs no naming.
    fn lone_case(&self, case: &Case) -> Paragraph {
        match self.step.conclusion {
            Conclusion::Turn(_) if cases::supposed_men(&self.step.known, case).is_empty() => {
                cases::otherwise(case, self.known.letters)
            }
            _ => cases::case(self.known, case),
        }
    }
}
