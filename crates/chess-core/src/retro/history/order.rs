//! The order in which a search for histories tries its choices.
//!
//! A refutation needs every history, in any order. The prover needs a different one each time.

use fastrand::Rng;

pub(in crate::retro) struct Order {
    rng: Option<Rng>,
    /// Out of 256, how often a list of choices is shuffled.
    disorder: u8,
    /// How far above the floor the cost of the first histories lies. Cheaper ones are left out.
    pub(super) detours: u8,
}

impl Order {
    /// Leaves nothing out, and tries the likeliest choice first.
    pub(super) const FIXED: Order = Order { rng: None, disorder: 0, detours: 0 };

    pub fn random(mut rng: Rng) -> Order {
        let detours = if rng.u8(..4) == 0 { rng.u8(1..=3) } else { 0 };
        Order { disorder: rng.u8(..) >> rng.u8(..3), detours, rng: Some(rng) }
    }

    pub(super) fn vary<T>(&mut self, choices: &mut [T]) {
        if let Some(rng) = &mut self.rng
            && rng.u8(..) < self.disorder
        {
            rng.shuffle(choices);
        }
    }
}
