//! Facts about the past of a position, narrowed until no rule adds to them.
//!
//! The unmoved men fix the routes, the routes give each man's possible origins and each lost man's
//! reach, that limits the pawns' captures, which narrows their origins, which closes more routes.

mod barriers;
mod captures;
mod origins;
mod parity;
mod unmoved;
mod victims;

pub(in crate::retro) use parity::Parity;

use crate::retro::terrain::Terrain;
use crate::retro::{Problem, Reason};
use crate::{Board, ByColor, Color, SquareSet};

/// What holds in every game that reaches a position, however its unknown colors turn out.
pub(in crate::retro) struct Facts {
    /// The men of known color.
    pub board: Board,
    pub terrain: Terrain,
    /// For each man, the squares of the initial array that he may have started on.
    pub origins: [SquareSet; 64],
    /// For each officer and king, the home and promotion squares where he may have appeared.
    pub births: [SquareSet; 64],
    /// The origins of each side's lost men that no pawn can have taken.
    pub out_of_reach: ByColor<SquareSet>,
}

impl Facts {
    /// Needs a problem that the material rule accepts.
    pub fn deduce(problem: &Problem) -> Result<Facts, Reason> {
        let board = problem.known_men();
        let mut facts = Facts {
            terrain: Terrain::new(&board, unmoved::find(&board, problem.held_rights())),
            board,
            origins: [SquareSet::ALL; 64],
            births: [SquareSet::EMPTY; 64],
            out_of_reach: ByColor::default(),
        };
        loop {
            let terrain = facts.terrain;
            for color in Color::ALL {
                origins::narrow(&mut facts, color)?;
                facts.out_of_reach[color] = victims::out_of_reach(&facts, problem, color);
            }
            captures::narrow(&mut facts, problem)?;
            barriers::close(&mut facts);
            if facts.terrain == terrain {
                return Ok(facts);
            }
        }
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
