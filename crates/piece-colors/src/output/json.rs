//! An answer as one JSON object. Its letters are always English.

use chess_core::retro::{Argument, Case, Coloring, Conclusion, Game, LastMoves, Step, Verdict};
use chess_core::{Color, SquareSet};
use serde_json::{Value, json};

use crate::answer::Answer;
use crate::letters::Letters;
use crate::prose::{self, Paragraph, Writer, words};

/// The object that `--json` prints.
pub fn answer(answer: &Answer) -> Value {
    let solution = &answer.solution;
    let verdict = match solution.verdict() {
        Verdict::None => "none",
        Verdict::Unique => "unique",
        Verdict::Multiple => "multiple",
        Verdict::Open => "open",
    };
    let has_last_moves = answer.request.options.last_moves > 0;
    let mut object = json!({
        "diagram": answer.problem.board().to_string().to_ascii_uppercase(),
        "verdict": verdict,
        "complete": solution.complete,
        "colorings": solution.colorings.iter().map(|it| coloring(it, has_last_moves)).collect::<Value>(),
        "unsettled": solution.unsettled().map(squares),
    });
    if answer.was_interrupted {
        object["interrupted"] = true.into();
    }
    if let Some(explanation) = &answer.explanation {
        object["reasons"] = explanation.steps.iter().map(|step| reason(answer, step)).collect();
        object["reasons_complete"] = explanation.is_finished.into();
    }
    object
}

fn coloring(coloring: &Coloring, has_last_moves: bool) -> Value {
    let mut object = json!({
        "placement": coloring.board.to_string(),
        "status": status(coloring.game.as_ref()),
        "turn": coloring.turn.map(side),
        "game": coloring.game.as_ref().map(Game::san),
    });
    if has_last_moves {
        object["last_moves"] = coloring.last_moves.iter().map(last_moves).collect();
    }
    object
}

fn last_moves(line: &LastMoves) -> Value {
    json!({
        "moves": line.moves.iter().map(|last| Letters::En.last_move(last)).collect::<Value>(),
        "status": status(line.game.as_ref()),
        "game": line.game.as_ref().map(Game::san),
    })
}

fn reason(answer: &Answer, step: &Step) -> Value {
    let writer = Writer { answer, step, letters: Letters::En };
    let mut object = match &step.conclusion {
        Conclusion::Colors(men) => {
            let [white, black] = Color::ALL.map(|color| squares(men.by_color(color)));
            json!({ "shows": "colors", "white": white, "black": black })
        }
        Conclusion::Turn(turn) => json!({ "shows": "turn", "turn": side(*turn) }),
        Conclusion::OnlyListed => json!({ "shows": "only-listed" }),
        Conclusion::Illegal => json!({ "shows": "illegal" }),
        _ => json!({ "shows": "other" }),
    };
    let case = |case: &Case| {
        let (men, board) = (writer.supposed_men(case), case.supposed.board());
        let [white, black] = Color::ALL.map(|color| squares(men & board.by_color(color)));
        let (rule, turn) = (prose::kind(&case.reason), case.supposed.turn().map(side));
        json!({ "rule": rule, "white": white, "black": black, "turn": turn })
    };
    let (method, cases) = match &step.argument {
        Argument::OtherKing => ("other-king", Vec::new()),
        Argument::Checks(_) => ("checks", Vec::new()),
        Argument::Rule(only) => ("rule", vec![case(only)]),
        Argument::Cases(cases) => ("cases", cases.iter().map(case).collect()),
        Argument::Search(tallies) => {
            let counted = tallies.iter().map(|tally| {
                let mut example = case(&tally.example);
                example["colorings"] = tally.colorings.into();
                example
            });
            ("search", counted.collect())
        }
        _ => ("other", Vec::new()),
    };
    object["method"] = method.into();
    object["cases"] = cases.into();
    object["text"] = outline(&writer.paragraph(), "").into();
    object
}

/// One line for the paragraph, and one for each of its points.
fn outline(paragraph: &Paragraph, margin: &str) -> String {
    let deeper = format!("{margin}  ");
    let point = |point| format!("\n{margin}- {}", outline(point, &deeper));
    paragraph.text.clone() + &paragraph.points.iter().map(point).collect::<String>()
}

fn squares(set: SquareSet) -> Value {
    words::squares(set).collect()
}

fn status(game: Option<&Game>) -> &'static str {
    if game.is_some() { "legal" } else { "undecided" }
}

fn side(color: Color) -> &'static str {
    match color {
        Color::White => "w",
        Color::Black => "b",
    }
}
