//! How much a search may do, and how it ends.

mod census;
mod clock;
mod effort;
mod finding;
mod monitor;

pub(crate) use census::counted;
pub use census::{Census, Findings};
pub use clock::{Clock, StepClock};
pub(crate) use effort::{Deadline, Effort, LAST_ROUND};
pub(crate) use finding::{Finding, Halt, Limit, both};
pub use monitor::{Monitor, Phase};
