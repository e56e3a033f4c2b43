//! Searches of the pawns' histories in which no capture can be named that lacks a victim.

use chess_core::retro::{Details, Obstacle, Promoted};
use chess_core::{Board, Color, Role, SquareSet};

use super::scene::Scene;
use super::words::{self, are, noun, plural, series, some};
use super::{near_miss, pawns, promotions, routes};

/// That a search found no history of the pawns' captures.
pub fn history(
    scene: Scene,
    obstacle: Obstacle,
    out_of_reach: SquareSet,
    details: &Details,
) -> String {
    let stock = stock(scene, out_of_reach, details);
    if let Some(near_miss) = &details.near_miss {
        return format!("{stock} {}", near_miss::told(scene, near_miss));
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
    let mut clauses = promotions::told(scene, details);
    clauses.push(format!("{white}, and {black}"));
    words::sentences(clauses) + &pawns::shut_in(scene, out_of_reach)
}

/// `White has lost a rook and 2 pawns`, or else how many men. A promoted officer counts as a pawn.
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
                "{color:?} has lost {}",
                series(kinds.map(|(count, name)| some(*count, name)), "and")
            )
        }
        _ => format!("{color:?} has lost {}", plural(lost, "man")),
    }
}
