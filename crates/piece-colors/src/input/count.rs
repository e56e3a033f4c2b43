//! The count of men that is printed under a diagram, as a check on it: `(6+6)`.

use chess_core::{Board, Color, SquareSet};
use itertools::Itertools;

use super::Fault;

/// White's men, Black's, and perhaps those of unknown color; or one number for all.
pub struct Count(Vec<usize>);

impl Count {
    /// Takes the first count out of a text, unless it is in quotes.
    pub fn split_off(text: &str) -> (String, Option<Count>) {
        let in_brackets = text.match_indices(['(', '[']).filter_map(|(start, _)| {
            let rest =
                text[start + 1..].trim_start_matches(is_of_a_count).strip_prefix([')', ']'])?;
            Some(start..text.len() - rest.len())
        });
        let bare = text.split(' ').scan(0, |end, word| {
            let start = std::mem::replace(end, *end + word.len() + 1);
            Some(word.contains('+').then(|| start..start + word.len()))
        });
        let found = in_brackets.chain(bare.flatten()).find_map(|place| {
            let count = Count::read(&text[place.clone()])?;
            text[..place.start].matches('"').count().is_multiple_of(2).then_some((place, count))
        });
        match found {
            Some((place, count)) => {
                (format!("{} {}", &text[..place.start], &text[place.end..]), Some(count))
            }
            None => (text.to_string(), None),
        }
    }

    fn read(text: &str) -> Option<Count> {
        let numbers =
            text.trim_matches(['(', ')', '[', ']']).split('+').map(|it| it.trim().parse::<u8>());
        let numbers: Vec<usize> = numbers.map_ok(usize::from).try_collect().ok()?;
        (numbers.len() <= 3).then_some(Count(numbers))
    }

    /// The men whose color the diagram leaves `open` may count for either side.
    pub fn check(&self, board: &Board, open: SquareSet) -> Result<(), Fault> {
        let shown = Color::ALL.map(|color| (board.by_color(color) - open).len());
        let has_room =
            self.0.len() == 1 || shown.iter().zip(&self.0).all(|(men, said)| men <= said);
        if has_room && self.0.iter().sum::<usize>() == board.occupied().len() {
            return Ok(());
        }
        let found = match (shown, open.len()) {
            ([0, 0], all) => vec![all],
            ([white, black], 0) => vec![white, black],
            ([white, black], open) => vec![white, black, open],
        };
        let [said, found] = [&self.0, &found].map(|count| count.iter().join("+"));
        Err(Fault::new(format!("the count says {said} men, but the diagram has {found}")))
    }
}

fn is_of_a_count(c: char) -> bool {
    c.is_ascii_digit() || c.is_whitespace() || c == '+'
}
