//! Which pawn went where: every way to hand out the pawns' origins that the captures can pay for.

use std::cmp::Reverse;

use itertools::Itertools;

use super::evidence::PawnCapture;
use crate::retro::algo::fewest;
use crate::retro::analysis::{Facts, OfficerKind, OriginCosts};
use crate::retro::model::array;
use crate::{ByColor, Color, File, Rank, Role, Square, SquareSet};

/// With more assignments, the captures are too many for one of them to be the obstacle.
const MOST_WAYS: usize = 4_000;

/// A pawn who is on the board, or whom an officer on the board has to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Journey {
    pub origin: Square,
    /// Where he stands, or promoted.
    pub end: Square,
    /// The fewest that this takes.
    pub captures: usize,
}

/// The journeys of one side, and the captures that they leave over.
#[derive(Clone)]
pub(super) struct SideJourneys {
    pub journeys: Vec<Journey>,
    pub spare: usize,
}

/// One choice of which pawn went where.
pub(super) type Assignment = ByColor<SideJourneys>;

impl Journey {
    /// Whether the same pawn comes to the same file in both, and promotes in both or neither.
    pub fn is_like(&self, other: &Journey) -> bool {
        let gist = |it: &Journey| {
            (it.origin, it.end.file(), matches!(it.end.rank(), Rank::First | Rank::Eighth))
        };
        gist(self) == gist(other)
    }
}

impl SideJourneys {
    /// The origins of its other pawns.
    pub fn lost(&self, color: Color) -> SquareSet {
        array::rank(color, Rank::Second) - self.journeys.iter().map(|it| it.origin).collect()
    }

    /// Whether a pawn made no detour, which takes two captures.
    pub fn is_direct(&self, Journey { origin, end, captures }: &Journey) -> bool {
        *captures == origin.file().index().abs_diff(end.file().index())
            && (self.spare < 2 || origin.rank().index().abs_diff(end.rank().index()) < captures + 2)
    }

    /// The end of the pawn who never left the file of `square`.
    pub fn keeper_of(&self, square: Square) -> Option<Square> {
        let keeps = |it: &&Journey| it.captures == 0 && it.end.file() == square.file();
        self.journeys.iter().find(keeps).filter(|it| self.is_direct(it)).map(|it| it.end)
    }
}

/// All assignments, cheapest first, unless they are too many. Every game has one of them.
pub(super) fn ways(facts: &Facts) -> Option<Vec<Assignment>> {
    let mut ways = pairs(facts)?;
    ways.retain(|way| {
        let detours: usize = Color::ALL.into_iter().map(|color| way[color].spare / 2).sum();
        passings(way).count() <= detours && passings(way).all(|(_, is_possible)| is_possible)
    });
    ways.sort_by_key(|way| Reverse(way[Color::White].spare + way[Color::Black].spare));
    Some(ways)
}

/// A few files, if whichever pawn went where, the two pawns of one of them cannot pass as they must.
pub(crate) fn blocked_files(facts: &Facts) -> Option<Vec<File>> {
    /// More would not help a reader.
    const MOST_FILES: usize = 3;
    let ways = pairs(facts).filter(|ways| !ways.is_empty())?;
    let block_all = |files: &[File]| {
        ways.iter().all(|way| passings(way).any(|(file, can)| !can && files.contains(&file)))
    };
    let files = block_all(&File::ALL).then(|| fewest(File::ALL.to_vec(), block_all));
    files.filter(|files| files.len() <= MOST_FILES)
}

fn pairs(facts: &Facts) -> Option<Vec<Assignment>> {
    let (white, black) = (sides(facts, Color::White)?, sides(facts, Color::Black)?);
    let way = |(white, black): (&SideJourneys, &SideJourneys)| {
        ByColor::from_fn(|it| [white, black][it as usize].clone())
    };
    (white.len() * black.len() <= MOST_WAYS)
        .then(|| white.iter().cartesian_product(&black).map(way).collect())
}

/// The files whose pawns need no capture but to pass each other, and whether one can make a detour.
fn passings(way: &Assignment) -> impl Iterator<Item = (File, bool)> {
    let (white, black) = (&way[Color::White], &way[Color::Black]);
    let both = white.journeys.iter().cartesian_product(&black.journeys);
    let meet = both.filter(|(his, theirs)| {
        his.captures + theirs.captures == 0
            && his.end.file() == theirs.end.file()
            && his.end > theirs.end
    });
    meet.map(|(his, theirs)| (his.end.file(), !white.is_direct(his) || !black.is_direct(theirs)))
}

/// Each pawn's first landing on each file that he has to come to.
pub(super) fn captures(facts: &Facts, way: &Assignment) -> Vec<PawnCapture> {
    let mut all = Vec::new();
    for color in Color::ALL {
        for journey @ &Journey { origin, end, .. } in &way[color].journeys {
            let height = |square| array::height(color, square);
            let gap = |file: File, square: Square| file.index().abs_diff(square.file().index());
            let (count, is_direct) = (gap(origin.file(), end), way[color].is_direct(journey));
            let is_on_the_way = |&it: &File| gap(it, origin) + gap(it, end) == count;
            let files = File::ALL.into_iter().filter(is_on_the_way);
            for file in files.sorted_by_key(|&it| gap(it, origin)) {
                let (made, left) = (gap(file, origin), gap(file, end));
                let keeper = way[!color].keeper_of(end).filter(|_| is_direct && left == 0);
                let behind = keeper.filter(|&it| (1 + made..height(end)).contains(&height(it)));
                let squares =
                    array::landings(color, file, behind.map_or(made, height), height(end) - left);
                let back = (origin.file().index() as i8 - file.index() as i8).signum();
                let is_open = |it: Square| {
                    it.offset(back, -color.forward())
                        .is_some_and(|it| !facts.terrain.walls.contains(it))
                };
                let squares =
                    (squares - facts.terrain.walls).into_iter().filter(|&it| is_open(it)).collect();
                let is_on_edge = matches!(origin.file(), File::A | File::H);
                let is_first = made == 1 && (is_direct || is_on_edge);
                let capture = PawnCapture { color, origin, file, squares, behind, is_first };
                all.extend((made > 0).then_some(capture));
            }
        }
    }
    all
}

/// Each way to give one side's pawns origins of their own with the captures that it has.
fn sides(facts: &Facts, color: Color) -> Option<Vec<SideJourneys>> {
    let mut sides = vec![SideJourneys { journeys: Vec::new(), spare: facts.capture_budget(color) }];
    for choices in choices(facts, color).into_iter().sorted_by_key(Vec::len) {
        let extended = sides.iter().cartesian_product(&choices).filter_map(|(side, &journey)| {
            side.lost(color).contains(journey.origin).then_some(())?;
            let spare = side.spare.checked_sub(journey.captures)?;
            Some(SideJourneys { journeys: [&side.journeys[..], &[journey]].concat(), spare })
        });
        sides = Some(extended.collect_vec()).filter(|sides| sides.len() <= MOST_WAYS)?;
    }
    Some(sides)
}

/// The possible journeys of each pawn, and of each promotion that the officers need.
fn choices(facts: &Facts, color: Color) -> Vec<Vec<Journey>> {
    let journeys = |end: Square, costs: OriginCosts| {
        let origins = array::rank(color, Rank::Second).into_iter();
        origins
            .filter_map(move |origin| Some(Journey { origin, end, captures: costs.get(origin)? }))
    };
    let of_pawn = |end| journeys(end, facts.origin_costs(end)).collect_vec();
    let promoting =
        |end| journeys(end, OriginCosts::of_promotion(&facts.terrain, color, SquareSet::of(end)));
    let of_kind = |kind: OfficerKind| {
        let men = kind.on(&facts.board);
        let births: SquareSet = facts.officers(color, men).flatten().collect();
        let all = (births & array::rank(color, Rank::Eighth)).into_iter().flat_map(promoting);
        vec![all.collect_vec(); facts.promoted_among(color, men)]
    };
    let pawns = facts.board.by_piece(Role::Pawn.of(color)).into_iter().map(of_pawn);
    pawns.chain(OfficerKind::ALL.into_iter().flat_map(of_kind)).collect()
}
