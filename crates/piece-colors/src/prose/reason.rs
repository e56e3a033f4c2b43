//! A reason as a clause. While colors are unknown its counts are bounds, and the words say so.

use chess_core::retro::{Case, Obstacle, Problem, Reason};
use chess_core::{Board, ByColor, Color, Move, Piece, Role, SquareSet, attacks};
use itertools::Itertools;

use super::words::{self, adjective, agree, noun, plural, series};
use crate::letters::Letters;

/// More moves than these are counted and not named.
pub const MOST_MOVES: usize = 6;

/// The name of a reason's kind in JSON.
pub fn kind(reason: &Reason) -> &'static str {
    names(reason).0
}

/// What a group of colorings fails on.
pub fn label(reason: &Reason) -> &'static str {
    match reason {
        Reason::Captures { out_of_reach, .. } | Reason::History { out_of_reach, .. }
            if !out_of_reach.is_empty() =>
        {
            "the captures, with a man shut in"
        }
        Reason::History { obstacle: Obstacle::Officers, .. } => "the promotions or the victims",
        Reason::History { obstacle: Obstacle::Order, .. } => "the order of the captures",
        _ => names(reason).1,
    }
}

fn names(reason: &Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::Setup(_) => ("setup", "what is given"),
        Reason::OppositeCheck { .. } => ("opposite-check", "a check to the wrong king"),
        Reason::BothInCheck { .. } => ("both-in-check", "checks to both kings"),
        Reason::ImpossibleCheck { .. } => ("impossible-check", "an impossible check"),
        Reason::Material { .. } => ("material", "the promotion count"),
        Reason::Origins { .. } => ("origins", "where the men came from"),
        Reason::Captures { .. } => ("captures", "the capture budget"),
        Reason::History { .. } => ("history", "the pawns' paths"),
        Reason::Parity { .. } => ("parity", "parity"),
        Reason::NoLastMove { .. } => ("no-last-move", "the last move"),
        Reason::Retraction { .. } => ("retraction", "earlier moves"),
        Reason::Cage { .. } => ("cage", "a cage"),
        Reason::CostlyCage { .. } => ("costly-cage", "the price of opening a cage"),
        _ => ("other", "another rule"),
    }
}

/// Why the supposition of a case cannot be.
pub fn clause(case: &Case, letters: Letters) -> String {
    let scene = Scene { problem: &case.supposed, letters };
    match &case.reason {
        Reason::Setup(error) => error.to_string(),
        Reason::OppositeCheck { color, .. } => {
            format!("{}, though {:?} is to move", check(case, letters), !*color)
        }
        Reason::BothInCheck { checkers, .. } => scene.both_in_check(checkers),
        Reason::ImpossibleCheck { .. } => {
            format!("{}, and no move gives these checks together", check(case, letters))
        }
        &Reason::Material { color, pawns, promoted, surplus, .. } => {
            scene.material(color, pawns, promoted, surplus)
        }
        &Reason::Origins { men, origins, walls, .. } => scene.origins(men, origins, walls),
        &Reason::Captures { color, needed, lost, out_of_reach, .. } => {
            scene.captures(color, needed, lost) + &scene.shut_in(out_of_reach, ", and")
        }
        Reason::History { lost, promoted, out_of_reach, obstacle, .. } => {
            history(lost, promoted, *obstacle) + &scene.shut_in(*out_of_reach, ", given that")
        }
        Reason::Parity { turn, .. } => format!(
            "no man can have lost a tempo, and the count of moves does not leave {turn:?} to move"
        ),
        Reason::NoLastMove { mover, checkers, .. } => match scene.men(*checkers) {
            _ if checkers.is_empty() => format!("{mover:?} has no last move"),
            men => format!("{mover:?} has no last move that leaves {men} giving check"),
        },
        Reason::Retraction { mover, last_moves, positions, depth, .. } => {
            let moves = scene.last_moves(*mover, last_moves);
            if !case.last_moves.is_empty() {
                return moves;
            }
            format!(
                "{moves}: every line of retractions dies or runs in a circle \
                 (an exhaustive search of {}, up to {} back)",
                plural(*positions, "position"),
                plural(*depth, "single move"),
            )
        }
        &Reason::Cage { men, walls, arrangements, .. } => scene.cage(men, walls, "", arrangements),
        &Reason::CostlyCage { men, walls, arrangements, .. } => {
            let means = " by the promotions and captures that the rest of the position allows";
            scene.cage(men, walls, means, arrangements)
        }
        other => format!("a rule refutes it ({other:?})"),
    }
}

/// Who checks whom, in a reason about the checks to one king.
pub fn check(case: &Case, letters: Letters) -> String {
    let (Reason::OppositeCheck { color, checkers, .. }
    | Reason::ImpossibleCheck { color, checkers, .. }) = case.reason
    else {
        return String::new();
    };
    let men = words::men(case.supposed.board(), checkers, letters);
    format!("{men} {} the {} king", agree(checkers, "checks", "check"), adjective(color))
}

fn history(lost: &ByColor<usize>, promoted: &ByColor<usize>, obstacle: Obstacle) -> String {
    let (losses, means) = match (lost[Color::White], lost[Color::Black]) {
        (0, 0) => ("no man is missing".to_string(), "play without captures".to_string()),
        (white, black) => (
            format!("White has lost {} and Black {}", plural(white, "man"), plural(black, "man")),
            format!("use of the {}", plural(white + black, "capture")),
        ),
    };
    let end = match obstacle {
        Obstacle::Files => "brings the pawns to their files and past each other",
        Obstacle::Order => "can be ordered to fit the ranks of the pawns and their victims",
        Obstacle::Officers => {
            "both places the pawns and accounts for the officers, present or taken"
        }
        _ => "leads to this position",
    };
    let promotions = match Color::ALL.map(|color| promoted[color]) {
        [0, 0] => String::new(),
        [white, black] => format!(", with at least {white}+{black} promotions"),
    };
    format!("{losses}; an exhaustive search finds no {means} that {end}{promotions}")
}

/// The position that a reason is about.
struct Scene<'a> {
    problem: &'a Problem,
    letters: Letters,
}

impl Scene<'_> {
    fn men(&self, men: SquareSet) -> String {
        words::men(self.problem.board(), men, self.letters)
    }

    fn has_unknown_men(&self) -> bool {
        self.problem.board().occupied().into_iter().any(|man| self.problem.color_at(man).is_none())
    }

    fn both_in_check(&self, checkers: &ByColor<SquareSet>) -> String {
        let (white, black) = (checkers[Color::White], checkers[Color::Black]);
        if white.intersects(self.problem.board().by_role(Role::King)) {
            return "the kings stand next to each other".to_string();
        }
        let (white, black) = (self.men(white), self.men(black));
        format!("both kings are in check, White's from {white} and Black's from {black}")
    }

    fn material(
        &self,
        side: Option<Color>,
        pawns: usize,
        promoted: usize,
        surplus: SquareSet,
    ) -> String {
        let (owner, whose, limit) = match side {
            Some(color) => (format!("{color:?}"), format!("{color:?}'s "), 8),
            None => ("the board".to_string(), String::new(), 16),
        };
        let is_open = |pawn| side.is_some() && self.problem.color_at(pawn).is_none();
        let may_be_more = self.problem.board().by_role(Role::Pawn).into_iter().any(is_open);
        let count = if may_be_more { format!("at least {pawns}") } else { pawns.to_string() };
        if pawns > limit {
            return format!("{owner} has {count} pawns, and there were only {limit} at the start");
        }
        let officers = series(self.kinds(surplus, side.is_none()), "and");
        let need = format!("{whose}{officers} need {}", plural(promoted, "promotion"));
        let (all, are) =
            (if side.is_some() { &whose } else { "the " }, if pawns == 1 { "is" } else { "are" });
        match pawns {
            0 => format!("{need}, but there were only {limit} pawns to promote"),
            _ if pawns == limit => format!("{need}, but all {limit} pawns are on the board"),
            _ => format!("{need}, but {count} of {all}{limit} pawns {are} on the board"),
        }
    }

    /// `6 queens`, `3 white knights`, `2 bishops on light squares`.
    fn kinds(&self, officers: SquareSet, names_color: bool) -> Vec<String> {
        let of_role = |role| self.problem.board().by_role(role) & officers;
        let kinds = [
            (Role::Queen, SquareSet::ALL, ""),
            (Role::Rook, SquareSet::ALL, ""),
            (Role::Bishop, SquareSet::LIGHT, " on light squares"),
            (Role::Bishop, !SquareSet::LIGHT, " on dark squares"),
            (Role::Knight, SquareSet::ALL, ""),
        ];
        let describe = |(role, squares, place): (Role, SquareSet, &str)| {
            let men = of_role(role) & squares;
            let color =
                match men.into_iter().map(|man| self.problem.color_at(man)).all_equal_value() {
                    Ok(Some(color)) if names_color => format!("{} ", adjective(color)),
                    _ => String::new(),
                };
            (!men.is_empty()).then(|| plural(men.len(), &(color + noun(role))) + place)
        };
        kinds.into_iter().filter_map(describe).collect()
    }

    fn origins(&self, men: SquareSet, origins: SquareSet, walls: SquareSet) -> String {
        let around = |squares: SquareSet| {
            squares.into_iter().fold(squares, |all, it| all | attacks::king(it))
        };
        // What hems in a pawn or a bishop is next to him; others can be stopped from afar.
        let board = self.problem.board();
        let is_local = (men - board.by_role(Role::Pawn) - board.by_role(Role::Bishop)).is_empty();
        let near = Some(walls & around(men | origins)).filter(|near| is_local && !near.is_empty());
        let cause = match near.unwrap_or(walls) {
            walls if walls.is_empty() => String::new(),
            walls => format!(" ({} never moved)", self.men(walls)),
        };

        if origins.is_empty() {
            let names = series(words::names(board, men, self.letters), "or");
            return format!("no man of the initial array can have become {names}{cause}");
        }
        let squares = series(words::squares(origins), "and");
        format!("the {} men {} can have started only on {squares}{cause}", men.len(), self.men(men))
    }

    fn captures(&self, side: Option<Color>, needed: usize, lost: usize) -> String {
        /// No game has more, so a larger figure stands for "never".
        const MOST_CAPTURES: usize = 30;
        let pawns = side.map_or("the pawns".to_string(), |color| format!("{color:?}'s pawns"));
        if needed > MOST_CAPTURES {
            return format!("no captures can have brought all {pawns} to their squares");
        }
        let losses = match (side, plural(lost, "man")) {
            (None, _) if lost == 0 => "no man is missing".to_string(),
            (None, men) => format!("the two sides have lost only {men}"),
            (Some(color), _) if lost == 0 => format!("{:?} has lost no man", !color),
            (Some(color), men) if self.has_unknown_men() => {
                format!("{:?} has lost at most {men}", !color)
            }
            (Some(color), men) => format!("{:?} has lost only {men}", !color),
        };
        format!("{pawns} need at least {}; {losses}", plural(needed, "capture"))
    }

    /// A clause about the lost men that started on `homes`, after a `link`; or nothing.
    fn shut_in(&self, homes: SquareSet, link: &str) -> String {
        let initial = Board::initial();
        let describe = |(home, man): (_, Piece)| {
            let (color, doors) = (man.color(), attacks::pawn(man.color(), home));
            let is_barred = |door| {
                self.problem.color_at(door) == Some(color)
                    && self.problem.board().by_role(Role::Pawn).contains(door)
            };
            if man.role() == Role::Bishop && doors.into_iter().all(is_barred) {
                let keep = agree(doors, "keeps", "keep");
                format!("the bishop that {} {keep} on {home}", self.men(doors))
            } else {
                format!("the shut-in {} from {home}", noun(man.role()))
            }
        };
        match series(initial.men_on(homes).map(describe), "or") {
            men if men.is_empty() => men,
            men => format!("{link} no pawn took {men}"),
        }
    }

    fn last_moves(&self, mover: Color, moves: &[Move]) -> String {
        if moves.len() > MOST_MOVES {
            return format!("each of {mover:?}'s {} possible last moves fails", moves.len());
        }
        let ending = if moves.len() == 1 { "which fails" } else { "and each fails" };
        let moves = series(moves.iter().map(|&mv| self.letters.long_move(mv)), "or");
        format!("{mover:?}'s last move can only be {moves}, {ending}")
    }

    fn cage(&self, men: SquareSet, walls: SquareSet, means: &str, arrangements: usize) -> String {
        let walls =
            if walls.is_empty() { String::new() } else { format!(" past {}", self.men(walls)) };
        format!(
            "{} cannot {}be taken back to the initial array{walls}{means} (an exhaustive search of {})",
            self.men(men),
            agree(men, "", "all "),
            plural(arrangements, "arrangement"),
        )
    }
}
