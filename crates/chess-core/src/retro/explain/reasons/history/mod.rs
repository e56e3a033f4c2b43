//! Pawns who have no history: no way to have made their captures, or none that lets the officers by.

mod absences;
mod doors;
mod nearest_try;
mod victims;

pub(super) use self::absences::blockers_in_words;
pub(super) use self::doors::lack;
pub use self::nearest_try::{NearMiss, PawnRoute, Remedy};
pub(super) use self::victims::points;
use super::promotions::{self, PromotedMen};
use super::{Case, Evidence, captures, material};
use crate::retro::model::array::INITIAL;
use crate::retro::model::{Obstacle, Reason};
use crate::retro::refute::{CaptureBalance, Shortfall};
use crate::retro::words::Diagram;
use crate::retro::words::english::{self, are, noun, plural, series, some};
use crate::{Color, File, Role, SquareSet};

/// Why the pawns have no history.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HistoryFailure {
    /// Some captures find no victims.
    #[non_exhaustive]
    Shortfalls {
        /// One, or one for each of a few ways in which the pawns can have gone.
        shortfalls: Vec<Shortfall>,
        /// Whether they leave no way out. If not, only a search refutes the rest.
        covers_all_ways: bool,
    },
    /// However the pawns went, the two of one of these files had to pass each other, and could not.
    BlockedFiles(Vec<File>),
    /// With a little more they would have one. Only a search refutes the other ways.
    NearMiss(NearMiss),
    /// Nothing plainer than the search was found.
    Search,
}

pub(super) fn told(diagram: Diagram, case: &Case) -> String {
    let (promoted, balance) = (case.promoted(), case.balance());
    let failure = if let Evidence::History { failure, .. } = &case.evidence {
        failure
    } else {
        &HistoryFailure::Search
    };
    let out_of_reach = match case.reason {
        Reason::History { out_of_reach, .. } => out_of_reach,
        _ => SquareSet::EMPTY,
    };
    let (opening, need) =
        (promotions_and_losses(diagram, out_of_reach, promoted), need(diagram, promoted, balance));
    let fault = match (failure, &case.reason) {
        (HistoryFailure::Shortfalls { shortfalls, covers_all_ways }, _) => {
            let clauses = promotions::with_squares(diagram, promoted);
            return victims::told(diagram, clauses, shortfalls, *covers_all_ways);
        }
        (_, &Reason::Doors { color, men, victims, origins }) => {
            return opening + &doors::told(diagram, color, (men, victims, origins), failure);
        }
        (HistoryFailure::NearMiss(it), _) => {
            return format!("{opening} {}", nearest_try::told(diagram, it));
        }
        (HistoryFailure::BlockedFiles(files), _) => {
            let pawns = series(files.iter().map(|file| format!("{file}-pawns")), "or");
            return format!(
                "{opening}{need} Whichever pawn went where, the opposing {pawns} had to pass each other, \
                 and neither can have made the 2 captures that take him off the file and back."
            );
        }
        (_, Reason::History { obstacle: Obstacle::Files, .. }) => {
            "no use of the missing men brings the pawns to their files and past each other"
        }
        (_, Reason::History { obstacle: Obstacle::Order, .. }) => {
            "the captures cannot have been made in any order"
        }
        _ if promoted.is_empty() => "not every capture that the pawns need can have had a victim",
        _ => "the pawns cannot both find their victims and promote where they must",
    };
    format!("{opening}{need} A search shows that {fault}.")
}

/// The same in one sentence.
pub(super) fn in_brief(diagram: Diagram, failure: &HistoryFailure) -> String {
    let (is_example, obstacle) = match failure {
        HistoryFailure::Shortfalls { shortfalls, covers_all_ways } => {
            (!covers_all_ways || shortfalls.len() > 1, victims::in_brief(diagram, &shortfalls[0]))
        }
        HistoryFailure::NearMiss(it) => (true, Some(nearest_try::in_brief(diagram, it.remedy))),
        HistoryFailure::BlockedFiles(_) | HistoryFailure::Search => (false, None),
    };
    match obstacle {
        Some(it) if is_example => {
            format!("no route of the pawns works. In the nearest try, {it}.")
        }
        Some(it) => it + ".",
        None => "no order of pawn moves, captures and promotions fits.".to_string(),
    }
}

/// That a search found no history, in any colors of the officers, when so many men are `lost`.
pub(super) fn sharing(lost: usize) -> String {
    format!(
        "{} missing. Whoever has the other officers, no use of the missing men brings the pawns to \
         their squares and gives the promotions needed (all were tried).",
        are(lost, "man")
    )
}

/// A sentence on the captures that the pawns need, with a space in front; or nothing.
fn need(diagram: Diagram, promoted: &[PromotedMen], balance: Option<&CaptureBalance>) -> String {
    // The count does not heed where a man can have promoted, so its example might not be possible.
    let is_bound = promoted.iter().any(|it| it.squares.len() < 8);
    let way = balance.filter(|way| way.captures() > 0 && !is_bound);
    way.map_or(String::new(), |way| {
        let count = plural(way.captures(), "capture");
        format!(" The pawns need at least {count}{}.", captures::purposes(diagram, way, true))
    })
}

/// The promotions, and the men whom the pawns can have taken.
fn promotions_and_losses(
    diagram: Diagram,
    out_of_reach: SquareSet,
    promoted: &[PromotedMen],
) -> String {
    let [white, black] = Color::ALL.map(|color| losses(diagram, color, promoted));
    let mut clauses = promotions::with_squares(diagram, promoted);
    clauses.push(format!("{white}, and {black}"));
    english::sentences(clauses) + &captures::shut_in(diagram, out_of_reach)
}

/// `White has lost a rook and 2 pawns`, or else how many men. A promoted officer counts as a pawn.
fn losses(diagram: Diagram, color: Color, promoted: &[PromotedMen]) -> String {
    const MOST_NAMED: usize = 6;
    let men = diagram.men_of(color);
    let lost = 16usize.saturating_sub(men.len());
    let among = |men: SquareSet| -> usize {
        promoted.iter().filter(|it| it.men.intersects(men)).map(|it| it.count).sum()
    };
    let lacks = |(role, squares, name): (Role, SquareSet, String)| {
        let at_start = (INITIAL.by_piece(role.of(color)) & squares).len();
        let own = diagram.board().by_role(role) & men & squares;
        let left = if role == Role::Pawn { own.len() + among(men) } else { own.len() - among(own) };
        Some((role, at_start.checked_sub(left)?, name))
    };
    let pawns = (Role::Pawn, SquareSet::ALL, noun(Role::Pawn).to_string());
    match material::officers().into_iter().chain([pawns]).map(lacks).collect::<Option<Vec<_>>>() {
        _ if !diagram.problem.unknown.is_empty() && lost > 0 => {
            format!("{color:?} has lost at most {}", plural(lost, "man"))
        }
        Some(kinds) if (1..=MOST_NAMED).contains(&lost) => {
            let kinds = kinds.into_iter().filter(|&(_, count, _)| count > 0);
            let kinds = kinds.map(|(role, count, name)| (role, some(count, &name)));
            format!("{color:?} has lost {}", absences::lost(kinds))
        }
        _ => format!("{color:?} has lost {}", plural(lost, "man")),
    }
}
