//! What can be asked about a coloring besides whether it is legal.

use super::inquiry::Inquiry;
use super::trial::Trial;
use crate::Color;
use crate::retro::model::{Coloring, Cut, Game};

/// A try that fails costs about as much as so many first tries, most of which end soon.
pub(super) const FAILED_TRY: usize = 16;

/// A question that gets one turn at refuting and one at proving in every round.
///
/// Each call is shown the `trial` of the coloring itself, whose turns may dwindle.
pub(super) trait Question: Send + Sync {
    fn refute(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry);

    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry);

    /// Whether another round might add to the answer. Games count only if it `proves`.
    fn has_work(&self, proves: bool, inquiry: &Inquiry) -> bool;

    /// Whether, for all that it has found, the coloring may stay with this side to move.
    fn allows(&self, turn: Color) -> bool;

    /// A game that it found, which may save the coloring a search of its own.
    fn game(&self) -> Option<&Game>;

    /// Enters what is known so far, and the limits that its lists ran into.
    /// Returns whether nothing is left out of them that is not refuted.
    fn report(&self, coloring: &mut Coloring, cuts: &mut Vec<Cut>, inquiry: &Inquiry) -> bool;

    /// What its next round may cost, in first tries at one claim.
    fn backlog(&self, _proves: bool, _: &Inquiry) -> usize {
        FAILED_TRY
    }

    /// Whether its own claims are a few nodes of which every game passes one. Refuting the position
    /// itself would then do their work again.
    fn stands_for_trial(&self) -> bool {
        false
    }
}
