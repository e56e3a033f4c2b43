//! A plan as a walk follows it: one stage for each event.
//!
//! A man's subgoal is to be where the next event needs him, or at least where it does not cut him
//! off from his home.

use fastrand::Rng;

use super::events::{Event, Prey};
use super::{Plan, PlannedMan};
use crate::retro::algo::Draw;
use crate::retro::model::array::side_of;
use crate::retro::model::{Node, arrivals, is_quiet};
use crate::retro::prove::distances::Distances;
use crate::retro::prove::walk::{Itinerary, ManGoals, MoveParity, Stage, WalkState, walk};
use crate::retro::work::{Effort, Limit};
use crate::{Move, Role, Square, SquareSet, attacks};

/// A man with no more squares than this cannot count on passing the others. Sending him home
/// first saves 9% of the steps on played positions.
const CRAMPED: usize = 16;
/// In one of so many stages a king in the enemy's half is called back. That saves 13% of the steps
/// on hard positions.
const RECALL_ODDS: u8 = 2;
/// The moves charged to a man who would check from where he captures. They save 17% of the steps
/// on played positions.
const CHECKING_CAPTURE: i32 = 6;

struct PlanWalk<'a> {
    plan: &'a Plan,
    /// The first stage that may be entered only with the right parity.
    binding_stage: usize,
}

impl Plan {
    /// The moves taken back from the `node` that it was made for, newest first: to the initial array,
    /// or as far as the walk got.
    pub fn follow(
        &self,
        node: Node,
        patience: usize,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Vec<Move>, Limit> {
        let early = self.first_stage_without_tempo().saturating_sub(rng.within(..4));
        let itinerary = PlanWalk { plan: self, binding_stage: early.max(self.first_exact_stage()) };
        let place = |man: &PlannedMan| man.end.filter(|_| man.enters == 0);
        let places = std::array::from_fn(|man| self.men.get(man).and_then(place));
        Ok(walk(WalkState { node, places, stage: 0 }, &itinerary, patience, rng, effort)?.0)
    }

    /// One of the men who can soonest make the capture that ends the stage, and where.
    fn capturer(&self, state: &WalkState, rng: &mut Rng) -> Option<(usize, SquareSet)> {
        let delays = state.men().filter_map(|(number, square)| {
            let (man, board) = (&self.men[number], &state.node.board);
            let squares =
                Some(self.capture_squares(man, state.stage)).filter(|it| !it.is_empty())?;
            // The other side would have to get out of that check and leave him standing.
            let king = board.king(!man.piece.color())?;
            let quiet = squares - attacks::of(man.piece, king, board.occupied());
            let (squares, risk) =
                if quiet.is_empty() { (squares, CHECKING_CAPTURE) } else { (quiet, 0) };
            let distances = Distances::new(man.piece, squares, man.region(state.stage));
            let moves = distances.moves(SquareSet::of(square))? as i32;
            let risk = if man.piece.role() == Role::King { risk + moves } else { risk };
            Some((2 * (moves + risk) + rng.i32(0..4), number, squares))
        });
        delays.min().map(|(_, number, squares)| (number, squares))
    }

    /// Whether the pawns, and the men who are uncaptured after `stage`, have an odd number of moves.
    fn has_odd_moves(&self, stage: usize) -> bool {
        let advances = self.events[stage..].iter().filter(|it| matches!(it, Event::Advance { .. }));
        let victims = self.men.iter().filter(|man| {
            man.enters > stage && man.end.is_some_and(|end| end.is_light() != man.birth.is_light())
        });
        (advances.count() + victims.count()) % 2 == 1
    }
}

impl Itinerary for PlanWalk<'_> {
    fn stage(&self, entry: &WalkState, rng: &mut Rng) -> Stage {
        let (plan, index) = (self.plan, entry.stage);
        let event = plan.events.get(index).copied();
        let exit_squares = event.map_or(SquareSet::EMPTY, Event::squares);
        let capturer = event.and_then(|_| plan.capturer(entry, rng));
        let goal = |(number, man): (usize, &PlannedMan)| {
            let (birth, next) = (SquareSet::of(man.birth), man.region(index + 1) - exit_squares);
            let capture = capturer.filter(|&(own, _)| own == number).map(|(_, squares)| squares);
            let option = man.advice(entry.places[number], index, next, rng);
            let stays = event.is_some_and(|event| event.birth(man.origin).is_none());
            let subgoal = capture.or(option).unwrap_or(if stays { next } else { birth });
            let distances = |target| Distances::new(man.piece, target, man.region(index));
            ManGoals {
                subgoal: distances(subgoal),
                is_optional: capture.is_none() && option.is_some(),
                home: Some((man.birth, distances(birth))),
            }
        };
        let mut stage =
            Stage::new(plan.men.iter().enumerate().map(goal).collect(), exit_squares, rng);
        stage.victim = event.and_then(|event| plan.victim(event)).map(|victim| {
            let victim = &plan.men[victim];
            Distances::new(victim.piece, SquareSet::of(victim.birth), victim.region(index + 1))
        });
        let counts_moves = index + 1 >= self.binding_stage && index >= plan.first_exact_stage();
        stage.parity = counts_moves.then(|| MoveParity {
            is_odd: plan.has_odd_moves(index),
            is_binding: index >= self.binding_stage,
        });
        stage
    }

    fn exits(&self, state: &WalkState) -> Vec<Move> {
        let (plan, board, mut moves) = (self.plan, &state.node.board, Vec::new());
        let event = plan.events.get(state.stage).filter(|it| it.mover() == state.node.mover());
        let Some(&event) = event else { return moves };
        let victim = match event {
            Event::Advance { prey: Prey::Pawn, .. } | Event::PawnLost { .. } => Some(Role::Pawn),
            _ => plan.victim(event).map(|victim| plan.men[victim].piece.role()),
        };
        let squares = match event {
            Event::Advance { to, .. } => SquareSet::of(to),
            Event::PawnLost { on, .. } => SquareSet::of(on) - board.by_role(Role::Pawn),
            Event::OfficerLost { .. } => {
                let end = plan.victim(event).and_then(|victim| plan.men[victim].end);
                end.map_or(SquareSet::ALL, SquareSet::of) - board.by_role(Role::Pawn)
            }
            Event::Castle(castling) => SquareSet::of(castling.king_to()),
        };
        for square in squares & board.by_color(event.mover()) {
            arrivals(board, square, victim.as_slice(), &mut moves);
        }
        moves.retain(|&mv| match event {
            Event::Castle(castling) => mv == Move::Castle(castling),
            _ if matches!(mv, Move::EnPassant { .. }) || is_quiet(mv) => false,
            Event::Advance { from, .. } => {
                (mv.role(), mv.from(), mv.captured()) == (Role::Pawn, from, victim)
            }
            Event::PawnLost { .. } | Event::OfficerLost { .. } => mv.role() != Role::Pawn,
        });
        moves
    }

    fn exit(&self, state: &WalkState, mv: Move) -> Option<WalkState> {
        let event = self.plan.events[state.stage];
        let mut before = WalkState { stage: state.stage + 1, ..state.retract(mv)? };
        if let Some(victim) = self.plan.victim(event) {
            before.places[victim] = Some(mv.to());
        }
        for ((man, place), later) in self.plan.men.iter().zip(&mut before.places).zip(state.places)
        {
            let fits = match event.birth(man.origin) {
                Some(birth) => later == Some(birth),
                None => place.is_none_or(|square| man.region(before.stage).contains(square)),
            };
            fits.then_some(())?;
            // Before they castle, king and rook are walls.
            place.take_if(|_| event.birth(man.origin).is_some());
        }
        Some(before)
    }

    fn is_done(&self, state: &WalkState) -> bool {
        state.node.is_initial()
    }
}

impl PlannedMan {
    /// Where he had better go from `place`, before the event that leaves him the squares `next`.
    fn advice(
        &self,
        place: Option<Square>,
        stage: usize,
        next: SquareSet,
        rng: &mut Rng,
    ) -> Option<SquareSet> {
        let (region, color) = (self.region(stage), self.piece.color());
        if (next & region).contains(self.birth)
            && next.len() <= CRAMPED
            && self.region(stage + 1).len() < region.len()
        {
            // Once the pawn has shut him in, he could not pass the others.
            return Some(SquareSet::of(self.birth));
        }
        // Each enemy who comes back to life or to his home makes a king's way out harder.
        let is_abroad = self.piece.role() == Role::King && side_of(place?) != color;
        (is_abroad && rng.u8(..RECALL_ODDS) == 0).then_some(())?;
        let own_half: SquareSet = next.into_iter().filter(|&it| side_of(it) == color).collect();
        Distances::new(self.piece, own_half, region).moves(SquareSet::of(place?)).map(|_| own_half)
    }
}
