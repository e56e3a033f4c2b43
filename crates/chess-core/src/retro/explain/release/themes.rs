//! What happens on the way to a release: unpromotions, uncaptures, screens and uncastling.

use itertools::Itertools;

use crate::retro::analysis::AbstractState;
use crate::retro::model::{LastMove, MovePattern, Node, marks_before};
use crate::retro::solve::{Backwards, caged, track};
use crate::retro::words::english::{self, adjective, noun, series};
use crate::retro::words::{Diagram, moves};
use crate::{Move, Role, Square, SquareSet, attacks};

/// A move of the proof game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastMove {
    /// The move.
    pub last: LastMove,
    /// Where its man stands in the diagram, unless he is captured.
    pub man: Option<Square>,
    /// Whether all other moves are refuted once the later ones are taken back, but for those that
    /// differ only in what they uncapture. That is looked into only up to the release.
    pub is_forced: bool,
    /// The men who then give a check, if no other move can have left them so.
    pub only_check: SquareSet,
    /// If a free man goes back to screen a king: this or an earlier move, before which he alone stands
    /// between that king and a check.
    pub screen_for: Option<Move>,
}

/// The moves of a game, with the screens among so many of the last. None is marked as forced.
pub fn find(Backwards { nodes, moves }: &Backwards, length: usize) -> Vec<PastMove> {
    /// A cage counts as open as soon as a screen stands, which is put to use only so much earlier.
    const BEYOND: usize = 4;
    let screens = |node: &Node| AbstractState::of(node).fixed_shields();
    let mut men = [None; 64];
    nodes[0].board.occupied().into_iter().for_each(|man| men[man.index()] = Some(man));
    let (mut all, mut were_free) = (Vec::<PastMove>::new(), SquareSet::EMPTY);
    for (at, (node, &mv)) in nodes.iter().zip(moves).enumerate() {
        let Some((last, before)) = node.take_back(mv, &MovePattern::default()) else { break };
        let man = men[mv.to().index()].take();
        men[mv.from().index()] = man;
        if let Move::Castle(castling) = mv {
            men[castling.rook_from().index()] = men[castling.rook_to().index()].take();
        }
        let is_only = node.is_check() && node.predecessors().all(|it| track(it.0) == track(mv));
        let only_check = if is_only { node.board.checkers(node.turn) } else { SquareSet::EMPTY };
        all.push(PastMove { last, man, is_forced: false, only_check, screen_for: None });
        if at < length + BEYOND {
            were_free = marks_before(were_free | (node.board.occupied() - caged(node)), mv);
            // The mover is a new screen only if he takes the place of one who has just left.
            let relieves = at > 0 && moves[at - 1].to() == mv.from();
            let is_news = |&screen: &Square| relieves || screen != mv.from();
            let new =
                (screens(&before) & were_free) - screens(node) - before.board.by_role(Role::Pawn);
            for screen in new.into_iter().filter(is_news) {
                if let Some(arrival) = all.iter_mut().rfind(|it| it.last.mv.from() == screen) {
                    arrival.screen_for.get_or_insert(mv);
                }
            }
        }
    }
    all
}

/// A clause for each move of a line that has a name. All screens by one man of the diagram share one.
pub fn told(diagram: Diagram, line: &[PastMove]) -> Vec<String> {
    let route = |mv| moves::route(mv, diagram.letters);
    let who = |&PastMove { last: LastMove { mv, mover, .. }, man, .. }: &PastMove| match man {
        Some(man) => diagram.owned(SquareSet::of(man)),
        None => format!(
            "the uncaptured {} {}",
            adjective(mover),
            noun(mv.promoted().unwrap_or(mv.role()))
        ),
    };
    let is_screen = |it: &&PastMove| it.screen_for.is_some() && it.man != Some(it.last.mv.from());
    let screen = |it: &PastMove| {
        let own = line
            .iter()
            .filter(is_screen)
            .filter(|&other| other == it || (other.man == it.man && it.man.is_some()));
        let squares = own.map(|it| it.last.mv.from().to_string()).unique().collect_vec();
        match (it.screen_for, &squares[..]) {
            (Some(own), [square]) if own == it.last.mv => {
                format!("{} takes over the screen on {square}", who(it))
            }
            (Some(mv), [square]) => format!("{} screens on {square} for {}", who(it), route(mv)),
            _ => format!("{} screens on {}", who(it), series(squares, "and")),
        }
    };
    let theme = |(at, it): (usize, &PastMove)| {
        let LastMove { mv, mover, .. } = it.last;
        let victim =
            mv.captured().map(|it| format!("brings back a {} {}", adjective(!mover), noun(it)));
        let what = match (mv, victim) {
            (Move::Castle(_), _) => format!("{mover:?} uncastles"),
            (Move::Promotion { to, .. }, victim) => {
                let victim = victim.map_or(String::new(), |it| format!(" and {it}"));
                format!("{} unpromotes on {to}{victim}", who(it))
            }
            (_, Some(victim)) => format!("{} {victim}", route(mv)),
            _ if is_screen(&it) => return Some(screen(it)),
            _ if it.only_check.len() > 1 => {
                return Some(format!("{} gives a double check", route(mv)));
            }
            _ => return None,
        };
        // The uncapture closes the way by which an opposing pawn has gone back.
        let passes = |PastMove { last, .. }: &PastMove| {
            let path = attacks::between(last.mv.from(), last.mv.to()).with(last.mv.to());
            last.mover != mover && last.mv.role() == Role::Pawn && path.contains(mv.from())
        };
        let check = english::squares(it.only_check).join(" and ");
        Some(match &line[..at] {
            later
                if mv.role() == Role::Pawn
                    && mv.captured().is_some()
                    && later.iter().any(passes) =>
            {
                format!("{what}, once the {} pawn is back past {}", adjective(!mover), mv.from())
            }
            [.., answer] if !check.is_empty() => {
                format!(
                    "{what}, as no other move gives the check from {check} before {}",
                    route(answer.last.mv)
                )
            }
            _ => what,
        })
    };
    line.iter().enumerate().filter_map(theme).unique().collect()
}
