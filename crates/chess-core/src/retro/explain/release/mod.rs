//! The solution of a tight position, as a magazine prints it.
//!
//! It is read off the proof game, so it is an example. What holds in every game is kept apart: the
//! [`inventory`], the forced moves and the flaws of the [`tries`].

mod chain;
mod cooks;
mod inventory;
mod past;
mod point;
mod tries;
mod waits;

use std::time::Duration;

use itertools::Itertools;

pub use self::chain::{Chain, Link};
pub use self::cooks::{Cook, cooks};
pub use self::inventory::PawnDeed;
pub use self::past::{PastMan, PastMove};
use self::point::ChainNarrator;
pub use self::tries::{Deviation, Flaw};
pub use self::waits::{Cause, Exposure, Wait};
use super::recall::Recall;
use crate::retro::model::{Problem, Solution, undo};
use crate::retro::refute::Context;
use crate::retro::solve::Backwards;
use crate::retro::words::english::{agree, plural, series};
use crate::retro::words::{Diagram, Letters, Paragraph, numbered};
use crate::retro::work::Monitor;
use crate::{Color, Move, Square, SquareSet};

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
    /// How many of those release the position: most men of the cage are then free or, without a cage,
    /// there is no check and both sides have a free man.
    pub length: usize,
    /// Why they are made.
    pub chain: Chain,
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
/// assert!(matches!(release.moves[release.length - 1].last.mv, Move::Castle(_)));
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
    backwards.release().filter(|&length| length > 1 && backwards.is_tight())?;
    let play = coloring.retroplay.iter().find(|play| play.turn == turn);
    let variants = play.map_or(&[][..], |play| &play.moves);
    let (determined, context) = (variants.len(), Context::new(time_limit, monitor));
    let mut release = Release::new(position, &backwards, determined, &context)?;
    let played = inventory::played(release.moves.iter().map(|it| (it.last.mover, it.last.mv)));
    release.certain = inventory::certain(&position, &played, &context);
    // Other moves may have failed on the given last moves, or on a dead position.
    let first = if solution.applies_dead_rule { determined } else { solution.query.last.len() };
    let end = release.length.max(determined);
    let (line, recall) = (release.moves.get_mut(..end)?, Recall::new(solution, &context));
    let tries = tries::find(&backwards, line, first..determined, &release.chain, recall);
    line[..determined].iter_mut().for_each(|it| it.is_forced = true);
    // With no cage and hardly a forced move, the line would show only the whims of the prover.
    let forced = line.iter().filter(|it| it.is_forced).count();
    let has_point = !release.cage.is_empty() || forced > 1 || (forced == 1 && !tries.is_empty());
    let has_open_victims = variants.iter().any(|it| it.len() > 1);
    has_point.then_some(Release { has_open_victims, tries, ..release })
}

impl Release {
    /// What is read off a `game` to the `position`, with no further proof.
    fn new(
        position: Problem,
        game: &Backwards,
        determined: usize,
        context: &Context,
    ) -> Option<Release> {
        let moves = past::moves(game);
        let length = game.release().filter(|&length| length.max(determined) <= moves.len())?;
        let chain = chain::find(game, &moves, length, determined, context);
        let told =
            chain.links.iter().flat_map(|it| [it.wait.at, it.wait.on]).chain([chain.opening]);
        let length = if length == 0 { 0 } else { told.fold(length, |most, at| most.max(at + 1)) };
        Some(Release {
            position,
            certain: Vec::new(),
            cage: game.cage(),
            short_of_tempi: game.short_of_tempi(0),
            chain,
            moves,
            length,
            determined,
            has_open_victims: false,
            tries: Vec::new(),
        })
    }

    /// The moves that release the position, or all determined ones if those are more.
    pub fn line(&self) -> &[PastMove] {
        &self.moves[..self.determined.max(self.length)]
    }

    /// In English: the inventory if the pawns tell anything, the point, the retro-play, and any tries.
    pub fn told(&self, letters: Letters) -> Vec<Paragraph> {
        let diagram = Diagram { problem: &self.position, letters };
        let inventory = inventory::told(diagram, &self.certain);
        let texts = [inventory, Some(self.cage_told(diagram)), Some(self.line_told(letters))];
        let point = |it: &Deviation| {
            let (later, mover) = (&self.moves[..it.at], self.moves[it.at].last.mover);
            let mut board = later.iter().fold(*diagram.board(), |board, it| it.last.before(&board));
            undo(&mut board, it.mv, mover);
            Paragraph::from(tries::told(it, diagram, &self.moves)).about(&board, SquareSet::EMPTY)
        };
        let tries = Paragraph::new("Tries:".to_string(), self.tries.iter().map(point).collect());
        let tries = Some(tries).filter(|it| !it.points.is_empty());
        texts.into_iter().flatten().map(Paragraph::from).chain(tries).collect()
    }

    fn cage_told(&self, diagram: Diagram) -> String {
        // The others may only shuffle, or soon get out.
        let first_half = &self.moves[..self.chain.opening / 2];
        let stays = |&man: &Square| first_half.iter().all(|it| it.man != PastMan::Diagram(man));
        let still: SquareSet = self.cage.into_iter().filter(stays).collect();
        let cage = (!still.is_empty())
            .then(|| format!("{} {} caged.", diagram.owned(still), agree(still, "is", "are")));
        let short = match self.short_of_tempi[..] {
            _ if cage.is_some() => None,
            [] => None,
            [side] => Some(format!("{side:?} is short of tempi.")),
            _ => Some("Both sides are short of tempi.".to_string()),
        };
        let (narrator, at) = (ChainNarrator::new(diagram, &self.moves), self.chain.opening);
        // No other sentence names them, unless the chain does.
        let is_rare = |&at: &usize| {
            matches!(self.moves[at].last.mv, Move::EnPassant { .. } | Move::Castle(_))
                && self.chain.all_links().all(|it| !it.is_thematic || it.wait.on != at)
        };
        let rare = (0..self.determined).filter(is_rare).map(|at| narrator.retraction(at));
        let rare = Some(series(rare, "and")).filter(|it| !it.is_empty() && !self.has_open_victims);
        let rare = rare.map(|it| format!("Every game has {it}."));
        let is_proved = self.determined >= self.length && !self.has_open_victims;
        let scope = if is_proved { "" } else { "In the game shown, " };
        let point = self.point(&format!("{scope}{}", narrator.retraction(at)), at, diagram);
        cage.into_iter().chain(short).chain(rare).chain([point]).join(" ")
    }

    /// That some `retractions`, up to the `last`, release the position, and what they wait for.
    fn point(&self, retractions: &str, last: usize, diagram: Diagram) -> String {
        let effect = if self.cage.is_empty() { "releases the position" } else { "opens the cage" };
        let causes = ChainNarrator::new(diagram, &self.moves).sentences(&self.chain, last);
        [format!("{retractions} {effect}.")].into_iter().chain(causes).join(" ")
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
        let marks = if rest.contains('!') { " (! = then forced)" } else { "" };
        let victims = if self.has_open_victims { " but for the victims" } else { "" };
        let start = format!("Forced for {}{victims}: {forced}", plural(determined, "single move"));
        match (forced.is_empty(), rest.is_empty()) {
            (true, _) => format!("One retro-play{marks}: {rest}"),
            (_, true) => start,
            _ => format!("{start}. Then, for example{marks}: {rest}"),
        }
    }
}
