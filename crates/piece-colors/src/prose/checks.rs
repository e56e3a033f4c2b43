//! Arguments from the checks on the board.

use chess_core::{Board, ByColor, Color, Move, Role, SquareSet};
use itertools::Itertools;

use super::moves;
use super::scene::Scene;
use super::words::{adjective, agree, sentence};

/// `Rd8 checks the black king`.
pub fn check(scene: Scene, checkers: SquareSet, king: Color) -> String {
    let verb = agree(checkers, "checks", "check");
    format!("{} {verb} the {} king", scene.men(checkers), adjective(king))
}

/// `the check from Rd8`, `the double check from Qc6 and Rd8`.
pub fn check_from(scene: Scene, checkers: SquareSet) -> String {
    format!("the {} from {}", agree(checkers, "check", "double check"), scene.men(checkers))
}

pub fn both_in_check(scene: Scene, checkers: &ByColor<SquareSet>) -> String {
    let (white, black) = (checkers[Color::White], checkers[Color::Black]);
    if white.intersects(scene.board().by_role(Role::King)) {
        return "the kings stand next to each other".to_string();
    }
    let (white, black) = (scene.men(white), scene.men(black));
    format!("both kings are in check, White's from {white} and Black's from {black}")
}

/// Why these checks cannot stand together.
pub fn impossibility(checkers: SquareSet) -> &'static str {
    match checkers.len() {
        2 => "no move gives both checks at once",
        _ => "no move gives more than two checks",
    }
}

/// Who gives check, of men who do so in any colors.
fn sure_checks(scene: Scene, checkers: SquareSet) -> String {
    let known = |color: Color| {
        let king = scene.men_of(!color) & scene.board().by_role(Role::King);
        let attackers = king.first().map(|king| scene.board().attackers(king, color));
        attackers.unwrap_or_default() & checkers & scene.men_of(color)
    };
    let open = checkers - known(Color::White) - known(Color::Black);
    let verb = agree(open, "checks", "each check");
    let either = format!("{} {verb} one king or the other", scene.men(open));
    let sides = Color::ALL.into_iter().filter(|&color| !known(color).is_empty());
    let facts = sides.map(|color| check(scene, known(color), !color));
    facts.chain((!open.is_empty()).then_some(either)).join(", and ")
}

/// That no move leaves the `checkers` as they are.
pub fn clash(scene: Scene, checkers: SquareSet) -> String {
    format!("{}, and {}", sure_checks(scene, checkers), impossibility(checkers))
}

/// That the other color of each of the `men` would clash with the `checkers`.
pub fn no_further_check(scene: Scene, men: &Board, checkers: SquareSet) -> String {
    let others = scene.men(checkers);
    let Ok((square, man)) = men.men_on(SquareSet::ALL).exactly_one() else {
        return match checkers.len() {
            1 => format!(
                "Otherwise each of these would give check. But {}, and no move gives such a check \
                 together with that one.",
                sure_checks(scene, checkers)
            ),
            _ => format!(
                "Otherwise each of these would give a further check, besides those of {others}."
            ),
        };
    };
    let (name, king) = (scene.men(SquareSet::of(square)), adjective(man.color()));
    let supposed = format!("A {} {name} would check the {king} king", adjective(!man.color()));
    match checkers.len() {
        1 => format!(
            "{supposed}. But {}, and {}.",
            sure_checks(scene, checkers),
            impossibility(checkers.with(square))
        ),
        _ => format!("{supposed}, a further check besides those of {others}."),
    }
}

/// That only these `moves` of `mover` can have left the `checkers` giving check.
pub fn last_check(scene: Scene, checkers: SquareSet, mover: Color, moves: &[Move]) -> String {
    let idea = moves::idea(moves, checkers).map_or(String::new(), |idea| format!("{idea}: "));
    let (checks, moves) = (sure_checks(scene, checkers), moves::listed(moves, "or", scene.letters));
    let those = agree(checkers, "that check", "both checks");
    sentence(&format!("{idea}{checks}, and only {mover:?}'s {moves} can have given {those}"))
}
