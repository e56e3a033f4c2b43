//! The answers of "Mate en uno": the only mate, `NO` or `>1`.

use chess_core::judge::{Error, Stream};
use chess_core::{LoneKing, Mates};

use crate::case::Case;

/// Answers every case of one input.
pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    let mut case = Case::blank();
    while case.read(stream)? {
        let position = LoneKing::new(&case.board).map_err(|cause| case.refusal(stream, cause))?;
        match position.mates() {
            Mates::None => stream.answers.extend_from_slice(b"NO\n"),
            Mates::Several => stream.answers.extend_from_slice(b">1\n"),
            Mates::Only(mate) => stream.answers.extend_from_slice(&[
                case.letters.letter(mate.role()),
                b'a' + mate.to().file().index() as u8,
                b'1' + mate.to().rank().index() as u8,
                b'\n',
            ]),
        }
    }
    Ok(())
}
