//! Where each man of a coloring came from and promoted, and where each missing man was captured.
//!
//! Each possible answer is a fate on trial, and each game that is found proves one for every man. A
//! question is closed once it has more than a few answers, since it then tells a reader nothing.

use itertools::Itertools;
use rayon::prelude::*;

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::question::{FAILED_TRY, Question};
use super::trial::Trial;
use super::trials::Trials;
use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{
    Coloring, Cut, Fact, Fate, FateKind, Game, Given, Node, Possibilities, Problem, Status,
};
use crate::retro::refute;
use crate::{Color, Rank, Role, Square, SquareSet};

/// With two answers proved, nothing is certain any more, and the others get only so many rounds.
const ROUNDS_FOR_FURTHER_ANSWERS: u32 = 3;

pub(super) struct HistoryTrials {
    subjects: Vec<Subject>,
    rounds_done: u32,
}

/// One question about one man.
struct Subject {
    kind: FateKind,
    man: Square,
    /// The likeliest last.
    untried: Vec<Square>,
    trials: Trials<Square>,
}

impl HistoryTrials {
    pub fn new(problem: &Problem) -> HistoryTrials {
        let (board, mut subjects) = (&problem.board, Vec::new());
        let mut ask = |kind, man: Square, squares: SquareSet, likeliest: Square| {
            let distance = |it: &Square| it.distance(likeliest);
            let untried = squares.into_iter().sorted_by_key(distance).rev().collect();
            subjects.push(Subject { kind, man, untried, trials: Trials::default() });
        };
        for (square, man) in board.men_on(!board.by_role(Role::King)) {
            let origins = INITIAL.occupied().into_iter().filter(|&it| array::may_become(it, man));
            ask(FateKind::CameFrom, square, origins.collect(), square);
            if man.role() != Role::Pawn {
                ask(FateKind::PromotedOn, square, array::rank(man.color(), Rank::Eighth), square);
            }
        }
        for (origin, man) in INITIAL.men_on(!INITIAL.by_role(Role::King)) {
            let ahead = array::square(man.color(), origin.file(), Rank::Third);
            ask(FateKind::Captured, origin, SquareSet::ALL, ahead);
        }
        HistoryTrials { subjects, rounds_done: 0 }
    }

    fn offer(&mut self, game: &Game, problem: &Problem, inquiry: &Inquiry) {
        for Fate { kind, man, square } in game.fates() {
            let subject = self.subjects.iter_mut().find(|it| (it.kind, it.man) == (kind, man));
            subject.into_iter().for_each(|it| it.take(square, game, problem, inquiry));
        }
    }
}

impl Subject {
    fn fate(&self, square: Square) -> Fate {
        Fate { kind: self.kind, man: self.man, square }
    }

    fn has_many(&self) -> bool {
        self.trials.with(Status::Legal).count() > Possibilities::FEW
    }

    fn has_work(&self, proves: bool, round: u32) -> bool {
        let is_worth_it =
            round < ROUNDS_FOR_FURTHER_ANSWERS || self.trials.with(Status::Legal).count() < 2;
        !self.has_many()
            && (!self.untried.is_empty() || (is_worth_it && self.trials.open(proves) > 0))
    }

    /// Tests the open answers again, and puts further ones on trial until there are enough to be many.
    fn refute(&mut self, own: &Trial, round: u32, inquiry: &Inquiry) {
        self.trials.follow(own);
        self.trials.refute_all(round, inquiry);
        let wanted = (Possibilities::FEW + 1) << round.min(8);
        while self.trials.0.len() - self.trials.with(Status::Illegal).count() < wanted
            && !inquiry.is_over()
            && let Some(square) = self.untried.pop()
        {
            let problem = own.problem.with_fate(self.fate(square));
            let may_stand = refute::deduce(&problem).is_ok();
            let test = |node: &Node| {
                (may_stand && own.allows(node.turn))
                    .then(|| Claim::without_retraction(node, inquiry))?
            };
            self.trials.0.push((square, Trial::by(problem, test)));
        }
    }

    /// Takes a game that fits all givens, and in which the answer is this square.
    fn take(&mut self, square: Square, game: &Game, problem: &Problem, inquiry: &Inquiry) {
        if self.has_many() {
            return;
        }
        if let Some(place) = self.untried.iter().position(|&it| it == square) {
            self.untried.remove(place);
            let problem = problem.with_fate(self.fate(square));
            let is_its_turn = |node: &Node| node.turn == game.end().turn();
            let claim = |node: &Node| is_its_turn(node).then(|| Claim::untested(node));
            self.trials.0.push((square, Trial::by(problem, claim)));
        }
        let trials = self.trials.0.iter_mut().filter(|it| it.0 == square);
        trials.for_each(|(_, trial)| trial.offer(game, inquiry));
    }
}

impl Question for HistoryTrials {
    fn refute(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        trial.game.iter().for_each(|game| self.offer(game, &trial.problem, inquiry));
        let open = self.subjects.par_iter_mut().filter(|it| it.has_work(true, round));
        open.for_each(|subject| subject.refute(trial, round, inquiry));
        self.rounds_done = round + 1;
    }

    /// The origins come first: their games settle most promotions and captures on the way.
    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        for number in (0..self.subjects.len()).sorted_by_key(|&it| self.subjects[it].kind) {
            for index in 0..self.subjects[number].trials.0.len() {
                let subject = &mut self.subjects[number];
                if subject.has_work(true, round) && subject.trials.0[index].1.has_work(true) {
                    subject.trials.0[index].1.prove(round, inquiry);
                    if let Some(game) = subject.trials.0[index].1.game.clone() {
                        self.offer(&game, &trial.problem, inquiry);
                    }
                }
            }
        }
    }

    fn has_work(&self, proves: bool, _: &Inquiry) -> bool {
        self.subjects.iter().any(|subject| subject.has_work(proves, self.rounds_done))
    }

    fn backlog(&self, proves: bool, _: &Inquiry) -> usize {
        FAILED_TRY * self.subjects.iter().filter(|it| it.has_work(proves, self.rounds_done)).count()
    }

    fn allows(&self, _: Color) -> bool {
        true
    }

    fn game(&self) -> Option<&Game> {
        self.subjects.iter().flat_map(|it| it.trials.games()).next().map(|(_, game)| game)
    }

    fn report(&self, coloring: &mut Coloring, _: &mut Vec<Cut>, _: &Inquiry) -> bool {
        let possibilities = |subject: &Subject| {
            let given = |square| Given::Fate(subject.fate(square));
            let untried = |&square: &Square| Fact {
                given: given(square),
                status: Status::Undecided,
                game: None,
            };
            let are_many = subject.has_many();
            let facts = subject.trials.facts(given).chain(subject.untried.iter().map(untried));
            let mut facts = facts.filter(|it| !are_many || it.game.is_some()).collect_vec();
            facts.sort_by_key(|it| it.square().map(|square| (square.file(), square.rank())));
            Possibilities { kind: subject.kind, man: subject.man, facts, are_many }
        };
        coloring.history = self.subjects.iter().map(possibilities).collect();
        true
    }
}
