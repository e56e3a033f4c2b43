//! Pawns who need more captures than they can have made.

use itertools::Itertools;

use super::{Case, promotions};
use crate::retro::analysis::{Facts, OriginCosts, cheapest};
use crate::retro::model::array::{self, INITIAL};
use crate::retro::refute::{CaptureBalance, FileChange};
use crate::retro::words::english::{self, framed, noun, plural, sentence, series};
use crate::retro::words::{Diagram, groups};
use crate::{Color, Piece, Rank, Role, SquareSet, attacks};

/// No game has more, so a larger figure stands for "never".
const MOST_CAPTURES: usize = 30;

/// The captures in a cheapest way to hand out a side's origins.
pub fn file_changes(facts: &Facts, color: Color) -> Vec<FileChange> {
    let men = (facts.board.by_color(color) - facts.terrain.walls).into_iter().collect_vec();
    let mut costs: Vec<OriginCosts> = men.iter().map(|&man| facts.origin_costs(man)).collect();
    let sum = |costs: &[OriginCosts]| Some(cheapest(costs)?.iter().sum::<usize>());
    let (least, mut file_changes) = (sum(&costs), Vec::new());
    // Men who stay on their files choose first, so that few are left to tell of.
    for is_straight in [true, false] {
        for (index, &man) in men.iter().enumerate() {
            let own = costs[index];
            let origin = facts.origins[man.index()].into_iter().find_map(|origin| {
                costs[index] = own.only(origin);
                let captures = sum(&costs[index..=index])?;
                ((captures == 0) == is_straight && sum(&costs) == least)
                    .then_some((origin, captures))
            });
            match origin {
                Some((_, 0)) => {}
                Some((origin, captures)) => {
                    let cost = |square| {
                        OriginCosts::of_promotion(&facts.terrain, color, SquareSet::of(square))
                            .get(origin)
                    };
                    let squares = facts.births[man.index()] & array::rank(color, Rank::Eighth);
                    let promotion = squares
                        .into_iter()
                        .filter(|&it| cost(it).is_some())
                        .min_by_key(|&it| cost(it));
                    file_changes.push(FileChange { origin, man, promotion, captures });
                }
                None => costs[index] = own,
            }
        }
    }
    file_changes
}

/// What the captures are for: ` (say, 2 to bring the h-pawn to f4 and 1 to bring the c-pawn to d3)`.
/// While colors are open it speaks of files only, since the colors of the way found may be wrong.
pub fn purposes(diagram: Diagram, balance: &CaptureBalance, names_sides: bool) -> String {
    let is_open =
        names_sides && diagram.problem.unknown.intersects(diagram.board().by_role(Role::Pawn));
    let of_man = |&FileChange { origin, man, promotion, captures, .. }: &FileChange| {
        let whose = match diagram.problem.color_at(man) {
            Some(color) if names_sides => format!("{color:?}'s"),
            _ => "the".to_string(),
        };
        let pawn = format!("{whose} {}-pawn", origin.file());
        if diagram.board().by_role(Role::Pawn).contains(man) {
            (captures, format!("to bring {pawn} to {man}"))
        } else {
            let officer = || format!("become {}", diagram.man(man));
            let aim = promotion.map_or_else(officer, |square| format!("promote on {square}"));
            (captures, format!("for {pawn} to {aim}"))
        }
    };
    let of_files = |alike: Vec<&FileChange>| {
        let (from, to) = (alike[0].origin.file(), alike[0].man.file());
        let pawns = if alike.len() == 1 {
            format!("one {from}-pawn")
        } else {
            format!("both {from}-pawns")
        };
        (alike.iter().map(|it| it.captures).sum(), format!("to bring {pawns} to the {to}-file"))
    };
    let (vague, exact): (Vec<&FileChange>, Vec<&FileChange>) =
        balance.file_changes.iter().partition(|change| is_open && change.promotion.is_none());
    let vague = groups(vague, |it| (it.origin.file(), it.man.file())).map(of_files);
    let mut items = vague.chain(exact.into_iter().map(of_man)).collect_vec();
    if !balance.passings.is_empty() {
        let files = series(balance.passings.iter().map(|(file, _)| format!("{file}-pawns")), "and");
        let captures = balance.passings.iter().map(|(_, captures)| captures).sum();
        let is_a_detour = matches!(balance.passings[..], [(_, 2)]);
        let how = if is_a_detour { ", one off the file and one back" } else { "" };
        items.push((captures, format!("for the opposing {files} to get past each other{how}")));
    }
    let opened = match series(balance.opened.iter().map(|file| file.to_string()), "and") {
        files if files.is_empty() || balance.passings.is_empty() => String::new(),
        files if balance.opened.len() == 1 => format!(", while a lost pawn opens file {files}"),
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
pub(super) fn told(
    diagram: Diagram,
    (side, needed, lost): (Option<Color>, usize, usize),
    out_of_reach: SquareSet,
    case: &Case,
) -> String {
    let (promoted, balance) = (case.promoted(), case.balance());
    let pawns = side.map_or("the pawns".to_string(), |color| format!("{color:?}'s pawns"));
    if needed > MOST_CAPTURES {
        return format!("no captures can have brought all {pawns} to their squares.");
    }
    let standing = diagram.board().by_role(Role::Pawn).len();
    if standing + promoted.iter().map(|it| it.count).sum::<usize>() > 16 {
        let count = if standing == 16 { "all".to_string() } else { format!("{standing} of the") };
        // Where they promoted makes no difference then.
        let mut promoted = promoted.to_vec();
        promoted.iter_mut().for_each(|it| it.squares = SquareSet::EMPTY);
        let promoted = promotions::needed(diagram, &promoted).into_iter();
        return english::sentences(
            promoted.chain([format!("but {count} 16 pawns are on the board")]),
        );
    }
    let (only, men) =
        (if out_of_reach.is_empty() && lost > 0 { "only " } else { "" }, plural(lost, "man"));
    let losses = match side {
        None if lost == 0 => "no man is missing".to_string(),
        None => format!("the two sides have lost {only}{men}"),
        Some(color) if lost == 0 || diagram.problem.unknown.is_empty() => {
            format!("{:?} has lost {only}{men}", !color)
        }
        Some(color) => format!("{:?} has lost at most {men}", !color),
    };
    let lead = if promoted.is_empty() { "" } else { "so " };
    let way = balance.map_or(String::new(), |way| purposes(diagram, way, side.is_none()));
    let need = format!("{lead}{pawns} need at least {}{way}", plural(needed, "capture"));
    let need = english::sentences(promotions::needed(diagram, promoted).into_iter().chain([need]));
    let need = need.trim_end_matches('.');
    if out_of_reach.is_empty() {
        return format!("{need}, but {losses}.");
    }
    let left = only_victims(lost.saturating_sub(out_of_reach.len()));
    format!("{need}. {}{} That leaves {left}.", sentence(&losses), shut_in(diagram, out_of_reach))
}

/// The same in a few words.
pub(super) fn in_brief(side: Option<Color>, needed: usize, victims: usize, case: &Case) -> String {
    let pawns = side.map_or("the pawns".to_string(), |color| format!("{color:?}'s pawns"));
    let included = if case.promoted().is_empty() { "" } else { ", promotions and all" };
    let passing = case.balance().and_then(|it| it.passings.first());
    let say = passing.map(|(file, count)| format!(" (say, {count} to pass on the {file}-file)"));
    let needed =
        if needed > MOST_CAPTURES { "more captures".into() } else { plural(needed, "capture") };
    let victims = only_victims(victims);
    format!("{pawns} need {needed}{included}{}, but have {victims}.", say.unwrap_or_default())
}

pub(super) fn only_victims(count: usize) -> String {
    if count == 0 { "no victim".to_string() } else { format!("only {}", plural(count, "victim")) }
}

/// A sentence on the lost men that started on `homes`, with a space in front; or nothing.
pub fn shut_in(diagram: Diagram, homes: SquareSet) -> String {
    let describe = |(home, man): (_, Piece)| {
        let doors = attacks::pawn(man.color(), home);
        let pawns = diagram.men_of(man.color()) & diagram.board().by_role(Role::Pawn);
        if man.role() == Role::Bishop && (doors - pawns).is_empty() {
            format!("the bishop that {} kept on {home}", diagram.men(doors))
        } else {
            format!("the {} from {home} that never left the back rank", noun(man.role()))
        }
    };
    framed(" No pawn can have taken ", &series(INITIAL.men_on(homes).map(describe), "or"), ".")
}
