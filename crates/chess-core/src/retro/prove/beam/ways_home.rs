//! Which origin each of one side's men is likely to have, and how far it is.

use super::distance_cache::{DistanceCache, Walls};
use crate::retro::algo::assignment::{self, Ties};
use crate::retro::model::Node;
use crate::retro::model::array::{self, INITIAL};
use crate::{Color, File, Piece, Rank, Role, Square, SquareSet};

/// The moves for a man at home to let another through. Without them, short games are 3% longer.
const MAKING_WAY: i32 = 2;
/// The moves that are worth saving a pawn's capture, which makes games 2% shorter, and a promotion.
const PAWN_CAPTURE: i32 = 8;
const PROMOTION: i32 = 12;
/// More moves than any side can make.
const NEVER: i32 = 10_000;

/// The way of a king or an officer to his home, or to where he promoted.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub man: Piece,
    pub square: Square,
    pub goal: Square,
    pub moves: i32,
}

/// The way of a pawn from `origin` to `end`, which is on the seventh rank if he then promotes.
#[derive(Clone, Copy)]
pub(super) struct March {
    pub origin: File,
    pub end: Square,
    pub promotion: Option<Square>,
}

pub(super) struct WaysHome {
    pub color: Color,
    pub trips: Vec<Trip>,
    /// Those of the pawns who have moved.
    pub marches: Vec<March>,
    /// The origins that are left for the lost men.
    pub lost: SquareSet,
    pub moves: i32,
}

impl WaysHome {
    /// There is none if some man has no origin that he can reach.
    pub fn new(
        node: &Node,
        color: Color,
        walls: Walls,
        cache: &mut DistanceCache,
    ) -> Option<WaysHome> {
        let (trips, marches) = (Vec::with_capacity(8), Vec::new());
        let lost = INITIAL.by_color(color) - walls.men;
        let mut side = WaysHome { color, trips, marches, lost, moves: 0 };
        let mut promoted = SquareSet::EMPTY;
        for role in [Role::King].into_iter().chain(Role::OFFICERS) {
            promoted |= side.send_originals(node, role.of(color), walls, cache);
        }
        if promoted.intersects(node.givens.original | node.board.by_role(Role::King)) {
            return None;
        }
        side.send_pawns(node, promoted, walls, cache)?;
        for trip in side.trips.iter().filter(|trip| trip.moves > 0) {
            let crowd = walls.settled.without(trip.square);
            let way = cache.get(walls, trip.man, trip.goal).path(trip.square, crowd);
            let obstacles = way.map_or(0, |way| (way.squares & crowd).len() as i32);
            side.moves += trip.moves + MAKING_WAY * obstacles;
        }
        Some(side)
    }

    /// Shares out the homes of one kind, and returns the men who are left without.
    fn send_originals(
        &mut self,
        node: &Node,
        man: Piece,
        walls: Walls,
        cache: &mut DistanceCache,
    ) -> SquareSet {
        let mut men = node.board.by_piece(man) - walls.men;
        if men.is_empty() {
            return men;
        }
        let gain = |trip: Option<Trip>| match trip {
            Some(trip) if node.givens.original.contains(trip.square) => NEVER - trip.moves,
            Some(trip) => PROMOTION - trip.moves,
            None => 0,
        };
        // For each home, the best claim to it and the next.
        let mut claims = [[None; 2]; 2];
        for ([best, next], goal) in claims.iter_mut().zip(array::homes(man) - walls.men) {
            let distances = cache.get(walls, man, goal);
            for square in men - node.givens.promoted {
                let moves = distances.moves(SquareSet::of(square));
                let trip = moves.map(|moves| Trip { man, square, goal, moves: moves as i32 });
                if gain(trip) > gain(*best) {
                    *next = std::mem::replace(best, trip);
                } else if gain(trip) > gain(*next) {
                    *next = trip;
                }
            }
        }
        let [[one, next_one], [other, next_other]] = claims;
        let trips = match one.zip(other).filter(|(one, other)| one.square == other.square) {
            None => [one, other],
            Some(_) if gain(one) + gain(next_other) >= gain(next_one) + gain(other) => {
                [one, next_other]
            }
            Some(_) => [next_one, other],
        };
        for trip in trips.into_iter().flatten() {
            (men, self.lost) = (men.without(trip.square), self.lost.without(trip.goal));
            self.trips.push(trip);
        }
        men
    }

    /// Shares out the files among the pawns and the `promoted` men.
    fn send_pawns(
        &mut self,
        node: &Node,
        promoted: SquareSet,
        walls: Walls,
        cache: &mut DistanceCache,
    ) -> Option<()> {
        let (color, board) = (self.color, &node.board);
        let men = (board.by_piece(Role::Pawn.of(color)) - walls.men) | promoted;
        let files: Vec<File> =
            (self.lost & array::rank(color, Rank::Second)).into_iter().map(Square::file).collect();
        (men.len() <= files.len()).then_some(())?;
        let enemies = board.by_piece(Role::Pawn.of(!color));
        let mut choices: Vec<(i32, March, Option<Trip>)> =
            Vec::with_capacity(men.len() * files.len());
        for (square, man) in board.men_on(men) {
            let start = choices.len();
            for &origin in &files {
                let march = March { origin, end: square, promotion: None };
                let is_pawn = man.role() == Role::Pawn;
                choices.push((
                    if is_pawn { march.cost(color, enemies) } else { NEVER },
                    march,
                    None,
                ));
            }
            if man.role() == Role::Pawn {
                continue;
            }
            let distances = cache.get(walls, man, square);
            for goal in array::rank(color, Rank::Eighth) - walls.men {
                let Some(moves) = distances.moves(SquareSet::of(goal)) else { continue };
                let trip = Trip { man, square, goal, moves: moves as i32 };
                let ends = (-1..=1).filter_map(|files| goal.offset(files, -color.forward()));
                for end in ends.filter(|&end| !walls.men.contains(end)) {
                    for choice in &mut choices[start..] {
                        let march = March { end, promotion: Some(goal), ..choice.1 };
                        let cost = trip.moves + march.cost(color, enemies);
                        if cost < choice.0 {
                            *choice = (cost, march, Some(trip));
                        }
                    }
                }
            }
        }
        let choice = |row: usize, column: usize| &choices[row * files.len() + column];
        let rows = assignment::cheapest((men.len(), files.len()), Ties::Unused, |row, column| {
            choice(row, column).0
        });
        for (column, row) in rows.into_iter().enumerate() {
            let Some(&(cost, march, trip)) = row.map(|row| choice(row, column)) else { continue };
            (cost < NEVER).then_some(())?;
            self.lost = self.lost.without(array::square(color, march.origin, Rank::Second));
            self.moves += march.moves(color);
            self.marches.push(march);
            self.trips.extend(trip);
        }
        Some(())
    }
}

impl March {
    /// The captures on the way to `end`.
    fn shifts(self) -> usize {
        self.origin.index().abs_diff(self.end.file().index())
    }

    pub fn captures(self) -> usize {
        self.shifts()
            + usize::from(self.promotion.is_some_and(|square| square.file() != self.end.file()))
    }

    fn moves(self, color: Color) -> i32 {
        let steps = array::height(color, self.end) - 1;
        (steps + usize::from(self.promotion.is_some()) - usize::from(steps >= self.shifts() + 2))
            as i32
    }

    /// What it costs, among the enemy's pawns. One of them behind him on his file has to be passed.
    fn cost(self, color: Color, enemies: SquareSet) -> i32 {
        if array::captures_between(color, self.origin, self.end).is_none() {
            return NEVER;
        }
        let is_behind = |enemy| array::height(color, enemy) <= array::height(color, self.end);
        let has_passed = self.shifts() == 0
            && (enemies & SquareSet::file(self.origin)).into_iter().any(is_behind);
        self.moves(color) + PAWN_CAPTURE * (self.captures() as i32 + i32::from(has_passed))
    }

    /// For each capture, the squares on which he can make it.
    pub fn landings(self, color: Color) -> impl Iterator<Item = SquareSet> {
        let (shifts, top) = (self.shifts(), array::height(color, self.end));
        let direction = if self.origin < self.end.file() { 1 } else { -1 };
        let on_the_way = (1..=shifts).filter_map(move |count| {
            let file = self.origin.offset(direction * count as i8)?;
            Some(array::landings(color, file, count, top - (shifts - count)))
        });
        let last = self.promotion.filter(|square| square.file() != self.end.file());
        on_the_way.chain(last.map(SquareSet::of))
    }
}
