//! Sentences with the boards that they speak of.

use chess_core::retro::words;
use serde::Serialize;

use super::men::{Men, names};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paragraph {
    passages: Vec<Passage>,
    table: Option<Table>,
    points: Vec<Paragraph>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Passage {
    text: String,
    squares: Vec<String>,
    /// The position that it speaks of, if it has one to show.
    men: Option<Men>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Table {
    head: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Paragraph {
    /// Words without a position go on with that of the words `above`. So do those on a whole rebus,
    /// whose board is empty.
    pub fn new(paragraph: &words::Paragraph, above: Option<&Men>) -> Paragraph {
        let passage = |it: words::Passage| Passage {
            text: it.text.to_string(),
            squares: names(it.squares()),
            men: (it.men.filter(|(board, _)| !board.occupied().is_empty()))
                .map(|(board, unknown)| Men::new(&board, unknown))
                .or(above.cloned()),
        };
        let passages: Vec<_> = paragraph.passages().into_iter().map(passage).collect();
        let last = passages.last().and_then(|it| it.men.as_ref());
        let points = paragraph.points.iter().map(|it| Paragraph::new(it, last)).collect();
        let table = paragraph.table.clone().map(|it| Table { head: it.head, rows: it.rows });
        Paragraph { passages, table, points }
    }
}
