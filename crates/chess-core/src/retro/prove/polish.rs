//! Keeps the shortest game to one node, and spends a counted effort on finding a shorter.
//!
//! A [`BeamSearch`] makes a game anew, from the end or from some earlier node of a known game.
//! [`shorten`] keeps a game's captures and promotions, and tightens all else. Whenever the steps or
//! the time run out, the best game so far stands.

use fastrand::Rng;
use itertools::Itertools;

use super::attempt::Attempt;
use super::beam::{BeamSearch, before};
use super::shorten::{Ply, shorten};
use crate::Move;
use crate::retro::model::{Game, Node};
use crate::retro::refute::{Context, first_refuted};
use crate::retro::work::{Effort, Limit};

/// For a plan's game. Each round that it took to find doubles that twice, up to a limit.
const STEPS: u64 = 12_000;
const MOST_DOUBLINGS: u32 = 7;
/// A game of more plies than this gets further steps for each, which makes games 2% shorter.
const LONG_GAME: usize = 160;
const STEPS_PER_EXCESS_PLY: u64 = 1_000;
/// With no more men than this, a beam brings back the others, which makes games 2% shorter.
const FEW_MEN: usize = 6;
const STEPS_FOR_FEW_MEN: u64 = 500_000;
/// Such games vary widely, so after one of more plies than this the steps go to another.
const LONG_FOR_FEW_MEN: usize = 90;
/// For a plan to finish what a beam began. Each failure gives up so many of the beam's plies.
const STEPS_TO_TAKE_OVER: u64 = 100_000;
const SETBACK: usize = 14;
/// For finding the ply at which a beam has gone wrong.
const STEPS_PER_RULE: u64 = 5_000;
/// Where the forecast is at most so many plies, a reader sees each wasted one.
const SHORT_GAME: usize = 38;
const STEPS_FOR_SHORT_GAMES: u64 = 230_000;
/// The lengths of the openings that are made anew, and about what a ply of that costs.
const OPENINGS: [usize; 4] = [30, 50, 70, 40];
const STEPS_PER_PLY: u64 = 2_500;
/// The widths of the beams, and about how many times as much the next one costs.
const WIDTHS: [usize; 5] = [3, 9, 27, 81, 243];
const WIDENING: u64 = 3;

pub(super) struct Polish<'a> {
    end: Node,
    context: &'a Context<'a>,
    rng: Rng,
    beam: BeamSearch,
    pub best: Option<Game>,
}

impl<'a> Polish<'a> {
    pub fn new(end: Node, context: &'a Context<'a>) -> Polish<'a> {
        Polish { end, context, rng: context.rng(0), beam: BeamSearch::default(), best: None }
    }

    /// Looks for a game by a beam, where that is likely to pay.
    pub fn go_straight(&mut self) -> Result<(), Limit> {
        match self.beam.length(&self.end) {
            Some(length @ ..=SHORT_GAME) => self.widen(length),
            Some(_) if self.end.board.occupied().len() <= FEW_MEN => {
                let effort = &mut Effort::new(STEPS_FOR_FEW_MEN, self.context.deadline);
                self.repopulate(effort)?;
                while self.best.as_ref().is_some_and(|it| it.moves().len() > LONG_FOR_FEW_MEN) {
                    self.repopulate(effort)?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Tries ever wider beams, until the game is not much longer than the `length` foreseen.
    fn widen(&mut self, length: usize) -> Result<(), Limit> {
        let effort = &mut Effort::new(STEPS_FOR_SHORT_GAMES, self.context.deadline);
        for width in WIDTHS {
            let spent = effort.spent();
            self.cut_short(&[], width, effort)?;
            let is_short = |game: &Game| game.moves().len() <= length + length / 4;
            let next_cost = WIDENING * (effort.spent() - spent);
            if self.best.as_ref().is_some_and(is_short)
                || effort.spent() + next_cost > STEPS_FOR_SHORT_GAMES
            {
                break;
            }
        }
        Ok(())
    }

    /// A beam brings the lost men back in far fewer moves than a plan, but often cannot get the
    /// last of them home. So a plan takes over, from a little before where the beam got stuck.
    fn repopulate(&mut self, effort: &mut Effort) -> Result<(), Limit> {
        let mut plies =
            self.beam.search(&self.end, WIDTHS[0], usize::MAX, &mut self.rng, effort)?;
        let nodes =
            plies.iter().scan(self.end, |node, &ply| before(node, ply).inspect(|it| *node = *it));
        let nodes = nodes.collect_vec();
        plies.truncate(
            first_refuted(&nodes, STEPS_PER_RULE, self.context, effort)?.unwrap_or(nodes.len()),
        );
        while let Some(&start) = nodes[..plies.len()].last() {
            let attempt = Attempt::new(start, self.rng.fork(), STEPS_TO_TAKE_OVER, self.context);
            if let Some(opening) = attempt.run(|| true) {
                let opening = opening.into_iter().map(Some);
                self.tighten(&opening.chain(plies.into_iter().rev()).collect_vec(), 0, effort);
                break;
            }
            effort.spend(STEPS_TO_TAKE_OVER)?;
            plies.truncate(plies.len().saturating_sub(SETBACK));
        }
        Ok(())
    }

    /// Shortens a game that was found in `round`. One that was hard to find is worth more work.
    pub fn improve(&mut self, moves: Vec<Move>, round: u32) {
        let steps = (STEPS << (2 * round).min(MOST_DOUBLINGS))
            + STEPS_PER_EXCESS_PLY * moves.len().saturating_sub(LONG_GAME) as u64;
        let effort = &mut Effort::new(steps, self.context.deadline);
        let plies: Vec<Ply> = moves.iter().copied().map(Some).collect();
        // A tight ending has no spare moves to keep the sides in step, so more and more of it is left alone.
        let mut endings = [0, 1, 2, 4].into_iter().map(|eighths| plies.len() * eighths / 8);
        endings.any(|kept| {
            // A try that fails has used its steps up, and must not leave the next with none.
            *effort = effort.share(steps);
            !self.context.is_over() && self.tighten(&plies, kept, effort)
        });
        self.offer(moves);
        // The opening is where a plan wastes most moves, on capturing the men who are lost.
        for opening in OPENINGS {
            let Some(game) = self.best.clone() else { break };
            let ending = game.moves().get(opening..).unwrap_or_default();
            let cost = STEPS_PER_PLY * (game.moves().len() - ending.len()) as u64;
            if effort.spent() + cost <= steps {
                self.cut_short(ending, WIDTHS[0], effort).ok();
            }
        }
    }

    /// Looks for a shorter game with this `ending`.
    fn cut_short(
        &mut self,
        ending: &[Move],
        width: usize,
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        let Some(start) = ending.iter().rev().try_fold(self.end, |node, &mv| node.retract(mv))
        else {
            return Ok(());
        };
        let limit = self.best.as_ref().map_or(usize::MAX, |game| game.moves().len()) - ending.len();
        let opening = self.beam.search(&start, width, limit, &mut self.rng, effort)?;
        let start = opening.iter().try_fold(start, |node, &ply| before(&node, ply));
        if start.is_some_and(|start| start.is_initial()) {
            let plies =
                opening.into_iter().rev().chain(ending.iter().copied().map(Some)).collect_vec();
            if !self.tighten(&plies, 0, effort) && !ending.is_empty() {
                self.tighten(&plies, ending.len(), effort);
            }
        }
        Ok(())
    }

    /// Whether a game was made of these plies, with the last `kept` as they are.
    fn tighten(&mut self, plies: &[Ply], kept: usize, effort: &mut Effort) -> bool {
        shorten(plies, self.end, kept, &mut self.rng, effort).is_some_and(|moves| self.offer(moves))
    }

    /// Keeps a game if it is the shortest so far. Returns false if it would be, but is no game.
    fn offer(&mut self, moves: Vec<Move>) -> bool {
        if self.best.as_ref().is_some_and(|best| best.moves().len() <= moves.len()) {
            return true;
        }
        let game = Game::replay(moves).filter(|game| self.end.is_reached_by(game));
        game.map(|game| self.best = Some(game)).is_some()
    }
}
