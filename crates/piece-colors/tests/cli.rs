//! Tests of the real binary.

#[path = "../../../fixtures/harness.rs"]
mod harness;

#[path = "cli/clusters.rs"]
mod clusters;
#[path = "cli/cooks.rs"]
mod cooks;
#[path = "cli/explanations.rs"]
mod explanations;
#[path = "cli/fields.rs"]
mod fields;
#[path = "cli/files.rs"]
mod files;
#[path = "cli/forms.rs"]
mod forms;
#[path = "cli/games.rs"]
mod games;
#[path = "cli/givens.rs"]
mod givens;
#[path = "cli/last_moves.rs"]
mod last_moves;
#[path = "cli/latex.rs"]
mod latex;
#[path = "cli/pictures.rs"]
mod pictures;
#[path = "cli/rebuses.rs"]
mod rebuses;
#[path = "cli/runs.rs"]
mod runs;
#[path = "cli/versions.rs"]
mod versions;

use std::fs;
use std::path::PathBuf;

use harness::{command, run_with, text};
use serde_json::Value;

const HUSSERL: &str = "6KQ/8/6RK/8/8/8/8/8";

/// The JSON answers to some good input.
fn answers(flags: &str, input: &str) -> Vec<Value> {
    let output = run_with(&format!("--json {flags}"), input.as_bytes());
    assert_eq!((text(&output.stderr), output.status.code()), ("", Some(0)));
    text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A path for a test to write to, where no file is yet.
fn scratch(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_file(&path).ok();
    path
}

#[test]
fn a_diagram_may_be_an_argument_with_or_without_quotes() {
    let expected = run_with("--json --no-proof", HUSSERL.as_bytes()).stdout;
    let (fen, list) = (format!("{HUSSERL} w - - 0 1 turn=b"), "Kg8h6 Qh8 Rg6");
    let forms: [(Vec<&str>, usize); 7] = [
        (vec![HUSSERL], 1),
        (vec![&fen], 1),
        (fen.split(' ').collect(), 1),
        (list.split(' ').collect(), 1),
        (vec!["pieces", "Kh6", "Kg8", "unknown", "Qh8", "Rg6", "turn=b"], 1),
        (vec![HUSSERL, HUSSERL, "turn=b"], 2),
        (vec![list, list, "latin-1-comment.in"], 3),
    ];
    for (words, times) in forms {
        let output = command().args(["--json", "--no-proof"]).args(&words).output().unwrap();
        assert_eq!(text(&output.stdout), text(&expected).repeat(times), "{words:?}");
    }
}

#[test]
fn a_faulty_argument_is_blamed_as_what_it_looks_like() {
    let complaint = |argument| command().arg(argument).output().unwrap().stderr;
    let ranks = "piece-colors: line 1: the board has 7 ranks, expected 8\n";
    assert_eq!(text(&complaint("K7/8/8/8/8/8/7K")), ranks);
    assert!(
        text(&complaint("a/b/c/d/e.in")).starts_with("piece-colors: a/b/c/d/e.in: cannot read")
    );
}

#[test]
fn wrong_usage_has_status_2() {
    let flags = [
        "--max 0",
        "--max many",
        "--time-limit=-1",
        "--time-limit nan",
        "--last-moves 1001",
        "--letters it",
        "--why i9",
        "--why g2 --explain",
        "--brief --json",
        "--brief --explain",
        "--no-solution",
        "--vary --no-proof",
        "--black-and-white",
        "--latex - --pgn /dev/null --svg -",
    ];
    for flags in flags {
        let output = run_with(flags, HUSSERL.as_bytes());
        assert_eq!((output.stdout.len(), output.status.code()), (0, Some(2)), "{flags}");
    }
}

#[test]
fn the_line_after_one_that_is_too_long_is_answered() {
    let input = format!("{}\r\n{HUSSERL}\r\nnonsense\r\n", "8".repeat(300_000));
    let output = run_with("--json --no-proof", input.as_bytes());
    assert_eq!((text(&output.stdout).lines().count(), output.status.code()), (1, Some(1)));
    let faults: Vec<&str> = text(&output.stderr).lines().collect();
    assert_eq!(faults[0], "piece-colors: line 1: the line is longer than 64 KiB");
    assert!(faults.len() == 2 && faults[1].starts_with("piece-colors: line 3: "), "{faults:?}");
}

#[test]
fn each_line_of_noise_is_answered_or_refused() {
    let pieces: Vec<&[u8]> =
        "8/8/8/ K7/8/8/8/8/8/8/7k K e4 a1 h8 Ka1h8 white black unknown turn w b \
                              = , - / KQkq e3 0 é ß İ ♔ \u{0}"
            .split(' ')
            .map(str::as_bytes)
            .chain([&b" "[..], b" ", b" ", b" ", b"\xff", b"\xc3"])
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut line = |_| {
        let start = [&b"K7/8/8/8/4P3/8/8/7k "[..], b"Ka1h8 ", b"8", b"K"][random.usize(..4)];
        let rest = (0..random.usize(..9)).map(|_| pieces[random.usize(..pieces.len())]);
        [start].into_iter().chain(rest).chain([&b"\n"[..]]).collect::<Vec<_>>().concat()
    };
    const LINES: usize = 5_000;
    for flags in ["", "--colored", "--letters de", "--rebus"] {
        let input: Vec<u8> = (0..LINES).flat_map(&mut line).collect();
        let output = run_with(&format!("--json --no-proof --time-limit 0 {flags}"), &input);
        let (answers, faults) = (text(&output.stdout).lines(), text(&output.stderr).lines());
        assert!(faults.clone().all(|fault| fault.starts_with("piece-colors: line ")));
        assert_eq!((answers.count() + faults.count(), output.status.code()), (LINES, Some(1)));
    }
}
