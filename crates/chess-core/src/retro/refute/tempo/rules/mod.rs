//! The rules for abstract states, of which a search meets millions and needs no reasons.
//!
//! The facts and the histories are asked about one node of a state, its representative. What they find
//! is kept by [signature](Signatures), so that most states cost little more than a look-up. A new
//! signature meets the [`counts`], the [`nogoods`] and the [`goods`] first. The cages are those of the fixed
//! men: leaving men out only makes a cage easier to open. The [`costly`] rules are for spot checks.

mod costly;
mod counts;
mod events;
mod goods;
mod nogoods;

use rustc_hash::FxHashMap;

use self::counts::CaptureCounts;
use self::goods::Goods;
use self::nogoods::{Nogood, Nogoods, Pawns};
use crate::retro::analysis::{AbstractState, Facts, Inventory, Routes, Signatures};
use crate::retro::model::{Key, Node};
use crate::retro::refute::cage::Cages;
use crate::retro::refute::deadlock;
use crate::retro::work::{Effort, Finding, Halt, Limit, counted};
use crate::{Move, Piece, SquareSet};

const STEPS_FOR_SIGNATURE: u64 = 8;
const STEPS_FOR_FACTS: u64 = 150;
/// What a search for a history gets at first.
const STEPS_FOR_HISTORY: u64 = 20_000;

/// A finding without its reason.
type BareFinding = Finding<(), ()>;
const REFUTED: Halt<()> = Halt::Refuted(());

/// What is known of all nodes with one signature.
#[derive(Clone, Copy)]
enum Known {
    /// After it was asked about so often.
    Undecided(u32),
    Passed,
    Refuted,
}

#[derive(Default)]
pub(super) struct AbstractRules {
    pub signatures: Signatures,
    entries: Vec<Known>,
    /// By signature and victim, the squares that were tried for an uncapture, and those that failed.
    uncaptures: FxHashMap<(u32, Piece), (SquareSet, SquareSet)>,
    /// By signature, whether a pawn's move may be taken back.
    pawn_moves: FxHashMap<(u32, Move), bool>,
    /// Those of the facts and histories, and those of the doors.
    nogoods: Nogoods,
    door_nogoods: Nogoods,
    goods: Goods,
    counts: CaptureCounts,
    cages: Cages,
    /// By the fixed men, whether their cages open.
    open_cages: FxHashMap<Key, bool>,
}

impl AbstractRules {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        200 * self.entries.len()
            + 50 * self.uncaptures.len()
            + 30 * self.pawn_moves.len()
            + 100 * self.open_cages.len()
            + self.goods.size()
            + self.counts.size()
            + self.nogoods.size()
            + self.door_nogoods.size()
    }

    /// Whether a state has a deadlock, or no facts or no history.
    pub fn refute(&mut self, state: &AbstractState, effort: &mut Effort) -> bool {
        let deadlock =
            || if deadlock::is_found(&state.fixed.board) { Err(REFUTED) } else { Ok(()) };
        state.representative().is_some_and(|node| self.test_node(&node, effort) == Err(REFUTED))
            || counted("deadlock", deadlock()).is_err()
    }

    /// Whether the cages of a state may open.
    pub fn cages_open(
        &mut self,
        state: &AbstractState,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        const STEPS_FOR_CAGES: u64 = 5_000;
        let key = Node { turn: crate::Color::White, ..state.fixed }.key();
        if let Some(&opens) = self.open_cages.get(&key) {
            return Ok(opens);
        }
        let opens = !self.has_closed_cage(state, STEPS_FOR_CAGES, effort)?;
        self.open_cages.insert(key, opens);
        Ok(opens)
    }

    fn has_closed_cage(
        &mut self,
        state: &AbstractState,
        steps: u64,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        const STEPS_FOR_CLUSTERS: u64 = 60;
        let mut share = effort.share(steps);
        let finding = counted("cage", self.cages.test(&state.fixed, &mut share));
        effort.spend(STEPS_FOR_CLUSTERS + share.spent())?;
        Ok(matches!(finding, Err(Halt::Refuted(_))))
    }

    /// The number of a node's signature.
    pub fn number(&mut self, node: &Node) -> u32 {
        let number = self.signatures.number(node);
        if number == self.entries.len() {
            self.entries.push(Known::Undecided(0));
        }
        number as u32
    }

    /// A signature that stays undecided gets four times the steps
    /// whenever it has been asked about four times as often.
    fn test_node(&mut self, node: &Node, effort: &mut Effort) -> BareFinding {
        const ASKINGS_PER_SEARCH: u32 = 16;
        effort.spend(STEPS_FOR_SIGNATURE)?;
        if self.counts.refute(&node.board) {
            return Err(REFUTED);
        }
        let signature = self.number(node);
        let askings = match self.entries[signature as usize] {
            Known::Passed => return Ok(()),
            Known::Refuted => return Err(REFUTED),
            Known::Undecided(askings) => askings,
        };
        self.entries[signature as usize] = Known::Undecided(askings + 1);
        let scale = 1 + askings / ASKINGS_PER_SEARCH;
        if askings % ASKINGS_PER_SEARCH != 0 || scale != 1 << (2 * scale.ilog(4)) {
            return Err(Limit::Steps.into());
        }
        self.decide((node, signature), STEPS_FOR_HISTORY * u64::from(scale), effort)
    }

    /// Searches for the history of a signature, and keeps what it finds.
    fn decide(
        &mut self,
        (node, signature): (&Node, u32),
        steps: u64,
        effort: &mut Effort,
    ) -> BareFinding {
        let (board, walls) = (&node.board, self.signatures.map(node).walls());
        let (pawns, known) = (Pawns::of(board), &mut self.entries[signature as usize]);
        if self.nogoods.refute_board(board, pawns, walls) {
            *known = Known::Refuted;
            return Err(REFUTED);
        }
        let nogood = Nogood::of_signature(board, pawns, self.signatures.map(node));
        if self.goods.vouch_for(board, &nogood) {
            *known = Known::Passed;
            return Ok(());
        }
        match find_history(node, self.goods.routes(board, pawns), steps, effort) {
            Ok(routes) => {
                *known = Known::Passed;
                self.goods.add(board, pawns, walls, routes);
                Ok(())
            }
            Err(Halt::Refuted(())) => {
                *known = Known::Refuted;
                self.nogoods.add(nogood);
                Err(REFUTED)
            }
            Err(gave_up) => Err(gave_up),
        }
    }
}

/// The routes of a history. It tries some `known` ones first.
fn find_history(
    node: &Node,
    known: Option<Routes>,
    steps: u64,
    effort: &mut Effort,
) -> Finding<Routes, ()> {
    effort.spend(STEPS_FOR_FACTS)?;
    let inventory = Inventory::new(&Facts::deduce(&node.to_problem()).or(Err(REFUTED))?);
    let mut share = effort.share(steps);
    let finding = match known {
        Some(routes) if inventory.allows(routes, &mut share) => Ok(routes),
        _ => inventory.search(&mut share, &mut |_| true).map(|history| history.routes),
    };
    effort.spend(share.spent())?;
    counted("history", finding).map_err(|halt| halt.map(drop))
}
