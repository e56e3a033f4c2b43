//! The colorings of a query that are not refuted, and one turn of each kind of work on them.

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::candidates::{Branch, Branches};
use super::inquiry::Inquiry;
use super::known_games::KnownGames;
use super::options::Options;
use super::placements::candidates;
use super::question::FAILED_TRY;
use super::quota::Quota;
use super::survivor::{Fall, Survivor};
use crate::retro::model::{Cut, Problem, Query, Solution};
use crate::retro::refute::Context;
use crate::{Board, ByColor, File, SquareSet};

/// What looking at one placement costs, and testing one coloring.
const STEPS_FOR_A_PLACEMENT: u64 = 30;
const STEPS_FOR_A_CANDIDATE: u64 = 1_000;

type Turn<'t> = dyn Fn(&mut Survivor, &Inquiry) -> Result<(), Fall> + Sync + 't;

pub(super) struct Solver<'a> {
    pub inquiry: Inquiry<'a>,
    /// `None` once all colorings have been met.
    placements: Option<Box<dyn Iterator<Item = Option<Problem>>>>,
    /// The colorings of the placement that was met last.
    branches: Option<Branches<'a>>,
    /// The file of the pawn whose color is in question, if any.
    pub focus: Option<File>,
    survivors: Vec<Survivor>,
    without_mate: usize,
    /// The steps taken to meet colorings.
    pub spent: u64,
}

impl<'a> Solver<'a> {
    pub fn new(query: &'a Query, options: Options, context: &'a Context<'a>) -> Solver<'a> {
        Solver {
            inquiry: Inquiry::new(query, options, context),
            placements: Some(candidates(query)),
            branches: None,
            focus: None,
            survivors: Vec::new(),
            without_mate: 0,
            spent: 0,
        }
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.survivors.iter().map(Survivor::board)
    }

    pub fn survivors(&self) -> usize {
        self.survivors.len()
    }

    /// One more than can be listed is enough to know that the list is cut.
    pub fn is_full(&self) -> bool {
        self.survivors.len() > self.inquiry.quota.colorings
    }

    pub fn wants_colorings(&self) -> bool {
        self.placements.is_some() && !self.is_full()
    }

    pub fn lists_all_colorings(&self) -> bool {
        self.placements.is_none() && !self.is_full()
    }

    /// Whether every coloring is refuted.
    pub fn is_empty(&self) -> bool {
        self.placements.is_none() && self.survivors.is_empty()
    }

    /// Takes one small step towards the next candidate.
    fn step(&mut self) -> Option<Problem> {
        if let Some(branches) = &mut self.branches {
            let before = branches.spent();
            let step = branches.step();
            self.spent += branches.spent() - before;
            match step {
                Some(Some(Branch::Candidate(coloring))) => {
                    self.spent += STEPS_FOR_A_CANDIDATE;
                    return Some(coloring);
                }
                Some(_) => return None,
                None => self.branches = None,
            }
        }
        self.spent += STEPS_FOR_A_PLACEMENT;
        let histories = self.inquiry.context.histories();
        match self.placements.as_mut()?.next() {
            Some(next) => {
                let branches = next.map(|it| Branches::with_histories(&it, histories));
                self.branches =
                    branches.map(|it| self.focus.into_iter().fold(it, Branches::starting_from));
            }
            None => self.placements = None,
        }
        None
    }

    /// Meets more colorings for about so many `steps`, in batches that grow while they keep falling.
    /// It calls `on_find` after each batch that leaves a new survivor.
    pub fn color(&mut self, steps: u64, on_find: impl Fn(&Solver)) {
        const LARGEST_BATCH: usize = 1024;
        const STEPS_BETWEEN_CLOCK_READINGS: u64 = 8_192;
        // A batch is tested before it is full, if candidates are slow to come.
        const STEPS_FOR_A_BATCH: u64 = 2_000_000;
        let end = self.spent.saturating_add(steps);
        let mut size = self.inquiry.quota.colorings.clamp(1, 16);
        while self.spent < end && self.wants_colorings() {
            let (mut batch, batch_end) = (Vec::new(), end.min(self.spent + STEPS_FOR_A_BATCH));
            while batch.len() < size && self.spent < batch_end && self.placements.is_some() {
                let readings = self.spent / STEPS_BETWEEN_CLOCK_READINGS;
                batch.extend(self.step());
                if self.spent / STEPS_BETWEEN_CLOCK_READINGS > readings && self.inquiry.is_over() {
                    break;
                }
            }
            let inquiry = &self.inquiry;
            let tested: Vec<_> =
                batch.into_par_iter().map(|it| Survivor::test(it, inquiry)).collect();
            if tested.len() == size && tested.iter().all(Result::is_err) {
                size = LARGEST_BATCH.min(size * 2);
                self.branches.iter_mut().for_each(Branches::move_on);
            }
            let has_find = tested.iter().any(Result::is_ok);
            for outcome in tested {
                match outcome {
                    Ok(survivor) => self.survivors.push(survivor),
                    Err(fall) => self.without_mate += usize::from(fall == Fall::MissesMate),
                }
            }
            if has_find {
                on_find(self);
            }
            if self.inquiry.is_over() {
                break;
            }
        }
        self.inquiry.quota =
            Quota::new(&self.inquiry.options, self.inquiry.query, self.survivors.len());
    }

    /// Works on the survivors that can be listed, and on the one that shows the list to be cut.
    pub fn refute(&mut self, round: u32) {
        let count = self.inquiry.quota.colorings + 1;
        self.work(count, &|it, inquiry| it.refute(round, inquiry), |_| ());
    }

    /// Whether a single coloring is left, which can then use all cores.
    pub fn is_lone(&self) -> bool {
        self.lists_all_colorings() && self.survivors.len() == 1
    }

    pub fn refute_and_prove(&mut self, round: u32) {
        self.work(1, &|it, inquiry| it.refute_and_prove(round, inquiry), |_| ());
    }

    pub fn refute_questions(&mut self, round: u32) {
        let count = self.inquiry.quota.colorings + 1;
        self.work(count, &|it, inquiry| it.refute_questions(round, inquiry), |_| ());
    }

    pub fn prove_questions(&mut self, round: u32, on_turn: impl Fn(&Solver)) {
        let count = self.inquiry.quota.proved_questions;
        self.work(count, &|it, inquiry| it.prove_questions(round, inquiry), on_turn);
    }

    /// Gives the first survivors a turn, and drops those that fall.
    fn work(&mut self, count: usize, turn: &Turn, on_turn: impl Fn(&Solver)) {
        let mut falls = Vec::new();
        self.take_turns(count.min(self.survivors.len()), &mut falls, turn, on_turn);
        self.drop_fallen(falls);
    }

    /// Where men are missing, each group of survivors may borrow games from those before it.
    pub fn prove(&mut self, round: u32, on_turn: impl Fn(&Solver)) {
        const GROUP: usize = 20;
        let count = self.survivors.len().min(self.inquiry.quota.proved_colorings);
        let size = if self.inquiry.query.missing.is_empty() { count } else { GROUP };
        let (mut games, mut falls) = (KnownGames::default(), Vec::new());
        while falls.len() < count && !self.inquiry.is_over() {
            let start = falls.len();
            let turn = |it: &mut Survivor, inquiry: &Inquiry| it.prove(round, &games, inquiry);
            self.take_turns(count.min(start + size), &mut falls, &turn, &on_turn);
            let group = &self.survivors[start..falls.len()];
            if falls.len() < count {
                group.iter().filter_map(Survivor::game).for_each(|game| games.add(game));
            }
        }
        self.drop_fallen(falls);
    }

    /// Gives a turn to the survivors up to `end` who have no outcome yet. For an observer they go
    /// as many at a time as there are cores, and he gets to see them until one has fallen.
    fn take_turns(
        &mut self,
        end: usize,
        falls: &mut Vec<Option<Fall>>,
        turn: &Turn,
        on_turn: impl Fn(&Solver),
    ) {
        let is_observed = self.inquiry.monitor().is_observed();
        let size = if is_observed { rayon::current_num_threads() } else { end };
        while falls.len() < end {
            let (inquiry, next) = (&self.inquiry, falls.len()..end.min(falls.len() + size));
            falls.par_extend(self.survivors[next].par_iter_mut().map(|it| turn(it, inquiry).err()));
            if is_observed && falls.iter().all(Option::is_none) {
                on_turn(self);
            }
        }
    }

    /// Takes the outcomes for the first survivors.
    fn drop_fallen(&mut self, falls: Vec<Option<Fall>>) {
        self.without_mate += falls.iter().filter(|&&fall| fall == Some(Fall::MissesMate)).count();
        if 2 * falls.iter().flatten().count() > falls.len() {
            self.branches.iter_mut().for_each(Branches::move_on);
        }
        let mut falls = falls.into_iter();
        self.survivors.retain(|_| falls.next().flatten().is_none());
    }

    /// The survivors in play, each with whether it is among the first `proved`, who get games.
    fn in_play(&self, proved: usize) -> impl Iterator<Item = (&Survivor, bool)> {
        let proved = if self.inquiry.options.prove { proved } else { 0 };
        let in_play = self.survivors.iter().take(self.inquiry.quota.colorings + 1).enumerate();
        in_play.map(move |(index, survivor)| (survivor, index < proved))
    }

    /// How many survivors another round might decide. The colorings not yet met count as one.
    fn open(&self) -> usize {
        let in_play = self.in_play(self.inquiry.quota.proved_colorings);
        in_play.filter(|(it, proves)| it.is_open(*proves, &self.inquiry)).count()
            + usize::from(self.wants_colorings())
    }

    pub fn has_questions(&self) -> bool {
        let mut in_play = self.in_play(self.inquiry.quota.proved_questions);
        in_play.any(|(it, proves)| it.has_questions(proves, &self.inquiry))
    }

    pub fn has_work(&self) -> bool {
        self.has_questions() || self.open() > 0
    }

    /// By how many rounds the open colorings have to lead, to get as much effort as all questions.
    pub fn head_start(&self) -> u32 {
        let in_play = self.in_play(self.inquiry.quota.proved_questions);
        let backlog: usize = in_play.map(|(it, proves)| it.backlog(proves, &self.inquiry)).sum();
        backlog.checked_div(FAILED_TRY * self.open()).and_then(usize::checked_ilog2).unwrap_or(0)
    }

    /// What is known so far. Only the men that a whole list settles are settled.
    pub fn solution(&self) -> Solution {
        let Inquiry { quota, options, query, .. } = &self.inquiry;
        let (mut cuts, mut complete) = (Vec::new(), self.lists_all_colorings());
        let report = |survivor: &Survivor| {
            let (coloring, is_complete) = survivor.report(&mut cuts, &self.inquiry);
            complete &= is_complete;
            coloring
        };
        let colorings: Vec<_> = self.survivors.iter().take(quota.colorings).map(report).collect();
        if self.is_full() {
            let is_at_max = quota.colorings == options.max;
            cuts.push(if is_at_max { Cut::MaxColorings } else { Cut::MemoryForColorings });
        }
        if options.prove && colorings.len() > quota.proved_questions {
            cuts.push(Cut::MemoryForGames);
        }
        if self.has_work() {
            cuts.push(self.inquiry.cause_of_haste());
        }
        cuts.sort_unstable();
        cuts.dedup();
        let settled = ByColor::from_fn(|color| {
            let is_certain = self.lists_all_colorings() && !colorings.is_empty();
            let men = if is_certain { query.problem.unknown } else { SquareSet::EMPTY };
            self.boards().fold(men, |men, board| men & board.by_color(color))
        });
        Solution {
            colorings,
            clusters: None,
            complete,
            lists_all_colorings: self.lists_all_colorings(),
            cuts,
            settled,
            without_mate: self.without_mate,
            blame: Vec::new(),
            variations: None,
            applies_dead_rule: self.inquiry.context.applies_dead_rule.load(Relaxed),
            query: (*query).clone(),
            hard_won: self.inquiry.hard_won(),
        }
    }
}
