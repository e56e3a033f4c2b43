//! Plain ways to look at a diagram, which owe nothing to the engine.

use chess_core::retro::Problem;
use chess_core::{
    Board, Castling, CastlingRights, Color, Move, Piece, Position, Rank, Role, Square, SquareSet,
    attacks,
};
use itertools::Itertools;

pub fn within(some: SquareSet, all: SquareSet) -> bool {
    (some - all).is_empty()
}

/// The men who are known to be a side's.
pub fn men_of(problem: &Problem, color: Color) -> SquareSet {
    problem.board().by_color(color) - problem.unknown()
}

pub fn pawns_of(problem: &Problem, color: Color) -> SquareSet {
    men_of(problem, color) & problem.board().by_role(Role::Pawn)
}

/// How many men a side has lost, at most.
pub fn lost(problem: &Problem, color: Color) -> usize {
    16 - men_of(problem, color).len()
}

pub fn man(problem: &Problem, square: Square) -> Piece {
    problem.board().piece_at(square).unwrap()
}

/// The squares whose men may be those who started there.
pub fn at_home(problem: &Problem) -> SquareSet {
    let is_there = |&(home, man): &(Square, Piece)| {
        problem.board().by_role(man.role()).contains(home)
            && problem.color_at(home) != Some(!man.color())
    };
    Board::initial().men_on(SquareSet::ALL).filter(is_there).map(|it| it.0).collect()
}

pub fn shade(square: Square) -> SquareSet {
    if square.is_light() { SquareSet::LIGHT } else { !SquareSet::LIGHT }
}

/// Where the man on `square` started, if he is original.
pub fn homes(square: Square, man: Piece) -> SquareSet {
    let squares = if man.role() == Role::Bishop { shade(square) } else { SquareSet::ALL };
    Board::initial().by_piece(man) & squares
}

/// How many of these `men` are officers beyond those that so many `sides` start with.
pub fn surplus(board: &Board, men: SquareSet, sides: usize) -> usize {
    let officers = board.men_on(men - board.by_role(Role::Pawn));
    let kinds = officers.map(|(square, man)| homes(square, man.role().of(Color::White)));
    kinds.counts().into_iter().map(|(homes, count)| count.saturating_sub(sides * homes.len())).sum()
}

/// Where a man gets to from the `starts`, by the single steps that are `open`.
pub fn reach(man: Piece, starts: SquareSet, open: impl Fn(Square, Square) -> bool) -> SquareSet {
    let (mut seen, mut stack) = (starts, Vec::from_iter(starts));
    while let Some(from) = stack.pop() {
        for to in attacks::of(man, from, SquareSet::ALL) - seen {
            if open(from, to) {
                seen = seen.with(to);
                stack.push(to);
            }
        }
    }
    seen
}

/// The board before a move, without its victim.
pub fn moved_back(mut board: Board, mv: Move) -> Board {
    let color = board.take(mv.to()).unwrap().color();
    board.put(mv.from(), mv.role().of(color));
    board
}

/// The squares of some moves, whatever they take.
pub fn routes<'a>(moves: impl IntoIterator<Item = &'a Move>) -> Vec<(Square, Square)> {
    moves.into_iter().map(|mv| (mv.from(), mv.to())).sorted().dedup().collect()
}

pub fn play(start: Position, moves: impl IntoIterator<Item = Move>) -> Option<Position> {
    moves.into_iter().try_fold(start, |position, mv| position.play(mv))
}

pub fn end(game: &[Move]) -> Position {
    play(Position::initial(), game.iter().copied()).unwrap()
}

/// The board after some moves, newest first, if they can be played from `start`.
pub fn replay(start: &Problem, moves: &[Move]) -> Option<Board> {
    let skipped = moves.last().filter(|mv| matches!(mv, Move::EnPassant { .. })).map(|mv| mv.to());
    let start = position(*start.board(), start.turn()?, skipped)?;
    play(start, moves.iter().rev().copied()).map(|end| *end.board())
}

/// With every castling right that the board allows.
fn position(board: Board, turn: Color, skipped: Option<Square>) -> Option<Position> {
    let fits = |&right: &Castling| {
        Position::new(board, turn, CastlingRights::NONE.with(right), None).is_ok()
    };
    Position::new(board, turn, Castling::ALL.into_iter().filter(fits).collect(), skipped).ok()
}

/// The moves of `mover` that lead to a board, found by playing them.
pub fn last_moves(board: &Board, mover: Color) -> Vec<Move> {
    let mut starts = Vec::new();
    for (to, man) in board.men_on(board.by_color(mover)) {
        let was_pawn = (to.rank().relative_to(mover) == Rank::Eighth).then_some(Role::Pawn);
        let lines = attacks::king(to) | attacks::of(man, to, board.occupied());
        let near = lines | to.offset(0, -2 * mover.forward()).into_iter().collect();
        let roles = [man.role()].into_iter().chain(was_pawn);
        for (role, from) in roles.cartesian_product(near - board.occupied()) {
            let mut before = *board;
            before.take(to);
            before.put(from, role.of(mover));
            starts.push((before, None));
            let passed = to.offset(0, -mover.forward()).filter(|_| role == Role::Pawn);
            let victims = Role::ALL[..5].iter().map(|&victim| (to, victim, None));
            for (square, victim, skipped) in
                victims.chain(passed.map(|it| (it, Role::Pawn, Some(to))))
            {
                let mut before = before;
                if before.put(square, victim.of(!mover)).is_none() {
                    starts.push((before, skipped));
                }
            }
        }
    }
    for right in Castling::ALL.into_iter().filter(|right| right.color() == mover) {
        let mut before = *board;
        if let (Some(king), Some(rook)) =
            (before.take(right.king_to()), before.take(right.rook_to()))
        {
            before.put(right.king_from(), king);
            before.put(right.rook_from(), rook);
            starts.push((before, None));
        }
    }
    starts.retain(|(before, _)| before.by_color(!mover).len() <= 16);
    let starts =
        starts.into_iter().filter_map(|(before, skipped)| position(before, mover, skipped));
    let moves = starts.flat_map(|start| {
        let leads_here = move |&mv: &Move| start.play(mv).is_some_and(|it| it.board() == board);
        start.legal_moves().into_iter().filter(leads_here)
    });
    moves.unique().collect()
}
