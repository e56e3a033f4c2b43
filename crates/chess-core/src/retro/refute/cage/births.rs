//! What one way to open the clusters shows of where the position's officers appeared, and whether
//! some history of the pawns agrees.
//!
//! In a game that opens the clusters in this way, an officer in no cluster comes from no home that was
//! denied him. And a watched officer who turns back into a pawn on some square promoted just there,
//! though his routes may lead to a home or to a cheaper square. Unless he was put back as a victim,
//! he is one of the position's watched men of his kind, and each unpromotion is another of them.
//! The game's history gives all these men their true births. So where no history does, whichever
//! of them is which, no game opens the clusters in this way.

use rustc_hash::FxHashMap;

use crate::retro::analysis::Facts;
use crate::retro::model::array;
use crate::retro::refute::history;
use crate::retro::refute::history_cache::Histories;
use crate::retro::work::{Effort, Halt, Limit};
use crate::{Piece, Rank, Square, SquareSet};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct BirthConstraints {
    /// The homes that no free man comes from.
    pub denied: SquareSet,
    /// What watched men of the position promoted to, and where; in the order of the squares.
    promotions: Vec<(Square, Piece)>,
}

impl BirthConstraints {
    pub fn add_promotion(&mut self, officer: Piece, square: Square) {
        let place = self.promotions.partition_point(|&(other, _)| other < square);
        self.promotions.insert(place, (square, officer));
    }

    /// These constraints and those of another cluster.
    pub fn and(&self, other: &BirthConstraints) -> BirthConstraints {
        let mut both = BirthConstraints { denied: self.denied | other.denied, ..self.clone() };
        other.promotions.iter().for_each(|&(square, officer)| both.add_promotion(officer, square));
        both
    }

    /// Whether `other` tells all that these do.
    pub fn follow_from(&self, other: &BirthConstraints) -> bool {
        let count = |constraints: &BirthConstraints, one| {
            constraints.promotions.iter().filter(|&it| it == one).count()
        };
        (self.denied - other.denied).is_empty()
            && self.promotions.iter().all(|it| count(self, it) <= count(other, it))
    }
}

/// Holds constraints against the histories of one position.
pub(super) struct HistoryCheck<'a> {
    facts: &'a Facts,
    /// The men who are in no cluster.
    free_men: SquareSet,
    histories: Histories<'a>,
    known: FxHashMap<BirthConstraints, bool>,
}

impl<'a> HistoryCheck<'a> {
    pub fn new(
        facts: &'a Facts,
        free_men: SquareSet,
        histories: Histories<'a>,
    ) -> HistoryCheck<'a> {
        HistoryCheck { facts, free_men, histories, known: FxHashMap::default() }
    }

    /// Whether some history may agree with the constraints.
    pub fn allows(
        &mut self,
        constraints: &BirthConstraints,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        if let Some(&known) = self.known.get(constraints) {
            return Ok(known);
        }
        let mut facts = Facts { ..*self.facts };
        for man in self.free_men {
            facts.births[man.index()] -= constraints.denied & facts.origins[man.index()];
            facts.origins[man.index()] -= constraints.denied;
        }
        // A denied home is mostly felt at the doors, which are too costly for every unpromotion.
        let is_denied = facts.origins != self.facts.origins;
        let test = if is_denied { history::test_doors } else { history::test_any_turn };
        let mut has_history = |facts: &Facts| {
            if !is_denied && facts.births == self.facts.births {
                return Ok(true);
            }
            let (finding, spent) = test(facts, effort.left(), self.histories);
            effort.spend(spent)?;
            match finding {
                Ok(()) => Ok(true),
                Err(Halt::Refuted(_)) => Ok(false),
                Err(Halt::GaveUp(limit)) => Err(limit),
            }
        };
        let exists =
            any_assignment(&facts, !self.free_men, &constraints.promotions, &mut has_history)?;
        self.known.insert(constraints.clone(), exists);
        Ok(exists)
    }
}

/// Whether `test` passes for some way to give each promotion to another of `men`.
fn any_assignment(
    facts: &Facts,
    men: SquareSet,
    promotions: &[(Square, Piece)],
    test: &mut impl FnMut(&Facts) -> Result<bool, Limit>,
) -> Result<bool, Limit> {
    let &[(square, officer), ref rest @ ..] = promotions else { return test(facts) };
    for man in men & facts.board.by_piece(officer) {
        if facts.births[man.index()].contains(square) {
            let mut narrower = Facts { ..*facts };
            narrower.births[man.index()] = SquareSet::of(square);
            narrower.origins[man.index()] &= array::rank(officer.color(), Rank::Second);
            if any_assignment(&narrower, men.without(man), rest, test)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
