//! One seeded try at taking a node back to the initial array.
//!
//! It unlocks, writes a script and follows it. Where that stalls, it gives up some of the moves
//! taken back, more after each failure in a row, and starts afresh from there.

use fastrand::Rng;

use super::events::is_event;
use super::experience::Experience;
use super::script::Script;
use super::unlock::{Aim, unlock};
use super::walk::{self, Pace};
use super::weights::{effort, retry};
use crate::Move;
use crate::retro::algo::Draw;
use crate::retro::analysis::{Facts, Inventory};
use crate::retro::model::Node;
use crate::retro::refute::Context;
use crate::retro::work::{Effort, Limit};

pub(super) struct Attempt<'a> {
    experience: Experience<'a>,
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
    pub fn new(end: Node, seed: u64, steps: u64, context: &'a Context<'a>) -> Attempt<'a> {
        let (effort, rng) = (Effort::new(steps, context.deadline), Rng::with_seed(seed));
        Attempt {
            experience: Experience::new(context),
            effort,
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
            let events = self.trail.iter().filter(|&&(mv, _)| is_event(mv)).count();
            failures = if events > record { 0 } else { failures + 1 };
            record = record.max(events);
            let setback =
                self.rng.within(..=retry::SETBACK << failures.min(retry::MOST_SETBACK_DOUBLINGS));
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
        self.effort.spend(effort::PER_START)?;
        let (node, aim) = (self.node(), self.aim());
        let moves = unlock(node, aim, &mut self.experience, &mut self.rng, &mut self.effort)?;
        self.take_back(moves);
        let (node, pace) = (self.node(), self.pace());
        if node.is_initial() {
            return Ok(());
        }
        match self.script()? {
            Some(script) => {
                let moves = walk::follow(node, &script, pace, &mut self.rng, &mut self.effort)?;
                let events = moves.iter().filter(|&&mv| is_event(mv)).count();
                self.had_room = events >= retry::HEADWAY;
                self.take_back(moves);
            }
            None => {
                self.had_room = false;
                self.experience.note_no_script(&node);
            }
        }
        Ok(())
    }

    /// Longer attempts make both more searches and longer ones.
    fn scale(&self) -> usize {
        (self.steps / effort::FIRST_STEPS).max(1).isqrt() as usize
    }

    fn aim(&mut self) -> Aim {
        let is_modest = self.is_fresh || (self.had_room && self.rng.u8(..retry::AMBITION_ODDS) > 0);
        Aim {
            ample: if is_modest { retry::FIRST_AMPLE } else { self.rng.within(retry::AMPLE) },
            frees_all: !is_modest && self.rng.bool(),
            patience: (retry::UNLOCK_PATIENCE * self.scale()) << self.rng.u8(..5),
        }
    }

    fn pace(&mut self) -> Pace {
        let lingers = !self.is_fresh && self.rng.u8(..retry::LINGERING_ODDS) == 0;
        Pace {
            patience: (retry::WALK_PATIENCE * self.scale()) << self.rng.u8(..3),
            lingering: if lingers { self.rng.within(..retry::MOST_LINGERING) } else { 0 },
        }
    }

    /// A script for one of a few histories. Only after some have shut men out does it ask for one
    /// whose doors open in time, which is dearer to find.
    fn script(&mut self) -> Result<Option<Script>, Limit> {
        let node = self.node();
        let Ok(facts) = Facts::deduce(&node.to_problem()) else { return Ok(None) };
        let (rng, effort) = (&mut self.rng, &mut self.effort);
        for tries in 1..=if self.is_fresh { retry::FIRST_HISTORIES } else { retry::HISTORIES } {
            let steps = self.steps >> if self.is_thorough { 1 } else { rng.u8(2..7) };
            let detours = if self.is_thorough || (self.is_fresh && tries == 1) {
                0
            } else {
                retry::MOST_DETOURS
            };
            let heeds_doors = self.is_thorough || tries % retry::HISTORIES == 0;
            let inventory =
                if heeds_doors { Inventory::with_doors(&facts) } else { Inventory::new(&facts) };
            let spent = effort.spent();
            let plan = if self.is_thorough && self.is_fresh {
                // Restarts would go through the same dead ends again and again.
                let plan = inventory.search(effort, &mut |_| true).ok();
                if effort.spent() - spent < retry::QUICK_HISTORY {
                    return Err(Limit::Steps);
                }
                plan
            } else {
                inventory.sample(steps, detours, rng, effort)?
            };
            effort.check()?;
            let plan = match plan {
                Some(plan) => plan,
                // That shows only that the search was too short.
                None if heeds_doors && effort.spent() - spent >= steps => continue,
                None => break,
            };
            // A history that was hard to find is not given up lightly.
            let steps = (effort.spent() - spent) / 2;
            if let Some(script) = Script::write(&node, &plan, steps, rng, effort)? {
                return Ok(Some(script));
            }
        }
        Ok(None)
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
