//! Why a position cannot arise in a game.

use super::{Death, Fate, Given, Problem};
use crate::{ByColor, Color, Move, PositionError, Square, SquareSet};

/// A sound argument against a position, with the squares and counts that decide it.
///
/// An *origin* is a square of the initial array, and stands for the man who starts there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A pawn is on a back rank, or a given castling right or double step does not fit the board.
    Setup(PositionError),
    /// The diagram or another given contradicts this one on its face: an unmoved man is not at
    /// home, a promoted one is no officer, or a castling right is both held and lost.
    #[non_exhaustive]
    Misfit {
        /// The given, narrowed to the men or the right at fault.
        given: Given,
    },
    /// The given number of promotions is too small or too large.
    #[non_exhaustive]
    Promotions {
        /// That number.
        given: usize,
        /// How many officers on the board must be promoted.
        least: usize,
        /// How many pawns are missing, or can have got past the others if that is fewer.
        most: usize,
    },
    /// No line of retractions fits the given last moves, or each that does is refuted.
    #[non_exhaustive]
    LastMoves {
        /// The side that has just moved.
        mover: Color,
        /// The most of the given moves that a line took back.
        fitting: usize,
        /// How many earlier positions were looked at.
        positions: usize,
    },
    /// The king of `color` is in check, though that side has just moved.
    #[non_exhaustive]
    OppositeCheck {
        /// The side in check.
        color: Color,
        /// The men that check it.
        checkers: SquareSet,
    },
    /// Both kings are in check.
    #[non_exhaustive]
    BothInCheck {
        /// For each side, the men that check its king.
        checkers: ByColor<SquareSet>,
    },
    /// No single move gives all these checks.
    #[non_exhaustive]
    ImpossibleCheck {
        /// The side in check.
        color: Color,
        /// The men that check it.
        checkers: SquareSet,
    },
    /// A side's pawns and promoted officers are more than eight; both sides', more than sixteen.
    #[non_exhaustive]
    Material {
        /// The side, or `None` for both together.
        color: Option<Color>,
        /// How many pawns are on the board.
        pawns: usize,
        /// How many officers must be promoted.
        promoted: usize,
        /// The officers of the kinds that are in surplus.
        surplus: SquareSet,
    },
    /// Some men have fewer possible origins among them than they number.
    #[non_exhaustive]
    Origins {
        /// Their side.
        color: Color,
        /// Where they stand.
        men: SquareSet,
        /// Where they can have started; empty if a single man cannot have come from anywhere.
        origins: SquareSet,
        /// The men that never moved, and bar the other routes.
        walls: SquareSet,
    },
    /// Pawns need more captures than they can have made.
    #[non_exhaustive]
    Captures {
        /// Whose pawns, or `None` for both sides'.
        color: Option<Color>,
        /// The pawns and promoted officers that need them.
        men: SquareSet,
        /// The fewest captures that bring them to their squares.
        needed: usize,
        /// The most men that their opponent can have lost.
        lost: usize,
        /// The origins of lost men that no pawn can have taken.
        out_of_reach: SquareSet,
    },
    /// A search of all the ways in which the pawns can have captured found none that works.
    #[non_exhaustive]
    History {
        /// How many men each side has lost.
        lost: ByColor<usize>,
        /// How many promoted officers each side has on the board, at least.
        promoted: ByColor<usize>,
        /// The origins of lost men that no pawn can have taken.
        out_of_reach: SquareSet,
        /// What stopped the attempt that got furthest.
        obstacle: Obstacle,
    },
    /// The pawns' captures fit no order that lets every king and officer pass the pawns in time.
    /// The fields tell where the attempt that got furthest fails: some men have too few origins.
    #[non_exhaustive]
    Doors {
        /// Their side.
        color: Color,
        /// Those who are on the board.
        men: SquareSet,
        /// The squares on which pawns took the others.
        victims: SquareSet,
        /// Where they can have started, and still have got there in time.
        origins: SquareSet,
    },
    /// The same search found none however the officers of unknown color are shared out.
    #[non_exhaustive]
    Sharing {
        /// Those officers.
        officers: SquareSet,
        /// How many men the two sides have lost together.
        lost: usize,
    },
    /// A man cannot have got to the square on which he is given to have been captured.
    #[non_exhaustive]
    OutOfReach {
        /// His origin.
        origin: Square,
        /// That square.
        square: Square,
        /// Those of the two on which a man stands who never moved.
        walls: SquareSet,
    },
    /// With the given fates, the position fails a rule that it passes without them.
    #[non_exhaustive]
    Fates {
        /// The fates, with each man on his square of that time.
        fates: Vec<Fate>,
        /// The reason of that rule. There is none if the captured man may be one whom a retraction
        /// has put back, and each case fails in its own way.
        cause: Option<Box<Reason>>,
    },
    /// No man can have lost a tempo, and the count of moves puts the other side on move.
    #[non_exhaustive]
    Parity {
        /// The side that cannot be to move.
        turn: Color,
    },
    /// The side that has just moved has no move to take back.
    #[non_exhaustive]
    NoLastMove {
        /// That side.
        mover: Color,
        /// Its men that give check.
        checkers: SquareSet,
    },
    /// Every line of retractions dies or runs in a circle.
    #[non_exhaustive]
    Retraction {
        /// The side that has just moved.
        mover: Color,
        /// The moves that it can take back.
        last_moves: Vec<Move>,
    },
    /// Every line of retractions runs out of moves or dies, however the free men wander meanwhile.
    #[non_exhaustive]
    Tempo {
        /// The side that has just moved.
        mover: Color,
    },
    /// No pawn move or capture can be taken back as soon as the rule of fifty moves demands.
    #[non_exhaustive]
    FiftyMoves {
        /// How many other single moves may be taken back first: 100, less those that follow.
        allowed: usize,
    },
    /// These men can never be untangled, even if all others are out of their way.
    #[non_exhaustive]
    Cage {
        /// The men who cannot get home.
        men: SquareSet,
        /// The men who hem them in.
        walls: SquareSet,
    },
    /// These men can be untangled only by taking back more promotions or captures, or other ones,
    /// than the rest of the position allows.
    #[non_exhaustive]
    CostlyCage {
        /// The men who cannot get home.
        men: SquareSet,
        /// The men who hem them in.
        walls: SquareSet,
    },
    /// The position is dead, though that is given otherwise or the game went on from it.
    #[non_exhaustive]
    Dead {
        /// Why, without the castlings and captures en passant that are open.
        death: Death,
        /// The position with those of them that might keep it alive, and why no game leaves them.
        with_rights: Vec<(Problem, Reason)>,
    },
    /// Each last move is made from a dead position, which has ended the game, or fails otherwise.
    #[non_exhaustive]
    DeadBefore {
        /// The side that has just moved.
        mover: Color,
    },
    /// The position is alive, though it is given as dead.
    #[non_exhaustive]
    Alive {
        /// Moves that lead to a mate; none if it is one.
        line: Vec<Move>,
    },
}

/// The stages at which a history of pawn captures can fail, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The captures are too few to bring the pawns to their files and past each other.
    Files,
    /// The promotions that they allow do not give the officers on the board, or a lost man cannot
    /// have reached the square where a pawn has to take him.
    Officers,
    /// The captures cannot be put in an order, on ranks that the pawns pass and the victims reach.
    Order,
}
