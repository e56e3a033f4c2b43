//! Tests of the real binary.

#[path = "../../../fixtures/harness.rs"]
mod harness;

#[test]
fn it_streams() {
    harness::assert_streams("Ra4\n3 Tb7 Tg1 Rh8\n", "Ta1\n");
}

#[test]
fn a_line_may_have_any_length() {
    let output = harness::run("Ra4 3 Tb7 Tg1 Rh8 ".repeat(20_000).as_bytes());
    assert_eq!(harness::text(&output.stdout), "Ta1\n".repeat(20_000));
}

#[test]
fn a_fault_deep_in_a_long_input_names_its_line() {
    let input = "Ra4\r\n3 Tb7 Tg1 Rh8\r\n".repeat(20_000) + "Ra4\r\n2 Ta8 Rh8\r\n";
    let output = harness::run(input.as_bytes());
    assert_eq!(harness::text(&output.stdout), "Ta1\n".repeat(20_000));
    assert!(harness::text(&output.stderr).starts_with("mate-in-one: line 40001: "));
}
