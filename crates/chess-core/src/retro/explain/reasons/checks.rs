//! Checks that cannot stand.

use crate::retro::words::Scene;
use crate::retro::words::english::{adjective, agree};
use crate::{ByColor, Color, Role, SquareSet};

/// `Rd8 checks the black king`.
pub fn check(scene: Scene, checkers: SquareSet, king: Color) -> String {
    let verb = agree(checkers, "checks", "check");
    format!("{} {verb} the {} king", scene.men(checkers), adjective(king))
}

/// `the check from Rd8`, `the double check from Qc6 and Rd8`.
pub fn check_from(scene: Scene, checkers: SquareSet) -> String {
    format!("the {} from {}", agree(checkers, "check", "double check"), scene.men(checkers))
}

pub(super) fn opposite(scene: Scene, checkers: SquareSet, king: Color) -> String {
    format!("{}, though {:?} is to move.", check(scene, checkers, king), !king)
}

pub(super) fn impossible(scene: Scene, checkers: SquareSet, king: Color) -> String {
    format!("{}, and {}.", check(scene, checkers, king), impossibility(checkers))
}

pub(super) fn both(scene: Scene, checkers: ByColor<SquareSet>) -> String {
    let (white, black) = (checkers[Color::White], checkers[Color::Black]);
    if white.intersects(scene.board().by_role(Role::King)) {
        return "the kings stand next to each other.".to_string();
    }
    let (white, black) = (scene.men(white), scene.men(black));
    format!("both kings are in check, White's from {white} and Black's from {black}.")
}

/// Why these checks cannot stand together.
pub fn impossibility(checkers: SquareSet) -> &'static str {
    match checkers.len() {
        2 => "no move gives both checks at once",
        _ => "no move gives more than two checks",
    }
}
