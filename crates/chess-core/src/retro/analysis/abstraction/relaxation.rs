//! An abstract state with time left out: every man who can leave has left.
//!
//! That measures how tight a state is. And once both sides have a waiting move, the search takes the
//! relaxed state instead, which spares it the many ways of getting there. Domains only grow by that,
//! so it need not be right about who can wait. But each has to stay within one region, as a
//! representative needs: nothing spreads during a check, nor over a trap or a square that a wall guards.

use super::{AbstractMan, AbstractState, FEW_SQUARES, attacked};
use crate::retro::algo::{moves, steps};
use crate::retro::model::{EnPassant, array};
use crate::{ByColor, Color, Role, Square, SquareSet, attacks};

/// A man is *free* if he can get to so many squares while all others stand still.
pub(crate) const FREEDOM: usize = 12;

pub(crate) struct Relaxation {
    pub state: AbstractState,
    /// Whether each side has a free man, and so as many waiting moves as it likes.
    pub has_free_man: ByColor<bool>,
    /// Whether the last move is free to be any: there is no check, and no double step is due.
    pub is_calm: bool,
    /// The men who are shut in or screen a king, away from home.
    pub caged: usize,
    /// If both sides can wait, the domains are spread, but not over a square that all of one side's
    /// waiting moves need.
    pub spread: Option<SquareSet>,
}

impl Relaxation {
    pub fn has_room(&self) -> bool {
        self.is_calm && self.tight_sides() == 0
    }

    pub fn is_open(&self) -> bool {
        self.has_room() && self.caged == 0
    }

    /// How many sides lack a free man.
    pub fn tight_sides(&self) -> usize {
        Color::ALL.into_iter().filter(|&color| !self.has_free_man[color]).count()
    }
}

impl AbstractState {
    /// The men who are not `pinned`, screen no check and may have moved, with their numbers.
    fn unbound(&self, pinned: u64) -> impl Iterator<Item = (usize, AbstractMan)> {
        let bound = self.fixed_screens() | self.fixed.rooted();
        self.men.iter().copied().enumerate().filter(move |&(number, man)| {
            let is_bound = man.square().is_some_and(|square| bound.contains(square));
            !is_bound && pinned & 1 << number == 0 && !man.domain.is_empty()
        })
    }

    /// A man is free, and leaves, if he can get to `freedom` squares.
    pub fn relax(&self, freedom: usize) -> Relaxation {
        let screens = self.floating_screens();
        let (pinned, is_screened) = screens.fold((0u64, true), |(men, all), screen| {
            screen.map_or((men, false), |man| (men | 1 << man, all))
        });
        let is_calm = is_screened && !matches!(self.fixed.en_passant, EnPassant::DoubleStep(_));
        let (mut has_free_man, mut shuttles) =
            (ByColor::<bool>::default(), ByColor::<SquareSet>::default());
        let mut state = self.clone();
        for pass in 0.. {
            let mut leavers = Vec::new();
            for (number, man) in state.unbound(pinned).filter(|it| pass == 0 || !it.1.is_floating())
            {
                let reach = state.reach(number, man.domain, SquareSet::EMPTY, freedom);
                if pass == 0 && reach.len() > 1 && !has_free_man[man.piece.color()] {
                    let squares = man.square().map_or(reach, |it| self.waiting_moves(number, it));
                    has_free_man[man.piece.color()] = reach.len() >= freedom && !squares.is_empty();
                    shuttles[man.piece.color()] |= squares;
                }
                if reach.len() >= freedom && !man.is_floating() {
                    leavers.push((number, reach));
                }
            }
            if leavers.is_empty() {
                break;
            }
            for (number, reach) in leavers {
                // Of two men on one line, the second to leave may be needed there.
                if !state.fixed_screens().intersects(state.men[number].domain) {
                    state.set_domain(number, reach);
                }
            }
        }
        let caged = array::displaced(state.board()).len() + pinned.count_ones() as usize;
        let can_wait = ByColor::from_fn(|color| has_free_man[color] || !shuttles[color].is_empty());
        let has_choice = |color| has_free_man[color] || shuttles[color].len() > 1;
        let busy = |color| if has_choice(color) { SquareSet::EMPTY } else { shuttles[color] };
        let is_timeless = is_calm && can_wait[Color::White] && can_wait[Color::Black];
        let busy = busy(Color::White) | busy(Color::Black);
        let (state, spread) = match is_timeless.then(|| state.spread(self, pinned, busy)).flatten()
        {
            Some(spread) => (spread, Some(busy)),
            None => (state, None),
        };
        Relaxation { state, has_free_man, is_calm, caged, spread }
    }

    /// For each check that a fixed man would give, the floating man who surely screens it, if any.
    fn floating_screens(&self) -> impl Iterator<Item = Option<usize>> {
        let lines = Color::ALL.into_iter().flat_map(|color| self.lines_to(color));
        lines.map(|line| self.screen_on(line))
    }

    /// Up to two squares to which the fixed man on `square` can go and come back, while every floating
    /// man has a square on which he is not in the way and no check is given.
    fn waiting_moves(&self, number: usize, square: Square) -> SquareSet {
        let (piece, board) = (self.men[number].piece, self.board());
        let others = board.occupied().without(square);
        let allows = |&to: &Square| {
            self.floating().all(|(_, man)| {
                let is_enemy = man.piece.color() != piece.color();
                let checks = match board.king(!man.piece.color()) {
                    Some(king) if king == square => attacks::of(man.piece, to, others),
                    _ if is_enemy && man.piece.role() == Role::King => {
                        attacks::of(piece, to, others)
                    }
                    Some(king) => attacks::of(man.piece, king, others.with(to)),
                    None => SquareSet::EMPTY,
                };
                !(man.domain.without(to) - checks).is_empty()
            })
        };
        let squares = attacks::of(piece, square, others) - others;
        (squares - self.checking_squares(number, others))
            .into_iter()
            .filter(allows)
            .take(2)
            .collect()
    }

    /// Lets each floating man who is not `pinned` go where he can from his domain in `start`, but not
    /// over the `busy` squares on which a side makes its waiting moves. A knight keeps to his color
    /// unless another man can lose a tempo for him.
    ///
    /// `None` if that leaves a check without its screen: a man who got out only behind another is fixed
    /// again once that one is gone.
    fn spread(&self, start: &AbstractState, pinned: u64, busy: SquareSet) -> Option<AbstractState> {
        let mut state = self.clone();
        let free: Vec<(usize, AbstractMan)> =
            self.floating().filter(|(number, _)| pinned & 1 << number == 0).collect();
        let can_lose_tempo = ByColor::from_fn(|color| {
            free.iter()
                .any(|(_, man)| man.piece.color() == color && man.piece.role() != Role::Knight)
        });
        for (number, AbstractMan { piece, .. }) in free {
            let from = start.men[number].domain;
            let mut domain = state.reach(number, from, busy, 64);
            if !can_lose_tempo[piece.color()] {
                let shades = [SquareSet::LIGHT, !SquareSet::LIGHT].into_iter();
                shades.filter(|shade| !shade.intersects(from)).for_each(|shade| domain -= shade);
            }
            state.set_domain(number, domain);
        }
        // A man who got nowhere is fixed again, perhaps on a square that another has spread over.
        let occupied = |state: &AbstractState| state.board().occupied();
        while let Some((number, man)) =
            { state.floating().find(|(_, man)| man.domain.intersects(occupied(&state))) }
        {
            state.set_domain(number, man.domain - occupied(&state));
        }
        let is_screened = state.floating_screens().all(|screen| screen.is_some());
        is_screened.then_some(state)
    }

    /// `start` and all that a man can get to from there with no check on the way, or at least `enough`
    /// of those squares. He sets out from a check or an `avoided` square only if he has no other.
    pub fn reach(
        &self,
        man: usize,
        start: SquareSet,
        avoided: SquareSet,
        enough: usize,
    ) -> SquareSet {
        let (piece, board) = (self.men[man].piece, self.board());
        let open = !board.occupied() | self.men[man].domain;
        // Most caged men have no square to go to at all.
        if (steps(piece.role(), start) & open).is_empty() {
            return start;
        }
        let stops = open - avoided - self.checking_squares(man, !open);
        let mut squares = if start.intersects(stops) { start & stops } else { start };
        while squares.len() < enough {
            let mut more = steps(piece.role(), squares) & stops;
            if (more - squares).is_empty() {
                more = moves(piece.role(), squares, open) & stops;
            }
            if (more - squares).is_empty() {
                break;
            }
            squares |= more;
        }
        squares | start
    }

    /// Where a man would be in check, or give one, if rays ended at `blockers`.
    pub fn checking_squares(&self, man: usize, blockers: SquareSet) -> SquareSet {
        let (piece, board) = (self.men[man].piece, self.board());
        if piece.role() == Role::King {
            return attacked(board, !piece.color(), blockers);
        }
        match self.men[AbstractState::king(!piece.color())].domain {
            king if king.len() > FEW_SQUARES => SquareSet::EMPTY,
            king => king
                .into_iter()
                .fold(SquareSet::ALL, |squares, king| squares & attacks::of(piece, king, blockers)),
        }
    }

    /// The fixed men who alone stand between a fixed king and a fixed man's check.
    pub fn fixed_screens(&self) -> SquareSet {
        let board = self.board();
        let mut screens = SquareSet::EMPTY;
        for (king, man) in board.men_on(board.by_role(Role::King)) {
            let aiming = board.attackers_through(king, !man.color(), SquareSet::EMPTY);
            let blockers = |attacker: Square| attacks::between(king, attacker) & board.occupied();
            aiming
                .into_iter()
                .map(blockers)
                .filter(|men| men.len() == 1)
                .for_each(|man| screens |= man);
        }
        screens
    }
}
