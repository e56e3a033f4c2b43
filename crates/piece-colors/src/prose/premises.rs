//! Givens: those that decide an answer, and those that are supposed and refuted.

use chess_core::retro::{Case, Dead, Given, MovePattern, Premise, Reason, Status};
use chess_core::{Castling, CastlingRights, Color, Rank, Square, SquareSet};
use itertools::Itertools;

use super::paragraph::Paragraph;
use super::scene::Scene;
use super::words::{agree, capitalized, plural, sentence, series};
use super::{cases, moves, routes};
use crate::summary::castlings::names;

/// Which `premises` the refutation rests on, what they say, and what stands `without` them.
pub fn blame(scene: Scene, premises: &[Premise], without: Status, is_position: bool) -> String {
    let name = |premise: &Premise| {
        let source = match premise {
            Premise::Given(_) => "the condition",
            Premise::CastlingField(_) => "the FEN's castling field, which says",
            _ => "the FEN's en passant field, which says",
        };
        format!("{source} that {}", meaning(scene, premise))
    };
    let parts = |premise: &Premise| match premise {
        Premise::Given(Given::MayCastle(rights)) | Premise::CastlingField(rights) => {
            rights.iter().count().max(1)
        }
        Premise::Given(Given::Unmoved(men) | Given::Promoted(men) | Given::Original(men)) => {
            men.len()
        }
        _ => 1,
    };
    let names = premises.iter().map(name).join(", and ");
    let stands = if is_position { "the position is legal" } else { "a game reaches the diagram" };
    let dropped = match premises.iter().map(parts).sum::<usize>() {
        1 => "Without it,",
        2 if matches!(
            premises,
            [Premise::CastlingField(_) | Premise::Given(Given::MayCastle(_))]
        ) =>
        {
            "Drop either right, and"
        }
        2 => "Drop either of the two, and",
        _ => "Drop any one of these, and",
    };
    match (without, premises) {
        (Status::Legal, [Premise::Given(Given::Turn(turn))]) => {
            format!("What decides is the turn: with {:?} to move, {stands}.", !*turn)
        }
        (Status::Legal, _) => format!("What decides is {names}. {dropped} {stands}."),
        _ => format!("The argument rests on {names}."),
    }
}

/// What a premise says, and what follows from it at once.
fn meaning(scene: Scene, premise: &Premise) -> String {
    let is = |men: SquareSet| format!("{} {}", scene.men(men), agree(men, "is", "are"));
    match *premise {
        Premise::Given(Given::Turn(turn)) => format!("{turn:?} is to move"),
        Premise::CastlingField(CastlingRights::NONE) => "all castling rights are lost".to_string(),
        Premise::Given(Given::MayCastle(rights)) | Premise::CastlingField(rights) => {
            format!("{}{}", may_castle(rights, "may"), rooted(scene, rights))
        }
        Premise::Given(Given::Last(ref moves)) => last_moves(scene, moves),
        Premise::Given(Given::Unmoved(men)) => format!("{} never moved", scene.men(men)),
        Premise::Given(Given::Promoted(men)) => format!("{} promoted", is(men)),
        Premise::Given(Given::Original(men)) => format!("{} not promoted", is(men)),
        Premise::Given(Given::Promotions(0)) => "no pawn has promoted".to_string(),
        Premise::Given(Given::Promotions(count)) => {
            format!("the game had exactly {}", plural(count.into(), "promotion"))
        }
        Premise::Given(Given::Dead(Dead::No)) => "the position is alive".to_string(),
        Premise::Given(Given::Dead(Dead::Yes)) => "the position is dead".to_string(),
        Premise::DoubleStep(skipped) => {
            format!("the last move was {}", double_steps(SquareSet::of(skipped)))
        }
        Premise::NoEnPassant(SquareSet::EMPTY) => "no capture en passant is legal now".to_string(),
        Premise::NoEnPassant(skipped) => format!(
            "no capture en passant is legal now (so the last move was not {})",
            double_steps(skipped)
        ),
        _ => "it holds".to_string(),
    }
}

/// `the last move was a knight's move, preceded by a move giving check`.
fn last_moves(scene: Scene, patterns: &[MovePattern]) -> String {
    let described = patterns.iter().map(|it| moves::pattern(it, scene.letters)).collect_vec();
    match &described[..] {
        [first, _, ..] if described.iter().all_equal() => {
            format!("each of the last {} single moves was {first}", described.len())
        }
        _ => format!("the last move was {}", described.join(", preceded by ")),
    }
}

/// `White may castle short and Black may castle long`.
pub fn may_castle(rights: CastlingRights, verb: &str) -> String {
    let wing = |right: Castling| if right.is_short() { "short" } else { "long" }.to_string();
    let clause = |color: Color| {
        let wings = series(rights.iter().filter(|it| it.color() == color).map(wing), "and");
        (!wings.is_empty()).then(|| format!("{color:?} {verb} castle {wings}"))
    };
    series(Color::ALL.into_iter().filter_map(clause), "and")
}

/// ` (so Ke1 and Rh1 never moved)`, if these men are there.
fn rooted(scene: Scene, rights: CastlingRights) -> String {
    let homes = rights.iter().flat_map(|right| [right.king_from(), right.rook_from()]).collect();
    let are_there = chess_core::Board::initial()
        .men_on(homes)
        .all(|(home, man)| scene.board().by_role(man.role()).contains(home));
    if are_there { format!(" (so {} never moved)", scene.men(homes)) } else { String::new() }
}

/// The double steps over these squares: `g7-g5`.
pub fn double_steps(skipped: SquareSet) -> String {
    let name = |square: Square| {
        let (from, to) = if square.rank() == Rank::Third { (2, 4) } else { (7, 5) };
        format!("{0}{from}-{0}{to}", square.file())
    };
    series(skipped.into_iter().map(name), "or")
}

/// That the `premises` cannot hold, nor the same of the officers that are `alike`.
pub fn against(scene: Scene, premises: &[Premise], all: &[Case], alike: SquareSet) -> Paragraph {
    let is = |men: SquareSet| format!("{} {}", scene.men(men), agree(men, "is", "are"));
    let otherwise = "Otherwise".to_string();
    let (conclusion, opening) = match *premises {
        [Premise::Given(Given::Turn(turn))] => {
            if let [Case { reason: Reason::OppositeCheck { checkers, .. }, .. }] = all {
                return cases::in_check(scene, !turn, *checkers).into();
            }
            (format!("{:?} is to move", !turn), otherwise)
        }
        [Premise::Given(Given::MayCastle(rights))] => {
            let conclusion = match rights.iter().count() {
                1 => may_castle(rights, "may not"),
                2 => format!("{} exclude each other", names(rights)),
                _ => format!("{} cannot all be possible", names(rights)),
            };
            let homes = rights.iter().flat_map(|it| [it.king_from(), it.rook_from()]).collect();
            (conclusion, format!("Suppose otherwise, so that {} never moved.", scene.men(homes)))
        }
        [Premise::Given(Given::Original(man))] => {
            let conclusion = format!("{} promoted", is(man));
            if let [only] = all
                && let Some(cause) = routes::not_original(scene, man, only)
            {
                return format!("{conclusion}. {cause}").into();
            }
            (conclusion, otherwise)
        }
        [Premise::Given(Given::Promoted(man))] if alike.is_empty() => {
            (format!("{} original", is(man)), otherwise)
        }
        [Premise::Given(Given::Promoted(man))] => {
            (format!("{} original", is(man | alike)), format!("With {} promoted,", scene.men(man)))
        }
        [Premise::Given(Given::Dead(Dead::No))] => {
            ("no mate can follow".to_string(), String::new())
        }
        [Premise::DoubleStep(skipped)] => {
            (format!("the last move was not {}", double_steps(SquareSet::of(skipped))), otherwise)
        }
        [Premise::NoEnPassant(skipped)] => {
            (format!("en passant: the last move was {}", double_steps(skipped)), String::new())
        }
        [ref held, Premise::NoEnPassant(skipped)] => {
            let (held, steps) = (meaning(scene, held), double_steps(skipped));
            (format!("en passant: if {held}, the last move was {steps}"), String::new())
        }
        _ => {
            let said = series(premises.iter().map(|premise| meaning(scene, premise)), "and that");
            (format!("it cannot be that {said}"), otherwise)
        }
    };
    let mut paragraph = match all {
        [only] if opening == "Otherwise" => cases::otherwise(only, scene.letters),
        [only] if opening.ends_with('.') => cases::told("", only, scene.letters).after(&opening),
        [only] => cases::after(&opening, only, scene.letters),
        _ if opening.ends_with('.') => {
            Paragraph::new(format!("{opening} Either turn fails:"), cases::each(scene, all))
        }
        _ => Paragraph::new(
            capitalized(format!("{opening} either turn fails:").trim_start()),
            cases::each(scene, all),
        ),
    };
    if !alike.is_empty() {
        paragraph.add(&format!("A like argument holds for {}.", scene.men(alike)));
    }
    paragraph.after(&sentence(&conclusion))
}

/// Why a given does not fit the diagram or another given.
pub fn misfit(scene: Scene, given: &Given) -> String {
    let is_at_home = |men: SquareSet| {
        let initial = chess_core::Board::initial();
        scene.board().men_on(men).all(|(square, man)| initial.piece_at(square) == Some(man))
    };
    match *given {
        Given::Unmoved(men) | Given::Promoted(men) | Given::Original(men)
            if !(men - scene.board().occupied()).is_empty() =>
        {
            format!("{} names a square that stays empty", scene.letters.given(given))
        }
        Given::Unmoved(men) if men.len() == 2 && is_at_home(men) => {
            format!("{} never moved, yet the FEN says that their castling is lost", scene.men(men))
        }
        Given::Unmoved(men) => format!(
            "{} must have moved, as no such {} there",
            scene.men(men),
            agree(men, "man starts", "men start"),
        ),
        Given::Promoted(men) => {
            format!(
                "{} cannot be promoted, being a king, a pawn or an original man",
                scene.men(men)
            )
        }
        Given::MayCastle(rights) => {
            format!("{}, yet the FEN says that this right is lost", may_castle(rights, "may"))
        }
        _ => format!("{} does not fit the diagram", scene.letters.given(given)),
    }
}
