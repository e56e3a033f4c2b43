//! An answer as one JSON object. Its letters are always English.

mod clusters;
mod findings;
mod object;
mod reasons;

mod release;
mod variations;

use chess_core::retro::words::{Letters, english};
use chess_core::retro::{Contrast, Cut, Verdict};
use chess_core::{Color, SquareSet};
use serde_json::{Value, json};

use self::object::{Object, list};
use crate::answer::{Answer, OtherReading};
use crate::notation::{self, side};
use crate::summary;

/// The line that `--json` prints. For a long answer it takes far less memory than [`answer`].
pub fn line(answer: &Answer) -> String {
    serde_json::to_string(&object(answer)).expect("all keys are strings")
}

/// The object that `--json` prints.
pub fn answer(answer: &Answer) -> Value {
    serde_json::to_value(object(answer)).expect("all keys are strings")
}

fn object(answer: &Answer) -> Object {
    let (solution, explanation) = (&answer.solution, answer.explanation.as_ref());
    let diagram = answer.problem.board().to_string().to_ascii_uppercase();
    let verdict = match solution.verdict() {
        Verdict::None => "none",
        Verdict::Unique => "unique",
        Verdict::Multiple => "multiple",
        Verdict::Open => "open",
    };
    let [white, black] = Color::ALL.map(|color| squares(solution.settled[color]));
    let blame = solution.blame.iter().map(|given| notation::given(given, Letters::En));
    let reasons = explanation.zip(answer.narrator(Letters::En));
    let reasons = reasons
        .map(|(it, narrator)| list(it.steps.iter().map(|step| reasons::reason(narrator, step))));
    let if_any = |all: Vec<_>| Some(all).filter(|all| !all.is_empty());
    Object::default()
        .with("diagram", answer.query.rebus().map_or(diagram, |rebus| rebus.to_string()))
        .with("verdict", verdict)
        .with("complete", solution.complete)
        .with("colorings", list(solution.colorings.iter().map(|it| findings::coloring(answer, it))))
        .and(solution.clusters.as_ref().map(|it| clusters::object(answer, it)).unwrap_or_default())
        .with("unsettled", solution.unsettled().map(squares))
        .with("settled", json!({ "white": white, "black": black }))
        .with_some("cuts", if_any(list(solution.cuts.iter().map(cut))))
        .with_some("blame", if_any(list(blame)))
        .with_some("dead_rule", solution.applies_dead_rule.then_some(true))
        .with_some("without_mate", answer.query.stipulation().map(|_| solution.without_mate))
        .with_some("interrupted", answer.was_interrupted.then_some(true))
        .with_some("steps", answer.steps)
        .with_some("other_reading", other_reading(answer))
        .with_some("release", answer.release.as_ref().map(release::object))
        .with_some("cooks", if_any(list(answer.cooks.iter().map(release::cook))))
        .with_some("vary", solution.variations.as_ref().map(variations::summary))
        .with_some(
            "variations",
            solution.variations.as_ref().map(|it| variations::list(answer, it)),
        )
        .with_some("reasons", reasons)
        .with_some("reasons_complete", explanation.map(|it| it.is_finished))
}

fn other_reading(answer: &Answer) -> Option<Value> {
    let OtherReading { fields, contrast } = answer.other_reading.as_ref()?;
    let changes = match contrast {
        Contrast::Refuted | Contrast::NoMate | Contrast::Legal | Contrast::Colorings => "colorings",
        Contrast::Keys(_) | Contrast::SomeKeys => "keys",
        Contrast::LastMoves => "last_moves",
        Contrast::RetroPlay => "retroplay",
        Contrast::Facts => "facts",
    };
    let text = summary::notices(answer, Letters::En).into_iter().next();
    Some(json!({"fields": fields.to_string(), "changes": changes, "text": text}))
}

fn cut(cut: &Cut) -> &'static str {
    match cut {
        Cut::MaxColorings => "max-colorings",
        Cut::MaxLastMoves => "max-last-moves",
        Cut::MaxSolutions => "max-solutions",
        Cut::MemoryForSolutions => "memory-for-solutions",
        Cut::MemoryForColorings => "memory-for-colorings",
        Cut::MemoryForLastMoves => "memory-for-last-moves",
        Cut::MemoryForGames => "memory-for-games",
        Cut::Time => "time",
        Cut::Stopped => "interrupted",
        _ => "other",
    }
}

fn squares(set: SquareSet) -> Value {
    english::squares(set).collect()
}
