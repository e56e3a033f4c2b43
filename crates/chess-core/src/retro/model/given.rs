//! One thing that can be stated of a position or its past.

use super::{Dead, Fate, Intention, MovePattern};
use crate::{CastlingRights, Color, SquareSet};

/// A condition on the games that count. Any givens combine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Given {
    /// This side is to move.
    Turn(Color),
    /// At least these castling rights are held.
    MayCastle(CastlingRights),
    /// The last single moves, newest first.
    Last(Vec<MovePattern>),
    /// These men never moved.
    Unmoved(SquareSet),
    /// These officers were once pawns.
    Promoted(SquareSet),
    /// These officers were not.
    Original(SquareSet),
    /// The game had exactly so many promotions, those of men captured later included.
    Promotions(u8),
    /// Where one man started, promoted or was captured. The searches heed the last eight of these;
    /// any more are only held against the games that they find.
    Fate(Fate),
    /// The side to move forces mate in at most so many moves. With 0, it is checkmated.
    ///
    /// Castling and en passant follow the [`Convention`](super::Convention)s. Over three moves, the
    /// search may overrun its time limit.
    MateIn(u8),
    /// The side to move begins, both sides cooperate, and the last of exactly so many single moves
    /// mates. The conventions are those of [`Given::MateIn`], which it replaces.
    ///
    /// ```
    /// use chess_core::retro::{answer, Given, Monitor, Options, Problem, Query};
    /// use chess_core::{Color, SquareSet};
    ///
    /// // K. Henke, Schachmatt 1948: a helpmate in 2.
    /// let board = "8/8/8/8/4p3/3k1p2/5P2/R3K2R".parse().unwrap();
    /// let problem = Problem::new(board, SquareSet::EMPTY).unwrap().with_turn(Color::Black);
    /// let query = Query::from(problem).with(Given::Helpmate { single_moves: 4 });
    /// let solution = answer(&query, &Options::default(), &Monitor::default());
    /// let part = &solution.colorings[0].mates[0].parts[0];
    /// assert_eq!(part.solutions_san(), [["Kc2", "Ra2+", "Kc1", "O-O#"]]);
    /// ```
    Helpmate {
        /// Twice the N of "helpmate in N".
        single_moves: u8,
    },
    /// A help retractor: the sides take back moves in turn, as the solver likes, and the mate or
    /// helpmate applies to the position reached. Its solutions are the
    /// [`Coloring::last_moves`](super::Coloring::last_moves), whatever the options ask for there.
    /// Without a mate, it only gives the turn.
    ///
    /// ```
    /// use chess_core::retro::words::Letters;
    /// use chess_core::retro::{answer, Given, Monitor, Options, Problem, Query};
    /// use chess_core::{Color, SquareSet};
    ///
    /// // Julio Sunyer, The Chess Amateur 1923.
    /// let problem = Problem::new("4k3/8/8/7K/8/8/8/8".parse().unwrap(), SquareSet::EMPTY).unwrap();
    /// let query = Query::from(problem)
    ///     .with(Given::Retract { first: Color::White, single_moves: 2 })
    ///     .with(Given::Helpmate { single_moves: 2 });
    /// let solution = answer(&query, &Options::default(), &Monitor::default());
    /// let [only] = &solution.colorings[0].last_moves[..] else { panic!() };
    /// let moves: Vec<String> = only.moves.iter().map(|it| Letters::En.last_move(it)).collect();
    /// assert_eq!(moves, ["Kg6xRh5", "Rh8xQh5"]);
    /// assert_eq!(only.mate.as_ref().unwrap().keys(), ["O-O"]);
    /// ```
    Retract {
        /// The side that retracts first, and so is not to move in the diagram.
        first: Color,
        /// How many are taken back.
        single_moves: u8,
    },
    /// The solution that [`vary`](crate::retro::vary) puts first. It rules out no game, and so
    /// [`Query::givens`](super::Query::givens) leaves it out.
    Intend(Box<Intention>),
    /// Whether the position is dead, or that the rule on dead positions is not to be applied.
    Dead(Dead),
    /// The game has at most 100 single moves in a row without a capture or a pawn move. Castling is
    /// neither.
    FiftyMoves,
    /// The position is illegal, but legal without any one man other than a king. The answer then has
    /// [`Clusters`](super::Clusters) and no colorings. The givens on the past hold with and without
    /// that man. No mate or other question is looked into, and games are always looked for.
    Cluster,
}

impl Given {
    /// Whether it asks for play, and does not state what a game has to fit.
    pub fn is_stipulation(&self) -> bool {
        matches!(self, Given::MateIn(_) | Given::Helpmate { .. } | Given::Retract { .. })
    }
}
