//! A coloring and all that is found about it, in JSON.

use chess_core::retro::words::Letters;
use chess_core::retro::{
    Coloring, Convention, Fact, Game, LastMove, LastMoves, Mate, Part, Possibilities, RetroPlay,
    Status,
};
use chess_core::{Board, CastlingRights};
use itertools::Itertools;
use serde_json::{Value, json};

use super::object::{Object, list};
use crate::answer::Answer;
use crate::notation::{self, side};

pub fn coloring(answer: &Answer, it: &Coloring) -> Object {
    let (options, is_retractor) = (answer.request.options, answer.query.retracted().is_some());
    let has_mate = answer.query.stipulation().is_some() && !is_retractor;
    let has_last_moves = options.last_moves > 0 || is_retractor;
    placement(answer, &it.board)
        .with("status", status_by(&it.game))
        .with("turn", it.turn.map(side))
        .and(proof(&it.game))
        .with_some("last_moves", has_last_moves.then(|| list(it.last_moves.iter().map(line))))
        .with_some("keys", has_mate.then(|| it.keys()))
        .with_some("mates", has_mate.then(|| list(it.mates.iter().map(mate))))
        .with_some("facts", options.facts.then(|| list(it.facts.iter().map(fact))))
        .with_some("history", options.history.then(|| list(it.history.iter().filter_map(fates))))
        .with_some("retroplay", options.retroplay.then(|| list(it.retroplay.iter().map(retroplay))))
}

/// The men, and what the letters of a rebus stand for.
pub fn placement(answer: &Answer, board: &Board) -> Object {
    let pair = |(letter, role): (char, _)| (letter, Letters::En.capital(role).to_string());
    let rebus = answer.query.rebus();
    Object::default()
        .with("placement", board.to_string())
        .with_some(
            "letters",
            rebus.map(|it| Value::from_iter(it.meaning(board).into_iter().map(pair))),
        )
        .with_some("capitals", rebus.map(|it| side(it.side_of_capitals(board))))
}

pub fn proof(game: &Option<Game>) -> Object {
    let game = game.as_ref();
    Object::default()
        .with("game", game.map(Game::san))
        .with("alive", game.and_then(Game::alive_san))
}

fn moves(moves: &[LastMove]) -> Vec<String> {
    moves.iter().map(|last| Letters::En.last_move(last)).collect()
}

fn line(line: &LastMoves) -> Object {
    Object::default()
        .with("moves", moves(&line.moves))
        .with("status", status_by(&line.game))
        .and(proof(&line.game))
        .with_some("keys", line.mate.as_ref().map(Mate::keys))
        .with_some("mate", line.mate.as_ref().map(mate))
}

fn mate(mate: &Mate) -> Value {
    let convention = mate.convention.map(|convention| match convention {
        Convention::Castling => "castling",
        Convention::EnPassant => "en-passant",
        Convention::PartialRetroAnalysis => "pra",
        Convention::RetroStrategy => "rs",
        _ => "other",
    });
    json!({
        "turn": side(mate.turn),
        "convention": convention,
        "decided": mate.is_decided,
        "parts": mate.parts.iter().map(part).collect::<Value>(),
    })
}

fn part(part @ Part { position, keys, .. }: &Part) -> Value {
    let letters = |rights: CastlingRights| rights.iter().map(|right| right.letter()).join("");
    let mut object = json!({
        "castling": letters(position.castling()),
        "en_passant": position.en_passant().map(|square| square.to_string()),
        "keys": keys.iter().map(|&key| position.san(key)).sorted().collect::<Value>(),
    });
    if !part.solutions.is_empty() {
        object["solutions"] = json!(part.solutions_san());
    }
    object
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Legal => "legal",
        Status::Illegal => "illegal",
        Status::Undecided => "undecided",
    }
}

fn status_by(game: &Option<Game>) -> &'static str {
    status(if game.is_some() { Status::Legal } else { Status::Undecided })
}

fn fact(fact: &Fact) -> Object {
    let given = notation::given(&fact.given, Letters::En);
    Object::default()
        .with("given", given)
        .with("status", status(fact.status))
        .and(proof(&fact.game))
}

/// There are none for a man who cannot have promoted, or been captured.
fn fates(it: &Possibilities) -> Option<Object> {
    let open = list(it.facts.iter().filter(|fact| fact.status != Status::Illegal).map(fact));
    let object = Object::default().with("question", notation::fate(it.kind));
    let object = object.with("man", it.man.to_string()).with("many", it.are_many);
    (!open.is_empty()).then(|| object.with("fates", open))
}

fn retroplay(play: &RetroPlay) -> Value {
    let [determined, fork] =
        [&play.moves, &play.fork].map(|all| all.iter().map(|it| moves(it)).collect_vec());
    json!({ "turn": side(play.turn), "moves": determined, "fork": fork, "fork_proved": play.is_fork_proved })
}
