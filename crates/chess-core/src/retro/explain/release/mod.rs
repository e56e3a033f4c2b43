//! The solution of a tight position, as a magazine prints it.
//!
//! It is read off the proof game, so it is an example. What holds in every game is kept apart: the
//! [`inventory`], the forced moves and the flaws of the [`tries`].

mod chain;
mod cooks;
mod flaw;
mod inventory;
mod past;
mod point;
#[cfg(test)]
mod tests;
mod tries;
mod waits;

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;

pub use self::chain::{Chain, Link};
pub use self::cooks::{Cook, cooks};
pub use self::flaw::{Deviation, Flaw};
pub use self::inventory::PawnDeed;
pub use self::past::{PastMan, PastMove};
use self::point::ChainNarrator;
pub use self::waits::{Cause, Exposure, Wait};
use super::recall::Recall;
use crate::retro::model::{Game, Problem, Solution, undo};
use crate::retro::refute::Context;
use crate::retro::solve::{Backwards, another_game};
use crate::retro::words::english::{agree, joined, plural};
use crate::retro::words::{Diagram, Letters, Paragraph, numbered};
use crate::retro::work::Monitor;
use crate::{Color, Move, Square, SquareSet};

/// A line of more single moves is abridged: past so many, and the determined ones, only those are
/// written that the point names, and those that uncapture or unpromote.
const LONGEST: usize = 48;
const UNABRIDGED: usize = 20;

/// How a tight position is released.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Release {
    /// The position in its colors, with the turn that its game leaves.
    pub position: Problem,
    /// What the pawns did in every game, as far as that was shown. A deed is listed as often as it
    /// was done at least.
    pub certain: Vec<(Color, PawnDeed)>,
    /// The kings and officers away from home who have few squares to go back to, even once all
    /// free men have left. It is empty if they are under four.
    pub cage: SquareSet,
    /// The sides that have no man with many squares to go back to.
    pub short_of_tempi: Vec<Color>,
    /// The whole proof game, newest move first; or another game, if only the other turn has
    /// determined moves.
    pub moves: Vec<PastMove>,
    /// How many of those release the position: most men of the cage are then free or, without a cage,
    /// there is no check and both sides have a free man. It is 0 if the determined moves are the whole
    /// point.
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
/// moves, which may be all that makes a position tight. If the time runs out, it has fewer tries and less is certain.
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
    let (problem, context) =
        (solution.query.problem.colored(coloring.board), Context::new(time_limit, monitor));
    let play = |turn| coloring.retroplay.iter().find(|play| play.turn == turn);
    let of = |game: &Game, is_shown: bool| {
        let variants = play(game.end().turn()).map_or(&[][..], |play| &play.moves);
        let position = problem.with_turn(game.end().turn());
        let game = Backwards::new(&position, game);
        // One retraction is no release. And none is read off a game that the reader does not get.
        let length = game.release().filter(|&it| it > 1 && is_shown && game.is_tight());
        let release = Release::new(position, &game, length.unwrap_or(0), variants.len(), &context)?;
        let has_open_victims = variants.iter().any(|it| it.len() > 1);
        Release { has_open_victims, ..release }.proved(&game, Recall::new(solution, &context))
    };
    of(game, true).or_else(|| {
        let other = play(!game.end().turn()).filter(|play| play.moves.len() > 1)?;
        of(&another_game(&solution.query, problem.with_turn(other.turn), &context)?, false)
    })
}

impl Release {
    /// With what holds in every game, if it has a point.
    fn proved(mut self, game: &Backwards, recall: Recall) -> Option<Release> {
        // Other moves may have failed on the given last moves, or on a dead position.
        let (given, determined) = (recall.solution.query.last.len(), self.determined);
        let first = if recall.solution.applies_dead_rule { determined } else { given };
        let (end, written) = (self.line().len(), self.unabridged());
        let line = &mut self.moves[..end];
        self.tries = tries::find(game, line, first..determined, written, &self.chain, recall);
        line[..determined].iter_mut().for_each(|it| it.is_forced = true);
        // With no cage and hardly a forced move, the line would show only the whims of the prover.
        let forced = line.iter().skip(given).filter(|it| it.is_forced).count();
        let has_cage = self.length > 0 && !self.cage.is_empty();
        (has_cage || forced > 1 || (forced == 1 && !self.tries.is_empty())).then_some(())?;
        let played = inventory::played(self.moves.iter().map(|it| (it.last.mover, it.last.mv)));
        self.certain = inventory::certain(&self.position, &played, recall.context);
        Some(self)
    }

    /// What is read off a `game` to the `position`, with no further proof.
    fn new(
        position: Problem,
        game: &Backwards,
        length: usize,
        determined: usize,
        context: &Context,
    ) -> Option<Release> {
        let moves = Some(past::moves(game)).filter(|it| length.max(determined) <= it.len())?;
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

    /// How many moves of the line are written without a gap.
    fn unabridged(&self) -> usize {
        if self.length <= LONGEST { self.line().len() } else { self.determined.max(UNABRIDGED) }
    }

    /// In English: the inventory if the pawns tell anything, the point, the retro-play, and any tries.
    pub fn told(&self, letters: Letters) -> Vec<Paragraph> {
        let diagram = Diagram { problem: &self.position, letters };
        let inventory = inventory::told(diagram, &self.certain).unwrap_or_default();
        let texts = [inventory, self.cage_told(diagram), self.line_told(letters)];
        let point = |it: &Deviation| {
            let (later, mover) = (&self.moves[..it.at], self.moves[it.at].last.mover);
            let mut board = later.iter().fold(*diagram.board(), |board, it| it.last.before(&board));
            undo(&mut board, it.mv, mover);
            Paragraph::from(flaw::told(it, diagram, &self.moves)).about(&board, SquareSet::EMPTY)
        };
        let tries = Paragraph::new("Tries:".to_string(), self.tries.iter().map(point).collect());
        let tries = Some(tries).filter(|it| !it.points.is_empty());
        texts.into_iter().filter(|it| !it.is_empty()).map(Paragraph::from).chain(tries).collect()
    }

    fn cage_told(&self, diagram: Diagram) -> String {
        let (narrator, opening) = (ChainNarrator::new(diagram, &self.moves), self.chain.opening);
        // No other sentence names them, unless the chain does.
        let is_rare = |&at: &usize| {
            matches!(self.moves[at].last.mv, Move::EnPassant { .. } | Move::Castle(_))
                && self.chain.all_links().all(|it| !it.is_thematic || it.wait.on != at)
                && !self.has_open_victims
        };
        let rare = (0..self.determined).filter(is_rare).map(|at| {
            let name = narrator.retraction(at);
            match self.moves[at].only_check.is_empty() {
                true => format!("Every game has {name}."),
                false => format!("Only {name} can have given the {}.", narrator.check(at)),
            }
        });
        let (rare, name) = (rare.collect_vec(), narrator.retraction(opening));
        if self.length == 0 {
            // If a victim is open, they would hold only for the one that the game has.
            let causes = narrator.sentences(&self.chain, None).into_iter();
            return rare.into_iter().chain(causes.filter(|_| !self.has_open_victims)).join(" ");
        }
        let is_proved = self.determined >= self.length && !self.has_open_victims;
        let scope = if is_proved { "" } else { "In the game shown, " };
        // The others may only shuffle, or soon get out.
        let first_half = &self.moves[..opening / 2];
        let stays = |&man: &Square| first_half.iter().all(|it| it.man != PastMan::Diagram(man));
        let still: SquareSet = self.cage.into_iter().filter(stays).collect();
        let lock = match self.short_of_tempi[..] {
            _ if !still.is_empty() => {
                format!("{} {} caged.", diagram.owned(still), agree(still, "is", "are"))
            }
            [] => String::new(),
            [side] => format!("{side:?} is short of tempi."),
            _ => "Both sides are short of tempi.".to_string(),
        };
        joined([lock, rare.join(" "), self.point(&format!("{scope}{name}"), opening, diagram)], " ")
    }

    /// That some `retractions`, up to the `last`, release the position, and what they wait for.
    fn point(&self, retractions: &str, last: usize, diagram: Diagram) -> String {
        let effect = if self.cage.is_empty() { "releases the position" } else { "opens the cage" };
        let causes = ChainNarrator::new(diagram, &self.moves).sentences(&self.chain, Some(last));
        [format!("{retractions} {effect}.")].into_iter().chain(causes).join(" ")
    }

    /// The moves of the line in some `places`, abridged.
    fn written(&self, places: Range<usize>, letters: Letters) -> String {
        let diagram = Diagram { problem: &self.position, letters };
        let named = ChainNarrator::new(diagram, &self.moves).cited(&self.chain);
        let is_marked = |at: usize| {
            at < self.unabridged()
                || [self.chain.opening, places.end - 1].contains(&at)
                || named.contains(&at)
                || self.moves.get(at).is_some_and(|it| past::is_special(it.last.mv))
        };
        // A gap for one move would save nothing.
        let is_kept = |at: usize| is_marked(at) || (is_marked(at - 1) && is_marked(at + 1));
        let written = |at: usize| {
            let PastMove { last, is_forced, .. } = self.moves[at];
            let mark = if is_forced && at >= self.determined { "!" } else { "" };
            let (text, has_gap) = (letters.last_move(&last) + mark, at > 0 && !is_kept(at - 1));
            let gap = if has_gap { "[...] " } else { "" };
            format!("{gap}{}", numbered(at, last.mover, &text, has_gap || at == places.start))
        };
        places.clone().filter(|&at| is_kept(at)).map(written).join(" ")
    }

    fn line_told(&self, letters: Letters) -> String {
        let (end, determined) = (self.line().len(), self.determined);
        let (forced, rest) =
            (self.written(0..determined, letters), self.written(determined..end, letters));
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
