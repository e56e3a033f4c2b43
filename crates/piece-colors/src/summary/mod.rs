//! What an answer comes to: the words that every front end shows.
//!
//! [`blocks`] puts them in order for the text and for LaTeX, and a picture shows what was [`found()`].

mod blocks;
pub(crate) mod clusters;
mod findings;
mod found;
mod labels;
mod last_moves;
mod notices;

mod question;
mod variations;
mod verdict;

pub use self::blocks::{Block, blocks, games};
pub use self::findings::{Section, findings, mates};
pub use self::found::{Found, found};
pub use self::labels::{added, board_name, caption, count, settled, status, turn};
pub use self::notices::notices;
#[cfg(feature = "page")]
pub(crate) use self::notices::{Instead, doubts};

pub use self::question::question;
pub use self::variations::version_line;
#[cfg(feature = "page")]
pub(crate) use self::verdict::verdict_for;
pub use self::verdict::{noun, verdict};
