//! An account of a dead position that a solver can follow.

use super::picture::walls_and_mate;
use crate::retro::model::Death;
use crate::{Position, Role};

/// How many single moves a reader can be asked to follow, and in how many positions to try several.
const LONGEST: usize = 6;
const MOST_CHOICES: usize = 4;

/// `None` if it takes more play than that.
pub(super) fn account(position: &Position) -> Option<Death> {
    within(position, LONGEST, &mut { MOST_CHOICES })
}

fn within(position: &Position, length: usize, choices: &mut usize) -> Option<Death> {
    let (walls, may_mate) = walls_and_mate(position);
    if !may_mate && walls.is_empty() && position.board().by_role(Role::Pawn).is_empty() {
        Some(Death::Material)
    } else if position.is_stalemate() {
        Some(Death::Stalemate)
    } else if !may_mate {
        Some(Death::Blockade { walls })
    } else {
        let (moves, length) = (position.legal_moves(), length.checked_sub(1)?);
        *choices = choices.checked_sub(usize::from(moves.len() > 1))?;
        let play = |mv| Some((mv, within(&position.after(mv), length, choices)?));
        moves.into_iter().map(play).collect::<Option<_>>().map(Death::Play)
    }
}
