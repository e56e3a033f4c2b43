//! The helpmates of an exact length, by trying every line.
//!
//! Nearly all positions are met in the last two single moves. There [`may_mate`] rules most of them
//! out, without a move being generated.

use rustc_hash::FxHashSet;

use crate::retro::model::PackedBoard;
use crate::retro::work::{Deadline, Effort, Limit};
use crate::{CastlingRights, Color, Move, Piece, Position, Rank, Role, Square, SquareSet, attacks};

/// About 40 MB.
const MOST_REMEMBERED: usize = 900_000;
const STEPS_FOR_A_POSITION: u64 = 20;

pub(super) struct HelpmateSearch<'a> {
    /// For each castling, the rights that can outlast it.
    compatible: [CastlingRights; 4],
    effort: Effort<'a>,
    /// The positions without a solution, each with the single moves that were left.
    failed: FxHashSet<(PackedBoard, CastlingRights, Option<Square>, u8)>,
    line: Vec<Move>,
    /// Once it has more solutions than this, it looks for only one after each first move.
    most: usize,
    pub solutions: Vec<Vec<Move>>,
}

impl<'a> HelpmateSearch<'a> {
    pub fn new(compatible: [CastlingRights; 4], most: usize, deadline: Deadline<'a>) -> Self {
        let (effort, (failed, line, solutions)) =
            (Effort::new(u64::MAX, deadline), Default::default());
        HelpmateSearch { compatible, effort, failed, line, most, solutions }
    }

    /// The moves that are worth trying, with so many single moves `left`.
    pub fn tries(position: &Position, left: u8) -> Vec<Move> {
        if left == 1 && !may_mate(position, position.turn()) {
            return Vec::new();
        }
        let mut moves = position.legal_moves();
        if left == 2 && !may_mate(position, !position.turn()) {
            moves.retain(|mv| mv.role() == Role::King);
        }
        moves
    }

    /// Whether a legal move begins a helpmate of so many single moves. It notes the solutions.
    pub fn is_key(&mut self, position: &Position, mv: Move, left: u8) -> Result<bool, Limit> {
        self.line.push(mv);
        let is_key = self.solves(&position.after_excluding(mv, &self.compatible), left - 1);
        self.line.pop();
        is_key
    }

    fn solves(&mut self, position: &Position, left: u8) -> Result<bool, Limit> {
        if left == 0 {
            let is_mate = position.is_checkmate();
            self.solutions.extend(is_mate.then(|| self.line.clone()));
            return Ok(is_mate);
        }
        // It takes three single moves to transpose, and the last is tested sooner than looked up.
        let key = (self.line.len() >= 3 && left >= 2).then(|| {
            (PackedBoard::new(position.board()), position.castling(), position.en_passant(), left)
        });
        if key.is_some_and(|key| self.failed.contains(&key)) {
            return Ok(false);
        }
        self.effort.spend(if left == 1 { 3 } else { STEPS_FOR_A_POSITION })?;
        let mut is_solved = false;
        for mv in HelpmateSearch::tries(position, left) {
            is_solved |= self.is_key(position, mv, left)?;
            if is_solved && self.solutions.len() > self.most {
                break;
            }
        }
        if !is_solved && self.failed.len() < MOST_REMEMBERED {
            self.failed.extend(key);
        }
        Ok(is_solved)
    }
}

/// Whether the `winner`'s next move may mate the king where he stands. It errs only towards yes.
///
/// Some man has to move so that the king and all his flights are attacked. If the loser moves first,
/// with another man, that can block one flight, open any line or put a victim on any square. So
/// then one flight is spared, and his men stop no line. Castling and en passant are let through.
fn may_mate(position: &Position, winner: Color) -> bool {
    let (board, is_helped) = (position.board(), position.turn() != winner);
    let Some(king) = board.king(!winner) else { return false };
    let own = board.by_color(winner);
    let blockers = if is_helped { own } else { board.occupied().without(king) };
    let may_castle = position.castling().iter().any(|right| {
        right.color() == winner
            && !attacks::between(right.king_from(), right.rook_from()).intersects(blockers)
    });
    let may_take_en_passant = position.en_passant().is_some_and(|skipped| {
        let turn = position.turn();
        attacks::pawn(!turn, skipped).intersects(board.by_piece(Role::Pawn.of(turn)))
    });
    let flights = attacks::king(king) - board.by_color(!winner);
    let may_mate_from = |(from, man): (Square, Piece)| {
        let (role, others) = (man.role(), blockers.without(from));
        let is_guarded = |square, blockers| {
            !board.attackers_through(square, winner, blockers).without(from).is_empty()
        };
        let mut targets = attacks::of(man, from, others);
        if role == Role::Pawn {
            let ahead = |ranks| SquareSet::of(from).shifted(0, ranks * winner.forward());
            targets |= ahead(1) | ahead(2);
        }
        let may_promote = role == Role::Pawn && from.rank().relative_to(winner) == Rank::Seventh;
        if !may_promote && !is_guarded(king, others) {
            targets &= attacks::of(role.of(!winner), king, others);
        }
        targets.into_iter().any(|to| {
            let attacked = match may_promote {
                true => attacks::of(Role::Queen.of(winner), to, others) | attacks::knight(to),
                false => attacks::of(man, to, others),
            };
            let is_open = |&flight: &Square| !is_guarded(flight, others.with(to));
            (flights - attacked).into_iter().filter(is_open).nth(is_helped.into()).is_none()
        })
    };
    may_castle || may_take_en_passant || board.men_on(own).any(may_mate_from)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::retro::work::Monitor;

    fn plainly(position: &Position, left: u8) -> Vec<Vec<Move>> {
        if left == 0 {
            return Vec::from_iter(position.is_checkmate().then(Vec::new));
        }
        let lines = |mv| {
            let rests = plainly(&position.after(mv), left - 1).into_iter();
            rests.map(move |rest| [vec![mv], rest].concat())
        };
        position.legal_moves().into_iter().flat_map(lines).collect()
    }

    #[track_caller]
    fn count_alike(position: &Position, left: u8) -> usize {
        let monitor = Monitor::default();
        let deadline = Deadline::after(Duration::MAX, &monitor);
        let mut search = HelpmateSearch::new([CastlingRights::ALL; 4], usize::MAX, deadline);
        search.solves(position, left).unwrap();
        assert_eq!(search.solutions, plainly(position, left), "{position} in {left}");
        search.solutions.len()
    }

    #[test]
    fn the_solutions_in_random_games_are_those_of_a_plain_search() {
        let (mut rng, mut solutions) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..40 {
            let mut position = Position::initial();
            for ply in 0..160 {
                let Some(mv) = rng.choice(position.legal_moves()) else { break };
                position = position.after(mv);
                let longest = if ply % 20 == 0 { 3 } else { 2 };
                solutions += (1..=longest).map(|left| count_alike(&position, left)).sum::<usize>();
            }
        }
        assert!(solutions > 1_000, "{solutions}");
    }

    #[test]
    fn so_are_those_with_special_moves_and_transpositions() {
        for (fen, left) in [
            ("8/8/8/8/4p3/3k1p2/5P2/R3K2R b KQ -", 4),
            ("r3k2r/8/2K5/8/8/8/8/2R5 w kq -", 3),
            ("7R/6pp/5P1k/4PK1P/8/8/8/8 b - -", 4),
            ("3rkr2/3p1p2/3P4/4P3/2B5/8/8/K3R3 b - -", 2),
            ("6rk/5Ppp/8/8/8/8/8/K7 b - -", 2),
            ("k7/8/2K5/8/8/8/1p4P1/7N b - -", 6),
        ] {
            count_alike(&fen.parse().unwrap(), left);
        }
    }
}
