//! A diagram whose men are hidden behind letters.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::{Board, Color, Piece, PlacementError, Rank, Role, Square, SquareSet};

/// A placement in any letters. Each letter is one kind of man, and different letters are different
/// kinds. The capitals are one side's, and the small letters the other's.
///
/// ```
/// use chess_core::retro::{answer, Monitor, Options, Query, Rebus};
/// use chess_core::{Color, Role};
///
/// let rebus: Rebus = "6äB/8/6CÄ/8/8/8/8/8".parse().unwrap();
/// let solution = answer(&Query::from(rebus.clone()), &Options::default(), &Monitor::default());
/// let husserl = "6kQ/8/6RK/8/8/8/8/8".parse().unwrap();
/// assert!(solution.colorings.iter().any(|it| it.board == husserl));
/// let meaning = [('B', Role::Queen), ('C', Role::Rook), ('Ä', Role::King)];
/// assert_eq!(rebus.meaning(&husserl), meaning);
/// assert_eq!(rebus.side_of_capitals(&husserl), Color::White);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rebus {
    /// As they were written, from a8 to h1.
    men: Vec<(Square, char)>,
    /// Whose the capitals are, if that is given.
    capitals: Option<Color>,
}

/// Why a text is no [`Rebus`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RebusError {
    /// Its ranks or files do not add up.
    #[error(transparent)]
    Placement(PlacementError),
    /// This is no capital, small letter, digit from 1 to 8 or slash.
    #[error("{0:?} is not a capital, a small letter or a digit from 1 to 8")]
    Character(char),
    /// It has these letters, which are more than there are kinds of men.
    #[error("the rebus has the {} letters {}, but there are 6 kinds of men", .0.len(), String::from_iter(.0))]
    TooManyLetters(Vec<char>),
    /// No letter stands just once as a capital and once as a small letter.
    #[error("the rebus has no letter for the kings: one capital and one small letter alike")]
    NoKings,
}

impl FromStr for Rebus {
    type Err = RebusError;

    /// Reads the placement field of a FEN in any alphabet that has two cases.
    fn from_str(text: &str) -> Result<Rebus, RebusError> {
        let shape: Board = text.replace(is_letter, "p").parse().map_err(|error| match error {
            PlacementError::Character(c) => RebusError::Character(c),
            error => RebusError::Placement(error),
        })?;
        let squares = shape.occupied().into_iter().sorted_by_key(|it| 7 - it.rank().index());
        let men = squares.zip(text.chars().filter(|&c| is_letter(c))).collect();
        let rebus = Rebus { men, capitals: None };
        match rebus.letters() {
            all if all.len() > Role::ALL.len() => Err(RebusError::TooManyLetters(all)),
            all if all.iter().any(|&letter| rebus.may_be(letter, Role::King)) => Ok(rebus),
            _ => Err(RebusError::NoKings),
        }
    }
}

impl fmt::Display for Rebus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = self.men.iter().map(|&(_, letter)| letter);
        let shape = self.board(|_| Role::Pawn, Color::White).to_string();
        let spell = |c| if is_letter(c) { letters.next() } else { Some(c) };
        f.write_str(&String::from_iter(shape.chars().filter_map(spell)))
    }
}

impl Rebus {
    /// States whose the capitals are.
    #[must_use]
    pub fn with_capitals(self, color: Color) -> Rebus {
        Rebus { capitals: Some(color), ..self }
    }

    /// Whose the capitals are, if that is given.
    pub fn capitals(&self) -> Option<Color> {
        self.capitals
    }

    /// Each square with its letter, as that was written.
    pub fn men(&self) -> &[(Square, char)] {
        &self.men
    }

    /// The different letters, as capitals and in order.
    pub fn letters(&self) -> Vec<char> {
        self.men.iter().map(|&(_, letter)| capital(letter)).sorted().dedup().collect()
    }

    /// Where one of the [`Rebus::letters`] stands, in either case.
    pub fn squares(&self, letter: char) -> SquareSet {
        self.men.iter().filter(|it| capital(it.1) == letter).map(|it| it.0).collect()
    }

    /// What each letter is on a `board` that the rebus spells.
    pub fn meaning(&self, board: &Board) -> Vec<(char, Role)> {
        let man = |letter| Some((letter, board.piece_at(self.squares(letter).first()?)?.role()));
        self.letters().into_iter().filter_map(man).collect()
    }

    /// Whose the capitals are on such a board.
    pub fn side_of_capitals(&self, board: &Board) -> Color {
        let is_white = |&(square, letter): &(Square, char)| {
            letter.is_uppercase() && board.piece_at(square).map(Piece::color) == Some(Color::White)
        };
        if self.men.iter().any(is_white) { Color::White } else { Color::Black }
    }

    /// Each side has one king, and no pawn stands on a back rank.
    pub(crate) fn may_be(&self, letter: char, role: Role) -> bool {
        let own = self.men.iter().filter(|it| capital(it.1) == letter);
        match role {
            Role::King => own.map(|it| it.1.is_uppercase()).sorted().eq([false, true]),
            Role::Pawn => {
                own.map(|it| it.0.rank()).all(|it| it != Rank::First && it != Rank::Eighth)
            }
            _ => true,
        }
    }

    /// Each board that it spells, with two kings and no pawn on a back rank: at most 1,440.
    pub(crate) fn boards(&self) -> Vec<Board> {
        let letters = self.letters();
        let fits = |roles: &Vec<Role>| {
            roles.contains(&Role::King)
                && letters.iter().zip(roles).all(|(&letter, &role)| self.may_be(letter, role))
        };
        let meanings = Role::ALL.into_iter().rev().permutations(letters.len()).filter(fits);
        let sides = Color::ALL.into_iter().filter(|&it| self.capitals != Some(!it));
        let board = |(side, roles): (Color, Vec<Role>)| {
            self.board(|letter| roles[letters.partition_point(|&it| it < letter)], side)
        };
        sides.cartesian_product(meanings.collect_vec()).map(board).collect()
    }

    fn board(&self, role: impl Fn(char) -> Role, capitals: Color) -> Board {
        let mut board = Board::EMPTY;
        for &(square, letter) in &self.men {
            let color = if letter.is_uppercase() { capitals } else { !capitals };
            board.put(square, role(capital(letter)).of(color));
        }
        board
    }
}

fn is_letter(c: char) -> bool {
    c.is_uppercase() || c.is_lowercase()
}

/// One name for both cases. It goes by way of the small letter, since `ß` does not know its `ẞ`.
fn capital(letter: char) -> char {
    let small = letter.to_lowercase().exactly_one().unwrap_or(letter);
    small.to_uppercase().exactly_one().unwrap_or(small)
}
