//! Illegal clusters in JSON.

use chess_core::Board;
use chess_core::retro::words::Letters;
use chess_core::retro::{ClusterTest, Clusters, Removal};
use serde::Serialize;
use serde_json::{Value, json};

use super::findings::status;
use super::{Proof, reasons, rebus};
use crate::answer::Answer;

#[derive(Serialize)]
pub struct ClustersObject<'a> {
    clusters: Vec<TestObject<'a>>,
    undecided_clusters: Vec<TestObject<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_cluster: Option<TestObject<'a>>,
    other_placements: Value,
}

#[derive(Serialize)]
struct TestObject<'a> {
    placement: String,
    #[serde(flatten)]
    meaning: Option<Value>,
    status: &'static str,
    reason: Option<Value>,
    #[serde(flatten)]
    proof: Proof<'a>,
    removals: Vec<RemovalObject<'a>>,
}

#[derive(Serialize)]
struct RemovalObject<'a> {
    square: String,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Value>,
    #[serde(flatten)]
    proof: Proof<'a>,
}

impl<'a> ClustersObject<'a> {
    pub fn new(answer: &Answer, clusters: &'a Clusters) -> ClustersObject<'a> {
        let those = |is_cluster| {
            let tests = clusters.listed.iter().filter(move |it| it.is_cluster() == is_cluster);
            tests.map(|test| TestObject::new(answer, test))
        };
        ClustersObject {
            clusters: those(Some(true)).collect(),
            undecided_clusters: those(None).collect(),
            no_cluster: those(Some(false)).next(),
            other_placements: json!({
                "legal": clusters.legal,
                "illegal_removal": clusters.with_illegal_removal,
                "open": clusters.open,
            }),
        }
    }
}

impl<'a> TestObject<'a> {
    fn new(answer: &Answer, test: &'a ClusterTest) -> TestObject<'a> {
        let reason = |board: &Board| {
            let step = answer.explanation.as_ref()?.refutation(board)?;
            Some(reasons::reason(answer.narrator(Letters::En)?, step))
        };
        let removal = |it: &'a Removal| RemovalObject {
            square: it.square.to_string(),
            status: status(it.status),
            reason: reason(&it.board),
            proof: Proof(it.game.as_ref()),
        };
        TestObject {
            placement: test.board.to_string(),
            meaning: answer.query.rebus().map(|it| rebus::meaning(it, &test.board)),
            status: status(test.status),
            reason: reason(&test.board),
            proof: Proof(test.game.as_ref()),
            removals: test.removals.iter().map(removal).collect(),
        }
    }
}
