//! The pawn structure at one moment of a history that is read backwards.
//!
//! A pawn steps back only when he must. Any real game has its pawns in the same order on each file
//! and no further advanced, so whatever the game can still take back, the structure can too.

use itertools::Itertools;

use super::given_ends::GivenEnds;
use super::{Capture, Inventory, PawnFate, Route, Routes, Victim};
use crate::retro::analysis::Terrain;
use crate::retro::model::array;
use crate::{Color, File, Rank, Square, SquareSet};

/// The height of the last rank. A pawn at or above it is still an officer; those who promoted on
/// one square queue there, the last to promote lowest.
pub(crate) const PROMOTED: i8 = 7;
/// The height of a pawn who is lost on a given square, until that capture is taken back.
const LOST: i8 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PawnStructure {
    /// For each pawn, how many ranks he is beyond his side's back rank; 0 or [`LOST`] while he is dead.
    heights: [i8; 16],
    /// For each pawn, the captures that he has still to take back.
    captures: [u8; 16],
}

/// One choice of routes, and the terrain: what stays the same while its captures are taken back.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub routes: &'a Routes,
    pub terrain: &'a Terrain,
    pub ends: &'a GivenEnds,
}

/// A pawn, and the neighbours behind and ahead of him once he has taken a capture back.
pub(super) type Slot = (usize, Option<usize>, Option<usize>);

/// Turns a height into a rank's index, and back.
fn flip(color: Color, height: i8) -> i8 {
    if color == Color::White { height } else { 7 - height }
}

impl PawnStructure {
    /// The end of the game, for each order in which pawns can have promoted on one square.
    pub(super) fn lasts(routes: &Routes) -> impl Iterator<Item = PawnStructure> {
        let promoting_on =
            |square| (0..16).filter(move |&pawn| routes[pawn].promotion_square() == Some(square));
        let squares: SquareSet = routes.iter().filter_map(Route::promotion_square).collect();
        let orders = squares
            .into_iter()
            .map(move |square| promoting_on(square).permutations(promoting_on(square).count()));
        orders.multi_cartesian_product().map(|queues| PawnStructure::last(routes, &queues))
    }

    /// Each of `queues` lists the pawns of one promotion square, latest first.
    pub(super) fn last(routes: &Routes, queues: &[Vec<usize>]) -> PawnStructure {
        let mut heights = routes.map(|route| match route.fate {
            PawnFate::Stands(square) => array::height(route.color, square) as i8,
            PawnFate::Promotes | PawnFate::Taken | PawnFate::Vanishes => 0,
            PawnFate::Lost(_) => LOST,
        });
        for (place, &pawn) in queues.iter().flat_map(|queue| queue.iter().enumerate()) {
            heights[pawn] = PROMOTED + place as i8;
        }
        PawnStructure { heights, captures: routes.map(|route| route.captures) }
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
        self.captures == [0; 16] && !self.heights.contains(&LOST)
    }

    /// Just the pawns of `group`, which has a bit for each.
    pub(super) fn of(mut self, group: u16) -> PawnStructure {
        for pawn in (0..16).filter(|pawn| group & 1 << pawn == 0) {
            (self.heights[pawn], self.captures[pawn]) = (0, 0);
        }
        self
    }

    /// Whether every pawn is at least as far advanced as in `other`.
    pub(super) fn is_ahead_of(&self, other: &PawnStructure) -> bool {
        self.heights.iter().zip(other.heights).all(|(&own, other)| own >= other)
    }
}

impl<'a> Setting<'a> {
    pub fn new(routes: &'a Routes, inventory: &'a Inventory) -> Setting<'a> {
        Setting { routes, terrain: &inventory.terrain, ends: &inventory.ends }
    }

    pub fn file(&self, structure: &PawnStructure, pawn: usize) -> File {
        self.routes[pawn].file_after(structure.captures(pawn))
    }

    /// Where a pawn stands; for one who is still an officer, where he promoted.
    pub fn square(&self, structure: &PawnStructure, pawn: usize) -> Square {
        let rank = Rank::ALL[structure.heights[pawn].clamp(0, PROMOTED) as usize];
        array::square(self.routes[pawn].color, self.file(structure, pawn), rank)
    }

    pub fn pawns_at_home(&self, structure: &PawnStructure) -> SquareSet {
        (0..16)
            .filter(|&pawn| structure.heights[pawn] == 1)
            .map(|pawn| self.routes[pawn].origin())
            .collect()
    }

    /// The living pawns of a file.
    pub fn on_file(&self, structure: &PawnStructure, file: File) -> impl Iterator<Item = usize> {
        (0..16).filter(move |&pawn| structure.is_alive(pawn) && self.file(structure, pawn) == file)
    }

    /// How far a pawn is from the back rank of `color`.
    pub fn height_for(&self, structure: &PawnStructure, pawn: usize, color: Color) -> i8 {
        flip(color, flip(self.routes[pawn].color, structure.heights[pawn]))
    }

    /// Takes a pawn straight back to `height`, pushing his own side's pawns ahead of him.
    pub fn retreat(
        &self,
        mut structure: PawnStructure,
        pawn: usize,
        height: i8,
    ) -> Option<PawnStructure> {
        let (color, file, from) =
            (self.routes[pawn].color, self.file(&structure, pawn), structure.heights[pawn]);
        if height >= from {
            return Some(structure);
        }
        let unpromotes = from >= PROMOTED && height < PROMOTED;
        if height <= structure.captures[pawn] as i8
            || (unpromotes && !self.leads_to_promotion(color, file))
        {
            return None;
        }
        let others = self
            .on_file(&structure, file)
            .map(|other| (self.height_for(&structure, other, color), other));
        if let Some((_, blocker)) = others.filter(|(at, _)| (height..from).contains(at)).max() {
            if self.routes[blocker].color != color {
                return None;
            }
            structure = self.retreat(structure, blocker, height - 1)?;
        }
        structure.heights[pawn] = height;
        Some(structure)
    }

    fn leads_to_promotion(&self, color: Color, file: File) -> bool {
        self.terrain.promotion_approaches(color).contains(array::square(color, file, Rank::Seventh))
    }

    /// The places in the order of a pawn's earlier file, the most advanced first.
    pub fn slots(
        &self,
        structure: &PawnStructure,
        pawn: usize,
    ) -> impl Iterator<Item = Slot> + use<> {
        self.slots_on(self.routes[pawn].file_after(structure.captures(pawn) - 1), structure, pawn)
    }

    fn slots_on(
        &self,
        file: File,
        structure: &PawnStructure,
        pawn: usize,
    ) -> impl Iterator<Item = Slot> + use<> {
        let (route, others) = (&self.routes[pawn], self.on_file(structure, file));
        let others = others.sorted_by_key(|&other| -self.height_for(structure, other, route.color));
        let neighbours = std::iter::once(None).chain(others.map(Some)).chain([None]);
        neighbours.tuple_windows().map(move |(ahead, behind)| (pawn, behind, ahead))
    }

    /// For each capture that a pawn has still to take back, its file and the squares that it may be
    /// on, as each capture gains a rank.
    pub fn landings(
        &self,
        structure: &PawnStructure,
        pawn: usize,
    ) -> impl Iterator<Item = (File, SquareSet)> {
        let (route, captures) = (&self.routes[pawn], structure.captures(pawn));
        let top = match route.fate {
            _ if structure.is_alive(pawn) => structure.heights[pawn].min(PROMOTED),
            PawnFate::Lost(square) => array::height(route.color, square) as i8,
            _ => 6,
        };
        (1..=captures).map(move |capture| {
            let file = route.file_after(capture);
            (file, array::landings(route.color, file, capture, top as usize - (captures - capture)))
        })
    }

    /// Whether a pawn is still to be put back on the board.
    pub fn is_prey(&self, structure: &PawnStructure, pawn: usize) -> bool {
        !structure.is_alive(pawn) && self.routes[pawn].fate == PawnFate::Taken
    }

    /// The dead pawns whom the capture that brought `pawn` to his file may have taken.
    pub fn prey(&self, structure: &PawnStructure, pawn: usize) -> impl Iterator<Item = usize> {
        let wanted = (!self.routes[pawn].color, self.file(structure, pawn));
        (0..16).filter(move |&other| {
            let route = &self.routes[other];
            self.is_prey(structure, other) && (route.color, route.last_file()) == wanted
        })
    }

    /// Whether a pawn's last capture can have taken an officer, and still leave a capture on its file
    /// for each pawn who is to be taken there.
    pub fn may_take_officer(&self, structure: &PawnStructure, pawn: usize) -> bool {
        let (color, file) = (self.routes[pawn].color, self.file(structure, pawn));
        let side = (0..16).filter(|&other| self.routes[other].color == color);
        let files = side.flat_map(|other| &self.routes[other].files[1..=structure.captures(other)]);
        files.filter(|&&it| it == file).count() > self.prey(structure, pawn).count()
    }

    /// Takes a pawn back to `height`, and then his capture there, whose square it returns too.
    pub fn uncapture_at(
        &self,
        structure: PawnStructure,
        slot: Slot,
        height: i8,
    ) -> Option<(Square, PawnStructure)> {
        let arrived = self.retreat(structure, slot.0, height)?;
        Some((self.square(&arrived, slot.0), self.uncapture(arrived, slot)?))
    }

    /// Takes back the capture that brought a pawn to where he stands.
    fn uncapture(
        &self,
        structure: PawnStructure,
        slot @ (pawn, ..): Slot,
    ) -> Option<PawnStructure> {
        let height = structure.heights[pawn];
        let mut structure = self.put(structure, slot, height - 1)?;
        structure.captures[pawn] -= 1;
        let color = self.routes[pawn].color;
        (height < PROMOTED || self.leads_to_promotion(color, self.file(&structure, pawn)))
            .then_some(structure)
    }

    /// Each way to take back the capture of a lost pawn.
    pub fn losses(&self, structure: &PawnStructure) -> Vec<Capture> {
        let mut losses = Vec::new();
        for pawn in (0..16).filter(|&pawn| structure.heights[pawn] == LOST) {
            let PawnFate::Lost(to) = self.routes[pawn].fate else { continue };
            let height = array::height(self.routes[pawn].color, to) as i8;
            let slots = self.slots_on(to.file(), structure, pawn);
            let earlier = slots.filter_map(|slot| self.put(*structure, slot, height));
            losses.extend(earlier.map(|before| Capture {
                pawn,
                to,
                victim: Victim::Himself,
                before,
            }));
        }
        losses
    }

    /// Puts a pawn ahead of the pawn `behind` and short of the pawn `ahead`, who make room if they can.
    fn put(
        &self,
        mut structure: PawnStructure,
        (pawn, behind, ahead): Slot,
        height: i8,
    ) -> Option<PawnStructure> {
        let color = self.routes[pawn].color;
        if let Some(behind) =
            behind.filter(|&other| self.height_for(&structure, other, color) >= height)
        {
            (self.routes[behind].color == color).then_some(())?;
            structure = self.retreat(structure, behind, height - 1)?;
        }
        if let Some(ahead) =
            ahead.filter(|&other| self.height_for(&structure, other, color) <= height)
        {
            (self.routes[ahead].color != color).then_some(())?;
            structure = self.retreat(structure, ahead, 7 - (height + 1))?;
        }
        structure.heights[pawn] = height;
        Some(structure)
    }

    /// Puts a dead pawn back on `square`, if he can have got there.
    pub fn revive(
        &self,
        mut structure: PawnStructure,
        pawn: usize,
        square: Square,
    ) -> Option<PawnStructure> {
        let height = array::height(self.routes[pawn].color, square);
        structure.heights[pawn] = height as i8;
        (height > structure.captures(pawn) && self.ends.allow_capture(&self.routes[pawn], square))
            .then_some(structure)
    }

    /// Whether straight steps bring all living pawns home.
    pub fn can_go_home(&self, structure: &PawnStructure) -> bool {
        (0..16).try_fold(*structure, |structure, pawn| self.retreat(structure, pawn, 1)).is_some()
    }

    /// Whether the two pawns of some file are back on it for good, but have passed each other.
    pub fn is_crossed(&self, structure: &PawnStructure) -> bool {
        (0..16).tuples().any(|(white, black)| {
            [white, black]
                .iter()
                .all(|&pawn| structure.is_alive(pawn) && structure.captures[pawn] == 0)
                && structure.heights[white] > self.height_for(structure, black, Color::White)
        })
    }
}
