//! Tests of the real binary.

#[path = "../../../fixtures/harness.rs"]
mod harness;

use std::io::Write;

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

#[test]
fn a_wrong_count_is_named_whatever_fault_it_leads_to() {
    let high = |says: u32, has: u32| {
        format!(
            "line 2: the count says {says} white pieces, but the case has {has}: \
             the king on line 3 starts the next case"
        )
    };
    let low = |spare| format!("line 2: the count says 2 white pieces, but {spare:?} is one more");
    for (first, second_king, fault) in [
        ("Ra4\n4 Tb7 Tg1 Rh8", "Rf5", high(4, 3)),
        ("Ra4\n9 Tb7 Tg1 Rh8", "Rf5", high(9, 3)),
        ("Ra4\n4 Tb7 Tg1 Rh8", "Rb7", high(4, 3)),
        ("Ra4\n4 Tb7 Tg1 Rh8", "Kf5", high(4, 3)),
        ("Ka4\n4 Rb7 Rg1 Kh8", "Rf5", high(4, 3)),
        ("Ra4\n3 Tb7 Tg1", "Rf5", high(3, 2)),
        ("Ra4\n2 Tb7 Rh8 Tg1", "Rf5", low("Tg1")),
        ("Ra4\n2 Tb7 Tg1 Rh8", "Rf5", low("Rh8")),
        ("Ka4\n2 Kh8 Rg1 Rb7", "Rf5", low("Rb7")),
        ("Ra4\n2 Ta8 Rh8 Ca6", "Rf5", low("Ca6")),
        // These counts are right.
        ("Ra4\n3 Tb7 Rg1 Rh8", "Rf5", "line 1: White has more than one king".into()),
        ("Ra4\n2 Ta8 Tg1", "Rf5", "line 1: the black king is already attacked from a8".into()),
        (
            "Ra4\n3 Tb7 Tg1 Rh8",
            "",
            "line 4: expected the black king, such as Ra4 or Ka4, found \"3\"".into(),
        ),
    ] {
        let output = harness::run(format!("{first}\n{second_king}\n3 Dc7 Da1 Rh5\n").as_bytes());
        assert_eq!(harness::text(&output.stderr), format!("mate-in-one: {fault}\n"), "{first}");
    }
}

#[test]
fn a_bad_case_is_refused_while_the_input_is_open() {
    let mut child = harness::spawn(&[]);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"Ra4\n2 Ta8 Rh8\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
