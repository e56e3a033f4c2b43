//! `soundness [POSITIONS [FIRST_SEED]]`: checks that no position of a generated game is refuted.
//!
//! Each position is asked about exactly, every 50th also with six colors hidden, and every 200th for
//! its last move.

#[path = "../tests/games/mod.rs"]
mod games;
#[path = "../tests/soundness/mod.rs"]
mod soundness;

use std::error::Error;
use std::process::ExitCode;

use soundness::Question;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let argument =
        |place, default| std::env::args().nth(place).map_or(Ok(default), |text| text.parse());
    let (positions, first_seed): (u64, u64) = (argument(1, 1_000_000)?, argument(2, 0)?);
    let mut rng = fastrand::Rng::with_seed(first_seed);
    let schedule = [(Question::Exact, 1), (Question::Colors, 50), (Question::LastMove, 200)];
    let (mut asked, mut cut_short, mut failures) = ([0; 3], 0, 0);
    for (count, reached) in (0..positions).zip((first_seed..).flat_map(games::game)) {
        for ((question, every), asked) in schedule.into_iter().zip(&mut asked) {
            if count % every == 0 {
                *asked += 1;
                match soundness::check(question, reached, &mut rng) {
                    Ok(is_listed) => cut_short += u64::from(!is_listed),
                    Err(failure) => {
                        println!("{failure}");
                        failures += 1;
                    }
                }
            }
        }
    }
    let [exact, colors, last_move] = asked;
    println!(
        "{exact} positions, {colors} with hidden colors, {last_move} last moves: {failures} refuted, {cut_short} cut short"
    );
    Ok(ExitCode::from(u8::from(failures > 0)))
}
