//! What a sentence is about, and plain ways to look at it that owe nothing to the engine.

use chess_core::retro::{Case, Evidence, HistoryFailure, Problem, Step};
use chess_core::{
    Board, Castling, CastlingRights, Color, Move, Position, Rank, Role, Square, SquareSet, attacks,
};
use itertools::Itertools;
use piece_colors::{Answer, Letters};
use regex::Regex;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub answer: &'a Answer,
    /// The game that really led to the diagram, if one did.
    pub game: Option<&'a [Move]>,
    pub step: &'a Step,
    /// That of the case, or else what the step knows.
    pub scene: Scene,
    pub case: Option<&'a Case>,
    /// The last moves that the case stands for.
    pub moves: &'a [Move],
    /// The cases before the other ones.
    pub alike: &'a [Case],
}

/// All men, and those whose color is known or supposed.
#[derive(Clone, Copy)]
pub struct Scene {
    pub board: Board,
    pub colored: SquareSet,
    pub turn: Option<Color>,
}

impl<'a> Place<'a> {
    /// The boards of the colorings that the step is about.
    pub fn listed(&self) -> impl Iterator<Item = &Board> {
        let all = self.answer.solution.colorings.iter().enumerate();
        all.filter(|(index, _)| self.step.coloring.is_none_or(|own| own == *index))
            .map(|it| &it.1.board)
            .filter(|_| !self.is_supposed())
    }

    /// Whether the step lies within another, under a supposition.
    pub fn is_supposed(&self) -> bool {
        !self.answer.explanation.as_ref().unwrap().steps.contains(self.step)
    }

    /// The real game, if the step is about its end.
    pub fn real(&self) -> Option<(&[Move], Position)> {
        let game = self.game.filter(|_| !self.is_supposed())?;
        let end = game.iter().fold(Position::initial(), |it, &mv| it.play(mv).unwrap());
        (self.step.coloring.is_none() || self.listed().contains(end.board())).then_some((game, end))
    }

    pub fn history_failure(&self) -> &'a HistoryFailure {
        let Evidence::History { failure, .. } = &self.case.unwrap().evidence else { panic!() };
        failure
    }

    pub fn rule(&self) -> &'static str {
        self.case.map_or("", |case| case.reason.name())
    }
}

impl Scene {
    pub fn of(problem: &Problem) -> Scene {
        let men = problem.board().occupied().into_iter();
        let colored = men.filter(|&man| problem.color_at(man).is_some()).collect();
        Scene { board: *problem.board(), colored, turn: problem.turn() }
    }

    pub fn role(&self, man: Square) -> Role {
        self.board.piece_at(man).unwrap().role()
    }

    pub fn men_of(&self, color: Color) -> SquareSet {
        self.board.by_color(color) & self.colored
    }

    pub fn count(&self, color: Color, role: Role) -> usize {
        (self.men_of(color) & self.board.by_role(role)).len()
    }

    pub fn color(&self, man: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.men_of(color).contains(man))
    }

    pub fn is_at_home(&self, man: Square) -> bool {
        let start = Board::initial().piece_at(man);
        start.is_some_and(|it| it.role() == self.role(man) && self.color(man) != Some(!it.color()))
    }

    /// Whether a man of this color would attack a king who may be of the other.
    pub fn would_check(&self, man: Square, color: Color) -> bool {
        let kings = self.board.by_role(Role::King) - self.men_of(color);
        attacks::of(self.role(man).of(color), man, self.board.occupied()).intersects(kings)
    }

    pub fn check(&self, list: &str, king: Color) -> bool {
        self.count(king, Role::King) == 1
            && men(list).all(|man| self.color(man) == Some(!king) && self.would_check(man, !king))
    }

    /// The men who give check in either color, or in their own.
    pub fn checkers(&self) -> SquareSet {
        let colors = |man| Color::ALL.into_iter().filter(move |&it| self.color(man) != Some(!it));
        let men = self.board.occupied().into_iter();
        men.filter(|&man| colors(man).all(|color| self.would_check(man, color))).collect()
    }

    /// The moves of `mover` that lead here, found by playing them. `None` while a color is open.
    pub fn last_moves(&self, mover: Color) -> Option<Vec<Move>> {
        (self.colored == self.board.occupied()).then_some(())?;
        let mut starts = Vec::new();
        for (to, man) in self.board.men_on(self.men_of(mover)) {
            let was_pawn = (to.rank().relative_to(mover) == Rank::Eighth).then_some(Role::Pawn);
            let lines = attacks::king(to) | attacks::of(man, to, self.board.occupied());
            let near = lines | to.offset(0, -2 * mover.forward()).into_iter().collect();
            let roles = [man.role()].into_iter().chain(was_pawn);
            for (role, from) in roles.cartesian_product(near - self.board.occupied()) {
                let mut before = self.board;
                before.take(to);
                before.put(from, role.of(mover));
                starts.push((before, None));
                let passed = to.offset(0, -mover.forward()).filter(|_| role == Role::Pawn);
                let victims = Role::ALL[..5].iter().map(|&victim| (to, victim, None));
                for (square, victim, skipped) in
                    victims.chain(passed.map(|it| (it, Role::Pawn, Some(to))))
                {
                    let mut before = before;
                    if before.put(square, victim.of(!mover)).is_none() {
                        starts.push((before, skipped));
                    }
                }
            }
        }
        for right in Castling::ALL.into_iter().filter(|right| right.color() == mover) {
            let mut before = self.board;
            if let (Some(king), Some(rook)) =
                (before.take(right.king_to()), before.take(right.rook_to()))
            {
                before.put(right.king_from(), king);
                before.put(right.rook_from(), rook);
                starts.push((before, None));
            }
        }
        starts.retain(|(board, _)| board.by_color(!mover).len() <= 16);
        let starts =
            starts.into_iter().filter_map(|(board, skipped)| position(board, mover, skipped));
        let moves = starts.flat_map(|start| {
            let leads_here =
                move |&mv: &Move| start.play(mv).is_some_and(|it| *it.board() == self.board);
            start.legal_moves().into_iter().filter(leads_here)
        });
        Some(moves.unique().collect())
    }
}

/// With every castling right that the board allows.
pub fn position(board: Board, turn: Color, skipped: Option<Square>) -> Option<Position> {
    let fits = |&right: &Castling| {
        Position::new(board, turn, CastlingRights::NONE.with(right), None).is_ok()
    };
    Position::new(board, turn, Castling::ALL.into_iter().filter(fits).collect(), skipped).ok()
}

/// The squares that some words name.
pub fn men(list: &str) -> impl Iterator<Item = Square> {
    (0..list.len()).filter_map(|at| {
        list.get(at..at + 2).filter(|it| it.starts_with(char::is_lowercase))?.parse().ok()
    })
}

pub fn set(list: &str) -> SquareSet {
    men(list).collect()
}

pub fn side(word: &str) -> Color {
    if word.starts_with(['w', 'W']) { Color::White } else { Color::Black }
}

pub fn kind(word: &str) -> Role {
    let names = ["pawn", "knight", "bishop", "rook", "queen", "king"];
    Role::ALL[names.iter().position(|name| word.contains(name)).unwrap()]
}

pub fn number(word: &str) -> usize {
    match word {
        "no" | "No" | "none" => 0,
        "a" | "one" => 1,
        "both" => 2,
        _ => word.replace(',', "").parse().unwrap(),
    }
}

/// The squares of a move, whatever it takes.
pub fn route(mv: Move) -> String {
    let written = Letters::En.long_move(mv);
    if written.starts_with('O') { written } else { format!("{}{}", mv.from(), mv.to()) }
}

/// The routes of the moves that a list names, or `None` if it only counts them.
pub fn routes(list: &str) -> Option<Vec<String>> {
    static MOVE: std::sync::LazyLock<Regex> =
        std::sync::LazyLock::new(|| Regex::new(super::MOVE).unwrap());
    let route = |it: &str| if it.starts_with('O') { it.to_string() } else { men(it).join("") };
    Some(MOVE.find_iter(list).map(|it| route(it.as_str())).collect_vec())
        .filter(|it| !it.is_empty())
}

/// Whether a list names or counts just these moves.
pub fn lists(list: &str, moves: &[Move]) -> bool {
    let ways = moves
        .iter()
        .map(|&mv| (route(mv), mv.role(), matches!(mv, Move::EnPassant { .. })))
        .unique();
    let ways = ways.map(|way| way.0).sorted().collect_vec();
    match routes(list) {
        Some(named) => named.into_iter().sorted().eq(ways),
        None => number(list.split(' ').next().unwrap()) == ways.len(),
    }
}
