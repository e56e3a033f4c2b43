//! Checks that cannot stand.

use crate::retro::words::Diagram;
use crate::retro::words::english::{adjective, agree};
use crate::{ByColor, Color, Role, SquareSet};

/// `Rd8 checks the black king`.
pub fn check(diagram: Diagram, checkers: SquareSet, king: Color) -> String {
    let verb = agree(checkers, "checks", "check");
    format!("{} {verb} the {} king", diagram.men(checkers), adjective(king))
}

/// `the check from Rd8`, `the double check from Qc6 and Rd8`.
pub fn check_from(diagram: Diagram, checkers: SquareSet) -> String {
    format!("the {} from {}", agree(checkers, "check", "double check"), diagram.men(checkers))
}

pub(super) fn opposite(diagram: Diagram, checkers: SquareSet, king: Color) -> String {
    format!("{}, though {:?} is to move.", check(diagram, checkers, king), !king)
}

pub(super) fn impossible(diagram: Diagram, checkers: SquareSet, king: Color) -> String {
    format!("{}, and {}.", check(diagram, checkers, king), impossibility(checkers))
}

pub(super) fn both(diagram: Diagram, checkers: ByColor<SquareSet>) -> String {
    let (white, black) = (checkers[Color::White], checkers[Color::Black]);
    if white.intersects(diagram.board().by_role(Role::King)) {
        return "the kings stand next to each other.".to_string();
    }
    let (white, black) = (diagram.men(white), diagram.men(black));
    format!("both kings are in check, White's from {white} and Black's from {black}.")
}

/// Why these checks cannot stand together.
pub fn impossibility(checkers: SquareSet) -> &'static str {
    match checkers.len() {
        2 => "no move gives both checks at once",
        _ => "no move gives more than two checks",
    }
}
