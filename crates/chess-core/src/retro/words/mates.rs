//! The keys of a mate by turn and part, and the convention that decided.

use itertools::Itertools;

use super::castling::may_castle_among;
use super::english::{sentence, series};
use super::{Letters, Paragraph};
use crate::retro::model::{Coloring, Convention, Mate, Part};
use crate::{Castling, CastlingRights, Color, Move};

/// All keys of a coloring in a few words: `key Rd8 or Ke6`, `keys by case: Ke6, hxg6`.
pub fn keys(coloring: &Coloring, letters: Letters) -> Option<String> {
    let keys = coloring.keys().iter().map(|key| letters.san(key)).collect_vec();
    match coloring.mates.iter().map(|mate| mate.parts.len()).sum::<usize>() {
        _ if keys.is_empty() => None,
        _ if coloring.has_undecided_mate() => {
            Some(format!("key {}, and perhaps others", series(keys, "or")))
        }
        1 => Some(format!("key {}", series(keys, "or"))),
        _ => Some(format!("keys by case: {}", keys.join(", "))),
    }
}

/// How one side mates in so many `moves`, with a point for each part.
pub fn mate(mate: &Mate, moves: u8, letters: Letters) -> Paragraph {
    let (turn, number) = (mate.turn, if mate.turn == Color::White { "1." } else { "1..." });
    let keys = |parts: &[Part]| {
        let name = |part: &Part, key| {
            let mark = if matches!(key, Move::EnPassant { .. }) { " en passant" } else { "" };
            format!("{number}{}{mark}", letters.san(&part.position.san(key)))
        };
        let keys = parts.iter().flat_map(|part| part.keys.iter().map(move |&key| name(part, key)));
        series(keys.sorted().dedup(), "or")
    };
    let claim = match moves {
        0 => format!("{turn:?} is checkmated"),
        _ => format!("{turn:?} mates in {moves}"),
    };
    let mut clauses = vec![match &mate.parts[..] {
        [] => format!("it is undecided whether {claim}"),
        parts if !mate.is_decided => {
            format!("{claim}, with {} among the keys; any others are undecided", keys(parts))
        }
        parts @ [_] if moves > 0 => format!("{claim} by {}", keys(parts)),
        _ => claim,
    }];
    clauses.extend(mate.convention.map(|it| convention(it).to_string()));
    if mate.lost != CastlingRights::NONE {
        clauses.push(format!("here {}", may_castle_among(mate.lost, shown(mate), "may not")));
    }

    let mut paragraph = Paragraph::from(clauses.iter().map(|it| sentence(it)).join(" "));
    if mate.is_decided && mate.parts.len() > 1 {
        let point = |part| {
            let keys = keys(std::slice::from_ref(part));
            sentence(&format!("{}: {keys}", condition(part, mate))).into()
        };
        paragraph.points = mate.parts.iter().map(point).collect();
    }
    paragraph
}

fn convention(convention: Convention) -> &'static str {
    match convention {
        Convention::Castling => "by convention, castling is allowed unless the past disproves it",
        Convention::EnPassant => {
            "by the en passant convention, the capture is allowed only if no other last move is possible"
        }
        Convention::PartialRetroAnalysis => {
            "the rights depend on each other, so each case has its key (partial retro-analysis, PRA)"
        }
        Convention::RetroStrategy => {
            "the castlings exclude each other, and whichever is played first stands (retro-strategy, RS)"
        }
    }
}

fn held(part: &Part, right: Castling) -> bool {
    part.position.castling().contains(right)
}

/// The rights that some part holds, or that are lost.
fn shown(mate: &Mate) -> CastlingRights {
    let is_shown =
        |&right: &_| mate.lost.contains(right) || mate.parts.iter().any(|it| held(it, right));
    Castling::ALL.into_iter().filter(is_shown).collect()
}

/// What sets a part apart from the others.
fn condition(part: &Part, mate: &Mate) -> String {
    let varies = |&right: &Castling| !mate.parts.iter().map(|it| held(it, right)).all_equal();
    let rights = |is_held: bool| -> CastlingRights {
        Castling::ALL.into_iter().filter(varies).filter(|&it| held(part, it) == is_held).collect()
    };
    let clauses = [
        may_castle_among(rights(true), shown(mate), "may"),
        may_castle_among(rights(false), shown(mate), "may not"),
    ];
    let castlings = series(clauses.into_iter().filter(|clause| !clause.is_empty()), "and");
    match (castlings.is_empty(), part.position.en_passant()) {
        (true, None) => "otherwise".to_string(),
        (true, Some(square)) => format!("if en passant on {square} is allowed"),
        (false, None) => format!("if {castlings}"),
        (false, Some(square)) => format!("if {castlings}, which allows en passant on {square}"),
    }
}
