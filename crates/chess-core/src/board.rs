//! The mailbox.

use std::convert::TryInto;
use std::hash::{Hash, Hasher};

use crate::attacks;
use crate::piece::{Color, Piece, Role};
use crate::square::{File, Rank, Square};
use crate::square_set::SquareSet;

/// A cell for each square. It may hold anything: no king, ten kings, pawns on the last rank.
///
/// It parses from and prints as the placement field of a FEN.
///
/// ```
/// use chess_core::{Board, Color, Piece};
///
/// let board: Board = "8/8/8/8/8/8/8/R6k".parse().unwrap();
/// let h1 = "h1".parse().unwrap();
/// assert_eq!(board.piece_at(h1), Some(Piece::BlackKing));
/// assert_eq!(board.attackers(h1, Color::White).len(), 1);
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    cells: [Option<Piece>; 64],
    // Derived from the cells, so that finding men needs no scan.
    by_color: [SquareSet; 2],
    by_role: [SquareSet; 6],
}

impl Board {
    /// The board without men.
    pub const EMPTY: Board = Board {
        cells: [None; 64],
        by_color: [SquareSet::EMPTY; 2],
        by_role: [SquareSet::EMPTY; 6],
    };

    /// The array that a game starts from.
    pub fn initial() -> Board {
        use crate::piece::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        let back_rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
        let mut board = Board::EMPTY;
        for color in Color::ALL {
            for file in File::ALL {
                let home = |rank: Rank| Square::new(file, rank.relative_to(color));
                board.put(home(Rank::First), back_rank[file.index()].of(color));
                board.put(home(Rank::Second), Pawn.of(color));
            }
        }
        board
    }

    /// The board with the [`Piece::code`] of each man, or else 0, at `codes[8 * file + rank]`.
    #[inline(always)]
    pub(crate) fn from_codes(codes: &[u8]) -> Board {
        let mut cells = [None; 64];
        for (rank, row) in cells.chunks_exact_mut(8).enumerate() {
            for (file, cell) in row.iter_mut().enumerate() {
                *cell = Piece::from_code(codes[8 * file + rank]);
            }
        }
        Board { cells, ..Board::sets_from_codes(codes) }
    }

    /// The squares of that board that are occupied or attacked. This needs no cells, and Rust 1.63
    /// would not see that for itself: filling them takes as long as all the rest.
    #[inline(always)]
    pub(crate) fn covered_from_codes(codes: &[u8]) -> SquareSet {
        let sets = Board::sets_from_codes(codes);
        sets.occupied() | sets.attacked()
    }

    /// The sets of that board, with its cells left empty.
    #[inline(always)]
    fn sets_from_codes(codes: &[u8]) -> Board {
        let file = |file: usize| u64::from_le_bytes(codes[8 * file..][..8].try_into().unwrap());
        // Trades the bits under `mask` in `high` for those `width` places above them in `low`.
        let exchange = |low: u64, high: u64, width: u32, mask: u64| {
            let difference = ((low >> width) ^ high) & mask;
            (low ^ (difference << width), high ^ difference)
        };
        // Transposing files with the four bits of a code gives a set of squares for each bit.
        let pair = |left: usize| file(left) | (file(left + 4) << 4);
        let (a, c) = exchange(pair(0), pair(2), 2, 0x3333_3333_3333_3333);
        let (b, d) = exchange(pair(1), pair(3), 2, 0x3333_3333_3333_3333);
        let (black, ones) = exchange(a, b, 1, 0x5555_5555_5555_5555);
        let (twos, fours) = exchange(c, d, 1, 0x5555_5555_5555_5555);
        let (black, ones, twos, fours) =
            (SquareSet(black), SquareSet(ones), SquareSet(twos), SquareSet(fours));
        let by_role = [
            ones - (twos | fours),
            twos - (ones | fours),
            ones & twos,
            fours - (ones | twos),
            fours & ones,
            fours & twos,
        ];
        Board { by_color: [(ones | twos | fours) ^ black, black], by_role, ..Board::EMPTY }
    }

    /// The man on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cells[square.index()]
    }

    /// Puts a man on a square, and returns the one who stood there.
    #[inline]
    pub fn put(&mut self, square: Square, piece: Piece) -> Option<Piece> {
        let replaced = self.take(square);
        self.cells[square.index()] = Some(piece);
        self.toggle(square, piece);
        replaced
    }

    /// Empties a square, and returns the man who stood there.
    #[inline]
    pub fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.cells[square.index()].take()?;
        self.toggle(square, piece);
        Some(piece)
    }

    #[inline]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_color[piece.color() as usize] ^= SquareSet::of(square);
        self.by_role[piece.role() as usize] ^= SquareSet::of(square);
    }

    /// Where any man stands.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.by_color[0] | self.by_color[1]
    }

    /// Where one side's men stand.
    #[inline]
    pub fn by_color(&self, color: Color) -> SquareSet {
        self.by_color[color as usize]
    }

    /// Where the men of one role stand.
    #[inline]
    pub fn by_role(&self, role: Role) -> SquareSet {
        self.by_role[role as usize]
    }

    /// Where the men of one role and color stand.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> SquareSet {
        self.by_role(piece.role()) & self.by_color(piece.color())
    }

    /// The square of a side's king; the lowest, if it has several.
    #[inline]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.by_piece(Role::King.of(color)).first()
    }

    /// The men on `squares`, from a1 to h8.
    #[inline]
    pub fn men_on(&self, squares: SquareSet) -> impl Iterator<Item = (Square, Piece)> + '_ {
        (squares & self.occupied())
            .into_iter()
            .filter_map(move |square| Some((square, self.piece_at(square)?)))
    }

    /// The men of one side that attack a square, pinned or not.
    #[inline]
    pub fn attackers(&self, target: Square, by: Color) -> SquareSet {
        self.attackers_through(target, by, self.occupied())
    }

    /// The same, if rays stopped at `blockers` instead of at the men.
    #[inline]
    pub(crate) fn attackers_through(
        &self,
        target: Square,
        by: Color,
        blockers: SquareSet,
    ) -> SquareSet {
        let queens = self.by_role(Role::Queen);
        let attackers = (attacks::pawn(!by, target) & self.by_role(Role::Pawn))
            | (attacks::knight(target) & self.by_role(Role::Knight))
            | (attacks::king(target) & self.by_role(Role::King))
            | (attacks::bishop(target, blockers) & (self.by_role(Role::Bishop) | queens))
            | (attacks::rook(target, blockers) & (self.by_role(Role::Rook) | queens));
        attackers & self.by_color(by)
    }

    /// The men that attack a side's king; none if it has no king.
    #[inline]
    pub fn checkers(&self, checked: Color) -> SquareSet {
        self.king(checked).map_or(SquareSet::EMPTY, |king| self.attackers(king, !checked))
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The sets say all that the cells do, in fewer words.
        self.by_color[0].hash(state);
        self.by_role.iter().for_each(|set| set.hash(state));
    }
}
