//! What an answer comes to: the words that every front end shows.
//!
//! [`blocks`] puts them in order for the text and for LaTeX, and a picture shows the [`findings`].

mod blocks;
pub(crate) mod clusters;
mod findings;
mod labels;
mod last_moves;
mod notices;
mod other_reading;
mod question;
mod variations;
mod verdict;

pub use self::blocks::{blocks, games};
pub use self::findings::{Block, Section, findings, mates};
pub use self::labels::{added, board_name, caption, count, settled, status, turn};
pub use self::notices::notices;
#[cfg(feature = "page")]
pub(crate) use self::notices::{Doubt, Instead, doubts};
pub use self::other_reading::other_reading;
pub use self::question::question;
pub use self::variations::version_line;
pub use self::verdict::{noun, verdict};
