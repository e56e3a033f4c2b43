//! Taking a move back in an abstract state.
//!
//! Each retraction of each of its nodes belongs to one action. A pawn's move, an unpromotion and an
//! uncastling are exact. So is the move of a man who is hemmed in. A free man takes back all his
//! moves at once: he *roams*, and his domain becomes all that is one move away.

use super::division::has_impossible_check;
use super::path::MovePath;
use super::{AbstractMan, AbstractState};
use crate::retro::algo::moves;
use crate::retro::analysis::{Signatures, close_checkers};
use crate::retro::model::{EnPassant, VICTIMS, arrivals, undo};
use crate::retro::work::Limit;
use crate::{Castling, Move, Rank, Role, Square, SquareSet, attacks};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Action {
    /// The man with this number, or a pawn, takes back this move. In castling he is the rook.
    Exact(Option<u8>, Move),
    /// The man takes back any move, on which he took an officer of this kind or nobody.
    Roam(u8, Option<Role>),
    /// The man takes back any capture of a pawn on this square.
    RoamFromPawn(u8, Square),
}

impl Action {
    pub fn man(self) -> Option<usize> {
        match self {
            Action::Exact(man, _) => man.map(usize::from),
            Action::Roam(man, _) | Action::RoamFromPawn(man, _) => Some(man.into()),
        }
    }

    pub fn victim(self) -> Option<Role> {
        match self {
            Action::Exact(_, mv) => mv.captured(),
            Action::Roam(_, victim) => victim,
            Action::RoamFromPawn(..) => Some(Role::Pawn),
        }
    }

    /// Whether it changes the pawns, the material or the castling rights.
    pub fn is_event(self) -> bool {
        match self {
            Action::Exact(_, Move::Normal { role, captured: None, .. }) => role == Role::Pawn,
            Action::Roam(_, None) => false,
            Action::Exact(..) | Action::Roam(..) | Action::RoamFromPawn(..) => true,
        }
    }

    /// The move of a pawn, if only his last. A capture en passant does not count.
    pub fn pawn_move(self) -> Option<Move> {
        match self {
            Action::Exact(None, mv @ Move::Normal { .. })
            | Action::Exact(_, mv @ Move::Promotion { .. }) => Some(mv),
            Action::Exact(..) | Action::Roam(..) | Action::RoamFromPawn(..) => None,
        }
    }

    pub fn is_castling(self) -> bool {
        matches!(self, Action::Exact(_, Move::Castle(_)))
    }

    /// The squares on which no other man can be.
    pub fn squares(self) -> SquareSet {
        match self {
            Action::Exact(_, Move::Castle(castling)) => {
                attacks::between(castling.king_from(), castling.rook_from()) | castling.homes()
            }
            Action::Exact(_, mv) => attacks::between(mv.from(), mv.to())
                .with(mv.from())
                .with(mv.to())
                .with(mv.capture_square()),
            Action::Roam(..) => SquareSet::EMPTY,
            Action::RoamFromPawn(_, square) => SquareSet::of(square),
        }
    }
}

impl AbstractState {
    /// All actions but the [uncaptures by kings and officers](AbstractState::uncaptures). A man
    /// roams if he can get to `freedom` squares. A [pawn's move](Action::pawn_move) has to be wanted.
    pub fn actions(&self, freedom: usize, mut is_wanted: impl FnMut(Move) -> bool) -> Vec<Action> {
        let (board, mover) = (self.board(), self.fixed.mover());
        let victims: &[Role] = if self.count(!mover) < 16 { &VICTIMS } else { &[] };
        let (mut actions, mut exact) = (Vec::with_capacity(64), Vec::new());
        for pawn in board.by_piece(Role::Pawn.of(mover)) & self.landings() {
            arrivals(board, pawn, victims, &mut exact);
        }
        actions.extend(exact.drain(..).map(|mv| Action::Exact(None, mv)));
        if let EnPassant::DoubleStep(square) = self.fixed.en_passant {
            actions.retain(
                |it| matches!(it, Action::Exact(_, mv) if mv.skipped_square() == Some(square)),
            );
            return actions;
        }
        // A floating man might pin the pawn who could capture.
        if self.fixed.en_passant == EnPassant::NoCapture && self.floaters == 0 {
            actions.retain(|it| it.pawn_move().is_none_or(|mv| self.fixed.fits_en_passant(mv)));
        }
        for (number, man) in self.movers() {
            let roams = self.roams(number.into(), freedom);
            let last_rank = SquareSet::rank(Rank::Eighth.relative_to(mover));
            for square in if roams { man.domain & last_rank } else { man.domain } {
                let mut board = *board;
                board.put(square, man.piece);
                arrivals(
                    &board,
                    square,
                    if last_rank.contains(square) { victims } else { &[] },
                    &mut exact,
                );
            }
            let is_exact = |mv: &Move| match mv {
                Move::Normal { captured, .. } => !roams && captured.is_none(),
                Move::Promotion { .. } => true,
                Move::EnPassant { .. } | Move::Castle(_) => false,
            };
            actions
                .extend(exact.drain(..).filter(is_exact).map(|mv| Action::Exact(Some(number), mv)));
            actions.extend(roams.then_some(Action::Roam(number, None)));
            let castlings = Castling::ALL.into_iter().filter(|&it| self.may_have_castled(it, man));
            actions.extend(castlings.map(|it| Action::Exact(Some(number), Move::Castle(it))));
        }
        actions.retain(|&it| it.pawn_move().is_none_or(&mut is_wanted) && !self.leaves_check(it));
        actions
    }

    /// The other actions, as far as they bring back a man of this kind on one of `squares`.
    pub fn uncaptures(&self, freedom: usize, victim: Role, mut squares: SquareSet) -> Vec<Action> {
        let mut actions = Vec::new();
        if matches!(self.fixed.en_passant, EnPassant::DoubleStep(_))
            || self.count(self.fixed.turn) >= 16
        {
            return actions;
        }
        if victim == Role::Pawn {
            squares -= SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth);
        }
        for (number, AbstractMan { piece, domain }) in
            self.movers().filter(|(_, man)| man.domain.intersects(squares))
        {
            if !self.roams(number.into(), freedom) {
                let (role, open) = (piece.role(), !self.board().occupied());
                for to in domain & squares {
                    let capture = |from| {
                        Action::Exact(
                            Some(number),
                            Move::Normal { role, from, to, captured: Some(victim) },
                        )
                    };
                    actions.extend(moves(role, SquareSet::of(to), open).into_iter().map(capture));
                }
            } else if victim == Role::Pawn {
                actions.extend(
                    (domain & squares).into_iter().map(|it| Action::RoamFromPawn(number, it)),
                );
            } else {
                actions.push(Action::Roam(number, Some(victim)));
            }
        }
        actions.retain(|&action| !self.leaves_check(action));
        actions
    }

    /// Whether the side that did not move is in check before an action, whoever screens, or the mover
    /// in a check that no move gives. [`AbstractState::divide`] would find that too, at many times the cost.
    fn leaves_check(&self, action: Action) -> bool {
        let (mut before, turn) = (*self.board(), self.fixed.turn);
        let others = self.floating().filter(|&(number, _)| Some(number) != action.man());
        let mut screens = others.fold(SquareSet::EMPTY, |screens, (_, man)| screens | man.domain);
        match action {
            Action::Exact(_, mv) => undo(&mut before, mv, !turn),
            Action::Roam(man, _) | Action::RoamFromPawn(man, _) => {
                // He screens wherever he can come from, and his victim wherever he is now.
                let man = self.men[usize::from(man)];
                screens |= moves(man.piece.role(), man.domain, !before.occupied());
                if action.victim().is_some() {
                    screens |= man.domain;
                }
                if let Some(square) = man.square() {
                    before.take(square);
                }
            }
        }
        let attackers = |king| before.attackers_through(king, !turn, screens | before.occupied());
        before.king(turn).is_some_and(|king| !attackers(king).is_empty())
            || has_impossible_check(&before, !turn)
    }

    /// The squares on which a king or officer may have made the last move.
    pub fn mover_squares(&self) -> SquareSet {
        self.movers().fold(SquareSet::EMPTY, |squares, (_, man)| squares | man.domain)
    }

    /// Where the last move may have ended. No check from close by is uncovered, so whoever gives one
    /// has just moved.
    fn landings(&self) -> SquareSet {
        let checkers = close_checkers(self.board(), self.fixed.turn);
        (if checkers.is_empty() { SquareSet::ALL } else { checkers }) - self.fixed.rooted()
    }

    /// The kings and officers who may have made the last move, with their numbers.
    fn movers(&self) -> impl Iterator<Item = (u8, AbstractMan)> {
        let (mover, landings) = (self.fixed.mover(), self.landings());
        let men = (0..).zip(self.men.iter().copied());
        men.filter(move |(_, man)| man.piece.color() == mover && man.domain.intersects(landings))
    }

    pub(super) fn roams(&self, man: usize, freedom: usize) -> bool {
        freedom < 64
            && self.reach(man, self.men[man].domain, SquareSet::EMPTY, freedom).len() >= freedom
    }

    fn may_have_castled(&self, castling: Castling, rook: AbstractMan) -> bool {
        let (color, landed) =
            (castling.color(), SquareSet::of(castling.king_to()).with(castling.rook_to()));
        let squares = Action::Exact(None, Move::Castle(castling)).squares();
        rook.piece == Role::Rook.of(color)
            && rook.domain.contains(castling.rook_to())
            && self.men[AbstractState::king(color)].domain.contains(castling.king_to())
            && !(squares - landed).intersects(self.board().occupied())
    }

    /// Adds the states before one of its actions, or gives up if they are too many.
    pub fn retract(
        &self,
        action: Action,
        freedom: usize,
        signatures: &mut Signatures,
        earlier: &mut Vec<AbstractState>,
    ) -> Result<(), Limit> {
        let mut before = self.clone();
        (before.fixed.turn, before.fixed.en_passant) = (self.fixed.mover(), EnPassant::Unknown);
        let cleared = match action {
            Action::Exact(man, mv) => before.undo(man.map(usize::from), mv),
            Action::Roam(man, victim) => before.roam(man.into(), SquareSet::ALL, victim),
            Action::RoamFromPawn(man, square) => {
                before.roam(man.into(), SquareSet::of(square), Some(Role::Pawn))
            }
        };
        if let Some(before) =
            cleared.and_then(|cleared| before.narrowed(cleared | action.squares()))
        {
            let roamer = action.man().filter(|_| matches!(action, Action::Roam(_, None)));
            let path = roamer.map(|man| MovePath { man, ends: self.men[man].domain });
            before.divide(path, freedom, signatures, earlier)?;
        }
        Ok(())
    }

    /// Returns any further squares that no floating man can be on.
    fn undo(&mut self, man: Option<usize>, mv: Move) -> Option<SquareSet> {
        let mover = self.fixed.turn;
        let mut cleared = SquareSet::EMPTY;
        undo(&mut self.fixed.board, mv, mover);
        match (mv, man) {
            (Move::Castle(castling), Some(rook)) => {
                let king = AbstractState::king(mover);
                self.note_domain(king, SquareSet::of(castling.king_from()));
                self.note_domain(rook, SquareSet::of(castling.rook_from()));
                self.fixed.held = self.fixed.held.with(castling);
                let attackers =
                    |square| self.board().attackers_through(square, !mover, SquareSet::ALL);
                (attackers(castling.king_from()) | attackers(castling.rook_to()))
                    .is_empty()
                    .then_some(())?;
            }
            (Move::Promotion { .. }, Some(man)) => self.note_domain(man, SquareSet::EMPTY),
            (_, Some(man)) => self.note_domain(man, SquareSet::of(mv.from())),
            (Move::EnPassant { to, .. }, None) => {
                self.fixed.en_passant = EnPassant::DoubleStep(to);
                cleared = SquareSet::of(to).shifted(0, mover.forward());
            }
            (_, None) => {}
        }
        if let Some(victim) = mv.captured().filter(|&victim| victim != Role::Pawn) {
            self.men.push(AbstractMan { piece: victim.of(!mover), domain: SquareSet::of(mv.to()) });
        }
        Some(cleared)
    }

    /// Takes a man back from those of his squares that are `among` these.
    fn roam(&mut self, man: usize, among: SquareSet, victim: Option<Role>) -> Option<SquareSet> {
        let AbstractMan { piece, domain } = self.men[man];
        let (left, open) = (domain & among, !self.board().occupied());
        let (role, earlier) = (piece.role(), moves(piece.role(), left, open));
        earlier.first()?;
        self.set_domain(man, earlier);
        match victim.map(|victim| victim.of(!piece.color())) {
            None => {}
            Some(pawn) if pawn.role() == Role::Pawn => {
                self.fixed.board.put(left.first()?, pawn);
            }
            Some(piece) => {
                // The man has left that square, which he cannot do from every one.
                let exits = moves(role, earlier, open | domain);
                let squares = (left & exits) - self.board().occupied();
                squares.first()?;
                self.men.push(AbstractMan { piece, domain: SquareSet::EMPTY });
                self.set_domain(self.men.len() - 1, squares);
            }
        }
        // A man who has left one square for sure leaves it empty, or to his victim.
        Some(if left.len() == 1 { left } else { SquareSet::EMPTY })
    }
}
