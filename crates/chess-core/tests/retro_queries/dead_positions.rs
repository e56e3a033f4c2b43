//! A dead position ends a game. The diagrams with a name are by Andrew Buchanan, 2001.

use chess_core::retro::Game;

use super::*;

const KINGS: &str = "k7/8/2K5/8/8/8/8/8";
const CORNER: &str = "k7/P7/B1K5/8/8/8/8/8";
const CASTLER: &str = "8/8/2Q1N3/3B4/2PP4/3Nk2P/2P5/B2RK2R";

/// Whether its line leads to a mate from the position before its last move.
fn is_alive(game: &Game) -> bool {
    let earlier = &game.moves()[..game.moves().len() - 1];
    let moves = [earlier, game.alive().unwrap()].concat();
    Game::replay(moves).is_some_and(|game| game.end().is_checkmate())
}

fn white_to_move(placement: &str, givens: &[Given]) -> Query {
    colored(placement, givens).with(Given::Turn(Color::White))
}

#[test]
fn the_rule_settles_a_turn_unless_it_is_ignored() {
    let solution = ask_with(&colored(KINGS, &[]), |_| ());
    let coloring = &solution.colorings[0];
    assert_eq!((coloring.turn, coloring.is_turn_settled), (Some(Color::Black), true));
    assert!(solution.applies_dead_rule && is_alive(coloring.game.as_ref().unwrap()));

    let solution = ask_with(&colored(KINGS, &[Given::Dead(Dead::Ignore)]), |_| ());
    let coloring = &solution.colorings[0];
    assert!(coloring.is_either_turn_legal && !solution.applies_dead_rule);
    assert_eq!(coloring.game.as_ref().unwrap().alive(), None);
}

#[test]
fn a_dead_diagram_whose_answer_needs_no_rule_says_nothing_of_it() {
    let solution = ask_with(&colored(BARE_KINGS, &[]), |_| ());
    assert!(solution.colorings[0].is_either_turn_legal && !solution.applies_dead_rule);
}

#[test]
fn only_last_moves_from_a_live_position_count() {
    let victims = |givens: &[Given]| {
        let solution = ask_with(&white_to_move(CORNER, givens), |it| it.last_moves = 1);
        let lines = &solution.colorings[0].last_moves;
        assert!(solution.complete && lines.iter().all(|line| line.game.is_some()));
        lines.iter().map(|line| line.moves[0].mv.captured()).collect_vec()
    };
    assert_eq!(victims(&[]), [Some(Role::Knight)]);
    assert_eq!(
        victims(&[Given::Dead(Dead::Ignore)]),
        [None, Some(Role::Knight), Some(Role::Bishop)]
    );
}

#[test]
fn the_right_that_keeps_a_game_alive_binds_the_earlier_moves() {
    let query = white_to_move(CASTLER, &[]);
    let game = ask_with(&query, |_| ()).colorings[0].game.clone().unwrap();
    assert!(game.end().castling() == rights("K") && is_alive(&game));

    let solution = ask_with(&query, |it| (it.last_moves, it.prove, it.max) = (3, false, 100_000));
    let moves = solution.colorings[0].last_moves.iter().flat_map(|line| &line.moves);
    assert!(solution.complete && moves.clone().count() > 0);
    assert!(moves.map(|last| last.mv.to()).all(|to| !squares("e1 h1").contains(to)));

    let without = Query::from(query.problem.with_castling(CastlingRights::NONE));
    assert_eq!(ask_with(&without, |_| ()).verdict(), Verdict::None);
}

#[test]
fn a_diagram_can_be_asked_to_be_dead_or_alive() {
    let statuses = |placement| {
        let solution = ask_with(&colored(placement, &[]), |it| it.facts = true);
        [Dead::No, Dead::Yes].map(|dead| {
            let facts = &solution.colorings[0].facts;
            let fact = facts.iter().find(|fact| fact.given == Given::Dead(dead)).unwrap();
            if let Some(game) = &fact.game {
                let goes_on = game.alive().unwrap().first() == game.moves().last();
                assert!(is_alive(game) && goes_on == (dead == Dead::No));
            }
            fact.status
        })
    };
    assert_eq!(statuses(BISHOP), [Status::Legal, Status::Illegal]);
    assert_eq!(statuses(BARE_KINGS), [Status::Illegal, Status::Legal]);
    // It is a stalemate only with Black to move.
    assert_eq!(statuses("k7/2Q5/2K5/8/8/8/8/8"), [Status::Legal, Status::Legal]);
}
