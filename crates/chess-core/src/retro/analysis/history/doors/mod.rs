//! Doors: pawns as walls that move, and the officers who have to get past them in time.
//!
//! The pawn captures of a history cut its game into periods. In each, some pawns have no step to
//! make and are walls, and some have one, and bar it: see [`periods`]. Going backwards, we keep for
//! each king and officer a *region*, all the squares on which he may be. It starts as his square, or
//! for a pawn's victim as the square of the capture, and in each period it floods as far as that
//! period's walls allow. So it holds the square where he really was, until it holds his home, or his
//! promotion square while his pawn can still be promoted. Then he has *reached* that origin.
//!
//! All these men need origins of their own, reached already or to be reached past the walls that
//! stood since the start. Where that fails, no game has these captures in this order.
//!
//! A pawn with steps to make may be anywhere on them, for each man and at each time anew. That only
//! adds games. Where it would open a door, [`passage`] *watches* him: he is a wall until his next
//! step back, which ends the period as a capture does. [`search`] tries all ways, so the choice of
//! whom to watch affects only how much is refuted and how fast.
//!
//! The men are followed one by one, as if they could pass through each other, with two exceptions. A man
//! who must be alive and cannot have left home yet is a wall, and as a king he sets traps. And men whose
//! squares are known are walls for a period in which they are *stuck*: none can have appeared there, or
//! arrived while the others stood still. So a knight in a corner can shut a rook in. A stuck king may
//! yet have fled a pawn's check, but that was the period's first move, and so let nobody pass.
//!
//! An officer whose capture is given is also followed by himself, whoever took him. That may have been
//! in any period, so his region gains the square in each. He needs no origin of his own, as he may be
//! one of the victims, but he has to reach his.

mod dead_ends;
mod floods;
mod man;
mod moment;
mod passage;
mod periods;
#[cfg(test)]
mod plain;
mod search;
mod whereabouts;

pub(crate) use man::Shortage;
pub(super) use search::Doors;
pub(super) use whereabouts::Whereabouts;
pub(crate) use whereabouts::regions;

/// Some of the sixteen pawns, one bit each.
type PawnSet = u16;

fn each(pawns: PawnSet) -> impl Iterator<Item = usize> {
    (0..16).filter(move |pawn| pawns & 1 << pawn != 0)
}
