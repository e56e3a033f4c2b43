//! A case as a paragraph: its sentence, and a point for each case that it rests on.

use itertools::Itertools;

use super::kinds::{self, Kind};
use super::{Case, Evidence, FailedMoves, Try, checks, dead, history};
use crate::retro::model::Reason;
use crate::retro::words::english::{self, adjective, capitalized, series};
use crate::retro::words::{Letters, Paragraph, Refutation, Scene, moves};
use crate::{Move, SquareSet};

impl Case {
    /// Why its supposition cannot be, in English. The supposition itself is not named.
    pub fn told(&self, letters: Letters) -> Paragraph {
        told("", self, letters)
    }
}

/// The same after an `opening`.
pub fn told(opening: &str, case: &Case, letters: Letters) -> Paragraph {
    let words = kinds::sentence(case, letters);
    let mut own = match &case.evidence {
        Evidence::LastMoves { failed, exclusions, .. } if failed.len() == 1 => {
            let rest = only_failure(&failed[0], exclusions.checking.is_empty(), letters);
            Paragraph { text: format!("{words} {}", rest.text), ..rest }
        }
        _ => Paragraph::new(words, points(case, letters)),
    };
    let gist = Kind::of(&case.reason).reminder();
    own.refutations.insert(0, Refutation { words: own.text.clone(), gist });
    Paragraph { text: capitalized(&format!("{opening}{}", own.text)), ..own }
}

/// The same, where the case is the opposite of what was just said.
pub fn otherwise(case: &Case, letters: Letters) -> Paragraph {
    // An officer may be promoted in any case, and "otherwise" would deny that.
    match case.promoted().is_empty() {
        true => after("Otherwise", case, letters),
        false => told("", case, letters).after("Suppose otherwise."),
    }
}

/// The same after a word such as `Otherwise`, which takes a comma only before a further clause.
pub fn after(word: &str, case: &Case, letters: Letters) -> Paragraph {
    let reason = kinds::sentence(case, letters);
    let has_clause =
        ["as ", "given ", "to allow ", "without "].iter().any(|start| reason.starts_with(start));
    let pause = if has_clause && word.ends_with(char::is_alphabetic) { ", " } else { " " };
    told(format!("{word}{pause}").trim_start(), case, letters)
}

fn points(case: &Case, letters: Letters) -> Vec<Paragraph> {
    let problem = &case.supposed;
    match &case.evidence {
        Evidence::LastMoves { failed, .. } => failures(failed, letters),
        Evidence::History { failure, .. } => history::points(Scene { problem, letters }, failure),
        Evidence::Dead(cases) => {
            let point =
                |it: &Case| after(&dead::supposing_rights(problem, &it.supposed), it, letters);
            cases.iter().map(point).collect()
        }
        _ => case.tries().iter().map(|it| tried(it, letters)).collect(),
    }
}

fn tried(Try { moves, end, alike }: &Try, letters: Letters) -> Paragraph {
    let name = |(index, &mv): (usize, &Move)| {
        let is_any_victim =
            index + 1 == moves.len() && !end.supposed.board().occupied().contains(mv.to());
        if is_any_victim { moves::route(mv, letters) } else { moves::written(mv, letters) }
    };
    let line = series(moves.iter().enumerate().map(name), "and");
    let mut point = after(&format!("Take back {line}. Then"), end, letters);
    if !alike.is_empty() {
        point.add(&format!(
            "The same holds before {}.",
            series(moves::routes(alike, letters), "and")
        ));
    }
    point
}

/// One point for each group of moves.
pub fn failures(groups: &[FailedMoves], letters: Letters) -> Vec<Paragraph> {
    let point = |group @ FailedMoves { moves, .. }: &FailedMoves| {
        let opening = format!("Before {}", moves::listed(moves, "or", letters));
        let point = in_common(group, &opening, letters);
        let point = point.unwrap_or_else(|| by_example(group, &subject(moves, letters), letters));
        Paragraph { tried: moves::routes(moves, letters).into_iter().next(), ..point }
    };
    groups.iter().map(point).collect()
}

/// The only group, to go on from a sentence that names its moves. If it comes `at_once`, they are not
/// named again.
fn only_failure(
    group @ FailedMoves { moves, .. }: &FailedMoves,
    at_once: bool,
    letters: Letters,
) -> Paragraph {
    let (object, subject) = match moves::groups(moves).len() {
        ..=moves::MOST_MOVES if !at_once => {
            (moves::listed(moves, "or", letters), subject(moves, letters))
        }
        1 => ("that".to_string(), "that fails".to_string()),
        _ if at_once => ("each of these".to_string(), "each fails".to_string()),
        _ => ("each candidate".to_string(), "each candidate fails".to_string()),
    };
    in_common(group, &format!("But before {object}"), letters)
        .unwrap_or_else(|| by_example(group, &format!("But {subject}"), letters))
}

/// After an `opening` that names all moves, the words that refute each, if there are such.
fn in_common(group: &FailedMoves, opening: &str, letters: Letters) -> Option<Paragraph> {
    let FailedMoves { moves, case: first, alike } = group;
    let all = moves.iter().zip([first].into_iter().chain(alike)).collect_vec();
    (all.len() == moves.len() && moves::groups(moves).len() <= moves::MOST_MOVES).then_some(())?;
    let words = |&(&mv, case): &(_, &Case)| (victim(mv, case, letters), case.told(letters));
    let victim = victim(moves[0], first, letters);
    if all.iter().map(words).all_equal() {
        return Some(told(&format!("{opening}{victim}, "), first, letters));
    }
    let checks: Vec<_> = all.iter().map(|(_, case)| stuck(case)).collect::<Option<_>>()?;
    if all.iter().zip(&checks).all(|((mv, _), men)| *men == SquareSet::of(mv.to())) {
        let text = "the man who is taken would give check, and no move can have given it";
        return Some(format!("{opening}, {text}.").into());
    }
    // A further check, by the man who is taken, makes nothing easier.
    (victim.is_empty() && checks.iter().all(|men| (checks[0] - *men).is_empty())).then_some(())?;
    let is_dismissed = |mv: &Move, other: &Case| {
        stuck(other) != Some(checks[0])
            || matches!(&other.evidence, Evidence::LastMoves { exclusions, .. } if exclusions.checking.contains(mv))
    };
    let mut common = first.clone();
    if let Evidence::LastMoves { exclusions, .. } = &mut common.evidence {
        exclusions.checking.retain(|mv| alike.iter().all(|it| is_dismissed(mv, it)));
    }
    Some(told(&format!("{opening}, "), &common, letters))
}

/// After a `subject` with its verb, what they fail on, and how the first does.
fn by_example(group: &FailedMoves, subject: &str, letters: Letters) -> Paragraph {
    let FailedMoves { moves, case: first, .. } = group;
    let label = match &first.reason {
        _ if stuck(first).is_some_and(|men| !men.is_empty()) => "an impossible check",
        Reason::Captures { .. } | Reason::History { .. } => "the pawns' captures",
        _ => checks::label(first),
    };
    let (name, victim) = (moves::written(moves[0], letters), victim(moves[0], first, letters));
    let example = told(&format!("Before {name}{victim}, for one, "), first, letters);
    example.after(&format!("{subject} on {label}."))
}

/// `Kc1-c2 and Kc3-c2 fail`.
fn subject(moves: &[Move], letters: Letters) -> String {
    let verb = if moves::groups(moves).len() == 1 { "fails" } else { "fail" };
    match moves::groups(moves).len() {
        ..=moves::MOST_MOVES => {
            format!("{} {verb}", moves::listed(moves, "and", letters))
        }
        _ => "Many of them fail".to_string(),
    }
}

/// ` (with a black rook on d8)`, if the reason names the man whom a move takes: the diagram has
/// another there.
fn victim(mv: Move, earlier: &Case, letters: Letters) -> String {
    let (square, told) = (mv.to(), format!(" {}", kinds::sentence(earlier, letters)));
    match earlier.supposed.board().piece_at(square) {
        Some(man) if told.contains(&format!(" {}{square}", letters.capital(man.role()))) => {
            let (color, role) = (adjective(man.color()), english::noun(man.role()));
            format!(" (with a {color} {role} on {square})")
        }
        _ => String::new(),
    }
}

/// If no move at all leads to a case, the men who give check there.
fn stuck(case: &Case) -> Option<SquareSet> {
    match case.reason {
        Reason::ImpossibleCheck { checkers, .. } | Reason::NoLastMove { checkers, .. } => {
            Some(checkers)
        }
        _ => None,
    }
}
