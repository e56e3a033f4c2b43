//! The numbers that steer the prover. They decide how soon it finds a game and how long that is,
//! never whether the game is right.

use std::ops::Range;

/// How much work there is, in steps of some tens of nanoseconds.
pub(super) mod effort {
    /// For an attempt of round 0.
    pub const FIRST_STEPS: u64 = 500_000;
    /// Attempts stop growing here, at a few seconds each.
    pub const MOST_DOUBLINGS: u32 = 8;
    pub const PER_START: u64 = 1_000;
    pub const PER_DRAFTED_EVENT: u64 = 40;
    pub const PER_WALKED_STATE: u64 = 200;
}

/// How an attempt varies its tries.
pub(super) mod retry {
    use super::Range;

    /// The most events that the first failure gives up. Each further one doubles that.
    pub const SETBACK: usize = 8;
    pub const MOST_SETBACK_DOUBLINGS: u32 = 8;
    /// The squares that count as room on the first try, and on later ones.
    pub const FIRST_AMPLE: usize = 6;
    pub const AMPLE: Range<usize> = 4..24;
    /// The least patience of a release and of a walk.
    pub const UNLOCK_PATIENCE: usize = 32;
    pub const WALK_PATIENCE: usize = 200;
    pub const MOST_LINGERING: usize = 100;
    /// The captures and promotions beyond need that a history may start with.
    pub const MOST_DETOURS: u8 = 7;
}

/// How a script is written.
pub(super) mod drafting {
    pub const DRAFTS: u32 = 16;
    /// One in so many double steps is written as two single ones, which changes the tempo.
    pub const SPLIT_LEAP_ODDS: u8 = 16;
    /// One in so many lists does not keep the pawns from going home until last.
    pub const EARLY_HOMING_ODDS: u8 = 4;
    /// The cost of a part that a man cannot play.
    pub const HOPELESS: i32 = 1000;
    /// The cost of one that no other order of the events could mend.
    pub const ABSURD: i32 = 100 * HOPELESS;
    /// The costs of a journey along a line and of any other, before its length is added.
    pub const DIRECT: usize = 4;
    pub const INDIRECT: usize = 8;
}

/// The estimate that guides a walk.
pub(super) mod walking {
    /// The cost of a move towards a birth square.
    pub const MOVE: i32 = 4;
    /// The cost of a man in the way, which just outweighs his stepping aside.
    pub const OBSTACLE: i32 = MOVE + 1;
    /// How much more a duty weighs.
    pub const URGENCY: i32 = 3;
    /// The moves charged where there is no way yet.
    pub const FAR: i32 = 6;
    /// The cost of having a tempo to lose.
    pub const OUT_OF_STEP: i32 = 3 * URGENCY * MOVE;
    /// What a state loses by not being novel.
    pub const STALE: i16 = 16 * MOVE as i16;
}

/// How a game is shortened.
pub(super) mod shortening {
    pub const TRIES_PER_MOVE: usize = 30;
    /// The most cuts in one try, and the most moves that one cut saves.
    pub const MOST_CUTS: usize = 4;
    pub const LONGEST_TRIP: usize = 6;
}

/// How a release is looked for.
pub(super) mod releasing {
    use crate::retro::refute::Weights;

    /// The first round that tries one. Unlocking is quicker for all but composed positions.
    pub const FIRST_ROUND: u32 = 3;
    /// The moves in a row that may bring a line's realization no further.
    pub const PATIENCE: usize = 500;
    /// What a man costs it for each move to his place, for each man in his way, and with no way.
    pub const MOVE: i32 = 4;
    pub const OBSTACLE: i32 = MOVE + 1;
    pub const FAR: i32 = 10 * MOVE;
    /// What a state of it loses by not being novel.
    pub const STALE: i32 = 30;
    /// For each rule that searches, on a node of a realized line.
    pub const STEPS_PER_RULE: u64 = 200_000;
    /// One in so many steps may go to lines that leave men shut in.
    pub const SHARE_OF_TRIES: u64 = 3;
    /// How many times its cost a failed try counts against its jam.
    pub const REGRET: u64 = 4;

    /// No one choice suits all cages, so the searches take turns.
    pub fn weights(turn: u64) -> Weights {
        let ample = [12, 12, 18, 8][(turn % 4) as usize];
        Weights { ample, tries_doors: true, ..Weights::PLAIN }
    }
}
