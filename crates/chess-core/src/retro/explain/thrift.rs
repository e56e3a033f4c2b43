//! What a reader is told of a spent budget of captures.

use super::details::Account;
use super::shares::Share;
use crate::{ByColor, Color, File, SquareSet};

/// The pawns need every capture that they can have made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// What they need them for, whatever the unknown colors are.
    pub account: Account,
    /// How many promotions the officers on the board need.
    pub promotions: usize,
    /// The officers of the kinds that need them.
    pub surplus: SquareSet,
    /// The origins of lost men that no pawn can have taken.
    pub out_of_reach: SquareSet,
    /// The file of each pawn of each side, if all colorings that can pay agree on them.
    pub files: Option<ByColor<Vec<File>>>,
    /// Then the other ways to share out the pawns that take no more captures, in any colors of them.
    /// `None` if they were not gone through.
    pub others: Option<Vec<Share>>,
}

/// How a color follows once the pawns have no capture to spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thrift {
    /// This side has so many pawns that it cannot have one more promoted officer.
    #[non_exhaustive]
    Promotions {
        /// The side.
        color: Color,
        /// Its pawns on the board.
        pawns: usize,
    },
    /// It follows from the [files](Budget::files) of each side's pawns.
    Files,
    /// This side would have more men than the captures of the other side's pawns have left it.
    #[non_exhaustive]
    Men {
        /// The side.
        color: Color,
        /// The fewest captures of the other side's pawns.
        captures: usize,
        /// Officers of unknown color whom the other side cannot all have.
        shared: SquareSet,
        /// How many of those are this side's, at least.
        count: usize,
    },
    /// The other color of any of these pawns takes more captures than there are victims, and would
    /// not if two opposing pawns could pass each other on their file.
    Passing,
    /// It takes more in any case.
    Colors,
    /// In the other color the man would shut in the lost men from these origins, whom pawns took.
    Victims(SquareSet),
}
