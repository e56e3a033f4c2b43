//! Last moves and retro-play.

use chess_core::retro::{Reason, Retractions};
use chess_core::{Move, Role};

use super::paragraph::Paragraph;
use super::scene::Scene;
use super::words::sentence;
use super::{cases, checks, moves};

/// Which moves can be taken back. Unless the turn `is_settled`, the other side may have moved last.
pub fn retractions(scene: Scene, it: &Retractions, is_settled: bool) -> Paragraph {
    let Retractions { later, mover, checkers, kept, failed, .. } = it;
    let subject = match later.last() {
        None if is_settled => format!("{mover:?}'s last move"),
        None => format!("if {mover:?} moved last, his move"),
        Some(&mv) => format!("before {}, {mover:?}'s move", moves::route(mv, scene.letters)),
    };
    let is_conditional = it.is_restricted && later.is_empty() && !failed.is_empty();
    let subject = if is_conditional { format!("with what is given, {subject}") } else { subject };
    let listed = moves::listed(kept, "or", scene.letters);
    let claim = match moves::groups(kept).len() {
        1 => format!("{subject} was {listed}"),
        ..=moves::MOST_MOVES => format!("{subject} can only be {listed}"),
        _ => format!("{subject} is one of {listed}"),
    };
    let fits = if it.is_restricted { " under these conditions" } else { "" };
    let others = match (failed.is_empty(), checkers.is_empty()) {
        (true, _) if matches!(later.last(), Some(Move::EnPassant { .. })) => {
            "Only that double step allows the capture en passant.".to_string()
        }
        (true, true) => format!("No other move can be taken back{fits}."),
        (true, false) => {
            format!("No other move gives {}{fits}.", checks::check_from(scene, *checkers))
        }
        (false, true) => "The other retractions fail:".to_string(),
        (false, false) => {
            format!("The other ways to give {} fail:", checks::check_from(scene, *checkers))
        }
    };
    let idea = idea(it).map_or(String::new(), |idea| format!("{idea}: "));
    let text = format!("{} {others}", sentence(&format!("{idea}{claim}")));
    Paragraph { text, points: cases::failures(failed, scene.letters) }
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
