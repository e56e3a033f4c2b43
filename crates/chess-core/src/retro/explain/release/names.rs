//! What the men, the retractions and the checks of a retro-play are called. A man keeps one name.

use super::past::{PastMan, PastMove};
use crate::retro::words::english::{adjective, agree, joined, noun, series, square_list};
use crate::retro::words::{Diagram, moves, numbered};
use crate::{Board, Square, SquareSet};

/// Those of a `line` that is taken back from a `diagram`.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub diagram: Diagram<'a>,
    pub line: &'a [PastMove],
}

impl Names<'_> {
    /// The men once so many moves are `retracted`.
    pub fn board(&self, retracted: usize) -> Board {
        self.line[..retracted].iter().fold(*self.diagram.board(), |now, it| it.last.before(&now))
    }

    /// `White's Nc7`, `the white knight uncaptured on g2`.
    pub fn who(&self, man: PastMan) -> String {
        match man {
            PastMan::Diagram(square) => self.diagram.owned(SquareSet::of(square)),
            PastMan::Uncaptured(by) => {
                let square = self.line[by].last.mv.capture_square();
                format!("the {} uncaptured on {square}", self.victim(by))
            }
        }
    }

    /// `White's Ke1 and Nc7 and the white knight uncaptured on g2`.
    pub fn all(&self, men: &[PastMan]) -> String {
        let shown = self.diagram.owned(men.iter().filter_map(|it| it.square()).collect());
        let others = men.iter().filter(|it| it.square().is_none()).map(|&it| self.who(it));
        joined([shown, series(others, "and")], " and ")
    }

    /// `White's Qb1`, or `White's Qb1 (then on a1)` if he has gone to another `square`.
    pub fn placed(&self, man: PastMan, square: Square) -> String {
        let first = match man {
            PastMan::Diagram(square) => square,
            PastMan::Uncaptured(by) => self.line[by].last.mv.capture_square(),
        };
        self.who(man)
            + &if first == square { String::new() } else { format!(" (then on {square})") }
    }

    /// `white knight`, whom the retraction `at` this place uncaptures.
    pub fn victim(&self, at: usize) -> String {
        let last = self.line[at].last;
        format!("{} {}", adjective(!last.mover), last.mv.captured().map_or("man", noun))
    }

    /// `-6...h3xg2`.
    pub fn retraction(&self, at: usize) -> String {
        let last = self.line[at].last;
        numbered(at, last.mover, &moves::route(last.mv, self.diagram.letters), true)
    }

    /// The check that the retraction `at` this place undoes. The one before it may have a `pronoun`.
    /// Unless no other move can have given the check, the claim has a `scope`.
    pub fn uncheck(&self, at: usize, pronoun: Option<&str>, scope: &str) -> String {
        let (side, name) = (!self.line[at].last.mover, self.retraction(at));
        let (king, checkers) = (adjective(side), self.board(at).checkers(side));
        let state = match at.checked_sub(1).map(|it| self.retraction(it)) {
            Some(later) => format!("{} leaves the {king} king", pronoun.unwrap_or(&later)),
            None => format!("the {king} king is"),
        };
        let source = match self.line[at].only_check.is_empty() {
            true => joined(["given", scope, "by", &name].map(String::from), " "),
            false => format!("which only {name} can have given"),
        };
        let (check, from) =
            (agree(checkers, "check", "double check"), square_list(checkers, "and"));
        format!("{state} in {check} from {from}, {source}")
    }
}
