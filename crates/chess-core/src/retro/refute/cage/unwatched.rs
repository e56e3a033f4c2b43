//! The men who are no longer watched, with the origins that they can have.

use super::births::BirthConstraints;
use crate::retro::analysis::{Facts, OriginCosts};
use crate::retro::model::array::INITIAL;
use crate::retro::model::marks_before;
use crate::{Board, Color, Move, Role, Square, SquareSet};

#[derive(Clone, Default)]
pub(super) struct Unwatched {
    men: Vec<(Color, OriginCosts)>,
    pub births: BirthConstraints,
    /// The watched men who were put back as victims, and so are no men of the position.
    revived: SquareSet,
}

impl Unwatched {
    /// These men and one more.
    pub fn with(mut self, color: Color, costs: OriginCosts) -> Unwatched {
        self.men.push((color, costs));
        self
    }

    /// These men and those of `facts` on `squares`.
    pub fn with_men_on(self, facts: &Facts, squares: SquareSet) -> Unwatched {
        facts.board.men_on(squares).fold(self, |unwatched, (square, man)| {
            unwatched.with(man.color(), facts.origin_costs(square))
        })
    }

    /// These men once `mv`, which led to the `watched` ones, is taken back.
    pub fn before(mut self, mv: Move, watched: &Board) -> Unwatched {
        debug_assert!((self.revived - watched.occupied()).is_empty(), "a mark has lost its man");
        if let (Some(_), Some(officer)) = (mv.promoted(), watched.piece_at(mv.to()))
            && !self.revived.contains(mv.to())
        {
            self.births.add_promotion(officer, mv.to());
        }
        self.revived = marks_before(self.revived, mv);
        self
    }

    /// These men once a victim is put back on `square`, and watched.
    pub fn reviving(mut self, square: Square) -> Unwatched {
        self.revived = self.revived.with(square);
        self
    }

    /// These men once only the ones on `watched` are watched.
    pub fn watching(mut self, watched: SquareSet) -> Unwatched {
        self.revived &= watched;
        self
    }

    /// These men and the `other` ones.
    pub fn and(mut self, other: &Unwatched) -> Unwatched {
        self.men.extend(&other.men);
        self
    }

    /// These men, who were alive and unwatched all the while that `other` was gathered, and so come
    /// from no home that is denied there.
    pub fn denied_by(&self, other: &Unwatched) -> Unwatched {
        let men = self.men.iter().map(|&man| deny(man, other.births.denied)).collect();
        Unwatched { men, births: self.births.and(&other.births), revived: self.revived }
    }

    /// Where the `watched` men fill every square that an officer can have reached from home, he is
    /// one of them or dead. The unwatched men are neither, so his home is denied them.
    /// A square that the next move needs `vacant` is as good as filled.
    pub fn crowded_out(mut self, watched: &Facts, vacant: SquareSet) -> Unwatched {
        let occupied = watched.board.occupied() | vacant;
        for (home, officer) in
            INITIAL.men_on(occupied - INITIAL.by_role(Role::Pawn) - self.births.denied)
        {
            if (watched.terrain.moves(officer, SquareSet::of(home)) - occupied).is_empty()
                && (watched.terrain.reach(officer, home) - occupied).is_empty()
            {
                self.births.denied = self.births.denied.with(home);
                self.men.iter_mut().for_each(|man| *man = deny(*man, SquareSet::of(home)));
            }
        }
        self
    }

    pub fn costs(&self, color: Color) -> impl Iterator<Item = OriginCosts> {
        self.men.iter().filter(move |man| man.0 == color).map(|man| man.1)
    }

    /// Whether these men find origins and victims wherever the `other` ones do. It may miss that.
    pub fn subsumes(&self, other: &Unwatched) -> bool {
        let mut paired = 0u64;
        let mut pair = |&(color, costs): &(Color, OriginCosts)| {
            let fits = |&(index, man): &(usize, &(Color, OriginCosts))| {
                paired & (1 << index) == 0 && man.0 == color && costs.subsumes(&man.1)
            };
            other.men.iter().enumerate().find(fits).map(|(index, _)| paired |= 1 << index).is_some()
        };
        self.births.follow_from(&other.births)
            && (other.revived - self.revived).is_empty()
            && self.men.iter().all(&mut pair)
    }
}

fn deny((color, costs): (Color, OriginCosts), origins: SquareSet) -> (Color, OriginCosts) {
    (color, costs.without(origins & INITIAL.by_color(color)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The unwatched men after a white bishop on g8 turned back into a pawn.
    fn unpromoted(unwatched: Unwatched) -> Unwatched {
        let position: crate::Position = "8/6P1/8/8/8/8/8/k3K3 w - -".parse().unwrap();
        let mv = position.parse_san("g8=B").unwrap();
        unwatched.before(mv, position.play(mv).unwrap().board())
    }

    #[test]
    fn each_promotion_of_the_position_s_men_is_one_more_constraint() {
        let (never, once) = (Unwatched::default(), unpromoted(Unwatched::default()));
        let twice = unpromoted(once.clone());
        assert!(never.subsumes(&once) && once.subsumes(&twice));
        assert!(!once.subsumes(&never) && !twice.subsumes(&once));
    }

    #[test]
    fn a_victim_who_was_put_back_constrains_no_birth() {
        let with_victim = Unwatched::default().reviving("g8".parse().unwrap());
        assert!(!Unwatched::default().subsumes(&with_victim));
        assert!(unpromoted(with_victim).subsumes(&Unwatched::default()));
    }

    #[test]
    fn a_victim_who_uncastles_leaves_no_mark_for_the_next_man_on_his_square() {
        let position: crate::Position = "k7/8/8/8/8/8/8/4K2R w K -".parse().unwrap();
        let castling = position.parse_san("O-O").unwrap();
        let with_rook = Unwatched::default().reviving("f1".parse().unwrap());
        let before = with_rook.before(castling, position.play(castling).unwrap().board());
        assert_eq!(before.revived, SquareSet::EMPTY);
    }
}
