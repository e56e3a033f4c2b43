//! Where men came from, who is promoted, and how often they moved.

use chess_core::retro::{Case, Evidence, Given, MoveCount, Obstruction, Problem, Query, Reason};
use chess_core::{Board, Color, PositionError, Rank, Role, Square, SquareSet, attacks};

use crate::plain::{self, at_home, homes, man, men_of, pawns_of, within};
use crate::{CaseClaim, each};

pub const OF_CASES: &[CaseClaim] = claims![
    setup_is_faulty,
    unmoved_men_do_not_fit,
    material_is_too_much,
    promotions_are_not_as_given,
    origins_are_too_few,
    obstructions_stand_as_told,
    stranded_officer_cannot_get_home,
    surplus_officers_cannot_have_promoted,
    promoted_men_lack_homes,
    moves_add_up_to_the_other_turn,
    fates_are_the_given_ones,
];

/// Whether each name such as `Ke5` is that of a man on the board. After a lone group of last moves
/// the text goes on about an earlier board.
pub fn are_named_as_they_stand(case: &Case, text: &str) -> bool {
    let own =
        if case.failed_moves().len() == 1 { text.split(" But ").next().unwrap() } else { text };
    let names = own.split([' ', ',', '.', ':', ';', '(', ')']).filter(|word| word.len() == 3);
    let named =
        |name: &str| Some((Role::from_letter(name.chars().next()?)?, name[1..].parse().ok()?));
    { names.filter_map(named) }
        .all(|(role, square)| case.supposed.board().by_role(role).contains(square))
}

fn setup_is_faulty(case: &Case) -> Option<bool> {
    let board = case.supposed.board();
    match case.reason {
        Reason::Setup(PositionError::PawnOnBackRank(square)) => Some(
            board.by_role(Role::Pawn).contains(square)
                && [Rank::First, Rank::Eighth].contains(&square.rank()),
        ),
        Reason::Setup(PositionError::Castling(right)) => Some(!within(
            SquareSet::of(right.king_from()).with(right.rook_from()),
            at_home(&case.supposed),
        )),
        _ => None,
    }
}

fn unmoved_men_do_not_fit(case: &Case) -> Option<bool> {
    let Reason::Misfit { given: Given::Unmoved(men), .. } = case.reason else { return None };
    let has_lost_right = case.supposed.lost_rights().iter().any(|it| men.contains(it.rook_from()));
    Some(!men.intersects(at_home(&case.supposed)) || has_lost_right)
}

fn material_is_too_much(Case { supposed, reason, .. }: &Case) -> Option<bool> {
    let Reason::Material { color, pawns, promoted, surplus, .. } = *reason else { return None };
    let board = supposed.board();
    let (men, sides) = color.map_or((board.occupied(), 2), |it| (men_of(supposed, it), 1));
    // Where colors are open, the officers of known color may need more than all together.
    let apart = Color::ALL.map(|it| plain::surplus(board, men_of(supposed, it) & surplus, 1));
    let least = plain::surplus(board, men & surplus, sides);
    Some(
        pawns == (men & board.by_role(Role::Pawn)).len()
            && (least..=least + apart[0] + apart[1]).contains(&promoted)
            && (color.is_none() || promoted == least)
            && pawns + promoted > 8 * sides,
    )
}

fn promotions_are_not_as_given(Case { supposed, reason, .. }: &Case) -> Option<bool> {
    let Reason::Promotions { given, least, most, .. } = *reason else { return None };
    Some(
        Query::from(*supposed).givens().contains(&Given::Promotions(given as u8))
            && !(least..=most).contains(&given)
            && most + supposed.board().by_role(Role::Pawn).len() <= 16,
    )
}

fn fates_are_the_given_ones(Case { supposed, reason, .. }: &Case) -> Option<bool> {
    let Reason::Fates { fates, .. } = reason else { return None };
    let givens = Query::from(*supposed).givens();
    each(fates.iter().map(|&it| givens.contains(&Given::Fate(it))))
}

fn origins_are_too_few(case: &Case) -> Option<bool> {
    let Reason::Origins { color, men, origins, .. } = case.reason else { return None };
    Some(
        men.len() > origins.len()
            && within(men, men_of(&case.supposed, color))
            && within(origins, Board::initial().by_color(color)),
    )
}

fn obstruction(case: &Case) -> Option<&Obstruction> {
    if let Evidence::Origins(obstruction) = &case.evidence { Some(obstruction) } else { None }
}

fn obstructions_stand_as_told(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let all = obstruction(case).into_iter().chain(case.promoted().iter().map(|it| &it.obstruction));
    let has_moved_once = |&(pawn, origin): &(Square, Square)| {
        Board::initial().piece_at(origin) == Some(man(supposed, pawn))
            && attacks::king(origin).contains(pawn)
            && !at_home(supposed).contains(origin)
    };
    each(all.filter(|it| !it.is_empty()).map(
        |Obstruction { unmoved, barriers, rivals, .. }| {
            within(*unmoved, at_home(supposed))
                && barriers.iter().all(has_moved_once)
                && within(*rivals, supposed.board().occupied() - supposed.unknown())
        },
    ))
}

/// Where some officers can go, past the named men alone. They cannot leave a square from which they
/// check a king who never moved, and a king cannot enter one that an unmoved man attacks.
fn reach(problem: &Problem, men: SquareSet, obstruction: &Obstruction) -> SquareSet {
    let Obstruction { unmoved, barriers, .. } = obstruction;
    let own = man(problem, men.first().unwrap());
    let others = problem.board().men_on(*unmoved & men_of(problem, !own.color()));
    let guarded: SquareSet = others
        .flat_map(|(square, other)| match (own.role(), other.role()) {
            (Role::King, _) => attacks::of(other, square, SquareSet::ALL),
            (_, Role::King) => attacks::of(own, square, SquareSet::ALL),
            _ => SquareSet::EMPTY,
        })
        .collect();
    plain::reach(own, men, |from, to| {
        !(*unmoved | guarded).contains(to)
            && !barriers.contains(&(from, to))
            && !barriers.contains(&(to, from))
    })
}

fn stranded_officer_cannot_get_home(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let Reason::Origins { color, men, origins, .. } = case.reason else { return None };
    let (square, obstruction) = (men.first()?, obstruction(case)?);
    let has_rivals = !(obstruction.rivals - pawns_of(supposed, color)).is_empty();
    let is_plain = origins.is_empty() && !has_rivals && !supposed.promoted().contains(square);
    let own = Some(man(supposed, square)).filter(|it| is_plain && it.role() != Role::Pawn)?;
    Some(!reach(supposed, SquareSet::of(square), obstruction).intersects(homes(square, own)))
}

fn surplus_officers_cannot_have_promoted(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let Reason::Origins { color, men, origins, .. } = case.reason else { return None };
    let (square, obstruction) =
        (men.first()?, obstruction(case).filter(|it| it.rivals.is_empty())?);
    let own = man(supposed, square);
    let officers = supposed.board().by_piece(own) - supposed.original() - pawns_of(supposed, color);
    (origins == homes(square, own) && within(men, officers)).then_some(())?;
    let king = obstruction.unmoved & supposed.board().by_role(Role::King);
    let is_open = |from: Square| {
        from.rank() == Rank::Seventh.relative_to(color)
            && !obstruction.unmoved.contains(from)
            && !attacks::pawn(color, from).intersects(king)
    };
    let ends = reach(supposed, men, obstruction) & SquareSet::rank(Rank::Eighth.relative_to(color));
    Some(!ends.into_iter().flat_map(attacks::king).any(is_open))
}

fn promoted_men_lack_homes(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let unnamed = case.promoted().iter().filter(|it| !it.men.intersects(supposed.promoted()));
    each(unnamed.filter(|it| it.obstruction.rivals.is_empty()).map(|it| {
        let (square, own) = supposed.board().men_on(it.men).next().unwrap();
        let homes = reach(supposed, it.men, &it.obstruction) & homes(square, own);
        within(it.men, supposed.board().by_piece(own))
            && within(it.squares, SquareSet::rank(Rank::Eighth.relative_to(own.color())))
            && homes.len() + it.count <= it.men.len()
    }))
}

fn moves_add_up_to_the_other_turn(Case { supposed, evidence, .. }: &Case) -> Option<bool> {
    let Evidence::Parity(counts) = evidence else { return None };
    let is_right = |color| {
        let MoveCount { by_pawns, rest_is_odd, homes, taken_at_home, standing, taken_on, .. } =
            counts[color];
        let pawns = pawns_of(supposed, color);
        let steps: usize =
            pawns.into_iter().map(|it| it.rank().relative_to(color).index() - 1).sum();
        let changes_shade = |taken: SquareSet| {
            let on_light: usize =
                [homes, standing, taken].iter().map(|&it| (it & SquareSet::LIGHT).len()).sum();
            homes.len() == standing.len() + taken.len() && (on_light % 2 == 1) == rest_is_odd
        };
        (steps == by_pawns || (pawns.len() < 8 && steps < by_pawns))
            && !taken_at_home.intersects(homes | men_of(supposed, color))
            && within(standing, men_of(supposed, color))
            && taken_on.is_none_or(changes_shade)
    };
    let [white, black] =
        Color::ALL.map(|it| (counts[it].by_pawns % 2 == 1) != counts[it].rest_is_odd);
    let turn = if white == black { Color::White } else { Color::Black };
    Some(Color::ALL.into_iter().all(is_right) && supposed.turn() == Some(!turn))
}
