//! The steps of an explanation as English sentences.

mod cases;
mod checks;
mod moves;
mod paragraph;
mod pawns;
mod reason;
mod routes;
mod scene;
mod step;
pub(crate) mod words;

use chess_core::retro::{Topic, Verdict};
use chess_core::{Color, SquareSet};

pub(crate) use self::cases::supposed_men;
pub use self::paragraph::Paragraph;
pub use self::reason::kind;
pub(crate) use self::step::paragraph;
use self::words::adjective;
use crate::answer::Answer;
use crate::letters::Letters;

/// One paragraph for each step of the answer's explanation. [`remark`] comes after them.
pub fn steps(answer: &Answer, letters: Letters) -> Vec<Paragraph> {
    let steps = answer.explanation.iter().flat_map(|explanation| &explanation.steps);
    steps.map(|step| paragraph(answer, step, letters)).collect()
}

/// What the steps leave unsaid about the topic.
pub fn remark(answer: &Answer, letters: Letters) -> Option<String> {
    let (explanation, solution) = (answer.explanation.as_ref()?, &answer.solution);
    if let Some(Topic::Man(square)) = answer.request.topic
        && solution.verdict() != Verdict::None
        && explanation.steps.is_empty()
    {
        let man = words::men(answer.problem.board(), SquareSet::of(square), letters);
        if let Some(color) = answer.problem.color_at(square) {
            return Some(format!("{man} is given as {}.", adjective(color)));
        }
        let first_with = |color| {
            let mut colorings = solution.colorings.iter();
            colorings.position(|it| it.board.by_color(color).contains(square)).map(|at| at + 1)
        };
        if let [Some(white), Some(black)] = Color::ALL.map(first_with) {
            return Some(format!(
                "{man} is not settled: white in coloring {white}, black in coloring {black}."
            ));
        }
    }
    let remark = match (explanation.is_finished, solution.lists_all_colorings) {
        (true, _) if explanation.steps.is_empty() => "There is nothing to deduce.",
        (true, _) => return None,
        (false, true) => "The explanation is incomplete: it was stopped or ran out of time.",
        (false, false) => "The explanation is incomplete, as the list of colorings is.",
    };
    Some(remark.to_string())
}
