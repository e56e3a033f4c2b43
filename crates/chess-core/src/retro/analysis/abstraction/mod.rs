//! Abstract states: many positions at once, in which the free men are known only roughly.
//!
//! Each king and officer has a *domain*, the squares on which he may stand. A state stands for every
//! node that has each man in his domain. The pawns, and the men whose domain is one square, are
//! *fixed*; the others *float*. Only fixed men are in anyone's way, so a state is exact about one
//! floating man among the fixed ones, and generous about floating men among each other, but for the
//! [`path`] of a move.
//!
//! Each legal predecessor of one of its nodes is a node of one of its [predecessors](actions). Making
//! a domain larger, or dividing it among several states, keeps that true.

mod actions;
mod division;
mod packed;
mod path;
mod relaxation;
#[cfg(test)]
mod tests;

pub(crate) use actions::Action;
pub(crate) use packed::PackedState;
pub(crate) use relaxation::{FREEDOM, Relaxation};

use super::Facts;
use crate::retro::algo::{fingerprint, pawn_attacks};
use crate::retro::model::{EnPassant, Node, Reason, array};
use crate::{Board, Color, Piece, Rank, Role, Square, SquareSet, attacks};

/// A man with a larger domain is taken to have a square that is out of the way of any one check.
const FEW_SQUARES: usize = 5;

#[derive(Clone)]
pub(crate) struct AbstractState {
    /// The fixed men. Of the givens it keeps only who never moved.
    pub fixed: Node,
    /// The kings, then the officers, each in the same place of the list all along a line of states.
    pub men: Vec<AbstractMan>,
    /// A bit for each of them who floats.
    floaters: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AbstractMan {
    pub piece: Piece,
    /// Empty once he is a pawn again.
    pub domain: SquareSet,
}

impl AbstractMan {
    fn on(square: Square, piece: Piece) -> AbstractMan {
        AbstractMan { piece, domain: SquareSet::of(square) }
    }

    #[inline]
    pub fn is_floating(&self) -> bool {
        self.domain.first().is_some_and(|first| self.domain != SquareSet::of(first))
    }

    fn square(&self) -> Option<Square> {
        self.domain.first().filter(|_| !self.is_floating())
    }
}

impl AbstractState {
    /// The state in which all men are fixed.
    pub fn of(node: &Node) -> AbstractState {
        let (board, kings) = (&node.board, node.board.by_role(Role::King));
        let men =
            Color::ALL.into_iter().flat_map(|color| board.men_on(kings & board.by_color(color)));
        let men = men.chain(board.men_on(!kings - board.by_role(Role::Pawn)));
        let men = men.map(|(square, piece)| AbstractMan::on(square, piece)).collect();
        AbstractState::new(Node { givens: node.givens.only_unmoved(), ..*node }, men)
    }

    fn new(fixed: Node, men: Vec<AbstractMan>) -> AbstractState {
        let floaters = men.iter().rfold(0, |bits, man| bits << 1 | u64::from(man.is_floating()));
        AbstractState { fixed, men, floaters }
    }

    /// The number of a side's king.
    pub fn king(color: Color) -> usize {
        color as usize
    }

    fn board(&self) -> &Board {
        &self.fixed.board
    }

    fn floating(&self) -> impl Iterator<Item = (usize, AbstractMan)> {
        let rest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
        let bits = std::iter::successors(Some(self.floaters).filter(|&all| all != 0), rest);
        bits.map(|bits| bits.trailing_zeros() as usize).map(|number| (number, self.men[number]))
    }

    /// How many men a side has.
    fn count(&self, color: Color) -> usize {
        let floating = self.floating().filter(|(_, man)| man.piece.color() == color);
        self.board().by_color(color).len() + floating.count()
    }

    /// The number of men of each kind, in four bits each.
    pub fn material(&self) -> u64 {
        let pawns = self.board().men_on(self.board().by_role(Role::Pawn)).map(|(_, pawn)| pawn);
        let others = self.men.iter().filter(|man| !man.domain.is_empty()).map(|man| man.piece);
        pawns.chain(others).map(|man| 1 << (4 * man as u32)).sum()
    }

    /// A hash of the pawns' files and each side's number of men: roughly, which captures were taken back.
    pub fn pawn_files(&self) -> u64 {
        let pawns = self.board().men_on(self.board().by_role(Role::Pawn));
        let file =
            |(at, pawn): (Square, Piece)| 1 << (8 * at.file().index() + 4 * pawn.color() as usize);
        fingerprint((
            pawns.map(file).sum::<u64>(),
            Color::ALL.map(|color| self.count(color) as u64),
        ))
    }

    /// For each kind of man, where one may stand.
    pub fn squares(&self) -> [SquareSet; 12] {
        let mut squares = Piece::ALL.map(|piece| self.board().by_piece(piece));
        self.floating().for_each(|(_, man)| squares[man.piece as usize] |= man.domain);
        squares
    }

    /// Whether the initial array may be among its nodes.
    pub fn may_be_initial(&self) -> bool {
        self.board().by_role(Role::Pawn) == array::INITIAL.by_role(Role::Pawn)
            && Color::ALL.into_iter().all(|color| self.count(color) == 16)
    }

    /// Gives a man another domain, and keeps the board in step.
    fn set_domain(&mut self, man: usize, domain: SquareSet) {
        if let Some(square) = self.men[man].square() {
            self.fixed.board.take(square);
        }
        self.note_domain(man, domain);
        if let Some(square) = self.men[man].square() {
            self.fixed.board.put(square, self.men[man].piece);
        }
    }

    /// The same, where the board has changed already.
    fn note_domain(&mut self, man: usize, domain: SquareSet) {
        self.men[man].domain = domain;
        self.floaters = self.floaters & !(1 << man) | u64::from(self.men[man].is_floating()) << man;
    }

    /// Takes from the domains the `empty` squares, those of fixed men, and those on which the side
    /// that has just moved would surely be in check. `None` if that leaves a man no square.
    fn narrowed(mut self, empty: SquareSet) -> Option<AbstractState> {
        loop {
            let fixed = self.board().occupied();
            for man in 0..self.men.len() {
                if self.floaters & 1 << man != 0 {
                    let domain = self.men[man].domain
                        - empty
                        - self.board().occupied()
                        - self.illegal_squares(man);
                    domain.first()?;
                    self.set_domain(man, domain);
                }
            }
            if self.board().occupied() == fixed {
                return Some(self);
            }
        }
    }

    /// The squares on which a floating man cannot be, since the side that has just moved would be in
    /// check whoever screens, or the other side in a check that no move gives.
    fn illegal_squares(&self, number: usize) -> SquareSet {
        let (board, turn, piece) = (self.board(), self.fixed.turn, self.men[number].piece);
        let screens = || {
            let others = self.floating().filter(|&(other, _)| other != number);
            others.fold(board.occupied(), |screens, (_, man)| screens | man.domain)
        };
        // What a floating man attacks wherever he stands.
        let surely_attacked = |man: AbstractMan| {
            let from = |square| attacks::of(man.piece, square, screens());
            let squares =
                if man.domain.len() > FEW_SQUARES { SquareSet::EMPTY } else { man.domain };
            squares.into_iter().map(from).reduce(|all, own| all & own).unwrap_or_default()
        };
        let enemy_king = self.men[AbstractState::king(!piece.color())];
        if piece == Role::King.of(!turn) {
            let enemies = self.floating().filter(|(_, man)| man.piece.color() == turn);
            enemies.fold(attacked(board, turn, screens()), |all, it| all | surely_attacked(it.1))
        } else if piece.role() == Role::King {
            // No move gives check with a pawn who is still at home, or with a king.
            let pawns = board.by_piece(Role::Pawn.of(!turn)) & array::rank(!turn, Rank::Second);
            pawn_attacks(!turn, pawns) | surely_attacked(enemy_king)
        } else if let Some(king) = board.king(!turn).filter(|_| piece.color() == turn) {
            attacks::of(piece, king, screens())
        } else {
            SquareSet::EMPTY
        }
    }

    /// The line of each check that a fixed man gives a side's fixed king, unless a floating man screens.
    fn lines_to(&self, color: Color) -> impl Iterator<Item = SquareSet> + use<> {
        let (king, checkers) = (self.board().king(color), self.board().checkers(color));
        checkers.into_iter().filter_map(move |checker| Some(attacks::between(king?, checker)))
    }

    /// The floating man who is surely on a line.
    fn screen_on(&self, line: SquareSet) -> Option<usize> {
        self.floating().find(|(_, man)| (man.domain - line).is_empty()).map(|(number, _)| number)
    }

    /// A node with the [signature](super::signature) of all its nodes, if each domain lies in one region.
    /// No floating man stands at home in it, where he might pass for a man who never moved.
    pub fn representative(&self) -> Option<Node> {
        self.place_all(|_, _| {})
    }

    /// What holds for all its nodes, if it has a representative.
    pub fn facts(&self) -> Option<Result<Facts, Reason>> {
        let mut domains = [SquareSet::EMPTY; 64];
        let node = self.place_all(|square, domain| domains[square.index()] = domain)?;
        Some(Facts::deduce(&node.to_problem()).map(|facts| Facts { domains, ..facts }))
    }

    /// Shows the square and the domain of each floating man as it places him.
    fn place_all(&self, mut show: impl FnMut(Square, SquareSet)) -> Option<Node> {
        let back_ranks = SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth);
        let mut node = self.fixed;
        let taken = node.board.occupied();
        for is_small in [true, false] {
            for (_, man) in self.floating().filter(|(_, man)| (man.domain.len() < 8) == is_small) {
                let squares = man.domain - array::homes(man.piece) - node.board.occupied() - taken;
                // There he is in the way of no pawn who is uncaptured.
                let square = (squares & back_ranks).first().or(squares.first())?;
                node.board.put(square, man.piece);
                show(square, man.domain);
            }
        }
        Some(Node { en_passant: EnPassant::Unknown, ..node })
    }
}

/// The squares that a side's men attack, if rays end at `blockers`.
fn attacked(board: &Board, by: Color, blockers: SquareSet) -> SquareSet {
    let pawns = board.by_piece(Role::Pawn.of(by));
    let by_pawns = pawn_attacks(by, pawns);
    let others = board.men_on(board.by_color(by) - pawns);
    others.fold(by_pawns, |squares, (square, man)| squares | attacks::of(man, square, blockers))
}
