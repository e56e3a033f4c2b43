//! What one attempt has learnt about where not to unlock to.
//!
//! The refuter's rules miss many dead ends, and the roomiest way out of a jam is often one of them.
//! Since an attempt goes on only after a failure, whatever it has chosen before is suspect.

use std::hash::Hash;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::events::is_event;
use crate::retro::algo::{Draw, fingerprint};
use crate::retro::model::Node;
use crate::retro::refute::{Context, Pruner};
use crate::retro::work::{Effort, Finding, Limit};
use crate::{Color, Move, Piece, Role, Square, SquareSet};

/// The pawns and the numbers of the men: all that only an event changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Structure([SquareSet; 2], [u8; 12]);

impl Structure {
    pub fn of(node: &Node) -> Structure {
        Structure(
            Color::ALL.map(|color| node.board.by_piece(Role::Pawn.of(color))),
            Piece::ALL.map(|man| node.board.by_piece(man).len() as u8),
        )
    }
}

pub(super) struct Experience<'a> {
    screen: Pruner<'a>,
    /// The structures whose histories the screen now remembers.
    screened: FxHashSet<Structure>,
    /// How often each event has been chosen.
    chosen: FxHashMap<Move, usize>,
    /// The same by their two squares, whoever was taken.
    trodden: FxHashMap<(Square, Square), usize>,
    /// How often no script was found for each structure.
    barren: FxHashMap<Structure, usize>,
}

impl<'a> Experience<'a> {
    pub fn new(context: &'a Context<'a>) -> Experience<'a> {
        let (screened, chosen, trodden, barren) = Default::default();
        Experience { screen: Pruner::new(u64::MAX, context), screened, chosen, trodden, barren }
    }

    /// What the refuter's rules say of a node.
    pub fn screen(&mut self, node: &Node, effort: &mut Effort) -> Result<Finding, Limit> {
        const STEPS_PER_RULE: u64 = 20_000;
        const STEPS_IF_REMEMBERED: u64 = 600;
        let spent = self.screen.effort.spent();
        let finding = self.screen.test(node, STEPS_PER_RULE);
        self.screen.effort.check()?;
        let spent = self.screen.effort.spent() - spent;
        let is_new = self.screened.insert(Structure::of(node));
        effort.spend(if is_new { spent } else { spent.min(STEPS_IF_REMEMBERED) })?;
        Ok(finding)
    }

    pub fn note_choice(&mut self, moves: &[Move]) {
        for &mv in moves.iter().filter(|&&mv| is_event(mv)) {
            *self.chosen.entry(mv).or_default() += 1;
            *self.trodden.entry((mv.from(), mv.to())).or_default() += 1;
        }
    }

    pub fn note_no_script(&mut self, node: &Node) {
        *self.barren.entry(Structure::of(node)).or_default() += 1;
    }

    /// A random cost for choosing this event again.
    pub fn grudge(&self, event: Move, rng: &mut Rng) -> usize {
        let times = self.chosen.get(&event).copied().unwrap_or(0);
        rng.within(..=2 * times.min(8))
    }

    /// The squares of some events that were often chosen, for one search to do without.
    pub fn banned(&self, rng: &mut Rng) -> FxHashSet<(Square, Square)> {
        let is_banned = |(_, times): &(_, &usize)| rng.within(..16) < (**times / 2).min(5);
        in_order(&self.trodden).filter(is_banned).map(|(&squares, _)| squares).collect()
    }

    /// Random costs for some barren structures. The rest get another chance, as bad luck happens.
    pub fn shunned(&self, rng: &mut Rng) -> FxHashMap<Structure, usize> {
        let cost = |(&structure, &times): (&Structure, &usize)| {
            (rng.within(..times + 2) >= 2).then(|| (structure, 4 << rng.u8(..5)))
        };
        in_order(&self.barren).filter_map(cost).collect()
    }
}

/// A map's own order depends on the width of `usize`.
fn in_order<K: Hash, V>(map: &FxHashMap<K, V>) -> impl Iterator<Item = (&K, &V)> {
    map.iter().sorted_by_cached_key(|&(key, _)| fingerprint(key))
}
