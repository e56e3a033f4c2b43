//! The rule of fifty moves: which nodes are the exits of a corridor, and the way to the nearest.
//!
//! `refute/corridor.rs` has the argument. The other rules and the prover know nothing of the count
//! of quiet moves, or they would meet each position once for every count.

use itertools::Itertools;

use crate::retro::analysis::{Facts, has_room};
use crate::retro::model::{FIFTY_MOVES, Node, Reason, is_quiet};
use crate::retro::refute::{self, Context, Exit};
use crate::retro::work::{Finding, Halt, Limit, both, counted};
use crate::{Move, Role};

/// Round 0 may spare a node the doors, and a false exit would then pass for a sure one.
const FIRST_ROUND: u32 = 1;
/// By so many rounds the tests of a near exit lag behind the other rules, whose work they repeat.
const LAG: u32 = 4;
/// So many quiet moves in a row are a corridor. The other searches find their own way through fewer.
const LONG_RUN: u8 = 20;

/// What this rule and the `others` make of a node. In a corridor they are spared: they have had
/// their say at its exit, and from here they would lose their way.
pub(super) fn test(
    node: &Node,
    round: u32,
    context: &Context,
    others: impl FnOnce(&Node) -> Finding,
) -> Finding {
    let Some(allowed) = node.givens.quiet_moves() else { return others(node) };
    let (node, is_first) = (&bare(node), allowed == FIFTY_MOVES);
    if is_first && let refuted @ Err(Halt::Refuted(_)) = refute::without_retraction(node, context) {
        return refuted;
    }
    let too_far = || Err(Reason::FiftyMoves { allowed: allowed.into() }.into());
    match counted("fifty moves", nearest_exit(node, allowed, round, context)) {
        Ok((exit, _)) if is_long(allowed, exit) => exit.finding(),
        Ok((exit, _)) => both(others(node), || exit.finding()),
        Err(Halt::GaveUp(limit)) => both(others(node), || Err(limit.into())),
        // A reason that holds without the given is the better one.
        Err(Halt::Refuted(())) if is_first => both(others(node), too_far),
        Err(Halt::Refuted(())) => too_far(),
    }
}

/// Whether the quiet moves to an exit, with those that were taken back already, are a corridor.
fn is_long(allowed: u8, exit: Exit) -> bool {
    FIFTY_MOVES - allowed + exit.distance >= LONG_RUN
}

fn bare(node: &Node) -> Node {
    node.ignoring_death().ignoring_fifty_moves()
}

/// The nearest exit, and the round whose effort has found it. More goes only to one that is in doubt.
fn nearest_exit(node: &Node, most: u8, round: u32, context: &Context) -> Finding<(Exit, u32), ()> {
    let exit = search(node, most, FIRST_ROUND, context)?;
    let round = if is_long(most, exit) { round } else { round.saturating_sub(LAG) };
    if exit.doubt == Some(Limit::Steps) && round > FIRST_ROUND {
        return Ok((search(node, most, round, context)?, round));
    }
    Ok((exit, FIRST_ROUND))
}

fn search(node: &Node, most: u8, round: u32, context: &Context) -> Finding<Exit, ()> {
    let is_exit = |node: &Node| is_exit(node, round, context);
    context.corridors.nearest_exit((node, most), round, context.deadline, is_exit)
}

fn is_exit(node: &Node, round: u32, context: &Context) -> Finding<(), ()> {
    if node.is_initial() {
        return Ok(());
    }
    if round > FIRST_ROUND {
        search(node, 0, FIRST_ROUND, context)?;
    }
    ways_out(node, round, context).next().map_or(Err(Halt::Refuted(())), |(.., finding)| finding)
}

/// The pawn moves and captures that can be taken back, each with the node before it and what the
/// rules make of that. The count starts anew there, and may be too short for another corridor.
fn ways_out(
    node: &Node,
    round: u32,
    context: &Context,
) -> impl Iterator<Item = (Move, Node, Finding<(), ()>)> {
    let test = move |before: &Node| {
        let finding = refute::refute(before, round, context).map_err(|halt| halt.map(drop));
        // Each round looks one corridor further, and sooner where the rules are quickly done.
        let looks_further = match finding {
            Ok(()) => round > 0,
            Err(Halt::GaveUp(_)) => round > FIRST_ROUND,
            Err(Halt::Refuted(())) => false,
        };
        let further = (looks_further && !has_room(before))
            .then(|| search(before, FIFTY_MOVES, round - 1, context));
        if let Some(Err(Halt::Refuted(()))) = further { Err(Halt::Refuted(())) } else { finding }
    };
    let may_uncapture = has_spare_victim(node);
    let is_tried = move |mv: Move| mv.role() == Role::Pawn || (may_uncapture && !is_quiet(mv));
    let events = node.predecessors().filter(move |&(mv, _)| is_tried(mv));
    let tested = events.map(move |(mv, before)| (mv, before, test(&before)));
    tested.filter(|(.., finding)| *finding != Err(Halt::Refuted(())))
}

/// Whether a king or an officer may just have captured: not if the pawns of his side need every man
/// that the other has lost. That spares the rules most uncaptures.
fn has_spare_victim(node: &Node) -> bool {
    let facts = Facts::deduce(&node.to_problem());
    facts.is_ok_and(|facts| facts.captures_needed(node.mover()) < facts.lost(node.turn))
}

/// The moves, newest first, that lead back from a node through its last corridor, with the node
/// before them. Where a corridor has several ways out, the rounds take them in turn.
pub(super) fn way_back(node: &Node, round: u32, context: &Context) -> Option<(Vec<Move>, Node)> {
    let (mut allowed, mut node) = (node.givens.quiet_moves()?, bare(node));
    // A few pawn moves may follow a corridor, and each round looks past one more.
    let (mut moves, mut way, mut patience) = (Vec::new(), None, round.saturating_sub(1));
    while let Ok((exit, found_in)) = nearest_exit(&node, allowed, round, context) {
        let is_long = is_long(allowed, exit);
        if !is_long && (patience == 0 || has_room(&node)) {
            break;
        }
        for most in (0..exit.distance).rev() {
            let leads_on = |(mv, before): &(Move, Node)| {
                is_quiet(*mv) && search(before, most, found_in, context).is_ok()
            };
            let Some((mv, before)) = node.predecessors().find(leads_on) else { return way };
            moves.push(mv);
            node = before;
        }
        let most = if is_long { 1 + round as usize } else { 1 };
        let ways = ways_out(&node, FIRST_ROUND, context).take(most).collect_vec();
        let Some(&(mv, before, _)) = ways.iter().cycle().nth(round as usize) else {
            return node.is_initial().then_some((moves, node)).or(way);
        };
        moves.push(mv);
        (allowed, node) = (FIFTY_MOVES, before);
        if is_long {
            way = Some((moves.clone(), node));
        } else {
            patience -= 1;
        }
    }
    way
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;
    use std::time::Duration;

    use super::*;
    use crate::retro::model::Problem;
    use crate::retro::work::Monitor;
    use crate::{Position, SquareSet};

    const TIGHT_GAMES: &str = include_str!("../../../../../fixtures/chess-core/tight-games.txt");

    fn stands(position: &Position, allowed: u16, context: &Context) -> bool {
        let problem = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
        let mut node = Node::new(&problem.with_may_castle(position.castling()), position.turn());
        node.givens.quiet_limit = NonZeroU8::new(allowed as u8 + 1);
        !matches!(test(&node, 0, context, |_| Ok(())), Err(Halt::Refuted(_)))
    }

    /// Fifty moves are seldom played, so the rule gets just as many as each game has needed.
    #[test]
    fn the_quiet_moves_of_a_game_are_enough_whoever_asked_before() {
        let monitor = Monitor::default();
        let context = || Context::new(Duration::MAX, &monitor);
        let mut refuted = 0;
        for game in TIGHT_GAMES.lines().filter(|it| !it.is_empty() && !it.starts_with('#')) {
            let play = |position: &mut Position, san| {
                *position = position.after(position.parse_san(san).unwrap());
                Some(*position)
            };
            let positions = game.split_whitespace().scan(Position::initial(), play).collect_vec();
            let shared = context();
            for position in positions.iter().rev().take(3) {
                let played = position.halfmove_clock();
                assert!(stands(position, played, &shared), "{position}");
                for fewer in 0..played.min(3) {
                    let alone = stands(position, fewer, &context());
                    assert_eq!(stands(position, fewer, &shared), alone, "{position} {fewer}");
                    refuted += usize::from(!alone);
                }
            }
        }
        assert!(refuted >= 100, "only {refuted} were short of moves");
    }
}
