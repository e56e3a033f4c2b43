//! The shortest refutation by cases, each of which supposes no more colors than it needs.

use rustc_hash::FxHashMap;

use super::recall::Recall;
use super::{Case, FEW, direct, with_color};
use crate::retro::model::Problem;
use crate::{Color, SquareSet};

/// A search gives up after it has tested so many suppositions.
const MOST_TESTS: usize = 4_000;

/// Refutes suppositions that differ from each other only in colors.
pub(super) struct Splitter<'a> {
    recall: &'a Recall<'a>,
    /// By the white men and the unknown ones: the cases that refute it without a split.
    tested: FxHashMap<(SquareSet, SquareSet), Option<Vec<Case>>>,
}

impl<'a> Splitter<'a> {
    pub fn new(recall: &'a Recall<'a>) -> Splitter<'a> {
        Splitter { recall, tested: FxHashMap::default() }
    }

    /// The index of one of the `suppositions` that takes the fewest cases, and those cases.
    pub fn easiest(&mut self, suppositions: &[Problem]) -> Option<(usize, Vec<Case>)> {
        (1..=FEW).find_map(|most| {
            let mut all = suppositions.iter().enumerate();
            all.find_map(|(index, supposed)| Some((index, self.refute(supposed, most)?)))
        })
    }

    fn refute(&mut self, supposed: &Problem, most: usize) -> Option<Vec<Case>> {
        if let Some(cases) = self.test(supposed).filter(|cases| cases.len() <= most) {
            return Some(cases);
        }
        // Two cases on each side square the work.
        let widest = if supposed.unknown.len() <= 8 { most / 2 } else { (most / 2).min(1) };
        for first in 1..=widest {
            for man in supposed.unknown {
                for color in Color::ALL {
                    let half = |color| with_color(supposed, man, color);
                    if let Some(mut cases) = self.refute(&half(color), first)
                        && let Some(others) = self.refute(&half(!color), most - cases.len())
                    {
                        cases.extend(others);
                        return Some(cases);
                    }
                }
            }
        }
        None
    }

    fn test(&mut self, supposed: &Problem) -> Option<Vec<Case>> {
        let key = (supposed.board.by_color(Color::White), supposed.unknown);
        if !self.tested.contains_key(&key) && self.tested.len() < MOST_TESTS {
            let cases = match direct::plain(supposed) {
                Err(reason) => Some(vec![Case::new(*supposed, reason)]),
                Ok(()) if supposed.unknown.is_empty() && !self.recall.is_listed(supposed) => {
                    self.recall.coloring(supposed)
                }
                Ok(()) => None,
            };
            self.tested.insert(key, cases);
        }
        self.tested.get(&key)?.clone()
    }
}
