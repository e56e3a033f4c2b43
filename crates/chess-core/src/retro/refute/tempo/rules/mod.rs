//! The rules for abstract states, of which a search meets millions and needs no reasons.
//!
//! The facts and the histories are asked about one node of a state, its representative. What they find
//! is kept by [signature](Signatures), so that most states cost little more than a look-up. The cages
//! are those of the fixed men: leaving men out only makes a cage easier to open.

mod events;

use rustc_hash::FxHashMap;

use super::guesses::{Guesses, NoGuesses, RuleTest};
use crate::retro::analysis::{AbstractState, Facts, Inventory, Signatures};
use crate::retro::model::{Key, Node};
use crate::retro::refute::cage::Cages;
use crate::retro::refute::{deadlock, material};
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
pub(super) struct AbstractRules<G = NoGuesses> {
    pub signatures: Signatures,
    entries: Vec<Known>,
    /// By signature and victim, the squares that were tried for an uncapture, and those that failed.
    uncaptures: FxHashMap<(u32, Piece), (SquareSet, SquareSet)>,
    /// By signature, whether a pawn's move may be taken back.
    pawn_moves: FxHashMap<(u32, Move), bool>,
    pub guesses: G,
    cages: Cages,
    /// By the fixed men, whether their cages open.
    open_cages: FxHashMap<Key, bool>,
}

impl<G: Guesses> AbstractRules<G> {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        200 * self.entries.len()
            + 50 * self.uncaptures.len()
            + 30 * self.pawn_moves.len()
            + 100 * self.open_cages.len()
            + self.guesses.size()
    }

    /// The number of the signature of a state, if it has a representative.
    pub fn signature(&mut self, state: &AbstractState) -> Option<usize> {
        Some(self.number(&state.representative()?))
    }

    /// Whether a state has a deadlock, or no facts or no history.
    pub fn refute(&mut self, state: &AbstractState, effort: &mut Effort) -> bool {
        let deadlock = if deadlock::is_found(&state.fixed.board) { Err(REFUTED) } else { Ok(()) };
        counted("deadlock", deadlock).is_err()
            || state
                .representative()
                .is_some_and(|node| self.test_node(&node, effort) == Err(REFUTED))
    }

    /// Whether the cages of a state may open.
    pub fn cages_open(
        &mut self,
        state: &AbstractState,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        const STEPS_FOR_CLUSTERS: u64 = 60;
        const STEPS_FOR_CAGES: u64 = 5_000;
        let key = Node { turn: crate::Color::White, ..state.fixed }.key();
        if let Some(&opens) = self.open_cages.get(&key) {
            return Ok(opens);
        }
        let mut share = effort.share(STEPS_FOR_CAGES);
        let opens = !matches!(
            counted("cage", self.cages.test(&state.fixed, &mut share)),
            Err(Halt::Refuted(_))
        );
        self.open_cages.insert(key, opens);
        effort.spend(STEPS_FOR_CLUSTERS + share.spent())?;
        Ok(opens)
    }

    fn number(&mut self, node: &Node) -> usize {
        let number = self.signatures.number(node);
        if number == self.entries.len() {
            self.entries.push(Known::Undecided(0));
            self.guesses.add_signature(|| self.signatures.likeness(node));
        }
        number
    }

    /// A signature that stays undecided gets four times the steps
    /// whenever it has been asked about four times as often.
    fn test_node(&mut self, node: &Node, effort: &mut Effort) -> BareFinding {
        const ASKINGS_PER_SEARCH: u32 = 16;
        effort.spend(STEPS_FOR_SIGNATURE)?;
        let signature = self.number(node);
        let askings = match self.entries[signature] {
            Known::Passed => return Ok(()),
            Known::Refuted => return Err(REFUTED),
            Known::Undecided(askings) => askings,
        };
        self.entries[signature] = Known::Undecided(askings + 1);
        let scale = 1 + askings / ASKINGS_PER_SEARCH;
        if askings % ASKINGS_PER_SEARCH != 0 || scale != 1 << (2 * scale.ilog(4)) {
            return Err(Limit::Steps.into());
        }
        if self.guesses.expects_failure(RuleTest::History, signature) {
            self.entries[signature] = Known::Refuted;
            return Err(REFUTED);
        }
        let finding = find_history(node, STEPS_FOR_HISTORY * u64::from(scale), effort);
        match finding {
            Ok(()) => self.entries[signature] = Known::Passed,
            Err(Halt::Refuted(())) => {
                self.entries[signature] = Known::Refuted;
                self.guesses.note_failure(RuleTest::History, signature);
            }
            Err(Halt::GaveUp(_)) => {}
        }
        finding
    }
}

fn find_history(node: &Node, steps: u64, effort: &mut Effort) -> BareFinding {
    effort.spend(STEPS_FOR_FACTS)?;
    let (problem, mut share) = (node.to_problem(), effort.share(steps));
    let facts = material::test(&problem).and_then(|()| Facts::deduce(&problem)).or(Err(REFUTED))?;
    let finding = counted("history", Inventory::new(&facts).search(&mut share, &mut |_| true));
    effort.spend(share.spent())?;
    finding.map(drop).map_err(|halt| halt.map(drop))
}
