//! A change of one man in a diagram.

use itertools::{Itertools, iproduct};

use super::{Fate, Given, Problem, Query};
use crate::{Color, Piece, Rank, Role, Square, SquareSet};

/// A man as a diagram shows him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShownMan {
    /// His square.
    pub square: Square,
    /// His kind.
    pub role: Role,
    /// His color, if it is given.
    pub color: Option<Color>,
}

/// What makes one diagram into a version of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// He is taken off.
    Remove(ShownMan),
    /// The first becomes the second, on his square.
    Replace(ShownMan, ShownMan),
    /// He goes to this empty square.
    Move(ShownMan, Square),
    /// He is put on an empty square.
    Add(ShownMan),
}

impl Change {
    /// The man whom the version lacks.
    pub fn before(self) -> Option<ShownMan> {
        match self {
            Change::Remove(man) | Change::Replace(man, _) | Change::Move(man, _) => Some(man),
            Change::Add(_) => None,
        }
    }

    /// The man who is new in it.
    pub fn after(self) -> Option<ShownMan> {
        match self {
            Change::Add(man) | Change::Replace(_, man) => Some(man),
            Change::Move(man, square) => Some(ShownMan { square, ..man }),
            Change::Remove(_) => None,
        }
    }

    /// Where the man from a square of the diagram stands in the version.
    pub(crate) fn follow(self, square: Square) -> Option<Square> {
        match self.before() {
            Some(man) if man.square == square => self.after().map(|man| man.square),
            _ => Some(square),
        }
    }

    /// Every change of a diagram.
    pub(crate) fn all(problem: &Problem) -> Vec<Change> {
        let Problem { board, unknown, .. } = *problem;
        let shown = |(square, man): (Square, Piece)| ShownMan {
            square,
            role: man.role(),
            color: problem.color_at(square),
        };
        let (men, empty) =
            (board.men_on(SquareSet::ALL).map(shown).collect_vec(), !board.occupied());
        let (roles, sides) = (Role::ALL.into_iter(), Color::ALL.map(Some));
        let others = men.iter().filter(|man| man.role != Role::King);

        let replaced = iproduct!(others.clone(), roles.clone(), sides.into_iter().chain([None]))
            .filter(|&(man, _, color)| color.is_some() == man.color.is_some())
            .map(|(&man, role, color)| Change::Replace(man, ShownMan { role, color, ..man }));
        let moved = iproduct!(&men, empty).map(|(&man, square)| Change::Move(man, square));
        // In a problem that gives no colors, but perhaps those of the kings, a new man has none.
        let has_colors = unknown.is_empty() || others.clone().any(|man| man.color.is_some());
        let colors =
            sides.into_iter().filter(|_| has_colors).chain((!unknown.is_empty()).then_some(None));
        let added = iproduct!(colors, roles, empty)
            .map(|(color, role, square)| Change::Add(ShownMan { square, role, color }));

        let may_stand = |man: ShownMan| {
            man.role != Role::Pawn || !matches!(man.square.rank(), Rank::First | Rank::Eighth)
        };
        let all = others
            .clone()
            .map(|&man| Change::Remove(man))
            .chain(replaced)
            .chain(moved)
            .chain(added);
        all.filter(|it| it.before() != it.after() && it.after().is_none_or(may_stand)).collect()
    }

    /// The same question about the version, unless it lacks its two kings, the squares of its missing
    /// men, or anything to color. What is given of a man follows him.
    pub(crate) fn apply(self, query: &Query) -> Option<Query> {
        let Problem { mut board, mut unknown, castling, en_passant, .. } = query.problem;
        if let Some(man) = self.before() {
            board.take(man.square);
            unknown = unknown.without(man.square);
        }
        if let Some(ShownMan { square, role, color }) = self.after() {
            board.put(square, role.of(color.unwrap_or(Color::White)));
            unknown |= color.map_or(SquareSet::of(square), |_| SquareSet::EMPTY);
        }
        (unknown.is_empty() == query.problem.unknown.is_empty()).then_some(())?;
        let mut version = Query::with_missing(board, unknown, query.missing.clone()).ok()?;
        (version.problem.castling, version.problem.en_passant) = (castling, en_passant);
        let follow = |men: SquareSet| men.into_iter().filter_map(|man| self.follow(man)).collect();
        let given = |given| {
            Some(match given {
                Given::Unmoved(men) => Given::Unmoved(follow(men)),
                Given::Promoted(men) => Given::Promoted(follow(men)),
                Given::Original(men) => Given::Original(follow(men)),
                Given::Fate(fate) if fate.place().is_some() => {
                    Given::Fate(Fate { man: self.follow(fate.man)?, ..fate })
                }
                other => other,
            })
        };
        Some(query.givens().into_iter().filter_map(given).fold(version, Query::with))
    }
}
