//! The further questions: their grammar in each set of letters, and their JSON.

use chess_core::retro::{Given, Query};
use itertools::Itertools;
use piece_colors::{Grammar, Letters, notation};
use serde_json::{Value, json};

use crate::answers;
use crate::games::replay;
use crate::harness::{run_with, text};

const SMULLYAN: &str = "8/8/8/1r1b4/B7/2K5/8/3k4";
const LANGSTAFF: &str = "4k2r/8/5B1P/3R1KpP/8/8/8/8 w";

fn query(letters: Letters, line: &str) -> Query {
    Grammar::new(letters, true).entry(line).unwrap().unwrap().query
}

fn last(moves: &str) -> String {
    let query = query(Letters::En, &format!("{SMULLYAN} last={moves}"));
    notation::given(&Given::Last(query.last().to_vec()), Letters::En)
}

#[test]
fn a_move_prints_as_it_is_typed() {
    let moves = "c7xNd8=R+ e5xPd6ep Ng1-f3 O-O-O# O-O N P x - xQ =R + # * e4 e4- e4x -e4 xe4 Ne4 ep \
                 Kb8(x)a8 x=Q# fxe6 bxc3 gxh8=Q+ Nbd2 Nb-d2 R1xd2 exd6ep";
    for mv in moves.split_whitespace() {
        assert_eq!(last(mv), format!("last={mv}"));
    }
    let square = |mv: &str| {
        let pattern = query(Letters::En, &format!("{SMULLYAN} last={mv}")).last()[0];
        (pattern.from.is_some(), pattern.to.is_some())
    };
    assert_eq!(["e4", "e4-", "xe4"].map(square), [(false, true), (true, false), (false, true)]);
}

#[test]
fn moves_may_be_pasted_from_a_magazine() {
    let forms = [
        "Qh1xPh7#, O-O, e5xd6ep, =Q+",
        " Qh1×Ph7# 0-0 e5:d6 e.p. =Q+",
        "-1.Qh1xPh7# O-O -2.e5xd6ep =Q+ # title",
        "-1... Qh1xPh7#! -2. O-O e5xd6 ep -3. =Q++,",
    ];
    for form in forms {
        assert_eq!(last(form), "last=Qh1xPh7#,O-O,e5xd6ep,=Q+", "{form}");
    }
    let too_long = Grammar::default().entry(&format!("{SMULLYAN} last={}", "*,".repeat(1001)));
    assert_eq!(too_long.unwrap_err().to_string(), "last= has 1001 moves, expected at most 1000");
}

#[test]
fn moves_may_be_pasted_from_a_program_or_the_pdb() {
    let forms = [
        ("c7xd8R", "c7xd8=R"),
        ("e8Q+,e7e8q,e8(N),dxe1/R,e8=b", "e8=Q+,e7(x)e8=Q,e8=N,dxe1=R,e8=B"),
        ("Kb3*c3 e5*d6 ep. o-o-o", "Kb3xc3,e5xd6ep,O-O-O"),
        ("exd6+ e.p. exd6(ep)", "exd6ep+,exd6ep"),
        ("R: 1. Kb3xPc3+ b4xc3ep+", "Kb3xPc3+,b4xc3ep+"),
        ("R:1. ... Kb8-a8 2. Bc1xBd2", "Kb8-a8,Bc1xBd2"),
        ("R: -1.Rb8xBa8", "Rb8xBa8"),
        ("R: 1. f7-f8=D# Sg6xBh8 2. Tb1xLb2", "f7-f8=Q#,Ng6xPh8,Rb1xBb2"),
        ("Sg6xBh8", "Ng6xBh8"),
        ("R:Kb3xPc3+", "Kb3xPc3+"),
        ("R:", "Rx"),
        ("R:d4,R:,N", "Rxd4,Rx,N"),
    ];
    for (typed, meaning) in forms {
        assert_eq!(last(typed), format!("last={meaning}"), "{typed}");
    }
    let after_a_german_list = query(Letters::En, "\\pieces{wKc3, sKd1} last=R: 1. Kb3xBc3");
    assert_eq!(after_a_german_list, query(Letters::En, "wKc3 bKd1 last=Kb3xPc3"));
}

#[test]
fn half_an_origin_is_a_condition() {
    let cases = [
        ("R: 1. Kb3xPc3+ b4xc3ep+", true),
        ("Kxc3+ bxc3+", true),
        ("Kxc3+ dxc3+", false),
        ("Kbxc3", true),
        ("Kdxc3", false),
        ("K3xc3", true),
        ("K2xc3", false),
    ];
    for (moves, is_legal) in cases {
        let answer = &answers("--colored", &format!("{SMULLYAN} last={moves}"))[0];
        assert_eq!(answer["verdict"], if is_legal { "unique" } else { "none" }, "{moves}");
    }
}

#[test]
fn the_givens_follow_the_letters() {
    let english = "Ke1 Ra1h1 Bg3 add=bK,wQ,Pa7,?h4 may-castle=KQ last=c7xNd8=R+,B,P,xQ,K";
    let others = [
        (Letters::Es, "Re1 Ta1h1 Ag3 add=bR,wD,Pa7,?h4 may-castle=KQ last=c7xCd8=T+,A,P,xD,R"),
        (Letters::De, "Ke1 Ta1h1 Lg3 add=bK,wD,Ba7,?h4 may-castle=KD last=c7xSd8=T+,L,B,xD,K"),
        (Letters::Fr, "Re1 Ta1h1 Fg3 add=bR,wD,Pa7,?h4 may-castle=RD last=c7xCd8=T+,F,P,xD,R"),
    ];
    let marks = "unmoved=e1 promoted=g3 original=a1 promotions=2 mate-in=1";
    let expected = query(Letters::En, &format!("{english} {marks}"));
    assert_eq!((expected.givens().len(), expected.missing().len()), (7, 4));
    for (letters, line) in others {
        assert_eq!(query(letters, &format!("{line} {marks}")), expected);
        let men =
            expected.missing().iter().map(|man| notation::missing_man(man, letters)).join(",");
        let givens =
            expected.givens().iter().map(|given| notation::given(given, letters)).join(" ");
        let diagram = line.split(" add").next().unwrap();
        assert_eq!(query(letters, &format!("{diagram} add={men} {givens}")), expected);
    }
}

#[test]
fn the_text_follows_the_letters_and_json_does_not() {
    let line = "blancas Rg6 Pa2b2 Cd2 negras Ra1 add=wD turn=w mate-in=1";
    let output = run_with("--letters es", line.as_bytes());
    assert!(["added wDf5", "by 1.Db1#."].iter().all(|it| text(&output.stdout).contains(it)));
    let coloring = &answers("--letters es", line)[0]["colorings"][0];
    assert_eq!(coloring["placement"], "8/8/6K1/5Q2/8/8/PP1N4/k7");
    assert_eq!(coloring["keys"], json!(["Qb1#"]));
}

#[test]
fn keys_come_by_part() {
    let coloring = &answers("--colored", &format!("{LANGSTAFF} mate-in=2"))[0]["colorings"][0];
    assert_eq!(coloring["keys"], json!(["Ke6", "hxg6"]));
    let parts = json!([
        {"castling": "", "en_passant": null, "keys": ["Ke6"]},
        {"castling": "k", "en_passant": "g6", "keys": ["hxg6"]},
    ]);
    let mate = json!({"turn": "w", "convention": "pra", "decided": true, "parts": parts});
    assert_eq!(coloring["mates"], json!([mate]));
}

#[test]
fn a_missed_mate_is_never_called_illegal() {
    let line = format!("{LANGSTAFF} mate-in=1");
    let answer = &answers("--colored", &line)[0];
    assert_eq!((&answer["verdict"], &answer["without_mate"]), (&json!("none"), &json!(1)));
    let said = answer.to_string() + text(&run_with("--colored --explain", line.as_bytes()).stdout);
    assert!(!said.contains("illegal") && !said.to_lowercase().contains("no game"), "{said}");
}

#[test]
fn a_none_names_the_givens_that_decide() {
    let line = "4k3/8/8/8/8/6B1/1P1P4/4K3 unmoved=e8 original=g3";
    assert_eq!(answers("--colored", line)[0]["blame"], json!(["original=g3"]));
}

#[test]
fn each_fact_can_be_pasted_onto_the_line() {
    let line = "4k2r/8/8/6pP/8/6B1/1P1P4/4K3";
    let facts = answers("--colored --facts", line)[0]["colorings"][0]["facts"].clone();
    let facts = facts.as_array().unwrap();
    let givens = facts.iter().map(|fact| fact["given"].as_str().unwrap()).collect_vec();
    let expected = "turn=w turn=b may-castle=k last=g7-g5 promoted=g3 original=g3 promoted=h8 original=h8 \
         dead=no dead=yes";
    assert_eq!(givens.join(" "), expected);

    let lines = givens.iter().map(|given| format!("{line} {given}\n")).join("");
    for (fact, answer) in facts.iter().zip_eq(answers("--colored", &lines)) {
        let is_illegal = fact["given"] == "original=g3" || fact["given"] == "dead=yes";
        assert_eq!(fact["status"], if is_illegal { "illegal" } else { "legal" });
        assert_eq!(answer["verdict"], if is_illegal { "none" } else { "unique" });
        let game = fact["game"].as_array().map(|it| replay(it.iter().flat_map(Value::as_str)));
        assert_eq!(game.map(|end| end.board().to_string()), (!is_illegal).then(|| line.into()));
    }
}

#[test]
fn a_fact_can_be_pasted_beside_added_men_and_last_moves() {
    for line in ["k7/8/8/8/8/8/8/7K add=wR", "4k3/8/8/6pP/8/8/8/4K3 last=-,K"] {
        let coloring = &answers("--colored --facts --max 1", line)[0]["colorings"][0];
        let facts = coloring["facts"].as_array().unwrap().iter();
        let givens = facts.map(|fact| fact["given"].as_str().unwrap());
        let givens = givens.filter(|it| !it.starts_with("turn=") && !it.starts_with("dead="));
        let lines = givens.map(|given| format!("{line} {given}\n")).join("");
        let pasted = answers("--colored", &lines);
        assert!(!pasted.is_empty());
        for answer in pasted {
            assert_eq!(answer["verdict"], "unique");
            assert_eq!(answer["colorings"][0]["placement"], coloring["placement"]);
        }
    }
    assert_eq!(last("-,K last=g7-g5"), "last=g7-g5,K");
}

#[test]
fn a_mark_on_an_empty_square_needs_an_added_man_who_can_bear_it() {
    for givens in ["add=wP original=a4", "add=wRb1 unmoved=a1", "add=wR promoted=a3,a4"] {
        let entry = Grammar::default().entry(&format!("k7/8/8/8/8/8/8/7K {givens}"));
        assert!(entry.unwrap_err().to_string().starts_with("no man stands on"), "{givens}");
    }
}

#[test]
fn an_undecided_mate_claims_no_key_and_no_lost_right() {
    let line = "4k2r/8/8/Q5Pp/8/8/8/R3K2R turn=w mate-in=2";
    let answer = &answers("--colored --no-proof", line)[0];
    let mate = json!({"turn": "w", "convention": null, "decided": false, "parts": []});
    assert_eq!(answer["verdict"], "open");
    assert_eq!(answer["colorings"][0]["mates"], json!([mate]));
    let output = run_with("--colored --no-proof", line.as_bytes());
    let said = text(&output.stdout);
    assert!(said.contains("It is undecided whether White mates in 2."), "{said}");
    assert!(!said.contains("Qc7") && !said.contains("may not castle"), "{said}");
}

#[test]
fn a_fact_that_the_castling_field_denies_is_explained() {
    let answer = &answers("--colored --facts --explain", "4k2r/8/8/8/8/8/8/4K2R w - -")[0];
    assert_eq!(answer["reasons_complete"], true);
}

#[test]
fn a_printed_retroplay_can_be_pasted_onto_the_line() {
    for (position, expected) in [
        (SMULLYAN, "-1.Kb3xPc3+ b4xPc3ep+ -2.c2-c4"),
        ("k7/8/1K6/8/8/8/8/8 w dead=ignore", "-1...Kb8(x)a8"),
    ] {
        let output = run_with("--colored --retroplay", position.as_bytes());
        assert!(text(&output.stdout).contains(&format!("to move:\n  {expected}\n")));
        let answer = &answers("--colored", &format!("{position} last={expected}"))[0];
        assert_eq!(answer["colorings"][0]["status"], "legal");
    }
    let play = &answers("--colored --retroplay", SMULLYAN)[0]["colorings"][0]["retroplay"][0];
    assert_eq!(play["moves"], json!([["Kb3xPc3+"], ["b4xPc3ep+"], ["c2-c4"]]));
    assert_eq!((&play["turn"], &play["fork_proved"]), (&json!("b"), &json!(true)));
}

#[test]
fn men_are_settled_though_the_list_is_cut() {
    let answer = &answers("--max 2", "white Kc1 black Kh8 Rb1 unknown Sb3d4 Pe4")[0];
    assert_eq!(answer["settled"], json!({"white": ["b3"], "black": []}));
    assert_eq!((&answer["unsettled"], &answer["cuts"]), (&Value::Null, &json!(["max-colorings"])));
}

#[test]
fn a_verdict_names_every_cause() {
    let output = run_with("--brief --max 2 --last-moves 1", b"white Kc1 black Kh8 unknown Sd4 Pe4");
    let verdict = "incomplete (--max 2, there may be more colorings and last moves)";
    assert!(text(&output.stdout).contains(verdict), "{}", text(&output.stdout));
}

#[test]
fn a_proof_game_of_over_fifty_quiet_moves_is_pointed_out() {
    let says_so = |count: usize| {
        let last = vec!["R-"; count].join(",");
        let line = format!("6rk/6pp/8/8/8/8/PP6/KR6 w last={last}");
        let output = run_with("--colored --brief", line.as_bytes());
        let answer = text(&output.stdout);
        (answer.contains("legal, proved"), answer.contains("fifty-moves=yes forbids that"))
    };
    assert_eq!(says_so(2), (true, false));
    assert_eq!(says_so(101), (true, true));
}
