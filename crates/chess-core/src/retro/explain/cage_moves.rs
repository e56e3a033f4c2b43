//! What the men of a cage can do while no pawn goes back, and what keeps them from doing more.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{BlockedMan, Cage, only};
use crate::retro::model::{array, undo};
use crate::retro::refute::{Cluster, arrangements};
use crate::retro::work::Halt;
use crate::{Board, Color, Move, Piece, Role, Square, SquareSet, attacks};

/// With more, the men have too much room for a list of their squares to help.
const MOST_ARRANGEMENTS: usize = 2_000;

pub(super) struct CageMoves {
    /// Each arrangement that the kings and officers get to, the given one first.
    clusters: Vec<Cluster>,
    /// For each exit, the retractions that end with it, newest first, and the cluster before them.
    pub exits: Vec<(Vec<Move>, Cluster)>,
}

impl CageMoves {
    /// The trace of the cage rule's search, with all men watched and no exit followed. `None` if
    /// the men need no exit, or have much room.
    pub fn of(start: Cluster) -> Option<CageMoves> {
        let mut lines = FxHashMap::from_iter([(start.key(), Vec::new())]);
        let mut exits: Vec<(Vec<Move>, Cluster)> = Vec::new();
        let found = arrangements(&start, MOST_ARRANGEMENTS, |after, mv, before| {
            let line = [&lines[&after][..], &[mv]].concat();
            if is_exit(mv) {
                let is_new = exits.iter().all(|(it, _)| it.last() != Some(&mv));
                exits.extend(is_new.then_some((line, before)));
                return Ok(None);
            }
            lines.entry(before.key()).or_insert(line);
            Ok((!is_check_from_nowhere(&before)).then_some(before))
        });
        let Err(Halt::Refuted(all)) = found else { return None };
        Some(CageMoves { clusters: all.into_iter().map(Cluster::from).collect(), exits })
    }

    /// As in [`Cage::ranges`].
    pub fn ranges(&self) -> Vec<(SquareSet, SquareSet)> {
        let range = |man: Piece| (self.start().board.by_piece(man), self.squares_of(man));
        Piece::ALL.into_iter().rev().map(range).filter(|(men, all)| men != all).collect()
    }

    pub fn cage(&self) -> Cage {
        let start = self.start();
        let exits = self.exits.iter().filter_map(|(moves, _)| moves.last().copied()).collect_vec();
        let (mut illegal, mut guards, mut unblocked) =
            (Vec::new(), SquareSet::EMPTY, SquareSet::EMPTY);
        for cluster in &self.clusters {
            for mv in cluster.unmoves() {
                unblocked = unblocked.with(mv.to());
                let Some(man) = cluster.board.piece_at(mv.to()) else { continue };
                let is_open = match is_exit(mv) {
                    true => exits.contains(&mv),
                    false => self.squares_of(man).contains(mv.from()),
                };
                if !is_open {
                    guards |= match checkers_before(cluster.board, mv, man.color()) {
                        SquareSet::EMPTY => checkers(&cluster.board),
                        before => before,
                    };
                    illegal.push((man, mv));
                }
            }
        }
        let illegal = illegal.into_iter().unique_by(|&(man, mv)| (man, mv.role(), mv.from()));
        let stays =
            |&man: &Square| self.clusters.iter().map(|it| it.board.piece_at(man)).all_equal();
        let still: SquareSet = start.board.occupied().into_iter().filter(stays).collect();
        let blocked = still - unblocked - array::men_at_home(&start.board);
        Cage {
            men: start.displaced(),
            walls: start.board.occupied() - start.displaced(),
            ranges: self.ranges(),
            exits,
            illegal: illegal.map(|(_, mv)| mv).collect(),
            guards: if (guards - still).is_empty() { guards } else { SquareSet::EMPTY },
            blocked: blocked.into_iter().map(|man| blocked_man(start, man)).collect(),
        }
    }

    fn start(&self) -> &Cluster {
        &self.clusters[0]
    }

    fn squares_of(&self, man: Piece) -> SquareSet {
        self.clusters.iter().flat_map(|cluster| cluster.board.by_piece(man)).collect()
    }
}

/// An *exit* is a way to open a cage: a pawn's move, a promotion or a castling that is taken back.
fn is_exit(mv: Move) -> bool {
    mv.role() == Role::Pawn || matches!(mv, Move::Castle(_))
}

/// A cluster lets a king step back into a check, and finds only then that no move gives it.
fn is_check_from_nowhere(cluster: &Cluster) -> bool {
    !checkers(&cluster.board).is_empty() && cluster.retractions().next().is_none()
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

fn blocked_man(cluster: &Cluster, man: Square) -> BlockedMan {
    let moves =
        Cluster { board: only(cluster.board, cluster.unmoved().with(man)), ..*cluster }.unmoves();
    let near = |is_promotion: bool| {
        let own = moves.iter().filter(|mv| mv.promoted().is_some() == is_promotion);
        own.map(|mv| mv.from()).filter(|&from| attacks::between(from, man).is_empty()).collect()
    };
    BlockedMan { man, steps: near(false), promotions: near(true) }
}
