//! How long the lists may grow.
//!
//! They are bounded by estimates of their size, not by measured memory, so that a cut falls at the
//! same place on every machine. The same bounds keep a solution quick to print.

use super::options::Options;
use crate::retro::model::{Query, Stipulation};

/// With the solution that is made from them, so many survivors take 100 MB.
const MOST_COLORINGS: usize = 150_000;
/// The bytes for what hangs on the colorings: last moves, facts, mates and retro-play.
const BYTES: usize = 64 << 20;
/// The single moves of all games of colorings, and of all those of their questions.
const GAME_MOVES: usize = 600_000;

const BYTES_OF_A_LINE: usize = 320;
const BYTES_OF_A_LAST_MOVE: usize = 32;
const BYTES_OF_FACTS: usize = 32_000;
const BYTES_OF_A_HISTORY: usize = 1_500_000;
const BYTES_OF_MATES: usize = 4_000;
const BYTES_OF_A_SOLUTION: usize = 64;
const MOST_SOLUTIONS: usize = 1_000;
const BYTES_OF_RETROPLAY: usize = 160_000;
const MOVES_OF_A_GAME: usize = 120;
pub(super) const GAMES_FOR_FACTS: usize = 40;
pub(super) const GAMES_FOR_A_HISTORY: usize = 150;
/// The list of colorings is cut before their lists of last moves get shorter than this.
const FEWEST_LINES: usize = 20;

/// The most entries of each kind. None is over [`Options::max`].
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub colorings: usize,
    /// The colorings that get games.
    pub proved_colorings: usize,
    /// Those whose last moves, facts and retro-play get games too.
    pub proved_questions: usize,
    /// Each coloring's lines of last moves.
    pub lines: usize,
    /// Those of them that get games.
    pub proved_lines: usize,
    /// The solutions of each part of a helpmate.
    pub solutions: usize,
    /// Whether there is space to look for even one.
    pub holds_a_line: bool,
}

impl Quota {
    /// The quota while so many `survivors` share it.
    pub fn new(options: &Options, query: &Query, survivors: usize) -> Quota {
        let Options { max, last_moves, facts, history, retroplay, .. } = *options;
        let (last_moves, solutions) =
            (query.retracted().unwrap_or(last_moves), max.min(MOST_SOLUTIONS));
        let mates = match query.stipulation {
            None => 0,
            Some(Stipulation::MateIn(_)) => BYTES_OF_MATES,
            Some(Stipulation::Helpmate { .. }) => BYTES_OF_MATES + solutions * BYTES_OF_A_SOLUTION,
        };
        let line = (last_moves.saturating_mul(BYTES_OF_A_LAST_MOVE))
            .saturating_add(BYTES_OF_A_LINE + query.retracted().map_or(0, |_| mates));
        let fewest_lines = if last_moves > 0 { max.min(FEWEST_LINES) } else { 0 };
        let others = usize::from(facts) * BYTES_OF_FACTS
            + usize::from(history) * BYTES_OF_A_HISTORY
            + mates
            + usize::from(retroplay) * BYTES_OF_RETROPLAY;
        let coloring = line.saturating_mul(fewest_lines).saturating_add(others);
        let colorings = (BYTES / coloring.max(1)).clamp(1, MOST_COLORINGS).min(max);
        let games = (GAME_MOVES / last_moves.saturating_add(MOVES_OF_A_GAME)).max(1);
        let games_each = 1
            + fewest_lines
            + usize::from(facts) * GAMES_FOR_FACTS
            + usize::from(history) * GAMES_FOR_A_HISTORY;
        let proved_colorings = (GAME_MOVES / MOVES_OF_A_GAME).min(colorings);
        let proved_questions = (games / games_each).max(1).min(colorings);
        let lines = (BYTES / line / survivors.min(colorings).max(1)).min(max);
        let proved_lines = (games / survivors.min(proved_questions).max(1)).min(lines);
        Quota {
            colorings,
            proved_colorings,
            proved_questions,
            lines,
            proved_lines,
            solutions,
            holds_a_line: line <= BYTES,
        }
    }
}
