//! The doors against a plain twin, on games without promotions.
//!
//! The twin has no routes, periods or dominance, and watches everybody. It gives each man an origin
//! at once, and takes back every single step and capture of a pawn on a real board, in every order.

use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::retro::analysis::history::Inventory;
use crate::retro::analysis::{Facts, Terrain};
use crate::retro::model::Problem;
use crate::retro::model::array::{self, INITIAL};
use crate::retro::work::{Deadline, Effort, Halt, Monitor};
use crate::{Board, ByColor, Castling, Color, Rank, Role, Square, SquareSet, attacks};

const DIAGRAMS: usize = 20_000;
const MOST_MOMENTS: usize = 5_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct PlainMoment {
    pawns: ByColor<SquareSet>,
    /// The origin and region of each king and officer who is alive; sorted.
    men: Vec<(Square, SquareSet)>,
}

impl PlainMoment {
    fn all_pawns(&self) -> SquareSet {
        self.pawns[Color::White] | self.pawns[Color::Black]
    }

    fn alive(&self) -> SquareSet {
        self.men.iter().map(|&(origin, _)| origin).collect()
    }

    /// This moment, once the men have walked back as far as they can.
    fn spread(mut self, unmoved: SquareSet) -> Option<PlainMoment> {
        let at_home = Color::ALL.map(|color| self.pawns[color] & array::rank(color, Rank::Second));
        let certain = unmoved | at_home[0] | at_home[1];
        let mut walls = certain | self.alive();
        while let Some((home, _)) = INITIAL
            .men_on(walls - certain)
            .find(|&(home, man)| !(attacks::of(man, home, SquareSet::ALL) - walls).is_empty())
        {
            walls = walls.without(home);
        }
        let mut terrain = Terrain::new(&INITIAL, walls);
        for color in Color::ALL {
            self.pawns[color].into_iter().for_each(|pawn| terrain.add_pawn(color, pawn));
        }
        for (origin, region) in &mut self.men {
            let man = INITIAL.piece_at(*origin)?;
            *region = terrain.sources_of_any(man, *region - walls.without(*origin));
        }
        self.men.sort_unstable();
        self.men.iter().all(|(_, region)| !region.is_empty()).then_some(self)
    }

    fn earlier(&self) -> Vec<PlainMoment> {
        let mut moments = Vec::new();
        for color in Color::ALL {
            for to in self.pawns[color] {
                let behind =
                    attacks::pawn(!color, to) | SquareSet::of(to).shifted(0, -color.forward());
                for from in behind - self.all_pawns() - array::rank(color, Rank::First) {
                    let mut before = self.clone();
                    before.pawns[color] = self.pawns[color].without(to).with(from);
                    before.men.iter_mut().for_each(|man| man.1 = man.1.without(from).without(to));
                    if from.file() == to.file() {
                        moments.push(before);
                        continue;
                    }
                    for origin in array::rank(!color, Rank::First) - self.alive() {
                        moments.push(before.clone());
                        moments.last_mut().unwrap().men.push((origin, SquareSet::of(to)));
                    }
                    if self.pawns[!color].len() < 8 {
                        before.pawns[!color] = self.pawns[!color].with(to);
                        moments.push(before);
                    }
                }
            }
        }
        moments
    }

    fn is_start(&self) -> bool {
        let is_home = |color| (self.pawns[color] - array::rank(color, Rank::Second)).is_empty();
        Color::ALL.into_iter().all(is_home)
            && self.men.iter().all(|&(origin, region)| region.contains(origin))
    }
}

/// Whether the men can all get home; `None` if there are too many moments to tell.
fn gets_home(facts: &Facts) -> Option<bool> {
    let board = &facts.board;
    let pawns = ByColor::from_fn(|color| board.by_piece(Role::Pawn.of(color)));
    let mut castings = vec![PlainMoment { pawns, men: Vec::new() }];
    for square in board.occupied() - board.by_role(Role::Pawn) {
        let cast = |moment: &PlainMoment| {
            let (moment, origins) =
                (moment.clone(), facts.origins[square.index()] - moment.alive());
            origins.into_iter().map(move |origin| {
                let mut moment = moment.clone();
                moment.men.push((origin, SquareSet::of(square)));
                moment
            })
        };
        castings = castings.iter().flat_map(cast).collect();
    }
    let (mut stack, mut seen) = (castings, FxHashSet::default());
    while let Some(moment) = stack.pop() {
        let Some(moment) = moment.spread(facts.terrain.walls) else { continue };
        if moment.is_start() {
            return Some(true);
        }
        if seen.insert(moment.clone()) {
            stack.extend(moment.earlier());
        }
        (seen.len() < MOST_MOMENTS).then_some(())?;
    }
    Some(false)
}

/// The initial array with a few pawn moves, a man gone for each capture, and some officers outside.
/// Knights stay, since they would be victims anywhere.
fn diagram(rng: &mut Rng) -> Option<Problem> {
    let mut board = Board::initial();
    let pick = |squares: SquareSet, rng: &mut Rng| rng.choice(Vec::from_iter(squares));
    let sliders = |board: &Board| {
        board.by_role(Role::Bishop) | board.by_role(Role::Rook) | board.by_role(Role::Queen)
    };
    let captures = rng.u8(2..4);
    for index in 0..captures + rng.u8(1..4) {
        let side = board.by_color(Color::ALL[usize::from(index % 2)]);
        let from = pick(board.by_role(Role::Pawn) & side, rng)?;
        let pawn = board.take(from)?;
        let mut ahead = SquareSet::of(from).shifted(0, pawn.color().forward());
        if index < captures {
            board.take(pick(sliders(&board) & board.by_color(!pawn.color()), rng)?);
            ahead = attacks::pawn(pawn.color(), from);
        }
        board.put(pick(ahead - board.occupied(), rng)?, pawn);
    }
    for _ in 0..rng.u8(..2) {
        let from = pick(sliders(&board), rng)?;
        let middle = SquareSet::rank(Rank::Fourth) | SquareSet::rank(Rank::Fifth);
        let shade = if from.is_light() { SquareSet::LIGHT } else { !SquareSet::LIGHT };
        let (to, man) = (pick((middle & shade) - board.occupied(), rng)?, board.take(from)?);
        board.put(to, man);
    }
    let is_set_up = |right: &Castling| (right.homes() - board.occupied()).is_empty();
    let rights = Castling::ALL.into_iter().filter(is_set_up).filter(|_| rng.bool()).collect();
    let mut problem = Problem::new(board, SquareSet::EMPTY).ok()?.with_may_castle(rights);
    problem.givens.promotions = Some(0);
    Some(problem)
}

#[test]
fn the_doors_pass_what_their_plain_twin_does_and_nothing_else() {
    let (mut rng, monitor) = (Rng::with_seed(0), Monitor::default());
    let has_history = |inventory: Inventory| {
        let mut effort = Effort::new(u64::MAX, Deadline::after(Duration::MAX, &monitor));
        !matches!(inventory.search(&mut effort, &mut |_| true), Err(Halt::Refuted(_)))
    };
    let (mut passed, mut refuted, mut missed) = (0, 0, Vec::new());
    for (index, problem) in (0..DIAGRAMS).filter_map(|_| diagram(&mut rng)).enumerate() {
        let facts = Facts::deduce(&problem).ok().filter(|it| has_history(Inventory::new(it)));
        let Some(facts) = facts else { continue };
        // The twin is slow, so it sees every refutation but only a sample of the rest.
        let passes = has_history(Inventory::with_doors(&facts));
        let is_seen = !passes || index % 8 == 0;
        let Some(expected) = is_seen.then(|| gets_home(&facts)).flatten() else { continue };
        match (expected, passes) {
            (true, true) => passed += 1,
            (true, false) => panic!("{problem:?} is refuted, though its men get home"),
            (false, false) => refuted += 1,
            (false, true) => missed.push(format!("{} {:?}", facts.board, problem.held_rights())),
        }
    }
    assert!(
        passed >= 100 && refuted >= 100 && missed.is_empty(),
        "{passed} passed, {refuted} refuted, missed {missed:#?}"
    );
}
