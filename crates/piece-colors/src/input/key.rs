//! The names of the givens.

use chess_core::retro::FateKind;

/// How many last single moves can be given, or asked for.
pub const MOST_LAST_MOVES: usize = 1000;

/// What stands before the `=` of a given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    White,
    Black,
    Unknown,
    Turn,
    Add,
    MayCastle,
    Last,
    Unmoved,
    Promoted,
    Original,
    Promotions,
    Fate(FateKind),
    Dead,
    FiftyMoves,
    Cluster,
    MateIn,
    HelpmateIn,
    Retract,
    Intend,
}

pub const KEYS: [(&str, Key); 21] = [
    ("white", Key::White),
    ("black", Key::Black),
    ("unknown", Key::Unknown),
    ("turn", Key::Turn),
    ("add", Key::Add),
    ("may-castle", Key::MayCastle),
    ("last", Key::Last),
    ("unmoved", Key::Unmoved),
    ("promoted", Key::Promoted),
    ("original", Key::Original),
    ("promotions", Key::Promotions),
    ("came-from", Key::Fate(FateKind::CameFrom)),
    ("promoted-on", Key::Fate(FateKind::PromotedOn)),
    ("captured", Key::Fate(FateKind::Captured)),
    ("dead", Key::Dead),
    ("fifty-moves", Key::FiftyMoves),
    ("cluster", Key::Cluster),
    ("mate-in", Key::MateIn),
    ("helpmate-in", Key::HelpmateIn),
    ("retract", Key::Retract),
    ("intend", Key::Intend),
];

impl Key {
    pub fn named(name: &str) -> Option<Key> {
        KEYS.into_iter().find(|(ours, _)| ours.eq_ignore_ascii_case(name)).map(|(_, key)| key)
    }

    /// The key that a word begins with.
    pub fn of(word: &str) -> Option<Key> {
        Key::named(word.split_once('=')?.0)
    }
}
