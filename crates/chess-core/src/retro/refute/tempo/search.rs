//! The search through the sketches before a node.
//!
//! Its order is a matter of [weights](super::weights) and [hunches](super::hunches). Run to its end,
//! it reaches every sketch that the sieve lets pass, or one that holds it.

use fastrand::Rng;

use super::agenda::Agenda;
use super::hunches::Hunches;
use super::lore::Lore;
use super::shelf::{Clouds, label};
use super::visits::{Lead, Task, Visit, Visits};
use super::weights::{BLAME, CONDEMNATION, DOUBT, Weights};
use crate::retro::algo::fingerprint;
use crate::retro::analysis::{Action, Leisure, Sketch};
use crate::retro::model::{Node, VICTIMS};
use crate::retro::work::{Effort, Halt, Limit};
use crate::{Color, Move, Role, SquareSet};

const MOST_BYTES: usize = 110 << 20;

pub(crate) struct Search<'a> {
    weights: Weights,
    rng: Rng,
    lore: &'a mut Lore,
    visits: Visits,
    agenda: Agenda<Lead>,
    hunches: Hunches,
    /// How many visits [`Search::next`] has handed out.
    shown: usize,
    /// The squares of the first node's men.
    first_squares: SquareSet,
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
            shown: 0,
            first_squares: root.board.occupied(),
            leaves_room: true,
        };
        let sketch = Sketch::of(root);
        if search.lore.sieve.test(&sketch, false, effort) != Err(Halt::Refuted(())) {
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
            if self.visits.size() + self.lore.size() > MOST_BYTES {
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

    /// Gives up a visit and all that were reached through it. The search then proves nothing.
    pub fn strike(&mut self, visit: usize) {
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
        self.agenda.extend(visit.jam, leads.into_iter().inspect(|_| visit.pending += 1));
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
            Task::FindGraves(victim) | Task::FindUnlikelyGraves(victim) => {
                self.find_graves(lead, victim, effort)
            }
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
        sketch.retract(action, self.weights.ample, &mut sieve.outlines, &mut earlier);
        effort.spend(10 + 5 * earlier.len() as u64)?;
        let (mut has_failed, mut is_in_doubt) = (!earlier.is_empty(), false);
        for before in earlier {
            if action.is_event() {
                match self.lore.sieve.test(&before, self.weights.tries_doors, effort) {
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

    fn find_graves(&mut self, lead: Lead, victim: Role, effort: &mut Effort) -> Result<(), Limit> {
        effort.spend(8)?;
        let sketch = self.visits.list[lead.visit as usize].sketch.unpack();
        let (record, mut squares) = (self.hunches.graves(&sketch, victim), sketch.haunts());
        let mut leads = Vec::new();
        if lead.task == Task::FindGraves(victim) && squares.intersects(record.unlikely()) {
            squares -= record.unlikely();
            leads.push((
                lead.toll.saturating_add(self.weights.unlikely),
                Lead { task: Task::FindUnlikelyGraves(victim), ..lead },
            ));
        }
        let spent = effort.spent();
        let graves = self.lore.sieve.graves(&sketch, victim, squares, effort)?;
        if effort.spent() > spent {
            record.note(squares - graves, graves - sketch.solid.board.occupied());
        }
        for action in sketch.uncaptures(self.weights.ample, victim, graves) {
            leads.push((
                lead.toll.saturating_add(self.rng.u16(..3)),
                Lead { task: Task::Retract(action), ..lead },
            ));
        }
        self.add_leads(lead.visit, leads);
        Ok(())
    }

    /// Makes a visit of a sketch, unless it is dead or another holds it.
    fn visit(
        &mut self,
        sketch: Sketch,
        link: Option<(Lead, Action)>,
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        let mut leisure = sketch.at_leisure(self.weights.ample);
        if let Some((lead, _)) = link.filter(|_| !leisure.is_calm) {
            // A king who has stepped into check only seems to be out.
            leisure.strays = leisure.strays.max(self.visits.list[lead.visit as usize].strays);
        }
        let spread = leisure.spread.filter(|_| link.is_some());
        let sketch = if spread.is_some() { &leisure.sketch } else { &sketch };
        let (label, clouds) = (label(&leisure), Clouds::of(sketch, &leisure));
        let (holder, rivals) = self.visits.holder(&label, &clouds);
        effort.spend(30 + (rivals + self.lore.dead.count(&label)) as u64 / 4)?;
        if let (Some(holder), Some((lead, _))) = (holder, link) {
            self.visits.refer(lead, holder);
            return Ok(());
        }
        if self.lore.dead.holder(&label, &clouds, |()| true).is_some()
            || (leisure.has_room() && !self.lore.sieve.opens(&leisure.sketch, effort)?)
        {
            return Ok(());
        }
        let is_open = sketch.may_be_initial() || (leisure.has_room() && leisure.strays == 0);
        let is_last = is_open || (leisure.has_room() && !self.leaves_room);
        let visit = Visit {
            sketch: sketch.pack(),
            link: link.map(|(lead, action)| (lead.visit, action)),
            spread,
            strays: leisure.strays,
            has_room: leisure.has_room(),
            is_calm: leisure.is_calm,
            is_open,
            jam: self.jam(&leisure),
            outline: self.lore.sieve.outline(sketch),
            pending: is_last.into(),
            outdone_by: None,
            is_struck: false,
            shadowed: Vec::new(),
        };
        let (number, outline) = (self.visits.list.len() as u32, visit.outline);
        let pawns = sketch.solid.board.men_on(sketch.solid.board.by_role(Role::Pawn));
        let things = pawns.map(|pawn| fingerprint((visit.jam, pawn)));
        let things = things.chain([fingerprint((visit.jam, sketch.solid.turn, &clouds))]);
        let staleness = self.weights.repetition * self.hunches.sight(things);
        self.visits.add(visit, label, clouds);
        if !is_last {
            let lead = |toll, task| Lead { visit: number, toll, task };
            let toll = link.map_or(0, |(lead, _)| lead.toll);
            let leads = self.tasks(sketch, &leisure, outline).into_iter();
            let leads: Vec<_> = leads
                .map(|(own, extra, task)| {
                    (
                        toll.saturating_add(own + extra + staleness),
                        lead(toll.saturating_add(own), task),
                    )
                })
                .collect();
            let count = leads.len() as u64;
            self.add_leads(number, leads);
            effort.spend(20 + count)?;
        }
        Ok(())
    }

    /// All that is to be done from a sketch, each with its toll and a cost that is not passed on.
    fn tasks(
        &mut self,
        sketch: &Sketch,
        leisure: &Leisure,
        outline: Option<usize>,
    ) -> Vec<(u16, u16, Task)> {
        let (weights, head_count) = (self.weights, sketch.head_count());
        let mut actions = sketch.actions(weights.ample);
        actions.retain(|&action| {
            !outline.is_some_and(|outline| self.lore.sieve.has_barred(outline, action))
        });
        let retract = |action: Action| {
            let toll = match action {
                Action::Exact(_, Move::Castle(_)) => weights.idle,
                _ if action.victim().is_some() => weights.uncapture,
                _ if action.is_event() => weights.step,
                _ => 0,
            };
            (
                toll,
                weights.failure * self.hunches.failures(head_count, action) + self.rng.u16(..2),
                Task::Retract(action),
            )
        };
        let is_idle = leisure.is_calm && leisure.can_wait[sketch.solid.turn];
        let toll = if is_idle { weights.idle } else { weights.uncapture };
        actions
            .into_iter()
            .map(retract)
            .chain(VICTIMS.map(|victim| (toll, 1, Task::FindGraves(victim))))
            .collect()
    }

    /// The group in the agenda of the sketches with these men shut in, and this material.
    fn jam(&mut self, leisure: &Leisure) -> usize {
        let (board, material, weights) =
            (&leisure.sketch.solid.board, leisure.sketch.material(), self.weights);
        let stuck = board.occupied() - board.by_role(Role::Pawn);
        let cramps =
            Color::ALL.into_iter().filter(|&color| !leisure.can_wander[color]).count() as u32;
        let (men, strays) =
            (Role::ALL.map(|role| board.by_role(role) & stuck), leisure.strays as u32);
        let name =
            fingerprint((men, board.by_color(Color::White) & stuck, material, cramps, strays));
        self.agenda.group(name, [material, u64::from(4 * strays + cramps)], || {
            let squares = (stuck | self.first_squares).into_iter();
            let things =
                squares.map(|square| fingerprint((material, square, board.piece_at(square))));
            weights.stray * strays
                + weights.cramp * cramps
                + weights.familiarity * u32::from(self.hunches.sight(things))
        })
    }
}
