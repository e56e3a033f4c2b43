//! One seeded try at taking a node back to the initial array.
//!
//! It unlocks, writes a script and follows it. Where that stalls, it gives up some of the moves
//! taken back, more after each failure in a row, and starts afresh from there.

use fastrand::Rng;

use super::script::Script;
use super::unlock::unlock;
use super::walk::{self, is_event};
use crate::Move;
use crate::retro::context::Context;
use crate::retro::effort::{Effort, Exhausted};
use crate::retro::history::{Inventory, Order};
use crate::retro::node::Node;
use crate::retro::refute::facts::Facts;

pub(super) struct Attempt<'a> {
    context: &'a Context<'a>,
    effort: Effort<'a>,
    /// The steps allowed in all.
    steps: u64,
    rng: Rng,
    end: Node,
    /// The moves taken back, newest first, each with the node before it.
    trail: Vec<(Move, Node)>,
}

impl<'a> Attempt<'a> {
    pub fn new(end: Node, seed: u64, steps: u64, context: &'a Context<'a>) -> Attempt<'a> {
        let (effort, rng) = (Effort::new(steps, context), Rng::with_seed(seed));
        Attempt { context, effort, steps, rng, end, trail: Vec::new() }
    }

    /// The moves of a game, oldest first.
    pub fn run(mut self) -> Result<Vec<Move>, Exhausted> {
        let (mut failures, mut record) = (0u32, 0);
        for leg in 0.. {
            self.advance(leg)?;
            if self.node().is_initial() {
                break;
            }
            let events = self.trail.iter().filter(|&&(mv, _)| is_event(mv)).count();
            failures = if events > record { 0 } else { failures + 1 };
            record = record.max(events);
            let setback = self.rng.usize(..=2 << failures.min(8));
            self.give_up(setback);
            if self.trail.is_empty() {
                (failures, record) = (0, 0);
            }
        }
        Ok(self.trail.iter().rev().map(|&(mv, _)| mv).collect())
    }

    fn node(&self) -> Node {
        self.trail.last().map_or(self.end, |&(_, node)| node)
    }

    fn advance(&mut self, leg: u32) -> Result<(), Exhausted> {
        self.effort.spend(1000)?;
        let scale = (self.steps / super::FIRST_STEPS).isqrt() as usize;
        let thorough = leg > 0 && self.rng.bool();
        let patience = (32 * scale) << self.rng.u8(..4);
        let moves = unlock(
            &self.node(),
            thorough,
            patience,
            &mut self.rng,
            &mut self.effort,
            self.context,
        )?;
        self.take_back(moves);
        if self.node().is_initial() {
            return Ok(());
        }
        if let Some(script) = self.script()? {
            let patience = (100 * scale) << self.rng.u8(..3);
            let moves =
                walk::follow(&self.node(), &script, patience, &mut self.rng, &mut self.effort)?;
            self.take_back(moves);
        }
        Ok(())
    }

    fn script(&mut self) -> Result<Option<Script>, Exhausted> {
        const DRAFTS: u32 = 16;
        let node = self.node();
        let Ok(facts) = Facts::deduce(&node.to_problem()) else { return Ok(None) };
        let mut effort = Effort::new(self.steps / 4, self.context);
        let plan =
            Inventory::new(&facts)
                .sample(Order::random(self.rng.fork()), &mut effort, &mut |_| true);
        self.effort.spend(effort.spent())?;
        let Some(plan) = plan else { return Ok(None) };
        let script = Script::write(&node, &plan, DRAFTS, &mut self.rng, &mut self.effort);
        script
    }

    fn take_back(&mut self, moves: Vec<Move>) {
        for mv in moves {
            let before = self.node().retract(mv).expect("the searches take back only legal moves");
            self.trail.push((mv, before));
        }
    }

    /// Puts back so many events, and the quiet moves taken back after those that remain.
    fn give_up(&mut self, events: usize) {
        let kept =
            self.trail.iter().enumerate().filter(|(_, (mv, _))| is_event(*mv)).nth_back(events);
        self.trail.truncate(kept.map_or(0, |(index, _)| index + 1));
    }
}
