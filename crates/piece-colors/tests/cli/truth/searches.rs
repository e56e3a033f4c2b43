//! Claims about searches of the pawns' histories, and about what those ran into.

use chess_core::retro::{HistoryFailure, NearMiss, Obstacle, PawnRoute, Reason, Remedy};
use chess_core::{Board, Color, File, Role, SquareSet, attacks};
use itertools::Itertools;

use super::Claim;
use super::pawns::shade;
use super::place::{Place, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    (r"The nearest try: ([^.]+)\.", |at, it| {
        let short =
            if let Remedy::Victim(color) = near_miss(at).remedy { Some(color) } else { None };
        let is_told = |color: Color| {
            let own = it[1].split("; ").find_map(|it| it.strip_prefix(&format!("{color:?} ")));
            let words = own.unwrap_or_default().split([' ', ',', '(', ')']);
            let captures = routes(at, color).flat_map(|it| {
                let files = [it.file].into_iter().chain(it.captures.iter().map(|it| it.file()));
                files.zip(&it.captures).map(|(file, square)| format!("{file}x{square}"))
            });
            let told = own.unwrap_or_default().split_once("promotes ").map_or("", |it| it.1);
            let told = told.replace(" and ", ", ");
            let told = told.split(", ").flat_map(|it| men(it).collect_vec().repeat(times(it)));
            let promotions = routes(at, color).filter_map(|it| it.promotion);
            words.filter(|it| it.contains('x')).map(String::from).eq(captures)
                && told.sorted().eq(promotions.sorted())
        };
        let mut victims = it[1].split("; ").filter(|it| it.ends_with("victims"));
        is_a_history(at, short)
            && Color::ALL.into_iter().all(is_told)
            && victims.all(|list| named(at, list).all(|it| it.is_victim))
    }),
    (
        r"That takes COUNT COLOR victims?, but (?:SIDE has lost (?:only )?COUNT m[ae]n|not enough of SIDE's missing men can have come to those captures|([^.]+) cannot have come to any of those captures)",
        |at, it| {
            let (needed, color) = (number(&it[1]), side(&it[2]));
            let is_idle = |it: &PawnRoute| it.color == color && it.is_lost && !it.is_victim;
            near_miss(at).remedy == Remedy::Victim(color)
                && needed == captures(at, !color)
                && it.get(4).map(|it| number(it.as_str()))
                    == Some(lost(at, color)).filter(|&it| it < needed)
                && it.get(6).is_none_or(|list| named(at, list.as_str()).all(is_idle))
        },
    ),
    (
        "But the missing bishop from SQUARES cannot be a victim there: he was taken on a (light|dark) square that he could reach",
        |at, it| {
            let (home, bishop) = Board::initial().men_on(set(&it[1])).next().unwrap();
            near_miss(at).remedy == Remedy::Bishop(home)
                && shade(&it[2]).contains(home)
                && !at.scene.board.by_piece(bishop).intersects(shade(&it[2]))
        },
    ),
    ("But then MEN cannot have got there before MEN had shut the way", |at, it| {
        let is_on_third =
            |pawn| at.scene.role(pawn) == Role::Pawn && [2, 5].contains(&pawn.rank().index());
        matches!(near_miss(at).remedy, Remedy::Elsewhere { man, .. } if set(&it[1]).contains(man))
            && men(&it[2]).all(is_on_third)
    }),
    ("But the promoted men on the board cannot have come from there", |at, _| {
        near_miss(at).remedy == Remedy::PromotionSquares
    }),
    ("A search shows that every other way fails too", |at, _| {
        ["history", "doors"].contains(&at.rule())
    }),
    (
        "MEN never moved, so no pawn promoted on (?:that square|those squares)(?:, nor by way of ((?:[df][27](?:, | or )?)+)where he would have given check)?",
        |at, it| {
            let kings = set(&it[1]) & at.scene.board.by_role(Role::King);
            let checks = it.get(2).map_or("", |it| it.as_str());
            men(&it[1]).all(|man| at.scene.is_at_home(man) && at.scene.role(man) != Role::Pawn)
                && men(checks).count() == 2 * kings.len()
                && men(checks).all(|square| attacks::king(square).intersects(kings))
        },
    ),
    (
        "The order of the pawns' moves matters, as they let the officers out and shut them in",
        |at, _| at.rule() == "doors",
    ),
    (
        r"For his bishops, SIDE has to promote ((?:(?:once|twice|\d times) on a (?:light|dark) square(?: and )?)+)",
        |at, it| {
            let bishops = at.scene.board.by_piece(Role::Bishop.of(side(&it[1])));
            it[2].split(" and ").all(|need| {
                let (own, count) = (bishops & shade(need), times(need));
                (own.len() - 1..=own.len()).contains(&count)
            })
        },
    ),
    (
        "A search shows that (no use of the missing men brings the pawns to their files and past each other|not every capture that the pawns need can have had a victim|the pawns cannot both find their victims and promote where they must|the captures cannot have been made in any order)",
        |at, it| {
            let Reason::History { obstacle, .. } = at.case.unwrap().reason else { return false };
            it[1].contains("no use") == (obstacle == Obstacle::Files)
                && it[1].contains("order") == (obstacle == Obstacle::Order)
        },
    ),
    (
        r"In the order that comes nearest, ([^.]+)\. A search shows that every other order fails too",
        |at, it| {
            let Reason::Doors { color, men, victims, origins, .. } = at.case.unwrap().reason else {
                return false;
            };
            let has_pawn = origins.intersects(Board::initial().by_role(Role::Pawn));
            let named = set(&it[1]);
            (victims - named).is_empty()
                && (named - men - victims - origins).is_empty()
                && (men - at.scene.men_of(color)).is_empty()
                && it[1].contains("'s promoted") == has_pawn
        },
    ),
];

fn near_miss<'a>(at: &Place<'a>) -> &'a NearMiss {
    let HistoryFailure::NearMiss(it) = at.history_failure() else { panic!("{:?}", at.case) };
    it
}

fn routes<'a>(at: &Place<'a>, color: Color) -> impl Iterator<Item = &'a PawnRoute> {
    near_miss(at).routes.iter().filter(move |it| it.color == color)
}

/// The routes of the pawns in a list such as `White's a-pawn and Black's d-pawn`.
fn named<'a>(at: &Place<'a>, list: &str) -> impl Iterator<Item = &'a PawnRoute> {
    let name = |it: &PawnRoute| format!("{:?}'s {}-pawn", it.color, it.file);
    let found = near_miss(at).routes.iter().filter(|it| list.contains(&name(it))).collect_vec();
    assert_eq!(found.len(), list.matches("-pawn").count());
    found.into_iter()
}

fn files(route: &PawnRoute) -> impl Iterator<Item = File> {
    [route.file].into_iter().chain(route.captures.iter().map(|it| it.file()))
}

fn captures(at: &Place, color: Color) -> usize {
    routes(at, color).map(|it| it.captures.len()).sum()
}

fn lost(at: &Place, color: Color) -> usize {
    16 - at.scene.men_of(color).len()
}

/// Whether the routes bring the pawns to their files, give the promotions, and find their victims
/// if one side is `short` of one more man.
fn is_a_history(at: &Place, short: Option<Color>) -> bool {
    Color::ALL.into_iter().all(|color| {
        let standing = routes(at, color).filter(|it| !it.is_lost && it.promotion.is_none());
        let pawns: SquareSet = at.scene.board.by_piece(Role::Pawn.of(color));
        let own = at.case.unwrap().promoted().iter();
        let promoted =
            own.filter(|it| it.men.intersects(at.scene.men_of(color))).map(|it| it.count);
        let is_a_path = |it: &PawnRoute| {
            let mut steps =
                it.captures.iter().map(|it| it.rank().relative_to(color)).tuple_windows();
            files(it).tuple_windows().all(|(from, to)| from.index().abs_diff(to.index()) == 1)
                && steps.all(|(earlier, later)| earlier < later)
        };
        let ends = standing.map(|it| files(it).last().unwrap()).sorted();
        ends.eq(pawns.into_iter().map(|it| it.file()).sorted())
            && routes(at, color).all(is_a_path)
            && routes(at, color).filter_map(|it| it.promotion).count() >= promoted.sum()
            && captures(at, !color) <= lost(at, color) + usize::from(short == Some(color))
    })
}

/// How often, by the first words.
fn times(words: &str) -> usize {
    match words.split(' ').next().unwrap() {
        "twice" => 2,
        count if count.starts_with(char::is_numeric) => number(count),
        _ => 1,
    }
}
