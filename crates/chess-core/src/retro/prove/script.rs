//! A game in outline: its events in order, who plays which part, and where each can be meanwhile.
//!
//! A script is written at random and then mended, by shifting the events near a man who is shut
//! out. It knows little of checks, and nothing of tempo or of officers in each other's way.

use fastrand::Rng;
use itertools::Itertools;

use super::casting::{self, Exit, Part};
use super::events::{self, Event, Prey};
use super::timeline::Timeline;
use super::weights::drafting::{
    BLIND_SHIFT_ODDS, CASTLING_ODDS, IDLE_DRAFTS, LIKELY_CASTLING_ODDS, MOST_SHIFTS, PENNED,
};
use super::weights::effort::PER_DRAFTED_EVENT;
use crate::retro::algo::{Draw, steps};
use crate::retro::analysis::History;
use crate::retro::model::{Node, array};
use crate::retro::work::{Effort, Limit};
use crate::{Castling, Piece, Rank, Role, Square, SquareSet, attacks};

pub(super) struct Script {
    /// Newest first. Taking back event `n` leads from stage `n` to the next.
    pub events: Vec<Event>,
    pub actors: Vec<Actor>,
}

/// A king or an officer.
pub(super) struct Actor {
    pub origin: Square,
    pub man: Piece,
    /// His home, or where he promotes or castles.
    pub birth: Square,
    /// Where he is last seen, unless an officer takes him.
    pub end: Option<Square>,
    /// The first stage that has him on the board.
    pub enters: usize,
    /// Where he can be, in each stage up to that of his birth.
    regions: Vec<SquareSet>,
}

impl Actor {
    /// Where he can be in a stage; nowhere if he is not on the board.
    pub fn region(&self, stage: usize) -> SquareSet {
        self.regions.get(stage).copied().filter(|_| stage >= self.enters).unwrap_or_default()
    }
}

impl Script {
    /// A script for `plan` that shuts nobody out, if one turns up within a few drafts or about so
    /// many `steps`.
    pub fn write(
        node: &Node,
        plan: &History,
        steps: u64,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Option<Script>, Limit> {
        let end = effort.spent() + steps;
        let mut castlings = castlings(node, rng);
        loop {
            let script = Script::mend(node, events::list(plan, &castlings, rng), rng, effort)?;
            // The castlings may be what shuts men out.
            let had_castlings = !std::mem::take(&mut castlings).is_empty();
            if script.is_some() || (effort.spent() >= end && !had_castlings) {
                return Ok(script);
            }
        }
    }

    /// Shifts the events around one flaw at a time, for as long as that soon lessens the flaws.
    fn mend(
        node: &Node,
        mut events: Vec<Event>,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Option<Script>, Limit> {
        let (mut best, mut idle): (Option<(Vec<SquareSet>, Vec<Event>)>, _) = (None, 0);
        while idle < IDLE_DRAFTS {
            effort.spend(PER_DRAFTED_EVENT * events.len() as u64)?;
            let script = Script::new(node, &events, &casting::cast(node, &events, rng));
            let flaws = script.flaws(node);
            if flaws.is_empty() {
                return Ok(Some(script));
            }
            let fewest = best.as_ref().map_or(usize::MAX, |(flaws, _)| flaws.len());
            idle = if flaws.len() < fewest { 0 } else { idle + 1 };
            let (flaws, kept) =
                best.take().filter(|_| fewest < flaws.len()).unwrap_or((flaws, events));
            let is_anywhere = rng.u8(..BLIND_SHIFT_ODDS) == 0;
            let scene = if is_anywhere { SquareSet::ALL } else { flaws[rng.within(..flaws.len())] };
            events = kept.clone();
            (0..rng.within(1..=MOST_SHIFTS)).for_each(|_| events::shift(&mut events, scene, rng));
            best = Some((flaws, kept));
        }
        Ok(None)
    }

    fn new(node: &Node, events: &[Event], parts: &[Part]) -> Script {
        let mut events = events.to_vec();
        for part in parts {
            if let Exit::Taken { event, .. } = part.exit
                && let Event::Advance { prey, .. } = &mut events[event]
            {
                *prey = Prey::Officer(Some(part.origin));
            }
        }
        let lost: SquareSet =
            parts.iter().filter(|part| part.exit == Exit::Lost).map(|part| part.origin).collect();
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
        let actor = |&Part { origin, man, birth, exit }: &Part| Actor {
            origin,
            man,
            birth,
            end: match exit {
                Exit::Stands(end) | Exit::Taken { on: end, .. } => Some(end),
                Exit::Lost => None,
            },
            enters: enters[origin.index()],
            regions: timeline.regions(man, birth, born(origin).unwrap_or(events.len())),
        };
        Script { actors: parts.iter().map(actor).collect(), events }
    }

    /// For each man who cannot come to the end that is written for him, the scene of his trouble.
    fn flaws(&self, node: &Node) -> Vec<SquareSet> {
        let is_miscast = |actor: &&Actor| match (actor.end, actor.enters) {
            (Some(end), 0) if !casting::can_be(node, end, actor.man, actor.origin) => true,
            (Some(end), stage) => !actor.region(stage).contains(end),
            (None, stage) => stage == 0,
        };
        let lacks_taker = |&stage: &usize| {
            matches!(self.events[stage], Event::PawnLost { .. } | Event::OfficerLost { .. })
                && self.actors.iter().all(|actor| self.ambushes(actor, stage).is_empty())
        };
        let around = |squares: SquareSet| squares | steps(Role::King, squares);
        let scene = |actor: &Actor| {
            let (region, end) = (actor.region(actor.enters), actor.end.into_iter().collect());
            // Either he cannot get out, or he cannot get in.
            let pen = if region.len() <= PENNED { region } else { around(end) };
            around(pen | end).with(actor.birth).with(actor.origin)
        };
        let hunts =
            (0..self.events.len()).filter(lacks_taker).map(|stage| match self.events[stage] {
                Event::OfficerLost { officer } => around(SquareSet::of(officer)),
                event => event.squares(),
            });
        self.actors.iter().filter(is_miscast).map(scene).chain(hunts).collect()
    }

    /// The actor whom an event takes.
    pub fn victim(&self, event: Event) -> Option<usize> {
        let origin = fallen_officer(event)?;
        self.actors.iter().position(|actor| actor.origin == origin)
    }

    /// The squares on which `actor` can be the one who makes the capture that ends `stage`.
    pub fn ambushes(&self, actor: &Actor, stage: usize) -> SquareSet {
        let event = self.events[stage];
        let squares = match (event, self.victim(event)) {
            _ if actor.man.color() != event.mover() => return SquareSet::EMPTY,
            (Event::PawnLost { on, .. }, _) => SquareSet::of(on),
            (Event::OfficerLost { .. }, Some(victim)) => self.actors[victim].region(stage + 1),
            _ => return SquareSet::EMPTY,
        };
        squares & actor.region(stage) & steps(actor.man.role(), actor.region(stage + 1))
    }

    /// The first stage from which on no capture's square is left open, and nobody promotes or castles.
    pub fn settled(&self) -> usize {
        let unsettles = |event: &Event| {
            matches!(event, Event::OfficerLost { .. } | Event::Castle(_))
                || event.promotion().is_some()
        };
        self.events.iter().rposition(unsettles).map_or(0, |stage| stage + 1)
    }

    /// The first stage from which on every move changes the color of a man's square, so that
    /// nobody can lose a tempo.
    pub fn rigid(&self) -> usize {
        let can_lose_tempo = |actor: &Actor, stage: usize| {
            let region = actor.region(stage);
            let is_line = |files: i8, ranks: i8| {
                (region & region.shifted(files, ranks)).intersects(region.shifted(-files, -ranks))
            };
            let is_straight = is_line(1, 0) || is_line(0, 1);
            let is_diagonal = steps(Role::Bishop, region).intersects(region);
            match actor.man.role() {
                Role::Pawn | Role::Knight => false,
                Role::Bishop => region.len() > 2,
                Role::Rook => is_straight,
                Role::Queen => is_straight || is_diagonal,
                Role::King => is_diagonal,
            }
        };
        let is_supple =
            |&stage: &usize| self.actors.iter().any(|actor| can_lose_tempo(actor, stage));
        (0..self.events.len()).rfind(is_supple).map_or(0, |stage| stage + 1)
    }
}

/// The castlings of a script, at random. They are few, but likelier where a rook has passed his king.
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
