//! Histories before the officers have colors.
//!
//! Once the pawns are colored, a history asks of the officers only how many of each kind a side
//! has, and where they may have appeared. An officer appeared on a home square of his kind or on the
//! last rank, so allowing him all of those only adds histories. If no way to share out the uncolored
//! officers has one, no coloring has.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::history;
use super::history_cache::Histories;
use crate::retro::analysis::{Facts, Inventory, OfficerKind};
use crate::retro::model::{Problem, Reason, array};
use crate::retro::work::{Finding, Halt, Limit, counted};
use crate::{ByColor, Color, Rank, Role, SquareSet};

/// In the order in which they are shared out.
const KINDS: [OfficerKind; 5] = {
    let [queens, rooks, light, dark, knights] = OfficerKind::ALL;
    [light, dark, queens, rooks, knights]
};

/// The rule with the searches that it has made, which one walk through the colorings shares.
pub(crate) struct Sharing<'a> {
    /// Similar diagrams have many searches in common, and those are looked up there.
    histories: Histories<'a>,
    /// Each finding with the steps that were allowed for it.
    searched: FxHashMap<Inventory, (Finding<(), ()>, u64)>,
    /// The steps of all its searches.
    pub spent: u64,
}

impl<'a> Sharing<'a> {
    /// About 5 MB.
    const CAPACITY: usize = 7_000;

    pub fn new(histories: Histories<'a>) -> Sharing<'a> {
        Sharing { histories, searched: FxHashMap::default(), spent: 0 }
    }

    /// Tests a problem whose pawns and kings are colored. It gives up after a few searches that
    /// need more than `steps`.
    pub fn test(&mut self, problem: &Problem, steps: u64) -> Finding {
        counted("sharing", self.share_out(problem, steps))
    }

    fn share_out(&mut self, problem: &Problem, steps: u64) -> Finding {
        /// Each costs all its steps, and after the first the rule can only pass or give up.
        const MOST_GIVEN_UP: usize = 3;
        let facts = Facts::deduce(problem)?;
        let known = Inventory::new(&facts);
        let uncolored = KINDS.map(|kind| kind.on(&problem.board) & problem.unknown);
        let total = problem.unknown.len();
        let mut given_up = 0;
        let men = ByColor::from_fn(|color| facts.board.by_color(color).len());
        let imbalance = |&whites: &usize| {
            (men[Color::White] + whites).abs_diff(men[Color::Black] + total - whites)
        };
        for whites in (0..=total).sorted_by_key(imbalance) {
            let counts =
                ByColor::from_fn(
                    |color| if color == Color::White { whites } else { total - whites },
                );
            // First with each officer free to be of any of these kinds, which settles many at once.
            let any_kind = Color::ALL.into_iter().try_fold(known.clone(), |inventory, color| {
                let kinds = (0..KINDS.len()).filter(|&kind| !uncolored[kind].is_empty());
                let births = kinds.fold(SquareSet::EMPTY, |all, kind| all | births(kind, color));
                inventory.with_officers(color, counts[color], births)
            });
            if let Err(Halt::Refuted(())) = self.search(any_kind, steps) {
                continue;
            }
            for share in shares(&facts, uncolored.map(SquareSet::len), whites) {
                let mut kinds = (0..KINDS.len()).cartesian_product(Color::ALL);
                let inventory = kinds.try_fold(known.clone(), |inventory, (kind, color)| {
                    inventory.with_officers(color, share[kind][color], births(kind, color))
                });
                match self.search(inventory, steps) {
                    Ok(()) => return Ok(()),
                    Err(Halt::Refuted(())) => {}
                    Err(Halt::GaveUp(Limit::Steps)) if given_up < MOST_GIVEN_UP => given_up += 1,
                    Err(Halt::GaveUp(limit)) => return Err(limit.into()),
                }
            }
        }
        if given_up > 0 {
            return Err(Limit::Steps.into());
        }
        let lost = 32usize.saturating_sub(problem.board.occupied().len());
        Err(Reason::Sharing { officers: problem.unknown, lost }.into())
    }

    /// No inventory stands for more men than a side has.
    fn search(&mut self, inventory: Option<Inventory>, steps: u64) -> Finding<(), ()> {
        /// What building an inventory and looking it up costs.
        const STEPS_TO_ASK: u64 = 30;
        let inventory = inventory.ok_or(Halt::Refuted(()))?;
        self.spent += STEPS_TO_ASK;
        match self.searched.get(&inventory) {
            Some(&(Err(Halt::GaveUp(_)), allowed)) if allowed < steps => {}
            Some(&(finding, _)) => return finding,
            None if self.histories.deadline.is_over() => return Err(Limit::Time.into()),
            None => {}
        }
        let (finding, spent) =
            history::cached("history", (inventory.clone(), None), steps, self.histories);
        let finding = finding.map_err(|halt| halt.map(drop));
        self.spent += spent;
        if self.searched.len() == Sharing::CAPACITY {
            self.searched.clear();
        }
        self.searched.insert(inventory, (finding, steps));
        finding
    }
}

fn births(kind: usize, color: Color) -> SquareSet {
    KINDS[kind].homes(color) | (array::rank(color, Rank::Eighth) & KINDS[kind].squares)
}

/// How many of each kind go to each side.
type OfficerShare = [ByColor<usize>; 5];

/// The ways to give White so many of the `uncolored` that leave each side enough pawns to promote,
/// those with the fewest promotions first.
fn shares(facts: &Facts, uncolored: [usize; 5], whites: usize) -> Vec<OfficerShare> {
    let board = &facts.board;
    let pawns = ByColor::from_fn(|color| board.by_piece(Role::Pawn.of(color)).len());
    let mut partial = vec![(OfficerShare::default(), pawns, 0)];
    for (kind, officers) in KINDS.into_iter().enumerate() {
        let later: usize = uncolored[kind + 1..].iter().sum();
        let extend = |((mut share, mut pawns, given), white): (
            (OfficerShare, ByColor<usize>, usize),
            usize,
        )| {
            for (color, count) in [(Color::White, white), (Color::Black, uncolored[kind] - white)] {
                let own = (officers.on(board) & board.by_color(color)).len() + count;
                pawns[color] += officers.surplus(own);
                share[kind][color] = count;
            }
            let fits = pawns[Color::White].max(pawns[Color::Black]) <= 8
                && (given + white..=given + white + later).contains(&whites);
            fits.then_some((share, pawns, given + white))
        };
        partial =
            partial.into_iter().cartesian_product(0..=uncolored[kind]).filter_map(extend).collect();
    }
    partial.sort_by_key(|(_, pawns, _)| pawns[Color::White] + pawns[Color::Black]);
    partial.into_iter().map(|(share, ..)| share).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::retro::algo::Draw;
    use crate::retro::refute::context::Context;
    use crate::retro::work::Monitor;
    use crate::{Board, Move, Position};

    /// Tests a board on which the officers among `hidden` have no color.
    fn test(board: Board, hidden: SquareSet) -> Finding {
        let officers = board.occupied() - board.by_role(Role::Pawn) - board.by_role(Role::King);
        let monitor = Monitor::default();
        let problem = Problem::new(board, officers & hidden).unwrap();
        Sharing::new(Context::new(Duration::MAX, &monitor).histories()).test(&problem, 20_000)
    }

    #[test]
    fn pawns_pass_each_other_only_if_some_officer_is_lost() {
        let test = |placement: &str| test(placement.parse().unwrap(), SquareSet::ALL);
        let refuted = test("rnbqkbnr/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR");
        assert!(matches!(refuted, Err(Halt::Refuted(Reason::Sharing { lost: 0, .. }))));
        assert_eq!(test("r1bqkb1r/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR"), Ok(()));
    }

    /// In these games only pawns capture, and seldom, so the histories have nothing to spare.
    #[test]
    fn no_played_position_is_refuted() {
        let (mut rng, mut passed) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..60 {
            let mut position = Position::initial();
            for ply in 1..=300 {
                let mut moves = position.legal_moves();
                let may_capture = rng.u8(..12) == 0;
                moves.retain(|mv| {
                    mv.captured().is_none() || (mv.role() == Role::Pawn && may_capture)
                });
                rng.mix(&mut moves);
                let by_pawn = |mv: &&Move| mv.role() == Role::Pawn;
                let Some(&mv) = moves.iter().take(3).find(by_pawn).or(moves.first()) else { break };
                position = position.after(mv);
                if ply % 30 == 0 {
                    let squares = SquareSet::ALL.into_iter();
                    let hidden = squares.filter(|_| ply % 60 == 0 || rng.bool()).collect();
                    let finding = test(*position.board(), hidden);
                    assert!(!matches!(finding, Err(Halt::Refuted(_))), "{position} {hidden:?}");
                    passed += usize::from(finding.is_ok());
                }
            }
        }
        assert!(passed > 300, "only {passed} were decided");
    }
}
