//! A coloring that is not refuted, and the work done on it so far.

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::last_moves::Endings;
use super::options::Options;
use crate::Move;
use crate::retro::model::{Coloring, Game, Node, Problem};

pub(super) struct Survivor {
    problem: Problem,
    /// One for each side that may still be to move.
    claims: Vec<Claim>,
    game: Option<Game>,
    endings: Option<Endings>,
}

impl Survivor {
    /// Tests a coloring with the least effort, and returns it if it stands.
    pub fn test(problem: Problem, options: &Options, inquiry: &Inquiry) -> Option<Survivor> {
        let test = |turn| Claim::test(Node::new(&problem, turn), 0, inquiry);
        let claims: Vec<Claim> = problem.turns().filter_map(test).collect();
        if claims.is_empty() {
            return None;
        }
        let endings = (options.last_moves > 0).then(|| Endings::new(&claims, options.last_moves));
        Some(Survivor { problem, claims, game: None, endings })
    }

    /// Tries harder to refute it and its last moves, and returns it if it still stands.
    pub fn retest(mut self, options: &Options, round: u32, inquiry: &Inquiry) -> Option<Survivor> {
        if self.game.is_none() && round > 0 {
            let claims = self.claims.into_iter();
            self.claims = claims.filter_map(|claim| claim.retest(round, inquiry)).collect();
        }
        if let Some(endings) = &mut self.endings {
            endings.refute(options.max, round, inquiry);
            // A game can always be made longer at its start, so it has any number of last moves.
            self.claims.retain(|claim| endings.allow(&claim.node));
        }
        (!self.claims.is_empty()).then_some(self)
    }

    pub fn prove(&mut self, options: &Options, round: u32, inquiry: &Inquiry) {
        let problem = self.problem;
        if let Some(endings) = &mut self.endings {
            endings.prove(options.max, round, inquiry, |moves| finish(&problem, moves));
            self.game = self.game.take().or_else(|| endings.first_game().cloned());
        }
        if self.game.is_none() {
            let prove =
                |claim: &Claim| finish(&problem, claim.prove(round, inquiry)?.moves().to_vec());
            self.game = self.claims.iter().find_map(prove);
        }
    }

    pub fn can_refute_more(&self, options: &Options) -> bool {
        (self.game.is_none() && self.claims.iter().any(|claim| claim.is_doubtful))
            || self.endings.as_ref().is_some_and(|endings| endings.can_refute_more(options.max))
    }

    pub fn can_prove_more(&self, options: &Options) -> bool {
        self.game.is_none()
            || self.endings.as_ref().is_some_and(|endings| endings.can_prove_more(options.max))
    }

    pub fn lists_all_last_moves(&self, options: &Options) -> bool {
        self.endings.as_ref().is_none_or(|endings| endings.is_complete(options.max))
    }

    pub fn into_coloring(self, options: &Options) -> Coloring {
        let turn = match (&self.game, &self.claims[..]) {
            (Some(game), _) => Some(game.end().turn()),
            (None, [only]) => Some(only.node.turn),
            (None, _) => None,
        };
        let last_moves = self.endings.map(|endings| endings.into_list(options.max));
        Coloring {
            board: self.problem.board,
            turn,
            is_turn_settled: self.claims.len() == 1,
            game: self.game,
            last_moves: last_moves.unwrap_or_default(),
        }
    }
}

/// Replays a game and accepts it only if it ends in all that the problem states.
fn finish(problem: &Problem, moves: Vec<Move>) -> Option<Game> {
    let mut game = Game::replay(moves)?;
    if let Some(rights) = problem.castling {
        game = game.keeping_only(rights)?;
    }
    let end = game.end();
    let agrees = problem.turns().any(|turn| Node::new(problem, turn).is_reached_by(&game))
        && problem.castling.is_none_or(|rights| rights == end.castling());
    agrees.then_some(game)
}
