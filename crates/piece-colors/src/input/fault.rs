//! What is wrong with a line.

use std::error::Error;
use std::fmt::{self, Display};

use chess_core::judge::quote;
use chess_core::retro::words::Letters;

use crate::terms::Audience;

/// Why a line poses no problem. It prints as one short line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    typed: String,
    /// The same for the page, which has controls for the givens and buttons for the advice.
    pub(crate) in_the_form: String,
    pub(crate) kind: FaultKind,
    /// The letter sets in which the line would make sense.
    pub(crate) other_letters: Vec<Letters>,
    /// Whether it would with its FEN's fields in the other reading.
    pub(crate) has_other_reading: bool,
}

/// The faults on which more than a message depends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FaultKind {
    /// The placement of a FEN is malformed, and may be a rebus.
    Placement,
    /// A bracket is open, which a further argument may close.
    Unclosed,
    /// A king is lacking, so a list may go on in the next line.
    TooFewKings,
    #[default]
    Other,
}

impl Fault {
    pub(crate) fn new(message: impl Display) -> Fault {
        Fault::worded(|_| message.to_string())
    }

    /// One that names givens or flags.
    pub(crate) fn worded(message: impl Fn(Audience) -> String) -> Fault {
        let [typed, in_the_form] = [Audience::Terminal, Audience::Form].map(message);
        Fault { typed, in_the_form, ..Fault::default() }
    }

    /// One in the value after a `key` such as `last=`.
    pub(crate) fn under(key: &str, message: impl Display) -> Fault {
        Fault::worded(|to| format!("{}: {message}", to.term(key)))
    }

    /// Between two givens or flags, as they are typed.
    pub(crate) fn between(one: &str, verb: &str, other: &str) -> Fault {
        Fault::worded(|to| format!("{} {verb} {}", to.term(one), to.term(other)))
    }

    pub(crate) fn does_not_combine(one: &str, other: &str) -> Fault {
        Fault::between(one, "cannot be used with", other)
    }

    pub(super) fn expected(what: &str, found: &str) -> Fault {
        Fault::new(format!("expected {what}, found {}", quoted(found)))
    }

    pub(super) fn expected_after(key: &str, what: &str, found: &str) -> Fault {
        Fault::worded(|to| {
            let place = to.either("after", "under");
            format!("expected {what} {place} {}, found {}", to.term(key), quoted(found))
        })
    }

    pub(super) fn of_kind(self, kind: FaultKind) -> Fault {
        Fault { kind, ..self }
    }

    /// Adds what to type.
    pub(super) fn advising(self, advice: impl Display) -> Fault {
        Fault { typed: format!("{}; {advice}", self.typed), ..self }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

impl Error for Fault {}

/// A word of the user's, safe to print.
pub(super) fn quoted(word: &str) -> String {
    quote(word.as_bytes())
}
