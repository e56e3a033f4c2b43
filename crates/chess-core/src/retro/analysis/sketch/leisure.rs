//! What a sketch comes to when time costs nothing.
//!
//! Once both sides have a waiting move, every man who is not needed as a shield can go wherever he
//! can. Saying so at once spares a search the many ways of getting there. It only enlarges clouds,
//! so it need not be right about who can wait. But each cloud has to stay within one region, as a
//! specimen needs: nothing spreads during a check, nor over a trap or a square that a wall guards.

use super::{Man, Sketch, attacked};
use crate::retro::algo::{moves, steps};
use crate::retro::model::{EnPassant, array};
use crate::{ByColor, Color, Role, Square, SquareSet, attacks};

/// A king with a larger cloud is taken to be out of the way of all checks.
const FEW_SQUARES: usize = 5;

/// A sketch after all men who can leave have left.
pub(crate) struct Leisure {
    pub sketch: Sketch,
    /// Whether each side has a waiting move right now.
    pub can_wait: ByColor<bool>,
    /// Whether it has a man who can wander far.
    pub can_wander: ByColor<bool>,
    /// Whether the last move is free to be any: there is no check, and no double step is due.
    pub is_calm: bool,
    /// The men who are shut in or shield a king, away from home.
    pub strays: usize,
    /// If time costs nothing, and so the clouds are spread: the squares that they had to keep off.
    pub spread: Option<SquareSet>,
}

impl Leisure {
    pub fn has_room(&self) -> bool {
        self.is_calm && self.cramps() == 0
    }

    /// How many sides lack a wanderer.
    pub fn cramps(&self) -> usize {
        Color::ALL.into_iter().filter(|&color| !self.can_wander[color]).count()
    }
}

impl Sketch {
    /// A solid man leaves if he can get to so many squares as are `ample`.
    pub fn at_leisure(&self, ample: usize) -> Leisure {
        let lines = || Color::ALL.into_iter().flat_map(|color| self.lines_to(color));
        let pinned =
            lines().filter_map(|line| self.shield_on(line)).fold(0u64, |men, man| men | 1 << man);
        let is_calm = lines().all(|line| self.shield_on(line).is_some())
            && !matches!(self.solid.en_passant, EnPassant::DoubleStep(_));
        let (mut can_wander, mut shuttles) =
            (ByColor::<bool>::default(), ByColor::<SquareSet>::default());
        let mut sketch = self.clone();
        for pass in 0.. {
            let bound = sketch.solid_shields() | self.solid.rooted();
            let mut leavers = Vec::new();
            for (number, man) in sketch.men.iter().enumerate() {
                let is_bound = man.square().is_some_and(|square| bound.contains(square));
                if is_bound
                    || pinned & 1 << number != 0
                    || man.cloud.is_empty()
                    || (pass > 0 && man.is_ghost())
                {
                    continue;
                }
                let reach = sketch.reach(number, man.cloud, SquareSet::EMPTY, ample);
                if pass == 0 && reach.len() >= ample {
                    can_wander[man.piece.color()] = true;
                } else if pass == 0 && reach.len() > 1 {
                    shuttles[man.piece.color()] |= reach;
                }
                if reach.len() >= ample && !man.is_ghost() {
                    leavers.push((number, reach));
                }
            }
            if leavers.is_empty() {
                break;
            }
            for (number, reach) in leavers {
                // Of two men on one line, the second to leave may be needed there.
                if !sketch.solid_shields().intersects(sketch.men[number].cloud) {
                    sketch.set_cloud(number, reach);
                }
            }
        }
        let strays = sketch.board().occupied()
            - sketch.board().by_role(Role::Pawn)
            - array::men_at_home(sketch.board());
        let strays = strays.len() + pinned.count_ones() as usize;
        let can_wait = ByColor::from_fn(|color| can_wander[color] || !shuttles[color].is_empty());
        let busy = |color| if can_wander[color] { SquareSet::EMPTY } else { shuttles[color] };
        let is_timeless = is_calm && can_wait[Color::White] && can_wait[Color::Black];
        let spread = is_timeless.then(|| busy(Color::White) | busy(Color::Black));
        if let Some(busy) = spread {
            sketch.spread(self, pinned, busy);
        }
        Leisure { sketch, can_wait, can_wander, is_calm, strays, spread }
    }

    /// Lets each ghost who is not `pinned` go where he can from his cloud in `start`, but not over
    /// the `busy` squares on which a side makes its waiting moves. A knight keeps to his color unless
    /// another man can lose a tempo for him.
    fn spread(&mut self, start: &Sketch, pinned: u64, busy: SquareSet) {
        let free: Vec<(usize, Man)> =
            self.ghosts().filter(|(number, _)| pinned & 1 << number == 0).collect();
        let can_lose_tempo = ByColor::from_fn(|color| {
            free.iter()
                .any(|(_, man)| man.piece.color() == color && man.piece.role() != Role::Knight)
        });
        for (number, Man { piece, .. }) in free {
            let from = start.men[number].cloud;
            let mut cloud = self.reach(number, from, busy, 64);
            if !can_lose_tempo[piece.color()] {
                let shades = [SquareSet::LIGHT, !SquareSet::LIGHT].into_iter();
                shades.filter(|shade| !shade.intersects(from)).for_each(|shade| cloud -= shade);
            }
            self.set_cloud(number, cloud);
        }
    }

    /// `squares` and all that a man can get to from them with no check on the way, or at least
    /// `enough` of those.
    pub fn reach(
        &self,
        man: usize,
        mut squares: SquareSet,
        avoided: SquareSet,
        enough: usize,
    ) -> SquareSet {
        let (piece, board) = (self.men[man].piece, self.board());
        let open = !board.occupied() | self.men[man].cloud;
        let stops = open - avoided - self.checking_squares(man, !open);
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
        squares
    }

    /// Where a man would be in check, or give one, if rays ended at `blockers`.
    pub fn checking_squares(&self, man: usize, blockers: SquareSet) -> SquareSet {
        let (piece, board) = (self.men[man].piece, self.board());
        if piece.role() == Role::King {
            return attacked(board, !piece.color(), blockers);
        }
        match self.men[self.king(!piece.color())].cloud {
            king if king.len() > FEW_SQUARES => SquareSet::EMPTY,
            king => king
                .into_iter()
                .fold(SquareSet::ALL, |squares, king| squares & attacks::of(piece, king, blockers)),
        }
    }

    /// The solid men who alone stand between a solid king and a solid man's check.
    fn solid_shields(&self) -> SquareSet {
        let board = self.board();
        let mut shields = SquareSet::EMPTY;
        for (king, man) in board.men_on(board.by_role(Role::King)) {
            let aiming = board.attackers_through(king, !man.color(), SquareSet::EMPTY);
            let blockers = |attacker: Square| attacks::between(king, attacker) & board.occupied();
            aiming
                .into_iter()
                .map(blockers)
                .filter(|men| men.len() == 1)
                .for_each(|man| shields |= man);
        }
        shields
    }
}
