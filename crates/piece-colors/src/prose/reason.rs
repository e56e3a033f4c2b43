//! A reason in words. While colors are unknown its counts are bounds, and the words say so.

use chess_core::retro::{Case, MoveCount, Obstacle, Reason};
use chess_core::{ByColor, Color, Move, SquareSet};

use super::scene::Scene;
use super::words::{self, adjective, agree, plural, series};
use super::{checks, moves, pawns, routes};
use crate::letters::Letters;

/// The name of a reason's kind in JSON.
pub fn kind(reason: &Reason) -> &'static str {
    names(reason).0
}

/// What a group of colorings fails on.
pub fn label(reason: &Reason) -> &'static str {
    match reason {
        Reason::Captures { out_of_reach, .. } | Reason::History { out_of_reach, .. }
            if !out_of_reach.is_empty() =>
        {
            "the captures, with a man shut in"
        }
        Reason::History { obstacle: Obstacle::Officers, .. } => "the promotions or the victims",
        Reason::History { obstacle: Obstacle::Order, .. } => "the order of the captures",
        _ => names(reason).1,
    }
}

fn names(reason: &Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::Setup(_) => ("setup", "what is given"),
        Reason::OppositeCheck { .. } => ("opposite-check", "a check to the wrong king"),
        Reason::BothInCheck { .. } => ("both-in-check", "checks to both kings"),
        Reason::ImpossibleCheck { .. } => ("impossible-check", "an impossible check"),
        Reason::Material { .. } => ("material", "the promotion count"),
        Reason::Origins { .. } => ("origins", "where the men came from"),
        Reason::Captures { .. } => ("captures", "the capture budget"),
        Reason::History { .. } => ("history", "the pawns' paths"),
        Reason::Doors { .. } => ("doors", "getting past the pawns in time"),
        Reason::Sharing { .. } => ("sharing", "the pawns' paths, whoever has the officers"),
        Reason::Parity { .. } => ("parity", "parity"),
        Reason::NoLastMove { .. } => ("no-last-move", "the last move"),
        Reason::Retraction { .. } => ("retraction", "earlier moves"),
        Reason::Tempo { .. } => ("tempo", "tempo"),
        Reason::Cage { .. } => ("cage", "a cage"),
        Reason::CostlyCage { .. } => ("costly-cage", "the price of opening a cage"),
        _ => ("other", "another rule"),
    }
}

/// Why the supposition of a case cannot be: a clause that can follow a comma, and perhaps further
/// sentences, with the last full stop.
pub fn told(case: &Case, letters: Letters) -> String {
    let (scene, details) = (Scene { problem: &case.supposed, letters }, &case.details);
    let clause = match &case.reason {
        Reason::Setup(error) => error.to_string(),
        &Reason::OppositeCheck { color, checkers, .. } => {
            format!("{}, though {:?} is to move", checks::check(scene, checkers, color), !color)
        }
        Reason::BothInCheck { checkers, .. } => checks::both_in_check(scene, checkers),
        &Reason::ImpossibleCheck { color, checkers, .. } => {
            let check = checks::check(scene, checkers, color);
            format!("{check}, and {}", checks::impossibility(checkers))
        }
        &Reason::Material { color, pawns, promoted, surplus, .. } => {
            routes::material(scene, color, pawns, promoted, surplus)
        }
        &Reason::Origins { men, origins, .. } => routes::origins(scene, men, origins, details),
        &Reason::Captures { color, needed, lost, out_of_reach, .. } => {
            return pawns::captures(scene, (color, needed, lost), out_of_reach, details);
        }
        &Reason::History { out_of_reach, obstacle, .. } => {
            return pawns::history(scene, obstacle, out_of_reach, details);
        }
        &Reason::Doors { color, men, victims, origins, .. } => {
            doors(scene, color, men, victims, origins)
        }
        Reason::Sharing { lost, .. } => format!(
            "however the other officers are colored, the pawns cannot have reached their squares, \
             and made the promotions needed, with {} in the whole game",
            plural(*lost, "capture"),
        ),
        &Reason::Parity { turn, .. } => parity(turn, details.moves),
        Reason::NoLastMove { mover, checkers, .. } if checkers.is_empty() => {
            format!("{mover:?} is in retro-stalemate, with no move to take back")
        }
        &Reason::NoLastMove { mover, checkers, .. } => {
            format!("no move of {mover:?}'s can have given {}", checks::check_from(scene, checkers))
        }
        Reason::Retraction { mover, last_moves, .. } if !case.last_moves.is_empty() => {
            return each_fails(*mover, last_moves, letters) + ":";
        }
        Reason::Retraction { mover, last_moves, positions, depth, .. } => format!(
            "{}: within {}, every retro-play ends in retro-stalemate or another illegal position, \
             or repeats itself (all {} were tried)",
            each_fails(*mover, last_moves, letters),
            plural(*depth, "single move"),
            plural(*positions, "earlier position"),
        ),
        Reason::Tempo { mover, has_room, .. } => format!(
            "whatever {mover:?} takes back, and wherever the free men go meanwhile, every retro-play ends in {} or another illegal position",
            if *has_room { "a cage that never opens" } else { "retro-stalemate" },
        ),
        &Reason::Cage { men, walls, .. } => cage(scene, men, walls, ""),
        &Reason::CostlyCage { men, walls, .. } => {
            let means = " without more uncaptures or unpromotions than the missing men allow";
            cage(scene, men, walls, means)
        }
        other => format!("a rule refutes it ({other:?})"),
    };
    clause + "."
}

fn doors(
    scene: Scene,
    side: Color,
    men: SquareSet,
    victims: SquareSet,
    origins: SquareSet,
) -> String {
    let taken = words::squares(victims)
        .map(|square| format!("the {} officer that a pawn took on {square}", adjective(side)));
    let names = series(words::names(scene.board(), men, scene.letters).chain(taken), "and");
    let lack = match series(words::squares(origins), "and") {
        _ if origins.is_empty() => format!("{names} cannot have got there in time"),
        squares => format!("{names} can have come in time only from {squares}, too few for them"),
    };
    format!(
        "no order of the pawns' moves lets all other men past them (all were tried). In the one \
         that comes nearest, {lack}"
    )
}

fn parity(turn: Color, counts: Option<ByColor<MoveCount>>) -> String {
    let rule = "no man can have lost a tempo: each pawn went by single steps, and every other move \
                changed the color of a man's square";
    let Some(counts) = counts else {
        let number = if turn == Color::White { "odd" } else { "even" };
        return format!(
            "{rule}. The single moves add up to an {number} number. So it is {:?}'s turn, not {turn:?}'s",
            !turn
        );
    };
    let number = |is_odd| if is_odd { "odd" } else { "even" };
    let [white, black] = Color::ALL.map(|color| {
        let MoveCount { by_pawns, rest_is_odd, .. } = counts[color];
        let all = format!(
            "{color:?} has made an {} number of moves",
            number(rest_is_odd != (by_pawns % 2 == 1))
        );
        match by_pawns {
            0 => all,
            _ => format!(
                "{all} ({by_pawns} by pawns, an {} number by the rest)",
                number(rest_is_odd)
            ),
        }
    });
    format!("{rule}. {white}, and {black}. So it is {:?}'s turn, not {turn:?}'s", !turn)
}

fn each_fails(mover: Color, last_moves: &[Move], letters: Letters) -> String {
    let listed = moves::listed(last_moves, "or", letters);
    match moves::groups(last_moves).len() {
        1 => format!("{mover:?}'s last move can only be {listed}, and that fails"),
        ..=moves::MOST_MOVES => {
            format!("{mover:?}'s last move can only be {listed}, and each fails")
        }
        _ => format!("each of the {listed} that {mover:?} could take back fails"),
    }
}

fn cage(scene: Scene, men: SquareSet, walls: SquareSet, means: &str) -> String {
    let walls = if walls.is_empty() { String::new() } else { format!(" by {}", scene.men(walls)) };
    format!(
        "{} {} caged{walls}: even with all other men out of the way, no retractions bring {} \
         home{means} (all were tried)",
        scene.men(men),
        agree(men, "is", "are"),
        agree(men, "him", "them all"),
    )
}
