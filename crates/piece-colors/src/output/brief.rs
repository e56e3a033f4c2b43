//! An answer on one line, for those who try hundreds of diagrams.

use chess_core::retro::words::Letters;
use chess_core::retro::{Clusters, Coloring, Rebus, words};
use itertools::Itertools;

use crate::answer::Answer;
use crate::summary;

/// The diagram, the verdict, what is known of the solutions, and the title; without a line end.
pub fn line(answer: &Answer, letters: Letters) -> String {
    let is_colored = answer.problem.unknown().is_empty();
    let diagram = letters.placement(answer.problem.board());
    let diagram = if is_colored { diagram } else { diagram.to_ascii_uppercase() };
    let diagram = answer.query.rebus().map_or(diagram, Rebus::to_string);
    let mut notes = vec![summary::verdict(answer, letters)];
    match &answer.solution.colorings[..] {
        _ if answer.query.asks_for_clusters() => {
            let proved = answer.solution.clusters.iter().flat_map(Clusters::proved);
            let others = proved.filter(|_| !answer.query.is_one_position());
            notes.extend(others.map(|it| letters.placement(&it.board)));
        }
        [only] if answer.solution.lists_all_colorings => {
            notes.extend((!answer.query.is_one_position()).then(|| letters.placement(&only.board)));
            notes.extend(findings(answer, only, letters));
        }
        _ => {
            let rows = summary::settled(answer, letters).into_iter();
            notes.extend(rows.map(|(label, men)| format!("{}: {men}", label.to_lowercase())));
        }
    }
    let told = words::variations(&answer.solution, letters).into_iter().map(|it| it.text).join(" ");
    notes.extend((!told.is_empty()).then_some(told));
    let notices = summary::notices(answer, letters).iter().map(|it| format!("  {it}")).join("");
    let title = answer.title.iter().map(|title| format!("  # {title}")).join("");
    format!("{diagram}  {}{notices}{title}", notes.join("; "))
}

fn findings(answer: &Answer, coloring: &Coloring, letters: Letters) -> Vec<String> {
    let mut notes = Vec::from_iter(summary::added(answer, &coloring.board, letters));
    notes.extend(coloring.facts.is_empty().then(|| summary::turn(coloring)));
    notes.extend(words::keys(coloring, letters));
    let plays = coloring.retroplay.iter().map(|play| words::retroplay(play, letters).moves);
    let plays = plays.filter(|moves| !moves.is_empty());
    notes.extend(plays.map(|moves| format!("retro-play {}", moves.join(" "))));
    notes.extend(words::last_move(&answer.solution, coloring, letters));
    notes.extend(Some(words::facts(coloring, letters).join(" ")).filter(|it| !it.is_empty()));
    notes
}
