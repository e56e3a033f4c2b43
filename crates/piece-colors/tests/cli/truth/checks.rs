//! Claims about checks and last moves.

use chess_core::retro::{Argument, Conclusion, Reason, Retractions};
use chess_core::{Color, Move, Role, SquareSet, attacks};

use super::Claim;
use super::place::{Place, kind, men, number, route, routes, set, side};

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
        retractions(at).failed.iter().any(|it| {
            matches!(it.case.reason, Reason::NoLastMove { checkers, .. } if checkers.is_empty())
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
        r"[Nn]o retro-play fits the given last moves: each fails within COUNT single moves? \(all were tried\)",
        |at, it| at.rule() == "last-moves" && number(&it[1]) <= at.answer.query.last().len() + 1,
    ),
    (
        "[Aa] COLOR ((?:[KQRBNP][a-h][1-8](?:, | or )?)+) would (?:check the COLOR king|(leave both kings in check)|(check him too)|give a third check)",
        |at, it| {
            let (color, checkers) = (side(&it[1]), at.scene.checkers());
            let are_own = |men: SquareSet| (checkers - men).is_empty();
            men(&it[2]).all(|man| at.scene.would_check(man, color))
                && match (it.get(3), it.get(4)) {
                    (Some(king), _) => side(king.as_str()) != color,
                    (_, Some(_)) => !checkers.is_empty() && are_own(at.scene.men_of(!color)),
                    _ if it.get(5).is_some() => {
                        checkers.len() == 1 && are_own(at.scene.men_of(color))
                    }
                    _ => checkers.len() == 2 && !checkers.intersects(at.scene.men_of(!color)),
                }
        },
    ),
    ("No move gives two such checks at once", |at, _| at.scene.checkers().len() == 1),
    ("The KIND on SQUARES would have been checking a COLOR MEN", |at, it| {
        let man = kind(&it[1]).of(!side(&it[3]));
        kept(at).0.iter().all(|mv| {
            set(&it[2]) == SquareSet::of(mv.from())
                && attacks::of(man, mv.from(), at.scene.board.occupied()).intersects(set(&it[4]))
        })
    }),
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
    ("MEN checks? the COLOR king(?: already)?", |at, it| at.scene.check(&it[1], side(&it[2]))),
    ("MEN (?:each check|checks) one king or the other(?: already)?", |at, it| {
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
];

pub fn retractions<'a>(at: &Place<'a>) -> &'a Retractions {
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
