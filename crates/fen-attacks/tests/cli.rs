//! Tests of the real binary.

#[path = "../../../fixtures/harness.rs"]
mod harness;

#[test]
fn it_streams() {
    harness::assert_streams("8/8/8/8/8/8/8/8\n", "64\n");
}

#[test]
fn a_line_may_have_64_kib_and_no_more() {
    let line = |length: usize| format!("1\r\n8/8/8/8/8/8/8/8{}\r\n", " ".repeat(length - 15));
    assert_eq!(harness::run(line(65_536).as_bytes()).stdout, b"64\n");
    let refusal = harness::run(line(65_537).as_bytes()).stderr;
    assert_eq!(harness::text(&refusal), "fen-attacks: line 2: the line is longer than 64 KiB\n");
}

#[test]
fn faults_deep_in_a_long_input_name_their_line() {
    let boards = "r2p2P1/8/8/8/8/8/8/8\n".repeat(20_000);
    for (input, answers, fault) in [
        (format!("{boards}8/8\n{boards}"), 20_000, "line 20001: the board has 2 ranks, expected 8"),
        (
            format!("15000\n{boards}"),
            15_000,
            "line 15002: the count says 15000 boards, but the input has 20000",
        ),
    ] {
        let output = harness::run(input.as_bytes());
        assert_eq!(harness::text(&output.stdout), "50\n".repeat(answers));
        assert_eq!(harness::text(&output.stderr), format!("fen-attacks: {fault}\n"));
    }
}

#[test]
fn common_slips_are_named() {
    let spaces = "the placement has white space in it, and may have none";
    let no_slashes = "the ranks are parted by white space, expected slashes";
    for (line, fault) in [
        ("1 8/8/8/8/8/8/8/8", "\"1\" stands before the board: a count needs a line of its own"),
        (
            "FEN: 8/8/8/8/8/8/8/8",
            "\"FEN:\" stands before the board: a line starts with its placement",
        ),
        ("rnbqkbnr / pppppppp / 8 / 8 / 8 / 8 / PPPPPPPP / RNBQKBNR w", spaces),
        ("rnbqkbnr / pppppppp / 8", spaces),
        ("8/ 8/ 8/ 8/ 8/ 8/ 8/ 8", spaces),
        ("8/8/8/3 Q 4/8/8/8/8", spaces),
        ("rnbqkbnr pppppppp 8 8 8 8 PPPPPPPP RNBQKBNR", no_slashes),
        ("8/8/8/8/8/8/8 w - - 0 1", "the board has 7 ranks, expected 8"),
        ("8/8/8/8/8/8/8/8\0w", "'\\0' is not a piece letter or a digit from 1 to 8"),
    ] {
        for (before, number) in [("", 1), ("8/8/8/8/8/8/8/8\n", 2)] {
            let output = harness::run(format!("{before}{line}\n").as_bytes());
            let expected = format!("fen-attacks: line {number}: {fault}\n");
            assert_eq!(harness::text(&output.stderr), expected, "{line}");
        }
    }
}

#[test]
fn long_runs_of_lines_in_any_form_keep_their_answers_and_numbers() {
    let boards = [("r2p2P1/8/8/8/8/8/8/8", "50\n"), ("8/8/8/8/8/8/8/8", "64\n")];
    let ends = ["\n", " w KQkq - 0 1\n", "/\n", "/\tb\n\n  ", " c0 \"1/2-1/2\";\n"];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut input, mut answers) = (String::new(), String::new());
    for forms in [1, 2, 4, 1, 5, 4] {
        for _ in 0..2000 {
            let (board, answer) = boards[random.usize(..2)];
            input.extend([board, ends[random.usize(..forms)]]);
            answers += answer;
        }
    }
    let line = input.matches('\n').count() + 1;
    input += "8/8/8/8/8/8/8/8 w 8/8/8/8/8/8/8/8\n8/8/8/8/8/8/8/8\n";
    let output = harness::run(input.as_bytes());
    assert_eq!(harness::text(&output.stdout), answers);
    let fault = format!("fen-attacks: line {line}: two boards on one line\n");
    assert_eq!(harness::text(&output.stderr), fault);
}
