//! How far to take a search.

use std::time::Duration;

/// How far to take a search. Start from the default and set what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// When to stop and return what is known. The default is a minute.
    pub time_limit: Duration,
    /// The most entries in a list, of colorings or of last moves. The default is 20.
    ///
    /// The lists of one solution also share 100 MB: see [`Cut`](crate::retro::Cut).
    pub max: usize,
    /// Whether to look for proof games, as by default, or only to refute.
    pub prove: bool,
    /// How many last single moves to find. The default is none.
    pub last_moves: usize,
    /// Whether to look for settled men where the list of colorings is cut, as by default.
    pub settle: bool,
    /// Whether to find the [`Fact`](crate::retro::Fact)s of each coloring.
    pub facts: bool,
    /// Whether to find the [`Possibilities`](crate::retro::Possibilities) for the fate of each man.
    pub history: bool,
    /// Whether to find the [`RetroPlay`](crate::retro::RetroPlay) of each coloring.
    pub retroplay: bool,
    /// Another seed leads the search for games another way. The default is 0.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            time_limit: Duration::from_secs(60),
            max: 20,
            prove: true,
            last_moves: 0,
            settle: true,
            facts: false,
            history: false,
            retroplay: false,
            seed: 0,
        }
    }
}

impl Options {
    /// Whether more than last moves is asked of each coloring.
    pub(super) fn has_other_questions(&self) -> bool {
        self.retroplay || self.facts || self.history
    }

    /// The options that ask only whether any coloring stands.
    pub(super) fn for_one_survivor() -> Options {
        Options { max: 0, prove: false, settle: false, ..Options::default() }
    }
}
