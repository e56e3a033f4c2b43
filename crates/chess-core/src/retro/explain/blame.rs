//! The premises that leave a query without a coloring, and what stands without them.

use std::mem::discriminant;

use itertools::Itertools;

use super::recall::{LAST_ROUND, Recall};
use super::{Argument, Conclusion, Premise, Step, Topic, premise};
use crate::retro::algo::fewest_from_the_end;
use crate::retro::model::{Given, Query, Solution, Status};
use crate::retro::solve::{Need, Options, is_refuted, probe_solution};
use crate::retro::words::Diagram;

/// For one query with fewer premises: some tenths of a second.
const STEPS: u64 = 4_000_000;

/// The query without the premises that make no difference, if any was shown to make none; and the
/// step that names the others.
pub(super) fn find(query: &Query, topic: Topic, recall: &Recall) -> (Option<Query>, Option<Step>) {
    let Recall { solution, context, .. } = *recall;
    let fails = |premises: &[Premise]| {
        is_refuted(&premise::only(query, premises), STEPS, LAST_ROUND, context)
    };
    let all = premise::of(query);
    let is_idle = all.len() > 1 && fails(&[]);
    let mut needed = if is_idle { Vec::new() } else { fewest_from_the_end(all.clone(), fails) };
    let is_turn = |premise: &Premise| matches!(premise, Premise::Given(Given::Turn(_)));
    // Beside other premises the turn is taken for granted.
    if needed.len() > 1 {
        needed.retain(|premise| !is_turn(premise));
    }
    let is_legal_without = |premise: &Premise| {
        // Whoever wants just a verdict should not wait for a game.
        let last_round = if topic == Topic::Answer { 5 } else { 0 };
        let others = all.iter().filter(|&it| it != premise).cloned().collect_vec();
        let (query, options) =
            (premise::only(query, &others), Options { max: 1, ..Options::default() });
        let is_proved = |it: &Solution| it.colorings.iter().any(|it| it.game.is_some());
        let need = |it: &Solution| if is_proved(it) { Need::Nothing } else { Need::Games };
        is_proved(&probe_solution(&query, options, last_round, context, need))
    };
    let without =
        if needed.iter().all(is_legal_without) { Status::Legal } else { Status::Undecided };

    // A turn that makes no difference still halves the argument.
    let mut weaker = premise::only(query, &needed);
    weaker.problem.turn = query.problem.turn;
    let is_weaker = all.iter().any(|premise| !needed.contains(premise) && !is_turn(premise));

    // The search had more effort, and may have let go of a given that was kept here. Any argument
    // may go by the turn, so that is news only if it is shown to decide.
    needed.retain(|premise| match premise {
        Premise::Given(own) if without != Status::Legal => {
            solution.blame.iter().any(|it| discriminant(it) == discriminant(own))
        }
        _ => true,
    });
    let step = (!needed.is_empty()).then(|| {
        let argument = Argument::Blame { premises: premise::joined(needed), without };
        Step::new(&query.problem, Conclusion::Blamed, argument)
    });
    (is_weaker.then_some(weaker), step)
}

/// Which `premises` the refutation rests on, what they say, and what stands `without` them.
pub(super) fn told(
    diagram: Diagram,
    premises: &[Premise],
    without: Status,
    is_position: bool,
) -> String {
    let name = |(at, premise): (usize, &Premise)| {
        let source = match premise {
            Premise::Given(_) if at > 0 => "",
            Premise::Given(_) => "the condition",
            Premise::CastlingField(_) => "the FEN's castling field, which says",
            _ => "the FEN's en passant field, which says",
        };
        format!("{source} that {}", premise::meaning(diagram, premise)).trim_start().to_string()
    };
    let parts = |premise: &Premise| match premise {
        Premise::Given(Given::MayCastle(rights)) | Premise::CastlingField(rights) => {
            rights.iter().count().max(1)
        }
        Premise::Given(Given::Unmoved(men) | Given::Promoted(men) | Given::Original(men)) => {
            men.len()
        }
        _ => 1,
    };
    let names = premises.iter().enumerate().map(name).join(", and ");
    let stands = if is_position { "the position is legal" } else { "a game reaches the diagram" };
    let is_one = premises.iter().map(parts).sum::<usize>() == 1;
    let dropped = if is_one { "Without it," } else { "Drop any one of these, and" };
    match (without, premises) {
        (Status::Legal, [Premise::Given(Given::Turn(turn))]) => {
            format!("What decides is the turn: with {:?} to move, {stands}.", !*turn)
        }
        (Status::Legal, _) => format!("What decides is {names}. {dropped} {stands}."),
        _ => format!("The argument rests on {names}."),
    }
}
