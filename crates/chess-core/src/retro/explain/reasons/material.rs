//! More pawns and promoted officers than a side had pawns.

use itertools::Itertools;

use crate::retro::analysis::OfficerKind;
use crate::retro::words::Diagram;
use crate::retro::words::english::{adjective, noun, plural, series, shade};
use crate::{Color, Role, SquareSet};

/// That a side, or both, have more `pawns` and `promoted` officers than they had pawns.
pub(super) fn told(
    diagram: Diagram,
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
        side.is_some() && diagram.problem.unknown.intersects(diagram.board().by_role(Role::Pawn));
    let count = if may_be_more { format!("at least {pawns}") } else { pawns.to_string() };
    if pawns > limit {
        return format!("{owner} has {count} pawns, and there were only {limit} at the start");
    }
    let officers = series(kinds(diagram, surplus, side.is_none()), "and");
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
    OfficerKind::ALL.map(|OfficerKind { role, squares, .. }| match squares {
        SquareSet::ALL => (role, squares, noun(role).to_string()),
        _ => (role, squares, format!("{}-squared bishop", shade(squares == SquareSet::LIGHT))),
    })
}

/// `6 queens`, `3 white knights`, `2 light-squared bishops`.
pub fn kinds(diagram: Diagram, surplus: SquareSet, names_color: bool) -> Vec<String> {
    let describe = |(role, squares, name): (Role, SquareSet, String)| {
        let men = diagram.board().by_role(role) & surplus & squares;
        let color = match men.into_iter().map(|it| diagram.problem.color_at(it)).all_equal_value() {
            Ok(Some(color)) if names_color => format!("{} ", adjective(color)),
            _ => String::new(),
        };
        (!men.is_empty()).then(|| plural(men.len(), &(color + &name)))
    };
    officers().into_iter().filter_map(describe).collect()
}
