//! The capture budget.
//!
//! A pawn changes file only by capturing. Each pawn and each promoted officer has a pawn's origin
//! of his own, so the cheapest way to hand out those origins is a floor for the side's pawn
//! captures. It cannot exceed the opposing men that pawns can have taken, and an origin that occurs
//! only in dearer ways is ruled out.

use super::Facts;
use super::origins::promotion_costs;
use crate::retro::{Problem, Reason, array};
use crate::{ByColor, Color, File, Rank, Role, SquareSet};

/// More captures than any game has; eight of them still fit in a byte.
const NEVER: u8 = 31;

/// A man who started as a pawn.
struct Traveller {
    /// His square, or those of the officers of whom he is one.
    men: SquareSet,
    /// The captures that he needs from each file.
    costs: [u8; 8],
}

pub(super) fn narrow(facts: &mut Facts, problem: &Problem) -> Result<(), Reason> {
    let mut needed = ByColor::<usize>::default();
    let mut capturers = SquareSet::EMPTY;
    for color in Color::ALL {
        let travellers = travellers(facts, color);
        let mut assignments = Assignments::new(&travellers);
        needed[color] = usize::from(assignments.cheapest(0));
        let budget = facts.capture_budget(color);
        let men = if needed[color] > 0 { assignments.capturers() } else { SquareSet::EMPTY };
        if needed[color] > budget {
            let (lost, out_of_reach) = (facts.lost(!color), facts.out_of_reach[!color]);
            return Err(Reason::Captures {
                color: Some(color),
                men,
                needed: needed[color],
                lost,
                out_of_reach,
            });
        }
        capturers |= men;
        rule_out_dear_origins(facts, color, &travellers, budget);
    }
    let needed = needed[Color::White] + needed[Color::Black];
    let lost = 32 - problem.board.occupied().len();
    let out_of_reach = facts.out_of_reach[Color::White] | facts.out_of_reach[Color::Black];
    if needed > 0 && needed + out_of_reach.len() > lost {
        return Err(Reason::Captures { color: None, men: capturers, needed, lost, out_of_reach });
    }
    Ok(())
}

/// Only a pawn on his third rank can become a barrier, so only his origins are worth the work.
fn rule_out_dear_origins(facts: &mut Facts, color: Color, travellers: &[Traveller], budget: usize) {
    let candidates = facts.board.by_piece(Role::Pawn.of(color)) & array::rank(color, Rank::Third);
    for (index, traveller) in travellers.iter().enumerate() {
        let Some(pawn) = (traveller.men & candidates).first() else { continue };
        let origins = &mut facts.origins[pawn.index()];
        if origins.len() < 2 {
            continue;
        }
        for origin in *origins {
            let file = origin.file().index();
            let others = Assignments::without(travellers, index, file).cheapest(0);
            if usize::from(traveller.costs[file] + others) > budget {
                *origins = origins.without(origin);
            }
        }
    }
}

fn travellers(facts: &Facts, color: Color) -> Vec<Traveller> {
    let men = facts.board.by_color(color) - facts.terrain.walls;
    let traveller = |men: SquareSet, origins: SquareSet, cost: &dyn Fn(File) -> Option<usize>| {
        let is_origin = |file| origins.contains(array::square(color, file, Rank::Second));
        let cost = |file| cost(file).filter(|_| is_origin(file)).map_or(NEVER, |cost| cost as u8);
        Traveller { men, costs: File::ALL.map(cost) }
    };
    let union = |men: SquareSet, sets: &[SquareSet; 64]| {
        men.into_iter().fold(SquareSet::EMPTY, |union, man| union | sets[man.index()])
    };
    let promoted = |men: SquareSet| {
        let squares = union(men, &facts.births) & array::rank(color, Rank::Eighth);
        let costs = promotion_costs(&facts.terrain, color, squares);
        traveller(men, union(men, &facts.origins), &|file| costs[file.index()])
    };

    let mut travellers = Vec::with_capacity(8);
    for pawn in men & facts.board.by_role(Role::Pawn) {
        let cost = |file| array::captures_between(color, file, pawn);
        travellers.push(traveller(SquareSet::of(pawn), facts.origins[pawn.index()], &cost));
    }
    let back_rank = array::rank(color, Rank::First);
    let [knights, bishops, rooks, queens] =
        Role::OFFICERS.map(|role| men & facts.board.by_role(role));
    for kind in [knights, bishops & SquareSet::LIGHT, bishops - SquareSet::LIGHT, rooks, queens] {
        let homeless =
            kind.into_iter().filter(|man| !facts.origins[man.index()].intersects(back_rank));
        let homeless: SquareSet = homeless.collect();
        travellers.extend(homeless.into_iter().map(|man| promoted(SquareSet::of(man))));
        let rivals = kind - homeless;
        let homes = union(rivals, &facts.origins) & back_rank;
        travellers.extend((homes.len()..rivals.len()).map(|_| promoted(rivals)));
    }
    travellers
}

/// The cheapest ways to give each traveller a file of his own, by dynamic programming.
struct Assignments<'a> {
    travellers: &'a [Traveller],
    /// A traveller to leave out, and the file that he keeps from the others.
    left_out: Option<(usize, usize)>,
    /// By the set of files that the first travellers have taken, the cost of the rest.
    known: [Option<u8>; 256],
}

impl<'a> Assignments<'a> {
    fn new(travellers: &'a [Traveller]) -> Assignments<'a> {
        Assignments { travellers, left_out: None, known: [None; 256] }
    }

    fn without(travellers: &'a [Traveller], index: usize, file: usize) -> Assignments<'a> {
        Assignments { left_out: Some((index, file)), ..Assignments::new(travellers) }
    }

    fn cheapest(&mut self, taken: u8) -> u8 {
        if let Some(cost) = self.known[usize::from(taken)] {
            return cost;
        }
        let cost = self.best_file(taken).map_or(0, |(cost, _)| cost);
        self.known[usize::from(taken)] = Some(cost);
        cost
    }

    /// The cost of the rest and the file that the next traveller takes for it, if one is left.
    fn best_file(&mut self, taken: u8) -> Option<(u8, usize)> {
        let (mut next, mut unavailable) = (taken.count_ones() as usize, taken);
        if let Some((index, file)) = self.left_out {
            next += usize::from(next >= index);
            unavailable |= 1 << file;
        }
        let mut best = (NEVER, 0);
        for (file, cost) in self.travellers.get(next)?.costs.into_iter().enumerate() {
            if cost < best.0 && unavailable & (1 << file) == 0 {
                best = best.min((cost + self.cheapest(taken | (1 << file)), file));
            }
        }
        Some(best)
    }

    /// The men who capture in one cheapest assignment.
    fn capturers(&mut self) -> SquareSet {
        let (mut taken, mut capturers) = (0, SquareSet::EMPTY);
        for traveller in self.travellers {
            let Some((_, file)) = self.best_file(taken) else { break };
            if traveller.costs[file] > 0 {
                capturers |= traveller.men;
            }
            taken |= 1 << file;
        }
        capturers
    }
}
