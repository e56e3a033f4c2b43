//! The steps of an explanation as English sentences.

mod absences;
mod budget;
mod cages;
mod cases;
mod checks;
mod dead_ends;
mod death;
mod doors;
mod failures;
mod last_move;
mod moves;
mod near_miss;
mod paragraph;
mod parity;
mod past;
mod pawns;
mod premises;
mod promotions;
mod reason;
mod release;
mod repeats;
mod routes;
mod scene;
mod searches;
mod step;
mod victims;
pub(crate) mod words;

use chess_core::retro::{Conclusion, Topic, Verdict};
use chess_core::{Color, Square, SquareSet};

pub(crate) use self::cases::supposed_men;
pub use self::paragraph::Paragraph;
pub use self::reason::kind;
pub(crate) use self::step::{merged, paragraph};
use self::words::adjective;
use crate::answer::Answer;
use crate::letters::Letters;
use crate::summary;

/// One paragraph for each step of the answer's explanation. [`remark`] comes after them.
pub fn steps(answer: &Answer, letters: Letters) -> Vec<Paragraph> {
    let steps = answer.explanation.iter().flat_map(|explanation| &explanation.steps);
    steps.map(|step| paragraph(answer, step, letters)).collect()
}

/// What the steps leave unsaid about the topic, and how the solution escapes where its rivals fail.
pub fn remark(answer: &Answer, letters: Letters) -> Option<String> {
    let release = release::told(&answer.explanation.as_ref()?.releases, letters);
    release.into_iter().chain(unsaid(answer, letters)).reduce(|one, other| one + " " + &other)
}

fn unsaid(answer: &Answer, letters: Letters) -> Option<String> {
    let (explanation, solution) = (answer.explanation.as_ref()?, &answer.solution);
    if let Some(Topic::Man(square)) = answer.request.topic
        && solution.verdict() != Verdict::None
        && let Some(remark) = on_man(answer, square, letters)
    {
        return Some(remark);
    }
    let mut turns = solution.colorings.iter().filter(|coloring| !coloring.is_turn_settled);
    let remark = match (explanation.is_finished, solution.lists_all_colorings) {
        (false, true) => "The explanation is incomplete: it was stopped or ran into a limit.",
        (false, false) => "The explanation is incomplete, as the list is.",
        _ if matches!(answer.request.topic, Some(Topic::Man(_))) => return None,
        (true, true) if !solution.complete => "A list that is cut is not explained.",
        _ if solution.colorings.iter().any(|it| it.has_undecided_mate()) => {
            "No argument was found that decides the mate."
        }
        (true, true) if answer.request.options.facts && !explanation.steps.is_empty() => {
            return None;
        }
        (true, true) if solution.colorings.len() == 1 && turns.next().is_some() => {
            if solution.colorings[0].is_either_turn_legal {
                "Either side may be to move: a game was found for each."
            } else {
                "No argument was found against either side being to move."
            }
        }
        _ if explanation.steps.is_empty() && answer.is_one_position() => {
            "The colors and the turn are given, and the answer needs no argument about the past."
        }
        _ if explanation.steps.is_empty() => "No argument was found against any coloring.",
        _ => return None,
    };
    Some(remark.to_string())
}

/// Why no step gives a man his color.
fn on_man(answer: &Answer, square: Square, letters: Letters) -> Option<String> {
    let man = words::men(answer.problem.board(), SquareSet::of(square), letters);
    if let Some(color) = answer.problem.color_at(square) {
        return Some(format!("{man} is given as {}.", adjective(color)));
    }
    let is_silent = answer.explanation.as_ref()?.steps.iter().all(|step| match step.conclusion {
        Conclusion::Colors(men) => !men.occupied().contains(square),
        _ => true,
    });
    (is_silent && answer.open_men().contains(square)).then_some(())?;
    let first_with = |color| {
        let mut colorings = answer.solution.colorings.iter();
        colorings.position(|it| it.board.by_color(color).contains(square)).map(|at| at + 1)
    };
    let noun = summary::noun(answer);
    Some(match Color::ALL.map(first_with) {
        [Some(white), Some(black)] => {
            format!("{man} is not settled: white in {noun} {white}, black in {noun} {black}.")
        }
        _ => format!("{man} is not settled: the list is cut, and neither color was refuted."),
    })
}
