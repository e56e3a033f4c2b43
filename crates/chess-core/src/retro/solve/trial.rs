//! A colored position with its givens, on trial: refuted, proved or undecided.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::known_games::KnownGames;
use super::release::Backwards;
use super::{detour, life, lost_tempo, rights};
use crate::retro::model::{Dead, Game, Node, Problem, Status};
use crate::retro::refute;
use crate::{ByColor, Color, Move};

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

    /// The same by the rules that only count. All others wait for [`Trial::refute`].
    pub fn untested(problem: Problem) -> Trial {
        Trial::by(problem, |node| Some(Claim::untested(node)))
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
            let claims = self.claims.par_iter().with_min_len(turns_a_thread(round));
            self.claims = claims.filter_map(|claim| claim.retest(round, inquiry)).collect();
        }
    }

    pub fn prove(&mut self, round: u32, inquiry: &Inquiry) {
        if let (0, Some(known)) = (round, inquiry.known_games) {
            self.borrow(known, inquiry);
        }
        if self.game.is_none() {
            let needless = flagged(self.waiting_turn(round, inquiry));
            self.take(self.first_game(&needless, round, inquiry), inquiry);
        }
    }

    /// Refutes and proves side by side each turn that does not wait. The refuter is never cut short,
    /// and the prover only for a turn that has no game, so the cores change nothing.
    pub fn refute_and_prove(&mut self, round: u32, inquiry: &Inquiry) {
        let waiting = self.waiting_turn(round, inquiry);
        let needless = flagged(waiting);
        let retest = |claim: &Claim| {
            if waiting == Some(claim.turn) {
                return Some(*claim);
            }
            let kept = claim.retest(round, inquiry);
            needless[claim.turn].fetch_or(kept.is_none(), Relaxed);
            kept
        };
        let (claims, game) = rayon::join(
            || self.claims.par_iter().filter_map(retest).collect(),
            || self.first_game(&needless, round, inquiry),
        );
        self.claims = claims;
        self.take(game, inquiry);
    }

    /// After round 0, and unless last moves are given, a turn waits while the other stands if it
    /// [leads to](lost_tempo) the other. The other must be alive, or the game may have ended on the way.
    fn waiting_turn(&self, round: u32, inquiry: &Inquiry) -> Option<Color> {
        let [first, second] = &self.claims[..] else { return None };
        let waits = |(earlier, later): &(&Claim, &Claim)| {
            round > 0
                && inquiry.last(0).is_empty()
                && lost_tempo::leads_to(&earlier.node(), &later.node())
                && life::is_alive(&later.node(), 0, inquiry.context)
        };
        [(second, first), (first, second)].into_iter().find(waits).map(|(earlier, _)| earlier.turn)
    }

    /// The game of the first turn that gets one, even if the second has its own sooner.
    fn first_game(
        &self,
        needless: &ByColor<AtomicBool>,
        round: u32,
        inquiry: &Inquiry,
    ) -> Option<Game> {
        let claims = self.claims.par_iter().enumerate().with_min_len(turns_a_thread(round));
        claims.find_map_first(|(place, claim)| {
            let moves = claim.prove_until(&needless[claim.turn], round, inquiry)?;
            let game = finish(&self.problem, moves, 0, round, inquiry)?;
            needless[!claim.turn].fetch_or(place == 0, Relaxed);
            Some(game)
        })
    }

    fn take(&mut self, game: Option<Game>, inquiry: &Inquiry) {
        self.game = game.map(Box::new);
        if self.game.is_none() {
            self.claims.iter_mut().for_each(|claim| claim.suspect(inquiry));
        }
    }

    /// Cuts wasted moves out of the end of its game, up to its release.
    pub fn shorten_release(&mut self, round: u32, inquiry: &Inquiry) {
        /// About a second.
        const STEPS: u64 = 25_000_000;
        let kept = inquiry.last(0).len();
        if let Some(game) = &mut self.game
            && let Some(shorter) =
                Backwards::new(&self.problem, game).shortened(kept, STEPS, inquiry.context)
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

    /// Makes its game from one of the `known` games, if that takes only a few more moves.
    pub fn borrow(&mut self, known: &KnownGames, inquiry: &Inquiry) {
        if self.game.is_none() {
            let game = self.borrowed(known, 0, inquiry).next();
            self.game = game.map(Box::new);
        }
    }

    /// Some games that are made so, each with an `ending` of so many moves that are taken back first.
    pub fn borrowed(
        &self,
        known: &KnownGames,
        ending: usize,
        inquiry: &Inquiry,
    ) -> impl Iterator<Item = Game> {
        let games =
            known.continued_to(self.claims.iter().map(Claim::node), inquiry.last(0), ending);
        games.filter_map(|game| accept(&self.problem, &game, 0, inquiry))
    }

    /// Whether it is undecided, and more effort might refute it or, if games are wanted, prove it.
    pub fn has_work(&self, proves: bool) -> bool {
        self.game.is_none() && self.claims.iter().any(|claim| proves || claim.is_doubtful)
    }
}

fn flagged(turn: Option<Color>) -> ByColor<AtomicBool> {
    ByColor::from_fn(|color| AtomicBool::new(turn == Some(color)))
}

/// Round 0 is too short to repay a second thread.
fn turns_a_thread(round: u32) -> usize {
    if round == 0 { 2 } else { 1 }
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
    let ending = ending.max(inquiry.last(0).len());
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
        && game.ends_in(inquiry.last(0))
        && inquiry.fates().iter().all(|fate| game.fates().contains(fate));
    fits.then(|| life::vouch(game, problem.dead(), round, inquiry.context))?
}
