//! What the solver is asked about the end of a game, and what it may not rule out.

use chess_core::retro::{
    Coloring, Dead, EnPassant, Given, LastMove, MissingMan, Options, Problem, Query, RetroPlay,
    Solution, Status, answer, is_refuted_by_counting, is_refuted_late,
};
use chess_core::{Board, Color, Move, Position, Role, SquareSet};
use fastrand::Rng;

use super::budget::within;
use super::truth::Truth;

/// What the solver is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Whether the position is legal, with turn, castling rights and en passant all given.
    Exact,
    /// The same with none of them given.
    Diagram,
    /// For the colors of six men, with nothing else given.
    Colors,
    /// For the last move.
    LastMove,
    /// Whether the diagram is legal with some givens that the game fits.
    Givens,
    /// The same with the fates of up to eight men.
    Fates,
    /// For the fates of all men.
    History,
    /// Whether it is legal with a given, and whether with its opposite.
    Opposites,
    /// For a man who is taken off the board, of whom the square or else the kind and color is told.
    Missing,
    /// For the facts of the diagram.
    Facts,
    /// For the determined retro-play.
    RetroPlay,
    /// Whether the rules that only explanations use refute it, with all colors known or with half.
    Counting,
    /// Whether a late round refutes it, or what the search on tempo learns there refutes its past.
    Late,
}

/// What came of a question.
pub enum Outcome {
    /// The search ended by itself, and the truth stands.
    Answered,
    /// The same, and the opposite of the truth is refuted.
    Decided,
    /// The steps ran out first, so a rule that needs more was not put to the test.
    Unfinished,
    /// The solver ruled out what really happened, when asked this.
    Wrong(String),
}

impl Question {
    pub fn ask(self, game: &[(Move, Position)], steps: u64, rng: &mut Rng) -> Outcome {
        if self == Question::Counting {
            return count(&game[game.len() - 1].1, &mut Rng::with_seed(game.len() as u64));
        }
        if self == Question::Late {
            let past: Vec<Problem> =
                game.iter().rev().map(|(_, position)| exact(position)).collect();
            let is_wrong = is_refuted_late(&past, steps / 8);
            return if is_wrong { Outcome::Wrong("or its past".into()) } else { Outcome::Answered };
        }
        let truth = Truth::of(game);
        let mut options = Options::default();
        (options.prove, options.max) = (false, usize::MAX);
        options.last_moves = usize::from(self == Question::LastMove);
        (options.facts, options.retroplay) = (self == Question::Facts, self == Question::RetroPlay);
        options.history = self == Question::History;
        // A history is a question about each of thirty men.
        let steps = if options.history { 30 * steps } else { steps };
        let search = |query: &Query| {
            within(steps, options, |options, monitor| answer(query, options, monitor))
        };
        let (mut query, mut is_decided) = (self.query(&truth, rng), false);
        if truth.may_be_overlong() {
            query = query.with(Given::Dead(Dead::Ignore));
        }
        if self == Question::Opposites {
            let mut pair = truth.opposites(rng);
            pair.sort_by_key(|given| truth.fits(given));
            let [falsehood, fact] = pair;
            let (solution, _) = search(&query.clone().with(falsehood));
            is_decided = solution.complete && solution.colorings.is_empty();
            query = query.with(fact);
        }
        let (solution, has_ended) = search(&query);
        if denies(&solution, &truth, &options) {
            Outcome::Wrong(format!("after {}, in {query:?}", game[game.len() - 1].0))
        } else if !(has_ended && solution.complete) {
            Outcome::Unfinished
        } else if is_decided {
            Outcome::Decided
        } else {
            Outcome::Answered
        }
    }

    fn query(self, truth: &Truth, rng: &mut Rng) -> Query {
        let mut board = *truth.end.board();
        let hiding = |men| Query::from(Problem::new(board, men).unwrap());
        match self {
            // False last moves are what the rule of fifty moves can refute.
            Question::LastMove if rng.bool() && truth.fits(&Given::FiftyMoves) => {
                Query::from(exact(&truth.end)).with(Given::FiftyMoves)
            }
            Question::Exact
            | Question::LastMove
            | Question::RetroPlay
            | Question::Counting
            | Question::Late => exact(&truth.end).into(),
            Question::Diagram | Question::Opposites | Question::Facts | Question::History => {
                hiding(SquareSet::EMPTY)
            }
            Question::Colors => {
                hiding(rng.choose_multiple(board.occupied(), 6).into_iter().collect())
            }
            Question::Givens => {
                truth.some_givens(rng).into_iter().fold(hiding(SquareSet::EMPTY), Query::with)
            }
            Question::Fates => {
                let fates = truth.some_fates(rng.usize(1..=8), rng);
                fates.into_iter().fold(exact(&truth.end).into(), Query::with)
            }
            Question::Missing => {
                let square = rng.choice(Vec::from_iter(board.occupied())).unwrap();
                let man = board.take(square).filter(|_| rng.bool());
                let (color, role) = man.map(|man| (man.color(), man.role())).unzip();
                let missing = MissingMan { color, role, square: man.is_none().then_some(square) };
                Query::with_missing(board, SquareSet::EMPTY, vec![missing]).unwrap()
            }
        }
    }
}

fn count(position: &Position, rng: &mut Rng) -> Outcome {
    let board = *position.board();
    let half = board.occupied().into_iter().filter(|_| rng.bool()).collect();
    // False neighbours show the census that the rules come close: the missing officers come back
    // one by one, and each leaves the pawns a victim less.
    let (start, mut fuller) = (Board::initial(), board);
    for (home, man) in start.men_on(!start.by_role(Role::Pawn) - board.occupied()) {
        if fuller.by_piece(man).len() < start.by_piece(man).len() {
            fuller.put(home, man);
            let hidden = if rng.bool() { half } else { SquareSet::EMPTY };
            if is_refuted_by_counting(&Problem::new(fuller, hidden).unwrap()) {
                break;
            }
        }
    }
    let truths = [exact(position), Problem::new(board, half).unwrap()];
    match truths.into_iter().find(is_refuted_by_counting) {
        Some(problem) => Outcome::Wrong(format!("in {problem:?}")),
        None => Outcome::Answered,
    }
}

fn exact(position: &Position) -> Problem {
    let problem = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
    let en_passant = position.en_passant().map_or(EnPassant::NoCapture, EnPassant::DoubleStep);
    problem
        .with_turn(position.turn())
        .with_castling(position.castling())
        .with_en_passant(en_passant)
}

/// Whether a solution says anything that the game contradicts.
fn denies(solution: &Solution, truth: &Truth, options: &Options) -> bool {
    let board = truth.end.board();
    let is_wrongly_settled =
        |color: Color| solution.settled[color].intersects(board.by_color(!color));
    let lacks_last_move = |coloring: &Coloring| {
        let played = truth.last_moves().next().map(|(mv, _)| mv);
        !coloring.last_moves.iter().any(|line| Some(line.moves[0].mv) == played)
    };
    let is_false = |coloring: &Coloring| {
        coloring.turn == Some(!truth.end.turn())
            || (options.last_moves > 0 && solution.complete && lacks_last_move(coloring))
            || coloring.all_facts().any(|it| it.status == Status::Illegal && truth.fits(&it.given))
            || coloring.retroplay.iter().any(|retroplay| departs(retroplay, truth))
    };
    let real = solution.colorings.iter().find(|coloring| coloring.board == *board);
    Color::ALL.into_iter().any(is_wrongly_settled)
        || real.map_or(solution.lists_all_colorings, is_false)
}

/// Whether the game's last moves are not those of a retro-play and then one of its fork.
fn departs(retroplay: &RetroPlay, truth: &Truth) -> bool {
    let fork: Vec<LastMove> = retroplay.fork.concat();
    let choices = retroplay.moves.iter().chain(Some(&fork).filter(|fork| !fork.is_empty()));
    choices.zip(truth.last_moves()).any(|(choice, (mv, _))| choice.iter().all(|last| last.mv != mv))
}
