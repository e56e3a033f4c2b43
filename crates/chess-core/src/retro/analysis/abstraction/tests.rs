//! Abstract states against the plain list of a node's predecessors.

use fastrand::Rng;

use super::{AbstractState, Action, FREEDOM};
use crate::retro::algo::Draw;
use crate::retro::analysis::{Facts, Inventory, Signatures, regions};
use crate::retro::model::test_nodes::node;
use crate::retro::model::{DeadRule, EnPassant, Givens, Node, Problem, VICTIMS};
use crate::{CastlingRights, Color, Role, Square, SquareSet};

/// Cramped ones, with castlings, promotions, checks by pawns and captures en passant to take back.
const ENDINGS: [&str; 7] = [
    "2kr1r2/ppp2ppp/3P4/8/8/3p4/PPP2PPP/2KR1R2",
    "qn1b3B/krppPpP1/rpB2KpQ/pP1NpPPN/P1P1P3/6RR/7p/8",
    "8/8/2NBQPN1/2qQKQq1/2Ppppn1/2qPkPP1/2npPpp1/8",
    "B1kRN3/Pp6/2QK1R2/8/8/8/8/8",
    "Nrb2rk1/1ppp1ppp/1P2P3/8/8/1p4p1/1PPP1PP1/nRB2RK1",
    "2kr3q/p1p2pP1/1pP3p1/8/8/1P3Pp1/P1P1P1P1/Q1KR1b2",
    "8/1p3pp1/2p1p3/4K3/2k5/2P1P3/1P3PP1/8",
];

/// Whether each man of the node can be given a domain of his own that he is in.
fn holds(state: &AbstractState, node: &Node) -> bool {
    fn seat(state: &AbstractState, node: &Node, man: usize, unseated: SquareSet) -> bool {
        match state.men.get(man) {
            None => unseated.is_empty(),
            Some(it) if it.domain.is_empty() => seat(state, node, man + 1, unseated),
            Some(it) => (it.domain & unseated & node.board.by_piece(it.piece))
                .into_iter()
                .any(|square| seat(state, node, man + 1, unseated.without(square))),
        }
    }
    let pawns = |node: &Node| Color::ALL.map(|color| node.board.by_piece(Role::Pawn.of(color)));
    let (fixed, others) = (&state.fixed, node.board.occupied() - node.board.by_role(Role::Pawn));
    (pawns(fixed), fixed.turn, fixed.held, fixed.en_passant)
        == (pawns(node), node.turn, node.held, node.en_passant)
        && seat(state, node, 0, others)
}

/// The predecessor of a state that holds the node before a move.
fn follow(
    state: &AbstractState,
    (mv, before): (crate::Move, Node),
    freedom: usize,
    signatures: &mut Signatures,
) -> AbstractState {
    let mut actions = state.actions(freedom, |_| true);
    actions.extend(VICTIMS.into_iter().flat_map(|it| {
        state.uncaptures(freedom, it, state.mover_squares() & SquareSet::of(mv.to()))
    }));
    let mut earlier = Vec::new();
    for action in actions.into_iter().filter(|action| action.victim() == mv.captured()) {
        state.retract(action, freedom, signatures, &mut earlier).unwrap();
    }
    let held = earlier.into_iter().find(|it| holds(it, &before));
    held.unwrap_or_else(|| panic!("no state holds {before:?}, which is before {mv:?}"))
}

/// Random lines backwards, as nodes and as states side by side.
fn walk(mut check: impl FnMut(&AbstractState, &Node)) {
    let (mut rng, mut signatures) = (Rng::with_seed(1), Signatures::default());
    for line in 0..150 {
        let board: crate::Board = ENDINGS[line % ENDINGS.len()].parse().unwrap();
        let turn = Color::ALL[usize::from(
            board.checkers(Color::White).is_empty()
                && (rng.bool() || !board.checkers(Color::Black).is_empty()),
        )];
        let mut node = Node {
            board,
            turn,
            held: CastlingRights::NONE,
            en_passant: EnPassant::Unknown,
            givens: Givens::NONE,
            dead_rule: DeadRule::IGNORED,
        };
        let (mut state, freedom) = (AbstractState::of(&node), rng.within(3..20));
        for _ in 0..24 {
            let has_past = |(_, before): &(_, Node)| before.predecessors().next().is_some();
            let uncaptures = rng.u8(..4) == 0;
            let ways: Vec<_> = node
                .predecessors()
                .filter(|(mv, _)| uncaptures || mv.captured().is_none() || node.is_check())
                .filter(has_past)
                .collect();
            if ways.is_empty() {
                break;
            }
            let rare: Vec<_> =
                ways.iter().filter(|(mv, _)| !matches!(mv, crate::Move::Normal { .. })).collect();
            let &(mv, before) = if !rare.is_empty() && rng.u8(..4) == 0 {
                rare[rng.within(..rare.len())]
            } else {
                &ways[rng.within(..ways.len())]
            };
            state = follow(&state, (mv, before), freedom, &mut signatures);
            node = before;
            let relaxation = state.relax(freedom);
            if relaxation.spread.is_some() && rng.bool() {
                state = relaxation.state;
                assert!(holds(&state, &node), "spreading loses {node:?}");
            }
            let fixed = state.fixed.board.occupied();
            assert!(state.floating().all(|(_, man)| !man.domain.intersects(fixed)), "{node:?}");
            let unpacked = state.pack().unpack();
            assert!(unpacked.men == state.men && unpacked.floaters == state.floaters, "{node:?}");
            check(&state, &node);
        }
    }
}

/// The states before some actions, each of which names its man by his square in the diagram.
fn before(placement: &str, turn: Color, line: &[(&str, Option<Role>)]) -> Vec<AbstractState> {
    let problem = Problem::new(placement.parse().unwrap(), SquareSet::EMPTY).unwrap();
    let root = AbstractState::of(&Node::new(&problem, turn));
    let mut signatures = Signatures::default();
    line.iter().fold(vec![root.clone()], |states, &(square, victim)| {
        let man = root.men.iter().position(|it| it.square() == square.parse().ok()).unwrap();
        let (action, mut earlier) = (Action::Roam(man as u8, victim), Vec::new());
        states
            .iter()
            .for_each(|it| it.retract(action, FREEDOM, &mut signatures, &mut earlier).unwrap());
        earlier
    })
}

/// Random lines seldom have a fixed king behind a floating screen.
#[test]
fn a_floating_man_may_screen_a_king_while_others_take_back_exact_moves() {
    for (placement, turn, line) in [
        ("4k3/8/8/2N4p/P7/8/8/K3R3", Color::Black, "e4c5 h6h5 a3a4"),
        ("k3r3/8/2n5/8/8/8/8/5RK1", Color::White, "e5c6 e1g1"),
    ] {
        let problem = Problem::new(placement.parse().unwrap(), SquareSet::EMPTY).unwrap();
        let mut node = Node::new(&problem, turn);
        let mut state = AbstractState::of(&node);
        for name in line.split(' ') {
            let is_it = |mv: crate::Move| mv.captured().is_none() && mv.to_string() == name;
            let way = node.predecessors().find(|way| is_it(way.0)).expect(name);
            (state, node) = (follow(&state, way, FREEDOM, &mut Signatures::default()), way.1);
            assert_eq!(state.floating().count(), 1, "{name}");
        }
    }
}

/// The knight takes on the rook's file. He is fixed there, or floats between e4 and e6.
#[test]
fn the_victim_of_a_roaming_man_may_have_screened_his_king() {
    for (root, line) in
        [("4k3/8/8/8/4N3/8/8/K3R3 b", "c3e4"), ("4k3/8/8/2N4p/8/8/8/K3R3 b", "e4c5 h6h5 c3e4")]
    {
        for victim in VICTIMS {
            let mut node = node(root);
            let mut state = AbstractState::of(&node);
            for name in line.split(' ') {
                let captured = (name == "c3e4").then_some(victim);
                let is_it = |mv: crate::Move| mv.captured() == captured && mv.to_string() == name;
                let way = node.predecessors().find(|way| is_it(way.0)).expect(name);
                (state, node) = (follow(&state, way, FREEDOM, &mut Signatures::default()), way.1);
            }
        }
    }
}

#[test]
fn a_king_keeps_off_the_squares_beside_all_those_of_the_other() {
    let line = [("h8", None), ("e8", None)];
    assert!(before("3NK2k/3pp2p/8/8/8/8/8/8", Color::White, &line).is_empty());
    assert!(!before("3NK2k/3pp3/8/8/8/8/8/8", Color::White, &line).is_empty());
}

/// The queen uncovers the bishop's check, so the rook has come from b7: up the file, or along the rank.
#[test]
fn no_floating_man_is_on_a_square_that_all_paths_of_a_move_need() {
    let queen_squares = |placement| {
        let states = before(placement, Color::White, &[("h4", None), ("b7", None), ("h4", None)]);
        let queen = Role::Queen.of(Color::White) as usize;
        let squares = states.iter().fold(SquareSet::EMPTY, |all, it| all | it.squares()[queen]);
        ["b3", "b4", "b5", "b6"].map(|square| squares.contains(square.parse().unwrap()))
    };
    assert_eq!(queen_squares("b7/pQp5/2K5/8/7r/8/6k1/8"), [true, false, false, false]);
    assert_eq!(queen_squares("b7/pQ6/2K5/8/7r/8/6k1/8"), [true; 4]);
}

#[test]
fn a_man_who_checks_on_all_his_squares_does_not_float() {
    let floating_in_parts = |domain: &[&str]| -> Vec<usize> {
        let mut state = AbstractState::of(&node("K7/8/8/8/8/8/8/3k3R b"));
        state.set_domain(2, domain.iter().map(|it| it.parse::<Square>().unwrap()).collect());
        let mut parts = Vec::new();
        state.divide(None, FREEDOM, &mut Signatures::default(), &mut parts).unwrap();
        parts.iter().map(|it| it.floating().count()).collect()
    };
    assert_eq!(floating_in_parts(&["g1", "h1"]), [0, 0]);
    assert_eq!(floating_in_parts(&["g1", "h2"]), [1]);
}

#[test]
fn a_division_gives_up_where_many_men_may_be_in_each_of_several_pockets() {
    let divides = |root| {
        let mut state = AbstractState::of(&node(root));
        let free = !state.board().by_role(Role::Pawn);
        (2..state.men.len()).for_each(|man| state.set_domain(man, free));
        let state = state.narrowed(SquareSet::EMPTY).unwrap();
        state.divide(None, FREEDOM, &mut Signatures::default(), &mut Vec::new())
    };
    let crowd = "4k3/pppppppp/8/rrqbRRQB/bnnBNN2/8/PPPPPPPP/4K3 w";
    assert_eq!(divides(crowd), Err(crate::retro::work::Limit::Memory));
    assert_eq!(divides("4k3/pppppppp/8/r3R3/8/8/PPPPPPPP/4K3 w"), Ok(()));
}

/// Behind the pawn h2, the rook can leave only while his king screens.
#[test]
fn a_screen_does_not_spread_away_from_a_man_who_stays() {
    let spreads = |root| AbstractState::of(&node(root)).relax(FREEDOM).spread.is_some();
    assert!(!spreads("r7/8/8/8/8/7P/1PPPPP1P/2Bk1K1R w"));
    assert!(spreads("r7/8/8/8/8/7P/1PPPPP2/2Bk1K1R w"));
}

#[test]
fn nobody_is_uncaptured_on_a_square_that_his_captor_cannot_have_come_to() {
    let may_be_in_corner = |placement, pawn: &str| {
        let (pawn, corner): (Square, Square) = (pawn.parse().unwrap(), "h8".parse().unwrap());
        let mut state = before(placement, Color::White, &[("g6", None)]).remove(0);
        let knight = state.floating().next().unwrap().0;
        // White takes back any move that leaves a man there.
        state.fixed.board.put(pawn, Role::Pawn.of(Color::White));
        state.fixed.turn = Color::White;
        let (action, mut earlier) = (Action::Roam(knight as u8, Some(Role::Rook)), Vec::new());
        state.retract(action, FREEDOM, &mut Signatures::default(), &mut earlier).unwrap();
        assert!(!earlier.is_empty());
        earlier.iter().any(|it| it.men.last().unwrap().domain.contains(corner))
    };
    assert!(may_be_in_corner("k7/5p2/6n1/8/8/8/8/K7", "g5"));
    assert!(!may_be_in_corner("k7/5p2/6n1/8/8/8/8/K7", "g6"));
}

#[test]
fn every_predecessor_is_held_and_has_no_more_origins_than_the_representative_allows() {
    let (mut with_floating, mut compared) = (0, 0);
    walk(|state, node| {
        with_floating += usize::from(state.floating().count() > 1);
        if let (Some(representative), Ok(facts)) =
            (state.representative(), Facts::deduce(&node.to_problem()))
        {
            let loose = Facts::deduce(&representative.to_problem())
                .expect("a representative is refuted, but not its node");
            if loose.terrain == facts.terrain {
                assert_eq!(Inventory::new(&loose), Inventory::new(&facts), "{node:?}");
                compared += 1;
            }
        }
    });
    assert!(with_floating > 750 && compared > 500, "{with_floating} and {compared}");
}

#[test]
fn each_man_of_a_node_is_in_a_region_that_the_doors_see_in_its_state() {
    let mut seen = 0;
    walk(|state, node| {
        let Some(Ok(facts)) = state.facts() else { return };
        let men = node.board.men_on(!(node.board.by_role(Role::Pawn) | facts.terrain.walls));
        for (square, man) in men {
            let is_his = |(piece, region): (_, SquareSet)| piece == man && region.contains(square);
            assert!(regions(&facts).any(is_his), "{square} in {node:?}");
            seen += 1;
        }
    });
    assert!(seen > 5_000, "only {seen} men");
}

#[test]
fn nodes_with_one_signature_have_one_inventory() {
    let (mut signatures, mut inventories, mut repeats) = (Signatures::default(), Vec::new(), 0);
    walk(|_, node| {
        let inventory = Facts::deduce(&node.to_problem()).ok().map(|facts| Inventory::new(&facts));
        match inventories.get(signatures.number(node)) {
            Some(known) => {
                assert_eq!(known, &inventory, "{node:?}");
                repeats += 1;
            }
            None => inventories.push(inventory),
        }
    });
    assert!(repeats > 500, "{repeats}");
}
