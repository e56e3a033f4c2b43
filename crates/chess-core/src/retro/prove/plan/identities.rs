//! Decides who is who.
//!
//! Each officer on the board, and each whom a pawn takes, must be an original or a promoted pawn
//! of the events. The cheapest assignment prefers men who can get there at all, and then near ones.
//! Those who are left over fall to officers.

use fastrand::Rng;

use super::events::{Event, Prey};
use super::timeline::Timeline;
use crate::retro::algo::assignment;
use crate::retro::algo::assignment::Ties;
use crate::retro::model::array::{INITIAL, side_of};
use crate::retro::model::{FateKind, Givens, Node, array};
use crate::{Board, Color, Piece, Rank, Role, Square, SquareSet, attacks};

/// The costs of a way along a line and of any other, before its length is added.
const DIRECT: usize = 4;
const INDIRECT: usize = 8;
/// A promoted man whom only an officer is left to take.
const LOST_AFTER_PROMOTING: i32 = 30;
/// A destiny that a man cannot meet, and one that no other order of the events could mend.
const HOPELESS: i32 = 1000;
const ABSURD: i32 = 100 * HOPELESS;

/// A king or an officer, followed through the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    pub origin: Square,
    pub man: Piece,
    /// His home, or where he promotes or castles.
    pub birth: Square,
    pub destiny: Destiny,
}

/// How a man ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Destiny {
    Stands(Square),
    /// A pawn takes him on `on`, in the event with this index.
    Taken {
        event: usize,
        on: Square,
    },
    /// An officer takes him.
    Lost,
}

/// A man as he appears in the game, with the regions of each kind that he may be.
struct Appearance {
    origin: Square,
    square: Square,
    kinds: Vec<(Piece, Vec<SquareSet>)>,
}

/// The identities of all kings and officers. Some may not be able to meet their destinies.
pub(super) fn assign(node: &Node, events: &[Event], rng: &mut Rng) -> Vec<Identity> {
    let timeline = Timeline::new(node, events, |_, _| true);
    let noise = 2 << rng.u8(..4);
    let mut identities = Vec::with_capacity(32);
    for color in Color::ALL {
        let births = births(color, events, &timeline);
        let mut destinies = destinies(&node.board, color, events);
        destinies.resize(births.len(), Destiny::Lost);
        let mut fit = |&destiny: &Destiny| -> Vec<(i32, Piece)> {
            births.iter().map(|birth| birth.best_fit(destiny, node, noise, rng)).collect()
        };
        let fits: Vec<Vec<(i32, Piece)>> = destinies.iter().map(&mut fit).collect();
        let size = (destinies.len(), births.len());
        let rows = assignment::cheapest(size, Ties::First, |row, column| fits[row][column].0);
        for (column, row) in rows.into_iter().flatten().enumerate() {
            let (Appearance { origin, square, .. }, man) = (&births[column], fits[row][column].1);
            identities.push(Identity {
                origin: *origin,
                man,
                birth: *square,
                destiny: destinies[row],
            });
        }
    }
    identities
}

fn births(color: Color, events: &[Event], timeline: &Timeline) -> Vec<Appearance> {
    let birth = |origin, square, stage, roles: &[Role]| {
        let kind = |role: &Role| (role.of(color), timeline.regions(role.of(color), square, stage));
        Appearance { origin, square, kinds: roles.iter().map(kind).collect() }
    };
    let originals = INITIAL.men_on(array::rank(color, Rank::First));
    let promoted = events.iter().enumerate().filter_map(|(stage, event)| {
        let (pawn, square) = event.promotion().filter(|&(pawn, _)| side_of(pawn) == color)?;
        Some(birth(pawn, square, stage, &Role::OFFICERS))
    });
    let original = |(home, man): (Square, Piece)| {
        let mut stages = events.iter().enumerate();
        let castled = stages.find_map(|(stage, event)| Some((event.birth(home)?, stage)));
        let (square, stage) = castled.unwrap_or((home, events.len()));
        birth(home, square, stage, &[man.role()])
    };
    originals.map(original).chain(promoted).collect()
}

fn destinies(board: &Board, color: Color, events: &[Event]) -> Vec<Destiny> {
    let standing = (board.by_color(color) - board.by_role(Role::Pawn)).into_iter();
    let taken = events.iter().enumerate().filter_map(|(index, &event)| match event {
        Event::Advance { to, prey: Prey::Officer(_), .. } if event.mover() != color => {
            Some(Destiny::Taken { event: index, on: to })
        }
        _ => None,
    });
    standing.map(Destiny::Stands).chain(taken).collect()
}

impl Appearance {
    /// The kind as which this man best comes to that end, and at what cost.
    fn best_fit(&self, destiny: Destiny, node: &Node, noise: i32, rng: &mut Rng) -> (i32, Piece) {
        let fit = |(man, regions): &(Piece, Vec<SquareSet>)| {
            let journey = |end: Square, stage: usize| match regions.get(stage) {
                Some(region) if region.contains(end) => remoteness(*man, self.square, end),
                _ => HOPELESS,
            };
            let is_far = |end: Square| !regions.iter().any(|region| region.contains(end));
            let cost = match destiny {
                _ if !may_end(node, self.origin, self.square, *man, destiny) => ABSURD,
                Destiny::Stands(end) => journey(end, 0),
                Destiny::Taken { event, on } => journey(on, event + 1),
                Destiny::Lost if capture_square(node, self.origin).is_some_and(is_far) => HOPELESS,
                Destiny::Lost if !is_pawns(self.origin) => 0,
                Destiny::Lost => LOST_AFTER_PROMOTING,
            };
            (cost + rng.i32(0..noise), *man)
        };
        self.kinds.iter().map(fit).min().expect("a man has a kind")
    }
}

/// Whether a `man` with this origin and birth can end so, for all that is given of the past.
pub(super) fn may_end(
    node: &Node,
    origin: Square,
    birth: Square,
    man: Piece,
    end: Destiny,
) -> bool {
    let Givens { original, promoted, fates, .. } = node.givens;
    match end {
        Destiny::Stands(square) => {
            node.board.piece_at(square) == Some(man)
                && !if is_pawns(origin) { original } else { promoted }.contains(square)
                && (origin == square || !node.rooted().contains(square))
                && fates.origins(square).contains(origin)
                && fates.square(FateKind::PromotedOn, square).is_none_or(|it| it == birth)
        }
        _ if man.role() == Role::King => false,
        Destiny::Taken { on, .. } => capture_square(node, origin).is_none_or(|it| it == on),
        Destiny::Lost => true,
    }
}

/// Where the man from an origin is given to be captured.
pub(super) fn capture_square(node: &Node, origin: Square) -> Option<Square> {
    node.givens.fates.square(FateKind::Captured, origin)
}

fn is_pawns(origin: Square) -> bool {
    INITIAL.by_role(Role::Pawn).contains(origin)
}

/// A rough measure of the way between two squares.
fn remoteness(man: Piece, from: Square, to: Square) -> i32 {
    let is_direct = attacks::of(man, from, SquareSet::EMPTY).contains(to);
    let (files, ranks) = from.distance(to);
    if from == to {
        0
    } else {
        (if is_direct { DIRECT } else { INDIRECT } + files + ranks / 2) as i32
    }
}
