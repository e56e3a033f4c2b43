//! Facts about the past of a position, narrowed until no rule adds to them.
//!
//! The unmoved men fix the routes, the routes give each man's possible origins and each lost man's
//! reach, that limits the pawns' captures, which narrows their origins, which closes more routes.

mod barriers;
mod captures;
mod origins;
mod past;
mod unmoved;
mod victims;

pub(crate) use past::{Past, cheapest};
pub(super) use unmoved::find as unmoved;

use crate::retro::algo::Matching;
use crate::retro::analysis::Terrain;
use crate::retro::model::{Givens, Problem, Reason, array};
use crate::{Board, ByColor, CastlingRights, Color, File, Rank, Role, Square, SquareSet};

/// What holds in every game that reaches a position, however its unknown colors turn out.
pub(crate) struct Facts {
    /// The men of known color.
    pub board: Board,
    pub terrain: Terrain,
    /// The walls, origins and births agree with its marks.
    pub givens: Givens,
    /// For each man, the squares of the initial array that he may have started on.
    pub origins: [SquareSet; 64],
    /// For each officer and king, the home and promotion squares where he may have appeared.
    pub births: [SquareSet; 64],
    /// The origins of each side's lost men that no pawn can have taken.
    pub out_of_reach: ByColor<SquareSet>,
}

impl Facts {
    pub fn deduce(problem: &Problem) -> Result<Facts, Reason> {
        let (facts, finding) = Facts::so_far(problem);
        finding.map(|()| facts)
    }

    /// The facts, as they stood when a rule refuted the position if one did.
    pub fn so_far(problem: &Problem) -> (Facts, Result<(), Reason>) {
        let (board, uncolored) = problem.split();
        let terrain = Terrain::new(&board, unmoved::find(&board, problem.rooted()));
        Facts::narrowed(board, terrain, problem.givens, &uncolored)
    }

    /// The facts of an earlier position of the same game, which has at least the men of `board`.
    pub fn earlier(&self, board: Board, held: CastlingRights) -> Result<Facts, Reason> {
        let terrain =
            Terrain::new(&board, unmoved::find(&board, array::rooted(held))).and(&self.terrain);
        let (facts, finding) = Facts::narrowed(board, terrain, Givens::NONE, &Board::EMPTY);
        finding.map(|()| facts)
    }

    fn narrowed(
        board: Board,
        terrain: Terrain,
        givens: Givens,
        uncolored: &Board,
    ) -> (Facts, Result<(), Reason>) {
        let mut facts = Facts {
            terrain,
            board,
            givens,
            origins: [SquareSet::ALL; 64],
            births: [SquareSet::EMPTY; 64],
            out_of_reach: ByColor::default(),
        };
        let finding = facts.narrow(uncolored);
        (facts, finding)
    }

    fn narrow(&mut self, uncolored: &Board) -> Result<(), Reason> {
        loop {
            let terrain = self.terrain;
            for color in Color::ALL {
                origins::narrow(self, color)?;
                self.out_of_reach[color] = victims::out_of_reach(self, uncolored, color);
            }
            captures::narrow(self, uncolored)?;
            barriers::close(self);
            if self.terrain == terrain {
                return Ok(());
            }
        }
    }

    /// The possible origins of the man on a square, with the captures that each takes.
    pub fn past(&self, square: Square) -> Past {
        let Some(man) = self.board.piece_at(square) else { return Past::new([]) };
        let (color, origins) = (man.color(), self.origins[square.index()]);
        let as_pawn = origins & array::rank(color, Rank::Second);
        let costs = if man.role() == Role::Pawn {
            File::ALL.map(|file| array::captures_between(color, file, square))
        } else if as_pawn.is_empty() {
            [None; 8]
        } else {
            let promotions = self.births[square.index()] & array::rank(color, Rank::Eighth);
            self.terrain.promotion_costs(color, promotions)
        };
        let cost = |origin: Square| {
            if as_pawn.contains(origin) { costs[origin.file().index()] } else { Some(0) }
        };
        Past::new(origins.into_iter().filter_map(|origin| Some((origin, cost(origin)?))))
    }

    /// How many of a side's officers must be promoted, for want of home squares of their own.
    pub fn promoted(&self, color: Color) -> usize {
        let mut originals = Matching::default();
        let officers = self.board.by_color(color) - self.board.by_role(Role::Pawn);
        let homes = |man: Square| self.origins[man.index()] & array::rank(color, Rank::First);
        officers.into_iter().filter(|&man| originals.add(homes(man)).is_err()).count()
    }

    /// The most men that a side can have lost.
    pub fn lost(&self, color: Color) -> usize {
        16 - self.board.by_color(color).len()
    }

    /// The most captures that a side's pawns can have made.
    pub fn capture_budget(&self, color: Color) -> usize {
        self.lost(!color).saturating_sub(self.out_of_reach[!color].len())
    }
}
