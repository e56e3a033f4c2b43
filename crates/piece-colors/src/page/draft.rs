//! A line taken apart for the board and the form, and put together again.

use std::collections::BTreeMap;

use chess_core::retro::words::Letters;
use chess_core::retro::{Given, MissingMan};
use chess_core::{Board, Color, Role, SquareSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::men::{Men, color, letter, names};
use crate::input::PartialEntry;
use crate::notation::{self, side};
use crate::terms::KEYS;

/// The lists of men. They keep the order of the line, so that no row of the form changes its place.
const OF_MEN: [&str; 6] =
    ["unmoved", "promoted", "original", "came-from", "promoted-on", "captured"];

/// It need not pose a problem: a king may be lacking, and a last move may be half typed.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    men: Men,
    /// Whether the men are letters.
    rebus: bool,
    title: String,
    /// A FEN's castling and en passant fields, which are exact. `?` is unknown.
    fields: Vec<String>,
    missing: Vec<Missing>,
    /// What the commas part after each other key. Last moves are in the user's letters.
    #[cfg_attr(test, ts(type = "Partial<Record<Key, string[]>>"))]
    givens: BTreeMap<String, Vec<String>>,
    /// The givens that the form cannot show.
    rest: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Missing {
    #[cfg_attr(test, ts(type = "Color | null"))]
    color: Option<String>,
    #[cfg_attr(test, ts(type = "Role | null"))]
    role: Option<char>,
    square: Option<String>,
}

/// A line, and the flag with which to read it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Written {
    pub line: String,
    /// Absent for a rebus, whose board does not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub colored: Option<bool>,
}

impl Draft {
    pub fn empty(rebus: bool) -> Draft {
        Draft { rebus, ..Draft::default() }
    }

    pub fn new(entry: PartialEntry, letters: Letters) -> Draft {
        let stated = entry.stated();
        let (board, unknown) = stated.men();
        let mut fields = notation::fields(stated.castling, stated.en_passant).to_vec();
        while fields.pop_if(|field| field == "?").is_some() {}
        let mut draft = Draft {
            rebus: entry.letters.is_some(),
            men: match entry.letters {
                Some(letters) => Men::lettered(board.occupied(), letters),
                None => Men::new(&board, unknown),
            },
            title: entry.title.unwrap_or_default(),
            fields,
            missing: stated.missing.iter().map(Missing::new).collect(),
            ..Draft::default()
        };
        for given in stated.turn.map(Given::Turn).iter().chain(&stated.givens) {
            draft.add(given, letters);
        }
        entry.typed.into_iter().for_each(|(given, is_read)| draft.add_typed(given, is_read));
        draft
    }

    /// Puts a given in the place of any with its key.
    pub fn replace(&mut self, given: &Given, letters: Letters) {
        let text = notation::given(given, letters);
        self.givens.remove(text.split_once('=').unwrap_or_default().0);
        self.add(given, letters);
    }

    fn add(&mut self, given: &Given, letters: Letters) {
        let text = notation::given(given, letters);
        match text.split_once('=').unwrap_or_default() {
            (key, _) if OF_MEN.contains(&key) => {}
            (key @ "may-castle", rights) => self.extend(key, rights.chars().map(String::from)),
            (key, _) if self.givens.contains_key(key) => self.rest.push(text),
            (key, value) => self.extend(key, items(value)),
        }
    }

    fn add_typed(&mut self, given: String, is_read: bool) {
        let (key, value) = given.split_once('=').unwrap_or_default();
        let is_color = |key| matches!(key, "white" | "black" | "unknown");
        match key.to_ascii_lowercase().as_str() {
            key if is_read && (OF_MEN.contains(&key) || (self.rebus && is_color(key))) => {
                let men = items(value).filter(|it| !it.is_empty());
                self.extend(key, men.map(|it| it.to_ascii_lowercase().replace(' ', "")));
            }
            _ if is_read => {}
            key @ "last" if !self.givens.contains_key(key) && !value.trim().contains(' ') => {
                self.extend(key, items(value));
            }
            _ => self.rest.push(given),
        }
    }

    fn extend(&mut self, key: &str, items: impl Iterator<Item = String>) {
        self.givens.entry(key.to_string()).or_default().extend(items);
    }

    pub fn written(&self, from: Letters, to: Letters) -> Written {
        let men_of =
            |color| self.men.iter().filter(|man| man.2 == color).map(|man| man.0).collect();
        let [white, black, unknown]: [SquareSet; 3] =
            [Some(Color::White), Some(Color::Black), None].map(men_of);
        // The shorter form names the fewer men. Only a FEN taken at its word can have fields.
        let is_mostly_known = unknown.len() < white.len() + black.len();
        let colored = !self.fields.is_empty() || (is_mostly_known && !black.is_empty());

        let mut board = Board::EMPTY;
        for (square, role, color) in self.men.iter() {
            board.put(square, role.of(color.filter(|_| colored).unwrap_or(Color::White)));
        }
        let given = |key| self.givens.get(key).map_or(&[][..], Vec::as_slice);
        let mut words = vec![if self.rebus { self.men.spelt() } else { to.placement(&board) }];
        if !self.fields.is_empty() {
            words.push(given("turn").first().map_or("?", String::as_str).to_string());
            words.extend(self.fields.iter().cloned());
        }
        let value = |key| match key {
            "white" | "black" | "unknown" if self.rebus => given(key).join(","),
            "white" if !colored => names(white).join(","),
            "black" if !colored => names(black).join(","),
            "unknown" if colored => names(unknown).join(","),
            "turn" if !self.fields.is_empty() => String::new(),
            "add" => self.missing.iter().map(|it| notation::missing_man(&it.read(), to)).join(","),
            "may-castle" => given(key).concat(),
            "last" | "intend" => given(key).iter().map(|it| last_move(it, from, to)).join(","),
            _ => given(key).join(","),
        };
        let stated = KEYS.iter().map(|&(key, _)| (key, value(key))).filter(|it| !it.1.is_empty());
        words.extend(stated.map(|(key, value)| format!("{key}={value}")));
        words.extend(self.rest.iter().cloned());
        words.extend((!self.title.trim().is_empty()).then(|| format!("# {}", self.title.trim())));
        Written { line: words.join(" "), colored: (!self.rebus).then_some(colored) }
    }
}

impl Missing {
    fn new(man: &MissingMan) -> Missing {
        Missing {
            color: man.color.map(|color| side(color).to_string()),
            role: man.role.map(letter),
            square: man.square.map(|square| square.to_string()),
        }
    }

    fn read(&self) -> MissingMan {
        MissingMan {
            color: self.color.as_deref().and_then(color),
            role: self.role.and_then(Role::from_letter),
            square: self.square.as_ref().and_then(|name| name.parse().ok()),
        }
    }
}

fn items(value: &str) -> impl Iterator<Item = String> {
    value.split(',').map(|item| item.trim().to_string())
}

/// A field of the form as one move of `last=`, without what would end that move or begin a title.
/// An empty one is any move.
fn last_move(typed: &str, from: Letters, to: Letters) -> String {
    let man = |c: char| from.read(c).filter(|_| c.is_ascii_uppercase());
    let signs = typed.chars().filter(|&c| !c.is_whitespace() && !c.is_control());
    let signs = signs.filter(|&c| !",;#\"".contains(c));
    let mut text: String = signs.map(|c| man(c).map_or(c, |man| to.piece(man))).collect();
    text.extend(typed.trim_end().ends_with('#').then_some('#'));
    if text.is_empty() { "*".to_string() } else { text }
}
