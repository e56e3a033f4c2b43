//! Claims about checks and last moves.

use chess_core::retro::{Argument, Conclusion, Given, Reason, Retractions};
use chess_core::{Color, Move, Role, SquareSet, attacks};
use itertools::Itertools;
use piece_colors::Letters;

use super::Claim;
use super::place::{Place, kind, lists, men, number, position, route, routes, set, side};

pub const CLAIMS: &[Claim] = &[
    (
        r"(?:(Double check|Discovered check|Check)(?: by (promotion|en passant capture|castling))?|(Promotion|En passant capture|Castling)):",
        |at, it| {
            let (moves, checkers) = kept(at);
            let words = it[0].to_lowercase();
            moves.iter().all(|mv| {
                let is_direct = checkers.contains(mv.to()) || matches!(mv, Move::Castle(_));
                (!words.contains("double") || checkers.len() == 2)
                    && (!words.contains("discovered") || (checkers.len() == 1 && !is_direct))
                    && (!words.contains("promotion") || mv.promoted().is_some())
                    && (!words.contains("passant") || matches!(mv, Move::EnPassant { .. }))
                    && (!words.contains("castling") || matches!(mv, Move::Castle(_)))
            })
        },
    ),
    ("Tempo move:", |at, _| {
        kept(at).0.iter().all(|mv| mv.role() == Role::Pawn && mv.captured().is_none())
    }),
    ("Retro-stalemate threatens:", |at, _| {
        retractions(at).failed.iter().any(|(_, case)| {
            matches!(case.reason, Reason::NoLastMove { checkers, .. } if checkers.is_empty())
        })
    }),
    ("only SIDE's MOVES can have given (?:that check|both checks)", |at, it| {
        let named = routes(&it[2]).unwrap();
        let is_named = |mv: &Move| named.contains(&route(*mv));
        let played = |&board: &_| {
            let scene = super::place::Scene { board, colored: board.occupied(), turn: None };
            scene.last_moves(side(&it[1])).unwrap()
        };
        at.listed().map(played).all(|moves| !moves.is_empty() && moves.iter().all(is_named))
    }),
    (
        r"(?:SIDE's last move|[Ii]f SIDE moved last, his move|[Bb]efore MOVE, SIDE's move) (?:was|can only be|is one of) MOVES\.",
        |at, it| {
            let Retractions { mover, kept, later, .. } = retractions(at);
            let played = at.real().and_then(|(game, end)| {
                game.last().filter(|_| later.is_empty() && end.turn() != *mover).copied()
            });
            *mover == side([1, 2, 4].into_iter().find_map(|group| it.get(group)).unwrap().as_str())
                && it.get(3).and_then(|it| routes(it.as_str()))
                    == later.last().map(|&mv| vec![route(mv)])
                && lists(&it[5], kept)
                && played.is_none_or(|mv| kept.contains(&mv))
        },
    ),
    (
        r"(No other move|The other ways to|The other retractions) (?:can be taken back|gives? the (?:double )?check from MEN)?( under these conditions)? ?(?:fail)?",
        |at, it| {
            let Retractions { mover, kept, failed, is_restricted, .. } = retractions(at);
            let is_told =
                |mv: &Move| kept.contains(mv) || failed.iter().any(|(moves, _)| moves.contains(mv));
            it[1].starts_with("No") == failed.is_empty()
                && it.get(2).is_none_or(|list| at.scene.check(list.as_str(), !*mover))
                && (!failed.is_empty() || it.get(3).is_some() == *is_restricted)
                && (*is_restricted || at.scene.last_moves(*mover).unwrap().iter().all(is_told))
        },
    ),
    ("Only that double step allows the capture en passant", |at, _| {
        matches!(retractions(at).later.last(), Some(Move::EnPassant { .. }))
    }),
    (r"[Bb]efore MOVE the COLOR king would be in check with SIDE to move", |at, it| {
        let (from, to) = men(&it[1]).collect_tuple().unwrap();
        let mut board = at.scene.board;
        let pawn = board.take(to).unwrap();
        board.put(from, pawn);
        pawn.color() == side(&it[3]) && !board.checkers(side(&it[2])).is_empty()
    }),
    ("Before MOVE,", |at, it| {
        let mv = at.moves[0];
        let skipped = matches!(mv, Move::EnPassant { .. }).then(|| mv.to());
        let start = position(at.scene.board, at.scene.turn.unwrap(), skipped);
        it[1] == Letters::En.long_move(mv) && start.is_some_and(|start| start.play(mv).is_some())
    }),
    ("Nor does an uncapture help", |at, _| {
        let is_on_back_rank = [0, 7].contains(&at.moves[0].to().rank().index());
        victims(at).len() == if is_on_back_rank { 4 } else { 5 }
    }),
    ("Nor does it help to uncapture a ([a-z, ]+)", |at, it| {
        it[1]
            .replace(" or ", ", ")
            .split(", ")
            .map(kind)
            .sorted()
            .eq(victims(at).into_iter().sorted())
    }),
    ("A like argument holds for MOVES", |at, it| lists(&it[1], &others(at))),
    ("COUNT other moves fail in a like way", |at, it| lists(&it[1], &others(at))),
    (
        r"(?:[Aa]s (?:MEN cannot have moved,? )?(?:MOVES (?:is|are) ruled out, )?|([Tt]o fit what is given, ))?SIDE(?:'s last move can only be| could take back) MOVES, and (?:that|each) fails",
        |at, it| {
            let left = left_over(
                at,
                side(&it[4]),
                it.get(1).map(|it| it.as_str()),
                it.get(2).map(|it| it.as_str()),
            );
            let named = routes(&it[5]);
            let is_fixed = it.get(3).is_some() || at.case.unwrap().details.double_step.is_some();
            match left {
                Some(left) if is_fixed => {
                    named.into_iter().flatten().all(|it| left.iter().any(|&mv| route(mv) == it))
                }
                left => left.is_none_or(|left| lists(&it[5], &left)),
            }
        },
    ),
    (
        r"[Ww]hatever (?:White|Black) takes back, within COUNT single moves? the retro-play ends in retro-stalemate or another illegal position, or repeats itself \(all COUNT earlier positions? were tried\)",
        |at, it| {
            matches!(at.case.unwrap().reason, Reason::Retraction { depth, positions, .. }
            if (depth, positions) == (number(&it[1]), number(&it[2])))
        },
    ),
    ("[Nn]o move that SIDE can take back fits the given last moves", |at, it| {
        let fits = |mv: &Move| at.answer.query.last()[0].fits(*mv, None);
        !at.moves.is_empty()
            || at.scene.last_moves(side(&it[1])).is_none_or(|moves| !moves.iter().any(fits))
    }),
    (
        r"[Nn]o retro-play fits the given last moves: each fails within COUNT single moves? \(all were tried\)",
        |at, it| at.rule() == "last-moves" && number(&it[1]) <= at.answer.query.last().len() + 1,
    ),
    (
        r"SIDE is in retro-stalemate(?:, with no move to take back|: (?:MEN cannot have moved, )?(?:MOVES (?:is|are) ruled out, )?and he has no other move to take back)",
        |at, it| {
            let left = left_over(
                at,
                side(&it[1]),
                it.get(2).map(|it| it.as_str()),
                it.get(3).map(|it| it.as_str()),
            );
            left.is_some_and(|left| left.is_empty())
        },
    ),
    (
        r"(?:[Nn]o move of SIDE's|(?:MEN cannot have moved, )?(?:MOVES (?:is|are) ruled out, )?and no other move) can have given the (double )?check from MEN",
        |at, it| {
            let mover = at.scene.color(men(&it[5]).next().unwrap()).unwrap();
            let left = left_over(
                at,
                mover,
                it.get(2).map(|it| it.as_str()),
                it.get(3).map(|it| it.as_str()),
            );
            it.get(1).is_none_or(|it| side(it.as_str()) == mover)
                && at.scene.check(&it[5], !mover)
                && it.get(4).is_some() == (set(&it[5]).len() == 2)
                && left.is_none_or(|left| left.is_empty())
        },
    ),
    (
        r"A COLOR MEN would check the COLOR king(?:, a further check besides those of MEN|(\. But))",
        |at, it| {
            men(&it[2]).all(|man| at.scene.would_check(man, side(&it[1])))
                && side(&it[1]) != side(&it[3])
                && it.get(4).is_none_or(|two| (set(two.as_str()) & at.scene.checkers()).len() == 2)
        },
    ),
    (r"each of these would (?:give check|give a further check, besides those of MEN)", |at, it| {
        let Conclusion::Colors(these) = at.step.conclusion else { return false };
        these.men_on(SquareSet::ALL).all(|(square, man)| at.scene.would_check(square, !man.color()))
            && it.get(1).is_none_or(|two| (set(two.as_str()) & at.scene.checkers()).len() == 2)
    }),
    ("no move gives such a check together with that one", |at, _| at.scene.checkers().len() == 1),
    ("no move gives both checks at once", |at, _| {
        let supposed =
            usize::from(matches!(at.step.argument, Argument::Checks(sure) if sure.len() == 1));
        at.scene.checkers().len() + supposed >= 2
    }),
    ("no move gives more than two checks", |at, _| at.scene.checkers().len() > 2),
    (
        "With the kings the other way round",
        |at, _| matches!(at.step.conclusion, Conclusion::Colors(men) if men.by_role(Role::King).len() == 2),
    ),
    ("MEN checks? the COLOR king", |at, it| at.scene.check(&it[1], side(&it[2]))),
    ("MEN (?:each check|checks) one king or the other", |at, it| {
        let kings = at.scene.board.by_role(Role::King);
        men(&it[1]).all(|man| {
            let aims = Color::ALL.map(|color| {
                attacks::of(at.scene.role(man).of(color), man, at.scene.board.occupied())
            });
            at.scene.checkers().contains(man) && (kings - aims[0] - aims[1]).is_empty()
        })
    }),
    ("[Bb]oth kings are in check, White's from MEN and Black's from MEN", |at, it| {
        at.scene.check(&it[1], Color::White) && at.scene.check(&it[2], Color::Black)
    }),
    ("[Tt]he kings stand next to each other", |at, _| {
        let kings = at.scene.board.by_role(Role::King);
        kings.into_iter().all(|king| attacks::king(king).intersects(kings))
    }),
    (
        r"[Ww]hatever SIDE takes back, the retro-play ends in (?:a cage|retro-stalemate) or another illegal position before the men are free \(all ways were tried\)",
        |at, it| at.rule() == "tempo" && at.scene.turn == Some(!side(&it[1])),
    ),
    ("SIDE is short of tempi, with only MOVES to take back as the men stand", |at, it| {
        let (named, moves) = (routes(&it[2]).unwrap(), at.scene.last_moves(side(&it[1])).unwrap());
        let has_givens = !at.answer.query.givens().iter().all(|it| matches!(it, Given::Turn(_)));
        let is_barred = |mv: &&Move| has_givens || at.scene.is_at_home(mv.to());
        named.iter().all(|name| moves.iter().any(|&mv| route(mv) == *name))
            && moves.iter().filter(|mv| !is_barred(mv)).all(|&mv| named.contains(&route(mv)))
    }),
    ("[Ww]ith what is given,", |at, _| retractions(at).is_restricted),
];

fn retractions<'a>(at: &Place<'a>) -> &'a Retractions {
    let Argument::Retractions(retractions) = &at.step.argument else { panic!("{:?}", at.step) };
    retractions
}

/// The moves that a step leaves, and the checks that they give.
fn kept<'a>(at: &Place<'a>) -> (&'a [Move], SquareSet) {
    match &at.step.argument {
        Argument::LastCheck { moves, checkers, .. } => (moves, *checkers),
        _ => (&retractions(at).kept, retractions(at).checkers),
    }
}

fn is_variant(at: &Place, mv: Move) -> bool {
    let way = |mv: Move| (route(mv), mv.role(), matches!(mv, Move::EnPassant { .. }));
    way(mv) == way(at.moves[0])
}

/// Whom the variants of a group's first move uncapture.
fn victims(at: &Place) -> Vec<Role> {
    at.moves[1..].iter().filter(|&&mv| is_variant(at, mv)).filter_map(|mv| mv.captured()).collect()
}

fn others(at: &Place) -> Vec<Move> {
    at.moves.iter().copied().filter(|&mv| !is_variant(at, mv)).collect()
}

/// The last moves, but for those of the `rooted` men and those that are `ruled_out`.
fn left_over(
    at: &Place,
    mover: Color,
    rooted: Option<&str>,
    ruled_out: Option<&str>,
) -> Option<Vec<Move>> {
    let (rooted, ruled_out) =
        (set(rooted.unwrap_or("")), ruled_out.and_then(routes).unwrap_or_default());
    assert!(rooted.into_iter().all(|man| at.scene.is_at_home(man)));
    let forbidden = &at.case.unwrap().details.forbidden;
    let mut moves = at.scene.last_moves(mover)?;
    moves.retain(|mv| {
        let is_ruled_out = ruled_out.contains(&route(*mv)) && forbidden.contains(mv);
        !rooted.contains(mv.to()) && !is_ruled_out
    });
    Some(moves)
}
