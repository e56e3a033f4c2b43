//! Where each man can ever get to.
//!
//! Suppose that nobody moves or is captured, and then admit whatever that supposition allows, until
//! it allows nothing new. No first move of a game can then leave these bounds, and so no later one.
//!
//! Only three things hold a man back. A *wall* is a man who neither moves nor is captured. A king
//! avoids the squares that some man, who is never captured, attacks from wherever he is. And of two
//! pawns that keep to one file, neither passes the other while he lives.

use crate::retro::algo::{flood, pawn_attacks, steps};
use crate::{ByColor, Piece, Position, Rank, Role, Square, SquareSet, attacks};

#[derive(Clone, Copy)]
pub(super) struct RangingMan {
    pub piece: Piece,
    square: Square,
    pub range: SquareSet,
    is_mortal: bool,
}

pub(super) struct Reach {
    pub men: Vec<RangingMan>,
    pub walls: SquareSet,
}

/// What the men of one side may do to those of the other.
#[derive(Clone, Copy, Default)]
struct Influence {
    /// Where one of them may capture.
    threatened: SquareSet,
    /// What one of them attacks at all times.
    guarded: SquareSet,
    /// Where one of them may be captured.
    prey: SquareSet,
}

impl Reach {
    /// `None` if a pawn may promote, after which little is out of reach.
    pub fn of(position: &Position) -> Option<Reach> {
        let board = position.board();
        let man = |(square, piece): (Square, Piece)| {
            // En passant takes a pawn as if he had made a single step.
            let skipped = position.en_passant().filter(|skipped| {
                piece == Role::Pawn.of(!position.turn())
                    && skipped.offset(0, piece.color().forward()) == Some(square)
            });
            RangingMan {
                piece,
                square,
                range: skipped.into_iter().chain([square]).collect(),
                is_mortal: false,
            }
        };
        let men = board.men_on(SquareSet::ALL).map(man).collect();
        let mut reach = Reach { men, walls: board.occupied() };
        while reach.widen()? {}
        Some(reach)
    }

    /// Admits what the present bounds allow, and says whether that was anything.
    fn widen(&mut self) -> Option<bool> {
        let sides = self.influence();
        let mut has_grown = false;
        for index in 0..self.men.len() {
            let man = self.men[index];
            let (color, enemy) = (man.piece.color(), sides[!man.piece.color()]);
            let range = match man.piece.role() {
                Role::Pawn => {
                    let open = !(self.walls | self.barrier(&man));
                    let advance = |range: SquareSet| range.shifted(0, color.forward()) & open;
                    flood(man.range, 64, |it| advance(it) | pawn_attacks(color, it) & enemy.prey)
                }
                Role::King => {
                    flood(man.range, 64, |it| steps(Role::King, it) - self.walls - enemy.guarded)
                }
                role => flood(man.range, 64, |it| steps(role, it) - self.walls),
            };
            let last_rank = SquareSet::rank(Rank::Eighth.relative_to(color));
            if man.piece.role() == Role::Pawn && range.intersects(last_rank) {
                return None;
            }
            let is_mortal = man.piece.role() != Role::King && range.intersects(enemy.threatened);
            if is_mortal || range.len() > 1 {
                self.walls = self.walls.without(man.square);
            }
            has_grown |= (range, is_mortal) != (man.range, man.is_mortal);
            self.men[index] = RangingMan { range, is_mortal, ..man };
        }
        Some(has_grown)
    }

    fn influence(&self) -> ByColor<Influence> {
        let mut sides = ByColor::<Influence>::default();
        for man in self.men.iter().filter(|man| !man.is_mortal) {
            // Nothing can screen a square from a man's shortest moves.
            let attacks =
                man.range.into_iter().map(|at| attacks::of(man.piece, at, SquareSet::ALL));
            sides[man.piece.color()].guarded |= attacks.fold(SquareSet::ALL, |all, it| all & it);
        }
        for &RangingMan { piece, range, .. } in &self.men {
            let color = piece.color();
            let threatened = match piece.role() {
                Role::Pawn => pawn_attacks(color, range),
                Role::King => steps(Role::King, range) - sides[!color].guarded,
                role => steps(role, range),
            };
            sides[color].threatened |= threatened;
            if piece.role() != Role::King {
                sides[color].prey |= range;
            }
        }
        sides
    }

    /// The farthest squares of the pawns ahead of this one whom he cannot pass.
    fn barrier(&self, pawn: &RangingMan) -> SquareSet {
        let file = SquareSet::file(pawn.square.file());
        let keeps_to_file =
            |man: &RangingMan| man.piece.role() == Role::Pawn && (man.range - file).is_empty();
        if !keeps_to_file(pawn) {
            return SquareSet::EMPTY;
        }
        let progress = |square: &Square| square.rank().relative_to(pawn.piece.color());
        let bars = |man: &&RangingMan| {
            keeps_to_file(man) && !man.is_mortal && progress(&man.square) > progress(&pawn.square)
        };
        let farthest = |man: &RangingMan| man.range.into_iter().max_by_key(progress);
        self.men.iter().filter(bars).filter_map(farthest).collect()
    }
}
