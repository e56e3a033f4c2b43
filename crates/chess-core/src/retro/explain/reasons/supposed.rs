//! What a case supposes, in front of its reason.

use itertools::Itertools;

use super::paragraph::told;
use super::{Case, origins};
use crate::SquareSet;
use crate::retro::model::Reason;
use crate::retro::words::english::{self, adjective, series};
use crate::retro::words::{Diagram, Paragraph, by_color};

/// What a case supposes of some `men` and the turn, and why that fails.
pub fn case(known: Diagram, case: &Case, men: SquareSet) -> Paragraph {
    told(&opening(known, &[(case, men)]), case, known.letters)
}

/// The same for several cases and all that they suppose. Those with the same reason share a point.
pub fn each(known: Diagram, all: &[Case]) -> Vec<Paragraph> {
    let bare = all.iter().map(|case| case.told(known.letters)).collect_vec();
    let point = |(first, words): (usize, &Paragraph)| {
        let alike = bare.iter().positions(|it| it == words).map(|at| &all[at]);
        let alike = alike.map(|it| (it, it.supposed_men(known.problem))).collect_vec();
        (!bare[..first].contains(words))
            .then(|| told(&opening(known, &alike), &all[first], known.letters))
    };
    bare.iter().enumerate().filter_map(point).collect()
}

/// `With Pg2 white and Pg3 black, ` or `With wKg8, bKh6 and bQh8, or with wKh6 and bKg8: `.
fn opening(known: Diagram, cases: &[(&Case, SquareSet)]) -> String {
    let is_list = |men: SquareSet| men.len() > 2 || !(men - known.board().occupied()).is_empty();
    // That a side in check is to move goes unsaid.
    let turn = |Case { supposed, .. }: &Case| {
        supposed
            .turn
            .filter(|&it| known.problem.turn.is_none() && supposed.board.checkers(it).is_empty())
    };
    let supposition = |&(case, men): &(&Case, SquareSet)| {
        let board = case.supposed.board();
        let colored = |(share, color)| {
            format!("{} {}", english::men(board, share, known.letters), adjective(color))
        };
        let mut items = match is_list(men) {
            true => english::short_names(board, men, known.letters),
            false => by_color(board, men).map(colored).collect(),
        };
        items.extend(turn(case).map(|turn| format!("{turn:?} to move")));
        (!items.is_empty()).then(|| series(items, "and"))
    };
    // A reason that is about the one supposed man names him itself.
    if let [(case, supposed)] = *cases
        && let Reason::Origins { men, origins, .. } = case.reason
        && let Some((square, piece)) =
            origins::culprit(Diagram { problem: &case.supposed, ..known }, men, origins)
        && supposed == SquareSet::of(square)
        && !is_list(supposed)
        && turn(case).is_none()
    {
        return format!("If {}, ", adjective(piece.color()));
    }
    // After a list of men, a comma would run it into the men that the reason names.
    let pause = if cases.len() > 1 || is_list(cases[0].1) { ':' } else { ',' };
    let all: Option<Vec<String>> = cases.iter().map(supposition).collect();
    all.map_or(String::new(), |all| format!("With {}{pause} ", all.join(", or with ")))
}
