//! The men who are no longer watched, with the origins that they can have.

use super::lessons::Lessons;
use crate::retro::analysis::{Facts, Past};
use crate::retro::model::array::INITIAL;
use crate::{Board, Color, Move, Role, Square, SquareSet};

#[derive(Clone, Default)]
pub(super) struct Ledger {
    men: Vec<(Color, Past)>,
    pub lessons: Lessons,
    /// The watched men who were put back as victims, and so are no men of the position.
    revived: SquareSet,
}

impl Ledger {
    /// This ledger and one more man.
    pub fn with(mut self, color: Color, past: Past) -> Ledger {
        self.men.push((color, past));
        self
    }

    /// This ledger and the men of `facts` on `squares`.
    pub fn with_men_on(self, facts: &Facts, squares: SquareSet) -> Ledger {
        facts
            .board
            .men_on(squares)
            .fold(self, |ledger, (square, man)| ledger.with(man.color(), facts.past(square)))
    }

    /// This ledger once `mv`, which led to the `watched` men, is taken back.
    pub fn before(mut self, mv: Move, watched: &Board) -> Ledger {
        if self.revived.contains(mv.to()) {
            self.revived = self.revived.without(mv.to()).with(mv.from());
        } else if let (Some(_), Some(officer)) = (mv.promoted(), watched.piece_at(mv.to())) {
            self.lessons.add_promotion(officer, mv.to());
        }
        self
    }

    /// This ledger once a victim is put back on `square`, and watched.
    pub fn reviving(mut self, square: Square) -> Ledger {
        self.revived = self.revived.with(square);
        self
    }

    /// This ledger once only the men on `watched` are.
    pub fn watching(mut self, watched: SquareSet) -> Ledger {
        self.revived &= watched;
        self
    }

    /// This ledger and the men of another.
    pub fn and(mut self, other: &Ledger) -> Ledger {
        self.men.extend(&other.men);
        self
    }

    /// This ledger, whose men were alive and unwatched all the while that `other` was kept.
    pub fn denied_by(&self, other: &Ledger) -> Ledger {
        let men = self.men.iter().map(|&man| deny(man, other.lessons.denied)).collect();
        Ledger { men, lessons: self.lessons.and(&other.lessons), revived: self.revived }
    }

    /// Draws the lesson of a moment with these watched men: where they fill every square that an
    /// officer can have reached from home, he is one of them or dead. The men entered so far are
    /// neither. A square that the next move needs `vacant` is as good as filled.
    pub fn crowded_out(mut self, watched: &Facts, vacant: SquareSet) -> Ledger {
        let occupied = watched.board.occupied() | vacant;
        for (home, officer) in
            INITIAL.men_on(occupied - INITIAL.by_role(Role::Pawn) - self.lessons.denied)
        {
            if (watched.terrain.moves(officer, SquareSet::of(home)) - occupied).is_empty()
                && (watched.terrain.reach(officer, home) - occupied).is_empty()
            {
                self.lessons.denied = self.lessons.denied.with(home);
                self.men.iter_mut().for_each(|man| *man = deny(*man, SquareSet::of(home)));
            }
        }
        self
    }

    pub fn pasts(&self, color: Color) -> impl Iterator<Item = Past> {
        self.men.iter().filter(move |man| man.0 == color).map(|man| man.1)
    }

    /// Whether this ledger balances wherever `other` does. It may miss that it does.
    pub fn is_as_easy_as(&self, other: &Ledger) -> bool {
        let mut paired = 0u64;
        let mut pair = |&(color, past): &(Color, Past)| {
            let fits = |&(index, man): &(usize, &(Color, Past))| {
                paired & (1 << index) == 0 && man.0 == color && past.is_as_easy_as(&man.1)
            };
            other.men.iter().enumerate().find(fits).map(|(index, _)| paired |= 1 << index).is_some()
        };
        self.lessons.are_among(&other.lessons)
            && (other.revived - self.revived).is_empty()
            && self.men.iter().all(&mut pair)
    }
}

fn deny((color, past): (Color, Past), origins: SquareSet) -> (Color, Past) {
    (color, past.without(origins & INITIAL.by_color(color)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ledger after a white bishop on g8 turned back into a pawn.
    fn unpromoted(ledger: Ledger) -> Ledger {
        let position: crate::Position = "8/6P1/8/8/8/8/8/k3K3 w - -".parse().unwrap();
        let mv = position.parse_san("g8=B").unwrap();
        ledger.before(mv, position.play(mv).unwrap().board())
    }

    #[test]
    fn each_promotion_of_the_position_s_men_makes_a_ledger_harder() {
        let (never, once) = (Ledger::default(), unpromoted(Ledger::default()));
        let twice = unpromoted(once.clone());
        assert!(never.is_as_easy_as(&once) && once.is_as_easy_as(&twice));
        assert!(!once.is_as_easy_as(&never) && !twice.is_as_easy_as(&once));
    }

    #[test]
    fn a_victim_who_was_put_back_teaches_nothing() {
        let with_victim = Ledger::default().reviving("g8".parse().unwrap());
        assert!(!Ledger::default().is_as_easy_as(&with_victim));
        assert!(unpromoted(with_victim).is_as_easy_as(&Ledger::default()));
    }
}
