//! Novelty: how often a search has seen all that a state shows.
//!
//! Most states only combine what others have shown: the same knight's tour with other pawn steps, or
//! with a bishop shuffled elsewhere. A state counts as new as its rarest man on a square, so the
//! search tries each thing a few times before it tries their combinations. That is counted twice:
//! for the men who cannot leave; and for all men, among states in which those stand on the same squares.
//!
//! A sliding puzzle needs its combinations, but not each with every shuffle at the board's other end.
//! So a state also counts as new as the rarer of two *arrangements*: those of the men in each half who
//! cannot leave.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::weights::Weights;
use crate::retro::algo::fingerprint;
use crate::retro::analysis::{AbstractState, Relaxation};
use crate::retro::model::array;
use crate::{Color, Piece, Role, SquareSet};

/// Some squares for each kind of man.
type Sight = [SquareSet; 12];

#[derive(Default)]
pub(super) struct Novelty {
    /// By a hash of a setting, and for each k, what was seen there about 2^k times or more.
    sights: FxHashMap<u64, Vec<Sight>>,
    sight_count: usize,
    /// By a hash of an arrangement and the material, how often it was seen.
    arrangements: FxHashMap<u64, u32>,
}

impl Novelty {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        50 * self.sights.len() + 130 * self.sight_count + 24 * self.arrangements.len()
    }

    /// Enters a state as seen, and tells what it costs for showing little that is new.
    pub fn staleness(
        &mut self,
        state: &AbstractState,
        relaxation: &Relaxation,
        weights: &Weights,
        rng: &mut Rng,
    ) -> u16 {
        let board = &relaxation.state.fixed.board;
        let (stuck, all) = (Piece::ALL.map(|piece| board.by_piece(piece)), state.squares());
        let (phase, material) = ((state.fixed.turn, relaxation.is_calm), state.material());
        let count = |half: SquareSet| {
            let arrangement = (stuck.map(|men| men & half), half, material);
            let count = self.arrangements.entry(fingerprint((arrangement, phase))).or_default();
            *count += 1;
            count.ilog2() as u16
        };
        let halves = Color::ALL.into_iter().filter(|_| weights.arrangements > 0).map(array::half);
        let for_halves = weights.arrangements * halves.map(count).min().unwrap_or(0);
        let settings =
            [(0, &stuck), (fingerprint(board.occupied() - board.by_role(Role::Pawn)), &all)];
        let cost = |((setting, sight), weight): ((u64, &Sight), u16)| {
            weight * self.doublings(fingerprint((setting, phase)), sight, rng)
        };
        for_halves + settings.into_iter().zip(weights.staleness).map(cost).sum::<u16>()
    }

    /// How many times the sightings of the rarest part of a sight have doubled. They are counted by
    /// chance, which is much quicker and as good.
    fn doublings(&mut self, setting: u64, sight: &Sight, rng: &mut Rng) -> u16 {
        const MOST: u16 = 16;
        let levels = self.sights.entry(setting).or_insert_with(|| Vec::with_capacity(1));
        let is_new_at = |&level: &u16| {
            if levels.len() == level.into() {
                levels.push(Sight::default());
                self.sight_count += 1;
            }
            let seen = &mut levels[usize::from(level)];
            let is_new = sight.iter().zip(&*seen).any(|(&now, &seen)| !(now - seen).is_empty());
            if is_new && rng.u32(..1 << level) == 0 {
                seen.iter_mut().zip(sight).for_each(|(seen, &now)| *seen |= now);
            }
            is_new
        };
        (0..MOST).find(is_new_at).unwrap_or(MOST)
    }
}
