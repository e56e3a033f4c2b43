//! What an answer comes to: the words that every front end shows.
//!
//! [`blocks`] puts them in order for the text and for LaTeX, and a picture shows the [`findings`].

mod blocks;
pub(crate) mod clusters;
mod findings;
mod labels;
mod last_moves;
mod other_reading;
mod question;
mod verdict;

use chess_core::retro::Game;
use chess_core::retro::words::Letters;

pub use self::blocks::{blocks, games};
pub use self::findings::{Block, Section, findings, mates};
pub use self::labels::{added, board_name, caption, count, settled, status, turn};
pub use self::other_reading::other_reading;
pub use self::question::question;
pub use self::verdict::{noun, verdict};
use crate::answer::Answer;

/// What the answer rests on that the user may not have meant, each with what to type instead.
pub fn notices(answer: &Answer, letters: Letters) -> Vec<String> {
    let dead = "This rests on the rule that a dead position ends a game; dead=ignore drops it.";
    let dead = answer.solution.applies_dead_rule.then(|| dead.to_string());
    let long = "A proof game has over fifty moves without a capture or a pawn move; \
                fifty-moves=yes forbids that.";
    let mut games = answer.solution.games();
    let long = (!games.all(Game::keeps_to_fifty_moves)).then(|| long.to_string());
    other_reading(answer, letters).into_iter().chain(dead).chain(long).collect()
}
