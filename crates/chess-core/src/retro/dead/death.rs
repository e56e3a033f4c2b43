//! An account of a dead position that a solver can follow.

use super::picture::{may_mate, walls};
use crate::retro::model::Death;
use crate::{Color, Position, Role};

/// How many single moves a reader can be asked to follow, and in how many positions to try several.
const LONGEST: usize = 6;
const MOST_CHOICES: usize = 4;

/// `None` if it takes more play than that.
pub(super) fn account(position: &Position) -> Option<Death> {
    within(position, LONGEST, &mut { MOST_CHOICES })
}

fn within(position: &Position, length: usize, choices: &mut usize) -> Option<Death> {
    let is_harmless = !Color::ALL.into_iter().any(|winner| may_mate(position, winner));
    let walls = walls(position);
    if is_harmless && walls.is_empty() && position.board().by_role(Role::Pawn).is_empty() {
        Some(Death::Material)
    } else if position.is_stalemate() {
        Some(Death::Stalemate)
    } else if is_harmless {
        Some(Death::Blockade { walls })
    } else {
        let (moves, length) = (position.legal_moves(), length.checked_sub(1)?);
        *choices = choices.checked_sub(usize::from(moves.len() > 1))?;
        let play = |mv| Some((mv, within(&position.after(mv), length, choices)?));
        moves.into_iter().map(play).collect::<Option<_>>().map(Death::Play)
    }
}
