//! What the retractions of a release wait for.

use std::collections::BTreeSet;

use chess_core::retro::words::Letters;
use chess_core::retro::{
    Cause, Chain, Exposure, Monitor, Options, PastMan, Problem, Release, Verdict, Wait, solve,
};
use chess_core::{Board, Move, Role, Square, SquareSet, attacks};

use crate::releases::{ReleaseClaim, before};
use crate::{corpus, each};

const CLAIMS: &[ReleaseClaim] = claims![
    waits_are_on_their_men,
    blockers_stood_in_the_way,
    checks_would_be_given,
    screens_stop_a_check,
    unchecks_have_no_rival,
    shut_men_make_it_illegal,
    rooks_come_to_castle,
    tempi_only_wait,
];

#[test]
fn every_wait_is_borne_out_by_the_game() {
    let mut unmet: BTreeSet<_> = CLAIMS.iter().map(|it| it.0).collect();
    for release in corpus::releases() {
        for (name, claim) in CLAIMS {
            let Some(holds) = claim(&release) else { continue };
            assert!(
                holds,
                "{name} fails for {}: {:?}",
                release.position.board(),
                release.told(Letters::En)
            );
            unmet.remove(name);
        }
    }
    assert!(unmet.is_empty(), "never met: {unmet:?}");
}

fn waits(release: &Release) -> impl Iterator<Item = Wait> {
    release.chain.all_links().map(|it| it.wait)
}

fn mv(release: &Release, at: usize) -> Move {
    release.moves[at].last.mv
}

/// The men before the move that waits, but the one who is waited for has not yet left a `square`.
fn with_him_on(square: Square, release: &Release, wait: Wait) -> Board {
    let mut own = (0..wait.at).filter(|&at| release.moves[at].man == wait.man);
    let left = own.clone().rfind(|&at| at <= wait.on && mv(release, at).to() == square).unwrap();
    let mut board = *before(release, wait.at + 1).board();
    board.take(mv(release, own.next_back().unwrap()).from());
    board.put(square, before(release, left).board().piece_at(square).unwrap());
    board
}

fn is_given(Exposure { checker, from, king, .. }: Exposure, board: &Board) -> bool {
    board.piece_at(from) == Some(checker)
        && board.king(!checker.color()) == Some(king)
        && board.checkers(!checker.color()).contains(from)
}

fn waits_are_on_their_men(release: &Release) -> Option<bool> {
    each(waits(release).map(|Wait { at, on, man, .. }| {
        (man == release.moves[on].man || man == PastMan::Uncaptured(on))
            && man != release.moves[at].man
            && (on < at || (on == at + 1 && before(release, on).is_check()))
    }))
}

fn blockers_stood_in_the_way(release: &Release) -> Option<bool> {
    each(waits(release).filter(|it| it.cause == Cause::Blocked).map(|it| {
        let (own, square) = (mv(release, it.at), mv(release, it.on).to());
        own.from() == square || attacks::between(own.from(), own.to()).contains(square)
    }))
}

fn checks_would_be_given(release: &Release) -> Option<bool> {
    each(waits(release).filter_map(|it| {
        let Cause::Check(check) = it.cause else { return None };
        let spoilt = with_him_on(mv(release, it.on).to(), release, it);
        Some(is_given(check, &spoilt) && !is_given(check, before(release, it.at + 1).board()))
    }))
}

fn screens_stop_a_check(release: &Release) -> Option<bool> {
    each(waits(release).filter_map(|it| {
        let Cause::Screen(check, square) = it.cause else { return None };
        let mut board = *before(release, it.at.max(it.on) + 1).board();
        let has_come = [mv(release, it.on).from(), mv(release, it.on).to()].contains(&square);
        let is_stopped = !is_given(check, &board);
        Some(has_come && is_stopped && board.take(square).is_some() && is_given(check, &board))
    }))
}

/// `no_other_move_gives_the_check` vouches for the rest.
fn unchecks_have_no_rival(release: &Release) -> Option<bool> {
    let unchecks = waits(release).filter(|it| it.cause == Cause::Uncheck);
    each(unchecks.map(|it| it.on == it.at + 1 && !release.moves[it.on].only_check.is_empty()))
}

fn shut_men_make_it_illegal(release: &Release) -> Option<bool> {
    each(waits(release).filter_map(|it| {
        let Cause::Shut(square) = it.cause else { return None };
        let problem = Problem::new(with_him_on(square, release, it), SquareSet::EMPTY).unwrap();
        let mut options = Options::default();
        options.prove = false;
        let verdict = solve(&problem, &options, &Monitor::default()).verdict();
        Some(mv(release, it.at).role() == Role::Pawn && verdict == Verdict::None)
    }))
}

fn rooks_come_to_castle(release: &Release) -> Option<bool> {
    each(waits(release).filter(|it| it.cause == Cause::Rook).map(|it| {
        let other = mv(release, it.on);
        matches!(mv(release, it.at), Move::Castle(own) if [other.from(), other.to()].contains(&own.rook_to()))
    }))
}

fn tempi_only_wait(release: &Release) -> Option<bool> {
    let Chain { opening, links, tempi, .. } = &release.chain;
    each(tempi.iter().map(|&at| {
        at < *opening
            && !before(release, at).is_check()
            && mv(release, at).captured().is_none()
            && links.iter().all(|it| !it.is_thematic || it.wait.man != release.moves[at].man)
    }))
}
