//! The answer to a problem.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Clusters, Fact, Game, Given, Key, LastMove, Mate, Possibilities, Query, Reason, RetroPlay,
};
use crate::{Board, ByColor, Color, SquareSet};

/// The colorings that are not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Each placement once, in a fixed order.
    pub colorings: Vec<Coloring>,
    /// If illegal clusters are asked for, they take the place of the colorings, also in the verdict.
    pub clusters: Option<Clusters>,
    /// Whether everything not listed was refuted: no list was cut, of colorings, last moves or
    /// facts, and no retro-play.
    pub complete: bool,
    /// Whether every coloring not listed was refuted, though another list may be cut.
    pub lists_all_colorings: bool,
    /// Every limit that left something out or undecided. There is one unless it is complete.
    pub cuts: Vec<Cut>,
    /// The men of unknown color whose other color is refuted, even if the list is cut. It names
    /// nobody once all colorings are refuted.
    ///
    /// ```
    /// use chess_core::retro::{solve, Monitor, Options, Problem};
    /// use chess_core::{Color, Role, SquareSet};
    ///
    /// // With all 32 men on the board, no pawn has passed another.
    /// let board = "rnbqkbnr/pppp1ppp/8/4p3/3PP3/8/PPP2PPP/RNBQKBNR".parse().unwrap();
    /// let problem = Problem::new(board, SquareSet::ALL).unwrap();
    /// let mut options = Options::default();
    /// options.max = 1;
    /// let solution = solve(&problem, &options, &Monitor::default());
    /// assert_eq!(solution.unsettled(), None);
    /// assert_eq!((solution.settled[Color::White] & board.by_role(Role::Pawn)).len(), 8);
    /// ```
    pub settled: ByColor<SquareSet>,
    /// How many colorings were dropped because they miss the mate. That does not make them illegal.
    pub without_mate: usize,
    /// If there is no coloring, the givens besides the turn that this rests on. Any other was
    /// shown to make no difference.
    pub blame: Vec<Given>,
    /// Whether something was refuted because a dead position would have ended the game. With
    /// [`Dead::Ignore`](super::Dead::Ignore) the answer may then be another.
    pub applies_dead_rule: bool,
    /// What was asked.
    pub(crate) query: Query,
    /// The reasons that took a search, so that an explanation need not find them again.
    pub(crate) hard_won: FxHashMap<Key, Reason>,
}

/// A limit that a search ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cut {
    /// More colorings stand than [`Options::max`](crate::retro::Options::max).
    MaxColorings,
    /// So do more sequences of last moves, for some coloring.
    MaxLastMoves,
    /// So do more solutions of a helpmate.
    MaxSolutions,
    /// A helpmate has over 1,000 solutions.
    MemoryForSolutions,
    /// More colorings stand than fit: 150,000, or fewer if more is asked about each.
    MemoryForColorings,
    /// Last moves or a retro-play are cut. All colorings share 64 MB for them, at 320 bytes a
    /// sequence and 32 a move.
    MemoryForLastMoves,
    /// No games were looked for beyond the first 5,000 or so.
    MemoryForGames,
    /// The time ran out while there was work left.
    Time,
    /// The monitor stopped the search while there was work left.
    Stopped,
}

/// One way to color the men that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coloring {
    /// The men in these colors.
    pub board: Board,
    /// Who moves after the game; without a game, the side to move if only one remains.
    pub turn: Option<Color>,
    /// Whether the other side cannot be to move, because that is given or refuted.
    pub is_turn_settled: bool,
    /// Whether games were found for both turns.
    pub is_either_turn_legal: bool,
    /// The proof that it is legal and fits every given. Without one it is undecided, as it is while
    /// its keys rest on something undecided.
    pub game: Option<Game>,
    /// The ways in which the game may have ended, if they were asked for. In a retractor, those
    /// that are not known to miss the mate.
    pub last_moves: Vec<LastMoves>,
    /// If a mate is given, one for each side that may be to move and is not known to miss it. A
    /// retractor has them with its last moves instead.
    pub mates: Vec<Mate>,
    /// The facts, if they were asked for.
    pub facts: Vec<Fact>,
    /// If it was asked for, the fates of all men but the kings.
    pub history: Vec<Possibilities>,
    /// If it was asked for, one for each side that may be to move.
    pub retroplay: Vec<RetroPlay>,
}

/// A sequence of last moves that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMoves {
    /// Newest first.
    pub moves: Vec<LastMove>,
    /// A game that ends in these moves. Without one they are undecided.
    pub game: Option<Game>,
    /// In a list that is cut: how many of the newest moves may have other uncaptures, or none, that
    /// the list does not reach.
    pub cut_moves: usize,
    /// In a retractor, the mate in the position reached. There is no game while that is undecided.
    pub mate: Option<Mate>,
}

/// A solution in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every coloring is refuted.
    None,
    /// The solution is complete and has one coloring, whose mate is decided if one is given. This
    /// does not mean "legal": only a [`Coloring::game`] does.
    Unique,
    /// Two or more colorings are proved legal.
    Multiple,
    /// None of the above can be said.
    Open,
}

impl Coloring {
    /// Whether a mate is given, and it or some of its keys are undecided.
    pub fn has_undecided_mate(&self) -> bool {
        self.all_mates().any(|mate| !mate.is_decided)
    }

    /// Its own mates, or in a retractor those of its last moves.
    pub fn all_mates(&self) -> impl Iterator<Item = &Mate> {
        self.mates.iter().chain(self.last_moves.iter().flat_map(|line| &line.mate))
    }

    /// Its facts, and those of its history.
    pub fn all_facts(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().chain(self.history.iter().flat_map(|it| &it.facts))
    }

    /// Its own game, and those of its last moves, facts and history.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        let of_lines = self.last_moves.iter().map(|line| &line.game);
        let of_facts = self.all_facts().map(|fact| &fact.game);
        [&self.game].into_iter().chain(of_lines).chain(of_facts).flatten()
    }

    /// The keys of all turns and parts in standard algebraic notation, each once.
    pub fn keys(&self) -> Vec<String> {
        self.all_mates().flat_map(Mate::keys).sorted().dedup().collect()
    }
}

impl Solution {
    /// The men of unknown color who may have either, for all that was found, even if the list is cut.
    pub fn open_men(&self) -> SquareSet {
        match self.verdict() {
            Verdict::None => SquareSet::EMPTY,
            _ if self.clusters.is_some() => SquareSet::EMPTY,
            _ => {
                self.query.problem.unknown - self.settled[Color::White] - self.settled[Color::Black]
            }
        }
    }

    /// The men of a coloring who are not in the diagram.
    pub fn added(&self, coloring: &Coloring) -> SquareSet {
        coloring.board.occupied() - self.query.occupied()
    }

    /// The men whose color differs among the colorings; all others are settled. `None` if the list
    /// is cut, since a coloring that is not listed may differ anywhere.
    pub fn unsettled(&self) -> Option<SquareSet> {
        let whites = self.colorings.iter().map(|coloring| coloring.board.by_color(Color::White));
        let (mut ever, mut always) = (SquareSet::EMPTY, SquareSet::ALL);
        for white in whites {
            ever |= white;
            always &= white;
        }
        self.lists_all_colorings.then_some(ever - always)
    }

    /// All its games: of the colorings and their findings, or of the removals from clusters.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        let tests = self.clusters.iter().flat_map(|it| &it.listed);
        let of_tests = tests.flat_map(|it| it.removals.iter().map(|it| &it.game).chain([&it.game]));
        self.colorings.iter().flat_map(Coloring::games).chain(of_tests.flatten())
    }

    /// Sums it up.
    pub fn verdict(&self) -> Verdict {
        if let Some(clusters) = &self.clusters {
            return match (self.complete, clusters.proved().count()) {
                (true, 0) => Verdict::None,
                (true, 1) => Verdict::Unique,
                (_, 2..) => Verdict::Multiple,
                (false, _) => Verdict::Open,
            };
        }
        let proved = self.colorings.iter().filter(|coloring| coloring.game.is_some()).count();
        match (self.complete, &self.colorings[..]) {
            (true, []) => Verdict::None,
            (true, [only]) if !only.has_undecided_mate() => Verdict::Unique,
            _ if proved >= 2 => Verdict::Multiple,
            _ => Verdict::Open,
        }
    }
}
