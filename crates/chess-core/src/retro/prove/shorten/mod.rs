//! Cuts wasted moves out of a game.
//!
//! The game becomes a [`Draft`], in which a side may pass. Each man in turn is given his shortest
//! way among the others ([`mod@reroute`]), and the moves are shifted until the two sides' passes
//! cancel ([`mod@pack`]). Those that are left over are filled with waiting moves.

mod draft;
mod pack;
mod reroute;

use fastrand::Rng;

use self::draft::Draft;
pub(super) use self::draft::Ply;
use self::pack::{join_steps, pack, split_leap};
use self::reroute::{Wish, lives, reroute};
use crate::retro::algo::Draw;
use crate::retro::model::{EnPassant, Node};
use crate::retro::work::{Effort, Limit};
use crate::{Color, Move};

const STEPS_TO_REROUTE_A_PLY: u64 = 2;
const STEPS_TO_PACK_A_PLY: u64 = 30;
/// So many tries in a row may fail to make a game shorter.
const PATIENCE: usize = 2;
/// The tries at filling the passes, in all and before the game may grow by a move.
const FILLINGS: usize = 12;
const TRIES_PER_LENGTH: usize = 3;
/// How many passes one man fills at a time.
const MOST_WAITING_MOVES: usize = 2;

/// A game that ends in `end` as `plies` do, with its last `kept` moves or more unchanged. There is
/// none if the passes cannot be filled, which does not stop when the effort is spent.
pub(super) fn shorten(
    plies: &[Ply],
    mut end: Node,
    kept: usize,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Option<Vec<Move>> {
    let (mut plies, mut ending) = (plies.to_vec(), Vec::new());
    while (ending.len() < kept || end.en_passant != EnPassant::Unknown)
        && let Some(ply) = plies.pop()
    {
        end = end.retract(ply?)?;
        ending.push(ply);
    }
    let mut draft = Draft::new(plies, &end);
    // The draft is whole wherever that stops.
    tighten(&mut draft, rng, effort).ok();
    let filled = fill(draft, rng)?;
    filled.plies().iter().chain(ending.iter().rev()).copied().collect()
}

fn tighten(draft: &mut Draft, rng: &mut Rng, effort: &mut Effort) -> Result<(), Limit> {
    let size = |draft: &Draft| (draft.len(), draft.plies().iter().flatten().count());
    let mut idle = 0;
    while idle < PATIENCE {
        effort.check()?;
        let mut next = draft.clone();
        // Spare turns give the men new ways, which makes games 2% shorter.
        next.add_passes(|_| rng.u8(..4) == 0);
        join_steps(&mut next);
        let mut men = lives(&next);
        rng.mix(&mut men);
        let plies: usize =
            men.into_iter().map(|man| reroute(&mut next, man, Wish::Fewest, rng)).sum();
        let steps = STEPS_TO_REROUTE_A_PLY * plies as u64 + STEPS_TO_PACK_A_PLY * next.len() as u64;
        next.drop_passes();
        for pivot in [0, usize::MAX] {
            let pivot = pivot.min(next.len());
            pack(&mut next, pivot);
        }
        idle = if next.len() < draft.len() { 0 } else { idle + 1 };
        if size(&next) <= size(draft) {
            *draft = next;
        }
        effort.spend(steps)?;
    }
    Ok(())
}

/// The draft without passes, and longer only if it has to be.
fn fill(mut draft: Draft, rng: &mut Rng) -> Option<Draft> {
    let mut length = draft.len();
    for tries in 1..=FILLINGS {
        // In the middle of the game most men are free, and waiting moves catch the eye least.
        let pivot = if tries == 1 { length / 2 } else { rng.within(..=draft.len()) };
        pack(&mut draft, pivot.min(length));
        while draft.len() < length {
            let place = rng.within(..=draft.len());
            draft.add_passes(|index| index == place);
        }
        if Color::ALL.map(|color| wait(&mut draft, color, rng)) == [true; 2] {
            return Some(draft);
        } else if tries % TRIES_PER_LENGTH == 0 {
            length += 2;
        }
    }
    None
}

/// Has a side's men use up its passes, each a few. Returns whether none is left.
fn wait(draft: &mut Draft, color: Color, rng: &mut Rng) -> bool {
    let mut men = lives(draft);
    men.retain(|life| life.man.color() == color);
    rng.mix(&mut men);
    loop {
        let passes = draft.passes(color);
        for &man in &men {
            let more = match draft.passes(color) {
                0 => return true,
                // A last pass on its own is the hardest to fill.
                left if left <= MOST_WAITING_MOVES + 1 => left,
                _ => MOST_WAITING_MOVES,
            };
            reroute(draft, man, Wish::More(more), rng);
        }
        let mut slots = (color as usize..draft.len()).step_by(2);
        if draft.passes(color) == passes
            && !slots.any(|slot| draft.plies()[slot].is_none() && split_leap(draft, slot))
        {
            return passes == 0;
        }
    }
}
