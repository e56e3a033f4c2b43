//! An estimate of the moves that each side needs to get back to the initial array.
//!
//! It is no bound, for it forgets that men stand in each other's way, and counts some detours twice.

use super::distance_cache::{DistanceCache, Walls};
use super::losses::{LostMan, PROMOTED_VICTIM, losses};
use super::ways_home::WaysHome;
use crate::retro::algo;
use crate::retro::model::{Node, VICTIMS, array, arrivals};
use crate::{ByColor, Color, Move, Role, Square, SquareSet};

/// The unit of the costs.
pub(super) const MOVE: i32 = 8;
/// A check, which few moves can have given. Without it, short games are 2% longer.
const CHECK: i32 = MOVE;
/// A capture, beyond any detour. Without it, games to a few men are 17% longer.
const CAPTURE: i32 = 6;

pub(super) struct Forecast {
    /// Each side's work, at [`MOVE`] for a move.
    work: ByColor<i32>,
    walls: Walls,
    is_check: bool,
    /// The men of the side that moved last, and those whom it took.
    mover: WaysHome,
    victims: Vec<LostMan>,
}

impl Forecast {
    /// There is none where it sees no way back.
    pub fn new(node: &Node, cache: &mut DistanceCache) -> Option<Forecast> {
        // It does not know who is who.
        node.givens.fates.is_empty().then_some(())?;
        let (walls, is_check) = (Walls::of(node), node.is_check());
        (!is_check || node.predecessors().next().is_some()).then_some(())?;
        let mover = WaysHome::new(node, node.mover(), walls, cache)?;
        let other = WaysHome::new(node, node.turn, walls, cache)?;
        let marches = mover.marches.iter().chain(&other.marches);
        let promotions = marches.filter(|march| march.promotion.is_some()).count();
        node.givens.promotions.is_none_or(|given| usize::from(given) == promotions).then_some(())?;

        let victims = losses(&other, &mover, walls, cache)?;
        let fallen = losses(&mover, &other, walls, cache)?;
        let work = ByColor::from_fn(|color| {
            let (side, own, taken) = if color == node.turn {
                (&other, &victims, &fallen)
            } else {
                (&mover, &fallen, &victims)
            };
            let moves = side.moves + own.iter().map(|loss| loss.moves).sum::<i32>();
            // One expedition often serves for several captures.
            let detours = || taken.iter().map(|loss| loss.detour);
            let detours = detours().max().unwrap_or(0) + detours().sum::<i32>();
            MOVE * moves + MOVE * detours / 2 + CAPTURE * taken.len() as i32
        });
        Some(Forecast { work, walls, is_check, mover, victims })
    }

    /// The side with more to do counts double, as it decides the length of the game.
    pub fn cost(&self) -> i32 {
        let [white, black] = Color::ALL.map(|color| self.work[color]);
        white + black + white.max(black) + if self.is_check { CHECK } else { 0 }
    }

    /// About how many single moves the game has.
    pub fn length(&self) -> usize {
        (2 * self.work[Color::White].max(self.work[Color::Black]) / MOVE) as usize
    }

    /// Calls `offer` with the moves worth taking back, and a quick guess at the cost after each.
    pub fn guess(&self, node: &Node, cache: &mut DistanceCache, mut offer: impl FnMut(Move, i32)) {
        let color = node.mover();
        let (cost, weight) =
            (self.cost(), if self.work[color] >= self.work[!color] { 2 } else { 1 });
        // A step towards an uncapture counts as progress, which makes games to a few men 4% shorter.
        let hunted = self.victims.iter().filter(|loss| loss.detour > 0);
        let targets = hunted.fold(SquareSet::EMPTY, |squares, loss| squares | loss.squares);
        let mut moves = Vec::new();
        let roles: Vec<Role> = VICTIMS.into_iter().filter(|&role| self.can_take(role)).collect();
        for (square, man) in node.board.men_on(node.board.by_color(color) - self.walls.men) {
            let trip = self.mover.trips.iter().find(|trip| trip.square == square);
            let distances = trip.map(|trip| *cache.get(self.walls, man, trip.goal));
            let near = targets | algo::moves(man.role(), targets, !self.walls.men);
            arrivals(&node.board, square, &roles, &mut moves);
            for mv in moves.drain(..).filter(|&mv| !self.is_check || node.retract(mv).is_some()) {
                let change = match (mv, trip.zip(distances.as_ref())) {
                    (Move::Castle(_), _) => -MOVE,
                    (Move::Normal { .. }, Some((trip, distances))) => {
                        let from = SquareSet::of(mv.from());
                        let moves = distances.moves(from).map_or(1, |it| it as i32 - trip.moves);
                        let hunts = near.intersects(from) && !near.contains(square)
                            || targets.intersects(from);
                        if hunts { (MOVE * moves).min(-MOVE / 2) } else { MOVE * moves }
                    }
                    _ => self.pawn_change(mv),
                };
                let change = weight * change + self.uncapture_change(mv, weight);
                offer(mv, cost + if self.is_check { change.min(0) - CHECK } else { change });
            }
        }
    }

    /// Whether a man of this kind is lost, or a pawn who may have become one.
    fn can_take(&self, role: Role) -> bool {
        self.victims.iter().any(|loss| loss.role == role || loss.moves == PROMOTED_VICTIM)
    }

    fn pawn_change(&self, mv: Move) -> i32 {
        let mut marches = self.mover.marches.iter();
        let Some(march) = marches.find(|march| march.promotion.unwrap_or(march.end) == mv.to())
        else {
            return MOVE * PROMOTED_VICTIM;
        };
        let files = |square: Square| square.file().index().abs_diff(march.origin.index());
        let height = array::height(self.mover.color, mv.from());
        if files(mv.from()) > files(mv.to()) || files(mv.from()) >= height {
            MOVE
        } else if height == 2 && files(mv.from()) == 0 && mv.captured().is_none() {
            0
        } else {
            -MOVE
        }
    }

    fn uncapture_change(&self, mv: Move, weight: i32) -> i32 {
        let Some(role) = mv.captured() else { return 0 };
        let on = SquareSet::of(mv.capture_square());
        let change = |loss: &LostMan| {
            let moves = if loss.role == role { loss.moves_to(on) } else { PROMOTED_VICTIM };
            MOVE * (3 - weight) * (moves - loss.moves) - weight * (MOVE * loss.detour + CAPTURE)
        };
        let losses =
            self.victims.iter().filter(|loss| loss.role == role || loss.role == Role::Pawn);
        losses.map(change).min().unwrap_or(0)
    }
}
