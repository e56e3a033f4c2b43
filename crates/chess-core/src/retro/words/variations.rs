//! What the versions of a problem show a composer.

use itertools::Itertools;

use super::english::{self, agree, figure, plural, sentence, series};
use super::mates::{keys, retracted};
use super::{Letters, Paragraph};
use crate::retro::model::{Change, Cut, ShownMan, Solution, Soundness, Variation, Variations};
use crate::{Color, SquareSet};

/// Whether the problem is sound, its idle men, what colors its men, and how its versions came out.
/// There is nothing to tell without [`Solution::variations`].
pub fn variations(solution: &Solution, letters: Letters) -> Vec<Paragraph> {
    let Some(found) = &solution.variations else { return Vec::new() };
    let men = |men| english::men(solution.query.problem.board(), men, letters);
    let mut clauses = vec![
        match found.soundness {
            Soundness::Sound => "the problem is sound",
            Soundness::Cooked => "the problem is cooked",
            Soundness::NoSolution => "the problem has no solution",
            Soundness::Undecided => "it is undecided whether the problem is sound",
        }
        .to_string(),
    ];
    if found.soundness == Soundness::Sound {
        let removal =
            |it: &Change| if let Change::Remove(man) = it { Some(man.square) } else { None };
        let (idle, open): (_, SquareSet) =
            (found.idle, found.undecided.iter().filter_map(removal).collect());
        let without = agree(idle, "is idle: without him", "are idle: without any one of them");
        clauses.extend(
            (!idle.is_empty())
                .then(|| format!("{} {without}, the solution is the same", men(idle))),
        );
        clauses.extend((idle | open).is_empty().then(|| "no man is idle".to_string()));
        clauses.extend((!open.is_empty()).then(|| {
            format!("it is undecided whether {} {} idle", men(open), agree(open, "is", "are"))
        }));
    }
    let means = if solution.query.stipulation().is_some() {
        "retro analysis or the mate"
    } else {
        "retro analysis"
    };
    let (by_check, others) = (found.colored_by_check, found.colored_by_analysis);
    clauses.extend((!by_check.is_empty()).then(|| {
        format!(
            "{} {} color from a mere check",
            men(by_check),
            agree(by_check, "gets his", "get their")
        )
    }));
    clauses.extend(
        (!others.is_empty())
            .then(|| format!("{} {} {means}", men(others), agree(others, "needs", "need"))),
    );
    vec![
        clauses.iter().map(|it| sentence(it)).join(" ").into(),
        sentence(&tally(solution, found)).into(),
    ]
}

fn tally(solution: &Solution, found: &Variations) -> String {
    let are = |count: usize| match count {
        0 => "none is".to_string(),
        1 => "1 is".to_string(),
        _ => format!("{} are", figure(count as u64)),
    };
    let mut text = format!(
        "of the {} with one man changed, {} sound",
        plural(found.count, "version"),
        are(found.sound.len())
    );
    let with = |has: fn(&Variation) -> bool| {
        figure(found.sound.iter().filter(|it| has(it)).count() as u64)
    };
    if solution.query.intention.is_some() && !found.sound.is_empty() {
        text += &format!(", {} with the intended solution", with(|it| it.is_intended));
    } else if found.soundness == Soundness::Sound && !found.sound.is_empty() {
        text += &format!(", {} with the same solution", with(|it| it.keeps.is_some()));
    }
    let cause = match found.cut {
        None => "",
        Some(Cut::Stopped) => " (interrupted)",
        Some(_) => " (out of time)",
    };
    match found.undecided.len() {
        0 => text,
        count => format!("{text}; {} undecided{cause}", are(count)),
    }
}

/// `remove Nf8`, `move wKe1 to d1`, `replace Qh8 by Rh8`, `add bPa7`.
pub fn change(change: Change, letters: Letters) -> String {
    let name = |ShownMan { square, role, color }| {
        let side = color.map_or("", |color| if color == Color::White { "w" } else { "b" });
        format!("{side}{}{square}", letters.capital(role))
    };
    match change {
        Change::Remove(man) => format!("remove {}", name(man)),
        Change::Replace(man, by) => format!("replace {} by {}", name(man), name(by)),
        Change::Move(man, to) => format!("move {} to {to}", name(man)),
        Change::Add(man) => format!("add {}", name(man)),
    }
}

/// What a version of the problem with this `solution` changes, and what becomes of the solution:
/// `Move Nf8 to g6: the same solution.`
pub fn variation(solution: &Solution, version: &Variation, letters: Letters) -> String {
    let is_sound = solution.variations.as_ref().is_some_and(|it| it.soundness == Soundness::Sound);
    let own = || series(differences(solution, version, is_sound, letters), "and");
    let outcome = match version.keeps {
        _ if version.is_intended => "the intended solution".to_string(),
        Some(_) if is_sound => "the same solution".to_string(),
        _ if own().is_empty() => "legal".to_string(),
        Some(_) => format!("one solution stays, with {}", own()),
        None if is_sound => format!("another solution, with {}", own()),
        None => format!("one solution, with {}", own()),
    };
    sentence(&format!("{}: {outcome}", change(version.change, letters)))
}

/// The solution of a version. Where the problem `is_sound`, only the colors that differ are named.
fn differences(
    solution: &Solution,
    version: &Variation,
    is_sound: bool,
    letters: Letters,
) -> Vec<String> {
    let Variation { coloring, query, change, .. } = version;
    let (board, unknown) = (&coloring.board, query.problem.unknown());
    let colors = match solution.colorings.first().filter(|_| is_sound) {
        None => (!unknown.is_empty()).then(|| format!("the colors {}", letters.placement(board))),
        Some(own) => {
            let men = own.board.men_on(solution.query.problem.unknown());
            let men = men.filter_map(|(square, man)| Some((change.follow(square)?, man.color())));
            let (kept, reversed): (Vec<_>, Vec<_>) =
                men.partition(|&(at, color)| board.by_color(color).contains(at));
            let reversed: SquareSet = reversed.into_iter().map(|(square, _)| square).collect();
            (!reversed.is_empty()).then(|| match kept.is_empty() {
                true => "all colors reversed".to_string(),
                false => english::short_names(board, reversed, letters).join(" "),
            })
        }
    };
    let added = english::short_names(board, board.occupied() - query.occupied(), letters).join(" ");
    let endings = coloring.last_moves.iter().filter(|line| line.mate.is_none());
    let endings = endings.map(|line| retracted(&line.moves, letters));
    let added = (!added.is_empty()).then(|| format!("{added} added"));
    colors.into_iter().chain(added).chain(endings).chain(keys(coloring, letters)).collect()
}
