//! The steps that decode a rebus.

use itertools::Itertools;

use crate::retro::explain::reasons::paragraph;
use crate::retro::explain::{Decoding, FailedPlacements, Inference, Kind};
use crate::retro::model::{Reason, Rebus};
use crate::retro::words::english::{adjective, figure, noun, sentence, series};
use crate::retro::words::{Letters, Paragraph};
use crate::{Board, Color, Role, SquareSet};

pub fn told(rebus: &Rebus, step: &Decoding, letters: Letters) -> Paragraph {
    let (known, after) = (certain(rebus, &step.before), step.after());
    let news = certain(rebus, &after).into_iter();
    let news = news.filter(|it| !known.contains(it) && *it != step.inference);
    let news = series(news.map(|it| clause(&it)), "and");
    let conclusion = match &step.inference {
        Inference::KingsAndPawns => return kings_and_pawns(rebus, &known).into(),
        Inference::NoOther if after.is_empty() => "no placement is legal".to_string(),
        inference if news.is_empty() => clause(inference),
        inference => format!("{}, so {news}", clause(inference)),
    };
    let point = |failed| point(rebus, failed, &known, step.inference.letters(), letters);
    let argument = match &step.failed[..] {
        [only] => point(only),
        all => Paragraph::new("The tries fail:".to_string(), all.iter().map(point).collect()),
    };
    argument.after(&sentence(&conclusion))
}

fn names(letters: &[char], conjunction: &str) -> String {
    series(letters.iter().map(char::to_string), conjunction)
}

fn clause(inference: &Inference) -> String {
    match *inference {
        Inference::Is(letter, role) => format!("{letter} is the {}", noun(role)),
        Inference::IsNot(ref letters, role) => match letters[..] {
            [letter] => format!("{letter} is not the {}", noun(role)),
            _ => format!("the {} is not {}", noun(role), names(letters, "or")),
        },
        Inference::Capitals(color) => format!("the capitals are {}", adjective(color)),
        Inference::KingsAndPawns | Inference::NoOther => "no other placement is legal".to_string(),
    }
}

/// What all of some boards agree on, from king to pawn.
fn certain(rebus: &Rebus, boards: &[Board]) -> Vec<Inference> {
    let roles = Role::ALL.into_iter().rev().cartesian_product(rebus.letters());
    let all = roles.map(|(role, letter)| Inference::Is(letter, role));
    let all = all.chain(Color::ALL.map(Inference::Capitals));
    all.filter(|it| !boards.is_empty() && boards.iter().all(|board| it.fits(rebus, board)))
        .collect()
}

fn kings_and_pawns(rebus: &Rebus, known: &[Inference]) -> String {
    let all = rebus.letters();
    let kings = all.iter().copied().filter(|&it| rebus.may_be(it, Role::King)).collect_vec();
    let officers = all.iter().copied().filter(|&it| !rebus.may_be(it, Role::Pawn)).collect_vec();
    let mut text = format!(
        "{} is the king, as no other letter stands once large and once small.",
        names(&kings, "or")
    );
    text += &match officers[..] {
        [] => String::new(),
        [only] => format!(" {only} stands on a back rank, and is not the pawn."),
        _ => format!(" {} stand on a back rank, so none is the pawn.", names(&officers, "and")),
    };
    let is_news = |it: &&Inference| matches!(it, Inference::Is(_, role) if *role != Role::King || kings.len() > 1);
    let news = series(known.iter().filter(is_news).map(clause), "and");
    match rebus.boards().is_empty() {
        true => text + " But six letters are all six kinds, and no letter is left for the pawn.",
        false if news.is_empty() => text,
        false => format!("{text} Six letters are all six kinds, so {news}."),
    }
}

/// `With A the queen and the capitals white: ...`, or that as an example of many. Of the letters
/// that are not `known`, it names those that are `tried` and those that the reason turns on.
fn point(
    rebus: &Rebus,
    FailedPlacements { boards, example, is_one_reason }: &FailedPlacements,
    known: &[Inference],
    tried: &[char],
    letters: Letters,
) -> Paragraph {
    let (board, kind) = (example.supposed.board, Kind::of(&example.reason));
    let promoted = example.promoted().iter().flat_map(|it| it.men).collect();
    let decisive = match example.reason {
        Reason::Material { surplus, .. } => surplus | board.by_role(Role::Pawn),
        Reason::Origins { .. } | Reason::Captures { .. } => board.by_role(Role::Pawn) | promoted,
        _ if !kind.is_about_the_past() => board.by_role(Role::King),
        _ => SquareSet::ALL,
    } | example.told(letters).squares();
    let is_tried = |letter| tried.contains(&letter) && tried.len() == 1;
    let mut supposed = certain(rebus, &[board]);
    supposed.retain(|it| match *it {
        _ if known.contains(it) => false,
        Inference::Is(letter, _) => is_tried(letter) || rebus.squares(letter).intersects(decisive),
        _ => true,
    });
    let common = certain(rebus, boards);
    let is_example = !is_one_reason || supposed.iter().any(|it| !common.contains(it));
    let phrase = |it| clause(it).replace(" is ", " ").replace(" are ", " ");
    let supposed = series(supposed.iter().map(phrase), "and");
    let opening = match (is_example, supposed.is_empty()) {
        (false, true) => String::new(),
        (false, false) => format!("With {supposed}: "),
        (true, is_bare) => {
            let (count, label) = (figure(boards.len() as u64), example.reason.label());
            let with = if is_bare { String::new() } else { format!(" with {supposed}:") };
            format!("{count} placements fail on {label}. For one,{with} ")
        }
    };
    paragraph::told(&opening, example, letters)
}
