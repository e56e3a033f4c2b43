//! How the solution escapes.

use chess_core::SquareSet;
use chess_core::retro::{LastMove, MovePattern, Release};
use itertools::Itertools;

use super::moves;
use super::words::series;
use crate::letters::Letters;

/// The ends of the proof games, or `None` if there is none to tell.
pub fn told(releases: &[Release], letters: Letters) -> Option<String> {
    let name = |&(last, checkers): &(LastMove, SquareSet)| {
        let idea = moves::idea(&[last.mv], checkers).filter(|it| it.contains(" check"));
        let written = letters.pattern(&MovePattern::from(last));
        idea.map_or(written.clone(), |idea| format!("{written} ({idea})"))
    };
    let line = |release: &Release| {
        let moves = series(release.moves.iter().map(name), "and");
        match release.is_whole {
            true => format!("take back {moves}, and each side has a free man for tempi"),
            false => format!("it begins by taking back {moves}"),
        }
    };
    let lines = releases.iter().map(line).join(". Or ");
    (!releases.is_empty())
        .then(|| format!("The solution has a way out, as a proof game shows: {lines}."))
}
