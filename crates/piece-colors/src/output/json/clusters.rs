//! Illegal clusters in JSON.

use chess_core::Board;
use chess_core::retro::words::Letters;
use chess_core::retro::{ClusterTest, Clusters, Removal};
use serde_json::json;

use super::findings::{placement, proof, status};
use super::object::{Object, list};
use super::reasons;
use crate::answer::Answer;

pub fn object(answer: &Answer, clusters: &Clusters) -> Object {
    let those = |is_cluster| {
        let tests = clusters.listed.iter().filter(move |it| it.is_cluster() == is_cluster);
        tests.map(|it| test(answer, it))
    };
    let Clusters { legal, with_illegal_removal, open, .. } = clusters;
    let others = json!({ "legal": legal, "illegal_removal": with_illegal_removal, "open": open });
    Object::default()
        .with("clusters", list(those(Some(true))))
        .with("undecided_clusters", list(those(None)))
        .with_some("no_cluster", those(Some(false)).next())
        .with("other_placements", others)
}

fn test(answer: &Answer, test: &ClusterTest) -> Object {
    let reason = |board: &Board| {
        let step = answer.explanation.as_ref()?.refutation(board)?;
        Some(reasons::reason(answer.narrator(Letters::En)?, step))
    };
    let removal = |it: &Removal| {
        Object::default()
            .with("square", it.square.to_string())
            .with("status", status(it.status))
            .with_some("reason", reason(&it.board))
            .and(proof(&it.game))
    };
    placement(answer, &test.board)
        .with("status", status(test.status))
        .with("reason", reason(&test.board))
        .and(proof(&test.game))
        .with("removals", list(test.removals.iter().map(removal)))
}
