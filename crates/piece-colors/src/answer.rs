//! One problem, worked through as the command line asks.

use std::time::{Duration, Instant};

use chess_core::retro::{
    Coloring, Explanation, Monitor, Options, Problem, Solution, Topic, Verdict, explain, solve,
};
use chess_core::{Color, SquareSet};

use crate::input::Entry;
use crate::progress::Progress;

/// An illegal position gets this long for its reason, even if refuting it used up the time.
const GRACE: Duration = Duration::from_millis(300);

/// All that is printed about a problem.
pub struct Answer {
    pub title: Option<String>,
    pub problem: Problem,
    pub options: Options,
    pub solution: Solution,
    /// What the user asked to have explained.
    pub topic: Option<Topic>,
    /// Present if there is a topic, or no coloring.
    pub explanation: Option<Explanation>,
    pub was_interrupted: bool,
}

impl Answer {
    pub fn find(entry: Entry, options: Options, topic: Option<Topic>, monitor: &Monitor) -> Answer {
        let Entry { problem, title } = entry;
        let (start, progress) = (Instant::now(), Progress::new(monitor));
        let mut search = options;
        if topic.is_some() {
            // A search for a game that is never found would leave no time to explain.
            search.time_limit -= options.time_limit / 4;
        }
        let mut solution = progress.of_search(|| solve(&problem, &search, monitor));
        let is_illegal = solution.verdict() == Verdict::None;
        let was_interrupted = monitor.is_stopped() && !is_illegal;
        solution.complete &= !was_interrupted;

        let explanation = if is_illegal { Some(Topic::Diagram) } else { topic }.map(|topic| {
            let left = options.time_limit.saturating_sub(start.elapsed());
            let time = if is_illegal { left.max(GRACE) } else { left };
            progress.of_explanation(|| explain(&problem, &solution, topic, time, monitor))
        });
        Answer { title, problem, options, solution, topic, explanation, was_interrupted }
    }

    /// The men whose color is not given.
    pub fn unknown(&self) -> SquareSet {
        let men = self.problem.board().occupied().into_iter();
        men.filter(|&man| self.problem.color_at(man).is_none()).collect()
    }

    /// The verdict in words that keep "proved" apart from "not refuted".
    pub fn verdict(&self) -> String {
        let Solution { colorings, complete, lists_all_colorings, .. } = &self.solution;
        let listed = colorings.len();
        let proved = colorings.iter().filter(|coloring| coloring.game.is_some()).count();
        let is_colored = self.unknown().is_empty();
        let found = match (listed, proved) {
            (0, _) if *complete && is_colored => "illegal: no game reaches this position".into(),
            (0, _) if *complete => "no coloring: no game reaches this diagram".into(),
            (0, _) => "no coloring found so far".into(),
            (1, 1) if is_colored => "legal, proved".into(),
            (1, 0) if is_colored => "not refuted, but not proved legal".into(),
            (1, 1) => "one coloring, proved".into(),
            (1, 0) => "one coloring, not refuted but not proved".into(),
            (_, 0) => format!("{listed} colorings, not refuted but not proved"),
            _ if proved == listed => format!("{listed} colorings, all proved"),
            _ => format!("{listed} colorings, {proved} proved and {} not refuted", listed - proved),
        };
        let max = self.options.max;
        let is_full = |coloring: &Coloring| coloring.last_moves.len() == max;
        let cut = match (*lists_all_colorings, self.was_interrupted) {
            _ if *complete => return found,
            (true, true) => "interrupted".to_string(),
            (false, true) => "interrupted, there may be more colorings".to_string(),
            (false, _) if listed == max => format!("--max {max}, there may be more colorings"),
            (false, _) => "out of time, there may be more colorings".to_string(),
            _ if colorings.iter().any(is_full) => format!("--max {max} cut the last moves short"),
            _ => "out of time, there may be more last moves".to_string(),
        };
        format!("incomplete ({cut}): {found}")
    }
}

/// The count of men and the turn, as under a printed diagram: `13+12, White to move`.
pub fn caption(coloring: &Coloring) -> String {
    let [white, black] = Color::ALL.map(|color| coloring.board.by_color(color).len());
    let turn = match coloring.turn {
        Some(turn) if coloring.is_turn_settled => format!("{turn:?} to move"),
        Some(turn) => format!("{turn:?} or perhaps {:?} to move", !turn),
        None => "turn not settled".to_string(),
    };
    format!("{white}+{black}, {turn}")
}
