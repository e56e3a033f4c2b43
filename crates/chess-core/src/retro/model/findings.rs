//! What is found about one coloring besides its legality: mates, facts, history and retro-play.

use itertools::Itertools;

use super::game::san;
use super::{FateKind, Game, Given, LastMove};
use crate::{CastlingRights, Color, Move, Position, Square, SquareSet};

/// How one side, being to move, meets the [`Stipulation`](super::Stipulation), as far as that is
/// established.
///
/// ```
/// use chess_core::retro::{answer, Convention, Given, Monitor, Options, Problem, Query};
/// use chess_core::{Color, SquareSet};
///
/// // W. Langstaff, Chess Amateur 1922: if Black may castle, his last move was g7-g5.
/// let board = "4k2r/8/5B1P/3R1KpP/8/8/8/8".parse().unwrap();
/// let problem = Problem::new(board, SquareSet::EMPTY).unwrap().with_turn(Color::White);
/// let query = Query::from(problem).with(Given::MateIn(2));
/// let solution = answer(&query, &Options::default(), &Monitor::default());
/// let coloring = &solution.colorings[0];
/// assert_eq!(coloring.mates[0].convention, Some(Convention::PartialRetroAnalysis));
/// assert_eq!(coloring.keys(), ["Ke6", "hxg6"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// The side to move.
    pub turn: Color,
    /// One, or several under [`Convention::PartialRetroAnalysis`]. An undecided mate has only the
    /// keys that hold however the open questions come out, and no part if there is no such key.
    pub parts: Vec<Part>,
    /// What decided, unless the keys are the same whatever the rights, or undecided.
    pub convention: Option<Convention>,
    /// Where a convention decided, the castling rights that the board shows but that are refuted.
    pub lost: CastlingRights,
    /// Whether these are all the keys, however the open questions on rights and turn come out. That
    /// the position is legal at all is for [`Coloring::game`](super::Coloring::game) to show.
    pub is_decided: bool,
}

impl Mate {
    /// The keys of all parts in standard algebraic notation, each once.
    pub fn keys(&self) -> Vec<String> {
        let keys = self.parts.iter().flat_map(|it| it.keys.iter().map(|&key| it.position.san(key)));
        keys.sorted().dedup().collect()
    }

    /// A mate of which nothing is known but the keys of these parts.
    pub(crate) fn undecided(turn: Color, parts: Vec<Part>) -> Mate {
        Mate { turn, parts, convention: None, lost: CastlingRights::NONE, is_decided: false }
    }
}

/// One combination of rights, and its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The position with those rights. It has an en passant square only if the capture is allowed.
    pub position: Position,
    /// The first moves that work. A mate in 0 has none.
    pub keys: Vec<Move>,
    /// The solutions of a helpmate, in full. A direct mate has only its keys.
    pub solutions: Vec<Vec<Move>>,
    /// Whether there are more solutions than the list may hold. The keys are all there.
    pub is_cut: bool,
}

impl Part {
    /// The solutions in standard algebraic notation.
    pub fn solutions_san(&self) -> Vec<Vec<String>> {
        self.solutions.iter().map(|line| san(self.position, line)).collect()
    }
}

/// The rules of Article 16 of the Codex for Chess Composition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// A castling right is held unless it is refuted.
    Castling,
    /// A first move en passant is allowed only if every other last move is refuted.
    EnPassant,
    /// Rights depend on each other, and each legal combination that cannot be enlarged is a part.
    PartialRetroAnalysis,
    /// Some part has no key, and castlings exclude each other, of one side or of both. Whichever is
    /// played first stands.
    RetroStrategy,
}

/// A given that was tried on a coloring, on top of those of the query.
///
/// ```
/// use chess_core::retro::{solve, Given, Monitor, Options, Problem, Status};
/// use chess_core::SquareSet;
///
/// let board = "4k3/8/8/8/8/6B1/1P1P4/4K3".parse().unwrap();
/// let mut options = Options::default();
/// options.facts = true;
/// let problem = Problem::new(board, SquareSet::EMPTY).unwrap();
/// let solution = solve(&problem, &options, &Monitor::default());
/// let original = Given::Original(SquareSet::of("g3".parse().unwrap()));
/// let fact = solution.colorings[0].facts.iter().find(|fact| fact.given == original).unwrap();
/// assert_eq!(fact.status, Status::Illegal);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// A turn, some castling rights, a double step as the last move, one officer's past, whether
    /// the position is dead, or a man's fate.
    pub given: Given,
    /// What became of it.
    pub status: Status,
    /// The proof, if it is legal.
    pub game: Option<Game>,
}

impl Fact {
    /// The square of the fate that it is about, if it is about one.
    pub(crate) fn square(&self) -> Option<Square> {
        if let Given::Fate(fate) = self.given { Some(fate.square) } else { None }
    }
}

/// The answers to one question on a man's [`Fate`](super::Fate): see
/// [`words::history`](crate::retro::words::history()) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Possibilities {
    /// The question.
    pub kind: FateKind,
    /// The man, as a fate names him.
    pub man: Square,
    /// A fate for each square that suits him, unless they `are_many`.
    pub facts: Vec<Fact>,
    /// Whether more than [`Possibilities::FEW`] are legal. Then only so many are listed, and one more.
    pub are_many: bool,
}

impl Possibilities {
    /// So many answers to a question are worth listing.
    pub const FEW: usize = 3;

    /// The squares of the listed fates that have this status.
    pub fn with(&self, status: Status) -> SquareSet {
        self.facts.iter().filter(|it| it.status == status).filter_map(Fact::square).collect()
    }

    /// Those that are not refuted.
    pub fn open(&self) -> SquareSet {
        self.with(Status::Legal) | self.with(Status::Undecided)
    }
}

/// The three values of every question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A game was replayed.
    Legal,
    /// It is refuted.
    Illegal,
    /// Neither.
    Undecided,
}

/// The last moves for as long as only one is not refuted.
///
/// Moves that differ only in what they uncapture count as one, so each is a list of its variants.
///
/// ```
/// use chess_core::retro::{solve, Monitor, Options, Problem};
/// use chess_core::SquareSet;
///
/// // The king took a pawn that had just captured en passant.
/// let board = "8/8/8/1r1b4/B7/2K5/8/3k4".parse().unwrap();
/// let mut options = Options::default();
/// options.retroplay = true;
/// let problem = Problem::new(board, SquareSet::EMPTY).unwrap();
/// let solution = solve(&problem, &options, &Monitor::default());
/// let moves = &solution.colorings[0].retroplay[0].moves;
/// let routes: Vec<String> = moves.iter().map(|variants| variants[0].mv.to_string()).collect();
/// assert_eq!(routes[..3], ["b3c3", "b4c3", "c2c4"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RetroPlay {
    /// The side to move in the diagram.
    pub turn: Color,
    /// The determined moves, newest first.
    pub moves: Vec<Vec<LastMove>>,
    /// Where the ways part: the moves before those that are not refuted. It is empty if a limit
    /// ended the retro-play first, or the start of the game.
    pub fork: Vec<Vec<LastMove>>,
    /// Whether games were found for two moves of the fork, so that nothing more is determined.
    pub is_fork_proved: bool,
    /// Whether the moves lead back to the initial array, and unmoved knights allow none before it.
    pub is_whole_game: bool,
}
