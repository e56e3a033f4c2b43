//! One entry of a solution.

use itertools::Itertools;

use super::{Fact, Game, LastMove, Mate, Possibilities, RetroPlay};
use crate::{Board, Color};

/// One way to color the men that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coloring {
    /// The men in these colors.
    pub board: Board,
    /// Who moves after the game; without a game, the side to move if only one remains.
    pub turn: Option<Color>,
    /// Whether the other side cannot be to move, because that is given or refuted.
    pub is_turn_settled: bool,
    /// Whether games were found for both turns.
    pub is_either_turn_legal: bool,
    /// The proof that it is legal and fits every given. Without one it is undecided, as it is while
    /// its keys rest on something undecided.
    pub game: Option<Game>,
    /// The ways in which the game may have ended, if they were asked for. In a retractor, those
    /// that are not known to miss the mate.
    pub last_moves: Vec<LastMoves>,
    /// If a mate is given, one for each side that may be to move and is not known to miss it. A
    /// retractor has them with its last moves instead.
    pub mates: Vec<Mate>,
    /// The facts, if they were asked for.
    pub facts: Vec<Fact>,
    /// If it was asked for, the fates of all men but the kings.
    pub history: Vec<Possibilities>,
    /// If it was asked for, one for each side that may be to move.
    pub retroplay: Vec<RetroPlay>,
}

/// A sequence of last moves that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMoves {
    /// Newest first.
    pub moves: Vec<LastMove>,
    /// A game that ends in these moves. Without one they are undecided.
    pub game: Option<Game>,
    /// In a list that is cut: how many of the newest moves may have other uncaptures, or none, that
    /// the list does not reach.
    pub cut_moves: usize,
    /// In a retractor, the mate in the position reached. There is no game while that is undecided.
    pub mate: Option<Mate>,
}

impl Coloring {
    /// Whether a mate is given, and it or some of its keys are undecided.
    pub fn has_undecided_mate(&self) -> bool {
        self.all_mates().any(|mate| !mate.is_decided)
    }

    /// Its own mates, or in a retractor those of its last moves.
    pub fn all_mates(&self) -> impl Iterator<Item = &Mate> {
        self.mates.iter().chain(self.last_moves.iter().flat_map(|line| &line.mate))
    }

    /// Its facts, and those of its history.
    pub fn all_facts(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().chain(self.history.iter().flat_map(|it| &it.facts))
    }

    /// Its own game, and those of its last moves, facts and history.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        let of_lines = self.last_moves.iter().map(|line| &line.game);
        let of_facts = self.all_facts().map(|fact| &fact.game);
        [&self.game].into_iter().chain(of_lines).chain(of_facts).flatten()
    }

    /// The keys of all turns and parts in standard algebraic notation, each once.
    pub fn keys(&self) -> Vec<String> {
        self.all_mates().flat_map(Mate::keys).sorted().dedup().collect()
    }
}
