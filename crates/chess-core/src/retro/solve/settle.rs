//! The men whose color is certain, though the list of colorings is cut.
//!
//! Each man is tried in the color that no survivor shows yet. A survivor found for one man clears
//! many, and a man who is settled narrows the search for all others.

use itertools::Itertools;

use super::options::Options;
use super::probe::{Probe, probe};
use super::solver::Solver;
use crate::retro::model::Query;
use crate::retro::refute::Context;
use crate::{Board, ByColor, Color, Role, Square, SquareSet};

/// The steps that one man gets in the first pass. Each further pass gives four times as many.
const FIRST_STEPS: u64 = 400_000;
/// The steps of all passes together: about a second.
const ALL_STEPS: u64 = 40_000_000;
/// The rounds that a survivor has to stand.
const LAST_ROUND: u32 = 1;

pub(super) struct Settling {
    /// The query, with the settled men in their colors.
    known: Query,
    pub settled: ByColor<SquareSet>,
    /// The men whom some survivor has in each color.
    shown: ByColor<SquareSet>,
    steps_left: u64,
    passes: u32,
}

impl Settling {
    pub fn new(query: &Query) -> Settling {
        let (settled, shown) = Default::default();
        Settling { known: query.clone(), settled, shown, steps_left: ALL_STEPS, passes: 0 }
    }

    pub fn show(&mut self, survivor: &Board) {
        for color in Color::ALL {
            self.shown[color] |= survivor.by_color(color);
        }
    }

    fn open(&self) -> SquareSet {
        self.known.problem.unknown - (self.shown[Color::White] & self.shown[Color::Black])
    }

    pub fn has_work(&self) -> bool {
        self.steps_left > 0 && !self.open().is_empty()
    }

    /// Tries each open man once, the pawns first: they are the likeliest to be settled.
    pub fn pass(&mut self, context: &Context) {
        let pawns = self.known.problem.board.by_role(Role::Pawn);
        let share = FIRST_STEPS << (2 * self.passes.min(10));
        self.passes += 1;
        let men = self.open().into_iter().sorted_by_key(|&man| !pawns.contains(man));
        for (man, color) in men.cartesian_product(Color::ALL) {
            if !self.open().contains(man) || self.shown[color].contains(man) {
                continue;
            }
            let mut supposed = self.known.clone();
            supposed.problem = supposed.problem.supposing(man, color);
            let allowed = share.min(self.steps_left);
            let mut left = allowed;
            let mut search = Solver::new(&supposed, Options::for_one_survivor(), context);
            search.focus = pawns.contains(man).then_some(man.file());
            match probe(search, &mut left, LAST_ROUND) {
                Probe::Refuted => self.settle(man, !color),
                Probe::Survivor(board) => self.show(&board),
                Probe::GaveUp => {}
            }
            self.steps_left -= allowed - left;
        }
    }

    fn settle(&mut self, man: Square, color: Color) {
        self.settled[color] = self.settled[color].with(man);
        self.known.problem = self.known.problem.supposing(man, color);
    }
}
