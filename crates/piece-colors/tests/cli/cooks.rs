//! The few retractions that release each of several solutions.

use super::*;

/// After Raymond Smullyan. The knight has no part in the double check.
const COOKED: &str = "7N/8/8/1r1b4/B7/2K5/8/3k4 unknown=h8";

/// Checks that each cook has the squares of its game's last moves, and returns their moves.
fn cooks(flags: &str, line: &str) -> Vec<Vec<String>> {
    let answer = &answers(flags, line)[0];
    let moves = |cook: &Value| {
        let coloring = &answer["colorings"][cook["coloring"].as_u64().unwrap() as usize];
        let line = cook["last_moves"].as_u64().map(|at| &coloring["last_moves"][at as usize]);
        let [moves, game, asked] =
            [&cook["moves"], &line.unwrap_or(coloring)["game"], &line.unwrap_or(cook)["moves"]]
                .map(|it| serde_json::from_value::<Vec<String>>(it.clone()).unwrap());
        assert!(moves.starts_with(&asked) && moves.len() < game.len());
        for (retraction, san) in moves.iter().zip(game.iter().rev()) {
            let rank = san.rfind(|c: char| c.is_ascii_digit()).unwrap();
            assert!(retraction.contains(&san[rank - 1..=rank]), "{retraction} is not {san}");
        }
        moves
    };
    answer["cooks"].as_array().into_iter().flatten().map(moves).collect()
}

#[test]
fn each_coloring_ends_in_its_few_retractions() {
    let all = cooks("--colored", COOKED);
    assert_eq!(all.len(), 2);
    for moves in all {
        assert!(moves[..3] == ["Kb3xPc3+", "b4xPc3ep+", "c2-c4"] && moves.len() < 8, "{moves:?}");
    }
    let printed = run_with("--colored --letters es", b"7C/8/8/1t1a4/A7/2R5/8/3r4 unknown=h8");
    assert_eq!(text(&printed.stdout).matches("\n  -1.Rb3xPc3+ b4xPc3ep+ -2.c2-c4 A").count(), 2);
}

#[test]
fn so_does_each_last_move_that_leaves_the_position_locked() {
    // Whatever he takes, the king comes from b8, where the pawn has checked him.
    let all = cooks("--colored --last-moves 1", "k7/P7/1K6/8/8/8/8/8 w dead=ignore");
    assert_eq!(all.len(), 3);
    assert!(all.iter().all(|moves| moves[0].starts_with("Kb8") && moves[1].ends_with("a7+")));
}

#[test]
fn a_sound_problem_has_none_and_an_open_position_needs_none() {
    assert!(cooks("", HUSSERL).is_empty());
    let open = "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR unknown=g1,d5";
    assert_eq!(cooks("--colored", open), [[""; 0]; 2]);
}
