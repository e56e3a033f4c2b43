//! What each man has to do in one stage of a walk.

use fastrand::Rng;

use super::state::WalkState;
use crate::retro::prove::distances::{Distances, Path};
use crate::{Color, Move, Square, SquareSet};

/// The moves charged for a way home that is still shut, and half those for such a subgoal.
const FAR: i32 = 6;

pub(in crate::retro::prove) struct Stage {
    /// By the men's numbers.
    goals: Vec<ManGoals>,
    /// The squares of the move that ends it.
    pub(super) exit_squares: SquareSet,
    /// The way home of the officer whom that move uncaptures.
    pub victim: Option<Distances>,
    pub parity: Option<MoveParity>,
    /// Drawn at random: in whose half of the board to look first for men in each other's way.
    pub(super) first_half: Color,
}

pub(in crate::retro::prove) struct ManGoals {
    /// The distances to where he has to be when the stage ends.
    pub subgoal: Distances,
    /// Whether that is only advisable.
    pub is_optional: bool,
    /// Where he has to get in the end, and the distances to there. That gives spare moves a use.
    pub home: Option<(Square, Distances)>,
}

/// Near the initial array nobody can lose a tempo, so the number of moves left has to fit the turn.
#[derive(Clone, Copy)]
pub(in crate::retro::prove) struct MoveParity {
    /// Whether the pawns and the men who are not on the board have an odd number of moves left.
    pub is_odd: bool,
    /// Whether it is too late to mend it in this stage.
    pub is_binding: bool,
}

/// What one man has left to do.
#[derive(Clone, Copy, Default)]
pub(super) struct Paths {
    pub subgoal: Path,
    pub home: Path,
}

impl Stage {
    pub fn new(goals: Vec<ManGoals>, exit_squares: SquareSet, rng: &mut Rng) -> Stage {
        let first_half = if rng.bool() { Color::White } else { Color::Black };
        Stage { goals, exit_squares, victim: None, parity: None, first_half }
    }

    /// The paths of a man on `square`, among the men on `occupied`.
    pub(super) fn paths(&self, man: usize, square: Square, occupied: SquareSet) -> Paths {
        let (goal, crowd) = (&self.goals[man], occupied.without(square));
        let far = |moves| Path { moves, squares: SquareSet::EMPTY };
        let home = goal.home.as_ref().map(|(home, distances)| {
            let changes_color = square.is_light() != home.is_light();
            distances.path(square, crowd).unwrap_or(far(FAR + i32::from(changes_color)))
        });
        let subgoal = goal.subgoal.path(square, crowd).unwrap_or(far(2 * FAR));
        Paths { subgoal, home: home.unwrap_or_default() }
    }

    /// What an exit adds to the ways home of the man who takes it back and of his victim.
    pub(super) fn detour(&self, state: &WalkState, mv: Move) -> i32 {
        let moves = |distances: &Distances, square| {
            distances.moves(SquareSet::of(square)).map_or(FAR, |moves| moves as i32)
        };
        let own = state.man_on(mv.to()).and_then(|man| self.goals[man].home.as_ref());
        own.map_or(0, |(_, own)| moves(own, mv.from()) - moves(own, mv.to()))
            + self.victim.as_ref().map_or(0, |victim| moves(victim, mv.to()))
    }

    /// Whether all optional subgoals are met.
    pub(super) fn meets_options(&self, state: &WalkState) -> bool {
        state.men().all(|(man, square)| {
            !self.goals[man].is_optional || self.goals[man].subgoal.is_target(square)
        })
    }

    /// Whether ways home of so many moves in all would leave Black to make the game's first move.
    pub(super) fn has_wrong_parity(&self, moves: i32, turn: Color) -> bool {
        self.parity.is_some_and(|it| (it.is_odd != (moves % 2 == 1)) != (turn == Color::Black))
    }
}
