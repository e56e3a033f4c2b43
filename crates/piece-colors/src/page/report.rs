//! An answer as the page shows it. The sentences are those of the text output.

use chess_core::Color;
use chess_core::retro::Verdict;
use chess_core::retro::words::{self, Letters};
use serde::Serialize;

use super::men::{Men, names};
use super::notice::Notice;
use super::paragraph::Paragraph;
use super::query::Query;
use super::solution::Solution;
use super::standing::Standing;
use super::versions::Versions;

use crate::answer::Answer;
use crate::output::text::Paint;
use crate::output::{json, latex, pgn, svg, text};
use crate::summary;
use crate::terms::Audience;

// More would make the page stall. The files have all.
const MOST_SOLUTIONS: usize = 100;
/// Single moves in the lists of last moves: for one solution, and for all.
const MOST_MOVES: usize = 2_000;
const MOST_MOVES_IN_ALL: usize = 30_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    title: Option<String>,
    question: String,
    verdict: String,
    notices: Vec<Notice>,
    standing: Standing,
    diagram: Men,
    settled: Vec<String>,
    unsettled: Vec<String>,
    /// What holds for all solutions, listed or not.
    notes: Vec<Paragraph>,
    solutions: Vec<Solution>,
    solutions_left_out: usize,
    steps: Vec<Paragraph>,
    /// Whether reasons are due, and have not been looked for yet.
    awaits_reasons: bool,
    remark: Option<String>,
    versions: Option<Versions>,
    files: Files,
}

/// What the program would print or write.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Files {
    svg: String,
    print: String,
    tex: String,
    pgn: String,
    txt: String,
    json: String,
}

impl Report {
    pub fn new(answer: &Answer, query: &Query) -> Report {
        let (solution, letters) = (&answer.solution, query.letters());
        let tests = solution.clusters.as_ref().map_or(&[][..], |it| &it.listed);
        let count = solution.colorings.len() + tests.len();
        let moves = MOST_MOVES.min(MOST_MOVES_IN_ALL / count.clamp(1, MOST_SOLUTIONS));
        let colorings =
            (0..solution.colorings.len()).map(|index| Solution::new(answer, index, moves, query));
        let solutions =
            colorings.chain(tests.iter().map(|it| Solution::of_cluster(answer, it, letters)));

        let settled = summary::settled(answer, letters).into_iter();
        let settled = settled.map(|(label, men)| format!("{label}: {men}"));
        let others = solution.clusters.iter().filter(|_| !answer.query.is_one_position());
        let notes = settled.chain(others.filter_map(words::other_placements)).map(Into::into);
        // A cluster has its reasons beside it.
        let steps = answer.explanation.iter().filter(|_| tests.is_empty()).flat_map(|it| &it.steps);
        let steps = steps.filter_map(|step| Some(answer.narrator(letters)?.step(step)));
        let diagram = Men::of(&answer.query);
        Report {
            title: answer.title.clone(),
            question: summary::question(answer, letters),
            verdict: summary::verdict_for(Audience::Form, answer, letters),
            notices: Notice::of_answer(answer, query),
            standing: Standing::overall(solution),
            settled: names(solution.settled[Color::White] | solution.settled[Color::Black]),
            unsettled: names(answer.solution.open_men()),
            notes: notes.map(|note| Paragraph::new(&note, None)).collect(),
            solutions: solutions.take(MOST_SOLUTIONS).collect(),
            solutions_left_out: count.saturating_sub(MOST_SOLUTIONS),
            steps: steps.map(|step| Paragraph::new(&step, Some(&diagram))).collect(),
            awaits_reasons: awaits_reasons(answer),
            remark: answer.narrator(letters).and_then(|it| it.remark()),
            versions: Versions::new(answer, query),
            files: Files::new(answer, letters),
            diagram,
        }
    }
}

pub fn awaits_reasons(answer: &Answer) -> bool {
    let are_due = answer.request.topic.is_some()
        || answer.solution.verdict() == Verdict::None
        || answer.query.asks_for_clusters();
    are_due && answer.explanation.is_none()
}

impl Files {
    fn new(answer: &Answer, letters: Letters) -> Files {
        let picture = |style| {
            let mut picture = svg::Picture::new(style);
            picture.add_figure(svg::Figure::new(answer, letters));
            picture.document()
        };
        Files {
            svg: picture(svg::Style::Screen),
            print: picture(svg::Style::Print),
            tex: latex::document(answer, letters),
            pgn: pgn::games(answer),
            txt: text::answer(answer, letters, Paint::Plain),
            json: json::line(answer) + "\n",
        }
    }
}
