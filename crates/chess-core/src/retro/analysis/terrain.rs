//! Routes around the *walls*: men who stand still all through the time in question.
//!
//! A terrain holds only what was true all through a game, or through some period of it, so a route
//! that it forbids was not taken then. Castling needs no route of its own: king and rook could walk
//! over the same squares.

use crate::attacks::{self, DIRECTIONS};
use crate::retro::algo::{flood, steps};
use crate::{Board, ByColor, Color, Piece, Rank, Role, Square, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Terrain {
    /// Squares that nobody entered, left or crossed.
    pub walls: SquareSet,
    /// For each of the [`DIRECTIONS`], the squares from which nobody took that step.
    closed: [SquareSet; 8],
    /// Each side's king, if he is a wall.
    fixed_kings: ByColor<Option<Square>>,
    /// The squares that each side's walls attack from close by.
    guarded: ByColor<SquareSet>,
}

impl Terrain {
    /// The terrain in which the men on `unmoved` are walls.
    pub fn new(board: &Board, unmoved: SquareSet) -> Terrain {
        let mut guarded = ByColor::default();
        for (square, man) in board.men_on(unmoved) {
            guarded[man.color()] |= attacks::of(man, square, SquareSet::ALL);
        }
        let fixed_kings =
            ByColor::from_fn(|color| board.king(color).filter(|&king| unmoved.contains(king)));
        Terrain { walls: unmoved, closed: [SquareSet::EMPTY; 8], fixed_kings, guarded }
    }

    /// This terrain for the part of a game before any man on `squares` had moved.
    pub fn with_walls(&self, squares: SquareSet) -> Terrain {
        Terrain { walls: self.walls | squares, ..*self }
    }

    /// Records that a pawn stood on `square` all the while.
    pub fn add_pawn(&mut self, color: Color, square: Square) {
        self.walls = self.walls.with(square);
        self.guarded[color] |= attacks::pawn(color, square);
    }

    /// This terrain with all that another of the same game forbids.
    pub fn and(&self, other: &Terrain) -> Terrain {
        Terrain {
            walls: self.walls | other.walls,
            closed: std::array::from_fn(|direction| {
                self.closed[direction] | other.closed[direction]
            }),
            fixed_kings: ByColor::from_fn(|color| {
                self.fixed_kings[color].or(other.fixed_kings[color])
            }),
            guarded: ByColor::from_fn(|color| self.guarded[color] | other.guarded[color]),
        }
    }

    /// Records that one man always stood on one of two neighbouring squares, so that no other
    /// man's move used both.
    pub fn close_between(&mut self, a: Square, b: Square) {
        for (closed, (files, ranks)) in self.closed.iter_mut().zip(DIRECTIONS) {
            for (from, to) in [(a, b), (b, a)] {
                if from.offset(files, ranks) == Some(to) {
                    *closed = closed.with(from);
                }
            }
        }
    }

    /// The squares that a man can enter but never leave. There he checks a king who never moved,
    /// from so close that the only answer is to take him.
    pub fn traps(&self, man: Piece) -> SquareSet {
        let mirrored = man.role().of(!man.color());
        let around = |king| attacks::of(mirrored, king, SquareSet::ALL);
        self.fixed_kings[!man.color()].map_or(SquareSet::EMPTY, around)
    }

    /// The squares that a side's walls attack from close by.
    pub fn guarded_by(&self, color: Color) -> SquareSet {
        self.guarded[color]
    }

    /// The squares from which a pawn of `color` can step onto the last rank.
    pub fn promotion_approaches(&self, color: Color) -> SquareSet {
        SquareSet::rank(Rank::Seventh.relative_to(color))
            - self.walls
            - self.traps(Role::Pawn.of(color))
    }

    /// Those of some `men` who hold each other fast: none can have arrived while the others stood
    /// where they stand, so none has moved. A man may be listed as several pieces, if he is any one.
    ///
    /// Castling is no exception: it leaves the king's home empty, so the rook is free, and then the king.
    pub fn stuck(&self, men: &[(Square, Piece)]) -> SquareSet {
        let mut group: SquareSet = men.iter().map(|&(square, _)| square).collect();
        loop {
            let terrain = self.with_walls(group);
            // A longer move begins with a step.
            let can_arrive = |&&(square, man): &&(Square, Piece)| {
                group.contains(square)
                    && !(steps(man.role(), SquareSet::of(square)) - terrain.walls).is_empty()
                    && !terrain.moves(man, SquareSet::of(square)).is_empty()
            };
            let free: SquareSet =
                men.iter().filter(can_arrive).map(|&(square, _)| square).collect();
            if free.is_empty() {
                return group;
            }
            group -= free;
        }
    }

    /// Where an officer or king can get to from `start`.
    pub fn reach(&self, man: Piece, start: Square) -> SquareSet {
        let traps = self.traps(man);
        flood(SquareSet::of(start), 64, |frontier| self.moves(man, frontier - traps))
    }

    /// Where an officer or king on `end` can have come from.
    pub fn sources(&self, man: Piece, end: Square) -> SquareSet {
        if man.role() == Role::King && self.guarded[!man.color()].contains(end) {
            return SquareSet::EMPTY;
        }
        self.sources_of_any(man, SquareSet::of(end))
    }

    /// `ends`, and where an officer or king on one of them can have come from.
    pub fn sources_of_any(&self, man: Piece, ends: SquareSet) -> SquareSet {
        let traps = self.traps(man);
        // Single steps get as far as longer moves, unless those cross a trap.
        let directions = match man.role() {
            Role::Rook if traps.is_empty() => 0..4,
            Role::Bishop if traps.is_empty() => 4..8,
            Role::Queen if traps.is_empty() => 0..8,
            _ => return flood(ends, 64, |frontier| self.moves(man, frontier) - traps),
        };
        let open: [SquareSet; 8] = std::array::from_fn(|it| {
            if directions.contains(&it) { !self.closed[it] } else { SquareSet::EMPTY }
        });
        flood(ends, 64, |from| {
            let steps = DIRECTIONS
                .into_iter()
                .zip(open)
                .map(|((files, ranks), open)| (from & open).shifted(files, ranks));
            steps.fold(SquareSet::EMPTY, |all, step| all | step) - self.walls
        })
    }

    /// Where an officer or king can go in one move from any square of `from`.
    pub fn moves(&self, man: Piece, from: SquareSet) -> SquareSet {
        let open = !self.walls;
        let step = |direction: usize, from: SquareSet| {
            let (files, ranks) = DIRECTIONS[direction];
            (from - self.closed[direction]).shifted(files, ranks) & open
        };
        let slide = |reached: SquareSet, direction: usize| {
            let (mut ray, mut tip) = (SquareSet::EMPTY, step(direction, from));
            while !tip.is_empty() {
                ray |= tip;
                tip = step(direction, tip - from);
            }
            reached | ray
        };
        let none = SquareSet::EMPTY;
        match man.role() {
            Role::Pawn => none,
            Role::Knight => steps(Role::Knight, from) & open,
            Role::Bishop => (4..8).fold(none, slide),
            Role::Rook => (0..4).fold(none, slide),
            Role::Queen => (0..8).fold(none, slide),
            Role::King => {
                (0..8).fold(none, |reached, direction| reached | step(direction, from))
                    - self.guarded[!man.color()]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_man_is_stuck_only_if_all_who_hold_him_are() {
        let stuck = |placement: &str| {
            let board: Board = placement.parse().unwrap();
            let pawns = board.by_role(Role::Pawn);
            Terrain::new(&board, pawns).stuck(&Vec::from_iter(board.men_on(!pawns))).len()
        };
        assert_eq!(stuck("n3k3/2p5/1p6/8/8/8/8/4K3"), 1);
        assert_eq!(stuck("n3k3/2q5/1p6/8/8/8/8/4K3"), 0);
        assert_eq!(stuck("rb2k3/p1p5/8/8/8/8/8/4K3"), 2);
    }
}
