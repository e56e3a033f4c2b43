//! What the men of a cage can do while no pawn goes back, and what keeps them from doing more.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{BlockedMan, Cage};
use crate::retro::model::{array, undo};
use crate::retro::refute::Knot;
use crate::{Board, Color, Move, Piece, Role, Square, SquareSet, attacks};

const MOST_ARRANGEMENTS: usize = 2_000;

/// Retractions, newest first, and the knot before them.
type Line = (Vec<Move>, Knot);

pub(super) struct Shuffle {
    /// Each arrangement that the kings and officers get to, the given one first.
    lines: Vec<Line>,
    /// A shortest line to each exit.
    pub exits: Vec<Line>,
}

impl Shuffle {
    /// `None` if the men need no exit, or have much room.
    pub fn of(start: Knot) -> Option<Shuffle> {
        let (mut lines, mut exits) = (vec![(Vec::new(), start)], Vec::<Line>::new());
        let (mut seen, mut next) = (FxHashSet::from_iter([start.key()]), 0);
        while let Some((moves, knot)) = lines.get(next).cloned() {
            for (mv, before) in knot.retractions() {
                let line = || ([&moves[..], &[mv]].concat(), before);
                if is_exit(mv) {
                    exits.extend(exits.iter().all(|(it, _)| it.last() != Some(&mv)).then(line));
                } else if seen.insert(before.key()) && !is_check_from_nowhere(&before) {
                    lines.push(line());
                }
            }
            if knot.strays().is_empty() || lines.len() > MOST_ARRANGEMENTS {
                return None;
            }
            next += 1;
        }
        Some(Shuffle { lines, exits })
    }

    /// As in [`Cage::ranges`].
    pub fn ranges(&self) -> Vec<(SquareSet, SquareSet)> {
        let range = |man: Piece| (self.start().board.by_piece(man), self.squares_of(man));
        Piece::ALL.into_iter().rev().map(range).filter(|(men, all)| men != all).collect()
    }

    pub fn lock(&self) -> Cage {
        let start = self.start();
        let exits = self.exits.iter().filter_map(|(moves, _)| moves.last().copied()).collect_vec();
        let (mut illegal, mut guards, mut unblocked) =
            (Vec::new(), SquareSet::EMPTY, SquareSet::EMPTY);
        for (_, knot) in &self.lines {
            for mv in knot.unmoves() {
                unblocked = unblocked.with(mv.to());
                let Some(man) = knot.board.piece_at(mv.to()) else { continue };
                let is_open = match is_exit(mv) {
                    true => exits.contains(&mv),
                    false => self.squares_of(man).contains(mv.from()),
                };
                if !is_open {
                    guards |= match checkers_before(knot.board, mv, man.color()) {
                        SquareSet::EMPTY => checkers(&knot.board),
                        before => before,
                    };
                    illegal.push((man, mv));
                }
            }
        }
        let illegal = illegal.into_iter().unique_by(|&(man, mv)| (man, mv.role(), mv.from()));
        let still = self.lines.iter().fold(start.board.occupied(), |still, (_, knot)| {
            still
                .into_iter()
                .filter(|&it| knot.board.piece_at(it) == start.board.piece_at(it))
                .collect()
        });
        let blocked = still - unblocked - array::men_at_home(&start.board);
        Cage {
            men: start.strays(),
            walls: start.board.occupied() - start.strays(),
            ranges: self.ranges(),
            exits,
            illegal: illegal.map(|(_, mv)| mv).collect(),
            guards: if (guards - still).is_empty() { guards } else { SquareSet::EMPTY },
            blocked: blocked.into_iter().map(|man| blockade(start, man)).collect(),
        }
    }

    fn start(&self) -> &Knot {
        &self.lines[0].1
    }

    fn squares_of(&self, man: Piece) -> SquareSet {
        self.lines.iter().flat_map(|(_, knot)| knot.board.by_piece(man)).collect()
    }
}

fn is_exit(mv: Move) -> bool {
    mv.role() == Role::Pawn || matches!(mv, Move::Castle(_))
}

/// A knot lets a king step back into a check, and finds only then that no move gives it.
fn is_check_from_nowhere(knot: &Knot) -> bool {
    !checkers(&knot.board).is_empty() && knot.retractions().next().is_none()
}

fn checkers(board: &Board) -> SquareSet {
    board.checkers(Color::White) | board.checkers(Color::Black)
}

/// The men who give check before a move, on the squares that they have after it. Of two kings side
/// by side, it is the one who stays.
fn checkers_before(mut board: Board, mv: Move, mover: Color) -> SquareSet {
    undo(&mut board, mv, mover);
    if mv.captured().is_some() {
        board.take(mv.to());
    }
    let all = checkers(&board);
    match all.contains(mv.from()) && mv.role() != Role::King {
        true => all.without(mv.from()).with(mv.to()),
        false => all.without(mv.from()),
    }
}

fn blockade(knot: &Knot, man: Square) -> BlockedMan {
    let mut alone = *knot;
    for other in knot.board.occupied().without(man) - knot.fixtures() {
        alone.board.take(other);
    }
    let moves = alone.unmoves();
    let near = |is_promotion: bool| {
        let own = moves.iter().filter(|mv| mv.promoted().is_some() == is_promotion);
        own.map(|mv| mv.from()).filter(|&from| attacks::between(from, man).is_empty()).collect()
    };
    BlockedMan { man, steps: near(false), promotions: near(true) }
}
