//! Which position the search for a helpmate tries next. Nothing here needs to be sound.
//!
//! Beside each weight stands how many more steps the search takes without it, on average over the
//! ends of 300 random games, 300 crowded ones or 250 positions with locked pawns, whichever is most.

use crate::coverage::ByGait;
use crate::retro::algo::{fingerprint, pawn_attacks};
use crate::{Board, Color, Move, Position, Role, Square, SquareSet, attacks};

/// Each square that the king can flee to: 70%.
const FLIGHT: u32 = 6;
/// Each square around him that is not attacked, where the winner has a queen or a rook: 13%.
const UNGUARDED: u32 = 2;
/// Each file and rank between him and a corner: 35%.
const CORNER: u32 = 3;
/// Each step between the kings: 60%.
const KINGS_APART: u32 = 8;
/// The winner has no queen: 65%.
const NO_QUEEN: u32 = 16;
/// Each step to a promotion, where he has no rook either: 40%.
const PROMOTION: u32 = 6;
/// Each step that the loser's nearest officer is from his king, where that one has to block: 40%.
const BLOCKER: u32 = 4;
/// Each of the loser's men who may parry a mate: 30%.
const DEFENDER: u32 = 4;

/// Ranks positions by a guess at their distance from a mate, and by how often their like was met.
pub(super) struct Guide {
    pub winner: Color,
    /// By a hash of each feature.
    visits: Vec<u32>,
    /// It changes from round to round, so that no position is stuck with a balance that is bad for it.
    curiosity: u32,
}

impl Guide {
    pub fn new(winner: Color, round: u32) -> Guide {
        Guide { winner, visits: vec![0; 1 << 12], curiosity: 2 + round % 3 }
    }

    /// The lowest rank is tried first. Without the novelty, hard positions take three times as long.
    pub fn rank(&mut self, position: &Position, mv: Move) -> u32 {
        let board = position.board();
        let features = [
            (3, fingerprint((board.by_role(Role::Pawn), board.occupied().len()))),
            (1, fingerprint(Color::ALL.map(|color| board.king(color)))),
            (2, fingerprint((mv.role(), mv.to(), position.turn()))),
        ];
        let mut staleness = 0;
        for (weight, feature) in features {
            let slot = (feature % self.visits.len() as u64) as usize;
            self.visits[slot] += 1;
            staleness += weight * self.visits[slot].ilog2();
        }
        estimate(board, self.winner) + staleness * self.curiosity / 2
    }
}

/// How far `winner` seems to be from mating.
pub(super) fn estimate(board: &Board, winner: Color) -> u32 {
    let (Some(king), Some(own_king)) = (board.king(!winner), board.king(winner)) else { return 0 };
    let men = |role: Role| board.by_piece(role.of(winner));
    let defenders = board.by_color(!winner).without(king);
    let officers = ByGait::men(board, board.by_color(winner));
    let attacked = officers.attacks(board.occupied().without(king)).union()
        | pawn_attacks(winner, men(Role::Pawn));
    let from_edge = |index: usize| index.min(7 - index) as u32;
    let net = FLIGHT * (attacks::king(king) - defenders - attacked).len() as u32
        + CORNER * (from_edge(king.file().index()) + from_edge(king.rank().index()))
        + KINGS_APART * distance(own_king, king)
        + NO_QUEEN * u32::from(men(Role::Queen).is_empty());
    if !officers.straight.is_empty() {
        let unguarded = attacks::king(king) - attacked;
        return net + UNGUARDED * unguarded.len() as u32 + DEFENDER * defenders.len() as u32;
    }
    let to_promotion = |color: Color| {
        let pawns = board.by_piece(Role::Pawn.of(color)).into_iter();
        pawns.map(|pawn| 7 - pawn.rank().relative_to(color).index() as u32).min()
    };
    let nearest = |men: SquareSet| men.into_iter().map(|man| distance(man, king)).min();
    let pawns = defenders & board.by_role(Role::Pawn);
    let helpers = || {
        PROMOTION * to_promotion(!winner).unwrap_or(0)
            + BLOCKER * nearest(defenders - pawns).unwrap_or(8)
    };
    net + DEFENDER * pawns.len() as u32
        + to_promotion(winner).map_or_else(helpers, |steps| PROMOTION * steps)
}

fn distance(one: Square, other: Square) -> u32 {
    let (files, ranks) = one.distance(other);
    files.max(ranks) as u32
}
