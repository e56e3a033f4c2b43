//! The search through the sketches before a node.
//!
//! Its order is a matter of [weights](super::weights) and [hunches](super::hunches). Run to its end,
//! it reaches every sketch that the sieve lets pass, or one that holds it.

mod arrival;

use fastrand::Rng;

use super::agenda::Agenda;
use super::hunches::Hunches;
use super::lore::Lore;
use super::novelty::Novelty;
use super::visits::{Lead, Task, Visit, Visits};
use super::weights::{BLAME, CONDEMNATION, DOUBT, MISS, MOST_MISSES, Weights};
use crate::Role;
use crate::retro::analysis::{Action, Sketch};
use crate::retro::model::{Node, VICTIMS};
use crate::retro::work::{Effort, Halt, Limit};

/// By our estimates. The allocator takes nearly twice that.
const MOST_BYTES: usize = 95 << 20;

pub(crate) struct Search<'a> {
    weights: Weights,
    rng: Rng,
    lore: &'a mut Lore,
    visits: Visits,
    agenda: Agenda<Lead>,
    hunches: Hunches,
    novelty: Novelty,
    /// How many visits [`Search::next`] has handed out.
    shown: usize,
    /// Whether to go on from a sketch with room.
    pub(super) leaves_room: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        root: &Node,
        weights: Weights,
        seed: u64,
        lore: &'a mut Lore,
        effort: &mut Effort,
    ) -> Result<Search<'a>, Limit> {
        let mut search = Search {
            weights,
            rng: Rng::with_seed(seed),
            lore,
            visits: Visits::default(),
            agenda: Agenda::new(weights.rates),
            hunches: Hunches::default(),
            novelty: Novelty::default(),
            shown: 0,
            leaves_room: true,
        };
        let sketch = Sketch::of(root);
        if search.lore.sieve.test(&sketch, effort) != Err(Halt::Refuted(())) {
            search.visit(sketch, None, effort)?;
        }
        Ok(search)
    }

    pub fn visits(&self) -> &[Visit] {
        &self.visits.list
    }

    /// The number of the next new visit, or `None` if there is no other.
    pub fn next(&mut self, effort: &mut Effort) -> Result<Option<usize>, Limit> {
        while self.shown == self.visits.list.len() {
            let Some((jam, lead)) = self.agenda.pop() else { return Ok(None) };
            if self.visits.size() + self.novelty.size() + self.lore.size() > MOST_BYTES {
                return Err(Limit::Memory);
            }
            let spent = effort.spent();
            self.follow(lead, effort)?;
            self.visits.list[lead.visit as usize].pending -= 1;
            self.agenda.charge(jam, effort.spent() - spent);
        }
        self.shown += 1;
        Ok(Some(self.shown - 1))
    }

    /// Counts work that was done elsewhere for a visit, in vain.
    pub fn charge(&mut self, visit: usize, steps: u64) {
        self.agenda.charge(self.visits.list[visit].jam, steps);
    }

    /// Strikes a visit that real men could not get to. If that happens often after one jam, they
    /// probably cannot get all over its clouds, and then the visit before is struck.
    pub fn miss(&mut self, visit: usize) {
        let Some((parent, _)) = self.visits.list[visit].link else { return self.strike(visit) };
        let before = &self.visits.list[parent as usize];
        let misses = self.hunches.misses.entry(before.jam).or_default();
        *misses += 1;
        let is_false = *misses > MOST_MISSES && before.link.is_some() && self.rng.bool();
        self.agenda.raise(before.jam, MISS);
        self.strike(if is_false { parent as usize } else { visit });
    }

    /// Gives up a visit and all that were reached through it. The search then proves nothing.
    fn strike(&mut self, visit: usize) {
        if let Some((parent, action)) = self.visits.list[visit].link {
            self.hunches.blame(self.visits.list[parent as usize].jam, action);
        }
        for lead in self.visits.strike(visit) {
            self.add_leads(lead.visit, [(lead.toll, lead)]);
        }
    }

    /// Strikes a visit, and makes all others of its jam suspect.
    pub fn condemn(&mut self, visit: usize) {
        let jam = self.visits.list[visit].jam;
        *self.hunches.condemnations.entry(jam).or_default() += 1;
        self.agenda.raise(jam, CONDEMNATION);
        self.strike(visit);
    }

    /// How many visits of the same jam were condemned.
    pub fn suspicion(&self, visit: usize) -> u32 {
        self.hunches.condemnations.get(&self.visits.list[visit].jam).copied().unwrap_or(0)
    }

    pub fn is_struck(&self, visit: usize) -> bool {
        self.visits.list[visit].is_struck
    }

    /// Ends the search, and keeps in the lore the sketches that it has found dead.
    pub(super) fn conclude(self) {
        self.lore.dead_count += self.visits.bury(&mut self.lore.dead);
    }

    fn add_leads(&mut self, visit: u32, leads: impl IntoIterator<Item = (u16, Lead)>) {
        let visit = &mut self.visits.list[visit as usize];
        let leads =
            leads.into_iter().map(|(cost, lead)| (cost.saturating_add(visit.staleness), lead));
        self.agenda.extend(visit.jam, leads.inspect(|_| visit.pending += 1));
    }

    fn follow(&mut self, lead: Lead, effort: &mut Effort) -> Result<(), Limit> {
        effort.spend(3)?;
        let visit = &self.visits.list[lead.visit as usize];
        if visit.is_struck {
            return Ok(());
        }
        if let Some(better) = visit.outdone_by.filter(|&it| !self.is_struck(it as usize)) {
            self.visits.refer(lead, better);
            return Ok(());
        }
        match lead.task {
            Task::Retract(action) if self.hunches.distrusts(visit.jam, action, &mut self.rng) => {
                let toll = lead.toll.saturating_add(BLAME);
                self.add_leads(lead.visit, [(toll, Lead { toll, ..lead })]);
                Ok(())
            }
            Task::Retract(action) | Task::Insist(action) => self.retract(lead, action, effort),
            Task::Survey => self.survey(lead, effort),
            Task::FindGraves => self.find_graves(lead, &VICTIMS, effort),
            Task::FindUnlikelyGraves(victim) => self.find_graves(lead, &[victim], effort),
        }
    }

    fn retract(&mut self, lead: Lead, action: Action, effort: &mut Effort) -> Result<(), Limit> {
        let (visit, sieve) = (&self.visits.list[lead.visit as usize], &mut self.lore.sieve);
        if visit.outline.is_some_and(|outline| sieve.has_barred(outline, action)) {
            return Ok(());
        }
        let sketch = visit.sketch.unpack();
        let mut earlier = Vec::new();
        if let Some(outline) = visit.outline
            && !sieve.allows(&sketch, outline, action, effort)?
        {
            self.hunches.note(sketch.head_count(), action, true);
            return Ok(());
        }
        sketch.retract(action, self.weights.roaming(), &mut sieve.outlines, &mut earlier);
        effort.spend(10 + 5 * earlier.len() as u64)?;
        let (mut has_failed, mut is_in_doubt) = (!earlier.is_empty(), false);
        for before in earlier {
            if action.is_event() {
                match self.lore.sieve.test(&before, effort) {
                    Err(Halt::Refuted(())) => continue,
                    Err(Halt::GaveUp(_)) if lead.task == Task::Retract(action) => {
                        (has_failed, is_in_doubt) = (false, true);
                        continue;
                    }
                    Ok(()) | Err(Halt::GaveUp(_)) => {}
                }
            }
            has_failed = false;
            self.visit(before, Some((lead, action)), effort)?;
        }
        self.hunches.note(sketch.head_count(), action, has_failed);
        if is_in_doubt {
            let toll = lead.toll.saturating_add(DOUBT);
            self.add_leads(lead.visit, [(toll, Lead { toll, task: Task::Insist(action), ..lead })]);
        }
        Ok(())
    }

    fn find_graves(
        &mut self,
        lead: Lead,
        victims: &[Role],
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        effort.spend(12)?;
        let visit = &self.visits.list[lead.visit as usize];
        let (sketch, mut leads) = (visit.sketch.unpack(), Vec::new());
        let (specimen, haunts, head_count) =
            (sketch.specimen().zip(visit.outline), sketch.haunts(), sketch.head_count());
        for &victim in victims {
            let record = self.hunches.graves(head_count, victim.of(sketch.solid.turn));
            let mut squares = haunts;
            if lead.task == Task::FindGraves && squares.intersects(record.unlikely()) {
                squares -= record.unlikely();
                let task = Task::FindUnlikelyGraves(victim);
                leads
                    .push((lead.toll.saturating_add(self.weights.unlikely), Lead { task, ..lead }));
            }
            let spent = effort.spent();
            let graves = match &specimen {
                Some((node, outline)) => {
                    self.lore.sieve.graves((node, *outline), victim, squares, effort)?
                }
                None => squares,
            };
            if effort.spent() > spent {
                record.note(squares - graves, graves - sketch.solid.board.occupied());
            }
            for action in sketch.uncaptures(self.weights.roaming(), victim, graves) {
                let task = Task::Retract(action);
                leads.push((lead.toll.saturating_add(self.rng.u16(..3)), Lead { task, ..lead }));
            }
        }
        self.add_leads(lead.visit, leads);
        Ok(())
    }
}
