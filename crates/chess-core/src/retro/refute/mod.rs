//! The arguments against a position, cheapest first.
//!
//! Each rule has a file that opens with why it is sound. The rules that take a [`Problem`] ignore
//! the men of unknown color except as obstacles, so what they refute stays refuted in any colors.

mod checks;
mod material;
mod retraction;

use super::context::Context;
use super::node::Node;
use super::problem::Problem;
use super::reason::Reason;

/// The end of an attempt to refute.
pub(super) enum Outcome {
    Refuted(#[allow(dead_code)] Reason),
    /// More effort would not refute it.
    Stands,
    /// The effort or the time ran out.
    Unfinished,
}

/// The rules that only look and count.
pub(super) fn count(problem: &Problem) -> Result<(), Reason> {
    checks::test(problem)?;
    material::test(problem)
}

/// All rules, with an effort that doubles from one `round` to the next.
pub(super) fn refute(node: &Node, round: u32, context: &Context) -> Outcome {
    if let Err(reason) = count(&node.to_problem()) {
        return Outcome::Refuted(reason);
    }
    if let Err(error) = node.to_position() {
        return Outcome::Refuted(Reason::Setup(error));
    }
    retraction::search(node, round, context)
}
