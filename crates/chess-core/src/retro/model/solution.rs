//! The answer to a problem.

use rustc_hash::FxHashMap;

use super::{Clusters, Coloring, Cut, Game, Given, Key, Query, Reason, Variations};
use crate::{ByColor, Color, SquareSet};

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
    /// What [`vary`](crate::retro::vary) adds.
    pub variations: Option<Variations>,
    /// What was asked.
    pub(crate) query: Query,
    /// The reasons that took a search, so that an explanation need not find them again.
    pub(crate) hard_won: FxHashMap<Key, Reason>,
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
