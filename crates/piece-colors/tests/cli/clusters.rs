//! Illegal clusters in JSON, as games, in a picture and on one line.

use serde_json::json;

use super::*;

/// After T. R. Dawson.
const PAWNS: &str = "8/6k1/8/8/8/2K5/8/8 add=bP,bPd4 cluster=yes";
const CLUSTER: &str = "8/6k1/8/8/1p1p4/2K5/8/8";

#[test]
fn a_cluster_has_its_reason_and_a_game_for_each_removal() {
    let answer = &answers("--colored", PAWNS)[0];
    assert_eq!((&answer["verdict"], &answer["complete"]), (&json!("unique"), &json!(true)));
    assert_eq!(answer["other_placements"], json!({"legal": 44, "illegal_removal": 0, "open": 0}));
    let cluster = &answer["clusters"][0];
    assert_eq!([&cluster["placement"], &cluster["status"]], [CLUSTER, "illegal"]);
    assert_eq!(cluster["reason"]["cases"][0]["rule"], "impossible-check");
    for (index, (square, check)) in [("b4", "d4+"), ("d4", "b4+")].into_iter().enumerate() {
        let removal = &cluster["removals"][index];
        let last = removal["game"].as_array().unwrap().last().unwrap();
        assert!(removal["square"] == square && last.as_str().unwrap().ends_with(check));
    }
}

#[test]
fn what_is_not_decided_in_time_is_counted() {
    let answer = &answers("--colored --steps 30000", PAWNS)[0];
    let counts = answer["other_placements"].as_object().unwrap().values();
    let all: u64 = counts.filter_map(Value::as_u64).sum();
    assert_eq!((&answer["verdict"], &answer["cuts"], all), (&json!("open"), &json!(["time"]), 45));
    assert_eq!(answer["undecided_clusters"][0]["placement"], CLUSTER);
}

#[test]
fn the_other_outputs_show_the_cluster() {
    let printed = |flags| text(&run_with(flags, PAWNS.as_bytes()).stdout).to_string();
    assert!(printed("--colored --brief").ends_with(&format!("cluster, proved; {CLUSTER}\n")));
    assert!(printed("--colored --pgn -").contains("{Proves the position without Pb4 legal:"));
    assert_eq!(printed("--colored --svg -").matches("href=\"#Pawn\"").count(), 2);
}
