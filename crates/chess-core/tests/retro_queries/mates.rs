//! Mates and their conventions.

use super::*;

fn mate_in(moves: u8, placement: &str, givens: &[Given]) -> Query {
    colored(placement, givens).with(Given::Turn(Color::White)).with(Given::MateIn(moves))
}

#[track_caller]
fn assert_keys(query: &Query, keys: &[&str], convention: Option<Convention>) {
    let coloring = only(ask(query));
    assert_eq!(coloring.keys(), keys);
    assert_eq!(coloring.mates.iter().map(|mate| mate.convention).collect_vec(), [convention]);
}

#[test]
fn a_missed_mate_is_not_an_illegal_position() {
    let solution = ask(&mate_in(1, BARE_KINGS, &[]));
    assert_eq!((solution.verdict(), solution.without_mate), (Verdict::None, 1));
    assert_eq!(solution.blame, [Given::MateIn(1)]);
}

#[test]
fn a_mate_colors_a_man() {
    let query = query("k7/8/1K6/8/8/8/8/7R", squares("h1"), &[Given::MateIn(1)]);
    assert_keys(&query, &["Rh8#"], None);
}

#[test]
fn a_mate_in_none_is_on_the_board() {
    let coloring = only(ask(&colored("k6R/8/1K6/8/8/8/8/8", &[Given::MateIn(0)])));
    assert!(coloring.game.unwrap().end().is_checkmate());
    assert_eq!(ask(&colored("k6R/8/2K5/8/8/8/8/8", &[Given::MateIn(0)])).without_mate, 1);
}

/// Sam Loyd, Musical World 1859: Black's last move was by king or rook.
#[test]
fn castling_is_a_defence_unless_it_is_refuted() {
    assert_keys(&mate_in(2, "r3k3/p1p5/Q3K3/8/8/8/8/8", &[]), &["Qa1"], Some(Convention::Castling));
    assert_eq!(ask(&mate_in(2, "r3k3/p1p5/Q3K3/7p/8/8/7P/8", &[])).without_mate, 1);
}

#[test]
fn en_passant_is_a_key_only_after_a_certain_double_step() {
    let placement = "3rkr2/3p4/3P4/4Pp2/2B5/8/8/K3R3";
    let double_step =
        Given::Last(vec![pattern(|it| (it.from, it.to) = ("f7".parse().ok(), "f5".parse().ok()))]);
    assert_eq!(ask(&mate_in(1, placement, &[])).without_mate, 1);
    assert_keys(&mate_in(1, placement, &[double_step]), &["exf6#"], Some(Convention::EnPassant));
}

#[test]
fn one_sides_castlings_may_exclude_each_other() {
    let last =
        [pattern(|it| it.is_capture = Some(false)), pattern(|it| it.role = Some(Role::Rook))];
    let query = mate_in(1, "8/8/8/4Q3/8/5k1P/8/R3K2R", &[Given::Last(last.to_vec())]);
    assert_keys(&query, &["O-O#"], Some(Convention::RetroStrategy));
}

/// The keys that are found without games, of a mate that is then undecided.
#[track_caller]
fn undecided_keys(query: &Query) -> Vec<String> {
    let solution = ask_with(query, |options| options.prove = false);
    let [coloring] = &solution.colorings[..] else { panic!() };
    assert_eq!(solution.verdict(), Verdict::Open);
    for mate in &coloring.mates {
        assert_eq!((mate.is_decided, mate.convention, mate.lost), (false, None, rights("")));
    }
    coloring.keys()
}

#[test]
fn a_mate_that_may_yet_fail_has_no_keys() {
    for placement in ["r3k3/p1p5/Q3K3/7p/8/8/7P/8", "4k2r/8/8/Q5Pp/8/8/8/R3K2R"] {
        let query = mate_in(2, placement, &[]);
        assert_eq!(undecided_keys(&query), [""; 0]);
        assert_eq!(ask(&query).without_mate, 1);
    }
}

#[test]
fn an_undecided_mate_has_the_keys_that_need_no_right() {
    let query = mate_in(1, "8/8/8/8/8/8/7R/k3K2R", &[]);
    assert_eq!(undecided_keys(&query), [""; 0]);
    let query = mate_in(1, "8/7p/8/8/8/8/2R5/k3K2R", &[]);
    assert_eq!(undecided_keys(&query), ["Kd2#", "Ke2#", "Kf2#"]);
    assert_eq!(only(ask(&query)).keys(), ["Kd2#", "Ke2#", "Kf2#", "O-O#"]);
}

#[test]
fn the_keys_of_a_turn_that_may_be_illegal_are_undecided() {
    let query = colored("6k1/5ppp/R7/1p6/8/1r6/5PPP/6K1", &[Given::MateIn(1)]);
    assert_eq!(undecided_keys(&query), [""; 0]);
    assert_eq!(only(ask(&query)).keys(), ["Ra8#", "Rb1#"]);
}

#[test]
fn keys_are_decided_without_a_game_if_refutations_suffice() {
    let query = mate_in(2, "r3k3/p1p5/Q3K3/8/8/8/8/8", &[]);
    let solution = ask_with(&query, |options| options.prove = false);
    let coloring = &solution.colorings[0];
    assert_eq!((solution.verdict(), &coloring.game), (Verdict::Unique, &None));
    assert_eq!((coloring.keys(), coloring.mates[0].lost), (vec!["Qa1".to_string()], rights("q")));
}

/// The search with its shortcuts against one that has none.
#[test]
fn keys_agree_with_trying_every_line() {
    fn is_key(position: &Position, mv: Move, moves: u8) -> bool {
        let after = position.play(mv).unwrap();
        let loses = |reply| {
            let next = after.play(reply).unwrap();
            next.legal_moves().into_iter().any(|mv| is_key(&next, mv, moves - 1))
        };
        after.is_checkmate()
            || (moves > 1 && !after.is_stalemate() && after.legal_moves().into_iter().all(loses))
    }
    for fen in
        ["k7/2K5/8/8/8/8/7P/1R6 w - -", "8/8/8/8/8/5k2/8/4K2R w K -", "7k/5P2/8/6K1/8/8/8/8 w - -"]
    {
        let position: Position = fen.parse().unwrap();
        for moves in 1..=3 {
            let keys =
                position.legal_moves().into_iter().filter(|&mv| is_key(&position, mv, moves));
            assert_eq!(position.keys(moves), keys.collect_vec(), "{fen} in {moves}");
        }
    }
}
