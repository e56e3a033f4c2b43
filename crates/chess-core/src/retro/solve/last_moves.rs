//! The sequences of last moves of one coloring.

use rayon::prelude::*;

use super::claim::Claim;
use super::inquiry::Inquiry;
use crate::retro::model::{Check, Game, LastMove, LastMoves, Node};
use crate::{Move, Position};

/// Some moves taken back, newest first, and the node before them.
struct Line {
    moves: Vec<LastMove>,
    start: Claim,
    game: Option<Game>,
}

/// A depth-first walk through the retractions that can be put down and taken up again.
pub(super) struct Endings {
    length: usize,
    /// Lines that are not tested yet; the next one is last.
    untested: Vec<(Vec<LastMove>, Node)>,
    /// Lines of full length that are not refuted.
    lines: Vec<Line>,
}

impl Endings {
    pub fn new(ends: &[Claim], length: usize) -> Endings {
        let mut endings = Endings { length, untested: Vec::new(), lines: Vec::new() };
        for end in ends.iter().rev() {
            endings.branch(&[], &end.node);
        }
        endings
    }

    fn branch(&mut self, later: &[LastMove], node: &Node) {
        let first = self.untested.len();
        for (mv, before) in node.predecessors() {
            let last = LastMove { mv, mover: node.mover(), check: check_given(mv, node) };
            self.untested.push(([later, &[last]].concat(), before));
        }
        self.untested[first..].reverse();
    }

    /// Tests the open lines again, then looks for more until there are over `max`.
    pub fn refute(&mut self, max: usize, round: u32, inquiry: &Inquiry) {
        let retest = |line: Line| Some(Line { start: line.start.retest(round, inquiry)?, ..line });
        self.lines = std::mem::take(&mut self.lines).into_par_iter().filter_map(retest).collect();
        for _ in 0..256u64 << round {
            if self.lines.len() > max || inquiry.is_over() {
                break;
            }
            let Some((moves, node)) = self.untested.pop() else { break };
            match Claim::test(node, 0, inquiry) {
                None => {}
                Some(_) if moves.len() < self.length => self.branch(&moves, &node),
                Some(start) => self.lines.push(Line { moves, start, game: None }),
            }
        }
    }

    /// Looks for a game for each listed line. `finish` makes a game agree with the whole problem.
    pub fn prove(
        &mut self,
        max: usize,
        round: u32,
        inquiry: &Inquiry,
        finish: impl Fn(Vec<Move>) -> Option<Game> + Sync,
    ) {
        self.lines.par_iter_mut().take(max).filter(|line| line.game.is_none()).for_each(|line| {
            line.game = line.start.prove(round, inquiry).and_then(|opening| {
                let ending = line.moves.iter().rev().map(|last| last.mv);
                finish(opening.moves().iter().copied().chain(ending).collect())
            });
            line.start.is_doubtful &= line.game.is_none();
        });
    }

    /// Whether a game may end with `end`'s side to move.
    pub fn allow(&self, end: &Node) -> bool {
        let untested = self.untested.iter().map(|(moves, _)| moves);
        let mut lines = self.lines.iter().map(|line| &line.moves).chain(untested);
        lines.any(|moves| moves[0].mover == end.mover())
    }

    pub fn first_game(&self) -> Option<&Game> {
        self.lines.iter().find_map(|line| line.game.as_ref())
    }

    pub fn can_refute_more(&self, max: usize) -> bool {
        (self.lines.len() <= max && !self.untested.is_empty())
            || self.lines.iter().any(|line| line.start.is_doubtful)
    }

    pub fn can_prove_more(&self, max: usize) -> bool {
        self.lines.iter().take(max).any(|line| line.game.is_none())
    }

    pub fn is_complete(&self, max: usize) -> bool {
        self.untested.is_empty() && self.lines.len() <= max
    }

    pub fn into_list(self, max: usize) -> Vec<LastMoves> {
        let listed = self.lines.into_iter().take(max);
        listed.map(|line| LastMoves { moves: line.moves, game: line.game }).collect()
    }
}

fn check_given(mv: Move, after: &Node) -> Option<Check> {
    if !after.is_check() {
        return None;
    }
    let position = Position::new(after.board, after.turn, after.held, mv.skipped_square());
    let is_mate = position.is_ok_and(|position| position.legal_moves().is_empty());
    Some(if is_mate { Check::Mate } else { Check::Plain })
}
