//! The list of the kinds of reason: how deep each is, what it is called, and who has its words.

use super::{
    Cage, Case, Evidence, cage, captures, checks, dead, dead_end, fates, fifty_moves, history,
    last_move, material, misfit, origins, parity, promotions,
};
use crate::retro::model::{Obstacle, Reason};
use crate::retro::words::{Diagram, Letters};

/// A reason without its squares and counts, ordered from plain to deep. Explanations prefer the
/// plainer. Of a man's history, those up to `Origins` are too plain to tell, and a rebus puts off those
/// past `Captures`. Those from `Cage` on count as a dead end of the retro-play, and those from
/// `Retraction` on are told by their last moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Setup,
    Misfit,
    OppositeCheck,
    BothInCheck,
    ImpossibleCheck,
    Material,
    Promotions,
    /// With the number of checks that it has to give.
    NoLastMove(usize),
    Origins,
    Captures,
    History(Obstacle),
    /// The captures fail, and some lost man is out of the pawns' reach.
    ShutIn,
    Sharing,
    Doors,
    Fates,
    Parity,
    Cage,
    CostlyCage,
    FiftyMoves,
    Alive,
    Dead,
    Retraction,
    Tempo,
    LastMoves,
    DeadBefore,
}

impl Kind {
    /// Whether it argues from where men have been. A move that fails on that is a try worth telling;
    /// the plainer kinds only count men, or look at the checks and the last move.
    pub fn is_about_the_past(self) -> bool {
        self >= Kind::Origins
    }
}

/// The kind of a reason, its name for programs, and a label for what it fails on.
fn entry(reason: &Reason) -> (Kind, &'static str, &'static str) {
    use Kind::*;
    const SHUT_IN: &str = "the captures, with a man shut in";
    match *reason {
        Reason::Setup(_) => (Setup, "setup", "the setup"),
        Reason::Misfit { .. } => (Misfit, "misfit", "what is given"),
        Reason::OppositeCheck { .. } => {
            (OppositeCheck, "opposite-check", "a check to the wrong king")
        }
        Reason::BothInCheck { .. } => (BothInCheck, "both-in-check", "checks to both kings"),
        Reason::ImpossibleCheck { .. } => {
            (ImpossibleCheck, "impossible-check", "an impossible check")
        }
        Reason::Material { .. } => (Material, "material", "the promotion count"),
        Reason::Promotions { .. } => (Promotions, "promotions", "the given number of promotions"),
        Reason::NoLastMove { checkers, .. } => {
            let label = match checkers.len() {
                0 => "retro-stalemate",
                1 => "a check that no move gives",
                _ => "a double check that no move gives",
            };
            (NoLastMove(checkers.len()), "no-last-move", label)
        }
        Reason::Origins { .. } => (Origins, "origins", "a man who cannot have got there"),
        Reason::Captures { out_of_reach, .. } if !out_of_reach.is_empty() => {
            (ShutIn, "captures", SHUT_IN)
        }
        Reason::Captures { .. } => (Captures, "captures", "the capture budget"),
        Reason::History { out_of_reach, .. } if !out_of_reach.is_empty() => {
            (ShutIn, "history", SHUT_IN)
        }
        Reason::History { obstacle, .. } => {
            let label = match obstacle {
                Obstacle::Files => "the pawns' paths",
                Obstacle::Officers => "the promotions or the victims",
                Obstacle::Order => "the order of the captures",
            };
            (History(obstacle), "history", label)
        }
        Reason::Sharing { .. } => {
            (Sharing, "sharing", "the pawns' paths, whoever has the officers")
        }
        Reason::Doors { .. } => (Doors, "doors", "getting past the pawns in time"),
        Reason::OutOfReach { .. } | Reason::Fates { .. } => (Fates, "fates", "a man's given fate"),
        Reason::Parity { .. } => (Parity, "parity", "parity"),
        Reason::Cage { .. } => (Cage, "cage", "a cage"),
        Reason::CostlyCage { .. } => (CostlyCage, "costly-cage", "the price of opening a cage"),
        Reason::FiftyMoves { .. } => (FiftyMoves, "fifty-moves", "the rule of fifty moves"),
        Reason::Alive { .. } => (Alive, "alive", "a mate that can follow"),
        Reason::Dead { .. } => (Dead, "dead", "a dead position"),
        Reason::Retraction { .. } => (Retraction, "retraction", "earlier moves"),
        Reason::Tempo { .. } => (Tempo, "tempo", "tempo"),
        Reason::LastMoves { .. } => (LastMoves, "last-moves", "the given last moves"),
        Reason::DeadBefore { .. } => {
            (DeadBefore, "dead-before", "a dead position before the last move")
        }
    }
}

/// Why the supposition of a case cannot be: a clause that can follow a comma, and perhaps further
/// sentences, with the last full stop.
pub(super) fn sentence(case: &Case, letters: Letters) -> String {
    let diagram = Diagram { problem: &case.supposed, letters };
    match case.reason {
        Reason::Setup(error) => format!("{error}."),
        Reason::Misfit { ref given } => misfit::told(diagram, given) + ".",
        Reason::OppositeCheck { color, checkers } => checks::opposite(diagram, checkers, color),
        Reason::BothInCheck { checkers } => checks::both(diagram, checkers),
        Reason::ImpossibleCheck { color, checkers } => checks::impossible(diagram, checkers, color),
        Reason::Material { color, pawns, promoted, surplus } => {
            material::told(diagram, color, pawns, promoted, surplus) + "."
        }
        Reason::Promotions { given, least, most } => {
            promotions::told(diagram, (given, least, most), case.promoted())
        }
        Reason::Origins { men, origins, .. } => origins::told(diagram, men, origins, case) + ".",
        Reason::Captures { color, needed, lost, out_of_reach, .. } => {
            captures::told(diagram, (color, needed, lost), out_of_reach, case)
        }
        Reason::History { .. } | Reason::Doors { .. } => history::told(diagram, case),
        Reason::Sharing { lost, .. } => history::sharing(lost),
        Reason::OutOfReach { origin, square, walls } => {
            fates::out_of_reach(diagram, origin, square, walls)
        }
        Reason::Fates { ref fates, ref cause } => {
            fates::told(diagram, fates, cause.as_deref(), case)
        }
        Reason::Parity { turn } => parity::told(turn, &case.evidence) + ".",
        Reason::Cage { men, walls, .. } => cage::told(diagram, (men, walls), false, case),
        Reason::CostlyCage { men, walls, .. } => cage::told(diagram, (men, walls), true, case),
        Reason::FiftyMoves { allowed } => fifty_moves::told(allowed),
        Reason::Alive { ref line } => dead::alive(diagram, line),
        Reason::Dead { ref death, ref with_rights } => {
            dead::told(diagram, death, !with_rights.is_empty())
        }
        Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. }
            if case.failed_moves().is_empty() =>
        {
            dead_end::told(diagram, mover, case)
        }
        Reason::NoLastMove { mover, .. }
        | Reason::Retraction { mover, .. }
        | Reason::Tempo { mover, .. }
        | Reason::LastMoves { mover, .. }
        | Reason::DeadBefore { mover } => last_move::told(diagram, mover, case),
    }
}

impl Case {
    /// The same in one sentence, which leaves out how a reader can check it.
    pub(crate) fn in_brief(&self, letters: Letters) -> String {
        let diagram = Diagram { problem: &self.supposed, letters };
        match (&self.reason, &self.evidence) {
            (&Reason::Captures { color, needed, lost, out_of_reach, .. }, _) => {
                captures::in_brief(color, needed, lost.saturating_sub(out_of_reach.len()), self)
            }
            (&Reason::Origins { men, origins, .. }, _) => {
                origins::in_brief(diagram, men, origins, self) + "."
            }
            (_, Evidence::History { failure, .. }) => history::in_brief(diagram, failure),
            (_, Evidence::Cage { cage: Cage { men, .. }, .. })
            | (Reason::Cage { men, .. } | Reason::CostlyCage { men, .. }, _) => {
                format!("{} can never be freed.", diagram.men(*men))
            }
            (Reason::Retraction { mover, .. }, _) => format!("{mover:?} has no legal last move."),
            (Reason::Parity { .. }, _) => {
                "the count of all moves gives the wrong turn.".to_string()
            }
            _ => sentence(self, letters),
        }
    }
}

impl Reason {
    /// The name of its kind, for programs: `opposite-check`, `costly-cage`.
    pub fn name(&self) -> &'static str {
        entry(self).1
    }

    /// What a position fails on for this reason: `retro-stalemate`, `the promotion count`.
    pub fn label(&self) -> &'static str {
        entry(self).2
    }
}

impl Kind {
    pub fn of(reason: &Reason) -> Kind {
        entry(reason).0
    }

    pub fn is_about_checks(self) -> bool {
        matches!(self, Kind::OppositeCheck | Kind::BothInCheck | Kind::ImpossibleCheck)
    }

    /// A clause that stands for a long reason that has been told before.
    pub fn reminder(self) -> &'static str {
        match self {
            Kind::Cage | Kind::CostlyCage => "the cage cannot be opened",
            Kind::Retraction | Kind::Tempo => "the retro-play comes to a dead end",
            Kind::Captures | Kind::History(_) | Kind::ShutIn => {
                "the pawns' captures do not work out"
            }
            Kind::NoLastMove(_) => "there is no move to take back",
            Kind::Dead => "the position is dead",
            _ => "the same argument applies",
        }
    }
}
