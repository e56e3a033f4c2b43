//! What all questions about one query share.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::known_games::KnownGames;
use super::options::Options;
use super::quota::Quota;
use crate::retro::model::{Cut, Fate, Key, MovePattern, Query, Reason};
use crate::retro::refute::Context;
use crate::retro::work::Monitor;

/// A few megabytes.
const MOST_REASONS: usize = 20_000;

#[derive(Clone)]
pub(super) struct Inquiry<'a> {
    pub query: &'a Query,
    pub options: Options,
    pub quota: Quota,
    pub context: &'a Context<'a>,
    /// Games for similar diagrams, from which a trial may borrow its own.
    pub known_games: Option<&'a KnownGames>,
    /// The refutations that took a search.
    hard_won: Arc<Mutex<FxHashMap<Key, Reason>>>,
    /// How many single moves before the diagram its trials are.
    depth: usize,
}

impl<'a> Inquiry<'a> {
    pub fn new(query: &'a Query, options: Options, context: &'a Context<'a>) -> Inquiry<'a> {
        let quota = Quota::new(&options, query, 0);
        Inquiry {
            query,
            options,
            quota,
            context,
            known_games: None,
            hard_won: Arc::default(),
            depth: 0,
        }
    }

    /// The same, for the trials of a position so many single moves before the diagram.
    pub fn earlier(&self, depth: usize) -> Inquiry<'a> {
        Inquiry { depth, ..self.clone() }
    }

    pub fn monitor(&self) -> &Monitor {
        self.context.deadline.monitor
    }

    pub fn is_over(&self) -> bool {
        self.context.is_over()
    }

    /// Whether last moves are asked for on their own. A retractor lists only its solutions.
    pub fn asks_last_moves(&self) -> bool {
        self.options.last_moves > 0 && self.query.retracted().is_none()
    }

    /// The limit that is to blame for work that is left.
    pub fn cause_of_haste(&self) -> Cut {
        if self.monitor().is_stopped() { Cut::Stopped } else { Cut::Time }
    }

    /// Whether the last move of one position is all that is asked. Each is then tested anyway, so
    /// the position's own retraction can wait, unless it is to spare the prover a turn.
    pub fn starts_from_last_moves(&self) -> bool {
        let (options, query) = (&self.options, self.query);
        (options.last_moves == 1 && !options.prove && !options.has_other_questions())
            && query.is_one_position()
            && query.stipulation.is_none()
    }

    /// What is given of the moves before the last `depth`.
    pub fn last(&self, depth: usize) -> &'a [MovePattern] {
        self.query.last.get(self.depth + depth..).unwrap_or_default()
    }

    /// The fates that a game has to fit. They name the men by their squares in the diagram, so an
    /// earlier position has only those that its node carries.
    pub fn fates(&self) -> &'a [Fate] {
        if self.depth == 0 { &self.query.fates } else { &[] }
    }

    /// Whether to keep a reason that the least effort gave. Those may take only half of the room.
    pub fn is_worth_keeping(&self, reason: &Reason) -> bool {
        use Reason::{Cage, CostlyCage, Doors, Fates, FiftyMoves, History, Retraction};
        matches!(
            reason,
            History { .. }
                | Doors { .. }
                | Fates { .. }
                | Cage { .. }
                | CostlyCage { .. }
                | Retraction { .. }
                | FiftyMoves { .. }
        ) && self.hard_won.lock().is_ok_and(|reasons| 2 * reasons.len() < MOST_REASONS)
    }

    /// Keeps a reason for the explanation, while there is space.
    pub fn remember(&self, key: Key, reason: Reason) {
        if let Ok(mut reasons) = self.hard_won.lock()
            && reasons.len() < MOST_REASONS
        {
            reasons.insert(key, reason);
        }
    }

    pub fn hard_won(&self) -> FxHashMap<Key, Reason> {
        self.hard_won.lock().map(|reasons| reasons.clone()).unwrap_or_default()
    }
}
