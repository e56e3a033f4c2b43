//! What is found about illegal clusters.

use super::{Game, Status};
use crate::{Board, Square};

/// The answer to [`Given::Cluster`](super::Given::Cluster).
///
/// ```
/// use chess_core::retro::{answer, Given, Monitor, Options, Problem, Query, Verdict};
/// use chess_core::SquareSet;
///
/// // T. R. Dawson: no move gives both checks, but either can be given alone.
/// let board = "8/6k1/8/8/1p1p4/2K5/8/8".parse().unwrap();
/// let query = Query::from(Problem::new(board, SquareSet::EMPTY).unwrap()).with(Given::Cluster);
/// let solution = answer(&query, &Options::default(), &Monitor::default());
/// assert_eq!(solution.verdict(), Verdict::Unique);
/// let clusters = solution.clusters.unwrap();
/// let removals = &clusters.proved().next().unwrap().removals;
/// assert_eq!(removals[0].board.to_string(), "8/6k1/8/8/3p4/2K5/8/8");
/// assert!(removals.len() == 2 && removals.iter().all(|it| it.game.is_some()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clusters {
    /// The clusters, and then the placements that a search has left undecided: of each, at most
    /// [`Options::max`](crate::retro::Options::max). A lone position is listed in any case.
    pub listed: Vec<ClusterTest>,
    /// How many placements have a game.
    pub legal: u64,
    /// How many others are refuted without one of their men.
    pub with_illegal_removal: u64,
    /// How many are undecided or were not reached, at most.
    pub open: u64,
}

/// A placement, and what is left of it without each man.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClusterTest {
    /// All its men.
    pub board: Board,
    /// Whether a game reaches it.
    pub status: Status,
    /// That game.
    pub game: Option<Game>,
    /// One for each man but the kings, by file. There may be none if it is legal.
    pub removals: Vec<Removal>,
}

/// A placement without one man.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removal {
    /// Where he stood.
    pub square: Square,
    /// The other men.
    pub board: Board,
    /// Whether a game reaches them.
    pub status: Status,
    /// That game.
    pub game: Option<Game>,
}

impl Clusters {
    /// The placements that are shown to be illegal clusters.
    pub fn proved(&self) -> impl Iterator<Item = &ClusterTest> {
        self.listed.iter().filter(|it| it.is_cluster() == Some(true))
    }
}

impl ClusterTest {
    /// Whether it is an illegal cluster, if that is decided.
    pub fn is_cluster(&self) -> Option<bool> {
        is_cluster(self.status, self.removals.iter().map(|it| it.status))
    }
}

pub(crate) fn is_cluster(
    whole: Status,
    mut removals: impl Iterator<Item = Status> + Clone,
) -> Option<bool> {
    if whole == Status::Legal || removals.clone().any(|it| it == Status::Illegal) {
        return Some(false);
    }
    (whole == Status::Illegal && removals.all(|it| it == Status::Legal)).then_some(true)
}
