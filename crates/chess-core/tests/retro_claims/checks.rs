//! Checks, mates and dead positions.

use chess_core::retro::{Argument, Case, Conclusion, Death, EnPassant, Problem, Reason, Step};
use chess_core::{Board, Color, Move, Position, Role, Square, SquareSet, attacks};
use itertools::Itertools;

use crate::plain::{self, man, men_of, within};
use crate::{CaseClaim, Known, StepClaim, each};

pub const OF_CASES: &[CaseClaim] = claims![
    wrong_king_is_checked,
    both_kings_are_checked,
    no_move_gives_the_checks,
    no_mate_follows,
    a_mate_follows
];
pub const OF_STEPS: &[StepClaim] = claims![checks_clash, only_these_moves_check];

/// Whether a man of this color would attack a king who may be of the other.
fn would_check(problem: &Problem, square: Square, color: Color) -> bool {
    let kings = problem.board().by_role(Role::King) - men_of(problem, color);
    let man = man(problem, square).role().of(color);
    attacks::of(man, square, problem.board().occupied()).intersects(kings)
}

/// Whether men of known color check the king of `color`.
fn check(problem: &Problem, men: SquareSet, color: Color) -> bool {
    !men.is_empty()
        && within(men, men_of(problem, !color))
        && men.into_iter().all(|man| would_check(problem, man, !color))
}

fn wrong_king_is_checked(case: &Case) -> Option<bool> {
    let Reason::OppositeCheck { color, checkers, .. } = case.reason else { return None };
    Some(check(&case.supposed, checkers, color) && case.supposed.turn() == Some(!color))
}

fn both_kings_are_checked(case: &Case) -> Option<bool> {
    let Reason::BothInCheck { checkers, .. } = case.reason else { return None };
    each(Color::ALL.map(|color| check(&case.supposed, checkers[color], color)))
}

fn no_move_gives_the_checks(Case { supposed, reason, .. }: &Case) -> Option<bool> {
    let Reason::ImpossibleCheck { color, checkers, .. } = *reason else { return None };
    let has_none =
        !supposed.unknown().is_empty() || plain::last_moves(supposed.board(), !color).is_empty();
    Some(check(supposed, checkers, color) && checkers.len() >= 2 && has_none)
}

/// The named men check in any color, and so would each man whom the step colors, in the other.
fn checks_clash(step: &Step, _: &Known) -> Option<bool> {
    let Argument::Checks(checkers) = step.argument else { return None };
    let men = if let Conclusion::Colors(men) = step.conclusion { men } else { Board::EMPTY };
    let (supposed, further) = (step.opposite(), men.occupied() - men.by_role(Role::King));
    let is_sure = |man| {
        let mut colors = Color::ALL.into_iter().filter(|&it| supposed.color_at(man) != Some(!it));
        colors.all(|color| would_check(&supposed, man, color))
    };
    Some((checkers | further).into_iter().all(is_sure) && (checkers | further).len() >= 2)
}

fn only_these_moves_check(step: &Step, known: &Known) -> Option<bool> {
    let Argument::LastCheck { checkers, mover, ref moves, .. } = step.argument else { return None };
    each(known.boards.iter().map(|board| {
        let played = plain::routes(&plain::last_moves(board, mover));
        within(checkers, board.checkers(!mover))
            && !played.is_empty()
            && played.iter().all(|route| plain::routes(moves).contains(route))
    }))
}

/// The words in front of a step's first colon, such as `Double check by promotion`.
pub fn idea_names_the_moves(step: &Step, text: &str) -> Option<bool> {
    let (moves, checkers) = match &step.argument {
        Argument::LastCheck { moves, checkers, .. } => (moves, *checkers),
        Argument::Retractions(it) => (&it.kept, it.checkers),
        _ => return None,
    };
    let idea = text
        .split(": ")
        .find(|it| !it.starts_with("In "))
        .filter(|it| !it.contains('.'))?
        .to_lowercase();
    each(moves.iter().flat_map(|mv| {
        let is_castling = matches!(mv, Move::Castle(_));
        let meanings = [
            ("double", checkers.len() == 2),
            ("discovered", checkers.len() == 1 && !checkers.contains(mv.to()) && !is_castling),
            ("promotion", mv.promoted().is_some()),
            ("passant", matches!(mv, Move::EnPassant { .. })),
            ("castling", is_castling),
            ("tempo", mv.role() == Role::Pawn && mv.captured().is_none()),
        ];
        meanings.into_iter().filter(|(word, _)| idea.contains(word)).map(|(_, holds)| holds)
    }))
}

/// With the rights that are known to be held.
fn position(problem: &Problem) -> Option<Position> {
    let skipped =
        if let EnPassant::DoubleStep(it) = problem.en_passant() { Some(it) } else { None };
    Position::new(*problem.board(), problem.turn()?, problem.held_rights(), skipped).ok()
}

fn no_mate_follows(case: &Case) -> Option<bool> {
    let Reason::Dead { death, .. } = &case.reason else { return None };
    Some(is_dead(&position(&case.supposed)?, death))
}

fn is_dead(position: &Position, death: &Death) -> bool {
    let (board, moves) = (position.board(), position.legal_moves());
    let men = board.occupied() - board.by_role(Role::King);
    match death {
        Death::Stalemate => moves.is_empty() && !position.is_check(),
        Death::Material if men == board.by_role(Role::Knight) => men.len() <= 1,
        Death::Material => {
            men == board.by_role(Role::Bishop) && men.into_iter().map(Square::is_light).all_equal()
        }
        Death::Play(play) => {
            let is_told = |&mv| {
                play.iter().any(|it| it.0 == mv && is_dead(&position.play(mv).unwrap(), &it.1))
            };
            !moves.is_empty() && moves.iter().all(is_told)
        }
        // `retro_dead.rs` compares the others with another solver.
        _ => !position.is_checkmate(),
    }
}

fn a_mate_follows(case: &Case) -> Option<bool> {
    let Reason::Alive { line, .. } = &case.reason else { return None };
    Some(
        plain::play(position(&case.supposed)?, line.iter().copied())
            .is_some_and(|end| end.is_checkmate()),
    )
}
