//! The pawns' captures: who needs which.

use chess_core::retro::{Account, Details, Errand, Obstacle};
use chess_core::{Board, Color, File, Piece, Role, SquareSet, attacks};
use itertools::Itertools;

use super::routes;
use super::scene::Scene;
use super::words::{self, adjective, are, noun, plural, sentence, series, some};

/// What the captures are for: ` (say, 2 to bring the h-pawn to f4 and 1 to bring the c-pawn to d3)`.
/// While colors are open it speaks of files only, since the colors of the way found may be wrong.
pub fn account(scene: Scene, account: &Account, names_sides: bool) -> String {
    let is_open = names_sides && scene.unknown().intersects(scene.board().by_role(Role::Pawn));
    let of_man = |&Errand { origin, man, promotion, captures, .. }: &Errand| {
        let whose = match scene.problem.color_at(man) {
            Some(color) if names_sides => format!("{color:?}'s"),
            _ => "the".to_string(),
        };
        let pawn = format!("{whose} {}-pawn", origin.file());
        if scene.board().by_role(Role::Pawn).contains(man) {
            (captures, format!("to bring {pawn} to {man}"))
        } else {
            let place = promotion.map_or(String::new(), |square| format!(" by way of {square}"));
            (captures, format!("for {pawn} to become {}{place}", scene.men(SquareSet::of(man))))
        }
    };
    let files = |errand: &Errand| (errand.origin.file(), errand.man.file());
    let of_files = |(from, to): (File, File)| {
        let alike =
            account.errands.iter().filter(|it| it.promotion.is_none() && files(it) == (from, to));
        let (pawns, captures) = alike.fold((0, 0), |sum, it| (sum.0 + 1, sum.1 + it.captures));
        let pawns =
            if pawns == 1 { format!("one {from}-pawn") } else { format!("both {from}-pawns") };
        (captures, format!("to bring {pawns} to the {to}-file"))
    };
    let (vague, exact): (Vec<&Errand>, Vec<&Errand>) =
        account.errands.iter().partition(|errand| is_open && errand.promotion.is_none());
    let vague = vague.into_iter().map(files).unique().map(of_files);
    let mut items = vague.chain(exact.into_iter().map(of_man)).collect_vec();
    if !account.passings.is_empty() {
        let files = series(account.passings.iter().map(|(file, _)| format!("{file}-pawns")), "and");
        let captures = account.passings.iter().map(|(_, captures)| captures).sum();
        let how = if matches!(account.passings[..], [(_, 2)]) {
            ", one off the file and one back"
        } else {
            ""
        };
        items.push((captures, format!("for the opposing {files} to get past each other{how}")));
    }
    match &items[..] {
        [(_, purpose)] => format!(" (say, {purpose})"),
        _ => {
            format!(" (say, {})", series(items.iter().map(|(n, aim)| format!("{n} {aim}")), "and"))
        }
    }
}

/// Sentences on the promotions that an account allows for, each with a space in front.
fn promotions(scene: Scene, details: &Details) -> String {
    let told = routes::promoted(scene, &details.promoted).into_iter().map(|it| sentence(&it));
    told.map(|sentence| format!(" {sentence}")).collect()
}

/// That the pawns of a `side`, or of both, need more captures than there are victims.
pub fn captures(
    scene: Scene,
    (side, needed, lost): (Option<Color>, usize, usize),
    out_of_reach: SquareSet,
    details: &Details,
) -> String {
    /// No game has more, so a larger figure stands for "never".
    const MOST_CAPTURES: usize = 30;
    let pawns = side.map_or("the pawns".to_string(), |color| format!("{color:?}'s pawns"));
    if needed > MOST_CAPTURES {
        return format!("no captures can have brought all {pawns} to their squares.");
    }
    let (only, men) = (if out_of_reach.is_empty() { "only " } else { "" }, plural(lost, "man"));
    let losses = match side {
        None if lost == 0 => "no man is missing".to_string(),
        None => format!("the two sides have lost {only}{men}"),
        Some(color) if lost == 0 => format!("{:?} has lost no man", !color),
        Some(color) if scene.unknown().is_empty() => format!("{:?} has lost {only}{men}", !color),
        Some(color) => format!("{:?} has lost at most {men}", !color),
    };
    let promoted = routes::promoted(scene, &details.promoted).into_iter();
    let lead = if details.promoted.is_empty() { "" } else { "so " };
    let way = details.account.as_ref().map(|way| account(scene, way, side.is_none()));
    let need = format!(
        "{lead}{pawns} need at least {}{}",
        plural(needed, "capture"),
        way.unwrap_or_default()
    );
    let mut clauses = promoted.chain([need]);
    let need =
        clauses.next().into_iter().chain(clauses.map(|it| words::capitalized(&it))).join(". ");
    if out_of_reach.is_empty() {
        return format!("{need}, but {losses}.");
    }
    let left = plural(lost.saturating_sub(out_of_reach.len()), "man");
    format!(
        "{need}. {}{} That leaves {left} for the pawns: too few.",
        sentence(&losses),
        shut_in(scene, out_of_reach)
    )
}

/// That a search found no history of the pawns' captures.
pub fn history(
    scene: Scene,
    obstacle: Obstacle,
    out_of_reach: SquareSet,
    details: &Details,
) -> String {
    let fault = match obstacle {
        Obstacle::Files => "they are too few to bring the pawns to their files and past each other",
        Obstacle::Officers if details.promoted.is_empty() => {
            "some victim cannot have reached the square where a pawn has to take him"
        }
        Obstacle::Officers => {
            "the pawns cannot both find victims on the right squares and promote where they must"
        }
        Obstacle::Order => {
            "the captures fit no order: a pawn is in the way, or a victim is still shut in"
        }
        _ => "no captures by the pawns lead to this position",
    };
    format!(
        "{} Every use of the missing men was tried, and {fault}.",
        stock(scene, out_of_reach, details)
    )
}

/// That in no history all men get past the pawns in time. The `men` of a `side`, and its victims on
/// some squares, fail in the one that comes nearest: they have too few `origins`.
pub fn doors(
    scene: Scene,
    side: Color,
    (men, victims): (SquareSet, SquareSet),
    origins: SquareSet,
    details: &Details,
) -> String {
    let taken = words::squares(victims)
        .map(|square| format!("the {} officer that a pawn takes on {square}", adjective(side)));
    let names = series(words::names(scene.board(), men, scene.letters).chain(taken), "and");
    let lack = match series(words::squares(origins), "and") {
        _ if origins.is_empty() => format!("{names} cannot get there in time"),
        squares => format!("{names} can come in time only from {squares}, too few for them"),
    };
    format!(
        "{} Every order of the pawns' moves was tried, and in each a pawn bars some man's way when \
         he has to pass. In the best try, {lack}.",
        stock(scene, SquareSet::EMPTY, details)
    )
}

/// That a search found no history, in any colors of the officers, when so many men are `lost`.
pub fn sharing(lost: usize) -> String {
    format!(
        "{} missing. Whoever has the other officers, no use of the missing men brings the pawns to \
         their squares and gives the promotions needed (all were tried).",
        are(lost, "man")
    )
}

/// What the pawns need, and the men that they can have taken.
fn stock(scene: Scene, out_of_reach: SquareSet, details: &Details) -> String {
    let way = details.account.as_ref().filter(|way| way.captures() > 0);
    let way = way.map_or(String::new(), |way| {
        let count = plural(way.captures(), "capture");
        format!("the pawns need at least {count}{}. ", account(scene, way, true))
    });
    let [white, black] = Color::ALL.map(|color| losses(scene, color));
    let (shut_in, promotions) = (shut_in(scene, out_of_reach), promotions(scene, details));
    format!("{way}{white}, and {black}.{shut_in}{promotions}")
}

/// `White lacks a rook and 2 pawns`, or else how many men.
fn losses(scene: Scene, color: Color) -> String {
    const MOST_NAMED: usize = 4;
    let (men, initial) = (scene.men_of(color), Board::initial());
    let lost = 16usize.saturating_sub(men.len());
    let pawns = (Role::Pawn, SquareSet::ALL, noun(Role::Pawn).to_string());
    let lacks = |(role, squares, name): (Role, SquareSet, String)| {
        let at_start = (initial.by_piece(role.of(color)) & squares).len();
        Some((at_start.checked_sub((scene.board().by_role(role) & men & squares).len())?, name))
    };
    match routes::officers().into_iter().chain([pawns]).map(lacks).collect::<Option<Vec<_>>>() {
        _ if !scene.unknown().is_empty() && lost > 0 => {
            format!("{color:?} has lost at most {}", plural(lost, "man"))
        }
        Some(kinds) if (1..=MOST_NAMED).contains(&lost) => {
            let kinds = kinds.iter().filter(|(count, _)| *count > 0);
            format!(
                "{color:?} lacks {}",
                series(kinds.map(|(count, name)| some(*count, name)), "and")
            )
        }
        _ => format!("{color:?} has lost {}", plural(lost, "man")),
    }
}

/// A sentence on the lost men that started on `homes`, with a space in front; or nothing.
pub fn shut_in(scene: Scene, homes: SquareSet) -> String {
    let describe = |(home, man): (_, Piece)| {
        let doors = attacks::pawn(man.color(), home);
        let pawns = scene.men_of(man.color()) & scene.board().by_role(Role::Pawn);
        if man.role() == Role::Bishop && (doors - pawns).is_empty() {
            format!("the bishop that {} kept on {home}", scene.men(doors))
        } else {
            format!("the {} from {home} that never left the back rank", noun(man.role()))
        }
    };
    match series(Board::initial().men_on(homes).map(describe), "and") {
        men if men.is_empty() => men,
        men => format!(" That includes {men}, whom no pawn can have taken."),
    }
}
