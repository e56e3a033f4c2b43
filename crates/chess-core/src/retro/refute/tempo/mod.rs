//! Tempo.
//!
//! This is the argument of [retraction](super::retraction), made on [sketches](Sketch). A game that
//! reaches a node passes, read backwards, from sketch to sketch until one that holds the initial
//! array, and the [sieve](super::sieve) refutes none of them on the way. So if the sketches run out
//! before that, there is no game. A sketch that another holds is skipped, since whatever comes before
//! it comes before the other too.
//!
//! Where one side has only a few pawn steps to take back, the other's officers may wander in millions
//! of ways meanwhile. The sketches tell these apart only by how many moves each officer has made,
//! and so the search ends.

mod agenda;
mod backtracking;
mod hunches;
mod lore;
mod novelty;
mod search;
mod shelf;
mod visits;
mod weights;

pub(crate) use backtracking::Backtracking;
pub(crate) use lore::Lore;
pub(crate) use search::Search;
pub(crate) use visits::Lead;
pub(crate) use weights::Weights;

use crate::retro::analysis::{Leisure, Sketch};
use crate::retro::model::{Node, Reason};
use crate::retro::work::{Effort, Finding, Halt, Limit};

/// Whether a side lacks a wanderer, or some man is shut in away from home.
pub(crate) fn is_locked(node: &Node) -> bool {
    let leisure = leisure(node);
    !leisure.has_room() || leisure.strays > 0
}

/// Whether more men are shut in away from home than play is apt to leave so.
pub(crate) fn is_jammed(node: &Node) -> bool {
    const MANY_STRAYS: usize = 4;
    leisure(node).strays >= MANY_STRAYS
}

/// Whether each side has a wanderer.
pub(crate) fn has_time_to_spare(node: &Node) -> bool {
    leisure(node).cramps() == 0
}

pub(super) fn leisure(node: &Node) -> Leisure {
    Sketch::of(node).at_leisure(Weights::PLAIN.ample)
}

/// Passes a node once a sketch before it is open, or `patience` steps after one has room.
pub(super) fn test(node: &Node, patience: u64, lore: &mut Lore, effort: &mut Effort) -> Finding {
    if !is_locked(node) {
        return Ok(());
    }
    lore.keep_small();
    let (start, has_heirs) = (effort.spent(), !lore.has_no_heirs);
    let mut search = Search::new(node, Weights::PLAIN, 0, lore, effort)?;
    let finding = find_room(&mut search, node, patience, effort);
    if has_heirs && finding.is_ok() {
        // As much again often finishes all side lines, which the next nodes asked about are on.
        let mut effort = effort.share(effort.spent() - start);
        search.leaves_room = false;
        while let Ok(Some(_)) = search.next(&mut effort) {}
    }
    if has_heirs {
        search.conclude();
    }
    finding
}

/// Only a search that neither guesses nor abandons a line has this type, and so can refute.
fn find_room(search: &mut Search, node: &Node, patience: u64, effort: &mut Effort) -> Finding {
    let mut end = None;
    loop {
        let visit = match search.next(effort) {
            Ok(Some(visit)) => &search.visits()[visit],
            Ok(None) => break,
            Err(Limit::Steps | Limit::Memory) if end.is_some() => return Ok(()),
            Err(limit) => return Err(limit.into()),
        };
        if visit.is_open {
            return Ok(());
        }
        if (visit.has_room || end.is_some())
            && effort.spent() >= *end.get_or_insert(effort.spent() + patience)
        {
            return Ok(());
        }
    }
    Err(Halt::Refuted(Reason::Tempo { mover: node.mover(), has_room: end.is_some() }))
}
