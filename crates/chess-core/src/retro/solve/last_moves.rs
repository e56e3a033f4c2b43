//! The sequences of last moves of one coloring.

use itertools::Itertools;
use rayon::prelude::*;

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::life::narrowed;
use super::lines::{Lines, Order, track};
use super::question::{FAILED_TRY, Question};
use super::tempo_filter::TempoFilter;
use super::trial::{Trial, finish};
use crate::Color;
use crate::retro::model::{Coloring, Cut, Game, LastMove, LastMoves};

/// The nodes that a walk tests in round 0.
pub(super) const FIRST_TESTS: usize = 256;

/// Some moves taken back, newest first, and the node before them.
struct Ending {
    moves: Box<[LastMove]>,
    start: Claim,
    game: Option<Box<Game>>,
}

pub(super) struct Endings {
    /// For each side that may be to move, the lines that are not met yet.
    walks: Vec<(Color, Lines)>,
    /// Lines of full length that are not refuted.
    lines: Vec<Ending>,
    /// The turns of which lines were thrown away, when more colorings came to share the quota.
    cut_turns: Vec<Color>,
    /// The turns with a game that has too few moves for a line, and cannot be made longer.
    short_turns: Vec<Color>,
}

impl Endings {
    pub fn new(trial: &Trial, inquiry: &Inquiry) -> Endings {
        let walk = |end: &Claim| {
            (end.turn, Lines::new(&narrowed(&end.node(), inquiry.context), Order::Listed))
        };
        let walks = trial.claims.iter().map(walk).collect();
        let starts = trial.claims.iter().filter(|end| end.is_start(inquiry));
        let short_turns = starts.map(|end| end.turn).collect();
        Endings { walks, lines: Vec::new(), cut_turns: Vec::new(), short_turns }
    }

    /// One more than can be listed is enough to know that the list is cut.
    fn wants_lines(&self, inquiry: &Inquiry) -> bool {
        !self.walks.is_empty()
            && self.lines.len() <= inquiry.quota.lines
            && inquiry.quota.holds_a_line
    }

    /// How many of the newest moves of a line take the tracks on which the list breaks off. The
    /// walk goes track by track, so only those can have further uncaptures.
    fn cut_moves(&self, line: &Ending, listed: usize) -> usize {
        if self.cut_turns.contains(&line.turn()) {
            return line.moves.len();
        }
        let unlisted = self.lines.get(listed).map(|next| &next.moves[..]);
        let next = unlisted.or(self.walks.first().map(|(_, walk)| walk.moves()));
        let pairs = line.moves.iter().zip(next.unwrap_or_default());
        pairs.take_while(|(own, next)| track(own.mv) == track(next.mv)).count()
    }

    fn meet_lines(&mut self, round: u32, inquiry: &Inquiry) {
        let mut filter = TempoFilter::new(round);
        // Most nodes that the filter drops cost far less than a test.
        const FILTERINGS_PER_TEST: i64 = 16;
        let mut allowance = (FIRST_TESTS as i64 * FILTERINGS_PER_TEST) << round;
        while allowance > 0 && self.wants_lines(inquiry) && !inquiry.is_over() {
            let (turn, walk) = &mut self.walks[0];
            let Some(node) = walk.next(&inquiry.query.last) else {
                self.walks.remove(0);
                continue;
            };
            let depth = walk.moves().len();
            let is_inner = depth < inquiry.options.last_moves;
            if inquiry.options.last_moves > 1 && !filter.passes(&node, inquiry) {
                allowance -= 1;
                continue;
            }
            allowance -= FILTERINGS_PER_TEST;
            if is_inner && filter.advises_waiting() {
                walk.put_back();
                break;
            }
            if is_inner && filter.is_enough_for(&node) {
                walk.descend(&node, inquiry.context);
                continue;
            }
            match Claim::test(&node, depth, inquiry) {
                None => {}
                Some(start) if is_inner && start.is_start(inquiry) => self.short_turns.push(*turn),
                Some(_) if is_inner => walk.descend(&node, inquiry.context),
                Some(start) => {
                    self.lines.push(Ending { moves: walk.moves().into(), start, game: None })
                }
            }
        }
    }
}

impl Ending {
    fn turn(&self) -> Color {
        !self.moves[0].mover
    }
}

impl Question for Endings {
    /// Tests the open lines again, then looks for more.
    fn refute(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        self.walks.retain(|&(turn, _)| trial.allows(turn));
        self.cut_turns.retain(|&turn| trial.allows(turn));
        let retest = |line: Ending| {
            let start = trial.allows(line.turn()).then(|| line.start.retest(round, inquiry))??;
            Some(Ending { start, ..line })
        };
        self.lines = std::mem::take(&mut self.lines).into_par_iter().filter_map(retest).collect();
        for line in self.lines.drain(self.lines.len().min(inquiry.quota.lines + 1)..) {
            if !self.cut_turns.contains(&line.turn()) {
                self.cut_turns.push(line.turn());
            }
        }
        self.meet_lines(round, inquiry);
    }

    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        let listed = self.lines.par_iter_mut().take(inquiry.quota.proved_lines);
        listed.filter(|line| line.game.is_none()).for_each(|line| {
            let ending = line.moves.iter().rev().map(|last| last.mv).collect_vec();
            line.game =
                trial.game.clone().filter(|it| it.moves().ends_with(&ending)).or_else(|| {
                    let moves = [&line.start.prove(round, inquiry)?[..], &ending].concat();
                    finish(&trial.problem, moves, ending.len(), round, inquiry).map(Box::new)
                });
            line.start.suspect(inquiry);
            line.start.is_doubtful &= line.game.is_none();
        });
    }

    fn has_work(&self, proves: bool, inquiry: &Inquiry) -> bool {
        let mut listed = self.lines.iter().take(inquiry.quota.proved_lines);
        self.wants_lines(inquiry)
            || self.lines.iter().any(|line| line.start.is_doubtful)
            || (proves && listed.any(|line| line.game.is_none()))
    }

    /// Refuting the lines refutes the position too, so only their games keep it waiting.
    fn backlog(&self, proves: bool, inquiry: &Inquiry) -> usize {
        let listed = self.lines.iter().take(inquiry.quota.proved_lines);
        let failed = listed.filter(|line| line.game.is_none()).count();
        let unmet = inquiry.quota.proved_lines.saturating_sub(self.lines.len()).min(FIRST_TESTS);
        usize::from(proves) * (FAILED_TRY * failed + usize::from(self.wants_lines(inquiry)) * unmet)
    }

    fn allows(&self, turn: Color) -> bool {
        self.walks.iter().any(|&(own, _)| own == turn)
            || self.cut_turns.contains(&turn)
            || self.short_turns.contains(&turn)
            || self.lines.iter().any(|line| line.turn() == turn)
    }

    fn stands_for_trial(&self) -> bool {
        const FEW_LINES: usize = 8;
        self.walks.is_empty() && self.cut_turns.is_empty() && self.lines.len() <= FEW_LINES
    }

    fn game(&self) -> Option<&Game> {
        self.lines.iter().find_map(|line| line.game.as_deref())
    }

    fn report(&self, coloring: &mut Coloring, cuts: &mut Vec<Cut>, inquiry: &Inquiry) -> bool {
        let quota = inquiry.quota;
        let listed = &self.lines[..self.lines.len().min(quota.lines)];
        let entry = |line: &Ending| LastMoves {
            moves: line.moves.to_vec(),
            game: line.game.as_deref().cloned(),
            cut_moves: self.cut_moves(line, listed.len()),
        };
        coloring.last_moves = listed.iter().map(entry).collect();
        // A list that is cut may lack the last moves of the coloring's own game.
        if !inquiry.options.retroplay
            && inquiry.query.mate_in.is_none()
            && let Some(game) = listed.iter().find_map(|line| line.game.as_deref())
        {
            coloring.game = Some(game.clone());
        }
        let is_cut =
            self.lines.len() > quota.lines || !self.cut_turns.is_empty() || !quota.holds_a_line;
        if is_cut {
            let is_at_max = listed.len() == inquiry.options.max;
            cuts.push(if is_at_max { Cut::MaxLastMoves } else { Cut::MemoryForLastMoves });
        }
        if inquiry.options.prove && listed.len() > quota.proved_lines {
            cuts.push(Cut::MemoryForGames);
        }
        !is_cut && self.walks.is_empty()
    }
}
