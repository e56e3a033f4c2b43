//! Searches of the pawns' histories in which no capture can be named that lacks a victim.

use chess_core::retro::{Details, Obstacle};
use chess_core::{Board, Color, Role, SquareSet};

use super::scene::Scene;
use super::words::{self, adjective, agree, are, noun, plural, series, some};
use super::{pawns, routes};

/// That a search found no history of the pawns' captures.
pub fn history(
    scene: Scene,
    obstacle: Obstacle,
    out_of_reach: SquareSet,
    details: &Details,
) -> String {
    let stock = stock(scene, out_of_reach, details);
    if !details.blocked_files.is_empty() {
        let pawns = series(details.blocked_files.iter().map(|file| format!("{file}-pawns")), "or");
        return format!(
            "{stock} Whichever pawn went where, the opposing {pawns} had to pass each other, and \
             neither can have made the 2 captures that take him off the file and back."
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
    format!("{stock} A search shows that {fault}.")
}

/// That in no history all men get past the pawns in time. The `men` of a `side`, and its victims on
/// some squares, fail in the one that comes nearest.
pub fn doors(
    scene: Scene,
    side: Color,
    (men, victims): (SquareSet, SquareSet),
    details: &Details,
) -> String {
    let lack = match series(words::squares(victims), "and") {
        _ if victims.is_empty() => {
            format!("{} {} get there in time", scene.men(men), agree(men, "cannot", "cannot all"))
        }
        squares => format!(
            "the pawns find no {} officer in time for {} on {squares}",
            adjective(side),
            agree(victims, "the capture", "one of the captures")
        ),
    };
    format!(
        "{} A search shows that the pawns, in whatever order they move, bar some man's way. In the \
         best try, {lack}.",
        stock(scene, SquareSet::EMPTY, details)
    )
}

/// That a search found no history, in any colors of the officers, when so many men are `lost`.
pub fn sharing(lost: usize) -> String {
    format!(
        "{} missing. Whoever has the other officers, no use of the missing men brings the pawns to \
         their squares and gives the promotions needed (all were tried).",
        are(lost, "man")
    )
}

/// What the pawns need, and the men that they can have taken.
fn stock(scene: Scene, out_of_reach: SquareSet, details: &Details) -> String {
    let way = details.account.as_ref().filter(|way| way.captures() > 0);
    let way = way.map_or(String::new(), |way| {
        let count = plural(way.captures(), "capture");
        format!("the pawns need at least {count}{}. ", pawns::account(scene, way, true))
    });
    let [white, black] = Color::ALL.map(|color| losses(scene, color));
    let (shut_in, promotions) =
        (pawns::shut_in(scene, out_of_reach), pawns::promotions(scene, details));
    format!("{way}{white}, and {black}.{shut_in}{promotions}")
}

/// `White lacks a rook and 2 pawns`, or else how many men.
fn losses(scene: Scene, color: Color) -> String {
    const MOST_NAMED: usize = 4;
    let (men, initial) = (scene.men_of(color), Board::initial());
    let lost = 16usize.saturating_sub(men.len());
    let pawns = (Role::Pawn, SquareSet::ALL, noun(Role::Pawn).to_string());
    let lacks = |(role, squares, name): (Role, SquareSet, String)| {
        let at_start = (initial.by_piece(role.of(color)) & squares).len();
        Some((at_start.checked_sub((scene.board().by_role(role) & men & squares).len())?, name))
    };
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
