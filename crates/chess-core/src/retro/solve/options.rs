//! How far to take a search.

use std::time::Duration;

/// How far to take a search. Start from the default and set what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// When to stop and return what is known. The default is a minute.
    pub time_limit: Duration,
    /// The most entries in a list, of colorings or of last moves. The default is 20.
    pub max: usize,
    /// Whether to look for proof games, as by default, or only to refute.
    pub prove: bool,
    /// How many last single moves to find. The default is none.
    pub last_moves: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options { time_limit: Duration::from_secs(60), max: 20, prove: true, last_moves: 0 }
    }
}
