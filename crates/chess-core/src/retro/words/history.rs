//! The fates of the men: one as a clause, and all that every game has in common.

use itertools::Itertools;

use super::Letters;
use super::english::{self, agree, noun, sentence, series};
use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{Coloring, Fate, FateKind, Possibilities, Status};
use crate::{Board, Role, Square, SquareSet};

/// More undecided squares than these are only counted.
const MOST_NAMED: usize = 8;

/// `the rook from a1`.
pub(crate) fn man_from(origin: Square) -> String {
    format!("the {} from {origin}", INITIAL.piece_at(origin).map_or("man", |it| noun(it.role())))
}

fn subject(kind: FateKind, man: Square, board: &Board, letters: Letters) -> String {
    match kind {
        FateKind::Captured => man_from(man),
        _ => english::men(board, SquareSet::of(man), letters),
    }
}

fn verb(kind: FateKind) -> &'static str {
    match kind {
        FateKind::CameFrom => "came from",
        FateKind::PromotedOn => "promoted on",
        FateKind::Captured => "was captured on",
    }
}

/// `Nc3 came from b2`, `the rook from a1 was captured on b2 or c6`.
pub(crate) fn fate(fate: Fate, others: SquareSet, board: &Board, letters: Letters) -> String {
    let squares = series(english::squares(others.with(fate.square)), "or");
    format!("{} {} {squares}", subject(fate.kind, fate.man, board, letters), verb(fate.kind))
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
    let chronicle = Chronicle { coloring, letters };
    let mut sentences = chronicle.captures();
    sentences.extend(chronicle.origins());
    sentences.iter().map(|clause| sentence(clause)).collect()
}

struct Chronicle<'a> {
    coloring: &'a Coloring,
    letters: Letters,
}

impl Chronicle<'_> {
    fn of_kind(&self, kind: FateKind) -> impl Iterator<Item = &Possibilities> {
        let by_side = |it: &&Possibilities| match kind {
            FateKind::Captured => (Some(array::side_of(it.man)), it.man.rank(), it.man.file()),
            _ => (
                self.coloring.board.piece_at(it.man).map(|it| it.color()),
                it.man.rank(),
                it.man.file(),
            ),
        };
        self.coloring.history.iter().filter(move |it| it.kind == kind).sorted_by_key(by_side)
    }

    fn men(&self, men: SquareSet) -> String {
        english::men(&self.coloring.board, men, self.letters)
    }

    fn captures(&self) -> Vec<String> {
        // The origins that some man on the board may have.
        let alive = self.of_kind(FateKind::CameFrom).flat_map(|it| {
            let man = self.coloring.board.piece_at(it.man).filter(|_| it.are_many);
            let suits =
                move |&origin: &Square| man.is_some_and(|man| array::may_become(origin, man));
            it.open() | INITIAL.occupied().into_iter().filter(suits).collect()
        });
        let alive: SquareSet = alive.collect();
        let lost = self.of_kind(FateKind::Captured).filter(|it| !it.open().is_empty());
        let (many, few): (Vec<_>, Vec<_>) = lost.partition(|it| it.are_many);
        let clause = |it: &&Possibilities| {
            let doubt = if alive.contains(it.man) { ", if he is missing," } else { "" };
            format!("{}{doubt} {}", man_from(it.man), answers(it))
        };
        let many = (!many.is_empty()).then(|| {
            let origins = series(english::squares(many.iter().map(|it| it.man).collect()), "and");
            let men = if let [it] = many[..] {
                man_from(it.man)
            } else {
                format!("the men from {origins}")
            };
            let doubt = match (many.iter().any(|it| alive.contains(it.man)), many.len()) {
                (false, _) => "",
                (true, 1) => ", if he is missing,",
                (true, _) => ", as far as they are missing,",
            };
            format!("{men}{doubt} can have been captured on many squares")
        });
        few.iter().map(clause).chain(many).collect()
    }

    fn origins(&self) -> Vec<String> {
        let (mut clauses, [mut original, mut at_home, mut on_their_files, mut many]) =
            (Vec::new(), [SquareSet::EMPTY; 4]);
        for it in self.of_kind(FateKind::CameFrom) {
            let Some(man) = self.coloring.board.piece_at(it.man) else { continue };
            let homes = match man.role() {
                Role::Pawn => array::homes(man) & SquareSet::file(it.man.file()),
                Role::Bishop => array::homes(man) & array::shade(it.man),
                _ => array::homes(man),
            };
            let mut promotions = self.of_kind(FateKind::PromotedOn);
            let promotion = promotions.find(|own| own.man == it.man && !own.are_many);
            let promotion = promotion.filter(|own| !own.open().is_empty());
            let name = self.men(SquareSet::of(it.man));
            match promotion {
                Some(own) if it.are_many => {
                    clauses.push(format!("{name}, if he is promoted, {}", answers(own)));
                }
                Some(own) if it.open().intersects(homes) => {
                    clauses.push(format!("{name} {}; as a pawn he {}", answers(it), answers(own)));
                }
                Some(own) => clauses.push(format!("{name} {}, and {}", answers(it), answers(own))),
                None if it.are_many => many = many.with(it.man),
                None if it.open() == homes && man.role() == Role::Pawn => {
                    on_their_files = on_their_files.with(it.man);
                }
                None if it.open() == homes
                    && (homes.len() == 1 || it.with(Status::Legal) == homes) =>
                {
                    original = original.with(it.man);
                }
                None if it.open() == SquareSet::of(it.man) => at_home = at_home.with(it.man),
                None => clauses.push(format!("{name} {}", answers(it))),
            }
        }
        clauses.extend(
            (!many.is_empty())
                .then(|| format!("{} can have come from many squares", self.men(many))),
        );
        clauses.extend(
            (!original.is_empty()).then(|| {
                format!("{} {} original", self.men(original), agree(original, "is", "are"))
            }),
        );
        clauses.extend((!at_home.is_empty()).then(|| {
            format!(
                "{} started where {}",
                self.men(at_home),
                agree(at_home, "he stands", "they stand")
            )
        }));
        let pawns = self.coloring.board.by_role(Role::Pawn);
        clauses.extend((!on_their_files.is_empty()).then(|| {
            let other = if on_their_files == pawns { "" } else { " other" };
            format!("every{other} pawn started on the file on which he stands")
        }));
        clauses
    }
}

/// `came from b1 or g1`, `was captured on c6, or perhaps on e5 (undecided)`.
fn answers(possibilities: &Possibilities) -> String {
    let [legal, open] = [Status::Legal, Status::Undecided].map(|it| possibilities.with(it));
    let [named, others] = [legal, open].map(|squares| match squares.len() {
        ..=MOST_NAMED => series(english::squares(squares), "or"),
        count => format!("one of {count} squares"),
    });
    let verb = verb(possibilities.kind);
    match (legal.is_empty(), open.is_empty()) {
        (_, true) => format!("{verb} {named}"),
        (true, _) => format!("{verb} {others} (not refuted)"),
        _ => format!("{verb} {named}, or perhaps {others} (not refuted)"),
    }
}
