//! Why one try fails: by a rule, or in a dead end to which it is played out.

use itertools::Itertools;

use super::names::Names;
use super::past::{PastMove, is_en_passant, is_special, man_on};
use super::waits::{Wait, refutation};
use crate::retro::explain::{Case, Evidence, Kind};
use crate::retro::model::{EnPassant, Node};
use crate::retro::refute::Pruner;
use crate::retro::words::{english, moves, numbered};
use crate::{Move, Role, SquareSet, attacks};

/// A try is played out for at most so many single moves.
const LONGEST: usize = 40;

/// A move in place of one of a release. It is refuted, whatever it uncaptures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deviation {
    /// How many moves of the release are taken back first.
    pub at: usize,
    /// The move.
    pub mv: Move,
    /// Why it fails.
    pub flaw: Flaw,
}

/// Why a [`Deviation`] fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// A rule refutes the position before it.
    Rule(Box<Case>),
    /// The same, but the release has this move too, once it has waited for a man whom it shuts off.
    TooEarly(Box<Case>, Wait),
    /// Every line before it dies. Here is one, which follows the release where it can.
    #[non_exhaustive]
    DeadEnd {
        /// Its moves, newest first, until all that are left are refuted.
        moves: Vec<Move>,
        /// The men who then give check.
        checkers: SquareSet,
        /// Whether those are all moves of the release, or forced, and end before it does because the
        /// side to retract has no legal move.
        runs_out: bool,
        /// The place of the first move of the release that the pawn of the try is in the way of.
        barred: Option<usize>,
    },
}

impl Flaw {
    /// The position before the try and the reason that refutes it, if a rule does.
    pub fn case(&self) -> Option<&Case> {
        match self {
            Flaw::Rule(case) | Flaw::TooEarly(case, _) => Some(case),
            Flaw::DeadEnd { .. } => None,
        }
    }
}

/// Takes back the moves of a `model` where they stand, and else any, until none stands.
pub fn play_out(mut node: Node, model: &[Move], pruner: &mut Pruner) -> Option<(Vec<Move>, Node)> {
    let (mut rest, mut moves, mut seen) = (model.to_vec(), Vec::new(), vec![node]);
    while moves.len() < LONGEST {
        let place = |mv: Move| rest.iter().position(|&it| it == mv).unwrap_or(usize::MAX);
        let all = node.predecessors().sorted_by_key(|it| (seen.contains(&it.1), place(it.0)));
        // A reader takes back the double step before en passant at once, and looks for the flaw then.
        let is_forced = moves.is_empty() && matches!(node.en_passant, EnPassant::DoubleStep(_));
        let Some((mv, before)) =
            { all }.find(|it| is_forced || refutation(&it.1, pruner).is_none())
        else {
            return Some((moves, node));
        };
        if place(mv) < rest.len() {
            rest.remove(place(mv));
        }
        node = before;
        moves.push(mv);
        seen.push(node);
    }
    None
}

/// A try in a `line`, with what its play-out shows.
pub fn dead_end(
    line: &[PastMove],
    (at, mv): (usize, Move),
    (moves, end): (Vec<Move>, Node),
    pruner: &mut Pruner,
) -> Deviation {
    // A move that fails only on what comes before it, or a mere shuttle, is still a move to a reader.
    let is_illegal = |(mv, before): (Move, Node)| {
        refutation(&before, pruner).is_some_and(|it| match Kind::of(&it) {
            kind if kind == Kind::NoLastMove(0) || kind >= Kind::Retraction => false,
            kind => !kind.is_about_the_past() || mv.role() == Role::Pawn || is_special(mv),
        })
    };
    let chosen = moves.get(usize::from(is_en_passant(mv))..).unwrap_or_default();
    let follows = at + moves.len() < line.len()
        && chosen.iter().all(|&mv| line[at..].iter().any(|it| it.last.mv == mv));
    let runs_out = (chosen.is_empty() || follows) && end.predecessors().all(is_illegal);
    let pawn = man_on(mv.to(), &line[..at]);
    let barred = (at + 1..line.len()).take_while(|&on| line[on].man != pawn).find(|&on| {
        let own = line[on].last.mv;
        attacks::between(own.from(), own.to()).with(own.from()).contains(mv.from())
            && mv.role() == Role::Pawn
            && !moves.contains(&own)
    });
    let checkers = end.board.checkers(end.turn);
    Deviation { at, mv, flaw: Flaw::DeadEnd { moves, checkers, runs_out, barred } }
}

/// A try in place of a move of the line, and its flaw.
pub fn told(Deviation { at, mv, flaw }: &Deviation, names: Names) -> String {
    let (mover, letters) = (names.line[*at].last.mover, names.diagram.letters);
    let name = numbered(*at, mover, &moves::written(*mv, letters), true);
    let flaw = match flaw {
        Flaw::Rule(case) => format!("Then {}", case.in_brief(letters)),
        Flaw::TooEarly(case, _) if !matches!(case.evidence, Evidence::History { .. }) => {
            format!("Too early: {}", case.in_brief(letters))
        }
        Flaw::TooEarly(_, wait) => {
            let shut = match wait.closed_file(names.line) {
                Some(file) => format!("the {file}-file closed"),
                None => format!("{} shut out", names.who(wait.man)),
            };
            format!("Too early: with {shut}, no route of the pawns works.")
        }
        Flaw::DeadEnd { moves, checkers, runs_out, barred } => {
            let side = if moves.len() % 2 == 0 { !mover } else { mover };
            let flaw = match english::square_list(*checkers, "and") {
                none if none.is_empty() => format!("{side:?} has no legal move to take back"),
                squares => format!("no legal move can have given the check from {squares}"),
            };
            match (&moves[..], barred) {
                ([], _) if *runs_out => format!("Then {flaw}."),
                (&[step], _) if *runs_out && is_en_passant(*mv) => {
                    let step = numbered(at + 1, !mover, &moves::route(step, letters), true);
                    format!("Then {step} is forced, and {flaw}.")
                }
                (_, &Some(on)) => {
                    let (square, own) = (mv.from(), names.retraction(on));
                    format!("The pawn on {square} bars {own}, and every other line dies too.")
                }
                _ if *runs_out => {
                    let end = numbered(at + 1 + moves.len(), side, "", true);
                    let end = end.trim_end_matches('.');
                    format!("Every line dies: going on as above, {flaw} at {end}.")
                }
                _ => "Every line dies further back.".to_string(),
            }
        }
    };
    format!("{name}? {flaw}")
}
