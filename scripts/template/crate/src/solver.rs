//! The input and output of `{{name}}`. For the judge, keep to Rust 1.63 and edition 2015.

use chess_core::judge::{Error, Stream};
use chess_core::{Board, Color};

/// Answers every case of one input.
pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    let mut number = 0;
    while let Some((line, token)) = stream.token()? {
        let board: Board =
            String::from_utf8_lossy(token).parse().map_err(|cause| Error::at(line, cause))?;
        let [white, black] = Color::ALL.map(|color| board.by_color(color).len());
        number += 1;
        stream.answer(format_args!("Board #{number}: {white} white, {black} black"));
    }
    Ok(())
}
