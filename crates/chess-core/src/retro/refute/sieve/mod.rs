//! The rules for sketches, of which a search meets millions and needs no reasons.
//!
//! The facts and the histories are asked about one node of a sketch, its specimen. What they find
//! is kept by [outline](Outlines), so that most sketches cost little more than a look-up. The cages
//! are those of the solid men, since any men may be watched.

mod foresight;
mod guesses;

use rustc_hash::FxHashMap;

pub(crate) use self::guesses::{Guesses, NoGuesses, Test};
use super::cage::Cages;
use super::{deadlock, material};
use crate::retro::analysis::{Facts, Inventory, Outlines, Sketch};
use crate::retro::model::{Key, Node};
use crate::retro::work::{Effort, Finding, Halt, Limit, counted};
use crate::{Move, Piece, SquareSet};

const STEPS_FOR_OUTLINE: u64 = 8;
const STEPS_FOR_FACTS: u64 = 150;
/// What a search for a history gets at first.
const STEPS_FOR_HISTORY: u64 = 20_000;

/// A finding without its reason.
type Sifting = Finding<(), ()>;
const REFUTED: Halt<()> = Halt::Refuted(());

/// What is known of all nodes with one outline.
#[derive(Clone, Copy)]
enum Entry {
    /// Undecided, after it was asked about so often.
    Open(u32),
    Passed,
    Refuted,
}

#[derive(Default)]
pub(super) struct Sieve<G = NoGuesses> {
    pub outlines: Outlines,
    entries: Vec<Entry>,
    /// By outline and victim, the squares that were tried for an uncapture, and those that failed.
    graves: FxHashMap<(u32, Piece), (SquareSet, SquareSet)>,
    /// By outline, whether a pawn's move may be taken back.
    pawn_moves: FxHashMap<(u32, Move), bool>,
    guesses: G,
    cages: Cages,
    /// By the solid men, whether their cages open.
    jams: FxHashMap<Key, bool>,
}

impl<G: Guesses> Sieve<G> {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        200 * self.entries.len()
            + 50 * self.graves.len()
            + 30 * self.pawn_moves.len()
            + 100 * self.jams.len()
            + self.guesses.size()
    }

    /// The number of the outline of a sketch, if it has a specimen.
    pub fn outline(&mut self, sketch: &Sketch) -> Option<usize> {
        Some(self.number(&sketch.specimen()?))
    }

    /// The deadlocks, the facts and the histories of a sketch.
    pub fn test(&mut self, sketch: &Sketch, effort: &mut Effort) -> Sifting {
        let is_locked = deadlock::is_found(&sketch.solid.board);
        counted("deadlock", if is_locked { Err(REFUTED) } else { Ok(()) })?;
        let Some(node) = sketch.specimen() else { return Ok(()) };
        let outline = self.test_node(&node, effort)?;
        if self.guesses.rejects(sketch, (&node, outline), effort) { Err(REFUTED) } else { Ok(()) }
    }

    /// Whether the cages of a sketch may open.
    pub fn opens(&mut self, sketch: &Sketch, effort: &mut Effort) -> Result<bool, Limit> {
        const STEPS_FOR_KNOTS: u64 = 60;
        const STEPS_FOR_CAGES: u64 = 5_000;
        let key = Node { turn: crate::Color::White, ..sketch.solid }.key();
        if let Some(&opens) = self.jams.get(&key) {
            return Ok(opens);
        }
        let mut share = effort.share(STEPS_FOR_CAGES);
        let opens = !matches!(
            counted("cage", self.cages.test(&sketch.solid, &mut share)),
            Err(Halt::Refuted(_))
        );
        self.jams.insert(key, opens);
        effort.spend(STEPS_FOR_KNOTS + share.spent())?;
        Ok(opens)
    }

    fn number(&mut self, node: &Node) -> usize {
        let number = self.outlines.number(node);
        if number == self.entries.len() {
            self.entries.push(Entry::Open(0));
            self.guesses.add_outline(|| self.outlines.likeness(node));
        }
        number
    }

    /// Passes a node with the number of its outline. One that stays undecided gets four times the
    /// steps whenever it has been asked about four times as often.
    fn test_node(&mut self, node: &Node, effort: &mut Effort) -> Finding<usize, ()> {
        const ASKINGS_PER_SEARCH: u32 = 16;
        effort.spend(STEPS_FOR_OUTLINE)?;
        let outline = self.number(node);
        let askings = match self.entries[outline] {
            Entry::Passed => return Ok(outline),
            Entry::Refuted => return Err(REFUTED),
            Entry::Open(askings) => askings,
        };
        self.entries[outline] = Entry::Open(askings + 1);
        let scale = 1 + askings / ASKINGS_PER_SEARCH;
        if askings % ASKINGS_PER_SEARCH != 0 || scale != 1 << (2 * scale.ilog(4)) {
            return Err(Limit::Steps.into());
        }
        if self.guesses.fails(Test::History, outline) == Some(true) {
            self.entries[outline] = Entry::Refuted;
            return Err(REFUTED);
        }
        let problem = node.to_problem();
        let finding = match material::test(&problem).and_then(|()| Facts::deduce(&problem)) {
            Ok(facts) if !self.guesses.trusts(Test::History, outline) => {
                search(&Inventory::new(&facts), STEPS_FOR_HISTORY * u64::from(scale), effort)
            }
            facts => effort
                .spend(STEPS_FOR_FACTS)
                .map_err(Halt::from)
                .and(facts.map(drop).or(Err(REFUTED))),
        };
        self.entries[outline] = match finding {
            Ok(()) => Entry::Passed,
            Err(Halt::Refuted(())) => Entry::Refuted,
            Err(Halt::GaveUp(limit)) => return Err(limit.into()),
        };
        self.guesses.note(Test::History, outline, finding.is_ok());
        finding.map(|()| outline)
    }
}

/// Whether a short search shows that there is no history.
pub(crate) fn lacks_history(inventory: &Inventory, effort: &mut Effort) -> bool {
    search(inventory, STEPS_FOR_HISTORY, effort) == Err(REFUTED)
}

/// Looks for a history, and pays for that and for the facts.
fn search(inventory: &Inventory, steps: u64, effort: &mut Effort) -> Sifting {
    let mut share = effort.share(steps);
    let finding = counted("history", inventory.search(&mut share, &mut |_| true));
    effort.spend(STEPS_FOR_FACTS + share.spent())?;
    finding.map(drop).map_err(|halt| halt.map(drop))
}
