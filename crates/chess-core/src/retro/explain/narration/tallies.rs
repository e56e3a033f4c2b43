//! Colorings that a search refutes by the thousand.

use crate::retro::explain::Tally;
use crate::retro::explain::reasons::checks;
use crate::retro::explain::reasons::paragraph::told;
use crate::retro::explain::reasons::supposed::{case, supposition};
use crate::retro::model::Solution;
use crate::retro::words::english::{self, series};
use crate::retro::words::{Paragraph, Scene};

/// A search of all the colorings that `those` describes.
pub fn search(known: Scene, tallies: &[Tally], those: &str, solution: &Solution) -> Paragraph {
    let total = english::figure(tallies.iter().map(|tally| tally.colorings).sum());
    let mut text = format!("This takes a search, which refutes all {total} colorings {those}.");
    match solution.colorings.len() {
        0 => {}
        1 => text += " In the examples, all other men are colored as in the solution.",
        _ => text += " In the examples, all other men are colored as in coloring 1.",
    }
    let point = |Tally { colorings, example, .. }: &Tally| {
        let mut named = example.supposed_men(known.problem);
        if let Some(solution) = solution.colorings.first() {
            let differs =
                |&man: &_| example.supposed.board().piece_at(man) != solution.board.piece_at(man);
            named = named.into_iter().filter(differs).collect();
        }
        let (count, label) = (english::figure(*colorings), checks::label(example));
        let verb = if *colorings == 1 { "fails" } else { "fail" };
        let point = told(&supposition(known, example, named), example, known.letters);
        point.after(&format!("{count} {verb} on {label}."))
    };
    Paragraph::new(text, tallies.iter().map(point).collect())
}

/// A search of all the other ways to add the missing men.
pub fn placements(known: Scene, tallies: &[Tally], others: &str) -> Paragraph {
    let total = english::figure(tallies.iter().map(|tally| tally.colorings).sum());
    let colors =
        if known.problem.unknown.is_empty() { "" } else { ", with the colors of the rest," };
    let point = |Tally { colorings, example, added, .. }: &Tally| {
        let point = case(known, example);
        let (count, label) = (english::figure(*colorings), checks::label(example));
        let names = added
            .iter()
            .map(|men| english::short_names(men, men.occupied(), known.letters).join("+"));
        match *colorings {
            1 => point,
            _ if checks::do_kings_touch(example) => {
                format!("{count} would put the kings side by side.").into()
            }
            all if all == added.len() as u64 => {
                point.after(&format!("{} fail on {label}.", series(names, "and")))
            }
            _ => point.after(&format!("{count} fail on {label}.")),
        }
    };
    let text = format!("All {total} {others}possibilities{colors} fail:");
    Paragraph::new(text, tallies.iter().map(point).collect())
}
