//! Many placement fields at once, without a branch on the text.
//!
//! Each byte stores a cell under a cursor and then moves the cursor, both by table. The boards lie
//! one after another, file by file, and each has a ninth file for the bytes that end its ranks.
//!
//! The checks come afterwards. If the ninth files of `n` boards are filled, and only `8 * n` bytes
//! were neither men nor digits, then no byte was bad and no rank was short. If the cursor also
//! stands at the start of the next board, no rank was long.

use crate::board::Board;
use crate::piece::Piece;

const BOARD_SIZE: usize = 9 * 8;
const NINTH_FILE: [u8; 8] = *b"\n///////";
/// `8/8/8/8/8/8/8/8` and a line feed.
const SHORTEST_LINE: usize = 16;

// A cursor's low 16 bits are `72 * board + 8 * file + rank`. Its upper half is the tally of the
// bytes that are neither men nor digits.
const A8: u64 = 7;
const TALLY: u64 = 1 << 32;
const NEXT_FILE: u64 = 8;
const NEXT_RANK: u64 = TALLY - 8 * NEXT_FILE - 1;
const NEXT_BOARD: u64 = TALLY + NEXT_FILE + A8;

const fn effect(cell: u8, advance: u64) -> u64 {
    (advance << 8) | cell as u64
}

static EFFECTS: [u64; 256] = {
    let mut effects = [effect(0, TALLY); 256];
    effects[b'/' as usize] = effect(b'/', NEXT_RANK);
    effects[b'\n' as usize] = effect(b'\n', NEXT_BOARD);
    let mut gap = 1;
    while gap <= 8 {
        effects[b'0' as usize + gap] = effect(0, gap as u64 * NEXT_FILE);
        gap += 1;
    }
    let mut index = 0;
    while index < Piece::ALL.len() {
        let piece = Piece::ALL[index];
        effects[piece.letter() as usize] = effect(piece.code(), NEXT_FILE);
        index += 1;
    }
    effects
};

/// A fast reader for lines that hold a placement field and nothing else.
pub struct PlacementBatch {
    // A 16-bit cursor cannot leave it, whatever the text.
    mailboxes: [u8; 1 << 16],
}

impl Default for PlacementBatch {
    fn default() -> PlacementBatch {
        PlacementBatch { mailboxes: [0; 1 << 16] }
    }
}

impl PlacementBatch {
    /// The most bytes that one call reads.
    pub const CAPACITY: usize = 4096;

    /// The boards, if `lines` is nothing but placements, each followed by a line feed.
    /// Otherwise `parse` reads what is merely untidy, and tells what is wrong.
    #[inline]
    pub fn read(&mut self, lines: &[u8]) -> Option<impl ExactSizeIterator<Item = Board> + '_> {
        let size = self.fill(lines)?;
        Some(self.mailboxes[..size].chunks_exact(BOARD_SIZE).map(Board::from_codes))
    }

    /// For each of those boards, how many squares are neither occupied nor attacked.
    #[inline(never)]
    pub fn count_free_squares(&mut self, lines: &[u8]) -> Option<Vec<u64>> {
        let size = self.fill(lines)?;
        let mut counts = vec![0; size / BOARD_SIZE];
        // Rust 1.63 takes two boards at a time in this loop, but not in a `collect`.
        for (count, codes) in counts.iter_mut().zip(self.mailboxes[..size].chunks_exact(BOARD_SIZE))
        {
            *count = (!Board::covered_from_codes(codes)).len() as u64;
        }
        Some(counts)
    }

    /// Returns how many bytes the boards take.
    #[inline(never)] // Or it runs out of registers.
    fn fill(&mut self, lines: &[u8]) -> Option<usize> {
        if lines.len() > PlacementBatch::CAPACITY {
            return None;
        }
        let room = lines.len() / SHORTEST_LINE * BOARD_SIZE;
        self.mailboxes[..room].fill(0);

        let mut cursor = A8;
        let mailboxes = &mut self.mailboxes;
        let mut apply = |effect: u64| {
            mailboxes[usize::from(cursor as u16)] = effect as u8;
            cursor += effect >> 8;
        };
        // The look-ups run a chunk ahead of the stores, so that neither waits for the other.
        let mut ahead = [0; 4];
        let chunks = lines.chunks_exact(ahead.len());
        let rest = chunks.remainder().iter().map(|&byte| EFFECTS[usize::from(byte)]);
        for chunk in chunks {
            for (effect, &byte) in ahead.iter_mut().zip(chunk) {
                apply(*effect);
                *effect = EFFECTS[usize::from(byte)];
            }
        }
        ahead.iter().copied().chain(rest).for_each(apply);

        let boards = cursor / (8 * TALLY);
        let size = boards as usize * BOARD_SIZE;
        let mut mailboxes = self.mailboxes[..room].get(..size)?.chunks_exact(BOARD_SIZE);
        let is_right = cursor == A8 + boards * 8 * TALLY + size as u64
            && mailboxes.all(|mailbox| mailbox[64..] == NINTH_FILE);
        is_right.then_some(size)
    }
}
