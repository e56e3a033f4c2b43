//! Takes back the tight end of a game, where a script would not know its way.
//!
//! Any retraction that the refuter's rules let pass may be tried, best first by the [`Room`] that
//! it leaves. A node costs more for each one tried with the same knot of men who are shut in, so
//! that the search does not get lost in the wanderings of those who are free. An event costs more
//! for each earlier search that chose it, since those came to nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::events::is_event;
use super::room::Room;
use crate::retro::context::Context;
use crate::retro::effort::{Effort, Exhausted};
use crate::retro::node::{Key, Node};
use crate::retro::refute::{Screen, Screening};
use crate::{Color, Move, Piece, Role, SquareSet};

/// How far to go. Nobody is in check afterwards, and each side has a man with `ample` squares.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub ample: usize,
    /// Whether all men away from home must be able to leave, too.
    pub frees_all: bool,
    /// How many nodes in a row may fail to come nearer.
    pub patience: usize,
}

/// What the searches of one attempt learn from each other.
pub(super) struct Locksmith<'a> {
    screen: Screen<'a>,
    /// The pawns and material that have been screened, whose histories the screen now remembers.
    screened: FxHashSet<([SquareSet; 2], [u8; 12])>,
    /// How often each event has been chosen.
    chosen: FxHashMap<Move, usize>,
}

/// A retraction that waits to be tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    cost: Reverse<usize>,
    /// The part of the cost that is for the events on the way.
    toll: usize,
    /// The part that is for other nodes with this knot.
    surcharge: usize,
    knot: u64,
    parent: usize,
    mv: Move,
}

struct Search<'a> {
    aim: Aim,
    rng: &'a mut Rng,
    noise: usize,
    per_stray: usize,
    per_uncapture: usize,
    /// The nodes tried, each with the lead that gave it.
    visited: Vec<(Node, Option<Lead>)>,
    seen: FxHashSet<Key>,
    leads: BinaryHeap<Lead>,
    /// How many nodes were tried with each knot.
    tries: FxHashMap<u64, usize>,
    /// What each event costs in this search.
    tolls: FxHashMap<Move, usize>,
}

impl<'a> Locksmith<'a> {
    pub fn new(context: &'a Context<'a>) -> Locksmith<'a> {
        let (screened, chosen) = Default::default();
        Locksmith { screen: Screen::new(u64::MAX, context), screened, chosen }
    }

    /// The moves taken back, newest first, to the node that comes nearest to `aim`.
    pub fn unlock(
        &mut self,
        root: &Node,
        aim: Aim,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Vec<Move>, Exhausted> {
        let mut search = Search::new(root, aim, rng);
        let (mut least_lack, mut best) = (usize::MAX, 0);
        while search.visited.len() < best + aim.patience {
            let index = search.visited.len() - 1;
            let node = search.visited[index].0;
            let room = Room::of(&node, aim.ample);
            let is_quiet = is_quiet(&node);
            let is_enough = room.cramp() == 0 && (room.strays == 0 || !aim.frees_all);
            if node.is_initial() || (is_quiet && is_enough) {
                best = index;
                break;
            } else if is_quiet && search.lack(&room) < least_lack {
                (least_lack, best) = (search.lack(&room), index);
            }
            search.expand(index, &room, &self.chosen, effort)?;
            let Some(next) = self.next_sound(&mut search, effort)? else { break };
            search.visited.push(next);
        }
        let leads =
            std::iter::successors(search.visited[best].1, |lead| search.visited[lead.parent].1);
        let mut moves: Vec<Move> = leads.map(|lead| lead.mv).collect();
        moves.reverse();
        for &mv in moves.iter().filter(|&&mv| is_event(mv)) {
            *self.chosen.entry(mv).or_default() += 1;
        }
        Ok(moves)
    }

    /// The next node that the screen lets pass. Other moves than events seldom change its verdict.
    fn next_sound(
        &mut self,
        search: &mut Search,
        effort: &mut Effort,
    ) -> Result<Option<(Node, Option<Lead>)>, Exhausted> {
        const STEPS_PER_RULE: u64 = 20_000;
        const STEPS_IF_REMEMBERED: u64 = 600;
        const DOUBT: usize = 4;
        while let Some((node, mut lead)) = search.next(effort)? {
            if is_event(lead.mv) {
                let spent = self.screen.effort.spent();
                let screening = self.screen.test(&node, STEPS_PER_RULE)?;
                let spent = self.screen.effort.spent() - spent;
                let pawns = Color::ALL.map(|color| node.board.by_piece(Role::Pawn.of(color)));
                let material = Piece::ALL.map(|man| node.board.by_piece(man).len() as u8);
                let is_new = self.screened.insert((pawns, material));
                effort.spend(if is_new { spent } else { spent.min(STEPS_IF_REMEMBERED) })?;
                match screening {
                    Screening::Refuted(_) => continue,
                    Screening::Unfinished => lead.toll += DOUBT,
                    Screening::Passed => {}
                }
            }
            return Ok(Some((node, Some(lead))));
        }
        Ok(None)
    }
}

impl<'a> Search<'a> {
    fn new(root: &Node, aim: Aim, rng: &'a mut Rng) -> Search<'a> {
        Search {
            aim,
            noise: 2 << rng.u8(..3),
            per_stray: rng.usize(2..8),
            per_uncapture: rng.usize(0..5),
            rng,
            visited: vec![(*root, None)],
            seen: FxHashSet::from_iter([root.key()]),
            leads: BinaryHeap::new(),
            tries: FxHashMap::default(),
            tolls: FxHashMap::default(),
        }
    }

    fn lack(&self, room: &Room) -> usize {
        room.cramp() + self.per_stray * room.strays
    }

    fn expand(
        &mut self,
        parent: usize,
        room: &Room,
        chosen: &FxHashMap<Move, usize>,
        effort: &mut Effort,
    ) -> Result<(), Exhausted> {
        const STEPS_PER_PREDECESSOR: u64 = 14;
        let (node, lead) = self.visited[parent];
        effort.spend(2 * STEPS_PER_PREDECESSOR)?;
        for mv in node.unmoves() {
            let is_idle = mv.captured().is_some()
                && !room.stuck.contains(mv.to())
                && room.cramps[node.turn] == 0
                && !node.is_check();
            let twin =
                Move::Normal { role: mv.role(), from: mv.from(), to: mv.to(), captured: None };
            if is_idle && self.rng.u8(..16) > 0 && node.retract(twin).is_some() {
                continue;
            }
            let Some(before) = node.retract(mv).filter(|before| self.seen.insert(before.key()))
            else {
                continue;
            };
            effort.spend(STEPS_PER_PREDECESSOR)?;
            let mut toll = lead.map_or(0, |lead| lead.toll);
            if is_event(mv) {
                toll += *self.tolls.entry(mv).or_insert_with(|| {
                    let grudge = 2 * chosen.get(&mv).map_or(0, |&times| times.min(8));
                    1 + self.per_uncapture * usize::from(mv.captured().is_some())
                        + self.rng.usize(..=grudge)
                });
            }
            let room = Room::of(&before, self.aim.ample);
            let cost = self.lack(&room)
                + toll
                + usize::from(before.is_check())
                + self.rng.usize(..self.noise);
            let knot = room.knot(&before);
            self.leads.push(Lead { cost: Reverse(cost), toll, surcharge: 0, knot, parent, mv });
        }
        Ok(())
    }

    fn next(&mut self, effort: &mut Effort) -> Result<Option<(Node, Lead)>, Exhausted> {
        while let Some(lead) = self.leads.pop() {
            effort.spend(3)?;
            let tries = self.tries.entry(lead.knot).or_default();
            let surcharge = (*tries + 1).ilog2().pow(2) as usize;
            if surcharge > lead.surcharge {
                let cost = Reverse(lead.cost.0 + surcharge - lead.surcharge);
                self.leads.push(Lead { cost, surcharge, ..lead });
            } else {
                *tries += 1;
                return Ok(self.visited[lead.parent].0.retract(lead.mv).map(|node| (node, lead)));
            }
        }
        Ok(None)
    }
}

/// Whether nobody is in check, and the last move need not have been a check or an event.
fn is_quiet(node: &Node) -> bool {
    !node.is_check() && node.predecessors().any(|(mv, before)| !is_event(mv) && !before.is_check())
}
