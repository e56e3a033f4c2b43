//! Claims about where a man cannot have come from.

use chess_core::retro::{Evidence, Given, Obstruction, Reason};
use chess_core::{Board, Piece, Rank, Role, Square, SquareSet, attacks};

use super::Claim;
use super::pawns::shade;
use super::place::{Place, kind, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    ("[Tt]he COLOR king cannot have got to SQUARES", |at, it| {
        at.scene.board.by_piece(Role::King.of(side(&it[1]))) == set(&it[2])
            && stranded(at).intersects(set(&it[2]))
    }),
    ("which keeps all of rank (3|6) guarded", |at, it| {
        let (square, king) = at.scene.board.men_on(stranded(at)).next().unwrap();
        let pawns = obstruction(at).unmoved & at.scene.board.by_piece(Role::Pawn.of(!king.color()));
        let guarded = pawns.into_iter().flat_map(|pawn| attacks::pawn(!king.color(), pawn));
        guarded.collect::<SquareSet>() == set(&"abcdefgh".replace("", &it[1]))
            && square.rank().relative_to(king.color()) > Rank::Sixth
    }),
    ("which blocks or guards every way", |at, _| !obstruction(at).unmoved.is_empty()),
    ("(?:A (?:white|black) )?MEN has no square left to have started on", |at, it| {
        stranded(at).intersects(set(&it[1]))
    }),
    (
        r"(?:A COLOR |[Aa]s no pawn has promoted, |[Tt]he given number of promotions leaves none for )?MEN(,? (?:is not promoted, yet|who) cannot be| cannot be| can be neither) (?:the KIND from ([a-h][18](?: or [a-h][18])?)|an original [a-z]+)( nor a promoted pawn)?",
        |at, it| {
            let (square, man) = at.scene.board.men_on(set(&it[2])).next().unwrap();
            let squares = match man.role() {
                Role::Bishop => shade(if square.is_light() { "light" } else { "dark" }),
                _ => SquareSet::ALL,
            };
            let homes = (Board::initial().by_piece(man) & squares) - obstruction(at).unmoved;
            it.get(1).is_none_or(|color| side(color.as_str()) == man.color())
                && it.get(4).is_none_or(|role| kind(role.as_str()) == man.role())
                && homes == set(it.get(5).map_or("", |it| it.as_str()))
                && (!it[0].contains("no pawn")
                    || at.answer.query.givens().contains(&Given::Promotions(0)))
                && (it[3].contains(',') || it[0].contains("no pawn"))
                    == at.case.unwrap().supposed.original().contains(square)
                && (!it[0].contains("given")
                    || at.answer.query.givens().iter().any(|it| matches!(it, Given::Promotions(_))))
                && it[3].contains("neither") == it.get(6).is_some()
                && (!obstruction(at).rivals.is_empty()
                    && at.scene.count(man.color(), Role::Pawn) < 8
                    || !reach(at, square, man, obstruction(at)).intersects(homes))
        },
    ),
    ("He cannot be the KIND from ([a-h][18](?: or [a-h][18])?)", |at, it| {
        let (square, man) = at.scene.board.men_on(stranded(at)).next().unwrap();
        man.role() == kind(&it[1])
            && (set(&it[2]) - Board::initial().by_piece(man)).is_empty()
            && !reach(at, square, man, obstruction(at)).intersects(set(&it[2]))
    }),
    (
        "[Aa]t least COUNT of MEN must be promoted, but no promoted KIND can have got there",
        |at, it| {
            let (square, man) = at.scene.board.men_on(set(&it[2])).next().unwrap();
            let squares = match man.role() {
                Role::Bishop => shade(if square.is_light() { "light" } else { "dark" }),
                _ => SquareSet::ALL,
            };
            let (homes, walls) =
                (Board::initial().by_piece(man) & squares, obstruction(at).unmoved);
            let king = walls & at.scene.board.by_role(Role::King);
            let is_open = |from: Square| {
                from.rank().relative_to(man.color()) == Rank::Seventh
                    && !walls.contains(from)
                    && !attacks::pawn(man.color(), from).intersects(king)
            };
            let room: SquareSet =
                men(&it[2]).flat_map(|it| reach(at, it, man, obstruction(at))).collect();
            let mut ends =
                room.into_iter().filter(|it| it.rank().relative_to(man.color()) == Rank::Eighth);
            man.role() == kind(&it[3])
                && set(&it[2]).len() == homes.len() + number(&it[1])
                && (!obstruction(at).rivals.is_empty()
                    || !ends.any(|end| attacks::king(end).into_iter().any(is_open)))
        },
    ),
    ("[Nn]o promoted KIND can have reached SQUARES", |at, it| {
        let man = stranded(at) & at.case.unwrap().supposed.promoted() & set(&it[2]);
        man.intersects(at.scene.board.by_role(kind(&it[1])))
    }),
    (
        "(?:[Aa] pawn has promoted, but|Nor is he promoted, as) all 8 of SIDE's pawns are on the board",
        |at, it| at.scene.count(side(&it[1]), Role::Pawn) == 8,
    ),
    (
        "a pawn on ([a-h][27](?: or [a-h][27])?)(?:, or a new (?:rook|queen) beside the king,)? would have checked MEN, and been taken",
        |at, it| {
            let (king, man) = at.scene.board.men_on(set(&it[2])).next().unwrap();
            men(&it[1]).all(|square| attacks::pawn(!man.color(), square).contains(king))
        },
    ),
    (
        "MEN(?:, being original,)? would (both|all) have had to start on ([a-h][1-8](?:(?:, | or )[a-h][1-8])*)(?:, MEN as (?:a pawn|pawns)|, the promoted ones as pawns)?",
        |at, it| {
            let color = at.scene.color(men(&it[1]).next().unwrap()).unwrap();
            it[0].contains("original")
                == (set(&it[1]) - at.case.unwrap().supposed.original()).is_empty()
                && it.get(4).is_none_or(|officers| {
                    set(officers.as_str()) == set(&it[1]) - at.scene.board.by_role(Role::Pawn)
                })
                && (set(&it[1]).len() == 2) == (&it[2] == "both")
                && set(&it[1]).len() > set(&it[3]).len()
                && (set(&it[3]) - Board::initial().by_color(color)).is_empty()
        },
    ),
    (
        r"He can have promoted only on ((?:[a-h][18](?:, | or )?)+): elsewhere he would have been stopped by men who never moved(?: or pawns who moved just once)?(?:, or have checked (?:Ke1 \(as a pawn on d2 or f2|Ke8 \(as a pawn on d7 or f7) does\))?",
        |at, it| {
            let case = at.case.unwrap();
            let balance = match &case.evidence {
                Evidence::Captures { balance, .. } | Evidence::History { balance, .. } => balance,
                _ => &None,
            };
            case.promoted().iter().find(|own| own.squares == set(&it[1])).is_some_and(|own| {
                let file_changes = balance
                    .iter()
                    .flat_map(|it| &it.file_changes)
                    .filter(|it| own.men.contains(it.man));
                file_changes.flat_map(|it| it.promotion).all(|square| own.squares.contains(square))
            })
        },
    ),
    ("which bars the way from home", |at, _| {
        let promoted = at.case.unwrap().promoted().iter();
        promoted.filter(|it| !it.obstruction.is_empty() && it.obstruction.rivals.is_empty()).all(
            |it| {
                let homes = |(square, man)| {
                    reach(at, square, man, &it.obstruction) & Board::initial().by_piece(man)
                };
                let homes: SquareSet = at.scene.board.men_on(it.men).flat_map(homes).collect();
                homes.len() + it.count <= it.men.len()
            },
        )
    }),
    ("which (?:bars the way|bars other ways|lets no other KIND get there)", |at, _| {
        !obstruction(at).unmoved.is_empty() || !obstruction(at).barriers.is_empty()
    }),
    ("the starting squares that remain are needed for MEN", |at, it| {
        (set(&it[1]) - at.scene.colored).is_empty()
    }),
];

fn obstruction<'a>(at: &Place<'a>) -> &'a Obstruction {
    let Evidence::Origins(obstruction) = &at.case.unwrap().evidence else { panic!() };
    obstruction
}

/// The men for whom the case finds no origin.
fn stranded(at: &Place) -> SquareSet {
    match at.case.unwrap().reason {
        Reason::Origins { men, origins, .. } if origins.is_empty() => men,
        _ => SquareSet::EMPTY,
    }
}

/// Where an officer can go, past the named men alone. He cannot leave a square from which he checks
/// a king who never moved.
fn reach(at: &Place, start: Square, man: Piece, obstruction: &Obstruction) -> SquareSet {
    let Obstruction { unmoved, barriers, .. } = obstruction;
    let king = *unmoved & at.scene.board.by_piece(Role::King.of(!man.color()));
    let step = |from: Square| attacks::of(man, from, SquareSet::ALL);
    let (mut seen, mut open) = (SquareSet::of(start), vec![start]);
    while let Some(from) = open.pop() {
        for to in step(from) - *unmoved - seen {
            let is_barred = barriers.contains(&(from, to)) || barriers.contains(&(to, from));
            if !is_barred && !step(to).intersects(king) {
                seen = seen.with(to);
                open.push(to);
            }
        }
    }
    seen
}
