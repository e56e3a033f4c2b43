//! The sequences of last moves of one coloring: all, or in a retractor those that lead to the mate.

use itertools::Itertools;
use rayon::prelude::*;

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::life::narrowed;
use super::lines::{Lines, Order, track};
use super::mates::{Attack, lists_all_solutions};
use super::question::{FAILED_TRY, Question};
use super::retractor;
use super::tempo_filter::TempoFilter;
use super::trial::{Trial, finish};
use crate::Color;
use crate::retro::model::{Coloring, Cut, Game, LastMove, LastMoves, Problem};
use crate::retro::refute;

/// The nodes that a walk tests in round 0.
pub(super) const FIRST_TESTS: usize = 256;

/// Some moves taken back, newest first, and the node before them.
struct Ending {
    moves: Box<[LastMove]>,
    start: Claim,
    /// In a retractor. Its trials take over the work on the start.
    mate: Option<Box<Attack>>,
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
        let starts = starts.filter(|_| inquiry.asks_last_moves());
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

    fn meet_lines(&mut self, diagram: &Problem, round: u32, inquiry: &Inquiry) {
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
            // Few lines have the mate, so the rules wait for one that does.
            if let Some(length) = inquiry.query.retracted() {
                allowance -= 1;
                if depth < length {
                    if refute::count(&node.to_problem()).is_ok() {
                        walk.descend(&node, inquiry.context);
                    }
                } else if let Some((start, mate)) = retractor::test(diagram, walk, &node, inquiry) {
                    let (moves, mate) = (walk.moves().into(), Some(Box::new(mate)));
                    self.lines.push(Ending { moves, start, mate, game: None });
                }
                continue;
            }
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
                Some(start) => self.lines.push(Ending {
                    moves: walk.moves().into(),
                    start,
                    mate: None,
                    game: None,
                }),
            }
        }
    }
}

impl Ending {
    fn turn(&self) -> Color {
        !self.moves[0].mover
    }

    fn has_mate(&self) -> bool {
        self.mate.as_ref().is_none_or(|mate| mate.outlook.is_some())
    }

    fn has_work(&self, proves: bool) -> bool {
        (proves && self.game.is_none())
            || self.mate.as_ref().map_or(self.start.is_doubtful, |mate| mate.has_work(false))
    }

    fn retest(mut self, round: u32, inquiry: &Inquiry) -> Option<Ending> {
        match &mut self.mate {
            Some(mate) => mate.refute(round, &inquiry.earlier(self.moves.len())),
            None => self.start = self.start.retest(round, inquiry)?,
        }
        self.has_mate().then_some(self)
    }

    /// A game that ends in its moves. While the keys of its mate are open, none counts.
    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) -> Option<Box<Game>> {
        let ending = self.moves.iter().rev().map(|last| last.mv).collect_vec();
        let opening = match (&mut self.mate, &trial.game) {
            (Some(mate), _) => {
                mate.prove(round, &inquiry.earlier(ending.len()));
                mate.game().filter(|_| !mate.is_open())?.moves().to_vec()
            }
            (None, Some(game)) if game.moves().ends_with(&ending) => return Some(game.clone()),
            (None, _) => self.start.prove(round, inquiry)?,
        };
        let moves = [&opening[..], &ending].concat();
        finish(&trial.problem, moves, ending.len(), round, inquiry).map(Box::new)
    }
}

impl Question for Endings {
    /// Tests the open lines again, then looks for more.
    fn refute(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        self.walks.retain(|&(turn, _)| trial.allows(turn));
        self.cut_turns.retain(|&turn| trial.allows(turn));
        let retest =
            |line: Ending| trial.allows(line.turn()).then(|| line.retest(round, inquiry))?;
        self.lines = std::mem::take(&mut self.lines).into_par_iter().filter_map(retest).collect();
        for line in self.lines.drain(self.lines.len().min(inquiry.quota.lines + 1)..) {
            if !self.cut_turns.contains(&line.turn()) {
                self.cut_turns.push(line.turn());
            }
        }
        self.meet_lines(&trial.problem, round, inquiry);
    }

    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        let listed = self.lines.par_iter_mut().take(inquiry.quota.proved_lines);
        listed.filter(|line| line.game.is_none()).for_each(|line| {
            line.game = line.prove(trial, round, inquiry);
            line.start.suspect(inquiry);
            line.start.is_doubtful &= line.game.is_none();
        });
        self.lines.retain(Ending::has_mate);
    }

    fn has_work(&self, proves: bool, inquiry: &Inquiry) -> bool {
        let (mut lines, proved) = (self.lines.iter().enumerate(), inquiry.quota.proved_lines);
        self.wants_lines(inquiry) || lines.any(|(index, it)| it.has_work(proves && index < proved))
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
            mate: line.mate.as_ref().and_then(|mate| mate.outlook.clone()),
        };
        coloring.last_moves = listed.iter().map(entry).collect();
        // A list that is cut may lack the last moves of the coloring's own game, and a retractor
        // is proved only by one of its solutions.
        let game = listed.iter().find_map(|line| line.game.as_deref());
        let is_retractor = inquiry.query.retracted().is_some();
        let is_plain = !inquiry.options.retroplay && inquiry.query.stipulation.is_none();
        if is_retractor || (is_plain && game.is_some()) {
            coloring.game = game.cloned();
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
        // A retraction is listed by its keys, so those that the time leaves open are left out.
        let lacks_keys =
            coloring.has_undecided_mate() && self.has_work(inquiry.options.prove, inquiry);
        let lists_all_play =
            !is_retractor || (lists_all_solutions(coloring, cuts, inquiry) && !lacks_keys);
        lists_all_play && !is_cut && self.walks.is_empty()
    }
}
