//! Pawns who have no capture to spare, and what follows from that.

use itertools::Itertools;

use super::reasons::captures::{purposes, shut_in};
use super::reasons::material;
use crate::retro::model::array::INITIAL;
use crate::retro::refute::CaptureBalance;
use crate::retro::words::Diagram;
use crate::retro::words::english::{adjective, agree, are, noun, plural, sentence, series};
use crate::{Board, ByColor, Color, File, Role, SquareSet, attacks};

/// The pawns need every capture that they can have made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExactBalance {
    /// What they need them for, whatever the unknown colors are.
    pub balance: CaptureBalance,
    /// How many promotions the officers on the board need.
    pub promotions: usize,
    /// The officers of the kinds that need them.
    pub surplus: SquareSet,
    /// The origins of lost men that no pawn can have taken.
    pub out_of_reach: SquareSet,
    /// The file of each pawn of each side, if all colorings that can pay agree on them.
    pub files: Option<ByColor<Vec<File>>>,
    /// Then the other ways to share out the pawns that take no more captures, in any colors of them.
    /// `None` if they were not gone through.
    pub others: Option<Vec<PawnSplit>>,
}

/// A way to share out the pawns that takes no more captures than there are missing men, and fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PawnSplit {
    /// The file of each of White's pawns.
    pub files: Vec<File>,
    /// Why it fails.
    pub flaw: SplitFlaw,
}

/// Why the pawns cannot be shared out in some way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SplitFlaw {
    /// This side's pawns would take more men than the other side has lost.
    Victims(Color),
    /// Not all of these pawns could have the colors that they are known to have.
    Colors(SquareSet),
    /// The same, since two opposing pawns would have to pass each other on their file.
    Passing(SquareSet),
}

/// How a color follows once the pawns have no capture to spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Consequence {
    /// This side has so many pawns that it cannot have one more promoted officer.
    #[non_exhaustive]
    Promotions {
        /// The side.
        color: Color,
        /// Its pawns on the board.
        pawns: usize,
    },
    /// It follows from the [files](ExactBalance::files) of each side's pawns.
    Files,
    /// This side would have more men than the captures of the other side's pawns have left it.
    #[non_exhaustive]
    Men {
        /// The side.
        color: Color,
        /// The fewest captures of the other side's pawns.
        captures: usize,
        /// Officers of unknown color whom the other side cannot all have.
        shared: SquareSet,
        /// How many of those are this side's, at least.
        count: usize,
    },
    /// The other color of any of these pawns takes more captures than there are victims, and would
    /// not if two opposing pawns could pass each other on their file.
    Passing,
    /// It takes more in any case.
    Colors,
    /// In the other color the man would shut in the lost men from these origins, whom pawns took.
    Victims(SquareSet),
}

/// That the pawns need every capture that they can have made.
pub(super) fn told(diagram: Diagram, exact: &ExactBalance) -> String {
    let (count, pawns) = (exact.balance.captures(), diagram.board().by_role(Role::Pawn));
    let missing = are(count + exact.out_of_reach.len(), "man") + " missing";
    let shut_in = shut_in(diagram, exact.out_of_reach);
    if count == 0 {
        return format!("No pawn has left his file, for want of a victim: {missing}.{shut_in}");
    }
    let mut text = "The pawns have no capture to spare.".to_string();
    if exact.promotions > 0 {
        let officers = series(material::kinds(diagram, exact.surplus, false), "and");
        let all = if pawns.len() + exact.promotions == 16 { ", so no pawn was lost" } else { "" };
        let (promotions, pawns) = (plural(exact.promotions, "promotion"), are(pawns.len(), "pawn"));
        text += &format!(
            " The diagram has {officers}, which takes {promotions}, and {pawns} on the board{all}."
        );
    }
    let rest = if (pawns - diagram.problem.unknown).is_empty() { "men" } else { "other men" };
    let (need, way) = (plural(count, "capture"), purposes(diagram, &exact.balance, true));
    text += &format!(
        " However the {rest} are colored, the pawns need {need}{way}, and only {missing}.{shut_in}"
    );
    let Some(files) = &exact.files else { return text };
    let share = |color: Color| match series(files[color].iter().map(File::to_string), "and") {
        none if none.is_empty() => format!("{color:?} none"),
        files => format!("{color:?} pawns on the files {files}"),
    };
    let [white, black] = Color::ALL.map(share);
    text += &format!(" The one way to share them out that works leaves {white}, and {black}.");
    text + &match exact.others.as_deref() {
        None => {
            " With the colors found so far, any other way to share them out has a side take more men than the other has lost.".to_string()
        }
        Some([]) => " Any other way to share them out takes more captures.".to_string(),
        Some(others) => {
            let faults = others.iter().map(|it| fault(diagram, it.flaw)).unique();
            format!(" In any other way to share them out with so few captures, {}.", { faults }.join(", or "))
        }
    }
}

/// Why some ways to share out the pawns fail.
fn fault(diagram: Diagram, flaw: SplitFlaw) -> String {
    match flaw {
        SplitFlaw::Victims(side) => {
            format!("{side:?}'s pawns would have taken more men than {:?} has lost", !side)
        }
        SplitFlaw::Passing(men) if men.len() == 1 => {
            let (square, pawn) = diagram.board().men_on(men).next().expect("it is on the board");
            let (name, color) = (diagram.men(men), pawn.color());
            format!(
                "the {} {name} would have had to get round {:?}'s {}-pawn with no capture left for it",
                adjective(color),
                !color,
                square.file()
            )
        }
        SplitFlaw::Passing(men) | SplitFlaw::Colors(men) => {
            let have = agree(men, "have the color", "all have the colors");
            format!("{} could not {have} found above", diagram.men(men))
        }
    }
}

/// A side's officers who are of one kind with some of the `men`, or too many anyway.
fn rivals(diagram: Diagram, color: Color, men: SquareSet) -> SquareSet {
    let of_kind = |(role, squares, _)| {
        let kind = diagram.board().by_role(role) & squares;
        let (own, at_start) =
            (kind & diagram.men_of(color), INITIAL.by_piece(Role::of(role, color)) & squares);
        if kind.intersects(men) || own.len() > at_start.len() { own } else { SquareSet::EMPTY }
    };
    material::officers().into_iter().flat_map(of_kind).collect()
}

/// Why the `men` have their colors, when no capture is to spare.
pub(super) fn consequence(diagram: Diagram, men: &Board, consequence: Consequence) -> String {
    let subject = men.occupied();
    let which = agree(subject, &diagram.men(subject), "any of these").to_string();
    let pawns = diagram.board().by_role(Role::Pawn);
    match consequence {
        Consequence::Promotions { color, pawns, .. } => {
            let (left, need) = match 8 - pawns {
                0 => ("none was promoted".to_string(), "a promotion"),
                count => (format!("at most {count} can have promoted"), "more"),
            };
            let (pawns, other) = (plural(pawns, "pawn"), adjective(color));
            let has = match rivals(diagram, color, subject) {
                SquareSet::EMPTY => String::new(),
                men => format!(", as he has {} already", diagram.men(men)),
            };
            format!("{color:?} has {pawns} on the board, so {left}. With {which} {other}, {color:?} would need {need}{has}.")
        }
        Consequence::Men { color, captures, shared, count, .. } => {
            let officers = diagram.men((diagram.men_of(color) - pawns - diagram.board().by_role(Role::King)) | subject);
            let room = match shared.len().saturating_sub(count) {
                0 => "none".to_string(),
                room => format!("only {room}"),
            };
            let more = match count {
                0 => String::new(),
                _ => format!(", and at least {count} of {}, as {:?} can have {room} of them", diagram.men(shared), !color),
            };
            let (made, most) = (plural(captures, "capture"), 16 - captures);
            format!(
                "{:?}'s pawns made {made}, so {color:?} has at most {most} men. With {which} {}, he would have more: his king and pawns, {officers}{more}.",
                !color,
                adjective(color),
            )
        }
        Consequence::Files => {
            let clause = |(file, color): (File, Color)| match pawns & diagram.men_of(color) & SquareSet::file(file) {
                SquareSet::EMPTY => format!("{color:?} has no pawn on the {file}-file"),
                own => format!("{color:?} has only {} on the {file}-file", diagram.men(own)),
            };
            let files = men.men_on(subject).map(|(square, man)| (square.file(), !man.color()));
            sentence(&format!("by the count of the files, {}", series(files.unique().map(clause), "and")))
        }
        Consequence::Passing if diagram.board().occupied().len() == 32 => {
            "Each file has a pawn of each side, and as they cannot have passed each other, the upper one is black.".to_string()
        }
        Consequence::Passing => format!(
            "With {which} in the other color, two opposing pawns would have had to get round each other, and no capture is left for that."
        ),
        Consequence::Victims(homes) => {
            let victims = INITIAL.men_on(homes).map(|(home, man)| format!("{:?}'s {} from {home}", man.color(), noun(man.role())));
            let other = men.men_on(subject).map(|(_, man)| adjective(!man.color())).join("");
            let beside = INITIAL.men_on(homes).filter(|(_, man)| man.role() == Role::Bishop);
            let beside = beside.flat_map(|(home, man)| attacks::pawn(man.color(), home) & diagram.men_of(man.color()));
            let with = match (beside.collect::<SquareSet>() & pawns) - subject {
                SquareSet::EMPTY => String::new(),
                pawns => format!(", together with {},", diagram.men(pawns)),
            };
            format!(
                "A {other} {which}{with} would have shut in {}, who is missing. But the pawns need every victim, so he must have come out.",
                series(victims, "and"),
            )
        }
        Consequence::Colors => format!("With {which} in the other color, the pawns would need more captures than there are victims."),
    }
}
