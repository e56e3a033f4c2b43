//! What a search does with a sketch that it has just reached.

use super::Search;
use crate::retro::algo::fingerprint;
use crate::retro::analysis::{Action, Leisure, Sketch};
use crate::retro::refute::sieve::Guesses;
use crate::retro::refute::tempo::backtracking::Backtracking;
use crate::retro::refute::tempo::shelf::{Clouds, label};
use crate::retro::refute::tempo::visits::{Lead, Task, Visit};
use crate::retro::work::{Effort, Limit};
use crate::{Color, Move, Role};

impl<G: Guesses, B: Backtracking> Search<'_, G, B> {
    /// Makes a visit of a sketch, unless it is dead or another holds it.
    pub(super) fn visit(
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
        let spread = leisure.spread.filter(|_| link.is_some() && self.weights.has_ghosts);
        let sketch = if spread.is_some() { &leisure.sketch } else { &sketch };
        let (label, clouds) = (label(&leisure), Clouds::of(sketch, &leisure));
        let counts = |visit| !self.backtracking.is_abandoned(visit as usize);
        let (holder, rivals) = self.visits.holder(&label, &clouds, counts);
        effort.spend(30 + (rivals + self.lore.dead.count(&label)) as u64 / 4)?;
        if let (Some(holder), Some((lead, _))) = (holder, link) {
            self.drop_for(lead, holder);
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
            can_wait: leisure.is_calm && leisure.can_wait[sketch.solid.turn],
            staleness: self.novelty.staleness(sketch, &leisure, &self.weights, &mut self.rng),
            jam: self.jam(&leisure),
            outline: None,
            pending: is_last.into(),
            outdone_by: None,
        };
        let number = self.visits.list.len() as u32;
        self.visits.add(visit, label, clouds);
        if !is_last {
            let toll = link.map_or(0, |(lead, _)| lead.toll);
            let lead = Lead { visit: number, toll, task: Task::Survey };
            self.add_leads(number, [(toll, lead)]);
        }
        effort.spend(15)
    }

    /// Adds all that is to be done from a visit.
    pub(super) fn survey(&mut self, lead: Lead, effort: &mut Effort) -> Result<(), Limit> {
        let (visit, sieve) = (&mut self.visits.list[lead.visit as usize], &mut self.lore.sieve);
        let sketch = visit.sketch.unpack();
        visit.outline = sieve.outline(&sketch);
        let (weights, head_count) = (self.weights, sketch.head_count());
        let mut actions = sketch.actions(weights.roaming());
        actions.retain(|&action| !visit.outline.is_some_and(|it| sieve.has_barred(it, action)));
        let priced = |toll: u16, extra: u16, task| {
            let toll = lead.toll.saturating_add(toll);
            (toll.saturating_add(extra), Lead { toll, task, ..lead })
        };
        let retract = |action: Action| {
            let toll = match action {
                Action::Exact(_, Move::Castle(_)) => weights.idle,
                _ if action.victim().is_some() => weights.uncapture,
                _ if action.is_event() => weights.step,
                _ => 0,
            };
            let failures = self.hunches.failures(head_count, action);
            priced(toll, weights.failure * failures + self.rng.u16(..2), Task::Retract(action))
        };
        let toll = if visit.can_wait { weights.idle } else { weights.uncapture };
        let leads: Vec<_> =
            actions.into_iter().map(retract).chain([priced(toll, 1, Task::FindGraves)]).collect();
        let count = leads.len() as u64;
        self.add_leads(lead.visit, leads);
        effort.spend(15 + count)
    }

    /// The group in the agenda of the sketches with these men shut in, this material and this plot.
    fn jam(&mut self, leisure: &Leisure) -> usize {
        let (sketch, weights) = (&leisure.sketch, self.weights);
        let board = &sketch.solid.board;
        let stuck = board.occupied() - board.by_role(Role::Pawn);
        let men = (
            Role::ALL.map(|role| board.by_role(role) & stuck),
            board.by_color(Color::White) & stuck,
        );
        let (strays, cramps) = (leisure.strays as u32, leisure.cramps() as u32);
        let accounts = [sketch.material(), u64::from(4 * strays + cramps), sketch.plot()];
        let cost = weights.stray * strays + weights.cramp * cramps;
        self.agenda.group(fingerprint((men, accounts)), accounts, cost)
    }
}
