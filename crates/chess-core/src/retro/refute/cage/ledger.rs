//! The men who are no longer watched, with the origins that they can have.

use crate::retro::analysis::{Facts, Past};
use crate::retro::model::array::INITIAL;
use crate::{Color, Role, SquareSet};

#[derive(Clone, Default)]
pub(super) struct Ledger {
    men: Vec<(Color, Past)>,
    /// The origins that [`Ledger::crowded_out`] has ruled out.
    pub denied: SquareSet,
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

    /// This ledger and the men of another.
    pub fn and(mut self, other: &Ledger) -> Ledger {
        self.men.extend(&other.men);
        self
    }

    /// This ledger, whose men were alive and unwatched all the while that `other` was kept.
    pub fn denied_by(&self, other: &Ledger) -> Ledger {
        let men = self.men.iter().map(|&man| deny(man, other.denied)).collect();
        Ledger { men, denied: self.denied | other.denied }
    }

    /// Draws the lesson of a moment with these watched men: where they fill every square that an
    /// officer can have reached from home, he is one of them or dead. The men entered so far are
    /// neither. A square that the next move needs `vacant` is as good as filled.
    pub fn crowded_out(mut self, watched: &Facts, vacant: SquareSet) -> Ledger {
        let occupied = watched.board.occupied() | vacant;
        for (home, officer) in INITIAL.men_on(occupied - INITIAL.by_role(Role::Pawn) - self.denied)
        {
            if (watched.terrain.moves(officer, SquareSet::of(home)) - occupied).is_empty()
                && (watched.terrain.reach(officer, home) - occupied).is_empty()
            {
                self.denied = self.denied.with(home);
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
        (self.denied - other.denied).is_empty() && self.men.iter().all(&mut pair)
    }
}

fn deny((color, past): (Color, Past), origins: SquareSet) -> (Color, Past) {
    (color, past.without(origins & INITIAL.by_color(color)))
}
