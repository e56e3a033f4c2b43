//! What one step shows of a rebus.

use super::Case;
use crate::retro::model::Rebus;
use crate::{Board, Color, Role};

/// One step towards the meaning of a rebus.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoding {
    /// What it shows.
    pub inference: Inference,
    /// The placements that earlier steps, and the kings and pawns, have left.
    pub before: Vec<Board>,
    /// Those of them that it refutes.
    pub failed: Vec<FailedPlacements>,
}

/// What a step shows of a rebus. Letters are named by their capitals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inference {
    /// The kings are a letter that stands once in each case, and no pawn is on a back rank.
    KingsAndPawns,
    /// This letter is this kind of man.
    Is(char, Role),
    /// None of these letters is.
    IsNot(Vec<char>, Role),
    /// The capitals are this side's.
    Capitals(Color),
    /// No placement but the listed ones is legal.
    NoOther,
}

/// Placements of a rebus that fall to one kind of reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FailedPlacements {
    /// The placements.
    pub boards: Vec<Board>,
    /// The case of the first.
    pub example: Case,
    /// Whether all have its reason, with the same squares and counts.
    pub is_one_reason: bool,
}

impl Decoding {
    /// The placements that it leaves.
    pub fn after(&self) -> Vec<Board> {
        let stands = |board: &&Board| self.failed.iter().all(|it| !it.boards.contains(board));
        self.before.iter().filter(stands).copied().collect()
    }
}

impl Inference {
    /// The letters that it is about.
    pub fn letters(&self) -> &[char] {
        match self {
            Inference::Is(letter, _) => std::slice::from_ref(letter),
            Inference::IsNot(letters, _) => letters,
            _ => &[],
        }
    }

    /// Whether a board that the rebus spells agrees with what it says of a letter or the colors.
    pub(super) fn fits(&self, rebus: &Rebus, board: &Board) -> bool {
        match *self {
            Inference::Is(letter, role) => board.by_role(role).intersects(rebus.squares(letter)),
            Inference::IsNot(ref letters, role) => {
                letters.iter().all(|&letter| !Inference::Is(letter, role).fits(rebus, board))
            }
            Inference::Capitals(color) => rebus.side_of_capitals(board) == color,
            Inference::KingsAndPawns | Inference::NoOther => true,
        }
    }
}
