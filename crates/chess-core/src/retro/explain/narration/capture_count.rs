//! The count which shows that the pawns have no capture to spare, file by file.

use itertools::Itertools;

use crate::retro::explain::reasons::captures::{purposes, shut_in};
use crate::retro::explain::reasons::material;
use crate::retro::explain::{ExactBalance, PawnSplit, SplitFlaw};
use crate::retro::words::english::{adjective, agree, are, plural, series};
use crate::retro::words::{Diagram, Paragraph, Table, groups};
use crate::{Color, File, Role, SquareSet};

/// So many purposes of captures fit in a sentence.
const MOST_IN_WORDS: usize = 2;

pub fn told(diagram: Diagram, exact: &ExactBalance) -> Paragraph {
    let ExactBalance { balance, promotions, out_of_reach, .. } = exact;
    let (count, pawns) = (balance.captures(), diagram.board().by_role(Role::Pawn));
    let missing = are(count + out_of_reach.len(), "man") + " missing";
    let shut_in = shut_in(diagram, *out_of_reach);
    if count == 0 {
        return format!("No pawn has left his file, for want of a victim: {missing}.{shut_in}")
            .into();
    }
    let mut text = "The pawns have no capture to spare.".to_string();
    if *promotions > 0 {
        let officers = series(material::kinds(diagram, exact.surplus, false), "and");
        let all = if pawns.len() + promotions == 16 { ", so no pawn was lost" } else { "" };
        let (promotions, pawns) = (plural(*promotions, "promotion"), are(pawns.len(), "pawn"));
        text += &format!(" The {officers} need {promotions}, and {pawns} on the board{all}.");
    }
    let rest = if (pawns - diagram.problem.unknown).is_empty() { "men" } else { "other men" };
    let need = plural(count, "capture");
    text +=
        &format!(" Only {missing}.{shut_in} However the {rest} are colored, the pawns need {need}");

    let has_table = balance.file_changes.len() + balance.passings.len() > MOST_IN_WORDS;
    text += &match has_table {
        true => {
            ": one for each file that a pawn moves over, and more where opposing pawns get past \
                 each other. This is a cheapest way:"
                .to_string()
        }
        false => purposes(diagram, balance, true) + ".",
    };
    let mut paragraph = Paragraph::new(text, Vec::from_iter(shares(diagram, exact)));
    paragraph.table = has_table.then(|| table(diagram, exact));
    paragraph
}

fn table(diagram: Diagram, ExactBalance { balance, .. }: &ExactBalance) -> Table {
    let pawns = diagram.board().by_role(Role::Pawn);
    let row = |file: File| {
        let changes = balance.file_changes.iter().filter(|it| it.origin.file() == file);
        let changes =
            changes.map(|it| (it.captures, format!("one goes to the {}-file", it.man.file())));
        let passing = balance.passings.iter().filter(|it| it.0 == file).map(|&(_, captures)| {
            let deed = if captures == 1 { "for a promotion" } else { "and comes back" };
            (captures, format!("one leaves the file, {deed}"))
        });
        let (captures, deeds): (Vec<usize>, Vec<String>) = changes.chain(passing).unzip();
        let counts = [(pawns & SquareSet::file(file)).len(), captures.into_iter().sum()];
        vec![file.to_string(), counts[0].to_string(), counts[1].to_string(), deeds.join(", ")]
    };
    let sum = ["all".to_string(), pawns.len().to_string(), balance.captures().to_string()];
    Table {
        head: ["File", "Pawns now", "Captures", "Of its two pawns"].map(String::from).into(),
        rows: File::ALL.into_iter().map(row).chain([sum.into()]).collect(),
    }
}

/// On which files each side has its pawns, if only one way works.
fn shares(
    diagram: Diagram,
    ExactBalance { files, others, .. }: &ExactBalance,
) -> Option<Paragraph> {
    const MOST_NAMED: usize = 4;
    let letters =
        |files: &[File]| if files.is_empty() { "none".into() } else { files.iter().join(" ") };
    let [white, black] = Color::ALL.map(|color| files.as_ref().map(|it| letters(&it[color])));
    let share = format!("By files, White's pawns are {}, and Black's {}.", white?, black?);
    let Some(others) = others else {
        let rest = "With the colors found so far, any other share has a side take more men than the \
                    other has lost.";
        return Some(format!("{share} {rest}").into());
    };
    let point = |own: Vec<&PawnSplit>| {
        let fault = fault(diagram, own[0].flaw);
        let mut own = own.iter().map(|it| letters(&it.files)).collect_vec();
        if own.len() > MOST_NAMED {
            let more = own.drain(MOST_NAMED - 1..).count();
            own.push(format!("{more} more such shares"));
        }
        format!("If White's were {}, {fault}.", own.join(", or ")).into()
    };
    let points = groups(others, |it| fault(diagram, it.flaw)).map(point).collect_vec();
    let rest = if points.is_empty() { "." } else { ", but for these:" };
    Some(Paragraph::new(format!("{share} Any other share takes more captures{rest}"), points))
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
