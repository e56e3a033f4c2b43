//! The givens that are tried on a coloring one by one.

use itertools::Itertools;
use rayon::prelude::*;

use super::inquiry::Inquiry;
use super::question::{FAILED_TRY, Question};
use super::quota::GAMES_FOR_FACTS;
use super::rights;
use super::trial::Trial;
use super::trials::Trials;
use crate::retro::model::{
    Coloring, Cut, Dead, EnPassant, Game, Given, MovePattern, Problem, Query, Status,
};
use crate::{CastlingRights, Color, Role, SquareSet};

/// They go on trial in its first round, unless the time is up by then: that is too costly.
pub(super) type FactTrials = Trials<Given>;

/// Each given with the problem that it makes, or `None` if the problem says otherwise.
fn suppositions(problem: &Problem) -> Vec<(Given, Option<Problem>)> {
    let board = &problem.board;
    let with = |given: Given| (given.clone(), Some(Query::from(*problem).with(given).problem));
    let mut all = Vec::new();
    for turn in Color::ALL {
        let is_open = problem.turns().contains(&turn);
        all.push((Given::Turn(turn), is_open.then(|| problem.with_turn(turn))));
    }
    let sets = rights::subsets(rights::shown(board)).filter(|&it| it != CastlingRights::NONE);
    all.extend(sets.map(Given::MayCastle).map(with));
    for turn in Color::ALL {
        for skipped in rights::double_steps(board, turn) {
            let en_passant = EnPassant::DoubleStep(skipped);
            let is_open = problem.turns().contains(&turn)
                && [EnPassant::Unknown, en_passant].contains(&problem.en_passant);
            let supposed = is_open.then(|| problem.with_turn(turn).with_en_passant(en_passant));
            all.push((
                Given::Last(Vec::from_iter(en_passant.last_move().map(MovePattern::from))),
                supposed,
            ));
        }
    }
    let officers = board.occupied() - board.by_role(Role::Pawn) - board.by_role(Role::King);
    for officer in officers.into_iter().map(SquareSet::of) {
        all.extend([Given::Promoted(officer), Given::Original(officer)].map(with));
    }
    if problem.dead() != Some(Dead::Ignore) {
        for dead in [Dead::No, Dead::Yes] {
            let is_open = problem.dead().is_none_or(|given| given == dead);
            all.push((Given::Dead(dead), is_open.then(|| problem.with_dead(dead))));
        }
    }
    all
}

impl Question for FactTrials {
    fn refute(&mut self, own: &Trial, round: u32, inquiry: &Inquiry) {
        if self.0.is_empty() && !inquiry.is_over() {
            let test = |(given, problem): (Given, Option<Problem>)| {
                let refuted = Trial { problem: own.problem, claims: Vec::new(), game: None };
                (given, problem.map_or(refuted, |problem| Trial::new(problem, inquiry)))
            };
            self.0 = suppositions(&own.problem).into_par_iter().map(test).collect();
        }
        self.follow(own);
        self.refute_all(round, inquiry);
        self.propagate(|one, other| {
            matches!((one, other), (&Given::MayCastle(many), &Given::MayCastle(few)) if rights::includes(many, few))
        });
    }

    fn prove(&mut self, own: &Trial, round: u32, inquiry: &Inquiry) {
        own.game.iter().for_each(|game| self.offer(game, inquiry));
        for index in 0..self.0.len() {
            if self.0[index].1.game.is_none() {
                self.prove_one(index, round, inquiry);
            }
        }
    }

    fn has_work(&self, proves: bool, _: &Inquiry) -> bool {
        self.0.is_empty() || self.open(proves) > 0
    }

    fn backlog(&self, proves: bool, _: &Inquiry) -> usize {
        if self.0.is_empty() { GAMES_FOR_FACTS } else { FAILED_TRY * self.open(proves) }
    }

    fn allows(&self, turn: Color) -> bool {
        self.0.iter().all(|(given, trial)| *given != Given::Turn(turn) || trial.allows(turn))
    }

    fn game(&self) -> Option<&Game> {
        self.games().next().map(|(_, game)| game)
    }

    fn report(&self, coloring: &mut Coloring, _: &mut Vec<Cut>, _: &Inquiry) -> bool {
        coloring.facts = self.facts(|given| given).collect();
        let turns = self.with(Status::Legal).filter(|given| matches!(given, Given::Turn(_)));
        coloring.is_either_turn_legal |= turns.count() == 2;
        !self.0.is_empty()
    }
}
