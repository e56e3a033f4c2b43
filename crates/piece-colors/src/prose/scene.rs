//! The position that a sentence is about.

use chess_core::retro::Problem;
use chess_core::{Board, Color, Role, SquareSet, attacks};
use itertools::Itertools;

use super::words::{self, adjective, agree, series};
use crate::letters::Letters;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub problem: &'a Problem,
    pub letters: Letters,
}

impl Scene<'_> {
    pub fn board(&self) -> &Board {
        self.problem.board()
    }

    /// `Ke5, Qd5 and Pf6`.
    pub fn men(&self, men: SquareSet) -> String {
        let added =
            words::squares(men - self.board().occupied()).map(|it| format!("the man on {it}"));
        series(words::names(self.board(), men, self.letters).chain(added), "and")
    }

    /// `d7 or f7`: where a pawn would check a king who is among these `men`.
    pub fn pawn_checks(&self, men: SquareSet) -> String {
        let kings = self.board().men_on(men & self.board().by_role(Role::King));
        let checks = kings.flat_map(|(square, king)| attacks::pawn(king.color(), square));
        series(words::squares(checks.collect()), "or")
    }

    /// The men whose color is not known.
    pub fn unknown(&self) -> SquareSet {
        let men = self.board().occupied().into_iter();
        men.filter(|&man| self.problem.color_at(man).is_none()).collect()
    }

    /// The men who are known to be a side's.
    pub fn men_of(&self, color: Color) -> SquareSet {
        self.board().by_color(color) - self.unknown()
    }

    /// `Ke5 and Qd5 are white; Ke3 is black`.
    pub fn colors(&self, colored: &Board, [is, are]: [&str; 2]) -> String {
        let clause = |(men, color)| {
            format!("{} {} {}", self.men(men), agree(men, is, are), adjective(color))
        };
        by_color(colored, SquareSet::ALL).map(clause).join("; ")
    }
}

/// White's and then Black's share of `men`, if there is any.
pub fn by_color(board: &Board, men: SquareSet) -> impl Iterator<Item = (SquareSet, Color)> {
    let shares = Color::ALL.map(|color| (board.by_color(color) & men, color));
    shares.into_iter().filter(|(men, _)| !men.is_empty())
}
