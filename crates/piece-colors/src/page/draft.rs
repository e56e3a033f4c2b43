//! A line taken apart for the board and the form, and put together again.

use chess_core::retro::words::Letters;
use chess_core::retro::{Given, MissingMan};
use chess_core::{Board, Color, Role, SquareSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::men::{Men, color, letter, names};
use crate::input::PartialEntry;
use crate::notation::{self, side};

/// It need not pose a problem: a king may be lacking, and a last move may be half typed.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    men: Men,
    title: String,
    #[cfg_attr(test, ts(type = "Color | null"))]
    turn: Option<String>,
    /// A FEN's castling and en passant fields, which are exact. `?` is unknown.
    fields: Vec<String>,
    missing: Vec<Missing>,
    may_castle: Vec<char>,
    /// As the user writes them, in his letters.
    last: Vec<String>,
    unmoved: Vec<String>,
    promoted: Vec<String>,
    original: Vec<String>,
    promotions: Option<u8>,
    #[cfg_attr(test, ts(type = r#""no" | "yes" | "ignore" | null"#))]
    dead: Option<String>,
    fifty_moves: bool,
    mate_in: Option<u8>,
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
    line: String,
    colored: bool,
}

impl Draft {
    pub fn new(entry: PartialEntry, letters: Letters) -> Draft {
        let PartialEntry { stated, refused, title, .. } = entry;
        let (board, unknown) = stated.men();
        let mut fields = notation::fields(stated.castling, stated.en_passant).to_vec();
        while fields.pop_if(|field| field == "?").is_some() {}
        let mut draft = Draft {
            men: Men::new(&board, unknown),
            title: title.unwrap_or_default(),
            turn: stated.turn.map(|turn| side(turn).to_string()),
            fields,
            missing: stated.missing.iter().map(Missing::new).collect(),
            rest: refused,
            ..Draft::default()
        };
        stated.givens.iter().for_each(|given| draft.add(given, letters));
        draft
    }

    fn add(&mut self, given: &Given, letters: Letters) {
        match given {
            Given::MayCastle(rights) => self.may_castle.extend(rights.iter().map(|it| it.letter())),
            Given::Unmoved(men) => self.unmoved.extend(names(*men)),
            Given::Promoted(men) => self.promoted.extend(names(*men)),
            Given::Original(men) => self.original.extend(names(*men)),
            Given::Last(moves) if self.last.is_empty() => {
                self.last = moves.iter().map(|it| letters.pattern(it)).collect();
            }
            Given::Promotions(count) if self.promotions.is_none() => self.promotions = Some(*count),
            Given::Dead(dead) if self.dead.is_none() => {
                self.dead = Some(notation::dead(*dead).into())
            }
            Given::FiftyMoves => self.fifty_moves = true,
            Given::MateIn(moves) if self.mate_in.is_none() => self.mate_in = Some(*moves),
            other => self.rest.push(notation::given(other, letters)),
        }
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
        let mut words = vec![to.placement(&board)];
        let mut turn = self.turn.clone();
        if !self.fields.is_empty() {
            words.push(turn.take().unwrap_or_else(|| "?".to_string()));
            words.extend(self.fields.iter().cloned());
        }
        let named = match colored {
            true => vec![("unknown", unknown)],
            false => vec![("white", white), ("black", black)],
        };
        let colors = named.into_iter().map(|(key, men)| (key, names(men).join(",")));
        let givens = [
            (
                "add",
                self.missing.iter().map(|man| notation::missing_man(&man.read(), to)).join(","),
            ),
            ("turn", turn.unwrap_or_default()),
            ("may-castle", self.may_castle.iter().collect()),
            ("last", self.last.iter().map(|it| last_move(it, from, to)).join(",")),
            ("unmoved", self.unmoved.join(",")),
            ("promoted", self.promoted.join(",")),
            ("original", self.original.join(",")),
            ("promotions", self.promotions.iter().join("")),
            ("dead", self.dead.iter().join("")),
            ("fifty-moves", if self.fifty_moves { "yes" } else { "" }.to_string()),
            ("mate-in", self.mate_in.iter().join("")),
        ];
        let stated = colors.chain(givens).filter(|(_, value)| !value.is_empty());
        words.extend(stated.map(|(key, value)| format!("{key}={value}")));
        words.extend(self.rest.iter().cloned());
        words.extend((!self.title.trim().is_empty()).then(|| format!("# {}", self.title.trim())));
        Written { line: words.join(" "), colored }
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

/// A field of the form as one move of `last=`. An empty one is any move.
fn last_move(typed: &str, from: Letters, to: Letters) -> String {
    let man = |c: char| from.read(c).filter(|_| c.is_ascii_uppercase());
    let translated = |c| man(c).map_or(c, |man| to.piece(man));
    let text: String = typed.chars().filter(|c| !c.is_whitespace()).map(translated).collect();
    if text.is_empty() { "*".to_string() } else { text }
}
