//! The moves of a game that cannot be undone, newest first: pawn moves, captures and castling.
//!
//! A [`History`] fixes the pawns' captures. This fills in their straight steps and the men whom
//! officers take. Events that share no square can come in either order, which [`shift`] varies.

use fastrand::Rng;
use itertools::Itertools;

use crate::retro::algo::Draw;
use crate::retro::analysis::{History, PROMOTED, PawnFate, Victim};
use crate::retro::model::array;
use crate::retro::model::array::{INITIAL, side_of};
use crate::{Castling, Color, File, Rank, Role, Square, SquareSet, attacks};

/// One in so many double steps is planned as two single ones, which changes the parity.
const SPLIT_LEAP_ODDS: u8 = 16;
/// One in so many lists does not keep the pawns from going home until last.
const EARLY_HOMING_ODDS: u8 = 4;

/// Men are named by the squares on which they start the game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    /// A pawn moves, and promotes if he reaches the last rank.
    Advance {
        pawn: Square,
        from: Square,
        to: Square,
        prey: Prey,
    },
    /// An officer or king takes a pawn on this square.
    PawnLost {
        pawn: Square,
        on: Square,
    },
    /// An officer or king takes this officer, wherever they meet unless that is given.
    OfficerLost {
        officer: Square,
    },
    Castle(Castling),
}

/// Whom a pawn's move takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prey {
    Nobody,
    Pawn,
    /// An officer, once it is known which.
    Officer(Option<Square>),
}

impl Event {
    /// The side that makes the move.
    pub fn mover(self) -> Color {
        match self {
            Event::Advance { pawn, .. } => side_of(pawn),
            Event::PawnLost { pawn: man, .. } | Event::OfficerLost { officer: man } => {
                !side_of(man)
            }
            Event::Castle(castling) => castling.color(),
        }
    }

    /// The squares that no bystander can be on.
    pub fn squares(self) -> SquareSet {
        match self {
            Event::Advance { from, to, .. } => attacks::between(from, to).with(from).with(to),
            Event::PawnLost { on, .. } => SquareSet::of(on),
            Event::OfficerLost { .. } => SquareSet::EMPTY,
            Event::Castle(castling) => {
                attacks::between(castling.king_from(), castling.rook_from()) | castling.homes()
            }
        }
    }

    /// Where the man from `origin` begins his free life by this event, if he does: as a promoted
    /// officer, or as a king or rook who had to stay at home until he castled.
    pub fn birth(self, origin: Square) -> Option<Square> {
        match self {
            Event::Castle(castling) if origin == castling.king_from() => Some(castling.king_to()),
            Event::Castle(castling) if origin == castling.rook_from() => Some(castling.rook_to()),
            _ => self.promotion().filter(|&(pawn, _)| pawn == origin).map(|(_, square)| square),
        }
    }

    /// The pawn who promotes, and where.
    pub fn promotion(self) -> Option<(Square, Square)> {
        match self {
            Event::Advance { pawn, to, .. } if array::height(side_of(pawn), to) == 7 => {
                Some((pawn, to))
            }
            _ => None,
        }
    }
}

/// The events of a history. Every officer is listed as lost, until it is known who is who.
pub(super) fn list(history: &History, castlings: &[Castling], rng: &mut Rng) -> Vec<Event> {
    let mut pawns = RetreatingPawns {
        history,
        files: history.routes.map(|route| route.last_file()),
        heights: std::array::from_fn(|pawn| history.last.height(pawn)),
        events: Vec::new(),
    };
    for capture in &history.captures {
        let (pawn, route) = (capture.pawn, &history.routes[capture.pawn]);
        let mut heights = std::array::from_fn(|pawn| capture.before.height(pawn));
        heights[pawn] += i8::from(capture.victim != Victim::Himself);
        pawns.retreat(heights, rng);
        pawns.files[pawn] = route.file_after(capture.before.captures(pawn));
        pawns.heights = std::array::from_fn(|pawn| capture.before.height(pawn));
        let prey = match capture.victim {
            Victim::Pawn(_) => Prey::Pawn,
            Victim::Officer(_) => Prey::Officer(None),
            Victim::Himself => {
                pawns.events.push(Event::PawnLost { pawn: route.origin(), on: capture.to });
                continue;
            }
        };
        let from = pawns.square(pawn);
        pawns.events.push(Event::Advance { pawn: route.origin(), from, to: capture.to, prey });
    }
    pawns.retreat([1; 16], rng);
    pawns.bring_back_vanished(rng);

    let mut events = pawns.events;
    if rng.u8(..EARLY_HOMING_ODDS) > 0 {
        // A pawn who is back home shuts a door, and officers queue at those that are left.
        postpone(
            &mut events,
            |_, event| !matches!(event, Event::Advance { pawn, from, .. } if from != pawn),
        );
    }
    for &castling in castlings {
        events.insert(rng.within(..=events.len()), Event::Castle(castling));
    }
    let latest = events.len() >> rng.within(..4);
    let officers = INITIAL.occupied() - INITIAL.by_role(Role::Pawn) - INITIAL.by_role(Role::King);
    for (listed, officer) in officers.into_iter().enumerate() {
        // One who may have stood in the way of castling is best lost before it.
        let is_hindered = |event: &Event| {
            matches!(event, Event::Castle(_))
                && event.birth(officer).is_none()
                && event.squares().contains(officer)
        };
        let places = match events.iter().position(is_hindered) {
            Some(castling) => castling + 1..=events.len(),
            None => 0..=latest + listed,
        };
        events.insert(rng.within(places), Event::OfficerLost { officer });
    }
    for route in history.routes.iter().filter(|route| route.fate == PawnFate::Promotes) {
        let officer = route.origin();
        let born = events.iter().position(|event| event.birth(officer).is_some()).unwrap_or(0);
        events.insert(rng.within(..=born), Event::OfficerLost { officer });
    }
    events
}

/// Moves a random event on some of `squares` to a random place, along with those that it cannot pass.
pub(super) fn shift(events: &mut [Event], squares: SquareSet, rng: &mut Rng) {
    let is_there = |event: &Event| match *event {
        Event::OfficerLost { officer } => squares.contains(officer),
        event => event.squares().intersects(squares),
    };
    let suspects: Vec<usize> = events.iter().positions(is_there).collect();
    if suspects.is_empty() {
        return;
    }
    let (start, end) = (suspects[rng.within(..suspects.len())], rng.within(..events.len()));
    let span = &mut events[start.min(end)..=start.max(end)];
    if start > end {
        span.reverse();
    }
    postpone(span, |index, _| index == 0);
    if start > end {
        span.reverse();
    }
}

/// Moves the chosen events to the end, along with those that they cannot pass.
fn postpone(events: &mut [Event], is_chosen: impl Fn(usize, Event) -> bool) {
    let (mut squares, mut carried, mut passed) = (SquareSet::EMPTY, Vec::new(), Vec::new());
    for (index, &event) in events.iter().enumerate() {
        if is_chosen(index, event) || event.squares().intersects(squares) {
            squares |= event.squares();
            carried.push(event);
        } else {
            passed.push(event);
        }
    }
    events.copy_from_slice(&[passed, carried].concat());
}

/// The pawns on their way back, numbered and measured as in a history.
struct RetreatingPawns<'a> {
    history: &'a History,
    files: [File; 16],
    heights: [i8; 16],
    events: Vec<Event>,
}

impl RetreatingPawns<'_> {
    fn color(&self, pawn: usize) -> Color {
        self.history.routes[pawn].color
    }

    fn square(&self, pawn: usize) -> Square {
        let rank = Rank::ALL[self.heights[pawn].min(PROMOTED) as usize];
        array::square(self.color(pawn), self.files[pawn], rank)
    }

    /// Whether the place so many steps behind a pawn is empty, on the board or in a queue.
    fn is_clear(&self, pawn: usize, steps: i8) -> bool {
        let height = self.heights[pawn] - steps;
        (0..16)
            .filter(|&other| self.heights[other] > 0 && self.files[other] == self.files[pawn])
            .all(|other| {
                let is_friend = self.color(other) == self.color(pawn);
                self.heights[other] != if is_friend { height } else { 7 - height }
            })
    }

    /// Takes the pawns straight back to `heights`, the sides in turn as far as they can.
    fn retreat(&mut self, heights: [i8; 16], rng: &mut Rng) {
        loop {
            let last_mover = self.events.last().map(|event| event.mover());
            let next = (0..16)
                .filter(|&pawn| self.heights[pawn] > heights[pawn] && self.is_clear(pawn, 1))
                .min_by_key(|&pawn| (Some(self.color(pawn)) == last_mover, rng.u8(..)));
            let Some(pawn) = next else { return };
            let to = self.square(pawn);
            let may_leap = (self.heights[pawn], heights[pawn]) == (3, 1) && self.is_clear(pawn, 2);
            self.heights[pawn] -= if may_leap && rng.u8(..SPLIT_LEAP_ODDS) > 0 { 2 } else { 1 };
            if self.heights[pawn] < PROMOTED {
                let (from, pawn) = (self.square(pawn), self.history.routes[pawn].origin());
                self.events.push(Event::Advance { pawn, from, to, prey: Prey::Nobody });
            }
        }
    }

    /// Has each such pawn taken near his home, where a knight can do it without giving check.
    fn bring_back_vanished(&mut self, rng: &mut Rng) {
        let mut vanished: Vec<usize> =
            (0..16).filter(|&pawn| self.history.routes[pawn].fate == PawnFate::Vanishes).collect();
        rng.mix(&mut vanished);
        for pawn in vanished {
            let king = array::square(self.color(pawn), File::E, Rank::First);
            while self.heights[pawn] == 0 || attacks::knight(king).contains(self.square(pawn)) {
                self.heights[pawn] = rng.i8(1..=3);
            }
            let origin = self.history.routes[pawn].origin();
            self.events.push(Event::PawnLost { pawn: origin, on: self.square(pawn) });
            self.retreat([1; 16], rng);
        }
    }
}
