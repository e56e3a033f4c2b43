//! What the given fates ask of a history.
//!
//! A pawn whose fate is given never vanishes, and so keeps his route and his victims. If he was
//! captured, a pawn of the history took him there, or en passant one square behind; or else an
//! officer did, who stands in for any pawn who vanishes; or he promoted first. An officer whose
//! capture is given is no pawn's victim on any other square.

use itertools::Itertools;

use super::{PawnFate, Route};
use crate::retro::analysis::{Facts, OriginCosts, Terrain};
use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{Fate, FateKind};
use crate::{Color, Rank, Role, Square, SquareSet};

/// How one man ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum End {
    /// He is the pawn on this square.
    Stands(Square),
    /// He is a promoted officer on the board, with these births.
    Promoted(SquareSet),
    /// He is captured on this square, to which these promotion squares lead.
    Captured(Square, SquareSet),
}

/// Each with his origin, in their order. The births of an original officer say all of him.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct GivenEnds(Vec<(Square, End)>);

impl GivenEnds {
    pub fn new(facts: &Facts) -> GivenEnds {
        let end = |fate @ Fate { kind, man, square }: Fate| {
            let origin = fate.origin()?;
            let end = match kind {
                FateKind::Captured => {
                    End::Captured(square, facts.promotions_before(array::side_of(man), square))
                }
                _ if facts.board.by_role(Role::Pawn).contains(man) => End::Stands(man),
                _ if is_pawns(origin) => End::Promoted(facts.births[man.index()]),
                _ => return None,
            };
            Some((origin, end))
        };
        GivenEnds(facts.givens.fates.iter().filter_map(end).sorted().collect())
    }

    fn of(&self, origin: Square) -> Option<End> {
        self.0.iter().find(|it| it.0 == origin).map(|it| it.1)
    }

    /// The origins of all these men.
    pub fn origins(&self) -> SquareSet {
        self.0.iter().map(|&(origin, _)| origin).collect()
    }

    /// The origins that are left for the pawn on a square.
    pub fn of_pawn(&self, square: Square) -> SquareSet {
        let own = self.0.iter().find(|it| it.1 == End::Stands(square));
        own.map_or(!self.origins(), |&(origin, _)| SquareSet::of(origin))
    }

    /// The origin and the births of each promoted officer of a side.
    pub fn promoted(&self, color: Color) -> impl Iterator<Item = (Square, SquareSet)> {
        self.0.iter().filter_map(move |&(origin, end)| match end {
            End::Promoted(births) if array::side_of(origin) == color => Some((origin, births)),
            _ => None,
        })
    }

    /// The origin and the last square of each captured man.
    pub fn captured(&self) -> impl Iterator<Item = (Square, Square)> {
        self.0.iter().filter_map(|&(origin, end)| match end {
            End::Captured(square, _) => Some((origin, square)),
            End::Stands(_) | End::Promoted(_) => None,
        })
    }

    /// The origins of the men who were captured on none of these squares.
    pub fn captured_elsewhere(&self, squares: SquareSet) -> SquareSet {
        self.captured().filter(|it| !squares.contains(it.1)).map(|(origin, _)| origin).collect()
    }

    /// Where the man from an origin was captured, if that is given.
    pub fn capture_square(&self, origin: Square) -> Option<Square> {
        self.captured().find(|it| it.0 == origin).map(|(_, square)| square)
    }

    /// Whether a pawn may end as his route says.
    pub fn allow(&self, route: &Route) -> bool {
        let promotes_on =
            |set: SquareSet| route.promotion_square().is_some_and(|it| set.contains(it));
        match (self.of(route.origin()), route.fate) {
            (None, PawnFate::Stands(square)) => self.of_pawn(square).contains(route.origin()),
            (None, _) => true,
            (Some(End::Stands(square)), fate) => fate == PawnFate::Stands(square),
            (Some(End::Captured(square, _)), PawnFate::Taken | PawnFate::Lost(_)) => {
                route.last_file() == square.file()
                    && (route.captures() + 1..7).contains(&array::height(route.color, square))
            }
            (Some(End::Promoted(births) | End::Captured(_, births)), _) => promotes_on(births),
        }
    }

    /// Whether a capture on `square` can be the end of the pawn with this route.
    pub fn allow_capture(&self, route: &Route, square: Square) -> bool {
        self.capture_square(route.origin()).is_none_or(|given| {
            let heights = [square, given].map(|it| array::height(route.color, it));
            square == given || (heights == [2, 3] && route.captures() == 0)
        })
    }

    /// The fewest captures with which a pawn comes to his end, if he can at all.
    pub fn least_captures(&self, origin: Square, terrain: &Terrain) -> Option<usize> {
        let color = array::side_of(origin);
        let as_pawn = |square: Square| {
            let is_last = array::rank(color, Rank::Eighth).contains(square);
            array::captures_between(color, origin.file(), square).filter(|_| !is_last)
        };
        let promoting = |births| OriginCosts::of_promotion(terrain, color, births).get(origin);
        match self.of(origin) {
            None => Some(0),
            Some(End::Stands(square)) => as_pawn(square),
            Some(End::Promoted(births)) => promoting(births),
            Some(End::Captured(square, births)) => {
                as_pawn(square).into_iter().chain(promoting(births)).min()
            }
        }
    }
}

fn is_pawns(origin: Square) -> bool {
    INITIAL.by_role(Role::Pawn).contains(origin)
}
