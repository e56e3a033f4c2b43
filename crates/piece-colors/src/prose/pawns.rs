//! The pawns' captures: who needs which.

use chess_core::retro::{Account, Details, Errand};
use chess_core::{Board, Color, File, Piece, Role, SquareSet, attacks};
use itertools::Itertools;

use super::promotions;
use super::scene::Scene;
use super::words::{self, noun, plural, sentence, series};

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
            let officer = || format!("become {}", scene.men(SquareSet::of(man)));
            let aim = promotion.map_or_else(officer, |square| format!("promote on {square}"));
            (captures, format!("for {pawn} to {aim}"))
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
    let opened = match series(account.opened.iter().map(|file| file.to_string()), "and") {
        files if files.is_empty() || account.passings.is_empty() => String::new(),
        files if account.opened.len() == 1 => format!(", while a lost pawn opens file {files}"),
        files => format!(", while lost pawns open files {files}"),
    };
    match &items[..] {
        [(_, purpose)] => format!(" (say, {purpose}{opened})"),
        _ => {
            let items = series(items.iter().map(|(n, aim)| format!("{n} {aim}")), "and");
            format!(" (say, {items}{opened})")
        }
    }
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
    let standing = scene.board().by_role(Role::Pawn).len();
    if standing + details.promoted.iter().map(|it| it.count).sum::<usize>() > 16 {
        let count = if standing == 16 { "all".to_string() } else { format!("{standing} of the") };
        // Where they promoted makes no difference then.
        let mut promoted = details.promoted.clone();
        promoted.iter_mut().for_each(|it| it.squares = SquareSet::EMPTY);
        let promoted = promotions::needed(scene, &promoted).into_iter();
        return words::sentences(
            promoted.chain([format!("but {count} 16 pawns are on the board")]),
        );
    }
    let (only, men) = (if out_of_reach.is_empty() { "only " } else { "" }, plural(lost, "man"));
    let losses = match side {
        None if lost == 0 => "no man is missing".to_string(),
        None => format!("the two sides have lost {only}{men}"),
        Some(color) if lost == 0 => format!("{:?} has lost no man", !color),
        Some(color) if scene.unknown().is_empty() => format!("{:?} has lost {only}{men}", !color),
        Some(color) => format!("{:?} has lost at most {men}", !color),
    };
    let lead = if details.promoted.is_empty() { "" } else { "so " };
    let way = details.account.as_ref().map(|way| account(scene, way, side.is_none()));
    let need = format!(
        "{lead}{pawns} need at least {}{}",
        plural(needed, "capture"),
        way.unwrap_or_default()
    );
    let need =
        words::sentences(promotions::needed(scene, &details.promoted).into_iter().chain([need]));
    let need = need.trim_end_matches('.');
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
