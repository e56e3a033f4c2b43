//! What the letters of a rebus stand for.

use itertools::Itertools;

use super::Letters;
use super::english::{adjective, noun, series};
use crate::Board;
use crate::retro::model::Rebus;

/// The letters on one board, from king to pawn: `E=K M=Q A=P, capitals white`.
pub fn meaning(rebus: &Rebus, board: &Board, letters: Letters) -> String {
    let meaning = rebus.meaning(board).into_iter().sorted_by_key(|it| it.1).rev();
    let pairs =
        meaning.map(|(letter, role)| format!("{letter}={}", letters.capital(role))).join(" ");
    format!("{pairs}, capitals {}", adjective(rebus.side_of_capitals(board)))
}

/// The letters on any of some boards: `A pawn; E king or queen; M king or queen; capitals white`.
pub fn meanings(rebus: &Rebus, boards: &[Board]) -> String {
    let meanings = boards.iter().flat_map(|board| rebus.meaning(board)).sorted().dedup();
    let by_letter = meanings.chunk_by(|it| it.0);
    let mut letters = by_letter.into_iter().map(|(letter, roles)| {
        let roles = roles.map(|it| noun(it.1).to_string()).collect_vec();
        format!("{letter} {}", series(roles.into_iter().rev(), "or"))
    });
    let sides = boards.iter().map(|board| adjective(rebus.side_of_capitals(board))).unique();
    format!("{}; capitals {}", letters.join("; "), sides.sorted().rev().join(" or "))
}
