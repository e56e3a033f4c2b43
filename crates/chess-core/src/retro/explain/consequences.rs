//! What follows once the pawns need every capture that they can have made.

use itertools::Itertools;

use super::balance::{Consequence, ExactBalance};
use super::step::{Argument, Conclusion, Step};
use super::{men_of, opposite, pawn_splits};
use crate::retro::analysis::{Facts, OfficerKind};
use crate::retro::model::Problem;
use crate::retro::refute::{CaptureCount, PawnColorings};
use crate::{Board, ByColor, Color, File, Role, SquareSet};

/// A balance of captures with none to spare.
#[derive(Clone)]
pub(super) struct Spent {
    exact: ExactBalance,
    /// The colorings of the pawns that it allows.
    affordable: PawnColorings,
    /// Those that it would allow if pawns could pass each other.
    passing: PawnColorings,
}

impl Spent {
    pub fn find(known: &Problem) -> Option<Spent> {
        let facts = Facts::deduce(known).ok()?;
        let mut rule = CaptureCount::new(known, &facts);
        let (balance, ways) = rule.exact()?;
        let affordable = Some(pawn_splits::paid(known, &ways)).filter(|ways| !ways.is_empty())?;
        let files =
            affordable.keys().map(|&it| pawn_splits::files(known, it)).all_equal_value().ok();
        let (strict, CaptureCount { promotions, out_of_reach, .. }) = (rule, rule);
        rule.lets_pass = true;
        let passing =
            rule.exact().map(|(_, ways)| pawn_splits::paid(known, &ways)).unwrap_or_default();
        let others =
            files.as_ref().and_then(|it| pawn_splits::others(&strict, &it[Color::White], &passing));
        let surplus = OfficerKind::ALL.into_iter().filter(|kind| {
            let men = kind.on(&known.board);
            men.len() > 2 * kind.at_start
                || Color::ALL.iter().any(|&color| facts.promoted_among(color, men) > 0)
        });
        let surplus = surplus.flat_map(|kind| kind.on(&known.board)).collect();
        let exact = ExactBalance { balance, promotions, surplus, out_of_reach, files, others };
        Some(Spent { exact, affordable, passing })
    }

    /// Takes its example from this coloring, so that no later step is at odds with it.
    pub fn illustrate(&mut self, coloring: &Problem) {
        let balance =
            Facts::deduce(coloring).ok().and_then(|it| CaptureCount::new(coloring, &it).cheapest());
        if let Some(balance) = balance.filter(|it| it.captures() == self.exact.balance.captures()) {
            self.exact.balance = balance;
        }
    }

    /// The step that shows it.
    pub fn step(&self, known: &Problem) -> Step {
        Step::new(known, Conclusion::CapturesSpent, Argument::Balance(Box::new(self.exact.clone())))
    }

    /// The plainest step that draws some of the `goals` from it.
    pub fn colors(&self, known: &Problem, goals: &[Board]) -> Option<Step> {
        let shown = goals.iter().filter_map(|goal| Some((self.consequence(known, goal)?, goal)));
        let shown = shown.collect_vec();
        let (consequence, first) =
            *shown.iter().min_by_key(|(consequence, _)| match consequence {
                Consequence::Promotions { .. } => 0,
                Consequence::Files => 1,
                Consequence::Passing => 2,
                Consequence::Colors => 3,
                Consequence::Victims(_) => 4,
                Consequence::Men { .. } => 5,
            })?;
        let alike = shown.iter().filter(|(other, _)| *other == consequence).map(|&(_, goal)| goal);
        let men = if matches!(consequence, Consequence::Victims(_) | Consequence::Men { .. }) {
            *first
        } else {
            men_of(alike)
        };
        Some(Step::new(known, Conclusion::Colors(men), Argument::Consequence(consequence)))
    }

    /// Why the one man of `goal` cannot have the other color.
    fn consequence(&self, known: &Problem, goal: &Board) -> Option<Consequence> {
        let (man, piece) = goal.men_on(SquareSet::ALL).exactly_one().ok()?;
        let (other, supposed) = (!piece.color(), opposite(known, goal));
        let pawns = known.board.by_role(Role::Pawn);
        let (facts, _) = Facts::so_far(&supposed);
        let settled = (pawns - known.unknown) | (pawns & goal.occupied());
        let white = supposed.board.by_color(Color::White) & settled;
        let fits = |coloring: &SquareSet| *coloring & settled == white;
        if piece.role() != Role::Pawn {
            let plain = (settled == pawns).then(|| pawn_splits::files(known, white));
            let files = plain.as_ref().or(self.exact.files.as_ref())?;
            let counts = ByColor::from_fn(|color| files[color].len());
            let own = |kind: OfficerKind| kind.on(&facts.board) & facts.board.by_color(other);
            let surplus = OfficerKind::ALL.map(|kind| kind.surplus(own(kind).len()));
            let promotions: usize = surplus.into_iter().sum();
            if counts[other] + promotions > 8 {
                return Some(Consequence::Promotions { color: other, pawns: counts[other] });
            }
            let ways = self.affordable.iter().filter(|(coloring, _)| fits(coloring));
            let captures = ways.flat_map(|(_, ways)| ways).map(|it| it[!other]).min()?;
            let (shared, count) = pawn_splits::surplus(&supposed, other, counts[!other]);
            let is_too_many = |it| captures + pawn_splits::fewest_men(it, other, counts) > 16;
            return (is_too_many(&supposed) && !is_too_many(known)).then_some(Consequence::Men {
                color: other,
                captures,
                shared,
                count,
            });
        }
        let allows = |ways: &PawnColorings| ways.keys().any(fits);
        if !allows(&self.affordable) {
            let room = |files: &ByColor<Vec<File>>| {
                files[other].iter().filter(|&&it| it == man.file()).count()
            };
            let taken =
                (facts.board.by_piece(Role::Pawn.of(other)) & SquareSet::file(man.file())).len();
            return Some(match self.exact.files.as_ref().map(room) {
                _ if known.board.occupied().len() == 32 => Consequence::Passing,
                Some(room) if taken > room => Consequence::Files,
                _ if allows(&self.passing) => Consequence::Passing,
                _ => Consequence::Colors,
            });
        }
        let shut_in = facts.out_of_reach[Color::White] | facts.out_of_reach[Color::Black];
        let before = self.exact.out_of_reach;
        ((before - shut_in).is_empty() && shut_in != before)
            .then_some(Consequence::Victims(shut_in - before))
    }
}
