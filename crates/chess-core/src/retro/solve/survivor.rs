//! A coloring that is not refuted, and the work done on it so far.

use itertools::Itertools;

use super::claim::Claim;
use super::codex::is_missed;
use super::detour;
use super::facts::FactTrials;
use super::history::HistoryTrials;
use super::inquiry::Inquiry;
use super::known_games::KnownGames;
use super::last_moves::{Endings, FIRST_TESTS};
use super::mates::Mates;
use super::question::Question;
use super::quota::{GAMES_FOR_A_HISTORY, GAMES_FOR_FACTS};
use super::retroplay::RetroPlayTree;
use super::trial::{Trial, accept, finish};
use crate::retro::model::{Coloring, Cut, Game, Problem};
use crate::{Board, Color};

/// Once there is a game, the other turn gets the effort of these rounds and no more.
const ROUNDS_TO_REFUTE_THE_OTHER_TURN: u32 = 3;
const ROUNDS_TO_PROVE_THE_OTHER_TURN: u32 = 2;

pub(super) struct Survivor {
    trial: Trial,
    /// Its mate, or a retractor's lines. That is a given, and so has its turns with the trial.
    mate: Option<Box<dyn Question>>,
    /// What is asked besides. These have rounds of their own.
    questions: Vec<Box<dyn Question>>,
    /// Whether those have been put, if there are any.
    is_asked: bool,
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
        let Inquiry { query, options, .. } = inquiry;
        // A short mate costs less than the rules.
        if let (Some(mate), None) = (query.stipulation, query.retracted())
            && mate.single_moves() <= 2
        {
            let deadline = inquiry.context.deadline;
            if problem.turns().all(|turn| is_missed(&problem, turn, mate, deadline)) {
                return Err(Fall::MissesMate);
            }
        }
        let trial = if inquiry.starts_from_last_moves() {
            Trial::by(problem, |node| Claim::without_retraction(node, inquiry))
        } else {
            Trial::new(problem, inquiry)
        };
        let mate = |stipulation| -> Box<dyn Question> {
            if query.retracted().is_none() {
                return Box::new(Mates::new(&trial, stipulation, inquiry));
            }
            let mut lines = Endings::new(&trial, inquiry);
            lines.refute(&trial, 0, inquiry);
            Box::new(lines)
        };
        let mut survivor = Survivor {
            mate: query.stipulation.map(mate),
            trial,
            questions: Vec::new(),
            is_asked: !inquiry.asks_last_moves() && !options.has_other_questions(),

            is_either_turn_legal: false,
        };
        survivor.drop_turns().map(|()| survivor)
    }

    pub fn board(&self) -> &Board {
        &self.trial.problem.board
    }

    fn ask(&mut self, inquiry: &Inquiry) {
        if inquiry.asks_last_moves() {
            self.questions.push(Box::new(Endings::new(&self.trial, inquiry)));
        }
        if inquiry.options.retroplay {
            for &end in &self.trial.claims {
                self.questions.push(Box::new(RetroPlayTree::new(end)));
            }
        }
        if inquiry.options.history {
            self.questions.push(Box::new(HistoryTrials::new(&self.trial.problem)));
        }
        if inquiry.options.facts {
            self.questions.push(Box::new(FactTrials::default()));
        }
    }

    /// Gives up the turns that the mate or a question has ruled out, and fails if none is left.
    fn drop_turns(&mut self) -> Result<(), Fall> {
        let turns = self.trial.claims.len();
        self.trial.keep_turns(|turn| self.mate.as_ref().is_none_or(|mate| mate.allows(turn)));
        let fall = if self.trial.claims.len() < turns { Fall::MissesMate } else { Fall::Refuted };
        self.trial.keep_turns(|turn| self.questions.iter().all(|question| question.allows(turn)));
        if self.trial.claims.is_empty() { Err(fall) } else { Ok(()) }
    }

    /// Tries harder to refute it, and the rights that its mate depends on.
    pub fn refute(&mut self, round: u32, inquiry: &Inquiry) -> Result<(), Fall> {
        if !self.has_stand_in(inquiry) {
            self.trial.refute(round, inquiry);
        }
        self.mate.iter_mut().for_each(|mate| mate.refute(&self.trial, round, inquiry));
        self.drop_turns()
    }

    /// Whether the tests of its last moves do the work of its own, or are about to.
    fn has_stand_in(&self, inquiry: &Inquiry) -> bool {
        (!self.is_asked && inquiry.starts_from_last_moves())
            || self.questions.iter().any(|question| question.stands_for_trial())
    }

    pub fn game(&self) -> Option<&Game> {
        self.trial.game.as_deref()
    }

    /// Looks for its game, first among those of `others`, and for those of its mate, which may fail.
    pub fn prove(
        &mut self,
        round: u32,
        others: &KnownGames,
        inquiry: &Inquiry,
    ) -> Result<(), Fall> {
        self.mate.iter_mut().for_each(|mate| mate.prove(&self.trial, round, inquiry));
        self.drop_turns()?;
        self.seek_game(round, inquiry, |Survivor { trial, mate, .. }| {
            mate.iter().filter_map(|mate| mate.game()).for_each(|it| trial.offer(it, inquiry));
            trial.borrow(others, inquiry);
            trial.prove(round, inquiry);
        })
    }

    /// Both, and on several cores where the position is all that is on trial.
    pub fn refute_and_prove(&mut self, round: u32, inquiry: &Inquiry) -> Result<(), Fall> {
        if self.mate.is_some() || self.has_stand_in(inquiry) {
            return self
                .refute(round, inquiry)
                .and_then(|()| self.prove(round, &KnownGames::default(), inquiry));
        }
        self.seek_game(round, inquiry, |it| it.trial.refute_and_prove(round, inquiry))
    }

    pub fn refute_questions(&mut self, round: u32, inquiry: &Inquiry) -> Result<(), Fall> {
        if !std::mem::replace(&mut self.is_asked, true) {
            self.ask(inquiry);
        }
        self.questions.iter_mut().for_each(|it| it.refute(&self.trial, round, inquiry));
        self.drop_turns()
    }

    pub fn prove_questions(&mut self, round: u32, inquiry: &Inquiry) -> Result<(), Fall> {
        self.questions.iter_mut().for_each(|it| it.prove(&self.trial, round, inquiry));
        self.seek_game(round, inquiry, |Survivor { trial, questions, .. }| {
            questions.iter().filter_map(|it| it.game()).for_each(|it| trial.offer(it, inquiry));
        })
    }

    /// Makes a `search` unless it has a game, and follows up a game that this finds.
    fn seek_game(
        &mut self,
        round: u32,
        inquiry: &Inquiry,
        search: impl FnOnce(&mut Survivor),
    ) -> Result<(), Fall> {
        if self.trial.game.is_none() {
            search(self);
            if inquiry.options.retroplay {
                self.trial.shorten_release(round, inquiry);
            }
            // Whoever does not read the game does not ask about the turn either.
            if self.mate.is_none() && inquiry.context.shortens_games {
                self.try_other_turn(inquiry);
            }
        }
        self.drop_turns()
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

    /// Whether another round might decide it, or its mate. Games count only if it `proves`.
    pub fn is_open(&self, proves: bool, inquiry: &Inquiry) -> bool {
        (self.trial.has_work(proves) && (proves || !self.has_stand_in(inquiry)))
            || self.mate.as_ref().is_some_and(|mate| mate.has_work(proves, inquiry))
    }

    /// The same for its questions.
    pub fn has_questions(&self, proves: bool, inquiry: &Inquiry) -> bool {
        !self.is_asked || self.questions.iter().any(|question| question.has_work(proves, inquiry))
    }

    /// What the next round of its questions may cost, in first tries at one claim.
    pub fn backlog(&self, proves: bool, inquiry: &Inquiry) -> usize {
        if self.is_asked {
            let open = self.questions.iter().filter(|it| it.has_work(proves, inquiry));
            return open.map(|question| question.backlog(proves, inquiry)).sum();
        }
        let proves_lines = proves && inquiry.asks_last_moves();
        usize::from(proves_lines) * inquiry.quota.proved_lines.min(FIRST_TESTS)
            + usize::from(inquiry.options.facts) * GAMES_FOR_FACTS
            + usize::from(inquiry.options.history) * GAMES_FOR_A_HISTORY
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
            history: Vec::new(),
            retroplay: Vec::new(),
        };
        let mut is_complete = self.is_asked;
        for question in self.mate.iter().chain(&self.questions) {
            is_complete &= question.report(&mut coloring, cuts, inquiry);
        }
        let only_turn = Color::ALL.into_iter().find(|&turn| !self.trial.allows(!turn));
        coloring.turn = coloring.game.as_ref().map(|game| game.end().turn()).or(only_turn);
        let games = coloring.last_moves.iter().filter_map(|line| line.game.as_ref());
        coloring.is_either_turn_legal |= !games.map(|game| game.end().turn()).all_equal();
        (coloring, is_complete)
    }
}
