//! A pawn move or a capture that is too far back.

use crate::retro::words::english::plural;

/// That the way back needs more than the `allowed` single moves that are neither.
pub(super) fn told(allowed: usize) -> String {
    let within = match allowed {
        0 => "as the last move".to_string(),
        _ => format!("among the last {}", plural(allowed + 1, "single move")),
    };
    format!(
        "the rule of fifty moves needs a capture or a pawn move {within}, and a search of all \
         retractions finds none that can be taken back so soon."
    )
}
