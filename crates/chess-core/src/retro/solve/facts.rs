//! The givens that are tried on a coloring one by one.

use itertools::Itertools;
use rayon::prelude::*;

use super::inquiry::Inquiry;
use super::question::{FAILED_TRY, Question};
use super::rights;
use super::trial::Trial;
use crate::retro::model::{
    Coloring, Cut, Dead, EnPassant, Fact, Game, Given, MovePattern, Problem, Query, Status,
};
use crate::{CastlingRights, Color, Role, SquareSet};

pub(super) struct FactTrials(Vec<(Given, Trial)>);

impl FactTrials {
    pub fn new(trial: &Trial, inquiry: &Inquiry) -> FactTrials {
        let test = |(given, problem): (Given, Option<Problem>)| {
            let refuted = Trial { problem: trial.problem, claims: Vec::new(), game: None };
            (given, problem.map_or(refuted, |problem| Trial::new(problem, inquiry)))
        };
        FactTrials(suppositions(&trial.problem).into_par_iter().map(test).collect())
    }

    /// Castling rights that are refuted take all larger sets with them.
    fn drop_larger_rights(&mut self) {
        let rights =
            |given: &Given| if let Given::MayCastle(it) = *given { Some(it) } else { None };
        let refuted = self.0.iter().filter(|(_, trial)| trial.status() == Status::Illegal);
        let refuted = refuted.filter_map(|(given, _)| rights(given)).collect_vec();
        for (given, trial) in &mut self.0 {
            let holds =
                |&few: &CastlingRights| rights(given).is_some_and(|it| rights::includes(it, few));
            if refuted.iter().any(holds) {
                trial.claims.clear();
            }
        }
    }

    fn offer(&mut self, game: &Game, inquiry: &Inquiry) {
        self.0.iter_mut().for_each(|(_, trial)| trial.offer(game, inquiry));
    }
}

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
            let step = |ranks: i8| skipped.offset(0, ranks * turn.forward());
            let pattern = MovePattern {
                role: Some(Role::Pawn),
                from: step(1),
                to: step(-1),
                is_capture: Some(false),
                ..MovePattern::default()
            };
            let en_passant = EnPassant::DoubleStep(skipped);
            let is_open = problem.turns().contains(&turn)
                && [EnPassant::Unknown, en_passant].contains(&problem.en_passant);
            let supposed = is_open.then(|| problem.with_turn(turn).with_en_passant(en_passant));
            all.push((Given::Last(vec![pattern]), supposed));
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
    fn refute(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        self.0.par_iter_mut().for_each(|(_, fact)| {
            fact.keep_turns(|turn| trial.allows(turn));
            fact.refute(round, inquiry);
        });
        self.drop_larger_rights();
    }

    /// One game fits many givens, so each is shown to all before the next is looked for.
    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        if let Some(game) = &trial.game {
            self.offer(game, inquiry);
        }
        for index in 0..self.0.len() {
            let (_, fact) = &mut self.0[index];
            if fact.game.is_none() {
                fact.prove(round, inquiry);
                if let Some(game) = fact.game.clone() {
                    self.offer(&game, inquiry);
                }
            }
        }
    }

    fn has_work(&self, proves: bool, _: &Inquiry) -> bool {
        self.0.iter().any(|(_, trial)| trial.has_work(proves))
    }

    fn backlog(&self, proves: bool, _: &Inquiry) -> usize {
        FAILED_TRY * self.0.iter().filter(|(_, trial)| trial.has_work(proves)).count()
    }

    fn allows(&self, turn: Color) -> bool {
        self.0.iter().any(|(given, trial)| *given == Given::Turn(turn) && trial.allows(turn))
    }

    fn game(&self) -> Option<&Game> {
        self.0.iter().find_map(|(_, trial)| trial.game.as_deref())
    }

    fn report(&self, coloring: &mut Coloring, _: &mut Vec<Cut>, _: &Inquiry) -> bool {
        let fact = |(given, trial): &(Given, Trial)| Fact {
            given: given.clone(),
            status: trial.status(),
            game: trial.game.as_deref().cloned(),
        };
        coloring.facts = self.0.iter().map(fact).collect();
        let mut turns = coloring.facts.iter().filter(|fact| matches!(fact.given, Given::Turn(_)));
        coloring.is_either_turn_legal |= turns.all(|fact| fact.status == Status::Legal);
        true
    }
}
