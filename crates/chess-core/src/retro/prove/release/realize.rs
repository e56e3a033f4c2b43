//! Turns a line of sketches into moves.
//!
//! A best-first search walks the men to where the next [stop](super::stops) needs them. It may fail,
//! since ghosts pass through each other and real men do not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::stops::{Station, Stop, stops};
use crate::retro::algo::fingerprint;
use crate::retro::analysis::Action;
use crate::retro::model::{Node, arrivals};
use crate::retro::prove::weights::releasing::{FAR, MOVE, OBSTACLE, PATIENCE, STALE};
use crate::retro::work::{Effort, Limit};
use crate::{Color, Move, Role, Square};

/// Each side has eight officers and a king, and may promote eight more.
const MOST_MEN: usize = 34;

#[derive(Clone, Copy)]
struct State {
    node: Node,
    /// Where each man of the sketches stands.
    places: [Option<Square>; MOST_MEN],
    stop: usize,
    link: Option<(usize, Move)>,
}

/// A move to take back from a state. The furthest stop comes first, and then the least cost.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    stop: usize,
    cost: Reverse<i32>,
    parent: Reverse<usize>,
    mv: Move,
    /// Whether it was put off once, for showing nothing new.
    is_stale: bool,
}

struct Walk<'a> {
    line: &'a [Station],
    stops: Vec<Stop>,
    states: Vec<State>,
    seen: FxHashSet<u64>,
    leads: BinaryHeap<Lead>,
    /// By stop, turn, man and square, the least cost so far.
    records: FxHashMap<(usize, Color, usize, Square), i32>,
}

/// The moves taken back from `node`, newest first; or else the first station that was not reached.
pub(super) fn realize(
    node: &Node,
    line: &[Station],
    effort: &mut Effort,
) -> Result<Result<Vec<Move>, usize>, Limit> {
    effort.spend(100 * line.len() as u64)?;
    let places = std::array::from_fn(|man| line[0].sketch.men.get(man)?.cloud.first());
    let (states, seen, leads, records) = Default::default();
    let mut walk = Walk { line, stops: stops(line), states, seen, leads, records };
    let mut next = Some(State { node: *node, places, stop: 0, link: None });
    let (mut furthest, mut idle) = (0, 0);
    while let Some(state) = next.filter(|_| idle < PATIENCE) {
        if walk.stops[state.stop].action.is_none()
            && walk.work(&state) == 0
            && !state.node.is_check()
        {
            let links = std::iter::successors(state.link, |&(parent, _)| walk.states[parent].link);
            let mut moves: Vec<Move> = links.map(|(_, mv)| mv).collect();
            moves.reverse();
            return Ok(Ok(moves));
        }
        (furthest, idle) =
            if state.stop > furthest { (state.stop, 0) } else { (furthest, idle + 1) };
        walk.expand(state, effort)?;
        next = walk.next(effort)?;
    }
    Ok(Err((walk.stops[furthest].station + 1).min(line.len() - 1)))
}

impl Walk<'_> {
    /// An estimate of what is left to do before a state's stop.
    fn work(&self, state: &State) -> i32 {
        let occupied = state.node.board.occupied();
        let men = self.stops[state.stop].needs.iter().zip(state.places);
        let ways =
            men.filter_map(|(needs, place)| Some(needs.way(place?, occupied.without(place?))));
        ways.map(|way| {
            way.map_or(FAR, |way| {
                MOVE * way.moves + OBSTACLE * (way.squares & occupied).len() as i32
            })
        })
        .sum()
    }

    fn expand(&mut self, state: State, effort: &mut Effort) -> Result<(), Limit> {
        let parent = Reverse(self.states.len());
        self.states.push(state);
        let action = self.stops[state.stop].action.filter(|_| self.work(&state) == 0);
        for mv in state.unmoves(action) {
            effort.spend(8)?;
            if let Some(before) = self.retract(&state, mv)
                && self.seen.insert(fingerprint((before.node.key(), before.stop)))
            {
                let cost = Reverse(self.work(&before) + i32::from(before.node.is_check()));
                self.leads.push(Lead { stop: before.stop, cost, parent, mv, is_stale: false });
            }
        }
        Ok(())
    }

    /// The best state that is the best so far to have some man on some square, or has waited.
    fn next(&mut self, effort: &mut Effort) -> Result<Option<State>, Limit> {
        while let Some(lead) = self.leads.pop() {
            effort.spend(6)?;
            let (Reverse(cost), Reverse(parent)) = (lead.cost, lead.parent);
            let Some(state) = self.retract(&self.states[parent], lead.mv) else { continue };
            let mut is_novel = false;
            for (man, square) in
                state.places.into_iter().enumerate().filter_map(|(man, at)| Some((man, at?)))
            {
                let record = self
                    .records
                    .entry((state.stop, state.node.turn, man, square))
                    .or_insert(i32::MAX);
                is_novel |= cost < *record;
                *record = cost.min(*record);
            }
            if is_novel || lead.is_stale {
                return Ok(Some(State { link: Some((parent, lead.mv)), ..state }));
            }
            self.leads.push(Lead { cost: Reverse(cost + STALE), is_stale: true, ..lead });
        }
        Ok(None)
    }

    fn retract(&self, state: &State, mv: Move) -> Option<State> {
        let (stop, mut before) =
            (&self.stops[state.stop], State { node: state.node.retract(mv)?, ..*state });
        let mut shift = |to: Square, from: Option<Square>| {
            if let Some(man) = state.places.iter().position(|&place| place == Some(to)) {
                before.places[man] = from;
            }
        };
        shift(mv.to(), Some(mv.from()).filter(|_| mv.promoted().is_none()));
        if let Move::Castle(castling) = mv {
            shift(castling.rook_to(), Some(castling.rook_from()));
        }
        if mv.captured().is_some_and(|victim| victim != Role::Pawn) {
            *before.places.get_mut(self.line[stop.station].sketch.men.len())? = Some(mv.to());
        }
        let is_due = || {
            matches!(stop.action, Some(Action::Exact(_, due)) if due == mv) && self.work(state) == 0
        };
        before.stop += usize::from(Action::Exact(None, mv).is_event() || is_due());
        Some(before)
    }
}

impl State {
    /// The quiet moves of kings and officers, and those that are the `action`.
    fn unmoves(&self, action: Option<Action>) -> Vec<Move> {
        let (board, mut moves) = (&self.node.board, Vec::with_capacity(64));
        for man in board.by_color(self.node.mover()) - board.by_role(Role::Pawn) {
            arrivals(board, man, &[], &mut moves);
        }
        moves.retain(|mv| matches!(mv, Move::Normal { .. }));
        if let Some(action) = action.filter(|action| action.is_event()) {
            let place = action.man().and_then(|man| self.places[man]);
            moves.extend(self.node.unmoves().into_iter().filter(|&mv| match action {
                Action::Exact(_, due) => mv == due,
                Action::Roam(..) | Action::RoamFromPawn(..) => {
                    (Some(mv.to()), mv.captured(), mv.promoted()) == (place, action.victim(), None)
                }
            }));
        }
        moves
    }
}
