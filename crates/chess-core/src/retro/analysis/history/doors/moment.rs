//! One moment of a history, and the pawn moves that lead back from it.

use super::man::{KING, ROLES, TracedMan};
use super::whereabouts::Whereabouts;
use super::{PawnSet, each};
use crate::retro::algo::steps;
use crate::retro::analysis::history::structure::{PawnStructure, Setting};
use crate::retro::analysis::history::{Capture, PawnFate, Victim};
use crate::retro::model::array;
use crate::{Role, Square, SquareSet, attacks};

/// It stands for the games whose pawns and men then fit it.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub structure: PawnStructure,
    /// The pawns who are just where the structure has them. The others may be further back.
    pub exact: PawnSet,
    /// Those on the board at the end, then the victims whose captures are taken back; by number.
    pub men: Vec<TracedMan>,
}

impl Moment {
    /// The end of the game.
    pub fn last(setting: Setting, structure: PawnStructure, whereabouts: &Whereabouts) -> Moment {
        let standing =
            (0..16).filter(|&pawn| structure.is_alive(pawn) && !structure.is_promoted(pawn));
        let men = whereabouts
            .0
            .iter()
            .enumerate()
            .map(|(index, place)| TracedMan::on_board(index, place));
        let ends_as_pawn = |origin: Square| {
            setting.routes.iter().any(|it| it.origin() == origin && it.fate != PawnFate::Promotes)
        };
        let given = setting.ends.captured().filter(|&(origin, _)| !ends_as_pawn(origin));
        let men = men.chain(given.map(|(origin, square)| TracedMan::given(origin, square)));
        Moment { structure, exact: standing.map(|pawn| 1 << pawn).sum(), men: men.collect() }
    }

    /// Whether the pawns of `group` are as far advanced in `structure` as they are now.
    pub fn keeps(&self, structure: &PawnStructure, group: PawnSet) -> bool {
        each(group).all(|pawn| structure.height(pawn) == self.structure.height(pawn))
    }

    /// This moment, if a pawn who is not exact is further back than the structure has him.
    pub fn with_pawn_behind(&self, setting: Setting, pawn: usize) -> Option<Moment> {
        let structure = setting.retreat(self.structure, pawn, self.structure.height(pawn) - 1)?;
        self.keeps(&structure, self.exact).then(|| Moment { structure, ..self.clone() })
    }

    /// The moment before an exact pawn's last step. A double step counts as two.
    pub fn before_step(&self, setting: Setting, pawn: usize) -> Option<Moment> {
        let structure = setting.retreat(self.structure, pawn, self.structure.height(pawn) - 1)?;
        self.keeps(&structure, self.exact & !(1 << pawn)).then_some(())?;
        let (from, to) = (setting.square(&structure, pawn), setting.square(&self.structure, pawn));
        Some(Moment { structure, exact: self.exact, men: self.men_before(setting, pawn, from, to) })
    }

    /// The moment before a capture, unless an exact pawn has to step back first.
    pub fn before_capture(&self, setting: Setting, capture: &Capture) -> Option<Moment> {
        let Capture { pawn, to, victim, before: structure } = *capture;
        if victim == Victim::Himself {
            return self.before_loss(setting, capture);
        }
        let is_there = self.exact & 1 << pawn == 0 || setting.square(&self.structure, pawn) == to;
        (is_there && self.keeps(&structure, self.exact & !(1 << pawn))).then_some(())?;
        let men = self.men_before(setting, pawn, setting.square(&structure, pawn), to);
        let mut before = Moment { structure, exact: self.exact | 1 << pawn, men };
        match victim {
            Victim::Pawn(prey) => before.exact |= 1 << prey,
            Victim::Himself => {}
            Victim::Officer(_) => {
                let origins = !setting.ends.captured_elsewhere(SquareSet::of(to));
                let man = TracedMan::victim(!setting.routes[pawn].color, capture, origins);
                let place = before.men.partition_point(|other| other.number() < man.number());
                before.men.insert(place, man);
            }
        }
        Some(before)
    }

    /// The moment before an officer or a king takes a pawn. Whoever may have done so steps back.
    fn before_loss(
        &self,
        setting: Setting,
        &Capture { pawn, to, before, .. }: &Capture,
    ) -> Option<Moment> {
        self.keeps(&before, self.exact).then_some(())?;
        let mut men = self.men.clone();
        for man in men.iter_mut().filter(|man| man.color != setting.routes[pawn].color) {
            for (role, region) in ROLES.into_iter().zip(&mut man.regions) {
                *region |= steps(role, *region & SquareSet::of(to));
            }
        }
        Some(Moment { structure: before, exact: self.exact | 1 << pawn, men })
    }

    /// The men before a pawn's move, which needs both its squares.
    fn men_before(
        &self,
        setting: Setting,
        pawn: usize,
        from: Square,
        to: Square,
    ) -> Vec<TracedMan> {
        let route = &setting.routes[pawn];
        let color = route.color;
        let mut men = Vec::with_capacity(self.men.len() + 1);
        for mut man in self.men.iter().copied() {
            if man.color != color {
                // The period kept a king off the squares that this pawn attacks, but he may check.
                let king = &mut man.regions[KING];
                *king |= steps(Role::King, *king) & attacks::pawn(color, to);
                // No pawn moves while he gives check, but a step to the fourth rank may be half a move.
                // This comes second, since the king may have fled from the check to such a square.
                if from.file() != to.file() || array::height(color, from) != 2 {
                    *king -= attacks::pawn(color, from);
                }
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

#[cfg(test)]
mod tests {
    use super::super::whereabouts::ManRegion;
    use super::*;
    use crate::Color;
    use crate::retro::analysis::Facts;
    use crate::retro::analysis::history::{Inventory, Route};
    use crate::retro::model::Problem;

    /// Whether the black king can have stood on a square just before White's e-pawn stepped to another.
    fn king_stood_on(king: &str, pawn: &str) -> bool {
        const E_PAWN: usize = 8;
        let problem = Problem::new("k7/8/8/8/8/8/8/K7".parse().unwrap(), SquareSet::EMPTY).unwrap();
        let inventory = Inventory::new(&Facts::deduce(&problem).unwrap());
        let mut routes = std::array::from_fn(Route::vanishing);
        routes[E_PAWN].fate = PawnFate::Stands(pawn.parse().unwrap());
        let (setting, region) =
            (Setting::new(&routes, &inventory), SquareSet::of(king.parse().unwrap()));
        let king =
            ManRegion { color: Color::Black, role: Role::King, region, origins: SquareSet::ALL };
        let end =
            Moment::last(setting, PawnStructure::last(&routes, &[]), &Whereabouts(vec![king]));
        end.before_step(setting, E_PAWN).unwrap().men[0].regions[KING].intersects(region)
    }

    #[test]
    fn a_pawn_steps_on_past_a_king_whom_he_attacks_only_in_a_double_step() {
        assert!(king_stood_on("d4", "e4"));
        assert!(!king_stood_on("d3", "e3"));
        assert!(!king_stood_on("d5", "e5"));
    }
}
