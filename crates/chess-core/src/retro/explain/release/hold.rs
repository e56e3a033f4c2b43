//! What has held the man who gets out of a cage first.
//!
//! It compares his squares before and after the opening, once the men from outside have left. So it
//! tells of this game alone.

use super::names::Names;
use super::past::man_on;
use super::waits::{Exposure, checks};
use crate::retro::algo::steps;
use crate::retro::analysis::{AbstractState, FREEDOM};
use crate::retro::model::Node;
use crate::retro::solve::{Backwards, Opening};
use crate::retro::words::english::{adjective, noun};
use crate::{Board, Move, Role, Square, SquareSet, attacks};

/// A man and what holds him, on the board just before the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    man: Square,
    by: Restraint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Restraint {
    /// He alone stops this check.
    Screen(Exposure),
    /// On this square he would give or get this check.
    Check(Square, Exposure),
    /// This man stands in his way.
    Man(Square, Role),
}

/// For one of the men who are `freed` by the `opening` of a `game`, other than he who makes it. After
/// it, the men from outside leave the `cleared` node.
pub fn find(game: &Backwards, opening: Opening, cleared: Node, freed: SquareSet) -> Option<Hold> {
    let moves = &game.moves[opening.at..opening.length];
    let (board, after) = (game.nodes[opening.at].board, game.nodes[opening.length].board);
    let mut before = game.nodes[opening.at];
    let left = moves.iter().map(|mv| mv.to()).collect();
    // Those who can leave only after the opening still hem him in before it.
    let fixed = AbstractState::of(&before).relax(FREEDOM).state.fixed.board.occupied();
    for outsider in after.occupied() - cleared.board.occupied() - left - fixed {
        before.board.take(outsider);
    }
    let hold = |later: Square| {
        let back = |square, mv: &Move| if mv.from() == square { mv.to() } else { square };
        let man = Some(moves.iter().rfold(later, back)).filter(|&it| it != moves[0].to())?;
        let piece = board.piece_at(man).filter(|&it| after.piece_at(later) == Some(it))?;
        if let Some(check) = exposure(&board, man, None) {
            let is_relieved = exposure(&after, later, None).is_none();
            return is_relieved.then_some(Hold { man, by: Restraint::Screen(check) });
        }
        let (own, role) = (reach(&before, man), piece.role());
        let exits = (steps(role, own) - own) & reach(&cleared, later);
        let check = |exit| Some(Restraint::Check(exit, exposure(&board, man, Some(exit))?));
        // An officer may pass a square on which he cannot stop.
        let seen = own.into_iter().flat_map(|it| attacks::of(piece, it, before.board.occupied()));
        let ways = if role == Role::King { exits } else { seen.collect() };
        let vacated = (ways & left) - own - cleared.board.occupied().without(later);
        let blocker =
            vacated.first().and_then(|it| Some(Restraint::Man(it, board.piece_at(it)?.role())));
        Some(Hold { man, by: exits.into_iter().find_map(check).or(blocker)? })
    };
    freed.into_iter().find_map(hold)
}

/// The check that a `man` would give or get on another square, or else that he stops.
fn exposure(board: &Board, man: Square, other: Option<Square>) -> Option<Exposure> {
    let mut changed = *board;
    let piece = changed.take(man)?;
    other.and_then(|it| changed.put(it, piece));
    let own = |it: &Exposure| if piece.role() == Role::King { it.king } else { it.from };
    let is_his = |it: &Exposure| other.is_none_or(|square| own(it) == square);
    checks(&changed).find(|it| is_his(it) && checks(board).all(|given| given != *it))
}

fn reach(node: &Node, man: Square) -> SquareSet {
    let (state, start) = (AbstractState::of(node), SquareSet::of(man));
    let number = state.men.iter().position(|it| it.domain == start);
    number.map_or(start, |it| state.reach(it, start, SquareSet::EMPTY, FREEDOM))
}

impl Hold {
    /// `Black's Rd7, who had to screen the white king from Black's Bc8`, before an `opening`.
    pub fn told(self, names: Names, opening: usize) -> String {
        let on = |square| names.placed(man_on(square, &names.line[..opening]), square);
        let by = match self.by {
            Restraint::Screen(Exposure { checker, from, .. }) => {
                let side = adjective(!checker.color());
                format!("who had to screen the {side} king from {}", on(from))
            }
            Restraint::Check(exit, check) if check.king == exit => {
                format!("kept off {exit} by {}", on(check.from))
            }
            Restraint::Check(exit, _) => format!("who would have given check on {exit}"),
            Restraint::Man(exit, role) => format!("shut in by the {} on {exit}", noun(role)),
        };
        format!("{}, {by}", on(self.man))
    }
}
