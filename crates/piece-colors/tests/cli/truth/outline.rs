//! Conclusions, suppositions, givens, and the words that lay an argument out.

use chess_core::retro::{
    Argument, Conclusion, Given, MovePattern, Premise, Status, Tally, Verdict,
};
use chess_core::{Board, Color, SquareSet};
use itertools::Itertools;

use super::Claim;
use super::place::{Place, Scene, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    (r"^In (?:coloring|placement) (\d+):", |at, it| at.step.coloring == Some(number(&it[1]) - 1)),
    (
        r"What decides is the turn: with SIDE to move, (?:the position is legal|a game reaches the diagram)",
        |at, it| {
            at.answer.problem.turn() == Some(!side(&it[1])) && without(at) == Some(Status::Legal)
        },
    ),
    ("(What decides is|The argument rests on)", |at, it| {
        !premises(at).is_empty()
            && it[1].starts_with("What") == (without(at) == Some(Status::Legal))
    }),
    ("the (?:condition|FEN's (castling|en passant) field, which says) that", |at, it| {
        premises(at).iter().any(|premise| match premise {
            Premise::Given(_) => it.get(1).is_none(),
            Premise::CastlingField(_) => it[0].contains("castling"),
            _ => it[0].contains("en passant"),
        })
    }),
    (
        r"(?:Without it,|Drop (?:either right|either of the two|any one of these), and) (the position is legal|a game reaches the diagram)",
        |at, it| {
            without(at) == Some(Status::Legal)
                && it[1].contains("position") == at.answer.query.is_one_position()
        },
    ),
    (r"the last move was ((?:a|any) [^.]*)", |at, it| {
        let given = at.answer.query.last();
        it[1].split(", preceded by ").zip_eq(given).all(|(words, given)| describes(words, given))
    }),
    (r"each of the last COUNT single moves was ([^.]*)", |at, it| {
        let given = at.answer.query.last();
        given.len() == number(&it[1]) && given.iter().all(|given| describes(&it[2], given))
    }),
    (r"SIDE may (not )?castle (short|long)(?: and long)?", |at, it| {
        it.get(2).is_some()
            == matches!(premises(at), [_] if at.step.conclusion == Conclusion::Excluded)
            && holds(at, side(&it[1]), &it[3] == "short")
    }),
    (r"SIDE's (O-O(?:-O)?) and SIDE's (O-O(?:-O)?) exclude each other", |at, it| {
        holds(at, side(&it[1]), &it[2] == "O-O") && holds(at, side(&it[3]), &it[4] == "O-O")
    }),
    (
        r"(?:En passant: (?:if ;[^,]*, )?)?[Tt]he last move was (not )?([a-h][27])-([a-h][45])",
        |at, it| {
            let skipped =
                chess_core::attacks::between(it[2].parse().unwrap(), it[3].parse().unwrap());
            let is_denied = it.get(1).is_some() == (at.step.conclusion == Conclusion::Excluded);
            premises(at).iter().any(|premise| match *premise {
                Premise::DoubleStep(square) => is_denied && skipped == SquareSet::of(square),
                Premise::NoEnPassant(squares) => !is_denied && skipped == squares,
                _ => false,
            })
        },
    ),
    ("no capture en passant is legal now", |at, _| {
        premises(at).iter().any(|premise| matches!(premise, Premise::NoEnPassant(_)))
    }),
    (r"(?:As given, n|Even so, n|N)o game ends like this", |at, _| {
        at.answer.solution.verdict() == Verdict::None
            && at.answer.solution.without_mate == 0
            && at.game.is_none()
    }),
    ("Suppose that MEN were COLOR(?: and MEN were COLOR)?\\. Then", |at, it| {
        let Argument::Chain(steps) = &at.step.argument else { return false };
        let (supposed, mut named) = (Scene::of(&steps[0].known), SquareSet::EMPTY);
        for (men, color) in it.iter().skip(1).flatten().tuples() {
            named |= set(men.as_str()) & supposed.men_of(side(color.as_str()));
        }
        named == supposed.colored - at.scene.colored
    }),
    ("MEN must be COLOR", |at, it| {
        let Conclusion::Colors(men) = at.step.conclusion else { return false };
        at.is_supposed() && set(&it[1]) == men.by_color(side(&it[2]))
    }),
    ("That is impossible", |at, _| at.is_supposed() && at.step.conclusion == Conclusion::Illegal),
    (r"MEN (?:is|are) COLOR", |at, it| {
        let is_so = |board: &Board| (set(&it[1]) - board.by_color(side(&it[2]))).is_empty();
        !at.is_supposed()
            && at.listed().all(is_so)
            && at.real().is_none_or(|(_, end)| is_so(end.board()))
    }),
    (r"SIDE is to move, being in check from MEN", |at, it| at.scene.check(&it[2], side(&it[1]))),
    (r"though SIDE is to move", |at, it| at.scene.turn == Some(side(&it[1]))),
    (r"SIDE is to move", |at, it| {
        let colorings = at.answer.solution.colorings.iter().enumerate();
        let mut own = colorings.filter(|(index, _)| at.step.coloring.is_none_or(|it| it == *index));
        own.all(|(_, coloring)| coloring.turn == Some(side(&it[1])))
            && at.real().is_none_or(|(_, end)| end.turn() == side(&it[1]))
    }),
    (r"Suppose otherwise(?:, so that MEN never moved)?", |at, it| {
        let rights = premises(at).iter().flat_map(|premise| match premise {
            Premise::Given(Given::MayCastle(rights)) => rights.iter().collect_vec(),
            _ => Vec::new(),
        });
        let homes: SquareSet = rights.flat_map(|it| [it.king_from(), it.rook_from()]).collect();
        matches!(at.step.conclusion, Conclusion::Excluded | Conclusion::Turn(_))
            && homes == set(it.get(1).map_or("", |it| it.as_str()))
    }),
    ("^COUNT would put the kings side by side", |at, it| {
        let kings = at.scene.board.by_role(chess_core::Role::King);
        let touch = kings.into_iter().all(|king| chess_core::attacks::king(king).intersects(kings));
        let is_his = |own: &Tally| Some(&own.example) == at.case;
        touch && tallies(at).iter().any(|own| is_his(own) && own.colorings == number(&it[1]) as u64)
    }),
    ("Each side has one king", |at, _| at.step.argument == Argument::OtherKing),
    ("No other coloring is legal", |at, _| {
        at.answer.solution.lists_all_colorings && at.answer.solution.without_mate == 0
    }),
    ("Only ADDED can be added", |at, it| {
        let added = |board: &Board| board.occupied() - at.answer.problem.board().occupied();
        at.listed().flat_map(added).collect::<SquareSet>() == set(&it[1])
    }),
    ("The men can be added only as listed", |at, _| at.answer.solution.lists_all_colorings),
    (
        r"(?:Each (?:other )?case fails|[Ee]ither turn fails|In any case)",
        |at, _| matches!(&at.step.argument, Argument::Cases(all) | Argument::Against { cases: all, .. } if all.len() > 1),
    ),
    (
        r"(?:This takes a search, which refutes all COUNT colorings (?:that say otherwise|with the other side to move|that are not listed|that remain)|All COUNT (?:other )?possibilities(?:, with the colors of the rest,)? fail)",
        |at, it| {
            let total = number(it.get(1).or(it.get(2)).unwrap().as_str());
            tallies(at).iter().map(|tally| tally.colorings).sum::<u64>() == total as u64
        },
    ),
    (r"In the examples, all other men are colored as in (?:the solution|coloring 1)", |at, _| {
        at.listed().next().is_some()
    }),
    (r"^(?:COUNT|ADDED) fails? on [^.]+\.", |at, it| {
        let count = it.get(1).map_or_else(
            || it[2].split([',', ' ']).filter(|it| it.len() > 3).count(),
            |it| number(it.as_str()),
        );
        tallies(at).iter().any(|own| Some(&own.example) == at.case && own.colorings == count as u64)
    }),
    (r"With ADDED(?: and SIDE to move)?:", |at, it| {
        let named = it[1].split([' ', ',']).filter(|name| name.len() == 4);
        named.clone().all(|name| men(name).all(|man| at.scene.color(man) == Some(side(name))))
            && it.get(2).is_none_or(|turn| at.scene.turn == Some(side(turn.as_str())))
    }),
    (r"With MEN COLOR(?:(?: and|,) MEN COLOR)?(?: and SIDE to move)?,", |at, it| {
        let are = |men: usize| {
            it.get(men).is_none_or(|list| {
                (set(list.as_str()) - at.scene.men_of(side(&it[men + 1]))).is_empty()
            })
        };
        (at.case.is_none() || (are(1) && are(3)))
            && it.get(5).is_none_or(|turn| at.scene.turn == Some(side(turn.as_str())))
    }),
    (r"With SIDE to move,", |at, it| at.scene.turn == Some(side(&it[1]))),
    (
        "The same goes for MEN",
        |at, it| matches!(at.step.conclusion, Conclusion::Colors(all) if (set(&it[1]) - all.occupied()).is_empty()),
    ),
    (
        r"No (?:other )?legal (?:coloring|placement|position with other colors) has a mate in (\d)",
        |at, it| at.answer.solution.without_mate > 0 && mate(at) == number(&it[1]),
    ),
    (r"Any other placement that would have a mate in (\d) is illegal", |at, it| {
        mate(at) == number(&it[1]) && at.step.conclusion == Conclusion::NoOtherMate
    }),
    (r"No legal position with SIDE to move has a mate in (\d)", |at, it| {
        let mut mates = at.answer.solution.colorings.iter().flat_map(|it| &it.mates);
        mate(at) == number(&it[2])
            && !mates.any(|mate| at.step.coloring.is_none() && mate.turn == side(&it[1]))
    }),
    (
        r"There is no mate in (\d)(?: with the rights that the conventions leave)?\. The position may well be legal",
        |at, it| at.listed().next().is_none() && mate(at) == number(&it[1]),
    ),
];

/// Whether some words say what is given of a move.
pub fn describes(words: &str, given: &MovePattern) -> bool {
    words.contains("without a capture") == (given.is_capture == Some(false))
        && words.contains("'s move") == given.role.is_some()
        && words.contains("takes a") == given.captured.is_some()
        && words.contains("promotion") == given.promoted.is_some()
        && words.contains("giving") == given.check.is_some()
}

pub fn premises<'a>(at: &Place<'a>) -> &'a [Premise] {
    match &at.step.argument {
        Argument::Blame { premises, .. } | Argument::Against { premises, .. } => premises,
        _ => &[],
    }
}

fn without(at: &Place) -> Option<Status> {
    if let Argument::Blame { without, .. } = at.step.argument { Some(without) } else { None }
}

/// Whether a premise has this castling.
fn holds(at: &Place, color: Color, is_short: bool) -> bool {
    premises(at).iter().any(|premise| match premise {
        Premise::Given(Given::MayCastle(rights)) | Premise::CastlingField(rights) => {
            rights.iter().any(|right| (right.color(), right.is_short()) == (color, is_short))
        }
        _ => false,
    })
}

fn tallies<'a>(at: &Place<'a>) -> &'a [Tally] {
    if let Argument::Search(tallies) = &at.step.argument { tallies } else { &[] }
}

fn mate(at: &Place) -> usize {
    at.answer.query.mate_in().unwrap().into()
}
