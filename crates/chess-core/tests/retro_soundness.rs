//! A quick round of `examples/soundness.rs`.
#![cfg(feature = "retro")]

mod games;
mod soundness;

use soundness::Question;

fn check_games(question: Question, seeds: std::ops::Range<u64>, every: usize) {
    let mut rng = fastrand::Rng::with_seed(seeds.start);
    for reached in seeds.flat_map(games::game).step_by(every) {
        soundness::check(question, reached, &mut rng).unwrap();
    }
}

#[test]
fn no_position_of_a_game_is_refuted() {
    check_games(Question::Exact, 0..44, 3);
}

#[test]
fn the_real_coloring_is_never_refuted() {
    check_games(Question::Colors, 44..66, 23);
}

#[test]
fn the_move_played_is_among_the_last_moves() {
    check_games(Question::LastMove, 66..88, 23);
}
