//! Where the men came from, and who must be promoted.

use chess_core::retro::{Case, Details, Hindrance, Promoted, Reason};
use chess_core::{Color, Role, SquareSet};
use itertools::Itertools;

use super::scene::Scene;
use super::words::{self, adjective, agree, are, noun, plural, sentence, series};

/// `, since Pb7 never moved`, or nothing.
fn since(scene: Scene, hindrance: &Hindrance) -> String {
    let Hindrance { unmoved, barriers, rivals, .. } = hindrance;
    let unmoved = (!unmoved.is_empty()).then(|| format!("{} never moved", scene.men(*unmoved)));
    let barriers = barriers.iter().enumerate().map(|(index, &(pawn, origin))| {
        let verb = if index == 0 { " has always stood" } else { "" };
        format!("{}{verb} on {origin} or {pawn}", scene.men(SquareSet::of(pawn)))
    });
    let barriers = Some(series(barriers, "and")).filter(|text| !text.is_empty());
    let rivals = (!rivals.is_empty()).then(|| {
        let need = agree(*rivals, "needs a starting square", "need starting squares");
        format!("{} {need} too", scene.men(*rivals))
    });
    match unmoved.into_iter().chain(barriers).chain(rivals).join(", and ") {
        causes if causes.is_empty() => causes,
        causes => format!(", since {causes}"),
    }
}

/// That these `men` have only these `origins`, which are too few.
pub fn origins(scene: Scene, men: SquareSet, origins: SquareSet, details: &Details) -> String {
    let (names, since) = (scene.men(men), since(scene, &details.hindrance));
    let pawns = scene.board().by_role(Role::Pawn);
    let has_all = |&color: &Color| {
        let own = scene.men_of(color);
        (own & pawns).len() == 8 && (own & men).intersects(details.once_pawns)
    };
    if let Some(color) = Color::ALL.into_iter().find(has_all) {
        return format!("a pawn has promoted, but all 8 of {color:?}'s pawns are on the board");
    }
    if !origins.is_empty() {
        let squares = series(words::squares(origins), "and");
        let (count, room) = (men.len(), plural(origins.len(), "starting square"));
        return format!("the {count} men {names} have only {room} among them, {squares}{since}");
    }
    // Each of them fails on his own.
    let Some((square, man)) = scene.board().men_on(men).next() else { return String::new() };
    let name = scene.men(SquareSet::of(square));
    match man.role() {
        Role::King => {
            let color = adjective(man.color());
            format!(
                "the {color} king cannot have got to {square}: every way is blocked or guarded{since}"
            )
        }
        Role::Pawn => format!("{name} has no square left to have started on{since}"),
        _ if details.original.contains(square) => {
            format!("{name}, as an original man, cannot have come from home{since}")
        }
        _ if details.once_pawns.contains(square) => {
            format!("{name}, as a promoted pawn, cannot have got there{since}")
        }
        _ => format!("{name} cannot have got there, even by promotion{since}"),
    }
}

/// `Rh3 is promoted, since Ke1 and Rh1 never moved`.
pub fn promoted(scene: Scene, Promoted { men, count, hindrance, .. }: &Promoted) -> String {
    let (names, since) = (scene.men(*men), since(scene, hindrance));
    let verb = if *count == 1 { "is" } else { "are" };
    if *count == men.len() {
        format!("{names} {verb} promoted{since}")
    } else {
        format!("at least {count} of {names} {verb} promoted{since}")
    }
}

/// That a side, or both, have more `pawns` and `promoted` officers than they had pawns.
pub fn material(
    scene: Scene,
    side: Option<Color>,
    pawns: usize,
    promoted: usize,
    surplus: SquareSet,
) -> String {
    let (owner, whose, limit) = match side {
        Some(color) => (format!("{color:?}"), format!("{color:?}'s "), 8),
        None => ("the board".to_string(), String::new(), 16),
    };
    let may_be_more =
        side.is_some() && scene.unknown().intersects(scene.board().by_role(Role::Pawn));
    let count = if may_be_more { format!("at least {pawns}") } else { pawns.to_string() };
    if pawns > limit {
        return format!("{owner} has {count} pawns, and there were only {limit} at the start");
    }
    let officers = series(kinds(scene, surplus, side.is_none()), "and");
    let need = format!("{whose}{officers} need {}", plural(promoted, "promotion"));
    let (all, are) =
        (if side.is_some() { &whose } else { "the " }, if pawns == 1 { "is" } else { "are" });
    match pawns {
        0 => format!("{need}, but there were only {limit} pawns to promote"),
        _ if pawns == limit => format!("{need}, but all {limit} pawns are on the board"),
        _ => format!("{need}, but {count} of {all}{limit} pawns {are} on the board"),
    }
}

/// The kinds of officers: their role, the squares that they move on, and their name.
pub fn officers() -> [(Role, SquareSet, String); 5] {
    [
        (Role::Queen, SquareSet::ALL, ""),
        (Role::Rook, SquareSet::ALL, ""),
        (Role::Bishop, SquareSet::LIGHT, "light-squared "),
        (Role::Bishop, !SquareSet::LIGHT, "dark-squared "),
        (Role::Knight, SquareSet::ALL, ""),
    ]
    .map(|(role, squares, shade)| (role, squares, format!("{shade}{}", noun(role))))
}

/// `6 queens`, `3 white knights`, `2 light-squared bishops`.
fn kinds(scene: Scene, surplus: SquareSet, names_color: bool) -> Vec<String> {
    let describe = |(role, squares, name): (Role, SquareSet, String)| {
        let men = scene.board().by_role(role) & surplus & squares;
        let color = match men.into_iter().map(|it| scene.problem.color_at(it)).all_equal_value() {
            Ok(Some(color)) if names_color => format!("{} ", adjective(color)),
            _ => String::new(),
        };
        (!men.is_empty()).then(|| plural(men.len(), &(color + &name)))
    };
    officers().into_iter().filter_map(describe).collect()
}

/// That the man whose color a case supposes cannot have reached his square in that color.
pub fn stranger(scene: Scene, supposed: SquareSet, case: &Case) -> Option<String> {
    let Reason::Origins { men, origins, .. } = case.reason else { return None };
    let (square, man) = case.supposed.board().men_on(supposed).exactly_one().ok()?;
    let is_marked = (case.details.original | case.details.once_pawns).contains(square);
    (men == supposed && origins.is_empty() && !is_marked).then(|| {
        let (color, since) = (adjective(man.color()), since(scene, &case.details.hindrance));
        format!("A {color} {} cannot have reached {square}{since}.", noun(man.role()))
    })
}

/// That the `given` number of promotions is below the `least` or above the `most`.
pub fn promotions(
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
            details.promoted.iter().map(|it| format!(" {}", sentence(&promoted(scene, it))));
        let need = plural(least, "promotion");
        return format!(
            "the officers need at least {need}, though {claim}.{}",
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
