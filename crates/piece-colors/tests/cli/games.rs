//! The proof games, which the snapshots leave out.

use std::fs;

use chess_core::Position;
use regex::Regex;
use serde_json::Value;

use crate::harness::{command, text};
use crate::{answers, scratch};

pub fn replay<'a>(moves: impl IntoIterator<Item = &'a str>) -> Position {
    moves.into_iter().fold(Position::initial(), |position, san| {
        let mv = position.legal_moves().into_iter().find(|&mv| position.san(mv) == san);
        position.play(mv.unwrap_or_else(|| panic!("{san} is not legal"))).unwrap()
    })
}

fn moves(entry: &Value) -> Vec<&str> {
    assert_eq!(entry["status"], "legal");
    entry["game"].as_array().unwrap().iter().map(|san| san.as_str().unwrap()).collect()
}

#[test]
fn each_game_ends_in_its_coloring() {
    let input = [
        include_str!("../../../../fixtures/piece-colors/kornilov-2001.in"),
        include_str!("../../../../fixtures/piece-colors/husserl-1966.in"),
        include_str!("../../../../fixtures/piece-colors/husserl-1986.in"),
        include_str!("../../../../fixtures/piece-colors/several.in"),
    ];
    let answers = answers("", &input.concat());
    let verdicts: Vec<&Value> = answers.iter().map(|answer| &answer["verdict"]).collect();
    assert_eq!(verdicts, ["unique", "unique", "unique", "unique", "multiple"]);
    for coloring in answers.iter().flat_map(|answer| answer["colorings"].as_array().unwrap()) {
        let end = replay(moves(coloring));
        assert_eq!(coloring["placement"], end.board().to_string());
        assert_eq!(coloring["turn"], ["w", "b"][end.turn() as usize]);
    }
}

#[test]
fn the_game_of_some_last_moves_ends_in_them() {
    let answers = answers("--colored --last-moves 3", "8/8/8/1r1b4/B7/2K5/8/3k4 b");
    let game = moves(&answers[0]["colorings"][0]["last_moves"][0]);
    assert_eq!(game[game.len() - 3..], ["c4", "bxc3+", "Kxc3+"]);
    assert_eq!(replay(game).board().to_string(), "8/8/8/1r1b4/B7/2K5/8/3k4");
}

#[test]
fn the_printed_game_is_in_the_chosen_letters() {
    let output = command().args(["--letters", "es", "Rg8h6 Dh8 Tg6"]).output().unwrap();
    let game = text(&output.stdout).split("\n\n").last().unwrap().split_once(":\n").unwrap().1;
    let to_english = |c| "RDTAC".find(c).map_or(c, |at| char::from(b"KQRBN"[at]));
    let game: String = game.chars().map(to_english).collect();
    let end = replay(game.split_whitespace().map(|word| word.rsplit('.').next().unwrap()));
    assert_eq!(end.board().to_string(), "6kQ/8/6RK/8/8/8/8/8");
}

#[test]
fn the_pgn_is_english_and_keeps_a_title_as_text() {
    let path = scratch("games.pgn");
    let problems = ["Kg8h6 Dh8 Tg6 # \"a\\\"] 1. e4 {\u{7}", "weiss Kc1 schwarz Kh8 Tb1"];
    let status = command().args(["--letters", "de", "--pgn"]).arg(&path).args(problems).output();
    assert!(status.unwrap().status.success());

    let pgn = fs::read_to_string(path).unwrap();
    assert!(pgn.lines().all(|line| line.len() < 80));
    let [tags, first, _, second, ""] = pgn.split("\n\n").collect::<Vec<_>>()[..] else {
        panic!("{pgn}")
    };
    let roster = r#"[Event "\"a\\\"] 1. e4 {"]
[Site "?"]
[Date "????.??.??"]
[Round "1"]
[White "?"]
[Black "?"]
[Result "*"]"#;
    assert_eq!(tags, roster);
    for (movetext, placement) in [(first, "6kQ/8/6RK/8/8/8/8/8"), (second, "7k/8/8/8/8/8/8/1rK5")] {
        let (comment, movetext) = movetext.split_once('}').unwrap();
        assert!(comment.starts_with("{Proves the ") && comment.contains(placement), "{comment}");
        let words = movetext.strip_suffix('*').unwrap().split_whitespace();
        assert_eq!(replay(words.filter(|it| !it.ends_with('.'))).board().to_string(), placement);
    }
}

#[test]
fn each_game_of_a_pgn_says_what_it_proves() {
    let path = scratch("claims.pgn");
    let problem = "white Kc1 black Kh8 Rb1 unknown Pe4";
    let flags = ["--last-moves", "1", "--max", "2", problem, "--pgn"];
    assert!(command().args(flags).arg(&path).output().unwrap().status.success());
    let pgn = fs::read_to_string(path).unwrap().replace('\n', " ");
    let shape = r"\{Proves coloring (.) legal: (\S+), White to move. The last move can have been \S+?(b1)\S*\+\.\} (.*?)\*";
    let shape = Regex::new(shape).unwrap();
    let mut numbers = String::new();
    for (_, [number, placement, to, moves]) in shape.captures_iter(&pgn).map(|it| it.extract()) {
        let moves: Vec<&str> = moves.split_whitespace().filter(|it| !it.ends_with('.')).collect();
        assert!(moves.last().unwrap().contains(to));
        assert_eq!(replay(moves).board().to_string(), placement);
        numbers += number;
    }
    assert_eq!((numbers.as_str(), pgn.matches("[Event").count()), ("1122", 4));
}

#[test]
fn a_mate_has_its_result_and_sign() {
    let path = scratch("mate.pgn");
    let mate = "white Kh6 Ra8 black Kh8";
    let output =
        command().args(["--last-moves", "1", "--max", "1", mate, "--pgn"]).arg(&path).output();
    assert!(text(&output.unwrap().stdout).contains("a8# or ...   proved"));
    let pgn = fs::read_to_string(path).unwrap();
    assert!(pgn.contains("[Result \"1-0\"]") && pgn.trim_end().ends_with("1-0"), "{pgn}");
}
