//! What is found about illegal clusters.

use super::english::{self, figure};
use super::{Letters, Paragraph};
use crate::SquareSet;
use crate::retro::model::{ClusterTest, Clusters, Game, Removal, Status};

/// `Without Pd4 it is legal, for example after Black's b5-b4+.`
pub fn removal(test: &ClusterTest, removal: &Removal, letters: Letters) -> Paragraph {
    let man = english::men(&test.board, SquareSet::of(removal.square), letters);
    let last = removal.game.as_ref().and_then(Game::last_move);
    let example =
        last.map(|it| format!(", for example after {:?}'s {}", it.mover, letters.last_move(&it)));
    let text = match removal.status {
        Status::Legal => format!("Without {man} it is legal{}.", example.unwrap_or_default()),
        Status::Illegal => format!("Without {man} it is illegal."),
        Status::Undecided => format!("Without {man} it is not refuted, but not proved legal."),
    };
    Paragraph::from(text).about(&removal.board, SquareSet::EMPTY)
}

/// Why the placements that are not listed are no clusters, if any are decided.
pub fn other_placements(Clusters { legal, with_illegal_removal, .. }: &Clusters) -> Option<String> {
    let told = |count: u64, verbs: [&str; 2], rest: &str| {
        (count > 0).then(|| format!("{} {} {rest}", figure(count), verbs[usize::from(count > 1)]))
    };
    let parts = [
        told(*legal, ["has", "have"], "a game"),
        told(*with_illegal_removal, ["is", "are"], "illegal with some man taken away"),
    ];
    let parts = english::series(parts.into_iter().flatten(), "and");
    (!parts.is_empty()).then(|| format!("Of the placements that are no clusters, {parts}."))
}
