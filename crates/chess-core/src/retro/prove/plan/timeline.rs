//! Where the officers can be between one event and the next.
//!
//! Stage `n` is the part of the game in which the newest `n` events are still to come. Its pawns
//! stand still, so they are walls. Flooding from a man's first square through the stages, oldest
//! first, gives for each stage exactly the squares from which the pawns will let him get back.

use super::events::{Event, Prey};
use crate::retro::algo::{flood, moves, pawn_attacks, steps};
use crate::retro::analysis::shut_in;
use crate::retro::model::Node;
use crate::retro::model::array::INITIAL;
use crate::{ByColor, Color, Piece, Role, Square, SquareSet, attacks};

pub(super) struct Timeline {
    stages: Vec<Obstacles>,
}

#[derive(Clone, Copy)]
struct Obstacles {
    /// The pawns, and the men who cannot have left home yet.
    walls: SquareSet,
    /// The squares that each side's walls attack from close by.
    guarded: ByColor<SquareSet>,
    /// Each side's king, if he is a wall.
    fixed_kings: ByColor<SquareSet>,
    /// The squares of the event that began the stage.
    cleared: SquareSet,
}

impl Timeline {
    /// `is_alive` says whether the officer from a home square is on the board in a stage.
    pub fn new(
        node: &Node,
        events: &[Event],
        is_alive: impl Fn(Square, usize) -> bool,
    ) -> Timeline {
        let castlers = events.iter().filter_map(|event| match event {
            Event::Castle(castling) => Some(castling.homes()),
            _ => None,
        });
        let rooted = castlers.fold(node.rooted(), |men, homes| men | homes);
        let mut pawns = ByColor::from_fn(|color| INITIAL.by_piece(Role::Pawn.of(color)));
        let mut unmoved = INITIAL.occupied() - INITIAL.by_role(Role::Pawn);
        let mut stages = Vec::with_capacity(events.len() + 1);
        for stage in (0..=events.len()).rev() {
            let cleared = events.get(stage).map_or(SquareSet::EMPTY, |&event| {
                play(event, &mut pawns);
                event.squares()
            });
            let all_pawns = pawns[Color::White] | pawns[Color::Black];
            unmoved = (unmoved - cleared).into_iter().filter(|&man| is_alive(man, stage)).collect();
            let certain = unmoved & rooted;
            unmoved = certain | shut_in(unmoved, all_pawns | certain);
            let guarded = ByColor::from_fn(|color| {
                let men = INITIAL.men_on(unmoved & rooted & INITIAL.by_color(color));
                men.fold(pawn_attacks(color, pawns[color]), |guarded, (home, man)| {
                    guarded | attacks::of(man, home, SquareSet::ALL)
                })
            });
            let fixed_kings =
                ByColor::from_fn(|color| unmoved & INITIAL.by_piece(Role::King.of(color)));
            stages.push(Obstacles { walls: all_pawns | unmoved, guarded, fixed_kings, cleared });
        }
        stages.reverse();
        Timeline { stages }
    }

    /// For each stage up to `born`, where a man can be who appears on `birth` in that one.
    pub fn regions(&self, man: Piece, birth: Square, born: usize) -> Vec<SquareSet> {
        let mut regions = vec![SquareSet::EMPTY; born + 1];
        let mut region = SquareSet::of(birth);
        for (stage, obstacles) in self.stages[..=born].iter().enumerate().rev() {
            if stage < born {
                region -= obstacles.cleared;
            }
            // There he checks a king who cannot move, from so close that he has to be taken.
            let traps = steps(man.role(), obstacles.fixed_kings[!man.color()]);
            if !region.intersects(obstacles.walls) {
                let mut open = !obstacles.walls;
                if man.role() == Role::King {
                    open -= obstacles.guarded[!man.color()];
                }
                region =
                    flood(region & open, open.len(), |from| moves(man.role(), from - traps, open));
            }
            regions[stage] = region;
            region -= traps;
        }
        regions
    }
}

fn play(event: Event, pawns: &mut ByColor<SquareSet>) {
    let mover = event.mover();
    match event {
        Event::Advance { from, to, prey, .. } => {
            pawns[mover] = pawns[mover].without(from);
            if event.promotion().is_none() {
                pawns[mover] = pawns[mover].with(to);
            }
            if prey == Prey::Pawn {
                pawns[!mover] = pawns[!mover].without(to);
            }
        }
        Event::PawnLost { on, .. } => pawns[!mover] = pawns[!mover].without(on),
        Event::OfficerLost { .. } | Event::Castle(_) => {}
    }
}
