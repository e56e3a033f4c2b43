//! A few more moves that make one proof game into another: they change only a castling right, the
//! turn, or the square of one man.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use crate::retro::model::Game;
use crate::{Board, Castling, CastlingRights, Color, Move, Position, Role, Square, SquareSet};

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

/// The square of the one man who stands elsewhere on `target`, if that is all the difference and he
/// is of a kind that can walk there.
pub(super) fn misplaced(board: &Board, target: &Board) -> Option<Square> {
    let (left, reached) =
        (board.occupied() - target.occupied(), target.occupied() - board.occupied());
    let (from, to) = (left.first().filter(|_| left.len() == 1)?, reached.first()?);
    let mut moved = *board;
    let man = moved.take(from)?;
    moved.put(to, man);
    let may_walk = match man.role() {
        Role::Bishop => from.is_light() == to.is_light(),
        Role::Pawn => from.file() == to.file() && (from < to) == (man.color() == Color::White),
        _ => true,
    };
    (may_walk && moved == *target).then_some(from)
}

/// This game with a walk of the man on `from`, so that it ends in a position that `is_goal`. The walk
/// comes before its `ending`, so many last moves, and before the checks with which it ends.
pub(super) fn with_earlier_walk(
    game: &Game,
    ending: usize,
    from: Square,
    rooted: SquareSet,
    is_goal: impl Fn(&Position) -> bool,
) -> Option<Game> {
    if ending == 0 && !game.end().is_check() {
        let longer = with_walk(game, from, rooted, is_goal)?;
        return alive_by_return(&longer, game).or(Some(longer));
    }
    let cut = |length: usize| Game::replay(game.moves()[..length].to_vec());
    let lengths = (0..=game.moves().len().checked_sub(ending.max(1))?).rev();
    let may_pause = |opening: &Game| {
        let next = game.moves()[opening.moves().len()];
        !opening.end().is_check() && !matches!(next, Move::EnPassant { .. })
    };
    let opening = lengths.filter_map(cut).find(may_pause)?;
    let (ending, turn) = (&game.moves()[opening.moves().len()..], opening.end().turn());
    // Whether the ending is still legal shows once it is replayed.
    let leads_on = |end: &Position| {
        end.turn() == turn && is_goal(&ending.iter().fold(*end, |it, &mv| it.after(mv)))
    };
    let longer = with_walk(&opening, from, rooted, leads_on)?.continued(ending)?;
    game.alive().and_then(|line| longer.with_alive(line.to_vec())).or(Some(longer))
}

/// This game and a walk of the man on `from`, while an opponent goes out and back, until it ends in
/// a position that `is_goal`. The `rooted` men stay at home.
fn with_walk(
    game: &Game,
    from: Square,
    rooted: SquareSet,
    is_goal: impl Fn(&Position) -> bool,
) -> Option<Game> {
    let start = *game.end();
    let walker = start.board().piece_at(from)?.color();
    // Whose turn it is, where the man is, and the waiting move to undo; with that position, and the
    // place of the one before it and the move from there.
    let mut seen = IndexMap::<_, _, FxBuildHasher>::default();
    seen.insert((start.turn(), from, None), (start, None));
    let mut next = 0;
    while let Some((&(turn, man, waiting), &(position, _))) = seen.get_index(next) {
        let is_step =
            |mv: &Move| mv.from() == man && matches!(mv, Move::Normal { captured: None, .. });
        let choices: Vec<Move> = match waiting {
            _ if turn == walker => position.legal_moves().into_iter().filter(is_step).collect(),
            Some(out) => quiet_moves(&position, rooted).filter(|&mv| mv == reversed(out)).collect(),
            None => quiet_moves(&position, rooted).take(WAITING_MOVES).collect(),
        };
        for mv in choices {
            let (man, waiting) =
                if turn == walker { (mv.to(), waiting) } else { (man, waiting.xor(Some(mv))) };
            if let Entry::Vacant(new) = seen.entry((!turn, man, waiting))
                && is_goal(&new.insert((position.after(mv), Some((next, mv)))).0)
            {
                let links = std::iter::successors(Some((next, mv)), |&(at, _)| seen[at].1);
                let mut moves: Vec<Move> = links.map(|(_, mv)| mv).collect();
                moves.reverse();
                return game.continued(&moves);
            }
        }
        next += 1;
    }
    None
}

/// A game that goes on from a `shorter` one by a walk, shown to be alive by the walk back and the
/// mate that can follow there. That takes a third of the time of a search for a mate.
fn alive_by_return(game: &Game, shorter: &Game) -> Option<Game> {
    let (home, (first, mate)) = (shorter.end(), shorter.alive()?.split_first()?);
    let man = misplaced(game.end().board(), home.board())?;
    let is_home = |end: &Position| (end.board(), end.turn()) == (home.board(), home.turn());
    (shorter.moves().last() == Some(first)).then_some(())?;
    let back = with_walk(game, man, SquareSet::EMPTY, is_home)?;
    game.with_alive([&back.moves()[game.moves().len() - 1..], mate].concat())
}

/// The legal moves that can be undone by another, of men who are not `fixed`.
fn quiet_moves(position: &Position, fixed: SquareSet) -> impl Iterator<Item = Move> + use<> {
    position.legal_moves().into_iter().filter(move |mv| {
        matches!(mv, Move::Normal { role, captured: None, .. } if *role != Role::Pawn)
            && !fixed.contains(mv.from())
    })
}

fn reversed(mv: Move) -> Move {
    Move::Normal { role: mv.role(), from: mv.to(), to: mv.from(), captured: None }
}
