//! Searches of the pawns' histories in which no capture can be named that lacks a victim.

use chess_core::retro::{Details, NearMiss, Obstacle, PawnRoute, Promoted, Remedy};
use chess_core::{Board, Color, Role, SquareSet};
use itertools::Itertools;

use super::scene::Scene;
use super::words::{self, adjective, are, noun, plural, sentence, series, some};
use super::{pawns, promotions, routes};

/// That a search found no history of the pawns' captures.
pub fn history(
    scene: Scene,
    obstacle: Obstacle,
    out_of_reach: SquareSet,
    details: &Details,
) -> String {
    let stock = stock(scene, out_of_reach, details);
    if let Some(near_miss) = &details.near_miss {
        return format!("{stock} {}", shortcoming(scene, near_miss, details));
    }
    let need = need(scene, details);
    if !details.blocked_files.is_empty() {
        let pawns = series(details.blocked_files.iter().map(|file| format!("{file}-pawns")), "or");
        return format!(
            "{stock}{need} Whichever pawn went where, the opposing {pawns} had to pass each other, \
             and neither can have made the 2 captures that take him off the file and back."
        );
    }
    let fault = match obstacle {
        Obstacle::Files => {
            "no use of the missing men brings the pawns to their files and past each other"
        }
        Obstacle::Officers if details.promoted.is_empty() => {
            "not every capture that the pawns need can have had a victim"
        }
        Obstacle::Officers => {
            "the pawns cannot both find their victims and promote where they must"
        }
        _ => "the captures cannot have been made in any order",
    };
    format!("{stock}{need} A search shows that {fault}.")
}

/// What the pawns lack, and how they could have gone with it.
pub fn shortcoming(
    scene: Scene,
    NearMiss { remedy, routes, .. }: &NearMiss,
    details: &Details,
) -> String {
    let way = captures(routes);
    let aim = if details.promoted.is_empty() { "" } else { " to get past each other and promote" };
    match *remedy {
        Remedy::Victim(color) => {
            let takers = routes.iter().filter(|it| it.color != color);
            let captures: usize = takers.map(|it| it.files.len() - 1).sum();
            let (lost, shade) = (16 - scene.men_of(color).len(), adjective(color));
            return match captures > lost {
                true => format!(
                    "That is too few {shade} victims for the pawns{aim}. A search finds no way with \
                     {lost}, but with {captures} there would be one{way}."
                ),
                false => format!(
                    "Too few of {color:?}'s missing men can have come to where the pawns need a \
                     victim{aim}. A search finds no way, but with one more {shade} officer missing \
                     there would be one{way}."
                ),
            };
        }
        Remedy::Bishop(home) => {
            let shade = if home.is_light() { "light" } else { "dark" };
            return format!(
                "The obstacle is the missing bishop from {home}, who can have been taken only on a \
                 {shade} square that he could reach. A search finds no way for the pawns, but with \
                 another officer missing in his place there would be one{way}."
            );
        }
        Remedy::Elsewhere { man, behind, .. } => {
            let (man, pawns) = (scene.men(SquareSet::of(man)), scene.men(behind));
            return format!(
                "The obstacle is {man}, who had to get there before {pawns} had shut the way. A search \
                 finds no order that lets him, but with him in the open there would be one{way}."
            );
        }
        _ => {}
    }
    let squares = |color: Color| {
        let own = routes.iter().filter(|it| it.color == color).filter_map(|it| it.promotion);
        let squares = series(own.map(|it| it.to_string()).sorted(), "and");
        let is_bound = details.promoted.iter().any(|it| it.men.intersects(scene.men_of(color)));
        is_bound.then(|| format!("{color:?} promotes on {squares}"))
    };
    format!(
        "The captures suffice to get the pawns through{way}, but not to the right squares: that way {}.{} \
         A search shows that every other way misses them too.",
        Color::ALL.into_iter().filter_map(squares).join(", and "),
        promotions::shades(scene, details).iter().map(|it| format!(" {}", sentence(it))).join(""),
    )
}

/// ` (White's axb and Black's dxcxb, with Black's b-pawn taken)`.
fn captures(routes: &[PawnRoute]) -> String {
    const MOST_LOST: usize = 3;
    let of_side = |color: Color| {
        let own = routes.iter().filter(|it| it.color == color && it.files.len() > 1);
        let captures = series(own.map(|it| it.files.iter().join("x")), "and");
        (!captures.is_empty()).then(|| format!("{color:?} plays {captures}"))
    };
    let lost = routes.iter().filter(|it| it.is_lost);
    let lost = lost.map(|it| format!("{:?}'s {}-pawn", it.color, it.files[0])).collect_vec();
    let verb = if lost.len() == 1 { "is" } else { "are" };
    let lost = (1..=MOST_LOST)
        .contains(&lost.len())
        .then(|| format!("{} {verb} taken", series(lost, "and")));
    match Color::ALL.into_iter().filter_map(of_side).chain(lost).join("; ") {
        none if none.is_empty() => none,
        way => format!(" (say, {way})"),
    }
}

/// That a search found no history, in any colors of the officers, when so many men are `lost`.
pub fn sharing(lost: usize) -> String {
    format!(
        "{} missing. Whoever has the other officers, no use of the missing men brings the pawns to \
         their squares and gives the promotions needed (all were tried).",
        are(lost, "man")
    )
}

/// A sentence on the captures that the pawns need, with a space in front; or nothing.
pub fn need(scene: Scene, details: &Details) -> String {
    // The count does not heed where a man can have promoted, so its example might not be possible.
    let is_bound = details.promoted.iter().any(|it| it.squares.len() < 8);
    let way = details.account.as_ref().filter(|way| way.captures() > 0 && !is_bound);
    way.map_or(String::new(), |way| {
        let count = plural(way.captures(), "capture");
        format!(" The pawns need at least {count}{}.", pawns::account(scene, way, true))
    })
}

/// The promotions, and the men whom the pawns can have taken.
pub fn stock(scene: Scene, out_of_reach: SquareSet, details: &Details) -> String {
    let [white, black] = Color::ALL.map(|color| losses(scene, color, &details.promoted));
    let mut clauses = promotions::needed(scene, &details.promoted);
    clauses.extend(promotions::closed(scene, details));
    clauses.push(format!("{white}, and {black}"));
    words::sentences(clauses) + &pawns::shut_in(scene, out_of_reach)
}

/// `White lacks a rook and 2 pawns`, or else how many men. A promoted officer counts as a pawn.
fn losses(scene: Scene, color: Color, promoted: &[Promoted]) -> String {
    const MOST_NAMED: usize = 6;
    let (men, initial) = (scene.men_of(color), Board::initial());
    let lost = 16usize.saturating_sub(men.len());
    let among = |men: SquareSet| -> usize {
        promoted.iter().filter(|it| it.men.intersects(men)).map(|it| it.count).sum()
    };
    let lacks = |(role, squares, name): (Role, SquareSet, String)| {
        let at_start = (initial.by_piece(role.of(color)) & squares).len();
        let own = scene.board().by_role(role) & men & squares;
        let left = if role == Role::Pawn { own.len() + among(men) } else { own.len() - among(own) };
        Some((at_start.checked_sub(left)?, name))
    };
    let pawns = (Role::Pawn, SquareSet::ALL, noun(Role::Pawn).to_string());
    match routes::officers().into_iter().chain([pawns]).map(lacks).collect::<Option<Vec<_>>>() {
        _ if !scene.unknown().is_empty() && lost > 0 => {
            format!("{color:?} has lost at most {}", plural(lost, "man"))
        }
        Some(kinds) if (1..=MOST_NAMED).contains(&lost) => {
            let kinds = kinds.iter().filter(|(count, _)| *count > 0);
            format!(
                "{color:?} lacks {}",
                series(kinds.map(|(count, name)| some(*count, name)), "and")
            )
        }
        _ => format!("{color:?} has lost {}", plural(lost, "man")),
    }
}
