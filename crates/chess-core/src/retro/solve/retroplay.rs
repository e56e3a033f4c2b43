//! The determined retro-play of one coloring.
//!
//! The lines that are not refuted form a tree, whose branches differ only in what they uncapture.
//! It grows by a level while all its newest moves take one track. More effort may refute all but
//! one track of a fork, and then it grows on.

use itertools::Itertools;
use rayon::prelude::*;

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::lines::{self, Track};
use super::question::Question;
use super::tempo_filter::TempoFilter;
use super::trial::{Trial, finish};
use crate::Color;
use crate::retro::model::{Coloring, Cut, Game, LastMove, RetroPlay};

/// With the cap on the length, this keeps a tree within its quota.
const MOST_ENTRIES: usize = 20_000;
const LONGEST: usize = 1_000;

struct Retracted {
    /// Its place in the level before.
    parent: usize,
    last: LastMove,
    start: Claim,
}

/// The retro-play for one side to move.
pub(super) struct RetroPlayTree {
    end: Claim,
    /// The newest moves first. The last level is the fork.
    levels: Vec<Vec<Retracted>>,
    /// The games for tracks of the fork.
    games: Vec<(Track, Game)>,
    is_too_big: bool,
    /// Whether a game may have had no earlier move.
    is_at_start: bool,
}

fn track(entry: &Retracted) -> Track {
    lines::track(entry.last.mv)
}

impl RetroPlayTree {
    pub fn new(end: Claim) -> RetroPlayTree {
        RetroPlayTree {
            end,
            levels: Vec::new(),
            games: Vec::new(),
            is_too_big: false,
            is_at_start: false,
        }
    }

    fn tips(&self) -> &[Retracted] {
        self.levels.last().map_or(&[], Vec::as_slice)
    }

    fn is_dead(&self) -> bool {
        self.levels.last().is_some_and(Vec::is_empty)
    }

    fn is_forked(&self) -> bool {
        !self.tips().iter().map(track).all_equal()
    }

    fn is_fork_proved(&self) -> bool {
        self.games.len() >= 2
    }

    fn can_grow(&self) -> bool {
        !self.is_forked() && !self.is_dead() && !self.is_too_big && !self.is_at_start
    }

    /// Adds a level, unless the game starts here or a limit is met.
    fn grow(&mut self, filter: &mut TempoFilter, inquiry: &Inquiry) {
        let ends: Vec<Claim> = match self.levels.last() {
            Some(tips) => tips.iter().map(|entry| entry.start).collect(),
            None => vec![self.end],
        };
        self.is_at_start = ends.iter().any(|end| end.is_start(inquiry));
        if self.is_at_start {
            return;
        }
        let retractions = ends.iter().enumerate().flat_map(|(parent, end)| {
            end.retractions(inquiry).map(move |(last, before)| (parent, last, before))
        });
        let space = MOST_ENTRIES - self.levels.iter().map(Vec::len).sum::<usize>();
        let mut candidates = retractions.take(space + 1).collect_vec();
        self.is_too_big = candidates.len() > space || self.levels.len() == LONGEST;
        if self.is_too_big {
            return;
        }
        candidates.retain(|(.., before)| filter.passes(before, inquiry));
        let depth = self.levels.len() + 1;
        let test = |(parent, last, before)| {
            let start = (!inquiry.is_over()).then(|| Claim::test(&before, depth, inquiry))??;
            Some(Retracted { parent, last, start })
        };
        let level = candidates.into_par_iter().filter_map(test).collect();
        if !inquiry.is_over() {
            self.levels.push(level);
            self.games.clear();
        }
    }

    /// The entries that lead to a tip, newest first.
    fn line<'a>(&'a self, tip: &'a Retracted) -> Vec<&'a Retracted> {
        let mut line = vec![tip];
        for level in self.levels.iter().rev().skip(1) {
            line.push(&level[line[line.len() - 1].parent]);
        }
        line.reverse();
        line
    }
}

impl Question for RetroPlayTree {
    fn refute(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        if !trial.allows(self.end.turn) {
            self.levels = vec![Vec::new()];
        }
        let mut filter = TempoFilter::new(round);
        while !self.is_fork_proved() && !inquiry.is_over() {
            if self.is_forked()
                && let Some(mut tips) = self.levels.pop()
            {
                tips.retain(|entry| {
                    !entry.start.is_doubtful || filter.passes(&entry.start.node(), inquiry)
                });
                // While the filter may still do it for all of them, tests of their own cost too much.
                let round = if filter.advises_waiting() { 0 } else { round };
                let retest = |entry: Retracted| {
                    Some(Retracted { start: entry.start.retest(round, inquiry)?, ..entry })
                };
                self.levels.push(tips.into_par_iter().filter_map(retest).collect());
            }
            if !self.can_grow() {
                break;
            }
            self.grow(&mut filter, inquiry);
        }
    }

    /// Tries a few tips of the fork, others in each round.
    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        const TRIES: usize = 6;
        if !self.is_forked() {
            return;
        }
        let tips = self.levels.last().map_or(&[][..], Vec::as_slice);
        let likeliest =
            tips.iter().sorted_by_key(|tip| (tip.start.is_doubtful, tip.last.mv.captured()));
        let skipped = if tips.len() > TRIES { round as usize * TRIES / 2 } else { 0 };
        for tip in likeliest.cycle().skip(skipped).take(TRIES.min(tips.len())) {
            if self.is_fork_proved() || self.games.iter().any(|(own, _)| *own == track(tip)) {
                continue;
            }
            let Some(mut moves) = tip.start.prove(round, inquiry) else { continue };
            moves.extend(self.line(tip).iter().rev().map(|entry| entry.last.mv));
            let game = finish(&trial.problem, moves, self.levels.len(), round, inquiry);
            self.games.extend(game.map(|game| (track(tip), game)));
        }
    }

    fn has_work(&self, proves: bool, _: &Inquiry) -> bool {
        let sure = self.tips().iter().filter(|tip| !tip.start.is_doubtful);
        let may_close =
            sure.map(track).all_equal() && self.tips().iter().any(|tip| tip.start.is_doubtful);
        self.can_grow() || (self.is_forked() && !self.is_fork_proved() && (proves || may_close))
    }

    fn allows(&self, turn: Color) -> bool {
        turn != self.end.turn || !self.is_dead()
    }

    fn game(&self) -> Option<&Game> {
        self.games.first().map(|(_, game)| game)
    }

    fn report(&self, coloring: &mut Coloring, cuts: &mut Vec<Cut>, _: &Inquiry) -> bool {
        if self.is_dead() {
            return true;
        }
        // An uncapture counts only while some tip descends from it.
        let (mut moves, mut living) = (Vec::new(), (0..self.tips().len()).collect_vec());
        for level in self.levels.iter().rev() {
            let entries = living.iter().map(|&index| &level[index]);
            moves.push(entries.clone().unique_by(|entry| entry.last.mv).collect_vec());
            living = entries.map(|entry| entry.parent).dedup().collect();
        }
        moves.reverse();
        let variants =
            |entries: Vec<&Retracted>| entries.iter().map(|entry| entry.last).collect_vec();
        let mut tips = moves.pop_if(|_| self.is_forked()).unwrap_or_default();
        tips.sort_by_key(|entry| track(entry));
        let tracks = tips.chunk_by(|a, b| track(a) == track(b));
        coloring.retroplay.push(RetroPlay {
            turn: self.end.turn,
            moves: moves.into_iter().map(variants).collect(),
            fork: tracks.map(|entries| variants(entries.to_vec())).collect(),
            is_fork_proved: self.is_fork_proved(),
            is_whole_game: self.is_at_start,
        });
        cuts.extend(self.is_too_big.then_some(Cut::MemoryForLastMoves));
        !self.is_too_big && !self.can_grow()
    }
}
