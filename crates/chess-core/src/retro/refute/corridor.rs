//! The distance to the nearest pawn move or capture, for the rule of fifty moves.
//!
//! A move is *quiet* if it is neither. Read backwards, a game makes quiet moves until it comes to
//! an *exit*: the initial array, or a node whose last move is not quiet. So if every node that can
//! be an exit is more quiet moves away than the rule allows, there is no game. A node counts as an
//! exit unless that is refuted, which can only make the distance shorter.
//!
//! Where men slide round a cage, the quiet retractions form a *corridor*: long, but narrow enough
//! for a breadth-first search. One search gives the distances of all nodes that it meets. A node's
//! own search would meet only some of the same nodes, so no result depends on who asked before.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::retro::analysis::has_room;
use crate::retro::model::{Key, Node, is_quiet};
use crate::retro::work::{Deadline, Effort, Finding, Halt, Limit};

/// A search that tests more nodes than this, or more with room, is in no corridor.
const MOST_NODES: usize = 50_000;
const MOST_WITH_ROOM: usize = 256;
/// For listing a node's predecessors, and for those tests of its exits that end too soon to count.
const STEPS_FOR_A_NODE: u64 = 4_000;

/// The nearest exit of a node.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    /// In quiet single moves.
    pub distance: u8,
    /// What its test ran out of, if it did not pass.
    pub doubt: Option<Limit>,
}

impl Exit {
    /// What that means for the node: it has passed only if its exit has.
    pub fn finding<R>(self) -> Finding<(), R> {
        self.doubt.map_or(Ok(()), |limit| Err(limit.into()))
    }
}

#[derive(Clone, Copy)]
enum Distance {
    Exactly(Exit),
    AtLeast(u8),
}

/// The distances that are known, by node and by the round in which the exits were tested.
#[derive(Default)]
pub(crate) struct Corridors(Mutex<FxHashMap<(Key, u32), Distance>>);

impl Corridors {
    /// About 30 MB.
    const CAPACITY: usize = 4 * MOST_NODES;

    /// The nearest exit, or a refutation if none is within `most` moves. For one `round`, `is_exit`
    /// has to be the same test each time.
    pub fn nearest_exit(
        &self,
        (node, most): (&Node, u8),
        round: u32,
        deadline: Deadline,
        is_exit: impl Fn(&Node) -> Finding<(), ()>,
    ) -> Finding<Exit, ()> {
        let known = self.0.lock().ok().and_then(|all| all.get(&(node.key(), round)).copied());
        match known {
            Some(Distance::Exactly(exit)) if exit.distance <= most => return Ok(exit),
            Some(Distance::Exactly(_)) => return Err(Halt::Refuted(())),
            Some(Distance::AtLeast(least)) if least > most => return Err(Halt::Refuted(())),
            _ => {}
        }
        let corridor = Corridor::explore(node, most, deadline, is_exit)?;
        // An exit that the clock left undecided might have been refuted.
        if deadline.is_over() {
            return Err(Limit::Time.into());
        }
        self.store(&corridor, round);
        corridor.nodes.iter().find_map(Entry::exit_from_root).ok_or(Halt::Refuted(()))
    }

    fn store(&self, corridor: &Corridor, round: u32) {
        let Ok(mut all) = self.0.lock() else { return };
        if all.len() > Corridors::CAPACITY {
            all.clear();
        }
        for (key, new) in corridor.distances() {
            let old = all.entry((key, round)).or_insert(new);
            match (*old, new) {
                (Distance::AtLeast(more), Distance::AtLeast(less)) if more >= less => {}
                (Distance::AtLeast(_), _) => *old = new,
                (Distance::Exactly(_), _) => {}
            }
        }
    }
}

struct Entry {
    key: Key,
    depth: u8,
    /// With a distance of 0, if the node is an exit. The search does not go beyond one.
    exit: Option<Exit>,
    /// The places of the nodes one quiet move earlier.
    earlier: Vec<usize>,
}

impl Entry {
    fn exit_from_root(&self) -> Option<Exit> {
        self.exit.map(|exit| Exit { distance: self.depth, ..exit })
    }
}

/// The nodes before one root, the nearer first.
struct Corridor {
    nodes: Vec<Entry>,
    /// All nodes nearer than this were tested.
    horizon: u8,
}

impl Corridor {
    fn explore(
        root: &Node,
        most: u8,
        deadline: Deadline,
        is_exit: impl Fn(&Node) -> Finding<(), ()>,
    ) -> Result<Corridor, Limit> {
        let entry = |key, depth| Entry { key, depth, exit: None, earlier: Vec::new() };
        let mut nodes = vec![entry(root.key(), 0)];
        let mut places = FxHashMap::from_iter([(root.key(), 0)]);
        let mut effort = Effort::new(u64::MAX, deadline);
        let (mut place, mut with_room, mut end) = (0, 0, None);
        while let Some(&Entry { key, depth, .. }) = nodes.get(place) {
            effort.spend(STEPS_FOR_A_NODE)?;
            let node = key.node();
            with_room += usize::from(has_room(&node));
            if place > end.unwrap_or(MOST_NODES) || with_room > MOST_WITH_ROOM {
                return end.map(|_| Corridor { nodes, horizon: depth }).ok_or(Limit::Memory);
            }
            let finding = is_exit(&node);
            if finding != Err(Halt::Refuted(())) {
                let doubt = if let Err(Halt::GaveUp(limit)) = finding { Some(limit) } else { None };
                nodes[place].exit = Some(Exit { distance: 0, doubt });
                // Where moves are short, as much work again settles the side lines too.
                let more = if depth > most / 2 { place } else { 0 };
                end.get_or_insert(MOST_NODES.min(place + more));
            } else if depth < most {
                for (_, before) in node.predecessors().filter(|&(mv, _)| is_quiet(mv)) {
                    let earlier = *places.entry(before.key()).or_insert(nodes.len());
                    if earlier == nodes.len() {
                        nodes.push(entry(before.key(), depth + 1));
                    }
                    nodes[place].earlier.push(earlier);
                }
            }
            place += 1;
        }
        Ok(Corridor { nodes, horizon: most + 1 })
    }

    /// A way that stays within the horizon is known whole, and any other is at least that long.
    /// Of two exits as near, a node gets the one that its own search would meet first.
    fn distances(&self) -> impl Iterator<Item = (Key, Distance)> {
        let mut exits: Vec<_> = self.nodes.iter().map(|entry| entry.exit).collect();
        for distance in 1..self.horizon {
            for (place, entry) in self.nodes.iter().enumerate() {
                if exits[place].is_none() {
                    let mut ways = entry.earlier.iter().filter_map(|&earlier| exits[earlier]);
                    let way = ways.find(|exit| exit.distance == distance - 1);
                    exits[place] = way.map(|exit| Exit { distance, ..exit });
                }
            }
        }
        self.nodes.iter().zip(exits).filter_map(|(entry, exit)| {
            let known = self.horizon.checked_sub(entry.depth)?;
            let exact = exit.filter(|exit| exit.distance < known.max(1));
            Some((entry.key, exact.map_or(Distance::AtLeast(known), Distance::Exactly)))
        })
    }
}
