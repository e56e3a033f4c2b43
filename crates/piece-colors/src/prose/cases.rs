//! Suppositions and their refutations, singly or by the thousand.

use chess_core::retro::{Case, Problem, Solution, Tally};
use chess_core::{Color, Move, SquareSet};

use super::paragraph::Paragraph;
use super::scene::{Scene, by_color};
use super::words::{self, adjective, series};
use super::{moves, reason, routes};
use crate::letters::Letters;

/// The men whose color a case adds to what is `known`.
pub fn supposed_men(known: &Problem, case: &Case) -> SquareSet {
    let is_added = |&man: &_| case.supposed.color_at(man) != known.color_at(man);
    known.board().occupied().into_iter().filter(is_added).collect()
}

/// What a case supposes, and why that fails.
pub fn case(known: Scene, case: &Case) -> Paragraph {
    let men = supposed_men(known.problem, case);
    match routes::stranger(known, men, case) {
        Some(text) => text.into(),
        None => told(&supposition(known, case, men), case, known.letters),
    }
}

/// The reason of a case after an opening, and then why each last move fails.
pub fn told(opening: &str, case: &Case, letters: Letters) -> Paragraph {
    let text = words::capitalized(&format!("{opening}{}", reason::told(case, letters)));
    Paragraph { text, points: failures(&case.last_moves, letters) }
}

/// Why each group of moves cannot be taken back.
pub fn failures(groups: &[(Vec<Move>, Case)], letters: Letters) -> Vec<Paragraph> {
    let before = |(group, earlier): &(Vec<Move>, Case)| {
        let (&first, others) = group.split_first()?;
        let mut point = told(&format!("Before {}, ", letters.long_move(first)), earlier, letters);
        let is_same_way = |mv: &Move| (mv.from(), mv.to()) == (first.from(), first.to());
        let alike = match moves::names(others, letters) {
            names if names.is_empty() => return Some(point),
            _ if others.len() > 2 && others.iter().all(is_same_way) => {
                let victims = others.iter().filter_map(|mv| mv.captured());
                let victims = series(victims.map(|it| words::noun(it).to_string()), "or");
                format!("It is no better if that move took a {victims}.")
            }
            names if names.len() > moves::MOST_MOVES => {
                format!("{} other moves fail in the same way.", names.len())
            }
            names => format!("The same goes for {}.", series(names, "and")),
        };
        if point.points.is_empty() {
            point.text += &format!(" {alike}");
        } else {
            point.points.push(alike.into());
        }
        Some(point)
    };
    groups.iter().filter_map(before).collect()
}

/// A search of all the colorings that `those` describes.
pub fn search(known: Scene, tallies: &[Tally], those: &str, solution: &Solution) -> Paragraph {
    let total = words::figure(tallies.iter().map(|tally| tally.colorings).sum());
    let mut text = format!("This takes a search, which refutes all {total} colorings {those}.");
    match solution.colorings.len() {
        0 => {}
        1 => text += " Each example differs from the solution in the men that it names.",
        _ => text += " Each example differs from coloring 1 in the men that it names.",
    }
    let point = |Tally { colorings, example, .. }: &Tally| {
        let mut named = supposed_men(known.problem, example);
        if let Some(solution) = solution.colorings.first() {
            let differs =
                |&man: &_| example.supposed.board().piece_at(man) != solution.board.piece_at(man);
            named = named.into_iter().filter(differs).collect();
        }
        let (count, label) = (words::figure(*colorings), reason::label(&example.reason));
        let verb = if *colorings == 1 { "fails" } else { "fail" };
        let point = told(&supposition(known, example, named), example, known.letters);
        point.after(&format!("{count} {verb} on {label}."))
    };
    Paragraph { text, points: tallies.iter().map(point).collect() }
}

/// An opening such as `With Pg2 white and Pg3 black, ` or `With wKg8, bKh6 and bQh8: `. That a
/// side in check is to move goes unsaid.
fn supposition(known: Scene, case: &Case, men: SquareSet) -> String {
    let board = case.supposed.board();
    let mut items = Vec::new();
    for (share, color) in by_color(board, men) {
        let (names, color) = (words::names(board, share, known.letters), adjective(color));
        if men.len() > 2 {
            items.extend(names.map(|name| format!("{}{name}", &color[..1])));
        } else {
            items.push(format!("{} {color}", series(names, "and")));
        }
    }
    let is_news = |&turn: &Color| known.problem.turn().is_none() && board.checkers(turn).is_empty();
    items.extend(case.supposed.turn().filter(is_news).map(|turn| format!("{turn:?} to move")));
    // After a list of men, a comma would run it into the men that the reason names.
    let pause = if men.len() > 2 { ':' } else { ',' };
    if items.is_empty() { String::new() } else { format!("With {}{pause} ", series(items, "and")) }
}
