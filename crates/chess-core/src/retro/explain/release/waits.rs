//! What one retraction of a game waits for.
//!
//! Each other man is put back where he has stood, or taken off, to see if that spoils the retraction.
//! Another game may do without him, so this tells only why this one goes as it does.

use itertools::Itertools;

use super::past::{PastMan, PastMove, arrival, is_special, man_on};
use crate::retro::explain::Kind;
use crate::retro::model::{Node, Problem, Reason, array};
use crate::retro::refute::Pruner;
use crate::retro::solve::{Backwards, caged};
use crate::retro::work::Halt;
use crate::{Board, Color, File, Move, Piece, Role, Square, SquareSet, attacks};

const STEPS_FOR_A_RULE: u64 = 200_000;

/// One retraction makes another possible. Both are counted from the diagram, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wait {
    /// The retraction that waits.
    pub at: usize,
    /// The one that it waits for. It comes first, unless it undoes a check that the other leaves.
    pub on: usize,
    /// The man whom that moves, or uncaptures just where he is needed.
    pub man: PastMan,
    /// What he is needed for.
    pub cause: Cause,
}

impl Wait {
    /// The file on which a pawn of a `line` waits for his opposite to go back past him.
    pub(super) fn closed_file(self, line: &[PastMove]) -> Option<File> {
        let (own, other) = (line[self.at].last, line[self.on].last);
        let are_pawns = [own, other].iter().all(|it| it.mv.role() == Role::Pawn);
        let (file, is_opposite) = (own.mv.from().file(), are_pawns && other.mover != own.mover);
        (is_opposite && other.mv.from().file() == file).then_some(file)
    }
}

/// Why a retraction waits for a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Where he stood, he was in its way.
    Blocked,
    /// Where he stood, he would give or get this check.
    Check(Exposure),
    /// He stops this check, on this square.
    Screen(Exposure, Square),
    /// Only his move can have given the check that it leaves.
    Uncheck,
    /// It is a pawn's, and the pawns would have no history if he still stood on this square.
    Shut(Square),
    /// It uncastles, and he is the rook.
    Rook,
}

/// A king who is exposed to a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exposure {
    /// Who would give it.
    pub checker: Piece,
    /// Where he stands.
    pub from: Square,
    /// Where the king stands.
    pub king: Square,
}

/// The retractions of a game, up to its release or a little further.
pub struct Line<'a> {
    pub game: &'a Backwards,
    pub moves: &'a [PastMove],
    /// For each node, the men who are not simply passing by: pawns, caged men and those at home.
    pub held: Vec<SquareSet>,
}

impl<'a> Line<'a> {
    pub fn new(game: &'a Backwards, moves: &'a [PastMove]) -> Line<'a> {
        let held = game.nodes[..=moves.len()].iter().map(|node| {
            caged(node) | node.board.by_role(Role::Pawn) | array::men_at_home(&node.board)
        });
        Line { game, moves, held: held.collect() }
    }

    /// All that the retraction `at` this place waits for, but for its own man.
    pub fn waits(&self, at: usize, pruner: &mut Pruner) -> Vec<Wait> {
        let others = (0..at).filter(|&on| self.moves[on].man != self.moves[at].man);
        let by_man = others.into_group_map_by(|&on| self.moves[on].man).into_values().sorted();
        let hindrances = by_man.filter_map(|own| self.hindrance(at, &own, pruner)).collect_vec();
        self.uncheck(at).into_iter().chain(self.helpers(at)).chain(hindrances).collect()
    }

    fn board(&self, retracted: usize) -> Board {
        self.game.nodes[retracted].board
    }

    /// The next retraction, if it is the only one that undoes a check, or does so by a screen.
    fn uncheck(&self, at: usize) -> Option<Wait> {
        let (on, next) = (at + 1, self.moves.get(at + 1)?);
        let (check, mv) = (checks(&self.board(on)).next()?, next.last.mv);
        let is_plain = next.only_check.len() < 2 && !is_special(mv);
        let cause = match attacks::between(check.king, check.from).contains(mv.from()) {
            true if is_plain && mv.to() != check.from => Cause::Screen(check, mv.from()),
            _ if next.only_check.is_empty() => return None,
            _ => Cause::Uncheck,
        };
        Some(Wait { at, on, man: next.man, cause })
    }

    /// The men who have come to be its screens, or its rook.
    fn helpers(&self, at: usize) -> impl Iterator<Item = Wait> {
        let (mv, retracted) = (self.moves[at].last.mv, &self.moves[..at]);
        let stopped = |mut board: Board, square| {
            let given = checks(&board).collect_vec();
            board.take(square);
            checks(&board).find(|it| !given.contains(it))
        };
        let screens = self.board(at + 1).occupied().without(mv.from()).into_iter();
        let screens = screens.filter_map(move |square| {
            let check = stopped(self.board(at + 1), square)?;
            let is_new = stopped(self.board(at), square).is_none();
            is_new.then_some((square, Cause::Screen(check, square)))
        });
        let rook = if let Move::Castle(it) = mv { Some((it.rook_to(), Cause::Rook)) } else { None };
        screens.chain(rook).filter_map(move |(square, cause)| {
            Some(Wait {
                at,
                on: arrival(square, retracted)?,
                man: man_on(square, retracted),
                cause,
            })
        })
    }

    /// The last of a man's `own` retractions before which he would spoil the one `at` this place.
    fn hindrance(&self, at: usize, own: &[usize], pruner: &mut Pruner) -> Option<Wait> {
        let (mv, now) = (self.moves[at].last.mv, self.moves[*own.last()?].last.mv.from());
        let left = |on: usize| self.moves[on].last.mv.to();
        let put_back = |on: usize, retracted: usize| {
            let mut board = self.board(retracted);
            board.take(now);
            let is_his_victim = arrival(left(on), &self.moves[..retracted]) == Some(on);
            let other = board.put(left(on), self.board(on).piece_at(left(on))?);
            (other.is_none() || is_his_victim).then_some(board)
        };
        // Had he stayed, those whom he has uncaptured since would not be there.
        let is_victim = |man: PastMan, on: usize| matches!(man, PastMan::Uncaptured(by) if by >= on && own.contains(&by));
        let on_the_board = |&on: &usize| {
            if is_victim(self.moves[at].man, on) {
                return None;
            }
            if attacks::between(mv.from(), mv.to()).with(mv.from()).contains(left(on)) {
                return Some((on, Cause::Blocked));
            }
            let given = checks(&put_back(on, at)?).collect_vec();
            let is_new = |it: &Exposure| {
                [it.from, it.king].contains(&left(on))
                    && !given.contains(it)
                    && (it.from == left(on) || !is_victim(man_on(it.from, &self.moves[..=at]), on))
            };
            Some((on, Cause::Check(checks(&put_back(on, at + 1)?).find(is_new)?)))
        };
        let stays =
            own.iter().rev().filter(|&&on| on == own[0] || self.held[on].contains(left(on)));
        let plain = { stays }.find_map(on_the_board);

        // He cannot be put back past an uncapture, whose victim has stayed on the board.
        let quiet = own.iter().rev().take_while(|&&on| self.moves[on].last.mv.captured().is_none());
        let quiet = quiet.filter(|_| mv.role() == Role::Pawn);
        let quiet = quiet.filter_map(|&on| Some((on, put_back(on, at + 1)?))).collect_vec();
        let shut =
            quiet.into_iter().rev().take_while(|it| is_shut(it.1, pruner) == Some(true)).last();
        let shut = shut
            .filter(|it| put_back(it.0, at).is_none_or(|it| is_shut(it, pruner) == Some(false)));
        let shut = shut.map(|(on, _)| match plain {
            Some((later, Cause::Blocked)) if later > on => (later, Cause::Shut(left(on))),
            _ => (on, Cause::Shut(left(on))),
        });
        let (on, cause) = shut.or(plain)?;
        Some(Wait { at, on, man: self.moves[on].man, cause })
    }
}

pub fn checks(board: &Board) -> impl Iterator<Item = Exposure> + use<> {
    let board = *board;
    Color::ALL.into_iter().flat_map(move |color| {
        board.checkers(color).into_iter().filter_map(move |from| {
            Some(Exposure { checker: board.piece_at(from)?, from, king: board.king(color)? })
        })
    })
}

/// What the rules that take no move back hold against a node.
pub fn refutation(node: &Node, pruner: &mut Pruner) -> Option<Reason> {
    let Err(Halt::Refuted(reason)) = pruner.test_deeply(node, STEPS_FOR_A_RULE) else {
        return None;
    };
    Some(reason)
}

/// Whether they find no way there for the pawns, or past them for the officers. That holds for both
/// turns. `None` if each fails before they get to the pawns.
fn is_shut(board: Board, pruner: &mut Pruner) -> Option<bool> {
    let problem = Problem::new(board, SquareSet::EMPTY).ok()?;
    let is_shut = |turn| match refutation(&Node::new(&problem, turn), pruner) {
        Some(it) => Kind::of(&it).is_about_the_past().then_some(Kind::of(&it) <= Kind::Doors),
        None => Some(false),
    };
    problem.turns().filter_map(is_shut).max()
}
