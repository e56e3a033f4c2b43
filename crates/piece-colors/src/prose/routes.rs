//! Where the men came from.

use chess_core::retro::{Case, Details, Given, Hindrance, Query, Reason};
use chess_core::{Board, Color, Piece, Rank, Role, Square, SquareSet, attacks};
use itertools::Itertools;

use super::scene::Scene;
use super::words::{self, adjective, noun, plural, sentence, series};

/// `Pb7 never moved, and Ph3 has always stood on h2 or h3`.
fn fixed(scene: Scene, Hindrance { unmoved, barriers, .. }: &Hindrance) -> Option<String> {
    let unmoved = (!unmoved.is_empty()).then(|| format!("{} never moved", scene.men(*unmoved)));
    let barriers = barriers.iter().enumerate().map(|(index, &(pawn, origin))| {
        let verb = if index == 0 { " has always stood" } else { "" };
        format!("{}{verb} on {origin} or {pawn}", scene.men(SquareSet::of(pawn)))
    });
    let barriers = Some(series(barriers, "and")).filter(|text| !text.is_empty());
    Some(unmoved.into_iter().chain(barriers).join(", and ")).filter(|text| !text.is_empty())
}

/// `: Pb7 never moved, which bars the way`, or nothing.
pub fn since(scene: Scene, hindrance: &Hindrance, effect: &str) -> String {
    let rivals = (!hindrance.rivals.is_empty()).then(|| {
        format!("the starting squares that remain are needed for {}", scene.men(hindrance.rivals))
    });
    let fixed = fixed(scene, hindrance).map(|men| men + effect);
    match fixed.into_iter().chain(rivals).join("; ") {
        causes if causes.is_empty() => causes,
        causes => format!(": {causes}"),
    }
}

const BARS: &str = ", which bars the way";

/// Where the man on `square` started, if he is original.
fn homes(square: Square, man: Piece) -> SquareSet {
    let shade = officers().into_iter().find(|it| it.0 == man.role() && it.1.contains(square));
    Board::initial().by_piece(man) & shade.map_or(SquareSet::ALL, |it| it.1)
}

/// `the rook from a1 or h1`: those of a man's kind who did not stay at home.
fn original(square: Square, man: Piece, hindrance: &Hindrance) -> String {
    match series(words::squares(homes(square, man) - hindrance.unmoved), "or") {
        homes if homes.is_empty() => format!("an original {}", noun(man.role())),
        homes => format!("the {} from {homes}", noun(man.role())),
    }
}

/// That the man on `square` has no origin, as the subject `name`.
fn stranded(scene: Scene, name: &str, (square, man): (Square, Piece), details: &Details) -> String {
    let (color, mut hindrance) = (man.color(), details.hindrance.clone());
    let pawns = scene.men_of(color) & scene.board().by_role(Role::Pawn);
    let (original, side) = (original(square, man, &hindrance), format!("{color:?}"));
    let all_pawns = format!("all 8 of {side}'s pawns are on the board");
    let barred = |hindrance: &Hindrance| since(scene, hindrance, BARS);
    match man.role() {
        Role::King => format!(
            "the {} king cannot have got to {square}{}",
            adjective(color),
            since(scene, &hindrance, &guard(scene, square, color, &hindrance))
        ),
        Role::Pawn => {
            format!("{name} has no square left to have started on{}", since(scene, &hindrance, ""))
        }
        _ if details.original.contains(square) => {
            let used_up = Given::Promotions(details.once_pawns.len() as u8);
            let subject = match Query::from(*scene.problem).givens().contains(&used_up) {
                true if details.once_pawns.is_empty() => format!("as no pawn has promoted, {name}"),
                true => format!("the given number of promotions leaves none for {name}, who"),
                false => format!("{name} is not promoted, yet"),
            };
            format!("{subject} cannot be {original}{}", barred(&hindrance))
        }
        _ if pawns.len() == 8 && details.once_pawns.contains(square) => {
            format!("a pawn has promoted, but {all_pawns}")
        }
        _ if pawns.len() == 8 => {
            hindrance.rivals -= pawns;
            format!(
                "{name} cannot be {original}{}. Nor is he promoted, as {all_pawns}",
                barred(&hindrance)
            )
        }
        role => {
            let claim = match details.once_pawns.contains(square) {
                true => format!("no promoted {} can have reached {square}", noun(role)),
                false => format!("{name} can be neither {original} nor a promoted pawn"),
            };
            format!("{claim}{}{}", barred(&hindrance), last_step(scene, man, &hindrance))
        }
    }
}

/// What the unmoved men do to a king on his way to `square`.
fn guard(scene: Scene, square: Square, color: Color, hindrance: &Hindrance) -> String {
    let pawns = hindrance.unmoved & scene.board().by_piece(Role::Pawn.of(!color));
    let guarded: SquareSet = pawns.into_iter().flat_map(|it| attacks::pawn(!color, it)).collect();
    let rank = Rank::Third.relative_to(!color);
    if guarded == SquareSet::rank(rank) && square.rank().relative_to(!color) < Rank::Third {
        format!(", which keeps all of rank {rank} guarded")
    } else {
        ", which blocks or guards every way".to_string()
    }
}

/// How a king who never moved keeps a pawn from becoming this `man` beside him.
fn last_step(scene: Scene, man: Piece, hindrance: &Hindrance) -> String {
    let king = hindrance.unmoved & scene.board().by_piece(Role::King.of(!man.color()));
    king.first().map_or(String::new(), |square| {
        let squares = scene.pawn_checks(king);
        let in_front = SquareSet::file(square.file()) & attacks::king(square);
        let officer = match man.role() {
            Role::Rook | Role::Queen if !hindrance.unmoved.intersects(in_front) => {
                format!(", or a new {} beside the king,", noun(man.role()))
            }
            _ => String::new(),
        };
        let king = scene.men(king);
        format!(" (a pawn on {squares}{officer} would have checked {king}, and been taken)")
    })
}

/// That these `men` have only these `origins`, which are too few.
pub fn origins(scene: Scene, men: SquareSet, origins: SquareSet, details: &Details) -> String {
    let Some((first, man)) = scene.board().men_on(men).next() else { return String::new() };
    if origins.is_empty() {
        // Each of them fails on his own.
        return stranded(scene, &scene.men(SquareSet::of(first)), (first, man), details);
    }
    let pawns = scene.board().by_role(Role::Pawn);
    let is_of_pawns = (origins - Board::initial().by_role(Role::Pawn)).is_empty();
    let has_all = (scene.men_of(man.color()) & pawns).len() == 8;
    if let Some(officer) =
        scene.board().men_on(men - pawns).next().filter(|_| is_of_pawns && has_all)
    {
        return stranded(scene, &scene.men(SquareSet::of(officer.0)), officer, details);
    }
    let (names, squares) = (scene.men(men), series(words::squares(origins), "or"));
    let is_surplus = origins == homes(first, man) && (men - scene.board().by_piece(man)).is_empty();
    if is_surplus && !men.intersects(details.original | pawns) {
        let (count, hindrance) = (men.len() - origins.len(), &details.hindrance);
        return format!(
            "at least {count} of {names} must be promoted, but no promoted {} can have got there{}{}",
            noun(man.role()),
            since(scene, hindrance, BARS),
            last_step(scene, man, hindrance),
        );
    }
    let all = if men.len() == 2 { "both" } else { "all" };
    let effect = match scene.board().men_on(men).map(|(_, man)| man.role()).all_equal_value() {
        Ok(Role::Pawn) => String::new(),
        Ok(role) => format!(", which lets no other {} get there", noun(role)),
        Err(_) => ", which bars other ways".to_string(),
    };
    let given = if (men - details.original).is_empty() { ", being original," } else { "" };
    let since = since(scene, &details.hindrance, &effect);
    let promoted = match men - pawns {
        officers if is_of_pawns && !officers.is_empty() => {
            format!(", {} as {}", scene.men(officers), words::agree(officers, "a pawn", "pawns"))
        }
        officers
            if !officers.is_empty() && origins.intersects(Board::initial().by_role(Role::Pawn)) =>
        {
            ", the promoted ones as pawns".to_string()
        }
        _ => String::new(),
    };
    format!("{names}{given} would {all} have had to start on {squares}{promoted}{since}")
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
pub fn kinds(scene: Scene, surplus: SquareSet, names_color: bool) -> Vec<String> {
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
    let is_marked = case.details.once_pawns.contains(square);
    (men == supposed && origins.is_empty() && !is_marked).then(|| {
        let name = format!("a {} {}", adjective(man.color()), scene.men(supposed));
        sentence(&stranded(scene, &name, (square, man), &case.details))
    })
}

/// That an officer who is supposed to be original cannot have come from home.
pub fn not_original(scene: Scene, officer: SquareSet, case: &Case) -> Option<String> {
    let Reason::Origins { men, origins, .. } = case.reason else { return None };
    let (square, man) = scene.board().men_on(officer).next()?;
    let hindrance = &case.details.hindrance;
    (men == officer && origins.is_empty()).then(|| {
        format!(
            "He cannot be {}{}.",
            original(square, man, hindrance),
            since(scene, hindrance, BARS)
        )
    })
}
