//! What the rule finds, in terms that a reader can check on the board.

use crate::retro::model::array::INITIAL;
use crate::{Color, File, Role, Square, SquareSet};

/// Captures by pawns that cannot all have found a victim. None can be spared from the argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The origin and the square, or promotion square, of each pawn who is supposed to have come to
    /// that file. It is empty if the argument holds whichever pawn went where.
    pub supposed: Vec<(Square, Square)>,
    /// What the count of captures then leaves no choice about, and a reader would not take for granted:
    /// the origins of pawns who promoted or used up a capture, each with his possible ends.
    pub certain: Vec<(Square, SquareSet)>,
    /// White's first.
    pub captures: Vec<PawnCapture>,
    /// All the men whom the opponents of those pawns lack.
    pub losses: Vec<Loss>,
    /// Whether some victims have to wait for other captures. If not, they are too few anyway.
    pub is_about_order: bool,
    /// The pawn moves that had to wait for one of the captures.
    pub doors: Vec<Door>,
}

/// An original officer who got out after one pawn's capture and before another pawn's only move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Door {
    /// Where he stands.
    pub man: Square,
    /// The origin of the first pawn.
    pub opens: Square,
    /// The origin of the second.
    pub shuts: Square,
    /// Where the second stands.
    pub to: Square,
}

/// A capture that a pawn had to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PawnCapture {
    /// His side.
    pub color: Color,
    /// Where he started.
    pub origin: Square,
    /// The file that it brought him to.
    pub file: File,
    /// It was on one of these.
    pub squares: SquareSet,
    /// The opposing pawn who never left that file, and behind whom he had to land.
    pub behind: Option<Square>,
    /// Whether he is known to have made none before it.
    pub is_first: bool,
}

/// Missing men of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// Their side.
    pub color: Color,
    /// Where they can have started.
    pub homes: SquareSet,
    /// How many they are.
    pub count: usize,
    /// Why they are no victims for the captures in question, if they are not.
    pub absence: Option<Absence>,
}

/// Why a missing man was not on the squares of some captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Absence {
    /// He is a bishop of the other color.
    Shade,
    /// He had no way there.
    #[non_exhaustive]
    ShutIn {
        /// The men on the board who barred it.
        by: SquareSet,
        /// The origins of the pawns one of whom had to capture or move first. With none, it never opened.
        until: SquareSet,
    },
    /// He is a pawn who could not promote, and at first had no victim to leave his file by.
    #[non_exhaustive]
    Waits {
        /// The most captures that his side's other pawns leave for him.
        spare: usize,
        /// The origins of the pawns one of whom had to capture or move first.
        until: SquareSet,
        /// The homes of the missing officers whom that let out.
        prey: SquareSet,
    },
    /// He is a pawn, who could neither get to their files nor promote.
    #[non_exhaustive]
    OffTheFile {
        /// The fewest captures that his side's other pawns need.
        needed: usize,
        /// The most that this leaves for him.
        spare: usize,
        /// Whether those would do, but no victim can have come to a file next to his.
        finds_nobody: bool,
        /// The man on the board who stood in his way.
        opposite: Option<Square>,
        /// The king who never moved, and whom he would have checked on the way.
        king: Option<Square>,
    },
}

impl Loss {
    /// What they started as.
    pub fn role(&self) -> Role {
        INITIAL.men_on(self.homes).next().map_or(Role::Pawn, |(_, man)| man.role())
    }
}
