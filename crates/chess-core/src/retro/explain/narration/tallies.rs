//! Colorings or placements that a search refutes by the thousand.

use crate::retro::explain::reasons::supposed;
use crate::retro::explain::{Conclusion, Tally};
use crate::retro::model::{Reason, Solution};
use crate::retro::words::english::{self, series};
use crate::retro::words::{Diagram, Paragraph};
use crate::{Color, Role};

/// How many the search refutes to show a `conclusion`.
pub fn heading(conclusion: Conclusion, tallies: &[Tally], solution: &Solution) -> String {
    let total = english::figure(tallies.iter().map(|tally| tally.colorings).sum());
    let Solution { query, colorings, .. } = solution;
    if !query.missing.is_empty() {
        let other = if colorings.is_empty() { "" } else { "other " };
        let colors =
            if query.problem.unknown.is_empty() { "" } else { ", with the colors of the rest," };
        return format!("All {total} {other}possibilities{colors} fail:");
    }
    let those = match conclusion {
        Conclusion::Colors(_) => "that say otherwise",
        Conclusion::Turn(_) => "with the other side to move",
        Conclusion::OnlyListed => "that are not listed",
        _ => "that remain",
    };
    let rest = match colorings.len() {
        0 => "",
        1 => " In the examples, all other men are colored as in the solution.",
        _ => " In the examples, all other men are colored as in coloring 1.",
    };
    format!("This takes a search, which refutes all {total} colorings {those}.{rest}")
}

/// What those of one tally fail on, and its example.
pub fn point(
    known: Diagram,
    Tally { colorings, example, added }: &Tally,
    solution: &Solution,
) -> Paragraph {
    let (board, mut named) = (example.supposed.board(), example.supposed_men(known.problem));
    if let Some(first) = solution.colorings.first().filter(|_| added.is_empty()) {
        named = named
            .into_iter()
            .filter(|&it| board.piece_at(it) != first.board.piece_at(it))
            .collect();
    }
    let point = supposed::case(known, example, named);
    let (count, label) = (english::figure(*colorings), example.reason.label());
    let names =
        added.iter().map(|men| english::short_names(men, men.occupied(), known.letters).join("+"));
    match example.reason {
        _ if *colorings == 1 => point,
        Reason::BothInCheck { checkers }
            if checkers[Color::White].intersects(board.by_role(Role::King)) =>
        {
            Paragraph::from(format!("{count} would put the kings side by side."))
                .about(board, example.supposed.unknown)
        }
        _ if *colorings == added.len() as u64 => {
            point.after(&format!("{} fail on {label}.", series(names, "and")))
        }
        _ => point.after(&format!("{count} fail on {label}.")),
    }
}
