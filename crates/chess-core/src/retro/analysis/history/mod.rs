//! Histories: what became of the sixteen pawns, with the officers as mere victims.
//!
//! Every game has a [`History`]. Each pawn follows a [`Route`] of files to his [`PawnFate`]; the pawn
//! captures come in some order, on ranks where the pawns need not pass through each other; and the
//! victims and the officers on the board each have an origin of their own. So where no history
//! exists, no game does. Where one exists, the prover makes a game of it. Programs for proof games
//! call much the same thing a proof kernel.
//!
//! Officers are taken to be free to capture anything at any time. That only adds histories, and it
//! makes one kind enough for every pawn whom an officer took, promoted or not: he vanishes at the
//! start, and officers take his victims. A pawn among those victims, promoted or not, is then one
//! whom an officer took, so he vanishes too, and so on down the chain. The same men are lost, and
//! the other pawns only gain room. A capture en passant is the capture of a single step.
//!
//! Where the number of promotions is given, no pawn who promotes is made to vanish. He keeps his
//! route and his victims, whoever takes him later, so the history has exactly that number. The
//! same goes for a pawn whose fate is given: see [`given_ends`].
//!
//! [`routes`] chooses the routes, fewest captures first, and [`schedule`] puts them in order.
//! [`goal`] and [`needed`] cut the first search short, [`unwinding`] and [`victims`] the second.
//! [`doors`] is a costlier test, which follows the officers too.

mod doors;
#[cfg(test)]
mod forward;
mod given_ends;
mod goal;
mod needed;
mod order;
#[cfg(test)]
mod plain;
mod routes;
mod schedule;
mod structure;
mod unwinding;
mod victims;

pub(crate) use doors::{Shortage, regions};
pub(crate) use structure::{PROMOTED, PawnStructure};

use fastrand::Rng;
use itertools::Itertools;

use self::doors::Whereabouts;
use self::given_ends::GivenEnds;
use self::order::ChoiceOrder;
use self::schedule::Scheduler;
use crate::retro::analysis::{Facts, Originals, Terrain};
use crate::retro::model::{Obstacle, array};
use crate::retro::work::{Effort, Finding, Halt, Limit};
use crate::{ByColor, Color, File, Rank, Role, Square, SquareSet};

/// All that the histories of a position depend on: its pawns, its officers' births and its losses.
/// Many positions share one, so it serves as a key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Inventory {
    pawns: ByColor<SquareSet>,
    /// For each officer, the home and promotion squares where he may have appeared; sorted.
    officers: ByColor<Vec<SquareSet>>,
    /// How many of each side's lost men may be pawns or the victims of pawns.
    losses: ByColor<usize>,
    terrain: Terrain,
    /// How many pawns promote, if that is given.
    promotions: Option<u8>,
    ends: GivenEnds,
    /// If the officers have to get through their doors in time.
    whereabouts: Option<Whereabouts>,
}

/// What stopped the attempts at a history that got furthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FurthestFailure {
    pub obstacle: Obstacle,
    /// If any failed at the doors.
    pub shortage: Option<Shortage>,
}

/// How a pawn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PawnFate {
    /// He is the pawn on this square.
    Stands(Square),
    /// He promotes. Then he is on the board, or a pawn takes him, or else an officer does.
    Promotes,
    /// A pawn takes him.
    Taken,
    /// An officer takes him before he moves.
    Vanishes,
    /// An officer takes him on this square, which is given.
    Lost(Square),
}

/// The files that one pawn visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Route {
    pub color: Color,
    pub fate: PawnFate,
    /// His origin, then where each capture leads.
    files: [File; 7],
    captures: u8,
}

/// The routes of the sixteen pawns.
pub(crate) type Routes = [Route; 16];

/// What the pawns did in a game. They are numbered by their place in `routes`: a2, a7, b2, b7 and so on.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub routes: Routes,
    /// The pawns at the end of the game.
    pub last: PawnStructure,
    /// The pawn captures, newest first.
    pub captures: Vec<Capture>,
}

/// One capture by a pawn, or that of a pawn who is [lost](PawnFate::Lost).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capture {
    pub pawn: usize,
    pub to: Square,
    pub victim: Victim,
    /// The pawns just before it, each as far advanced as he can be.
    pub before: PawnStructure,
}

/// Whom a pawn takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Victim {
    /// The pawn with this number.
    Pawn(usize),
    /// An officer from one of these origins; a pawn's origin stands for what he promotes to.
    Officer(SquareSet),
    /// Nobody: he is lost.
    Himself,
}

impl Route {
    /// The route of the pawn with this number, if he plays no part.
    fn vanishing(pawn: usize) -> Route {
        let (color, files) = (Color::ALL[pawn % 2], [File::ALL[pawn / 2]; 7]);
        Route { color, fate: PawnFate::Vanishes, files, captures: 0 }
    }

    /// This route and one more capture, which leads to `file`.
    fn capturing(mut self, file: File) -> Route {
        self.captures += 1;
        self.files[self.captures()] = file;
        self
    }

    pub fn captures(&self) -> usize {
        usize::from(self.captures)
    }

    /// His file after so many captures.
    pub fn file_after(&self, captures: usize) -> File {
        self.files[captures]
    }

    pub fn last_file(&self) -> File {
        self.file_after(self.captures())
    }

    pub fn origin(&self) -> Square {
        array::square(self.color, self.files[0], Rank::Second)
    }

    /// Whether the ranks and the walls let him meet his fate.
    fn can_end(&self, terrain: &Terrain) -> bool {
        let approaches = || terrain.promotion_approaches(self.color);
        let last_two = &self.files[self.captures().saturating_sub(1)..=self.captures()];
        let on = |file, rank| array::square(self.color, file, rank);
        match self.fate {
            PawnFate::Stands(square) => self.captures() < array::height(self.color, square),
            PawnFate::Promotes => {
                !terrain.walls.contains(on(self.last_file(), Rank::Eighth))
                    && last_two.iter().any(|&file| approaches().contains(on(file, Rank::Seventh)))
            }
            PawnFate::Taken => self.captures < 6,
            PawnFate::Vanishes => self.captures == 0,
            PawnFate::Lost(_) => true,
        }
    }

    pub fn promotion_square(&self) -> Option<Square> {
        (self.fate == PawnFate::Promotes)
            .then(|| array::square(self.color, self.last_file(), Rank::Eighth))
    }
}

impl Inventory {
    /// Needs the facts of a position whose colors are all known.
    pub fn new(facts: &Facts) -> Inventory {
        let board = &facts.board;
        let officers = |color| facts.officers(color, SquareSet::ALL).sorted_unstable().collect();
        Inventory {
            pawns: ByColor::from_fn(|color| board.by_piece(Role::Pawn.of(color))),
            officers: ByColor::from_fn(officers),
            losses: ByColor::from_fn(|color| facts.capture_budget(!color)),
            terrain: facts.terrain,
            promotions: facts.givens.promotions,
            ends: GivenEnds::new(facts),
            whereabouts: None,
        }
    }

    /// The same, but its histories also let each officer pass the pawns in time: see [`doors`].
    pub fn with_doors(facts: &Facts) -> Inventory {
        Inventory { whereabouts: Some(Whereabouts::new(facts)), ..Inventory::new(facts) }
    }

    /// This inventory with `count` more officers of a side, who appeared on some of `births`.
    /// `None` if the side cannot have so many.
    pub fn with_officers(
        mut self,
        color: Color,
        count: usize,
        births: SquareSet,
    ) -> Option<Inventory> {
        self.losses[color] = self.losses[color].checked_sub(count)?;
        self.officers[color].extend(std::iter::repeat_n(births, count));
        self.officers[color].sort_unstable();
        Some(self)
    }

    /// How many officers of a side must be promoted, of those whose births `is_counted` accepts.
    fn promoted(&self, color: Color, is_counted: impl Fn(&SquareSet) -> bool) -> usize {
        Originals::among(color, self.officers[color].iter().copied().filter(is_counted)).promoted
    }

    /// The first history that `accept` takes, or else what stopped those that it was not shown.
    ///
    /// A history is left out if one that was shown differs only by pawns capturing further on.
    pub fn search(
        &self,
        effort: &mut Effort,
        accept: &mut dyn FnMut(&History) -> bool,
    ) -> Finding<History, FurthestFailure> {
        routes::search(self, ChoiceOrder::FIXED, effort, &|_| true, accept)
    }

    /// The same for the first history whose routes are wanted.
    pub fn search_among(
        &self,
        effort: &mut Effort,
        is_wanted: &dyn Fn(&Routes) -> bool,
    ) -> Finding<History, FurthestFailure> {
        routes::search(self, ChoiceOrder::FIXED, effort, is_wanted, &mut |_| true)
    }

    /// Whether the `routes` of a history for the same men will do here, where the pawns stand on other
    /// ranks. That is much quicker than a search, but a no means nothing.
    pub fn allows(&self, routes: Routes, effort: &mut Effort) -> bool {
        let accept = &mut |_: &History| true;
        self.adapt(routes).is_some_and(|routes| {
            let mut scheduler = Scheduler::new(self, ChoiceOrder::FIXED, effort, accept);
            matches!(scheduler.schedule(&routes), Ok(Some(_)))
        })
    }

    /// These routes, with those that end on the board led to our pawns, in their order on each file.
    fn adapt(&self, mut routes: Routes) -> Option<Routes> {
        let mut pawns = self.pawns;
        let ends = routes.iter_mut().filter_map(|route| match route.fate {
            PawnFate::Stands(square) => Some((square, route)),
            _ => None,
        });
        for (square, route) in ends.sorted_by_key(|&(square, _)| square) {
            let end = (pawns[route.color] & SquareSet::file(square.file())).first()?;
            (route.captures() < array::height(route.color, end)).then_some(())?;
            (route.fate, pawns[route.color]) =
                (PawnFate::Stands(end), pawns[route.color].without(end));
        }
        Some(routes)
    }

    /// A random history, looked for with about so many `steps`. Finding none proves nothing.
    ///
    /// It may start with histories that have up to `most_detours` captures or promotions to spare.
    /// An early wrong choice can cost a search all its steps, so it restarts often.
    pub fn sample(
        &self,
        steps: u64,
        most_detours: u8,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Option<History>, Limit> {
        /// The steps of the first run. They double with every second restart.
        const SHORTEST_RUN: u64 = 2_000;
        let end = effort.spent() + steps;
        for run in 0u64.. {
            let steps = SHORTEST_RUN << (run / 2);
            let order = ChoiceOrder::random(steps, most_detours, rng);
            let (patience, mut share) = (order.patience, effort.share(steps));
            let found = routes::search(self, order, &mut share, &|_| true, &mut |_| true);
            effort.spend(share.spent())?;
            match found {
                Ok(history) => return Ok(Some(history)),
                Err(Halt::Refuted(_)) if share.spent() < patience => break,
                _ if effort.spent() > end => break,
                _ => {}
            }
        }
        Ok(None)
    }
}
