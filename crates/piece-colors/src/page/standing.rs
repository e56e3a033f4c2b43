//! The badge of an answer, a solution or a line of last moves.

use chess_core::retro::{Solution, Verdict};
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Standing {
    Proved,
    Undecided,
    Refuted,
}

impl Standing {
    pub fn of(has_game: bool) -> Standing {
        if has_game { Standing::Proved } else { Standing::Undecided }
    }

    pub fn overall(solution: &Solution) -> Standing {
        let is_all_proved = solution.colorings.iter().all(|coloring| coloring.game.is_some());
        match solution.verdict() {
            Verdict::None => Standing::Refuted,
            _ if solution.complete && is_all_proved => Standing::Proved,
            _ => Standing::Undecided,
        }
    }
}
