//! The search through the colorings.
//!
//! It colors one man at a time and cuts a branch as soon as a rule refutes the colors chosen so
//! far. The order makes cuts come early: kings, the men that bear on them, pawns by file, officers.
//! A large branch waits until the easier ones are done if its histories are hard to decide, or if it
//! has a check: thousands of its colorings may share a last move that is slow to refute.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::retro::model::{Problem, Reason, array};
use crate::retro::refute::{self, Histories, Sharing};
use crate::retro::work::{Halt, Limit};
use crate::{Color, File, Role, Square, SquareSet, attacks};

/// The steps for one history, by how often its branch has waited. After that it counts as found.
const HISTORY_STEPS: [u64; 4] = [20_000, 40_000, 200_000, 2_000_000];
const MOST_WAITING: usize = 4_096;
/// With fewer officers left to color, their colorings are cheaper to test one by one.
const FEWEST_TO_SHARE: usize = 4;
/// With fewer men left to color, a check is no reason to wait.
const FEWEST_TO_AVOID_A_CHECK: usize = 10;

/// With fewer men of unknown color, all colorings are soon met in any order.
const FEWEST_TO_MOVE_ON: usize = 16;

/// Where the search stops going down.
pub(crate) enum Branch {
    /// All colorings that extend this one are refuted.
    Cut(Problem, Reason),
    /// Every man has a color, and the cheap rules allow it.
    Candidate(Problem),
}

/// The branches of a problem, in a fixed order. Together they cover each coloring once.
pub(crate) struct Branches<'a> {
    order: Vec<Square>,
    /// How many men come before the plain officers, whose colors seldom repay more than counting.
    telling: usize,
    /// Each with how often it or a branch above it has waited.
    stack: Vec<(Problem, usize)>,
    waiting: VecDeque<(Problem, usize)>,
    sharing: Option<Sharing<'a>>,
    nodes: u64,
}

impl<'a> Branches<'a> {
    /// Cuts by the rules that need no search.
    pub fn new(problem: &Problem) -> Branches<'a> {
        let board = &problem.board;
        let mut bearing = SquareSet::EMPTY;
        for king in board.by_role(Role::King) {
            bearing |= board.attackers(king, Color::White) | board.attackers(king, Color::Black);
            // A pawn of unknown color is white on the board, but may attack the other way.
            bearing |= attacks::pawn(Color::White, king) & board.by_role(Role::Pawn);
        }
        let tiers = [board.by_role(Role::King), bearing, board.by_role(Role::Pawn)];
        let tier = |square| tiers.iter().take_while(|tier| !tier.contains(square)).count();
        let order = problem.unknown.into_iter().sorted_by_key(|&man| (tier(man), man.file()));
        let telling = problem.unknown.into_iter().filter(|&man| tier(man) < tiers.len()).count();
        let (stack, waiting) = (vec![(*problem, 0)], VecDeque::new());
        Branches { order: order.collect(), telling, stack, waiting, sharing: None, nodes: 0 }
    }

    /// Also cuts by histories, once the pawns are colored.
    pub fn with_histories(problem: &Problem, histories: Histories<'a>) -> Branches<'a> {
        Branches { sharing: Some(Sharing::new(histories)), ..Branches::new(problem) }
    }

    /// Colors the pawns right after the kings, from `file` outwards. A supposition about a pawn
    /// there mostly fails on his neighbours.
    pub fn starting_from(mut self, file: File) -> Branches<'a> {
        let Some((problem, _)) = self.stack.first() else { return self };
        let [kings, pawns] = [Role::King, Role::Pawn].map(|role| problem.board.by_role(role));
        let distance = |man: Square| man.file().index().abs_diff(file.index());
        self.order[..self.telling]
            .sort_by_key(|&man| (!kings.contains(man), !pawns.contains(man), distance(man)));
        self.telling = ((kings | pawns) & problem.unknown).len();
        self
    }

    /// The steps that it has taken.
    pub fn spent(&self) -> u64 {
        const STEPS_FOR_A_NODE: u64 = 100;
        self.nodes * STEPS_FOR_A_NODE + self.sharing.as_ref().map_or(0, |sharing| sharing.spent)
    }

    /// Goes on far from here, for when the candidates keep falling: near ones tend to fall alike.
    pub fn move_on(&mut self) {
        let is_large = self.order.len() >= FEWEST_TO_MOVE_ON;
        if is_large && self.waiting.len() + self.stack.len() <= MOST_WAITING {
            self.waiting.extend(self.stack.drain(..));
        }
    }

    /// Puts a branch off, if there is space.
    fn wait(&mut self, problem: Problem, waits: usize) -> bool {
        let has_space = self.waiting.len() < MOST_WAITING;
        self.waiting.extend(has_space.then_some((problem, waits)));
        has_space
    }

    /// Tests one node, and gives it back if the search stops there. `None` after the last.
    pub fn step(&mut self) -> Option<Option<Branch>> {
        let (problem, mut waits) = self.stack.pop().or_else(|| self.waiting.pop_front())?;
        self.nodes += 1;
        let cut = |reason| Some(Some(Branch::Cut(problem, reason)));
        if let Err(reason) = refute::count(&problem) {
            return cut(reason);
        }
        let Some(next) = self.order.iter().position(|&man| problem.unknown.contains(man)) else {
            return Some(Some(Branch::Candidate(problem)));
        };
        if next <= self.telling
            && let Err(reason) = refute::deduce(&problem)
        {
            return cut(reason);
        }
        if waits == 0
            && problem.unknown.len() >= FEWEST_TO_AVOID_A_CHECK
            && self.sharing.is_some()
            && has_check(&problem)
            && self.wait(problem, 1)
        {
            return Some(None);
        }
        if next >= self.telling
            && problem.unknown.len() >= FEWEST_TO_SHARE
            && let (Some(sharing), Some(&steps)) = (&mut self.sharing, HISTORY_STEPS.get(waits))
        {
            match sharing.test(&problem, steps) {
                Err(Halt::Refuted(reason)) => return cut(reason),
                Err(Halt::GaveUp(Limit::Steps)) if self.wait(problem, waits + 1) => {
                    return Some(None);
                }
                Err(Halt::GaveUp(_)) => waits = HISTORY_STEPS.len(),
                Ok(()) => {}
            }
        }
        let man = self.order[next];
        // A man on Black's half is tried as Black's first, so that likely colorings come early.
        let likely = array::side_of(man);
        let is_king = problem.board.by_role(Role::King).contains(man);
        for color in [!likely, likely] {
            let has_king = problem.board.by_piece(Role::King.of(color)) - problem.unknown;
            if !is_king || has_king.is_empty() {
                self.stack.push((problem.supposing(man, color), waits));
            }
        }
        Some(None)
    }
}

fn has_check(problem: &Problem) -> bool {
    let Problem { board, unknown, .. } = *problem;
    let mut kings = board.men_on(board.by_role(Role::King) - unknown);
    kings.any(|(square, king)| !(board.attackers(square, !king.color()) - unknown).is_empty())
}

impl Iterator for Branches<'_> {
    type Item = Branch;

    fn next(&mut self) -> Option<Branch> {
        std::iter::from_fn(|| self.step()).flatten().next()
    }
}
