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
