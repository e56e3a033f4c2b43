//! Which position each sentence of a paragraph speaks of, for a reader who has a board beside it.

use crate::{Board, SquareSet};

/// Some sentences of a [`Paragraph`](super::Paragraph) that speak of one position.
///
/// ```
/// use chess_core::retro::words::Letters;
/// use chess_core::retro::{explain, solve, Monitor, Narrator, Options, Problem, Topic};
/// use chess_core::SquareSet;
///
/// let knight = "c7".parse().unwrap();
/// let problem = Problem::new("kR6/2N5/8/8/8/8/8/7K".parse().unwrap(), SquareSet::of(knight)).unwrap();
/// let (options, monitor) = (Options::default(), Monitor::default());
/// let solution = solve(&problem, &options, &monitor);
/// let explanation = explain(&problem, &solution, Topic::Man(knight), options.time_limit, &monitor);
///
/// let step = Narrator::new(&solution, &explanation, Letters::En).step(&explanation.steps[0]);
/// let (board, _unknown) = step.passages()[0].men.unwrap();
/// assert_eq!(board.to_string(), "kR6/2n5/8/8/8/8/8/7K");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage<'a> {
    /// The sentences.
    pub text: &'a str,
    /// The men, and those of unknown color among them. A point without any goes on with the last
    /// passage of its paragraph. Where the words stand for several cases, this is the first.
    pub men: Option<(Board, SquareSet)>,
}

impl Passage<'_> {
    /// The squares that it names.
    pub fn squares(&self) -> SquareSet {
        squares(self.text)
    }
}

pub(super) fn squares(text: &str) -> SquareSet {
    let pairs = (0..text.len()).filter_map(|at| text.get(at..at + 2));
    let names = pairs.filter(|pair| pair.starts_with(|file: char| file.is_ascii_lowercase()));
    names.filter_map(|name| name.parse().ok()).collect()
}

/// Each position with all the words from its first on, the last first. Words stay the same when
/// others are put in front of them, which their place in the text would not.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Scenes(Vec<(String, Board, SquareSet)>);

/// Cases that are told in the same words share a paragraph, whatever their positions are.
impl PartialEq for Scenes {
    fn eq(&self, _: &Scenes) -> bool {
        true
    }
}

impl Scenes {
    pub(super) fn open(&mut self, text: &str, board: &Board, unknown: SquareSet) {
        if self.0.last().is_none_or(|(words, ..)| !text.starts_with(words)) {
            self.0.push((text.to_string(), *board, unknown));
        }
    }

    /// What stands before the first position's words is an opening of those.
    pub(super) fn part<'a>(&self, text: &'a str) -> Vec<Passage<'a>> {
        let mut starts = Vec::new();
        for (words, board, unknown) in self.0.iter().rev() {
            let men = Some((*board, *unknown));
            match starts.last() {
                None => starts.push((0, men)),
                Some(&(_, before)) if before == men => {}
                Some(&(start, _)) => {
                    starts.extend(text.rfind(words).filter(|&at| at > start).map(|at| (at, men)))
                }
            }
        }
        if starts.is_empty() {
            starts.push((0, None));
        }
        let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([text.len()]);
        let passage = |(&(start, men), end)| Passage { text: text[start..end].trim(), men };
        starts.iter().zip(ends).map(passage).collect()
    }
}
