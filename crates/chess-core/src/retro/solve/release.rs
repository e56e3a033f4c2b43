//! The end of a proof game, taken back until the position is released, and made short.
//!
//! The prover shortens a game as a whole, so in its ending one side often waits for the other where
//! both could be at work. A breadth-first search finds those shortcuts. It stays small because it
//! keeps near the game: each side's men, but for one, stand as they do at some time of it.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::retro::analysis::{AbstractState, FREEDOM, Relaxation, neighbours};
use crate::retro::model::{Game, Key, Node, Problem, array};
use crate::retro::refute::Context;
use crate::retro::work::Effort;
use crate::{Board, Color, Move, Piece, Role, SquareSet};

/// Play is apt to leave fewer men caged.
const FEWEST_CAGED: usize = 4;
/// A cage whose men have fewer squares than this comes first. A king who has so many steps aside for
/// the others, and what frees him at last is then apt to be far from them. Without it, 5 of 26 published
/// cages open up to 7 moves later, past their point. With 5, 4 open too soon.
const NARROW: usize = 6;
/// The single moves within which both sides have to get room, where there is no cage.
const LONGEST: usize = 200;
const STEPS_FOR_A_NODE: u64 = 100;
/// Then a search gives way to one that starts further back.
const MOST_NODES: usize = 40_000;
/// The single moves by which a side may fall behind the game.
const MOST_DELAY: usize = 4;

/// A game backwards: `moves[n]` leads from `nodes[n + 1]` to `nodes[n]`.
pub(crate) struct Backwards {
    pub nodes: Vec<Node>,
    pub moves: Vec<Move>,
}

/// A retraction by which some men get free together.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    /// Its place.
    pub at: usize,
    /// The single moves until they are free. It may leave a check to undo, or its man has to go on.
    pub length: usize,
    /// Where they stand then.
    pub men: SquareSet,
    /// Until then each has fewer squares than this.
    freedom: usize,
}

impl Opening {
    /// Which of its men can leave a `node` first, if need be after others, and the node without those.
    pub fn first_free(&self, mut node: Node) -> (SquareSet, Node) {
        loop {
            let state = AbstractState::of(&node);
            let free = state.men.iter().enumerate().filter(|(number, man)| {
                state.reach(*number, man.domain, SquareSet::EMPTY, self.freedom).len()
                    >= self.freedom
            });
            let free =
                free.flat_map(|it| it.1.domain).collect::<SquareSet>() - state.fixed_screens();
            match (free - node.board.by_role(Role::King)).first() {
                Some(other) if !free.intersects(self.men) => node.board.take(other),
                _ => return (free & self.men, node),
            };
        }
    }
}

impl Backwards {
    /// Of a game that fits a colored `problem`.
    pub fn new(problem: &Problem, game: &Game) -> Backwards {
        let end = Node::new(problem, game.end().turn()).ignoring_death().ignoring_fifty_moves();
        Backwards::from(end, game.moves().iter().rev().copied().collect())
    }

    fn from(end: Node, moves: Vec<Move>) -> Backwards {
        let mut rest = moves.iter();
        let nodes = std::iter::successors(Some(end), |node| node.retract(*rest.next()?)).collect();
        Backwards { nodes, moves }
    }

    /// The cage of the last position: the most men whom one retraction frees, of those who have been
    /// caged all along, and the later of equals.
    ///
    /// Men who get free at other times are no part of it, however near they stand.
    pub fn cage(&self) -> Option<Opening> {
        let opening = self.cage_under(NARROW).or_else(|| self.cage_under(FREEDOM))?;
        Some(Opening { at: self.unscreening(opening).unwrap_or(opening.at), ..opening })
    }

    /// The retraction by which the officer who makes an `opening` has relieved its first free man of
    /// being a screen, if he has only gone on since. To a solver, that one opens the cage.
    fn unscreening(&self, opening: Opening) -> Option<usize> {
        let (freed, _) = opening.first_free(self.nodes[opening.length]);
        let screens = |at: usize| AbstractState::of(&self.nodes[at]).fixed_screens() & freed;
        let earlier = |&at: &usize| {
            let (own, before) = (self.moves[at], at.checked_sub(2)?);
            let is_plain = own.role() != Role::Pawn && own.captured().is_none();
            (is_plain && self.moves[before].from() == own.to()).then_some(before)
        };
        let mut steps = std::iter::successors(Some(opening.at), earlier);
        steps.find(|&at| !screens(at).is_empty()).filter(|&at| screens(at + 1).is_empty())
    }

    fn cage_under(&self, freedom: usize) -> Option<Opening> {
        let caged = |node| held_under(freedom, node);
        let all = Some(caged(&self.nodes[0])).filter(|men| men.len() >= FEWEST_CAGED)?;
        // One man alone makes no cage.
        let (mut left, mut most, mut best) = (all, 2, None);
        for (at, (mv, node)) in self.moves.iter().zip(&self.nodes[1..]).enumerate() {
            if left.len() < most {
                break;
            }
            let mover = SquareSet::of(mv.from());
            if left.contains(mv.to()) {
                left = left.without(mv.to()) | mover;
            }
            // A screen who has left looks free, until another is put in his place.
            if node.is_check() {
                continue;
            }
            let still = caged(node);
            let freed = (left & array::displaced(&node.board)) - still;
            if freed.len() >= most {
                let before = &self.nodes[at];
                let is_sequel = at > 0 && before.is_check() && !caged(before).intersects(freed);
                let first = at - usize::from(is_sequel);
                (most, best) =
                    (freed.len(), Some(Opening { at: first, length: at + 1, men: freed, freedom }));
            }
            // A man may get far from the others, though he has few squares at any one time.
            left = (left & still) - (mover - all - neighbours(still - mover));
        }
        best
    }

    /// What stands for an opening after so many single moves if there is no cage. Its men are those of
    /// the sides that are short of tempi.
    pub fn opening_without_cage(&self, length: usize) -> Opening {
        let last = length.saturating_sub(1);
        let at = last - usize::from(last > 0 && self.nodes[last].is_check());
        let of_side = |side| self.nodes[length].board.by_color(side);
        let men = self.short_of_tempi(at).into_iter().flat_map(of_side).collect();
        Opening { at, length, men, freedom: FREEDOM }
    }

    /// The sides that have no free man once so many moves are `retracted`.
    pub fn short_of_tempi(&self, retracted: usize) -> Vec<Color> {
        let has_free_man = relaxed(&self.nodes[retracted]).has_free_man;
        Color::ALL.into_iter().filter(|&color| !has_free_man[color]).collect()
    }

    /// Whether the last position has a cage, or a side without a free man.
    pub fn is_tight(&self) -> bool {
        self.cage().is_some() || !self.short_of_tempi(0).is_empty()
    }

    /// How many single moves are taken back until the cage is open or, if there is none, until both
    /// sides have room.
    pub fn release(&self) -> Option<usize> {
        let room = || self.nodes.iter().take(LONGEST).position(|node| relaxed(node).has_room());
        self.cage().map(|it| it.length).or_else(room)
    }

    /// The game with a shorter release, if so many `steps` find one. Its `kept` last moves stay.
    pub fn shortened(mut self, kept: usize, steps: u64, context: &Context) -> Option<Game> {
        let mut effort = Effort::new(steps, context.deadline);
        let (mut start, length) = (kept, self.moves.len());
        while let Some(end) = self.release().filter(|&end| start < end && effort.check().is_ok()) {
            let (shortcut, reach) =
                shortcut(&self.nodes[start..=end], &self.moves[start..end], &mut effort);
            match shortcut {
                Some((moves, replaced)) => {
                    self.moves.splice(start..start + replaced, moves);
                    self = Backwards::from(self.nodes[0], self.moves);
                }
                None if start + reach < end => start += reach.div_ceil(2),
                None => break,
            }
        }
        self.moves.reverse();
        (self.moves.len() < length).then(|| Game::replay(self.moves))?
    }
}

fn relaxed(node: &Node) -> Relaxation {
    AbstractState::of(node).relax(FREEDOM)
}

/// The kings and officers away from home who cannot leave, even once the free men have.
pub(crate) fn caged(node: &Node) -> SquareSet {
    held_under(FREEDOM, node)
}

fn held_under(freedom: usize, node: &Node) -> SquareSet {
    let fixed = AbstractState::of(node).relax(freedom).state.fixed;
    array::displaced(&fixed.board) & node.board.occupied()
}

/// The moves that save most on the way from the first of the `nodes` to another, and how many they
/// replace. Also how many single moves far the search has got.
fn shortcut(
    nodes: &[Node],
    moves: &[Move],
    effort: &mut Effort,
) -> (Option<(Vec<Move>, usize)>, usize) {
    let visited = Piece::ALL.map(|man| -> SquareSet {
        nodes.iter().flat_map(|node| node.board.by_piece(man)).collect()
    });
    let is_allowed = |mv: Move, mover: Color| match mv {
        Move::Normal { role, from, captured: None, .. } => {
            visited[role.of(mover) as usize].contains(from)
        }
        _ => moves.contains(&mv),
    };
    // For each node: its depth, and the place of the one after it with the move to that.
    let mut found = IndexMap::<Key, (usize, Option<(usize, Move)>), FxBuildHasher>::default();
    found.insert(nodes[0].key(), (0, None));
    let (mut next, mut reach) = (0, moves.len());
    while let Some((key, &(depth, _))) = found.get_index(next).filter(|it| it.1.0 < moves.len()) {
        if next == MOST_NODES || effort.spend(STEPS_FOR_A_NODE).is_err() {
            reach = depth.max(1);
            break;
        }
        let (node, ahead) = (key.node(), &nodes[depth.saturating_sub(MOST_DELAY)..]);
        for mv in node.unmoves().into_iter().filter(|&mv| is_allowed(mv, node.mover())) {
            if let Some(before) = node.retract(mv)
                && !found.contains_key(&before.key())
                && ahead.iter().any(|it| strays(&before.board, &it.board, node.mover()) <= 1)
            {
                found.insert(before.key(), (depth + 1, Some((next, mv))));
            }
        }
        next += 1;
    }
    let met =
        nodes.iter().enumerate().filter_map(|(at, node)| Some((at, *found.get(&node.key())?)));
    let best = met.filter(|(at, (depth, _))| depth < at).max_by_key(|(at, (depth, _))| at - depth);
    let shortcut = best.map(|(replaced, (_, link))| {
        let links = std::iter::successors(link, |&(later, _)| found[later].1).collect_vec();
        (links.into_iter().rev().map(|(_, mv)| mv).collect(), replaced)
    });
    (shortcut, reach)
}

/// How many of a side's men do not stand as on the `model`.
fn strays(board: &Board, model: &Board, color: Color) -> usize {
    let of_role = |role: Role| board.by_piece(role.of(color)) - model.by_piece(role.of(color));
    Role::ALL.into_iter().map(of_role).fold(SquareSet::EMPTY, |all, men| all | men).len()
}
