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
