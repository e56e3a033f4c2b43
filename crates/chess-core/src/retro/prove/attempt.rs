//! One randomized try at taking a node back to the initial array.
//!
//! It makes room, draws a plan and walks the men through it. Where that stalls, it gives up some of
//! the moves taken back, more after each failure in a row, and restarts from there.

use std::ops::Range;

use fastrand::Rng;
use itertools::Itertools;

use super::plan::Plan;
use super::room::{Aim, make_room};
use crate::Move;
use crate::retro::algo::Draw;
use crate::retro::analysis::{Facts, History, Inventory, Victim};
use crate::retro::model::{FateKind, Node, is_quiet};
use crate::retro::refute::{Context, TempoCache};
use crate::retro::work::{Effort, Limit};

/// The steps of the shortest attempt.
pub(super) const FIRST_STEPS: u64 = 500_000;
/// What each restart costs besides its searches.
const STEPS_TO_START: u64 = 1_000;
/// The most pawn moves and captures that the first failure gives up. Each further one doubles that.
const SETBACK: usize = 8;
const MOST_SETBACK_DOUBLINGS: u32 = 8;
/// After a walk through so many events, only one restart in so many aims at more room than the first.
const HEADWAY: usize = 4;
const AMBITION_ODDS: u8 = 4;
/// The squares that make a man free at first, and where it aims at more.
const FIRST_FREEDOM: usize = 6;
const FREEDOM: Range<usize> = 4..24;
/// The least patience in making room, and of a walk.
const ROOM_PATIENCE: usize = 128;
const WALK_PATIENCE: usize = 80;
/// How many histories are tried for a node, the last with regard to doors; and for the first node,
/// since making room again can cost as much as dozens of them.
const HISTORIES: u32 = 3;
const FIRST_HISTORIES: u32 = 11;
/// The captures and promotions beyond need that a history may start with. They save 6% of the
/// steps on hard positions.
const MOST_DETOURS: u8 = 7;
/// The steps within which a history with doors counts as quickly found.
const QUICK_HISTORY: u64 = 500_000;

pub(super) struct Attempt<'a> {
    cache: TempoCache,
    effort: Effort<'a>,
    /// The steps allowed in all.
    steps: u64,
    rng: Rng,
    /// Whether nothing has failed yet. Until then it keeps to the plain ways, which give short games.
    is_fresh: bool,
    /// Whether the last walk got far, so that the trouble was not a lack of room.
    had_room: bool,
    /// Whether every history has to let the men through their doors, however long that takes.
    is_thorough: bool,
    end: Node,
    /// The moves taken back, newest first, each with the node before it.
    trail: Vec<(Move, Node)>,
}

impl<'a> Attempt<'a> {
    pub fn new(end: Node, rng: Rng, steps: u64, context: &'a Context<'a>) -> Attempt<'a> {
        Attempt {
            cache: TempoCache::default(),
            effort: Effort::new(steps, context.deadline),
            steps,
            rng,
            is_fresh: true,
            had_room: true,
            is_thorough: false,
            end,
            trail: Vec::new(),
        }
    }

    /// This attempt, for a node that has few histories with doors and many without. It gives up at
    /// once if one is found quickly, since other attempts do better there.
    pub fn thorough(self) -> Attempt<'a> {
        Attempt { is_thorough: true, ..self }
    }

    /// The moves of a game, oldest first, unless the steps run out or it stops being wanted.
    pub fn run(mut self, is_wanted: impl Fn() -> bool) -> Option<Vec<Move>> {
        let (mut failures, mut record) = (0u32, 0);
        while is_wanted() {
            self.advance().ok()?;
            if self.node().is_initial() {
                return Some(self.trail.iter().rev().map(|&(mv, _)| mv).collect());
            }
            self.is_fresh = false;
            let events = self.trail.iter().filter(|&&(mv, _)| !is_quiet(mv)).count();
            failures = if events > record { 0 } else { failures + 1 };
            record = record.max(events);
            let setback = self.rng.within(..=SETBACK << failures.min(MOST_SETBACK_DOUBLINGS));
            self.give_up(setback);
            if self.trail.is_empty() {
                (failures, record) = (0, 0);
            }
        }
        None
    }

    fn node(&self) -> Node {
        self.trail.last().map_or(self.end, |&(_, node)| node)
    }

    fn advance(&mut self) -> Result<(), Limit> {
        self.effort.spend(STEPS_TO_START)?;
        let (node, aim) = (self.node(), self.aim());
        let moves = make_room(node, aim, &mut self.cache, &mut self.rng, &mut self.effort)?;
        self.take_back(moves);
        let (node, patience) = (self.node(), (WALK_PATIENCE * self.scale()) << self.rng.u8(..3));
        if node.is_initial() {
            return Ok(());
        }
        let moves = match self.plan()? {
            Some(plan) => plan.follow(node, patience, &mut self.rng, &mut self.effort)?,
            None => Vec::new(),
        };
        self.had_room = moves.iter().filter(|&&mv| !is_quiet(mv)).count() >= HEADWAY;
        self.take_back(moves);
        Ok(())
    }

    /// Longer attempts make both more searches and longer ones.
    fn scale(&self) -> usize {
        (self.steps / FIRST_STEPS).max(1).isqrt() as usize
    }

    fn aim(&mut self) -> Aim {
        let is_modest = self.is_fresh || (self.had_room && self.rng.u8(..AMBITION_ODDS) > 0);
        Aim {
            freedom: if is_modest { FIRST_FREEDOM } else { self.rng.within(FREEDOM) },
            frees_all: !is_modest && self.rng.bool(),
            patience: (ROOM_PATIENCE * self.scale()) << self.rng.u8(..5),
        }
    }

    /// A plan for one of a few histories. Only after some have shut men out does it ask for one
    /// whose doors open in time, which is costlier to find.
    fn plan(&mut self) -> Result<Option<Plan>, Limit> {
        let (mut node, rng, effort) = (self.node(), &mut self.rng, &mut self.effort);
        let mut cases = node.givens.fates.cases().collect_vec();
        rng.mix(&mut cases);
        let facts = cases.into_iter().find_map(|case| {
            node.givens.fates = case;
            Facts::with_fates(&node.to_problem()).ok()
        });
        let Some(facts) = facts else { return Ok(None) };
        for tries in 1..=if self.is_fresh { FIRST_HISTORIES } else { HISTORIES } {
            let steps = self.steps >> if self.is_thorough { 1 } else { rng.u8(2..7) };
            let detours =
                if self.is_thorough || (self.is_fresh && tries == 1) { 0 } else { MOST_DETOURS };
            let heeds_doors = self.is_thorough || tries % HISTORIES == 0;
            let inventory =
                if heeds_doors { Inventory::with_doors(&facts) } else { Inventory::new(&facts) };
            let spent = effort.spent();
            let history = if self.is_thorough && self.is_fresh {
                // Restarts would go through the same dead ends again and again.
                let history = inventory.search(effort, &mut |_| true).ok();
                if effort.spent() - spent < QUICK_HISTORY {
                    return Err(Limit::Steps);
                }
                history
            } else {
                inventory.sample(steps, detours, rng, effort)?
            };
            effort.check()?;
            let history = match history {
                Some(history) if needs_en_passant(&node, &history) => continue,
                Some(history) => history,
                // That shows only that the search was too short.
                None if heeds_doors && effort.spent() - spent >= steps => continue,
                None => break,
            };
            // A history that was hard to find is not given up lightly.
            let steps = (effort.spent() - spent) / 2;
            if let Some(plan) = Plan::new(&node, &history, steps, rng, effort)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    fn take_back(&mut self, moves: Vec<Move>) {
        self.trail.extend(self.node().back_through(moves));
    }

    /// Puts back so many events, and the quiet moves taken back after those that remain.
    fn give_up(&mut self, events: usize) {
        let kept =
            self.trail.iter().enumerate().filter(|(_, (mv, _))| !is_quiet(*mv)).nth_back(events);
        self.trail.truncate(kept.map_or(0, |(index, _)| index + 1));
    }
}

/// Whether a pawn of a history is taken beside his given square. No plan has such a capture.
fn needs_en_passant(node: &Node, history: &History) -> bool {
    history.captures.iter().any(|capture| {
        let Victim::Pawn(prey) = capture.victim else { return false };
        let given = node.givens.fates.square(FateKind::Captured, history.routes[prey].origin());
        given.is_some_and(|square| square != capture.to)
    })
}
