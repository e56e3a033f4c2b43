//! What cannot be supposed of one coloring: a turn, castlings, a last move, an officer's past.

use itertools::Itertools;

use super::reasons::{last_move, paragraph, supposed};
use super::recall::{LAST_ROUND, Recall};
use super::{Argument, Case, Conclusion, Kind, Premise, Step, premise};
use crate::retro::model::{
    Coloring, Dead, EnPassant, Fate, Given, Possibilities, Problem, Query, Reason, Status, array,
};
use crate::retro::solve::rights;
use crate::retro::words::english::{continued, sentence, series, square_list};
use crate::retro::words::{Diagram, Paragraph, castling, may_castle, moves};
use crate::{CastlingRights, Color, Square, SquareSet};

/// The steps about one coloring whose colors, and turn if that is settled, are `known`.
pub(super) struct Excluder<'a> {
    known: Problem,
    recall: Recall<'a>,
    /// The sets of castling rights that are refuted on their own.
    lost: Vec<CastlingRights>,
    pub steps: Vec<Step>,
}

impl<'a> Excluder<'a> {
    pub fn new(known: Problem, recall: &Recall<'a>) -> Excluder<'a> {
        let recall = Recall { round: LAST_ROUND, ..*recall };
        Excluder { known, recall, lost: Vec::new(), steps: Vec::new() }
    }

    /// Shows that the other side is not to move, and goes on from there.
    pub fn turn(&mut self, turn: Color) -> Option<()> {
        let shown = self.exclude(vec![Premise::Given(Given::Turn(!turn))]);
        if shown.is_none() && self.recall.has_mate() {
            self.steps.push(Step::new(&self.known, Conclusion::Turn(turn), Argument::NoMate));
        }
        self.known = self.known.with_turn(turn);
        shown.or(self.recall.has_mate().then_some(()))
    }

    /// Shows each fact that is refuted, unless one before it or the turn says as much.
    pub fn facts(&mut self, coloring: &Coloring) -> Option<()> {
        let refuted = coloring.facts.iter().filter(|fact| fact.status == Status::Illegal);
        let mut originals = SquareSet::EMPTY;
        for fact in refuted {
            match &fact.given {
                Given::Turn(_) => {}
                // That an officer is original may rest on another's being promoted, so it comes last.
                &Given::Promoted(man) => originals |= man,
                // That a position is alive goes without saying.
                Given::Dead(dead) if *dead == Dead::Yes || self.known.dead().is_some() => {}
                &Given::MayCastle(rights) => self.castling(rights)?,
                Given::Last(moves) => {
                    let (from, to) = moves.first().and_then(|step| step.from.zip(step.to))?;
                    let mover = coloring.board.piece_at(to)?.color();
                    let step = Premise::DoubleStep(from.offset(0, mover.forward())?);
                    if self.known.turn != Some(mover) && self.known.en_passant == EnPassant::Unknown
                    {
                        self.exclude(vec![step])?;
                    }
                }
                given => self.exclude(vec![Premise::Given(given.clone())])?,
            }
        }
        // Officers share a step if a like argument holds on their side, or the given promotions are needed elsewhere.
        let is_counted = self.known.givens.promotions.is_some();
        let promoted = originals.into_iter().map(|man| (man, Given::Promoted(SquareSet::of(man))));
        self.exclude_each(promoted, |man, cases| {
    let is_about_another = |case: &Case| matches!(case.reason, Reason::Origins { men, .. } if !men.contains(man));
    let side = coloring.board.piece_at(man).filter(|_| !is_counted || !cases.iter().all(is_about_another));
    Some((side.map(|it| it.color()), cases.iter().map(|it| Kind::of(&it.reason)).collect_vec()))
})
    }

    /// Shows why a man has none of the fates that are refuted: one for each kind of cause, and none
    /// that the board rules out at a glance.
    pub fn fates(
        &mut self,
        possibilities: &Possibilities,
        history: &[Possibilities],
    ) -> Option<()> {
        let Possibilities { kind, man, .. } = *possibilities;
        if possibilities.open().is_empty() {
            return Some(());
        }

        // The likeliest tries are the squares where other men were captured, or promoted.
        let is_obscure = |&square: &Square| {
            let mut others = history.iter().filter(|it| it.kind == kind && !it.are_many);
            !others.any(|it| it.open().contains(square))
        };
        let cause = |case: &Case| match &case.reason {
            Reason::Fates { cause: Some(cause), .. } => Kind::of(cause),
            reason => Kind::of(reason),
        };
        let squares = possibilities.with(Status::Illegal).into_iter().sorted_by_key(is_obscure);
        let fates = squares.map(|square| (square, Given::Fate(Fate { kind, man, square })));
        self.exclude_each(fates, |_, cases| {
            let causes = cases.iter().map(cause).collect_vec();
            causes.iter().any(|&it| it > Kind::Origins && it != Kind::Fates).then_some(causes)
        })
    }

    /// Shows the refuted combinations of rights, on which the conventions for a mate go.
    pub fn rights(&mut self) {
        let known = self.known;
        let shown = if known.castling.is_none() {
            rights::shown(&known.board)
        } else {
            known.held_rights()
        };
        let open = premise::open_to_en_passant(&known);
        let may_capture =
            known.en_passant == EnPassant::Unknown && known.turn.is_some() && !open.is_empty();
        let mut forcing: Vec<CastlingRights> = Vec::new();
        for set in rights::subsets(shown) {
            let stands = set == CastlingRights::NONE || self.castling(set).is_none();
            if stands && may_capture && !forcing.iter().any(|&few| rights::includes(set, few)) {
                let held = (set != CastlingRights::NONE).then_some(Given::MayCastle(set));
                let premises = held.map(Premise::Given).into_iter();
                let premises = premises.chain([Premise::NoEnPassant(open)]);
                forcing.extend(self.exclude(premises.collect()).map(|()| set));
            }
        }
    }

    fn castling(&mut self, set: CastlingRights) -> Option<()> {
        if !self.lost.iter().any(|&few| rights::includes(set, few)) {
            self.exclude(vec![Premise::Given(Given::MayCastle(set))])?;
            self.lost.push(set);
        }
        Some(())
    }

    fn refute(&self, premises: &[Premise]) -> Option<Vec<Case>> {
        let suppose = |query, premise: &Premise| premise.added_to(query);
        let mut supposed = premises.iter().fold(Query::from(self.known), suppose).problem;
        if let EnPassant::DoubleStep(skipped) = supposed.en_passant {
            supposed.turn.get_or_insert(!array::side_of(skipped));
        }
        self.recall.coloring(&supposed)
    }

    fn exclude(&mut self, premises: Vec<Premise>) -> Option<()> {
        self.refute(&premises).map(|cases| self.tell(premises, cases))
    }

    fn tell(&mut self, premises: Vec<Premise>, cases: Vec<Case>) {
        let (cases, alike) = (self.recall.with_all_last_moves(cases), SquareSet::EMPTY);
        let argument = Argument::Against { premises, cases, alike };
        self.steps.push(Step::new(&self.known, Conclusion::Excluded, argument));
    }

    /// Refutes some givens, each about one square. Those with the same `cause` share the step of the first, and one
    /// without any is too plain for a step.
    fn exclude_each<K: PartialEq>(
        &mut self,
        givens: impl Iterator<Item = (Square, Given)>,
        cause: impl Fn(Square, &[Case]) -> Option<K>,
    ) -> Option<()> {
        let (mut causes, first) = (Vec::new(), self.steps.len());
        for (square, given) in givens {
            let premises = vec![Premise::Given(given)];
            let cases = self.refute(&premises)?;
            let Some(cause) = cause(square, &cases) else { continue };
            let told = causes.iter().position(|it| *it == cause);
            if let Some(Argument::Against { alike, .. }) =
                told.map(|at| &mut self.steps[first + at].argument)
            {
                *alike = alike.with(square);
            } else {
                causes.push(cause);
                self.tell(premises, cases);
            }
        }
        Some(())
    }
}

/// That the `premises` cannot hold, nor the same of the officers that are `alike`.
pub(super) fn told(
    diagram: Diagram,
    premises: &[Premise],
    all: &[Case],
    alike: SquareSet,
) -> Paragraph {
    let otherwise = paragraph::otherwise(all).to_string();
    let (conclusion, opening) = match (premises, all) {
        (&[Premise::Given(Given::Turn(turn))], [only]) => {
            return paragraph::turn(diagram, !turn, only);
        }
        (&[Premise::Given(Given::MayCastle(rights))], _) => {
            let is_one = rights.iter().count() == 1;
            let conclusion =
                if is_one { may_castle(rights, "may not") } else { castling::clash(rights) };
            let homes = array::rooted(rights);
            let is_said = all.iter().all(|case| last_move::unmoved_men(case) == homes);
            let so = if is_said {
                String::new()
            } else {
                format!(", so that {} never moved", diagram.men(homes))
            };
            (conclusion, format!("Suppose otherwise{so}. "))
        }
        (&[Premise::Given(Given::Original(man))], _) => {
            (diagram.men_are(man) + " promoted", otherwise)
        }
        (&[Premise::Given(Given::Promoted(man))], _) => (
            diagram.men_are(man | alike) + " original",
            format!("With {} promoted, ", diagram.men(man)),
        ),
        // The reason opens with it.
        ([Premise::Given(Given::Fate(_))], _)
            if all.iter().all(|it| matches!(it.reason, Reason::Fates { .. })) =>
        {
            Default::default()
        }
        ([Premise::Given(Given::Dead(Dead::No))], _) => {
            ("no mate can follow".to_string(), String::new())
        }
        (&[Premise::DoubleStep(skipped)], _) => (
            format!("the last move was not {}", moves::double_steps(SquareSet::of(skipped))),
            otherwise,
        ),
        ([held @ .., Premise::NoEnPassant(skipped)], _) => {
            let held =
                held.iter().map(|it| format!("if {}, ", premise::meaning(diagram, it))).join("");
            let steps = moves::double_steps(*skipped);
            (format!("en passant: {held}the last move was {steps}"), String::new())
        }
        _ => {
            let said = premises.iter().map(|premise| premise::meaning(diagram, premise));
            (format!("it cannot be that {}", series(said, "and that")), otherwise)
        }
    };
    let mut paragraph = match all {
        [only] => paragraph::told(&opening, only, diagram.letters),
        _ => {
            Paragraph::new(continued(&opening, "either turn fails:"), supposed::each(diagram, all))
        }
    };
    if !alike.is_empty() {
        /// More squares than these are only counted.
        const MOST_NAMED: usize = 8;
        let others = match premises {
            [Premise::Given(Given::Fate(_))] if alike.len() > MOST_NAMED => {
                format!("{} other squares", alike.len())
            }
            [Premise::Given(Given::Fate(_))] => square_list(alike, "and"),
            _ => diagram.men(alike),
        };
        paragraph.add(&format!("A like argument holds for {others}."));
    }
    if conclusion.is_empty() { paragraph } else { paragraph.after(&sentence(&conclusion)) }
}
