//! What the rule on dead positions has to do with an answer.

use chess_core::retro::words::Letters;
use chess_core::retro::{Dead, Game};
use itertools::Itertools;

use crate::answer::Answer;

/// That the rule has decided something, and how to do without it.
pub(super) fn dead_rule(answer: &Answer) -> Option<String> {
    let note = "This rests on the rule that a dead position ends a game; dead=ignore drops it.";
    answer.solution.applies_dead_rule.then(|| note.to_string())
}

/// Where the position is given as alive: the moves from there to a mate.
pub fn sequel(answer: &Answer, game: &Game, letters: Letters) -> Option<String> {
    let line = game.alive_san().filter(|_| answer.problem.dead() == Some(Dead::No))?;
    let sequel = line.iter().skip(game.moves().len().min(1)).map(|san| letters.san(san)).join(" ");
    (!sequel.is_empty()).then(|| format!("A mate can follow: {sequel}"))
}
