//! Claims about the captures that pawns had to make, and about the men who were not there for them.

use chess_core::retro::{HistoryFailure, PawnCapture, Shortfall};
use chess_core::{Board, Color, File, Rank, Role, Square, SquareSet, attacks};
use itertools::Itertools;

use super::Claim;
use super::pawns::shade;
use super::place::{Place, kind, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    (
        r"(?:[Ss]ay that|(?:[Gg]iven that, and w|[Ww])ith so few captures to be had, it can only be that|,| and) SIDE's ([a-h])-pawn (?:still stands on his file|now stands on the ([a-h])-file|promoted(?: on [a-h][18])?)",
        |at, it| {
            let pawns = at.scene.board.by_piece(Role::Pawn.of(side(&it[1])));
            it.get(3).is_none_or(|end| pawns.intersects(SquareSet::file(file(end.as_str()))))
                && (it[0].contains("still") || !has_pawn(at, home(&it[1], &it[2])))
                && shortfalls(at).iter().any(|own| {
                    let origins =
                        own.supposed.iter().map(|it| it.0).chain(own.certain.iter().map(|it| it.0));
                    { origins }.contains(&home(&it[1], &it[2]))
                })
        },
    ),
    (
        r"SIDE's ([a-h])-pawn(?: had to capture)? ((?:on (?:the files [a-h](?:(?:, | and )[a-h]\b)+|the [a-h]-file|(?:[a-h][1-8](?:, | or )?)+)(?: \(to get behind P[a-h][1-8]\))?(?: and then )?)+)",
        |at, it| {
            let (color, origin) = (side(&it[1]), home(&it[1], &it[2]));
            let height = |square: Square| square.rank().relative_to(color).index();
            let is_possible = |place: &str| {
                let (squares, behind) = place.split_once('(').unwrap_or((place, ""));
                men(squares).all(|square| {
                    (1..height(square))
                        .contains(&square.file().index().abs_diff(origin.file().index()))
                        && men(behind).all(|pawn| {
                            at.scene.color(pawn) == Some(!color)
                                && pawn.file() == square.file()
                                && height(pawn) < height(square)
                        })
                })
            };
            !has_pawn(at, origin) && it[3].split(" and then ").all(is_possible)
        },
    ),
    (r"SIDE has lost ([^.]*(?:-pawn|\(from)[^.]*)\.", |at, it| {
        let color = side(&it[1]);
        let lacks = |item: &str| match item.strip_prefix("the ") {
            Some(pawn) => (!has_pawn(at, home(&it[1], pawn))).then_some(1),
            None => {
                let count =
                    |board: Board| (board.by_piece(kind(item).of(color)) & shade(item)).len();
                let lacking = number(item.split(' ').next().unwrap());
                let promoted = at.case.unwrap().promoted().iter();
                let promoted = promoted.filter(|it| it.men.intersects(at.scene.men_of(color)));
                let promoted: usize = promoted.map(|it| it.count).sum();
                let left =
                    count(at.scene.board) + if kind(item) == Role::Pawn { promoted } else { 0 };
                (count(Board::initial()) <= left + lacking).then_some(lacking)
            }
        };
        let list = it[2].split(" (from").next().unwrap().replace(" and ", ", ");
        list.split(", ").map(lacks).sum::<Option<usize>>()
            == Some(16 - at.scene.men_of(color).len())
    }),
    ("The missing men are no more use than before", |at, _| {
        shortfalls(at).iter().tuple_windows().any(|(before, own)| before.losses == own.losses)
    }),
    (
        "The bishop(?: from SQUARES)? is no victim, as (?:that square is|these squares are) (light|dark)",
        |at, it| {
            captures(at).any(|capture| {
                let bishops = at.scene.board.by_piece(Role::Bishop.of(!capture.color));
                (capture.squares - shade(&it[2])).is_empty() && (bishops - shade(&it[2])).is_empty()
            })
        },
    ),
    (
        r"The KIND(?:s| from SQUARES)? (?:never got|could not get out)(?: past (the pawns)?(?:, | and )?MEN?)?(?: until ([^.]+))?\.",
        |at, it| {
            let words = |group| it.get(group).map_or("", |it| it.as_str());
            let pawns = at.scene.board.by_role(Role::Pawn);
            let wardens =
                set(words(4)) | if words(3).is_empty() { SquareSet::EMPTY } else { pawns };
            let waiting = words(5).split(" or ").filter(|it| !it.is_empty());
            let waiting = waiting.map(|it| home(it, &it[8..])).collect();
            let losses = shortfalls(at).iter().flat_map(|it| &it.losses);
            losses.filter(|loss| loss.role() == kind(&it[1])).any(|loss| {
                let room = room(at, loss.homes, wardens, waiting);
                captures(at).any(|it| it.color != loss.color && !it.squares.intersects(room))
            })
        },
    ),
    (
        "MEN could not get out until SIDE's ([a-h])-pawn had captured, and MOVE had to wait for that, or it would have shut him in",
        |at, it| {
            let (man, (from, to)) =
                (men(&it[1]).next().unwrap(), men(&it[4]).collect_tuple().unwrap());
            let homes = Board::initial().by_piece(at.scene.board.piece_at(man).unwrap());
            let waiting = SquareSet::of(home(&it[2], &it[3]));
            !has_pawn(at, from)
                && at.scene.role(to) == Role::Pawn
                && !room(at, homes, at.scene.board.occupied(), waiting).contains(man)
        },
    ),
    (
        r"The ((?:[a-h]-pawn(?:, the | and the )?)+|pawns?) (?:could neither change files nor promote(?: past (?:MEN|the pawns|the men in the way|his opposite|their opposites)| without checking Ke[18]), as (?:no victim can have come to a neighboring file|(?:White|Black) has lost no man whom a pawn could take|SIDE's other pawns need COUNT captures? and none is to spare)|had at most COUNT captures? to spare, too few to promote or to get to where a victim is needed)",
        |at, it| {
            let robbed =
                it[0].split_once(" has lost").map(|(start, _)| side(&start[start.len() - 5..]));
            let robbed = robbed.or(it.get(3).map(|it| !side(it.as_str())));
            let victims = robbed.map(|color| 16 - at.scene.men_of(color).len());
            let needed = it.get(4).map_or(0, |it| number(it.as_str()));
            let bishops = robbed.map_or(0, |color| sealed_bishops(at, color));
            let faces = |pawn: Square| {
                it[1].contains(&format!("{}-pawn", pawn.file())) || !it[1].contains('-')
            };
            (!it[0].contains("checking")
                || ["d-pawn", "f-pawn"].iter().any(|pawn| it[1].contains(pawn))
                || !it[1].contains('-'))
                && victims.is_none_or(|lost| lost == needed + bishops)
                && it.get(2).is_none_or(|list| men(list.as_str()).all(faces))
        },
    ),
    (
        r"The (?:[a-h]-pawn|pawns?), with only \d+ captures? to spare, could not promote(?: nor reach the [a-h]-file)*, and found no victim until ([^.]+?)(?:, which let out a missing ([a-z, ]+))?\.",
        |at, it| {
            let waiting = it[1].split(" or ").map(|it| home(it, &it[8..])).collect();
            let takers = shortfalls(at).iter().flat_map(|it| &it.losses);
            let mut victims =
                takers.filter(|loss| loss.color == side(&it[1]) && loss.role() != Role::Pawn);
            let middle: SquareSet =
                [Rank::Fourth, Rank::Fifth].into_iter().flat_map(SquareSet::rank).collect();
            let is_missing = |word: &str| {
                let count = |board: &Board| board.by_piece(kind(word).of(side(&it[1]))).len();
                count(&at.scene.board) < count(&Board::initial())
            };
            it.get(2).is_none_or(|kinds| {
                kinds.as_str().replace(" or ", ", ").split(", ").all(is_missing)
            }) && victims.all(|loss| {
                !room(at, loss.homes, at.scene.board.occupied(), waiting).intersects(middle)
            })
        },
    ),
    (r"So that capture had no victim|That leaves COUNT victims? for COUNT captures", |at, it| {
        let [left, needed] =
            [(1, 0), (2, 1)].map(|(group, or)| it.get(group).map_or(or, |it| number(it.as_str())));
        let fits = |own: &Shortfall| {
            let there = own.losses.iter().filter(|it| it.absence.is_none());
            (there.map(|it| it.count).sum(), own.captures.len()) == (left, needed)
        };
        left < needed && shortfalls(at).iter().any(fits)
    }),
    (
        r"So ((?:neither capture|none of these captures) can have come first|that capture would have had to wait for itself)|That leaves \d victims? at first, and in whatever order they come, one of these captures lacks one",
        |at, it| {
            let all_wait = |own: &Shortfall| own.losses.iter().all(|it| it.absence.is_some());
            shortfalls(at)
                .iter()
                .any(|own| own.is_about_order && all_wait(own) == it.get(1).is_some())
        },
    ),
    (
        "[Ww]hichever pawn went where, some capture has (no) victim|A search shows that the pawns' other routes fail too",
        |at, it| matches!(at.history_failure(), HistoryFailure::Shortfalls { covers_all_ways, .. } if *covers_all_ways == it.get(1).is_some()),
    ),
    (
        r"Whichever pawn went where, the opposing ([a-h])-pawns(?:(?:, | or )[a-h]-pawns)* had to pass each other, and neither can have made the 2 captures that take him off the file and back",
        |at, it| !has_pawn(at, home("White", &it[1])) || !has_pawn(at, home("Black", &it[1])),
    ),
];

fn shortfalls<'a>(at: &Place<'a>) -> &'a [Shortfall] {
    let HistoryFailure::Shortfalls { shortfalls, .. } = at.history_failure() else { panic!() };
    shortfalls
}

fn captures<'a>(at: &Place<'a>) -> impl Iterator<Item = &'a PawnCapture> {
    shortfalls(at).iter().flat_map(|it| &it.captures)
}

fn file(words: &str) -> File {
    File::from_ascii(words.as_bytes()[0]).unwrap()
}

fn home(color: &str, pawn: &str) -> Square {
    Square::new(file(pawn), Rank::Second.relative_to(side(color)))
}

/// Whether the pawn who starts there is still at home.
fn has_pawn(at: &Place, home: Square) -> bool {
    at.scene.board.piece_at(home) == Board::initial().piece_at(home)
}

fn sealed_bishops(at: &Place, color: Color) -> usize {
    let bishop = Role::Bishop.of(color);
    let homes = (Board::initial().by_piece(bishop) - at.scene.board.by_piece(bishop)).into_iter();
    homes.filter(|&home| attacks::pawn(color, home).into_iter().all(|it| has_pawn(at, it))).count()
}

/// Where the men from `homes` get to. Of the `wardens`, those at home are walls, and a pawn on his
/// third rank bars the steps that he may have made. The `waiting` pawns have not left home.
fn room(at: &Place, homes: SquareSet, wardens: SquareSet, waiting: SquareSet) -> SquareSet {
    let board = &at.scene.board;
    let walls =
        wardens.into_iter().filter(|&it| at.scene.is_at_home(it)).collect::<SquareSet>() | waiting;
    let bars = |from: Square, to: Square| {
        let is_pawn = |color| {
            (wardens & board.by_piece(Role::Pawn.of(color))).contains(to)
                && [from, to].map(|it| it.rank().relative_to(color)) == [Rank::Second, Rank::Third]
        };
        Color::ALL.into_iter().any(is_pawn)
    };
    let man = Board::initial().men_on(homes).next().unwrap().1;
    let step = |room: SquareSet| {
        let steps = |from| {
            (attacks::of(man, from, SquareSet::ALL) - walls)
                .into_iter()
                .filter(move |&to| !bars(from, to))
        };
        Some(room | room.into_iter().flat_map(steps).collect()).filter(|&more| more != room)
    };
    std::iter::successors(Some(homes), |&room| step(room)).last().unwrap()
}
