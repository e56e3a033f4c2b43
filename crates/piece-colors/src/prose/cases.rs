//! Suppositions and their refutations, singly or by the thousand.

use chess_core::retro::{Case, Problem, Solution, Tally, Try};
use chess_core::{Board, Color, Move, Rank, Role, SquareSet};

use super::paragraph::Paragraph;
use super::scene::{Scene, by_color};
use super::words::{self, adjective, series};
use super::{cages, moves, reason, routes};
use crate::letters::Letters;
use crate::notation::side;

/// That a side is to move because of a check.
pub fn in_check(scene: Scene, turn: Color, checkers: SquareSet) -> String {
    format!("{turn:?} is to move, being in check from {}.", scene.men(checkers))
}

/// The men whose color a case adds to what is `known`.
pub fn supposed_men(known: &Problem, case: &Case) -> SquareSet {
    let is_added = |&man: &_| case.supposed.color_at(man) != known.color_at(man);
    case.supposed.board().occupied().into_iter().filter(is_added).collect()
}

/// What a case supposes, and why that fails.
pub fn case(known: Scene, case: &Case) -> Paragraph {
    let men = supposed_men(known.problem, case);
    let is_plain = men.intersects(known.board().occupied()) && !tells_turn(known, case);
    match routes::stranger(Scene { problem: &case.supposed, ..known }, men, case)
        .filter(|_| is_plain)
    {
        Some(text) => text.into(),
        None => told(&supposition(known, case, men), case, known.letters),
    }
}

/// The same for several cases. A reason that the case before has too is not repeated.
pub fn each(known: Scene, all: &[Case]) -> Vec<Paragraph> {
    let bare = |case| told("", case, known.letters);
    let point = |(index, own): (usize, _)| match index.checked_sub(1) {
        Some(before) if bare(&all[before]) == bare(own) => {
            (supposition(known, own, supposed_men(known.problem, own)) + "the same holds.").into()
        }
        _ => case(known, own),
    };
    all.iter().enumerate().map(point).collect()
}

/// The reason of a case after an opening, and then why each last move fails.
pub fn told(opening: &str, case: &Case, letters: Letters) -> Paragraph {
    let text = words::capitalized(&format!("{opening}{}", reason::told(case, letters)));
    let tried = |it: &Try| {
        let mut point = after(&cages::take_back(it, letters), &it.end, letters);
        cages::alike(it, letters).inspect(|sentence| point.add(sentence));
        point
    };
    let mut points = failures(&case.last_moves, letters);
    points.extend(case.tries.iter().map(tried));
    Paragraph { text, points }
}

/// The same after a word such as `Otherwise`, which takes a comma only before a further clause.
pub fn after(word: &str, case: &Case, letters: Letters) -> Paragraph {
    let reason = reason::told(case, letters);
    let has_clause =
        ["as ", "given ", "to allow ", "without "].iter().any(|start| reason.starts_with(start));
    let pause = if has_clause && word.ends_with(char::is_alphabetic) { ", " } else { " " };
    told(format!("{word}{pause}").trim_start(), case, letters)
}

/// Why each group of moves cannot be taken back.
pub fn failures(groups: &[(Vec<Move>, Case)], letters: Letters) -> Vec<Paragraph> {
    let before = |(group, earlier): &(Vec<Move>, Case)| {
        let (&first, others) = group.split_first()?;
        let opening = format!(
            "Before {}{}, ",
            moves::written(first, letters),
            victim(first, earlier, letters)
        );
        let mut point = told(&opening, earlier, letters);
        let is_variant = |mv: &Move| moves::groups(&[first, *mv]).len() == 1;
        let (variants, others): (Vec<Move>, Vec<Move>) =
            others.iter().copied().partition(is_variant);
        let victims =
            variants.iter().filter_map(|mv| mv.captured()).map(|it| words::noun(it).to_string());
        let is_on_back_rank = matches!(first.to().rank(), Rank::First | Rank::Eighth);
        let kinds = Role::OFFICERS.len() + usize::from(!is_on_back_rank);
        let route = moves::route(first, letters);
        match variants.len() {
            0 => {}
            count if count == kinds && first.captured().is_none() => {
                point.add(&format!("With an uncapture, {route} fails too."));
            }
            _ => point.add(&format!(
                "With the uncapture of a {}, {route} fails too.",
                series(victims, "or")
            )),
        }
        match moves::short_names(&others, letters) {
            names if names.is_empty() => {}
            names if names.len() > moves::MOST_MOVES => {
                point.add(&format!("{} other moves fail in a like way.", names.len()));
            }
            names => point.add(&format!("A like argument holds for {}.", series(names, "and"))),
        }
        Some(point)
    };
    groups.iter().filter_map(before).collect()
}

/// ` (with a black rook on d8)`, if the reason names the man whom a move takes: the diagram has
/// another there.
fn victim(mv: Move, earlier: &Case, letters: Letters) -> String {
    let square = mv.to();
    match earlier.supposed.board().piece_at(square) {
        Some(man)
            if reason::told(earlier, letters)
                .contains(&format!("{}{square}", letters.capital(man.role()))) =>
        {
            format!(" (with a {} {} on {square})", adjective(man.color()), words::noun(man.role()))
        }
        _ => String::new(),
    }
}

/// A search of all the colorings that `those` describes.
pub fn search(known: Scene, tallies: &[Tally], those: &str, solution: &Solution) -> Paragraph {
    let total = words::figure(tallies.iter().map(|tally| tally.colorings).sum());
    let mut text = format!("This takes a search, which refutes all {total} colorings {those}.");
    match solution.colorings.len() {
        0 => {}
        1 => text += " In the examples, all other men are colored as in the solution.",
        _ => text += " In the examples, all other men are colored as in coloring 1.",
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

/// A search of all the other ways to add the missing men.
pub fn placements(known: Scene, tallies: &[Tally], others: &str) -> Paragraph {
    let total = words::figure(tallies.iter().map(|tally| tally.colorings).sum());
    let colors = if known.unknown().is_empty() { "" } else { ", with the colors of the rest," };
    let point = |Tally { colorings, example, added, .. }: &Tally| {
        let point = case(known, example);
        let (count, label) = (words::figure(*colorings), reason::label(&example.reason));
        let names =
            added.iter().map(|men| short_names(men, men.occupied(), known.letters).join("+"));
        match *colorings {
            1 => point,
            all if all == added.len() as u64 => {
                point.after(&format!("{} fail on {label}.", series(names, "and")))
            }
            _ => point.after(&format!("{count} fail on {label}.")),
        }
    };
    let text = format!("All {total} {others}possibilities{colors} fail:");
    Paragraph { text, points: tallies.iter().map(point).collect() }
}

/// `wKg8`, `bKh6`.
pub fn short_names(board: &Board, men: SquareSet, letters: Letters) -> Vec<String> {
    let names = |(share, color)| {
        words::names(board, share, letters).map(move |name| format!("{}{name}", side(color)))
    };
    by_color(board, men).flat_map(names).collect()
}

/// That a side in check is to move goes unsaid.
fn tells_turn(known: Scene, case: &Case) -> bool {
    let is_news = |turn| case.supposed.board().checkers(turn).is_empty();
    known.problem.turn().is_none() && case.supposed.turn().is_some_and(is_news)
}

/// An opening such as `With Pg2 white and Pg3 black, ` or `With wKg8, bKh6 and bQh8: `.
fn supposition(known: Scene, case: &Case, men: SquareSet) -> String {
    let board = case.supposed.board();
    let is_short = men.len() > 2 || !(men - known.board().occupied()).is_empty();
    let colored = |(share, color)| {
        format!("{} {}", words::men(board, share, known.letters), adjective(color))
    };
    let mut items = if is_short {
        short_names(board, men, known.letters)
    } else {
        by_color(board, men).map(colored).collect()
    };
    let turn = case.supposed.turn().filter(|_| tells_turn(known, case));
    items.extend(turn.map(|turn| format!("{turn:?} to move")));
    // After a list of men, a comma would run it into the men that the reason names.
    let pause = if is_short { ':' } else { ',' };
    if items.is_empty() { String::new() } else { format!("With {}{pause} ", series(items, "and")) }
}
