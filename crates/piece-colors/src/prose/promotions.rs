//! Who must be promoted, and where.

use chess_core::retro::{Details, Promoted};
use chess_core::{Color, Piece, Rank, Role, Square, SquareSet};
use itertools::Itertools;

use super::routes::{kinds, since};
use super::scene::Scene;
use super::words::{self, are, plural, sentence, series, times};

/// Clauses on the officers who must be promoted: `White's 3 rooks require 1 promotion`, `Rh3 is
/// promoted: Ke1 and Pb2 never moved, which bars the way from home`.
pub fn needed(scene: Scene, all: &[Promoted]) -> Vec<String> {
    let (by_number, others): (Vec<&Promoted>, Vec<&Promoted>) =
        all.iter().partition(|it| it.hindrance.is_empty() && it.count < it.men.len());
    let surplus = |color: Color| {
        let own = by_number.iter().filter(|it| it.men.intersects(scene.men_of(color)));
        let officers =
            series(kinds(scene, own.clone().flat_map(|it| it.men).collect(), false), "and");
        let count = own.map(|it| it.count).sum();
        (count > 0)
            .then(|| format!("{color:?}'s {officers} require {}", plural(count, "promotion")))
    };
    let other = |own @ Promoted { men, count, hindrance, .. }: &Promoted| {
        let (names, verb) = (scene.men(*men), if *count == 1 { "is" } else { "are" });
        let some =
            if *count == men.len() { String::new() } else { format!("at least {count} of ") };
        let since = since(scene, hindrance, ", which bars the way from home");
        let place = is_narrow(own).then(|| only_on(scene, own));
        format!("{some}{names} {verb} promoted{since}{}", place.unwrap_or_default())
    };
    Color::ALL.into_iter().filter_map(surplus).chain(others.into_iter().map(other)).collect()
}

/// A further sentence on the few squares where a man can have promoted.
fn only_on(scene: Scene, Promoted { squares, king, .. }: &Promoted) -> String {
    let has_stepped = |(square, man): (Square, Piece)| {
        man.role() == Role::Pawn && square.rank() == Rank::Third.relative_to(man.color())
    };
    let pawns = match scene.board().men_on(SquareSet::ALL).any(has_stepped) {
        true => " or pawns who moved just once",
        false => "",
    };
    let check = king.map(SquareSet::of).map(|king| {
        let (name, squares) = (scene.men(king), scene.pawn_checks(king));
        format!(", or have checked {name} (as a pawn on {squares} does)")
    });
    format!(
        ". He can have promoted only on {}: elsewhere he would have been stopped by men who never \
         moved{pawns}{}",
        series(words::squares(*squares), "or"),
        check.unwrap_or_default()
    )
}

/// Whether [`needed`] names the squares.
fn is_narrow(promoted: &Promoted) -> bool {
    // A bishop has four squares in any case.
    promoted.men.len() == 1 && (1..4).contains(&promoted.squares.len())
}

/// Clauses on who was promoted, and where that can have been.
pub fn told(scene: Scene, details: &Details) -> Vec<String> {
    let mut clauses = needed(scene, &details.promoted);
    clauses.extend(shades(scene, details));
    clauses.extend(closed(scene, details));
    clauses
}

/// Clauses on the color of the squares where bishops were promoted.
fn shades(scene: Scene, details: &Details) -> Vec<String> {
    let of_side = |color: Color| {
        let need = |(squares, shade): (SquareSet, &str)| {
            let bishops = scene.board().by_piece(Role::Bishop.of(color)) & squares;
            let own = details.promoted.iter().find(|it| it.men.intersects(bishops))?;
            (!is_narrow(own)).then(|| format!("{} on a {shade} square", times(own.count)))
        };
        let shades = [(SquareSet::LIGHT, "light"), (!SquareSet::LIGHT, "dark")];
        let squares = series(shades.into_iter().filter_map(need), "and");
        (!squares.is_empty())
            .then(|| format!("for his bishops, {color:?} has to promote {squares}"))
    };
    Color::ALL.into_iter().filter_map(of_side).collect()
}

/// A clause on the squares where nobody promoted, unless those that remain are named.
fn closed(scene: Scene, details: &Details) -> Option<String> {
    (!details.closed.is_empty() && !details.promoted.iter().all(is_narrow)).then(|| {
        let squares = words::agree(details.closed, "that square", "those squares");
        let check = match scene.pawn_checks(details.closed) {
            none if none.is_empty() => none,
            squares => format!(", nor by way of {squares}, where he would have given check"),
        };
        format!(
            "{} never moved, so no pawn promoted on {squares}{check}",
            scene.men(details.closed)
        )
    })
}

/// That the `given` number of promotions is below the `least` or above the `most`.
pub fn miscounted(
    scene: Scene,
    (given, least, most): (usize, usize, usize),
    details: &Details,
) -> String {
    let claim = match given {
        0 => "no pawn has promoted".to_string(),
        _ => format!("the game had exactly {}", plural(given, "promotion")),
    };
    if given < least {
        let causes =
            needed(scene, &details.promoted).into_iter().map(|it| format!(" {}", sentence(&it)));
        let need = plural(least, "promotion");
        return format!(
            "the game has at least {need}, though it is given that {claim}.{}",
            { causes }.join("")
        );
    }
    let pawns = scene.board().by_role(Role::Pawn).len();
    let limit = if most + pawns >= 16 {
        format!("{} on the board", are(pawns, "pawn"))
    } else {
        let lost = 32usize.saturating_sub(scene.board().occupied().len());
        format!(
            "{} missing, and a pawn gets past his opposite only after a capture",
            are(lost, "man")
        )
    };
    let most = if most == 0 { "none".to_string() } else { format!("at most {most}") };
    format!("{limit}, so {most} can have promoted, not {given}.")
}
