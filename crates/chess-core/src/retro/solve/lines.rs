//! The ways back from a node that fit the given last moves.

use fastrand::Rng;

use super::life;
use crate::retro::algo::Draw;
use crate::retro::model::{Key, LastMove, MovePattern, Node};
use crate::retro::refute::Context;
use crate::{Move, Role, Square};

/// A move, whatever it captures.
pub(crate) type Track = (Square, Square, Option<Role>);

pub(crate) fn track(mv: Move) -> Track {
    (mv.from(), mv.to(), mv.promoted())
}

/// The retractions that fit the first of `last`, each with the node before it.
pub(crate) fn retractions(
    node: &Node,
    last: &[MovePattern],
) -> impl Iterator<Item = (LastMove, Node)> + use<> {
    let (node, pattern) = (*node, last.first().copied().unwrap_or_default());
    node.unmoves().into_iter().filter_map(move |mv| node.take_back(mv, &pattern))
}

/// In which order the retractions of a node are met.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// Man by man, and track by track.
    Listed,
    /// Those that uncapture nothing first, and else at random.
    QuietFirst(u64),
    Random(u64),
}

impl Order {
    fn unmoves(self, node: &Node, depth: usize) -> Vec<Move> {
        let mut unmoves = node.unmoves();
        if let Order::QuietFirst(seed) | Order::Random(seed) = self {
            Rng::with_seed(seed << 16 ^ depth as u64).mix(&mut unmoves);
        }
        match self {
            Order::Listed => unmoves.sort_by_key(|&mv| (mv.to(), track(mv))),
            Order::QuietFirst(_) => {
                unmoves.sort_by_key(|mv| (mv.captured().is_some(), mv.promoted().is_some()))
            }
            Order::Random(_) => {}
        }
        unmoves
    }
}

/// A depth-first walk through the retractions that can be put down and taken up again.
pub(super) struct Lines {
    order: Order,
    /// The nodes on the way, each with how many of its unmoves were met.
    path: Vec<(Key, usize)>,
    /// Those of the last node on the way, once it is asked for one.
    unmoves: Option<Vec<Move>>,
    moves: Vec<LastMove>,
}

impl Lines {
    pub fn new(end: &Node, order: Order) -> Lines {
        Lines { order, path: vec![(end.key(), 0)], unmoves: None, moves: Vec::new() }
    }

    /// Takes back the next move, and gives the node before it. The walk goes on to that move's
    /// siblings unless it is told to [`Lines::descend`].
    pub fn next(&mut self, last: &[MovePattern]) -> Option<Node> {
        loop {
            let depth = self.path.len().checked_sub(1)?;
            let (key, met) = &mut self.path[depth];
            let (node, pattern) = (key.node(), last.get(depth).copied().unwrap_or_default());
            let unmoves = self.unmoves.get_or_insert_with(|| self.order.unmoves(&node, depth));
            for &mv in &unmoves[*met..] {
                *met += 1;
                if let Some((last_move, before)) = node.take_back(mv, &pattern) {
                    self.moves.truncate(depth);
                    self.moves.push(last_move);
                    return Some(before);
                }
            }
            self.path.pop();
            self.unmoves = None;
        }
    }

    /// Has the node that was given last come next again.
    pub fn put_back(&mut self) {
        if let Some((_, met)) = self.path.last_mut() {
            *met -= 1;
        }
    }

    /// Goes on from the node that was given last.
    pub fn descend(&mut self, node: &Node, context: &Context) {
        self.path.push((life::narrowed(node, context).key(), 0));
        self.unmoves = None;
    }

    /// The nodes on the way to the one that was given last, from the end of the game.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.path.iter().map(|(key, _)| key.node())
    }

    /// The moves that were taken back to reach that node, newest first.
    pub fn moves(&self) -> &[LastMove] {
        &self.moves
    }
}
