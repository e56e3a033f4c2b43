//! The givens after a diagram: `white=e5,d6`, `add=wK`, `last=c7xNd8=R+`.

use chess_core::retro::words::Letters;
use chess_core::retro::{Dead, Fate, FateKind, Given, Intention, MissingMan};
use chess_core::{Board, CastlingRights, Color, Rank, Role, Square, SquareSet};
use itertools::Itertools;

use super::draft::{QueryDraft, two_men};
use super::fault::quoted;
use super::fields::{self, side};
use super::headings::Alphabet;

use super::{Fault, fen, moves};
use crate::notation;
use crate::terms::KEYS;

/// The engine's search for a mate keeps to the time limit up to here.
const LONGEST_MATE: u8 = 3;
const MOST_RETRACTED: usize = 3;

/// Takes in one given.
pub fn read(given: &str, draft: &mut QueryDraft, alphabet: &Alphabet) -> Result<(), Fault> {
    let (name, value) = given.split_once('=').unwrap_or((given, ""));
    let key = name.to_ascii_lowercase();
    let expected = |what| Fault::expected_after(&format!("{key}="), what, value.trim());
    let word = || one_word(value).map(str::to_ascii_lowercase);
    let given = match key.as_str() {
        "white" | "black" | "unknown" => return draft.name(squares(value)?, side(&key)),
        "turn" => return draft.state_turn(side(&word()?).ok_or_else(|| expected("w or b"))?),
        "add" => {
            for man in items(value) {
                draft.missing.push(missing_man(man?, alphabet)?);
            }
            return Ok(());
        }
        "came-from" => return fates(FateKind::CameFrom, value, draft),
        "promoted-on" => return fates(FateKind::PromotedOn, value, draft),
        "captured" => return fates(FateKind::Captured, value, draft),
        "may-castle" => (rights(one_word(value)?, alphabet.letters).map(Given::MayCastle))
            .ok_or("rights such as Kq"),
        "last" => Ok(Given::Last(moves::read(value, alphabet)?)),
        "unmoved" => Ok(Given::Unmoved(squares(value)?)),
        "promoted" => Ok(Given::Promoted(squares(value)?)),
        "original" => Ok(Given::Original(squares(value)?)),
        "promotions" => word()?.parse().map(Given::Promotions).or(Err("a number")),
        "dead" => {
            let (mut all, word) = ([Dead::No, Dead::Yes, Dead::Ignore].into_iter(), word()?);
            all.find(|&it| notation::dead(it) == word).map(Given::Dead).ok_or("no, yes or ignore")
        }
        "cluster" => (word()? == "yes").then_some(Given::Cluster).ok_or("yes"),
        "fifty-moves" => (word()? == "yes")
            .then_some(Given::FiftyMoves)
            .ok_or("yes (the rule is off without it)"),
        "mate-in" => {
            let moves = word()?.parse().ok().filter(|&count| count <= LONGEST_MATE);
            moves.map(Given::MateIn).ok_or("0, 1, 2 or 3")
        }
        "intend" => Ok(Given::Intend(Box::new(intention(value, alphabet)?))),
        "helpmate-in" => helpmate(&word()?).ok_or("0.5, 1, 1.5, 2, 2.5 or 3"),
        "retract" => retraction(value).ok_or("up to three sides in turn, such as w or w,b,"),
        _ => {
            let keys = KEYS.iter().map(|(key, _)| key).join(", ");
            return Err(Fault::new(format!(
                "no given is called {}; there are {keys}",
                quoted(name)
            )));
        }
    };
    draft.givens.push(given.map_err(expected)?);
    Ok(())
}

/// A placement in its colors, men such as `wKe5`, and moves, in any mix.
fn intention(value: &str, alphabet: &Alphabet) -> Result<Intention, Fault> {
    let (mut men, mut moves) = (Board::EMPTY, Vec::new());
    for word in value.split([',', ' ', '&', '"']).filter(|word| !word.is_empty()) {
        let named = match missing_man(word, alphabet) {
            Ok(MissingMan { color: Some(color), role: Some(role), square: Some(square) }) => {
                vec![(square, role.of(color))]
            }
            _ if word.contains('/') => {
                fen::board(word, alphabet.letters)?.men_on(SquareSet::ALL).collect()
            }
            _ => {
                moves.push(word);
                continue;
            }
        };
        for (square, man) in named {
            if men.put(square, man).is_some_and(|other| other != man) {
                return Err(two_men(square));
            }
        }
    }
    let fault = |_| {
        Fault::expected_after("intend=", "a placement, men such as wKe5, or moves", value.trim())
    };
    let is_named = moves.is_empty() && men != Board::EMPTY;
    let moves = if is_named {
        Vec::new()
    } else {
        moves::read(&moves.join(" "), alphabet).map_err(fault)?
    };
    Ok(Intention { men, moves })
}

/// `2`, `1.5`, `1,5` or `1½`.
fn helpmate(text: &str) -> Option<Given> {
    let moves: f32 = text.replace(',', ".").replace('½', ".5").parse().ok()?;
    let single_moves = (1..=2 * LONGEST_MATE).find(|&count| f32::from(count) == 2.0 * moves)?;
    Some(Given::Helpmate { single_moves })
}

/// `w`, `w,b`, `b,w,b`.
fn retraction(value: &str) -> Option<Given> {
    let sides: Vec<Color> = items(value).map(|it| side(it.ok()?)).collect::<Option<_>>()?;
    let take_turns = sides.windows(2).all(|pair| pair[0] != pair[1]);
    (take_turns && sides.len() <= MOST_RETRACTED)
        .then(|| Given::Retract { first: sides[0], single_moves: sides.len() as u8 })
}

/// A second word would be a given without its `=`.
fn one_word(text: &str) -> Result<&str, Fault> {
    match text.trim().split_once(' ') {
        Some((_, stray)) => Err(Fault::expected("a given such as white=e5,d6", stray)),
        None => Ok(text.trim()),
    }
}

/// What the commas part. There is at least one item.
fn items(value: &str) -> impl Iterator<Item = Result<&str, Fault>> {
    value.trim_end_matches([',', ' ']).split(',').map(one_word)
}

fn square(name: &str) -> Option<Square> {
    name.to_ascii_lowercase().parse().ok()
}

fn squares(value: &str) -> Result<SquareSet, Fault> {
    let read = |name| square(name).ok_or_else(|| Fault::expected("squares such as e5,d6", name));
    items(value).map(|name| read(name?)).collect()
}

/// Takes in pairs such as `c3:b2`.
fn fates(kind: FateKind, value: &str, draft: &mut QueryDraft) -> Result<(), Fault> {
    let what = match kind {
        FateKind::CameFrom => "a man's square and his starting square, such as c3:b2,",
        FateKind::PromotedOn => "a man's square and one on rank 1 or 8, such as g3:f8,",
        FateKind::Captured => {
            "the starting square of a pawn or an officer and any square, such as d1:h6,"
        }
    };
    let read = |pair: &str| {
        let (man, square) = pair.split_once(':').and_then(|(a, b)| square(a).zip(square(b)))?;
        let starter = |origin| Board::initial().piece_at(origin);
        let is_possible = match kind {
            FateKind::CameFrom => starter(square).is_some(),
            FateKind::PromotedOn => matches!(square.rank(), Rank::First | Rank::Eighth),
            FateKind::Captured => starter(man).is_some_and(|it| it.role() != Role::King),
        };
        is_possible.then_some(Given::Fate(Fate { kind, man, square }))
    };
    for pair in items(&value.split(':').map(str::trim).join(":")) {
        let (pair, key) = (pair?, format!("{}=", notation::fate(kind)));
        draft.givens.push(read(pair).ok_or_else(|| Fault::expected_after(&key, what, pair))?);
    }
    Ok(())
}

/// As in a FEN, or with the king and the queen of the letter set.
fn rights(text: &str, letters: Letters) -> Option<CastlingRights> {
    let to_english = |c| match letters.read(c) {
        Some(man) if matches!(man.role(), Role::King | Role::Queen) => man.letter(),
        _ => c,
    };
    fields::rights(&text.chars().filter(|&c| c != ',').map(to_english).collect::<String>())
}

/// `wK`, `?h4`, `bPa7`.
fn missing_man(text: &str, alphabet: &Alphabet) -> Result<MissingMan, Fault> {
    let fault = || Fault::expected_after("add=", "a man such as wK, bPa7 or ?h4", text);
    let (prefix, rest) = text.split_at(usize::from(text.starts_with(['w', 'b'])));
    let (letter, name) = rest.split_at_checked(1).ok_or_else(fault)?;
    let square = if name.is_empty() { None } else { Some(square(name).ok_or_else(fault)?) };
    let role = match *letter.as_bytes() {
        [b'?'] => None,
        [letter @ b'A'..=b'Z'] => Some(alphabet.role(letter.into())?),
        _ => return Err(fault()),
    };
    Ok(MissingMan { color: side(prefix), role, square })
}
