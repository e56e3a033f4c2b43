//! The numbers that order a search through sketches. They decide how soon it gets somewhere, never
//! what it shows.

/// Costs are in the same units as the rates, each of which is for a doubling of work.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    /// How many squares a man must be able to get to, to count as free.
    pub ample: usize,
    /// Whether the free men become ghosts. If not, each sketch is one node.
    pub has_ghosts: bool,
    /// For each man who is shut in away from home.
    pub stray: u32,
    /// For each side without a wanderer.
    pub cramp: u32,
    /// For each doubling of the times that a sketch's rarest part was seen: of its men who are shut
    /// in, at all; of any men, with the same plot and material; and with the same squares shut in.
    pub staleness: [u16; 3],
    /// For each doubling of the times that a pawn's move was refuted with as many men.
    pub failure: u16,
    /// For the squares on which an uncapture has only ever been refuted.
    pub unlikely: u16,
    /// For a pawn's step or an unpromotion.
    pub step: u16,
    pub uncapture: u16,
    /// For an uncapture that gives a tempo to a side that needs none, or an uncastling.
    pub idle: u16,
    /// For the work spent on one jam, and on one material, number of strays and plot.
    pub rates: (u32, [u32; 3]),
}

impl Weights {
    /// For the refuter, who has to see all sketches unless one of them is open.
    pub const PLAIN: Weights = Weights {
        ample: 12,
        has_ghosts: true,
        stray: 4,
        cramp: 4,
        staleness: [4, 2, 2],
        failure: 6,
        unlikely: 24,
        step: 1,
        uncapture: 2,
        idle: 8,
        rates: (0, [1, 1, 4]),
    };

    /// How many squares a man must be able to get to, to roam.
    pub(super) fn roaming(&self) -> usize {
        if self.has_ghosts { self.ample } else { usize::MAX }
    }
}

/// For an event after which the search for a history gave up.
pub(super) const DOUBT: u16 = 12;
