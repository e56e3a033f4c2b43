//! The events that no state with some signature can take back.
//!
//! Say that White cannot take back a2xb3 with a rook as victim, since the pawns then have no history.
//! That is so wherever the free men stand, and it need not be tested again for each of their states.
//!
//! So an event is tried on one node, whose men first step out of its way within their regions.
//! Unless it cuts a region or makes a wall of an officer, its refutation holds for all nodes. Before
//! it they have the same signature, or more walls where their officers stand at home, and walls only
//! make a past harder. A king or officer who uncaptures stays in his region, unless he comes out of a
//! trap; but a trapped man is credited with the past of every region that he can have come from.

use super::{AbstractRules, REFUTED, STEPS_FOR_SIGNATURE};
use crate::retro::analysis::{AbstractState, Action};
use crate::retro::model::{Node, array, undo};
use crate::retro::refute::material;
use crate::retro::work::{Effort, Limit};
use crate::{Move, Rank, Role, Square, SquareSet};

impl AbstractRules {
    /// Those of `squares` on which a king or officer may just have taken a man of this kind, in any
    /// node with the signature of this one.
    pub fn uncapture_squares(
        &mut self,
        (node, signature): (&Node, u32),
        victim: Role,
        squares: SquareSet,
        effort: &mut Effort,
    ) -> Result<SquareSet, Limit> {
        let victim = victim.of(node.turn);
        let key = (signature, victim);
        let (mut tried, mut barred) = self.uncaptures.get(&key).copied().unwrap_or_default();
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
                _ => self.signatures.map(&node).region(victim, square),
            };
            tried |= alike;
            if is_one_too_many || self.refutes_all(&node, &before, effort)? {
                barred |= alike;
            }
        }
        self.uncaptures.insert(key, (tried, barred));
        Ok(squares - barred)
    }

    /// The actions on a state that are not known to fail, given its representative, and whether a
    /// victim is left for a king or officer.
    pub fn actions(
        &mut self,
        state: &AbstractState,
        (node, signature): (&Node, u32),
        freedom: usize,
    ) -> (Vec<Action>, bool) {
        let mut spares_victim = self.counts.spares_victim(&node.board, node.mover());
        let is_left = spares_victim(None);
        let mut actions =
            state.actions(freedom, move |mv| mv.captured().is_none() || spares_victim(Some(mv)));
        actions.retain(|&action| !self.has_barred(signature, action));
        (actions, is_left)
    }

    /// Whether it is known that no state with this signature allows an action.
    pub fn has_barred(&self, signature: u32, action: Action) -> bool {
        action.pawn_move().is_some_and(|mv| self.pawn_moves.get(&(signature, mv)) == Some(&false))
    }

    /// Whether some state with the signature of this one may allow an action. Only pawns' moves fail.
    pub fn allows(
        &mut self,
        state: &AbstractState,
        signature: u32,
        action: Action,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let Some(mv) = action.pawn_move() else { return Ok(true) };
        if let Some(&is_allowed) = self.pawn_moves.get(&(signature, mv)) {
            return Ok(is_allowed);
        }
        let Some(node) = state.representative().and_then(|node| self.arrange(&node, mv)) else {
            return Ok(true);
        };
        let mut before = node;
        undo(&mut before.board, mv, node.mover());
        let is_allowed = !self.refutes_all(&node, &before, effort)?;
        self.pawn_moves.insert((signature, mv), is_allowed);
        Ok(is_allowed)
    }

    /// A node with the same signature in which a pawn's move can be undone.
    fn arrange(&mut self, node: &Node, mv: Move) -> Option<Node> {
        let mut node = *node;
        if let Some(officer) = mv.promoted().map(|role| role.of(node.mover()))
            && node.board.piece_at(mv.to()) != Some(officer)
        {
            node = self.vacate(&node, mv.to())?;
            let region = self.signatures.map(&node).region(officer, mv.to());
            node.board.take((node.board.by_piece(officer) & region).first()?);
            node.board.put(mv.to(), officer);
        }
        self.vacate(&node, mv.from())
    }

    /// A node with the same signature in which a square is empty.
    fn vacate(&mut self, node: &Node, square: Square) -> Option<Node> {
        let Some(man) = node.board.piece_at(square) else { return Some(*node) };
        let (mut node, mut map) = (*node, self.signatures.map(node));
        let is_movable = man.role() != Role::Pawn && !map.walls().contains(square);
        let region = is_movable.then(|| map.region(man, square))?;
        node.board.put((region - node.board.occupied() - array::homes(man)).first()?, man);
        node.board.take(square);
        Some(node)
    }

    /// Whether `before` is refuted, and would be for any other node with the signature of `node`.
    fn refutes_all(
        &mut self,
        node: &Node,
        before: &Node,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        effort.spend(STEPS_FOR_SIGNATURE)?;
        Ok(self.counts.refute(&before.board)
            || (self.keeps_regions(node, before) && self.test_node(before, effort) == Err(REFUTED)))
    }

    /// Whether no king or officer has become a wall in `before`, and no region of theirs is cut.
    fn keeps_regions(&mut self, node: &Node, before: &Node) -> bool {
        let mut map = self.signatures.map(node);
        let (walls, men) =
            (map.walls(), node.board.men_on(!node.board.by_role(Role::Pawn) - map.walls()));
        let regions: Vec<_> = men.map(|(at, man)| (at, man, map.region(man, at))).collect();
        let mut map = self.signatures.map(before);
        let new_walls = map.walls() - walls;
        (new_walls - before.board.by_role(Role::Pawn)).is_empty()
            && regions
                .into_iter()
                .all(|(at, man, region)| (region - new_walls - map.region(man, at)).is_empty())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::{STEPS_FOR_HISTORY, find_history};
    use super::*;
    use crate::retro::algo::Draw;
    use crate::retro::model::test_nodes::node;
    use crate::retro::refute::tempo::test_effort::with_effort;

    /// With few captures to spare, and men who may have promoted.
    const ENDINGS: [&str; 3] = [
        "rnbqkb1N/pppp1p1p/8/8/8/2P5/P1PPP1PP/RNBQKBNn",
        "r1bqk1nB/1ppppp2/1p4p1/8/8/1P6/2PPPPP1/nNBQKBNR",
        "R2qkb1r/2p1pppp/3p1n2/8/8/2N3P1/1PP1PP1P/r1BQKBNR",
    ];

    /// The plain way tests the node before each event for itself, without counts or nogoods.
    #[test]
    fn an_event_is_barred_only_if_the_node_before_it_is_refuted() {
        with_effort(u64::MAX, |effort| {
            let mut rng = Rng::with_seed(1);
            let mut rules = AbstractRules::default();
            let (mut promotions, mut uncaptures) = (0, 0);
            for ending in ENDINGS.into_iter().cycle().take(24) {
                let mut node = node(ending);
                for _ in 0..16 {
                    let (state, signature) = (AbstractState::of(&node), rules.number(&node));
                    let (actions, has_uncaptures) =
                        rules.actions(&state, (&node, signature), usize::MAX);
                    let mut ways = Vec::new();
                    for (mv, before) in node.predecessors() {
                        // A check that no move gives is dropped as well.
                        if before.is_check() && before.predecessors().next().is_none() {
                            continue;
                        }
                        let is_allowed = match mv.captured().filter(|_| mv.role() != Role::Pawn) {
                            Some(victim) => {
                                let square = SquareSet::of(mv.to());
                                has_uncaptures
                                    && rules.uncapture_squares(
                                        (&node, signature),
                                        victim,
                                        square,
                                        effort,
                                    ) == Ok(square)
                            }
                            None => {
                                let is_it = |it: &&Action| matches!(it, Action::Exact(_, own) if *own == mv);
                                actions.iter().find(is_it).is_some_and(|&action| {
                                    rules.allows(&state, signature, action, effort) == Ok(true)
                                })
                            }
                        };
                        let finding = find_history(&before, None, STEPS_FOR_HISTORY, effort);
                        let is_refuted = rules.test_node(&before, effort) == Err(REFUTED);
                        assert!(
                            (is_allowed && !is_refuted) || finding.is_err(),
                            "{mv:?} before {node:?}"
                        );
                        promotions += usize::from(!is_allowed && mv.promoted().is_some());
                        uncaptures += usize::from(!is_allowed && mv.role() != Role::Pawn);
                        ways.extend(finding.is_ok().then_some(before));
                    }
                    let Some(&before) = ways.get(rng.within(..ways.len().max(1))) else { break };
                    node = before;
                }
            }
            assert!(promotions > 100 && uncaptures > 1_000, "{promotions} and {uncaptures}");
        });
    }

    /// Whether so many steps show that the black knight has not just taken a pawn.
    fn bars_pawn(rules: &mut AbstractRules, placement: &str, steps: u64) -> bool {
        let node = node(placement);
        let (signature, knight) = (rules.number(&node), node.board.by_role(Role::Knight));
        let squares = with_effort(steps, |effort| {
            rules.uncapture_squares((&node, signature), Role::Pawn, knight, effort)
        });
        squares == Ok(SquareSet::EMPTY)
    }

    /// The pawn would shut the rook out, but not one who is behind him.
    #[test]
    fn an_event_that_cuts_a_region_is_not_barred_for_those_on_its_other_side() {
        let mut rules = AbstractRules::default();
        bars_pawn(&mut rules, "7k/8/8/3R4/8/8/PPPPnPPP/4K3", u64::MAX);
        assert!(!bars_pawn(&mut rules, "7k/8/8/8/8/8/PPPPnPPP/1R2K3", u64::MAX));
        assert_eq!(rules.uncaptures.len(), 1, "they have one signature");
    }

    #[test]
    fn an_event_whose_history_is_undecided_is_not_barred() {
        for steps in 0..200 {
            let mut rules = AbstractRules::default();
            assert!(!bars_pawn(&mut rules, "7k/8/8/8/4n3/8/8/K7", steps), "{steps}");
        }
    }
}
