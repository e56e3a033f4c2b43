//! Piece letters in four languages, and the notations that use them.

use std::str::FromStr;

use itertools::Itertools;

use crate::retro::model::{Check, Game, LastMove, MovePattern};
use crate::{Board, Color, Piece, Role, SquareSet};

/// A set of piece letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// English: K Q R B N P, and S for N.
    #[default]
    En,
    /// Spanish: R D T A C P.
    Es,
    /// German: K D T L S B.
    De,
    /// French: R D T F C P.
    Fr,
}

/// A name that no set of letters has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", Letters::ALL.map(Letters::name).join(", "))]
pub struct UnknownLetters;

impl FromStr for Letters {
    type Err = UnknownLetters;

    fn from_str(name: &str) -> Result<Letters, UnknownLetters> {
        let is_named = |set: &Letters| set.name().eq_ignore_ascii_case(name);
        Letters::ALL.into_iter().find(is_named).ok_or(UnknownLetters)
    }
}

impl Letters {
    /// Every set.
    pub const ALL: [Letters; 4] = [Letters::En, Letters::Es, Letters::De, Letters::Fr];

    /// The code of its language, which [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        ["en", "es", "de", "fr"][self as usize]
    }

    /// The language whose letters these are.
    pub fn language(self) -> &'static str {
        ["English", "Spanish", "German", "French"][self as usize]
    }

    /// From king to pawn.
    pub fn alphabet(self) -> &'static str {
        ["KQRBNP", "RDTACP", "KDTLSB", "RDTFCP"][self as usize]
    }

    fn pairs(self) -> impl Iterator<Item = (char, Role)> {
        let springer = (self == Letters::En).then_some(('S', Role::Knight));
        self.alphabet().chars().zip(Role::ALL.into_iter().rev()).chain(springer)
    }

    /// Reads a letter: a capital is White's.
    pub fn read(self, letter: char) -> Option<Piece> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let (_, role) = self.pairs().find(|(ours, _)| ours.eq_ignore_ascii_case(&letter))?;
        Some(role.of(color))
    }

    /// The letter of a kind of man.
    pub fn capital(self, role: Role) -> char {
        char::from(self.alphabet().as_bytes()[Role::King as usize - role as usize])
    }

    /// The letter of a man: a capital is White's.
    pub fn piece(self, piece: Piece) -> char {
        match piece.color() {
            Color::White => self.capital(piece.role()),
            Color::Black => self.capital(piece.role()).to_ascii_lowercase(),
        }
    }

    /// The first field of a FEN.
    pub fn placement(self, board: &Board) -> String {
        let translate = |c| Piece::from_letter(c).map_or(c, |piece| self.piece(piece));
        board.to_string().chars().map(translate).collect()
    }

    /// Translates a move in standard algebraic notation.
    pub fn san(self, english: &str) -> String {
        let role = |c: char| Role::from_letter(c).filter(|_| c.is_ascii_uppercase());
        english.chars().map(|c| role(c).map_or(c, |role| self.capital(role))).collect()
    }

    /// The moves of a game in pairs: `e4 e5`, `Nf3`.
    pub fn full_moves(self, game: &Game) -> Vec<String> {
        game.san().chunks(2).map(|pair| pair.iter().map(|san| self.san(san)).join(" ")).collect()
    }

    /// Men in the style of a piece list, from king to pawn: `Ke5 Qd5f5`.
    pub fn list(self, board: &Board, men: SquareSet) -> String {
        let of_role = |role: Role| {
            let squares = (board.by_role(role) & men).into_iter().map(|it| it.to_string());
            let squares: String = squares.sorted().collect();
            (!squares.is_empty()).then(|| format!("{}{squares}", self.capital(role)))
        };
        Role::ALL.into_iter().rev().filter_map(of_role).join(" ")
    }

    /// A move with its origin, its victim and its check: `Ng1-f3`, `c7xNd8=R+`, `e5xPd6ep`.
    pub fn last_move(self, last: &LastMove) -> String {
        self.pattern(&MovePattern::from(*last))
    }

    /// What is given of a move: `N`, `xQ`, `c7xNd8=R+`. In `Kb8(x)a8` it is open whether he captures.
    pub fn pattern(self, pattern: &MovePattern) -> String {
        let MovePattern { role, from, from_file, captured, .. } = *pattern;
        let mut text = String::new();
        if let Some(is_short) = pattern.castles_short {
            text += if is_short { "O-O" } else { "O-O-O" };
        } else {
            let mover =
                role.filter(|&it| it != Role::Pawn || (from.is_none() && from_file.is_none()));
            text.extend(mover.map(|role| self.capital(role)));
            text.extend(from.map(|square| square.to_string()));
            text.extend(from_file.map(|file| file.to_string()));
            text.extend(pattern.from_rank.map(|rank| rank.to_string()));
            text += match pattern.is_capture.or(captured.map(|_| true)) {
                Some(true) => "x",
                Some(false) => "-",
                None if from.is_some() => "(x)",
                None => "",
            };
            text.extend(captured.map(|role| self.capital(role)));
            text.extend(pattern.to.map(|square| square.to_string()));
        }
        text.extend(pattern.promoted.map(|role| format!("={}", self.capital(role))));
        text.extend(pattern.is_en_passant.then_some("ep"));
        text.extend(pattern.check.map(|check| if check == Check::Mate { '#' } else { '+' }));
        if text.is_empty() { "*".to_string() } else { text }
    }
}
