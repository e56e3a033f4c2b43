//! Many positions at once: the men who move about freely are known only roughly.
//!
//! In a sketch each king and officer has a *cloud*, the squares on which he may stand. It stands for
//! every node that has each man in his cloud. The pawns, and the men whose cloud is one square, are
//! *solid*; the others are *ghosts*. Only solid men are in anyone's way, so a sketch is exact about
//! one ghost among the solid men, and generous about ghosts among each other.
//!
//! Whatever is legal before one of its nodes is a node of one of its [predecessors](actions). Making
//! a cloud larger, or dividing it among several sketches, never spoils that.

mod actions;
mod leisure;
#[cfg(test)]
mod tests;

pub(crate) use actions::Action;
pub(crate) use leisure::Leisure;

use super::{Outlines, close_checkers};
use crate::retro::algo::{fingerprint, flood, steps};
use crate::retro::model::{EnPassant, Givens, Key, Node, array};
use crate::{Board, Color, Piece, Rank, Role, Square, SquareSet, attacks};

#[derive(Clone)]
pub(crate) struct Sketch {
    /// The solid men. Of the givens it keeps only who never moved.
    pub solid: Node,
    /// The kings and officers, each in the same place of the list all along a line of sketches.
    pub men: Vec<Man>,
}

/// A sketch in fewer bytes.
pub(crate) struct PackedSketch(Key, Box<[Man]>);

impl PackedSketch {
    pub fn unpack(&self) -> Sketch {
        Sketch { solid: self.0.node(), men: self.1.to_vec() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Man {
    pub piece: Piece,
    /// Empty once he is a pawn again.
    pub cloud: SquareSet,
}

impl Man {
    pub fn is_ghost(&self) -> bool {
        self.cloud.first().is_some_and(|first| self.cloud != SquareSet::of(first))
    }

    fn square(&self) -> Option<Square> {
        self.cloud.first().filter(|_| !self.is_ghost())
    }
}

impl Sketch {
    /// The sketch in which all men are solid.
    pub fn of(node: &Node) -> Sketch {
        let men = node.board.men_on(!node.board.by_role(Role::Pawn));
        let givens = Givens { unmoved: node.givens.unmoved, ..Givens::NONE };
        Sketch {
            solid: Node { givens, ..*node },
            men: men.map(|(square, piece)| Man { piece, cloud: SquareSet::of(square) }).collect(),
        }
    }

    fn board(&self) -> &Board {
        &self.solid.board
    }

    fn ghosts(&self) -> impl Iterator<Item = (usize, Man)> {
        self.men.iter().copied().enumerate().filter(|(_, man)| man.is_ghost())
    }

    /// How many men a side has.
    fn count(&self, color: Color) -> usize {
        let ghosts = self.ghosts().filter(|(_, man)| man.piece.color() == color);
        self.board().by_color(color).len() + ghosts.count()
    }

    /// The number of men of each kind, in four bits each.
    pub fn material(&self) -> u64 {
        let pawns = self.board().men_on(self.board().by_role(Role::Pawn)).map(|(_, pawn)| pawn);
        let others = self.men.iter().filter(|man| !man.cloud.is_empty()).map(|man| man.piece);
        pawns.chain(others).map(|man| 1 << (4 * man as u32)).sum()
    }

    /// The number of each side's pawns and of its other men, in eight bits each.
    pub fn head_count(&self) -> u64 {
        let pawns = |color| self.board().by_piece(Role::Pawn.of(color)).len();
        Color::ALL
            .into_iter()
            .fold(0, |counts, color| counts << 16 | (pawns(color) << 8 | self.count(color)) as u64)
    }

    /// A number for which men the pawns shut in, and where, unless some cloud is on both sides of them.
    pub fn places(&self) -> Option<u64> {
        const OPEN_BOARD: usize = 12;
        let open = !self.board().by_role(Role::Pawn);
        let mut men = self.men.iter().filter_map(|man| Some((man, man.cloud.first()?)));
        men.try_fold(0u64, |sum, (man, square)| {
            let part = flood(square, 64, |squares| steps(man.piece.role(), squares) & open);
            let place = if part.len() < OPEN_BOARD { fingerprint((man.piece, part)) } else { 0 };
            (man.cloud - part).is_empty().then(|| sum.wrapping_add(place))
        })
    }

    /// A number for its head count and the files of its pawns: roughly, the captures taken back.
    pub fn plot(&self) -> u64 {
        let pawns = self.board().men_on(self.board().by_role(Role::Pawn));
        let file =
            |(at, pawn): (Square, Piece)| 1 << (8 * at.file().index() + 4 * pawn.color() as usize);
        fingerprint((pawns.map(file).sum::<u64>(), self.head_count()))
    }

    /// For each kind of man, where one may stand.
    pub fn squares(&self) -> [SquareSet; 12] {
        let mut squares = Piece::ALL.map(|piece| self.board().by_piece(piece));
        self.ghosts().for_each(|(_, man)| squares[man.piece as usize] |= man.cloud);
        squares
    }

    pub fn pack(&self) -> PackedSketch {
        PackedSketch(self.solid.key(), self.men.as_slice().into())
    }

    /// Whether the initial array may be among its nodes.
    pub fn may_be_initial(&self) -> bool {
        self.board().by_role(Role::Pawn) == array::INITIAL.by_role(Role::Pawn)
            && Color::ALL.into_iter().all(|color| self.count(color) == 16)
    }

    /// Gives a man another cloud, and keeps the board in step. No solid man may stand in it.
    fn set_cloud(&mut self, man: usize, cloud: SquareSet) {
        if let Some(square) = self.men[man].square() {
            self.solid.board.take(square);
        }
        self.men[man].cloud = cloud;
        if let Some(square) = self.men[man].square() {
            self.solid.board.put(square, self.men[man].piece);
        }
    }

    /// Takes from the clouds the `empty` squares, those of solid men, and those on which the side
    /// that has just moved would surely be in check. `None` if that leaves a man no square.
    fn narrowed(mut self, empty: SquareSet) -> Option<Sketch> {
        loop {
            let solid = self.board().occupied();
            for man in 0..self.men.len() {
                if self.men[man].is_ghost() {
                    let cloud =
                        self.men[man].cloud - empty - self.board().occupied() - self.checks(man);
                    cloud.first()?;
                    self.set_cloud(man, cloud);
                }
            }
            if self.board().occupied() == solid {
                return Some(self);
            }
        }
    }

    /// The squares on which a ghost makes the side that has just moved be in check, though all other
    /// ghosts may shield; for the other king, those on which no move can have checked him.
    fn checks(&self, ghost: usize) -> SquareSet {
        let (board, turn, piece) = (self.board(), self.solid.turn, self.men[ghost].piece);
        let shields = || {
            let others = self.ghosts().filter(|&(other, _)| other != ghost);
            others.fold(board.occupied(), |shields, (_, man)| shields | man.cloud)
        };
        if piece == Role::King.of(!turn) {
            attacked(board, turn, shields())
        } else if piece.role() == Role::King {
            // No move gives check with a pawn who is still at home.
            let pawns = board.by_piece(Role::Pawn.of(!turn)) & array::rank(!turn, Rank::Second);
            pawns.shifted(-1, (!turn).forward()) | pawns.shifted(1, (!turn).forward())
        } else if let Some(king) = board.king(!turn).filter(|_| piece.color() == turn) {
            attacks::of(piece, king, shields())
        } else {
            SquareSet::EMPTY
        }
    }

    /// The squares between a side's solid king and each solid man who checks it, but for ghosts.
    fn lines_to(&self, color: Color) -> impl Iterator<Item = SquareSet> + use<> {
        let (king, checkers) = (self.board().king(color), self.board().checkers(color));
        checkers.into_iter().filter_map(move |checker| Some(attacks::between(king?, checker)))
    }

    /// The ghost who is surely on a line.
    fn shield_on(&self, line: SquareSet) -> Option<usize> {
        self.ghosts().find(|(_, man)| (man.cloud - line).is_empty()).map(|(ghost, _)| ghost)
    }

    /// Adds the sketches that hold all its legal nodes. In each, it is known who shields the king of
    /// the side that has just moved, and every cloud lies in one region.
    fn divide(self, ample: usize, outlines: &mut Outlines, parts: &mut Vec<Sketch>) {
        let mut waiting = vec![self];
        while let Some(sketch) = waiting.pop() {
            let with = |(man, cloud): (usize, SquareSet)| {
                cloud.first()?;
                let mut part = sketch.clone();
                part.set_cloud(man, cloud);
                part.narrowed(SquareSet::EMPTY)
            };
            let mut lines = sketch.lines_to(sketch.solid.mover());
            if let Some(line) = lines.find(|&line| sketch.shield_on(line).is_none()) {
                waiting.extend(
                    sketch.ghosts().map(|(ghost, man)| (ghost, man.cloud & line)).filter_map(with),
                );
            } else if let Some((ghost, region)) = sketch.straddler(outlines) {
                let cloud = sketch.men[ghost].cloud;
                waiting.extend(
                    [(ghost, cloud & region), (ghost, cloud - region)].into_iter().filter_map(with),
                );
            } else if let Some((ghost, man)) =
                sketch.ghosts().find(|&(ghost, _)| !sketch.roams(ghost, ample))
            {
                waiting.extend(
                    man.cloud
                        .into_iter()
                        .map(|square| (ghost, SquareSet::of(square)))
                        .filter_map(with),
                );
            } else if close_checkers(sketch.board(), sketch.solid.turn).len() < 2 {
                parts.push(sketch);
            }
        }
    }

    /// A ghost whose cloud is not within one region, and one of its regions.
    fn straddler(&self, outlines: &mut Outlines) -> Option<(usize, SquareSet)> {
        let mut map = outlines.map(&self.solid);
        self.ghosts().find_map(|(ghost, man)| {
            let region = map.region(man.piece, man.cloud.first()?);
            (!(man.cloud - region).is_empty()).then_some((ghost, region))
        })
    }

    /// A node whose facts hold for all nodes of the sketch, if each cloud lies in one region. No
    /// ghost stands at home in it, where he might pass for a man who never moved.
    pub fn specimen(&self) -> Option<Node> {
        let back_ranks = SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth);
        let mut node = self.solid;
        let taken = node.board.occupied();
        for is_small in [true, false] {
            for (_, man) in self.ghosts().filter(|(_, man)| (man.cloud.len() < 8) == is_small) {
                let squares = man.cloud - array::homes(man.piece) - node.board.occupied() - taken;
                // There he is in the way of no pawn who is uncaptured.
                node.board.put((squares & back_ranks).first().or(squares.first())?, man.piece);
            }
        }
        Some(Node { en_passant: EnPassant::Unknown, ..node })
    }
}

/// The squares that a side's men attack, if rays end at `blockers`.
fn attacked(board: &Board, by: Color, blockers: SquareSet) -> SquareSet {
    let pawns = board.by_piece(Role::Pawn.of(by));
    let by_pawns = pawns.shifted(-1, by.forward()) | pawns.shifted(1, by.forward());
    let others = board.men_on(board.by_color(by) - pawns);
    others.fold(by_pawns, |squares, (square, man)| squares | attacks::of(man, square, blockers))
}
