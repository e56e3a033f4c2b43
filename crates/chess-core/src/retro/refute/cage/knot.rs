//! The men worth watching: officers who cannot simply walk away, and those around them.

use crate::retro::array;
use crate::retro::node::{Node, PackedBoard};
use crate::retro::refute::facts::Facts;
use crate::retro::terrain::flood;
use crate::retro::unmoves::{arrivals, undo};
use crate::{Board, ByColor, CastlingRights, Color, Move, Rank, Role, Square, SquareSet, attacks};

/// Some men of a position, and what limits their retractions.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    board: Board,
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Limits {
    held: CastlingRights,
    /// How many more promotions each side can take back, if that is few.
    promotions: ByColor<Option<u8>>,
    /// How many more pawn captures each side can take back, if that is few.
    captures: ByColor<Option<u8>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(PackedBoard, Limits);

impl From<Key> for Knot {
    fn from(Key(board, limits): Key) -> Knot {
        Knot { board: board.unpack(), limits }
    }
}

impl Knot {
    /// The separate knots of a node.
    pub fn all(node: &Node, facts: &Facts) -> Vec<Knot> {
        let few = |count: usize| (count <= 3).then_some(count as u8);
        let limits = Limits {
            held: node.held,
            promotions: ByColor::from_fn(|color| {
                few(8 - node.board.by_piece(Role::Pawn.of(color)).len())
            }),
            captures: ByColor::from_fn(|color| few(facts.capture_budget(color))),
        };
        let whole = Knot { board: node.board, limits }.without_free_men();
        let (mut strays, mut knots) = (whole.strays(), Vec::new());
        while let Some(stray) = strays.first() {
            let knot = whole.around(SquareSet::of(stray));
            strays -= knot.strays();
            knots.push(knot);
        }
        knots
    }

    pub fn key(&self) -> Key {
        Key(PackedBoard::new(&self.board), self.limits)
    }

    /// The kings and officers that are not on a home square.
    pub fn strays(&self) -> SquareSet {
        self.board.occupied() - self.board.by_role(Role::Pawn) - array::men_at_home(&self.board)
    }

    /// The other men near the strays.
    pub fn walls(&self) -> SquareSet {
        (self.entangled(self.strays()) | (self.board.occupied() & surroundings(self.strays())))
            - self.strays()
    }

    /// The knots one retraction earlier.
    pub fn predecessors(&self) -> impl Iterator<Item = Knot> {
        let mut moves = Vec::new();
        for man in self.board.occupied() - rooted(self.limits.held) {
            // The victim is not watched, so one kind stands for all, and only a pawn's move needs one.
            arrivals(&self.board, man, &[Role::Knight], &mut moves);
        }
        moves.retain(|mv| mv.role() == Role::Pawn || mv.captured().is_none());
        moves.into_iter().filter_map(|mv| self.retract(mv)).map(|knot| {
            let knot = knot.without_free_men();
            knot.around(knot.strays())
        })
    }

    fn retract(mut self, mv: Move) -> Option<Knot> {
        let mover = self.board.piece_at(mv.to())?.color();
        if !close_checkers(&self.board, mover).is_empty() {
            return None;
        }
        undo(&mut self.board, mv, mover);
        let spend = |left: &mut Option<u8>| {
            left.as_mut().map_or(Some(()), |left| left.checked_sub(1).map(|less| *left = less))
        };
        if mv.captured().is_some() {
            self.board.take(mv.to());
            spend(&mut self.limits.captures[mover])?;
        }
        match mv {
            Move::Promotion { .. } => spend(&mut self.limits.promotions[mover])?,
            Move::Castle(castling) => {
                let is_attacked = |square| {
                    !self.board.attackers_through(square, !mover, SquareSet::ALL).is_empty()
                };
                if is_attacked(castling.king_from()) || is_attacked(castling.rook_to()) {
                    return None;
                }
                self.limits.held = self.limits.held.with(castling);
            }
            Move::Normal { .. } | Move::EnPassant { .. } => {}
        }
        close_checkers(&self.board, !mover).is_empty().then_some(self)
    }

    fn without_free_men(mut self) -> Knot {
        let mut busy = self.board.by_role(Role::Pawn);
        for color in Color::ALL {
            let checkers = close_checkers(&self.board, color);
            if !checkers.is_empty() {
                busy |= checkers | self.board.by_piece(Role::King.of(color));
            }
        }
        loop {
            let before = self.board.occupied();
            for man in before - busy {
                if is_free(&self.board, self.limits.held, man) {
                    self.board.take(man);
                }
            }
            if self.board.occupied() == before {
                return self;
            }
        }
    }

    /// Keeps the men entangled with `seeds`, and the pawns at home, who cost nothing to watch.
    fn around(mut self, seeds: SquareSet) -> Knot {
        let fixed = (array::men_at_home(&self.board) & self.board.by_role(Role::Pawn))
            | rooted(self.limits.held);
        for man in self.board.occupied() - self.entangled(seeds) - fixed {
            self.board.take(man);
        }
        self
    }

    /// `seeds`, the men in their way, those in the way of these, and so on.
    fn entangled(&self, seeds: SquareSet) -> SquareSet {
        let (mut men, mut new) = (SquareSet::EMPTY, seeds);
        while !new.is_empty() {
            men |= new;
            let mut near = SquareSet::EMPTY;
            for (square, man) in self.board.men_on(new) {
                near |= match man.role() {
                    Role::Pawn if square.rank().relative_to(man.color()) == Rank::Second => {
                        SquareSet::EMPTY
                    }
                    Role::Pawn => {
                        neighbours(SquareSet::of(square))
                            & SquareSet::rank(square.rank()).shifted(0, -man.color().forward())
                    }
                    _ => surroundings(range(&self.board, square)),
                };
            }
            new = (near & self.board.occupied()) - men;
        }
        men
    }
}

/// Whether a king or officer can go back to many squares while all other men stand still.
pub(in crate::retro::refute) fn is_free(board: &Board, held: CastlingRights, man: Square) -> bool {
    const MANY_SQUARES: usize = 14;
    !rooted(held).contains(man) && range(board, man).len() >= MANY_SQUARES
}

/// The squares that a king or officer can go back to alone, with no check from close by on the way.
fn range(board: &Board, from: Square) -> SquareSet {
    let Some(man) = board.piece_at(from) else { return SquareSet::EMPTY };
    let mut open = !board.occupied();
    if man.role() == Role::King {
        for (square, enemy) in board.men_on(board.by_color(!man.color())) {
            open -= attacks::of(enemy, square, SquareSet::ALL);
        }
    } else if let Some(king) = board.king(!man.color()) {
        open -= attacks::of(man, king, SquareSet::ALL);
    }
    let steps = |steps: &[attacks::Step], from: SquareSet| {
        steps.iter().fold(SquareSet::EMPTY, |to, &(files, ranks)| to | from.shifted(files, ranks))
            & open
    };
    match man.role() {
        Role::Knight => flood(from, |from| steps(&attacks::JUMPS, from)),
        Role::Rook => flood(from, |from| steps(&attacks::DIRECTIONS[..4], from)),
        Role::Bishop => flood(from, |from| steps(&attacks::DIRECTIONS[4..], from)),
        _ => flood(from, |from| neighbours(from) & open),
    }
}

/// The men whose checks nothing can shield.
fn close_checkers(board: &Board, color: Color) -> SquareSet {
    board
        .king(color)
        .map_or(SquareSet::EMPTY, |king| board.attackers_through(king, !color, SquareSet::ALL))
}

fn rooted(held: CastlingRights) -> SquareSet {
    held.iter().fold(SquareSet::EMPTY, |men, right| men | right.homes())
}

/// The squares at most a king's step away.
fn neighbours(squares: SquareSet) -> SquareSet {
    let row = squares | squares.shifted(-1, 0) | squares.shifted(1, 0);
    row | row.shifted(0, -1) | row.shifted(0, 1)
}

/// The squares at most two steps away, which holds a knight's jumps and a king's attackers.
fn surroundings(squares: SquareSet) -> SquareSet {
    neighbours(neighbours(squares))
}
