//! Claims about the moves that can be taken back, and those that cannot.

use std::sync::LazyLock;

use chess_core::retro::{Evidence, Exclusions, Retractions};
use chess_core::{Color, Move, Role, SquareSet, attacks};
use itertools::Itertools;

use super::Claim;
use super::checks::retractions;
use super::outline::describes;
use super::place::{Place, kind, lists, men, number, position, route, routes, set, side};

/// The conditions that leave moves out. [`left_over`] leaves out just what these have to name.
pub const OPENINGS: &[Claim] = &[
    ("[Tt]o allow the capture en passant,", |at, _| exclusions(at).double_step.is_some()),
    ("[Gg]iven that it was ([^,]+),", |at, it| {
        let given = exclusions(at).pattern.unwrap();
        at.answer.query.last().contains(&given) && describes(&it[1], &given)
    }),
    ("[Ww]ithout MOVES,", |at, it| lists(&it[1], &exclusions(at).forbidden)),
    (r"\b[Aa]s MEN never moved,", |at, it| {
        set(&it[1]) == exclusions(at).rooted && men(&it[1]).all(|man| at.scene.is_at_home(man))
    }),
];

pub const CLAIMS: &[Claim] = &[
    (
        r"(?:MOVES will not do|(?:No move|Another \d+ moves) by ((?:[KQRBNP][a-h][1-8](?:, | or )?)+) will (?:not )?do), as the (?:COLOR king would have been in check already(?: from MEN)?|kings would have stood side by side)",
        |at, it| {
            let moves = &exclusions(at).checking;
            let named = it.get(1).map(|list| routes(list.as_str()).unwrap());
            let is_named = |mv: &&Move| match &named {
                Some(named) => named.contains(&route(**mv)),
                None => set(&it[2]).contains(mv.to()),
            };
            let attacks_king = |mv: &Move| {
                let mut board = at.scene.board;
                let mover = board.take(mv.to()).unwrap().color();
                board.put(mv.from(), mv.role().of(mover));
                let king = board.by_piece(Role::King.of(!mover));
                match it.get(3) {
                    Some(color) => {
                        let named = set(it.get(4).map_or("", |it| it.as_str()));
                        side(color.as_str()) != mover
                            && !board.checkers(!mover).is_empty()
                            && (named.is_empty() || named == board.checkers(!mover))
                    }
                    None => mv.role() == Role::King && attacks::king(mv.from()).intersects(king),
                }
            };
            let count = it[0].strip_prefix("Another ").and_then(|it| it.split(' ').next());
            let least = named.as_ref().map(Vec::len).or(count.map(number)).unwrap_or(1);
            it[0].starts_with("No move") == it[0].contains("will do")
                && moves.iter().filter(is_named).count() >= least
                && moves.iter().filter(is_named).all(attacks_king)
        },
    ),
    ("[Ii]f SIDE moved last,", |at, it| retractions(at).mover == side(&it[1])),
    (r"[Bb]efore MOVE the COLOR king would be in check with SIDE to move", |at, it| {
        let (from, to) = men(&it[1]).collect_tuple().unwrap();
        let mut board = at.scene.board;
        let pawn = board.take(to).unwrap();
        board.put(from, pawn);
        pawn.color() == side(&it[3]) && !board.checkers(side(&it[2])).is_empty()
    }),
    (
        r"^(?:MOVES fails?|(that|each)(?: candidate)? fails|Many of them fail) on ([a-z' ,-]+)\. ",
        |at, it| {
            let is_one = at.moves.iter().map(|&mv| route(mv)).all_equal();
            let topics: [(&str, &[&str]); 7] = [
                ("dead position", &["dead"]),
                ("impossible check", &["impossible-check", "no-last-move"]),
                ("captures", &["captures", "history"]),
                ("stalemate", &["no-last-move"]),
                ("earlier moves", &["retraction", "cage", "costly-cage"]),
                ("promotion count", &["material"]),
                ("came from", &["origins"]),
            ];
            let mut rules = at.alike.iter().map(|it| it.reason.name());
            let topic = topics.iter().find(|topic| it[3].contains(topic.0));
            it.get(1).is_none_or(|list| lists(list.as_str(), at.moves))
                && it.get(2).is_none_or(|word| (word.as_str() == "that") == is_one)
                && topic.is_none_or(|it| {
                    it.1.contains(&at.rule()) && rules.all(|own| it.1.contains(&own))
                })
        },
    ),
    (
        r"[Bb]efore (?:that|each of these|MOVES)(?: \(with a COLOR KIND on SQUARES\))?(, for one)?,",
        |at, it| {
            let Some(&mv) = at.moves.first() else {
                return routes(&it[1]) == retractions(at).later.last().map(|&mv| vec![route(mv)]);
            };
            let skipped = matches!(mv, Move::EnPassant { .. }).then(|| mv.to());
            let start = position(at.scene.board, at.scene.turn.unwrap(), skipped);
            let is_there = |color: regex::Match| {
                let man = kind(&it[3]).of(side(color.as_str()));
                at.scene.board.by_piece(man).intersects(set(&it[4]))
            };
            let named = if it.get(5).is_some() { &at.moves[..1] } else { at.moves };
            it.get(1).is_none_or(|list| lists(list.as_str(), named) && takes(list.as_str(), named))
                && start.is_some_and(|start| start.play(mv).is_some())
                && it.get(2).is_none_or(is_there)
        },
    ),
    ("the man who is taken would give check, and no move can have given it", |at, _| {
        let (victim, turn) = (at.moves[0].to(), at.scene.turn.unwrap());
        at.scene.board.checkers(turn) == SquareSet::of(victim)
            && left_over(at, !turn).is_some_and(|left| left.is_empty())
    }),
    (
        r"SIDE's last move(?:, which gave the (?:double )?check from [^.]*?,)? (?:can only be MOVES|is one of (\d+) candidates)(?:, and (?:that|each) fails|\.[ ;.]*(?:The one candidate fails|Both candidates fail|All (\d+) candidates fail)|\.)",
        |at, it| {
            let list = it.get(2).or(it.get(3)).unwrap().as_str();
            let checkers = it[0]
                .split([' ', ','])
                .skip_while(|&it| it != "from")
                .take_while(|it| !["can", "is"].contains(it));
            let (checkers, mover) = (set(&checkers.collect::<String>()), side(&it[1]));
            it.get(4).is_none_or(|count| {
                number(count.as_str()) == routes(list).map_or_else(|| number(list), |it| it.len())
            }) && match at.case {
                Some(_) => {
                    checkers == at.scene.board.checkers(!mover)
                        && left_over(at, mover).is_none_or(|left| lists(list, &left))
                }
                None => is_kept(at, it.get(1), list),
            }
        },
    ),
    (r"(?:SIDE's (?:last )?|his )move (?:was|can only be|is one of) MOVES\.", |at, it| {
        is_kept(at, it.get(1), &it[2])
    }),
    (
        r"(No other move|The other ways? to|The other retractions?) (?:can be taken back|gives? the (?:double )?check from MEN)? ?(fails?)?",
        |at, it| {
            let Retractions { mover, kept, failed, .. } = retractions(at);
            let is_told =
                |mv: &Move| kept.contains(mv) || failed.iter().any(|it| it.moves.contains(mv));
            let others = failed.iter().flat_map(|it| &it.moves).map(|&mv| route(mv));
            it[1].starts_with("No") == failed.is_empty()
                && (!it[0].ends_with("fails") || others.unique().count() == 1)
                && it.get(2).is_none_or(|list| at.scene.check(list.as_str(), !*mover))
                && left_over(at, *mover).unwrap().iter().all(is_told)
        },
    ),
    ("Only that double step allows the capture en passant", |at, _| {
        kept_steps(at) == exclusions(at).double_step.into_iter().collect()
    }),
    ("SIDE has no last move", |at, it| left_over(at, side(&it[1])).is_none_or(|it| it.is_empty())),
    ("SIDE is in retro-stalemate, with no move to take back", |at, it| {
        left_over(at, side(&it[1])).is_some_and(|left| left.is_empty())
    }),
    ("[Nn]o move of SIDE's can have given the (double )?check from MEN", |at, it| {
        at.scene.check(&it[3], !side(&it[1]))
            && it.get(2).is_some() == (set(&it[3]).len() == 2)
            && left_over(at, side(&it[1])).is_none_or(|left| left.is_empty())
    }),
];

fn exclusions<'a>(at: &Place<'a>) -> &'a Exclusions {
    static NONE: LazyLock<Exclusions> = LazyLock::new(Exclusions::default);
    match at.case.map(|case| &case.evidence) {
        None => &retractions(at).exclusions,
        Some(Evidence::LastMoves { exclusions, .. }) => exclusions,
        Some(_) => &NONE,
    }
}

/// The squares that the kept moves pass over.
fn kept_steps(at: &Place) -> SquareSet {
    retractions(at).kept.iter().flat_map(|mv| attacks::between(mv.from(), mv.to())).collect()
}

/// Whether a list has the moves that a step keeps, the real one among them.
fn is_kept(at: &Place, whose: Option<regex::Match>, list: &str) -> bool {
    let Retractions { mover, kept, later, .. } = retractions(at);
    let played = at.real().and_then(|(game, end)| {
        game.last().filter(|_| later.is_empty() && end.turn() != *mover).copied()
    });
    whose.is_none_or(|it| side(it.as_str()) == *mover)
        && lists(list, kept)
        && takes(list, kept)
        && played.is_none_or(|mv| kept.contains(&mv))
}

/// Whether the victims that a list names for all its routes are just those of the moves.
fn takes(list: &str, moves: &[Move]) -> bool {
    let Some((_, victims)) = list
        .split_once("taking ")
        .filter(|_| list.contains("each") || routes(list).unwrap().len() == 1)
    else {
        return true;
    };
    let is_named = |role: Role| match victims.strip_prefix("any ") {
        Some("officer)") => role != Role::Pawn,
        Some(but) => kind(but) != role,
        None => victims.replace(" or ", ", ").split(", ").map(kind).contains(&role),
    };
    let is_taken = |role| moves.iter().any(|mv| mv.captured() == Some(role));
    Role::ALL[..5].iter().all(|&role| is_named(role) == is_taken(role))
        && list.contains("perhaps") == moves.iter().any(|mv| mv.captured().is_none())
}

/// The last moves, found by playing them, but for those that the conditions leave out.
fn left_over(at: &Place, mover: Color) -> Option<Vec<Move>> {
    let Exclusions { double_step, pattern, rooted, forbidden, .. } = exclusions(at);
    let is_check = !at.scene.board.checkers(!mover).is_empty();
    let check = pattern.and_then(|it| it.check).filter(|_| is_check);
    let mut moves = at.scene.last_moves(mover)?;
    moves.retain(|&mv| {
        let passes = |skipped| {
            mv.role() == Role::Pawn && attacks::between(mv.from(), mv.to()).contains(skipped)
        };
        !rooted.contains(mv.to())
            && !forbidden.contains(&mv)
            && pattern.is_none_or(|it| it.fits(mv, check))
            && double_step.is_none_or(passes)
    });
    Some(moves)
}
