//! What a search ran into, in terms that a reader can check on the board.

use crate::retro::model::array::INITIAL;
use crate::{Color, File, Move, Role, Square, SquareSet, attacks};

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

/// A history of the pawns that the position just fails to allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// What it takes.
    pub remedy: Remedy,
    /// Those of all sixteen pawns.
    pub routes: Vec<PawnRoute>,
}

/// What the pawns lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Promoted men who may come from any square, such as a bishop from one of the other color.
    PromotionSquares,
    /// One more missing officer of this side.
    Victim(Color),
    /// Another missing officer, in place of the bishop from this square.
    Bishop(Square),
    /// An officer who stands in the open.
    #[non_exhaustive]
    Elsewhere {
        /// Where he really stands.
        man: Square,
        /// The pawns on their third rank who shut him off there.
        behind: SquareSet,
    },
}

/// Where one pawn went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PawnRoute {
    /// His side.
    pub color: Color,
    /// Where he started.
    pub file: File,
    /// Where he captured, in order. Other ranks may do as well.
    pub captures: Vec<Square>,
    /// Where he promoted, if he did.
    pub promotion: Option<Square>,
    /// Whether he was taken as a pawn.
    pub is_lost: bool,
    /// Whether it was a pawn who took him then.
    pub is_victim: bool,
}

/// The fewest men who make a cage, and what they can do alone on the board, with no regard to turns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// The kings and officers who are away from home.
    pub men: SquareSet,
    /// The others.
    pub walls: SquareSet,
    /// The kings and officers of each kind who can go back at all, with all the squares that they get
    /// to while no exit is taken back.
    pub ranges: Vec<(SquareSet, SquareSet)>,
    /// The pawn moves, promotions and castlings that can be taken back meanwhile. Any victim stands
    /// for all.
    pub exits: Vec<Move>,
    /// Retractions to further squares, before or after which a king would be in an illegal check.
    /// One stands for all by which a kind of man comes from a square.
    pub illegal: Vec<Move>,
    /// The men who would give those checks, if they are the same all the while; or else empty.
    pub guards: SquareSet,
    /// The men away from home who never have a free square to go back to.
    pub blockades: Vec<Blockade>,
}

/// A man in a cage whose every way back is occupied. Pawns at home and men who are known never to
/// have moved leave no way at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blockade {
    /// Where he stands.
    pub man: Square,
    /// The squares from which, or last over which, he can have come as what he is.
    pub steps: SquareSet,
    /// Those from which he can have promoted there.
    pub promotions: SquareSet,
}

impl Lock {
    /// All squares that its men come from or pass over, in the moves that it names.
    pub fn squares(&self) -> SquareSet {
        let path = |mv: &Move| attacks::between(mv.from(), mv.to()).with(mv.from());
        let moves = self.exits.iter().chain(&self.illegal).flat_map(path);
        moves.chain(self.ranges.iter().flat_map(|range| range.1)).collect()
    }
}

impl Loss {
    /// What they started as.
    pub fn role(&self) -> Role {
        INITIAL.men_on(self.homes).next().map_or(Role::Pawn, |(_, man)| man.role())
    }
}
