//! Claims about searches of the pawns' histories, and about what those ran into.

use chess_core::retro::{NearMiss, Obstacle, PawnRoute, Reason, Remedy};
use chess_core::{Board, Color, Role, SquareSet};
use itertools::Itertools;

use super::Claim;
use super::pawns::shade;
use super::place::{Place, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    (
        r"That is too few COLOR victims for the pawns(?: to get past each other and promote)?\. A search finds no way with COUNT, but with COUNT there would be one",
        |at, it| {
            let color = side(&it[1]);
            near_miss(at).remedy == Remedy::Victim(color)
                && is_a_history(at, Some(color))
                && [lost(at, color), captures(at, !color)] == [number(&it[2]), number(&it[3])]
        },
    ),
    (
        r"Too few of SIDE's missing men can have come to where the pawns need a victim(?: to get past each other and promote)?\. A search finds no way, but with one more COLOR officer missing there would be one",
        |at, it| {
            near_miss(at).remedy == Remedy::Victim(side(&it[1]))
                && side(&it[1]) == side(&it[2])
                && is_a_history(at, None)
        },
    ),
    ("MEN never moved, so no pawn promoted on (?:that square|those squares)", |at, it| {
        men(&it[1]).all(|man| at.scene.is_at_home(man) && at.scene.role(man) != Role::Pawn)
    }),
    (
        r"The obstacle is the missing bishop from SQUARES, who can have been taken only on a (light|dark) square that he could reach\. A search finds no way for the pawns, but with another officer missing in his place there would be one",
        |at, it| {
            let (home, bishop) = Board::initial().men_on(set(&it[1])).next().unwrap();
            near_miss(at).remedy == Remedy::Bishop(home)
                && shade(&it[2]).contains(home)
                && !at.scene.board.by_piece(bishop).intersects(shade(&it[2]))
                && is_a_history(at, None)
        },
    ),
    (
        r"The obstacle is MEN, who had to get there before MEN had shut the way\. A search finds no order that lets him, but with him in the open there would be one",
        |at, it| {
            let is_on_third =
                |pawn| at.scene.role(pawn) == Role::Pawn && [2, 5].contains(&pawn.rank().index());
            matches!(near_miss(at).remedy, Remedy::Elsewhere { man, .. } if set(&it[1]).contains(man))
                && men(&it[2]).all(is_on_third)
                && is_a_history(at, None)
        },
    ),
    (
        "What fails is the order of the pawns' moves, which let the officers out and shut them in",
        |at, _| at.rule() == "doors",
    ),
    ("The captures suffice to get the pawns through", |at, _| is_a_history(at, None)),
    (r"\(say, ((?:White|Black) plays [^)]*|[^)]* taken)\)", |at, it| {
        let played = |color: Color| {
            let own =
                it[1].split("; ").filter_map(|it| it.strip_prefix(&format!("{color:?} plays ")));
            let named = own.flat_map(|it| it.split([' ', ','])).filter(|it| it.contains('x'));
            let real = routes(at, color).filter(|it| it.files.len() > 1);
            named.map(String::from).eq(real.map(|it| it.files.iter().join("x")))
        };
        let is_lost = |name: &str| {
            routes(at, side(name))
                .any(|it| it.is_lost && name.contains(&format!(" {}-", it.files[0])))
        };
        let lost =
            it[1].split("; ").filter(|it| it.ends_with("taken")).join("").replace(" and ", ", ");
        Color::ALL.into_iter().all(played) && lost.split_terminator(", ").all(is_lost)
    }),
    ("(?:but not to the right squares: that way )?SIDE promotes on SQUARES", |at, it| {
        let real = routes(at, side(&it[1])).filter_map(|it| it.promotion);
        men(&it[2]).sorted().eq(real.sorted())
    }),
    (
        r"For his bishops, SIDE has to promote on ((?:(?:a|\d) (?:light|dark) squares?(?: and )?)+)",
        |at, it| {
            let bishops = at.scene.board.by_piece(Role::Bishop.of(side(&it[1])));
            it[2].split(" and ").all(|need| {
                let (own, count) = (bishops & shade(need), number(&need[..1]));
                (own.len() - 1..=own.len()).contains(&count)
            })
        },
    ),
    ("A search shows that every other way misses them too", |at, _| {
        near_miss(at).remedy == Remedy::PromotionSquares
    }),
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
    at.case.unwrap().details.near_miss.as_ref().unwrap()
}

fn routes<'a>(at: &Place<'a>, color: Color) -> impl Iterator<Item = &'a PawnRoute> {
    near_miss(at).routes.iter().filter(move |it| it.color == color)
}

fn captures(at: &Place, color: Color) -> usize {
    routes(at, color).map(|it| it.files.len() - 1).sum()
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
        let own = at.case.unwrap().details.promoted.iter();
        let promoted =
            own.filter(|it| it.men.intersects(at.scene.men_of(color))).map(|it| it.count);
        let is_a_path = |it: &PawnRoute| {
            it.files.iter().tuple_windows().all(|(from, to)| from.index().abs_diff(to.index()) == 1)
        };
        let ends = standing.map(|it| *it.files.last().unwrap()).sorted();
        ends.eq(pawns.into_iter().map(|it| it.file()).sorted())
            && routes(at, color).all(is_a_path)
            && routes(at, color).filter_map(|it| it.promotion).count() >= promoted.sum()
            && captures(at, !color) <= lost(at, color) + usize::from(short == Some(color))
    })
}
