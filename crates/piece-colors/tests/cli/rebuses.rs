//! Rebuses in JSON and in a picture.

use serde_json::json;

use super::*;

const SCHOLARS_MATE: &str = "t1särs1t/llll1Äll/2e2e2/4l3/2S1L3/8/LLLL1LLL/TES1R1ET";

#[test]
fn each_placement_says_what_the_letters_mean() {
    let swap =
        |c: char| if c.is_uppercase() { c.to_lowercase().next() } else { c.to_uppercase().next() };
    let swapped: String = SCHOLARS_MATE.chars().filter_map(swap).collect();
    for (rebus, capitals) in [(SCHOLARS_MATE, "w"), (&swapped, "b")] {
        let answer = &answers("--rebus --letters es --explain", rebus)[0];
        assert_eq!([&answer["diagram"], &answer["verdict"]], [rebus, "unique"]);
        let only = &answer["colorings"][0];
        assert_eq!(only["placement"], "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR");
        let letters = json!({"R": "K", "Ä": "Q", "T": "R", "S": "B", "E": "N", "L": "P"});
        assert_eq!((&only["letters"], &only["capitals"]), (&letters, &json!(capitals)));
        let reasons = answer["reasons"].as_array().unwrap();
        assert!(reasons.iter().any(|it| it["shows"] == "capitals" && it["capitals"] == capitals));
    }
}

#[test]
fn the_question_is_drawn_in_its_letters() {
    let output = run_with("--rebus --no-solution --svg -", SCHOLARS_MATE.as_bytes());
    let picture = text(&output.stdout);
    assert_eq!([">Ä<", ">l<", "#Pawn"].map(|it| picture.matches(it).count()), [1, 7, 0]);
}
