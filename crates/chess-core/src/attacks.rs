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
use crate::square::{File, Square};
use crate::square_set::SquareSet;

/// A change of file and rank.
pub(crate) type Step = (i8, i8);

/// The king's steps: a rook's four, then a bishop's. They come in opposite pairs.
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
const RAYS: [[SquareSet; 64]; 8] = {
    let mut rays = [[SquareSet::EMPTY; 64]; 8];
    let mut direction = 0;
    while direction < 8 {
        rays[direction] = table(&[DIRECTIONS[direction]], 7);
        direction += 1;
    }
    rays
};

// Sliding attacks are "kindergarten" look-ups: one multiplication gathers the six inner squares of
// a line into an index.

/// For each square, its rank and its two diagonals.
static LINES: [[u64; 3]; 64] = {
    const fn line(direction: usize, square: usize) -> u64 {
        RAYS[direction][square].0 | RAYS[direction + 1][square].0
    }
    let mut lines = [[0; 3]; 64];
    let mut square = 0;
    while square < 64 {
        lines[square] = [line(0, square), line(4, square), line(6, square)];
        square += 1;
    }
    lines
};

/// By a man's place on a line and the inner men there: what he attacks, with `unit` standing for
/// the line's first square and `stride` bits from one square to the next.
const fn slides(unit: u64, stride: usize) -> [[u64; 64]; 8] {
    let mut slides = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (from, inner) = (entry / 64, entry % 64);
        let mut to = 0;
        while to < 8 {
            let between: usize = if to > from {
                (1 << to) - (2 << from)
            } else if to < from {
                (1 << from) - (2 << to)
            } else {
                0
            };
            if to != from && between & (inner << 1) == 0 {
                slides[from][inner] |= unit << (stride * to);
            }
            to += 1;
        }
        entry += 1;
    }
    slides
}

const A_FILE: u64 = SquareSet::file(File::A).0;
static ACROSS_FILES: [[u64; 64]; 8] = slides(A_FILE, 1);
static UP_THE_A_FILE: [[u64; 64]; 8] = slides(1, 8);

/// The attacks along one of the `LINES`.
#[inline]
fn across_files(line: usize, from: Square, occupied: SquareSet) -> SquareSet {
    let line = LINES[from.index()][line];
    let inner = (occupied.0 & line).wrapping_mul(A_FILE << 1) >> 58;
    SquareSet(ACROSS_FILES[from.index() % 8][inner as usize] & line)
}

#[inline]
fn along_file(from: Square, occupied: SquareSet) -> SquareSet {
    const C7_TO_H2: u64 = 0x0004_0810_2040_8000;
    let file = from.index() % 8;
    let inner = ((occupied.0 >> file) & A_FILE).wrapping_mul(C7_TO_H2) >> 58;
    SquareSet(UP_THE_A_FILE[from.index() / 8][inner as usize] << file)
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
    across_files(0, from, occupied) | along_file(from, occupied)
}

/// A bishop's attacks.
#[inline]
pub fn bishop(from: Square, occupied: SquareSet) -> SquareSet {
    across_files(1, from, occupied) | across_files(2, from, occupied)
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
    // Two men on a line see each other, and both see what lies between them and nothing else.
    let ends = SquareSet::of(a).with(b);
    if rook(a, ends).contains(b) {
        rook(a, ends) & rook(b, ends)
    } else if bishop(a, ends).contains(b) {
        bishop(a, ends) & bishop(b, ends)
    } else {
        SquareSet::EMPTY
    }
}
