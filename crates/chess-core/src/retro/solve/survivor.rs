//! A coloring that is not refuted, and the work done on it so far.

use itertools::Itertools;

use super::claim::Claim;
use super::detour;
use super::facts::FactTrials;
use super::inquiry::Inquiry;
use super::last_moves::Endings;
use super::mates::{self, Mates};
use super::question::Question;
use super::retroplay::RetroPlayTree;
use super::trial::{Trial, accept, finish};
use crate::retro::model::{Coloring, Cut, Game, Problem};
use crate::{Board, Color};

/// Once there is a game, the other turn gets the effort of these rounds and no more.
const ROUNDS_TO_REFUTE_THE_OTHER_TURN: u32 = 3;
const ROUNDS_TO_PROVE_THE_OTHER_TURN: u32 = 2;

pub(super) struct Survivor {
    trial: Trial,
    /// The mate comes first. The others are asked only once the coloring is in play.
    questions: Vec<Box<dyn Question>>,
    is_in_play: bool,
    /// Whether facts are asked for and not yet on trial. That is too costly once the time is up.
    lacks_facts: bool,
    is_either_turn_legal: bool,
}

/// Why a coloring is dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fall {
    Refuted,
    MissesMate,
}

impl Survivor {
    /// Tests a coloring with the least effort.
    pub fn test(problem: Problem, inquiry: &Inquiry) -> Result<Survivor, Fall> {
        let mate_in = inquiry.query.mate_in;
        // A short mate costs less than the rules.
        if let Some(moves @ (0 | 1)) = mate_in {
            let deadline = inquiry.context.deadline;
            if problem.turns().all(|turn| mates::is_missed(&problem, turn, moves, deadline)) {
                return Err(Fall::MissesMate);
            }
        }
        let trial = if inquiry.starts_from_last_moves() {
            Trial::by(problem, |node| Claim::glance(node, inquiry))
        } else {
            Trial::new(problem, inquiry)
        };
        let mut questions = Vec::<Box<dyn Question>>::new();
        if let Some(moves) = mate_in {
            questions.push(Box::new(Mates::new(&trial, moves, inquiry)));
        }
        let mut survivor = Survivor {
            trial,
            questions,
            is_in_play: false,
            lacks_facts: inquiry.options.facts,
            is_either_turn_legal: false,
        };
        survivor.drop_turns(inquiry).map(|()| survivor)
    }

    pub fn board(&self) -> &Board {
        &self.trial.problem.board
    }

    fn ask(&mut self, inquiry: &Inquiry) {
        if inquiry.options.last_moves > 0 {
            self.questions.push(Box::new(Endings::new(&self.trial, inquiry)));
        }
        if inquiry.options.retroplay {
            for &end in &self.trial.claims {
                self.questions.push(Box::new(RetroPlayTree::new(end)));
            }
        }
        if self.lacks_facts && !inquiry.is_over() {
            self.lacks_facts = false;
            self.questions.push(Box::new(FactTrials::new(&self.trial, inquiry)));
        }
    }

    /// Gives up the turns that a question has ruled out, and fails if none is left.
    fn drop_turns(&mut self, inquiry: &Inquiry) -> Result<(), Fall> {
        let mut fall = Fall::Refuted;
        for (index, question) in self.questions.iter().enumerate() {
            let turns = self.trial.claims.len();
            self.trial.keep_turns(|turn| question.allows(turn));
            if index == 0 && inquiry.query.mate_in.is_some() && self.trial.claims.len() < turns {
                fall = Fall::MissesMate;
            }
        }
        if self.trial.claims.is_empty() { Err(fall) } else { Ok(()) }
    }

    /// Tries harder to refute it, and what is asked about it.
    pub fn refute(&mut self, round: u32, inquiry: &Inquiry) -> Result<(), Fall> {
        let may_get_stand_in = !self.is_in_play && inquiry.starts_from_last_moves();
        if !may_get_stand_in && !self.has_stand_in() {
            self.trial.refute(round, inquiry);
        }
        if !std::mem::replace(&mut self.is_in_play, true) {
            self.ask(inquiry);
        }
        for question in &mut self.questions {
            question.refute(&self.trial, round, inquiry);
        }
        self.drop_turns(inquiry)
    }

    fn has_stand_in(&self) -> bool {
        self.questions.iter().any(|question| question.stands_for_trial())
    }

    pub fn game(&self) -> Option<&Game> {
        self.trial.game.as_deref()
    }

    /// Looks for games, first among those of `others`. One may show that a mate fails.
    pub fn prove(&mut self, round: u32, others: &[&Game], inquiry: &Inquiry) -> Result<(), Fall> {
        for question in &mut self.questions {
            question.prove(&self.trial, round, inquiry);
        }
        self.drop_turns(inquiry)?;
        if self.trial.game.is_none() {
            for game in self.questions.iter().filter_map(|question| question.game()) {
                self.trial.offer(game, inquiry);
            }
            self.trial.borrow(others, inquiry);
            self.trial.prove(round, inquiry);
            if inquiry.options.retroplay {
                self.trial.shorten_release(round, inquiry);
            }
            if inquiry.query.mate_in.is_none() {
                self.try_other_turn(inquiry);
            }
        }
        Ok(())
    }

    /// With a game for one turn, decides the other if that is cheap.
    fn try_other_turn(&mut self, inquiry: &Inquiry) {
        let Trial { problem, claims, game: Some(game) } = &self.trial else { return };
        let turn = game.end().turn();
        let Some(&other) = claims.iter().find(|claim| claim.turn != turn) else { return };
        let longer = detour::with_other_turn(game, problem.rooted());
        if longer.is_some_and(|game| accept(problem, &game, 0, inquiry).is_some()) {
            self.is_either_turn_legal = true;
        } else if other.retest(ROUNDS_TO_REFUTE_THE_OTHER_TURN - 1, inquiry).is_none() {
            self.trial.keep_turns(|own| own == turn);
            // The questions learn of it here, since there may be no further round.
            self.questions.iter_mut().for_each(|question| question.refute(&self.trial, 0, inquiry));
        } else {
            let prove = |round| finish(problem, other.prove(round, inquiry)?, 0, round, inquiry);
            self.is_either_turn_legal =
                (0..ROUNDS_TO_PROVE_THE_OTHER_TURN).find_map(prove).is_some();
        }
    }

    /// Whether another round might add to what is known. Games count only if it `proves`.
    pub fn has_work(&self, proves: bool, inquiry: &Inquiry) -> bool {
        !self.is_in_play
            || self.lacks_facts
            || (self.trial.has_work(proves) && (proves || !self.has_stand_in()))
            || self.questions.iter().any(|question| question.has_work(proves, inquiry))
    }

    /// What is known so far, and whether its lists are complete. Adds the limits that they ran into.
    pub fn report(&self, cuts: &mut Vec<Cut>, inquiry: &Inquiry) -> (Coloring, bool) {
        let mut coloring = Coloring {
            board: *self.board(),
            turn: None,
            is_turn_settled: self.trial.claims.len() == 1,
            is_either_turn_legal: self.is_either_turn_legal,
            game: self.trial.game.as_deref().cloned(),
            last_moves: Vec::new(),
            mates: Vec::new(),
            facts: Vec::new(),
            retroplay: Vec::new(),
        };
        let asks_for_moves = inquiry.options.last_moves > 0 || inquiry.options.retroplay;
        let mut is_complete = !self.lacks_facts && (self.is_in_play || !asks_for_moves);
        for question in &self.questions {
            is_complete &= question.report(&mut coloring, cuts, inquiry);
        }
        let only_turn = Color::ALL.into_iter().find(|&turn| !self.trial.allows(!turn));
        coloring.turn = coloring.game.as_ref().map(|game| game.end().turn()).or(only_turn);
        let games = coloring.last_moves.iter().filter_map(|line| line.game.as_ref());
        coloring.is_either_turn_legal |= !games.map(|game| game.end().turn()).all_equal();
        (coloring, is_complete)
    }
}
