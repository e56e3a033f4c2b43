//! Givens that fail on their face. Whether a game fits the others is for the engine to say.

use chess_core::retro::{Check, EnPassant, Given, MovePattern};
use chess_core::{Color, Move, Rank, Role, Square};
use itertools::Itertools;

use super::Fault;
use super::draft::Draft;
use crate::letters::Letters;

pub fn check(draft: &Draft, letters: Letters) -> Result<(), Fault> {
    for given in &draft.givens {
        check_squares(given, draft)?;
        if let Some(field) = field_against(given, draft) {
            return Err(Fault::AgainstField(letters.given(given), field));
        }
    }
    let givens = merged(&draft.givens);
    let clashes = |&(one, other): &(&Given, &Given)| clash(one, other) || clash(other, one);
    match givens.iter().tuple_combinations().find(clashes) {
        Some((one, other)) => Err(Fault::Contradiction(letters.given(one), letters.given(other))),
        None => Ok(()),
    }
}

/// One given for each mark, and each other given once.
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
            _ => false,
        };
        if !merged.iter_mut().any(join) {
            merged.push(given.clone());
        }
    }
    merged
}

/// A mark needs a man, who may be one of those that are added.
fn check_squares(given: &Given, draft: &Draft) -> Result<(), Fault> {
    let (Given::Unmoved(men) | Given::Promoted(men) | Given::Original(men)) = *given else {
        return Ok(());
    };
    for square in men {
        let added = draft.missing.iter().find(|man| man.square == Some(square)).map(|man| man.role);
        let shown = draft.board.piece_at(square).map(|man| Some(man.role()));
        match shown.or(added).ok_or(Fault::NoMan(square))? {
            Some(role @ (Role::Pawn | Role::King)) if !matches!(given, Given::Unmoved(_)) => {
                return Err(Fault::NoOfficer(square, role));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The name of the FEN's field that says otherwise.
fn field_against(given: &Given, draft: &Draft) -> Option<&'static str> {
    match (given, draft.castling, draft.en_passant) {
        (Given::MayCastle(rights), Some(held), _) => {
            rights.iter().any(|right| !held.contains(right)).then_some("castling")
        }
        (Given::Last(moves), _, EnPassant::DoubleStep(skipped)) => {
            let differs =
                |newest: &MovePattern| !newest.fits(double_step(skipped), Some(Check::Mate));
            moves.first().is_some_and(differs).then_some("en passant")
        }
        _ => None,
    }
}

fn double_step(skipped: Square) -> Move {
    let mover = if skipped.rank() == Rank::Third { Color::White } else { Color::Black };
    let [from, to] =
        [Rank::Second, Rank::Fourth].map(|it| Square::new(skipped.file(), it.relative_to(mover)));
    Move::Normal { role: Role::Pawn, from, to, captured: None }
}

/// For two givens that differ.
fn clash(one: &Given, other: &Given) -> bool {
    match (one, other) {
        (Given::Promoted(men), Given::Original(others) | Given::Unmoved(others)) => {
            men.intersects(*others)
        }
        (Given::Promotions(count), Given::Promoted(men)) => men.len() > usize::from(*count),
        (Given::Promotions(count), Given::Last(moves)) => {
            moves.iter().filter(|it| it.promoted.is_some()).count() > usize::from(*count)
        }
        (Given::Promotions(_), Given::Promotions(_))
        | (Given::Dead(_), Given::Dead(_))
        | (Given::MateIn(_), Given::MateIn(_))
        | (Given::Last(_), Given::Last(_)) => true,
        _ => false,
    }
}
