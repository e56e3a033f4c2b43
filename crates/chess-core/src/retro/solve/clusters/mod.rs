//! Illegal clusters: placements that are refuted, and have a game without any one man.
//!
//! A glance at every placement comes first. It finds most clusters, since few placements look
//! illegal. All others then wait for a game, to show that there are no more. Three added men make
//! some 200,000, so nearly all borrow theirs from the [`lenders`]. Whatever gets none is a
//! [`suspect`], and has its turn in every round.

mod lenders;
mod suspect;

use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use rayon::prelude::*;

use self::lenders::Lenders;
use self::suspect::Suspect;
use super::inquiry::Inquiry;
use super::options::Options;
use super::placements::{count_placements, placements};
use super::trial::Trial;
use crate::retro::model::{Clusters, Cut, PackedBoard, Problem, Query, Solution};
use crate::retro::refute::Context;
use crate::retro::work::{Effort, LAST_ROUND, Phase};
use crate::{Color, Role};

/// The placements that get a glance in round 0, and those that get a game.
const FIRST_GLANCES: u64 = 1 << 16;
const FIRST_GAMES: u64 = 1 << 12;
const STEPS_FOR_A_GLANCE: u64 = 200;
const STEPS_TO_BORROW: u64 = 1_000;
/// So many placements, or suspects, are worked on side by side.
const BATCH: usize = 256;
const SUSPECTS_AT_ONCE: usize = 16;
/// 64 MB. Further placements get their glance, and stay open.
const MOST_WAITING: usize = 2_000_000;
/// While there are more, no further placement is met.
const MOST_SUSPECTS: usize = 5_000;

struct ClusterSearch<'a> {
    inquiry: Inquiry<'a>,
    effort: Effort<'a>,
    /// `None` once all have had their glance.
    unseen: Option<Box<dyn Iterator<Item = Option<Problem>>>>,
    most_unseen: u64,
    /// For their games, the next one last.
    waiting: Vec<PackedBoard>,
    lenders: Lenders,
    suspects: Vec<Suspect>,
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
        lenders: Lenders::new(query.occupied()),
        suspects: Vec::new(),
        decided: Clusters::default(),
    };
    for round in 0..=LAST_ROUND {
        search.glance(FIRST_GLANCES << round);
        search.try_suspects(round);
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

impl ClusterSearch<'_> {
    /// One more than can be listed is enough to know that the list is cut.
    fn is_full(&self) -> bool {
        self.decided.proved().nth(self.inquiry.quota.proved_colorings).is_some()
    }

    fn is_over(&self) -> bool {
        self.is_full() || self.inquiry.is_over()
    }

    fn has_work(&self) -> bool {
        self.unseen.is_some() || !self.waiting.is_empty() || !self.suspects.is_empty()
    }

    /// Tells of the progress, and whether a further batch of placements is welcome.
    fn goes_on(&self, phase: Phase) -> bool {
        self.inquiry.monitor().report(phase, self.waiting.len() + self.suspects.len());
        self.suspects.len() < MOST_SUSPECTS && !self.is_over()
    }

    fn glance(&mut self, count: u64) {
        for _ in 0..count / BATCH as u64 {
            let goes_on = self.goes_on(Phase::Coloring);
            let Some(unseen) = self.unseen.as_mut().filter(|_| goes_on) else { return };
            let ways = unseen.take(BATCH).collect_vec();
            self.most_unseen = self.most_unseen.saturating_sub(ways.len() as u64);
            self.spend(ways.len(), STEPS_FOR_A_GLANCE);
            let inquiry = &self.inquiry;
            let glance = |&it: &Problem| {
                Suspect::at_a_glance(it, inquiry).ok_or_else(|| PackedBoard::new(&it.board))
            };
            for outcome in ways.par_iter().flatten().map(glance).collect::<Vec<_>>() {
                match outcome {
                    Ok(suspect) => self.file(suspect),
                    Err(_) if self.waiting.len() == MOST_WAITING => self.decided.open += 1,
                    Err(board) => self.waiting.push(board),
                }
            }
            if ways.len() < BATCH {
                (self.unseen, self.most_unseen) = (None, 0);
                self.waiting.sort_by_cached_key(|board| lenders::precedence(&board.unpack()));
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
            let (inquiry, lenders) = (&self.inquiry, &self.lenders);
            let borrow = |board: &PackedBoard| {
                let mut trial = Trial::untested(inquiry.query.problem.colored(board.unpack()));
                trial.borrow(&lenders.near(&trial.problem.board), inquiry);
                trial
            };
            for mut trial in batch.par_iter().rev().map(borrow).collect::<Vec<_>>() {
                if trial.game.is_none() && self.inquiry.is_over() {
                    self.waiting.push(PackedBoard::new(&trial.problem.board));
                    continue;
                }
                // One of this batch may have become its lender.
                trial.borrow(&self.lenders.near(&trial.problem.board), &self.inquiry);
                let mut suspect = Suspect::new(trial);
                suspect.work(0, &self.inquiry);
                self.file(suspect);
            }
        }
    }

    fn try_suspects(&mut self, round: u32) {
        let suspects = std::mem::take(&mut self.suspects).into_iter().chunks(SUSPECTS_AT_ONCE);
        for mut group in suspects.into_iter().map(Vec::from_iter) {
            let inquiry = &self.inquiry;
            if !self.is_over() {
                group.par_iter_mut().for_each(|suspect| suspect.work(round, inquiry));
            }
            group.into_iter().for_each(|suspect| self.file(suspect));
        }
        self.inquiry.monitor().show(|| self.solution());
    }

    /// Counts the work that no rule or prover does. The time is looked at between batches.
    fn spend(&mut self, placements: usize, steps: u64) {
        (0..placements).for_each(|_| _ = self.effort.spend(steps));
    }

    fn file(&mut self, suspect: Suspect) {
        let Some(is_cluster) = suspect.is_cluster() else { return self.suspects.push(suspect) };
        if is_cluster || self.inquiry.query.is_one_position() {
            self.decided.listed.push(suspect.report());
        }
        match suspect.whole.game {
            Some(game) => {
                self.decided.legal += 1;
                self.lenders.add(*game);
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
        clusters.listed.extend(self.suspects.iter().take(most).map(Suspect::report));
        let met = unlisted + self.waiting.len() + self.suspects.len();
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
