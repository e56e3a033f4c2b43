//! An answer as one JSON object. Its letters are always English.

mod clusters;
mod findings;
mod other_reading;
mod reasons;
mod rebus;
mod release;
mod variations;

use chess_core::retro::words::{Letters, english};
use chess_core::retro::{Coloring, Cut, Game, LastMove, LastMoves, Mate, Verdict};
use chess_core::{Color, SquareSet};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use self::clusters::ClustersObject;
use self::findings::{FactObject, HistoryObject, RetroPlayObject};
use crate::answer::Answer;
use crate::notation::{self, side};

/// The line that `--json` prints. For a long answer it takes far less memory than [`answer`].
pub fn line(answer: &Answer) -> String {
    serde_json::to_string(&AnswerObject::new(answer)).expect("all keys are strings")
}

/// The object that `--json` prints.
pub fn answer(answer: &Answer) -> Value {
    serde_json::to_value(AnswerObject::new(answer)).expect("all keys are strings")
}

#[derive(Serialize)]
struct AnswerObject<'a> {
    diagram: String,
    verdict: &'static str,
    complete: bool,
    colorings: Vec<ColoringObject<'a>>,
    #[serde(flatten)]
    clusters: Option<ClustersObject<'a>>,
    unsettled: Option<Value>,
    settled: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cuts: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blame: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_rule: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    without_mate: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    interrupted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_reading: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unlockings: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vary: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variations: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons_complete: Option<bool>,
}

#[derive(Serialize)]
struct ColoringObject<'a> {
    placement: String,
    #[serde(flatten)]
    meaning: Option<Value>,
    status: &'static str,
    turn: Option<&'static str>,
    #[serde(flatten)]
    proof: Proof<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_moves: Option<Vec<LastMovesObject<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mates: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facts: Option<Vec<FactObject<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Vec<HistoryObject<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retroplay: Option<Vec<RetroPlayObject<'a>>>,
}

#[derive(Serialize)]
struct LastMovesObject<'a> {
    moves: Retractions<'a>,
    status: &'static str,
    #[serde(flatten)]
    proof: Proof<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<Value>,
}

impl AnswerObject<'_> {
    fn new(answer: &Answer) -> AnswerObject<'_> {
        let (solution, explanation) = (&answer.solution, answer.explanation.as_ref());
        let reasons = explanation.zip(answer.narrator(Letters::En)).map(|(it, narrator)| {
            it.steps.iter().map(|step| reasons::reason(narrator, step)).collect()
        });
        AnswerObject {
            diagram: match answer.query.rebus() {
                Some(rebus) => rebus.to_string(),
                None => answer.problem.board().to_string().to_ascii_uppercase(),
            },
            verdict: match solution.verdict() {
                Verdict::None => "none",
                Verdict::Unique => "unique",
                Verdict::Multiple => "multiple",
                Verdict::Open => "open",
            },
            complete: solution.complete,
            colorings: solution
                .colorings
                .iter()
                .map(|it| ColoringObject::new(answer, it))
                .collect(),
            clusters: solution.clusters.as_ref().map(|it| ClustersObject::new(answer, it)),
            unsettled: solution.unsettled().map(squares),
            settled: json!({
                "white": squares(solution.settled[Color::White]),
                "black": squares(solution.settled[Color::Black]),
            }),
            cuts: solution.cuts.iter().map(cut).collect(),
            blame: solution.blame.iter().map(|given| notation::given(given, Letters::En)).collect(),
            dead_rule: solution.applies_dead_rule.then_some(true),
            without_mate: answer.query.stipulation().map(|_| solution.without_mate),
            interrupted: answer.was_interrupted.then_some(true),
            other_reading: other_reading::object(answer),
            steps: answer.steps,
            unlockings: answer.unlockings.iter().map(release::unlocking).collect(),
            release: answer.release.as_ref().map(release::object),
            vary: solution.variations.as_ref().map(variations::summary),
            variations: solution.variations.as_ref().map(|it| variations::list(answer, it)),
            reasons,
            reasons_complete: explanation.map(|it| it.is_finished),
        }
    }
}

impl<'a> ColoringObject<'a> {
    fn new(answer: &Answer, coloring: &'a Coloring) -> ColoringObject<'a> {
        let (options, is_retractor) = (answer.request.options, answer.query.retracted().is_some());
        let has_mate = answer.query.stipulation().is_some() && !is_retractor;
        let last_moves = coloring.last_moves.iter().map(LastMovesObject::new);
        ColoringObject {
            placement: coloring.board.to_string(),
            meaning: answer.query.rebus().map(|it| rebus::meaning(it, &coloring.board)),
            status: status(coloring.game.as_ref()),
            turn: coloring.turn.map(side),
            proof: Proof(coloring.game.as_ref()),
            last_moves: (options.last_moves > 0 || is_retractor).then(|| last_moves.collect()),
            keys: has_mate.then(|| coloring.keys()),
            mates: has_mate.then(|| coloring.mates.iter().map(findings::mate).collect()),
            facts: options.facts.then(|| coloring.facts.iter().map(FactObject::new).collect()),
            history: options
                .history
                .then(|| coloring.history.iter().filter_map(HistoryObject::new).collect()),
            retroplay: options
                .retroplay
                .then(|| coloring.retroplay.iter().map(RetroPlayObject::new).collect()),
        }
    }
}

impl LastMovesObject<'_> {
    fn new(line: &LastMoves) -> LastMovesObject<'_> {
        let game = line.game.as_ref();
        LastMovesObject {
            moves: Retractions(&line.moves),
            status: status(game),
            proof: Proof(game),
            keys: line.mate.as_ref().map(Mate::keys),
            mate: line.mate.as_ref().map(findings::mate),
        }
    }
}

/// The keys `game` and `alive`, whose moves become text only while they are being written.
struct Proof<'a>(Option<&'a Game>);

impl Serialize for Proof<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, alive) = (self.0.map(Game::san), self.0.and_then(Game::alive_san));
        serializer.collect_map([("game", game), ("alive", alive)])
    }
}

/// Likewise some last moves.
struct Retractions<'a>(&'a [LastMove]);

impl Serialize for Retractions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|last| Letters::En.last_move(last)))
    }
}

fn cut(cut: &Cut) -> &'static str {
    match cut {
        Cut::MaxColorings => "max-colorings",
        Cut::MaxLastMoves => "max-last-moves",
        Cut::MaxSolutions => "max-solutions",
        Cut::MemoryForSolutions => "memory-for-solutions",
        Cut::MemoryForColorings => "memory-for-colorings",
        Cut::MemoryForLastMoves => "memory-for-last-moves",
        Cut::MemoryForGames => "memory-for-games",
        Cut::Time => "time",
        Cut::Stopped => "interrupted",
        _ => "other",
    }
}

fn squares(set: SquareSet) -> Value {
    english::squares(set).collect()
}

fn status(game: Option<&Game>) -> &'static str {
    if game.is_some() { "legal" } else { "undecided" }
}
