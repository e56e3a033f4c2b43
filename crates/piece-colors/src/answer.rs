//! One problem, worked through as the user asks.

use std::time::Duration;

use chess_core::retro::words::Letters;
use chess_core::retro::{
    Contrast, Cook, Cut, Explanation, Monitor, Narrator, Options, Problem, Query, Release,
    Solution, Topic, Verdict, answer, contrast, cooks, explain, release, vary,
};

use crate::input::{Entry, Fault, Fields};

/// The reason for an illegal position gets this long, even if the search used up the time. So does
/// the other reading of a FEN.
const GRACE: Duration = Duration::from_millis(300);
/// What a fork that is never decided has to leave for the release, and a search for clusters for
/// their reasons.
const TIME_TO_TELL: Duration = Duration::from_secs(2);

/// What the user wants to know of each problem. Start from the default and set what differs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// How far to take the search.
    pub options: Options,
    /// What to explain. An illegal position is explained in any case.
    pub topic: Option<Topic>,
    /// Whether the text leaves out the entries of a cut list that get no board.
    pub abridges: bool,
    /// Whether to look for the sound versions of the problem too.
    pub vary: bool,
}

impl Request {
    /// Hands back an entry of which this can be asked.
    pub fn admit(&self, entry: Entry) -> Result<Entry, Fault> {
        let Options { prove, last_moves, facts, retroplay, history, .. } = self.options;
        let flags = [
            (!prove, "--no-proof"),
            (last_moves > 0, "--last-moves"),
            (facts, "--facts"),
            (history, "--history"),
            (retroplay, "--retroplay"),
        ];
        if let Some((_, flag)) = flags.iter().find(|it| it.0 && entry.query.asks_for_clusters()) {
            return Err(Fault::does_not_combine(flag, "cluster=yes"));
        }
        match self.topic {
            Some(Topic::Man(square))
                if !entry.query.occupied().contains(square)
                    && entry.query.missing().iter().all(|man| man.square != Some(square)) =>
            {
                Err(Fault::worded(|to| {
                    to.either(
                        format!("--why {square}: no man stands on {square}"),
                        format!("no man on {square} can be explained"),
                    )
                }))
            }
            _ if self.options.last_moves > 0 && entry.query.retracted().is_some() => Err(
                Fault::between("retract=", "lists its own last moves; drop it, or", "--last-moves"),
            ),
            _ if self.vary && !entry.query.has_versions() => {
                Err(Fault::worded(|to| to.term("--vary") + " takes no rebus and no cluster"))
            }
            _ => Ok(entry),
        }
    }
}

/// All that is known about a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The comment on the problem's line.
    pub title: Option<String>,
    /// The diagram and its givens.
    pub query: Query,
    /// The diagram of the query.
    pub problem: Problem,
    /// What was asked.
    pub request: Request,
    /// What was found.
    pub solution: Solution,
    /// Present after [`Answer::explain`] if there is a topic, or no coloring.
    pub explanation: Option<Explanation>,
    /// Present after [`Answer::explain`] for a tight position with a game, if the retro-play or all
    /// reasons are asked for.
    pub release: Option<Release>,
    /// After [`Answer::explain`], how each of several solutions is released.
    pub cooks: Vec<Cook>,
    /// Whether the monitor stopped the search.
    pub was_interrupted: bool,
    /// Present if the other reading of the FEN's fields is shown to change the answer.
    pub other_reading: Option<OtherReading>,
    /// The steps that the search took, if the caller has counted them.
    pub steps: Option<u64>,
    /// Whether its line was read with a FEN at its word.
    pub(crate) is_colored: bool,
}

/// What the line would answer if its FEN did end in `0 1`, or did not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OtherReading {
    /// What to type after the placement.
    pub fields: Fields,
    /// What changes.
    pub contrast: Contrast,
}

impl Answer {
    /// Solves the problem. [`Answer::explain`] comes next.
    pub fn search(entry: Entry, request: Request, monitor: &Monitor) -> Answer {
        let mut options = request.options;
        if request.topic.is_some() {
            // A search for a game that is never found would leave no time to explain.
            options.time_limit -= options.time_limit / 4;
        } else if (options.retroplay && options.prove) || entry.query.asks_for_clusters() {
            options.time_limit -= TIME_TO_TELL.min(options.time_limit / 8);
        }
        let start = monitor.now();
        let search = if request.vary { vary } else { answer };
        let solution = search(&entry.query, &options, monitor);
        let was_stopped = monitor.is_stopped();

        let left = options.time_limit.saturating_sub(monitor.now().saturating_sub(start));
        options.time_limit = left.max(GRACE.min(options.time_limit));
        let other_reading = entry.reread.as_ref().and_then(|&(fields, ref query)| {
            Some(OtherReading { fields, contrast: contrast(&solution, query, &options, monitor)? })
        });
        Answer { other_reading, ..Answer::new(entry, request, solution, was_stopped) }
    }

    /// Wraps what a search has found, whether or not it `was_stopped` there.
    pub fn new(
        entry: Entry,
        request: Request,
        mut solution: Solution,
        was_stopped: bool,
    ) -> Answer {
        let Entry { query, title, is_colored, .. } = entry;
        let problem = query.problem;
        let was_interrupted = was_stopped && solution.verdict() != Verdict::None;
        solution.complete &= !was_interrupted;
        if was_interrupted && !solution.cuts.contains(&Cut::Stopped) {
            solution.cuts.push(Cut::Stopped);
        }
        Answer {
            title,
            query,
            problem,
            request,
            solution,
            explanation: None,
            release: None,
            cooks: Vec::new(),
            was_interrupted,
            other_reading: None,
            steps: None,
            is_colored,
        }
    }

    /// Adds the release, the cooks and the explanation, if they are due, within the time that the search has
    /// not `spent`.
    pub fn explain(&mut self, spent: Duration, monitor: &Monitor) {
        let (start, left) = (monitor.now(), self.request.options.time_limit.saturating_sub(spent));
        if self.request.options.retroplay || self.request.topic == Some(Topic::Answer) {
            self.release = release(&self.solution, left, monitor);
        }
        // A release is told already, and has to stay that of the game.
        if self.release.is_none() {
            self.cooks = cooks(&mut self.solution, left, monitor);
        }
        let left = left.saturating_sub(monitor.now().saturating_sub(start));
        // Whoever wants no games is after quick verdicts.
        let unasked = if self.request.options.prove { Topic::Diagram } else { Topic::Outline };
        let is_illegal = self.solution.verdict() == Verdict::None || self.query.asks_for_clusters();
        let (topic, time) = match is_illegal {
            true => (self.request.topic.or(Some(unasked)), left.max(GRACE)),
            false => (self.request.topic, left),
        };
        self.explanation =
            topic.map(|topic| explain(&self.problem, &self.solution, topic, time, monitor));
    }

    /// How the coloring with this `index` is released, or each of its last moves.
    pub(crate) fn cooks_of(&self, index: usize) -> impl Iterator<Item = &Cook> + Clone {
        let own = self.cooks.iter().filter(move |it| it.coloring == index);
        // Nobody asks who took whom in a few of very many colorings.
        own.filter(|it| it.release.length > 0 || self.solution.lists_all_colorings)
    }

    /// What tells the explanation, if there is one.
    pub fn narrator(&self, letters: Letters) -> Option<Narrator<'_>> {
        Some(Narrator::new(&self.solution, self.explanation.as_ref()?, letters))
    }
}
