//! Proof games, found backwards.
//!
//! Going backwards, a tight ending opens by itself and victims appear where they are needed. An
//! [`attempt`] first has [`unlock`] take back moves until both sides have room. A capture history
//! then gives the [`events`], the pawn moves and captures; the [`casting`] says which officer is
//! which; and the [`timeline`] shows whether the pawns let each of them through. That makes a
//! [`script`], which [`walk`] takes back one [`stage`] at a time.
//!
//! Nothing here needs to be sound or complete, since a game counts only once it is replayed.

mod assignment;
mod attempt;
mod casting;
mod distances;
mod events;
mod script;
mod stage;
mod timeline;
mod unlock;
mod walk;

use rayon::prelude::*;

use self::attempt::Attempt;
use super::context::Context;
use super::game::Game;
use super::node::Node;

/// The steps of round 0. One takes some tens of nanoseconds.
const FIRST_STEPS: u64 = 500_000;

/// Looks for a game that ends in `node`, with an effort that doubles from one `round` to the next.
///
/// Rounds make in turn longer attempts and more of them. The first in order that succeeds counts,
/// whichever finishes first.
pub(super) fn prove(node: &Node, round: u32, context: &Context) -> Option<Game> {
    /// Attempts stop growing here, which bounds their memory.
    const MOST_DOUBLINGS: u32 = 8;
    let doublings = round.div_ceil(2).min(MOST_DOUBLINGS);
    let attempts = 1u32 << (round - doublings);
    (0..attempts).into_par_iter().by_exponential_blocks().find_map_first(|index| {
        if context.is_over() {
            return Some(None);
        }
        let seed = u64::from(round) << 32 | u64::from(index);
        let moves = Attempt::new(*node, seed, FIRST_STEPS << doublings, context).run().ok()?;
        Game::replay(moves).filter(|game| node.agrees_with(game.end())).map(Some)
    })?
}
