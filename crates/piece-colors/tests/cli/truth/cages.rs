//! Claims about cages, and about lines of retractions that come to a dead end.

use chess_core::retro::{Cage, Case, Evidence, Given, Try};
use chess_core::{Board, Color, Move, Position, Rank, Role, Square, SquareSet, attacks};
use itertools::Itertools;

use super::Claim;
use super::place::{Place, lists, men, position, route, routes, set, side};

pub const CLAIMS: &[Claim] = &[
    ("even with the other men out of the way", |at, _| {
        lock(at).squares().intersects(at.scene.board.occupied() - lock(at).men - lock(at).walls)
    }),
    (r"even with ((?:\w+'s MEN(?: and )?)+) out of the way", |at, it| {
        let shares = it[1].replace(" and Black", ";Black");
        let is_owned = |share: &str| men(share).all(|man| at.scene.color(man) == Some(side(share)));
        shares.split(';').all(is_owned) && !set(&it[1]).intersects(lock(at).men | lock(at).walls)
    }),
    (
        r"((?:(?:\w+'s )?MEN(?: and )?)+) (?:is|are) caged(?: with ((?:(?:\w+'s )?MEN(?: and )?)+))?(?: by ((?:(?:\w+'s )?MEN(?: and )?)+))?",
        |at, it| {
            let lists =
                [1, 3, 5].map(|group| it.get(group)).map(|list| list.map_or("", |it| it.as_str()));
            let is_owned = |share: &str| {
                !share.contains("'s")
                    || men(share).all(|man| at.scene.color(man) == Some(side(share)))
            };
            at.rule().contains("cage")
                && lists
                    .iter()
                    .all(|list| list.replace(" and Black", ";Black").split(';').all(is_owned))
                && men(lists[1])
                    .all(|man| at.scene.is_at_home(man) && at.scene.role(man) != Role::Pawn)
                && men(lists[0]).all(|man| !at.scene.is_at_home(man))
        },
    ),
    (
        "MEN can only move along the rank, and to get home they would have to pass each other",
        |at, it| {
            let squares = lock(at).ranges.iter().flat_map(|range| range.1).chain(men(&it[1]));
            squares.map(Square::rank).all_equal() && men(&it[1]).count() > 1
        },
    ),
    ("((?:[KQRBN][a-h][1-8](?:, | or )?)+)(?: can get back)? no further than SQUARES", |at, it| {
        (set(&it[2]) - men(&it[1]).flat_map(|man| room(at, man)).collect()).is_empty()
    }),
    (
        "(?:Taking back MOVES|Any (?:further )?retraction that is not blocked) would mean (?:(?:kings side by side, or )?an illegal check(?:, before the move or after it| from ((?:[KQRBNP][a-h][1-8](?:, | or )?)+))?|kings side by side)",
        |at, it| {
            let Cage { men: strays, walls, illegal, ranges, .. } = lock(at);
            let (board, guards) = (at.scene.board, it.get(2).map(|it| set(it.as_str())));
            // Where the men can shuffle, the board of the move is not known here.
            let is_check = |mv: &Move| {
                let mut now = Board::EMPTY;
                for (square, man) in board.men_on(*strays | *walls) {
                    now.put(square, man);
                }
                let mut before = now;
                let color = before.take(mv.to()).unwrap().color();
                before.put(mv.from(), mv.role().of(color));
                let checkers = now.checkers(color)
                    | before.checkers(Color::White)
                    | before.checkers(Color::Black);
                checkers.intersects(guards.unwrap_or(SquareSet::ALL).with(mv.from()))
            };
            let is_open = |mv: &Move| {
                !at.scene.board.by_role(Role::Pawn).contains(mv.from())
                    || !at.scene.is_at_home(mv.from())
            };
            it.get(1).is_none_or(|list| lists(list.as_str(), illegal))
                && illegal.iter().all(is_open)
                && (!ranges.is_empty() || illegal.iter().all(is_check))
        },
    ),
    (
        "MEN(?: can have come)? only (?:by way of ((?:[a-h][1-8](?:, | or )?)*[a-h][1-8]))?(?:(?: or )?by promotion from ((?:[a-h][1-8](?:, | or )?)*[a-h][1-8]))?[;:]",
        |at, it| {
            let man = men(&it[1]).next().unwrap();
            let named = [2, 3].map(|group| set(it.get(group).map_or("", |it| it.as_str())));
            let is_fixed = |&square: &Square| at.scene.is_at_home(square);
            approaches(at, man).into_iter().zip(named).all(|(all, named)| {
                (named - all).is_empty() && (all - named).into_iter().all(|it| is_fixed(&it))
            }) && is_blocked(at, man)
        },
    ),
    ("but (?:that square is|those squares are) occupied while the cage is shut", |at, _| {
        let squares = lock(at).blocked.iter().flat_map(|it| it.steps | it.promotions);
        (squares.collect::<SquareSet>() - lock(at).men - lock(at).walls).is_empty()
    }),
    ("MEN never (?:has|have) a free square to go back to", |at, it| {
        men(&it[1]).all(|man| is_blocked(at, man))
    }),
    ("So none of these men has a move to take back, and they cannot have got there", |at, _| {
        let Cage { men, walls, illegal, .. } = lock(at);
        let is_told =
            |man| is_blocked(at, man) || illegal.iter().any(|mv| mv.role() == at.scene.role(man));
        (*men | *walls).into_iter().filter(|&man| !at.scene.is_at_home(man)).all(is_told)
    }),
    ("No pawn of the cage can go back meanwhile, so it never opens", |at, _| {
        at.rule() == "cage" && lock(at).exits.is_empty()
    }),
    ("So the cage can open only if (?:one of )?MOVES is taken back", |at, it| {
        lists(&it[1], &lock(at).exits)
    }),
    (
        r"A search shows that (?:whatever is taken back|this|(?:one of )?MOVES) leaves (?:him|them) shut in( or costs more than the missing men can pay for)?(?:\. As for the rest)?",
        |at, it| {
            let named = it.get(1).and_then(|list| routes(list.as_str())).unwrap_or_default();
            at.rule() == if it.get(2).is_some() { "costly-cage" } else { "cage" }
                && named.iter().all(|name| lock(at).exits.iter().any(|&mv| route(mv) == *name))
        },
    ),
    ("MEN can shuffle about, but not get home", |at, it| {
        men(&it[1]).any(|man| room(at, man).len() > 8)
    }),
    ("The same holds before MOVES", |at, it| lists(&it[1], at.moves)),
    (r"Take back MOVES\. Then", |at, _| at.case.is_some()),
    (
        "SIDE is short of tempi: as the men stand, (?:MEN cannot go back, and )?he has only MOVES to take back until more men are released",
        |at, it| {
            let (named, moves) =
                (routes(&it[3]).unwrap(), at.scene.last_moves(side(&it[1])).unwrap());
            let has_givens =
                !at.answer.query.givens().iter().all(|it| matches!(it, Given::Turn(_)));
            let is_barred = |mv: &&Move| has_givens || at.scene.is_at_home(mv.to());
            let locked = it.get(2).map_or(SquareSet::EMPTY, |it| set(it.as_str()));
            named.iter().all(|name| moves.iter().any(|&mv| route(mv) == *name))
                && moves
                    .iter()
                    .filter(|mv| !is_barred(mv))
                    .all(|&mv| named.contains(&route(mv)) && !locked.contains(mv.to()))
        },
    ),
    (
        r"(?:[Ww]hatever SIDE takes back, the retro-play comes to a dead end, as a search shows|A search shows that whatever is taken back, the retro-play comes to a dead end before both sides are free)(?:\. The main (try|tries))?",
        |at, it| {
            let tries = it.get(2).map_or(0, |it| if it.as_str() == "try" { 1 } else { 2 });
            ["tempo", "retraction"].contains(&at.rule())
                && it.get(1).is_none_or(|it| at.scene.turn != Some(side(it.as_str())))
                && at.case.unwrap().tries().len() == tries
        },
    ),
];

fn lock<'a>(at: &Place<'a>) -> &'a Cage {
    let Evidence::Cage { cage, .. } = &at.case.unwrap().evidence else { panic!() };
    cage
}

/// The last squares of a man's ways to his square, as what he is and as a pawn who promotes there.
fn approaches(at: &Place, square: Square) -> [SquareSet; 2] {
    let man = at.scene.board.piece_at(square).unwrap();
    let rank = square.rank().relative_to(man.color());
    let behind =
        (-1..=1).filter_map(|files| square.offset(files, -man.color().forward())).collect();
    match man.role() {
        Role::Pawn => [behind, SquareSet::EMPTY],
        role => {
            let may_be_promoted = rank == Rank::Eighth && role != Role::King;
            let steps = attacks::of(man, square, SquareSet::ALL);
            [steps, if may_be_promoted { behind } else { SquareSet::EMPTY }]
        }
    }
}

fn is_blocked(at: &Place, man: Square) -> bool {
    approaches(at, man).iter().all(|&it| (it - lock(at).men - lock(at).walls).is_empty())
}

/// Where a man gets to among the cage's pawns, and its bishops who cannot move.
fn room(at: &Place, man: Square) -> SquareSet {
    let board = &at.scene.board;
    let walls = lock(at).walls & (board.by_role(Role::Pawn) | board.by_role(Role::Bishop));
    let step = |room: SquareSet| {
        let next =
            room.into_iter().flat_map(|it| attacks::of(board.piece_at(man).unwrap(), it, walls));
        Some(room | (next.collect::<SquareSet>() - walls)).filter(|&more| more != room)
    };
    std::iter::successors(Some(SquareSet::of(man)), |&room| step(room)).last().unwrap()
}

/// Whether the `words` name the moves of a try, and these lead from its end to the case. In a cage
/// they need only bring the cage's men there.
pub fn leads_back(words: &str, Try { moves, end, .. }: &Try, case: &Case) -> bool {
    let named = routes(words.split(". Then").next().unwrap()).unwrap();
    let (mut board, goal): (Board, _) = (*end.supposed.board(), case.supposed.board());
    let arrives = if let Evidence::Cage { cage: lock, .. } = &case.evidence {
        for &mv in moves.iter().rev() {
            let color = board.take(mv.from()).unwrap().color();
            board.put(mv.to(), mv.promoted().unwrap_or(mv.role()).of(color));
            if let Move::Castle(castling) = mv {
                board.take(castling.rook_from());
                board.put(castling.rook_to(), Role::Rook.of(color));
            }
        }
        goal.men_on(lock.men | lock.walls).all(|(square, man)| board.piece_at(square) == Some(man))
    } else {
        let skipped =
            moves.last().filter(|mv| matches!(mv, Move::EnPassant { .. })).map(|mv| mv.to());
        let start = position(board, end.supposed.turn().unwrap(), skipped).unwrap();
        let play = |position: Position, &mv| position.play(mv);
        moves.iter().rev().try_fold(start, play).is_some_and(|it| it.board() == goal)
    };
    arrives && named == moves.iter().map(|&mv| route(mv)).collect_vec()
}
