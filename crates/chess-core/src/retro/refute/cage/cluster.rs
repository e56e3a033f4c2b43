//! Clusters, the men worth watching: kings and officers who are away from home and cannot simply
//! walk off, and the men around them. A cluster that never opens is a cage.

use crate::retro::analysis::{can_leave, close_checkers, neighbours, range};
use crate::retro::model::{PackedBoard, array, arrivals, undo};
use crate::{Board, CastlingRights, Color, Move, Rank, Role, Square, SquareSet, attacks};

/// Some men of a position, and the castling rights that they must hold.
#[derive(Clone, Copy)]
pub(crate) struct Cluster {
    pub board: Board,
    pub held: CastlingRights,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ClusterKey(PackedBoard, CastlingRights);

impl From<ClusterKey> for Cluster {
    fn from(ClusterKey(board, held): ClusterKey) -> Cluster {
        Cluster { board: board.unpack(), held }
    }
}

impl Cluster {
    pub const EMPTY: Cluster = Cluster { board: Board::EMPTY, held: CastlingRights::NONE };

    pub fn key(&self) -> ClusterKey {
        ClusterKey(PackedBoard::new(&self.board), self.held)
    }

    /// The kings and officers that are not on a home square.
    pub fn displaced(&self) -> SquareSet {
        array::displaced(&self.board)
    }

    /// A guess at how far the cluster is from open. Taking pawns back makes room, so they count too.
    pub fn distance(&self) -> (usize, usize) {
        let pawns = self.board.men_on(self.board.by_role(Role::Pawn));
        (
            self.displaced().len(),
            pawns.map(|(square, pawn)| array::height(pawn.color(), square) - 1).sum(),
        )
    }

    /// The other men that hem the displaced ones in.
    pub fn blockers(&self) -> SquareSet {
        self.entangled(self.displaced()) - self.displaced()
    }

    /// The men who can never have moved, and so cost nothing to watch.
    pub fn unmoved(&self) -> SquareSet {
        (array::men_at_home(&self.board) & self.board.by_role(Role::Pawn))
            | array::rooted(self.held)
    }

    /// The clusters that remain when the free men have left. They share only unmoved men.
    pub fn parts(&self) -> Vec<Cluster> {
        let whole = self.without_free_men();
        let (mut displaced, mut parts) = (whole.displaced(), Vec::<SquareSet>::new());
        while let Some(man) = displaced.first() {
            let mut men = whole.entangled(SquareSet::of(man)) - whole.unmoved();
            for overlapping in parts.extract_if(.., |part| part.intersects(men)).collect::<Vec<_>>()
            {
                men |= overlapping;
            }
            displaced -= men;
            parts.push(men);
        }
        parts.into_iter().map(|men| whole.keeping(men)).collect()
    }

    /// This cluster without the men who no longer matter. During a check nobody has time to leave.
    pub fn simplified(&self) -> Cluster {
        if !self.in_close_check().is_empty() && !self.displaced().is_empty() {
            return *self;
        }
        let cluster = self.without_free_men();
        cluster.keeping(cluster.entangled(cluster.displaced()))
    }

    /// The last moves, whatever checks they leave. An officer uncaptures nobody, since his move is
    /// possible without.
    pub fn unmoves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for man in self.board.occupied() - self.unmoved() {
            arrivals(&self.board, man, &[Role::Knight], &mut moves);
        }
        moves.retain(|mv| mv.role() == Role::Pawn || mv.captured().is_none());
        moves
    }

    /// Each retraction with the cluster before it. A pawn's victim is left off the board.
    pub fn retractions(&self) -> impl Iterator<Item = (Move, Cluster)> {
        self.unmoves().into_iter().filter_map(|mv| Some((mv, self.retract(mv)?)))
    }

    /// Takes a move back, unless that leaves a check that no unwatched man can screen, because
    /// the move needs the squares of its line empty.
    fn retract(mut self, mv: Move) -> Option<Cluster> {
        let mover = self.board.piece_at(mv.to())?.color();
        // A move along the back rank may stand for half a castling, whose other man is unwatched.
        let unsure = array::rank(mover, Rank::First);
        let may_castle = matches!(mv.role(), Role::King | Role::Rook)
            && unsure.contains(mv.from())
            && unsure.contains(mv.to());
        let path = attacks::between(mv.from(), mv.to());
        let (empty_now, empty_before) = match mv.role() {
            _ if may_castle => (SquareSet::EMPTY, SquareSet::EMPTY),
            Role::Pawn if mv.captured().is_none() => (path.with(mv.from()), path.with(mv.to())),
            _ => (path.with(mv.from()), path),
        };
        if is_checked(&self.board, mover, empty_now) {
            return None;
        }
        undo(&mut self.board, mv, mover);
        if mv.captured().is_some() {
            self.board.take(mv.to());
        }
        if let Move::Castle(castling) = mv {
            let attackers = |square| self.board.attackers_through(square, !mover, SquareSet::ALL);
            if !(attackers(castling.king_from()) | attackers(castling.rook_to())).is_empty() {
                return None;
            }
            self.held = self.held.with(castling);
        }
        (!is_checked(&self.board, !mover, empty_before)).then_some(self)
    }

    /// Whether a man can leave now.
    pub fn can_spare(&self, man: Square) -> bool {
        self.in_close_check().is_empty() && can_leave(&self.board, self.held, man)
    }

    /// The men who check from close by, and the king whom they check.
    fn in_close_check(&self) -> SquareSet {
        let pair = |color| match close_checkers(&self.board, color) {
            SquareSet::EMPTY => SquareSet::EMPTY,
            checkers => checkers | self.board.by_piece(Role::King.of(color)),
        };
        pair(Color::White) | pair(Color::Black)
    }

    fn without_free_men(mut self) -> Cluster {
        let busy = self.in_close_check() | self.unmoved();
        loop {
            let before = self.board.occupied();
            for man in before - busy {
                if can_leave(&self.board, self.held, man) {
                    self.board.take(man);
                }
            }
            if self.board.occupied() == before {
                return self;
            }
        }
    }

    fn keeping(mut self, men: SquareSet) -> Cluster {
        for man in self.board.occupied() - men - self.unmoved() {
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
            for (square, man) in self.board.men_on(new - self.unmoved()) {
                near |= if man.role() == Role::Pawn {
                    let rank_behind =
                        SquareSet::rank(square.rank()).shifted(0, -man.color().forward());
                    neighbours(SquareSet::of(square)) & rank_behind
                } else {
                    // Two steps take in a knight's jumps and a king's attackers.
                    let present = self.board.occupied();
                    neighbours(neighbours(range(&self.board, present, square, 64)))
                };
            }
            new = (near & self.board.occupied()) - men;
        }
        men
    }
}

/// Whether a side's king is in check for sure, if unwatched men may stand anywhere but on `empty`.
fn is_checked(board: &Board, color: Color, empty: SquareSet) -> bool {
    board.king(color).is_some_and(|king| !board.attackers_through(king, !color, !empty).is_empty())
}
