//! The remark on how a solution escapes.

use chess_core::{Color, Position, Role};
use itertools::Itertools;
use piece_colors::{Answer, Letters};

use super::place::{Scene, route, routes};

/// Checks each way out against the games of the answer, and counts them.
pub fn check(answer: &Answer) -> usize {
    let remark = answer.narrator(Letters::En).and_then(|it| it.remark()).unwrap_or_default();
    let Some(lines) = remark.strip_prefix("The solution has a way out, as a proof game shows: ")
    else {
        return 0;
    };
    let [coloring] = &answer.solution.colorings[..] else { panic!("{remark}") };
    let games = coloring.last_moves.iter().flat_map(|it| &it.game).chain(&coloring.game);
    let lines = lines.split(". Or ").map(|line| line.split(". ").next().unwrap()).collect_vec();
    for line in &lines {
        let named = routes(line).unwrap();
        let fits = |game: &&chess_core::retro::Game| {
            game.moves().iter().rev().take(named.len()).map(|&mv| route(mv)).eq(named.clone())
        };
        let moves = games.clone().find(fits).expect(line).moves();
        let earlier = &moves[..moves.len() - named.len()];
        let start = earlier.iter().fold(Position::initial(), |it, &mv| it.play(mv).unwrap());
        let scene = Scene { board: *start.board(), colored: start.board().occupied(), turn: None };
        let has_tempo = |color| {
            let moves = scene.last_moves(color).unwrap();
            moves.iter().any(|mv| mv.role() != Role::Pawn && mv.captured().is_none())
        };
        assert!(!line.contains("free man") || Color::ALL.into_iter().all(has_tempo), "{line}");
    }
    lines.len()
}
