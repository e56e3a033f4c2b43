//! A placement that may be an illegal cluster: its own trial, and one without each man.

use rayon::prelude::*;

use crate::retro::analysis::has_room;
use crate::retro::model::{ClusterTest, Game, Node, Problem, Removal, Status, is_cluster};
use crate::retro::refute;
use crate::retro::solve::inquiry::Inquiry;
use crate::retro::solve::trial::Trial;
use crate::{Role, Square};

pub struct ClusterTrial {
    pub whole: Trial,
    removals: Vec<(Square, Trial)>,
    next_round: u32,
}

impl ClusterTrial {
    pub fn new(whole: Trial) -> ClusterTrial {
        let board = whole.problem.board;
        let removal = |man| {
            let mut rest = board;
            rest.take(man);
            (man, Trial::untested(whole.problem.colored(rest)))
        };
        // A game makes them needless.
        let men = (board.occupied() - board.by_role(Role::King)).into_iter();
        let men = men.filter(|_| whole.game.is_none());
        ClusterTrial { removals: men.map(removal).collect(), whole, next_round: 0 }
    }

    /// A placement that looks illegal and is refuted in round 0, or else `None`. No game is looked for.
    pub fn if_illegal(placement: Problem, inquiry: &Inquiry) -> Option<ClusterTrial> {
        let mut whole = Some(Trial::untested(placement)).filter(|it| !seems_legal(it))?;
        whole.refute(0, inquiry);
        let mut trial = (whole.status() == Status::Illegal).then(|| ClusterTrial::new(whole))?;
        trial.refute_a_removal(0, inquiry);
        Some(trial)
    }

    pub fn is_cluster(&self) -> Option<bool> {
        is_cluster(self.whole.status(), self.removals.iter().map(|(_, it)| it.status()))
    }

    /// Takes its turns up to `last_round`, or until it is decided.
    pub fn work(&mut self, last_round: u32, inquiry: &Inquiry) {
        while self.next_round <= last_round && self.is_cluster().is_none() {
            let round = self.next_round;
            self.next_round += 1;
            self.whole.refute(round, inquiry);
            self.prove_whole(round, inquiry);
            self.refute_a_removal(round, inquiry);
            if self.whole.status() == Status::Illegal && self.is_cluster().is_none() {
                self.removals.par_iter_mut().for_each(|(_, it)| it.prove(round, inquiry));
            }
        }
    }

    /// Only a lone position's game is shown, and only the rule of fifty moves needs a short one.
    fn prove_whole(&mut self, round: u32, inquiry: &Inquiry) {
        let Inquiry { query, options, context, .. } = *inquiry;
        if query.is_one_position() || query.problem.givens.quiet_limit.is_some() {
            self.whole.prove(round, inquiry);
        } else {
            self.whole.prove(round, &Inquiry::new(query, options, &context.without_shortening()));
        }
    }

    fn refute_a_removal(&mut self, round: u32, inquiry: &Inquiry) {
        for index in 0..self.removals.len() {
            if self.is_cluster().is_none() {
                self.removals[index].1.refute(round, inquiry);
            }
        }
    }

    pub fn report(&self) -> ClusterTest {
        let game = |trial: &Trial| -> Option<Game> { trial.game.as_deref().cloned() };
        let removal = |(square, it): &(Square, Trial)| Removal {
            square: *square,
            board: it.problem.board,
            status: it.status(),
            game: game(it),
        };
        let mut removals: Vec<_> = self.removals.iter().map(removal).collect();
        removals.sort_by_key(|it| (it.square.file(), it.square.rank()));
        let (board, status) = (self.whole.problem.board, self.whole.status());
        ClusterTest { board, status, game: game(&self.whole), removals }
    }
}

/// A guess that takes some microseconds: a few moves can be taken back to where there is room.
/// It decides only what is tried first, and saves 45% of the time.
fn seems_legal(trial: &Trial) -> bool {
    /// With one, a third of the clusters of three men are found late.
    const MOVES: usize = 3;
    trial.claims.iter().any(|claim| goes_back(&claim.node(), MOVES))
        && refute::deduce(&trial.problem).is_ok()
}

fn goes_back(node: &Node, moves: usize) -> bool {
    /// With one, too many look illegal. With more, nothing is gained.
    const MOST_TRIES: usize = 4;
    let earlier = || node.predecessors().take(MOST_TRIES);
    if moves == 0 { has_room(node) } else { earlier().any(|(_, it)| goes_back(&it, moves - 1)) }
}
