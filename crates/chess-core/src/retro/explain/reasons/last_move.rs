//! A side that has no last move, or only some that fail; and why not the others that a reader sees.

use itertools::Itertools;

use super::{Case, Evidence, FailedMoves, checks, dead};
use crate::retro::model::{Death, EnPassant, Givens, MovePattern, Node, Reason, undo};
use crate::retro::words::english::{adjective, plural, series};
use crate::retro::words::{Diagram, moves};
use crate::{CastlingRights, Color, Move, Role, Square, SquareSet, attacks};

/// Why a side has no other last moves than those that are told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exclusions {
    /// The square of the double step that has to be the last move. Then all else is empty.
    pub double_step: Option<Square>,
    /// What is given of the move, if some move does not fit that. The rest is about those that do.
    pub pattern: Option<MovePattern>,
    /// The men who could take back a move, but for a castling right or a given that they never moved.
    pub rooted: SquareSet,
    /// The other last moves that the board allows, but that a given forbids.
    pub forbidden: Vec<Move>,
    /// Moves before which the other king would be attacked, one for each pair of squares. If he is
    /// in check now, they are those that leave no checking man where he is with his line open.
    pub checking: Vec<Move>,
    /// If the double step or the castling right is not given: why the position is dead without it.
    pub death: Option<Death>,
}

impl Exclusions {
    pub(crate) fn of(node: &Node, pattern: Option<&MovePattern>) -> Exclusions {
        let mut all = Exclusions::default();
        if let EnPassant::DoubleStep(skipped) = node.en_passant {
            return Exclusions { double_step: Some(skipped), ..all };
        }
        let (held, en_passant) = (CastlingRights::NONE, EnPassant::Unknown);
        let free = Node { held, en_passant, givens: Givens::NONE, ..*node };
        let wanted = pattern.copied().unwrap_or_default();
        let checkers = node.board.checkers(node.turn);
        for mv in free.unmoves() {
            let is_rooted = node.rooted().contains(mv.to());
            if free.retract(mv).is_none() {
                let mut before = node.board;
                undo(&mut before, mv, node.mover());
                let earlier = before.checkers(node.turn);
                let is_tempting = wanted.fits_but_for_check(mv) && !earlier.intersects(checkers);
                all.checking
                    .extend((is_tempting && !earlier.is_empty() && !is_rooted).then_some(mv));
            } else if free.take_back(mv, &wanted).is_none() {
                all.pattern = Some(wanted);
            } else if is_rooted {
                all.rooted = all.rooted.with(mv.to());
            } else if node.retract(mv).is_none() {
                all.forbidden.push(mv);
            }
        }
        all.checking =
            all.checking.into_iter().unique_by(|mv| (mv.from(), mv.to(), mv.role())).collect();
        all
    }
}

pub(super) fn told(diagram: Diagram, mover: Color, case: &Case) -> String {
    let (failed, exclusions, narrowed) = match &case.evidence {
        Evidence::LastMoves { failed, exclusions, narrowed } => (&failed[..], exclusions, narrowed),
        _ => (&[][..], &Exclusions::default(), &None),
    };
    let opening = narrowed.as_ref().map(|it| dead::narrowing(diagram.problem, it));
    let claim = match case.reason {
        _ if !failed.is_empty() => each_fails(diagram, mover, failed, exclusions),
        Reason::NoLastMove { checkers, .. } => none(diagram, mover, checkers, exclusions),
        Reason::LastMoves { positions: 0, .. } => {
            let claim = match &exclusions.pattern {
                Some(it) => {
                    format!("'s last move cannot have been {}", moves::pattern(it, diagram.letters))
                }
                None => " has no last move".to_string(),
            };
            let others = conditions(diagram, &Exclusions { pattern: None, ..exclusions.clone() });
            format!("{others}{mover:?}{claim}.{}", dismissal(diagram, mover, exclusions))
        }
        Reason::LastMoves { fitting, .. } => format!(
            "no retro-play fits the given last moves: each fails within {} (all were tried).",
            plural(fitting + 1, "single move"),
        ),
        _ => {
            return format!(
                "each last move of {mover:?}'s starts from a dead position or an illegal one."
            );
        }
    };
    opening.unwrap_or_default() + &claim
}

/// The men of whom the words for a case say that they never moved.
pub fn unmoved_men(case: &Case) -> SquareSet {
    let is_told =
        !case.failed_moves().is_empty() || matches!(case.reason, Reason::NoLastMove { .. });
    match &case.evidence {
        Evidence::LastMoves { exclusions, .. } if is_told => exclusions.rooted,
        _ => SquareSet::EMPTY,
    }
}

/// What is given and leaves out some moves, as an opening: `as Ke8 and Rh8 never moved, `.
pub fn conditions(diagram: Diagram, exclusions: &Exclusions) -> String {
    let Exclusions { double_step, pattern, rooted, forbidden, .. } = exclusions;
    let routes = diagram.routes(forbidden, "or");
    let clauses = [
        double_step.map(|_| "to allow the capture en passant".to_string()),
        pattern.map(|it| format!("given that it was {}", moves::pattern(&it, diagram.letters))),
        (!forbidden.is_empty()).then(|| format!("without {routes}")),
        (!rooted.is_empty()).then(|| format!("as {} never moved", diagram.men(*rooted))),
    ];
    clauses.into_iter().flatten().map(|clause| clause + ", ").join("and ")
}

/// A sentence on the moves that would leave the wrong king in check, with a space in front; or
/// nothing. No reader would try those that put the kings side by side.
pub fn dismissal(diagram: Diagram, mover: Color, exclusions: &Exclusions) -> String {
    const MOST_NAMED: usize = 3;
    let king = diagram.board().by_piece(Role::King.of(!mover));
    let mut moves = exclusions.checking.clone();
    moves.retain(|mv| mv.role() != Role::King || !attacks::king(mv.from()).intersects(king));
    let subject = match moves::routes(&moves, diagram.letters) {
        names if names.is_empty() => return String::new(),
        names if names.len() > MOST_NAMED => {
            let men = diagram.any_of(moves.iter().map(|mv| mv.to()).collect());
            format!("No other move by {men} will do")
        }
        names => format!("{} will not do", series(names, "and")),
    };
    let (king, from) = (adjective(!mover), unmasked(diagram, mover, &moves));
    format!(" {subject}, as the {king} king would have been in check already{from}.")
}

/// ` from Bh8`, if all these moves fail because that one man would check through the square they leave.
fn unmasked(diagram: Diagram, mover: Color, moves: &[Move]) -> String {
    let checkers = |mv: &Move| {
        let mut before = *diagram.board();
        before.take(mv.to());
        before.put(mv.from(), mv.role().of(mover));
        // If he checks himself, that is the better reason: it holds for his captures too.
        Some(before.checkers(!mover)).filter(|men| !men.contains(mv.from()))
    };
    match moves.iter().map(checkers).all_equal_value() {
        Ok(Some(man)) if man.len() == 1 => format!(" from {}", diagram.men(man)),
        _ => String::new(),
    }
}

/// That `mover` has no move to take back, or none that leaves the `checkers` giving check.
fn none(diagram: Diagram, mover: Color, checkers: SquareSet, exclusions: &Exclusions) -> String {
    if let Some(skipped) = exclusions.double_step {
        let (step, king) = (moves::double_steps(SquareSet::of(skipped)), adjective(!mover));
        return format!("before {step} the {king} king would be in check with {mover:?} to move.");
    }
    let claim = match checks::check_from(diagram, checkers) {
        _ if checkers.is_empty() => {
            format!("{mover:?} is in retro-stalemate, with no move to take back")
        }
        check => format!("no move of {mover:?}'s can have given {check}"),
    };
    let dismissal = dismissal(diagram, mover, exclusions);
    format!("{}{claim}.{dismissal}", conditions(diagram, exclusions))
}

/// That the `failed` moves are all that `mover` has. Their refutations follow.
fn each_fails(
    diagram: Diagram,
    mover: Color,
    failed: &[FailedMoves],
    exclusions: &Exclusions,
) -> String {
    let tried = failed.iter().flat_map(|it| &it.moves).copied().collect_vec();
    let (listed, count) =
        (moves::listed(&tried, "or", diagram.letters), moves::groups(&tried).len());
    let conditions = conditions(diagram, exclusions);
    let check = match diagram.board().checkers(!mover) {
        SquareSet::EMPTY => String::new(),
        men => format!(", which gave {},", checks::check_from(diagram, men)),
    };
    let which = if count > moves::MOST_MOVES { "is one of" } else { "can only be" };
    let dismissal = dismissal(diagram, mover, exclusions);
    let ending = match (failed.len(), count) {
        (1, _) => "",
        (_, 1) => " That one move fails, whatever it takes:",
        _ => " Each candidate fails:",
    };
    format!("{conditions}{mover:?}'s last move{check} {which} {listed}.{dismissal}{ending}")
}
