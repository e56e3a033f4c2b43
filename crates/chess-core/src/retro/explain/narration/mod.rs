//! An explanation in English.

mod capture_count;
mod mate_tries;
mod rebus;
mod repeats;
mod step;
mod tallies;

use itertools::Itertools;

use crate::retro::explain::{Conclusion, Explanation, Step, Topic};
use crate::retro::model::{Solution, Verdict};
use crate::retro::words::english::{self, adjective, series};
use crate::retro::words::{Letters, Paragraph};
use crate::{Color, Square, SquareSet};

/// Puts an [`Explanation`] into words.
///
/// ```
/// use chess_core::retro::words::Letters;
/// use chess_core::retro::{explain, solve, Monitor, Narrator, Options, Problem, Topic};
/// use chess_core::SquareSet;
///
/// let knight = "c7".parse().unwrap();
/// let problem = Problem::new("kR6/2N5/8/8/8/8/8/7K".parse().unwrap(), SquareSet::of(knight)).unwrap();
/// let (options, monitor) = (Options::default(), Monitor::default());
/// let solution = solve(&problem, &options, &monitor);
/// let explanation = explain(&problem, &solution, Topic::Man(knight), options.time_limit, &monitor);
///
/// let steps = Narrator::new(&solution, &explanation, Letters::De).steps();
/// assert_eq!(
///     steps[0].text,
///     "Sc7 is black. Tb8 checks the black king already. A white Sc7 would check him too. \
///      No move gives two such checks at once."
/// );
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Narrator<'a> {
    solution: &'a Solution,
    explanation: &'a Explanation,
    letters: Letters,
}

impl<'a> Narrator<'a> {
    /// The narrator of an `explanation` of this `solution`, who names men by these `letters`.
    pub fn new(
        solution: &'a Solution,
        explanation: &'a Explanation,
        letters: Letters,
    ) -> Narrator<'a> {
        Narrator { solution, explanation, letters }
    }

    /// One of the explanation's steps, in full.
    pub fn step(&self, step: &Step) -> Paragraph {
        self.about(step.coloring.as_slice(), step::told(self, step, false))
    }

    /// All steps, to be numbered from 1. Colorings of which the same is said share their paragraphs,
    /// and a long refutation is told once.
    pub fn steps(&self) -> Vec<Paragraph> {
        let steps = self.explanation.steps.iter();
        let mut parts: Vec<(Vec<usize>, Vec<Paragraph>)> = Vec::new();
        for (coloring, steps) in &steps.chunk_by(|step| step.coloring) {
            let told = steps.map(|step| step::told(self, step, false)).collect_vec();
            match parts.iter_mut().find(|(_, other)| *other == told) {
                Some((colorings, _)) => colorings.extend(coloring),
                None => parts.push((Vec::from_iter(coloring), told)),
            }
        }
        let headed = |(colorings, told): (Vec<usize>, Vec<Paragraph>)| {
            told.into_iter().map(move |paragraph| self.about(&colorings, paragraph))
        };
        let mut all = parts.into_iter().flat_map(headed).collect_vec();
        repeats::shorten(&mut all);
        all
    }

    /// Names the `colorings` that a paragraph is about, where there are others.
    fn about(&self, colorings: &[usize], paragraph: Paragraph) -> Paragraph {
        if colorings.is_empty() || self.solution.colorings.len() < 2 {
            return paragraph;
        }
        let numbers = series(colorings.iter().map(|index| (index + 1).to_string()), "and");
        let ending = if colorings.len() > 1 { "s" } else { "" };
        paragraph.after(&format!("In {}{ending} {numbers}:", english::entry(&self.solution.query)))
    }

    /// What the steps leave unsaid about the topic.
    pub fn remark(&self) -> Option<String> {
        let Narrator { solution, explanation, .. } = *self;
        if solution.clusters.is_some() && explanation.is_finished {
            return None;
        }
        if let Topic::Man(square) = explanation.topic
            && solution.verdict() != Verdict::None
            && let Some(remark) = self.on_man(square)
        {
            return Some(remark);
        }
        let has_facts = solution.colorings.iter().any(|it| it.all_facts().next().is_some());
        let mut turns = solution.colorings.iter().filter(|coloring| !coloring.is_turn_settled);
        let remark = match (explanation.is_finished, solution.lists_all_colorings) {
            (false, true) => "The explanation is incomplete: it was stopped or ran into a limit.",
            (false, false) => "The explanation is incomplete, as the list is.",
            _ if matches!(explanation.topic, Topic::Man(_)) => return None,
            (true, true) if !solution.complete => "A list that is cut is not explained.",
            _ if solution.colorings.iter().any(|it| it.has_undecided_mate()) => {
                "No argument was found that decides the mate."
            }
            (true, true) if has_facts && !explanation.steps.is_empty() => {
                return None;
            }
            (true, true) if solution.colorings.len() == 1 && turns.next().is_some() => {
                if solution.colorings[0].is_either_turn_legal {
                    "Either side may be to move: a game was found for each."
                } else {
                    "No argument was found against either side being to move."
                }
            }
            _ if explanation.steps.is_empty() && solution.query.is_one_position() => {
                match solution.colorings.iter().all(|it| it.game.is_some()) {
                    true => {
                        "The colors and the turn are given, and the answer needs no argument about the past."
                    }
                    false => "No argument was found against this position.",
                }
            }
            _ if explanation.steps.is_empty() => "No argument was found against any coloring.",
            _ => return None,
        };
        Some(remark.to_string())
    }

    /// Why no step gives a man his color.
    fn on_man(&self, square: Square) -> Option<String> {
        let Narrator { solution, explanation, letters } = *self;
        let man = english::men(solution.query.problem.board(), SquareSet::of(square), letters);
        if let Some(color) = solution.query.problem.color_at(square) {
            return Some(format!("{man} is given as {}.", adjective(color)));
        }
        let is_silent = explanation.steps.iter().all(|step| match step.conclusion {
            Conclusion::Colors(men) => !men.occupied().contains(square),
            _ => true,
        });
        (is_silent && solution.open_men().contains(square)).then_some(())?;
        let first_with = |color| {
            let mut colorings = solution.colorings.iter();
            colorings.position(|it| it.board.by_color(color).contains(square)).map(|at| at + 1)
        };
        let noun = english::entry(&solution.query);
        Some(match Color::ALL.map(first_with) {
            [Some(white), Some(black)] => {
                format!("{man} is not settled: white in {noun} {white}, black in {noun} {black}.")
            }
            _ => format!("{man} is not settled: the list is cut, and neither color was refuted."),
        })
    }
}
