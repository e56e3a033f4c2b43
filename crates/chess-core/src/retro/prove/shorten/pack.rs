//! Shifts moves into their side's passes, so that both sides work at once.

use super::draft::{Draft, footprint};
use crate::{Move, Role, SquareSet, attacks};

/// In plies.
const FURTHEST_SHIFT: usize = 60;

/// Drives the passes from both ends towards the ply `pivot`. Where those of the two sides meet, the
/// game gets shorter.
pub(super) fn pack(draft: &mut Draft, pivot: usize) {
    for slot in 0..pivot {
        fill(draft, slot, slot + 1..pivot.min(slot + FURTHEST_SHIFT));
    }
    for slot in (pivot..draft.len()).rev() {
        fill(draft, slot, (pivot.max(slot.saturating_sub(FURTHEST_SHIFT))..slot).rev());
    }
    draft.drop_passes();
}

/// If `slot` is a pass, shifts there the first of the `others` that can be played then.
fn fill(draft: &mut Draft, slot: usize, others: impl Iterator<Item = usize>) {
    if draft.plies()[slot].is_some() {
        return;
    }
    let (mut changed, mut crossed) = (SquareSet::EMPTY, SquareSet::EMPTY);
    for other in others {
        let Some(mv) = draft.plies()[other] else { continue };
        let (ends, path) = footprint(mv);
        if other % 2 == slot % 2
            && !(ends | path).intersects(changed)
            && !ends.intersects(crossed)
            && rewrite(draft, [(slot, Some(mv)), (other, None)])
        {
            return;
        }
        (changed, crossed) = (changed | ends, crossed | path);
    }
}

/// Makes a double step of each pawn's first two steps, where that is legal.
pub(super) fn join_steps(draft: &mut Draft) {
    for first in 0..draft.len() {
        let Some(Move::Normal { role: Role::Pawn, from, to, captured: None }) =
            draft.plies()[first]
        else {
            continue;
        };
        let goes_on = |&index: &usize| draft.plies()[index].is_some_and(|mv| mv.from() == to);
        if let Some(second) = (first + 2..draft.len()).step_by(2).find(goes_on)
            && let Some(Move::Normal { role: Role::Pawn, to, captured: None, .. }) =
                draft.plies()[second]
            && let leap = (Move::Normal { role: Role::Pawn, from, to, captured: None })
            && leap.skipped_square().is_some()
            && !rewrite(draft, [(first, Some(leap)), (second, None)])
        {
            rewrite(draft, [(first, None), (second, Some(leap))]);
        }
    }
}

/// Uses up the pass at `slot` by making two steps of a double step, if one allows it.
pub(super) fn split_leap(draft: &mut Draft, slot: usize) -> bool {
    (slot % 2..draft.len()).step_by(2).any(|index| {
        let Some(leap) = draft.plies()[index].filter(|mv| mv.skipped_square().is_some()) else {
            return false;
        };
        let step = |from, to| Some(Move::Normal { role: Role::Pawn, from, to, captured: None });
        attacks::between(leap.from(), leap.to()).into_iter().any(|skipped| {
            let steps = [step(leap.from(), skipped), step(skipped, leap.to())];
            rewrite(draft, [(slot.min(index), steps[0]), (slot.max(index), steps[1])])
        })
    })
}

/// Changes two plies, if the game stays legal.
fn rewrite(draft: &mut Draft, changes: [(usize, Option<Move>); 2]) -> bool {
    let [(one, _), (other, _)] = changes;
    let start = one.min(other);
    let mut plies = draft.plies()[start..=one.max(other)].to_vec();
    changes.into_iter().for_each(|(index, ply)| plies[index - start] = ply);
    draft.replace(start, &plies)
}
