//! Dividing the state before an action, so that each part says more of its men.
//!
//! Each cut shares out the squares of one domain, or tries each man as the screen that a check needs.
//! So the parts together have all its legal nodes.

use super::AbstractState;
use super::path::MovePath;
use crate::retro::analysis::{Signatures, close_checkers};
use crate::retro::model::array;
use crate::retro::work::Limit;
use crate::{Board, Color, Rank, Role, SquareSet};

/// Any man with a larger domain is taken to have a square that is no part of a check.
const MOST_CHECKS: usize = 8;
/// Where a pocket closes, each of many free men may be on each of its squares, and the cases multiply.
/// This keeps the parts to about 100 MB. Of 35 hard positions, none needs half of it.
const MOST_CUTS: usize = 300_000;

impl AbstractState {
    /// Splits it into `parts` that together have all its legal nodes that leave the `path` clear. In
    /// each, it is known who screens the king of the side that has just moved, and every domain lies in
    /// one region. Only free men float, and none who is part of a check on all his squares.
    pub(super) fn divide(
        self,
        path: Option<MovePath>,
        freedom: usize,
        signatures: &mut Signatures,
        parts: &mut Vec<AbstractState>,
    ) -> Result<(), Limit> {
        let mut waiting = vec![self];
        for _ in 0..MOST_CUTS {
            let Some(state) = waiting.pop() else { return Ok(()) };
            let with = |(man, domain): (usize, SquareSet)| {
                domain.first()?;
                let mut part = state.clone();
                part.set_domain(man, domain);
                part.narrowed(SquareSet::EMPTY)
            };
            let mut lines = state.lines_to(state.fixed.mover());
            let must_stand = |man: usize| !state.roams(man, freedom) || state.must_check(man);
            if let Some(narrower) = path.and_then(|path| path.narrows(&state)) {
                waiting.extend(with(narrower));
            } else if let Some(line) = lines.find(|&line| state.screen_on(line).is_none()) {
                waiting.extend(
                    state
                        .floating()
                        .map(|(number, man)| (number, man.domain & line))
                        .filter_map(with),
                );
            } else if let Some((number, region)) = state.straddler(signatures) {
                let domain = state.men[number].domain;
                waiting.extend(
                    [(number, domain & region), (number, domain - region)]
                        .into_iter()
                        .filter_map(with),
                );
            } else if let Some((number, man)) =
                state.floating().find(|&(number, _)| must_stand(number))
            {
                waiting.extend(
                    man.domain
                        .into_iter()
                        .map(|square| (number, SquareSet::of(square)))
                        .filter_map(with),
                );
            } else if !has_impossible_check(state.board(), state.fixed.turn) {
                parts.push(state);
            }
        }
        Err(Limit::Memory)
    }

    /// Whether a man checks, or is in check, on all his squares, unless a floating man screens.
    fn must_check(&self, man: usize) -> bool {
        let domain = self.men[man].domain;
        domain.len() <= MOST_CHECKS
            && (domain - self.checking_squares(man, self.board().occupied())).is_empty()
    }

    /// A floating man whose domain is not within one region, and one of its regions.
    fn straddler(&self, signatures: &mut Signatures) -> Option<(usize, SquareSet)> {
        let mut map = signatures.map(&self.fixed);
        self.floating().find_map(|(number, man)| {
            let region = map.region(man.piece, man.domain.first()?);
            (!(man.domain - region).is_empty()).then_some((number, region))
        })
    }
}

/// No move gives the side to move two checks from close by, or one with a pawn who is still at home.
pub(super) fn has_impossible_check(board: &Board, turn: Color) -> bool {
    let checkers = close_checkers(board, turn);
    let pawns = board.by_role(Role::Pawn) & array::rank(!turn, Rank::Second);
    checkers.len() > 1 || checkers.intersects(pawns)
}
