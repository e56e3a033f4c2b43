//! The pawns at one moment of a history that is read backwards.
//!
//! A pawn steps back only when he must. Any real game has its pawns in the same order on each file
//! and no further advanced, so whatever the game can still take back, the lineup can too.

use itertools::Itertools;

use super::{Fate, Route};
use crate::retro::analysis::Terrain;
use crate::retro::model::array;
use crate::{Color, File, Rank, Square, SquareSet};

/// The height of the last rank. A pawn at or above it is still an officer; those who promoted on
/// one square queue there, the last to promote lowest.
pub(crate) const PROMOTED: i8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lineup {
    /// For each pawn, how many ranks he is beyond his side's back rank; 0 while he is dead.
    heights: [i8; 16],
    /// For each pawn, the captures that he has still to take back.
    captures: [u8; 16],
}

/// The fixed part of a lineup.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub routes: &'a [Route; 16],
    pub terrain: &'a Terrain,
}

/// A pawn, and the neighbours behind and ahead of him once he has taken a capture back.
pub(super) type Slot = (usize, Option<usize>, Option<usize>);

/// Turns a height into a rank's index, and back.
fn flip(color: Color, height: i8) -> i8 {
    if color == Color::White { height } else { 7 - height }
}

impl Lineup {
    /// The end of the game. Each of `queues` lists the pawns of one promotion square, latest first.
    pub(super) fn last(routes: &[Route; 16], queues: &[Vec<usize>]) -> Lineup {
        let mut heights = routes.map(|route| match route.fate {
            Fate::Stands(square) => array::height(route.color, square) as i8,
            Fate::Promotes | Fate::Taken | Fate::Vanishes => 0,
        });
        for (place, &pawn) in queues.iter().flat_map(|queue| queue.iter().enumerate()) {
            heights[pawn] = PROMOTED + place as i8;
        }
        Lineup { heights, captures: routes.map(|route| route.captures) }
    }

    pub fn height(&self, pawn: usize) -> i8 {
        self.heights[pawn]
    }

    pub fn captures(&self, pawn: usize) -> usize {
        usize::from(self.captures[pawn])
    }

    pub fn is_alive(&self, pawn: usize) -> bool {
        self.heights[pawn] > 0
    }

    pub fn is_promoted(&self, pawn: usize) -> bool {
        self.heights[pawn] >= PROMOTED
    }

    pub(super) fn can_uncapture(&self, pawn: usize) -> bool {
        self.is_alive(pawn) && self.captures[pawn] > 0
    }

    /// Whether all captures are taken back.
    pub(super) fn is_unwound(&self) -> bool {
        self.captures == [0; 16]
    }

    /// Just the pawns of `group`, which has a bit for each.
    pub(super) fn of(mut self, group: u16) -> Lineup {
        for pawn in (0..16).filter(|pawn| group & 1 << pawn == 0) {
            (self.heights[pawn], self.captures[pawn]) = (0, 0);
        }
        self
    }

    /// Whether every pawn is at least as far advanced as in `other`.
    pub(super) fn is_ahead_of(&self, other: &Lineup) -> bool {
        self.heights.iter().zip(other.heights).all(|(&own, other)| own >= other)
    }
}

impl Setting<'_> {
    pub fn file(&self, lineup: &Lineup, pawn: usize) -> File {
        self.routes[pawn].file_after(lineup.captures(pawn))
    }

    /// Where a pawn stands; for one who is still an officer, where he promoted.
    pub fn square(&self, lineup: &Lineup, pawn: usize) -> Square {
        let rank = Rank::ALL[lineup.heights[pawn].min(PROMOTED) as usize];
        array::square(self.routes[pawn].color, self.file(lineup, pawn), rank)
    }

    pub fn pawns_at_home(&self, lineup: &Lineup) -> SquareSet {
        (0..16)
            .filter(|&pawn| lineup.heights[pawn] == 1)
            .map(|pawn| self.routes[pawn].origin())
            .collect()
    }

    /// The living pawns of a file.
    pub fn on_file(&self, lineup: &Lineup, file: File) -> impl Iterator<Item = usize> {
        (0..16).filter(move |&pawn| lineup.is_alive(pawn) && self.file(lineup, pawn) == file)
    }

    /// How far a pawn is from the back rank of `color`.
    pub fn height_for(&self, lineup: &Lineup, pawn: usize, color: Color) -> i8 {
        flip(color, flip(self.routes[pawn].color, lineup.heights[pawn]))
    }

    /// Takes a pawn straight back to `height`, pushing his own side's pawns ahead of him.
    pub fn retreat(&self, mut lineup: Lineup, pawn: usize, height: i8) -> Option<Lineup> {
        let (color, file, from) =
            (self.routes[pawn].color, self.file(&lineup, pawn), lineup.heights[pawn]);
        if height >= from {
            return Some(lineup);
        }
        let unpromotes = from >= PROMOTED && height < PROMOTED;
        if height <= lineup.captures[pawn] as i8
            || (unpromotes && !self.leads_to_promotion(color, file))
        {
            return None;
        }
        let others = self
            .on_file(&lineup, file)
            .map(|other| (self.height_for(&lineup, other, color), other));
        if let Some((_, blocker)) = others.filter(|(at, _)| (height..from).contains(at)).max() {
            if self.routes[blocker].color != color {
                return None;
            }
            lineup = self.retreat(lineup, blocker, height - 1)?;
        }
        lineup.heights[pawn] = height;
        Some(lineup)
    }

    fn leads_to_promotion(&self, color: Color, file: File) -> bool {
        self.terrain.promotion_approaches(color).contains(array::square(color, file, Rank::Seventh))
    }

    /// The places in the order of a pawn's earlier file, the most advanced first.
    pub fn slots(&self, lineup: &Lineup, pawn: usize) -> impl Iterator<Item = Slot> + use<> {
        let route = &self.routes[pawn];
        let others = self.on_file(lineup, route.file_after(lineup.captures(pawn) - 1));
        let others = others.sorted_by_key(|&other| -self.height_for(lineup, other, route.color));
        let neighbours = std::iter::once(None).chain(others.map(Some)).chain([None]);
        neighbours.tuple_windows().map(move |(ahead, behind)| (pawn, behind, ahead))
    }

    /// For each capture that a pawn has still to take back, its file and the squares that it may be
    /// on, as each capture gains a rank.
    pub fn landings(
        &self,
        lineup: &Lineup,
        pawn: usize,
    ) -> impl Iterator<Item = (File, SquareSet)> {
        let (route, captures) = (&self.routes[pawn], lineup.captures(pawn));
        let top = if lineup.is_alive(pawn) { lineup.heights[pawn].min(PROMOTED) } else { 6 };
        (1..=captures).map(move |capture| {
            let file = route.file_after(capture);
            let ranks = &Rank::ALL[1 + capture..=top as usize - (captures - capture)];
            (file, ranks.iter().map(|&rank| array::square(route.color, file, rank)).collect())
        })
    }

    /// Whether a pawn is still to be put back on the board.
    pub fn is_prey(&self, lineup: &Lineup, pawn: usize) -> bool {
        !lineup.is_alive(pawn) && self.routes[pawn].fate == Fate::Taken
    }

    /// The dead pawns whom the capture that brought `pawn` to his file may have taken.
    pub fn prey(&self, lineup: &Lineup, pawn: usize) -> impl Iterator<Item = usize> {
        let wanted = (!self.routes[pawn].color, self.file(lineup, pawn));
        (0..16).filter(move |&other| {
            let route = &self.routes[other];
            self.is_prey(lineup, other) && (route.color, route.last_file()) == wanted
        })
    }

    /// Takes a pawn back to `height`, and then his capture there, whose square it returns too.
    pub fn uncapture_at(&self, lineup: Lineup, slot: Slot, height: i8) -> Option<(Square, Lineup)> {
        let arrived = self.retreat(lineup, slot.0, height)?;
        Some((self.square(&arrived, slot.0), self.uncapture(arrived, slot)?))
    }

    /// Takes back the capture that brought a pawn to where he stands. On his earlier file he comes
    /// to stand ahead of the pawn `behind` and short of the pawn `ahead`, who make room if they can.
    fn uncapture(&self, mut lineup: Lineup, (pawn, behind, ahead): Slot) -> Option<Lineup> {
        let (color, height) = (self.routes[pawn].color, lineup.heights[pawn] - 1);
        if let Some(behind) =
            behind.filter(|&other| self.height_for(&lineup, other, color) >= height)
        {
            (self.routes[behind].color == color).then_some(())?;
            lineup = self.retreat(lineup, behind, height - 1)?;
        }
        if let Some(ahead) = ahead.filter(|&other| self.height_for(&lineup, other, color) <= height)
        {
            (self.routes[ahead].color != color).then_some(())?;
            lineup = self.retreat(lineup, ahead, 7 - (height + 1))?;
        }
        lineup.heights[pawn] = height;
        lineup.captures[pawn] -= 1;
        (height + 1 < PROMOTED || self.leads_to_promotion(color, self.file(&lineup, pawn)))
            .then_some(lineup)
    }

    /// Puts a dead pawn back on `square`, if he can have got there.
    pub fn revive(&self, mut lineup: Lineup, pawn: usize, square: Square) -> Option<Lineup> {
        let height = array::height(self.routes[pawn].color, square);
        lineup.heights[pawn] = height as i8;
        (height > lineup.captures(pawn)).then_some(lineup)
    }

    /// Whether straight steps bring all living pawns home.
    pub fn can_go_home(&self, lineup: &Lineup) -> bool {
        (0..16).try_fold(*lineup, |lineup, pawn| self.retreat(lineup, pawn, 1)).is_some()
    }

    /// Whether the two pawns of some file are back on it for good, but have passed each other.
    pub fn is_crossed(&self, lineup: &Lineup) -> bool {
        (0..16).tuples().any(|(white, black)| {
            [white, black].iter().all(|&pawn| lineup.is_alive(pawn) && lineup.captures[pawn] == 0)
                && lineup.heights[white] > self.height_for(lineup, black, Color::White)
        })
    }
}
