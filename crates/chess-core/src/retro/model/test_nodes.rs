//! Nodes as the tests write them.

use super::{DeadRule, EnPassant, Givens, Node};
use crate::{Castling, Color};

/// Reads a placement, and perhaps a turn, held rights and the square of a double step.
pub(crate) fn node(fen: &str) -> Node {
    let fields: Vec<&str> = fen.split(' ').chain(["", "", ""]).collect();
    Node {
        board: fields[0].parse().unwrap(),
        turn: if fields[1] == "b" { Color::Black } else { Color::White },
        held: Castling::ALL.into_iter().filter(|it| fields[2].contains(it.letter())).collect(),
        en_passant: match fields[3] {
            "" => EnPassant::Unknown,
            "-" => EnPassant::NoCapture,
            square => EnPassant::DoubleStep(square.parse().unwrap()),
        },
        givens: Givens::NONE,
        dead_rule: DeadRule::IGNORED,
    }
}
