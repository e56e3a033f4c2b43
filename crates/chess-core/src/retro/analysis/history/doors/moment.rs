//! One moment of a history, and the pawn moves that lead back from it.

use super::man::{KING, Man};
use super::whereabouts::Whereabouts;
use super::{Pawns, each};
use crate::retro::algo::steps;
use crate::retro::analysis::history::lineup::{Lineup, Setting};
use crate::retro::analysis::history::{Capture, Victim};
use crate::{Role, Square, SquareSet, attacks};

/// It stands for the games whose pawns and men then fit it.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub lineup: Lineup,
    /// The pawns who are just where the lineup has them. The others may be further back.
    pub exact: Pawns,
    /// Those on the board at the end, then the victims whose captures are taken back; by number.
    pub men: Vec<Man>,
}

impl Moment {
    /// The end of the game.
    pub fn last(lineup: Lineup, whereabouts: &Whereabouts) -> Moment {
        let standing = (0..16).filter(|&pawn| lineup.is_alive(pawn) && !lineup.is_promoted(pawn));
        let men =
            whereabouts.0.iter().enumerate().map(|(index, place)| Man::on_board(index, place));
        Moment { lineup, exact: standing.map(|pawn| 1 << pawn).sum(), men: men.collect() }
    }

    /// Whether the pawns of `group` are as far advanced in `lineup` as they are now.
    pub fn keeps(&self, lineup: &Lineup, group: Pawns) -> bool {
        each(group).all(|pawn| lineup.height(pawn) == self.lineup.height(pawn))
    }

    /// This moment, if a pawn who is not exact is further back than the lineup has him.
    pub fn with_pawn_behind(&self, setting: Setting, pawn: usize) -> Option<Moment> {
        let lineup = setting.retreat(self.lineup, pawn, self.lineup.height(pawn) - 1)?;
        self.keeps(&lineup, self.exact).then(|| Moment { lineup, ..self.clone() })
    }

    /// The moment before an exact pawn's last step. A double step counts as two.
    pub fn before_step(&self, setting: Setting, pawn: usize) -> Option<Moment> {
        let lineup = setting.retreat(self.lineup, pawn, self.lineup.height(pawn) - 1)?;
        self.keeps(&lineup, self.exact & !(1 << pawn)).then_some(())?;
        let (from, to) = (setting.square(&lineup, pawn), setting.square(&self.lineup, pawn));
        Some(Moment { lineup, exact: self.exact, men: self.men_before(setting, pawn, from, to) })
    }

    /// The moment before a capture, unless an exact pawn has to step back first.
    pub fn before_capture(&self, setting: Setting, capture: &Capture) -> Option<Moment> {
        let Capture { pawn, to, victim, before: lineup } = *capture;
        let is_there = self.exact & 1 << pawn == 0 || setting.square(&self.lineup, pawn) == to;
        (is_there && self.keeps(&lineup, self.exact & !(1 << pawn))).then_some(())?;
        let men = self.men_before(setting, pawn, setting.square(&lineup, pawn), to);
        let mut before = Moment { lineup, exact: self.exact | 1 << pawn, men };
        match victim {
            Victim::Pawn(prey) => before.exact |= 1 << prey,
            Victim::Officer(_) => {
                let man = Man::victim(!setting.routes[pawn].color, capture);
                let place = before.men.partition_point(|other| other.number() < man.number());
                before.men.insert(place, man);
            }
        }
        Some(before)
    }

    /// The men before a pawn's move, which needs both its squares.
    fn men_before(&self, setting: Setting, pawn: usize, from: Square, to: Square) -> Vec<Man> {
        let route = &setting.routes[pawn];
        let color = route.color;
        let mut men = Vec::with_capacity(self.men.len() + 1);
        for mut man in self.men.iter().copied() {
            if man.color != color {
                // The period kept a king off the squares that this pawn attacks, but he may check.
                let king = &mut man.regions[KING];
                *king |= steps(Role::King, *king) & attacks::pawn(color, to);
            } else if route.promotion_square() == Some(to)
                && man.regions.iter().any(|region| region.contains(to))
            {
                man.reached |= man.origins & SquareSet::of(route.origin());
            }
            man.regions = man.regions.map(|region| region.without(from).without(to));
            men.push(man);
        }
        men
    }
}
