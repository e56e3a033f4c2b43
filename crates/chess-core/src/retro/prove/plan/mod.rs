//! A *plan* of a game: its events in order, who is who, and where each man can be meanwhile.
//!
//! A history gives the [`events`], and [`identities`] decides which officer is which. The [`timeline`]
//! then shows whether the pawns let each of them through. A plan is drawn at random and mended by
//! local search, which shifts the events near a man who is cut off. It knows little of checks, and
//! nothing of tempo or of officers in each other's way: that is left to the walk, as its [`itinerary`].

mod events;
mod identities;
mod itinerary;
mod timeline;

use fastrand::Rng;
use itertools::Itertools;

use self::events::{Event, Prey};
use self::identities::{Destiny, Identity};
use self::timeline::Timeline;
use crate::retro::algo::{Draw, steps};
use crate::retro::analysis::{History, neighbours};
use crate::retro::model::{Node, array};
use crate::retro::work::{Effort, Limit};
use crate::{Castling, Piece, Rank, Role, Square, SquareSet, attacks};

const STEPS_FOR_AN_EVENT: u64 = 40;
/// How many changes in a row may fail to help.
const PATIENCE: u32 = 8;
/// The most events shifted in one change. One change in so many takes them from anywhere.
const MOST_SHIFTS: usize = 4;
const BLIND_SHIFT_ODDS: u8 = 4;
/// A man with no more squares than this is shut in, rather than shut out.
const PENNED: usize = 16;
/// One plan in so many has any one castling; and where the rook stands inside his king.
const CASTLING_ODDS: u8 = 16;
const LIKELY_CASTLING_ODDS: u8 = 3;

pub(super) struct Plan {
    /// Newest first. Taking back event `n` leads from stage `n` to the next.
    events: Vec<Event>,
    men: Vec<PlannedMan>,
}

/// A king or an officer.
struct PlannedMan {
    origin: Square,
    piece: Piece,
    /// His home, or where he promotes or castles.
    birth: Square,
    /// Where he is last seen, unless an officer takes him wherever they meet.
    end: Option<Square>,
    /// Whether he fits all that is given.
    fits: bool,
    /// The first stage that has him on the board.
    enters: usize,
    /// Where he can be, in each stage up to that of his birth.
    regions: Vec<SquareSet>,
}

impl PlannedMan {
    /// Where he can be in a stage; nowhere if he is not on the board.
    fn region(&self, stage: usize) -> SquareSet {
        self.regions.get(stage).copied().filter(|_| stage >= self.enters).unwrap_or_default()
    }

    /// Where he can be as an officer takes him.
    fn last_squares(&self) -> SquareSet {
        self.region(self.enters) & self.end.map_or(SquareSet::ALL, SquareSet::of)
    }
}

impl Plan {
    /// A plan for `history` that shuts nobody out, if one turns up within a few tries or about so
    /// many `steps`.
    pub fn new(
        node: &Node,
        history: &History,
        steps: u64,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Option<Plan>, Limit> {
        let end = effort.spent() + steps;
        let mut castlings = castlings(node, rng);
        loop {
            let plan = Plan::mend(node, events::list(history, &castlings, rng), rng, effort)?;
            // The castlings may be what shuts men out.
            let had_castlings = !std::mem::take(&mut castlings).is_empty();
            if plan.is_some() || (effort.spent() >= end && !had_castlings) {
                return Ok(plan);
            }
        }
    }

    /// Shifts the events around one flaw at a time, for as long as that soon lessens the flaws.
    fn mend(
        node: &Node,
        mut events: Vec<Event>,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Option<Plan>, Limit> {
        let (mut best, mut idle): (Option<(Vec<SquareSet>, Vec<Event>)>, _) = (None, 0);
        while idle < PATIENCE {
            effort.spend(STEPS_FOR_AN_EVENT * events.len() as u64)?;
            let plan = Plan::of(node, &events, &identities::assign(node, &events, rng));
            let flaws = plan.flaws();
            if flaws.is_empty() {
                return Ok(Some(plan));
            }
            let fewest = best.as_ref().map_or(usize::MAX, |(flaws, _)| flaws.len());
            idle = if flaws.len() < fewest { 0 } else { idle + 1 };
            let (flaws, kept) =
                best.take().filter(|_| fewest < flaws.len()).unwrap_or((flaws, events));
            let is_anywhere = rng.u8(..BLIND_SHIFT_ODDS) == 0;
            let trouble =
                if is_anywhere { SquareSet::ALL } else { flaws[rng.within(..flaws.len())] };
            events = kept.clone();
            (0..rng.within(1..=MOST_SHIFTS)).for_each(|_| events::shift(&mut events, trouble, rng));
            best = Some((flaws, kept));
        }
        Ok(None)
    }

    fn of(node: &Node, events: &[Event], identities: &[Identity]) -> Plan {
        let mut events = events.to_vec();
        for it in identities {
            if let Destiny::Taken { event, .. } = it.destiny
                && let Event::Advance { prey, .. } = &mut events[event]
            {
                *prey = Prey::Officer(Some(it.origin));
            }
        }
        let lost: SquareSet = identities
            .iter()
            .filter(|it| it.destiny == Destiny::Lost)
            .map(|it| it.origin)
            .collect();
        events.retain(
            |event| !matches!(event, Event::OfficerLost { officer } if !lost.contains(*officer)),
        );

        let mut enters = [0; 64];
        for (stage, &event) in events.iter().enumerate() {
            if let Some(victim) = fallen_officer(event) {
                enters[victim.index()] = stage + 1;
            }
        }
        let born = |origin| events.iter().position(|event| event.birth(origin).is_some());
        let timeline = Timeline::new(node, &events, |home, stage| stage >= enters[home.index()]);
        let man = |&Identity { origin, man: piece, birth, destiny }: &Identity| PlannedMan {
            origin,
            piece,
            birth,
            end: match destiny {
                Destiny::Stands(end) | Destiny::Taken { on: end, .. } => Some(end),
                Destiny::Lost => identities::capture_square(node, origin),
            },
            fits: identities::may_end(node, origin, birth, piece, destiny),
            enters: enters[origin.index()],
            regions: timeline.regions(piece, birth, born(origin).unwrap_or(events.len())),
        };
        Plan { men: identities.iter().map(man).collect(), events }
    }

    /// For each man who cannot come to the end that is written for him, the squares of his trouble.
    fn flaws(&self) -> Vec<SquareSet> {
        let is_cut_off = |man: &&PlannedMan| match (man.end, man.enters) {
            _ if !man.fits => true,
            (Some(end), stage) => !man.region(stage).contains(end),
            (None, stage) => stage == 0,
        };
        let lacks_capturer = |&stage: &usize| {
            matches!(self.events[stage], Event::PawnLost { .. } | Event::OfficerLost { .. })
                && self.men.iter().all(|man| self.capture_squares(man, stage).is_empty())
        };
        let trouble = |man: &PlannedMan| {
            let (region, end) = (man.region(man.enters), man.end.into_iter().collect());
            // Either he cannot get out, or he cannot get in.
            let pen = if region.len() <= PENNED { region } else { neighbours(end) };
            neighbours(pen | end).with(man.birth).with(man.origin)
        };
        let hunts =
            (0..self.events.len()).filter(lacks_capturer).map(|stage| match self.events[stage] {
                Event::OfficerLost { officer } => neighbours(SquareSet::of(officer)),
                event => event.squares(),
            });
        self.men.iter().filter(is_cut_off).map(trouble).chain(hunts).collect()
    }

    /// The man whom an event takes.
    fn victim(&self, event: Event) -> Option<usize> {
        let origin = fallen_officer(event)?;
        self.men.iter().position(|man| man.origin == origin)
    }

    /// The squares on which `man` can be the one who makes the capture that ends `stage`.
    fn capture_squares(&self, man: &PlannedMan, stage: usize) -> SquareSet {
        let event = self.events[stage];
        let squares = match (event, self.victim(event)) {
            _ if man.piece.color() != event.mover() => return SquareSet::EMPTY,
            (Event::PawnLost { on, .. }, _) => SquareSet::of(on),
            (Event::OfficerLost { .. }, Some(victim)) => self.men[victim].last_squares(),
            _ => return SquareSet::EMPTY,
        };
        squares & man.region(stage) & steps(man.piece.role(), man.region(stage + 1))
    }

    /// The first stage from which on no capture's square is left open, and nobody promotes or castles.
    fn first_exact_stage(&self) -> usize {
        let unsettles = |event: &Event| {
            matches!(event, Event::OfficerLost { .. } | Event::Castle(_))
                || event.promotion().is_some()
        };
        self.events.iter().rposition(unsettles).map_or(0, |stage| stage + 1)
    }

    /// The first stage from which on every move changes the color of a man's square, so that
    /// nobody can lose a tempo.
    fn first_stage_without_tempo(&self) -> usize {
        let can_lose_tempo = |man: &PlannedMan, stage: usize| {
            let region = man.region(stage);
            let is_line = |files: i8, ranks: i8| {
                (region & region.shifted(files, ranks)).intersects(region.shifted(-files, -ranks))
            };
            let is_straight = is_line(1, 0) || is_line(0, 1);
            let is_diagonal = steps(Role::Bishop, region).intersects(region);
            match man.piece.role() {
                Role::Pawn | Role::Knight => false,
                Role::Bishop => region.len() > 2,
                Role::Rook => is_straight,
                Role::Queen => is_straight || is_diagonal,
                Role::King => is_diagonal,
            }
        };
        let has_tempo = |&stage: &usize| self.men.iter().any(|man| can_lose_tempo(man, stage));
        (0..self.events.len()).rfind(has_tempo).map_or(0, |stage| stage + 1)
    }
}

/// The castlings of a plan, at random. They are few, but likelier where a rook has passed his king.
fn castlings(node: &Node, rng: &mut Rng) -> Vec<Castling> {
    let is_chosen = |castling: &Castling| {
        let back_rank = array::rank(castling.color(), Rank::First);
        let on_it = |role: Role| node.board.by_piece(role.of(castling.color())) & back_rank;
        let has_passed = on_it(Role::King).into_iter().any(|king| {
            let wing = attacks::between(castling.king_from(), castling.rook_from());
            let inside = |rook: Square| (rook < king) == castling.is_short();
            wing.with(castling.rook_from()).contains(king)
                && on_it(Role::Rook).into_iter().any(inside)
        });
        let odds = if has_passed { LIKELY_CASTLING_ODDS } else { CASTLING_ODDS };
        !node.rooted().intersects(castling.homes()) && rng.u8(..odds) == 0
    };
    Castling::ALL.into_iter().filter(is_chosen).unique_by(|castling| castling.color()).collect()
}

fn fallen_officer(event: Event) -> Option<Square> {
    match event {
        Event::Advance { prey: Prey::Officer(officer), .. } => officer,
        Event::OfficerLost { officer } => Some(officer),
        Event::Advance { .. } | Event::PawnLost { .. } | Event::Castle(_) => None,
    }
}
