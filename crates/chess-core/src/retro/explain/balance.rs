//! Pawns who have no capture to spare, and what follows from that.

use itertools::Itertools;

use super::reasons::material;
use crate::retro::model::array::INITIAL;
use crate::retro::refute::CaptureBalance;
use crate::retro::words::Diagram;
use crate::retro::words::english::{adjective, agree, framed, noun, plural, sentence, series};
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
            let has = framed(", as he has ", &diagram.men(rivals(diagram, color, subject)), " already");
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
            let with = framed(", together with ", &diagram.men((beside.collect::<SquareSet>() & pawns) - subject), ",");
            format!(
                "A {other} {which}{with} would have shut in {}, which is missing, and the pawns need every victim.",
                series(victims, "and"),
            )
        }
        Consequence::Colors => format!("With {which} in the other color, the pawns would need more captures than there are victims."),
    }
}
