//! Whether a position is dead, or some series of legal moves leads to a mate.
//!
//! [`reach`] bounds where each man can get to, and [`picture`] asks whether the men can form a mate
//! within those bounds. Where they can, [`helpmate`] searches for one, led by a [`guide`], until it
//! finds one or runs out of positions. [`death`] then looks for the plainest account of that.

mod death;
mod guide;
mod helpmate;
mod picture;
mod reach;

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use self::guide::Guide;
use self::helpmate::PackedPosition;
use crate::retro::model::Death;
use crate::retro::work::{Deadline, Effort, Finding, Halt, Limit, counted};
use crate::{CastlingRights, Color, Move, Position, SquareSet};

/// The steps of the first search for each side. They do for nine in ten ends of random games.
const FIRST_STEPS: u64 = 25_000;
/// So many shorter searches come before that of round 0.
const TRIES_BEFORE_ROUND_0: u32 = 2;

/// The moves to a mate, or why there are none.
pub(crate) type Outcome = Finding<Vec<Move>, Death>;

/// A guess that spares the search: for some moves the sides have many to choose from, and then
/// there is no wall and there are men for a mate. The search would not run out of positions there.
pub(crate) fn seems_alive(position: &Position) -> bool {
    const MOVES: usize = 6;
    /// Of a move and its reply. Two bare kings have 64.
    const FEWEST_CHOICES: usize = 80;
    let (mut position, mut choices) = (*position, usize::MAX);
    for _ in 0..MOVES {
        let (moves, is_check) = (position.legal_moves(), position.is_check());
        let own = if is_check { usize::MAX } else { moves.len() };
        let Some(&mv) = moves.iter().min_by_key(|mv| mv.captured().is_some()) else { return false };
        if own.saturating_mul(choices) < FEWEST_CHOICES {
            return false;
        }
        (position, choices) = (position.after(mv), own);
    }
    picture::walls_and_mate(&position) == (SquareSet::EMPTY, true)
}

/// The searches that were made already, since all games for one position ask the same.
pub(crate) struct Helpmates<'a> {
    deadline: Deadline<'a>,
    /// The last try that was made for each position, and what it found.
    tried: Mutex<FxHashMap<PackedPosition, (u32, Outcome)>>,
}

impl<'a> Helpmates<'a> {
    /// About 10 MB.
    const CAPACITY: usize = 30_000;

    pub fn new(deadline: Deadline<'a>) -> Helpmates<'a> {
        Helpmates { deadline, tried: Mutex::default() }
    }

    /// Searches with an effort that doubles from one `round` to the next. What it finds never
    /// depends on who asked before.
    pub fn find(&self, position: &Position, round: u32) -> Outcome {
        let last_try = round + TRIES_BEFORE_ROUND_0;
        // A line that needs no right serves for all. But en passant may parry the mate on the board.
        let bare =
            Position::unchecked(*position.board(), position.turn(), CastlingRights::NONE, None);
        match self.up_to(&bare, last_try) {
            Ok(line) if !line.is_empty() => Ok(line),
            _ => self.up_to(position, last_try),
        }
    }

    fn up_to(&self, position: &Position, last_try: u32) -> Outcome {
        let key = PackedPosition::new(position);
        let known = self.tried.lock().ok().and_then(|tried| tried.get(&key).cloned());
        let (mut number, mut outcome) = known.unwrap_or_else(|| (0, self.search(position, 0)));
        if number > last_try {
            return Err(Limit::Steps.into());
        }
        while number < last_try
            && matches!(outcome, Err(Halt::GaveUp(Limit::Steps | Limit::Memory)))
        {
            number += 1;
            outcome = self.search(position, number);
        }
        if outcome != Err(Limit::Time.into())
            && let Ok(mut tried) = self.tried.lock()
        {
            if tried.len() >= Helpmates::CAPACITY {
                tried.clear();
            }
            tried.insert(key, (number, outcome.clone()));
        }
        outcome
    }

    /// Each side in turn tries to mate, the one with the better prospects first.
    fn search(&self, position: &Position, number: u32) -> Outcome {
        if position.is_checkmate() {
            return Ok(Vec::new());
        }
        let mut winners = Color::ALL;
        winners.sort_by_key(|&winner| guide::estimate(position.board(), winner));
        let (mut positions, mut limit) = (0, None);
        for winner in winners {
            let mut effort = Effort::new(FIRST_STEPS << number, self.deadline);
            match helpmate::search(position, Guide::new(winner, number), &mut effort) {
                Ok(line) => return counted("dead", Ok(line)),
                Err(Halt::Refuted(met)) => positions += met,
                Err(Halt::GaveUp(own)) => limit = limit.max(Some(own)),
            }
        }
        let dead =
            || Halt::Refuted(death::account(position).unwrap_or(Death::Search { positions }));
        counted("dead", Err(limit.map_or_else(dead, Halt::GaveUp)))
    }
}
