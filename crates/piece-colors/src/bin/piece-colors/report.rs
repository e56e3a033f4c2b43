//! One problem, answered in all the forms that the command line asks for.

use std::time::Duration;

use chess_core::retro::{Options, Query, StepClock};
use piece_colors::output::svg::Figure;
use piece_colors::output::{brief, json, latex, pgn, text};
use piece_colors::{Answer, Entry};

use crate::arguments::Arguments;
use crate::progress::Progress;
use crate::reader::Problem;

/// An answer, ready to be written. What is not asked for is empty.
pub struct Rendered {
    /// What parts it from an answer before it.
    pub gap: &'static str,
    pub printed: String,
    pub pgn: String,
    pub figure: Option<Figure>,
    pub latex: String,
    pub remarks: Vec<String>,
}

impl Rendered {
    pub fn new(
        Problem { entry, place }: Problem,
        asked: &Arguments,
        progress: &Progress,
    ) -> Rendered {
        let (answer, letters) = (&answer(entry, asked, progress), asked.grammar().letters);
        let (gap, printed) = match (asked.json, asked.brief) {
            (true, _) => ("", json::line(answer) + "\n"),
            (_, true) => ("", brief::line(answer, letters) + "\n"),
            _ => ("\n\n", text::answer(answer, letters, asked.paint())),
        };
        let draw = if asked.no_solution { Figure::of_problem } else { Figure::new };
        let typeset = if asked.no_solution { latex::posed } else { latex::solved };
        let mut remarks = Vec::new();
        if asked.latex.is_some() && latex::is_respelled(answer) {
            let lack =
                "LaTeX's fonts lack some of its letters, which are romanized or given by number";
            remarks.push(format!("{place}: {lack}"));
        }
        if answer.was_interrupted {
            remarks.push(format!("interrupted: the answer to {place} is incomplete"));
        }
        Rendered {
            gap,
            printed,
            pgn: asked.pgn.as_ref().map_or(String::new(), |_| pgn::games(answer)),
            figure: asked.svg.as_ref().map(|_| draw(answer, letters)),
            latex: asked.latex.as_ref().map_or(String::new(), |_| typeset(answer, letters)),
            remarks,
        }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        let texts = self.printed.len() + self.pgn.len() + self.latex.len();
        texts + self.figure.as_ref().map_or(0, Figure::size)
    }
}

fn answer(entry: Entry, asked: &Arguments, progress: &Progress) -> Answer {
    let mut request = asked.request();
    if asked.steps.is_none() {
        request.options.time_limit -= time_to_print(&entry.query, &request.options);
    }
    progress.begin();
    let start = progress.monitor.now();
    let mut answer = Answer::search(entry, request, &progress.monitor);
    let spent = progress.monitor.now() - start;
    answer.steps = asked.steps.map(|_| StepClock::steps(spent));
    if asked.latex.is_some() || !asked.brief {
        progress.begin_explaining();
        answer.explain(spent, &progress.monitor);
    }
    answer
}

/// The part of the time limit that is kept for printing, in case the lists get as long as they may.
fn time_to_print(query: &Query, options: &Options) -> Duration {
    const SECONDS_A_MOVE: f64 = 2e-6;
    const MOVES_A_GAME: f64 = 200.0;
    const FACTS: f64 = 40.0;
    const FATES: f64 = 150.0;
    /// The engine's quotas of memory allow no longer lists.
    const MOST_SECONDS: f64 = 3.0;

    let max = options.max as f64;
    let colorings = if query.is_one_position() { 1.0 } else { max };
    let sequences = if options.last_moves > 0 || query.retracted().is_some() { max } else { 0.0 };
    let facts = f64::from(options.facts) * FACTS + f64::from(options.history) * FATES;
    let games = colorings * (1.0 + sequences + facts);
    let moves = games * (MOVES_A_GAME + 2.0 * options.last_moves as f64);
    // Finding an entry takes far longer than printing it.
    Duration::from_secs_f64(MOST_SECONDS.min(moves * SECONDS_A_MOVE)).min(options.time_limit / 8)
}
