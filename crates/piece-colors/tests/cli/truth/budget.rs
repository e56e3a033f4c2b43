//! Claims about a spent budget of captures, and the colors that follow from it.

use chess_core::retro::{Argument, Conclusion, Consequence, ExactBalance, SplitFlaw};
use chess_core::{Board, Color, Role, Square, SquareSet, attacks};
use itertools::Itertools;

use super::Claim;
use super::pawns::{missing, shade};
use super::place::{Place, kind, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    ("The pawns have no capture to spare", |at, _| {
        let by_pawns = |game: &[chess_core::Move]| {
            game.iter().filter(|mv| mv.role() == Role::Pawn && mv.captured().is_some()).count()
        };
        let Argument::Balance(budget) = &at.step.argument else { return false };
        budget.balance.captures() + budget.out_of_reach.len() == missing(at)
            && at.real().is_none_or(|(game, _)| by_pawns(game) == budget.balance.captures())
    }),
    (
        "No pawn has left his file, for want of a victim",
        |at, _| matches!(&at.step.argument, Argument::Balance(budget) if budget.out_of_reach.len() == missing(at)),
    ),
    (
        "The diagram has (.+?), which takes COUNT promotions?, and COUNT pawns? (?:is|are) on the board(, so no pawn was lost)?",
        |at, it| {
            let (promotions, pawns) = (number(&it[2]), number(&it[3]));
            let is_there = |item: &str| {
                let men = at.scene.board.by_role(kind(item)) & shade(item);
                men.len() == number(item.split(' ').next().unwrap())
            };
            let promoted = |(game, _): (&[chess_core::Move], _)| {
                game.iter().filter_map(|mv| mv.promoted()).count()
            };
            it[1].replace(" and ", ", ").split(", ").all(is_there)
                && pawns == at.scene.board.by_role(Role::Pawn).len()
                && it.get(4).is_some() == (pawns + promotions == 16)
                && at.real().map(promoted).is_none_or(|real| real >= promotions)
        },
    ),
    ("However the (other )?men are colored,", |at, it| {
        it.get(1).is_some() == at.scene.colored.intersects(at.scene.board.by_role(Role::Pawn))
    }),
    (
        r"(?:The one way to share them out that works leaves|; and) SIDE ((?:(?:a pawn|\d pawns|, and \d|, \d) on (?:the [a-h]-file|each of the files [a-h](?:(?:, | and )[a-h]\b)+))+)",
        |at, it| {
            let share = |words: &str| {
                let (count, place) = words.split_once(" on ").unwrap();
                let count = number(count.split(' ').next().unwrap());
                let named = place.split([' ', ',', '-']).filter(|it| it.len() == 1);
                named.flat_map(|file| vec![file.to_string(); count]).collect_vec()
            };
            let named = it[2].split(", and ").flat_map(share).sorted().join("-");
            at.listed().all(|board| files(board, side(&it[1])) == named)
        },
    ),
    (
        "With the colors found so far, any other way to share them out has a side take more men than the other has lost",
        |at, _| budget(at).others.is_none(),
    ),
    (
        "(Any other way to share them out takes more captures|In any other way to share them out with so few captures)",
        |at, it| budget(at).others.as_ref().unwrap().is_empty() == it[1].starts_with("Any"),
    ),
    (
        r"(, or )?(?:SIDE's pawns would have taken more men than SIDE has lost|the COLOR MEN would have had to get round SIDE's ([a-h])-pawn with no capture left for it|MEN could not (?:all )?have the colors? found above)",
        |at, it| {
            let flaw = match (it.get(2), it.get(5)) {
                (Some(taker), _) => SplitFlaw::Victims(side(taker.as_str())),
                (_, Some(pawn)) => SplitFlaw::Passing(set(pawn.as_str())),
                _ => SplitFlaw::Colors(set(&it[8])),
            };
            let is_alike = |own: SplitFlaw| {
                own == flaw
                    || matches!((own, flaw), (SplitFlaw::Passing(one), SplitFlaw::Colors(other)) if one == other)
            };
            let shares = budget(at).others.iter().flatten().filter(|share| is_alike(share.flaw));
            let shares = shares.map(|share| share.files.iter().join("-")).collect_vec();
            let is_opposed = |pawn: regex::Match| {
                let square = men(pawn.as_str()).next().unwrap();
                at.scene.color(square) == Some(side(&it[4]))
                    && side(&it[4]) != side(&it[6])
                    && square.file().to_string() == it[7]
            };
            !shares.is_empty()
                && at.listed().all(|board| !shares.contains(&files(board, Color::White)))
                && it.get(5).is_none_or(is_opposed)
        },
    ),
    (
        r"SIDE has COUNT pawns? on the board, so (?:at most COUNT can have|none was) promoted\. With (?:any of these|MEN) COLOR, SIDE would need (?:more|a promotion)(?:, as he has MEN already)?",
        |at, it| {
            let (color, pawns) = (side(&it[1]), number(&it[2]));
            let surplus = |man: Square| -> usize {
                let own = at.scene.men_of(color).with(man);
                let kinds = ["queen", "rook", "light bishop", "dark bishop", "knight"];
                let count = |board: Board, name: &str| board.by_role(kind(name)) & shade(name);
                let at_start = |name| count(Board::initial(), name).len() / 2;
                kinds
                    .map(|name| {
                        (count(at.scene.board, name) & own).len().saturating_sub(at_start(name))
                    })
                    .iter()
                    .sum()
            };
            pawns + it.get(3).map_or(0, |it| number(it.as_str())) == 8
                && at.listed().all(|board| board.by_piece(Role::Pawn.of(color)).len() == pawns)
                && it
                    .get(7)
                    .is_none_or(|men| (set(men.as_str()) - at.scene.men_of(color)).is_empty())
                && subject(at).into_iter().all(|man| pawns + surplus(man) > 8)
        },
    ),
    (
        r"SIDE's pawns made COUNT captures?, so SIDE has at most COUNT men\. With MEN COLOR, he would have more: his king and pawns, MEN(?:, and at least COUNT of MEN, as SIDE can have (?:only )?COUNT of them)?",
        |at, it| {
            let (color, most) = (side(&it[3]), number(&it[4]));
            let named = 1 + set(&it[7]).len() + it.get(8).map_or(0, |it| number(it.as_str()));
            let pawns = at.scene.board.by_role(Role::Pawn);
            let is_so = |board: &Board| {
                let own = board.by_color(color);
                own.len() <= most && (own & pawns).len() + named > most
            };
            number(&it[2]) + most == 16
                && it
                    .get(9)
                    .is_none_or(|all| set(all.as_str()).len() == number(&it[8]) + number(&it[11]))
                && set(&it[7])
                    == (at.scene.men_of(color) - pawns - at.scene.board.by_role(Role::King))
                        | subject(at)
                && at.listed().all(is_so)
        },
    ),
    (
        "(?:By the count of the files, )?SIDE has (?:no pawn|only MEN) on the ([a-h])-file",
        |at, it| {
            let named = set(it.get(2).map_or("", |it| it.as_str()));
            at.listed().all(|board| {
                let pawns = board.by_piece(Role::Pawn.of(side(&it[1]))).into_iter();
                pawns.filter(|pawn| pawn.file().to_string() == it[3]).collect::<SquareSet>()
                    == named
            })
        },
    ),
    (
        "Each file has a pawn of each side, and as they cannot have passed each other, the upper one is black",
        |at, _| missing(at) == 0,
    ),
    (
        r"With (?:any of these|MEN) in the other color, (the pawns would need more captures than there are victims|two opposing pawns would have had to get round each other, and no capture is left for that)",
        |at, it| {
            let consequence =
                if it[2].starts_with("two") { Consequence::Passing } else { Consequence::Colors };
            at.step.argument == Argument::Consequence(consequence)
        },
    ),
    (
        r"A COLOR MEN(?:, together with MEN,)? would have shut in SIDE's KIND from SQUARES, who is missing\. But the pawns need every victim, so he must have come out",
        |at, it| {
            let (home, man) = (men(&it[6]).next().unwrap(), kind(&it[5]).of(side(&it[4])));
            let doors = set(&it[2]) | it.get(3).map_or(SquareSet::EMPTY, |it| set(it.as_str()));
            Board::initial().piece_at(home) == Some(man)
                && at.scene.board.piece_at(home).is_none_or(|there| there.role() != man.role())
                && (man.role() != Role::Bishop
                    || it.get(3).is_none()
                    || (attacks::pawn(man.color(), home) - doors).is_empty())
        },
    ),
];

fn budget<'a>(at: &Place<'a>) -> &'a ExactBalance {
    let Argument::Balance(budget) = &at.step.argument else { panic!("{:?}", at.step) };
    budget
}

fn subject(at: &Place) -> SquareSet {
    if let Conclusion::Colors(men) = at.step.conclusion { men.occupied() } else { SquareSet::EMPTY }
}

fn files(board: &Board, color: Color) -> String {
    board.by_piece(Role::Pawn.of(color)).into_iter().map(Square::file).sorted().join("-")
}
