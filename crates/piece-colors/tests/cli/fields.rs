//! A FEN's fields: exact, or open where a diagram program wrote them.

use piece_colors::{Grammar, Letters};
use serde_json::{Value, json};

use crate::answers;
use crate::harness::{run_with, text};

const AMELUNG: &str = "7R/7p/5P1k/4PKpP/8/8/8/8";
const LANGSTAFF: &str = "4k2r/8/5B1P/3R1KpP/8/8/8/8";
const MATE_BY_CASTLING: &str = "8/8/8/8/8/8/7R/k3K2R";
/// After Buchanan, 2001: it is dead unless White may castle.
const ALIVE_BY_CASTLING: &str = "8/8/2Q1N3/3B4/2PP4/3Nk2P/2P5/B2RK2R";
/// The last move may have been g7-g5, or another.
const DOUBLE_STEP: &str = "7k/8/8/6pP/8/8/8/K7";

fn answer(flags: &str, line: &str) -> Value {
    answers(&format!("--colored {flags}"), line).remove(0)
}

#[test]
fn a_diagram_programs_fields_are_no_condition() {
    let keys = |placement, moves| {
        answer("", &format!("{placement} w - - 0 1 mate-in={moves}"))["colorings"][0]["keys"].take()
    };
    assert_eq!(keys(LANGSTAFF, 2), json!(["Ke6", "hxg6"]));
    assert_eq!(keys(MATE_BY_CASTLING, 1), json!(["O-O#"]));
    assert_eq!(answer("", &format!("{AMELUNG} w - - 0 1"))["colorings"][0]["status"], "legal");
}

#[test]
fn only_the_counts_0_1_open_the_fields() {
    let query = |fields| {
        let line = format!("r3k2r/8/8/3pP3/8/8/8/R3K2R {fields}");
        Grammar::new(Letters::En, true).entry(&line).unwrap().unwrap().query
    };
    let pairs = [
        ("w - - 0 1", "turn=w"),
        ("w Kq - 0 1", "w may-castle=Kq"),
        ("w Kq - 0 1; id \"x\";", "w may-castle=Kq"),
        ("w K - 0 1 may-castle=q", "w may-castle=Kq"),
        ("w - d6 0 1", "w ? d6"),
        ("w Kq - 0 2", "w Kq -"),
        ("w Kq - 1 1", "w Kq -"),
        ("w Kq - 0", "w Kq -"),
        ("w Kq - ? ?", "w Kq -"),
        ("w Kq ?", "w Kq"),
        ("? ? ?", ""),
        ("- - - - -", ""),
    ];
    for (fields, meaning) in pairs {
        assert_eq!(query(fields), query(meaning), "{fields}");
    }
    assert_ne!(query("w - -"), query("w"));
}

#[test]
fn each_reading_names_the_other_if_that_answers_otherwise() {
    let cases = [
        ("", AMELUNG, "", "colorings", ["no game fits", "a game fits"]),
        ("", ALIVE_BY_CASTLING, "", "colorings", ["no game fits", "a game fits"]),
        ("", LANGSTAFF, "mate-in=2", "keys", ["the key is Ke6", "the keys are Ke6 and hxg6"]),
        ("--last-moves 1", DOUBLE_STEP, "", "last_moves", ["the last moves differ"; 2]),
        ("--facts", MATE_BY_CASTLING, "", "facts", ["the facts differ"; 2]),
        ("", DOUBLE_STEP, "last=g7-g5", "colorings", ["no game fits", "a game fits"]),
        ("", MATE_BY_CASTLING, "unmoved=e1,h1", "colorings", ["no game fits", "a game fits"]),
        ("", AMELUNG, "unknown=e5", "colorings", ["the colorings differ"; 2]),
        ("--retroplay", "7k/5K2/7P/6pP/8/8/8/8", "", "retroplay", ["the retro-play differs"; 2]),
    ];
    for (flags, placement, givens, changes, [if_exact, if_open]) in cases {
        let hints = [
            (
                "w - - 0 1",
                "w - -",
                format!("exact FEN fields {if_exact}: type \"w - -\" without \"0 1\""),
            ),
            ("w - -", "w - - 0 1", format!("open FEN fields {if_open}: type \"w - - 0 1\"")),
        ];
        for (typed, other, hint) in hints {
            let line = format!("{placement} {typed} {givens}");
            let hint =
                json!({"fields": other, "changes": changes, "text": format!("With {hint}.")});
            assert_eq!(answer(flags, &line)["other_reading"], hint, "{flags} {line}");
        }
    }
}

#[test]
fn the_text_and_the_brief_line_tell_it_too() {
    let hints = [
        ("w - -", "With open FEN fields the key is O-O#: type \"w - - 0 1\".\n"),
        (
            "w - - 0 1",
            "With exact FEN fields there is no solution: type \"w - -\" without \"0 1\".\n",
        ),
    ];
    for (fields, hint) in hints {
        for flags in ["--colored", "--colored --brief"] {
            let output =
                run_with(flags, format!("{MATE_BY_CASTLING} {fields} mate-in=1").as_bytes());
            assert!(text(&output.stdout).contains(hint), "{}", text(&output.stdout));
        }
    }
}

#[test]
fn nothing_is_said_where_the_readings_agree() {
    let lines = [
        ("", DOUBLE_STEP, ""),
        ("--no-proof", DOUBLE_STEP, ""),
        ("--last-moves 1", MATE_BY_CASTLING, ""),
        ("--max 2", DOUBLE_STEP, "add=wN"),
        ("", "k7/8/1K6/8/8/8/8/7R", "mate-in=1"),
        ("", "4k2r/R7/4K3/8/8/8/8/8", "mate-in=0"),
        // Nothing is established without time.
        ("--time-limit 0", LANGSTAFF, "mate-in=2"),
    ];
    for (flags, placement, givens) in lines {
        for fields in ["w - -", "w - - 0 1"] {
            let line = format!("{placement} {fields} {givens}");
            assert_eq!(answer(flags, &line)["other_reading"], Value::Null, "{flags} {line}");
        }
    }
}

#[test]
fn a_typeset_dash_is_a_plain_one() {
    for rest in ["w - -", "w - - 0 1 mate-in=2", "w may-castle=k last=g7-g5"] {
        let line = format!("{LANGSTAFF} {rest}");
        for dash in ["–", "—", "−", "‑"] {
            assert_eq!(answer("", &line.replace('-', dash)), answer("", &line));
        }
    }
}
