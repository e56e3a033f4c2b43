//! What explanations claim is true of the board and of real games.
//!
//! A claim is a function that checks some typed data by another route than the engine's, or returns
//! `None` where it does not apply. The composed lines must meet every claim. The snapshot has the
//! words for the first step or case that meets each, and for each kind of argument and reason.
#![cfg(feature = "retro")]

/// A table of claims, each with the name of its function.
macro_rules! claims {
    ($($claim:ident),* $(,)?) => { &[$((stringify!($claim), $claim)),*] };
}

mod cages;
mod captures;
mod checks;
mod corpus;
#[path = "../games/mod.rs"]
mod games;
mod last_moves;
mod men;
mod plain;
mod releases;
mod steps;
mod victims;
mod waits;

use std::collections::BTreeMap;

use chess_core::retro::words::{Letters, Paragraph};
use chess_core::retro::{Argument, Case, Evidence, FailedMoves, Narrator, Release, Solution, Step};
use chess_core::{Board, Move};
use itertools::Itertools;

use self::corpus::Sample;

type CaseClaim = (&'static str, fn(&Case) -> Option<bool>);
type StepClaim = (&'static str, fn(&Step, &Known) -> Option<bool>);

const OF_CASES: [&[CaseClaim]; 6] = [
    checks::OF_CASES,
    last_moves::OF_CASES,
    men::OF_CASES,
    captures::OF_CASES,
    victims::OF_CASES,
    cages::OF_CASES,
];
const OF_STEPS: [&[StepClaim]; 4] =
    [steps::OF_STEPS, checks::OF_STEPS, last_moves::OF_STEPS, captures::OF_STEPS];

/// What a step has to agree with. Under a supposition there are no boards and no games.
struct Known<'a> {
    solution: &'a Solution,
    /// Those of the listed colorings that it is about.
    boards: Vec<Board>,
    /// The proof games of these, or the game from which the diagram was taken.
    games: Vec<&'a [Move]>,
}

/// Whether all are true, or `None` if there are none.
fn each(findings: impl IntoIterator<Item = bool>) -> Option<bool> {
    findings.into_iter().reduce(|all, it| all && it)
}

#[derive(Default)]
struct Audit {
    line: String,
    met: BTreeMap<String, usize>,
    faults: Vec<String>,
    wordings: String,
}

impl Audit {
    fn of(samples: impl Iterator<Item = Sample>) -> Audit {
        let mut audit = Audit::default();
        samples.for_each(|sample| audit.sample(&sample));
        println!("{:#?}", audit.met);
        assert!(audit.faults.is_empty(), "{}", audit.faults.join("\n"));
        audit
    }

    fn sample(&mut self, Sample { line, solution, explanation, release, game }: &Sample) {
        self.line.clone_from(line);
        let narrator = Narrator::new(solution, explanation, Letters::En);
        for step in &explanation.steps {
            let own =
                step.coloring.map_or(&solution.colorings[..], |at| &solution.colorings[at..=at]);
            let boards = own.iter().map(|it| it.board).collect_vec();
            let is_own =
                |game: &&[Move]| step.coloring.is_none() || boards == [*plain::end(game).board()];
            let proofs = own.iter().flat_map(|it| &it.game).map(|it| it.moves());
            let games = proofs.chain(game.as_deref().filter(is_own)).collect();
            self.step(step, &narrator.step(step), &Known { solution, boards, games });
        }
        release.iter().for_each(|it| self.release(it));
    }

    /// Its words and its tries change with the proof game, so they stay out of the snapshot.
    fn release(&mut self, release: &Release) {
        let mut own = Audit { line: self.line.clone(), ..Audit::default() };
        let text = format!("{:?}", release.told(Letters::En));
        own.note(releases::CLAIMS.iter().map(|(name, claim)| (*name, claim(release))), &text);
        self.met.extend(own.met.clone());
        for it in &release.tries {
            if let Some(case) = it.flaw.case() {
                own.case(case);
            }
        }
        self.faults.extend(own.faults);
    }

    fn step(&mut self, step: &Step, told: &Paragraph, known: &Known) {
        let findings =
            OF_STEPS.concat().into_iter().map(|(name, claim)| (name, claim(step, known)));
        let idea = ("idea_names_the_moves", checks::idea_names_the_moves(step, &told.text));
        // The kind of argument is no claim, and is noted for the sake of its words.
        let kind = match &step.argument {
            Argument::Consequence(it) => format!("{it:?}"),
            other => format!("{other:?}"),
        };
        let kind = (kind.split(['(', ' ']).next().unwrap(), Some(true));
        self.note(findings.chain([idea, kind]), &told.text);
        match &step.argument {
            Argument::Chain(steps) => {
                let supposed = Known { boards: Vec::new(), games: Vec::new(), ..*known };
                steps
                    .iter()
                    .zip_eq(&told.points)
                    .for_each(|(it, told)| self.step(it, told, &supposed));
            }
            Argument::Retractions(it) => failures(&it.failed).for_each(|case| self.case(case)),
            _ => steps::cases(step).into_iter().for_each(|case| self.case(case)),
        }
    }

    fn case(&mut self, case: &Case) {
        let text = case.told(Letters::En).text;
        let findings = OF_CASES.concat().into_iter().map(|(name, claim)| (name, claim(case)));
        let names = (case.reason.name(), Some(men::are_named_as_they_stand(case, &text)));
        self.note([names].into_iter().chain(findings), &text);
        let rights = if let Evidence::Dead(cases) = &case.evidence { &cases[..] } else { &[] };
        let ends = case.tries().iter().map(|it| &it.end);
        failures(case.failed_moves()).chain(ends).chain(rights).for_each(|case| self.case(case));
    }

    fn note<'a>(
        &mut self,
        findings: impl IntoIterator<Item = (&'a str, Option<bool>)>,
        text: &str,
    ) {
        let mut new = Vec::new();
        for (name, holds) in findings.into_iter().filter_map(|(name, it)| Some((name, it?))) {
            let count = self.met.entry(name.to_string()).or_default();
            *count += 1;
            new.extend((*count == 1).then_some(name));
            self.faults
                .extend((!holds).then(|| format!("{name} fails for {}\n  in {text}", self.line)));
        }
        if !new.is_empty() {
            self.wordings += &format!("[{}] {}\n{text}\n\n", new.join(", "), self.line);
        }
    }
}

fn failures(groups: &[FailedMoves]) -> impl Iterator<Item = &Case> {
    groups.iter().flat_map(|it| [&it.case].into_iter().chain(&it.alike))
}

#[test]
fn composed_lines_meet_every_claim() {
    let Audit { met, wordings, .. } = Audit::of(corpus::composed());
    let (cases, steps) = (OF_CASES.concat(), OF_STEPS.concat());
    let names = cases.iter().map(|it| it.0).chain(steps.iter().map(|it| it.0));
    let names = names.chain(releases::CLAIMS.iter().map(|it| it.0)).chain(["idea_names_the_moves"]);
    assert_eq!(names.filter(|name| !met.contains_key(*name)).collect_vec(), [""; 0], "never met");
    insta::assert_snapshot!("wordings", wordings);
}

#[test]
fn claims_hold_in_and_near_played_games() {
    let Audit { met, .. } = Audit::of(corpus::played());
    assert!(met["colors_are_real"] > 50, "{met:#?}");
}
