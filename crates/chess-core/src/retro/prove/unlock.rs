//! Takes back the tight end of a game, where a script would not know its way.
//!
//! Any retraction that the refuter's rules let pass may be tried, best first by how much room the
//! men have, until nobody is in check and both sides have moves to spare.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::timeline::{spread, steps};
use super::walk::is_event;
use crate::retro::array;
use crate::retro::context::Context;
use crate::retro::effort::{Effort, Exhausted};
use crate::retro::node::Node;
use crate::retro::problem::EnPassant;
use crate::retro::refute::{Screen, Screening};
use crate::{ByColor, Color, Move, Role, SquareSet, attacks};

/// The steps that each of the refuter's rules may take on one node.
const STEPS_PER_RULE: u64 = 4_000;

/// How well the kings and officers of a node can move.
struct Room {
    /// For each side, the squares that its most mobile man can go back to, up to [`Room::AMPLE`].
    spare: ByColor<usize>,
    /// The men away from home who stay shut in when all who can leave have left.
    stuck: usize,
}

/// The moves taken back, newest first, to the roomiest node among the first `patience`.
/// If `thorough`, it goes on while any man is stuck.
pub(super) fn unlock(
    root: &Node,
    thorough: bool,
    patience: usize,
    rng: &mut Rng,
    effort: &mut Effort,
    context: &Context,
) -> Result<Vec<Move>, Exhausted> {
    const STEPS_PER_PREDECESSOR: u64 = 15;
    let mut screen = Screen::new(u64::MAX, context);
    let noise = 2 << rng.u8(..4);
    let mut visited: Vec<(Node, Option<(usize, Move)>)> = Vec::new();
    let mut seen = FxHashSet::from_iter([root.key()]);
    let mut leads = BinaryHeap::from([(Reverse(0), None)]);
    let mut best = (i32::MAX, 0);
    while let Some((_, link)) = leads.pop().filter(|_| visited.len() < best.1 + patience) {
        let before = |(parent, mv): (usize, Move)| visited[parent].0.retract(mv);
        let node = link.and_then(before).unwrap_or(*root);
        if link.is_some() {
            let spent = screen.effort.spent();
            let screening = screen.test(&node, STEPS_PER_RULE)?;
            effort.spend(screen.effort.spent() - spent)?;
            if matches!(screening, Screening::Refuted(_)) {
                continue;
            }
        }
        let (index, room) = (visited.len(), Room::of(&node));
        visited.push((node, link));
        let is_quiet = !node.is_check() && !matches!(node.en_passant, EnPassant::DoubleStep(_));
        if node.is_initial() || (is_quiet && room.is_enough(thorough)) {
            best = (0, index);
            break;
        } else if is_quiet && room.lack() < best.0 {
            best = (room.lack(), index);
        }
        for (mv, before) in node.predecessors().filter(|(_, before)| seen.insert(before.key())) {
            effort.spend(STEPS_PER_PREDECESSOR)?;
            let revived = (before.board.occupied().len() - root.board.occupied().len()) as i32;
            let cost = Room::of(&before).lack()
                + 2 * i32::from(before.is_check())
                + 3 * revived
                + i32::from(is_event(mv))
                + rng.i32(0..noise);
            leads.push((Reverse(cost), Some((index, mv))));
        }
    }
    let links = std::iter::successors(visited[best.1].1, |&(parent, _)| visited[parent].1);
    let mut moves: Vec<Move> = links.map(|(_, mv)| mv).collect();
    moves.reverse();
    Ok(moves)
}

impl Room {
    const AMPLE: usize = 8;

    fn of(node: &Node) -> Room {
        let board = &node.board;
        let rooted = node.held.iter().fold(SquareSet::EMPTY, |men, right| men | right.homes());
        let mut spare = ByColor::<usize>::default();
        let mut staying = board.occupied();
        loop {
            let (before, is_first_look) = (staying, staying == board.occupied());
            for (square, man) in board.men_on(before - board.by_role(Role::Pawn) - rooted) {
                let enemies = board.by_color(!man.color()) & before;
                let close_checks = if man.role() == Role::King {
                    board.men_on(enemies).fold(SquareSet::EMPTY, |attacked, (square, enemy)| {
                        attacked | attacks::of(enemy, square, SquareSet::ALL)
                    })
                } else {
                    steps(man.role(), enemies & board.by_role(Role::King))
                };
                let range = spread(man.role(), SquareSet::of(square), !before - close_checks).len();
                if is_first_look {
                    spare[man.color()] = spare[man.color()].max(range.min(Room::AMPLE));
                }
                if range >= Room::AMPLE {
                    staying = staying.without(square);
                }
            }
            if staying == before {
                let stuck = staying - board.by_role(Role::Pawn) - array::men_at_home(board);
                return Room { spare, stuck: stuck.len() };
            }
        }
    }

    fn is_enough(&self, thorough: bool) -> bool {
        Color::ALL.iter().all(|&color| self.spare[color] == Room::AMPLE)
            && (self.stuck == 0 || !thorough)
    }

    fn lack(&self) -> i32 {
        let missing = 2 * Room::AMPLE - self.spare[Color::White] - self.spare[Color::Black];
        (missing + 6 * self.stuck) as i32
    }
}
