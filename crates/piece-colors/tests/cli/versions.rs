//! `--vary`.

use serde_json::json;

use super::*;

#[test]
fn each_line_can_be_asked_as_it_is() {
    let line = "6kQ/8/6RK/8/6N1/8/8/8 b - - unknown=g4,g6 original=g6 last=P";
    let answer = &answers("--vary --colored", line)[0];
    assert_eq!(
        (&answer["vary"]["idle"], &answer["vary"]["by_check"]),
        (&json!(["g4", "g6"]), &json!(["g4", "g6"]))
    );
    let versions = answer["variations"].as_array().unwrap();
    assert_eq!(json!(versions.len()), answer["vary"]["sound"]);
    let versions: Vec<&Value> = versions.iter().step_by(5).collect();
    let lines: Vec<&str> = versions.iter().map(|it| it["line"].as_str().unwrap()).collect();
    for flags in ["--colored --no-proof", "--no-proof"] {
        for (again, version) in answers(flags, &lines.join("\n")).iter().zip(&versions) {
            let found = (&again["verdict"], &again["colorings"][0]["placement"]);
            assert_eq!(found, (&json!("unique"), &version["placement"]), "{version}");
        }
    }
}
