//! Why some moves cannot be taken back.

use chess_core::retro::{Case, Reason};
use chess_core::{Move, SquareSet};
use itertools::Itertools;

use super::paragraph::Paragraph;
use super::words::{self, adjective};
use super::{cases, moves, reason};
use crate::letters::Letters;

/// One point for each group of moves.
pub fn each(groups: &[(Vec<Move>, Case)], letters: Letters) -> Vec<Paragraph> {
    let point = |(moves, first): &(Vec<Move>, Case)| {
        let group = Group { moves, first, letters };
        let shared = group.shared(&format!("Before {}", moves::listed(moves, "or", letters)));
        let point = shared.unwrap_or_else(|| group.by_example(&group.subject()));
        Paragraph { tried: moves::routes(moves, letters).into_iter().next(), ..point }
    };
    groups.iter().map(point).collect()
}

/// The only group, to go on from a sentence that names its moves. If it comes `at_once`, they are not
/// named again.
pub fn only(moves: &[Move], first: &Case, at_once: bool, letters: Letters) -> Paragraph {
    let group = Group { moves, first, letters };
    let (object, subject) = match moves::groups(moves).len() {
        ..=moves::MOST_MOVES if !at_once => (moves::listed(moves, "or", letters), group.subject()),
        1 => ("that".to_string(), "that fails".to_string()),
        _ if at_once => ("each of these".to_string(), "each fails".to_string()),
        _ => ("each candidate".to_string(), "each candidate fails".to_string()),
    };
    let shared = group.shared(&format!("But before {object}"));
    shared.unwrap_or_else(|| group.by_example(&format!("But {subject}")))
}

struct Group<'a> {
    moves: &'a [Move],
    /// The position before the first move.
    first: &'a Case,
    letters: Letters,
}

impl Group<'_> {
    /// After an `opening` that names all moves, the words that refute each, if there are such.
    fn shared(&self, opening: &str) -> Option<Paragraph> {
        let Group { moves, first, letters } = *self;
        let all = self.moves.iter().zip([first].into_iter().chain(&first.alike)).collect_vec();
        (all.len() == moves.len() && moves::groups(moves).len() <= moves::MOST_MOVES)
            .then_some(())?;
        let victim = self.victim(moves[0], first);
        let words = |&(&mv, case): &_| (self.victim(mv, case), cases::told("", case, letters));
        if all.iter().map(words).all_equal() {
            return Some(cases::told(&format!("{opening}{victim}, "), first, letters));
        }
        let checks: Vec<_> = all.iter().map(|(_, case)| stuck(case)).collect::<Option<_>>()?;
        if all.iter().zip(&checks).all(|((mv, _), men)| *men == SquareSet::of(mv.to())) {
            let text = "the man who is taken would give check, and no move can have given it";
            return Some(format!("{opening}, {text}.").into());
        }
        // A further check, by the man who is taken, makes nothing easier.
        (victim.is_empty() && checks.iter().all(|men| (checks[0] - *men).is_empty())).then(|| {
            let mut common = first.clone();
            let is_dismissed = |mv: &Move, other: &Case| {
                stuck(other) != Some(checks[0]) || other.exclusions.checking.contains(mv)
            };
            common
                .exclusions
                .checking
                .retain(|mv| first.alike.iter().all(|it| is_dismissed(mv, it)));
            cases::told(&format!("{opening}, "), &common, letters)
        })
    }

    /// After a `subject` with its verb, what they fail on, and how the first does.
    fn by_example(&self, subject: &str) -> Paragraph {
        let Group { moves, first, letters } = *self;
        let label = match &first.reason {
            _ if stuck(first).is_some_and(|men| !men.is_empty()) => "an impossible check",
            Reason::Captures { .. } | Reason::History { .. } => "the pawns' captures",
            _ => reason::label(first),
        };
        let (name, victim) = (moves::written(moves[0], letters), self.victim(moves[0], first));
        let example = cases::told(&format!("Before {name}{victim}, for one, "), first, letters);
        example.after(&format!("{subject} on {label}."))
    }

    /// `Kc1-c2 and Kc3-c2 fail`.
    fn subject(&self) -> String {
        let verb = if moves::groups(self.moves).len() == 1 { "fails" } else { "fail" };
        match moves::groups(self.moves).len() {
            ..=moves::MOST_MOVES => {
                format!("{} {verb}", moves::listed(self.moves, "and", self.letters))
            }
            _ => "Many of them fail".to_string(),
        }
    }

    /// ` (with a black rook on d8)`, if the reason names the man whom a move takes: the diagram has
    /// another there.
    fn victim(&self, mv: Move, earlier: &Case) -> String {
        let (square, told) = (mv.to(), format!(" {}", reason::told(earlier, self.letters)));
        match earlier.supposed.board().piece_at(square) {
            Some(man)
                if told.contains(&format!(" {}{square}", self.letters.capital(man.role()))) =>
            {
                let (color, role) = (adjective(man.color()), words::noun(man.role()));
                format!(" (with a {color} {role} on {square})")
            }
            _ => String::new(),
        }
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
