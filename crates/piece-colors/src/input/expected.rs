//! What belongs where in a line.

use super::Fault;

/// What belongs in some place of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// A FEN or a piece list.
    Diagram,
    /// A word of a piece list.
    Men,
    /// A FEN's second field, or a given.
    TurnField,
    /// A FEN's third field.
    CastlingField,
    /// A FEN's fourth field.
    EnPassantField,
    /// What may follow a FEN's fourth field.
    Operation,
    /// The only tag of a PGN that holds a diagram.
    FenTag,
    /// A given.
    Given,
    /// The value of `white=` and its like.
    Squares,
    /// The value of `turn=`.
    Turn,
    /// The value of `may-castle=`.
    Rights,
    /// A man of `add=`.
    MissingMan,
    /// A move of `last=`.
    Move,
    /// The value of `promotions=`.
    Promotions,
    /// The value of `dead=`.
    Dead,
    /// The value of `mate-in=`.
    MateIn,
}

impl Expected {
    pub(super) fn found(self, word: &str) -> Fault {
        Fault::Expected(self, word.to_string())
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Expected::Diagram => "a diagram",
            Expected::Men => "a FEN placement or men such as Ke3e5",
            Expected::TurnField => "w, b or a given such as white=e5,d6",
            Expected::CastlingField => "castling rights such as KQkq or HAha, or -",
            Expected::EnPassantField => "an en passant square on rank 3 or 6, or -",
            Expected::Operation => "a move count, an EPD operation or a given such as white=e5,d6",
            Expected::FenTag => "a tag such as [FEN \"...\"]",
            Expected::Given => "a given such as white=e5,d6",
            Expected::Squares => "squares such as e5,d6",
            Expected::Turn => "w or b after turn=",
            Expected::Rights => "rights such as Kq after may-castle=",
            Expected::MissingMan => "a man such as wK, bPa7 or ?h4 after add=",
            Expected::Move => "a move such as c7xNd8=R+, fxe6, N, x, - or * after last=",
            Expected::Promotions => "a number after promotions=",
            Expected::Dead => "no, yes or ignore after dead=",
            Expected::MateIn => "0, 1, 2 or 3 after mate-in=",
        }
    }
}
