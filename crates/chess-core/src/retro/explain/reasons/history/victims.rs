//! Captures that the pawns had to make, and for which the victims were too few.

use itertools::Itertools;

use super::HistoryFailure;
use super::absences::{self, absence, count, lost, name, pawn, sentence_key};
use crate::retro::explain::reasons::captures::only_victims;
use crate::retro::refute::{Door, PawnCapture, Shortfall};
use crate::retro::words::english::{self, framed, series, some, square_list};
use crate::retro::words::{Diagram, Paragraph};
use crate::{Rank, Role, Square, SquareSet};

/// The shortfalls of a case, after some opening `clauses`. Several are left to [`points`].
pub fn told(
    diagram: Diagram,
    mut clauses: Vec<String>,
    shortfalls: &[Shortfall],
    covers_all_ways: bool,
) -> String {
    let [only] = shortfalls else {
        clauses.push("whichever pawn went where, some capture has no victim".to_string());
        return english::sentences(clauses).trim_end_matches('.').to_string() + ":";
    };
    clauses.extend(shortfall(diagram, only, false));
    let others = "a search shows that the pawns' other routes fail too";
    clauses.extend((!covers_all_ways).then(|| others.to_string()));
    english::sentences(clauses)
}

/// One for each shortfall, if there are several.
pub fn points(diagram: Diagram, failure: &HistoryFailure) -> Vec<Paragraph> {
    let all = match failure {
        HistoryFailure::Shortfalls { shortfalls, .. } if shortfalls.len() > 1 => shortfalls,
        _ => return Vec::new(),
    };
    let point = |(index, it): (usize, &Shortfall)| {
        let is_as_before = all[..index].last().is_some_and(|before| before.losses == it.losses);
        english::capitalized(&english::sentences(shortfall(diagram, it, is_as_before))).into()
    };
    all.iter().enumerate().map(point).collect()
}

/// The missing men go unsaid if all about them `is_as_before`.
fn shortfall(diagram: Diagram, it: &Shortfall, is_as_before: bool) -> Vec<String> {
    let journey = |&(origin, end): &(Square, Square)| match end.rank() {
        Rank::First | Rank::Eighth => format!("{} promoted on {end}", pawn(origin)),
        _ if origin.file() == end.file() => format!("{} still stands on his file", pawn(origin)),
        _ => format!("{} now stands on the {}-file", pawn(origin), end.file()),
    };
    let supposed = series(it.supposed.iter().map(journey), "and");
    let mut clauses =
        Vec::from_iter((!supposed.is_empty()).then(|| format!("take the case that {supposed}")));
    let certain = |&(origin, ends): &(Square, SquareSet)| {
        let is_exact = |end: &Square| ends.into_iter().all(|it| it.file() == end.file());
        let end = ends.first().filter(is_exact);
        end.map_or(format!("{} promoted", pawn(origin)), |end| journey(&(origin, end)))
    };
    if !it.certain.is_empty() {
        let facts = series(it.certain.iter().map(certain), "and");
        clauses.push(format!("the captures are so few that {facts}"));
    }
    for losses in it.losses.chunk_by(|one, other| one.color == other.color) {
        let takers = it.captures.iter().filter(|it| it.color != losses[0].color).collect_vec();
        clauses.push(places(diagram, &takers));
        if is_as_before {
            continue;
        }
        let lacks = losses.chunk_by(|one, other| name(one) == name(other)).map(|all| {
            let (first, men) = (&all[0], some(count(all), &name(&all[0])));
            let files = series(first.homes.into_iter().map(|it| it.file().to_string()), "or");
            match (first.role(), first.homes.len()) {
                (Role::Pawn, 1) => (Role::Pawn, format!("the {}", name(first))),
                (Role::Pawn, _) => (Role::Pawn, format!("{men} (from file {files})")),
                (role, _) => (role, men),
            }
        });
        clauses.push(format!("{:?} has lost {}", losses[0].color, lost(lacks)));
        let alike = losses.chunk_by(|one, other| sentence_key(one) == sentence_key(other));
        clauses.extend(alike.filter_map(|these| absence(diagram, these, &it.captures)));
    }
    clauses.extend(is_as_before.then(|| "the missing men are no more use than before".to_string()));
    clauses.extend(it.doors.iter().map(|it| door(diagram, it)));
    let left = it.losses.iter().filter(|it| it.absence.is_none());
    clauses.push(match (it.is_about_order, count(left.clone()), it.captures.len()) {
        (false, _, 1) => "so that capture had no victim".to_string(),
        (false, left, count) => format!("that leaves {} for {count} captures", only_victims(left)),
        (true, _, 1) => "so that capture would have had to wait for itself".to_string(),
        (true, 0, 2) => "so neither capture can have come first".to_string(),
        (true, 0, 3..) => "so none of these captures can have come first".to_string(),
        // A pawn need not be taken himself: he may promote later, in place of an officer who is.
        (true, ..) => format!(
            "so the first of these captures, whichever it was, accounts for {}, and a later one had no victim",
            series(left.map(|it| format!("{:?}'s {}", it.color, name(it))).unique(), "or")
        ),
    });
    clauses
}

/// `White's d-pawn had to capture on c3 and his f-pawn on e3`.
fn places(diagram: Diagram, captures: &[&PawnCapture]) -> String {
    /// The squares of so many captures go unread.
    const MOST_PLACED: usize = 2;
    let of_pawn = |(index, own): (usize, &[&PawnCapture])| {
        let squares = if own.len() > MOST_PLACED && own.iter().all(|it| it.squares.len() > 1) {
            format!("on the files {}", series(own.iter().map(|it| it.file.to_string()), "and"))
        } else {
            own.iter().map(|it| place(diagram, it)).join(" and then ")
        };
        match index {
            0 => format!("{} had to capture {squares}", pawn(own[0].origin)),
            _ => format!("his {}-pawn {squares}", own[0].origin.file()),
        }
    };
    let by_pawn = captures.chunk_by(|one, other| one.origin == other.origin);
    series(by_pawn.enumerate().map(of_pawn), "and")
}

fn door(diagram: Diagram, &Door { man, opens, shuts, to, .. }: &Door) -> String {
    let (man, sign) = (diagram.man(man), if shuts.file() == to.file() { '-' } else { 'x' });
    format!(
        "{man} could not get out until {} had captured, and had to be out before {shuts}{sign}{to} shut the way",
        pawn(opens)
    )
}

/// The captures that lack a victim, and why the likeliest was not there.
pub fn in_brief(diagram: Diagram, it: &Shortfall) -> Option<String> {
    const MOST_PLACED: usize = 2;
    let absent = it.losses.iter().filter(|it| it.absence.is_some());
    let loss = absent.max_by_key(|it| it.role() == Role::Pawn)?;
    let takers = it.captures.iter().filter(|it| it.color != loss.color).collect_vec();
    let places = takers.iter().map(|it| place(diagram, &PawnCapture { behind: None, ..**it }));
    let (side, places) = (!loss.color, series(places, "and"));
    let capture = match takers.len() {
        1 => format!("{side:?}'s capture {places}"),
        ..=MOST_PLACED => format!("one of {side:?}'s captures {places}"),
        count => format!("one of {side:?}'s {count} pawn captures"),
    };
    Some(format!("{capture} has no victim: {}", absences::in_brief(diagram, loss, &it.captures)?))
}

/// `on b3 or b4`, `on the b-file`, `on e7 (to get behind Pe6)`.
fn place(diagram: Diagram, capture: &PawnCapture) -> String {
    let behind =
        framed(" (to get behind ", &diagram.men(capture.behind.into_iter().collect()), ")");
    match capture.squares.len() {
        1..=3 => format!("on {}{behind}", square_list(capture.squares, "or")),
        _ => format!("on the {}-file", capture.file),
    }
}
