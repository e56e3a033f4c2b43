//! Random draws and hashes that are the same for every width of `usize`.
//!
//! `fastrand` draws a `usize` by another method on 32 bits, also when it shuffles or chooses, and
//! `rustc_hash` hashes by another. A browser would then find other games.

use std::hash::{Hash, Hasher};
use std::ops::RangeBounds;

use fastrand::Rng;

/// What to use instead of `usize`, `choice` and `shuffle`.
pub(crate) trait Draw {
    /// A number from a range that is not empty.
    fn within(&mut self, range: impl RangeBounds<usize>) -> usize;

    /// Puts the items in a random order.
    fn mix<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.within(..=last));
        }
    }
}

impl Draw for Rng {
    fn within(&mut self, range: impl RangeBounds<usize>) -> usize {
        let widen = |&bound: &usize| bound as u64;
        self.u64((range.start_bound().map(widen), range.end_bound().map(widen))) as usize
    }
}

/// Sixty-four bits that stand for a value, where a rare mix-up does no harm. The value must hold no
/// slice or array of `usize`, which is hashed as its bytes.
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = Fingerprint(0);
    value.hash(&mut hasher);
    hasher.finish()
}

struct Fingerprint(u64);

impl Hasher for Fingerprint {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0 ^ word ^ ODD) * u128::from(ODD);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    #[inline]
    fn write_u8(&mut self, byte: u8) {
        self.write_u64(byte.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_isize(&mut self, word: isize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usize_counts_as_sixty_four_bits() {
        assert_eq!(fingerprint((7usize, -2isize)), fingerprint((7u64, -2i64 as u64)));
        assert_ne!(fingerprint((7usize, 2usize)), fingerprint((2usize, 7usize)));
        let [mut narrow, mut wide] = [1, 1].map(Rng::with_seed);
        assert!((1..99).all(|end| narrow.within(..end) as u64 == wide.u64(..end as u64)));
    }
}
