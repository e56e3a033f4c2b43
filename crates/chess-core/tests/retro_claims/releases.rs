//! The solution of a tight position.

use std::time::Duration;

use chess_core::retro::{
    Flaw, Monitor, Options, PastMan, PawnDeed, Problem, Release, Verdict, solve,
};
use chess_core::{Board, Color, Move, Position, Role, SquareSet, attacks};
use itertools::Itertools;

use crate::each;
use crate::plain::{self, at_home, within};

pub type ReleaseClaim = (&'static str, fn(&Release) -> Option<bool>);

pub const CLAIMS: &[ReleaseClaim] = claims![
    release_ends_a_game,
    men_are_followed,
    certain_deeds_are_done,
    cage_is_away_from_home,
    no_other_move_gives_the_check,
    tries_are_other_legal_moves,
    forced_moves_have_no_legal_rival,
];

fn game(release: &Release) -> Vec<Move> {
    release.moves.iter().rev().map(|it| it.last.mv).collect()
}

/// The position before so many last moves.
pub fn before(release: &Release, count: usize) -> Position {
    plain::end(&game(release)[..release.moves.len() - count])
}

/// If there is no cage, each side has a move of a king or an officer to take back at the opening.
/// Where nothing is released, some moves are determined.
fn release_ends_a_game(release: &Release) -> Option<bool> {
    let (end, start) = (before(release, 0), before(release, release.length));
    let has_tempo = |color| {
        let moves = plain::last_moves(start.board(), color);
        moves.iter().any(|mv| mv.role() != Role::Pawn && mv.captured().is_none())
    };
    Some(
        (end.board(), Some(end.turn())) == (release.position.board(), release.position.turn())
            && match release.length {
                0 => release.determined > 0,
                _ => !release.cage.is_empty() || Color::ALL.into_iter().all(has_tempo),
            },
    )
}

fn men_are_followed(release: &Release) -> Option<bool> {
    each(release.moves.iter().enumerate().map(|(at, it)| {
        let mut later = release.moves[..at].iter().map(|it| it.last.mv).enumerate().rev();
        let end = later.try_fold(it.last.mv.to(), |square, (by, mv)| match mv {
            Move::EnPassant { from, to }
                if (to.file(), from.rank()) == (square.file(), square.rank()) =>
            {
                Err(by)
            }
            _ if mv.to() == square => Err(by),
            Move::Castle(it) if it.rook_from() == square => Ok(it.rook_to()),
            _ => Ok(if mv.from() == square { mv.to() } else { square }),
        });
        end.map_or_else(PastMan::Uncaptured, PastMan::Diagram) == it.man
    }))
}

fn does_all(game: &[Move], deeds: &[(Color, PawnDeed)]) -> bool {
    deeds.iter().dedup_with_count().all(|(count, &(color, deed))| {
        let own = game.iter().skip(color as usize).step_by(2).filter(|mv| mv.role() == Role::Pawn);
        let does = |mv: &&Move| match deed {
            PawnDeed::Capture => mv.captured().is_some(),
            PawnDeed::CaptureBetween(from, to) => (mv.from().file(), mv.to().file()) == (from, to),
            PawnDeed::Promotion => mv.promoted().is_some(),
            PawnDeed::PromotionOn(square) => mv.promoted().is_some() && mv.to() == square,
            _ => false,
        };
        own.filter(does).count() >= count
    })
}

/// In the game of another seed, of which the release knows nothing.
fn certain_deeds_are_done(release: &Release) -> Option<bool> {
    release.certain.first()?;
    let mut options = Options::default();
    (options.seed, options.time_limit) = (1, Duration::MAX);
    let solution = solve(&release.position, &options, &Monitor::default());
    Some(does_all(solution.colorings[0].game.as_ref()?.moves(), &release.certain))
}

fn cage_is_away_from_home(Release { cage, position, .. }: &Release) -> Option<bool> {
    let men = position.board().occupied() - position.board().by_role(Role::Pawn);
    (!cage.is_empty()).then(|| within(*cage, men - at_home(position)))
}

fn no_other_move_gives_the_check(release: &Release) -> Option<bool> {
    let checks = release.line().iter().enumerate().filter(|it| !it.1.only_check.is_empty());
    each(checks.map(|(at, it)| {
        let board = *before(release, at).board();
        board.checkers(!it.last.mover) == it.only_check
            && plain::routes(&plain::last_moves(&board, it.last.mover)).len() == 1
    }))
}

fn tries_are_other_legal_moves(release: &Release) -> Option<bool> {
    each(release.tries.iter().map(|it| {
        let (own, mut board) = (release.moves[it.at].last, *before(release, it.at).board());
        let rest = if let Flaw::DeadEnd { moves, .. } = &it.flaw { &moves[..] } else { &[] };
        let mut line = [&it.mv].into_iter().chain(rest).zip([own.mover, !own.mover].repeat(99));
        plain::routes([&own.mv, &it.mv]).len() == 2
            && line.all(|(&mv, mover)| {
                let is_legal = plain::last_moves(&board, mover).contains(&mv);
                board = taken_back(board, mv, mover);
                is_legal
            })
            && match it.flaw {
                Flaw::DeadEnd { checkers, barred, .. } => {
                    checkers == board.checkers(Color::White) | board.checkers(Color::Black)
                        && barred.map(|at| release.moves[at].last.mv).is_none_or(|own| {
                            let path = attacks::between(own.from(), own.to()).with(own.from());
                            !rest.contains(&own) && path.contains(it.mv.from())
                        })
                }
                Flaw::TooEarly(_, wait) => {
                    release.moves[wait.at].last.mv == it.mv && it.at < wait.on
                }
                _ => true,
            }
    }))
}

fn taken_back(after: Board, mv: Move, mover: Color) -> Board {
    let mut board = plain::moved_back(after, mv);
    match (mv, mv.captured()) {
        (Move::Castle(castling), _) => {
            board.take(castling.rook_to());
            board.put(castling.rook_from(), Role::Rook.of(mover))
        }
        (Move::EnPassant { to, .. }, _) => {
            board.put(to.offset(0, -mover.forward()).unwrap(), Role::Pawn.of(!mover))
        }
        (_, victim) => victim.and_then(|it| board.put(mv.to(), it.of(!mover))),
    };
    board
}

/// The position before each rival of the first mark is refuted when asked about by itself.
fn forced_moves_have_no_legal_rival(release: &Release) -> Option<bool> {
    let at = (release.determined..release.line().len()).find(|&at| release.moves[at].is_forced)?;
    let (own, board) = (release.moves[at].last, *before(release, at).board());
    let rivals = plain::last_moves(&board, own.mover).into_iter();
    let rivals = rivals.filter(|mv| matches!(mv, Move::Normal { .. } | Move::Promotion { .. }));
    let is_plain = release.position
        == Problem::new(*release.position.board(), SquareSet::EMPTY)
            .unwrap()
            .with_turn(release.position.turn()?);
    each(rivals.filter(|mv| is_plain && plain::routes([mv, &own.mv]).len() == 2).map(|mv| {
        let problem = Problem::new(taken_back(board, mv, own.mover), SquareSet::EMPTY).unwrap();
        let mut options = Options::default();
        options.prove = false;
        solve(&problem.with_turn(own.mover), &options, &Monitor::default()).verdict()
            == Verdict::None
    }))
}
