//! A case's count of white pieces. A wrong one shows only as some other fault, further on.
//!
//! Lines mean nothing to the grammar, but they tell what the writer meant.

use chess_core::judge::{self, Error};

use crate::letters::Letters;

/// The count, and what was read under it.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub line: u64,
    pub says: u64,
    /// How many tokens were taken for white pieces.
    pub taken: u64,
    /// The line and the first byte of the last of them.
    pub last: (u64, u8),
}

impl Count {
    /// Whether the last token taken may be the next case's black king.
    pub fn may_overrun(&self, white_kings: usize) -> bool {
        let (line, letter) = self.last;
        let is_king = self.taken > 0 && Letters::with_king(letter).is_some();
        is_king && (line > self.line || white_kings > 1)
    }

    pub fn too_high(&self) -> Error {
        let (pieces, line) = (self.taken - 1, self.last.0);
        self.fault(&format!("the case has {pieces}: the king on line {line} starts the next case"))
    }

    pub fn too_low(&self, spare: &[u8]) -> Error {
        self.fault(&format!("{} is one more", judge::quote(spare)))
    }

    fn fault(&self, fact: &str) -> Error {
        let (count, plural) = (self.says, if self.says == 1 { "" } else { "s" });
        Error::at(self.line, format_args!("the count says {count} white piece{plural}, but {fact}"))
    }
}
