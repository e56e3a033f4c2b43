//! Facts about the past of a position, narrowed until no rule adds to them.
//!
//! The unmoved men fix the routes, the routes give each man's possible origins and each lost man's
//! reach, that limits the pawns' captures, which narrows their origins, which closes more routes.
//! An *origin* is the square of the initial array on which a man started.

mod barriers;
mod captures;
mod origins;
mod unmoved;
mod victims;

pub(super) use unmoved::find as unmoved;
pub(crate) use unmoved::shut_in;

use crate::retro::analysis::{OriginCosts, Originals, Terrain, cheapest};
use crate::retro::model::{Fates, Givens, Problem, Reason, array};
use crate::{Board, ByColor, CastlingRights, Color, Rank, Role, Square, SquareSet};

/// What holds in every game that reaches a position, however its unknown colors turn out.
pub(crate) struct Facts {
    /// The men of known color.
    pub board: Board,
    pub terrain: Terrain,
    /// The walls, origins and births agree with its marks and fates.
    pub givens: Givens,
    /// For each man, the squares of the initial array that he may have started on.
    pub origins: [SquareSet; 64],
    /// For each officer and king, the home and promotion squares where he may have appeared: his
    /// possible *births*.
    pub births: [SquareSet; 64],
    /// For the doors: all squares on which a floating man may stand. It is empty for a fixed one.
    pub domains: [SquareSet; 64],
    /// The origins of each side's lost men that no pawn can have taken.
    pub out_of_reach: ByColor<SquareSet>,
}

impl Facts {
    pub fn deduce(problem: &Problem) -> Result<Facts, Reason> {
        let (facts, finding) = Facts::so_far(problem);
        finding.map(|()| facts)
    }

    /// The same, but they heed the given fates, which must have no suspects.
    pub fn with_fates(problem: &Problem) -> Result<Facts, Reason> {
        let (facts, finding) = Facts::given(problem, problem.givens);
        finding.map(|()| facts)
    }

    /// The facts, as they stood when a rule refuted the position if one did.
    pub fn so_far(problem: &Problem) -> (Facts, Result<(), Reason>) {
        Facts::given(problem, Givens { fates: Fates::NONE, ..problem.givens })
    }

    fn given(problem: &Problem, givens: Givens) -> (Facts, Result<(), Reason>) {
        let (board, uncolored) = problem.split();
        let terrain = Terrain::new(&board, unmoved::find(&board, problem.rooted()));
        Facts::narrowed(board, terrain, givens, &uncolored)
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
            domains: [SquareSet::EMPTY; 64],
            out_of_reach: ByColor::default(),
        };
        if !givens.fates.is_empty() {
            facts.origins = std::array::from_fn(|man| givens.fates.origins(Square::wrapping(man)));
        }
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
    pub fn origin_costs(&self, square: Square) -> OriginCosts {
        let Some(man) = self.board.piece_at(square) else { return OriginCosts::NONE };
        let (color, origins) = (man.color(), self.origins[square.index()]);
        let as_pawn = origins & array::rank(color, Rank::Second);
        let costs = if man.role() == Role::Pawn {
            OriginCosts::of_pawn(color, square)
        } else if as_pawn.is_empty() {
            OriginCosts::NONE
        } else {
            let promotions = self.births[square.index()] & array::rank(color, Rank::Eighth);
            OriginCosts::of_promotion(&self.terrain, color, promotions)
        };
        let cost = |origin| if as_pawn.contains(origin) { costs.get(origin) } else { Some(0) };
        OriginCosts::new(origins.into_iter().filter_map(|origin| Some((origin, cost(origin)?))))
    }

    /// The squares on which a pawn of `color` can have promoted, to get to `square` afterwards.
    pub fn promotions_before(&self, color: Color, square: Square) -> SquareSet {
        let sources = Role::OFFICERS.map(|role| self.terrain.sources(role.of(color), square));
        sources.into_iter().flatten().collect::<SquareSet>() & array::rank(color, Rank::Eighth)
    }

    /// The births of a side's officers among `men`.
    pub fn officers(&self, color: Color, men: SquareSet) -> impl Iterator<Item = SquareSet> {
        let others = self.board.by_role(Role::Pawn) | self.board.by_role(Role::King);
        ((men & self.board.by_color(color)) - others).into_iter().map(|it| self.births[it.index()])
    }

    /// How many of a side's officers must be promoted, for want of home squares of their own.
    pub fn promoted(&self, color: Color) -> usize {
        self.promoted_among(color, SquareSet::ALL)
    }

    /// The same of just some `men`.
    pub fn promoted_among(&self, color: Color, men: SquareSet) -> usize {
        Originals::among(color, self.officers(color, men)).promoted
    }

    /// The fewest captures that a side's pawns have made.
    pub fn captures_needed(&self, color: Color) -> usize {
        let men = self.board.by_color(color) - self.terrain.walls;
        let costs: Vec<OriginCosts> = men.into_iter().map(|man| self.origin_costs(man)).collect();
        cheapest(&costs).into_iter().flatten().sum()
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
