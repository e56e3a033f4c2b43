//! What the givens and the flags are called: where they are typed, and in the page's form.

use itertools::Itertools;

/// What stands before the `=` of each given, and the name of its control in the form, if it has one.
pub const KEYS: [(&str, Option<&str>); 21] = [
    ("white", None),
    ("black", None),
    ("unknown", None),
    ("turn", Some("To move")),
    ("add", Some("Missing men")),
    ("may-castle", Some("May castle")),
    ("last", Some("Last moves")),
    ("unmoved", Some("Never moved")),
    ("promoted", Some("Promoted")),
    ("original", Some("Not promoted")),
    ("promotions", Some("Promotions")),
    ("came-from", Some("Came from")),
    ("promoted-on", Some("Promoted on")),
    ("captured", Some("Captured")),
    ("dead", Some("Dead position")),
    ("fifty-moves", Some("Fifty moves")),
    ("cluster", Some("Is it an illegal cluster?")),
    ("mate-in", Some("Mate in")),
    ("helpmate-in", Some("Helpmate in")),
    ("retract", Some("First take back")),
    ("intend", Some("Intended")),
];

/// The flags that a fault may name, and what the form has in their place.
const FLAGS: [(&str, &str); 6] = [
    ("--last-moves", "“What were the last moves?”"),
    ("--retroplay", "“How far back is the play forced?”"),
    ("--facts", "“Who is to move, who may castle, who is promoted?”"),
    ("--history", "“What became of each man?”"),
    ("--vary", "“Which versions are sound?”"),
    ("--no-proof", "a search without proof games (see Settings)"),
];

/// The key that is spelt so, in any case.
pub fn key(name: &str) -> Option<&'static str> {
    KEYS.iter().map(|it| it.0).find(|key| key.eq_ignore_ascii_case(name))
}

/// Whether a word begins with a key and its `=`.
pub fn is_given(word: &str) -> bool {
    word.split_once('=').and_then(|(name, _)| key(name)).is_some()
}

/// Whom a message is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Someone who typed a line and flags.
    Terminal,
    /// Someone who filled in the page's form.
    Form,
}

impl Audience {
    pub fn either<T>(self, typed: T, in_the_form: T) -> T {
        if self == Audience::Terminal { typed } else { in_the_form }
    }

    /// A flag, a key or a whole given, from the way that it is typed: `may-castle=k` is
    /// `“May castle: k”` in the form.
    pub fn term(self, typed: &str) -> String {
        const LONGEST: usize = 40;
        let typed = typed.get(..LONGEST).map_or(typed.to_string(), |start| format!("{start}..."));
        let (key, value) = typed.split_once('=').unwrap_or_default();
        let control = KEYS.iter().find(|it| it.0 == key).and_then(|it| it.1).map(|name| {
            let is_implied = value.is_empty() || (value == "yes" && key != "dead");
            format!("“{}”", [name].iter().chain((!is_implied).then_some(&value)).join(": "))
        });
        let flag = FLAGS.iter().find(|it| it.0 == typed).map(|it| it.1.to_string());
        control.or(flag).filter(|_| self == Audience::Form).unwrap_or(typed)
    }
}
