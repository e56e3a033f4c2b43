//! The heuristic of a walk: the work that is left in a state, and after each quiet move from it.
//!
//! Each man pays for the moves of his shortest paths, and for the men who stand on them. With the cost
//! comes a *pattern*: a hash of where the men stand around those who are in the way.

use super::stage::{Paths, Stage};
use super::state::WalkState;
use crate::retro::algo::fingerprint;
use crate::retro::analysis::neighbours;
use crate::retro::model::array::side_of;
use crate::{ByColor, Color, Role, Square, SquareSet, attacks};

const MOVE: i32 = 4;
/// A man in the way, which just outweighs his stepping aside.
const OBSTACLE: i32 = MOVE + 1;
/// How much more a subgoal weighs than the way home.
const URGENCY: i32 = 3;
/// An attack on a square that a king has to cross. Hard positions take 20% more steps without it.
const THREAT: i32 = 2 * MOVE;
/// Having a tempo to lose. Hard positions take 30% more steps without counting that.
const WRONG_PARITY: i32 = 3 * URGENCY * MOVE;
/// A man who is blocked and has no more moves than this is part of the pattern.
const HEMMED_IN: usize = 4;

pub(super) struct Estimate<'a> {
    stage: &'a Stage,
    state: &'a WalkState,
    paths: [Paths; 32],
    /// What a man on each square costs those whose ways cross it.
    blocking: [i32; 64],
    /// The path of each side's king to his subgoal, and the squares that the other attacks.
    king_paths: ByColor<SquareSet>,
    attacked: ByColor<SquareSet>,
    /// The cost of all paths, and the moves of those that lead home.
    work: i32,
    moves_home: i32,
    /// The squares of the pattern, and its hash.
    zone: SquareSet,
    pattern: u32,
}

impl<'a> Estimate<'a> {
    pub fn new(stage: &'a Stage, state: &'a WalkState) -> Estimate<'a> {
        let occupied = state.node.board.occupied();
        let mut estimate = Estimate {
            stage,
            state,
            paths: [Paths::default(); 32],
            blocking: [0; 64],
            king_paths: ByColor::default(),
            attacked: ByColor::default(),
            work: 0,
            moves_home: 0,
            zone: SquareSet::EMPTY,
            pattern: 0,
        };
        for (number, square) in state.men() {
            let mut own = stage.paths(number, square, occupied);
            if let Some(color) = estimate.king_on(square).filter(|_| own.subgoal.moves > 0) {
                estimate.attacked[color] = estimate.threats(color).flatten().collect();
                own = stage.paths(number, square, occupied | estimate.attacked[color]);
                estimate.king_paths[color] = own.subgoal.squares;
                estimate.work += estimate.danger(color, own.subgoal.squares);
            }
            for square in own.subgoal.squares | own.home.squares {
                estimate.blocking[square.index()] += blocking(&own, square);
            }
            estimate.paths[number] = own;
            estimate.work += cost(&own, occupied);
            estimate.moves_home += own.home.moves;
        }
        estimate.zone = estimate.zone();
        let marks = state.men().map(|(number, square)| estimate.mark(number, square));
        estimate.pattern = marks.fold(0, |pattern, mark| pattern ^ mark);
        estimate
    }

    /// The cost of the state, and its pattern.
    pub fn now(&self) -> (i32, u32) {
        self.complete(self.work, self.moves_home, self.pattern, self.state.node.turn)
    }

    /// The same once a man has gone back from one square to another. The others are taken to
    /// keep to their ways, which is much quicker to reckon.
    pub fn after(&self, number: usize, left: Square, reached: Square) -> (i32, u32) {
        let occupied = self.state.node.board.occupied();
        let (old, crowd) = (&self.paths[number], occupied.without(left).with(reached));
        let mover = self.state.node.mover();
        let (new, danger) = if self.king_on(left).is_some() {
            let new = self.stage.paths(number, reached, crowd | self.attacked[mover]);
            (new, self.danger(mover, new.subgoal.squares) - self.danger(mover, old.subgoal.squares))
        } else {
            let danger = self.threat(left, reached) - self.threat(left, left);
            (self.stage.paths(number, reached, crowd), danger)
        };
        let others = |square: Square| self.blocking[square.index()] - blocking(old, square);
        // Whoever comes in from outside only adds to a pattern.
        let is_involved = self.zone.contains(left);
        let change =
            if is_involved { self.mark(number, left) ^ self.mark(number, reached) } else { 0 };
        self.complete(
            self.work - cost(old, occupied) + cost(&new, crowd) + danger - others(left)
                + others(reached),
            self.moves_home - old.home.moves + new.home.moves,
            self.pattern ^ change,
            mover,
        )
    }

    /// Whether the state may enter its stage.
    pub fn may_enter(&self) -> bool {
        !self.stage.parity.is_some_and(|parity| parity.is_binding)
            || !self.stage.has_wrong_parity(self.moves_home, self.state.node.turn)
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
        let (board, way) = (&self.state.node.board, self.king_paths[self.state.node.turn]);
        let man = board.piece_at(square).filter(|_| !way.is_empty());
        man.map_or(0, |man| THREAT * (attacks::of(man, post, board.occupied()) & way).len() as i32)
    }

    fn complete(&self, work: i32, moves_home: i32, pattern: u32, turn: Color) -> (i32, u32) {
        let has_wrong_parity = self.stage.has_wrong_parity(moves_home, turn);
        (work + if has_wrong_parity { WRONG_PARITY } else { 0 }, pattern ^ turn as u32)
    }

    /// The surroundings of the men who block a subgoal in one half of the board, and of those whom they
    /// hem in. If there are none, it is the event itself that is held up.
    fn zone(&self) -> SquareSet {
        let (board, occupied) = (&self.state.node.board, self.state.node.board.occupied());
        let mut cores = [SquareSet::EMPTY; 2];
        for (number, square) in self.state.men() {
            let blockers = self.paths[number].subgoal.squares & occupied;
            let (Some(first), Some(man)) = (blockers.first(), board.piece_at(square)) else {
                continue;
            };
            let is_hemmed_in = (attacks::of(man, square, occupied) - occupied).len() <= HEMMED_IN;
            cores[usize::from(side_of(first) != self.stage.first_half)] |=
                if is_hemmed_in { blockers.with(square) } else { blockers };
        }
        let core = cores.into_iter().find(|core| !core.is_empty());
        neighbours(core.unwrap_or(self.stage.exit_squares | board.by_role(Role::King)))
    }

    fn mark(&self, number: usize, square: Square) -> u32 {
        if self.zone.contains(square) { fingerprint((number, square.index())) as u32 } else { 0 }
    }
}

fn cost(own: &Paths, occupied: SquareSet) -> i32 {
    let [subgoal, home] = [own.subgoal, own.home];
    let obstacles = |squares: SquareSet| (squares & occupied).len() as i32;
    MOVE * (URGENCY * subgoal.moves + home.moves)
        + OBSTACLE * (URGENCY * obstacles(subgoal.squares) + obstacles(home.squares))
}

/// What another man on `square` adds to the cost of one man's paths.
fn blocking(own: &Paths, square: Square) -> i32 {
    let crosses = |squares: SquareSet| i32::from(squares.contains(square));
    OBSTACLE * (URGENCY * crosses(own.subgoal.squares) + crosses(own.home.squares))
}
