//! Takes back the tight end of a game, where a script would not know its way.
//!
//! Any retraction that the refuter's rules let pass may be tried, best first by the [`Room`] that
//! it leaves. A node costs more for each one tried with the same jam of men who are shut in, so
//! that the search does not get lost in the wanderings of those who are free. The weights are drawn
//! at random, since no one choice suits all jams.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::events::is_event;
use super::experience::{Experience, Structure};
use super::room::Room;
use crate::retro::algo::Draw;
use crate::retro::model::{Key, Node};
use crate::retro::work::{Effort, Halt, Limit};
use crate::{Move, Square};

/// Keeps a search under 30 MB.
const MOST_NODES: usize = 200_000;

/// How far to go. Nobody is in check afterwards, and each side has a man with `ample` squares.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub ample: usize,
    /// Whether all men away from home must be able to leave, too.
    pub frees_all: bool,
    /// How many nodes in a row may fail to come nearer.
    pub patience: usize,
}

/// A retraction that waits to be tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    cost: Reverse<usize>,
    /// The part of the cost that is for the events on the way.
    toll: usize,
    /// The part that is for other nodes with this jam.
    surcharge: usize,
    jam: u64,
    parent: usize,
    mv: Move,
}

struct Search<'a, 'e> {
    aim: Aim,
    experience: &'a mut Experience<'e>,
    rng: &'a mut Rng,
    noise: usize,
    per_stray: usize,
    per_uncapture: usize,
    banned: FxHashSet<(Square, Square)>,
    shunned: FxHashMap<Structure, usize>,
    tolls: FxHashMap<Move, usize>,
    /// The nodes tried, each with the lead that gave it.
    visited: Vec<(Node, Option<Lead>)>,
    seen: FxHashSet<Key>,
    leads: BinaryHeap<Lead>,
    /// How many nodes were tried with each jam.
    tries: FxHashMap<u64, usize>,
}

/// The moves taken back, newest first, to the node that comes nearest to `aim`.
pub(super) fn unlock(
    root: Node,
    aim: Aim,
    experience: &mut Experience,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<Vec<Move>, Limit> {
    let mut search = Search::new(root, aim, experience, rng);
    let (mut least_lack, mut best) = (usize::MAX, 0);
    while search.visited.len() < best + aim.patience && search.seen.len() < MOST_NODES {
        let index = search.visited.len() - 1;
        let node = search.visited[index].0;
        let room = Room::of(&node, aim.ample);
        if node.is_initial() || (search.is_enough(&node, &room) && is_quiet(&node)) {
            best = index;
            break;
        } else if search.lack(&node, &room) < least_lack && is_quiet(&node) {
            (least_lack, best) = (search.lack(&node, &room), index);
        }
        search.expand(index, &room, effort)?;
        let Some((node, lead)) = search.next(effort)? else { break };
        search.visited.push((node, Some(lead)));
    }
    let leads = std::iter::successors(search.visited[best].1, |lead| search.visited[lead.parent].1);
    let mut moves: Vec<Move> = leads.map(|lead| lead.mv).collect();
    moves.reverse();
    experience.note_choice(&moves);
    Ok(moves)
}

impl<'a, 'e> Search<'a, 'e> {
    fn new(root: Node, aim: Aim, experience: &'a mut Experience<'e>, rng: &'a mut Rng) -> Self {
        Search {
            aim,
            noise: 2 << rng.u8(..3),
            per_stray: rng.within(2..8),
            per_uncapture: rng.within(0..5),
            banned: experience.banned(rng),
            shunned: experience.shunned(rng),
            experience,
            rng,
            tolls: FxHashMap::default(),
            visited: vec![(root, None)],
            seen: FxHashSet::from_iter([root.key()]),
            leads: BinaryHeap::new(),
            tries: FxHashMap::default(),
        }
    }

    fn aversion(&self, node: &Node) -> usize {
        if self.shunned.is_empty() {
            0
        } else {
            *self.shunned.get(&Structure::of(node)).unwrap_or(&0)
        }
    }

    fn is_enough(&self, node: &Node, room: &Room) -> bool {
        room.cramp() == 0 && (room.strays == 0 || !self.aim.frees_all) && self.aversion(node) == 0
    }

    fn lack(&self, node: &Node, room: &Room) -> usize {
        room.cramp() + self.per_stray * room.strays + self.aversion(node)
    }

    fn toll(&mut self, mv: Move) -> usize {
        const BAN: usize = 64;
        if !is_event(mv) {
            return 0;
        }
        *self.tolls.entry(mv).or_insert_with(|| {
            let uncapture = if mv.captured().is_some() { self.per_uncapture } else { 0 };
            let ban = if self.banned.contains(&(mv.from(), mv.to())) { BAN } else { 0 };
            1 + uncapture + ban + self.experience.grudge(mv, self.rng)
        })
    }

    fn expand(&mut self, parent: usize, room: &Room, effort: &mut Effort) -> Result<(), Limit> {
        const STEPS_PER_NODE: u64 = 14;
        let (node, lead) = self.visited[parent];
        effort.spend(2 * STEPS_PER_NODE)?;
        for mv in node.unmoves() {
            if is_idle(mv, &node, room) && self.rng.u8(..16) > 0 {
                continue;
            }
            let Some(before) = node.retract(mv).filter(|before| self.seen.insert(before.key()))
            else {
                continue;
            };
            effort.spend(STEPS_PER_NODE)?;
            let toll = lead.map_or(0, |lead| lead.toll) + self.toll(mv);
            let room = Room::of(&before, self.aim.ample);
            let cost = self.lack(&before, &room) + toll + usize::from(before.is_check());
            let (cost, jam) = (Reverse(cost + self.rng.within(..self.noise)), room.jam(&before));
            self.leads.push(Lead { cost, toll, surcharge: 0, jam, parent, mv });
        }
        Ok(())
    }

    /// The best node that is not refuted. Only events are screened, as other moves can be undone.
    fn next(&mut self, effort: &mut Effort) -> Result<Option<(Node, Lead)>, Limit> {
        const TOLL_IF_IN_DOUBT: usize = 4;
        while let Some(mut lead) = self.leads.pop() {
            effort.spend(3)?;
            let tries = self.tries.entry(lead.jam).or_default();
            let surcharge = 2 * (*tries + 1).ilog2().pow(2) as usize;
            if surcharge > lead.surcharge {
                let cost = Reverse(lead.cost.0 + surcharge - lead.surcharge);
                self.leads.push(Lead { cost, surcharge, ..lead });
                continue;
            }
            *tries += 1;
            let Some(node) = self.visited[lead.parent].0.retract(lead.mv) else { continue };
            if is_event(lead.mv) {
                match self.experience.screen(&node, effort)? {
                    Err(Halt::Refuted(_)) => continue,
                    Err(Halt::GaveUp(_)) => lead.toll += TOLL_IF_IN_DOUBT,
                    Ok(()) => {}
                }
            }
            return Ok(Some((node, lead)));
        }
        Ok(None)
    }
}

/// Whether a free man uncaptures for no need that shows. Such moves are many, and seldom of use.
fn is_idle(mv: Move, node: &Node, room: &Room) -> bool {
    let plain = Move::Normal { role: mv.role(), from: mv.from(), to: mv.to(), captured: None };
    mv.captured().is_some()
        && !room.stuck.contains(mv.to())
        && room.cramps[node.turn] == 0
        && node.retract(plain).is_some()
        && !node.is_check()
}

/// Whether nobody is in check, and the last move need be no event nor the answer to a check.
fn is_quiet(node: &Node) -> bool {
    !node.is_check() && node.predecessors().any(|(mv, before)| !is_event(mv) && !before.is_check())
}
