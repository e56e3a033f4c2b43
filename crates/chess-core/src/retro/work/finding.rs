//! What an attempt to refute comes to.

use crate::retro::model::Reason;

/// `Ok` if the position passed: the rule ran to its end and has nothing against it.
///
/// A rule that cannot give up returns its bare reason, which `?` turns into this.
pub(crate) type Finding<T = (), R = Reason> = Result<T, Halt<R>>;

/// Why a position did not pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt<R = Reason> {
    Refuted(R),
    /// Nothing is shown.
    GaveUp(Limit),
}

/// What a search ran out of, in the order of the hope that is left for a longer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Limit {
    Memory,
    Steps,
    Time,
}

impl<R> Halt<R> {
    pub fn map<S>(self, reword: impl FnOnce(R) -> S) -> Halt<S> {
        match self {
            Halt::Refuted(reason) => Halt::Refuted(reword(reason)),
            Halt::GaveUp(limit) => Halt::GaveUp(limit),
        }
    }
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Halt {
        Halt::Refuted(reason)
    }
}

impl<R> From<Limit> for Halt<R> {
    fn from(limit: Limit) -> Halt<R> {
        Halt::GaveUp(limit)
    }
}

/// What two rules find together. The second runs unless the first refutes.
pub(crate) fn both(first: Finding, second: impl FnOnce() -> Finding) -> Finding {
    let Err(Halt::GaveUp(limit)) = first else { return first.and_then(|()| second()) };
    match second() {
        Ok(()) => Err(limit.into()),
        Err(Halt::GaveUp(other)) => Err(limit.max(other).into()),
        refuted @ Err(Halt::Refuted(_)) => refuted,
    }
}
