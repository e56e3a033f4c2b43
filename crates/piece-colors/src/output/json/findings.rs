//! Mates, facts, history and retro-play in JSON.

use chess_core::CastlingRights;
use chess_core::retro::words::Letters;
use chess_core::retro::{Convention, Fact, LastMove, Mate, Part, Possibilities, RetroPlay, Status};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Proof, Retractions, side};
use crate::notation;

pub fn mate(mate: &Mate) -> Value {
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

#[derive(Serialize)]
pub struct FactObject<'a> {
    given: String,
    status: &'static str,
    #[serde(flatten)]
    proof: Proof<'a>,
}

impl FactObject<'_> {
    pub fn new(fact: &Fact) -> FactObject<'_> {
        FactObject {
            given: notation::given(&fact.given, Letters::En),
            status: status(fact.status),
            proof: Proof(fact.game.as_ref()),
        }
    }
}

#[derive(Serialize)]
pub struct HistoryObject<'a> {
    question: &'static str,
    man: String,
    many: bool,
    fates: Vec<FactObject<'a>>,
}

impl HistoryObject<'_> {
    /// There is none for a man who cannot have promoted, or been captured.
    pub fn new(it: &Possibilities) -> Option<HistoryObject<'_>> {
        let open = it.facts.iter().filter(|fact| fact.status != Status::Illegal);
        let (question, fates) = (notation::fate(it.kind), open.map(FactObject::new).collect_vec());
        let (man, many) = (it.man.to_string(), it.are_many);
        (!fates.is_empty()).then_some(HistoryObject { question, man, many, fates })
    }
}

#[derive(Serialize)]
pub struct RetroPlayObject<'a> {
    turn: &'static str,
    moves: Vec<Retractions<'a>>,
    fork: Vec<Retractions<'a>>,
    fork_proved: bool,
}

impl<'a> RetroPlayObject<'a> {
    pub fn new(play: &'a RetroPlay) -> RetroPlayObject<'a> {
        let variants =
            |moves: &'a [Vec<LastMove>]| moves.iter().map(|it| Retractions(it)).collect();
        RetroPlayObject {
            turn: side(play.turn),
            moves: variants(&play.moves),
            fork: variants(&play.fork),
            fork_proved: play.is_fork_proved,
        }
    }
}
