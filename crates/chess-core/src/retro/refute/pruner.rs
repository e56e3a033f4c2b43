//! The rules that judge one node without a search through its predecessors, cheapest first.

use super::cage::{self, Cages};
use super::context::Context;
use super::{checks, fates, givens, history, last_check, material};
use crate::retro::analysis::Facts;
use crate::retro::model::{Node, Problem, Reason};
use crate::retro::work::{Effort, Finding, Halt, both, counted};

/// The rules that only look and count.
pub(crate) fn count(problem: &Problem) -> Result<(), Reason> {
    checks::test(problem)?;
    material::test(problem)?;
    givens::test(problem)?;
    fates::look(problem)
}

/// The last check, and the facts: routes, origins and the captures that each side needs.
pub(crate) fn deduce(problem: &Problem) -> Result<(), Reason> {
    last_check::test(problem)?;
    givens::count_promotions(problem, &Facts::deduce(problem)?)?;
    fates::deduce(problem)
}

/// The rules with their caches, for a search that prunes many related nodes by them.
pub(crate) struct Pruner<'a> {
    context: &'a Context<'a>,
    /// What all its nodes may cost together. The search has to stop once that is spent.
    pub effort: Effort<'a>,
    /// Whether it serves the first try at a verdict. That leaves the doors out where they are unlikely
    /// to matter, and takes no limit as final.
    pub(super) is_hasty: bool,
    cages: Cages,
}

impl<'a> Pruner<'a> {
    pub fn new(steps: u64, context: &'a Context<'a>) -> Pruner<'a> {
        Pruner {
            context,
            effort: Effort::new(steps, context.deadline),
            is_hasty: false,
            cages: Cages::default(),
        }
    }

    /// Tests one node, giving each rule that searches at most `steps`.
    pub fn test(&mut self, node: &Node, steps: u64) -> Finding {
        // What the rules that do not count their own work cost.
        const STEPS_TO_LOOK: u64 = 10;
        const STEPS_FOR_FACTS: u64 = 150;
        self.effort.spend(STEPS_TO_LOOK)?;
        look(node)?;
        self.effort.spend(STEPS_FOR_FACTS)?;
        let facts = Facts::deduce(&node.to_problem())?;
        givens::count_promotions(&node.to_problem(), &facts)?;
        let (history, spent) = history::test(&facts, node.turn, steps, self.context.histories());
        if let Err(Halt::Refuted(_)) = history {
            return history;
        }
        self.effort.spend(spent)?;
        let mut effort = self.effort.share(steps);
        let cage = counted("cage", self.cages.test(node, &mut effort));
        self.effort.spend(effort.spent())?;
        both(both(history, || cage), || {
            let mut spent = 0;
            let finding = fates::test(node, steps, self.context.histories(), &mut spent);
            both(finding, || Ok(self.effort.spend(spent)?))
        })
    }

    /// The same, and the one rule that is too costly for every node: whether it can pay for opening
    /// its cages.
    pub(super) fn test_fully(&mut self, node: &Node, steps: u64) -> Finding {
        both(self.test(node, steps), || {
            self.effort.check()?;
            let mut effort = self.effort.share(steps);
            let finding = counted(
                "costly cage",
                cage::test_costs(node, &mut effort, self.context.histories()),
            );
            self.effort.spend(effort.spent())?;
            finding
        })
    }

    /// The same, and the doors.
    pub fn test_deeply(&mut self, node: &Node, steps: u64) -> Finding {
        both(self.test_fully(node, steps), || self.test_doors(node, steps))
    }

    /// The doors alone, of a node that was tested already.
    pub(super) fn test_doors(&mut self, node: &Node, steps: u64) -> Finding {
        if self.is_hasty && !history::has_doors(node) {
            return Ok(());
        }
        let facts = Facts::deduce(&node.to_problem())?;
        history::test(&facts, node.turn, steps, self.context.histories()).0?;
        let (finding, spent) = history::test_doors(&facts, steps, self.context.histories());
        both(finding, || {
            let mut effort = self.effort.share(steps);
            let finding = fates::test_deeply(node, &mut effort, self.context.histories());
            both(finding, || Ok(self.effort.spend(spent + effort.spent())?))
        })
    }
}

/// What needs no analysis: the counts, the setup, and the lack of any last move.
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
