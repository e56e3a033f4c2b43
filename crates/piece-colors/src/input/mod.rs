//! The grammar of an input line: a diagram, then what is known about it.

mod address;
mod agreement;
mod count;
mod draft;
mod epd;
mod fault;
mod fen;
mod fields;
mod forsyth;
mod givens;
mod headings;

mod line;
mod moves;
mod one_move;
#[cfg(feature = "page")]
mod partial;
mod piece_list;
mod rebus;
mod shape;
mod wrappers;

use chess_core::retro::Query;
use chess_core::retro::words::Letters;
use itertools::Itertools;

use self::draft::QueryDraft;
pub use self::fault::Fault;
pub(crate) use self::fault::FaultKind;
pub use self::fields::{Fields, Reading};
use self::headings::Alphabet;
use self::line::Line;
pub use self::moves::MOST_LAST_MOVES;
#[cfg(feature = "page")]
pub(crate) use self::partial::{PartialEntry, placement};
pub use self::shape::{begins_a_problem, continues_a_problem};
use self::wrappers::Form;

const NO_SLASHES: &str =
    "a diagram in Forsyth notation needs a / between its ranks, or 64 squares in one word";

/// How the user writes diagrams.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Grammar {
    /// The piece letters.
    pub letters: Letters,
    /// Whether the user asked for them. If not, headings in another language cast doubt on them.
    pub are_letters_chosen: bool,
    /// Whether a FEN means what it says.
    pub colored: bool,
    /// Whether a diagram is a [`Rebus`](chess_core::retro::Rebus).
    pub rebus: bool,
}

/// A line that poses a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The diagram and its givens.
    pub query: Query,
    /// The comment on the line, if any.
    pub title: Option<String>,
    /// Whether the grammar took a FEN at its word.
    pub(crate) is_colored: bool,
    /// The fields of its FEN in the other reading, and the query that they would make.
    pub(crate) reread: Option<(Fields, Query)>,
}

impl Grammar {
    /// The grammar of `--letters` and `--colored`. English letters count as not chosen.
    pub fn new(letters: Letters, colored: bool) -> Grammar {
        Grammar {
            letters,
            are_letters_chosen: letters != Letters::default(),
            colored,
            rebus: false,
        }
    }

    /// Reads a line, which may be blank or only a comment.
    pub fn entry(self, line: &str) -> Result<Option<Entry>, Fault> {
        let line = self.split(line)?;
        let is_bare = line.form == Form::Unsaid && line.count.is_none();
        if is_bare && line.diagram.is_empty() && line.givens.is_empty() {
            return Ok(None);
        }
        self.read(&line).map(Some).map_err(|fault| self.with_hint(fault, &line))
    }

    fn split(self, line: &str) -> Result<Line, Fault> {
        if self.rebus { Line::split(&rebus::guarded(line)) } else { Line::split(line) }
    }

    fn alphabet(self) -> Alphabet {
        Alphabet::new(self.letters, self.are_letters_chosen)
    }

    fn diagram(self, line: &Line, alphabet: &mut Alphabet) -> Result<QueryDraft, Fault> {
        match &line.diagram.iter().map(String::as_str).collect_vec()[..] {
            [] => Err(Fault::expected("a diagram", line.givens.first().map_or("", String::as_str))),
            [placement, rest @ ..] if self.rebus => rebus::read(placement, rest, self.colored),
            [placement, rest @ ..] if placement.contains('/') => {
                fen::read(placement, rest, self.letters, self.colored)
            }
            _ if matches!(line.form, Form::Fen | Form::Forsyth) => Err(Fault::new(NO_SLASHES)),
            list if line.form == Form::TexList => piece_list::read_tex(list, alphabet),
            list => piece_list::read(list, alphabet).map_err(|fault| {
                if shape::is_forsyth_without_slashes(list) { Fault::new(NO_SLASHES) } else { fault }
            }),
        }
    }

    fn read(self, line: &Line) -> Result<Entry, Fault> {
        let mut alphabet = self.alphabet();
        let mut draft = self.diagram(line, &mut alphabet)?;
        for given in &line.givens {
            givens::read(given, &mut draft, &alphabet)?;
        }
        if let Some(count) = &line.count {
            count.check(&draft.board, draft.not_shown())?;
        }
        let reread = draft
            .fields
            .reread()
            .and_then(|fields| Some((fields, self.query(draft.reading(fields)).ok()?)));
        match (self.query(draft.reading(draft.fields)), reread) {
            (Ok(query), reread) => {
                Ok(Entry { query, title: line.title.clone(), is_colored: self.colored, reread })
            }
            (Err(mut fault), Some((fields, _))) => {
                fault.has_other_reading = true;
                Err(fault.advising(format!("the line makes sense with \"{fields}\"")))
            }
            (Err(fault), None) => Err(fault),
        }
    }

    fn query(self, mut draft: QueryDraft) -> Result<Query, Fault> {
        draft.givens = agreement::agreed(&draft, self.letters)?;
        draft.into_query()
    }

    /// Names the other letter sets in which a faulty line makes sense, or else why a king may be lacking.
    fn with_hint(self, mut fault: Fault, line: &Line) -> Fault {
        let fits = |&letters: &Letters| {
            Grammar { letters, are_letters_chosen: true, ..self }.read(line).is_ok()
        };
        let sets = Letters::ALL.into_iter().filter(fits).collect_vec();
        if fault.other_letters.is_empty() && !sets.is_empty() {
            let flags = sets.iter().map(|set| format!("--letters {}", set.name())).join(" or ");
            fault.other_letters = sets;
            return fault.advising(format!("the line makes sense with {flags}"));
        }
        let words = line.diagram.iter().map(String::as_str).collect_vec();
        let may_go_on = fault.kind == FaultKind::TooFewKings
            && !words[0].contains('/')
            && !piece_list::has_both_sides(&words);
        if may_go_on { fault.advising("a list of men must stand on one line") } else { fault }
    }
}
