//! Parity.
//!
//! White is to move exactly when the number of single moves played is even. A man whose every move
//! changes the color of his square, as a knight's does or a rook's between two squares, has made an
//! odd number of moves exactly when his origin and his last square differ in color. The sum over
//! such men does not depend on which of them is which. A pawn's moves are known if he had no room
//! for a double step. If that accounts for all 32 men, it fixes the turn.
//!
//! Castling is one move for two men, and would upset that sum. But it needs a rook who can slide
//! two squares along his back rank. He could lose a tempo so, and then no count is made at all.
//!
//! The search for histories skips some that differ only in the ranks of captures. That loses
//! nothing here, since a history is refused only if each of its ranks is forced.

use crate::retro::analysis::{Facts, History, PawnFate, Terrain, Victim};
use crate::retro::model::array;
use crate::retro::model::array::INITIAL;
use crate::{Color, Piece, Role, Square, SquareSet, attacks};

/// The part of the count that the history of pawn captures does not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Parity {
    pub turn: Color,
    /// Whether the pawns' moves and the officers lost on light squares must sum to an odd number.
    rest_is_odd: bool,
    /// How many of the lost officers were able to move.
    mobile_lost: usize,
}

impl Parity {
    /// `None` if an original king or officer can have lost a tempo. All colors must be known.
    pub fn find(facts: &Facts, turn: Color) -> Option<Parity> {
        let terrain = &facts.terrain;
        let mut mobile = SquareSet::EMPTY;
        for (home, man) in INITIAL.men_on(!INITIAL.by_role(Role::Pawn) - terrain.walls) {
            if is_immobile(terrain, man, home) {
                continue;
            }
            let reach = terrain.reach(man, home);
            let keeps_color = |squares: SquareSet| terrain.moves(man, squares).intersects(squares);
            if keeps_color(reach & SquareSet::LIGHT) || keeps_color(reach - SquareSet::LIGHT) {
                return None;
            }
            mobile = mobile.with(home);
        }
        let standing = facts.board.occupied() - facts.board.by_role(Role::Pawn) - terrain.walls;
        let on_light = (mobile & SquareSet::LIGHT).len() + (standing & SquareSet::LIGHT).len();
        let rest_is_odd = (on_light % 2 == 1) != (turn == Color::Black);
        Some(Parity { turn, rest_is_odd, mobile_lost: mobile.len().checked_sub(standing.len())? })
    }

    /// Whether this history leaves the number of moves open, or gives the right one.
    pub fn allows(&self, history: &History) -> bool {
        let (mut count, mut officers_taken) = (0, 0);
        let mut ends = history.routes.map(|route| match route.fate {
            PawnFate::Stands(square) => Some(square),
            _ => None,
        });
        for capture in &history.captures {
            match capture.victim {
                Victim::Pawn(pawn) => ends[pawn] = Some(capture.to),
                Victim::Himself => return true,
                Victim::Officer(_) => {
                    officers_taken += 1;
                    count += usize::from(capture.to.is_light());
                }
            }
        }
        for (route, end) in history.routes.iter().zip(ends) {
            match end.map(|end| array::height(route.color, end) - 1) {
                Some(advance) if advance <= route.captures().max(1) => count += advance,
                _ => return true,
            }
        }
        // An immobile man is behind walls, where no pawn captures.
        officers_taken != self.mobile_lost || (count % 2 == 1) == self.rest_is_odd
    }
}

/// Whether a man can never have left `home`. A queen cannot if only her king could make room, and
/// he only by taking her place.
pub(crate) fn is_immobile(terrain: &Terrain, man: Piece, home: Square) -> bool {
    let exits = attacks::of(man, home, SquareSet::ALL) - terrain.walls;
    let king = array::homes(Role::King.of(man.color()));
    let king_is_stuck =
        |king: Square| (attacks::king(king) - terrain.walls).without(home).is_empty();
    exits.is_empty() || (exits == king && king.into_iter().all(king_is_stuck))
}
