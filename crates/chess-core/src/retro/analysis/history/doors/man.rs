//! One king or officer on his way back, and the origins that all of them need.

use super::whereabouts::{ManRegion, places};
use crate::retro::algo::Matching;
use crate::retro::analysis::Facts;
use crate::retro::analysis::history::Capture;
use crate::retro::model::array::{self, INITIAL};
use crate::{ByColor, Color, Rank, Role, Square, SquareSet};

/// The roles of those who have regions.
pub(super) const ROLES: [Role; 5] =
    [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];
pub(super) const KING: usize = 4;

/// What becomes of a man in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ManFate {
    /// He is on the board, and has this place in the whereabouts.
    OnBoard(u8),
    /// A pawn takes him, who has made so many captures before.
    Taken { pawn: u8, earlier: u8, square: Square },
    /// It is given that the man from this origin is taken on this square, at some time.
    Given { origin: Square, square: Square },
}

impl ManFate {
    fn by(&Capture { pawn, to, before, .. }: &Capture) -> ManFate {
        ManFate::Taken { pawn: pawn as u8, earlier: before.captures(pawn) as u8, square: to }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TracedMan {
    pub color: Color,
    pub end: ManFate,
    /// For each of the [`ROLES`], where he may be if it is his. Empty once it leads to no new origin.
    pub regions: [SquareSet; 5],
    /// Where he may have started.
    pub origins: SquareSet,
    /// Those origins that he has reached.
    pub reached: SquareSet,
}

impl TracedMan {
    pub fn on_board(
        place: usize,
        &ManRegion { color, role, region, origins }: &ManRegion,
    ) -> TracedMan {
        let regions = ROLES.map(|own| if own == role { region } else { SquareSet::EMPTY });
        TracedMan {
            color,
            end: ManFate::OnBoard(place as u8),
            regions,
            origins,
            reached: SquareSet::EMPTY,
        }
    }

    pub fn victim(color: Color, capture: &Capture, origins: SquareSet) -> TracedMan {
        TracedMan::captured(color, ManFate::by(capture), origins).also_on(capture.to)
    }

    pub fn given(origin: Square, square: Square) -> TracedMan {
        let end = ManFate::Given { origin, square };
        TracedMan::captured(array::side_of(origin), end, SquareSet::of(origin))
    }

    fn captured(color: Color, end: ManFate, origins: SquareSet) -> TracedMan {
        let (regions, reached) = Default::default();
        TracedMan { color, end, regions, origins: origins & INITIAL.by_color(color), reached }
    }

    /// This man, if he may also be any officer on `square`.
    pub fn also_on(mut self, square: Square) -> TracedMan {
        self.regions[..KING].iter_mut().for_each(|region| *region = region.with(square));
        self
    }

    /// Whether he is followed only because his capture is given.
    pub fn is_given(&self) -> bool {
        matches!(self.end, ManFate::Given { .. })
    }

    pub fn is_victim_of(&self, capture: &Capture) -> bool {
        self.end == ManFate::by(capture)
    }

    /// His place among the men, whatever the order and the squares of the captures.
    pub fn number(&self) -> u8 {
        match self.end {
            ManFate::OnBoard(place) => place,
            ManFate::Taken { pawn, earlier, .. } => 32 + 8 * pawn + earlier,
            ManFate::Given { origin, .. } => 32 + 8 * 16 + origin.index() as u8,
        }
    }

    /// Whether every real man who fits `other` fits this one too.
    pub fn subsumes(&self, other: &TracedMan) -> bool {
        let is_within = |(own, other): (SquareSet, SquareSet)| (other - own).is_empty();
        self.number() == other.number()
            && is_within((self.origins, other.origins))
            && (is_within((self.reached, other.origins))
                || (is_within((self.reached, other.reached))
                    && self.regions.into_iter().zip(other.regions).all(is_within)))
    }
}

/// Men of one side who have too few origins among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortage {
    pub color: Color,
    /// Those on the board, one bit for each place in the whereabouts.
    places: u32,
    /// Where pawns took the others.
    pub victims: SquareSet,
    /// Where they can have started.
    pub origins: SquareSet,
}

impl Shortage {
    fn new<'a>(
        color: Color,
        men: impl Iterator<Item = &'a TracedMan>,
        origins: SquareSet,
    ) -> Shortage {
        let mut shortage = Shortage { color, places: 0, victims: SquareSet::EMPTY, origins };
        for man in men.filter(|man| (man.origins - origins).is_empty()) {
            match man.end {
                ManFate::OnBoard(place) => shortage.places |= 1 << place,
                ManFate::Taken { square, .. } | ManFate::Given { square, .. } => {
                    shortage.victims = shortage.victims.with(square)
                }
            }
        }
        shortage
    }

    /// The squares of those who are on the board of `facts`.
    pub fn men(&self, facts: &Facts) -> SquareSet {
        let men = places(facts).enumerate().filter(|(place, _)| self.places & 1 << place != 0);
        men.map(|(_, (_, square))| square).collect()
    }
}

/// Gives each of `men` an origin of his own.
pub(super) fn matchings(men: &[TracedMan]) -> Result<ByColor<Matching>, Shortage> {
    let mut matchings = ByColor::<Matching>::default();
    for (index, man) in men.iter().enumerate() {
        if man.is_given() {
            let shortage = || Shortage::new(man.color, [man].into_iter(), SquareSet::EMPTY);
            man.origins.first().ok_or_else(shortage)?;
            continue;
        }
        let side = men[..=index].iter().filter(|other| other.color == man.color);
        let added = matchings[man.color].add(man.origins);
        added.map_err(|origins| Shortage::new(man.color, side, origins))?;
    }
    Ok(matchings)
}

/// The homes of the kings and officers without whom `men` do not all have origins of their own.
pub(super) fn surely_alive(men: &[TracedMan]) -> Result<SquareSet, Shortage> {
    let matchings = matchings(men)?;
    let [white, black] = Color::ALL.map(|color| {
        matchings[color].indispensable(INITIAL.by_color(color)) & array::rank(color, Rank::First)
    });
    Ok(white | black)
}
