//! The arguments against a position, cheapest first.
//!
//! Each rule has a file that opens with why it is sound. The rules that take a `Problem` ignore
//! the men of unknown color except as obstacles, so what they refute stays refuted in any colors.

mod cage;
mod checks;
mod context;
mod deadlock;
mod givens;
mod history;
mod last_check;
mod material;
mod memory;
mod parity;
mod retraction;
mod screen;
mod sharing;
mod sieve;
mod tempo;

pub(crate) use cage::{Cages, Knot};
pub(crate) use context::Context;
pub(crate) use history::has_doors;
pub(crate) use parity::is_immobile;
pub(crate) use screen::{Screen, count, deduce};
pub(crate) use sharing::Sharing;
pub(crate) use sieve::{Guesses, Test, lacks_history};
pub(crate) use tempo::{
    Backtracking, Lead, Lore, Search, Weights, has_time_to_spare, is_jammed, is_locked,
};

use crate::retro::model::Node;
use crate::retro::work::{Effort, Finding, both, counted};

/// The steps that one rule gets in round 0. A step takes some tens of nanoseconds.
const FIRST_STEPS: u64 = 200_000;

/// All rules, with an effort that doubles from one `round` to the next.
pub(crate) fn refute(node: &Node, round: u32, context: &Context) -> Finding {
    let (node, steps) = (&node.ignoring_death(), FIRST_STEPS << round);
    let mut screen = Screen::new(4 * steps, context);
    screen.is_hasty = round == 0;
    both(screen.test_fully(node, steps), || {
        screen.effort.check()?;
        let lines = retraction::search(node, &mut screen, 20_000 << (round * 3 / 4));
        let needs_tempo = !lines.as_ref().is_ok_and(|exit| exit.is_convincing(node));
        let lines = counted("retraction", lines.and_then(|exit| exit.finding));
        let so_far = both(lines, || screen.test_doors(node, steps));
        both(so_far, || if needs_tempo { test_tempo(node, round, context) } else { Ok(()) })
    })
}

/// The rules of round 0 that take no move back.
pub(crate) fn glance(node: &Node, context: &Context) -> Finding {
    let mut screen = Screen::new(4 * FIRST_STEPS, context);
    screen.is_hasty = true;
    screen.test_deeply(&node.ignoring_death(), FIRST_STEPS)
}

/// The argument on tempo alone, for one of many nodes that share their `lore`. It gives up only if
/// it finds no room at all.
pub(crate) fn sift(node: &Node, round: u32, lore: &mut Lore, context: &Context) -> Finding {
    count(&node.to_problem())?;
    let mut effort = Effort::new((5 * FIRST_STEPS) << round, context.deadline);
    counted("tempo", tempo::test(&node.ignoring_death(), 0, lore, &mut effort))
}

fn test_tempo(node: &Node, round: u32, context: &Context) -> Finding {
    let steps = FIRST_STEPS << round;
    let mut effort = Effort::new(steps, context.deadline);
    counted("tempo", tempo::test(node, steps, &mut Lore::for_one_search(), &mut effort))
}
