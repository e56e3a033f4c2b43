//! What a search does with a sketch that it has just reached.

use super::Search;
use crate::retro::algo::fingerprint;
use crate::retro::analysis::{Action, Leisure, Sketch};
use crate::retro::model::VICTIMS;
use crate::retro::refute::tempo::shelf::{Clouds, label};
use crate::retro::refute::tempo::visits::{Lead, Task, Visit};
use crate::retro::work::{Effort, Limit};
use crate::{Color, Move, Role};

impl Search<'_> {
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
