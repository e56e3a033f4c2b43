//! The events that no sketch with some outline can take back.
//!
//! An event is tried on one node, whose men are first moved out of its way within their regions.
//! Unless it cuts a region or makes a wall of an officer, its refutation holds for all nodes. Before
//! it they have the same outline, or more walls where their officers stand at home, and walls only
//! make a past harder. A king or officer who uncaptures stays in his region, unless he comes out of a
//! trap; but a trapped man is credited with the past of every region that he can have come from.

use super::guesses::{Guesses, Test};
use super::{REFUTED, STEPS_FOR_OUTLINE, Sieve};
use crate::retro::analysis::{Action, Sketch};
use crate::retro::model::{Node, array, undo};
use crate::retro::refute::material;
use crate::retro::work::{Effort, Limit};
use crate::{Move, Rank, Role, Square, SquareSet};

impl<G: Guesses> Sieve<G> {
    /// Those of `squares` on which a king or officer may just have taken a man of this kind, in any
    /// node with the outline of this one.
    pub fn graves(
        &mut self,
        (node, outline): (&Node, usize),
        victim: Role,
        squares: SquareSet,
        effort: &mut Effort,
    ) -> Result<SquareSet, Limit> {
        let victim = victim.of(node.turn);
        let key = (outline as u32, victim);
        let (mut tried, mut barred) = self.graves.get(&key).copied().unwrap_or_default();
        let places = match victim.role() {
            Role::Pawn => !(SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth)),
            _ => !array::homes(victim),
        };
        while let Some(square) = ((squares & places) - tried).first() {
            tried = tried.with(square);
            let Some(node) = self.vacate(node, square) else { continue };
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
        action.pawn_move().is_some_and(|mv| {
            let is_known = || self.pawn_moves.get(&(outline as u32, mv)) == Some(&false);
            self.guesses.fails(Test::Retraction(mv), outline).unwrap_or_else(is_known)
        })
    }

    /// Whether some sketch with the outline of this one may allow an action. Only pawns' moves fail.
    pub fn allows(
        &mut self,
        sketch: &Sketch,
        outline: usize,
        action: Action,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let Some(mv) = action.pawn_move() else { return Ok(true) };
        if let Some(&is_allowed) = self.pawn_moves.get(&(outline as u32, mv)) {
            return Ok(is_allowed);
        }
        let Some(node) = sketch.specimen().and_then(|node| self.arrange(&node, mv)) else {
            return Ok(true);
        };
        let mut before = node;
        undo(&mut before.board, mv, node.mover());
        let is_allowed = !self.refutes_all(&node, &before, effort)?;
        self.pawn_moves.insert((outline as u32, mv), is_allowed);
        if !is_allowed {
            self.guesses.note(Test::Retraction(mv), outline, false);
        }
        Ok(is_allowed)
    }

    /// A node with the same outline in which a pawn's move can be undone.
    fn arrange(&mut self, node: &Node, mv: Move) -> Option<Node> {
        let mut node = *node;
        if let Some(officer) = mv.promoted().map(|role| role.of(node.mover()))
            && node.board.piece_at(mv.to()) != Some(officer)
        {
            node = self.vacate(&node, mv.to())?;
            let region = self.outlines.map(&node).region(officer, mv.to());
            node.board.take((node.board.by_piece(officer) & region).first()?);
            node.board.put(mv.to(), officer);
        }
        self.vacate(&node, mv.from())
    }

    /// A node with the same outline in which a square is empty.
    fn vacate(&mut self, node: &Node, square: Square) -> Option<Node> {
        let Some(man) = node.board.piece_at(square) else { return Some(*node) };
        let (mut node, mut map) = (*node, self.outlines.map(node));
        let is_movable = man.role() != Role::Pawn && !map.walls().contains(square);
        let region = is_movable.then(|| map.region(man, square))?;
        node.board.put((region - node.board.occupied() - array::homes(man)).first()?, man);
        node.board.take(square);
        Some(node)
    }

    /// Whether `before` is refuted, and would be for any other node with the outline of `node`.
    fn refutes_all(
        &mut self,
        node: &Node,
        before: &Node,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        effort.spend(STEPS_FOR_OUTLINE)?;
        Ok(self.keeps_regions(node, before) && self.test_node(before, effort) == Err(REFUTED))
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use fastrand::Rng;

    use super::*;
    use crate::Color;
    use crate::retro::algo::Draw;
    use crate::retro::model::Problem;
    use crate::retro::work::{Deadline, Monitor};

    /// With few captures to spare, and men who may have promoted.
    const ENDINGS: [&str; 3] = [
        "rnbqkb1N/pppp1p1p/8/8/8/2P5/P1PPP1PP/RNBQKBNn",
        "r1bqk1nB/1ppppp2/1p4p1/8/8/1P6/2PPPPP1/nNBQKBNR",
        "R2qkb1r/2p1pppp/3p1n2/8/8/2N3P1/1PP1PP1P/r1BQKBNR",
    ];

    /// The plain twin tests the node before each event for itself.
    #[test]
    fn an_event_is_barred_only_if_the_node_before_it_is_refuted() {
        let (monitor, mut rng) = (Monitor::default(), Rng::with_seed(1));
        let effort = &mut Effort::new(u64::MAX, Deadline::after(Duration::MAX, &monitor));
        let (mut sieve, mut plain): (Sieve, Sieve) = (Sieve::default(), Sieve::default());
        let (mut promotions, mut graves) = (0, 0);
        for ending in ENDINGS.into_iter().cycle().take(24) {
            let problem = Problem::new(ending.parse().unwrap(), SquareSet::EMPTY).unwrap();
            let mut node = Node::new(&problem, Color::White);
            for _ in 0..16 {
                let (sketch, outline) = (Sketch::of(&node), sieve.number(&node));
                let mut ways = Vec::new();
                for (mv, before) in node.predecessors() {
                    let is_allowed = match mv.captured().filter(|_| mv.role() != Role::Pawn) {
                        Some(victim) => {
                            let square = SquareSet::of(mv.to());
                            sieve.graves((&node, outline), victim, square, effort) == Ok(square)
                        }
                        None => {
                            let man =
                                (mv.role() != Role::Pawn || mv.promoted().is_some()).then_some(0);
                            sieve.allows(&sketch, outline, Action::Exact(man, mv), effort)
                                == Ok(true)
                        }
                    };
                    let finding = plain.test_node(&before, effort);
                    assert!(is_allowed || finding.is_err(), "{mv:?} before {node:?}");
                    promotions += usize::from(!is_allowed && mv.promoted().is_some());
                    graves += usize::from(!is_allowed && mv.role() != Role::Pawn);
                    ways.extend(finding.is_ok().then_some(before));
                }
                let Some(&before) = ways.get(rng.within(..ways.len().max(1))) else { break };
                node = before;
            }
        }
        assert!(promotions > 100 && graves > 1_000, "{promotions} and {graves}");
    }
}
