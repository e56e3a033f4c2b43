//! A few more moves that make one proof game into another: they change only a castling right or the
//! turn, or move and capture a few men.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::retro::model::Game;
use crate::{
    Board, Castling, CastlingRights, Color, Move, Piece, Position, Role, Square, SquareSet, attacks,
};

/// How many moves are tried for a side that only waits: one is as good as another.
const WAITING_MOVES: usize = 3;

/// This game without the castling rights that are not among `rights`. The `rooted` men stay at
/// home, and the `ending`, so many last moves, stays as it is.
pub(super) fn keeping_only(
    mut game: Game,
    rights: CastlingRights,
    rooted: SquareSet,
    ending: usize,
) -> Option<Game> {
    while let Some(right) = game.end().castling().iter().find(|&right| !rights.contains(right)) {
        game = forfeit(&game, right, rooted, ending)?;
    }
    Some(game)
}

/// Has the rook or the king step aside and back at the first chance, once a knight or any other
/// neighbour has made room.
fn forfeit(game: &Game, right: Castling, rooted: SquareSet, ending: usize) -> Option<Game> {
    let moves = game.moves();
    let mut position = Position::initial();
    for ply in 0..=moves.len().saturating_sub(ending.max(1)) {
        // Before the last move, a detour leaves en passant as it is.
        let (early, late) = moves.split_at(ply);
        let longer = |detour: &[Move]| Game::replay([early, detour, late].concat());
        let mut detours = Detours { right, rooted, moves: Vec::new(), accept: &longer };
        if let Some(game) = detours.search(&position) {
            return Some(game);
        }
        position = position.after(*moves.get(ply)?);
    }
    None
}

struct Detours<'a> {
    right: Castling,
    rooted: SquareSet,
    /// The way out. The way back is the same, with each side's moves in reverse order.
    moves: Vec<Move>,
    accept: &'a dyn Fn(&[Move]) -> Option<Game>,
}

impl Detours<'_> {
    fn search(&mut self, position: &Position) -> Option<Game> {
        /// Two moves a side: one to make room, and one by the rook or the king.
        const LONGEST: usize = 4;
        if self.moves.len().is_multiple_of(2) && !position.castling().contains(self.right) {
            let back = self.moves.chunks(2).rev().flatten().map(|&mv| reversed(mv));
            return (self.accept)(&self.moves.iter().copied().chain(back).collect::<Vec<_>>());
        }
        let homes = self.right.homes();
        let is_own = position.turn() == self.right.color();
        let other_homes = position.castling().iter().filter(|&right| right != self.right);
        let fixed = other_homes.fold(self.rooted, |men, right| men.with(right.rook_from()));
        let neighbours = homes.shifted(-1, 0) | homes.shifted(1, 0);
        let is_useful = |mv: &Move| match self.moves.len() {
            _ if !is_own => true,
            0 | 1 => (homes | neighbours).contains(mv.from()),
            _ => homes.contains(mv.from()),
        };
        let most = if is_own { usize::MAX } else { WAITING_MOVES };
        let moves: Vec<Move> = quiet_moves(position, fixed).filter(is_useful).take(most).collect();
        for mv in moves.into_iter().filter(|_| self.moves.len() < LONGEST).collect::<Vec<_>>() {
            self.moves.push(mv);
            let found = self.search(&position.after(mv));
            self.moves.pop();
            if found.is_some() {
                return found;
            }
        }
        None
    }
}

/// This game and five more single moves, after which the other side is to move: one man goes round
/// a triangle while an opponent goes out and back. The `rooted` men stay at home.
pub(super) fn with_other_turn(game: &Game, rooted: SquareSet) -> Option<Game> {
    let start = game.end();
    let triangle = |first: Move| {
        let after_first = start.after(first);
        quiet_moves(&after_first, rooted).take(WAITING_MOVES).find_map(|wait| {
            let after_wait = after_first.after(wait);
            let seconds = quiet_moves(&after_wait, !SquareSet::of(first.to()));
            seconds.filter(|second| second.to() != first.from()).find_map(|second| {
                let (role, from, to) = (first.role(), second.to(), first.from());
                let third = Move::Normal { role, from, to, captured: None };
                after_wait.after(second).play(reversed(wait))?.play(third)?;
                Some([first, wait, second, reversed(wait), third])
            })
        })
    };
    let five =
        quiet_moves(start, rooted).filter(|mv| mv.role() != Role::Knight).find_map(triangle)?;
    game.continued(&five)
}

/// What is left to do on a board to make it into a target.
pub(super) struct Difference {
    /// The men who have to be captured.
    surplus: SquareSet,
    /// From where to where each other man has to go.
    walks: Vec<(Square, Square)>,
}

impl Difference {
    /// `None` if the `board` lacks a man who can walk to one of the `target`'s.
    pub fn between(board: &Board, target: &Board) -> Option<Difference> {
        let changed = Role::ALL.into_iter().map(|role| board.by_role(role) ^ target.by_role(role));
        let recolored = board.by_color(Color::White) ^ target.by_color(Color::White);
        let changed = changed.fold(recolored, |all, squares| all | squares);
        let (mut surplus, mut walks) = (changed & board.occupied(), Vec::new());
        for (to, man) in target.men_on(changed) {
            let may_walk = |from: &Square| match man.role() {
                Role::Bishop => from.is_light() == to.is_light(),
                Role::Pawn => {
                    from.file() == to.file() && (*from < to) == (man.color() == Color::White)
                }
                _ => true,
            };
            let from = (surplus & board.by_piece(man)).into_iter().find(may_walk)?;
            surplus = surplus.without(from);
            walks.push((from, to));
        }
        Some(Difference { surplus, walks })
    }

    /// In walks. Whoever captures has to come back.
    pub fn size(&self) -> usize {
        2 * self.surplus.len() + self.walks.len()
    }
}

/// This game, and the walks of one man after the other until the board is the `target`. The `rooted`
/// men stay at home. Nobody gives check on the way, so nobody has to parry.
pub(super) fn with_walks(game: &Game, target: &Board, rooted: SquareSet) -> Option<Game> {
    let board = game.end().board();
    if board == target {
        return Some(game.clone());
    }
    let Difference { surplus, walks } = Difference::between(board, target)?;
    let captures = board.men_on(surplus).flat_map(|(to, victim)| {
        let men = board.by_color(!victim.color()) - board.by_role(Role::Pawn) - rooted;
        men.into_iter().map(move |from| (from, to))
    });
    let walks = walks.into_iter().filter(|&(_, to)| !board.occupied().contains(to));
    let walk = |(from, to)| with_walk(game, &path(board, from, to)?, rooted);
    with_walks(&captures.chain(walks).find_map(walk)?, target, rooted)
}

/// The fewest moves by which one man gets `to` a square, with no check to either king.
fn path(board: &Board, from: Square, to: Square) -> Option<Vec<Move>> {
    let mut others = *board;
    let man = others.take(from)?;
    let is_calm = |&square: &Square| {
        let mut board = others;
        board.put(square, man);
        Color::ALL.into_iter().all(|color| board.checkers(color).is_empty())
    };
    let (mut paths, mut met) =
        (VecDeque::from([Vec::new()]), others.occupied().without(to).with(from));
    while let Some(path) = paths.pop_front().filter(|_| is_calm(&to)) {
        let from = path.last().map_or(from, |mv: &Move| mv.to());
        let steps = match man.role() {
            Role::Pawn => SquareSet::of(from).shifted(0, man.color().forward()),
            _ => attacks::of(man, from, others.occupied()),
        };
        let on_to = |to| {
            let captured = others.piece_at(to).map(Piece::role);
            [&path[..], &[Move::Normal { role: man.role(), from, to, captured }]].concat()
        };
        if steps.contains(to) {
            return Some(on_to(to));
        }
        paths.extend((steps - met).into_iter().filter(is_calm).map(on_to));
        met |= steps;
    }
    None
}

/// This game and the moves of one man, while an opponent goes out and back.
fn with_walk(game: &Game, path: &[Move], rooted: SquareSet) -> Option<Game> {
    let start = game.end();
    let is_first = start.board().by_color(start.turn()).contains(path.first()?.from());
    let (first, rest) = path.split_at(usize::from(is_first));
    let game = game.continued(first)?;
    if rest.is_empty() {
        return Some(game);
    }
    quiet_moves(game.end(), rooted).find_map(|out| {
        let waits = [out, reversed(out)].into_iter().cycle().take(rest.len().next_multiple_of(2));
        game.continued(&waits.interleave(rest.iter().copied()).collect_vec())
    })
}

/// The legal moves that can be undone by another, of men who are not `fixed`.
fn quiet_moves(position: &Position, fixed: SquareSet) -> impl Iterator<Item = Move> + use<> {
    let men = !(fixed | position.board().by_role(Role::Pawn));
    let moves = position.legal_moves_of(men).into_iter();
    moves.filter(|mv| matches!(mv, Move::Normal { captured: None, .. }))
}

fn reversed(mv: Move) -> Move {
    Move::Normal { role: mv.role(), from: mv.to(), to: mv.from(), captured: None }
}
