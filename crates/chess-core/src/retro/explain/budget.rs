//! What follows once the pawns need every capture that they can have made.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::details::Account;
use super::ledger::Ledger;
use super::step::{Argument, Conclusion, Step};
use super::{men_of, opposite, promoted};
use crate::retro::analysis::Facts;
use crate::retro::model::Problem;
use crate::{Board, ByColor, Color, File, Role, SquareSet};

/// The pawns need every capture that they can have made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// What they need them for, whatever the unknown colors are.
    pub account: Account,
    /// How many promotions the officers on the board need.
    pub promotions: usize,
    /// The origins of lost men that no pawn can have taken.
    pub out_of_reach: SquareSet,
    /// The file of each pawn of each side, if all colorings that can pay agree on them.
    pub files: Option<ByColor<Vec<File>>>,
}

/// How a color follows once the pawns have no capture to spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thrift {
    /// This side has so many pawns that it cannot have one more promoted officer.
    #[non_exhaustive]
    Promotions {
        /// The side.
        color: Color,
        /// Its pawns on the board.
        pawns: usize,
    },
    /// It follows from the [files](Budget::files) of each side's pawns.
    Files,
    /// Any other order of the pawns on those files takes more captures than there are victims.
    Order,
    /// So does the other color of any of these pawns.
    Colors,
    /// In the other color the man would shut in the lost men from these origins, whom pawns took.
    Victims(SquareSet),
}

/// A budget that is shown to be spent.
#[derive(Clone)]
pub(super) struct Spent {
    budget: Budget,
    /// The white pawns of each coloring that it pays for.
    affordable: BTreeSet<SquareSet>,
}

impl Spent {
    pub fn find(known: &Problem) -> Option<Spent> {
        let ledger = Ledger::new(known, &Facts::deduce(known).ok()?);
        let (account, affordable) = ledger.spent()?;
        let pawns = known.board.by_role(Role::Pawn);
        let files_of = |men: SquareSet| men.into_iter().map(|it| it.file()).sorted().collect_vec();
        let files = affordable
            .iter()
            .map(|&white| ByColor::from_fn(|color| files_of(share(pawns, white, color))));
        let Ledger { promotions, out_of_reach, .. } = ledger;
        let files = { files }.all_equal_value().ok();
        Some(Spent { budget: Budget { account, promotions, out_of_reach, files }, affordable })
    }

    /// The step that shows it.
    pub fn step(&self, known: &Problem) -> Step {
        Step::new(known, Conclusion::CapturesSpent, Argument::Budget(Box::new(self.budget.clone())))
    }

    /// The plainest step that draws some of the `goals` from it.
    pub fn colors(&self, known: &Problem, goals: &[Board]) -> Option<Step> {
        let shown = goals.iter().filter_map(|goal| Some((self.thrift(known, goal)?, goal)));
        let shown = shown.collect_vec();
        let (thrift, first) = *shown.iter().min_by_key(|(thrift, _)| match thrift {
            Thrift::Promotions { .. } => 0,
            Thrift::Files => 1,
            Thrift::Order | Thrift::Colors => 2,
            Thrift::Victims(_) => 3,
        })?;
        let alike = shown.iter().filter(|(other, _)| *other == thrift).map(|&(_, goal)| goal);
        let men = if matches!(thrift, Thrift::Victims(_)) { *first } else { men_of(alike) };
        Some(Step::new(known, Conclusion::Colors(men), Argument::Thrift(thrift)))
    }

    /// Why the one man of `goal` cannot have the other color.
    fn thrift(&self, known: &Problem, goal: &Board) -> Option<Thrift> {
        let (man, piece) = goal.men_on(SquareSet::ALL).exactly_one().ok()?;
        let (other, supposed) = (!piece.color(), opposite(known, goal));
        let pawns = known.board.by_role(Role::Pawn);
        let (facts, _) = Facts::so_far(&supposed);
        if piece.role() != Role::Pawn {
            let count = self.budget.files.as_ref()?[other].len();
            let surplus = |(men, at_start): (SquareSet, usize)| {
                (men & facts.board.by_color(other)).len().saturating_sub(at_start)
            };
            let promotions: usize = promoted::kinds(&known.board).into_iter().map(surplus).sum();
            return (count + promotions > 8)
                .then_some(Thrift::Promotions { color: other, pawns: count });
        }
        let settled = (pawns - known.unknown).with(man);
        let white = supposed.board.by_color(Color::White) & settled;
        if self.affordable.iter().all(|&coloring| coloring & settled != white) {
            let Some(files) = &self.budget.files else { return Some(Thrift::Colors) };
            let is_full = on_file(&facts.board, other, man.file())
                > files[other].iter().filter(|&&file| file == man.file()).count();
            return Some(if is_full { Thrift::Files } else { Thrift::Order });
        }
        let shut_in = facts.out_of_reach[Color::White] | facts.out_of_reach[Color::Black];
        let before = self.budget.out_of_reach;
        ((before - shut_in).is_empty() && shut_in != before)
            .then_some(Thrift::Victims(shut_in - before))
    }
}

fn share(pawns: SquareSet, white: SquareSet, color: Color) -> SquareSet {
    if color == Color::White { white } else { pawns - white }
}

fn on_file(board: &Board, color: Color, file: File) -> usize {
    (board.by_piece(Role::Pawn.of(color)) & SquareSet::file(file)).len()
}
