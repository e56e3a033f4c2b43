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
    pub const PER_WALKED_STATE: u64 = 150;
    pub const PER_EXPANSION: u64 = 80;
    /// A forecast costs more for each man who is lost or away from home.
    pub const PER_FORECAST: u64 = 30;
    pub const PER_FORECAST_MAN: u64 = 6;
    pub const PER_REROUTED_PLY: u64 = 2;
    pub const PER_PACKED_PLY: u64 = 30;
}

/// How an attempt varies its tries.
pub(super) mod retry {
    use super::Range;

    /// The most events that the first failure gives up. Each further one doubles that.
    pub const SETBACK: usize = 8;
    pub const MOST_SETBACK_DOUBLINGS: u32 = 8;
    /// After a walk through so many events, only one try in so many aims at more room than the first.
    pub const HEADWAY: usize = 4;
    pub const AMBITION_ODDS: u8 = 4;
    /// The squares that count as room on the first try, and on later ones.
    pub const FIRST_AMPLE: usize = 6;
    pub const AMPLE: Range<usize> = 4..24;
    /// The steps within which a history with doors counts as quickly found.
    pub const QUICK_HISTORY: u64 = 500_000;
    /// The least patience of an unlocking and of a walk.
    pub const UNLOCK_PATIENCE: usize = 32;
    pub const WALK_PATIENCE: usize = 80;
    pub const MOST_LINGERING: usize = 12;
    /// One later try in so many lingers at all.
    pub const LINGERING_ODDS: u8 = 4;
    /// How many histories are tried for a node, the last with regard to doors; and for the first
    /// node, since a second unlocking can cost as much as dozens of them.
    pub const HISTORIES: u32 = 3;
    pub const FIRST_HISTORIES: u32 = 11;
    /// The captures and promotions beyond need that a history may start with.
    pub const MOST_DETOURS: u8 = 7;
}

/// How a script is written.
pub(super) mod drafting {
    /// How many drafts in a row may fail to help.
    pub const IDLE_DRAFTS: u32 = 8;
    /// The most events shifted for one draft. One draft in so many takes them from anywhere.
    pub const MOST_SHIFTS: usize = 4;
    pub const BLIND_SHIFT_ODDS: u8 = 4;
    /// A man with no more squares than this is shut in, rather than shut out.
    pub const PENNED: usize = 16;
    /// One in so many double steps is written as two single ones, which changes the tempo.
    pub const SPLIT_LEAP_ODDS: u8 = 16;
    /// One in so many lists does not keep the pawns from going home until last.
    pub const EARLY_HOMING_ODDS: u8 = 4;
    /// The cost of a part that a man cannot play.
    pub const HOPELESS: i32 = 1000;
    /// The cost of one that no other order of the events could mend.
    pub const ABSURD: i32 = 100 * HOPELESS;
    /// The cost of a promoted man whom only an officer is left to take.
    pub const LOST_AFTER_PROMOTING: i32 = 30;
    /// One script in so many has a given castling; and where the rook stands inside his king.
    pub const CASTLING_ODDS: u8 = 16;
    pub const LIKELY_CASTLING_ODDS: u8 = 3;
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
    /// The cost of an attack on a square that a king has to cross.
    pub const THREAT: i32 = 2 * MOVE;
    /// The moves charged where there is no way yet.
    pub const FAR: i32 = 6;
    /// The cost of having a tempo to lose.
    pub const OUT_OF_STEP: i32 = 3 * URGENCY * MOVE;
    /// What a state loses by not being novel.
    pub const STALE: i32 = 16 * MOVE;
    /// So many turns in a row go to new arrangements of a snag, before one goes to all the men.
    pub const LOCAL_TURNS: u8 = 3;
    /// A man with no more moves than this is part of the snag that blocks him.
    pub const HEMMED_IN: usize = 4;
    /// In one of so many stages a snag extends for two squares, not one.
    pub const WIDE_SNAG_ODDS: u8 = 4;
    /// The moves charged to a taker who would check from where he captures.
    pub const CHECKING_TAKER: i32 = 6;
    /// How many ways to take back an event are followed from one state.
    pub const EXITS: usize = 4;
    /// A man with no more squares than this cannot count on passing the others.
    pub const CRAMPED: usize = 16;
    /// In one of so many stages a king in the enemy's half is called back.
    pub const RECALL_ODDS: u8 = 2;
    /// The cost of leaving a stage before all men are in their havens.
    pub const UNTIDY: i32 = 16 * MOVE;
}

/// The estimate that guides a shortcut.
pub(super) mod forecasting {
    pub const MOVE: i32 = 8;
    /// What a capture costs the side that makes it, beyond any detour.
    pub const LOSS: i32 = 6;
    /// The cost to each side of two pawns who have passed each other on their file.
    pub const CROSSING: i32 = 4 * MOVE;
    /// The cost of a check, which few moves can have given, and of a pass.
    pub const CHECK: i32 = MOVE;
    pub const PASS: i32 = MOVE / 2;
    /// Guesses are blurred by up to this much.
    pub const NOISE: i32 = MOVE;

    // These are in moves.
    /// For two men to pass each other on the back rank.
    pub const OVERTAKING: i32 = 2;
    /// For a man at home to let another through.
    pub const MAKING_WAY: i32 = 2;
    /// How much a pawn's capture and a promotion are shunned when origins are shared out.
    pub const PAWN_CAPTURE: i32 = 8;
    pub const PROMOTION: i32 = 12;
    /// For a pawn to promote and be taken; for a man whom nobody seems able to take.
    pub const PROMOTED_VICTIM: i32 = 8;
    pub const UNREACHABLE: i32 = 20;
    pub const LONGEST_DETOUR: usize = 12;

    /// How many nodes get a forecast for each that the beam keeps.
    pub const FORECASTS_PER_PLACE: usize = 4;
    /// A beam that comes no nearer for so many plies has failed.
    pub const IDLE_PLIES: usize = 10;
}

/// How a game is tightened.
pub(super) mod shortening {
    /// So many rounds in a row may fail to make it shorter.
    pub const IDLE_ROUNDS: usize = 2;
    /// In plies.
    pub const FURTHEST_SHIFT: usize = 60;
    /// The tries at filling the passes, in all and before the game may grow by a move.
    pub const FILLINGS: usize = 12;
    pub const TRIES_PER_LENGTH: usize = 3;
    /// How many of them one man fills at a time.
    pub const MOST_WAITING_MOVES: usize = 2;
}

/// How much work goes into a game's length.
pub(super) mod polishing {
    /// For a script's game. Each round that it took to find doubles that twice, up to a limit.
    pub const STEPS: u64 = 12_000;
    pub const MOST_DOUBLINGS: u32 = 7;
    /// A game of more single moves than this gets further steps for each.
    pub const LONG_GAME: usize = 160;
    pub const STEPS_PER_EXCESS_PLY: u64 = 1_000;
    /// With no more men than this, a script's game is mostly the hunting of the others.
    pub const FEW_MEN: usize = 6;
    pub const STEPS_FOR_FEW_MEN: u64 = 500_000;
    /// For a script to finish what a beam began; each failure gives up so many of the beam's plies.
    pub const STEPS_TO_TAKE_OVER: u64 = 100_000;
    pub const SETBACK: usize = 14;
    /// Where the forecast is at most so many single moves, each wasted one is seen.
    pub const SHORT_GAME: usize = 38;
    pub const STEPS_FOR_SHORT_GAMES: u64 = 230_000;
    /// The lengths of the openings that are made anew, and about what a ply of that costs.
    pub const OPENINGS: [usize; 4] = [30, 50, 70, 40];
    pub const STEPS_PER_PLY: u64 = 2_500;
    /// The widths of the beams, and about how many times as much the next one costs.
    pub const WIDTHS: [usize; 5] = [3, 9, 27, 81, 243];
    pub const WIDENING: u64 = 3;
}

/// How a release is looked for.
pub(super) mod releasing {
    use crate::retro::refute::Weights;

    /// The first round that tries one. Unlocking is quicker for all but composed positions.
    pub const FIRST_ROUND: u32 = 2;
    /// For a thorough attempt, before the doublings.
    pub const THOROUGH_STEPS: u64 = 3_000_000;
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
    /// The same for spot checks.
    pub const SHARE_OF_CHECKS: u64 = 6;
    /// How many times its cost a failed try counts against its jam.
    pub const REGRET: u64 = 4;
    /// For an action that real men could not follow.
    pub const BLAME: u16 = 4;
    /// For each time that the rules refuted real men in a sketch of the same jam.
    pub const CONDEMNATION: u32 = 8;
    /// For each time that real men could not get any further from a sketch of the same jam.
    pub const MISS: u32 = 2;
    /// After so many such misses, the fault is looked for one step earlier.
    pub const MOST_MISSES: u32 = 2;

    /// The weights and the steps of the release with this number. No one choice suits all cages, and
    /// a search that has gone astray seldom recovers, so they take turns.
    pub fn search(number: u32) -> (Weights, u64) {
        const PLAIN: Weights = Weights::PLAIN;
        // For men who cannot pass each other, as ghosts would.
        const EXACT: Weights = Weights { has_ghosts: false, ..PLAIN };
        const WARY: Weights =
            Weights { ample: 18, staleness: [1, 1, 1], rates: (3, [1, 2, 1]), ..PLAIN };
        // For men who shuffle in a corner without being in each other's way.
        const BOLD: Weights =
            Weights { ample: 8, staleness: [1, 2, 2], rates: (2, [1, 2, 2]), ..PLAIN };
        // For a way out that is not through the nearest room.
        const BROAD: Weights =
            Weights { staleness: [2, 2, 0], stray: 3, cramp: 0, rates: (0, [0, 2, 0]), ..PLAIN };
        const MILLIONS: [(Weights, u64); 8] = [
            (PLAIN, 5),
            (EXACT, 3),
            (BOLD, 10),
            (WARY, 8),
            (PLAIN, 24),
            (BROAD, 8),
            (EXACT, 6),
            (BOLD, 24),
        ];
        let (weights, millions) = MILLIONS[number as usize % MILLIONS.len()];
        (weights, (1_000_000 * millions) << (number / 8).min(4))
    }
}
