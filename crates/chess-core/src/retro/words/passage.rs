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

/// Each position with the length of the text from its first word on, the last first. Unlike a place
/// in the text, that stays the same when words are put in front.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Scenes(Vec<(usize, (Board, SquareSet))>);

/// Cases that are told in the same words share a paragraph, whatever their positions are.
impl PartialEq for Scenes {
    fn eq(&self, _: &Scenes) -> bool {
        true
    }
}

impl Scenes {
    pub(super) fn open(&mut self, length: usize, board: &Board, unknown: SquareSet) {
        let men = (*board, unknown);
        match self.0.last_mut() {
            Some(next) if next.0 == length || next.1 == men => next.0 = length,
            _ => self.0.push((length, men)),
        }
    }

    pub(super) fn lengthen(&mut self, added: usize) {
        self.0.iter_mut().for_each(|it| it.0 += added);
    }

    pub(super) fn keep_first(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(1));
    }

    /// What stands before the first position's words is an opening of those.
    pub(super) fn part<'a>(&self, mut text: &'a str) -> Vec<Passage<'a>> {
        let (first, later) = self.0.split_last().unzip();
        let mut passages = Vec::new();
        let mut men = first.map(|it| it.1);
        for &(length, next) in later.into_iter().flatten().rev() {
            let (own, rest) = text.split_at(text.len().saturating_sub(length));
            passages.push(Passage { text: own.trim(), men: men.replace(next) });
            text = rest;
        }
        passages.push(Passage { text: text.trim(), men });
        passages
    }
}
