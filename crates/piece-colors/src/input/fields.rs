//! The fields after a FEN's placement, and the two ways to read them.

use std::fmt;

use chess_core::retro::EnPassant;
use chess_core::{Castling, CastlingRights, Color, Rank, Square};
use itertools::Itertools;

use super::{Fault, epd};
use crate::notation;

/// The move counts with which a diagram program ends every FEN.
const UNASKED_COUNTS: [&str; 2] = ["0", "1"];

/// What the castling and en passant fields of a FEN say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reading {
    /// All rights that are not named are lost, and a dash for en passant denies that capture.
    #[default]
    Exact,
    /// The FEN ends in `0 1`. Its dashes say nothing, and its letters mean "at least these".
    Open,
}

/// The turn, castling and en passant as they are written. It prints as they are typed: `w Kq -`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    pub(super) turn: Option<Color>,
    pub(super) castling: Option<CastlingRights>,
    pub(super) en_passant: EnPassant,
    /// What they mean.
    pub reading: Reading,
}

impl Fields {
    pub(super) fn read(words: &[&str]) -> Result<Fields, Fault> {
        let mut fields = Fields::default();
        let names = words.iter().map(|word| word.trim_end_matches(';')).collect_vec();
        // No turn is a dash, so whoever writes one there means "unknown" by it.
        let is_unknown = |field| field == "?" || (field == "-" && names[0] == "-");
        for (index, &field) in names.iter().enumerate() {
            let fault = |what| Fault::expected(what, field);
            match index {
                _ if field.contains('/') => return Err(Fault::new(epd::TWO_DIAGRAMS)),
                ..=4 if is_unknown(field) => {}
                0 if field.len() == 1 && side(field).is_some() => fields.turn = side(field),
                0 => return Err(fault("w, b or a given such as white=e5,d6")),
                1 => {
                    fields.castling = Some(
                        castling(field)
                            .ok_or(fault("castling rights such as KQkq or HAha, or -"))?,
                    )
                }
                2 => {
                    fields.en_passant = en_passant(field)
                        .ok_or(fault("an en passant square on rank 3 or 6, or -"))?
                }
                3 | 4 if field == "-" || field.bytes().all(|byte| byte.is_ascii_digit()) => {}
                _ => {
                    epd::check(&words[index..])?;
                    break;
                }
            }
        }
        if names.get(3..5) == Some(&UNASKED_COUNTS) {
            fields.reading = Reading::Open;
        }
        Ok(fields)
    }

    /// The same fields in the other reading, unless it makes no difference to them.
    pub(super) fn reread(self) -> Option<Fields> {
        let reading = match self.reading {
            Reading::Exact => Reading::Open,
            Reading::Open => Reading::Exact,
        };
        let denies = self.castling.is_some() || self.en_passant == EnPassant::NoCapture;
        denies.then_some(Fields { reading, ..self })
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = self.turn.map_or("?", notation::side);
        let rights = notation::fields(self.castling, self.en_passant).join(" ");
        match self.reading {
            Reading::Exact => write!(f, "{turn} {rights}"),
            Reading::Open => {
                write!(f, "{turn} {} {}", rights.replace('?', "-"), UNASKED_COUNTS.join(" "))
            }
        }
    }
}

/// Reads `w` or `b`, or the whole word.
pub fn side(word: &str) -> Option<Color> {
    match word.to_ascii_lowercase().as_str() {
        "w" | "white" => Some(Color::White),
        "b" | "black" => Some(Color::Black),
        _ => None,
    }
}

fn castling(field: &str) -> Option<CastlingRights> {
    if field == "-" { Some(CastlingRights::NONE) } else { rights(field) }
}

/// Reads `KQkq`, or the files of the rooks as Shredder writes them: `HAha`.
pub fn rights(letters: &str) -> Option<CastlingRights> {
    letters
        .chars()
        .map(Castling::from_letter)
        .collect::<Option<_>>()
        .filter(|_| !letters.is_empty())
}

fn en_passant(field: &str) -> Option<EnPassant> {
    if field == "-" {
        return Some(EnPassant::NoCapture);
    }
    let square: Square = field.to_ascii_lowercase().parse().ok()?;
    matches!(square.rank(), Rank::Third | Rank::Sixth).then_some(EnPassant::DoubleStep(square))
}
