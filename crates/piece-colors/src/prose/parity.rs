//! The count of moves, where no man can have lost a tempo.

use chess_core::retro::MoveCount;
use chess_core::{ByColor, Color, SquareSet};
use itertools::Itertools;

use super::words::{self, series};

/// That it cannot be this side's `turn`.
pub fn told(turn: Color, counts: Option<ByColor<MoveCount>>) -> String {
    let rule = "no man can have lost a tempo: no pawn can have made a double step, and each move of an officer or king \
                changed the color of his square";
    let conclusion = format!("So it is {:?}'s turn, not {turn:?}'s", !turn);
    let Some(counts) = counts else {
        let number = number(turn == Color::White);
        return format!("{rule}. The single moves add up to an {number} number. {conclusion}");
    };
    let [white, black] = Color::ALL.map(|color| side(color, counts[color]));
    format!("{rule}. {white}. {black}. {conclusion}")
}

/// `White has made an odd number of moves: 1 by pawns, and an even number by the men from ...`.
fn side(color: Color, count: MoveCount) -> String {
    let MoveCount { by_pawns, rest_is_odd, homes, standing, taken_on, taken_at_home, .. } = count;
    let squares = |squares| series(words::squares(squares), "and");
    let stand = (!standing.is_empty()).then(|| format!("stand on {}", squares(standing)));
    let fell = match taken_on {
        Some(none) if none.is_empty() => None,
        Some(taken_on) => Some(format!("fell to a pawn on {}", squares(taken_on))),
        None => Some("fell to a pawn".to_string()),
    };
    let idle = match taken_at_home {
        SquareSet::EMPTY => String::new(),
        men => format!(
            " (the {} from {} never had a move)",
            words::agree(men, "man", "men"),
            squares(men)
        ),
    };
    format!(
        "{color:?} has made an {} number of moves: {} by pawns, and an {} number by the men from {}, who {}{idle}",
        number(rest_is_odd != (by_pawns % 2 == 1)),
        if by_pawns == 0 { "none".to_string() } else { by_pawns.to_string() },
        number(rest_is_odd),
        squares(homes),
        stand.into_iter().chain(fell).join(" or "),
    )
}

fn number(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}
