//! A given that the diagram or another given contradicts.

use crate::SquareSet;
use crate::retro::model::Given;
use crate::retro::model::array::INITIAL;
use crate::retro::words::english::{self, agree, series};
use crate::retro::words::{Scene, may_castle};

/// Why a given does not fit the diagram or another given.
pub(super) fn told(scene: Scene, given: &Given) -> String {
    let is_at_home = |men: SquareSet| {
        scene.board().men_on(men).all(|(square, man)| INITIAL.piece_at(square) == Some(man))
    };
    match *given {
        Given::Unmoved(men) | Given::Promoted(men) | Given::Original(men)
            if !(men - scene.board().occupied()).is_empty() =>
        {
            let empty = series(english::squares(men - scene.board().occupied()), "and");
            format!("a condition is about a man on {empty}, where none stands")
        }
        Given::Unmoved(men) if men.len() == 2 && is_at_home(men) => {
            format!("{} never moved, yet the FEN says that their castling is lost", scene.men(men))
        }
        Given::Unmoved(men) => format!(
            "{} must have moved, as no such {} there",
            scene.men(men),
            agree(men, "man starts", "men start"),
        ),
        Given::Promoted(men) => {
            format!(
                "{} cannot be promoted, being a king, a pawn or an original man",
                scene.men(men)
            )
        }
        Given::MayCastle(rights) => {
            format!("{}, yet the FEN says that this right is lost", may_castle(rights, "may"))
        }
        _ => "a condition does not fit the diagram".to_string(),
    }
}
