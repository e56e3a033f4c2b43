//! A case as a paragraph: its sentence, and a point for each case that it rests on.

use itertools::Itertools;

use super::kinds::{self, Kind};
use super::last_move::dismissal;
use super::{Case, Evidence, FailedMoves, Try, dead, history};
use crate::retro::model::Reason;
use crate::retro::words::english::{self, adjective, continued, series};
use crate::retro::words::{Diagram, Letters, Paragraph, Refutation, moves};
use crate::{Color, Move, SquareSet};

impl Case {
    /// Why its supposition cannot be, in English. The supposition itself is not named.
    pub fn told(&self, letters: Letters) -> Paragraph {
        told("", self, letters)
    }
}

/// The same after an `opening` such as `Otherwise, `.
pub fn told(opening: &str, case: &Case, letters: Letters) -> Paragraph {
    let words = kinds::sentence(case, letters);
    let mut own = match &case.evidence {
        Evidence::LastMoves { failed, exclusions, .. } if failed.len() == 1 => {
            // They need no naming again, unless other moves were dismissed since.
            let is_few = moves::groups(&failed[0].moves).len() <= moves::MOST_MOVES;
            let diagram = Diagram { problem: &case.supposed, letters };
            let mover = failed[0].case.supposed.turn();
            let is_parted = mover.is_some_and(|it| !dismissal(diagram, it, exclusions).is_empty());
            let rest = failure("But ", &failed[0], is_few && is_parted, letters);
            Paragraph { text: format!("{words} {}", rest.text), ..rest }
        }
        _ => Paragraph::new(words, points(case, letters)),
    };
    let reminder = Kind::of(&case.reason).reminder();
    own.refutations.insert(0, Refutation { words: own.text.clone(), reminder, added: 0 });
    let told = Paragraph { text: continued(opening, &own.text), ..own };
    told.about(case.supposed.board(), case.supposed.unknown)
}

/// The opening for cases that suppose the opposite of what was just said.
pub fn otherwise(cases: &[Case]) -> &'static str {
    // An officer may be promoted in any case, and "otherwise" would deny that.
    if cases.iter().all(|it| it.promoted().is_empty()) {
        "Otherwise, "
    } else {
        "Suppose otherwise. "
    }
}

/// That it is a side's `turn`, where the case supposes the other's.
pub fn turn(diagram: Diagram, turn: Color, case: &Case) -> Paragraph {
    if let Reason::OppositeCheck { checkers, .. } = case.reason {
        return format!("{turn:?} is to move, being in check from {}.", diagram.men(checkers))
            .into();
    }
    let opening = format!("{turn:?} is to move. {}", otherwise(std::slice::from_ref(case)));
    told(&opening, case, diagram.letters)
}

fn points(case: &Case, letters: Letters) -> Vec<Paragraph> {
    let problem = &case.supposed;
    match &case.evidence {
        Evidence::LastMoves { failed, .. } => failures(failed, letters),
        Evidence::History { failure, .. } => history::points(Diagram { problem, letters }, failure),
        Evidence::Dead(cases) => {
            let point =
                |it: &Case| told(&dead::supposing_rights(problem, &it.supposed), it, letters);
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
    let mut point = told(&format!("Take back {line}. Before that, "), end, letters);
    if !alike.is_empty() {
        let others = series(moves::routes(alike, letters), "and");
        point.add(&format!("The same holds before {others}."));
    }
    point
}

/// One point for each group of moves.
pub fn failures(groups: &[FailedMoves], letters: Letters) -> Vec<Paragraph> {
    let point = |group: &FailedMoves| {
        let tried = moves::routes(&group.moves, letters).into_iter().next();
        Paragraph { tried, ..failure("", group, true, letters) }
    };
    groups.iter().map(point).collect()
}

/// Why some moves fail: in the same words for all, or else by the example of the first.
fn failure(opening: &str, group: &FailedMoves, names_them: bool, letters: Letters) -> Paragraph {
    let FailedMoves { moves, case: first, .. } = group;
    let (count, names) = (moves::groups(moves).len(), |word| moves::listed(moves, word, letters));
    let (object, subject) = match (names_them, count) {
        (true, 1) => (names("or"), names("and") + " fails"),
        (true, _) => (names("or"), names("and") + " fail"),
        (false, 1) => ("that".to_string(), "that fails".to_string()),
        (false, _) => ("each of these".to_string(), "each of these fails".to_string()),
    };
    let before = continued(opening, &format!("before {object}"));
    in_common(group, &before, letters).unwrap_or_else(|| {
        let label = match &first.reason {
            _ if stuck(first).is_some_and(|men| !men.is_empty()) => "an impossible check",
            Reason::Captures { .. } | Reason::History { .. } => "the pawns' captures",
            reason => reason.label(),
        };
        let (name, victim) = (moves::written(moves[0], letters), victim(moves[0], first));
        let opening = format!("{opening}{subject} on {label}. Before {name}{victim}, for one, ");
        told(&opening, first, letters)
    })
}

/// After an `opening` that names all moves, the words that refute each, if there are such.
fn in_common(group: &FailedMoves, opening: &str, letters: Letters) -> Option<Paragraph> {
    let FailedMoves { moves, case: first, alike } = group;
    let all = moves.iter().zip([first].into_iter().chain(alike)).collect_vec();
    (all.len() == moves.len() && moves::groups(moves).len() <= moves::MOST_MOVES).then_some(())?;
    let words = |&(&mv, case): &(_, &Case)| (victim(mv, case), case.told(letters));
    let victim = victim(moves[0], first);
    if all.iter().map(words).all_equal() {
        return Some(told(&format!("{opening}{victim}, "), first, letters));
    }
    let checks: Vec<_> = all.iter().map(|(_, case)| stuck(case)).collect::<Option<_>>()?;
    if all.iter().zip(&checks).all(|((mv, _), men)| *men == SquareSet::of(mv.to())) {
        let text = "the man who is taken would give check, and no move can have given it";
        let told = Paragraph::from(format!("{opening}, {text}."));
        return Some(told.about(first.supposed.board(), first.supposed.unknown));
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

/// ` (with a black rook on d8)`, if the reason is about the man whom a move takes: the diagram has
/// another there.
fn victim(mv: Move, earlier: &Case) -> String {
    let square = mv.to();
    match earlier.supposed.board().piece_at(square) {
        Some(man) if earlier.men().contains(square) => {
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
