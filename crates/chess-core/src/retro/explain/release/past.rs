//! The moves of a proof game, newest first, and which man makes each.

use crate::retro::model::{LastMove, MovePattern};
use crate::retro::solve::{Backwards, track};
use crate::{Move, Square, SquareSet};

/// A move of the proof game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastMove {
    /// The move.
    pub last: LastMove,
    /// Who makes it.
    pub man: PastMan,
    /// Whether all other moves are refuted once the later ones are taken back, but for those that
    /// differ only in what they uncapture. That is looked into only up to the release.
    pub is_forced: bool,
    /// The men who then give a check, if no other move can have left them so.
    pub only_check: SquareSet,
}

/// One man, all through a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PastMan {
    /// He stands on this square of the diagram.
    Diagram(Square),
    /// He is uncaptured after so many other retractions.
    Uncaptured(usize),
}

impl PastMan {
    /// Where he stands in the diagram, if he does.
    pub(super) fn square(self) -> Option<Square> {
        if let PastMan::Diagram(square) = self { Some(square) } else { None }
    }
}

/// The moves of a game. None is marked as forced.
pub fn moves(Backwards { nodes, moves }: &Backwards) -> Vec<PastMove> {
    let way = |mv: Move| (track(mv), is_en_passant(mv));
    let mut all = Vec::new();
    for (node, &mv) in nodes.iter().zip(moves) {
        let Some((last, _)) = node.take_back(mv, &MovePattern::default()) else { break };
        let is_only = node.is_check() && node.predecessors().all(|it| way(it.0) == way(mv));
        let only_check = if is_only { node.board.checkers(node.turn) } else { SquareSet::EMPTY };
        all.push(PastMove { last, man: man_on(mv.to(), &all), is_forced: false, only_check });
    }
    all
}

/// Which of some retractions has put the man on a `square` there.
pub fn arrival(square: Square, retracted: &[PastMove]) -> Option<usize> {
    let fills = |mv: Move| {
        mv.from() == square || (mv.captured().is_some() && mv.capture_square() == square)
    };
    retracted.iter().rposition(|it| fills(it.last.mv))
}

/// The man who stands on a `square` after some retractions.
pub fn man_on(square: Square, retracted: &[PastMove]) -> PastMan {
    match arrival(square, retracted) {
        Some(at) if retracted[at].last.mv.from() == square => retracted[at].man,
        Some(at) => PastMan::Uncaptured(at),
        None => PastMan::Diagram(square),
    }
}

/// Whether a move captures, promotes or castles.
pub fn is_special(mv: Move) -> bool {
    !matches!(mv, Move::Normal { captured: None, .. })
}

pub fn is_en_passant(mv: Move) -> bool {
    matches!(mv, Move::EnPassant { .. })
}
