//! The rules for sketches, of which a search meets millions and needs no reasons.
//!
//! The facts and the histories are asked about one node of a sketch, its specimen. What they find
//! is kept by [outline](Outlines), so that most sketches cost little more than a look-up. The cages
//! are those of the solid men, since any men may be watched.

use rustc_hash::FxHashMap;

use super::cage::Cages;
use super::material;
use crate::retro::analysis::{Action, Facts, Inventory, Outlines, Sketch};
use crate::retro::model::{Key, Node, array, undo};
use crate::retro::work::{Effort, Finding, Halt, Limit, counted};
use crate::{Move, Piece, Rank, Role, SquareSet};

const STEPS_FOR_OUTLINE: u64 = 8;
const STEPS_FOR_FACTS: u64 = 150;
/// What a search for a history gets at first.
const STEPS_FOR_HISTORY: u64 = 20_000;

/// A finding without its reason.
type Sifting = Finding<(), ()>;

/// What is known of all nodes with one outline.
#[derive(Clone, Copy)]
enum Entry {
    /// Undecided, after it was asked about so often.
    Open(u32),
    Passed,
    Refuted,
}

#[derive(Default)]
pub(super) struct Sieve {
    pub outlines: Outlines,
    entries: Vec<Entry>,
    /// By outline and victim, the squares that were tried for an uncapture, and those that failed.
    graves: FxHashMap<(u32, Piece), (SquareSet, SquareSet)>,
    /// By outline, whether a pawn's move may be taken back.
    pawn_moves: FxHashMap<(u32, Move), bool>,
    /// By outline and by where the men are among the pawns, whether the doors open.
    doors: FxHashMap<(usize, u64), bool>,
    cages: Cages,
    /// By the solid men, whether their cages open.
    jams: FxHashMap<Key, bool>,
}

impl Sieve {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        200 * self.entries.len()
            + 50 * self.graves.len()
            + 30 * (self.pawn_moves.len() + self.doors.len())
            + 100 * self.jams.len()
    }

    /// The number of the outline of a sketch, if it has a specimen.
    pub fn outline(&mut self, sketch: &Sketch) -> Option<usize> {
        Some(self.number(&sketch.specimen()?))
    }

    /// The facts and the histories of a sketch. If it `tries_doors`, a refutation is only a guess.
    pub fn test(&mut self, sketch: &Sketch, tries_doors: bool, effort: &mut Effort) -> Sifting {
        let Some(node) = sketch.specimen() else { return Ok(()) };
        let outline = self.test_node(&node, effort)?;
        let Some(places) = sketch.places().filter(|_| tries_doors) else { return Ok(()) };
        let opens = self.doors.entry((outline, places)).or_insert_with(|| {
            let inventory = |facts| Inventory::with_doors(&facts);
            let inventory = Facts::deduce(&node.to_problem()).map(inventory);
            inventory
                .is_ok_and(|it| search(&it, STEPS_FOR_HISTORY, effort) != Err(Halt::Refuted(())))
        });
        if *opens { Ok(()) } else { Err(Halt::Refuted(())) }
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

    /// Those of `squares` on which a king or officer may just have taken a man of this kind.
    pub fn graves(
        &mut self,
        sketch: &Sketch,
        victim: Role,
        squares: SquareSet,
        effort: &mut Effort,
    ) -> Result<SquareSet, Limit> {
        let Some(node) = sketch.specimen().filter(|_| !squares.is_empty()) else {
            return Ok(squares);
        };
        let victim = victim.of(node.turn);
        let key = (self.number(&node) as u32, victim);
        let (mut tried, mut barred) = self.graves.get(&key).copied().unwrap_or_default();
        let places = !node.board.occupied()
            - match victim.role() {
                Role::Pawn => SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth),
                _ => array::homes(victim),
            };
        while let Some(square) = ((squares & places) - tried).first() {
            let mut before = node;
            before.board.put(square, victim);
            let is_one_too_many =
                victim.role() == Role::Pawn && material::test(&before.to_problem()).is_err();
            let alike = match victim.role() {
                Role::Pawn if is_one_too_many => SquareSet::ALL,
                Role::Pawn => SquareSet::of(square),
                _ => self.outlines.map(&node).region(victim, square),
            };
            tried |= alike;
            if is_one_too_many || self.refutes_all(&node, &before, effort)? {
                barred |= alike;
            }
        }
        self.graves.insert(key, (tried, barred));
        Ok(squares - barred)
    }

    /// Whether it is known that no sketch with this outline allows an action.
    pub fn has_barred(&self, outline: usize, action: Action) -> bool {
        matches!(action, Action::Exact(None, mv) if self.pawn_moves.get(&(outline as u32, mv)) == Some(&false))
    }

    /// Whether some sketch with the outline of this one may allow an action. Only pawns' moves fail.
    pub fn allows(
        &mut self,
        sketch: &Sketch,
        outline: usize,
        action: Action,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let Action::Exact(None, mv @ Move::Normal { .. }) = action else { return Ok(true) };
        if let Some(&is_allowed) = self.pawn_moves.get(&(outline as u32, mv)) {
            return Ok(is_allowed);
        }
        let Some(node) = sketch.specimen().filter(|node| node.board.piece_at(mv.from()).is_none())
        else {
            return Ok(true);
        };
        let mut before = node;
        undo(&mut before.board, mv, node.mover());
        let is_allowed = !self.refutes_all(&node, &before, effort)?;
        self.pawn_moves.insert((outline as u32, mv), is_allowed);
        Ok(is_allowed)
    }

    fn number(&mut self, node: &Node) -> usize {
        let number = self.outlines.number(node);
        if number == self.entries.len() {
            self.entries.push(Entry::Open(0));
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
            Entry::Refuted => return Err(Halt::Refuted(())),
            Entry::Open(askings) => askings,
        };
        self.entries[outline] = Entry::Open(askings + 1);
        let scale = 1 + askings / ASKINGS_PER_SEARCH;
        if askings % ASKINGS_PER_SEARCH != 0 || scale != 1 << (2 * scale.ilog(4)) {
            return Err(Limit::Steps.into());
        }
        let problem = node.to_problem();
        let finding = match material::test(&problem).and_then(|()| Facts::deduce(&problem)) {
            Ok(facts) => {
                search(&Inventory::new(&facts), STEPS_FOR_HISTORY * u64::from(scale), effort)
            }
            Err(_) => effort.spend(STEPS_FOR_FACTS).map_err(Halt::from).and(Err(Halt::Refuted(()))),
        };
        match finding {
            Ok(()) => self.entries[outline] = Entry::Passed,
            Err(Halt::Refuted(())) => self.entries[outline] = Entry::Refuted,
            Err(Halt::GaveUp(_)) => {}
        }
        finding.map(|()| outline)
    }

    /// Whether `before` is refuted, and would be for any other node with the outline of `node`.
    fn refutes_all(
        &mut self,
        node: &Node,
        before: &Node,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        effort.spend(STEPS_FOR_OUTLINE)?;
        Ok(self.keeps_regions(node, before)
            && self.test_node(before, effort) == Err(Halt::Refuted(())))
    }

    /// Whether no king or officer has become a wall in `before`, and no region of theirs is cut.
    fn keeps_regions(&mut self, node: &Node, before: &Node) -> bool {
        let mut map = self.outlines.map(node);
        let (walls, men) =
            (map.walls(), node.board.men_on(!node.board.by_role(Role::Pawn) - map.walls()));
        let regions: Vec<_> = men.map(|(at, man)| (at, man, map.region(man, at))).collect();
        let mut map = self.outlines.map(before);
        let new_walls = map.walls() - walls;
        (new_walls - before.board.by_role(Role::Pawn)).is_empty()
            && regions
                .into_iter()
                .all(|(at, man, region)| (region - new_walls - map.region(man, at)).is_empty())
    }
}

/// Looks for a history, and pays for that and for the facts.
fn search(inventory: &Inventory, steps: u64, effort: &mut Effort) -> Sifting {
    let mut share = effort.share(steps);
    let finding = counted("history", inventory.search(&mut share, &mut |_| true));
    effort.spend(STEPS_FOR_FACTS + share.spent())?;
    finding.map(drop).map_err(|halt| halt.map(drop))
}
