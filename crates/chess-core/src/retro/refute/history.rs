//! No history, no game.
//!
//! `analysis/history` says why every game has a history, and one whose doors open in time.
//! These rules look for one that parity allows.

use super::history_cache::{CountedFinding, Histories, HistoryKey, NoHistory};
use super::parity::Parity;
use crate::retro::analysis::{Facts, FurthestFailure, Inventory};
use crate::retro::model::{Givens, Node, Reason, array};
use crate::retro::work::{Effort, Finding, counted};
use crate::{ByColor, Color, Rank, Role};

/// The finding within `steps`, and how many of them it took. All colors must be known.
pub(super) fn test(facts: &Facts, turn: Color, steps: u64, histories: Histories) -> (Finding, u64) {
    let key = (Inventory::new(facts), Parity::find(facts, turn));
    search_once("history", key, facts, steps, histories)
}

/// The same, with no regard to parity.
pub(super) fn test_any_turn(facts: &Facts, steps: u64, histories: Histories) -> (Finding, u64) {
    search_once("history", (Inventory::new(facts), None), facts, steps, histories)
}

/// The same, with the officers followed through their doors. It costs some ten times as much.
///
/// The finding is kept for all positions with the same pawns whose officers can walk to each
/// other's squares.
pub(super) fn test_doors(facts: &Facts, steps: u64, histories: Histories) -> (Finding, u64) {
    search_once("doors", (Inventory::with_doors(facts), None), facts, steps, histories)
}

/// Whether the doors are likely to matter: something is given of the past, or a side has half its
/// pawns near home.
pub(crate) fn has_doors(node: &Node) -> bool {
    let is_walled = |color| {
        let near_home = array::rank(color, Rank::Second) | array::rank(color, Rank::Third);
        (node.board.by_piece(Role::Pawn.of(color)) & near_home).len() >= 4
    };
    !node.rooted().is_empty()
        || node.givens != Givens::NONE
        || Color::ALL.into_iter().any(is_walled)
}

fn search_once(
    rule: &'static str,
    key: HistoryKey,
    facts: &Facts,
    steps: u64,
    histories: Histories,
) -> (Finding, u64) {
    let (finding, spent) = cached(rule, key, steps, histories);
    (finding.map_err(|halt| halt.map(|failure| reason(failure, facts))), spent)
}

/// The search for one inventory, unless it was made already.
pub(super) fn cached(
    rule: &'static str,
    key: HistoryKey,
    steps: u64,
    histories: Histories,
) -> CountedFinding {
    let (finding, spent) = histories.cache.get(&key, steps).unwrap_or_else(|| {
        let found = search(rule, &key, steps, histories);
        histories.cache.store(key, found);
        found
    });
    (finding, spent.min(steps))
}

fn reason(failure: NoHistory, facts: &Facts) -> Reason {
    match failure {
        NoHistory::WithTurn(turn) => Reason::Parity { turn },
        NoHistory::AtAll(FurthestFailure { shortage: Some(shortage), .. }) => Reason::Doors {
            color: shortage.color,
            men: shortage.men(facts),
            victims: shortage.victims,
            origins: shortage.origins,
        },
        NoHistory::AtAll(FurthestFailure { obstacle, shortage: None }) => Reason::History {
            lost: ByColor::from_fn(|color| facts.lost(color)),
            promoted: ByColor::from_fn(|color| facts.promoted(color)),
            out_of_reach: facts.out_of_reach[Color::White] | facts.out_of_reach[Color::Black],
            obstacle,
        },
    }
}

fn search(
    rule: &'static str,
    (inventory, parity): &HistoryKey,
    steps: u64,
    histories: Histories,
) -> CountedFinding {
    let mut effort = Effort::new(steps, histories.deadline);
    let mut has_history = false;
    let found = inventory.search(&mut effort, &mut |history| {
        has_history = true;
        parity.is_none_or(|parity| parity.allows(history))
    });
    let counted_turn = parity.filter(|_| has_history).map(|parity| parity.turn);
    let failure = |failure| counted_turn.map_or(NoHistory::AtAll(failure), NoHistory::WithTurn);
    let rule = if counted_turn.is_some() { "parity" } else { rule };
    (counted(rule, found.map(drop).map_err(|halt| halt.map(failure))), effort.spent())
}
