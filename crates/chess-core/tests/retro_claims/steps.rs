//! The conclusions of steps. `retro_explanations.rs` checks that their searches leave no gap.

use chess_core::retro::{Argument, Case, Conclusion, Given, Premise, Query, Step};
use chess_core::{Board, SquareSet};

use crate::plain::{self, within};
use crate::{Known, StepClaim, each};

pub const OF_STEPS: &[StepClaim] = claims![
    colors_are_real,
    turn_is_real,
    illegal_has_no_game,
    no_case_refutes_a_game,
    excluded_rights_are_lost,
    blamed_premises_are_stated,
    chain_supposes_the_opposite,
    tallies_add_the_missing_men,
];

pub fn cases(step: &Step) -> Vec<&Case> {
    match &step.argument {
        Argument::Rule(case) => vec![case],
        Argument::Cases(cases) | Argument::Against { cases, .. } => cases.iter().collect(),
        Argument::Search(tallies) => tallies.iter().map(|tally| &tally.example).collect(),
        _ => Vec::new(),
    }
}

fn colors_are_real(step: &Step, known: &Known) -> Option<bool> {
    let Conclusion::Colors(men) = step.conclusion else { return None };
    let has_them = |board: Board| board.men_on(men.occupied()).eq(men.men_on(SquareSet::ALL));
    let ends = known.games.iter().map(|game| *plain::end(game).board());
    each(known.boards.iter().copied().chain(ends).map(has_them))
}

fn turn_is_real(step: &Step, known: &Known) -> Option<bool> {
    let turn = match (step.conclusion, &step.argument) {
        (Conclusion::Turn(turn), _) => turn,
        (_, Argument::Against { premises, .. }) => match premises[..] {
            [Premise::Given(Given::Turn(other))] => !other,
            _ => return None,
        },
        _ => return None,
    };
    each(known.games.iter().map(|game| plain::end(game).turn() == turn))
}

fn illegal_has_no_game(step: &Step, known: &Known) -> Option<bool> {
    (step.conclusion == Conclusion::Illegal)
        .then_some(known.games.is_empty() && known.boards.is_empty())
}

fn no_case_refutes_a_game(step: &Step, known: &Known) -> Option<bool> {
    (step.conclusion != Conclusion::Excluded).then_some(())?;
    each(known.games.iter().map(|game| plain::end(game)).flat_map(|end| {
        cases(step).into_iter().map(move |Case { supposed, .. }| {
            let mut colored = supposed.board().men_on(!supposed.unknown());
            supposed.turn() == Some(!end.turn())
                || colored.any(|(square, man)| end.board().piece_at(square) != Some(man))
        })
    }))
}

fn excluded_rights_are_lost(step: &Step, known: &Known) -> Option<bool> {
    let Argument::Against { premises, .. } = &step.argument else { return None };
    let [Premise::Given(Given::MayCastle(rights))] = premises[..] else { return None };
    let ends = known.games.iter().map(|game| plain::end(game));
    each(ends.map(|end| !rights.iter().all(|right| end.castling().contains(right))))
}

fn blamed_premises_are_stated(step: &Step, _: &Known) -> Option<bool> {
    let Argument::Blame { premises, .. } = &step.argument else { return None };
    let stated = Query::from(step.known);
    each(premises.iter().filter_map(|premise| match premise {
        Premise::Given(Given::Last(_)) => None,
        Premise::Given(given) => Some(stated.clone().with(given.clone()) == stated),
        Premise::CastlingField(rights) => {
            Some(rights.iter().all(|right| step.known.held_rights().contains(right)))
        }
        _ => None,
    }))
}

fn chain_supposes_the_opposite(step: &Step, _: &Known) -> Option<bool> {
    let Argument::Chain(steps) = &step.argument else { return None };
    let Conclusion::Colors(men) = step.conclusion else { return Some(false) };
    let (first, last) = (&steps[0].known, steps[steps.len() - 1].conclusion);
    let is_opposite =
        men.men_on(SquareSet::ALL).all(|(at, man)| first.color_at(at) == Some(!man.color()));
    let supposed = step.known.unknown() - first.unknown();
    Some(is_opposite && supposed == men.occupied() && last == Conclusion::Illegal)
}

fn tallies_add_the_missing_men(step: &Step, known: &Known) -> Option<bool> {
    let Argument::Search(tallies) = &step.argument else { return None };
    let is_listed = |men: &Board, coloring: &Board| {
        step.known.unknown().is_empty()
            && coloring.men_on(men.occupied()).eq(men.men_on(SquareSet::ALL))
    };
    each(tallies.iter().flat_map(|it| &it.added).map(|men| {
        within(men.occupied(), !step.known.board().occupied())
            && !known.solution.colorings.iter().any(|it| is_listed(men, &it.board))
    }))
}
