//! A colored position with its givens, on trial: refuted, proved or undecided.

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::release::Backwards;
use super::{detour, life, rights};
use crate::retro::model::{Dead, Game, Node, Problem, Status};
use crate::retro::refute;
use crate::{Color, Move, Position};

pub(super) struct Trial {
    pub problem: Problem,
    /// One for each side that may still be to move.
    pub claims: Vec<Claim>,
    pub game: Option<Box<Game>>,
}

impl Trial {
    /// Tests a problem whose colors are all known, with the least effort.
    pub fn new(problem: Problem, inquiry: &Inquiry) -> Trial {
        Trial::by(problem, |node| Claim::test(node, 0, inquiry))
    }

    /// The same, with a `test` of one's own for each turn.
    pub fn by(problem: Problem, test: impl Fn(&Node) -> Option<Claim>) -> Trial {
        let mut claims = Vec::new();
        if refute::count(&problem).is_ok() {
            claims.extend(problem.turns().filter_map(|turn| test(&Node::new(&problem, turn))));
            claims.shrink_to_fit();
        }
        Trial { problem, claims, game: None }
    }

    pub fn status(&self) -> Status {
        match (&self.game, &self.claims[..]) {
            (Some(_), _) => Status::Legal,
            (None, []) => Status::Illegal,
            (None, _) => Status::Undecided,
        }
    }

    pub fn allows(&self, turn: Color) -> bool {
        self.claims.iter().any(|claim| claim.turn == turn)
    }

    /// Gives up the turns that `is_possible` denies, and a game that ends in one of them.
    pub fn keep_turns(&mut self, is_possible: impl Fn(Color) -> bool) {
        self.claims.retain(|claim| is_possible(claim.turn));
        self.game.take_if(|game| !is_possible(game.end().turn()));
    }

    pub fn refute(&mut self, round: u32, inquiry: &Inquiry) {
        if self.game.is_none() {
            self.claims
                .retain_mut(|claim| claim.retest(round, inquiry).map(|it| *claim = it).is_some());
        }
    }

    pub fn prove(&mut self, round: u32, inquiry: &Inquiry) {
        if self.game.is_none() {
            let prove = |claim: &Claim| {
                finish(&self.problem, claim.prove(round, inquiry)?, 0, round, inquiry)
            };
            self.game = self.claims.iter().find_map(prove).map(Box::new);
        }
        if self.game.is_none() {
            self.claims.iter_mut().for_each(|claim| claim.suspect(inquiry));
        }
    }

    /// Cuts wasted moves out of the end of its game, if that is tight.
    pub fn shorten_release(&mut self, round: u32, inquiry: &Inquiry) {
        if let Some(game) = &mut self.game
            && let Some(shorter) = Backwards::new(&self.problem, game)
                .shortened(inquiry.query.last.len(), inquiry.context)
            && let Some(shorter) = accept(&self.problem, &shorter, round, inquiry)
        {
            **game = shorter;
        }
    }

    /// Takes a game that was found for another question, if it happens to fit.
    pub fn offer(&mut self, game: &Game, inquiry: &Inquiry) {
        if self.game.is_none() && self.allows(game.end().turn()) {
            self.game = accept(&self.problem, game, 0, inquiry).map(Box::new);
        }
    }

    /// Makes its game from one of a few `others` that differ only in where one man stands.
    pub fn borrow(&mut self, others: &[&Game], inquiry: &Inquiry) {
        const MOST_TRIES: usize = 3;
        let board = self.problem.board;
        let near = others
            .iter()
            .filter_map(|game| Some((game, detour::misplaced(game.end().board(), &board)?)));
        for (game, man) in near.take(MOST_TRIES) {
            let is_goal = |end: &Position| *end.board() == board && self.allows(end.turn());
            if self.game.is_none()
                && let Some(longer) = detour::with_walk(game, man, self.problem.rooted(), is_goal)
            {
                self.offer(&longer, inquiry);
            }
        }
    }

    /// Whether it is undecided, and more effort might refute it or, if games are wanted, prove it.
    pub fn has_work(&self, proves: bool) -> bool {
        self.game.is_none() && self.claims.iter().any(|claim| proves || claim.is_doubtful)
    }
}

/// Replays a game, has it give up the castling rights that must be lost, and accepts it only if it
/// fits all that is given. So many last moves, the `ending`, stay as they are.
pub(super) fn finish(
    problem: &Problem,
    moves: Vec<Move>,
    ending: usize,
    round: u32,
    inquiry: &Inquiry,
) -> Option<Game> {
    let game = Game::replay(moves)?;
    let held = game.end().castling();
    let choices = match problem.castling {
        Some(rights) => vec![rights],
        // A right that the game happens to keep may keep it alive.
        None if problem.dead() == Some(Dead::Yes) => rights::subsets(held).collect(),
        None => vec![held],
    };
    let ending = ending.max(inquiry.query.last.len());
    choices.into_iter().rev().find_map(|rights| {
        let game = detour::keeping_only(game.clone(), rights, problem.rooted(), ending)?;
        accept(problem, &game, round, inquiry)
    })
}

/// A game that fits all that is given, with the proof that no dead position ended it early.
pub(super) fn accept(
    problem: &Problem,
    game: &Game,
    round: u32,
    inquiry: &Inquiry,
) -> Option<Game> {
    let fits = problem.turns().any(|turn| Node::new(problem, turn).is_reached_by(game))
        && problem.castling.is_none_or(|rights| rights == game.end().castling())
        && game.ends_in(&inquiry.query.last);
    fits.then(|| life::vouch(game, problem.dead(), round, inquiry.context))?
}
