//! Adds to a case what a reader needs to check it. The verdict stands whether or not any is found.

use itertools::Itertools;

use super::reasons::{captures, dead_end, origins, parity, promotions};
use super::recall::Recall;
use super::{
    Argument, Case, Evidence, Exclusions, FailedMoves, HistoryFailure, Step, Try, TryFlaw,
    main_line, near_miss, smallest_cage,
};
use crate::Color;
use crate::retro::analysis::Facts;
use crate::retro::model::{Dead, EnPassant, Node, Obstacle, Problem, Reason};
use crate::retro::refute::{self, CaptureBalance, CaptureCount};
use crate::retro::solve::life;

impl Recall<'_> {
    /// Completes each case of the steps, and the cases that those rest on.
    pub fn complete_steps(self, steps: &mut [Step]) {
        for step in steps {
            match &mut step.argument {
                Argument::Rule(case) => self.complete(case),
                Argument::Cases(cases) | Argument::Against { cases, .. } => {
                    cases.iter_mut().for_each(|case| self.complete(case));
                }
                // Their examples have to stay of the kind that was counted.
                Argument::Search(tallies) => {
                    tallies.iter_mut().for_each(|it| self.add_evidence(&mut it.example));
                }
                Argument::Retractions(it) => {
                    self.earlier(it.later.len() + 1).complete_moves(&mut it.failed)
                }
                Argument::Rebus(decoding) => {
                    decoding.failed.iter_mut().for_each(|it| self.add_evidence(&mut it.example));
                }
                Argument::Chain(steps) => self.complete_steps(steps),
                Argument::Reached { retracted, steps } => {
                    self.earlier(retracted.len()).complete_steps(steps)
                }
                Argument::Tries(tries) => {
                    for it in &mut tries.told {
                        match &mut it.flaw {
                            TryFlaw::Illegal { depth, case } => self.earlier(*depth).complete(case),
                            TryFlaw::Conventions(steps) => {
                                self.earlier(it.retracted.len()).complete_steps(steps)
                            }
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// Puts a count of captures in the place of a search where that will do, and adds the evidence.
    pub fn complete(self, case: &mut Case) {
        if let Reason::History { .. } | Reason::Sharing { .. } = case.reason
            && let Err(reason) =
                CaptureCount::new(&case.supposed, &Facts::so_far(&case.supposed).0).test()
        {
            case.reason = reason;
        }
        self.add_evidence(case);
    }

    fn add_evidence(self, case: &mut Case) {
        if let Reason::Cage { .. } | Reason::CostlyCage { .. } = case.reason
            && self.is_thorough
            && case.supposed.unknown.is_empty()
            && let Some(plainer) = self.through_the_check(case)
        {
            *case = plainer;
        }
        let (problem, context) = (&case.supposed, self.context);
        case.evidence = match case.reason {
            Reason::Promotions { .. } => promotions::evidence(problem),
            Reason::Origins { .. } => origins::evidence(problem, &case.reason, Facts::deduce),
            Reason::Captures { color, ref mut needed, .. } => {
                capture_balance(problem, color, needed)
            }
            Reason::History { .. } | Reason::Doors { .. } => self.history(case),
            Reason::Fates { cause: Some(ref it), .. } => {
                origins::evidence(problem, it, Facts::with_fates)
            }
            Reason::Parity { .. } => parity::evidence(problem, context),
            Reason::Cage { men, walls, .. } | Reason::CostlyCage { men, walls, .. }
                if self.may_search(problem) =>
            {
                let found =
                    smallest_cage::find(&Node::new(problem, Color::White), (men, walls), context);
                let cage =
                    |(cage, tries)| Evidence::Cage { cage, tries: self.complete_tries(tries) };
                found.map_or(Evidence::None, cage)
            }
            Reason::Dead { ref with_rights, .. } => self.dead(with_rights),
            Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. }
                if case.failed_moves().is_empty() =>
            {
                self.dead_end(problem, mover)
            }
            Reason::NoLastMove { mover, .. }
            | Reason::Retraction { mover, .. }
            | Reason::Tempo { mover, .. } => self.unbound().last_moves(case, mover),
            Reason::LastMoves { mover, .. } | Reason::DeadBefore { mover } => {
                self.last_moves(case, mover)
            }
            _ => Evidence::None,
        };
    }

    fn history(self, case: &Case) -> Evidence {
        let problem = &case.supposed;
        let (facts, finding) = Facts::so_far(problem);
        let promoted = promotions::find(problem, &facts);
        // A count that the victims cover says nothing on why the files cannot be reached.
        let is_about_files =
            matches!(case.reason, Reason::History { obstacle: Obstacle::Files, .. });
        let balance =
            (!is_about_files).then(|| CaptureCount::new(problem, &facts).cheapest()).flatten();
        let failure = if finding.is_err() || !self.may_search(problem) {
            HistoryFailure::Search
        } else if let Some((shortfalls, covers_all_ways)) = refute::shortfalls(&facts) {
            HistoryFailure::Shortfalls { shortfalls, covers_all_ways }
        } else if promoted.is_empty()
            && let Some(files) = refute::blocked_files(&facts)
        {
            // Not so with promotions: a pawn who promotes need not come back to his file.
            HistoryFailure::BlockedFiles(files)
        } else {
            let has_doors = matches!(case.reason, Reason::Doors { .. });
            let found = near_miss::find(problem, has_doors, self.context);
            found.map_or(HistoryFailure::Search, HistoryFailure::NearMiss)
        };
        Evidence::History { promoted, balance, failure }
    }

    fn dead(self, with_rights: &[(Problem, Reason)]) -> Evidence {
        let case = |(problem, reason): &(Problem, Reason)| {
            let mut case = Case::new(*problem, reason.clone());
            if self.is_thorough {
                case = self.with_last_moves(case);
            }
            self.complete(&mut case);
            case
        };
        Evidence::Dead(with_rights.iter().map(case).collect())
    }

    fn dead_end(self, problem: &Problem, mover: Color) -> Evidence {
        let node = Node::new(problem, !mover);
        let tries = self.may_search(problem).then(|| main_line::find(&node, &self));
        let tries = self.complete_tries(tries.unwrap_or_default());
        let is_calm = problem.unknown.is_empty() && !node.is_check();
        Evidence::DeadEnd { tempi: is_calm.then(|| dead_end::tempi(node, &tries)).flatten(), tries }
    }

    fn last_moves(self, case: &Case, mover: Color) -> Evidence {
        let (problem, mut failed) = (&case.supposed, case.failed_moves().to_vec());
        let node = Node::new(problem, !mover);
        self.earlier(1).complete_moves(&mut failed);
        let is_known =
            problem.unknown.is_empty() || matches!(problem.en_passant, EnPassant::DoubleStep(_));
        let exclusions =
            if is_known { Exclusions::of(&node, self.last.first()) } else { Exclusions::default() };
        let is_narrowed =
            matches!(case.reason, Reason::LastMoves { .. } | Reason::DeadBefore { .. })
                && matches!(problem.dead(), Some(Dead::No | Dead::Yes));
        let narrowed = is_narrowed.then(|| life::narrowed(&node, self.context));
        let narrowed = narrowed.filter(|&it| it != node).map(|it| Box::new(it.to_problem()));
        Evidence::LastMoves { failed, exclusions, narrowed }
    }

    fn complete_moves(self, failed: &mut [FailedMoves]) {
        for FailedMoves { case, alike, .. } in failed {
            [case].into_iter().chain(alike).for_each(|case| self.complete(case));
        }
    }

    fn complete_tries(self, mut tries: Vec<Try>) -> Vec<Try> {
        tries.iter_mut().for_each(|it| self.unbound().complete(&mut it.end));
        tries
    }

    fn may_search(self, problem: &Problem) -> bool {
        self.is_thorough && problem.unknown.is_empty() && !self.context.is_over()
    }
}

/// Raises the captures that are `needed` to those of the balance that it gives.
fn capture_balance(problem: &Problem, side: Option<Color>, needed: &mut usize) -> Evidence {
    let (facts, finding) = Facts::so_far(problem);
    let mut promoted = promotions::find(problem, &facts);
    if finding.is_ok() {
        let balance = CaptureCount::new(problem, &facts).cheapest();
        *needed = balance.as_ref().map_or(*needed, CaptureBalance::captures);
        return Evidence::Captures { promoted, balance };
    }
    let sides = Color::ALL.into_iter().filter(|&color| side.is_none_or(|it| it == color));
    let file_changes = sides.flat_map(|side| captures::file_changes(&facts, side)).collect_vec();
    promoted.retain(|it| file_changes.iter().any(|change| it.men.contains(change.man)));
    let balance = Some(CaptureBalance { file_changes, ..CaptureBalance::default() });
    Evidence::Captures { promoted, balance: balance.filter(|it| it.captures() == *needed) }
}
