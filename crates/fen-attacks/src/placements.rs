//! Lines that hold more than a placement, cut down to what `PlacementBatch` reads.

use std::convert::TryInto;

use chess_core::judge;

/// Copies the first field of each line to `placements`, one a line and without a final slash.
/// Returns the number of lines, or `None` if one needs a closer look: it may hold a second board.
pub fn extract(lines: &[u8], placements: &mut Vec<u8>) -> Option<u64> {
    placements.clear();
    let (mut rest, mut count) = (lines, 0);
    while let Some((&first, others)) = rest.split_first() {
        if judge::is_space(first) {
            count += u64::from(first == b'\n');
            rest = others;
            continue;
        }
        let (placement, fields) = rest.split_at(find(rest, |word| below(word, b'!')));
        let end = find(fields, |word| equal(word, b'\n') | equal(word, b'/'));
        if fields.get(end) != Some(&b'\n') || !judge::is_space(fields[0]) {
            return None;
        }
        placements.extend_from_slice(placement.strip_suffix(b"/").unwrap_or(placement));
        placements.push(b'\n');
        count += 1;
        rest = &fields[end + 1..];
    }
    Some(count)
}

/// The place of the first byte that `marks` marks, which sees eight at a time, or else the length.
#[inline(always)]
fn find(text: &[u8], marks: impl Fn(u64) -> u64) -> usize {
    let mut start = 0;
    while let Some(word) = text.get(start..start + 8) {
        let marked = marks(u64::from_le_bytes(word.try_into().unwrap()));
        if marked != 0 {
            return start + marked.trailing_zeros() as usize / 8;
        }
        start += 8;
    }
    (start..text.len()).find(|&at| marks(u64::from(text[at])) as u8 != 0).unwrap_or(text.len())
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Marks the first byte below `limit`, by the borrow that it needs, and perhaps some after it.
#[inline(always)]
fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(EACH_BYTE * u64::from(limit)) & !word & (EACH_BYTE << 7)
}

#[inline(always)]
fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (EACH_BYTE * u64::from(byte)), 1)
}
