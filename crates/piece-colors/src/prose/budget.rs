//! That the pawns have no capture to spare, and what follows from it.

use chess_core::retro::{Budget, Flaw, Thrift};
use chess_core::{Board, Color, File, Role, SquareSet, attacks};
use itertools::Itertools;

use super::scene::Scene;
use super::words::{adjective, agree, are, noun, plural, sentence, series, some};
use super::{pawns, routes};

/// That the pawns need every capture that they can have made.
pub fn spent(scene: Scene, budget: &Budget) -> String {
    let (count, pawns) = (budget.account.captures(), scene.board().by_role(Role::Pawn));
    let missing = are(count + budget.out_of_reach.len(), "man") + " missing";
    let shut_in = pawns::shut_in(scene, budget.out_of_reach);
    if count == 0 {
        return format!("No pawn has left his file, for want of a victim: {missing}.{shut_in}");
    }
    let mut text = "The pawns have no capture to spare.".to_string();
    if budget.promotions > 0 {
        let officers = series(routes::kinds(scene, budget.surplus, false), "and");
        let all = if pawns.len() + budget.promotions == 16 { ", so no pawn was lost" } else { "" };
        let (promotions, pawns) =
            (plural(budget.promotions, "promotion"), are(pawns.len(), "pawn"));
        text += &format!(
            " The diagram has {officers}, which takes {promotions}, and {pawns} on the board{all}."
        );
    }
    let rest = if (pawns - scene.unknown()).is_empty() { "men" } else { "other men" };
    let (need, way) = (plural(count, "capture"), pawns::account(scene, &budget.account, true));
    text += &format!(
        " However the {rest} are colored, the pawns need {need}{way}, and only {missing}.{shut_in}"
    );
    let Some(files) = &budget.files else { return text };
    let sides = Color::ALL.into_iter().filter(|&color| !files[color].is_empty());
    let sides = sides.map(|color| format!("{color:?} {}", holding(&files[color])));
    text +=
        &format!(" The one way to share them out that works leaves {}.", { sides }.join("; and "));
    text + &match budget.others.as_deref() {
        None => {
            " With the colors found so far, any other way to share them out has a side take more men than the other has lost.".to_string()
        }
        Some([]) => " Any other way to share them out takes more captures.".to_string(),
        Some(others) => {
            let faults = others.iter().map(|it| fault(scene, it.flaw)).unique();
            format!(" In any other way to share them out with so few captures, {}.", { faults }.join(", or "))
        }
    }
}

/// `a pawn on each of the files c and d, and 2 on the f-file`.
fn holding(files: &[File]) -> String {
    let counts = files.iter().dedup_with_count().collect_vec();
    let share = |(index, count): (usize, usize)| {
        let own = counts.iter().filter(|it| it.0 == count).map(|it| it.1.to_string()).collect_vec();
        let pawns = if index == 0 { some(count, "pawn") } else { count.to_string() };
        match &own[..] {
            [file] => format!("{pawns} on the {file}-file"),
            _ => format!("{pawns} on each of the files {}", series(own, "and")),
        }
    };
    counts.iter().map(|it| it.0).sorted().dedup().enumerate().map(share).join(", and ")
}

/// Why some ways to share out the pawns fail.
fn fault(scene: Scene, flaw: Flaw) -> String {
    match flaw {
        Flaw::Victims(side) => {
            format!("{side:?}'s pawns would have taken more men than {:?} has lost", !side)
        }
        Flaw::Passing(men) if men.len() == 1 => {
            let (square, pawn) = scene.board().men_on(men).next().expect("it is on the board");
            let (name, color) = (scene.men(men), pawn.color());
            format!(
                "the {} {name} would have had to get round {:?}'s {}-pawn with no capture left for it",
                adjective(color),
                !color,
                square.file()
            )
        }
        Flaw::Passing(men) | Flaw::Colors(men) => {
            let have = agree(men, "have the color", "all have the colors");
            format!("{} could not {have} found above", scene.men(men))
        }
        _ => "the count fails".to_string(),
    }
}

/// A side's officers who are of one kind with some of the `men`, or too many anyway.
fn rivals(scene: Scene, color: Color, men: SquareSet) -> SquareSet {
    let of_kind = |(role, squares, _)| {
        let kind = scene.board().by_role(role) & squares;
        let (own, at_start) = (
            kind & scene.men_of(color),
            Board::initial().by_piece(Role::of(role, color)) & squares,
        );
        if kind.intersects(men) || own.len() > at_start.len() { own } else { SquareSet::EMPTY }
    };
    routes::officers().into_iter().flat_map(of_kind).collect()
}

/// Why the `men` have their colors, when no capture is to spare.
pub fn thrift(scene: Scene, men: &Board, thrift: Thrift) -> String {
    let subject = men.occupied();
    let which = agree(subject, &scene.men(subject), "any of these").to_string();
    let pawns = scene.board().by_role(Role::Pawn);
    match thrift {
        Thrift::Promotions { color, pawns, .. } => {
            let (left, need) = match 8 - pawns {
                0 => ("none was promoted".to_string(), "a promotion"),
                count => (format!("at most {count} can have promoted"), "more"),
            };
            let (pawns, other) = (plural(pawns, "pawn"), adjective(color));
            let has = match rivals(scene, color, subject) {
                SquareSet::EMPTY => String::new(),
                men => format!(", as he has {} already", scene.men(men)),
            };
            format!("{color:?} has {pawns} on the board, so {left}. With {which} {other}, {color:?} would need {need}{has}.")
        }
        Thrift::Men { color, captures, shared, count, .. } => {
            let officers = scene.men((scene.men_of(color) - pawns - scene.board().by_role(Role::King)) | subject);
            let room = match shared.len().saturating_sub(count) {
                0 => "none".to_string(),
                room => format!("only {room}"),
            };
            let more = match count {
                0 => String::new(),
                _ => format!(", and at least {count} of {}, as {:?} can have {room} of them", scene.men(shared), !color),
            };
            let (made, most) = (plural(captures, "capture"), 16 - captures);
            format!(
                "{:?}'s pawns made {made}, so {color:?} has at most {most} men. With {which} {}, he would have more: his king and pawns, {officers}{more}.",
                !color,
                adjective(color),
            )
        }
        Thrift::Files => {
            let clause = |(file, color): (File, Color)| match pawns & scene.men_of(color) & SquareSet::file(file) {
                SquareSet::EMPTY => format!("{color:?} has no pawn on the {file}-file"),
                own => format!("{color:?} has only {} on the {file}-file", scene.men(own)),
            };
            let files = men.men_on(subject).map(|(square, man)| (square.file(), !man.color()));
            sentence(&format!("by the count of the files, {}", series(files.unique().map(clause), "and")))
        }
        Thrift::Passing if scene.board().occupied().len() == 32 => {
            "Each file has a pawn of each side, and as they cannot have passed each other, the upper one is black.".to_string()
        }
        Thrift::Passing => format!(
            "With {which} in the other color, two opposing pawns would have had to get round each other, and no capture is left for that."
        ),
        Thrift::Victims(homes) => {
            let initial = Board::initial();
            let victims = initial.men_on(homes).map(|(home, man)| format!("{:?}'s {} from {home}", man.color(), noun(man.role())));
            let other = men.men_on(subject).map(|(_, man)| adjective(!man.color())).join("");
            let beside = initial.men_on(homes).filter(|(_, man)| man.role() == Role::Bishop);
            let beside = beside.flat_map(|(home, man)| attacks::pawn(man.color(), home) & scene.men_of(man.color()));
            let with = match (beside.collect::<SquareSet>() & pawns) - subject {
                SquareSet::EMPTY => String::new(),
                pawns => format!(", together with {},", scene.men(pawns)),
            };
            format!(
                "A {other} {which}{with} would have shut in {}, who is missing. But the pawns need every victim, so he must have come out.",
                series(victims, "and"),
            )
        }
        _ => format!("With {which} in the other color, the pawns would need more captures than there are victims."),
    }
}
