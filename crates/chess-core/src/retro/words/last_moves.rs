//! Last moves, with those that differ only in what they uncapture on one line.

use std::hash::Hash;

use itertools::Itertools;

use super::english::series;
use super::{Letters, groups, moves};
use crate::retro::model::{Coloring, LastMove, LastMoves, MovePattern, RetroPlay, Solution};
use crate::{Color, Move, Role};

/// Sequences of last moves that go the same way. Each choice of victims that it offers is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveLine {
    /// Who moved last.
    pub mover: Color,
    /// Newest first: `a5xb6 (taking a knight or rook)`. One whose other victims a cut list may lack
    /// ends in `or ...`.
    pub moves: Vec<String>,
    /// Whether each sequence has a game. Otherwise none has.
    pub is_proved: bool,
    /// The place of its first sequence in the list.
    pub first: usize,
}

/// The sequences, in as few lines as stay exact.
pub fn last_moves(sequences: &[LastMoves], letters: Letters) -> Vec<MoveLine> {
    let way = |&index: &usize| {
        let sequence: &LastMoves = &sequences[index];
        (sequence.game.is_some(), sequence.moves.iter().map(route).collect_vec())
    };
    let mut lines = Vec::new();
    for group in groups(0..sequences.len(), way) {
        for (first, victims) in products(sequences, &group) {
            let LastMoves { moves, game, cut_moves, .. } = &sequences[first];
            let Some(newest) = moves.first() else { continue };
            let moves = moves.iter().zip(victims).enumerate().map(|(ply, (last, victims))| {
                let is_cut = ply < *cut_moves && has_choice_of_victims(last.mv);
                with_victims(last, victims, letters) + if is_cut { " or ..." } else { "" }
            });
            let is_proved = game.is_some();
            lines.push(MoveLine { mover: newest.mover, moves: moves.collect(), is_proved, first });
        }
    }
    lines
}

/// The last single move of a coloring in a few words, if it was asked for: `last move c7xNd8=R+`,
/// `12 last moves not refuted`.
pub fn last_move(solution: &Solution, coloring: &Coloring, letters: Letters) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let (moves, is_whole) = if coloring.retroplay.is_empty() {
        // A retractor's list leaves out legal moves.
        solution.query.retracted().is_none().then_some(())?;
        let newest = coloring.last_moves.iter().flat_map(|line| line.moves.first());
        (newest.collect_vec(), solution.complete)
    } else {
        let newest = coloring.retroplay.iter().map(newest_moves).collect_vec();
        (newest.concat(), newest.iter().all(|moves| !moves.is_empty()))
    };
    let ways = ways(moves, letters);
    let names = series(ways.iter().cloned(), "or");
    Some(match (ways.len(), is_whole) {
        (0, _) => return None,
        (..=MOST_NAMED, true) => format!("last move {names}"),
        (..=MOST_NAMED, false) => format!("last move {names}, or perhaps another"),
        (count, true) => format!("{count} last moves not refuted"),
        (count, false) => format!("{count} or more last moves not refuted"),
    })
}

fn newest_moves(play: &RetroPlay) -> Vec<&LastMove> {
    let variants = play.moves.get(..1).unwrap_or(&play.fork);
    variants.iter().flatten().collect()
}

/// The last single moves of some sequences, each way once with all that it may uncapture.
pub(super) fn ways<'a>(
    moves: impl IntoIterator<Item = &'a LastMove>,
    letters: Letters,
) -> Vec<String> {
    let shared = |group: Vec<&LastMove>| {
        let victims = group.iter().fold(Victims(0), |all, last| all.or(Victims::of(last.mv)));
        with_victims(group[0], victims, letters)
    };
    groups(moves, |last| route(last)).map(shared).collect()
}

/// All of a move but its victim.
fn route(last: &LastMove) -> impl Hash + Eq + use<> {
    let LastMove { mv, mover, check, .. } = *last;
    let is_en_passant = matches!(mv, Move::EnPassant { .. });
    (mover, mv.role(), mv.from(), mv.to(), mv.promoted(), is_en_passant, check.map(|it| it as u8))
}

fn has_choice_of_victims(mv: Move) -> bool {
    match mv {
        Move::Castle(_) | Move::EnPassant { .. } => false,
        _ => mv.role() != Role::Pawn || mv.captured().is_some(),
    }
}

/// Joins sequences of one route wherever they differ in the victim of a single move.
fn products(sequences: &[LastMoves], group: &[usize]) -> Vec<(usize, Vec<Victims>)> {
    let victims = |index: usize| sequences[index].moves.iter().map(|it| Victims::of(it.mv));
    let mut rows = group.iter().map(|&index| (index, victims(index).collect_vec())).collect_vec();
    for ply in (0..rows[0].1.len()).rev() {
        if rows.iter().map(|(_, victims)| victims[ply]).all_equal() {
            continue;
        }
        let others = |(_, row): &(usize, Vec<Victims>)| [&row[..ply], &row[ply + 1..]].concat();
        let join = |(first, mut row): (usize, Vec<Victims>), (_, other): (usize, Vec<Victims>)| {
            row[ply] = row[ply].or(other[ply]);
            (first, row)
        };
        rows = groups(rows, others).filter_map(|it| it.into_iter().reduce(join)).collect();
    }
    rows
}

/// `Ng1xQf3`, `Ng1xf3 (taking a rook or queen)`, `Ng1-f3 (with or without a capture)`.
fn with_victims(last: &LastMove, victims: Victims, letters: Letters) -> String {
    let kinds = [None].into_iter().chain(Role::ALL.map(Some));
    let taken = kinds.filter(|&victim| victims.has(victim)).collect_vec();
    if taken.len() == 1 {
        return letters.last_move(last);
    }
    let is_capture = Some(!victims.has(None));
    let route = letters.pattern(&MovePattern { is_capture, captured: None, ..(*last).into() });
    let note = moves::victims(last.mv.to(), &taken);
    format!("{route} ({})", note.as_deref().unwrap_or("taking any man"))
}

/// A bit for each kind of man that a move may have captured, and one for none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Victims(u8);

impl Victims {
    fn only(victim: Option<Role>) -> Victims {
        Victims(victim.map_or(1, |role| 2 << role as u8))
    }

    fn of(mv: Move) -> Victims {
        Victims::only(mv.captured())
    }

    fn or(self, other: Victims) -> Victims {
        Victims(self.0 | other.0)
    }

    fn has(self, victim: Option<Role>) -> bool {
        self.or(Victims::only(victim)) == self
    }
}
