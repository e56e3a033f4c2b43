//! The tries of a helpmate or a retractor.

use crate::retro::explain::reasons::paragraph;
use crate::retro::explain::{MateTry, Step, Tries, TryFlaw};
use crate::retro::model::Query;
use crate::retro::words::english::{self, figure, series};
use crate::retro::words::{Letters, Paragraph, plays, retracted};
use crate::{Move, SquareSet};

/// What the search went through, and a point for each try. `tell` words the steps within one.
pub fn told(
    tries: &Tries,
    query: &Query,
    is_solved: bool,
    letters: Letters,
    tell: impl Fn(&Step) -> Paragraph,
) -> Paragraph {
    let mate = query.stipulation().map(english::stipulation).unwrap_or_default();
    let other = if is_solved { " other" } else { "" };
    let mut text = match query.retracted() {
        None => format!("Every line was played out, and there is no{other} {mate}."),
        Some(_) => format!(
            "Each way to retract was tried, {} in all, and no{other} solution stands.",
            figure(tries.retractions)
        ),
    };
    let (count, told) = (format!("{} tries", figure(tries.count as u64)), tries.told.len());
    text += &match tries.count {
        0 => String::new(),
        1 if told == 1 => " One try fails on the past:".to_string(),
        all if told == all => format!(" {count} fail on the past:"),
        _ if told == 0 => " A search of the past rules out what else would work.".to_string(),
        _ => format!(" {count} fail on the past, such as:"),
    };
    // Where nothing but the convention is to be told, the retractions share a point.
    let is_bare =
        |it: &MateTry| matches!(&it.flaw, TryFlaw::Conventions(steps) if steps.is_empty());
    let is_alike = |one: &MateTry, other: &MateTry| {
        is_bare(one) && is_bare(other) && play(one, letters) == play(other, letters)
    };
    let points = tries.told.chunk_by(is_alike).map(|alike| point(alike, letters, &tell));
    Paragraph::new(text, points.collect())
}

fn play(it: &MateTry, letters: Letters) -> String {
    series(plays(std::slice::from_ref(&it.part), letters), "or")
}

fn point(alike: &[MateTry], letters: Letters, tell: impl Fn(&Step) -> Paragraph) -> Paragraph {
    let (it, play) = (&alike[0], play(&alike[0], letters));
    let moves = series(alike.iter().map(|it| retracted(&it.retracted, letters)), "or");
    let name =
        if it.retracted.is_empty() { format!("{play}?") } else { format!("{moves} & {play}?") };
    match &it.flaw {
        TryFlaw::Illegal { depth: 0, case } => {
            let opening = format!("{name} But with {:?} to move, ", it.part.position.turn());
            paragraph::told(&opening, case, letters)
        }
        TryFlaw::Illegal { depth, case } => {
            let last = letters.last_move(&it.retracted[depth - 1]);
            paragraph::told(&format!("{name} But before {last}, "), case, letters)
        }
        TryFlaw::Conventions(steps) => Paragraph::new(
            format!("{name} {}", objection(it, steps)),
            steps.iter().map(tell).collect(),
        )
        .about(it.part.position.board(), SquareSet::EMPTY),
    }
}

/// Which convention stands in the way.
fn objection(MateTry { part, .. }: &MateTry, refuted: &[Step]) -> &'static str {
    let castles =
        part.solutions.iter().flatten().chain(&part.keys).any(|mv| matches!(mv, Move::Castle(_)));
    let takes_en_passant = part.keys.iter().all(|key| matches!(key, Move::EnPassant { .. }));
    match (takes_en_passant, castles) {
        (true, false) => "But en passant is allowed only if no other last move is possible.",
        (true, true) => "But the past does not allow both en passant and that castling.",
        (false, true) => "But the past does not leave the castling that it needs.",
        _ if refuted.is_empty() => {
            "But castling is a defence, since the past does not disprove it."
        }
        (false, false) => "But it fails with the rights that the conventions leave.",
    }
}
