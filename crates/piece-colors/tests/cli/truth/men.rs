//! Claims about unmoved men and about promotions.

use chess_core::retro::{Argument, Conclusion, Given, Premise};
use chess_core::{Board, Color, Role, SquareSet, attacks};

use super::Claim;
use super::outline::premises;
use super::pawns::shade;
use super::place::{Place, kind, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    ("MEN must have moved, as no such m[ae]n starts? there", |at, it| {
        men(&it[1]).all(|man| !at.scene.is_at_home(man))
    }),
    ("MEN never moved", |at, it| {
        let is_given = premises(at).contains(&Premise::Given(Given::Unmoved(set(&it[1]))));
        is_given || men(&it[1]).all(|man| at.scene.is_at_home(man))
    }),
    (r"MEN(?: has always stood)? on ([a-h][27]) or ([a-h][36])", |at, it| {
        let (pawn, origin) = (it[3].parse().unwrap(), it[2].parse().unwrap());
        it[1] == format!("P{pawn}")
            && attacks::king(origin).contains(pawn)
            && at.scene.board.piece_at(origin).is_none_or(|man| {
                man.role() != Role::Pawn || at.scene.color(origin) != at.scene.color(pawn)
            })
    }),
    ("With MEN promoted,", |at, it| premises(at) == [Premise::Given(Given::Promoted(set(&it[1])))]),
    (
        "A like argument holds for MEN",
        |at, it| matches!(at.step.argument, Argument::Against { alike, .. } if alike == set(&it[1])),
    ),
    ("MEN (?:is|are) (?:original|not promoted)", |at, it| {
        let wanted = |man| match at.step.conclusion {
            Conclusion::Blamed => at
                .answer
                .query
                .givens()
                .iter()
                .any(|it| matches!(it, Given::Original(men) if men.contains(man))),
            _ => is_refuted(at, Given::Promoted(SquareSet::of(man))),
        };
        men(&it[1]).all(wanted)
    }),
    (
        r"SIDE's ((?:\d+ (?:\w+-squared )?[a-z]+s(?:, | and )?)+) require COUNT promotions?",
        |at, it| {
            let surplus = |item: &str| {
                let count =
                    |board: Board| board.by_piece(kind(item).of(side(&it[1]))) & shade(item);
                let own = (count(at.scene.board) & at.scene.colored).len();
                (own == number(item.split(' ').next().unwrap()))
                    .then(|| own - count(Board::initial()).len())
            };
            it[2].replace(" and ", ", ").split(", ").map(surplus).sum::<Option<usize>>()
                == Some(number(&it[3]))
        },
    ),
    (r"But (?:all|(\d+) of the) 16 pawns are on the board", |at, it| {
        let pawns = it.get(1).map_or(16, |it| number(it.as_str()));
        let promoted: usize = at.case.unwrap().promoted().iter().map(|it| it.count).sum();
        pawns == at.scene.board.by_role(Role::Pawn).len() && pawns + promoted > 16
    }),
    ("(?:[Aa]t least COUNT of )?MEN (?:is|are) promoted", |at, it| {
        let (men, count) =
            (set(&it[2]), it.get(1).map_or(set(&it[2]).len(), |it| number(it.as_str())));
        let mut found = at.case.into_iter().flat_map(|case| case.promoted());
        found.any(|own| (own.men, own.count) == (men, count))
            || premises(at).contains(&Premise::Given(Given::Promoted(men)))
            || is_refuted(at, Given::Original(men))
    }),
    (
        r"(?:SIDE's )?((?:\d+ (?:white |black )?(?:\w+-squared )?(?:queen|rook|bishop|knight)s(?:, | and )?)+) need COUNT promotions?, but (?:there were only (\d+) pawns to promote|all (\d+) pawns are on the board|(?:at least )?(\d+) of (?:the|White's|Black's) (\d+) pawns (?:is|are) on the board)",
        |at, it| {
            let whose = |word: Option<&str>| {
                word.map_or(at.scene.board.occupied(), |it| at.scene.men_of(side(it)))
            };
            let owner = it.get(1).map(|it| it.as_str());
            let surplus = |item: &str| {
                let owner = owner.or(item.split(' ').find(|it| ["white", "black"].contains(it)));
                let count = (at.scene.board.by_role(kind(item)) & shade(item) & whose(owner)).len();
                let at_start =
                    (Board::initial().by_piece(kind(item).of(Color::White)) & shade(item)).len();
                let least = count.saturating_sub(at_start * if owner.is_some() { 1 } else { 2 });
                (count == number(item.split(' ').next().unwrap())).then_some(least)
            };
            let least: Option<usize> = it[2].replace(" and ", ", ").split(", ").map(surplus).sum();
            let pawns = (at.scene.board.by_role(Role::Pawn) & whose(owner)).len();
            let limit = number(it.get(4).or(it.get(5)).or(it.get(7)).unwrap().as_str());
            least == Some(number(&it[3]))
                && pawns == it.get(5).or(it.get(6)).map_or(0, |it| number(it.as_str()))
                && limit == if owner.is_some() { 8 } else { 16 }
                && pawns + number(&it[3]) > limit
        },
    ),
    (
        r"(?:SIDE|[Tt]he board) has (?:at least )?COUNT pawns, and there were only (8|16) at the start",
        |at, it| {
            let all = at.scene.board.by_role(Role::Pawn).len();
            let pawns = it.get(1).map_or(all, |it| at.scene.count(side(it.as_str()), Role::Pawn));
            pawns == number(&it[2]) && pawns > number(&it[3])
        },
    ),
    ("[Tt]he game has at least COUNT promotions?, though it is given", |at, it| {
        number(&it[1]) > promotions(at)
    }),
    ("no pawn has promoted", |at, _| promotions(at) == 0),
    ("the game had exactly COUNT promotions?", |at, it| promotions(at) == number(&it[1])),
    (
        r"(?:COUNT pawns? (?:is|are) on the board|;?, and a pawn gets past his opposite only after a capture), so (?:at most )?COUNT can have promoted, not (\d+)",
        |at, it| {
            let pawns = at.scene.board.by_role(Role::Pawn).len();
            it.get(1)
                .is_none_or(|count| number(count.as_str()) == pawns && pawns + number(&it[2]) == 16)
                && number(&it[2]) < number(&it[3])
        },
    ),
    ("[Aa] pawn cannot stand on ([a-h][18])", |at, it| {
        at.scene.board.by_role(Role::Pawn).intersects(set(&it[1]))
    }),
    ("[Cc]astling needs SIDE's king on ([e][18]) and rook on ([ah][18])", |at, it| {
        let has = |role: Role, square: &str| {
            at.scene.board.by_piece(role.of(side(&it[1]))).intersects(set(square))
        };
        !has(Role::King, &it[2]) || !has(Role::Rook, &it[3])
    }),
];

fn is_refuted(at: &Place, given: Given) -> bool {
    let facts = at.step.coloring.into_iter().flat_map(|it| &at.answer.solution.colorings[it].facts);
    facts
        .filter(|fact| fact.given == given)
        .any(|fact| fact.status == chess_core::retro::Status::Illegal)
}

/// The number that is given.
fn promotions(at: &Place) -> usize {
    let count =
        |given| if let Given::Promotions(count) = given { Some(count.into()) } else { None };
    at.answer.query.givens().into_iter().find_map(count).unwrap()
}
