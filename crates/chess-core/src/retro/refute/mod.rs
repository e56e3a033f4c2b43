//! The arguments against a position, cheapest first.
//!
//! Each rule has a file that opens with why it is sound. The rules that take a [`Problem`] ignore
//! the men of unknown color except as obstacles, so what they refute stays refuted in any colors.

mod cage;
mod checks;
pub(super) mod facts;
mod history;
mod last_check;
mod material;
mod retraction;
#[cfg(test)]
mod tests;

pub(super) use history::Memory;

use self::cage::Cages;
use self::facts::Facts;
use super::context::Context;
use super::effort::{Effort, Exhausted};
use super::node::Node;
use super::problem::Problem;
use super::reason::Reason;

/// The end of an attempt to refute.
pub(super) enum Outcome {
    Refuted(Reason),
    /// More effort would not refute it.
    Stands,
    /// The effort or the time ran out.
    Unfinished,
}

/// The rules that only look and count.
pub(super) fn count(problem: &Problem) -> Result<(), Reason> {
    checks::test(problem)?;
    material::test(problem)
}

/// The last check, and the facts: routes, origins and the capture budget.
pub(super) fn deduce(problem: &Problem) -> Result<(), Reason> {
    last_check::test(problem)?;
    Facts::deduce(problem).map(drop)
}

/// All rules, with an effort that doubles from one `round` to the next.
pub(super) fn refute(node: &Node, round: u32, context: &Context) -> Outcome {
    // A step takes some tens of nanoseconds.
    let steps = 200_000 << round;
    let mut screen = Screen::new(4 * steps, context);
    let is_settled = match screen.test_fully(node, steps) {
        Ok(Screening::Refuted(reason)) => return Outcome::Refuted(reason),
        Ok(Screening::Passed) => true,
        Ok(Screening::Unfinished) => false,
        Err(Exhausted) => return Outcome::Unfinished,
    };
    match retraction::search(node, &mut screen, 20_000 << (round * 3 / 4)) {
        Outcome::Stands if !is_settled => Outcome::Unfinished,
        outcome => outcome,
    }
}

/// The rules short of retraction, for a search that applies them to many related nodes.
pub(super) struct Screen<'a> {
    context: &'a Context<'a>,
    pub effort: Effort<'a>,
    cages: Cages,
}

/// What the rules short of retraction say of one node.
pub(super) enum Screening {
    Refuted(Reason),
    Passed,
    /// A rule gave up within its steps.
    Unfinished,
}

impl<'a> Screen<'a> {
    /// A screen that may spend `steps` on all its nodes together.
    pub fn new(steps: u64, context: &'a Context<'a>) -> Screen<'a> {
        Screen { context, effort: Effort::new(steps, context), cages: Cages::default() }
    }

    /// Tests one node, giving each rule that searches at most `steps`.
    pub fn test(&mut self, node: &Node, steps: u64) -> Result<Screening, Exhausted> {
        const STEPS_TO_LOOK: u64 = 10;
        const STEPS_FOR_FACTS: u64 = 150;
        self.effort.spend(STEPS_TO_LOOK)?;
        if let Err(reason) = look(node) {
            return Ok(Screening::Refuted(reason));
        }
        self.effort.spend(STEPS_FOR_FACTS)?;
        let facts = match Facts::deduce(&node.to_problem()) {
            Ok(facts) => facts,
            Err(reason) => return Ok(Screening::Refuted(reason)),
        };
        let (history, spent) = history::test(&facts, node.turn, steps, self.context);
        if let Ok(Err(reason)) = history {
            return Ok(Screening::Refuted(reason));
        }
        self.effort.spend(spent)?;
        let mut effort = Effort::new(steps, self.context);
        let cage = self.cages.test(node, &mut effort);
        self.effort.spend(effort.spent())?;
        Ok(match (history, cage) {
            (_, Ok(Err(reason))) => Screening::Refuted(reason),
            (Ok(_), Ok(_)) => Screening::Passed,
            _ => Screening::Unfinished,
        })
    }

    /// The one rule that is too dear for every node: whether it can pay for opening its cages.
    fn audit(&mut self, node: &Node, steps: u64) -> Result<Screening, Exhausted> {
        let mut effort = Effort::new(steps, self.context);
        let verdict = cage::audit(node, &mut effort);
        self.effort.spend(effort.spent())?;
        Ok(match verdict {
            Ok(Ok(())) => Screening::Passed,
            Ok(Err(reason)) => Screening::Refuted(reason),
            Err(Exhausted) => Screening::Unfinished,
        })
    }

    /// All rules short of retraction.
    fn test_fully(&mut self, node: &Node, steps: u64) -> Result<Screening, Exhausted> {
        Ok(match self.test(node, steps)? {
            refuted @ Screening::Refuted(_) => refuted,
            so_far => match self.audit(node, steps)? {
                Screening::Passed => so_far,
                screening => screening,
            },
        })
    }
}

/// What shows at a glance: the counts, the setup, and the lack of any last move.
fn look(node: &Node) -> Result<(), Reason> {
    count(&node.to_problem())?;
    node.to_position().map_err(Reason::Setup)?;
    if node.predecessors().next().is_none() && !node.is_initial() {
        return Err(Reason::NoLastMove {
            mover: node.mover(),
            checkers: node.board.checkers(node.turn),
        });
    }
    Ok(())
}
