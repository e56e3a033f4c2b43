//! The pawns' captures as a solver counts them: by files, and before he knows all colors.
//!
//! Each of the sixteen pawns is on the board, or is an officer who must be promoted, or may be
//! lost, which costs nothing here. One on the board made a capture for each file that he moved
//! over. If neither pawn of a file is lost and they have to get past each other, one of them left
//! it: by one capture if he promotes, and else by two, out and back. So the cheapest way to give
//! each pawn an end is a floor for the captures of any game, in any colors of the unknown men.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{CaptureBalance, FileChange};
use crate::retro::analysis::{Facts, OfficerKind};
use crate::retro::model::{Problem, Reason, array};
use crate::{ByColor, Color, File, Rank, Role, Square, SquareSet};

/// A walk gives up after so many files, summed over its branches: a few milliseconds.
const MOST_STEPS: usize = 20_000;

/// By the white pawns of a coloring: the captures for changing files in each of its ways.
pub(super) type Ways = BTreeMap<SquareSet, Vec<ByColor<usize>>>;

#[derive(Clone, Copy)]
pub(super) struct Ledger {
    /// Whether two pawns who stay on their file may pass through each other, to see what that decides.
    pub lets_pass: bool,
    pub problem: Problem,
    pawns: SquareSet,
    promoted: ByColor<usize>,
    /// Of both sides together. With men of unknown color it may be more than the sum.
    pub promotions: usize,
    pub lost: usize,
    pub out_of_reach: SquareSet,
}

#[derive(Clone, Copy)]
enum End {
    Stands(Square),
    Promotes,
    Lost,
}

/// The ends that the pawns of the files so far have met.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Met {
    pawns: ByColor<SquareSet>,
    promotions: ByColor<u8>,
    /// Those for changing files. Either side may pay for a passing.
    captures: ByColor<u8>,
}

/// One pass through the files.
struct Walk<'a> {
    ledger: &'a Ledger,
    allowed: usize,
    /// Whether to go on after the first way that costs no more than is allowed.
    wants_all: bool,
    cheapest: FxHashMap<(File, Met), usize>,
    steps: usize,
    account: CaptureBalance,
    /// The way that is shortest to tell.
    best: Option<CaptureBalance>,
    ways: Ways,
}

impl Ledger {
    pub fn new(problem: &Problem, facts: &Facts) -> Ledger {
        let promoted = ByColor::from_fn(|color| facts.promoted(color));
        let of_kind = |kind: OfficerKind| {
            let men = kind.on(&problem.board);
            let known = Color::ALL.map(|color| facts.promoted_among(color, men));
            (known[0] + known[1]).max(men.len().saturating_sub(2 * kind.at_start))
        };
        Ledger {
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
    pub fn budget(&self) -> usize {
        self.lost.saturating_sub(self.out_of_reach.len())
    }

    /// Whether it is shown that they need more than so many.
    pub fn exceeds(&self, captures: usize) -> bool {
        self.walk(captures, false).is_some_and(|walk| walk.best.is_none())
    }

    /// A cheapest account, if one is found near the budget.
    pub fn floor(&self) -> Option<CaptureBalance> {
        const FURTHEST: usize = 6;
        for allowed in 0..=self.budget() + FURTHEST {
            if let Some(first) = self.walk(allowed, false)?.best {
                return self.walk(allowed, true).map_or(Some(first), |walk| walk.best);
            }
        }
        None
    }

    /// If they need just the budget: an account, and all ways to spend it.
    pub fn spent(&self) -> Option<(CaptureBalance, Ways)> {
        self.budget().checked_sub(1).is_none_or(|fewer| self.exceeds(fewer)).then_some(())?;
        let walk = self.walk(self.budget(), true)?;
        Some((walk.best?, walk.ways))
    }

    /// Refutes the problem if the pawns need more than the budget.
    pub fn test(&self) -> Result<(), Reason> {
        if !self.exceeds(self.budget()) {
            return Ok(());
        }
        let Ledger { lost, out_of_reach, pawns, .. } = *self;
        let needed = self.budget() + 1;
        Err(Reason::Captures { color: None, men: pawns, needed, lost, out_of_reach })
    }

    /// `None` if it gives up.
    fn walk(&self, allowed: usize, wants_all: bool) -> Option<Walk<'_>> {
        let (cheapest, steps, account, best, ways) = Default::default();
        let mut walk =
            Walk { ledger: self, allowed, wants_all, cheapest, steps, account, best, ways };
        walk.visit(&File::ALL, Met::default(), 0);
        (walk.steps <= MOST_STEPS).then_some(walk)
    }

    /// The ends that one pawn can meet with `most` captures, those without any first. Each comes
    /// with its captures and with what is met after it.
    fn ends(
        &self,
        (color, file): (Color, File),
        met: Met,
        most: usize,
    ) -> impl Iterator<Item = (End, usize, Met)> {
        let open =
            self.waiting(&met) - (self.problem.board.by_color(!color) - self.problem.unknown);
        let stands = move |pawn: Square| {
            let captures = array::captures_between(color, file, pawn).filter(|&it| it <= most)?;
            let mut met = met;
            met.pawns[color] = met.pawns[color].with(pawn);
            met.captures[color] += captures as u8;
            Some((End::Stands(pawn), captures, met))
        };
        let mut promoting = met;
        promoting.promotions[color] += 1;
        let is_owed = self.owed(&promoting) < self.owed(&met);
        let straight = (open & SquareSet::file(file)).into_iter().filter_map(stands);
        straight
            .chain(is_owed.then_some((End::Promotes, 0, promoting)))
            .chain([(End::Lost, 0, met)])
            .chain((open - SquareSet::file(file)).into_iter().filter_map(stands))
    }

    fn waiting(&self, met: &Met) -> SquareSet {
        self.pawns - met.pawns[Color::White] - met.pawns[Color::Black]
    }

    /// How many more pawns have to promote.
    fn owed(&self, met: &Met) -> usize {
        let made = Color::ALL.map(|color| usize::from(met.promotions[color]));
        let own = Color::ALL.map(|color| self.promoted[color].saturating_sub(made[color as usize]));
        self.promotions.saturating_sub(made[0] + made[1]).max(own[0] + own[1])
    }
}

impl Walk<'_> {
    fn is_done(&self) -> bool {
        self.steps > MOST_STEPS || (self.best.is_some() && !self.wants_all)
    }

    /// Gives the pawns of `files` their ends in every way.
    fn visit(&mut self, files: &[File], met: Met, spent: usize) {
        let (ledger, waiting) = (self.ledger, self.ledger.waiting(&met));
        let files_behind = |pawn: Square| (8 - files.len()).saturating_sub(pawn.file().index());
        if waiting.len() + ledger.owed(&met) > 2 * files.len()
            || spent + waiting.into_iter().map(files_behind).sum::<usize>() > self.allowed
            || self.is_done()
        {
            return;
        }
        let Some((&file, rest)) = files.split_first() else { return self.arrive(met) };
        let cheapest = self.cheapest.entry((file, met)).or_insert(usize::MAX);
        if *cheapest <= spent {
            return;
        }
        (*cheapest, self.steps) = (spent, self.steps + 1);
        let (file_changes, passings) =
            (self.account.file_changes.len(), self.account.passings.len());
        let (opened, left) = (self.account.opened.len(), self.allowed - spent);
        for (white, his, met) in ledger.ends((Color::White, file), met, left) {
            for (black, theirs, met) in ledger.ends((Color::Black, file), met, left - his) {
                let is_let =
                    ledger.lets_pass && matches!((white, black), (End::Stands(_), End::Stands(_)));
                let passing =
                    if his + theirs == 0 && !is_let { passing(white, black) } else { Some(0) };
                let Some(passing) = passing else { continue };
                self.note(Color::White, file, white, his);
                self.note(Color::Black, file, black, theirs);
                self.account.passings.extend((passing > 0).then_some((file, passing)));
                let is_opened = matches!(
                    (white, black),
                    (End::Lost, End::Promotes) | (End::Promotes, End::Lost)
                );
                self.account.opened.extend(is_opened.then_some(file));
                self.visit(rest, met, spent + his + theirs + passing);
                self.account.file_changes.truncate(file_changes);
                self.account.passings.truncate(passings);
                self.account.opened.truncate(opened);
            }
        }
    }

    fn note(&mut self, color: Color, file: File, end: End, captures: usize) {
        if let (End::Stands(man), 1..) = (end, captures) {
            let origin = array::square(color, file, Rank::Second);
            self.account.file_changes.push(FileChange { origin, man, promotion: None, captures });
        }
    }

    fn arrive(&mut self, met: Met) {
        let ways = self.ways.entry(met.pawns[Color::White]).or_default();
        ways.push(ByColor::from_fn(|color| met.captures[color].into()));
        let length = |account: &CaptureBalance| account.file_changes.len() + account.passings.len();
        if self.best.as_ref().is_none_or(|best| length(&self.account) < length(best)) {
            self.best = Some(self.account.clone());
        }
    }
}

/// The captures that the two pawns of a file need, to end like this without changing files.
/// `None` if they cannot.
fn passing(white: End, black: End) -> Option<usize> {
    match (white, black) {
        (End::Lost, _) | (_, End::Lost) => Some(0),
        (End::Promotes, _) | (_, End::Promotes) => Some(1),
        (End::Stands(white), End::Stands(black)) if white < black => Some(0),
        (End::Stands(white), End::Stands(black)) => {
            let furthest =
                array::height(Color::White, white).max(array::height(Color::Black, black));
            (furthest > 2).then_some(2)
        }
    }
}
