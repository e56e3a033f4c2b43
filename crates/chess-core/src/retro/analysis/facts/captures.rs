//! The captures that one side's pawns need.
//!
//! A pawn changes file only by capturing, and every man has an origin of his own. So the cheapest
//! way to hand out a side's origins is a lower bound for its pawn captures. That cannot exceed the
//! opposing men whom pawns can have taken, and an origin that occurs only in costlier ways is out.

use itertools::Itertools;

use super::Facts;
use crate::retro::analysis::{OriginCosts, affordable, cheapest};
use crate::retro::model::{Reason, array};
use crate::{Board, Color, Rank, Role, Square, SquareSet};

pub(super) fn narrow(facts: &mut Facts, uncolored: &Board) -> Result<(), Reason> {
    let (mut all_needed, mut all_men) = (0, SquareSet::EMPTY);
    for color in Color::ALL {
        let squares: Vec<Square> =
            (facts.board.by_color(color) - facts.terrain.walls).into_iter().collect();
        let costs: Vec<OriginCosts> = squares.iter().map(|&man| facts.origin_costs(man)).collect();
        // The rule on origins has shown that there are enough of them.
        let captures = cheapest(&costs).unwrap_or_default();
        let needed = captures.iter().sum();
        let men = squares
            .iter()
            .zip(captures)
            .filter(|&(_, count)| count > 0)
            .map(|(&man, _)| man)
            .collect();
        if needed > facts.capture_budget(color) {
            let (lost, out_of_reach) = (facts.lost(!color), facts.out_of_reach[!color]);
            return Err(Reason::Captures { color: Some(color), men, needed, lost, out_of_reach });
        }
        (all_needed, all_men) = (all_needed + needed, all_men | men);
        // Two pawns can trade origins for two captures, so a looser budget hardly rules one out.
        if facts.capture_budget(color) - needed <= 2 {
            rule_out_costly_origins(facts, color, &squares, &costs);
        }
    }
    let lost = 32usize.saturating_sub((facts.board.occupied() | uncolored.occupied()).len());
    let out_of_reach = facts.out_of_reach[Color::White] | facts.out_of_reach[Color::Black];
    if all_needed > lost.saturating_sub(out_of_reach.len()) {
        return Err(Reason::Captures {
            color: None,
            men: all_men,
            needed: all_needed,
            lost,
            out_of_reach,
        });
    }
    Ok(())
}

/// Only a pawn on his third rank can become a barrier, so only his origins are worth the work.
fn rule_out_costly_origins(facts: &mut Facts, color: Color, men: &[Square], costs: &[OriginCosts]) {
    let third_rank = facts.board.by_role(Role::Pawn) & array::rank(color, Rank::Third);
    let is_open = |man: Square| third_rank.contains(man) && facts.origins[man.index()].len() > 1;
    let pawns: SquareSet = men.iter().copied().filter(|&man| is_open(man)).collect();
    if !pawns.is_empty() {
        let men = men.iter().zip(costs).sorted_by_key(|(man, _)| pawns.contains(**man));
        let costs = men.map(|(_, &costs)| costs).collect_vec();
        let origins = affordable(&costs, pawns.len(), color, facts.capture_budget(color));
        pawns.into_iter().zip(origins).for_each(|(pawn, own)| facts.origins[pawn.index()] = own);
    }
}
