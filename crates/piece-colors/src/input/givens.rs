//! The givens after a diagram: `white=e5,d6`, `add=wK`, `last=c7xNd8=R+`.

use chess_core::retro::words::Letters;
use chess_core::retro::{Dead, Fate, FateKind, Given, Intention, MissingMan};
use chess_core::{Board, CastlingRights, Color, Rank, Role, Square, SquareSet};
use itertools::Itertools;

use super::draft::QueryDraft;
use super::fields::{self, side};
use super::headings::Alphabet;
use super::key::Key;
use super::{Fault, fen, moves};
use crate::notation;

/// The engine's search for a mate keeps to the time limit up to here.
const LONGEST_MATE: u8 = 3;
const MOST_RETRACTED: usize = 3;

/// Takes in one given.
pub fn read(given: &str, draft: &mut QueryDraft, alphabet: &Alphabet) -> Result<(), Fault> {
    let (name, value) = given.split_once('=').unwrap_or((given, ""));
    let given = match Key::named(name).ok_or_else(|| Fault::UnknownKey(name.to_string()))? {
        Key::White => return draft.name(squares(value)?, Some(Color::White)),
        Key::Black => return draft.name(squares(value)?, Some(Color::Black)),
        Key::Unknown => return draft.name(squares(value)?, None),
        Key::Turn => return draft.state_turn(word(value, "w or b after turn=", side)?),
        Key::Add => {
            for man in items(value) {
                draft.missing.push(missing_man(man?, alphabet)?);
            }
            return Ok(());
        }
        Key::Fate(kind) => {
            for pair in items(&value.split(':').map(str::trim).join(":")) {
                draft.givens.push(Given::Fate(fate(kind, pair?)?));
            }
            return Ok(());
        }
        Key::MayCastle => {
            let read = |text: &str| rights(text, alphabet.letters);
            Given::MayCastle(word(value, "rights such as Kq after may-castle=", read)?)
        }
        Key::Last => Given::Last(moves::read(value, alphabet)?),
        Key::Unmoved => Given::Unmoved(squares(value)?),
        Key::Promoted => Given::Promoted(squares(value)?),
        Key::Original => Given::Original(squares(value)?),
        Key::Promotions => Given::Promotions(word(value, "a number after promotions=", |count| {
            count.parse().ok()
        })?),
        Key::Dead => {
            let all = [Dead::No, Dead::Yes, Dead::Ignore].into_iter();
            let read =
                |text: &str| all.clone().find(|&it| notation::dead(it).eq_ignore_ascii_case(text));
            Given::Dead(word(value, "no, yes or ignore after dead=", read)?)
        }
        Key::Cluster => {
            let read = |text: &str| text.eq_ignore_ascii_case("yes").then_some(Given::Cluster);
            word(value, "yes after cluster=", read)?
        }
        Key::FiftyMoves => {
            let read = |text: &str| text.eq_ignore_ascii_case("yes").then_some(Given::FiftyMoves);
            word(value, "yes after fifty-moves=, a rule that is off without it", read)?
        }
        Key::MateIn => {
            let read = |count: &str| count.parse().ok().filter(|&count| count <= LONGEST_MATE);
            Given::MateIn(word(value, "0, 1, 2 or 3 after mate-in=", read)?)
        }
        Key::Intend => Given::Intend(Box::new(intention(value, alphabet)?)),
        Key::HelpmateIn => word(value, "0.5, 1, 1.5, 2, 2.5 or 3 after helpmate-in=", helpmate)?,
        Key::Retract => retraction(value).ok_or_else(|| {
            Fault::expected(
                "up to three sides in turn, such as w or w,b, after retract=",
                value.trim(),
            )
        })?,
    };
    draft.givens.push(given);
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
                return Err(Fault::TwoMen(square));
            }
        }
    }
    let fault =
        |_| Fault::expected("a placement, men such as wKe5, or moves after intend=", value.trim());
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

fn word<T>(text: &str, what: &'static str, read: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
    let word = one_word(text)?;
    read(word).ok_or_else(|| Fault::expected(what, word))
}

/// What the commas part. There is at least one item.
fn items(value: &str) -> impl Iterator<Item = Result<&str, Fault>> {
    value.trim_end_matches([',', ' ']).split(',').map(one_word)
}

fn square(name: &str) -> Option<Square> {
    name.to_ascii_lowercase().parse().ok()
}

fn squares(value: &str) -> Result<SquareSet, Fault> {
    items(value).map(|name| word(name?, "squares such as e5,d6", square)).collect()
}

/// `c3:b2`.
fn fate(kind: FateKind, text: &str) -> Result<Fate, Fault> {
    let what = match kind {
        FateKind::CameFrom => "a man's square and his starting square, as in came-from=c3:b2",
        FateKind::PromotedOn => "a man's square and one on rank 1 or 8, as in promoted-on=g3:f8",
        FateKind::Captured => {
            "the starting square of a pawn or an officer and any square, as in captured=d1:h6"
        }
    };
    word(text, what, |text| {
        let (man, square) = text.split_once(':').and_then(|(a, b)| square(a).zip(square(b)))?;
        let starter = |origin| Board::initial().piece_at(origin);
        let is_possible = match kind {
            FateKind::CameFrom => starter(square).is_some(),
            FateKind::PromotedOn => matches!(square.rank(), Rank::First | Rank::Eighth),
            FateKind::Captured => starter(man).is_some_and(|it| it.role() != Role::King),
        };
        is_possible.then_some(Fate { kind, man, square })
    })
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
    let fault = || Fault::expected("a man such as wK, bPa7 or ?h4 after add=", text);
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
