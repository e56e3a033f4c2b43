//! The versions of a problem that differ in one man, and which of them are sound.
//!
//! There are a thousand or two, and most are cooked. So each first tries the games of its [`kin`],
//! and its own search stops at two proved solutions. Only the promising ones get a second pass.

mod comparison;
mod kin;
mod soundness;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rayon::prelude::*;

use self::kin::KinGames;
use super::inquiry::Inquiry;
use super::options::Options;
use super::rounds::answer;
use crate::SquareSet;
use crate::retro::model::{
    Change, Coloring, Cut, Query, ShownMan, Solution, Soundness, Variation, Variations,
};
use crate::retro::refute::Context;
use crate::retro::work::Monitor;

/// Every version gets the rounds up to this one.
const FIRST_PASS: u32 = 1;
/// And up to this one if it may show a man to be idle, or if one game would make it sound.
const SECOND_PASS: u32 = 4;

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
    let versions =
        Change::all(&query.problem).into_iter().filter_map(|it| Some((it, it.apply(query)?)));
    let versions = versions.collect_vec();
    let states = Mutex::new(versions.iter().map(|_| State::Open { is_promising: true }).collect());
    let search =
        VersionSearch { original, versions, states, last_moves: options.last_moves, context };
    // The idle men come first, in case the time runs out.
    let removals = search.versions.partition_point(|(it, _)| matches!(it, Change::Remove(_)));
    for versions in [0..removals, removals..search.versions.len()] {
        search.pass(versions.clone(), FIRST_PASS);
        search.pass(versions, SECOND_PASS);
    }
    monitor.report_versions(0);
    search.solution(search.context.is_over())
}

struct VersionSearch<'a> {
    original: Solution,
    versions: Vec<(Change, Query)>,
    /// One for each version.
    states: Mutex<Vec<State>>,
    last_moves: usize,
    context: Context<'a>,
}

enum State {
    Open { is_promising: bool },
    Sound(Box<Variation>),
    Unsound,
}

impl VersionSearch<'_> {
    fn states(&self) -> MutexGuard<'_, Vec<State>> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pass(&self, versions: Range<usize>, last_round: u32) {
        let is_due = |state: &State| matches!(state, State::Open { is_promising: true });
        let due =
            self.states().iter().positions(is_due).filter(|it| versions.contains(it)).collect_vec();
        // Of more candidates, two may be easier to prove.
        let (is_first, max) = (last_round == FIRST_PASS, 2 * last_round as usize);
        let monitor = self.context.deadline.monitor;
        monitor.report_versions(due.len());
        let options =
            Options { max, last_moves: self.last_moves, settle: false, ..Options::default() };
        // Whoever is left for the second pass has found no game to borrow.
        let families = due.chunk_by(|&one, &other| is_first && self.are_kin(one, other));
        families.par_bridge().for_each(|family| {
            let mut games = KinGames::default();
            if let Change::Move(man, _) = self.versions[family[0]].0 {
                games.add(&self.original, man.square);
            }
            for &index in family.iter().take_while(|_| !self.context.is_over()) {
                let state = self.test(index, options, last_round, &mut games);
                let mut states = self.states();
                states[index] = state;
                monitor.report_versions(monitor.versions_left() - 1);
            }
            monitor.show(|| self.solution(true));
        });
    }

    fn test(&self, index: usize, options: Options, last_round: u32, games: &mut KinGames) -> State {
        let (change, query) = &self.versions[index];
        let (square, context) = (change.after().map(|man| man.square), &self.context);
        if square.is_some_and(|it| games.cook(it, &Inquiry::new(query, options, context))) {
            return State::Unsound;
        }
        let solution = soundness::test(query, options, last_round, &games.all(), context);
        square.into_iter().for_each(|square| games.add(&solution, square));
        self.state(index, solution)
    }

    /// Whether two versions differ only in where one man stands.
    fn are_kin(&self, one: usize, other: usize) -> bool {
        match [one, other].map(|index| self.versions[index].0) {
            [Change::Move(man, _), Change::Move(same, _)] => man == same,
            [Change::Add(man), Change::Add(like)] => {
                (man.role, man.color) == (like.role, like.color)
            }
            _ => false,
        }
    }

    fn state(&self, index: usize, mut solution: Solution) -> State {
        let (change, query) = self.versions[index].clone();
        let coloring = match soundness::of(&solution) {
            Soundness::Sound => solution.colorings.swap_remove(0),
            Soundness::Cooked | Soundness::NoSolution => return State::Unsound,
            Soundness::Undecided => {
                let is_removal = matches!(change, Change::Remove(_));
                return State::Open {
                    is_promising: is_removal || soundness::lacks_only_a_game(&solution),
                };
            }
        };
        let is_sound = soundness::of(&self.original) == Soundness::Sound;
        let mut own = self.original.colorings.iter();
        let keeps = own.position(|it| comparison::keeps(&coloring, it, change, is_sound));
        let intention = self.original.query.intention.as_deref();
        let is_intended =
            intention.is_some_and(|it| comparison::is_intended(&coloring, it, change));
        let (_, colored_by_analysis) = colored(&query, &coloring);
        State::Sound(Box::new(Variation {
            change,
            query,
            coloring,
            keeps,
            is_intended,
            colored_by_analysis,
        }))
    }

    /// What is known so far. If it `is_late`, what is open is blamed on a limit.
    fn solution(&self, is_late: bool) -> Solution {
        let (mut sound, mut undecided) = (Vec::new(), Vec::new());
        for (state, &(change, _)) in self.states().iter().zip(&self.versions) {
            match state {
                State::Sound(variation) => sound.push((**variation).clone()),
                State::Open { .. } => undecided.push(change),
                State::Unsound => {}
            }
        }
        sound.sort_by_key(rank);
        let soundness = soundness::of(&self.original);
        let sole = self.original.colorings.first().filter(|_| soundness == Soundness::Sound);
        let (colored_by_check, colored_by_analysis) =
            sole.map(|it| colored(&self.original.query, it)).unwrap_or_default();
        let idle = sound.iter().filter_map(|it| match it.change {
            Change::Remove(man) => sole.and(it.keeps).map(|_| man.square),
            _ => None,
        });
        let cut = if self.context.deadline.monitor.is_stopped() { Cut::Stopped } else { Cut::Time };
        let variations = Variations {
            soundness,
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

/// The men who get their color from a check, and the others who have to get one.
fn colored(query: &Query, solution: &Coloring) -> (SquareSet, SquareSet) {
    let by_check = comparison::colored_by_check(&query.problem, &solution.board);
    (by_check, query.problem.unknown - by_check)
}

/// See [`Variations::sound`].
fn rank(it: &Variation) -> impl Ord + use<> {
    let distance = match it.change {
        Change::Move(ShownMan { square: from, .. }, to) => {
            let files = from.file().index().abs_diff(to.file().index());
            files + from.rank().index().abs_diff(to.rank().index())
        }
        _ => 0,
    };
    let men = it.coloring.board.occupied().len();
    (!it.is_intended, it.keeps.is_none(), men, Reverse(it.colored_by_analysis.len()), distance)
}
