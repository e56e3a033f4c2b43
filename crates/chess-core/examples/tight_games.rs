//! `tight_games [ROUNDS [SEED [RULE]]]`: prints games to legal positions that are nearly illegal.
//!
//! It draws diagrams until a rule of the census refutes one, and then changes one man at a
//! time. A change that the rule still refutes is changed further. One that stands lies just past
//! the rule's edge. Of those, the one that gave the rules most to refute gets a game, if it can.
//! A round tries that once for each rule, or just for the one named.

#[path = "../tests/soundness/budget.rs"]
mod budget;
#[path = "../tests/games/mod.rs"]
mod games;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::time::Duration;

use chess_core::retro::{Census, Coloring, Game, Options, Problem, solve};
use chess_core::{
    Board, Castling, CastlingRights, Color, Piece, Rank, Role, Square, SquareSet, attacks,
};
use fastrand::Rng;

const STEPS_TO_REFUTE: u64 = 100_000;
const STEPS_TO_PROVE: u64 = 2_000_000;
/// How many diagrams a round draws, how many changes it tries for each rule, and how many games
/// it plays for more diagrams.
const DRAWS: usize = 10_000;
const CHANGES: usize = 400;
const GAMES: usize = 60;

/// With the side to move, and the castling rights that are held at least.
type Diagram = (Board, Color, CastlingRights);

/// What a search made of a diagram.
struct Exam {
    /// `None` if it is refuted.
    coloring: Option<Coloring>,
    census: Census,
    spent: Duration,
}

impl Exam {
    fn of((board, turn, rights): Diagram, prove: bool) -> Option<Exam> {
        let problem = Problem::new(board, SquareSet::EMPTY).ok()?;
        let problem = problem.with_turn(turn).with_may_castle(rights);
        let (mut options, mut census) = (Options::default(), Census::default());
        options.prove = prove;
        let steps = if prove { STEPS_TO_PROVE } else { STEPS_TO_REFUTE };
        let ((mut solution, spent), has_ended) =
            budget::within(steps, options, |options, monitor| {
                (census.take(|| solve(&problem, options, monitor)), monitor.now())
            });
        has_ended.then(|| Exam { coloring: solution.colorings.pop(), census, spent })
    }

    /// The rule that refuted it. One that searches applies others to many nodes, so it ran least.
    fn refuter(&self) -> Option<&'static str> {
        let refuters = self.census.0.iter().filter(|(_, found)| found.refuted > 0);
        let (rule, _) = refuters.min_by_key(|(_, found)| found.refuted + found.passed)?;
        self.coloring.is_none().then_some(rule)
    }

    /// How much `rule` and all rules had to refute on the way, and how long it took.
    fn tightness(&self, rule: &str) -> (u64, u64, Duration) {
        let own = self.census.0.get(rule).map_or(0, |found| found.refuted);
        (own, self.census.0.values().map(|found| found.refuted).sum(), self.spent)
    }
}

/// Either the initial array with some changes, or men heaped near a back rank among home pawns.
fn drawn(rng: &mut Rng) -> Option<Diagram> {
    let turn = rng.choice(Color::ALL)?;
    if rng.u8(..4) == 0 {
        return (0..rng.u8(1..16))
            .try_fold((Board::initial(), turn, CastlingRights::NONE), |last, _| {
                changed(last, rng)
            });
    }
    let (mut board, host, gaps) = (Board::EMPTY, rng.choice(Color::ALL)?, rng.u8(2..9));
    let rank = |rank: Rank| SquareSet::rank(rank.relative_to(host));
    for square in rank(Rank::Second).into_iter().filter(|_| rng.u8(..gaps) > 0) {
        board.put(square, Role::Pawn.of(host));
    }
    let mut heap = SquareSet::of(pick(rank(Rank::First), rng)?);
    for _ in 0..rng.u8(2..16) {
        let around = heap.into_iter().fold(heap, |near, square| near | attacks::king(square));
        heap = heap.with(pick(around - heap, rng)?);
    }
    for square in heap - board.occupied() {
        let man = any_man(rng)?;
        let is_astray = man.role() == Role::Pawn && rank(Rank::First).contains(square);
        board.put(square, if is_astray { Role::Rook.of(host) } else { man });
    }
    for color in Color::ALL {
        let squares = if rng.bool() { heap } else { !board.occupied() };
        board.put(pick(squares, rng)?, Role::King.of(color));
    }
    Some((board, turn, CastlingRights::NONE))
}

/// Passes the turn, or removes, replaces, adds or moves one man, keeping the men close together.
fn changed((mut board, turn, rights): Diagram, rng: &mut Rng) -> Option<Diagram> {
    let square = pick(board.occupied(), rng)?;
    let man = board.piece_at(square)?;
    let nearby = pick(attacks::of(man, square, SquareSet::ALL) - board.occupied(), rng);
    let beside = pick(attacks::king(square) - board.occupied(), rng).unwrap_or(square);
    match rng.u8(..10) {
        0 => return Some((board, !turn, rights)),
        1 | 2 => board.take(square),
        3 => board.put(square, any_man(rng)?),
        4 | 5 => board.put(beside, any_man(rng)?),
        way => {
            board.take(square);
            board.put(nearby.filter(|_| way < 8).unwrap_or(beside), man)
        }
    };
    Some((board, turn, rights))
}

fn pick(squares: SquareSet, rng: &mut Rng) -> Option<Square> {
    squares.into_iter().nth(rng.usize(..squares.len().max(1)))
}

fn any_man(rng: &mut Rng) -> Option<Piece> {
    let roles = [Role::Pawn, Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    Some(rng.choice(roles)?.of(rng.choice(Color::ALL)?))
}

#[derive(Default)]
struct Miner {
    /// For each rule, diagrams that it refutes and that wait to be changed.
    starts: BTreeMap<&'static str, Vec<Diagram>>,
    tried: HashSet<String>,
}

impl Miner {
    /// A game to a tight position that is one change from one that `rule` refutes.
    fn game_near(&mut self, rule: &str, rng: &mut Rng) -> Option<Game> {
        let starts = self.starts.get_mut(rule).filter(|starts| !starts.is_empty())?;
        let mut refuted = vec![starts.swap_remove(rng.usize(..starts.len()))];
        let (mut standing, mut leads) = (Vec::new(), BTreeMap::new());
        for _ in 0..CHANGES {
            let Some(diagram) = changed(*rng.choice(&refuted)?, rng) else { continue };
            let Some(exam) = Exam::of(diagram, false) else { continue };
            match exam.refuter() {
                Some(other) if other == rule => refuted.push(diagram),
                Some(other) => drop(leads.insert(other, diagram)),
                None if exam.coloring.is_some() => standing.push((exam.tightness(rule), diagram)),
                None => {}
            }
        }
        // Some rules refute hardly any drawn diagram. One lead each keeps the starts varied.
        for (other, diagram) in leads {
            self.starts.entry(other).or_default().push(diagram);
        }
        standing.sort_by_key(|&(tightness, _)| Reverse(tightness));
        let diagrams = standing.into_iter().map(|(_, diagram)| diagram);
        let new = diagrams.filter(|diagram| self.tried.insert(format!("{diagram:?}")));
        new.take(3).find_map(|diagram| Exam::of(diagram, true)?.coloring?.game)
    }

    /// Draws diagrams, and changes positions of played games, in search of starts.
    fn prospect(&mut self, rng: &mut Rng) {
        for _ in 0..DRAWS {
            drawn(rng).and_then(|diagram| self.keep_if_refuted(diagram));
        }
        for _ in 0..GAMES {
            for (_, position) in games::game(rng.u64(..)).into_iter().take(80) {
                let board = *position.board();
                let rights = Castling::ALL.into_iter().filter(|right| {
                    let has =
                        |square, role: Role| board.piece_at(square) == Some(role.of(right.color()));
                    has(right.king_from(), Role::King) && has(right.rook_from(), Role::Rook)
                });
                let diagram = changed((board, position.turn(), rights.collect()), rng);
                diagram.and_then(|diagram| self.keep_if_refuted(diagram));
            }
        }
    }

    fn keep_if_refuted(&mut self, diagram: Diagram) -> Option<()> {
        self.starts.entry(Exam::of(diagram, false)?.refuter()?).or_default().push(diagram);
        Some(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let number =
        |place, default| std::env::args().nth(place).map_or(Ok(default), |text| text.parse());
    let (rounds, mut rng) = (number(1, 20)?, Rng::with_seed(number(2, 0)?));
    let only = std::env::args().nth(3);
    budget::on_one_thread(|| {
        let mut miner = Miner::default();
        for _ in 0..rounds {
            miner.prospect(&mut rng);
            for rule in Vec::from_iter(miner.starts.keys().copied()) {
                if only.as_ref().is_none_or(|only| only == rule)
                    && let Some(game) = miner.game_near(rule, &mut rng)
                {
                    println!("# {rule}: {}\n{}", game.end(), game.san().join(" "));
                }
            }
        }
    });
    Ok(())
}
