//! Asks the solver about positions that a game really reached. None may be refuted.

mod budget;
mod cramped;
mod questions;
mod truth;

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use chess_core::retro::{Census, Findings};
use chess_core::{Move, Position};
use fastrand::Rng;

use self::questions::Outcome;
pub use self::questions::Question;
use crate::games::{self, Played};

/// Games to tight positions, which `examples/tight_games.rs` found.
pub const TIGHT_GAMES: &str = include_str!("../../../../fixtures/chess-core/tight-games.txt");

/// Each question, and in how many positions it is asked once: as a rule, and near a tight end.
const SCHEDULE: [(Question, [usize; 2]); 13] = [
    (Question::Exact, [1, 1]),
    (Question::Diagram, [19, 3]),
    (Question::Colors, [53, 37]),
    (Question::LastMove, [149, 7]),
    (Question::Givens, [7, 5]),
    (Question::Fates, [11, 5]),
    (Question::History, [197, 211]),
    (Question::Opposites, [29, 17]),
    (Question::Missing, [139, 101]),
    (Question::Facts, [151, 103]),
    (Question::RetroPlay, [157, 23]),
    (Question::Counting, [3, 1]),
    (Question::Late, [31, 13]),
];

#[derive(Clone, Copy)]
enum Density {
    Sparse,
    Dense,
}

/// How many of the last positions of a tight game count as near its end.
const TIGHT_END: usize = 12;

/// Where the positions of a run come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// Seeded games in the styles of `games`.
    Played,
    /// Seeded games that steer toward cramped endings.
    Cramped,
    /// Games to tight positions, in SAN, one a line: first all their positions and the successors
    /// of their ends, then endless variations on their last moves.
    Tight(&'a str),
    /// Such games, of which every position meets a late round, and no other question.
    Late(&'a str),
}

/// How often a question was asked, and how often its search ended within the steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub asked: usize,
    pub answered: usize,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub scores: BTreeMap<Question, Score>,
    /// What the rules found, on these positions and on all others that their searches met.
    pub census: Census,
    /// How many pairs of opposites were decided, in favor of the truth.
    pub decided: usize,
    /// The truths that were refuted.
    pub failures: Vec<String>,
}

/// Asks about so many different `positions`, with `steps` for each question.
pub fn run(source: Source, positions: usize, steps: u64, seed: u64) -> Report {
    let (rng, report) = (Rng::with_seed(seed), Report::default());
    let mut run = Run { positions, steps, rng, seen: HashSet::new(), report };
    budget::on_one_thread(|| match source {
        Source::Played => {
            (seed..).try_for_each(|seed| run.along(&games::game(seed), 0, Density::Sparse))
        }
        Source::Cramped => {
            (seed..).try_for_each(|seed| run.along(&cramped::game(seed), 0, Density::Sparse))
        }
        Source::Tight(text) => run.around(&read_games(text)),
        Source::Late(text) => read_games(text).iter().try_for_each(|game| run.late(game)),
    });
    run.report
}

fn read_games(text: &str) -> Vec<Played> {
    let read = |line: &str| {
        let mut position = Position::initial();
        let play = |san| {
            let mv = position.parse_san(san).unwrap_or_else(|error| panic!("{san}: {error}"));
            position = position.play(mv).unwrap();
            (mv, position)
        };
        line.split_whitespace().map(play).collect()
    };
    text.lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .map(read)
        .collect()
}

struct Run {
    positions: usize,
    steps: u64,
    rng: Rng,
    seen: HashSet<Position>,
    report: Report,
}

/// Each method returns `None` once the run has had its positions.
impl Run {
    /// The tightest positions come first, so that a short run has them all.
    fn around(&mut self, games: &[Played]) -> Option<()> {
        for game in games {
            self.along(game, game.len().saturating_sub(TIGHT_END), Density::Dense)?;
        }
        for game in games {
            let (_, end) = game.last()?;
            for mv in end.legal_moves() {
                let longer = [&game[..], &[(mv, end.play(mv)?)]].concat();
                self.along(&longer, game.len(), Density::Sparse)?;
            }
        }
        games.iter().try_for_each(|game| self.along(game, 0, Density::Sparse))?;
        loop {
            let mut game = self.rng.choice(games)?.clone();
            let fork = game.len().saturating_sub(self.rng.usize(..TIGHT_END));
            game.truncate(fork);
            cramped::play_on(&mut game, self.rng.usize(1..TIGHT_END), &mut self.rng);
            self.along(&game, fork, Density::Dense)?;
        }
    }

    /// From the end backwards, since that is where a game is tight.
    fn late(&mut self, game: &[(Move, Position)]) -> Option<()> {
        for ply in (0..game.len()).rev() {
            (self.seen.len() < self.positions).then_some(())?;
            if self.seen.insert(game[ply].1) {
                self.ask(Question::Late, &game[..=ply]);
            }
        }
        Some(())
    }

    /// Asks about the positions of a game that follow its first `skipped` plies.
    fn along(&mut self, game: &[(Move, Position)], skipped: usize, density: Density) -> Option<()> {
        for ply in skipped..game.len() {
            (self.seen.len() < self.positions).then_some(())?;
            if self.seen.insert(game[ply].1) {
                for (question, periods) in SCHEDULE {
                    if self.seen.len().is_multiple_of(periods[density as usize]) {
                        self.ask(question, &game[..=ply]);
                    }
                }
            }
        }
        Some(())
    }

    fn ask(&mut self, question: Question, game: &[(Move, Position)]) {
        let Report { scores, census, decided, failures } = &mut self.report;
        let score = scores.entry(question).or_default();
        score.asked += 1;
        match census.take(|| question.ask(game, self.steps, &mut self.rng)) {
            Outcome::Answered => score.answered += 1,
            Outcome::Decided => (score.answered, *decided) = (score.answered + 1, *decided + 1),
            Outcome::Unfinished => {}
            Outcome::Wrong(detail) => {
                failures.push(format!("{question:?} refutes {} {detail}", game[game.len() - 1].1));
            }
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for failure in &self.failures {
            writeln!(f, "{failure}")?;
        }
        writeln!(f, "{:12}{:>10}{:>10}", "question", "asked", "answered")?;
        for (question, Score { asked, answered }) in &self.scores {
            writeln!(f, "{:12}{asked:10}{answered:10}", format!("{question:?}"))?;
        }
        writeln!(f, "{:12}{:>10}{:>10}{:>10}", "rule", "passed", "refuted", "gave up")?;
        for (rule, Findings { passed, refuted, gave_up }) in &self.census.0 {
            writeln!(f, "{rule:12}{passed:10}{refuted:10}{gave_up:10}")?;
        }
        writeln!(f, "refuted: {} false opposites, {} truths", self.decided, self.failures.len())
    }
}
