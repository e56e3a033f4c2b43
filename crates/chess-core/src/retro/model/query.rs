//! A problem with all that does not fit into a [`Problem`]: missing men, last moves and mates.

use super::{
    Dead, Fate, Given, Givens, Intention, MovePattern, Problem, ProblemError, Rebus, Stipulation,
};
use crate::{Board, CastlingRights, Color, Piece, Role, Square, SquareSet};

/// A set of possible positions and pasts, to be sifted by [`answer`](crate::retro::answer).
///
/// ```
/// use chess_core::retro::{answer, Given, Monitor, Options, Problem, Query, Verdict};
/// use chess_core::SquareSet;
///
/// // After Raymond Smullyan: the bishop from c1 never got out.
/// let board = "4k3/8/8/8/8/6B1/1P1P4/4K3".parse().unwrap();
/// let original = Given::Original(SquareSet::of("g3".parse().unwrap()));
/// let query = Query::from(Problem::new(board, SquareSet::EMPTY).unwrap()).with(original.clone());
/// let solution = answer(&query, &Options::default(), &Monitor::default());
/// assert_eq!(solution.verdict(), Verdict::None);
/// assert_eq!(solution.blame, [original]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The diagram without the missing men, so it may lack a king. That of a rebus is empty.
    pub problem: Problem,
    pub(crate) missing: Vec<MissingMan>,
    pub(crate) rebus: Option<Rebus>,
    pub(crate) asks_for_clusters: bool,
    pub(crate) last: Vec<MovePattern>,
    /// All of them. The problem has room only for the last few.
    pub(crate) fates: Vec<Fate>,
    pub(crate) stipulation: Option<Stipulation>,
    /// The single moves that are taken back before the stipulation applies.
    pub(crate) retracted: u8,
    pub(crate) intention: Option<Box<Intention>>,
}

/// A man who is not in the diagram. The default is any man on any square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MissingMan {
    /// His color, if it is known.
    pub color: Option<Color>,
    /// His kind.
    pub role: Option<Role>,
    /// His square.
    pub square: Option<Square>,
}

/// Why men cannot be added to a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The missing men cannot make it one king a side.
    #[error(transparent)]
    Kings(ProblemError),
    /// So many men are missing, which is over [`Query::MOST_MISSING`].
    #[error("{0} men are missing, expected at most {most}", most = Query::MOST_MISSING)]
    TooManyMissing(usize),
    /// A missing man's square is taken, in the diagram or by another missing man.
    #[error("{0} is occupied already")]
    Occupied(Square),
}

impl From<Problem> for Query {
    fn from(problem: Problem) -> Query {
        let fates = problem.givens.fates.iter().collect();
        Query {
            problem,
            fates,
            missing: Vec::new(),
            rebus: None,
            asks_for_clusters: false,
            last: Vec::new(),
            stipulation: None,
            retracted: 0,
            intention: None,
        }
    }
}

impl From<Rebus> for Query {
    fn from(rebus: Rebus) -> Query {
        let problem = Problem::unchecked(Board::EMPTY, SquareSet::EMPTY);
        Query { rebus: Some(rebus), ..Query::from(problem) }
    }
}

impl Query {
    /// How many men may be missing.
    pub const MOST_MISSING: usize = 4;

    /// As [`Problem::new`], for a diagram that lacks some men. They count toward the two kings.
    ///
    /// ```
    /// use chess_core::retro::{answer, MissingMan, Monitor, Options, Query};
    /// use chess_core::{Color, Role, SquareSet};
    ///
    /// // Raymond Smullyan, 1957: where is the white king?
    /// let board = "8/8/8/1r1b4/B7/8/8/3k4".parse().unwrap();
    /// let king = MissingMan { color: Some(Color::White), role: Some(Role::King), square: None };
    /// let query = Query::with_missing(board, SquareSet::EMPTY, vec![king]).unwrap();
    /// let solution = answer(&query, &Options::default(), &Monitor::default());
    /// let [only] = &solution.colorings[..] else { panic!() };
    /// assert_eq!(only.board.king(Color::White), "c3".parse().ok());
    /// ```
    pub fn with_missing(
        board: Board,
        unknown: SquareSet,
        missing: Vec<MissingMan>,
    ) -> Result<Query, QueryError> {
        if missing.len() > Query::MOST_MISSING {
            return Err(QueryError::TooManyMissing(missing.len()));
        }
        let mut taken = board.occupied();
        for square in missing.iter().filter_map(|man| man.square) {
            if taken.contains(square) {
                return Err(QueryError::Occupied(square));
            }
            taken = taken.with(square);
        }
        let problem = Problem::unchecked(board, unknown);
        check_kings(&problem, &missing).map_err(QueryError::Kings)?;
        Ok(Query { missing, ..Query::from(problem) })
    }

    /// Adds a given. Rights, squares and fates add to those given before; any other replaces its like.
    #[must_use]
    pub fn with(mut self, given: Given) -> Query {
        match given {
            Given::Turn(turn) => self.problem = self.problem.with_turn(turn),
            Given::MayCastle(rights) => self.problem = self.problem.with_may_castle(rights),
            Given::Last(patterns) => self.last = patterns,
            Given::Unmoved(men) => self.problem.givens.unmoved |= men,
            Given::Promoted(men) => self.problem.givens.promoted |= men,
            Given::Original(men) => self.problem.givens.original |= men,
            Given::Promotions(count) => self.problem.givens.promotions = Some(count),
            Given::MateIn(moves) => self.stipulation = Some(Stipulation::MateIn(moves)),
            Given::Helpmate { single_moves } => {
                self.stipulation = Some(Stipulation::Helpmate { single_moves })
            }
            Given::Retract { first, single_moves } => {
                (self.problem, self.retracted) = (self.problem.with_turn(!first), single_moves)
            }
            Given::Fate(fate) => {
                self.fates.extend(Some(fate).filter(|it| !self.fates.contains(it)));
                self.problem = self.problem.with_fate(fate);
            }
            Given::Intend(intention) => self.intention = Some(intention),
            Given::Dead(dead) => self.problem = self.problem.with_dead(dead),
            Given::Cluster => self.asks_for_clusters = true,
            Given::FiftyMoves => self.problem.givens.quiet_limit = Givens::FULL_LIMIT,
        }
        Query { problem: self.problem.without_idle_marks(), ..self }
    }

    /// Whether the diagram leaves nothing open, neither a color nor a man.
    pub fn is_one_position(&self) -> bool {
        self.problem.unknown.is_empty() && self.shows_all_men()
    }

    /// Whether the kind and square of each man are known: none is missing, or hidden in a rebus.
    pub fn shows_all_men(&self) -> bool {
        self.missing.is_empty() && self.rebus.is_none()
    }

    /// Whether [`vary`](crate::retro::vary) tries its versions: it is no rebus, and no cluster.
    pub fn has_versions(&self) -> bool {
        self.rebus.is_none() && !self.asks_for_clusters
    }

    /// The squares that have a man or a letter in the diagram.
    pub fn occupied(&self) -> SquareSet {
        let letters = self.rebus.iter().flat_map(Rebus::men).map(|&(square, _)| square);
        self.problem.board.occupied() | letters.collect()
    }

    /// Whether it has [`Given::Cluster`].
    pub fn asks_for_clusters(&self) -> bool {
        self.asks_for_clusters
    }

    /// The letters that hide the men, if any do.
    pub fn rebus(&self) -> Option<&Rebus> {
        self.rebus.as_ref()
    }

    /// The men who are not in the diagram.
    pub fn missing(&self) -> &[MissingMan] {
        &self.missing
    }

    /// What is given of the last single moves, newest first.
    pub fn last(&self) -> &[MovePattern] {
        &self.last
    }

    /// The mate or helpmate that is asked for.
    pub fn stipulation(&self) -> Option<Stipulation> {
        self.stipulation
    }

    /// In a retractor, how many single moves are taken back before the stipulation applies.
    pub fn retracted(&self) -> Option<usize> {
        self.stipulation.and((self.retracted > 0).then_some(self.retracted.into()))
    }

    /// All its givens, at most one of each kind but for the fates.
    pub fn givens(&self) -> Vec<Given> {
        let Problem { turn, may_castle, givens, .. } = self.problem;
        let marked = |men: SquareSet| Some(men).filter(|men| !men.is_empty());
        let all = [
            turn.map(Given::Turn),
            (may_castle != CastlingRights::NONE).then_some(Given::MayCastle(may_castle)),
            (!self.last.is_empty()).then(|| Given::Last(self.last.clone())),
            marked(givens.unmoved).map(Given::Unmoved),
            marked(givens.promoted).map(Given::Promoted),
            marked(givens.original).map(Given::Original),
            givens.promotions.map(Given::Promotions),
            self.asks_for_clusters.then_some(Given::Cluster),
            givens.quiet_limit.map(|_| Given::FiftyMoves),
            self.problem.dead().map(Given::Dead),
            (turn.filter(|_| self.retracted > 0))
                .map(|turn| Given::Retract { first: !turn, single_moves: self.retracted }),
            self.stipulation.map(Given::from),
        ];
        all.into_iter().flatten().chain(self.fates.iter().copied().map(Given::Fate)).collect()
    }

    /// This query with these givens in place of its own. If it ignores dead positions, it goes on to.
    pub(crate) fn with_only(&self, givens: impl IntoIterator<Item = Given>) -> Query {
        let (may_castle, missing) = (CastlingRights::NONE, self.missing.clone());
        let mut problem = Problem { turn: None, may_castle, givens: Givens::NONE, ..self.problem };
        problem.dead_rule.given.take_if(|dead| *dead != Dead::Ignore);
        let bare = Query { missing, rebus: self.rebus.clone(), ..Query::from(problem) };
        givens.into_iter().fold(bare, Query::with)
    }
}

impl MissingMan {
    /// Whether he can be this man.
    pub(crate) fn fits(&self, square: Square, man: Piece) -> bool {
        self.color.is_none_or(|color| color == man.color())
            && self.role.is_none_or(|role| role == man.role())
            && self.square.is_none_or(|own| own == square)
    }
}

fn check_kings(problem: &Problem, missing: &[MissingMan]) -> Result<(), ProblemError> {
    let shown = problem.board.by_role(Role::King).into_iter().map(|king| problem.color_at(king));
    let colors_of = |role| missing.iter().filter(move |man| man.role == role).map(|man| man.color);
    let mut kings: Vec<Option<Color>> = shown.chain(colors_of(Some(Role::King))).collect();
    let most = kings.len() + colors_of(None).count();
    if kings.len() > 2 || most < 2 {
        return Err(ProblemError::Kings(if most < 2 { most } else { kings.len() }));
    }
    if kings.len() < 2 {
        kings.extend(colors_of(None));
    }
    let has_all = |&color: &Color| kings.iter().all(|&king| king == Some(color));
    Color::ALL.into_iter().find(has_all).map_or(Ok(()), |it| Err(ProblemError::KingsOfOneColor(it)))
}
