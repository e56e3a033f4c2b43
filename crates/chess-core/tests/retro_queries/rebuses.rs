//! Men who are hidden behind letters.

use chess_core::Board;
use chess_core::retro::{Argument, Rebus, Topic, explain};

use super::*;

fn spelled(board: &Board, alphabet: &str, capitals: Color) -> Rebus {
    let letter = |c: char| match Role::from_letter(c)
        .and_then(|it| alphabet.chars().nth(it as usize))
    {
        Some(own) if c.is_uppercase() == (capitals == Color::White) => own.to_uppercase().collect(),
        own => own.unwrap_or(c).to_string(),
    };
    board.to_string().chars().map(letter).join("").parse().unwrap()
}

#[test]
fn a_played_position_is_found_and_the_steps_leave_just_what_is_listed() {
    let (mut rng, mut position) = (fastrand::Rng::with_seed(3), Position::initial());
    for (alphabet, capitals) in [("kqrbnp", Color::White), ("ребусы", Color::Black)].repeat(2)
    {
        for _ in 0..15 {
            position = position.play(rng.choice(position.legal_moves()).unwrap()).unwrap();
        }
        let rebus = spelled(position.board(), alphabet, capitals);
        assert_eq!(rebus.to_string().parse(), Ok(rebus.clone()));
        assert_eq!(rebus.side_of_capitals(position.board()), capitals);
        let query = Query::from(rebus);
        let solution = ask_with(&query, |options| (options.max, options.prove) = (500, false));
        let listed = solution.colorings.iter().map(|it| it.board).collect_vec();
        assert!(solution.complete && listed.contains(position.board()), "{position}");

        let explanation =
            explain(&query.problem, &solution, Topic::Diagram, Duration::MAX, &Monitor::default());
        let Argument::Rebus(last) = &explanation.steps.last().unwrap().argument else { panic!() };
        assert_eq!((explanation.is_finished, last.after()), (true, listed), "{position}");
    }
}

#[test]
fn a_letter_is_the_same_in_both_cases() {
    for text in ["ß6ẞ/8/8/8/8/8/8/8", "ς6Σ/8/8/8/8/8/8/8"] {
        let rebus: Rebus = text.parse().unwrap();
        assert_eq!((rebus.letters().len(), rebus.to_string()), (1, text.to_string()));
    }
}
