//! Where the men have to be, all along a line of sketches.
//!
//! The last sketch is content with any square of each cloud. From there each action tells where its
//! man must have stood before it, and which squares the others must have left free.

use crate::retro::algo::moves;
use crate::retro::analysis::{Action, Sketch};
use crate::retro::prove::distances::Distances;
use crate::{Move, SquareSet};

/// A sketch of a line.
pub(super) struct Station {
    pub sketch: Sketch,
    /// If its clouds have spread since the action before, the squares that they kept off.
    pub spread: Option<SquareSet>,
    /// What leads to the next, unless it is the last.
    pub action: Option<Action>,
}

/// A station at which a walk has to call. Mere roaming needs none.
pub(super) struct Stop {
    pub station: usize,
    pub action: Option<Action>,
    /// For each man, the distances to the squares on which he is needed.
    pub needs: Vec<Distances>,
}

pub(super) fn stops(line: &[Station]) -> Vec<Stop> {
    let (mut stops, mut arrivals) = (Vec::new(), Vec::new());
    for (index, station) in line.iter().enumerate().rev() {
        let men = &station.sketch.men;
        let need = |man: usize| match (station.action, line.get(index + 1)) {
            (Some(action), Some(next)) => station.need(man, action, next, &arrivals),
            _ => men[man].cloud,
        };
        let needs: Vec<SquareSet> = (0..men.len()).map(need).collect();
        if !station.is_roaming() {
            let passed = line[..index].iter().rev().take_while(|it| it.is_roaming());
            let solid = passed.fold(station.solid(), |solid, it| solid & it.solid());
            let distances = men
                .iter()
                .zip(&needs)
                .map(|(man, &need)| Distances::new(man.piece, need, !solid | need));
            stops.push(Stop { station: index, action: station.action, needs: distances.collect() });
        }
        arrivals =
            needs.into_iter().enumerate().map(|(man, need)| station.arrival(man, need)).collect();
    }
    stops.reverse();
    stops
}

impl Station {
    fn is_roaming(&self) -> bool {
        matches!(self.action, Some(Action::Roam(_, None)))
    }

    fn solid(&self) -> SquareSet {
        self.sketch.solid.board.occupied()
    }

    /// Where a man must be for `action` to bring all to their `arrivals` at the next station.
    fn need(
        &self,
        man: usize,
        action: Action,
        next: &Station,
        arrivals: &[SquareSet],
    ) -> SquareSet {
        let (piece, cloud) = (self.sketch.men[man].piece, self.sketch.men[man].cloud);
        let wanted = match action {
            Action::Exact(_, Move::Castle(castling))
                if man == self.sketch.king(castling.color()) =>
            {
                SquareSet::of(castling.king_to())
            }
            _ if action.man() != Some(man) => arrivals[man] - action.squares(),
            Action::Exact(_, Move::Castle(castling)) => SquareSet::of(castling.rook_to()),
            Action::Exact(_, mv) => SquareSet::of(mv.to()),
            Action::RoamFromPawn(_, square) => SquareSet::of(square),
            Action::Roam(..) => {
                let grave = arrivals.get(self.sketch.men.len()).copied().unwrap_or(SquareSet::ALL);
                moves(piece.role(), arrivals[man], !self.solid() | cloud) & grave
            }
        };
        // A sketch lets a ghost check where another might shield, which is best not relied on.
        let wishes = [wanted, !next.checks(man), !self.checks(man)];
        wishes
            .into_iter()
            .fold(cloud, |need, wish| if need.intersects(wish) { need & wish } else { need })
    }

    fn checks(&self, man: usize) -> SquareSet {
        if self.sketch.men[man].is_ghost() {
            self.sketch.checking_squares(man, self.solid())
        } else {
            SquareSet::EMPTY
        }
    }

    /// Where a man may arrive at this station, if he is to get to `need` while there.
    fn arrival(&self, man: usize, need: SquareSet) -> SquareSet {
        match self.spread.filter(|_| self.sketch.men[man].is_ghost()) {
            Some(busy) => {
                need | (self.sketch.reach(man, need - busy, busy, 64) & self.sketch.men[man].cloud)
            }
            None => need,
        }
    }
}
