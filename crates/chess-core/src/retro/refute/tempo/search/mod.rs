//! The search through the sketches before a node.
//!
//! Its order is a matter of [weights](super::weights) and [hunches](super::hunches). Run to its end,
//! it reaches every sketch that the sieve lets pass, or one that holds it.
//!
//! The prover runs it too, with guesses in the sieve and lines that it abandons. Those are its type's
//! parameters, so the refuter, which takes the defaults, cannot be handed such a search.

mod arrival;

use fastrand::Rng;

use super::agenda::Agenda;
use super::backtracking::{Backtracking, Exhaustive};
use super::hunches::Hunches;
use super::lore::Lore;
use super::novelty::Novelty;
use super::visits::{Lead, Task, Visit, Visits};
use super::weights::{DOUBT, Weights};
use crate::Role;
use crate::retro::analysis::{Action, Sketch};
use crate::retro::model::{Node, VICTIMS};
use crate::retro::refute::sieve::{Guesses, NoGuesses};
use crate::retro::work::{Effort, Halt, Limit};

/// By our estimates. The allocator takes nearly twice that.
const MOST_BYTES: usize = 95 << 20;

pub(crate) struct Search<'a, G = NoGuesses, B = Exhaustive> {
    weights: Weights,
    pub rng: Rng,
    pub backtracking: B,
    lore: &'a mut Lore<G>,
    visits: Visits,
    agenda: Agenda<Lead>,
    hunches: Hunches,
    novelty: Novelty,
    /// How many visits [`Search::next`] has handed out.
    shown: usize,
    /// Whether to go on from a sketch with room.
    pub(super) leaves_room: bool,
}

impl Search<'_> {
    /// Ends the search, and keeps in the lore the sketches that it has found dead.
    pub(super) fn conclude(self) {
        self.lore.dead_count += self.visits.bury(&mut self.lore.dead);
    }
}

impl<'a, G: Guesses, B: Backtracking> Search<'a, G, B> {
    pub fn new(
        root: &Node,
        weights: Weights,
        seed: u64,
        lore: &'a mut Lore<G>,
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        let mut search = Search {
            weights,
            rng: Rng::with_seed(seed),
            backtracking: B::default(),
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

    /// Makes all leads of a group in the agenda dearer.
    pub fn raise(&mut self, jam: usize, cost: u32) {
        self.agenda.raise(jam, cost);
    }

    /// Puts a lead back on the agenda.
    pub fn resume(&mut self, lead: Lead) {
        self.add_leads(lead.visit, [(lead.toll, lead)]);
    }

    /// Drops a lead, since the visit `holder` holds what it gave or would give.
    fn drop_for(&mut self, lead: Lead, holder: u32) {
        if lead.visit != holder {
            self.visits.refer(lead.visit, holder);
            self.backtracking.note_dropped(lead, holder as usize);
        }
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
        let counts = |&visit: &u32| !self.backtracking.is_abandoned(visit as usize);
        if !counts(&lead.visit) {
            return Ok(());
        }
        if let Some(better) = visit.outdone_by.filter(counts) {
            self.drop_for(lead, better);
            return Ok(());
        }
        if let Task::Retract(action) = lead.task
            && let Some(cost) = self.backtracking.postponement(visit.jam, action, &mut self.rng)
        {
            self.resume(Lead { toll: lead.toll.saturating_add(cost), ..lead });
            return Ok(());
        }
        match lead.task {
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
            self.resume(Lead { toll, task: Task::Insist(action), ..lead });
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
