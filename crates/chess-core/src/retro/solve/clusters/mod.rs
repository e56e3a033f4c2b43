//! Illegal clusters: placements that are refuted, and have a game without any one man.
//!
//! The placements that look illegal come first, and most clusters are among those. All others then
//! wait for a game, to show that there are no more. Three added men make some 200,000, so nearly all
//! borrow theirs. Whatever gets none is a [`ClusterTrial`], and has its turn in every round.

mod cluster_trial;

use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use rayon::prelude::*;

use self::cluster_trial::ClusterTrial;
use super::inquiry::Inquiry;
use super::known_games::KnownGames;
use super::options::Options;
use super::placements::{count_placements, placements};
use super::trial::Trial;
use crate::retro::model::{Clusters, Cut, PackedBoard, Problem, Query, Solution, array};
use crate::retro::refute::Context;
use crate::retro::work::{Effort, LAST_ROUND, Phase};
use crate::{Board, Color, Role};

/// The placements that are met in round 0, and those that get a game. These only share out the time.
const FIRST_PLACEMENTS: u64 = 1 << 16;
const FIRST_GAMES: u64 = 1 << 12;
/// What a placement costs, besides its rules and its prover.
const STEPS_TO_MEET: u64 = 200;
const STEPS_TO_BORROW: u64 = 1_000;
/// So many placements are worked on side by side. With 256, the mates to borrow are less fresh, which
/// takes 7% longer.
const BATCH: usize = 64;
/// The same for trials. A list that is full is seen only between them.
const TRIALS_AT_ONCE: usize = 16;
/// 64 MB. Further placements are met, and stay open.
const MOST_WAITING: usize = 2_000_000;
/// While there are more, no further placement is met.
const MOST_TRIALS: usize = 5_000;

struct ClusterSearch<'a> {
    inquiry: Inquiry<'a>,
    effort: Effort<'a>,
    /// `None` once all have been met.
    unseen: Option<Box<dyn Iterator<Item = Option<Problem>>>>,
    most_unseen: u64,
    /// For their games, the next one last.
    waiting: Vec<PackedBoard>,
    known: KnownGames,
    trials: Vec<ClusterTrial>,
    /// All that is decided. It counts as open those that found no room to wait.
    decided: Clusters,
}

pub(super) fn answer(query: &Query, options: Options, context: &Context) -> Solution {
    let colorings = 1u64.checked_shl(query.problem.unknown.len() as u32).unwrap_or(u64::MAX);
    let mut search = ClusterSearch {
        inquiry: Inquiry::new(query, options, context),
        effort: Effort::new(u64::MAX, context.deadline),
        unseen: Some(Box::new(colored_placements(query))),
        most_unseen: count_placements(query).saturating_mul(colorings),
        waiting: Vec::new(),
        known: KnownGames::default(),
        trials: Vec::new(),
        decided: Clusters::default(),
    };
    for round in 0..=LAST_ROUND {
        search.meet(FIRST_PLACEMENTS << round);
        search.work_on_trials(round);
        if search.unseen.is_none() {
            search.find_games(FIRST_GAMES << round);
        }
        if !search.has_work() || search.is_over() {
            break;
        }
    }
    search.solution()
}

/// No rule may cut a branch here, since it is the illegal ones that are wanted.
fn colored_placements(query: &Query) -> impl Iterator<Item = Option<Problem>> + use<> {
    let unknown = query.problem.unknown;
    placements(query).flat_map(move |placement| {
        unknown.into_iter().powerset().map(move |black| {
            let board =
                black.iter().fold(placement?, |it, &man| it.supposing(man, Color::Black)).board;
            let has_two_kings = board.by_piece(Role::King.of(Color::Black)).len() == 1;
            has_two_kings.then_some(placement?.colored(board))
        })
    })
}

/// A pawn can walk on, so those who are least advanced get their games first. For two added pawns,
/// that saves nine tenths of the time.
fn pawn_steps(board: &Board) -> u8 {
    let pawns = board.men_on(board.by_role(Role::Pawn));
    pawns.map(|(square, pawn)| array::height(pawn.color(), square) as u8).sum()
}

impl ClusterSearch<'_> {
    /// One more than can be listed is enough to know that the list is cut.
    fn is_full(&self) -> bool {
        self.decided.proved().nth(self.inquiry.quota.proved_colorings).is_some()
    }

    fn is_over(&self) -> bool {
        self.is_full() || self.inquiry.is_over()
    }

    fn has_work(&self) -> bool {
        self.unseen.is_some() || !self.waiting.is_empty() || !self.trials.is_empty()
    }

    /// Tells of the progress, and whether a further batch of placements is welcome.
    fn goes_on(&self, phase: Phase) -> bool {
        self.inquiry.monitor().report(phase, self.waiting.len() + self.trials.len());
        self.trials.len() < MOST_TRIALS && !self.is_over()
    }

    fn meet(&mut self, count: u64) {
        for _ in 0..count / BATCH as u64 {
            let goes_on = self.goes_on(Phase::Coloring);
            let Some(unseen) = self.unseen.as_mut().filter(|_| goes_on) else { return };
            let ways = unseen.take(BATCH).collect_vec();
            self.most_unseen = self.most_unseen.saturating_sub(ways.len() as u64);
            self.spend(ways.len(), STEPS_TO_MEET);
            let inquiry = &self.inquiry;
            let test = |&it: &Problem| {
                ClusterTrial::if_illegal(it, inquiry).ok_or_else(|| PackedBoard::new(&it.board))
            };
            for outcome in ways.par_iter().flatten().map(test).collect::<Vec<_>>() {
                match outcome {
                    Ok(trial) => self.file(trial),
                    Err(_) if self.waiting.len() == MOST_WAITING => self.decided.open += 1,
                    Err(board) => self.waiting.push(board),
                }
            }
            if ways.len() < BATCH {
                (self.unseen, self.most_unseen) = (None, 0);
                self.waiting.sort_by_cached_key(|board| pawn_steps(&board.unpack()));
                self.waiting.reverse();
            }
        }
    }

    fn find_games(&mut self, count: u64) {
        for _ in 0..count / BATCH as u64 {
            if self.waiting.is_empty() || !self.goes_on(Phase::Proving) {
                return;
            }
            let batch = self.waiting.split_off(self.waiting.len().saturating_sub(BATCH));
            self.spend(batch.len(), STEPS_TO_BORROW);
            let (inquiry, known) = (&self.inquiry, &self.known);
            let borrow = |board: &PackedBoard| {
                let mut trial = Trial::untested(inquiry.query.problem.colored(board.unpack()));
                trial.borrow(known, inquiry);
                trial
            };
            for mut trial in batch.par_iter().rev().map(borrow).collect::<Vec<_>>() {
                if trial.game.is_none() && self.inquiry.is_over() {
                    self.waiting.push(PackedBoard::new(&trial.problem.board));
                    continue;
                }
                // It may borrow from one of this batch.
                trial.borrow(&self.known, &self.inquiry);
                let mut trial = ClusterTrial::new(trial);
                trial.work(0, &self.inquiry);
                self.file(trial);
            }
        }
    }

    fn work_on_trials(&mut self, round: u32) {
        let trials = std::mem::take(&mut self.trials).into_iter().chunks(TRIALS_AT_ONCE);
        for mut group in trials.into_iter().map(Vec::from_iter) {
            let inquiry = &self.inquiry;
            if !self.is_over() {
                group.par_iter_mut().for_each(|trial| trial.work(round, inquiry));
            }
            group.into_iter().for_each(|trial| self.file(trial));
        }
        self.inquiry.monitor().show(|| self.solution());
    }

    /// Counts the work that no rule or prover does. The time is looked at between batches.
    fn spend(&mut self, placements: usize, steps: u64) {
        (0..placements).for_each(|_| _ = self.effort.spend(steps));
    }

    fn file(&mut self, trial: ClusterTrial) {
        let Some(is_cluster) = trial.is_cluster() else { return self.trials.push(trial) };
        if is_cluster || self.inquiry.query.is_one_position() {
            self.decided.listed.push(trial.report());
        }
        match trial.whole.game {
            Some(game) => {
                self.decided.legal += 1;
                self.known.add(&game);
            }
            None => self.decided.with_illegal_removal += u64::from(!is_cluster),
        }
    }

    fn solution(&self) -> Solution {
        let Inquiry { query, quota, options, context, .. } = &self.inquiry;
        let (mut clusters, most) = (self.decided.clone(), quota.proved_colorings);
        let mut cuts = Vec::from_iter((clusters.open > 0).then_some(Cut::MemoryForColorings));
        if self.is_full() {
            cuts.push(if most == options.max { Cut::MaxColorings } else { Cut::MemoryForGames });
        } else if self.has_work() {
            cuts.push(self.inquiry.cause_of_haste());
        }
        let unlisted = clusters.listed.drain(most.min(clusters.listed.len())..).count();
        clusters.listed.extend(self.trials.iter().take(most).map(ClusterTrial::report));
        let met = unlisted + self.waiting.len() + self.trials.len();
        clusters.open = self.most_unseen.saturating_add(clusters.open + met as u64);
        Solution {
            colorings: Vec::new(),
            clusters: Some(clusters),
            complete: cuts.is_empty(),
            lists_all_colorings: cuts.is_empty(),
            cuts,
            settled: Default::default(),
            without_mate: 0,
            blame: Vec::new(),
            variations: None,
            applies_dead_rule: context.applies_dead_rule.load(Relaxed),
            query: (*query).clone(),
            hard_won: self.inquiry.hard_won(),
        }
    }
}
