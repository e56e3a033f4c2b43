//! Where the men have to be, all along a line of abstract states.
//!
//! The last state is content with any square of each domain. From there each action tells where its
//! man must have stood before it, and which squares the others must have left free.

use crate::retro::algo::moves;
use crate::retro::analysis::{AbstractState, Action};
use crate::retro::prove::distances::Distances;
use crate::{Move, Role, SquareSet};

/// An abstract state of a line.
pub(super) struct Station {
    pub state: AbstractState,
    /// The same before its domains were spread.
    pub entry: AbstractState,
    /// If its domains have spread since the action before, the squares that they kept off.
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
        let men = &station.state.men;
        let need = |man: usize| match (station.action, line.get(index + 1)) {
            (Some(action), Some(next)) => station.need(man, action, next, &arrivals),
            _ => men[man].domain,
        };
        let needs: Vec<SquareSet> = (0..men.len()).map(need).collect();
        if !station.is_roaming() {
            let passed = line[..index].iter().rev().take_while(|it| it.is_roaming());
            let fixed = passed.fold(station.fixed(), |fixed, it| fixed & it.fixed());
            let distances = men.iter().zip(&needs).enumerate().map(|(number, (man, &need))| {
                // Only a man who slides can cross a square on which he may not stop.
                let slides = !matches!(man.piece.role(), Role::King | Role::Knight);
                let checks = if slides { SquareSet::EMPTY } else { station.checks(number) };
                Distances::new(man.piece, need, !(fixed | checks) | need)
            });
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

    fn fixed(&self) -> SquareSet {
        self.state.fixed.board.occupied()
    }

    /// Where a man must be for `action` to bring all to their `arrivals` at the next station.
    fn need(
        &self,
        man: usize,
        action: Action,
        next: &Station,
        arrivals: &[SquareSet],
    ) -> SquareSet {
        let (piece, domain) = (self.state.men[man].piece, self.state.men[man].domain);
        let wanted = match action {
            Action::Exact(_, Move::Castle(castling))
                if man == AbstractState::king(castling.color()) =>
            {
                SquareSet::of(castling.king_to())
            }
            _ if action.man() != Some(man) => arrivals[man] - action.squares(),
            Action::Exact(_, Move::Castle(castling)) => SquareSet::of(castling.rook_to()),
            Action::Exact(_, mv) => SquareSet::of(mv.to()),
            Action::RoamFromPawn(_, square) => SquareSet::of(square),
            Action::Roam(..) => {
                let victim = arrivals.get(self.state.men.len()).copied().unwrap_or(SquareSet::ALL);
                moves(piece.role(), arrivals[man], !self.fixed() | domain) & victim
            }
        };
        // A state lets a floating man check where another might screen, which is best not relied on.
        let wishes = [wanted, !next.checks(man), !self.checks(man)];
        wishes
            .into_iter()
            .fold(domain, |need, wish| if need.intersects(wish) { need & wish } else { need })
    }

    fn checks(&self, man: usize) -> SquareSet {
        if self.state.men[man].is_floating() {
            self.state.checking_squares(man, self.fixed())
        } else {
            SquareSet::EMPTY
        }
    }

    /// Where a man may arrive at this station, if he is to get to `need` while there.
    fn arrival(&self, man: usize, need: SquareSet) -> SquareSet {
        let Some(busy) = self.spread.filter(|_| self.state.men[man].is_floating()) else {
            return need;
        };
        // He cannot walk to a square on which he checks, so he is there from the start.
        let (calm, entry) = (need - self.checks(man), self.entry.men[man].domain);
        let near = if calm.is_empty() { need } else { self.state.reach(man, calm, busy, 64) };
        if near.intersects(entry) { near & entry } else { entry }
    }
}
