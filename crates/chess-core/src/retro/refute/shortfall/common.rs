//! What some assignments of the pawns' origins have in common: the captures, the missing men, and
//! how far those can have got.

use itertools::Itertools;

use super::evidence::{Absence, Door, Loss, PawnCapture};
use super::journeys::{self, Assignment, Journey};
use crate::retro::algo::fewest;
use crate::retro::analysis::{Facts, OfficerKind, OriginCosts, Originals, Terrain};
use crate::retro::model::array::{self, INITIAL};
use crate::{Color, Rank, Role, Square, SquareSet};

/// The two neighbouring squares on which one man stood all the while, so that no other man's move
/// used both; or his one square twice, which makes it a wall.
pub(super) type Barrier = (Square, Square);

/// What its methods find holds for each of them. They call `shut` the barriers that stand while some
/// pawns have yet to capture or to move.
pub(super) struct Assignments<'a> {
    pub facts: &'a Facts,
    pub ways: Vec<&'a Assignment>,
}

impl PawnCapture {
    /// Where the pawn stood before it, if that was on at most two squares.
    pub(super) fn barrier(&self) -> Option<Barrier> {
        let top = self.squares.into_iter().map(|it| array::height(self.color, it)).max()?;
        let ahead = self.origin.offset(0, (top as i8 - 2) * self.color.forward())?;
        (self.is_first && top <= 3).then_some((self.origin, ahead))
    }
}

impl Assignments<'_> {
    /// The captures that each of them has. `None` if there are no assignments.
    pub fn captures(&self) -> Option<Vec<PawnCapture>> {
        let each = self.ways.iter().map(|way| journeys::captures(self.facts, way));
        each.reduce(|common, own| {
            let merged = |one: PawnCapture| {
                let other = own.iter().find(|it| (it.origin, it.file) == (one.origin, one.file))?;
                Some(PawnCapture {
                    squares: one.squares | other.squares,
                    behind: one.behind.filter(|_| one.behind == other.behind),
                    is_first: one.is_first && other.is_first,
                    ..one
                })
            };
            common.into_iter().filter_map(merged).collect()
        })
    }

    /// The pawns who promote in each, and those of the `tight` sides who capture in each; with
    /// their ends.
    pub fn certain(&self, tight: &[Color]) -> Vec<(Square, SquareSet)> {
        let of_pawn = |(color, origin): (Color, Square)| {
            let own = |way: &&Assignment| {
                way[color].journeys.iter().copied().find(|it| it.origin == origin)
            };
            let all: Vec<Journey> = self.ways.iter().map(own).collect::<Option<_>>()?;
            let promotes = |it: &Journey| array::height(color, it.end) == 7;
            let captures = |it: &Journey| it.captures > 0 && !promotes(it) && it.is_like(&all[0]);
            (all.iter().all(promotes) || (tight.contains(&color) && all.iter().all(captures)))
                .then(|| (origin, all.iter().map(|it| it.end).collect()))
        };
        let pawns = INITIAL.men_on(INITIAL.by_role(Role::Pawn)).map(|(at, man)| (man.color(), at));
        pawns.filter_map(of_pawn).collect()
    }

    /// The men whom a side lacks. A pawn among them may have promoted, and stand in for an officer.
    pub fn losses(&self, color: Color) -> Vec<Loss> {
        let facts = self.facts;
        let loss = |homes, count| Loss { color, homes, count, absence: None };
        let each = |homes: SquareSet, count| match homes.len() == count {
            true => homes.into_iter().map(|it| loss(SquareSet::of(it), 1)).collect(),
            false => vec![loss(homes, count)],
        };
        let officers = OfficerKind::ALL.into_iter().flat_map(|kind| {
            let (men, homes) =
                (kind.on(&facts.board) & facts.board.by_color(color), kind.homes(color));
            let originals = Originals::among(color, facts.officers(color, men));
            let count = kind.at_start + originals.promoted - men.len();
            each(homes - originals.homes.indispensable(homes), count)
        });
        let lost = self.ways.iter().flat_map(|way| way[color].lost(color)).collect();
        let pawns = each(lost, 8 - self.ways[0][color].journeys.len());
        officers.chain(pawns).filter(|loss| loss.count > 0).collect()
    }

    /// For each officer who needs one of these `captures` to get out, the moves that had to wait for it.
    pub fn doors(&self, captures: &[PawnCapture]) -> Vec<Door> {
        let (facts, steps) = (self.facts, self.single_moves());
        let open = self.terrain(&self.barriers(&[]));
        let mut doors = Vec::new();
        for barrier in captures.iter().filter_map(PawnCapture::barrier) {
            let before = self.terrain(&[self.barriers(&[barrier]), vec![barrier]].concat());
            let (own, others): (Vec<Barrier>, Vec<Barrier>) =
                steps.iter().partition(|it| it.0 == barrier.0);
            let after = open.with_walls(own.iter().map(|it| it.1).collect());
            for (square, man) in facts.board.men_on(!facts.board.by_role(Role::Pawn)) {
                let homes = facts.origins[square.index()];
                let room = homes.into_iter().flat_map(|home| before.reach(man, home)).collect();
                let is_cut_off = |it: Terrain| !it.sources(man, square).intersects(room);
                if (homes - array::homes(man)).is_empty() && !is_cut_off(after) {
                    let shut = others
                        .iter()
                        .filter(|it| is_cut_off(after.with_walls(SquareSet::of(it.1))));
                    doors.extend(shut.map(|&(shuts, to)| Door {
                        man: square,
                        opens: barrier.0,
                        shuts,
                        to,
                    }));
                }
            }
        }
        doors
    }

    /// Whether one of these missing men can have come to one of `squares`.
    pub fn can_get(&self, loss: &Loss, squares: SquareSet, shut: &[Barrier]) -> bool {
        if loss.role() != Role::Pawn {
            return self.reach(loss, &[&self.barriers(shut), shut].concat()).intersects(squares);
        }
        let spare = self.spare(loss.color);
        // A pawn who promotes later may stand in for an officer who is taken now.
        let shut = if self.stays_away(loss, SquareSet::EMPTY, spare) { shut } else { &[] };
        !self.stays_away(loss, squares, spare)
            && (!self.stays_away(loss, squares, 0) || self.prey(loss, shut).next().is_some())
    }

    /// Why he cannot be taken on these squares.
    pub fn absence(&self, loss: &Loss, squares: SquareSet, shut: &[Barrier]) -> Option<Absence> {
        let is_kept = |shut: &[Barrier]| !self.can_get(loss, squares, shut);
        let needed = is_kept(shut).then(|| fewest(shut.to_vec(), is_kept))?;
        let until: SquareSet = needed.iter().map(|barrier| barrier.0).collect();
        let keep = |barriers: &[Barrier]| {
            !self.reach(loss, &[barriers, &needed].concat()).intersects(squares)
        };
        Some(match loss.role() {
            Role::Pawn if until.is_empty() => self.off_the_file(loss, squares),
            Role::Pawn => {
                let prey = self.prey(loss, &[]).filter(|it| it.role() != Role::Pawn);
                let prey = prey.flat_map(|it| it.homes).collect();
                Absence::Waits { spare: self.spare(loss.color), until, prey }
            }
            _ if !self.reach(loss, &[]).intersects(squares) => Absence::Shade,
            _ => {
                // A king stops a rook before the other rook does.
                let mut barriers = self.barriers(&needed);
                barriers.sort_by_key(|it| self.facts.board.by_role(Role::King).contains(it.0));
                let by = fewest(barriers, keep).into_iter().map(|barrier| barrier.1).collect();
                Absence::ShutIn { by, until }
            }
        })
    }

    fn off_the_file(&self, loss: &Loss, squares: SquareSet) -> Absence {
        let (color, spare) = (loss.color, self.spare(loss.color));
        let keepers = self.ways.iter().cartesian_product(loss.homes.into_iter().collect_vec());
        let keeper = keepers.map(|(way, home)| way[!color].keeper_of(home)).all_equal_value();
        let terrain = &self.facts.terrain;
        let file = files_of(loss.homes);
        let wall = (file & terrain.walls & array::rank(color, Rank::Eighth)).first();
        let wall = wall.filter(|_| loss.homes.len() == 1);
        let king = self.facts.board.king(!color);
        Absence::OffTheFile {
            needed: self.facts.capture_budget(color) - spare,
            spare,
            finds_nobody: !self.stays_away(loss, squares, spare),
            opposite: keeper.ok().flatten().filter(|&it| array::height(color, it) > 0).or(wall),
            king: king.filter(|_| terrain.traps(Role::Pawn.of(color)).intersects(file)),
        }
    }

    /// The victims whom lost pawns may find for a first capture.
    fn prey(
        &self,
        &Loss { color, homes, .. }: &Loss,
        shut: &[Barrier],
    ) -> impl Iterator<Item = Loss> {
        let files = files_of(homes);
        let approaches = self.facts.terrain.promotion_approaches(color);
        let path = (files - array::rank(color, Rank::First) - array::rank(color, Rank::Seventh))
            | (files & approaches);
        let beside = path.shifted(-1, color.forward()) | path.shifted(1, color.forward());
        self.losses(!color).into_iter().filter(move |other| match other.role() {
            Role::Pawn => !self.stays_away(other, beside, self.spare(!color)),
            _ => self.can_get(other, beside, shut),
        })
    }

    /// The most captures that a side's lost pawns can have made.
    fn spare(&self, color: Color) -> usize {
        self.ways.iter().map(|way| way[color].spare).max().unwrap_or(0)
    }

    /// Whether lost pawns can neither get to the files of `squares` nor promote, with so many `captures`.
    fn stays_away(
        &self,
        &Loss { color, homes, .. }: &Loss,
        squares: SquareSet,
        captures: usize,
    ) -> bool {
        let terrain = &self.facts.terrain;
        let costs = OriginCosts::of_promotion(
            terrain,
            color,
            array::rank(color, Rank::Eighth) - terrain.walls,
        );
        homes.into_iter().all(|home| {
            let is_far = |it: Square| it.file().index().abs_diff(home.file().index()) > captures;
            let is_faced = || self.ways.iter().all(|way| way[!color].keeper_of(home).is_some());
            squares.into_iter().all(is_far)
                && (costs.get(home).is_none_or(|it| it > captures) || (captures == 0 && is_faced()))
        })
    }

    /// The barriers of the pawns who made just one move, the same in each assignment.
    fn single_moves(&self) -> Vec<Barrier> {
        let of_side = |color: Color| {
            let is_common = move |journey: &&Journey| {
                array::height(color, journey.end) == 2
                    && self.ways.iter().all(|way| way[color].journeys.contains(journey))
            };
            self.ways[0][color].journeys.iter().filter(is_common).map(|it| (it.origin, it.end))
        };
        Color::ALL.into_iter().flat_map(of_side).collect()
    }

    /// The barriers besides the `shut` ones. A bishop at home who cannot have left it yet is a wall.
    fn barriers(&self, shut: &[Barrier]) -> Vec<Barrier> {
        let facts = self.facts;
        let walls = facts.terrain.walls.into_iter().map(|it| (it, it));
        let barriers = walls.chain(self.single_moves()).collect_vec();
        let terrain = self.terrain(&[&barriers, shut].concat());
        let bishops = facts.board.men_on(facts.board.by_role(Role::Bishop) - facts.terrain.walls);
        let sealed = bishops.filter(|&(square, bishop)| {
            let home = SquareSet::of(square) & array::homes(bishop);
            facts.origins[square.index()] == home && terrain.moves(bishop, home).is_empty()
        });
        barriers.into_iter().chain(sealed.map(|(square, _)| (square, square))).collect()
    }

    fn terrain(&self, barriers: &[Barrier]) -> Terrain {
        let walls: SquareSet = barriers.iter().filter(|it| it.0 == it.1).map(|it| it.0).collect();
        let unmoved = walls & self.facts.terrain.walls;
        let mut terrain = Terrain::new(&self.facts.board, unmoved).with_walls(walls);
        barriers.iter().for_each(|&(from, to)| terrain.close_between(from, to));
        terrain
    }

    fn reach(&self, loss: &Loss, barriers: &[Barrier]) -> SquareSet {
        let terrain = self.terrain(barriers);
        INITIAL.men_on(loss.homes).flat_map(|(home, man)| terrain.reach(man, home)).collect()
    }
}

fn files_of(squares: SquareSet) -> SquareSet {
    squares.into_iter().flat_map(|it| SquareSet::file(it.file())).collect()
}
