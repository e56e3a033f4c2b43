//! The position that a sentence is about.

use itertools::Itertools;

use super::Letters;
use super::english::{self, adjective, agree, series};
use crate::retro::model::Problem;
use crate::{Board, Color, Role, Square, SquareSet, attacks};

/// It names the men of a problem by some letters.
#[derive(Clone, Copy)]
pub struct Diagram<'a> {
    pub problem: &'a Problem,
    pub letters: Letters,
}

impl Diagram<'_> {
    pub fn board(&self) -> &Board {
        self.problem.board()
    }

    /// `Ke5, Qd5 and Pf6`.
    pub fn men(&self, men: SquareSet) -> String {
        english::men(self.board(), men, self.letters)
    }

    /// `White's Ke5 and Qd5 and Black's Ke3`.
    pub fn owned(&self, men: SquareSet) -> String {
        let share = |(men, color)| format!("{color:?}'s {}", self.men(men));
        by_color(self.board(), men).map(share).join(" and ")
    }

    /// `d7 or f7`: where a pawn would check a king who is among these `men`.
    pub fn pawn_checks(&self, men: SquareSet) -> String {
        let kings = self.board().men_on(men & self.board().by_role(Role::King));
        let checks = kings.flat_map(|(square, king)| attacks::pawn(king.color(), square));
        series(english::squares(checks.collect()), "or")
    }

    /// `Ke5`.
    pub fn man(&self, man: Square) -> String {
        self.men(SquareSet::of(man))
    }

    /// `Ke5 is`, `Ke5 and Qd5 are`.
    pub fn men_are(&self, men: SquareSet) -> String {
        format!("{} {}", self.men(men), agree(men, "is", "are"))
    }

    /// The men who are known to be a side's.
    pub fn men_of(&self, color: Color) -> SquareSet {
        self.board().by_color(color) - self.problem.unknown
    }

    /// `Ke5 and Qd5 are white; Ke3 is black`.
    pub fn colors(&self, colored: &Board, men: SquareSet, [is, are]: [&str; 2]) -> String {
        let clause = |(men, color)| {
            format!("{} {} {}", self.men(men), agree(men, is, are), adjective(color))
        };
        by_color(colored, men).map(clause).join("; ")
    }
}

/// White's and then Black's share of `men`, if there is any.
pub fn by_color(board: &Board, men: SquareSet) -> impl Iterator<Item = (SquareSet, Color)> {
    let shares = Color::ALL.map(|color| (board.by_color(color) & men, color));
    shares.into_iter().filter(|(men, _)| !men.is_empty())
}
