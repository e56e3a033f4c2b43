//! The solution of a tight position, as a magazine prints it.
//!
//! It is read off the proof game, so it is an example. What holds in every game is kept apart: the
//! [`inventory`], the forced moves and the flaws of the [`tries`].

mod chain;
mod cooks;
mod flaw;
mod hold;
mod inventory;
mod names;
mod past;
mod point;
#[cfg(test)]
mod tests;
mod text;
mod tries;
mod waits;

use std::time::Duration;

use itertools::Itertools;

pub use self::chain::{Chain, Link};
pub use self::cooks::{Cook, cooks};
pub use self::flaw::{Deviation, Flaw};
use self::hold::Hold;
pub use self::inventory::PawnDeed;
pub use self::past::{PastMan, PastMove};
pub use self::waits::{Cause, Exposure, Wait};
use super::recall::Recall;
use crate::retro::model::{Game, Problem, Solution};
use crate::retro::refute::Context;
use crate::retro::solve::{Backwards, another_game};
use crate::retro::work::Monitor;
use crate::{Color, Role, SquareSet};

/// How a tight position is released.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Release {
    /// The position in its colors, with the turn that its game leaves.
    pub position: Problem,
    /// What the pawns did in every game with this turn, as far as that was shown. A deed is listed as
    /// often as it was done at least.
    pub certain: Vec<(Color, PawnDeed)>,
    /// The kings and officers whom the opening frees, two or more; or none. Until then each has few
    /// squares to go back to, even once all free men have left.
    pub cage: SquareSet,
    /// Those of them who can get out first or, without a cage, the first free men of a side that
    /// had none.
    pub freed: Vec<PastMan>,
    /// Whether they need the man who opens as a screen.
    pub opens_by_screen: bool,
    /// What has held one of them until then.
    hold: Option<Hold>,
    /// The sides that have no man with many squares to go back to.
    pub short_of_tempi: Vec<Color>,
    /// The whole proof game, newest move first; or another game, if only the other turn has
    /// determined moves.
    pub moves: Vec<PastMove>,
    /// How many of those release the position: the men of the cage are then free or, without a cage,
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
        // One retraction is no release, nor is what comes early among the forced moves. And none is
        // read off a game that the reader does not get.
        let shortest = variants.len().div_ceil(2).max(2);
        let length = game.release().filter(|&it| it >= shortest && is_shown && game.is_tight());
        let release = Release::new(position, &game, length.unwrap_or(0), variants.len(), &context)?;
        let shared = variants.iter().take_while(|it| it.len() == 1).count();
        let release = Release { has_open_victims: shared < variants.len(), ..release };
        release.proved(&game, shared, Recall::new(solution, &context))
    };
    let own = match of(game, true) {
        Some(it) if it.is_idle() => of(game, false),
        own => own,
    };
    own.or_else(|| {
        let other = play(!game.end().turn()).filter(|play| play.moves.len() > 1)?;
        of(&another_game(&solution.query, problem.with_turn(other.turn), &context)?, false)
    })
}

impl Release {
    /// With what holds in every game, if it has a point. So many moves are `shared` by all games,
    /// victims included.
    fn proved(mut self, game: &Backwards, shared: usize, recall: Recall) -> Option<Release> {
        // Other moves may have failed on the given last moves, or on a dead position.
        let (given, determined) = (recall.solution.query.last.len(), self.determined);
        let first = if recall.solution.applies_dead_rule { determined } else { given };
        let end = self.line().len();
        let line = &mut self.moves[..end];
        self.tries = tries::find(game, line, first..determined, &self.chain, recall);
        line[..determined].iter_mut().for_each(|it| it.is_forced = true);
        let forced = line.iter().skip(given).filter(|it| it.is_forced).count();
        // With no cage and hardly a forced move, the line would show only the whims of the prover.
        let has_point = !self.cage.is_empty() || forced > usize::from(self.tries.is_empty());
        if has_point || forced > 0 {
            let played = |moves: &[PastMove]| {
                inventory::played(moves.iter().map(|it| (it.last.mover, it.last.mv)))
            };
            // The last moves may tell what the diagram does not, such as a promotion.
            let (before, rest) = (game.nodes[shared].to_problem(), played(&self.moves[shared..]));
            let earlier = inventory::certain(&before, &rest, recall.context);
            // What the retro-play alone shows needs no inventory.
            let later = played(&self.moves[..if earlier.is_empty() { 0 } else { shared }]);
            self.certain = earlier.into_iter().merge(later).collect();
        }
        (has_point || inventory::is_tight(&self.position, &self.certain)).then_some(self)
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
        let cage = game.cage().filter(|it| it.length == length);
        let last = if length > 0 { length } else { determined };
        let opening = cage.unwrap_or_else(|| game.opening_without_cage(last));
        let chain = chain::find(game, &moves, opening.at, length, determined, context);

        let (end, man) = (game.nodes[length], |square| past::man_on(square, &moves[..length]));
        let (freed, cleared) =
            if length > 0 { opening.first_free(end) } else { (SquareSet::EMPTY, end) };
        // By being there, a man can help another out only if he stops a ray.
        let opens_by_screen = !freed.is_empty() && {
            let (square, mut without) = (game.moves[opening.at].from(), end);
            without.board.take(square).is_some_and(|it| it.role() != Role::King)
                && !freed.contains(square)
                && !opening.first_free(without).0.intersects(freed)
        };
        let men = cage.map_or(SquareSet::EMPTY, |it| it.men);
        Some(Release {
            position,
            certain: Vec::new(),
            cage: men.into_iter().filter_map(|it| man(it).square()).collect(),
            freed: freed.into_iter().map(man).collect(),
            opens_by_screen,
            hold: hold::find(game, opening, cleared, freed),
            short_of_tempi: game.short_of_tempi(0),
            chain,
            moves,
            length,
            determined,
            has_open_victims: false,
            tries: Vec::new(),
        })
    }

    /// The sides without a free man that feel the want: they wait, or have a forced move that undoes
    /// no check. Another may have pawn moves to spare.
    fn pressed(&self) -> Vec<Color> {
        let is_pressed = |(at, it): &(usize, &PastMove)| {
            let is_double_step = *at > 0 && past::is_en_passant(self.moves[at - 1].last.mv);
            self.chain.tempi.contains(at)
                || (it.is_forced && it.last.check.is_none() && !is_double_step)
        };
        let movers = self.line().iter().enumerate().filter(is_pressed).map(|it| it.1.last.mover);
        self.short_of_tempi.iter().copied().filter(|&it| movers.clone().contains(&it)).collect()
    }

    /// Whether nobody is caged, nor freed from a want of tempi, so that the moves to the release are
    /// mere chance.
    fn is_idle(&self) -> bool {
        self.length > 0
            && self.cage.is_empty()
            && (self.freed.is_empty() || self.pressed().is_empty())
    }

    /// The moves that release the position, or all determined ones if those are more.
    pub fn line(&self) -> &[PastMove] {
        &self.moves[..self.determined.max(self.length)]
    }
}
