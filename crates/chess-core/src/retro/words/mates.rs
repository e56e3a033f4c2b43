//! The solutions of a mate by retraction, turn and part, and the convention that decided.

use itertools::Itertools;

use super::castling::may_castle_among;
use super::english::{halves, plural, sentence, series};
use super::{Letters, Paragraph, numbered};
use crate::retro::model::{Coloring, Convention, LastMove, LastMoves, Mate, Part, Stipulation};
use crate::{Castling, CastlingRights, Color, Move};

/// All solutions of a coloring in a few words: `key Rd8 or Ke6`, `keys by case: Ke6, hxg6`,
/// `solution -1.Kg6xRh5 Rh8xQh5 & 1.O-O Qh7#`, `12 solutions`.
pub fn keys(coloring: &Coloring, letters: Letters) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let keys = coloring.keys().iter().map(|key| letters.san(key)).collect_vec();
    let parts = coloring.all_mates().flat_map(|mate| &mate.parts).collect_vec();
    let retractions = coloring.last_moves.iter().filter_map(|it| Some((it, it.mate.as_ref()?)));
    let retractions = retractions.flat_map(|(line, mate)| {
        let moves = retracted(&line.moves, letters);
        plays(&mate.parts, letters).into_iter().map(move |play| format!("{moves} & {play}"))
    });
    let helpmates = coloring.mates.iter().filter(|it| it.parts.iter().any(has_solutions));
    let solutions =
        helpmates.flat_map(|it| plays(&it.parts, letters)).chain(retractions).collect_vec();
    let is_open = coloring.has_undecided_mate();
    let found = match solutions.len() {
        _ if keys.is_empty() => return None,
        0 if parts.len() == 1 || is_open => format!("key {}", series(keys, "or")),
        0 => format!("keys by case: {}", keys.join(", ")),
        count if parts.iter().any(|part| part.is_cut) => {
            format!("over {}", plural(count, "solution"))
        }
        1 => format!("solution {}", solutions[0]),
        2..=MOST_NAMED => format!("solutions {}", series(solutions, "and")),
        count => plural(count, "solution"),
    };
    Some(found + if is_open { ", and perhaps others" } else { "" })
}

fn has_solutions(part: &Part) -> bool {
    !part.solutions.is_empty()
}

/// Moves that are taken back, newest first: `-1.Kg6xRh5 Rh8xQh5`.
pub(crate) fn retracted(moves: &[LastMove], letters: Letters) -> String {
    let one = |(at, last): (usize, &LastMove)| {
        numbered(at, last.mover, &letters.last_move(last), at == 0)
    };
    moves.iter().enumerate().map(one).join(" ")
}

/// The solutions of some parts, or else their keys, each once and numbered. In a helpmate the side
/// that is mated has the number, as problemists print it: `1.Kc2 Ra2+ 2.Kc1 O-O#`.
pub(crate) fn plays(parts: &[Part], letters: Letters) -> Vec<String> {
    let name = |mv: Move, san: &str| {
        letters.san(san) + if matches!(mv, Move::EnPassant { .. }) { " en passant" } else { "" }
    };
    let solution = |(line, sans): (&Vec<Move>, Vec<String>)| {
        let moves = line.iter().zip(sans).zip(line.len() % 2..).enumerate();
        let mut moves = moves.map(|(at, ((&mv, san), ply))| match (ply % 2, at) {
            (0, _) => format!("{}.{}", ply / 2 + 1, name(mv, &san)),
            (_, 0) => format!("1...{}", name(mv, &san)),
            _ => name(mv, &san),
        });
        moves.join(" ")
    };
    let of_part = |part: &Part| -> Vec<String> {
        let number = if part.position.turn() == Color::White { "1." } else { "1..." };
        let key = |&key: &Move| format!("{number}{}", name(key, &part.position.san(key)));
        match has_solutions(part) {
            true => part.solutions.iter().zip(part.solutions_san()).map(solution).collect(),
            false => part.keys.iter().map(key).collect(),
        }
    };
    parts.iter().flat_map(of_part).sorted().dedup().collect()
}

/// One solution of a retractor: what is taken back, and the mate that follows.
pub fn retraction(line: &LastMoves, stipulation: Stipulation, letters: Letters) -> Paragraph {
    let mut opening = format!("Take back {}", retracted(&line.moves, letters));
    opening += if line.game.is_some() { "." } else { " (not refuted, but not proved)." };
    let play = line.mate.as_ref().map(|it| mate(it, stipulation, letters));
    play.unwrap_or_default().after(&opening)
}

/// How the mate comes about with one side to move, with a point for each part, or for each of
/// several solutions of a helpmate.
pub fn mate(mate: &Mate, stipulation: Stipulation, letters: Letters) -> Paragraph {
    let turn = mate.turn;
    let claim = match stipulation {
        _ if stipulation.single_moves() == 0 => format!("{turn:?} is checkmated"),
        Stipulation::MateIn(moves) => format!("{turn:?} mates in {moves}"),
        Stipulation::Helpmate { single_moves: count } if count % 2 == 0 => {
            format!("{turn:?} helps {:?} to mate in {}", !turn, halves(count))
        }
        Stipulation::Helpmate { single_moves: count } => {
            format!("{turn:?} mates in {} with {:?}'s help", halves(count), !turn)
        }
    };
    let listed = |parts: &[Part]| {
        let more = parts.iter().any(|part| part.is_cut).then(|| "others".to_string());
        series(plays(parts, letters).into_iter().chain(more), "or")
    };
    let mut points = Vec::new();
    let mut clauses = vec![match (&mate.parts[..], plays(&mate.parts, letters).len()) {
        ([], _) => format!("it is undecided whether {claim}"),
        (parts, _) if !mate.is_decided => {
            let noun = if parts.iter().any(has_solutions) { "solutions" } else { "keys" };
            format!("{claim}, with {} among the {noun}; any others are undecided", listed(parts))
        }
        (_, 0) => claim,
        (parts @ [part], count @ 2..) if has_solutions(part) => {
            points.extend(plays(parts, letters));
            let over = if part.is_cut { "over " } else { "" };
            format!("{claim}, in {over}{}", plural(count, "way"))
        }
        (parts @ [_], _) => format!("{claim} by {}", listed(parts)),
        (parts, _) => {
            let case =
                |it| format!("{}: {}", condition(it, mate), listed(std::slice::from_ref(it)));
            points.extend(parts.iter().map(|part| sentence(&case(part))));
            claim
        }
    }];
    clauses.extend(mate.convention.map(|it| convention(it).to_string()));
    if mate.lost != CastlingRights::NONE {
        clauses.push(format!("here {}", may_castle_among(mate.lost, shown(mate), "may not")));
    }
    let text = clauses.iter().map(|it| sentence(it)).join(" ");
    Paragraph::new(text, points.into_iter().map(Paragraph::from).collect())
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
