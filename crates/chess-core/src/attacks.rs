//! The squares that a piece attacks. A ray ends on the first occupied square, which it includes.
//!
//! ```
//! use chess_core::{attacks, SquareSet};
//!
//! let a1 = "a1".parse().unwrap();
//! assert_eq!(attacks::rook(a1, SquareSet::EMPTY).len(), 14);
//! assert_eq!(attacks::rook(a1, SquareSet::ALL).len(), 2);
//! ```

use crate::piece::{Color, Piece, Role};
use crate::square::Square;
use crate::square_set::SquareSet;

/// A change of file and rank.
pub(crate) type Step = (i8, i8);

/// The king's steps: a rook's four, then a bishop's. Those at even places lead to higher squares.
pub(crate) const DIRECTIONS: [Step; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)];
pub(crate) const JUMPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// For each square, where up to `range` repeats of one of `steps` lead.
const fn table(steps: &[Step], range: usize) -> [SquareSet; 64] {
    let mut table = [SquareSet::EMPTY; 64];
    let mut entry = 0;
    while entry < 64 * steps.len() {
        let (from, (files, ranks)) = (entry % 64, steps[entry / 64]);
        let mut reached = SquareSet::of(Square::wrapping(from));
        let mut taken = 0;
        while taken < range {
            reached = reached.shifted(files, ranks);
            table[from].0 |= reached.0;
            taken += 1;
        }
        entry += 1;
    }
    table
}

static KING: [SquareSet; 64] = table(&DIRECTIONS, 1);
static KNIGHT: [SquareSet; 64] = table(&JUMPS, 1);
static PAWN: [[SquareSet; 64]; 2] = [table(&[(-1, 1), (1, 1)], 1), table(&[(-1, -1), (1, -1)], 1)];
static RAYS: [[SquareSet; 64]; 8] = {
    let mut rays = [[SquareSet::EMPTY; 64]; 8];
    let mut direction = 0;
    while direction < 8 {
        rays[direction] = table(&[DIRECTIONS[direction]], 7);
        direction += 1;
    }
    rays
};

/// The attacks along the line that runs in `DIRECTIONS[2 * axis]` and against it.
#[inline]
fn line(axis: usize, from: Square, occupied: SquareSet) -> SquareSet {
    let (up, down) = (RAYS[2 * axis][from.index()].0, RAYS[2 * axis + 1][from.index()].0);
    let nearest_below = 1 << (63 - ((down & occupied.0) | 1).leading_zeros());
    let above = up & occupied.0;
    // The borrow runs from the nearest blocker below to the nearest above.
    SquareSet((above ^ above.wrapping_sub(nearest_below)) & (up | down))
}

/// A king's attacks.
#[inline]
pub fn king(from: Square) -> SquareSet {
    KING[from.index()]
}

/// A knight's attacks.
#[inline]
pub fn knight(from: Square) -> SquareSet {
    KNIGHT[from.index()]
}

/// A pawn's two forward diagonals.
#[inline]
pub fn pawn(color: Color, from: Square) -> SquareSet {
    PAWN[color as usize][from.index()]
}

/// A rook's attacks.
#[inline]
pub fn rook(from: Square, occupied: SquareSet) -> SquareSet {
    line(0, from, occupied) | line(1, from, occupied)
}

/// A bishop's attacks.
#[inline]
pub fn bishop(from: Square, occupied: SquareSet) -> SquareSet {
    line(2, from, occupied) | line(3, from, occupied)
}

/// Any piece's attacks.
#[inline]
pub fn of(piece: Piece, from: Square, occupied: SquareSet) -> SquareSet {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// The squares strictly between two on one line; none if they share no line.
#[inline]
pub fn between(a: Square, b: Square) -> SquareSet {
    let ray = RAYS.iter().find(|ray| ray[a.index()].contains(b));
    ray.map_or(SquareSet::EMPTY, |ray| (ray[a.index()] - ray[b.index()]).without(b))
}
