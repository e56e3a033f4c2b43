//! The fates of the men: one as a clause, and all that every game has in common.

use itertools::Itertools;

use super::Letters;
use super::english::{self, agree, framed, noun, sentence, square_list};
use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{Coloring, Fate, FateKind, Possibilities, Status};
use crate::{Board, Role, Square, SquareSet};

/// More undecided squares than these are only counted.
const MOST_NAMED: usize = 8;

/// `the rook from a1`.
pub(crate) fn man_from(origin: Square) -> String {
    format!("the {} from {origin}", INITIAL.piece_at(origin).map_or("man", |it| noun(it.role())))
}

fn verb(kind: FateKind) -> &'static str {
    match kind {
        FateKind::CameFrom => "came from",
        FateKind::PromotedOn => "promoted on",
        FateKind::Captured => "was captured on",
    }
}

/// `Nc3 came from b2`, `the rook from a1 was captured on b2`.
pub(super) fn fate(Fate { kind, man, square }: Fate, board: &Board, letters: Letters) -> String {
    let subject = if kind == FateKind::Captured {
        man_from(man)
    } else {
        english::men(board, SquareSet::of(man), letters)
    };
    format!("{subject} {} {square}", verb(kind))
}

/// Sentences on where the men came from, promoted and were captured; none if that was not asked.
///
/// ```
/// use chess_core::retro::words::{self, Letters};
/// use chess_core::retro::{solve, Monitor, Options, Problem};
/// use chess_core::SquareSet;
///
/// let board = "rnbqkb1r/pppppppp/8/8/8/7P/PPPPPP1P/RNBQKBNR".parse().unwrap();
/// let mut options = Options::default();
/// options.history = true;
/// let problem = Problem::new(board, SquareSet::EMPTY).unwrap();
/// let solution = solve(&problem, &options, &Monitor::default());
/// let history = words::history(&solution.colorings[0], Letters::En);
/// assert_eq!(history[0], "The knight from b8, if he is missing, was captured on h3.");
/// ```
pub fn history(coloring: &Coloring, letters: Letters) -> Vec<String> {
    let clauses = captures(coloring).into_iter().chain(origins(coloring, letters));
    clauses.filter(|it| !it.is_empty()).map(|it| sentence(&it)).collect()
}

/// White's men first.
fn of_kind(coloring: &Coloring, kind: FateKind) -> impl Iterator<Item = &Possibilities> {
    let board = if kind == FateKind::Captured { &INITIAL } else { &coloring.board };
    let side = |man| board.piece_at(man).map(|it| it.color());
    coloring.history.iter().filter(|it| it.kind == kind).sorted_by_key(|it| (side(it.man), it.man))
}

fn captures(coloring: &Coloring) -> Vec<String> {
    let may_be_alive = |origin: Square| {
        of_kind(coloring, FateKind::CameFrom).any(|it| {
            let man = coloring.board.piece_at(it.man).filter(|_| it.are_many);
            it.open().contains(origin) || man.is_some_and(|man| array::may_become(origin, man))
        })
    };
    let subject = |men: SquareSet| {
        let doubt = agree(men, ", if he is missing,", ", as far as they are missing,");
        let one = men.into_iter().exactly_one().map(man_from);
        one.unwrap_or(format!("the men from {}", square_list(men, "and")))
            + if men.into_iter().any(may_be_alive) { doubt } else { "" }
    };
    let lost = of_kind(coloring, FateKind::Captured).filter(|it| !it.open().is_empty());
    let (many, few): (Vec<_>, Vec<_>) = lost.partition(|it| it.are_many);
    let few = few.iter().map(|it| format!("{} {}", subject(SquareSet::of(it.man)), answers(it)));
    let many =
        Some(many.iter().map(|it| it.man).collect::<SquareSet>()).filter(|it| !it.is_empty());
    few.chain(many.map(|men| subject(men) + " can have been captured on many squares")).collect()
}

fn origins(coloring: &Coloring, letters: Letters) -> Vec<String> {
    let men = |men| english::men(&coloring.board, men, letters);
    let mut clauses = Vec::new();
    let [mut original, mut at_home, mut on_their_files, mut many] = [SquareSet::EMPTY; 4];
    for it in of_kind(coloring, FateKind::CameFrom) {
        let Some(man) = coloring.board.piece_at(it.man) else { continue };
        let homes = match man.role() {
            Role::Pawn => array::homes(man) & SquareSet::file(it.man.file()),
            Role::Bishop => array::homes(man) & array::shade(it.man),
            _ => array::homes(man),
        };
        let mut promotions = of_kind(coloring, FateKind::PromotedOn);
        let promotion = promotions.find(|own| own.man == it.man && !own.are_many);
        let (own, start) = (SquareSet::of(it.man), answers(it));
        let is_plain = it.open() == homes;
        match (promotion.filter(|it| !it.open().is_empty()).map(answers), men(own)) {
            (Some(end), name) if it.are_many => {
                clauses.push(format!("{name}, if he is promoted, {end}"))
            }
            (Some(end), name) if it.open().intersects(homes) => {
                clauses.push(format!("{name} {start}; as a pawn he {end}"))
            }
            (Some(end), name) => clauses.push(format!("{name} {start}, and {end}")),
            _ if it.are_many => many |= own,
            _ if is_plain && man.role() == Role::Pawn => on_their_files |= own,
            _ if is_plain && (homes.len() == 1 || it.with(Status::Legal) == homes) => {
                original |= own
            }
            _ if it.open() == own => at_home |= own,
            (None, name) => clauses.push(format!("{name} {start}")),
        }
    }
    let said = |set, one, several| framed("", &men(set), agree(set, one, several));
    clauses.push(framed("", &men(many), " can have come from many squares"));
    clauses.push(said(original, " is original", " are original"));
    clauses.push(said(at_home, " started where he stands", " started where they stand"));
    if !on_their_files.is_empty() {
        let other =
            if on_their_files == coloring.board.by_role(Role::Pawn) { "" } else { " other" };
        clauses.push(format!("every{other} pawn started on the file on which he stands"));
    }
    clauses
}

/// `came from b1 or g1`, `was captured on c6, or perhaps on e5 (undecided)`.
fn answers(possibilities: &Possibilities) -> String {
    let [legal, open] = [Status::Legal, Status::Undecided].map(|it| possibilities.with(it));
    let [named, others] = [legal, open].map(|squares| match squares.len() {
        ..=MOST_NAMED => square_list(squares, "or"),
        count => format!("one of {count} squares"),
    });
    let verb = verb(possibilities.kind);
    match (legal.is_empty(), open.is_empty()) {
        (_, true) => format!("{verb} {named}"),
        (true, _) => format!("{verb} {others} (not refuted)"),
        _ => format!("{verb} {named}, or perhaps {others} (not refuted)"),
    }
}
