//! That a side has only a few last moves, or none, and why not the others that a reader sees.

use chess_core::retro::{Case, Exclusions};
use chess_core::{Color, Move, Role, SquareSet, attacks};
use itertools::Itertools;

use super::scene::Scene;
use super::words::{self, adjective, plural, series};
use super::{checks, moves, premises};

/// What is given and leaves out some moves, as an opening: `as Ke8 and Rh8 never moved, `.
pub fn conditions(scene: Scene, exclusions: &Exclusions) -> String {
    let Exclusions { double_step, pattern, rooted, forbidden, .. } = exclusions;
    let routes = series(moves::routes(forbidden, scene.letters), "or");
    let clauses = [
        double_step.map(|_| "to allow the capture en passant".to_string()),
        pattern.map(|it| format!("given that it was {}", moves::pattern(&it, scene.letters))),
        (!forbidden.is_empty()).then(|| format!("without {routes}")),
        (!rooted.is_empty()).then(|| format!("as {} never moved", scene.men(*rooted))),
    ];
    clauses.into_iter().flatten().map(|clause| clause + ", ").join("and ")
}

/// Sentences on the moves that would leave the wrong king in check, each with a space in front.
/// Other moves are told of the men who are `named`.
pub fn dismissal(scene: Scene, mover: Color, exclusions: &Exclusions, named: SquareSet) -> String {
    const MOST_DISMISSED: usize = 3;
    let king = scene.board().by_piece(Role::King.of(!mover));
    let touches = |mv: &Move| mv.role() == Role::King && attacks::king(mv.from()).intersects(king);
    let (by_king, others): (Vec<Move>, _) = exclusions.checking.iter().copied().partition(touches);
    let check = format!(
        "the {} king would have been in check already{}",
        adjective(!mover),
        unmasked(scene, mover, &others)
    );
    let sentence = |(moves, fault): (Vec<Move>, &str)| match moves::routes(&moves, scene.letters) {
        names if names.is_empty() => String::new(),
        names if names.len() > MOST_DISMISSED && fault == check => {
            let men: SquareSet = moves.iter().map(|mv| mv.to()).collect();
            let movers = series(words::names(scene.board(), men, scene.letters), "or");
            match men.intersects(named) {
                true => {
                    format!(" Another {} moves by {movers} will not do, as {fault}.", names.len())
                }
                false => format!(" No move by {movers} will do, as {fault}."),
            }
        }
        names => format!(" {} will not do, as {fault}.", series(names, "and")),
    };
    [(others, &check[..]), (by_king, "the kings would have stood side by side")]
        .map(sentence)
        .concat()
}

/// ` from Bh8`, if all these moves fail because that one man would check through the square they leave.
fn unmasked(scene: Scene, mover: Color, moves: &[Move]) -> String {
    let checkers = |mv: &Move| {
        let mut before = *scene.board();
        before.take(mv.to());
        before.put(mv.from(), mv.role().of(mover));
        // If he checks himself, that is the better reason: it holds for his captures too.
        Some(before.checkers(!mover)).filter(|men| !men.contains(mv.from()))
    };
    match moves.iter().map(checkers).all_equal_value() {
        Ok(Some(man)) if man.len() == 1 => format!(" from {}", scene.men(man)),
        _ => String::new(),
    }
}

/// That `mover` has no move to take back, or none that leaves the `checkers` giving check.
pub fn none(scene: Scene, mover: Color, checkers: SquareSet, exclusions: &Exclusions) -> String {
    if let Some(skipped) = exclusions.double_step {
        let (step, king) = (premises::double_steps(SquareSet::of(skipped)), adjective(!mover));
        return format!("before {step} the {king} king would be in check with {mover:?} to move.");
    }
    let claim = match checkers.len() {
        0 => format!("{mover:?} is in retro-stalemate, with no move to take back"),
        _ => {
            format!("no move of {mover:?}'s can have given {}", checks::check_from(scene, checkers))
        }
    };
    let dismissal = dismissal(scene, mover, exclusions, SquareSet::EMPTY);
    format!("{}{claim}.{dismissal}", conditions(scene, exclusions))
}

/// That the last moves of a case are all that `mover` has. Their refutations follow.
pub fn each_fails(scene: Scene, mover: Color, case: &Case) -> String {
    let tried = case.last_moves.iter().flat_map(|(moves, _)| moves).copied().collect_vec();
    let (listed, count) = (moves::listed(&tried, "or", scene.letters), moves::groups(&tried).len());
    let conditions = conditions(scene, &case.exclusions);
    let check = match scene.board().checkers(!mover) {
        SquareSet::EMPTY => String::new(),
        men => format!(", which gave {},", checks::check_from(scene, men)),
    };
    let only = match count {
        ..=moves::MOST_MOVES => {
            format!("{conditions}{mover:?}'s last move{check} can only be {listed}")
        }
        _ => format!("{conditions}{mover:?}'s last move{check} is one of {count} candidates"),
    };
    let named = tried.iter().map(|mv| mv.to()).collect();
    let others = Some(dismissal(scene, mover, &case.exclusions, named)).filter(|it| !it.is_empty());
    match (others, count) {
        (others, _) if case.last_moves.len() == 1 => {
            format!("{only}.{}", others.unwrap_or_default())
        }
        (None, 1) => format!("{only}, and that fails:"),
        (None, _) => format!("{only}, and each fails:"),
        (Some(others), 1) => format!("{only}.{others} The one candidate fails:"),
        (Some(others), 2) => format!("{only}.{others} Both candidates fail:"),
        (Some(others), _) => format!("{only}.{others} All {count} candidates fail:"),
    }
}

/// That no line of retractions both fits the given last moves and stands.
pub fn given(
    scene: Scene,
    mover: Color,
    case: &Case,
    (fitting, positions): (usize, usize),
) -> String {
    match positions {
        0 => {
            let conditions = conditions(scene, &case.exclusions);
            let dismissal = dismissal(scene, mover, &case.exclusions, SquareSet::EMPTY);
            format!("{conditions}{mover:?} has no last move.{dismissal}")
        }
        _ if !case.last_moves.is_empty() => each_fails(scene, mover, case),
        _ => format!(
            "no retro-play fits the given last moves: each fails within {} (all were tried).",
            plural(fitting + 1, "single move"),
        ),
    }
}
