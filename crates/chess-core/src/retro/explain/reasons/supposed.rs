//! What a case supposes, in front of its reason.

use itertools::Itertools;

use super::paragraph::told;
use super::{Case, origins};
use crate::SquareSet;
use crate::retro::words::english::{self, adjective, series};
use crate::retro::words::{Paragraph, Scene, by_color};

/// What a case supposes, and why that fails.
pub fn case(known: Scene, case: &Case) -> Paragraph {
    let men = case.supposed_men(known.problem);
    let is_plain = men.intersects(known.board().occupied()) && !tells_turn(known, case);
    match origins::stranger(Scene { problem: &case.supposed, ..known }, men, case)
        .filter(|_| is_plain)
    {
        Some(text) => text.into(),
        None => told(&supposition(known, case, men), case, known.letters),
    }
}

/// The same for several cases. Those with the same reason share a point.
pub fn each(known: Scene, all: &[Case]) -> Vec<Paragraph> {
    let bare = all.iter().map(|case| told("", case, known.letters)).collect_vec();
    let point = |(first, words): (&Case, &Paragraph)| {
        let alike = bare.iter().positions(|it| it == words).map(|at| &all[at]).collect_vec();
        let opening = |it: &&Case| supposition(known, it, it.supposed_men(known.problem));
        let openings = alike.iter().map(opening).collect_vec();
        match &openings[..] {
            [most @ .., last] if !most.is_empty() && openings.iter().all(|it| !it.is_empty()) => {
                let most = most.iter().map(|it| it.trim_end_matches([',', ':', ' '])).join(", or ");
                let opening = format!("{most}, or {}: ", last.trim_end_matches([',', ':', ' ']));
                told(&opening.replace("or With", "or with"), first, known.letters)
            }
            _ => case(known, first),
        }
    };
    let is_first = |&(at, _): &(usize, _)| !bare[..at].contains(&bare[at]);
    all.iter().zip(&bare).enumerate().filter(is_first).map(|(_, it)| point(it)).collect()
}

/// That a side in check is to move goes unsaid.
fn tells_turn(known: Scene, case: &Case) -> bool {
    let is_news = |turn| case.supposed.board().checkers(turn).is_empty();
    known.problem.turn().is_none() && case.supposed.turn().is_some_and(is_news)
}

/// An opening such as `With Pg2 white and Pg3 black, ` or `With wKg8, bKh6 and bQh8: `.
pub fn supposition(known: Scene, case: &Case, men: SquareSet) -> String {
    let board = case.supposed.board();
    let is_short = men.len() > 2 || !(men - known.board().occupied()).is_empty();
    let colored = |(share, color)| {
        format!("{} {}", english::men(board, share, known.letters), adjective(color))
    };
    let mut items = if is_short {
        english::short_names(board, men, known.letters)
    } else {
        by_color(board, men).map(colored).collect()
    };
    let turn = case.supposed.turn().filter(|_| tells_turn(known, case));
    items.extend(turn.map(|turn| format!("{turn:?} to move")));
    // After a list of men, a comma would run it into the men that the reason names.
    let pause = if is_short { ':' } else { ',' };
    if items.is_empty() { String::new() } else { format!("With {}{pause} ", series(items, "and")) }
}
