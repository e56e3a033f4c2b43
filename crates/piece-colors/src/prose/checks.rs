//! Arguments from the checks on the board.

use chess_core::retro::{Case, Reason};
use chess_core::{Board, ByColor, Color, Move, Role, SquareSet, attacks};
use itertools::Itertools;

use super::moves;
use super::scene::{Scene, by_color};
use super::words::{self, adjective, agree, sentence, series};

/// `Rd8 checks the black king`.
pub fn check(scene: Scene, checkers: SquareSet, king: Color) -> String {
    let verb = agree(checkers, "checks", "check");
    format!("{} {verb} the {} king", scene.men(checkers), adjective(king))
}

/// `the check from Rd8`, `the double check from Qc6 and Rd8`.
pub fn check_from(scene: Scene, checkers: SquareSet) -> String {
    format!("the {} from {}", agree(checkers, "check", "double check"), scene.men(checkers))
}

/// Whether that is what a case fails on.
pub fn do_kings_touch(case: &Case) -> bool {
    let kings = case.supposed.board().by_role(Role::King);
    matches!(case.reason, Reason::BothInCheck { checkers, .. } if checkers[Color::White].intersects(kings))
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
    let in_check = checkers.first().and_then(|man| scene.problem.color_at(man)).map(|it| !it);
    let clause = |(share, color): (SquareSet, Color)| {
        let names = series(words::names(men, share, scene.letters), "or");
        let effect = match checkers.len() {
            _ if in_check == Some(!color) => "leave both kings in check".to_string(),
            1 if in_check.is_some() => "check him too".to_string(),
            1 => format!("check the {} king", adjective(color)),
            _ => "give a third check".to_string(),
        };
        format!("a {} {names} would {effect}", adjective(!color))
    };
    let supposed = by_color(men, SquareSet::ALL).map(clause).join(", and ");
    if in_check.is_some() && checkers.len() > 1 {
        return sentence(&supposed);
    }
    let is_second = checkers.len() == 1 && in_check.is_none_or(|it| !men.by_color(it).is_empty());
    let limit = if is_second { " No move gives two such checks at once." } else { "" };
    format!("{} already. {}{limit}", sure_checks(scene, checkers), sentence(&supposed))
}

/// That only these `moves` of `mover` can have left the `checkers` giving check, which colors `men`.
pub fn last_check(
    scene: Scene,
    checkers: SquareSet,
    mover: Color,
    moves: &[Move],
    men: &Board,
) -> String {
    let idea = moves::idea(moves, checkers).map_or(String::new(), |idea| format!("{idea}: "));
    let (checks, listed) =
        (sure_checks(scene, checkers), series(moves::routes(moves, scene.letters), "or"));
    let those = agree(checkers, "that check", "both checks");
    sentence(&format!("{idea}{checks}, and only {mover:?}'s {listed} can have given {those}"))
        + &reversed(scene, men, mover, moves)
}

/// Why the same move does not check the other king, if the man attacked that one before it.
fn reversed(scene: Scene, men: &Board, mover: Color, moves: &[Move]) -> String {
    let own = men.by_piece(Role::King.of(mover));
    match moves.iter().map(|mv| (mv.role(), mv.from())).all_equal_value() {
        Ok((role, from))
            if attacks::of(role.of(mover), from, scene.board().occupied()).intersects(own) =>
        {
            let (man, king) = (words::noun(role), scene.men(own));
            format!(" The {man} on {from} would have been checking a {} {king}.", adjective(!mover))
        }
        _ => String::new(),
    }
}
