//! Several suppositions about one position, each on trial. One game often fits many of them.

use rayon::prelude::*;

use super::inquiry::Inquiry;
use super::trial::Trial;
use crate::retro::model::{Fact, Game, Given, Status};

pub(super) struct Trials<K>(pub Vec<(K, Trial)>);

impl<K> Default for Trials<K> {
    fn default() -> Trials<K> {
        Trials(Vec::new())
    }
}

impl<K: Clone + Send> Trials<K> {
    pub fn with(&self, status: Status) -> impl Iterator<Item = K> {
        self.0.iter().filter(move |(_, trial)| trial.status() == status).map(|it| it.0.clone())
    }

    pub fn games(&self) -> impl Iterator<Item = (&K, &Game)> {
        self.0.iter().filter_map(|(key, trial)| Some((key, trial.game.as_deref()?)))
    }

    /// How many another round might decide.
    pub fn open(&self, proves: bool) -> usize {
        self.0.iter().filter(|(_, trial)| trial.has_work(proves)).count()
    }

    /// Gives up the turns that the position's `own` trial has given up.
    pub fn follow(&mut self, own: &Trial) {
        self.0.iter_mut().for_each(|(_, trial)| trial.keep_turns(|turn| own.allows(turn)));
    }

    pub fn refute_all(&mut self, round: u32, inquiry: &Inquiry) {
        self.0.par_iter_mut().for_each(|(_, trial)| trial.refute(round, inquiry));
    }

    /// Refutes each that `implies` one that is refuted.
    pub fn propagate(&mut self, implies: impl Fn(&K, &K) -> bool) {
        let refuted: Vec<K> = self.with(Status::Illegal).collect();
        let fallen =
            self.0.iter_mut().filter(|it| refuted.iter().any(|other| implies(&it.0, other)));
        fallen.for_each(|(_, trial)| trial.claims.clear());
    }

    pub fn offer(&mut self, game: &Game, inquiry: &Inquiry) {
        self.0.iter_mut().for_each(|(_, trial)| trial.offer(game, inquiry));
    }

    /// Looks for the game of one, and shows it to all.
    pub fn prove_one(&mut self, index: usize, round: u32, inquiry: &Inquiry) {
        self.0[index].1.prove(round, inquiry);
        if let Some(game) = self.0[index].1.game.clone() {
            self.offer(&game, inquiry);
        }
    }

    pub fn facts(&self, given: impl Fn(K) -> Given) -> impl Iterator<Item = Fact> {
        self.0.iter().map(move |(key, trial)| {
            let game = trial.game.as_deref().cloned();
            Fact { given: given(key.clone()), status: trial.status(), game }
        })
    }
}
