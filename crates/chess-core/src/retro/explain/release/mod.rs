//! The solution of a tight position, as a magazine prints it.
//!
//! It is read off the proof game, so it is an example. What holds in every game is kept apart: the
//! [`inventory`], the forced moves and the flaws of the [`tries`].

mod cooks;
mod inventory;
mod themes;
mod tries;

use std::time::Duration;

use itertools::Itertools;

pub use self::cooks::{Unlocking, unlock};
pub use self::inventory::PawnDeed;
pub use self::themes::PastMove;
pub use self::tries::{Deviation, Flaw};
use super::recall::Recall;
use crate::retro::model::{Problem, Solution, undo};
use crate::retro::refute::Context;
use crate::retro::solve::Backwards;
use crate::retro::words::english::{agree, plural};
use crate::retro::words::{Diagram, Letters, Paragraph, numbered};
use crate::retro::work::Monitor;
use crate::{Color, SquareSet};

/// How a tight position is released.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Release {
    /// The position in its colors, with the turn that the proof game leaves.
    pub position: Problem,
    /// What the pawns did in every game, as far as that was shown. A deed is listed as often as it
    /// was done at least.
    pub certain: Vec<(Color, PawnDeed)>,
    /// The kings and officers away from home who have few squares to go back to, even once all
    /// free men have left. It is empty if they are under four.
    pub cage: SquareSet,
    /// The sides that have no man with many squares to go back to.
    pub short_of_tempi: Vec<Color>,
    /// The whole proof game, newest move first.
    pub moves: Vec<PastMove>,
    /// The place in it of the move that opens the cage, so that most of its men are free; or without
    /// a cage, of the one that gives both sides a free man.
    pub opening: usize,
    /// How many of those moves every game with this turn has: see [`RetroPlay`](crate::retro::RetroPlay).
    pub determined: usize,
    /// Whether some of these can have uncaptured otherwise.
    pub has_open_victims: bool,
    /// Up to three, in the order of the moves that they replace.
    pub tries: Vec<Deviation>,
}

/// The release of a lone coloring that is tight and has a proof game. With
/// [`Options::retroplay`](crate::retro::Options::retroplay) it is shorter, and has determined
/// moves. If the time runs out, it has fewer tries and less is certain.
///
/// ```
/// use chess_core::retro::words::Letters;
/// use chess_core::retro::{release, solve, Monitor, Options, Problem};
/// use chess_core::{Color, Move, SquareSet};
///
/// // Á. Molnár, Sakkélet 1996: Black's tempi last only if White uncastles.
/// let board = "2b4n/1ppppp2/1p2N1p1/8/7N/3RPPPB/2RRPQ1P/3K1rnk".parse().unwrap();
/// let (mut options, monitor) = (Options::default(), Monitor::default());
/// options.retroplay = true;
/// let solution = solve(&Problem::new(board, SquareSet::EMPTY).unwrap(), &options, &monitor);
///
/// let release = release(&solution, options.time_limit, &monitor).unwrap();
/// assert_eq!(release.short_of_tempi, [Color::Black]);
/// assert!(matches!(release.moves[release.opening].last.mv, Move::Castle(_)));
/// assert_eq!(release.determined, release.line().len());
/// assert!(release.told(Letters::En)[1].text.contains("White uncastles"));
/// ```
pub fn release(solution: &Solution, time_limit: Duration, monitor: &Monitor) -> Option<Release> {
    let [coloring] = &solution.colorings[..] else { return None };
    let game = coloring.game.as_ref().filter(|_| solution.lists_all_colorings)?;
    let turn = game.end().turn();
    let position = solution.query.problem.colored(coloring.board).with_turn(turn);
    let backwards = Backwards::new(&position, game);
    // One retraction is no release.
    let length = backwards.release().filter(|&length| length > 1 && backwards.is_tight())?;
    let play = coloring.retroplay.iter().find(|play| play.turn == turn);
    let variants = play.map_or(&[][..], |play| &play.moves);
    let (determined, end) = (variants.len(), length.max(variants.len()));

    let context = Context::new(time_limit, monitor);
    let mut moves = themes::find(&backwards, end);
    let played = inventory::played(moves.iter().map(|it| (it.last.mover, it.last.mv)));
    let certain = inventory::certain(&position, &played, &context);
    // Other moves may have failed on the given last moves, or on a dead position.
    let first = if solution.applies_dead_rule { determined } else { solution.query.last.len() };
    let (line, recall) = (moves.get_mut(..end)?, Recall::new(solution, &context));
    let tries = tries::find(&backwards, line, first..determined, recall);
    line[..determined].iter_mut().for_each(|it| it.is_forced = true);
    // With no cage and hardly a forced move, the line would show only the whims of the prover.
    let cage = backwards.cage();
    let forced = line.iter().filter(|it| it.is_forced).count();
    (!cage.is_empty() || forced > 1 || (forced == 1 && !tries.is_empty())).then_some(Release {
        short_of_tempi: backwards.short_of_tempi(),
        opening: length - 1,
        has_open_victims: variants.iter().any(|it| it.len() > 1),
        position,
        certain,
        cage,
        moves,
        determined,
        tries,
    })
}

impl Release {
    /// The moves up to the opening, or all determined ones if those are more.
    pub fn line(&self) -> &[PastMove] {
        &self.moves[..self.determined.max(self.opening + 1)]
    }

    /// In English: the inventory if the pawns tell anything, the cage, the retro-play, and any tries.
    pub fn told(&self, letters: Letters) -> Vec<Paragraph> {
        let diagram = Diagram { problem: &self.position, letters };
        let inventory = inventory::told(diagram, &self.certain, &self.moves);
        let texts = [inventory, Some(self.cage_told(diagram)), Some(self.line_told(letters))];
        let point = |it: &Deviation| {
            let (later, mover) = (&self.moves[..it.at], self.moves[it.at].last.mover);
            let mut board = later.iter().fold(*diagram.board(), |board, it| it.last.before(&board));
            undo(&mut board, it.mv, mover);
            Paragraph::from(tries::told(it, mover, letters)).about(&board, SquareSet::EMPTY)
        };
        let tries = Paragraph::new("Tries:".to_string(), self.tries.iter().map(point).collect());
        let tries = Some(tries).filter(|it| !it.points.is_empty());
        texts.into_iter().flatten().map(Paragraph::from).chain(tries).collect()
    }

    fn cage_told(&self, diagram: Diagram) -> String {
        let short = match self.short_of_tempi[..] {
            [] => None,
            [side] => Some(format!("{side:?} is short of tempi.")),
            _ => Some("Both sides are short of tempi.".to_string()),
        };
        let shufflers = self.cage & themes::shufflers(&self.moves[..self.opening]);
        let cage = [
            (self.cage - shufflers, ["is caged", "are caged"]),
            (shufflers, ["can only shuffle"; 2]),
        ];
        let cage = cage.into_iter().filter(|(men, _)| !men.is_empty());
        let cage = cage
            .map(|(men, [one, all])| format!("{} {}.", diagram.owned(men), agree(men, one, all)));
        let last = self.moves[self.opening].last;
        let opening = format!(
            "{} {}.",
            numbered(self.opening, last.mover, &diagram.letters.last_move(&last), true),
            if self.cage.is_empty() { "leaves both sides free" } else { "opens the cage" }
        );
        let way = match themes::told(diagram, self.line(), &self.short_of_tempi).join("; ") {
            none if none.is_empty() => format!("In the proof game, {opening}"),
            themes => format!("The way out in the proof game: {themes}. With that, {opening}"),
        };
        cage.chain(short).chain([way]).join(" ")
    }

    fn line_told(&self, letters: Letters) -> String {
        let (line, determined) = (self.line(), self.determined);
        let written = |(at, it): (usize, &PastMove)| {
            let mark = if it.is_forced && at >= determined { "!" } else { "" };
            let text = letters.last_move(&it.last) + mark;
            numbered(at, it.last.mover, &text, at == 0 || at == determined)
        };
        let mut moves = line.iter().enumerate().map(written);
        let (forced, rest) = (moves.by_ref().take(determined).join(" "), moves.join(" "));
        let marks = if rest.contains('!') { " (! marks a move that is then forced)" } else { "" };
        let victims = if self.has_open_victims { " but for the victims" } else { "" };
        let start = format!("Forced for {}{victims}: {forced}", plural(determined, "single move"));
        match (forced.is_empty(), rest.is_empty()) {
            (true, _) => format!("One retro-play{marks}: {rest}"),
            (_, true) => start,
            _ => format!("{start}. Then, for example{marks}: {rest}"),
        }
    }
}
