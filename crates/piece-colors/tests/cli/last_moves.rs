//! Last moves that share a line.

use itertools::Itertools;
use regex::Regex;

use crate::answers;
use crate::harness::{run_with, text};

/// The moves that `Kb1xa1 (taking a knight or rook)` and the like stand for.
fn spelled_out(shared: &str) -> Vec<String> {
    let shape = Regex::new(r"^(\w?\w\d)([-x])(\w(\d)\S*) \((.*)\)$").unwrap();
    let Some(parts) = shape.captures(shared) else { return vec![shared.to_string()] };
    let (_, [start, sign, end, rank, note]) = parts.extract();
    let names_the_spared = note.contains("any man") || note.ends_with("a capture");
    let kinds = ["pawn", "knight", "bishop", "rook", "queen"].into_iter().zip("PNBRQ".chars());
    let kinds = kinds.filter(|&(kind, _)| kind != "pawn" || !["1", "8"].contains(&rank));
    let taken = kinds.filter(|(kind, _)| note.contains(kind) != names_the_spared);
    assert_eq!(sign == "-", note.starts_with("with or without"), "{shared}");
    let captures = taken.map(|(_, victim)| format!("{start}x{victim}{end}"));
    captures.chain((sign == "-").then(|| format!("{start}-{end}"))).collect()
}

/// The lines of last moves in a text, each with its cells from the newest move on.
fn rows(output: &str) -> Vec<Vec<String>> {
    let gap = Regex::new(r"\s{2,}").unwrap();
    let mut rows: Vec<Vec<String>> = Vec::new();
    for line in output.lines().skip_while(|line| !line.starts_with("Last move")).skip(1) {
        let moves = gap.split(line).filter(|it| it.contains(['-', 'x']) && !it.starts_with('-'));
        let moves = moves.map(|it| it.rsplit(": ").next().unwrap().to_string());
        rows.extend(line.ends_with("not refuted").then(Vec::new));
        rows.last_mut().into_iter().zip([moves]).for_each(|(row, moves)| row.extend(moves));
    }
    rows
}

#[test]
fn shared_lines_stand_for_just_the_listed_sequences() {
    // In the second, so few men are missing that one uncapture rules out another.
    let positions =
        ["k7/8/1K6/8/8/8/8/8 w dead=ignore", "r1bqkb1r/pppppppp/8/8/8/5N2/PPPPPPPP/R1BQKB1R"];
    for (position, length) in positions.into_iter().cartesian_product([1, 2, 3]) {
        let flags = format!("--colored --no-proof --max 400 --last-moves {length}");
        let answer = &answers(&flags, position)[0];
        let sequences = answer["colorings"][0]["last_moves"].as_array().unwrap().iter();
        let listed = sequences.map(|it| {
            it["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).join(" ")
        });
        let listed = listed.sorted().collect_vec();

        let output = run_with(&flags, position.as_bytes());
        let lines = rows(text(&output.stdout));
        let printed = lines.iter().flat_map(|line| {
            let moves = line.iter().map(|mv| mv.trim_end_matches(" or ..."));
            let choices = moves.map(spelled_out).collect_vec();
            choices.into_iter().multi_cartesian_product().map(|moves| moves.join(" "))
        });
        assert_eq!(printed.sorted().collect_vec(), listed);
        assert!(lines.len() < listed.len());
    }
}

#[test]
fn a_line_of_a_cut_list_is_whole_or_says_that_it_is_not() {
    let lines = |max: usize| {
        let flags = format!("--no-proof --last-moves 1 --max {max}");
        let output = run_with(&flags, b"wKc6 wPh2 bKa8 turn=b");
        rows(text(&output.stdout)).concat()
    };
    let all = lines(100);
    assert!(all.iter().all(|line| !line.ends_with("...")));
    assert_eq!(
        lines(8),
        ["Kb5-c6 (with or without a capture)", "Kc5-c6 (with or without taking a knight) or ..."]
    );
    for max in 1..30 {
        let (cut, whole): (Vec<_>, Vec<_>) =
            lines(max).into_iter().partition(|line| line.ends_with(" or ..."));
        assert_eq!((cut.len(), &whole[..]), (usize::from(max % 6 != 0), &all[..max / 6]));
    }
}

#[test]
fn each_move_stands_under_its_side() {
    let table = |length: usize, line: &str| {
        let flags = format!("--colored --no-proof --max 1 --last-moves {length}");
        let output = run_with(&flags, line.as_bytes());
        text(&output.stdout).split_once("newest first:\n").unwrap().1.to_string()
    };
    let across = "  White      Black       White\n  Kb3xPc3+   b4xPc3ep+   c2-c4   not refuted\n";
    assert_eq!(table(3, "8/8/8/1r1b4/B7/2K5/8/3k4 b"), across);
    let long = table(9, "3K4/8/2k5/b7/1R1B4/8/8/8 w");
    let cells = long.lines().map(|row| row.split_whitespace().take(2).join(" ")).collect_vec();
    assert_eq!(cells[..3], ["White Black", "-1 Kb6xPc6+", "-2 b5xPc6ep+"]);
    assert_eq!(long.find("Black"), long.lines().nth(1).unwrap().find("Kb6"));
}

#[test]
fn the_last_move_comes_before_the_game() {
    let output = run_with("", crate::HUSSERL.as_bytes());
    let (before, _) = text(&output.stdout).split_once("Proof game").unwrap();
    assert!(before.contains("In the proof game, White's last move is g7x"), "{before}");
}

#[test]
fn games_for_last_moves_of_both_sides_prove_both_turns() {
    // By W. Keym.
    let output = run_with("--colored --last-moves 1", b"k7/P1pp4/Pp6/1p6/8/1P6/bPPP4/2K5");
    assert!(text(&output.stdout).contains("either side to move"), "{}", text(&output.stdout));
}
