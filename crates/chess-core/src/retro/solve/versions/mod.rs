//! The versions of a problem that differ in one man, and which of them are sound.
//!
//! There are a thousand or two, and most are cooked. So they borrow their games from each other, and
//! the search of each stops at two proved solutions. Only the promising ones get a second pass.

mod comparison;
mod soundness;

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use super::inquiry::Inquiry;
use super::known_games::KnownGames;
use super::options::Options;
use super::rounds::answer;
use crate::retro::model::{
    Change, Coloring, Cut, Game, Query, Solution, Soundness, Variation, Variations,
};
use crate::retro::refute::Context;
use crate::retro::work::Monitor;

/// Every version gets the rounds up to this one.
const FIRST_PASS: u32 = 1;
/// And up to this one if it may show a man to be idle, or if one game would make it sound.
const SECOND_PASS: u32 = 4;
/// A batch of versions is tested side by side, and only later ones borrow its games, so the number of
/// cores changes nothing. It has an eighth of those that are done, since the first ones all need the
/// same few games: starting with 32 takes 25% longer.
const FIRST_BATCH: usize = 4;
const DONE_FOR_EACH_IN_A_BATCH: usize = 8;

/// Answers a query, and then tries every change of one man: he is added, removed, moved to any
/// square, or given another kind or, where colors are given, the other color. What it finds is in
/// [`Solution::variations`], unless the query [has no versions](Query::has_versions).
///
/// The query itself gets up to a quarter of the time. Of the options, only the last moves are asked
/// of the versions too. It uses all cores, and the monitor's observer sees the list grow.
///
/// ```
/// use chess_core::retro::{vary, Change, Monitor, Options, Problem, Soundness};
/// use chess_core::SquareSet;
///
/// // G. Husserl, feenschach 1986, with a needless knight.
/// let problem = Problem::new("6KQ/8/6RK/8/6N1/8/8/8".parse().unwrap(), SquareSet::ALL).unwrap();
/// let solution = vary(&problem.into(), &Options::default(), &Monitor::default());
/// let variations = solution.variations.unwrap();
/// assert_eq!(variations.soundness, Soundness::Sound);
/// assert_eq!(variations.idle, SquareSet::of("g4".parse().unwrap()));
/// let lighter = &variations.sound[0];
/// assert!(matches!(lighter.change, Change::Remove(_)) && lighter.keeps == Some(0));
/// assert_eq!(lighter.coloring.board.to_string(), "6kQ/8/6RK/8/8/8/8/8");
/// ```
pub fn vary(query: &Query, options: &Options, monitor: &Monitor) -> Solution {
    if !query.has_versions() {
        return answer(query, options, monitor);
    }
    let context =
        Context::new(options.time_limit, monitor).with_seed(options.seed).without_shortening();
    let own = Options { time_limit: options.time_limit / 4, prove: true, ..*options };
    let original = answer(query, &own, monitor);
    let mut known = KnownGames::default();
    original.colorings.iter().flat_map(Coloring::games).for_each(|game| known.add(game));
    let (soundness, last_moves) = (soundness::of(&original), options.last_moves);
    let versions = Change::all(&query.problem).into_iter().sorted_by_key(|&it| precedence(it));
    let versions = versions.filter(|it| it.apply(query).is_some());
    let versions = versions.map(|it| (it, State::Open { is_promising: true })).collect_vec();
    let mut search = VersionSearch { original, soundness, versions, known, last_moves, context };
    // A list that is cut at one solution does not show the cook.
    let again = || soundness::test(&search.inquiry(query, FIRST_PASS), FIRST_PASS);
    if soundness == Soundness::Undecided && soundness::of(&again()) == Soundness::Cooked {
        search.soundness = Soundness::Cooked;
    }
    // The idle men come first, in case the time runs out.
    for is_removal in [true, false] {
        search.pass(is_removal, FIRST_PASS);
        search.pass(is_removal, SECOND_PASS);
    }
    monitor.report_versions(0);
    search.solution(search.context.is_over())
}

struct VersionSearch<'a> {
    original: Solution,
    /// That of the original.
    soundness: Soundness,
    versions: Vec<(Change, State)>,
    known: KnownGames,
    last_moves: usize,
    context: Context<'a>,
}

enum State {
    Open { is_promising: bool },
    Sound(Box<Variation>),
    Unsound,
}

/// Added men come first: their games serve for all who move, as any man can be captured. That saves
/// 28% of the time. The outer ranks come first, from which a pawn of either color can walk on: 10%.
fn precedence(change: Change) -> impl Ord {
    let square = change.after().map(|man| man.square);
    let from_edge = square.map(|it| it.rank().index().min(7 - it.rank().index()));
    (change.before().is_some(), from_edge, square)
}

impl VersionSearch<'_> {
    fn pass(&mut self, is_removal: bool, last_round: u32) {
        let is_due = |(change, state): &(Change, State)| {
            change.after().is_none() == is_removal
                && matches!(state, State::Open { is_promising: true })
        };
        let (due, monitor) =
            (self.versions.iter().positions(is_due).collect_vec(), self.context.deadline.monitor);
        let mut rest = &due[..];
        while !rest.is_empty() {
            monitor.report_versions(rest.len());
            let size = FIRST_BATCH.max((due.len() - rest.len()) / DONE_FOR_EACH_IN_A_BATCH);
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            let test =
                |&index: &usize| Some((index, self.test(self.versions[index].0, last_round)?));
            let tested: Vec<_> = batch.par_iter().with_max_len(1).filter_map(test).collect();
            for (index, (state, games)) in tested {
                self.versions[index].1 = state;
                games.iter().for_each(|game| self.known.add(game));
            }
            monitor.show(|| self.solution(true));
        }
    }

    /// What becomes of a version, and the games that it has got. `None` once the time is up.
    fn test(&self, change: Change, last_round: u32) -> Option<(State, Vec<Game>)> {
        let query = change.apply(&self.original.query).filter(|_| !self.context.is_over())?;
        let inquiry = self.inquiry(&query, last_round);
        if let Some(games) = soundness::known_cooks(&inquiry) {
            return Some((State::Unsound, games.into()));
        }
        let solution = soundness::test(&inquiry, last_round);
        let games = solution.colorings.iter().flat_map(Coloring::games).cloned().collect();
        Some((self.state(change, solution), games))
    }

    fn inquiry<'a>(&'a self, query: &'a Query, last_round: u32) -> Inquiry<'a> {
        // Of more candidates, two may be easier to prove.
        let (max, last_moves) = (2 * last_round as usize, self.last_moves);
        let options = Options { max, last_moves, settle: false, ..Options::default() };
        let mut inquiry = Inquiry::new(query, options, &self.context);
        inquiry.known_games = Some(&self.known);
        inquiry
    }

    fn state(&self, change: Change, mut solution: Solution) -> State {
        let coloring = match soundness::of(&solution) {
            Soundness::Sound => solution.colorings.swap_remove(0),
            Soundness::Cooked | Soundness::NoSolution => return State::Unsound,
            Soundness::Undecided => {
                let is_promising =
                    change.after().is_none() || soundness::lacks_only_a_game(&solution);
                return State::Open { is_promising };
            }
        };
        let (query, is_sound) = (solution.query, self.soundness == Soundness::Sound);
        let mut own = self.original.colorings.iter();
        let keeps = own.position(|it| comparison::keeps(&coloring, it, change, is_sound));
        let intention = self.original.query.intention.as_deref();
        let is_intended =
            intention.is_some_and(|it| comparison::is_intended(&coloring, it, change));
        let (_, colored_by_analysis) = comparison::what_colors(&query.problem, &coloring.board);
        let variation =
            Variation { change, query, coloring, keeps, is_intended, colored_by_analysis };
        State::Sound(Box::new(variation))
    }

    /// What is known so far. If it `is_late`, what is open is blamed on a limit.
    fn solution(&self, is_late: bool) -> Solution {
        let (mut sound, mut undecided) = (Vec::new(), Vec::new());
        for (change, state) in &self.versions {
            match state {
                State::Sound(variation) => sound.push((**variation).clone()),
                State::Open { .. } => undecided.push(*change),
                State::Unsound => {}
            }
        }
        sound.sort_by_key(rank);
        let sole = self.original.colorings.first().filter(|_| self.soundness == Soundness::Sound);
        let what_colors =
            |it: &Coloring| comparison::what_colors(&self.original.query.problem, &it.board);
        let (colored_by_check, colored_by_analysis) = sole.map(what_colors).unwrap_or_default();
        let idle = sound.iter().filter_map(|it| match it.change {
            Change::Remove(man) => sole.and(it.keeps).map(|_| man.square),
            _ => None,
        });
        let cut = if self.context.deadline.monitor.is_stopped() { Cut::Stopped } else { Cut::Time };
        let variations = Variations {
            soundness: self.soundness,
            count: self.versions.len(),
            cut: (is_late && !undecided.is_empty()).then_some(cut),
            idle: idle.collect(),
            sound,
            undecided,
            colored_by_check,
            colored_by_analysis,
        };
        Solution { variations: Some(variations), ..self.original.clone() }
    }
}

/// See [`Variations::sound`].
fn rank(it: &Variation) -> impl Ord + use<> {
    let (files, ranks) = match it.change {
        Change::Move(man, to) => man.square.distance(to),
        _ => (0, 0),
    };
    let (men, by_analysis) = (it.coloring.board.occupied().len(), it.colored_by_analysis.len());
    (!it.is_intended, it.keeps.is_none(), men, Reverse(by_analysis), files + ranks)
}
