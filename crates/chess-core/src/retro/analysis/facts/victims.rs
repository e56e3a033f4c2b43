//! Lost men that no pawn can have taken.
//!
//! An officer whom no man on the board can be was captured, somewhere on his routes from home. A
//! pawn captures on his opponent's back rank only from an open square of the rank before. If the
//! officer could not leave the back rank nor reach such a square, as a bishop shut in at home
//! cannot, then it was no pawn that took him.

use super::Facts;
use crate::retro::model::array;
use crate::retro::model::array::INITIAL;
use crate::{Board, Color, Rank, Role, SquareSet};

/// The origins of those men, for one side.
pub(super) fn out_of_reach(facts: &Facts, uncolored: &Board, color: Color) -> SquareSet {
    let back_rank = array::rank(color, Rank::First);
    let approaches = facts.terrain.promotion_approaches(!color);
    let exposed = (approaches.shifted(-1, -color.forward())
        | approaches.shifted(1, -color.forward()))
        | !back_rank;
    let men = facts.board.by_color(color).into_iter();
    let lost = men.fold(back_rank, |lost, man| lost - facts.origins[man.index()]);
    let sliders = lost - INITIAL.by_role(Role::King) - INITIAL.by_role(Role::Knight) - exposed;
    let is_sheltered = |&(home, officer): &_| {
        let reach = facts.terrain.reach(officer, home);
        let may_be_him = uncolored.by_role(officer.role());
        !reach.intersects(exposed | may_be_him)
    };
    INITIAL.men_on(sliders).filter(is_sheltered).map(|(home, _)| home).collect()
}
