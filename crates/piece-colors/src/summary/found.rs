//! The positions that were found, in the same terms for colorings and for illegal clusters.

use chess_core::retro::Coloring;
use chess_core::retro::words::Letters;
use chess_core::{Board, SquareSet};

use super::clusters;
use super::findings::{Section, findings};
use super::labels::{added, caption, count, status};
use super::verdict::noun;
use crate::answer::Answer;

/// One entry of an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found<'a> {
    /// All its men have their colors.
    pub board: Board,
    /// `coloring 2`, if there are several.
    pub name: Option<String>,
    /// A few words each: the men that the diagram does not show, their count, and what is proved.
    pub notes: Vec<String>,
    /// All that was asked about it.
    pub findings: Vec<Section>,
    /// The coloring that it is, with its index, unless clusters were asked for.
    pub coloring: Option<(usize, &'a Coloring)>,
}

/// The entries, in the order of the solution.
pub fn found(answer: &Answer, letters: Letters) -> impl Iterator<Item = Found<'_>> {
    let all = &answer.solution.colorings;
    let notes = move |board, caption, standing: &str| {
        added(answer, board, letters).into_iter().chain([caption, standing.to_string()]).collect()
    };
    let colorings = all.iter().enumerate().map(move |(index, it)| Found {
        board: it.board,
        name: (all.len() > 1).then(|| format!("{} {}", noun(answer), index + 1)),
        notes: notes(&it.board, caption(it), status(it.game.is_some())),
        findings: findings(answer, it, letters),
        coloring: Some((index, it)),
    });
    let tests = answer.solution.clusters.iter().flat_map(clusters::named);
    colorings.chain(tests.map(move |(test, name)| Found {
        board: test.board,
        name,
        notes: notes(&test.board, count(&test.board, SquareSet::EMPTY), clusters::standing(test)),
        findings: vec![Section::new(clusters::findings(answer, test, letters))],
        coloring: None,
    }))
}
