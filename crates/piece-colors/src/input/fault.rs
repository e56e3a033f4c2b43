//! What can be wrong with a line.

use std::error::Error;
use std::fmt;

use chess_core::judge::quote;
use chess_core::retro::words::Letters;
use chess_core::retro::words::english::noun;
use chess_core::retro::{ProblemError, QueryError, RebusError};
use chess_core::{Color, PlacementError, Role, Square};
use itertools::Itertools;

use super::key::{KEYS, MOST_LAST_MOVES};

/// Why a line poses no problem. It prints as one short line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// What belongs in some place, and the word that stands there.
    Expected(&'static str, String),
    /// The placement of a FEN is malformed.
    Placement(PlacementError),
    /// The placement is no rebus.
    Rebus(RebusError),
    /// The colors that are given for these two letters of a rebus do not go by their cases.
    AgainstCases(Square, Square),
    /// This given or flag cannot be used with that.
    DoesNotCombine(String, &'static str),
    /// This is no letter of the set.
    Letter(char, Letters),
    /// The headings are in a language where this letter is another man.
    Language {
        /// The letter.
        letter: char,
        /// The set that it would be read in.
        letters: Letters,
        /// The set of the headings.
        spoken: Letters,
    },
    /// In a list such as `wKh6 bKg8`, this word may begin with a color or with a piece letter.
    PrefixOrLetter(String),
    /// In this word, such as `Ra1,h1`, a bare square may be a pawn or a second officer.
    OfficerOrPawn(String),
    /// A list has only this many kings, and may go on in the next line.
    PartOfAList(usize),
    /// The ranks of a placement are not parted by slashes.
    NoSlashes,
    /// The first of these signs lacks the second.
    Unclosed(&'static str, &'static str),
    /// An address on the web holds no position of orthodox chess.
    Address,
    /// The count of men does not fit the diagram.
    Count {
        /// What the line says.
        said: Vec<usize>,
        /// What the diagram has.
        found: Vec<usize>,
    },
    /// This word begins several headings.
    ShortHeading(String),
    /// A list has Popeye's neutral men.
    Neutral,
    /// `R:` may begin a retro-play or be a capture.
    RetroOrCapture,
    /// In this move, such as `Sf3:`, the square may be the origin or the destination.
    OriginOrDestination(String),
    /// In a retro-play of the PDB, a captured `B` may be a bishop or a German pawn.
    BishopOrPawn,
    /// The moves have this German letter and this English one.
    MixedLetters(char, char),
    /// A second placement follows the first.
    TwoDiagrams,
    /// A list puts two men on this square.
    TwoMen(Square),
    /// The kings are not one of each color.
    Kings(ProblemError),
    /// A given names this empty square.
    NoMan(Square),
    /// The man on this square is said to have this color, and the diagram shows the other.
    AgainstDiagram(Square, Color),
    /// The man on this square is given two ways; `None` is "unknown".
    TwoColors(Square, Option<Color>, Option<Color>),
    /// Both sides are said to be to move.
    TwoTurns,
    /// The side that is said to be to move has just skipped this square.
    EnPassantTurn(Square, Color),
    /// No given has this name.
    UnknownKey(String),
    /// The men of `add=` are too many, or have no room.
    Missing(QueryError),
    /// The parts of this move exclude each other.
    NoSuchMove(String),
    /// `last=` has this many moves, which is over [`MOST_LAST_MOVES`].
    TooManyMoves(usize),
    /// A pawn or a king is called promoted or original.
    NoOfficer(Square, Role),
    /// These two givens exclude each other.
    Contradiction(String, String),
    /// This given contradicts the FEN's field of this name.
    AgainstField(String, &'static str),
    /// This side is said to retract first, and to be to move.
    RetractsAtTurn(Color),
    /// No play follows the retraction.
    RetractsWithoutMate,
    /// Last moves are asked of a retractor.
    RetractorWithLastMoves,
    /// The intended solution has such a man on this square, and the diagram has not.
    NotIntendable(Square, Role),
    /// Versions are asked of a rebus or a cluster.
    NoVersions,
    /// The line holds the escape codes of a terminal.
    EscapeCodes,
    /// The man who is to be explained is not there.
    NoManToExplain(Square),
    /// A fault that the line would not have in these letter sets.
    OtherLetters(Box<Fault>, Vec<Letters>),
    /// A fault that the line would not have with these fields in its FEN.
    OtherFields(Box<Fault>, String),
}

impl Fault {
    pub(super) fn expected(what: &'static str, found: &str) -> Fault {
        Fault::Expected(what, found.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Expected(what, word) => {
                write!(f, "expected {what}, found {}", quote(word.as_bytes()))
            }
            Fault::Placement(error) => error.fmt(f),
            Fault::Rebus(error) => error.fmt(f),
            Fault::AgainstCases(one, other) => write!(
                f,
                "the colors of {one} and {other} clash: in a rebus, each case is one side's"
            ),
            Fault::DoesNotCombine(one, other) => {
                write!(f, "{} cannot be used with {other}", shortened(one))
            }
            Fault::Letter(letter, set) => {
                write!(f, "{letter:?} is not one of the piece letters {}", set.alphabet())
            }
            &Fault::Language { letter, letters, spoken } => {
                let [ours, theirs] = [letters, spoken]
                    .map(|set| set.read(letter).map_or("man", |man| noun(man.role())));
                write!(
                    f,
                    "the list is in {}, where {letter} is a {theirs}; say --letters {}, or --letters {} for a {ours}",
                    spoken.language(),
                    spoken.name(),
                    letters.name(),
                )
            }
            Fault::PrefixOrLetter(word) => write!(
                f,
                "{} may begin with a color or a piece letter; write both, as in wKe1",
                quote(word.as_bytes())
            ),
            Fault::OfficerOrPawn(word) => write!(
                f,
                "in {} a bare square may be a pawn or another officer; give it a letter",
                quote(word.as_bytes())
            ),
            &Fault::PartOfAList(kings) => {
                write!(f, "{}; a list of men must stand on one line", ProblemError::Kings(kings))
            }
            Fault::NoSlashes => {
                f.write_str("a diagram in Forsyth notation needs a / between its ranks, or 64 squares in one word")
            }
            Fault::Unclosed(start, end) => write!(f, "the {start} has no {end}"),
            Fault::Address => f.write_str("the address holds no FEN of orthodox chess"),
            Fault::Count { said, found } => {
                let [said, found] = [said, found].map(|count| count.iter().format("+"));
                write!(f, "the count says {said} men, but the diagram has {found}")
            }
            Fault::ShortHeading(word) => {
                write!(f, "{} begins several headings; write it out", quote(word.as_bytes()))
            }
            Fault::Neutral => {
                f.write_str("no game has neutral men; write unknown if their color is to be found")
            }
            Fault::RetroOrCapture => f.write_str(
                "last=: R: may begin a retro-play or be a capture; number the moves, or write Rx",
            ),
            Fault::OriginOrDestination(word) => write!(
                f,
                "last=: {} may capture on that square or from it; write x before or after the square",
                quote(word.as_bytes())
            ),
            Fault::BishopOrPawn => f.write_str(
                "last=: after R:, a captured B may be a bishop or a German pawn; write P for a pawn, or drop the R:",
            ),
            Fault::MixedLetters(german, english) => {
                write!(f, "last=: the moves mix the German {german} with the English {english}")
            }
            Fault::TwoDiagrams => f.write_str("two diagrams on one line"),
            Fault::TwoMen(square) => write!(f, "two men stand on {square}"),
            Fault::Kings(error) => error.fmt(f),
            Fault::NoMan(square) => write!(f, "no man stands on {square}"),
            &Fault::AgainstDiagram(square, said) => {
                let (said, shown) = (adjective(Some(said)), adjective(Some(!said)));
                write!(f, "{square} is said to be {said}, but the diagram has it {shown}")
            }
            &Fault::TwoColors(square, one, other) => {
                write!(f, "{square} is said to be both {} and {}", adjective(one), adjective(other))
            }
            Fault::TwoTurns => f.write_str("both sides are said to be to move"),
            &Fault::EnPassantTurn(square, turn) => {
                write!(f, "en passant on {square} needs {:?} to move, not {turn:?}", !turn)
            }
            Fault::UnknownKey(name) => {
                let keys = KEYS.iter().map(|(key, _)| key).format(", ");
                write!(f, "no given is called {}; there are {keys}", quote(name.as_bytes()))
            }
            Fault::Missing(QueryError::Kings(error)) => write!(f, "with the added men, {error}"),
            Fault::Missing(error) => write!(f, "add=: {error}"),
            Fault::NoSuchMove(word) => {
                write!(f, "last=: the parts of {} exclude each other", quote(word.as_bytes()))
            }
            Fault::TooManyMoves(count) => {
                write!(f, "last= has {count} moves, expected at most {MOST_LAST_MOVES}")
            }
            Fault::NoOfficer(square, role) => write!(
                f,
                "only an officer is promoted or original, and {square} has a {}",
                noun(*role)
            ),
            Fault::Contradiction(one, other) => {
                write!(f, "{} contradicts {}", shortened(one), shortened(other))
            }
            Fault::AgainstField(given, field) => {
                write!(f, "{} contradicts the FEN's {field} field", shortened(given))
            }
            &Fault::RetractsAtTurn(side) => write!(
                f,
                "retract=: {side:?} retracts first, so {:?} is to move in the diagram; drop the turn",
                !side
            ),
            Fault::RetractsWithoutMate => {
                f.write_str("retract= needs the play that follows: mate-in=1 or more, or helpmate-in=")
            }
            Fault::RetractorWithLastMoves => {
                f.write_str("retract= lists its own last moves; drop it, or --last-moves")
            }
            Fault::NotIntendable(square, role) => write!(f, "intend=: the diagram has no {} on {square}", noun(*role)),
            Fault::NoVersions => f.write_str("--vary takes no rebus and no cluster"),
            Fault::EscapeCodes => f.write_str("the line holds a terminal's color codes"),
            Fault::NoManToExplain(square) => write!(f, "--why {square}: no man stands on {square}"),
            Fault::OtherLetters(fault, sets) => {
                let flags = sets.iter().map(|set| format!("--letters {}", set.name()));
                write!(f, "{fault}; the line makes sense with {}", flags.format(" or "))
            }
            Fault::OtherFields(fault, fields) => {
                write!(f, "{fault}; the line makes sense with \"{fields}\"")
            }
        }
    }
}

impl Error for Fault {}

fn shortened(given: &str) -> String {
    const LONGEST: usize = 40;
    given.get(..LONGEST).map_or(given.to_string(), |start| format!("{start}..."))
}

fn adjective(color: Option<Color>) -> &'static str {
    match color {
        Some(Color::White) => "white",
        Some(Color::Black) => "black",
        None => "unknown",
    }
}
