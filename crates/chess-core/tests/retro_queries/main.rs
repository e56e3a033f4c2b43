//! Missing men, givens about the past, mates, and the limits of lists.
#![cfg(feature = "retro")]

mod clusters;
mod dead_positions;
mod fates;
mod help_play;
mod limits;
mod mates;
mod missing_men;
mod rebuses;
mod the_past;
mod versions;
mod what_is_certain;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use chess_core::retro::{
    Check, Coloring, Convention, Cut, Dead, Given, MissingMan, Monitor, MovePattern, Options,
    Problem, ProblemError, Query, QueryError, Solution, Status, Verdict, answer,
};
use chess_core::{Castling, CastlingRights, Color, Move, Position, Role, SquareSet};
use itertools::Itertools;

/// After Raymond Smullyan: the bishop from c1 never got out.
const BISHOP: &str = "4k3/8/8/8/8/6B1/1P1P4/4K3";
const BARE_KINGS: &str = "8/8/2k5/8/8/5K2/8/8";

fn squares(names: &str) -> SquareSet {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn rights(letters: &str) -> CastlingRights {
    Castling::ALL.into_iter().filter(|right| letters.contains(right.letter())).collect()
}

fn query(placement: &str, unknown: SquareSet, givens: &[Given]) -> Query {
    let problem = Problem::new(placement.parse().unwrap(), unknown).unwrap();
    givens.iter().cloned().fold(problem.into(), Query::with)
}

fn colored(placement: &str, givens: &[Given]) -> Query {
    query(placement, SquareSet::EMPTY, givens)
}

fn lacking(placement: &str, men: &[MissingMan]) -> Result<Query, QueryError> {
    Query::with_missing(placement.parse().unwrap(), SquareSet::EMPTY, men.to_vec())
}

fn man(color: Option<Color>, role: Option<Role>, square: &str) -> MissingMan {
    MissingMan { color, role, square: square.parse().ok() }
}

fn pattern(set: impl FnOnce(&mut MovePattern)) -> MovePattern {
    let mut pattern = MovePattern::default();
    set(&mut pattern);
    pattern
}

/// The limit only keeps a broken engine from hanging the tests.
fn ask_with(query: &Query, set: impl FnOnce(&mut Options)) -> Solution {
    let mut options = Options::default();
    options.time_limit = Duration::from_secs(300);
    set(&mut options);
    answer(query, &options, &Monitor::default())
}

fn ask(query: &Query) -> Solution {
    ask_with(query, |_| {})
}

#[track_caller]
fn only(mut solution: Solution) -> Coloring {
    assert_eq!(solution.verdict(), Verdict::Unique);
    let coloring = solution.colorings.remove(0);
    assert!(coloring.game.is_some());
    coloring
}

#[track_caller]
fn moves(query: &Query) -> Vec<Move> {
    only(ask(query)).game.unwrap().moves().to_vec()
}

#[track_caller]
fn blame(query: &Query) -> Vec<Given> {
    let solution = ask(query);
    assert_eq!((solution.verdict(), solution.without_mate), (Verdict::None, 0));
    solution.blame
}
