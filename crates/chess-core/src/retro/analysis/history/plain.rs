//! The search for histories against a plain twin.
//!
//! The twin makes the same argument, but with no routes, lower bounds or dominance, nor even a count
//! of the losses. It takes back every single step, capture and promotion of a pawn on a real board,
//! in every order. That is only bearable with a few men missing and a few pawns advanced.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Inventory;
use crate::retro::analysis::{Facts, Terrain};
use crate::retro::model::{Problem, array};
use crate::retro::work::{Deadline, Effort, Halt, Monitor};
use crate::{Board, ByColor, Color, File, Rank, Role, Square, SquareSet, attacks};

const DIAGRAMS: usize = 3_000;
const MOST_MOMENTS: usize = 2_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct PlainHistory {
    pawns: ByColor<SquareSet>,
    /// For each officer, where he may have appeared; sorted.
    officers: ByColor<Vec<SquareSet>>,
}

impl PlainHistory {
    /// Zero at the start of the game, where the pawns who are missing have vanished.
    fn distance(&self) -> usize {
        let side = |color| {
            let steps = self.pawns[color].into_iter().map(|pawn| array::height(color, pawn) - 1);
            let are_original = have_homes(&self.officers[color], array::rank(color, Rank::First));
            steps.sum::<usize>() + if are_original { 0 } else { 6 }
        };
        side(Color::White) + side(Color::Black)
    }

    fn is_empty(&self, square: Square) -> bool {
        Color::ALL.into_iter().all(|color| !self.pawns[color].contains(square))
    }

    fn earlier(&self, terrain: &Terrain) -> Vec<PlainHistory> {
        let mut moments = Vec::new();
        for color in Color::ALL {
            let last_rank = array::rank(color, Rank::Eighth);
            for to in self.pawns[color] {
                let mut lifted = self.clone();
                lifted.pawns[color] = self.pawns[color].without(to);
                lifted.arrive(color, to, !array::rank(color, Rank::First), terrain, &mut moments);
            }
            for (index, &births) in self.officers[color].iter().enumerate() {
                if self.pawns[color].len() < 8 {
                    let mut lifted = self.clone();
                    lifted.officers[color].remove(index);
                    let approaches = terrain.promotion_approaches(color);
                    for to in (births & last_rank) - terrain.walls {
                        lifted.arrive(color, to, approaches, terrain, &mut moments);
                    }
                }
            }
        }
        moments
    }

    /// Adds the moments before a pawn came to `to` from one of `sources`.
    fn arrive(
        &self,
        color: Color,
        to: Square,
        sources: SquareSet,
        terrain: &Terrain,
        moments: &mut Vec<PlainHistory>,
    ) {
        let behind = attacks::pawn(!color, to) | SquareSet::of(to).shifted(0, -color.forward());
        for from in (behind & sources).into_iter().filter(|&from| self.is_empty(from)) {
            let mut before = self.clone();
            before.pawns[color] = self.pawns[color].with(from);
            if from.file() == to.file() {
                moments.push(before);
            } else if self.pawns[!color].len() + self.officers[!color].len() < 15 {
                if self.pawns[!color].len() < 8 && array::height(color, to) < 7 {
                    let mut with_pawn = before.clone();
                    with_pawn.pawns[!color] = self.pawns[!color].with(to);
                    moments.push(with_pawn);
                }
                let births = before.births(!color, to, terrain);
                before.officers[!color].push(births);
                before.officers[!color].sort_unstable();
                moments.push(before);
            }
        }
    }

    /// Where an officer on `square` may have appeared, going around the pawns who are still at home.
    fn births(&self, color: Color, square: Square, terrain: &Terrain) -> SquareSet {
        let at_home = |color| self.pawns[color] & array::rank(color, Rank::Second);
        let terrain = terrain.with_walls(at_home(Color::White) | at_home(Color::Black));
        let births = Role::OFFICERS.into_iter().flat_map(|role| {
            let officer = role.of(color);
            terrain.sources(officer, square)
                & (array::homes(officer) | array::rank(color, Rank::Eighth))
        });
        births.collect()
    }
}

fn have_homes(officers: &[SquareSet], vacant: SquareSet) -> bool {
    let [first, rest @ ..] = officers else { return true };
    (*first & vacant).into_iter().any(|home| have_homes(rest, vacant.without(home)))
}

/// Whether there is a history; `None` if there are too many moments to tell.
fn has_history(inventory: &Inventory) -> Option<bool> {
    let end = PlainHistory { pawns: inventory.pawns, officers: inventory.officers.clone() };
    let mut seen = FxHashSet::from_iter([end.clone()]);
    let (mut queue, mut moments) = (BinaryHeap::from([(Reverse(end.distance()), 0)]), vec![end]);
    while let Some((Reverse(distance), index)) = queue.pop() {
        if distance == 0 {
            return Some(true);
        }
        for earlier in moments[index].earlier(&inventory.terrain) {
            if seen.insert(earlier.clone()) {
                queue.push((Reverse(earlier.distance()), moments.len()));
                moments.push(earlier);
            }
        }
        (seen.len() < MOST_MOMENTS).then_some(())?;
    }
    Some(false)
}

/// The initial array with a few men gone, and some pawns of three files moved or promoted.
fn diagram(rng: &mut Rng) -> Option<Board> {
    let (mut board, first) = (Board::initial(), rng.usize(..6));
    let files: SquareSet =
        File::ALL[first..first + 3].iter().flat_map(|&file| SquareSet::file(file)).collect();
    let pick = |squares: SquareSet, rng: &mut Rng| rng.choice(Vec::from_iter(squares));
    for _ in 0..rng.u8(1..5) {
        let pawns = board.by_role(Role::Pawn);
        let officers = board.occupied() - pawns - board.by_role(Role::King);
        board.take(pick(if rng.bool() { pawns & files } else { officers }, rng)?);
    }
    for _ in 0..rng.u8(1..5) {
        let pawn = board.take(pick(board.by_role(Role::Pawn) & files, rng)?)?;
        let man =
            if rng.u8(..5) == 0 { rng.choice(Role::OFFICERS)?.of(pawn.color()) } else { pawn };
        let back_ranks = SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth);
        board.put(pick(files - back_ranks - board.occupied(), rng)?, man);
    }
    Some(board)
}

#[test]
fn the_search_finds_a_history_exactly_when_its_plain_twin_does() {
    let (mut rng, monitor) = (Rng::with_seed(0), Monitor::default());
    let (mut without, mut with) = (0, 0);
    for board in (0..DIAGRAMS).filter_map(|_| diagram(&mut rng)) {
        let Ok(facts) = Facts::deduce(&Problem::new(board, SquareSet::EMPTY).unwrap()) else {
            continue;
        };
        let inventory = Inventory::new(&facts);
        let Some(expected) = has_history(&inventory) else { continue };
        let mut effort = Effort::new(u64::MAX, Deadline::after(Duration::MAX, &monitor));
        match inventory.search(&mut effort, &mut |_| true) {
            Ok(_) if expected => with += 1,
            Err(Halt::Refuted(_)) if !expected => without += 1,
            found => panic!("{board}: the twin says {expected}, the search {:?}", found.map(drop)),
        }
    }
    assert!(with >= 1_500 && without >= 60, "{with} with a history, {without} without");
}
