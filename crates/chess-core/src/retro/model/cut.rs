//! Why an answer is not whole.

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
