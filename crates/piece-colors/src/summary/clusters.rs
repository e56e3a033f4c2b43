//! The answer to `cluster=yes`.

use chess_core::retro::words::english::{self, figure, plural};
use chess_core::retro::words::{self, Letters, Paragraph};
use chess_core::retro::{ClusterTest, Clusters, Status};
use chess_core::{Board, SquareSet};

use crate::answer::Answer;

/// What was found, and the `causes` of what was not.
pub fn verdict(answer: &Answer, clusters: &Clusters, causes: &str, letters: Letters) -> String {
    let is_one_position = answer.query.is_one_position();
    let so_far = if answer.solution.complete { "" } else { " so far" };
    let found = match (clusters.proved().count(), clusters.listed.first()) {
        (0, Some(only)) if is_one_position && only.is_cluster().is_some() => {
            let illegal = only.removals.iter().find(|it| it.status == Status::Illegal);
            let men = illegal.filter(|_| only.game.is_none()).map(|it| SquareSet::of(it.square));
            match men.map(|men| english::men(&only.board, men, letters)) {
                Some(man) => format!("no illegal cluster: the position is illegal without {man}"),
                None => "no illegal cluster: the position is legal".to_string(),
            }
        }
        (0, _) if is_one_position => "undecided".to_string(),
        (0, _) => format!("no illegal cluster{so_far}"),
        (1, _) if is_one_position => "an illegal cluster, proved".to_string(),
        (1, _) => format!("one illegal cluster{so_far}, proved"),
        (count, _) => format!("{}{so_far}, all proved", plural(count, "illegal cluster")),
    };
    let open = match clusters.open {
        _ if answer.solution.complete => return found,
        _ if is_one_position => String::new(),
        1 => ", 1 placement is open".to_string(),
        count => format!(", up to {} placements are open", figure(count)),
    };
    format!("incomplete ({causes}{open}): {found}")
}

/// Each listed placement, with its name where there are several: `cluster 2`.
pub fn named(clusters: &Clusters) -> impl Iterator<Item = (&ClusterTest, Option<String>)> {
    clusters.listed.iter().zip(1..).map(|(test, number)| {
        let noun = if test.is_cluster() == Some(true) { "cluster" } else { "placement" };
        (test, (clusters.listed.len() > 1).then(|| format!("{noun} {number}")))
    })
}

/// What a placement is.
pub fn standing(test: &ClusterTest) -> &'static str {
    match (test.is_cluster(), test.status) {
        (Some(true), _) => "illegal cluster, proved",
        (Some(false), _) => "no illegal cluster",
        (None, Status::Illegal) => "illegal, but undecided as a cluster",
        (None, _) => "undecided",
    }
}

/// Why it is illegal, and what it is without each man.
pub fn findings(answer: &Answer, test: &ClusterTest, letters: Letters) -> Vec<Paragraph> {
    let reason = |board: &Board| {
        let step = answer.explanation.as_ref()?.refutation(board)?;
        Some(answer.narrator(letters)?.step(step))
    };
    let mut told = Vec::from_iter(reason(&test.board));
    for removal in &test.removals {
        let is_open = test.status == Status::Illegal && test.is_cluster() != Some(false);
        if is_open || removal.status == Status::Illegal {
            told.push(words::removal(test, removal, letters));
            told.extend(reason(&removal.board));
        }
    }
    told
}
