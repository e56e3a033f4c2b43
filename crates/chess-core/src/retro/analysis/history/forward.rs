//! The search for histories against stories that are played forwards, on a real board but out of turn.
//!
//! A cut that is too bold seldom loses the last history of a position. So here the search has to
//! show the very one that was played: its captures, in their order, with their victims, and with the
//! pawns in their order on each file and at least as far advanced as they were.

use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use super::{Capture, History, Inventory, PawnStructure, Victim};
use crate::retro::analysis::{Facts, Terrain};
use crate::retro::model::{Fate, FateKind, Problem, array};
use crate::retro::work::{Deadline, Effort, Halt, Monitor};
use crate::{Board, Color, File, Role, Square, SquareSet, attacks};

const STORIES: usize = 1_500;
const STEPS: u64 = 10_000;

/// A capture as it was played. The men go by their origins.
#[derive(Debug)]
struct Played {
    pawn: Square,
    file: File,
    victim: Square,
    took_pawn: bool,
    /// The origin and the square of each pawn just before.
    pawns: Vec<(Square, Square)>,
}

impl Played {
    /// Whether the pawns can step back from a `structure` to where they stood.
    fn is_behind(&self, structure: &PawnStructure, history: &History) -> bool {
        let number =
            |origin| history.routes.iter().position(|route| route.origin() == origin).unwrap();
        let pawns = self.pawns.iter().map(|&(origin, square)| (number(origin), square));
        let rank = |pawn: usize| match history.routes[pawn].color {
            Color::White => structure.height(pawn),
            Color::Black => 7 - structure.height(pawn),
        };
        let has_come_far = |(pawn, square): (usize, Square)| {
            structure.height(pawn) >= array::height(history.routes[pawn].color, square) as i8
        };
        let are_in_order = |((a, low), (b, high)): ((usize, Square), (usize, Square))| {
            low.file() != high.file() || rank(a) < rank(b)
        };
        pawns.clone().all(has_come_far) && pawns.tuple_combinations().all(are_in_order)
    }
}

struct Story {
    board: Board,
    /// For each square, the origin of the man on it.
    origins: Vec<Square>,
    captures: Vec<Played>,
    /// Where men were captured, and where pawns promoted; both by their origins.
    fates: Vec<Fate>,
}

impl Story {
    /// Moves of the pawns of a few files, so that they get in each other's way.
    fn random(rng: &mut Rng) -> Story {
        let width = rng.usize(2..=3);
        Story::with_walks(width, 0, rng)
    }

    /// The same on so many files, with up to so many walks of kings and officers after each move.
    fn with_walks(width: usize, walks: usize, rng: &mut Rng) -> Story {
        Story::with_hunts(width, walks, 0, rng)
    }

    /// The same, and so many times in 16 a walk ends in a capture.
    fn with_hunts(width: usize, walks: usize, hunts: u8, rng: &mut Rng) -> Story {
        let files = File::ALL[rng.usize(..=8 - width)..][..width].iter();
        let files: SquareSet = files.flat_map(|&file| SquareSet::file(file)).collect();
        let origins = Vec::from_iter(SquareSet::ALL);
        let mut story =
            Story { board: Board::initial(), origins, captures: Vec::new(), fates: Vec::new() };
        for _ in 0..rng.usize(6..30) {
            story.move_a_pawn(files, rng);
            for _ in 0..walks {
                story.walk(rng);
                if hunts > 0 && rng.u8(..16) < hunts {
                    story.hunt(files, rng);
                }
            }
        }
        story
    }

    /// A king or officer walks past all other men, by preference into a corner of his region.
    fn walk(&mut self, rng: &mut Rng) -> Option<()> {
        let board = &mut self.board;
        let from = rng.choice(Vec::from_iter(board.occupied() - board.by_role(Role::Pawn)))?;
        let (man, others) = (board.piece_at(from)?, board.occupied().without(from));
        let terrain = Terrain::new(board, others);
        let region = Vec::from_iter(terrain.reach(man, from) - terrain.traps(man));
        let tries = rng.choose_multiple(region, 4).into_iter();
        let to = tries.min_by_key(|&square| (attacks::king(square) - others).len())?;
        board.take(from);
        board.put(to, man);
        self.origins[to.index()] = self.origins[from.index()];
        Some(())
    }

    /// A king or officer takes a man whom he attacks, on those files or a back rank.
    fn hunt(&mut self, files: SquareSet, rng: &mut Rng) -> Option<()> {
        let board = &mut self.board;
        let from = rng.choice(Vec::from_iter(board.occupied() - board.by_role(Role::Pawn)))?;
        let man = board.piece_at(from)?;
        let prey = (board.by_color(!man.color()) - board.by_role(Role::King))
            & (files | !board.by_role(Role::Pawn));
        let is_safe = |&to: &Square| {
            let terrain = Terrain::new(board, board.occupied().without(from).without(to));
            (terrain.moves(man, SquareSet::of(from)) - terrain.traps(man)).contains(to)
        };
        let square = rng.choice(Vec::from_iter(prey.into_iter().filter(is_safe)))?;
        self.fates.push(Fate {
            kind: FateKind::Captured,
            man: self.origins[square.index()],
            square,
        });
        board.take(from);
        board.put(square, man);
        self.origins[square.index()] = self.origins[from.index()];
        Some(())
    }

    /// Its captures, and where the men on the board promoted and came from.
    fn fates(&self) -> Vec<Fate> {
        let men = || self.board.occupied().into_iter();
        let on_board = |fate: &Fate| match fate.kind {
            FateKind::Captured => Some(*fate),
            _ => {
                Some(Fate { man: men().find(|it| self.origins[it.index()] == fate.man)?, ..*fate })
            }
        };
        let origin =
            |man: Square| Fate { kind: FateKind::CameFrom, man, square: self.origins[man.index()] };
        let moved = men().map(origin).filter(|it| it.man.file() != it.square.file());
        self.fates.iter().filter_map(on_board).chain(moved).collect()
    }

    /// If the pawn captures on an empty square, an officer first walks there past all other men.
    fn move_a_pawn(&mut self, files: SquareSet, rng: &mut Rng) -> Option<()> {
        let (board, may_capture) = (&mut self.board, self.captures.len() < 5 && rng.bool());
        let mut pick = |squares: SquareSet| rng.choice(Vec::from_iter(squares));
        let from = pick(board.by_role(Role::Pawn) & files)?;
        let pawn = board.piece_at(from)?;
        let (color, terrain) = (pawn.color(), Terrain::new(board, board.occupied()));
        let ahead = SquareSet::of(from).shifted(0, color.forward()) - board.occupied();
        let prey = board.by_color(!color) - board.by_role(Role::King);
        let diagonal = attacks::pawn(color, from) & files & (prey | !board.occupied());
        let to = pick(if may_capture { diagonal } else { ahead } - terrain.traps(pawn))?;
        if may_capture {
            let can_come = |&(square, man): &(Square, _)| terrain.reach(man, square).contains(to);
            let comers = board.men_on(prey).filter(can_come).map(|(square, _)| square).collect();
            let victim = if prey.contains(to) { to } else { pick(comers)? };
            let man = self.origins[victim.index()];
            self.fates.push(Fate { kind: FateKind::Captured, man, square: to });
            let pawns = board.by_role(Role::Pawn).into_iter();
            self.captures.push(Played {
                pawns: pawns.map(|pawn| (self.origins[pawn.index()], pawn)).collect(),
                pawn: self.origins[from.index()],
                file: to.file(),
                victim: self.origins[victim.index()],
                took_pawn: board.take(victim)?.role() == Role::Pawn,
            });
        }
        board.take(from);
        let promotes = array::height(color, to) == 7;
        let man = self.origins[from.index()];
        self.fates.extend(promotes.then_some(Fate { kind: FateKind::PromotedOn, man, square: to }));
        board.put(to, if promotes { rng.choice(Role::OFFICERS)?.of(color) } else { pawn });
        self.origins[to.index()] = self.origins[from.index()];
        Some(())
    }

    /// The ranks may differ, since a capture further on can stand for this one.
    fn is_told_by(&self, history: &History) -> bool {
        let origin = |pawn: usize| history.routes[pawn].origin();
        let is_same = |(told, played): (&Capture, &Played)| {
            (origin(told.pawn), told.to.file()) == (played.pawn, played.file)
                && played.is_behind(&told.before, history)
                && match told.victim {
                    Victim::Pawn(pawn) => played.took_pawn && origin(pawn) == played.victim,
                    Victim::Officer(men) => !played.took_pawn && men.contains(played.victim),
                    Victim::Himself => false,
                }
        };
        history.captures.len() == self.captures.len()
            && history.captures.iter().rev().zip(&self.captures).all(is_same)
    }
}

#[test]
fn the_story_that_was_played_is_among_the_histories() {
    let (mut rng, monitor, mut found) = (Rng::with_seed(0), Monitor::default(), 0);
    for story in (0..STORIES).map(|_| Story::random(&mut rng)) {
        let Story { board, captures, .. } = &story;
        let facts = Facts::deduce(&Problem::new(*board, SquareSet::EMPTY).unwrap());
        let facts = facts.unwrap_or_else(|reason| panic!("{board}: {reason:?}"));
        let mut effort = Effort::new(STEPS, Deadline::after(Duration::MAX, &monitor));
        match Inventory::new(&facts).search(&mut effort, &mut |history| story.is_told_by(history)) {
            Ok(_) => found += usize::from(captures.len() >= 3),
            Err(Halt::GaveUp(_)) => {}
            Err(Halt::Refuted(_)) => panic!("{board} is not shown with {captures:?}"),
        }
    }
    assert!(found >= 300, "{found} stories of three or more captures were found");
}

#[test]
fn the_doors_let_the_routes_that_were_played_pass() {
    let (mut rng, monitor, mut found) = (Rng::with_seed(0), Monitor::default(), 0);
    for _ in 0..STORIES {
        let story = Story::with_walks(rng.usize(3..=6), rng.usize(..4), &mut rng);
        let Story { board, captures, .. } = &story;
        let facts = Facts::deduce(&Problem::new(*board, SquareSet::EMPTY).unwrap());
        let facts = facts.unwrap_or_else(|reason| panic!("{board}: {reason:?}"));
        let mut effort = Effort::new(10 * STEPS, Deadline::after(Duration::MAX, &monitor));
        match Inventory::with_doors(&facts)
            .search(&mut effort, &mut |history| story.is_told_by(history))
        {
            Ok(_) => found += usize::from(captures.len() >= 3),
            Err(Halt::GaveUp(_)) => {}
            Err(Halt::Refuted(_)) => panic!("{board} does not pass with {captures:?}"),
        }
    }
    assert!(found >= 300, "{found} stories of three or more captures were found");
}

#[test]
fn the_fates_of_a_story_have_a_history_and_some_others_have_none() {
    let (mut rng, monitor) = (Rng::with_seed(0), Monitor::default());
    let is_refuted = |problem: &Problem| {
        let Ok(facts) = Facts::with_fates(problem) else { return true };
        let mut effort = Effort::new(10 * STEPS, Deadline::after(Duration::MAX, &monitor));
        let found = Inventory::with_doors(&facts).search(&mut effort, &mut |_| true);
        matches!(found, Err(Halt::Refuted(_)))
    };
    let mut neighbours = 0;
    for _ in 0..STORIES {
        let story = Story::with_hunts(rng.usize(2..=5), rng.usize(1..4), rng.u8(1..8), &mut rng);
        let (board, all) = (story.board, story.fates());
        let count = rng.usize(1..=8);
        let fates = if rng.bool() {
            rng.choose_multiple(all, count)
        } else {
            all.into_iter().take(count).collect()
        };
        let bare = Problem::new(board, SquareSet::EMPTY).unwrap();
        let problem = fates.iter().copied().fold(bare, Problem::with_fate);
        assert!(!is_refuted(&problem), "{board} is refuted with {fates:?}");
        if let Some(&fate) = fates.iter().find(|it| it.kind == FateKind::Captured)
            && let Some(square) = fate.square.offset(0, if rng.bool() { 1 } else { -1 })
        {
            neighbours += usize::from(is_refuted(&bare.with_fate(Fate { square, ..fate })));
        }
    }
    assert!(neighbours >= 100, "only {neighbours} captures were refuted a rank further");
}
