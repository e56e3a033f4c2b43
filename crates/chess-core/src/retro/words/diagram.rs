//! The position that a sentence is about.

use itertools::Itertools;

use super::english::{self, adjective, agree, series, square_list};
use super::{Letters, history, moves};
use crate::retro::model::{Fate, Problem};
use crate::{Board, Color, Move, Role, Square, SquareSet, attacks};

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

    /// `Ke5, Qd5 or Pf6`.
    pub fn any_of(&self, men: SquareSet) -> String {
        series(english::names(self.board(), men, self.letters), "or")
    }

    /// `Kb8-a8 or c7xd8=R`, with no word of their victims.
    pub fn routes(&self, moves: &[Move], conjunction: &str) -> String {
        series(moves::routes(moves, self.letters), conjunction)
    }

    /// `Nc3 came from b2`.
    pub fn fate(&self, fate: Fate) -> String {
        history::fate(fate, self.board(), self.letters)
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
        square_list(checks.collect(), "or")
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
