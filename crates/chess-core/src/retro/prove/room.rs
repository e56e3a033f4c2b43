//! Takes back the tight end of a game, where a plan would not know its way.
//!
//! It is the tempo search with no man floating, so each of its lines is a line of real moves.

use fastrand::Rng;

use crate::Move;
use crate::retro::analysis::{Action, has_room};
use crate::retro::model::{Node, is_quiet};
use crate::retro::refute::{TempoCache, TempoSearch, Weights};
use crate::retro::work::{Effort, Limit};

/// How far to go.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// How many squares make a man free.
    pub freedom: usize,
    /// Whether no man may stay caged. Else it is enough that each side has a free one.
    pub frees_all: bool,
    /// How many visits in a row may fail to come nearer.
    pub patience: usize,
}

/// The moves taken back, newest first, to the node that comes nearest to `aim`.
pub(super) fn make_room(
    root: Node,
    aim: Aim,
    cache: &mut TempoCache,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<Vec<Move>, Limit> {
    if !aim.frees_all && has_room(&root) && may_follow_quiet_move(&root) {
        return Ok(Vec::new());
    }
    let weights = Weights { is_abstract: false, freedom: aim.freedom, ..Weights::PLAIN };
    // It abandons no line, so its dead ends may be kept.
    let mut search = TempoSearch::new(&root, weights, rng.fork(), std::mem::take(cache), effort)?;
    let (mut best, mut least_lack) = (0, None);
    while let Some(number) = search.next(effort)?
        && (number - best) as usize <= aim.patience
    {
        let (visit, node) = (search.visit(number), || search.visit(number).state.node());
        let lack = (!visit.is_open, !visit.has_room, visit.caged);
        if least_lack.is_none_or(|least| lack < least) && may_follow_quiet_move(&node()) {
            (best, least_lack) = (number, Some(lack));
            if visit.is_open || (visit.has_room && !aim.frees_all) {
                break;
            }
        }
    }
    let line = least_lack.map_or(Vec::new(), |_| search.line(best));
    let links = line.iter().filter_map(|&visit| search.visit(visit).link);
    let moves =
        links.map_while(|(_, it)| if let Action::Exact(_, mv) = it { Some(mv) } else { None });
    // The search does not know what is given of promotions, which may bar a move of its line.
    let moves = root.back_through(moves).map(|(mv, _)| mv).collect();
    *cache = search.into_cache();
    Ok(moves)
}

/// Whether nobody is in check, and the last move need be no event nor the answer to a check.
fn may_follow_quiet_move(node: &Node) -> bool {
    !node.is_check() && node.predecessors().any(|(mv, before)| is_quiet(mv) && !before.is_check())
}
