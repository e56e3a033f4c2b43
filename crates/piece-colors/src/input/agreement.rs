//! Givens that fail on their face. Whether a game fits the others is for the engine to say.

use chess_core::retro::words::Letters;
use chess_core::retro::words::english::noun;
use chess_core::retro::{Check, FateKind, Given, MovePattern};
use chess_core::{Piece, Role, Square, SquareSet};
use itertools::Itertools;

use super::Fault;
use super::draft::{QueryDraft, no_man};
use crate::notation;

/// The givens of a line, with those of one kind joined.
pub fn agreed(draft: &QueryDraft, letters: Letters) -> Result<Vec<Given>, Fault> {
    let typed = |given: &Given| notation::given(given, letters);
    for given in &draft.givens {
        check_squares(given, draft)?;
        check_retraction(given, draft)?;
        if draft.givens.contains(&Given::Cluster) && !suits_a_cluster(given) {
            return Err(Fault::does_not_combine(&typed(given), "cluster=yes"));
        }
        check_intention(given, draft)?;
        if let Some(field) = field_against(given, draft) {
            return Err(Fault::between(&typed(given), "contradicts", field));
        }
    }
    let givens = merged(&draft.givens);
    let clashes = |&(one, other): &(&Given, &Given)| clash(one, other) || clash(other, one);
    match givens.iter().tuple_combinations().find(clashes) {
        Some((one, other)) => Err(Fault::between(&typed(one), "contradicts", &typed(other))),
        None => Ok(givens),
    }
}

/// A given on one man would fail without him, and an illegal position has no mate to look for.
fn suits_a_cluster(given: &Given) -> bool {
    use Given::{Cluster, Dead, FiftyMoves, Last, Promotions};
    matches!(given, Cluster | Dead(_) | FiftyMoves | Last(_) | Promotions(_))
}

/// One given for each mark and for last moves that agree, and each other given once.
fn merged(givens: &[Given]) -> Vec<Given> {
    let mut merged: Vec<Given> = Vec::new();
    for given in givens.iter().unique() {
        let join = |earlier: &mut Given| match (earlier, given) {
            (Given::Unmoved(men), Given::Unmoved(more))
            | (Given::Promoted(men), Given::Promoted(more))
            | (Given::Original(men), Given::Original(more)) => {
                *men |= *more;
                true
            }
            (Given::Last(moves), Given::Last(more)) => {
                let both = moves.iter().zip_longest(more).map(|pair| {
                    let (one, other) = pair.map_any(|&it| it, |&it| it).or_default();
                    one.and(other)
                });
                both.collect::<Option<_>>().map(|both| *moves = both).is_some()
            }
            _ => false,
        };
        if !merged.iter_mut().any(join) {
            merged.push(given.clone());
        }
    }
    merged
}

/// A mark needs a man, who may be one of those that are added: one who has that square, or else
/// one who has none.
fn check_squares(given: &Given, draft: &QueryDraft) -> Result<(), Fault> {
    let (men, is_officer) = match *given {
        Given::Unmoved(men) => (men, false),
        Given::Promoted(men) | Given::Original(men) => (men, true),
        Given::Fate(it) => (it.place().into_iter().collect(), it.kind == FateKind::PromotedOn),
        _ => return Ok(()),
    };
    let suits = |role: Option<Role>| !is_officer || !matches!(role, Some(Role::Pawn | Role::King));
    let unplaced = draft.missing.iter().filter(|man| man.square.is_none());
    let mut unplaced = unplaced.map(|man| man.role).filter(|&role| suits(role));
    for square in men {
        let added = draft.missing.iter().find(|man| man.square == Some(square)).map(|man| man.role);
        let shown = draft.board.piece_at(square).map(|man| Some(man.role()));
        let man = shown.or(added).or_else(|| unplaced.next()).ok_or_else(|| no_man(square))?;
        if let Some(role) = man.filter(|_| !suits(man)) {
            let rule = "only an officer is promoted or original";
            return Err(Fault::new(format!("{rule}, and {square} has a {}", noun(role))));
        }
    }
    Ok(())
}

/// An intended man stands in the diagram, unless men are missing.
fn check_intention(given: &Given, draft: &QueryDraft) -> Result<(), Fault> {
    let Given::Intend(intention) = given else { return Ok(()) };
    let is_foreign = |&(square, man): &(Square, Piece)| match draft.board.piece_at(square) {
        Some(shown) => shown.role() != man.role(),
        None => draft.missing.is_empty(),
    };
    let foreign = intention.men.men_on(SquareSet::ALL).find(is_foreign);
    foreign.map_or(Ok(()), |(square, man)| {
        Err(Fault::under("intend=", format!("the diagram has no {} on {square}", noun(man.role()))))
    })
}

/// A retractor needs a mate, and whoever retracts first has just moved.
fn check_retraction(given: &Given, draft: &QueryDraft) -> Result<(), Fault> {
    let is_mate = |it: &Given| matches!(it, Given::MateIn(1..) | Given::Helpmate { .. });
    match *given {
        Given::Retract { first, .. } if draft.turn == Some(first) => {
            let turn = format!("{:?} is to move in the diagram", !first);
            Err(Fault::under(
                "retract=",
                format!("{first:?} retracts first, so {turn}; drop the turn"),
            ))
        }
        Given::Retract { .. } if !draft.givens.iter().any(is_mate) => Err(Fault::worded(|to| {
            let [retract, mate, helpmate] =
                ["retract=", "mate-in=1", "helpmate-in="].map(|it| to.term(it));
            format!("{retract} needs the play that follows: {mate} or more, or {helpmate}")
        })),
        _ => Ok(()),
    }
}

/// The FEN's field that says otherwise.
fn field_against(given: &Given, draft: &QueryDraft) -> Option<&'static str> {
    match (given, draft.castling, draft.en_passant.last_move()) {
        (Given::MayCastle(rights), Some(held), _) => {
            rights.iter().any(|right| !held.contains(right)).then_some("the FEN's castling field")
        }
        (Given::Last(moves), _, Some(step)) => {
            let differs = |newest: &MovePattern| !newest.fits(step, Some(Check::Mate));
            moves.first().is_some_and(differs).then_some("the FEN's en passant field")
        }
        _ => None,
    }
}

/// For two givens that differ.
fn clash(one: &Given, other: &Given) -> bool {
    match (one, other) {
        (Given::Promoted(men), Given::Original(others) | Given::Unmoved(others)) => {
            men.intersects(*others)
        }
        (Given::Fate(fate), Given::Fate(other)) => fate.contradicts(*other),
        (Given::Fate(fate), Given::Original(men) | Given::Unmoved(men)) => {
            fate.kind == FateKind::PromotedOn && men.contains(fate.man)
        }
        (Given::Fate(fate), Given::Promotions(0)) => fate.kind == FateKind::PromotedOn,
        (Given::Promotions(count), Given::Promoted(men)) => men.len() > usize::from(*count),
        (Given::Promotions(count), Given::Last(moves)) => {
            moves.iter().filter(|it| it.promoted.is_some()).count() > usize::from(*count)
        }
        (Given::FiftyMoves, Given::Last(moves)) => {
            let may_be_event = |it: &MovePattern| {
                it.is_capture != Some(false) || it.role.is_none_or(|role| role == Role::Pawn)
            };
            moves.split(may_be_event).any(|run| run.len() > 100)
        }
        (Given::Promotions(_), Given::Promotions(_))
        | (Given::Dead(_), Given::Dead(_))
        | (Given::MateIn(_) | Given::Helpmate { .. }, Given::MateIn(_) | Given::Helpmate { .. })
        | (Given::Retract { .. }, Given::Retract { .. })
        | (Given::Intend(_), Given::Intend(_))
        | (Given::Last(_), Given::Last(_)) => true,
        _ => false,
    }
}
