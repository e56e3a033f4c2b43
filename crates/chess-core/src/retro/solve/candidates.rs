//! The search through the colorings.
//!
//! It colors one man at a time and cuts a branch as soon as a rule refutes the colors chosen so
//! far. The order makes cuts come early: kings, the men that bear on them, pawns by file, officers.

use itertools::Itertools;

use crate::retro::model::{Problem, Reason};
use crate::retro::refute;
use crate::{Color, Role, Square, SquareSet, attacks};

/// Where the search stops going down.
pub(crate) enum Branch {
    /// All colorings that extend this one are refuted.
    Cut(Problem, Reason),
    /// Every man has a color, and the cheap rules allow it.
    Candidate(Problem),
}

/// The branches of a problem, in a fixed order. Together they cover each coloring once.
pub(crate) struct Branches {
    order: Vec<Square>,
    /// How many men come before the plain officers, whose colors seldom repay more than counting.
    telling: usize,
    stack: Vec<Problem>,
}

impl Branches {
    pub fn new(problem: &Problem) -> Branches {
        let board = &problem.board;
        let mut bearing = SquareSet::EMPTY;
        for king in board.by_role(Role::King) {
            bearing |= board.attackers(king, Color::White) | board.attackers(king, Color::Black);
            // A pawn of unknown color is white on the board, but may attack the other way.
            bearing |= attacks::pawn(Color::White, king) & board.by_role(Role::Pawn);
        }
        let stages = [board.by_role(Role::King), bearing, board.by_role(Role::Pawn)];
        let stage = |square| stages.iter().take_while(|stage| !stage.contains(square)).count();
        let order = problem.unknown.into_iter().sorted_by_key(|&man| (stage(man), man.file()));
        let telling = problem.unknown.into_iter().filter(|&man| stage(man) < stages.len()).count();
        Branches { order: order.collect(), telling, stack: vec![*problem] }
    }
}

impl Iterator for Branches {
    type Item = Branch;

    fn next(&mut self) -> Option<Branch> {
        loop {
            let problem = self.stack.pop()?;
            if let Err(reason) = refute::count(&problem) {
                return Some(Branch::Cut(problem, reason));
            }
            let Some(next) = self.order.iter().position(|&man| problem.unknown.contains(man))
            else {
                return Some(Branch::Candidate(problem));
            };
            if next <= self.telling
                && let Err(reason) = refute::deduce(&problem)
            {
                return Some(Branch::Cut(problem, reason));
            }
            let man = self.order[next];
            // A man on Black's half is tried as Black's first, so that likely colorings come early.
            let likely = if man.rank().index() < 4 { Color::White } else { Color::Black };
            let is_king = problem.board.by_role(Role::King).contains(man);
            for color in [!likely, likely] {
                let has_king = problem.board.by_piece(Role::King.of(color)) - problem.unknown;
                if !is_king || has_king.is_empty() {
                    self.stack.push(problem.supposing(man, color));
                }
            }
        }
    }
}
