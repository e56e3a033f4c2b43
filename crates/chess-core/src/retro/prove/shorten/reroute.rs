//! Finds one man a new way through the game, while all others move as they did.
//!
//! He keeps his captures and his last square, and may move wherever he did or his side passes.
//! Going through the plies, we keep the squares where he can be after each number of quiet moves.
//! That finds the best way exactly, checks and pins included.

use fastrand::Rng;
use itertools::Itertools;

use super::draft::{Draft, Ply, footprint, mover};
use crate::retro::algo::{self, Draw};
use crate::retro::model::array::INITIAL;
use crate::{Board, Color, Move, Piece, Role, Square, SquareSet, attacks};

/// A king or an officer, with the index of the ply before which he appears on `birth`.
#[derive(Clone, Copy)]
pub(super) struct Life {
    pub man: Piece,
    start: usize,
    birth: Square,
}

/// How many quiet moves a man is to make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    Fewest,
    /// As many more as he can, up to this number.
    More(usize),
}

/// What a ply is to the man.
#[derive(Clone, Copy)]
enum Turn {
    /// He may move or pass, among these other men.
    Free(SquareSet),
    /// He makes this capture, from wherever he is.
    Takes(Move, SquareSet),
    Waits,
}

/// The men who can be rerouted. Castling begins new lives for king and rook.
pub(super) fn lives(draft: &Draft) -> Vec<Life> {
    let officers = INITIAL.men_on(!INITIAL.by_role(Role::Pawn) - draft.rooted);
    let mut lives: Vec<Life> = officers.map(|(birth, man)| Life { man, start: 0, birth }).collect();
    for (index, &ply) in draft.plies().iter().enumerate() {
        let life = |role: Role, birth| Life { man: role.of(mover(index)), start: index + 1, birth };
        match ply {
            Some(Move::Promotion { to, promoted, .. }) => lives.push(life(promoted, to)),
            Some(Move::Castle(castling)) => {
                lives.retain(|life| life.start > 0 || !castling.homes().contains(life.birth));
                lives.push(life(Role::King, castling.king_to()));
                lives.push(life(Role::Rook, castling.rook_to()));
            }
            _ => {}
        }
    }
    lives
}

/// Gives a man one of the ways that best meet `wish`, at random. Returns the plies looked at.
pub(super) fn reroute(draft: &mut Draft, life: Life, wish: Wish, rng: &mut Rng) -> usize {
    let (squares, moves) = life.trace(draft);
    let most = match wish {
        Wish::Fewest if moves == 0 || (moves == 1 && squares.iter().dedup().count() == 2) => {
            return 0;
        }
        Wish::Fewest => moves,
        Wish::More(more) => moves + more,
    };
    let (turns, table) = life.explore(draft, &squares, most + 1, wish);
    let (last, layers) = (squares[turns.len()], &table[turns.len() * (most + 1)..]);
    let mut counts = (0..=most).filter(|&count| layers[count].contains(last));
    let count = if wish == Wish::Fewest { counts.next() } else { counts.next_back() };
    if let Some(count) = count.filter(|&count| wish == Wish::Fewest || count > moves) {
        let plies = life.retrace(draft, &turns, table.chunks(most + 1), (last, count), rng);
        draft.replace(life.start, &plies);
    }
    turns.len()
}

impl Life {
    /// His square before each ply until he is taken or the game ends, and his quiet moves.
    fn trace(self, draft: &Draft) -> (Vec<Square>, usize) {
        let (mut squares, mut square, mut moves) = (vec![self.birth], self.birth, 0);
        for &ply in &draft.plies()[self.start..] {
            match ply {
                Some(mv) if mv.to() == square => break,
                Some(mv) if mv.from() == square => {
                    square = mv.to();
                    moves += usize::from(mv.captured().is_none());
                }
                _ => {}
            }
            squares.push(square);
        }
        (squares, moves)
    }

    /// His turns, and a row before each and after the last: where he can be, by his quiet moves.
    fn explore(
        self,
        draft: &Draft,
        squares: &[Square],
        width: usize,
        wish: Wish,
    ) -> (Vec<Turn>, Vec<SquareSet>) {
        let (mut turns, mut row) = (Vec::new(), vec![SquareSet::EMPTY; width]);
        let mut table = Vec::with_capacity(width * squares.len());
        row[0] = SquareSet::of(self.birth);
        for (index, pair) in (self.start..).zip(squares.windows(2)) {
            table.extend_from_slice(&row);
            let others = draft.board(index).occupied().without(pair[0]);
            let turn = match draft.plies()[index] {
                Some(mv) if mv.from() != pair[0] => {
                    let (ends, path) = footprint(mv);
                    row.iter_mut().for_each(|layer| *layer -= ends | path);
                    Turn::Waits
                }
                _ if mover(index) != self.man.color() => Turn::Waits,
                Some(mv) if mv.captured().is_some() => {
                    let sources = attacks::of(self.man, mv.to(), others);
                    for layer in &mut row {
                        let arrives = layer.intersects(sources);
                        *layer = if arrives { SquareSet::of(mv.to()) } else { SquareSet::EMPTY };
                    }
                    Turn::Takes(mv, others)
                }
                _ => {
                    for count in (1..width).rev() {
                        if !row[count - 1].is_empty() {
                            let earlier = row[count - 1];
                            row[count] |= algo::moves(self.man.role(), earlier, !others);
                        }
                    }
                    Turn::Free(others)
                }
            };
            let mut open = self.safe_squares(draft.board(index + 1), pair[1], mover(index));
            for layer in &mut row {
                *layer &= open;
                if wish == Wish::Fewest {
                    open -= *layer;
                }
            }
            turns.push(turn);
        }
        table.extend(row);
        (turns, table)
    }

    /// Where he could stand instead of on `square`, without the king of `moved` being in check.
    fn safe_squares(self, board: &Board, square: Square, moved: Color) -> SquareSet {
        let (others, enemies) = (board.occupied().without(square), board.by_color(!moved));
        let Some(king) = board.king(moved).filter(|&king| king != square) else {
            let attacked = |(from, enemy)| attacks::of(enemy, from, others);
            return board
                .men_on(enemies)
                .map(attacked)
                .fold(SquareSet::ALL, |safe, set| safe - set);
        };
        let checkers = board.attackers_through(king, !moved, others).without(square);
        let screens = checkers.into_iter().map(|checker| attacks::between(king, checker));
        let safe_squares = screens.fold(SquareSet::ALL, |safe_squares, line| safe_squares & line);
        if enemies.contains(square) {
            safe_squares - attacks::of(self.man, king, others)
        } else {
            safe_squares
        }
    }

    /// The plies of his life, along a way that ends on `square` after `count` quiet moves.
    fn retrace<'a>(
        self,
        draft: &Draft,
        turns: &[Turn],
        rows: impl DoubleEndedIterator<Item = &'a [SquareSet]> + ExactSizeIterator,
        (mut square, mut count): (Square, usize),
        rng: &mut Rng,
    ) -> Vec<Ply> {
        let mut plies = draft.plies()[self.start..][..turns.len()].to_vec();
        let (eagerness, mut next) = (rng.u8(..) >> rng.u8(..4), square);
        for ((ply, &turn), row) in plies.iter_mut().zip(turns).zip(rows).rev() {
            let (sources, captured) = match turn {
                Turn::Waits => continue,
                Turn::Takes(mv, others) => {
                    (row[count] & attacks::of(self.man, square, others), mv.captured())
                }
                Turn::Free(others) => {
                    let earlier = count.checked_sub(1).map_or(SquareSet::EMPTY, |count| row[count]);
                    let sources = earlier & attacks::of(self.man, square, others);
                    if row[count].contains(square) && (sources.is_empty() || rng.u8(..) > eagerness)
                    {
                        *ply = None;
                        continue;
                    }
                    count -= 1;
                    (sources, None)
                }
            };
            // To go there and straight back looks idle.
            let sources = if sources.len() > 1 { sources.without(next) } else { sources };
            let from = sources.into_iter().nth(rng.within(..sources.len())).unwrap_or(square);
            *ply = Some(Move::Normal { role: self.man.role(), from, to: square, captured });
            (square, next) = (from, square);
        }
        plies
    }
}
