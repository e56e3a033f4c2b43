//! The unmoves against the forward move generator, in both directions.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{EnPassant, Node, Problem, can_capture_en_passant};
use crate::{Move, Position, SquareSet};

/// Castling, en passant, promotions and pins are all a few moves away in these.
const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r3k2r/1P2pp2/2n3b1/2pP2Pp/1pP2p1P/1B3N2/P3P1p1/R3K2R w KQkq -",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -",
    "1n3b2/P1p1p1P1/7k/K2P1P1r/1p1p4/8/p1P1P2p/1N3BR1 b - -",
];

/// The positions of short random games from each start.
fn positions() -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut positions = Vec::new();
    for start in STARTS.into_iter().cycle().take(80) {
        let next = |position: &Position| position.play(rng.choice(position.legal_moves())?);
        positions.extend(std::iter::successors(Some(start.parse().unwrap()), next).take(16));
    }
    positions
}

/// The nodes that stand for a position: with all that is known of it, and with its turn alone.
fn nodes(position: &Position) -> Vec<Node> {
    let problem = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
    let bare = Node::new(&problem, position.turn());
    let mut en_passant = Vec::from_iter(position.en_passant().map(EnPassant::DoubleStep));
    en_passant.extend((!can_capture_en_passant(position)).then_some(EnPassant::NoCapture));
    let held = position.castling();
    let exact = en_passant.into_iter().map(|en_passant| Node { held, en_passant, ..bare });
    exact.chain([bare]).collect()
}

/// Counts the kinds of move that a test has met.
#[derive(Debug, Default)]
struct Kinds(BTreeMap<&'static str, usize>);

impl Kinds {
    fn add(&mut self, mv: Move) {
        let kind = match mv {
            Move::Castle(castling) if castling.is_short() => "short castling",
            Move::Castle(_) => "long castling",
            Move::EnPassant { .. } => "en passant",
            Move::Promotion { captured: Some(_), .. } => "promotion by a capture",
            Move::Promotion { .. } => "promotion",
            Move::Normal { captured: Some(_), .. } => "capture",
            Move::Normal { .. } if mv.skipped_square().is_some() => "double step",
            Move::Normal { .. } => "quiet",
        };
        *self.0.entry(kind).or_default() += 1;
    }

    fn assert_all_met(&self) {
        assert!(self.0.len() == 8 && self.0.values().all(|&count| count >= 10), "{self:?}");
    }
}

#[test]
fn every_legal_move_can_be_taken_back() {
    let mut kinds = Kinds::default();
    for position in positions() {
        for mv in position.legal_moves() {
            kinds.add(mv);
            for node in nodes(&position.play(mv).unwrap()) {
                let before = node.predecessors().find(|&(other, _)| other == mv);
                let is_back = before.is_some_and(|(_, before)| before.agrees_with(&position));
                assert!(is_back, "{mv} from {position}");
            }
        }
    }
    kinds.assert_all_met();
}

#[test]
fn every_move_taken_back_can_be_played_again() {
    let mut kinds = Kinds::default();
    for node in positions().iter().flat_map(nodes) {
        for (mv, before) in node.predecessors() {
            kinds.add(mv);
            let after = before.to_position().ok().and_then(|position| position.play(mv));
            assert!(after.is_some_and(|after| node.agrees_with(&after)), "{mv} to {node:?}");
            assert_eq!(before.key().node(), before);
        }
        assert!(node.predecessors().map(|(mv, _)| mv).all_unique(), "{node:?}");
    }
    kinds.assert_all_met();
}
