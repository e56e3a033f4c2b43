//! Last moves and retro-play.

use chess_core::retro::{Reason, Retractions};
use chess_core::{Move, Role};

use super::paragraph::Paragraph;
use super::scene::Scene;
use super::words::sentence;
use super::{checks, death, failures, last_move, moves};

/// Which moves can be taken back. Unless the turn `is_settled`, the other side may have moved last.
pub fn retractions(scene: Scene, it: &Retractions, is_settled: bool) -> Paragraph {
    let Retractions { later, mover, checkers, kept, failed, exclusions, .. } = it;
    let (opening, subject) = match later.last() {
        None if is_settled => (String::new(), format!("{mover:?}'s last move")),
        None => (format!("if {mover:?} moved last, "), "his move".to_string()),
        Some(&mv) => {
            (format!("before {}, ", moves::route(mv, scene.letters)), format!("{mover:?}'s move"))
        }
    };
    let is_double_step = exclusions.double_step.is_some();
    let conditions =
        if is_double_step { String::new() } else { last_move::conditions(scene, exclusions) };
    let (subject, listed) =
        (opening + &conditions + &subject, moves::listed(kept, "or", scene.letters));
    let others = kept.iter().chain(failed.iter().flat_map(|(moves, _)| moves));
    let dismissal =
        last_move::dismissal(scene, *mover, exclusions, others.map(|mv| mv.to()).collect());
    let claim = match moves::groups(kept).len() {
        1 => format!("{subject} was {listed}"),
        ..=moves::MOST_MOVES => format!("{subject} can only be {listed}"),
        _ => format!("{subject} is one of {listed}"),
    };
    let check = checks::check_from(scene, *checkers);
    let is_one_left = matches!(&failed[..], [(moves, _)] if moves::groups(moves).len() == 1);
    let others = match (failed.is_empty(), checkers.is_empty()) {
        (true, _) if is_double_step => {
            "Only that double step allows the capture en passant.".to_string()
        }
        (true, true) => "No other move can be taken back.".to_string(),
        (true, false) => format!("No other move gives {check}."),
        (false, true) if is_one_left => "The other retraction fails:".to_string(),
        (false, false) if is_one_left => format!("The other way to give {check} fails:"),
        (false, true) => "The other retractions fail:".to_string(),
        (false, false) => format!("The other ways to give {check} fail:"),
    };
    let idea = idea(it).map_or(String::new(), |idea| format!("{idea}: "));
    let mut claim = sentence(&format!("{idea}{claim}"));
    if let Some(death) = &exclusions.death {
        let right = if is_double_step { "the capture en passant" } else { "the right to castle" };
        claim += &format!(" Without {right}, the position is dead: {}.", death::why(scene, death));
    }
    let text = if failed.is_empty() {
        format!("{claim} {others}{dismissal}")
    } else {
        format!("{claim}{dismissal} {others}")
    };
    Paragraph::new(text, failures::each(failed, scene.letters))
}

fn idea(Retractions { later, checkers, kept, failed, .. }: &Retractions) -> Option<String> {
    let mut reasons = failed.iter().map(|(_, case)| &case.reason);
    let is_stalemate = |reason: &Reason| matches!(reason, Reason::NoLastMove { checkers, .. } if checkers.is_empty());
    let is_pawn_step = |mv: &Move| mv.role() == Role::Pawn && mv.captured().is_none();
    moves::idea(kept, *checkers).or_else(|| {
        let idea = if reasons.any(is_stalemate) {
            "retro-stalemate threatens"
        } else {
            let is_taken = matches!(later.last(), Some(Move::EnPassant { .. }));
            (checkers.is_empty() && !is_taken && kept.iter().all(is_pawn_step))
                .then_some("tempo move")?
        };
        Some(idea.to_string())
    })
}
