//! The statements of a query, in the smallest parts that an argument can rest on.

use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{Dead, EnPassant, Given, Problem, Query};
use crate::retro::solve::rights;
use crate::retro::words::{self, Diagram, may_castle, moves};
use crate::{CastlingRights, Piece, Square, SquareSet};

/// One thing that is stated or supposed of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Premise {
    /// A given. Where it is about castling rights or men, it has only those that matter.
    Given(Given),
    /// The castling field of a FEN, with those of its rights that matter.
    CastlingField(CastlingRights),
    /// The last move was a double step over this square.
    DoubleStep(Square),
    /// No capture en passant is legal. It would be after a double step over one of these squares,
    /// which are not known while a color is open or a man missing.
    NoEnPassant(SquareSet),
}

impl Premise {
    /// A query with this on top of its own.
    pub(super) fn added_to(&self, mut query: Query) -> Query {
        match *self {
            Premise::Given(ref given) => return query.with(given.clone()),
            Premise::CastlingField(held) => return query.with(Given::MayCastle(held)),
            Premise::DoubleStep(square) => query.problem.en_passant = EnPassant::DoubleStep(square),
            Premise::NoEnPassant(_) => query.problem.en_passant = EnPassant::NoCapture,
        }
        query
    }
}

/// The squares of the double steps that a colored position would leave open to en passant.
pub(super) fn open_to_en_passant(problem: &Problem) -> SquareSet {
    problem.turns().flat_map(|turn| rights::double_steps(&problem.board, turn)).collect()
}

/// All that a query states but for colors, missing men and the mate: one right or man at a time.
pub(super) fn of(query: &Query) -> Vec<Premise> {
    let mut all = Vec::new();
    let single = |right| CastlingRights::NONE.with(right);
    for given in query.givens() {
        let each = |men: SquareSet, mark: fn(SquareSet) -> Given| {
            men.into_iter().map(SquareSet::of).map(mark).collect()
        };
        let parts: Vec<Given> = match given {
            Given::MayCastle(rights) => rights.iter().map(single).map(Given::MayCastle).collect(),
            Given::Unmoved(men) => each(men, Given::Unmoved),
            Given::Promoted(men) => each(men, Given::Promoted),
            Given::Original(men) => each(men, Given::Original),
            _ if given.is_stipulation() => Vec::new(),
            Given::Dead(Dead::Ignore) => Vec::new(),
            whole => vec![whole],
        };
        all.extend(parts.into_iter().map(Premise::Given));
    }
    let problem = &query.problem;
    match problem.castling {
        Some(held) if do_lost_rights_matter(query) => all.push(Premise::CastlingField(held)),
        Some(held) => all.extend(held.iter().map(single).map(Premise::CastlingField)),
        None => {}
    }
    match problem.en_passant {
        EnPassant::Unknown => {}
        EnPassant::DoubleStep(square) => all.push(Premise::DoubleStep(square)),
        EnPassant::NoCapture if query.is_one_position() => {
            let open = Some(open_to_en_passant(problem)).filter(|open| !open.is_empty());
            all.extend(open.map(Premise::NoEnPassant));
        }
        EnPassant::NoCapture => all.push(Premise::NoEnPassant(SquareSet::EMPTY)),
    }
    all
}

/// Any game can begin by losing a right, unless a given keeps the men from moving.
pub(super) fn do_lost_rights_matter(query: &Query) -> bool {
    query.problem.may_castle != CastlingRights::NONE || !query.problem.givens.unmoved.is_empty()
}

/// The diagram of a query with only these of its premises.
pub(super) fn only(query: &Query, premises: &[Premise]) -> Query {
    let mut bare = query.with_only([]);
    (bare.problem.castling, bare.problem.en_passant) = (None, EnPassant::Unknown);
    if do_lost_rights_matter(query) {
        let is_kept = |&held: &CastlingRights| premises.contains(&Premise::CastlingField(held));
        bare.problem.castling = query.problem.castling.filter(is_kept);
    } else {
        // They are no premise, but no castling may keep a weaker query alive in their place.
        bare.problem.dead_rule.lost = query.problem.lost_rights();
    }
    premises.iter().fold(bare, |weaker, premise| premise.added_to(weaker))
}

/// Puts the rights and the men of one kind of premise together again.
pub(super) fn joined(premises: Vec<Premise>) -> Vec<Premise> {
    use Given::{MayCastle, Original, Promoted, Unmoved};
    let mut all: Vec<Premise> = Vec::new();
    for premise in premises {
        match (all.last_mut(), premise) {
            (Some(Premise::Given(MayCastle(one))), Premise::Given(MayCastle(other)))
            | (Some(Premise::CastlingField(one)), Premise::CastlingField(other)) => {
                *one = one.iter().chain(other.iter()).collect();
            }
            (Some(Premise::Given(Unmoved(one))), Premise::Given(Unmoved(other)))
            | (Some(Premise::Given(Promoted(one))), Premise::Given(Promoted(other)))
            | (Some(Premise::Given(Original(one))), Premise::Given(Original(other))) => {
                *one |= other
            }
            (_, premise) => all.push(premise),
        }
    }
    all
}

/// What a premise says, and what follows from it at once.
pub(super) fn meaning(diagram: Diagram, premise: &Premise) -> String {
    match *premise {
        Premise::CastlingField(CastlingRights::NONE) => "all castling rights are lost".to_string(),
        Premise::Given(Given::MayCastle(rights)) | Premise::CastlingField(rights) => {
            let (claim, homes) = (may_castle(rights, "may"), array::rooted(rights));
            let is_there =
                |(home, man): (_, Piece)| diagram.board().by_role(man.role()).contains(home);
            match INITIAL.men_on(homes).all(is_there) {
                true => format!("{claim} (so {} never moved)", diagram.men(homes)),
                false => claim,
            }
        }
        Premise::Given(ref given) => words::given(given, diagram.problem, diagram.letters),
        Premise::DoubleStep(skipped) => {
            format!("the last move was {}", moves::double_steps(SquareSet::of(skipped)))
        }
        Premise::NoEnPassant(SquareSet::EMPTY) => "no capture en passant is legal now".to_string(),
        Premise::NoEnPassant(skipped) => format!(
            "no capture en passant is legal now (so the last move was not {})",
            moves::double_steps(skipped)
        ),
    }
}
