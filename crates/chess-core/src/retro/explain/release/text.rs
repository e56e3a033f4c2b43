//! A release in paragraphs: the inventory, the point, the retro-play and the tries.

use std::ops::Range;

use itertools::Itertools;

use super::names::Names;
use super::point::ChainNarrator;
use super::{Deviation, PastMan, PastMove, Release, flaw, inventory};
use crate::retro::model::undo;
use crate::retro::words::english::{agree, framed, joined, plural, sentence};
use crate::retro::words::{Diagram, Letters, Paragraph, numbered};
use crate::{Move, Square, SquareSet};

impl Release {
    /// In English: the inventory if the pawns tell anything, the point, the retro-play, and any tries.
    pub fn told(&self, letters: Letters) -> Vec<Paragraph> {
        let names = self.names(letters);
        let inventory = inventory::told(names.diagram, &self.certain).unwrap_or_default();
        let texts = [inventory, self.point_told(names), self.line_told(letters)];
        let point = |it: &Deviation| {
            let mut board = names.board(it.at);
            undo(&mut board, it.mv, self.moves[it.at].last.mover);
            Paragraph::from(flaw::told(it, names)).about(&board, SquareSet::EMPTY)
        };
        let tries = Paragraph::new("Tries:".to_string(), self.tries.iter().map(point).collect());
        let tries = Some(tries).filter(|it| !it.points.is_empty());
        texts.into_iter().filter(|it| !it.is_empty()).map(Paragraph::from).chain(tries).collect()
    }

    pub(super) fn names(&self, letters: Letters) -> Names<'_> {
        Names { diagram: Diagram { problem: &self.position, letters }, line: &self.moves }
    }

    pub(super) fn point_told(&self, names: Names) -> String {
        // No other sentence names them, unless the chain does.
        let is_rare = |&at: &usize| {
            matches!(self.moves[at].last.mv, Move::EnPassant { .. } | Move::Castle(_))
                && self.chain.all_links().all(|it| !it.is_thematic || it.wait.on != at)
        };
        let rare = (0..self.determined).filter(is_rare).map(|at| match self.moves[at].last.check {
            Some(_) => sentence(&names.uncheck(at, None, "in every game")),
            None => format!("Every game has {}.", names.retraction(at)),
        });
        // If a victim is open, they would hold only for the one that the game has.
        let rare = rare.filter(|_| !self.has_open_victims).join(" ");
        if self.length == 0 {
            let causes = ChainNarrator::new(names).sentences(&self.chain, None);
            return joined([rare, if self.has_open_victims { String::new() } else { causes }], " ");
        }
        let is_proved = self.determined >= self.length && !self.has_open_victims;
        let scope = if is_proved { "" } else { "In the game shown, " };
        let opening = self.chain.opening;
        let freed = match (self.hold, &self.freed[..]) {
            (Some(hold), _) => hold.told(names, opening),
            (None, &[PastMan::Uncaptured(by)]) if by > opening => {
                format!("the {} whom {} then uncaptures", names.victim(by), names.retraction(by))
            }
            (None, men) => names.all(men),
        };
        let means = match self.opens_by_screen {
            true => format!("the screen on {}", self.moves[opening].last.mv.from()),
            false => "it".to_string(),
        };
        let freed = framed(&format!(": {means} frees "), &freed, "");
        let point = format!("{scope}{} {}{freed}.", names.retraction(opening), self.effect());
        let causes = ChainNarrator::new(names).sentences(&self.chain, Some(opening));
        joined([rare, self.cage_told(names.diagram), point, causes], " ")
    }

    fn cage_told(&self, diagram: Diagram) -> String {
        if self.cage.is_empty() {
            return match self.pressed()[..] {
                [] => String::new(),
                [side] => format!("{side:?} is short of tempi."),
                _ => "Both sides are short of tempi.".to_string(),
            };
        }
        // Towards the opening, even those move who have had no move at first.
        let first_half = &self.moves[..self.chain.opening.div_ceil(2)];
        let stays = |&man: &Square| first_half.iter().all(|it| it.man != PastMan::Diagram(man));
        let still: SquareSet = self.cage.into_iter().filter(stays).collect();
        let others = diagram.owned(self.cage - still);
        if still.is_empty() {
            return format!("{others} can only shuffle in a cage.");
        }
        let others = framed(", and ", &others, " can only shuffle");
        format!("{} {} caged{others}.", diagram.owned(still), agree(still, "is", "are"))
    }

    /// What the opening does.
    pub(super) fn effect(&self) -> &'static str {
        if self.cage.is_empty() { "releases the position" } else { "opens the cage" }
    }

    /// The moves of the line in some `places`.
    pub(super) fn written(&self, places: Range<usize>, letters: Letters) -> String {
        let written = |at: usize| {
            let PastMove { last, is_forced, .. } = self.moves[at];
            let mark = if is_forced && at >= self.determined { "!" } else { "" };
            numbered(at, last.mover, &(letters.last_move(&last) + mark), at == places.start)
        };
        places.clone().map(written).join(" ")
    }

    pub(super) fn line_told(&self, letters: Letters) -> String {
        let (end, determined) = (self.line().len(), self.determined);
        let (forced, rest) =
            (self.written(0..determined, letters), self.written(determined..end, letters));
        let marks = if rest.contains('!') { " (! = then forced)" } else { "" };
        let victims = if self.has_open_victims { " but for the victims" } else { "" };
        let start = format!("Forced for {}{victims}: {forced}", plural(determined, "single move"));
        match (forced.is_empty(), rest.is_empty()) {
            (true, _) => format!("One retro-play{marks}: {rest}"),
            (_, true) => start,
            _ => format!("{start}. Then, for example{marks}: {rest}"),
        }
    }
}
