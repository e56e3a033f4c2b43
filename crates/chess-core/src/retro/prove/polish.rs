//! Keeps the shortest game to one node, and spends a counted effort on finding a shorter.
//!
//! A [`Shortcuts`] search makes a game anew, from the end or from some earlier node of a known game.
//! [`shorten`] keeps a game's captures and promotions, and tightens all else. Whenever the steps or
//! the time run out, the best game so far stands.

use fastrand::Rng;
use itertools::Itertools;

use super::attempt::Attempt;
use super::shortcut::{Shortcuts, before};
use super::shorten::{Ply, shorten};
use super::weights::polishing::{
    FEW_MEN, LONG_GAME, OPENINGS, SETBACK, SHORT_GAME, STEPS_FOR_FEW_MEN, STEPS_FOR_SHORT_GAMES,
    STEPS_PER_EXCESS_PLY, STEPS_PER_PLY, STEPS_TO_TAKE_OVER, WIDENING, WIDTHS,
};
use crate::Move;
use crate::retro::model::{Game, Node};
use crate::retro::refute::Context;
use crate::retro::work::{Effort, Limit};

pub(super) struct Polish<'a> {
    end: Node,
    context: &'a Context<'a>,
    rng: Rng,
    shortcuts: Shortcuts,
    pub best: Option<Game>,
}

impl<'a> Polish<'a> {
    pub fn new(end: Node, context: &'a Context<'a>) -> Polish<'a> {
        Polish { end, context, rng: Rng::with_seed(0), shortcuts: Shortcuts::default(), best: None }
    }

    /// Looks for a game by a shortcut, where that is likely to pay.
    pub fn go_straight(&mut self) -> Result<(), Limit> {
        match self.shortcuts.length(&self.end) {
            Some(length @ ..=SHORT_GAME) => self.widen(length),
            Some(_) if self.end.board.occupied().len() <= FEW_MEN => self.repopulate(),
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

    /// A beam brings the lost men back in far fewer moves than a script, but often cannot get the
    /// last of them home. So a script takes over, from a little before where the beam got stuck.
    fn repopulate(&mut self) -> Result<(), Limit> {
        let effort = &mut Effort::new(STEPS_FOR_FEW_MEN, self.context.deadline);
        let mut plies =
            self.shortcuts.search(&self.end, WIDTHS[0], usize::MAX, &mut self.rng, effort)?;
        while let Some(start) = plies.iter().try_fold(self.end, |node, &ply| before(&node, ply))
            && !plies.is_empty()
        {
            let attempt = Attempt::new(start, self.rng.u64(..), STEPS_TO_TAKE_OVER, self.context);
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

    /// Takes a game that was found otherwise, and shortens it with about so many `steps`, or
    /// more if it is very long.
    pub fn improve(&mut self, moves: Vec<Move>, steps: u64) {
        let steps = steps + STEPS_PER_EXCESS_PLY * moves.len().saturating_sub(LONG_GAME) as u64;
        let effort = &mut Effort::new(steps, self.context.deadline);
        let plies: Vec<Ply> = moves.iter().copied().map(Some).collect();
        // In a tight ending the passes cannot be filled, so more and more of it is left alone.
        let mut endings = [0, 1, 2, 4].into_iter().map(|eighths| plies.len() * eighths / 8);
        endings.any(|kept| {
            // A try that fails has used its steps up, and must not leave the next with none.
            *effort = effort.share(steps);
            !self.context.is_over() && self.tighten(&plies, kept, effort)
        });
        self.offer(moves);
        // The opening is where a script's hunting of the lost men wastes most.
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
        let opening = self.shortcuts.search(&start, width, limit, &mut self.rng, effort)?;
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
