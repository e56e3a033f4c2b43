//! A supposition and the reason that refutes it.
//!
//! Each kind of reason has a file with what a reader needs to check it on the board, and its words.
//! `kinds.rs` lists them. While colors are unknown, the counts of a reason are bounds, and its words
//! say so.

mod cage;
pub(super) mod captures;
pub(super) mod checks;
pub(super) mod dead;
pub(super) mod dead_end;
mod fates;

mod fifty_moves;
mod history;
mod kinds;
pub(super) mod last_move;
pub(super) mod material;
mod misfit;
mod obstruction;
pub(super) mod origins;
pub(super) mod paragraph;
pub(super) mod parity;
pub(super) mod promotions;
pub(super) mod supposed;

pub use self::cage::{BlockedMan, Cage};
pub use self::history::{HistoryFailure, NearMiss, PawnRoute, Remedy};
pub(super) use self::kinds::Kind;
pub use self::last_move::Exclusions;
pub use self::obstruction::Obstruction;
pub use self::parity::MoveCount;
pub use self::promotions::PromotedMen;
use crate::retro::model::{Problem, Reason};
use crate::retro::refute::CaptureBalance;
use crate::{ByColor, Color, Move, SquareSet};

/// A supposition and its refutation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// What is known, with the supposed colors and turn.
    pub supposed: Problem,
    /// Why it cannot be, whatever is still unknown.
    pub reason: Reason,
    /// What the reason turns on, beyond its own squares and counts.
    pub evidence: Evidence,
}

/// What each kind of [`Reason`] turns on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The reason says it all, or nothing more was found.
    None,
    /// For [`Reason::Origins`], also as the cause of [`Reason::Fates`]: what bars the routes from the initial array.
    Origins(Obstruction),
    /// For [`Reason::Promotions`]: the officers who must be promoted.
    Promotions(Vec<PromotedMen>),
    /// For [`Reason::Captures`].
    #[non_exhaustive]
    Captures {
        /// The promoted officers who add to the captures.
        promoted: Vec<PromotedMen>,
        /// A cheapest way for the pawns to get where they have to.
        balance: Option<CaptureBalance>,
    },
    /// For [`Reason::History`] and [`Reason::Doors`].
    #[non_exhaustive]
    History {
        /// The officers who must be promoted.
        promoted: Vec<PromotedMen>,
        /// A cheapest way for the pawns to get where they have to, if it bears on the failure.
        balance: Option<CaptureBalance>,
        /// What the search ran into.
        failure: HistoryFailure,
    },
    /// For [`Reason::Parity`]: each side's moves, if all histories agree on them.
    Parity(ByColor<MoveCount>),
    /// For [`Reason::Cage`] and [`Reason::CostlyCage`].
    #[non_exhaustive]
    Cage {
        /// The fewest men who make it.
        cage: Cage,
        /// Some ways to open it, each to its dead end.
        tries: Vec<Try>,
    },
    /// For [`Reason::NoLastMove`], [`Reason::LastMoves`] and [`Reason::DeadBefore`]; and for
    /// [`Reason::Retraction`] and [`Reason::Tempo`] where the last moves are told one by one.
    #[non_exhaustive]
    LastMoves {
        /// All last moves, by the way that they fail. It is empty if there is none, or if they are
        /// left to a search.
        failed: Vec<FailedMoves>,
        /// Why there are no others. It is empty while a color is open.
        exclusions: Exclusions,
        /// The position with the castling and en passant that it needs to be as dead or alive as is
        /// given, if that says more. Its last moves heed those.
        narrowed: Option<Box<Problem>>,
    },
    /// For any other [`Reason::Retraction`] or [`Reason::Tempo`].
    #[non_exhaustive]
    DeadEnd {
        /// The side that is short of moves to take back as the men stand, and those moves.
        tempi: Option<(Color, Vec<Move>)>,
        /// The lines that a reader would want to see fail, the main one last.
        tries: Vec<Try>,
    },
    /// For [`Reason::Dead`]: the position with each castling or capture en passant that might keep
    /// it alive.
    Dead(Vec<Case>),
}

/// Last moves that fail in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FailedMoves {
    /// The moves.
    pub moves: Vec<Move>,
    /// The position before the first.
    pub case: Case,
    /// Those before all the others, if they have the same cause and are few; or else none.
    pub alike: Vec<Case>,
}

/// A line of retractions that comes to a dead end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Try {
    /// Newest first. In a cage they need not alternate.
    pub moves: Vec<Move>,
    /// The position before them. In a cage, it may lack the last victim and the men who were in the way.
    pub end: Case,
    /// Other exits of a cage that fail for the same reason.
    pub alike: Vec<Move>,
}

impl Case {
    pub(crate) fn new(supposed: Problem, reason: Reason) -> Case {
        Case { supposed, reason, evidence: Evidence::None }
    }

    /// The men whose color it adds to what is `known`.
    pub fn supposed_men(&self, known: &Problem) -> SquareSet {
        let is_added = |&man: &_| self.supposed.color_at(man) != known.color_at(man);
        self.supposed.board.occupied().into_iter().filter(is_added).collect()
    }

    /// The last moves that its evidence refutes one by one.
    pub fn failed_moves(&self) -> &[FailedMoves] {
        match &self.evidence {
            Evidence::LastMoves { failed, .. } => failed,
            _ => &[],
        }
    }

    /// The lines that its evidence follows to their dead ends.
    pub fn tries(&self) -> &[Try] {
        match &self.evidence {
            Evidence::Cage { tries, .. } | Evidence::DeadEnd { tries, .. } => tries,
            _ => &[],
        }
    }

    /// The men whom its reason is about.
    fn men(&self) -> SquareSet {
        let checkers = |color| self.supposed.board.checkers(color);
        match self.reason {
            Reason::Material { surplus: men, .. }
            | Reason::Origins { men, .. }
            | Reason::Cage { men, .. }
            | Reason::CostlyCage { men, .. } => men,
            _ if (Kind::Origins..Kind::Retraction).contains(&Kind::of(&self.reason)) => {
                self.promoted().iter().flat_map(|it| it.men).collect()
            }
            _ => checkers(Color::White) | checkers(Color::Black),
        }
    }

    /// The cheapest way for the pawns that its evidence has.
    fn balance(&self) -> Option<&CaptureBalance> {
        let (Evidence::Captures { balance, .. } | Evidence::History { balance, .. }) =
            &self.evidence
        else {
            return None;
        };
        balance.as_ref()
    }

    /// What its evidence shows to bar some men's way, if anything.
    fn obstruction(&self) -> Obstruction {
        if let Evidence::Origins(it) = &self.evidence { it.clone() } else { Obstruction::default() }
    }

    /// The officers whom its evidence shows to be promoted.
    pub fn promoted(&self) -> &[PromotedMen] {
        match &self.evidence {
            Evidence::Promotions(promoted)
            | Evidence::Captures { promoted, .. }
            | Evidence::History { promoted, .. } => promoted,
            _ => &[],
        }
    }
}
