//! The arguments against a position, cheapest first.
//!
//! Each rule has a file that opens with why it is sound. The rules that take a [`Problem`] ignore
//! the men of unknown color except as obstacles, so what they refute stays refuted in any colors.

mod cage;
mod checks;
mod context;
mod givens;
mod history;
mod last_check;
mod material;
mod memory;
mod parity;
mod retraction;
mod screen;
mod sharing;

pub(crate) use context::Context;
pub(crate) use parity::is_immobile;
pub(crate) use screen::{Screen, count, deduce};
pub(crate) use sharing::Sharing;

use crate::retro::model::Node;
use crate::retro::work::{Finding, both, counted};

/// All rules, with an effort that doubles from one `round` to the next.
pub(crate) fn refute(node: &Node, round: u32, context: &Context) -> Finding {
    // A step takes some tens of nanoseconds.
    let steps = 200_000 << round;
    let mut screen = Screen::new(4 * steps, context);
    both(screen.test_fully(node, steps), || {
        screen.effort.check()?;
        let lines = retraction::search(node, &mut screen, 20_000 << (round * 3 / 4));
        both(counted("retraction", lines), || history::test_root(node, steps, context))
    })
}
