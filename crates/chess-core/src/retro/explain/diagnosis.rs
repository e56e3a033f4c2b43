//! Finds what the search of a rule ran into. The verdict stands whether or not anything is found.

use super::annotate::annotate;
use super::recall::Recall;
use super::step::{Argument, Case, Step};
use super::{journeys, lock, main_line, near_miss, past, shortfall};
use crate::Color;
use crate::retro::analysis::Facts;
use crate::retro::model::{Node, Reason};

pub(super) fn step(step: &mut Step, recall: &Recall) {
    let cases: Vec<&mut Case> = match &mut step.argument {
        Argument::Rule(case) => vec![case],
        Argument::Cases(cases) | Argument::Against { cases, .. } => cases.iter_mut().collect(),
        Argument::Retractions(it) => it.failed.iter_mut().map(|(_, case)| case).collect(),
        Argument::Search(tallies) => tallies.iter_mut().map(|it| &mut it.example).collect(),
        Argument::Chain(steps) => return steps.iter_mut().for_each(|it| self::step(it, recall)),
        _ => Vec::new(),
    };
    cases.into_iter().for_each(|case| diagnose(case, recall));
}

fn diagnose(case: &mut Case, recall: &Recall) {
    if let Reason::Cage { .. } | Reason::CostlyCage { .. } = case.reason
        && case.supposed.unknown.is_empty()
        && let Some(mut told) = recall.through_the_check(case)
    {
        annotate(&mut told, true, recall.context);
        past::fill(&mut told, &[]);
        *case = Case { alike: std::mem::take(&mut case.alike), ..told };
    }
    for reprieve in &mut case.reprieves {
        *reprieve = recall.with_last_moves(reprieve.clone());
        annotate(reprieve, true, recall.context);
        past::fill(reprieve, &[]);
    }
    let earlier = case.last_moves.iter_mut().map(|it| &mut it.1);
    for other in earlier.chain(&mut case.alike).chain(&mut case.reprieves) {
        diagnose(other, recall);
    }
    let (problem, details, context) = (&case.supposed, &mut case.details, recall.context);
    if !problem.unknown.is_empty() || context.is_over() {
        return;
    }
    match case.reason {
        Reason::History { .. } | Reason::Doors { .. } => {
            let Ok(facts) = Facts::deduce(problem) else { return };
            (details.shortfalls, details.covers_all_ways) =
                shortfall::find(&facts).unwrap_or_default();
            // A pawn who promotes need not come back to his file, so his square is what matters.
            if details.promoted.is_empty() {
                details.blocked_files = journeys::blocked_files(&facts).unwrap_or_default();
            }
            if details.shortfalls.is_empty() && details.blocked_files.is_empty() {
                let has_doors = matches!(case.reason, Reason::Doors { .. });
                details.near_miss = near_miss::find(problem, has_doors, context);
            }
        }
        Reason::Cage { men, walls, .. } | Reason::CostlyCage { men, walls, .. } => {
            let found = lock::find(&Node::new(problem, Color::White), (men, walls), context);
            if let Some((lock, tries)) = found {
                (details.lock, case.tries) = (Some(lock), tries);
            }
        }
        Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. }
            if case.last_moves.is_empty() =>
        {
            case.tries = main_line::find(&Node::new(problem, !mover), recall);
        }
        _ => {}
    }
    for end in case.tries.iter_mut().map(|it| &mut it.end) {
        annotate(end, true, context);
        past::fill(end, &[]);
        diagnose(end, recall);
    }
}
