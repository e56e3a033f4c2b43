//! Cuts wasted moves out of a game.
//!
//! A man who goes round in a circle can stay where he is, and one who makes a detour can go
//! straight. Both sides have to save equally many moves, so random cuts are tried together, and kept
//! if the game stays legal. Swapping two moves of one side saves nothing, but makes new cuts fit.

use fastrand::Rng;
use itertools::interleave;

use super::events::is_event;
use super::weights::shortening::{LONGEST_TRIP, MOST_CUTS, TRIES_PER_MOVE};
use crate::retro::algo::Draw;
use crate::retro::model::Node;
use crate::retro::model::array::INITIAL;
use crate::{Board, Color, Move, SquareSet, attacks};

/// A game that ends in `end` as `moves` do, and is no longer.
pub(super) fn shorten(mut moves: Vec<Move>, end: &Node) -> Vec<Move> {
    let rng = &mut Rng::with_seed(0);
    let mut boards = vec![*INITIAL];
    boards.extend(moves.iter().enumerate().scan(*INITIAL, |board, (ply, mv)| {
        mv.apply(board, Color::ALL[ply % 2]);
        Some(*board)
    }));
    for _ in 0..TRIES_PER_MOVE * moves.len() {
        if moves.is_empty() {
            break;
        }
        let Some(draft) = redraft(&moves, rng) else { continue };
        let same = |(old, new): &(&Move, &Move)| old == new;
        let start = moves.iter().zip(&draft).take_while(same).count();
        let ending = moves.iter().rev().zip(draft[start..].iter().rev()).take_while(same).count();
        // The first move of the common ending may be a capture en passant that needs another before it.
        let ending = ending.saturating_sub(1);
        if let Some(middle) = play(boards[start], &draft[..draft.len() - ending], start)
            && middle.last() == Some(&boards[moves.len() - ending])
            && draft.last().map_or(end.is_initial(), |&last| end.retract(last).is_some())
        {
            boards.splice(start..=moves.len() - ending, middle);
            moves = draft;
        }
    }
    moves
}

/// The game with a swap or some cuts around one place, legal or not.
fn redraft(moves: &[Move], rng: &mut Rng) -> Option<Vec<Move>> {
    let place = rng.within(..moves.len());
    if rng.u8(..3) == 0 {
        let other = Some(place + 2 * rng.within(1..=2)).filter(|&other| other < moves.len())?;
        let mut draft = moves.to_vec();
        draft.swap(place, other);
        return Some(draft);
    }
    let mut sides: [Vec<Move>; 2] =
        [0, 1].map(|side| moves.iter().skip(side).step_by(2).copied().collect());
    let mut saved = [0, 0];
    saved[place % 2] = cut(&mut sides[place % 2], place / 2, rng)?;
    let reach = 2 << rng.u8(..5);
    for _ in 1..MOST_CUTS {
        let behind = usize::from(saved[0] > saved[1]);
        saved[behind] += (0..8).find_map(|_| {
            let near = (place / 2 + rng.within(..=2 * reach)).checked_sub(reach)?;
            cut(&mut sides[behind], near, rng)
        })?;
        if saved[0] == saved[1] {
            let [white, black] = sides;
            return Some(interleave(white, black).collect());
        }
    }
    None
}

/// Replaces one side's move `first` and the same man's next few by one or none, if an empty board
/// allows it. Returns how many moves that saves.
fn cut(moves: &mut Vec<Move>, first: usize, rng: &mut Rng) -> Option<usize> {
    let Move::Normal { role, from, .. } = *moves.get(first)? else { return None };
    let reach = attacks::of(role.of(Color::White), from, SquareSet::EMPTY);
    let (mut trip, mut last) = (Vec::new(), first);
    while trip.len() < LONGEST_TRIP && !is_event(moves[last]) {
        trip.push(last);
        last = (last + 1..moves.len()).find(|&next| moves[next].from() == moves[last].to())?;
        let Move::Normal { to, captured, .. } = moves[last] else { return None };
        if to == from && captured.is_none() {
            trip.push(last);
        } else if reach.contains(to) && rng.u8(..4) > 0 {
            if captured.is_none() && rng.bool() {
                std::mem::swap(&mut trip[0], &mut last);
                trip.sort_unstable();
            }
            moves[last] = Move::Normal { role, from, to, captured };
        } else {
            continue;
        }
        for &index in trip.iter().rev() {
            moves.remove(index);
        }
        return Some(trip.len());
    }
    None
}

/// `board` and the board after each of `moves[start..]`, if those are legal. It trusts that each
/// is a move that its man can make, and that castling rights are held.
fn play(mut board: Board, moves: &[Move], start: usize) -> Option<Vec<Board>> {
    let mut boards = vec![board];
    for (ply, &mv) in moves.iter().enumerate().skip(start) {
        let mover = Color::ALL[ply % 2];
        let is_possible = match mv {
            Move::Castle(castling) => {
                castling.has_men_at_home(&board) && castling.has_free_path(&board)
            }
            Move::EnPassant { to, .. } => moves[..ply].last()?.skipped_square() == Some(to),
            Move::Normal { .. } | Move::Promotion { .. } => {
                board.piece_at(mv.to()) == mv.captured().map(|victim| victim.of(!mover))
                    && !attacks::between(mv.from(), mv.to()).intersects(board.occupied())
            }
        };
        (is_possible && board.piece_at(mv.from()) == Some(mv.role().of(mover))).then_some(())?;
        mv.apply(&mut board, mover);
        board.checkers(mover).is_empty().then_some(())?;
        boards.push(board);
    }
    Some(boards)
}
