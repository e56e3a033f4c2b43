//! A given that the diagram or another given contradicts.

use crate::SquareSet;
use crate::retro::model::Given;
use crate::retro::model::array::INITIAL;
use crate::retro::words::english::{agree, square_list};
use crate::retro::words::{Diagram, may_castle};

/// Why a given does not fit the diagram or another given.
pub(super) fn told(diagram: Diagram, given: &Given) -> String {
    let is_at_home = |men: SquareSet| {
        diagram.board().men_on(men).all(|(square, man)| INITIAL.piece_at(square) == Some(man))
    };
    match *given {
        Given::Unmoved(men) | Given::Promoted(men) | Given::Original(men)
            if !(men - diagram.board().occupied()).is_empty() =>
        {
            let empty = square_list(men - diagram.board().occupied(), "and");
            format!("a condition is about a man on {empty}, where none stands")
        }
        Given::Unmoved(men) if men.len() == 2 && is_at_home(men) => {
            diagram.men(men) + " never moved, yet the FEN says that their castling is lost"
        }
        Given::Unmoved(men) => {
            let start = agree(men, "man starts", "men start");
            format!("{} must have moved, as no such {start} there", diagram.men(men))
        }
        Given::Promoted(men) => {
            diagram.men(men) + " cannot be promoted, being a king, a pawn or an original man"
        }
        Given::Fate(fate) => super::fates::misfit(diagram, fate),
        Given::MayCastle(rights) => {
            format!("{}, yet the FEN says that this right is lost", may_castle(rights, "may"))
        }
        _ => "a condition does not fit the diagram".to_string(),
    }
}
