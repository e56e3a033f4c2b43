//! The count of each side's moves, where no man can have lost a tempo.

use itertools::Itertools;

use super::Evidence;
use crate::retro::analysis::{Facts, History, Inventory, PawnFate, Victim};
use crate::retro::model::array::INITIAL;
use crate::retro::model::{Problem, array};
use crate::retro::refute::{self, Context};
use crate::retro::words::english::{agree, framed, joined, square_list};
use crate::retro::work::{Effort, Halt};
use crate::{ByColor, Color, Rank, Role, SquareSet};

/// The number of one side's moves, as far as parity fixes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveCount {
    /// The moves of its pawns.
    pub by_pawns: usize,
    /// Whether its other men made an odd number.
    pub rest_is_odd: bool,
    /// The homes of those who were able to move.
    pub homes: SquareSet,
    /// The homes of the missing men who were not.
    pub taken_at_home: SquareSet,
    /// Where those who were able to move stand.
    pub standing: SquareSet,
    /// Where pawns took the rest of them, if that is certain and one square for each.
    pub taken_on: Option<SquareSet>,
}

pub fn evidence(problem: &Problem, context: &Context) -> Evidence {
    move_counts(&Facts::so_far(problem).0, context).map_or(Evidence::None, Evidence::Parity)
}

/// Each side's moves, if all histories agree on them.
fn move_counts(facts: &Facts, context: &Context) -> Option<ByColor<MoveCount>> {
    const STEPS: u64 = 200_000;
    let mut counts = Vec::new();
    let found =
        Inventory::new(facts).search(&mut Effort::new(STEPS, context.deadline), &mut |history| {
            counts.push(ByColor::from_fn(|color| move_count(facts, history, color)));
            false
        });
    matches!(found, Err(Halt::Refuted(_))).then_some(())?;
    let vague = |it: &ByColor<MoveCount>| {
        ByColor::from_fn(|color| MoveCount { taken_on: None, ..it[color] })
    };
    let exact = counts.iter().copied().all_equal_value().ok();
    exact.or_else(|| counts.iter().map(vague).all_equal_value().ok())
}

/// As in the rule on parity: each pawn moved by single steps, and each move of another man changed
/// the color of his square.
fn move_count(facts: &Facts, history: &History, color: Color) -> MoveCount {
    let (board, terrain) = (&facts.board, &facts.terrain);
    let homes = INITIAL.men_on(array::rank(color, Rank::First) - terrain.walls);
    let homes = homes.filter(|&(home, man)| !refute::is_immobile(terrain, man, home));
    let homes: SquareSet = homes.map(|(home, _)| home).collect();
    let standing = board.by_color(color) - board.by_role(Role::Pawn) - terrain.walls;
    let routes = history.routes.iter().filter(|route| route.color == color);
    let mut pawns = Vec::from_iter(routes.filter_map(|route| match route.fate {
        PawnFate::Stands(square) => Some(square),
        _ => None,
    }));
    let mut taken = Vec::new();
    for capture in history.captures.iter().filter(|it| history.routes[it.pawn].color != color) {
        match capture.victim {
            Victim::Pawn(_) | Victim::Himself => pawns.push(capture.to),
            Victim::Officer(_) => taken.push(capture.to),
        }
    }
    let squares = homes.into_iter().chain(standing).chain(taken.iter().copied());
    MoveCount {
        by_pawns: pawns.into_iter().map(|end| array::height(color, end) - 1).sum(),
        rest_is_odd: squares.filter(|square| square.is_light()).count() % 2 == 1,
        homes,
        taken_at_home: array::rank(color, Rank::First) - terrain.walls - homes,
        standing,
        taken_on: taken.iter().all_unique().then(|| taken.into_iter().collect()),
    }
}

/// That it cannot be this side's `turn`.
pub(super) fn told(turn: Color, evidence: &Evidence) -> String {
    let rule = "no man can have lost a tempo: no pawn can have made a double step, and each move of an officer or king \
                changed the color of his square";
    let conclusion = format!("So it is {:?}'s turn, not {turn:?}'s", !turn);
    let Evidence::Parity(counts) = evidence else {
        let number = number(turn == Color::White);
        return format!("{rule}. The single moves add up to an {number} number. {conclusion}");
    };
    let [white, black] = Color::ALL.map(|color| side(color, counts[color]));
    format!("{rule}. {white}. {black}. {conclusion}")
}

/// `White has made an odd number of moves: 1 by pawns, and an even number by the men from ...`.
fn side(color: Color, count: MoveCount) -> String {
    let MoveCount { by_pawns, rest_is_odd, homes, standing, taken_on, taken_at_home, .. } = count;
    let stand = framed("stand on ", &square_list(standing, "and"), "");
    let fell = taken_on.map(|it| framed("fell to a pawn on ", &square_list(it, "and"), ""));
    let idle = agree(taken_at_home, " (the man from ", " (the men from ");
    let idle = framed(idle, &square_list(taken_at_home, "and"), " never had a move)");
    format!(
        "{color:?} has made an {} number of moves: {} by pawns, and an {} number by the men from {}, who {}{idle}",
        number(rest_is_odd != (by_pawns % 2 == 1)),
        if by_pawns == 0 { "none".to_string() } else { by_pawns.to_string() },
        number(rest_is_odd),
        square_list(homes, "and"),
        joined([stand, fell.unwrap_or("fell to a pawn".into())], " or "),
    )
}

fn number(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}
