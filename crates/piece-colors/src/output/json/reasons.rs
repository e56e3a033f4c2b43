//! The steps of an explanation in JSON.

use chess_core::Color;
use chess_core::retro::words::{Letters, Paragraph, Table};
use chess_core::retro::{Argument, Case, Conclusion, Inference, Narrator, Step, TryFlaw};
use serde_json::{Value, json};

use super::{side, squares};

pub(super) fn reason(narrator: Narrator, step: &Step) -> Value {
    let mut object = match &step.conclusion {
        Conclusion::Colors(men) => {
            let [white, black] = Color::ALL.map(|color| squares(men.by_color(color)));
            json!({ "shows": "colors", "white": white, "black": black })
        }
        Conclusion::Turn(turn) => json!({ "shows": "turn", "turn": side(*turn) }),
        Conclusion::OnlyListed => json!({ "shows": "only-listed" }),
        Conclusion::Illegal => json!({ "shows": "illegal" }),
        Conclusion::CapturesSpent => json!({ "shows": "captures-spent" }),
        Conclusion::Blamed => json!({ "shows": "blame" }),
        Conclusion::Excluded => json!({ "shows": "excluded" }),
        Conclusion::LastMove => json!({ "shows": "last-move" }),
        Conclusion::NoOtherMate => json!({ "shows": "no-other-mate" }),
        _ => json!({ "shows": "other" }),
    };
    let case = |case: &Case| {
        let (men, board) = (case.supposed_men(&step.known), case.supposed.board());
        let [white, black] = Color::ALL.map(|color| squares(men & board.by_color(color)));
        let (rule, turn) = (case.reason.name(), case.supposed.turn().map(side));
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
        Argument::LastCheck { .. } => ("last-check", Vec::new()),
        Argument::Balance(_) => ("budget", Vec::new()),
        Argument::Consequence(_) => ("spent-budget", Vec::new()),
        Argument::NoMate => ("mate", Vec::new()),
        Argument::Blame { .. } => ("blame", Vec::new()),
        Argument::Against { cases, .. } => ("cases", cases.iter().map(case).collect()),
        Argument::Retractions(_) => ("retractions", Vec::new()),
        Argument::Rebus(decoding) => {
            object = inference(&decoding.inference);
            let counted = decoding.failed.iter().map(|failed| {
                let mut example = case(&failed.example);
                example["colorings"] = failed.boards.len().into();
                example["placement"] = failed.example.supposed.board().to_string().into();
                example
            });
            ("rebus", counted.collect())
        }
        Argument::Tries(tries) => {
            let illegal = tries.told.iter().filter_map(|it| match &it.flaw {
                TryFlaw::Illegal { case: own, .. } => Some(case(own)),
                _ => None,
            });
            ("tries", illegal.collect())
        }
        Argument::Chain(_) | Argument::Reached { .. } => ("chain", Vec::new()),
        _ => ("other", Vec::new()),
    };
    object["method"] = method.into();
    object["cases"] = cases.into();
    let paragraph = narrator.step(step);
    object["text"] = outline(&paragraph, "").into();
    object["squares"] = squares(paragraph.squares());
    if let Some(index) = step.coloring {
        object["coloring"] = index.into();
    }
    object
}

/// What a step shows of a rebus.
fn inference(inference: &Inference) -> Value {
    let letters = |key: &str, role| json!({ "shows": "letters", "letters": inference.letters(), key: Letters::En.capital(role) });
    match *inference {
        Inference::Is(_, role) => letters("is", role),
        Inference::IsNot(_, role) => letters("is_not", role),
        Inference::Capitals(color) => json!({ "shows": "capitals", "capitals": side(color) }),
        Inference::KingsAndPawns => json!({ "shows": "kings-and-pawns" }),
        _ => json!({ "shows": "only-listed" }),
    }
}

/// One line for the paragraph, and one for each row of its table and each of its points.
pub(super) fn outline(paragraph: &Paragraph, margin: &str) -> String {
    let deeper = format!("{margin}  ");
    let point = |point| format!("\n{margin}- {}", outline(point, &deeper));
    let rows = paragraph.table.iter().flat_map(Table::aligned);
    let rows: String = rows.map(|row| format!("\n{deeper}{row}")).collect();
    paragraph.text.clone() + &rows + &paragraph.points.iter().map(point).collect::<String>()
}
