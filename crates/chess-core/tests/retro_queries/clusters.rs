//! Illegal clusters.

use chess_core::{Board, Rank, Square};

use super::*;

fn stands(board: Board, givens: &[Given]) -> bool {
    let query = colored(&board.to_string(), givens);
    ask_with(&query, |options| options.prove = false).verdict() != Verdict::None
}

/// The plain way asks about every placement and every removal by itself.
#[test]
fn the_clusters_are_those_that_a_plain_search_finds() {
    let (white, black) = (Some(Color::White), Some(Color::Black));
    for (placement, missing, givens) in [
        ("k7/8/8/8/8/8/PP6/7K", man(white, Some(Role::Pawn), ""), vec![]),
        ("8/8/8/8/3k4/2b5/3n4/K7", man(black, Some(Role::Rook), ""), vec![]),
        ("8/8/8/3k4/8/8/1P1P4/7K", man(white, Some(Role::Bishop), ""), vec![Given::Promotions(0)]),
        (
            "8/6k1/8/8/1p1p4/8/8/8",
            man(white, Some(Role::King), ""),
            vec![Given::Turn(Color::White)],
        ),
    ] {
        let query =
            givens.iter().cloned().fold(lacking(placement, &[missing]).unwrap(), Query::with);
        let solution = ask_with(&query.with(Given::Cluster), |options| options.max = 64);
        let clusters = solution.clusters.unwrap();
        assert!(solution.complete && clusters.open == 0, "{placement}");

        let (diagram, piece): (Board, _) =
            (placement.parse().unwrap(), missing.role.unwrap().of(missing.color.unwrap()));
        let with = |square| {
            let mut board = diagram;
            let is_on_a_back_rank = matches!(Square::rank(square), Rank::First | Rank::Eighth);
            let is_sensible = piece.role() != Role::Pawn || !is_on_a_back_rank;
            (board.put(square, piece).is_none() && is_sensible).then_some(board)
        };
        let is_cluster = |&board: &Board| {
            let mut men = (board.occupied() - board.by_role(Role::King)).into_iter();
            let without = |man| {
                let mut rest = board;
                rest.take(man);
                stands(rest, &givens)
            };
            !stands(board, &givens) && men.all(without)
        };
        let all = SquareSet::ALL.into_iter().filter_map(with).collect_vec();
        let plain = all.iter().copied().filter(is_cluster).map(|it| it.to_string()).sorted();
        let found = clusters.proved().map(|it| it.board.to_string()).sorted().collect_vec();
        assert_eq!(found, plain.collect_vec());
        let others = (clusters.legal + clusters.with_illegal_removal) as usize;
        assert!(!found.is_empty() && found.len() + others == all.len(), "{placement}");
        for removal in clusters.proved().flat_map(|it| &it.removals) {
            assert_eq!(removal.game.as_ref().unwrap().end().board(), &removal.board);
        }
    }
}

#[test]
fn each_coloring_is_a_placement_of_its_own() {
    let query = query("8/6k1/8/8/1p1p4/2K5/8/8", SquareSet::ALL, &[Given::Cluster]);
    let clusters = ask(&query).clusters.unwrap();
    let found = clusters.proved().map(|it| it.board.to_string()).collect_vec();
    assert_eq!((found, clusters.legal), (vec!["8/6k1/8/8/1p1p4/2K5/8/8".to_string()], 7));
}

#[test]
fn a_long_list_is_cut_and_counts_the_rest() {
    let rook = man(Some(Color::Black), Some(Role::Rook), "");
    let query = lacking("8/8/8/8/3k4/2b5/3n4/K7", &[rook]).unwrap().with(Given::Cluster);
    let solution = ask_with(&query, |options| options.max = 2);
    assert_eq!(
        (solution.verdict(), &solution.cuts[..]),
        (Verdict::Multiple, &[Cut::MaxColorings][..])
    );
    let clusters = solution.clusters.unwrap();
    assert_eq!(clusters.proved().count(), 2);
    assert_eq!(clusters.legal + clusters.with_illegal_removal + clusters.open, 58);
}
