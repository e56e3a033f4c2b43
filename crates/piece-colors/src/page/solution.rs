//! One position that was found, with all that was asked about it.

use chess_core::SquareSet;
use chess_core::retro::words::english::{self, sentence};
use chess_core::retro::words::{self, Letters};
use chess_core::retro::{ClusterTest, Coloring, Game, Given, Intention, Release};
use itertools::Itertools;
use serde::Serialize;

use super::men::{Men, names};
use super::notice::{Remedy, adding};
use super::paragraph::Paragraph;
use super::play::Play;
use super::query::Query;
use super::standing::Standing;
use crate::answer::Answer;
use crate::summary;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solution {
    men: Men,
    added: Vec<String>,
    placement: String,
    caption: String,
    standing: Standing,
    /// Its mates, its facts, its history and its release.
    notes: Vec<Paragraph>,
    plays: Vec<Plays>,
    /// They come after the reasons.
    games: Vec<Plays>,
    /// For a composer whose problem has several solutions.
    intend: Option<Remedy>,
}

/// Some plays under one heading.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Plays {
    name: String,
    plays: Vec<Play>,
    left_out: usize,
}

impl Solution {
    /// A list of plays is cut after about so many moves.
    pub fn new(answer: &Answer, index: usize, moves: usize, asked: &Query) -> Solution {
        let (coloring, letters) = (&answer.solution.colorings[index], asked.letters());
        let Coloring { board, game, retroplay, .. } = coloring;
        let (query, options) = (&answer.query, answer.request.options);
        let meaning = query.rebus().map(|rebus| sentence(&words::meaning(rebus, board, letters)));
        let history = options.history.then(|| words::history(coloring, letters));
        let told = words::facts(coloring, letters).into_iter().chain(history.into_iter().flatten());
        let cooks = answer.cooks_of(index);
        let notes = (meaning.into_iter().map(Into::into))
            .chain(summary::mates(answer, coloring, letters))
            .chain(told.map(Into::into))
            .chain(answer.release.iter().flat_map(|it| it.told(letters)))
            .chain(cooks.clone().filter_map(|it| it.told(letters)));

        let mate_length = query.stipulation().map_or(0, |it| it.single_moves());
        let mate_length = mate_length + query.retracted().unwrap_or(0);
        let lines =
            (options.last_moves > 0).then(|| words::last_moves(&coloring.last_moves, letters));
        let lines =
            lines.into_iter().flatten().map(|it| Play::of_last_moves(coloring, it, letters));
        let releases =
            answer.release.iter().map(Release::line).chain(cooks.map(|it| it.release.line()));
        let releases = releases.filter(|line| !line.is_empty()).map(|line| {
            Play::of_retraction(board, &line.iter().map(|it| it.last).collect_vec(), letters)
        });
        let retroplay = retroplay.iter().map(|it| Play::of_retroplay(coloring, it, letters));
        let plays = [
            Plays::cut("The mate", Play::of_mates(coloring, letters), moves / mate_length.max(1)),
            Plays::cut("Last moves, newest first", lines, moves / options.last_moves.max(1)),
            Plays::new("Release", releases),
            Plays::new("Retro-play", retroplay),
        ];
        let game = Plays::new("Proof game", game.iter().map(|it| Play::of_game(it, letters)));
        Solution {
            men: Men::colored(board),
            added: names(answer.solution.added(coloring)),
            placement: letters.placement(board),
            caption: summary::caption(coloring),
            standing: Standing::of(coloring.game.is_some()),
            notes: notes.map(|note| Paragraph::new(&note, None)).collect(),
            plays: plays.into_iter().flatten().collect(),
            games: game.into_iter().collect(),
            intend: intending(answer, coloring, asked),
        }
    }

    pub fn of_cluster(answer: &Answer, test: &ClusterTest, letters: Letters) -> Solution {
        let ClusterTest { board, game, removals, .. } = test;
        let games = |name: String, game: &Option<Game>| {
            Plays::new(&name, game.iter().map(|game| Play::of_game(game, letters)))
        };
        let removals = removals.iter().map(|it| {
            let man = english::men(board, SquareSet::of(it.square), letters);
            games(format!("Proof game without {man}"), &it.game)
        });
        let (notes, men) =
            (summary::clusters::findings(answer, test, letters), Men::colored(board));
        Solution {
            added: names(board.occupied() - answer.query.occupied()),
            placement: letters.placement(board),
            caption: summary::count(board, SquareSet::EMPTY),
            standing: match test.is_cluster() {
                Some(false) => Standing::Refuted,
                decided => Standing::of(decided.is_some()),
            },
            notes: notes.iter().map(|note| Paragraph::new(note, Some(&men))).collect(),
            plays: Vec::new(),
            games: removals.chain([games("Proof game".to_string(), game)]).flatten().collect(),
            intend: None,
            men,
        }
    }
}

fn intending(answer: &Answer, coloring: &Coloring, asked: &Query) -> Option<Remedy> {
    (answer.request.vary && answer.solution.colorings.len() > 1).then_some(())?;
    let mut men = coloring.board;
    for given in answer.query.occupied() - answer.problem.unknown() {
        men.take(given);
    }
    adding(&Given::Intend(Box::new(Intention { men, moves: Vec::new() })), asked)
}

impl Plays {
    fn new(name: &str, plays: impl Iterator<Item = Play>) -> Option<Plays> {
        Plays::cut(name, plays, usize::MAX)
    }

    /// `None` if there are no plays.
    fn cut(name: &str, mut all: impl Iterator<Item = Play>, most: usize) -> Option<Plays> {
        let (plays, left_out) = (all.by_ref().take(most).collect_vec(), all.count());
        (plays.len() + left_out > 0).then(|| Plays { name: name.to_string(), plays, left_out })
    }
}
