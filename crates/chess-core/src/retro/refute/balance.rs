//! The balance of captures, as a solver counts it: by files, and before he knows all colors.
//!
//! Each of the sixteen pawns is on the board, or is an officer who must be promoted, or may be
//! lost, which costs nothing here. One on the board made a capture for each file that he moved
//! over. If neither pawn of a file is lost and they have to get past each other, one of them left
//! it: by one capture if he promotes, and else by two, out and back. So the cheapest way to give
//! each pawn an end is a lower bound on the captures of any game, in any colors of the unknown men.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::retro::analysis::{Facts, OfficerKind};
use crate::retro::model::{Problem, Reason, array};
use crate::{ByColor, Color, File, Rank, Role, Square, SquareSet};

/// A search gives up after so many files, summed over its branches: a few milliseconds.
const MOST_STEPS: usize = 20_000;

/// The fewest captures that pawns need, and one way to spend no more. That way need not be
/// playable: it heeds only the files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CaptureBalance {
    /// The pawns who have to leave their files.
    pub file_changes: Vec<FileChange>,
    /// The files whose two pawns have to get past each other, with the captures that this takes.
    pub passings: Vec<(File, usize)>,
    /// The files on which a pawn promotes without a capture, since his opposite is lost.
    pub opened: Vec<File>,
}

/// The captures of one pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileChange {
    /// Where he started.
    pub origin: Square,
    /// Where he stands now, as a pawn or as an officer.
    pub man: Square,
    /// Where he promoted, if he did.
    pub promotion: Option<Square>,
    /// How many he made.
    pub captures: usize,
}

impl CaptureBalance {
    /// The sum.
    pub fn captures(&self) -> usize {
        let file_changes = self.file_changes.iter().map(|change| change.captures);
        file_changes.chain(self.passings.iter().map(|&(_, captures)| captures)).sum()
    }
}

/// The ways to share out the pawns, by the squares of White's: for each, the captures with which
/// the sides may have changed files.
pub(crate) type PawnColorings = BTreeMap<SquareSet, Vec<ByColor<usize>>>;

/// The rule, set up for one problem.
#[derive(Clone, Copy)]
pub(crate) struct CaptureCount {
    /// Whether two pawns who stay on their file may pass through each other. An explanation sets it
    /// to see whether the passing is what decides.
    pub lets_pass: bool,
    pub problem: Problem,
    pawns: SquareSet,
    promoted: ByColor<usize>,
    /// Of both sides together. With men of unknown color it may be more than the sum.
    pub promotions: usize,
    lost: usize,
    pub out_of_reach: SquareSet,
}

#[derive(Clone, Copy)]
enum PawnEnd {
    Stands(Square),
    Promotes,
    Lost,
}

/// What became of the pawns of the files so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct FileTally {
    pawns: ByColor<SquareSet>,
    promotions: ByColor<u8>,
    /// Those for changing files. Either side may pay for a passing.
    captures: ByColor<u8>,
}

/// A depth-first search from the a-file to the h-file.
struct FileSearch<'a> {
    count: &'a CaptureCount,
    allowed: usize,
    /// Whether to go on after the first way that costs no more than is allowed.
    wants_all: bool,
    cheapest: FxHashMap<(File, FileTally), usize>,
    steps: usize,
    balance: CaptureBalance,
    /// The balance that is shortest to tell.
    best: Option<CaptureBalance>,
    colorings: PawnColorings,
}

impl CaptureCount {
    pub fn new(problem: &Problem, facts: &Facts) -> CaptureCount {
        let promoted = ByColor::from_fn(|color| facts.promoted(color));
        let of_kind = |kind: OfficerKind| {
            let men = kind.on(&problem.board);
            let known = Color::ALL.map(|color| facts.promoted_among(color, men));
            (known[0] + known[1]).max(men.len().saturating_sub(2 * kind.at_start))
        };
        CaptureCount {
            lets_pass: false,
            problem: *problem,
            pawns: problem.board.by_role(Role::Pawn),
            promoted,
            promotions: OfficerKind::ALL.into_iter().map(of_kind).sum(),
            lost: 32usize.saturating_sub(problem.board.occupied().len()),
            out_of_reach: facts.out_of_reach[Color::White] | facts.out_of_reach[Color::Black],
        }
    }

    /// The most captures that the pawns can have made.
    fn victims(&self) -> usize {
        self.lost.saturating_sub(self.out_of_reach.len())
    }

    /// Whether it is shown that they need more than so many.
    pub fn exceeds(&self, captures: usize) -> bool {
        self.search(captures, false).is_some_and(|search| search.best.is_none())
    }

    /// A cheapest balance, if it is within a few captures of the victims.
    pub fn cheapest(&self) -> Option<CaptureBalance> {
        /// Each further capture multiplies the search.
        const FURTHEST: usize = 6;
        for allowed in 0..=self.victims() + FURTHEST {
            if let Some(first) = self.search(allowed, false)?.best {
                return self.search(allowed, true).map_or(Some(first), |search| search.best);
            }
        }
        None
    }

    /// If they need every victim: a balance, and all colorings of the pawns that need no more.
    pub fn exact(&self) -> Option<(CaptureBalance, PawnColorings)> {
        self.victims().checked_sub(1).is_none_or(|fewer| self.exceeds(fewer)).then_some(())?;
        let search = self.search(self.victims(), true)?;
        Some((search.best?, search.colorings))
    }

    /// Refutes the problem if the pawns need more captures than there are victims.
    pub fn test(&self) -> Result<(), Reason> {
        if !self.exceeds(self.victims()) {
            return Ok(());
        }
        let CaptureCount { lost, out_of_reach, pawns, .. } = *self;
        let needed = self.victims() + 1;
        Err(Reason::Captures { color: None, men: pawns, needed, lost, out_of_reach })
    }

    /// `None` if it gives up.
    fn search(&self, allowed: usize, wants_all: bool) -> Option<FileSearch<'_>> {
        let (cheapest, steps, balance, best, colorings) = Default::default();
        let mut search = FileSearch {
            count: self,
            allowed,
            wants_all,
            cheapest,
            steps,
            balance,
            best,
            colorings,
        };
        search.visit(&File::ALL, FileTally::default(), 0);
        (search.steps <= MOST_STEPS).then_some(search)
    }

    /// The ends that one pawn can meet with `most` captures, those without any first. Each comes
    /// with its captures and with the tally after it.
    fn ends(
        &self,
        (color, file): (Color, File),
        tally: FileTally,
        most: usize,
    ) -> impl Iterator<Item = (PawnEnd, usize, FileTally)> {
        let open =
            self.waiting(&tally) - (self.problem.board.by_color(!color) - self.problem.unknown);
        let stands = move |pawn: Square| {
            let captures = array::captures_between(color, file, pawn).filter(|&it| it <= most)?;
            let mut tally = tally;
            tally.pawns[color] = tally.pawns[color].with(pawn);
            tally.captures[color] += captures as u8;
            Some((PawnEnd::Stands(pawn), captures, tally))
        };
        let mut promoting = tally;
        promoting.promotions[color] += 1;
        let is_owed = self.owed(&promoting) < self.owed(&tally);
        let straight = (open & SquareSet::file(file)).into_iter().filter_map(stands);
        straight
            .chain(is_owed.then_some((PawnEnd::Promotes, 0, promoting)))
            .chain([(PawnEnd::Lost, 0, tally)])
            .chain((open - SquareSet::file(file)).into_iter().filter_map(stands))
    }

    fn waiting(&self, tally: &FileTally) -> SquareSet {
        self.pawns - tally.pawns[Color::White] - tally.pawns[Color::Black]
    }

    /// How many more pawns have to promote.
    fn owed(&self, tally: &FileTally) -> usize {
        let made = Color::ALL.map(|color| usize::from(tally.promotions[color]));
        let own = Color::ALL.map(|color| self.promoted[color].saturating_sub(made[color as usize]));
        self.promotions.saturating_sub(made[0] + made[1]).max(own[0] + own[1])
    }
}

impl FileSearch<'_> {
    fn is_done(&self) -> bool {
        self.steps > MOST_STEPS || (self.best.is_some() && !self.wants_all)
    }

    /// Gives the pawns of `files` their ends in every way.
    fn visit(&mut self, files: &[File], tally: FileTally, spent: usize) {
        let (count, waiting) = (self.count, self.count.waiting(&tally));
        let files_behind = |pawn: Square| (8 - files.len()).saturating_sub(pawn.file().index());
        if waiting.len() + count.owed(&tally) > 2 * files.len()
            || spent + waiting.into_iter().map(files_behind).sum::<usize>() > self.allowed
            || self.is_done()
        {
            return;
        }
        let Some((&file, rest)) = files.split_first() else { return self.arrive(tally) };
        let cheapest = self.cheapest.entry((file, tally)).or_insert(usize::MAX);
        if *cheapest <= spent {
            return;
        }
        (*cheapest, self.steps) = (spent, self.steps + 1);
        let (file_changes, passings) =
            (self.balance.file_changes.len(), self.balance.passings.len());
        let (opened, left) = (self.balance.opened.len(), self.allowed - spent);
        for (white, his, tally) in count.ends((Color::White, file), tally, left) {
            for (black, theirs, tally) in count.ends((Color::Black, file), tally, left - his) {
                let may_pass = count.lets_pass
                    && matches!((white, black), (PawnEnd::Stands(_), PawnEnd::Stands(_)));
                let passing =
                    if his + theirs == 0 && !may_pass { passing(white, black) } else { Some(0) };
                let Some(passing) = passing else { continue };
                self.note(Color::White, file, white, his);
                self.note(Color::Black, file, black, theirs);
                self.balance.passings.extend((passing > 0).then_some((file, passing)));
                let is_opened = matches!(
                    (white, black),
                    (PawnEnd::Lost, PawnEnd::Promotes) | (PawnEnd::Promotes, PawnEnd::Lost)
                );
                self.balance.opened.extend(is_opened.then_some(file));
                self.visit(rest, tally, spent + his + theirs + passing);
                self.balance.file_changes.truncate(file_changes);
                self.balance.passings.truncate(passings);
                self.balance.opened.truncate(opened);
            }
        }
    }

    fn note(&mut self, color: Color, file: File, end: PawnEnd, captures: usize) {
        if let (PawnEnd::Stands(man), 1..) = (end, captures) {
            let origin = array::square(color, file, Rank::Second);
            self.balance.file_changes.push(FileChange { origin, man, promotion: None, captures });
        }
    }

    fn arrive(&mut self, tally: FileTally) {
        let colorings = self.colorings.entry(tally.pawns[Color::White]).or_default();
        colorings.push(ByColor::from_fn(|color| tally.captures[color].into()));
        let length = |balance: &CaptureBalance| balance.file_changes.len() + balance.passings.len();
        if self.best.as_ref().is_none_or(|best| length(&self.balance) < length(best)) {
            self.best = Some(self.balance.clone());
        }
    }
}

/// The captures that the two pawns of a file need, to end like this without changing files.
/// `None` if they cannot.
fn passing(white: PawnEnd, black: PawnEnd) -> Option<usize> {
    match (white, black) {
        (PawnEnd::Lost, _) | (_, PawnEnd::Lost) => Some(0),
        (PawnEnd::Promotes, _) | (_, PawnEnd::Promotes) => Some(1),
        (PawnEnd::Stands(white), PawnEnd::Stands(black)) if white < black => Some(0),
        (PawnEnd::Stands(white), PawnEnd::Stands(black)) => {
            let furthest =
                array::height(Color::White, white).max(array::height(Color::Black, black));
            (furthest > 2).then_some(2)
        }
    }
}
