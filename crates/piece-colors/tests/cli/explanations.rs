//! What an explanation covers, and how long it is. `chess-core` checks what it claims.

use chess_core::retro::{Cut, Monitor};
use itertools::Itertools;
use piece_colors::{Answer, Grammar, Letters, Request, summary};
use serde_json::Value;

use super::answers;
use super::harness::{run_with, text};

fn reasons(flags: &str, line: &str) -> Vec<Value> {
    let answer = answers(flags, line).remove(0);
    assert_eq!(answer["reasons_complete"], true, "{line}");
    answer["reasons"].as_array().unwrap().clone()
}

/// The texts of the steps that show one kind of thing.
fn showing(kind: &str, flags: &str, line: &str) -> String {
    let steps = reasons(&format!("--colored --no-proof {flags}"), line);
    steps.iter().filter(|it| it["shows"] == kind).map(|it| it["text"].as_str().unwrap()).join("\n")
}

#[test]
fn husserl_leads_with_the_idea_and_takes_ten_lines_at_most() {
    for (diagram, idea, key) in [
        ("B1KRN3/PP6/2QK1R2/8/8/8/8/8", "Double check by promotion", "c7xd8=R"),
        ("6KQ/8/6RK/8/8/8/8/8", "Double check by promotion", "g7xh8=Q"),
        ("6KQ/6R1/7K/8/8/8/8/8", "Check by promotion", "h7-h8=Q"),
    ] {
        let output = run_with("--explain --no-proof", diagram.as_bytes());
        let steps = text(&output.stdout).trim_end().rsplit("\n\n").next().unwrap();
        assert!(steps.starts_with(&format!("1. {idea}: ")) && steps.contains(key), "{steps}");
        assert!(steps.lines().count() <= 10, "{steps}");
    }
}

#[test]
fn all_that_an_answer_claims_is_explained() {
    const SMULLYAN: &str = "8/8/8/1r1b4/B7/2K5/8/3k4";
    for (kind, flags, line, words) in [
        ("turn", "", "8/8/8/8/8/8/PP6/K1k5", "White is in retro-stalemate"),
        ("last-move", "--last-moves 1", SMULLYAN, "White's last move was Kb3xPc3"),
        ("last-move", "--retroplay", SMULLYAN, "White's move was c2-c4"),
        ("excluded", "--facts", "4k3/8/8/8/8/6B1/1P1P4/4K3", "the bishop from c1, but cannot be"),
        ("only-listed", "", "8/8/8/1r1b4/B7/8/8/3k4 add=wK", "Only wKc3 can be added"),
        ("no-other-mate", "", "8/8/6K1/8/8/8/PP1N4/k7 add=wQ turn=w mate-in=1", "is illegal:"),
    ] {
        let told = showing(kind, &format!("--explain {flags}"), line);
        assert!(told.contains(words), "{line}: {told}");
    }
}

#[test]
fn why_may_ask_about_the_square_of_a_missing_man() {
    let told = showing("only-listed", "--why c3", "8/8/8/1r1b4/B7/8/8/3k4 add=?c3");
    assert!(told.starts_with("Only wKc3 can be added."), "{told}");
}

#[test]
fn a_mate_that_the_time_left_untested_is_no_find() {
    let entry = Grammar::default().entry("white Kb6 black Ka8 add=wRh1 turn=w mate-in=3");
    let mut answer =
        Answer::search(entry.unwrap().unwrap(), Request::default(), &Monitor::default());
    assert_eq!(summary::verdict(&answer, Letters::En), "one placement, proved");
    let coloring = &mut answer.solution.colorings[0];
    (coloring.mates, coloring.game) = (Vec::new(), None);
    assert_eq!(summary::verdict(&answer, Letters::En), "one placement, with the mate undecided");
}

#[test]
fn colorings_with_the_same_argument_share_it() {
    let output = run_with("--explain --no-proof --max 3", b"3BKN1K/PPPPRP1P/4P1P1/8/8/8/8/8");
    let told = text(&output.stdout);
    assert_eq!(told.matches("is to move.").count(), 1, "{told}");
    assert!(told.contains("In colorings 1, 2 and 3: "), "{told}");
}

fn prose(flags: &str, line: &str) -> String {
    text(&run_with(flags, line.as_bytes()).stdout).split_whitespace().join(" ")
}

#[test]
fn a_caged_king_is_given_no_square_that_a_pawn_at_home_attacks() {
    let told = prose("--colored --explain", "8/8/8/8/8/6P1/6P1/R3K2k w Q -");
    assert!(told.contains("Kh1 can get back no further than g1 and h2."), "{told}");
    assert!(
        told.contains("Kh3-h2 would mean kings side by side, or an illegal check from Pg2."),
        "{told}"
    );
}

#[test]
fn the_solution_is_shown_to_escape_where_its_rivals_fail() {
    let told = prose("--colored --explain", "8/8/6K1/8/8/8/PP1N4/k7 add=wQ turn=w mate-in=1");
    assert!(
        told.contains("Solution, White to move")
            && told.contains("in double check from d2 and f5, which only -2.Ne4-d2"),
        "{told}"
    );
}

#[test]
fn a_reason_leaves_no_gap_that_a_reader_sees() {
    for (line, words) in [
        ("r3k3/ppp1p1pp/8/8/8/8/8/R1R1K2R b q -", "or a new rook beside the king"),
        ("8/8/8/8/7P/4PPkr/3PP1bR/4bRKn", "dead end, as with Kf4-g3 above"),
        ("2b4r/p2p1pp1/2p1r2p/1p2q1k1/P1Nnp3/8/1PPPPPPP/R1B1KQ1R w - -", "caged with Ke1 by"),
        (
            "r3k3/2p1p1pN/2PpP2p/3R4/2b5/P1PQ4/1P1P4/4K2R may-castle=Kq",
            "or pawns who moved just once, or means a check to Ke8 (as from d7 or f7)",
        ),
        // From h5 the queen would give check already, whatever she takes.
        ("b1Kn4/Q2pb2N/Q1p2rNk/qp1bPnQ1/5Q1P/r4BR1/2P5/RR1n2Q1 b - -", "in check already. "),
    ] {
        let told = prose("--colored --explain --last-moves 1", line);
        assert!(told.contains(words), "{told}");
    }
}

#[test]
fn a_search_for_one_man_starts_from_what_plain_steps_show() {
    // By A. Kornilov, 1996.
    let told = prose("--why d8 --no-proof", "QN1B3B/KRPPPPP1/RPB2KPQ/PP1NPPPN/P1P1P3/6RR/7P/8");
    assert!(told.contains("refutes all 16 colorings"), "{told}");
}

#[test]
fn a_proof_is_not_said_to_be_out_of_time() {
    let mut request = Request::default();
    request.options.retroplay = true;
    let entry = Grammar::default().entry("wKc3 wBa4 bKd1 bRb5 bBd5").unwrap().unwrap();
    let mut answer = Answer::search(entry, request, &Monitor::default());
    answer.solution.cuts.push(Cut::Time);
    answer.solution.colorings[0].retroplay[0].is_fork_proved = false;
    let verdict = "legal, proved; more of the retro-play may be forced (out of time)";
    assert_eq!(summary::verdict(&answer, Letters::En), verdict);
}

#[test]
fn a_long_refutation_is_told_once() {
    // By A. Kornilov, 1996.
    let told = prose("--explain --no-proof", "QN1B3B/KRPPPPP1/RPB2KPQ/PP1NPPPN/P1P1P3/6RR/7P/8");
    assert_eq!(told.matches("are caged by").count(), 1, "{told}");
    assert!(told.contains("the cage cannot be opened, as in step 11."), "{told}");
}

#[test]
fn a_capture_that_works_is_not_listed_among_those_that_fail() {
    let told = prose("--colored --explain --last-moves 1", "8/8/8/1r1b4/B7/2K5/8/3k4");
    assert!(told.contains("Before Kb3-c3 (with or without taking any man but a pawn),"), "{told}");
}

#[test]
fn an_obstacle_is_named_unasked_unless_only_verdicts_are_wanted() {
    const LINE: &str = "r1bqkb1r/pp3ppp/3pp3/8/2N2P1P/n2B2PN/PBPP4/R1BQKn1R w KQkq";
    let is_named = |flags| prose(flags, LINE).contains("The nearest try");
    assert!(is_named("--colored") && !is_named("--colored --no-proof"));
}

#[test]
fn castlings_are_not_promised_for_either_turn() {
    const CAVEAT: &str = "Castling may depend on who is to move.";
    let told = |turn| prose("--colored --facts", &format!("4k2r/8/8/8/8/6B1/1P1P4/R3K3 {turn}"));
    assert!(told("").contains(CAVEAT) && !told("turn=b").contains(CAVEAT), "{}", told(""));
}

#[test]
fn no_victim_is_blamed_where_men_shut_each_other_out() {
    for line in [
        "rn1qkbnr/B1pppppp/1p6/p7/P7/1P6/b1PPPPPP/RN1QKBNR",
        "rn1qkbnr/B1ppppp1/1p4p1/p7/P7/1P6/b1PPPPPP/RN1QKB1R",
    ] {
        let told = prose("--colored", line);
        assert!(
            told.contains("The order of the pawns' moves") && !told.contains("victim"),
            "{told}"
        );
    }
}

#[test]
fn men_who_never_moved_are_not_free_for_tempi() {
    let unmoved = "unmoved=a1,b1,c1,d1,e1,f1,g1,h1,a8,b8,c8,d8,e8,f8,g8,h8";
    let line =
        format!("rnbqkbnr/1pppp1pp/8/p7/5p2/7P/PPPPP3/RNBQKBNR promotions=0 last=x {unmoved}");
    let told = prose("--colored --explain", &line);
    assert!(told.contains("Proof game") && !told.contains("releases the position"), "{told}");
}

#[test]
fn a_tight_position_has_its_solution_in_either_colors() {
    for (line, side, start) in [
        ("2b4n/1ppppp2/1p2N1p1/8/7N/3RPPPB/2RRPQ1P/3K1rnk", "b", "g2xRf1=R+"),
        ("3k1RNK/2rrpq1p/3rpppb/7n/8/1P2n1P1/1PPPPP2/2B4N", "w", "g7xRf8=R+"),
    ] {
        let release = &answers("--colored --retroplay", line)[0]["release"];
        let moves = release["moves"].as_array().unwrap();
        assert_eq!((&moves[0]["move"], &moves[9]["move"]), (&start.into(), &"O-O-O+".into()));
        assert!(moves.iter().all(|it| it["forced"] == true), "{release}");
        assert_eq!((&release["determined"], &release["opening"]), (&10.into(), &8.into()));
        assert_eq!(release["short_of_tempi"][0], side);
        assert_eq!(release["tries"].as_array().unwrap().len(), 3);
        assert!(release["text"].as_str().unwrap().split(' ').count() < 220, "{release}");
    }
    assert!(answers("--colored --retroplay", "4k3/8/8/8/8/8/8/R3K3")[0]["release"].is_null());
}

#[test]
fn the_retro_play_of_a_solution_can_be_given_as_the_last_moves() {
    let line = "2b4n/1ppppp2/1p2N1p1/8/7N/3RPPPB/2RRPQ1P/3K1rnk";
    let release = &answers("--colored --retroplay", line)[0]["release"];
    let (_, rest) = release["text"].as_str().unwrap().split_once("single moves: ").unwrap();
    let pasted = format!("{line} last={}", rest.lines().next().unwrap());
    assert_eq!(answers("--colored", &pasted)[0]["colorings"][0]["status"], "legal", "{pasted}");
}

#[test]
fn a_lost_pawn_who_may_stand_in_for_a_victim_is_not_said_to_be_taken() {
    let told = prose("--colored", "rn1qkbnr/2pppppp/2p5/8/8/1P2P3/1PPPP1PP/1NBQKBNR");
    assert!(told.contains("whichever it was, accounts for Black's a-pawn"), "{told}");
}

#[test]
fn several_pawns_wait_in_the_plural() {
    let told = prose("--colored", "rnb1k1n1/pp1ppppp/3p4/8/8/1P3P2/1PPP2P1/RNBQK1NR");
    assert!(told.contains("They could not leave their files until Black's c-pawn"), "{told}");
}
