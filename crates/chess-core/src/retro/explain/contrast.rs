//! What a FEN's castling and en passant fields decide: how the answer changes if they are exact
//! rather than open, or the other way round.
//!
//! The other query is refuted first, which is cheap. Games are sought only for what it lists and the
//! first answer has ruled out, since only a game makes that a difference.

use itertools::Itertools;

use super::premise;
use crate::retro::model::{
    Coloring, EnPassant, Fact, LastMove, LastMoves, Query, RetroPlay, Solution, Status, Verdict,
};
use crate::retro::refute::Context;
use crate::retro::solve::{Need, Options, probe_solution, rights};
use crate::retro::work::Monitor;
use crate::{CastlingRights, Move, Rank, Role};

/// Enough for the games of light positions, which most problems are.
const LAST_ROUND: u32 = 4;

/// The first respect in which another query is shown to have another answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contrast {
    /// No game fits it.
    Refuted,
    /// All that is not refuted misses the mate.
    NoMate,
    /// A game fits it, where the first answer has no coloring.
    Legal,
    /// It has a coloring more or less.
    Colorings,
    /// Its only coloring has these keys, in standard algebraic notation.
    Keys(Vec<String>),
    /// One of several colorings has other keys.
    SomeKeys,
    /// It has a sequence of last moves more or less.
    LastMoves,
    /// Its retro-play begins otherwise.
    RetroPlay,
    /// A fact is legal in one and illegal in the other.
    Facts,
}

/// Compares the `solution` that [`answer`](crate::retro::answer) gave under these `options` with
/// that of an `other` query, which has exact castling and en passant fields where the first has
/// open ones, or the reverse. The effort is small, so `None` does not say that they agree.
///
/// ```
/// use chess_core::retro::{answer, contrast, Contrast, EnPassant, Monitor, Options, Problem};
/// use chess_core::{Color, SquareSet};
///
/// // F. Amelung, 1897: the last move was g7-g5.
/// let board = "7R/7p/5P1k/4PKpP/8/8/8/8".parse().unwrap();
/// let open = Problem::new(board, SquareSet::EMPTY).unwrap().with_turn(Color::White);
/// let exact = open.with_en_passant(EnPassant::NoCapture);
/// let (options, monitor) = (Options::default(), Monitor::default());
/// let solution = answer(&open.into(), &options, &monitor);
/// assert_eq!(contrast(&solution, &exact.into(), &options, &monitor), Some(Contrast::Refuted));
/// ```
pub fn contrast(
    solution: &Solution,
    other: &Query,
    options: &Options,
    monitor: &Monitor,
) -> Option<Contrast> {
    let is_exact = |query: &Query| {
        query.problem.castling.is_some() || query.problem.en_passant == EnPassant::NoCapture
    };
    let exact = if is_exact(other) { other } else { &solution.query };
    let denies_a_right = exact.problem.lost_rights() != CastlingRights::NONE;
    let last_round = match denies_a_right {
        _ if other.asks_for_clusters => return None,
        _ if may_castling_matter(exact, options) || may_en_passant_matter(exact) => LAST_ROUND,
        // Else a right matters only where it kept the game alive, which shows at once.
        true if solution.applies_dead_rule => LAST_ROUND,
        true if is_exact(other) => 0,
        _ => return None,
    };
    let compared = |theirs: &Solution, is_proof_due| {
        Comparison { ours: solution, theirs, is_proof_due }.contrast()
    };
    let need = |theirs: &Solution| match (compared(theirs, true), compared(theirs, false)) {
        (Some(_), _) => Need::Nothing,
        (_, Some(_)) => Need::Games,
        _ if other.stipulation.is_some() || is_exact(other) => Need::Refutations,
        // What stands with exact fields cannot be refuted with open ones.
        _ => Need::Nothing,
    };
    let context = Context::new(options.time_limit, monitor);
    compared(&probe_solution(other, *options, last_round, &context, need), true)
}

/// Whether the field denies a right that the men may show, and the question goes by lost rights.
fn may_castling_matter(query: &Query, options: &Options) -> bool {
    let problem = &query.problem;
    let may_add_the_men = problem.castling.is_some() && !query.shows_all_men();
    (may_add_the_men || problem.lost_rights() != CastlingRights::NONE)
        && (query.stipulation.is_some() || options.facts || premise::do_lost_rights_matter(query))
}

/// Whether the field denies a capture that the men may allow.
fn may_en_passant_matter(query: &Query) -> bool {
    let problem = &query.problem;
    if problem.en_passant != EnPassant::NoCapture {
        return false;
    }
    if query.is_one_position() {
        return !premise::open_to_en_passant(problem).is_empty();
    }
    let added = query.missing.iter().filter(|man| man.role.is_none_or(|it| it == Role::Pawn));
    query.rebus.is_some()
        || problem.turns().any(|turn| {
            let pawns = problem.board.by_role(Role::Pawn).into_iter();
            let abreast = pawns.filter(|pawn| pawn.rank() == Rank::Fifth.relative_to(turn));
            abreast.count() + added.clone().count() >= 2
        })
}

/// What is missing from a whole list is refuted, so each difference has a refutation on one side.
struct Comparison<'a> {
    ours: &'a Solution,
    theirs: &'a Solution,
    /// Whether what only they list needs a game. Without one it is a mere suspicion.
    is_proof_due: bool,
}

impl Comparison<'_> {
    fn contrast(&self) -> Option<Contrast> {
        let Comparison { ours, theirs, .. } = *self;
        if theirs.verdict() == Verdict::None && !ours.colorings.is_empty() {
            let misses_mate = theirs.without_mate > 0;
            return Some(if misses_mate { Contrast::NoMate } else { Contrast::Refuted });
        }
        let are_whole = [ours.lists_all_colorings, theirs.lists_all_colorings];
        let lists = [ours, theirs].map(|it| &it.colorings[..]);
        if self.differ(lists, are_whole, |it| it.board, |it| it.game.is_some()) {
            return Some(match &theirs.colorings[..] {
                _ if !ours.colorings.is_empty() => Contrast::Colorings,
                [only] if theirs.lists_all_colorings && !only.keys().is_empty() => {
                    Contrast::Keys(only.keys())
                }
                _ => Contrast::Legal,
            });
        }
        ours.colorings.iter().find_map(|own| {
            self.within(own, theirs.colorings.iter().find(|it| it.board == own.board)?)
        })
    }

    fn within(&self, own: &Coloring, other: &Coloring) -> Option<Contrast> {
        let is_decided =
            |it: &Coloring| !it.mates.is_empty() && it.mates.iter().all(|mate| mate.is_decided);
        let mut plays = own.retroplay.iter().cartesian_product(&other.retroplay);
        let mut facts = own.facts.iter().cartesian_product(&other.facts);
        let have_other_keys = match (is_decided(own), is_decided(other)) {
            (true, true) => own.keys() != other.keys(),
            (is_ours_decided, _) => is_ours_decided && !self.is_proof_due,
        };
        if have_other_keys {
            let is_only = self.theirs.lists_all_colorings && self.theirs.colorings.len() == 1;
            Some(if is_only { Contrast::Keys(other.keys()) } else { Contrast::SomeKeys })
        } else if self.have_other_last_moves(own, other) {
            Some(Contrast::LastMoves)
        } else if plays.any(|(own, other)| own.turn == other.turn && self.part(own, other)) {
            Some(Contrast::RetroPlay)
        } else {
            facts.any(|(own, other)| self.clash(own, other)).then_some(Contrast::Facts)
        }
    }

    /// An exact dash rules out a double step even if the list is cut.
    fn have_other_last_moves(&self, own: &Coloring, other: &Coloring) -> bool {
        let is_denied = |by: &Solution, line: &LastMoves| {
            let LastMove { mv, mover, .. } = line.moves[0];
            by.query.problem.en_passant == EnPassant::NoCapture
                && rights::double_steps(&own.board, !mover)
                    .iter()
                    .any(|&it| Some(it) == mv.skipped_square())
        };
        let is_proved = |line: &LastMoves| line.game.is_some();
        let [ours, theirs] = [own, other].map(|it| &it.last_moves[..]);
        let are_whole = [self.ours.complete, self.theirs.complete];
        ours.iter().any(|line| is_denied(self.theirs, line))
            || theirs.iter().any(|line| is_denied(self.ours, line) && self.stands(is_proved(line)))
            || self.differ([ours, theirs], are_whole, |line| &line.moves, is_proved)
    }

    /// Whether one of two lists, ours first, has an entry that the other rules out.
    fn differ<'a, T, K: PartialEq>(
        &self,
        [ours, theirs]: [&'a [T]; 2],
        [is_ours_whole, is_theirs_whole]: [bool; 2],
        key: impl Fn(&'a T) -> K,
        is_proved: impl Fn(&T) -> bool,
    ) -> bool {
        let lacks = |list: &'a [T], entry: &'a T| list.iter().all(|it| key(it) != key(entry));
        let is_new = |entry| self.stands(is_proved(entry)) && lacks(ours, entry);
        (is_theirs_whole && ours.iter().any(|entry| lacks(theirs, entry)))
            || (is_ours_whole && theirs.iter().any(is_new))
    }

    /// Only a double step can be the last move in one reading and not in the other. A proved fork
    /// is final, so its ways are those that the other answer shows.
    fn part(&self, own: &RetroPlay, other: &RetroPlay) -> bool {
        newest_double_steps(own).zip(newest_double_steps(other)).is_some_and(|(ours, theirs)| {
            self.differ([&ours, &theirs], [true; 2], |&mv| mv, |_| other.is_fork_proved)
        })
    }

    fn clash(&self, own: &Fact, other: &Fact) -> bool {
        own.given == other.given
            && match (own.status, other.status) {
                (Status::Illegal, Status::Illegal) => false,
                (Status::Illegal, status) => self.stands(status == Status::Legal),
                (_, status) => status == Status::Illegal,
            }
    }

    fn stands(&self, is_proved: bool) -> bool {
        is_proved || !self.is_proof_due
    }
}

/// Those that are not refuted as the last move, unless a limit ended the retro-play before that.
fn newest_double_steps(play: &RetroPlay) -> Option<Vec<Move>> {
    let ways = play.moves.get(..1).unwrap_or(&play.fork);
    let moves = ways.iter().flatten().map(|last| last.mv);
    (!ways.is_empty()).then(|| moves.filter(|mv| mv.skipped_square().is_some()).collect())
}
