//! An answer as the page shows it. The sentences are those of the text output.

use chess_core::Color;
use chess_core::retro::words::{self, Letters};
use chess_core::retro::{self, Coloring};
use serde::Serialize;

use super::men::{Men, names};
use super::play::Play;
use super::standing::Standing;
use crate::answer::Answer;
use crate::output::text::Paint;
use crate::output::{json, pgn, svg, text};
use crate::summary;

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
    /// What the answer rests on that may not be meant: the reading of the FEN, or the dead rule.
    notices: Vec<String>,
    standing: Standing,
    diagram: Men,
    settled: Vec<String>,
    unsettled: Vec<String>,
    /// What holds for all solutions, listed or not.
    notes: Vec<Paragraph>,
    solutions: Vec<Solution>,
    solutions_left_out: usize,
    steps: Vec<Step>,
    remark: Option<String>,
    files: Files,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Solution {
    men: Men,
    added: Vec<String>,
    placement: String,
    caption: String,
    standing: Standing,
    /// Its mates, its facts and its release.
    notes: Vec<Paragraph>,
    game: Option<Play>,
    last_moves: Vec<Play>,
    last_moves_left_out: usize,
    retroplay: Vec<Play>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Step {
    /// The diagram with the colors that are known before this step, and after it.
    before: Men,
    after: Men,
    paragraph: Paragraph,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Paragraph {
    text: String,
    squares: Vec<String>,
    points: Vec<Paragraph>,
}

/// What the program would print or write.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Files {
    svg: String,
    pgn: String,
    txt: String,
    json: String,
}

impl Report {
    pub fn new(answer: &Answer, letters: Letters) -> Report {
        let solution = &answer.solution;
        let shown = &solution.colorings[..solution.colorings.len().min(MOST_SOLUTIONS)];
        let moves = MOST_MOVES.min(MOST_MOVES_IN_ALL / shown.len().max(1));
        let settled = summary::settled(answer, letters).into_iter();
        let settled = settled.map(|(label, men)| format!("{label}: {men}").into());
        let steps = answer.explanation.iter().flat_map(|explanation| &explanation.steps);
        let steps = steps.filter_map(|step| Some((step, answer.narrator(letters)?.step(step))));
        Report {
            title: answer.title.clone(),
            question: summary::question(answer, letters),
            verdict: summary::verdict(answer, letters),
            notices: summary::notices(answer, letters),
            standing: Standing::overall(solution),
            diagram: Men::of(&answer.problem),
            settled: names(solution.settled[Color::White] | solution.settled[Color::Black]),
            unsettled: names(answer.solution.open_men()),
            notes: settled.map(|row| Paragraph::new(&row)).collect(),
            solutions: shown.iter().map(|it| Solution::new(answer, it, moves, letters)).collect(),
            solutions_left_out: solution.colorings.len() - shown.len(),
            steps: steps.map(|(step, paragraph)| Step::new(step, &paragraph)).collect(),
            remark: answer.narrator(letters).and_then(|it| it.remark()),
            files: Files::new(answer, letters),
        }
    }
}

impl Solution {
    fn new(answer: &Answer, coloring: &Coloring, most_moves: usize, letters: Letters) -> Solution {
        let Coloring { board, game, last_moves, retroplay, .. } = coloring;
        let facts = words::facts(coloring, letters).into_iter().map(words::Paragraph::from);
        let release = answer.release.iter().flat_map(|it| it.told(letters));
        let notes =
            summary::mates(answer, coloring, letters).into_iter().chain(facts).chain(release);
        let lines = words::last_moves(last_moves, letters);
        let shown = lines.len().min(most_moves / answer.request.options.last_moves.max(1));
        Solution {
            men: Men::colored(board),
            added: names(answer.solution.added(coloring)),
            placement: letters.placement(board),
            caption: summary::caption(coloring),
            standing: Standing::of(game.is_some()),
            notes: notes.map(|note| Paragraph::new(&note)).collect(),
            game: game.as_ref().map(|game| Play::of_game(game, letters)),
            last_moves_left_out: lines.len() - shown,
            last_moves: lines
                .into_iter()
                .take(shown)
                .map(|line| Play::of_last_moves(coloring, line, letters))
                .collect(),
            retroplay: retroplay
                .iter()
                .map(|it| Play::of_retroplay(coloring, it, letters))
                .collect(),
        }
    }
}

impl Step {
    fn new(step: &retro::Step, paragraph: &words::Paragraph) -> Step {
        let [before, after] = [&step.known, &step.outcome()].map(Men::of);
        Step { before, after, paragraph: Paragraph::new(paragraph) }
    }
}

impl Paragraph {
    fn new(paragraph: &words::Paragraph) -> Paragraph {
        let rows = paragraph.table.iter().flat_map(words::Table::labelled);
        let rows = rows.map(|row| Paragraph::new(&row.into()));
        Paragraph {
            text: paragraph.text.clone(),
            squares: names(paragraph.squares()),
            points: rows.chain(paragraph.points.iter().map(Paragraph::new)).collect(),
        }
    }
}

impl Files {
    fn new(answer: &Answer, letters: Letters) -> Files {
        let mut picture = svg::Picture::default();
        picture.add_figure(svg::Figure::new(answer, letters));
        Files {
            svg: picture.document(),
            pgn: pgn::games(answer),
            txt: text::answer(answer, letters, Paint::Plain),
            json: json::line(answer) + "\n",
        }
    }
}
