//! Last moves that share a line.

use itertools::Itertools;
use regex::Regex;

use crate::answers;
use crate::harness::{run_with, text};

/// The moves that `Kb1-a1 or xQ/R` or `Kb1xQ/Ra1` stands for.
fn spelled_out(shared: &str) -> Vec<String> {
    let shape = Regex::new(r"^(\w?\w\d)(?:-(\S+) or x(\S+)|x((?:./)+.)(\S+))$").unwrap();
    let Some(parts) = shape.captures(shared) else { return vec![shared.to_string()] };
    let part = |one, other| parts.get(one).or(parts.get(other)).unwrap().as_str();
    let (start, end) = (&parts[1], part(2, 5));
    let captures = part(3, 4).split('/').map(|victim| format!("{start}x{victim}{end}"));
    captures.chain(parts.get(2).map(|_| format!("{start}-{end}"))).collect()
}

#[test]
fn shared_lines_stand_for_just_the_listed_sequences() {
    // In the second, so few men are missing that one uncapture rules out another.
    let positions =
        ["k7/8/1K6/8/8/8/8/8 w dead=ignore", "r1bqkb1r/pppppppp/8/8/8/5N2/PPPPPPPP/R1BQKB1R"];
    let line = Regex::new("(?:White|Black): (.*?) not refuted").unwrap();
    for (position, length) in positions.into_iter().cartesian_product([1, 2, 3]) {
        let flags = format!("--colored --no-proof --max 400 --last-moves {length}");
        let answer = &answers(&flags, position)[0];
        let sequences = answer["colorings"][0]["last_moves"].as_array().unwrap().iter();
        let listed = sequences.map(|it| {
            it["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).join(" ")
        });
        let listed = listed.sorted().collect_vec();

        let output = run_with(&flags, position.as_bytes());
        let output = text(&output.stdout).split_whitespace().join(" ");
        let lines = line.captures_iter(&output).map(|it| it[1].to_string()).collect_vec();
        let printed = lines.iter().flat_map(|line| {
            let moves = line.split(", ").map(|mv| mv.trim_end_matches(" or ..."));
            let choices = moves.map(spelled_out).collect_vec();
            choices.into_iter().multi_cartesian_product().map(|moves| moves.join(" "))
        });
        assert_eq!(printed.sorted().collect_vec(), listed);
        assert!(lines.len() < listed.len());
    }
}

#[test]
fn a_line_of_a_cut_list_is_whole_or_says_that_it_is_not() {
    let line = Regex::new("(?m)^  (?:White|Black): (.*?) +not refuted").unwrap();
    let lines = |max: usize| {
        let flags = format!("--no-proof --last-moves 1 --max {max}");
        let output = run_with(&flags, b"wKc6 wPh2 bKa8 turn=b");
        line.captures_iter(text(&output.stdout)).map(|it| it[1].to_string()).collect_vec()
    };
    let all = lines(100);
    assert!(all.iter().all(|line| !line.ends_with("...")));
    assert_eq!(lines(8), ["Kb5-c6 or xQ/R/B/N/P", "Kc5-c6 or xN or ..."]);
    for max in 1..30 {
        let (cut, whole): (Vec<_>, Vec<_>) =
            lines(max).into_iter().partition(|line| line.ends_with(" or ..."));
        assert_eq!((cut.len(), &whole[..]), (usize::from(max % 6 != 0), &all[..max / 6]));
    }
}

#[test]
fn games_for_last_moves_of_both_sides_prove_both_turns() {
    // By W. Keym.
    let output = run_with("--colored --last-moves 1", b"k7/P1pp4/Pp6/1p6/8/1P6/bPPP4/2K5");
    assert!(text(&output.stdout).contains("either side to move"), "{}", text(&output.stdout));
}
