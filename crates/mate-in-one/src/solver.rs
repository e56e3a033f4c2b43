//! The answers of "Mate en uno": the only mate, `NO` or `>1`.

use chess_core::LoneKing;
use chess_core::judge::{Error, Stream};

use crate::case::Case;

/// Answers every case of one input.
pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    while let Some(case) = Case::read(stream)? {
        let position = LoneKing::new(&case.board).map_err(|cause| Error::at(case.line, cause))?;
        let mut mates = position.mates();
        match mates.next() {
            None => stream.answers.extend_from_slice(b"NO\n"),
            Some(_) if mates.next().is_some() => stream.answers.extend_from_slice(b">1\n"),
            Some(mate) => stream.answers.extend_from_slice(&[
                case.letters.letter(mate.role()),
                b'a' + mate.to().file().index() as u8,
                b'1' + mate.to().rank().index() as u8,
                b'\n',
            ]),
        }
    }
    Ok(())
}
