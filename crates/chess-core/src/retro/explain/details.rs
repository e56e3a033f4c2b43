//! What a reader needs beyond a reason's own squares and counts, to check it on the board.

use super::obstacles::{Lock, NearMiss, Shortfall};
use crate::retro::model::Problem;
use crate::{ByColor, Color, File, Move, Square, SquareSet};

/// The particulars of a refutation. Those that do not bear on its reason are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// What bars the routes of men who cannot have come from the initial array.
    pub hindrance: Hindrance,
    /// Where the retro-play runs dry: the side that is short of moves to take back as the men stand,
    /// and those moves.
    pub tempi: Option<(Color, Vec<Move>)>,
    /// The officers whom the givens do not allow to be promoted.
    pub original: SquareSet,
    /// The officers who are given as promoted.
    pub once_pawns: SquareSet,
    /// The officers who must be promoted, where the pawns' captures depend on that.
    pub promoted: Vec<Promoted>,
    /// The men who are given never to have moved from the last rank of a side that has such officers.
    pub closed: SquareSet,
    /// A cheapest way for the pawns to get where they have to.
    pub account: Option<Account>,
    /// Captures that find no victims, for some or all ways in which the pawns can have gone.
    pub shortfalls: Vec<Shortfall>,
    /// Whether those leave no way out. If not, only a search refutes the rest.
    pub covers_all_ways: bool,
    /// However the pawns went, the two of one of these files had to pass each other, and could not.
    pub blocked_files: Vec<File>,
    /// Where none of that is found: how the pawns could have gone, with a little more.
    pub near_miss: Option<NearMiss>,
    /// The position with the castling and en passant that it needs to be as dead or alive as is
    /// given, if that says more. Its last moves heed those.
    pub narrowed: Option<Problem>,
    /// What makes a cage.
    pub lock: Option<Lock>,
    /// Each side's moves, where no man can have lost a tempo.
    pub moves: Option<ByColor<MoveCount>>,
}

/// The men who stand in the way of others. None of them can be spared from the argument.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hindrance {
    /// Those who never moved.
    pub unmoved: SquareSet,
    /// Pawns who made one move, each with the square that he left.
    pub barriers: Vec<(Square, Square)>,
    /// Men of the same side who need starting squares too.
    pub rivals: SquareSet,
}

/// Some of a side's officers of one kind were pawns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Promoted {
    /// The officers.
    pub men: SquareSet,
    /// How many of them, at least.
    pub count: usize,
    /// Where they can have promoted.
    pub squares: SquareSet,
    /// The other king, if he never moved. They cannot have checked him from close by.
    pub king: Option<Square>,
    /// What keeps them from being original. It is empty if their number or a given does.
    pub hindrance: Hindrance,
}

/// The fewest captures that pawns need, and one way to spend no more. That way need not be
/// playable: it heeds only the files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// The pawns who have to leave their files.
    pub errands: Vec<Errand>,
    /// The files whose two pawns have to get past each other, with the captures that this takes.
    pub passings: Vec<(File, usize)>,
    /// The files on which a pawn promotes without a capture, since his opposite is lost.
    pub opened: Vec<File>,
}

/// The captures of one pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Errand {
    /// Where he started.
    pub origin: Square,
    /// Where he stands now, as a pawn or as an officer.
    pub man: Square,
    /// Where he promoted, if he did.
    pub promotion: Option<Square>,
    /// How many he made.
    pub captures: usize,
}

/// The number of one side's moves, as far as parity fixes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveCount {
    /// The moves of its pawns.
    pub by_pawns: usize,
    /// Whether its other men made an odd number.
    pub rest_is_odd: bool,
    /// The homes of those who were able to move.
    pub homes: SquareSet,
    /// The homes of the missing men who were not.
    pub taken_at_home: SquareSet,
    /// Where those who were able to move stand.
    pub standing: SquareSet,
    /// Where pawns took the rest of them, if that is certain and one square for each.
    pub taken_on: Option<SquareSet>,
}

impl Account {
    /// The sum.
    pub fn captures(&self) -> usize {
        let errands = self.errands.iter().map(|errand| errand.captures);
        errands.chain(self.passings.iter().map(|&(_, captures)| captures)).sum()
    }
}

impl Hindrance {
    /// Whether it names no man.
    pub fn is_empty(&self) -> bool {
        *self == Hindrance::default()
    }
}
