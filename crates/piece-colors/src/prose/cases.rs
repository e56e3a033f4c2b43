//! Suppositions and their refutations, singly or by the thousand.

use chess_core::retro::{Case, Problem, Solution, Tally, Try};
use chess_core::{Board, Color, SquareSet};
use itertools::Itertools;

use super::paragraph::{Paragraph, Refutation};
use super::scene::{Scene, by_color};
use super::words::{self, adjective, series};
use super::{checks, dead_ends, death, failures, reason, routes, victims};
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

/// The same for several cases. Those with the same reason share a point.
pub fn each(known: Scene, all: &[Case]) -> Vec<Paragraph> {
    let bare = all.iter().map(|case| told("", case, known.letters)).collect_vec();
    let point = |(first, words): (&Case, &Paragraph)| {
        let alike = bare.iter().positions(|it| it == words).map(|at| &all[at]).collect_vec();
        let opening = |it: &&Case| supposition(known, it, supposed_men(known.problem, it));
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

/// The reason of a case after an opening, and then why each last move fails.
pub fn told(opening: &str, case: &Case, letters: Letters) -> Paragraph {
    let tried = |it: &Try| {
        let mut point = after(&dead_ends::take_back(it, letters), &it.end, letters);
        dead_ends::alike(it, letters).inspect(|sentence| point.add(sentence));
        point
    };
    let reprieve = |it: &Case| after(&death::reprieve(&case.supposed, &it.supposed), it, letters);
    let words = reason::told(case, letters);
    let mut own = match &case.last_moves[..] {
        [(group, earlier)] => {
            let rest = failures::only(group, earlier, case.exclusions.checking.is_empty(), letters);
            Paragraph { text: format!("{words} {}", rest.text), ..rest }
        }
        groups => {
            let points = failures::each(groups, letters).into_iter();
            let points = points.chain(case.reprieves.iter().map(reprieve));
            let shortfalls =
                victims::points(Scene { problem: &case.supposed, letters }, &case.details);
            Paragraph::new(
                words,
                points.chain(case.tries.iter().map(tried)).chain(shortfalls).collect(),
            )
        }
    };
    own.refutations.insert(0, Refutation { words: own.text.clone(), gist: reason::gist(case) });
    Paragraph { text: words::capitalized(&format!("{opening}{}", own.text)), ..own }
}

/// The same, where the case is the opposite of what was just said.
pub fn otherwise(case: &Case, letters: Letters) -> Paragraph {
    // An officer may be promoted in any case, and "otherwise" would deny that.
    match case.details.promoted.is_empty() {
        true => after("Otherwise", case, letters),
        false => told("", case, letters).after("Suppose otherwise."),
    }
}

/// The same after a word such as `Otherwise`, which takes a comma only before a further clause.
pub fn after(word: &str, case: &Case, letters: Letters) -> Paragraph {
    let reason = reason::told(case, letters);
    let has_clause =
        ["as ", "given ", "to allow ", "without "].iter().any(|start| reason.starts_with(start));
    let pause = if has_clause && word.ends_with(char::is_alphabetic) { ", " } else { " " };
    told(format!("{word}{pause}").trim_start(), case, letters)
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
        let (count, label) = (words::figure(*colorings), reason::label(example));
        let verb = if *colorings == 1 { "fails" } else { "fail" };
        let point = told(&supposition(known, example, named), example, known.letters);
        point.after(&format!("{count} {verb} on {label}."))
    };
    Paragraph::new(text, tallies.iter().map(point).collect())
}

/// A search of all the other ways to add the missing men.
pub fn placements(known: Scene, tallies: &[Tally], others: &str) -> Paragraph {
    let total = words::figure(tallies.iter().map(|tally| tally.colorings).sum());
    let colors = if known.unknown().is_empty() { "" } else { ", with the colors of the rest," };
    let point = |Tally { colorings, example, added, .. }: &Tally| {
        let point = case(known, example);
        let (count, label) = (words::figure(*colorings), reason::label(example));
        let names =
            added.iter().map(|men| short_names(men, men.occupied(), known.letters).join("+"));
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
