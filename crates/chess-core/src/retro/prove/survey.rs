//! An estimate of the work that is left in a state, and after each quiet move from it.

use super::events::side_of;
use super::stage::{Errand, Stage};
use super::state::State;
use super::weights::walking::{HEMMED_IN, MOVE, OBSTACLE, OUT_OF_STEP, THREAT, URGENCY};
use crate::retro::algo::{fingerprint, steps};
use crate::{ByColor, Color, Role, Square, SquareSet, attacks};

pub(super) struct Survey<'a> {
    stage: &'a Stage,
    state: &'a State,
    errands: [Errand; 32],
    /// What a man on each square costs those whose ways cross it.
    tolls: [i32; 64],
    /// The way that each side's king is in duty bound to go, and the squares that the other attacks.
    escapes: ByColor<SquareSet>,
    perils: ByColor<SquareSet>,
    /// The cost of all errands, and the moves of their journeys.
    work: i32,
    journeys: i32,
    /// The squares of the snag, and a number that stands for the men on them.
    zone: SquareSet,
    snag: u32,
}

impl<'a> Survey<'a> {
    pub fn new(stage: &'a Stage, state: &'a State) -> Survey<'a> {
        let occupied = state.node.board.occupied();
        let mut survey = Survey {
            stage,
            state,
            errands: [Errand::default(); 32],
            tolls: [0; 64],
            escapes: ByColor::default(),
            perils: ByColor::default(),
            work: 0,
            journeys: 0,
            zone: SquareSet::EMPTY,
            snag: 0,
        };
        for (actor, square) in state.actors() {
            let mut errand = stage.errand(actor, square, occupied);
            if let Some(color) = survey.king_on(square).filter(|_| errand.duty.moves > 0) {
                survey.perils[color] = survey.threats(color).flatten().collect();
                errand = stage.errand(actor, square, occupied | survey.perils[color]);
                survey.escapes[color] = errand.duty.squares;
                survey.work += survey.danger(color, errand.duty.squares);
            }
            for square in errand.duty.squares | errand.journey.squares {
                survey.tolls[square.index()] += toll(&errand, square);
            }
            survey.errands[actor] = errand;
            survey.work += cost(&errand, occupied);
            survey.journeys += errand.journey.moves;
        }
        survey.zone = survey.zone();
        let marks = state.actors().map(|(actor, square)| survey.mark(actor, square));
        survey.snag = marks.fold(0, |snag, mark| snag ^ mark);
        survey
    }

    /// The cost of the state, and its snag.
    pub fn estimate(&self) -> (i32, u32) {
        self.complete(self.work, self.journeys, self.snag, self.state.node.turn)
    }

    /// The same once `actor` has gone back from one square to another. The others are taken to
    /// keep to their ways, which is much quicker to reckon.
    pub fn estimate_after(&self, actor: usize, left: Square, reached: Square) -> (i32, u32) {
        let occupied = self.state.node.board.occupied();
        let (old, crowd) = (&self.errands[actor], occupied.without(left).with(reached));
        let mover = self.state.node.mover();
        let (new, danger) = if self.king_on(left).is_some() {
            let new = self.stage.errand(actor, reached, crowd | self.perils[mover]);
            (new, self.danger(mover, new.duty.squares) - self.danger(mover, old.duty.squares))
        } else {
            let danger = self.threat(left, reached) - self.threat(left, left);
            (self.stage.errand(actor, reached, crowd), danger)
        };
        let others = |square: Square| self.tolls[square.index()] - toll(old, square);
        // Whoever comes in from outside only adds to a snag.
        let is_involved = self.zone.contains(left);
        let change =
            if is_involved { self.mark(actor, left) ^ self.mark(actor, reached) } else { 0 };
        self.complete(
            self.work - cost(old, occupied) + cost(&new, crowd) + danger - others(left)
                + others(reached),
            self.journeys - old.journey.moves + new.journey.moves,
            self.snag ^ change,
            mover,
        )
    }

    pub fn is_out_of_step(&self) -> bool {
        self.stage.is_out_of_step(self.journeys, self.state.node.turn)
    }

    fn king_on(&self, square: Square) -> Option<Color> {
        let man = self.state.node.board.piece_at(square)?;
        (man.role() == Role::King).then_some(man.color())
    }

    /// What each enemy officer attacks.
    fn threats(&self, color: Color) -> impl Iterator<Item = SquareSet> {
        let board = &self.state.node.board;
        let enemies = board.by_color(!color) - board.by_role(Role::Pawn);
        board.men_on(enemies).map(|(square, man)| attacks::of(man, square, board.occupied()))
    }

    /// The cost of the attacks on a king's way.
    fn danger(&self, color: Color, way: SquareSet) -> i32 {
        if way.is_empty() {
            return 0;
        }
        THREAT * self.threats(color).map(|threat| (threat & way).len() as i32).sum::<i32>()
    }

    /// The share in that of the officer on `square`, if he stood on `post`.
    fn threat(&self, square: Square, post: Square) -> i32 {
        let (board, way) = (&self.state.node.board, self.escapes[self.state.node.turn]);
        let man = board.piece_at(square).filter(|_| !way.is_empty());
        man.map_or(0, |man| THREAT * (attacks::of(man, post, board.occupied()) & way).len() as i32)
    }

    fn complete(&self, work: i32, journeys: i32, snag: u32, turn: Color) -> (i32, u32) {
        let is_out_of_step = self.stage.is_out_of_step(journeys, turn);
        (work + if is_out_of_step { OUT_OF_STEP } else { 0 }, snag ^ turn as u32)
    }

    /// The surroundings of the men who block a duty in one half of the board, and of those whom they
    /// hem in. If there are none, it is the event itself that is held up.
    fn zone(&self) -> SquareSet {
        let (board, occupied) = (&self.state.node.board, self.state.node.board.occupied());
        let mut cores = [SquareSet::EMPTY; 2];
        for (actor, square) in self.state.actors() {
            let blockers = self.errands[actor].duty.squares & occupied;
            let (Some(first), Some(man)) = (blockers.first(), board.piece_at(square)) else {
                continue;
            };
            let is_hemmed_in = (attacks::of(man, square, occupied) - occupied).len() <= HEMMED_IN;
            cores[usize::from(side_of(first) != self.stage.first_half)] |=
                if is_hemmed_in { blockers.with(square) } else { blockers };
        }
        let core = cores.into_iter().find(|core| !core.is_empty());
        let core = core.unwrap_or(self.stage.scene | board.by_role(Role::King));
        (0..self.stage.radius).fold(core, |zone, _| zone | steps(Role::King, zone))
    }

    fn mark(&self, actor: usize, square: Square) -> u32 {
        if self.zone.contains(square) { fingerprint((actor, square.index())) as u32 } else { 0 }
    }
}

fn cost(errand: &Errand, occupied: SquareSet) -> i32 {
    let [duty, journey] = [errand.duty, errand.journey];
    let obstacles = |squares: SquareSet| (squares & occupied).len() as i32;
    MOVE * (URGENCY * duty.moves + journey.moves)
        + OBSTACLE * (URGENCY * obstacles(duty.squares) + obstacles(journey.squares))
}

/// What another man on `square` adds to the cost of an errand.
fn toll(errand: &Errand, square: Square) -> i32 {
    let crosses = |squares: SquareSet| i32::from(squares.contains(square));
    OBSTACLE * (URGENCY * crosses(errand.duty.squares) + crosses(errand.journey.squares))
}
