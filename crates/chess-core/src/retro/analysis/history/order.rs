//! The order in which a search for histories tries its choices.
//!
//! A refutation needs every history, in any order. The prover needs just one, but soon, and a
//! different one each time.

use fastrand::Rng;

use crate::retro::algo::Draw;

pub(super) struct ChoiceOrder {
    rng: Option<Rng>,
    /// Out of 256, how often a list of choices is shuffled.
    disorder: u8,
    /// How far above the lower bound the cost of the first histories may lie.
    pub detours: u8,
    /// The steps after which the schedules of one choice of routes are left for the next.
    pub patience: u64,
}

impl ChoiceOrder {
    /// Leaves nothing out, and tries the likeliest choice first.
    pub const FIXED: ChoiceOrder =
        ChoiceOrder { rng: None, disorder: 0, detours: 0, patience: u64::MAX };

    /// An order for a search of so many `steps`.
    pub fn random(steps: u64, most_detours: u8, rng: &mut Rng) -> ChoiceOrder {
        let most_detours = most_detours >> rng.u8(..4);
        ChoiceOrder {
            disorder: rng.u8(..) >> rng.u8(..3),
            detours: rng.u8(..=most_detours),
            patience: (steps >> rng.u8(..8)).max(256),
            rng: Some(rng.fork()),
        }
    }

    pub fn is_random(&self) -> bool {
        self.rng.is_some()
    }

    pub fn vary<T>(&mut self, choices: &mut [T]) {
        if let Some(rng) = &mut self.rng
            && rng.u8(..) < self.disorder
        {
            rng.mix(choices);
        }
    }
}
