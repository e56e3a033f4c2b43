//! The cheapest way to give each row of a square table a column of its own.
//!
//! This is the Hungarian method: each row in turn enters along the cheapest alternating path, and
//! prices on the rows and columns keep the costs on such paths from being negative.

/// For each column, its row.
pub(super) fn cheapest(costs: &[Vec<i32>]) -> Vec<usize> {
    let size = costs.len();
    // The entering row waits in an extra column.
    let mut rows: Vec<Option<usize>> = vec![None; size + 1];
    let (mut row_prices, mut column_prices) = (vec![0; size], vec![0; size + 1]);
    for entering in 0..size {
        rows[size] = Some(entering);
        let (mut slack, mut previous) = (vec![i32::MAX; size], vec![size; size]);
        let mut is_reached = vec![false; size + 1];
        let mut column = size;
        while let Some(row) = rows[column] {
            is_reached[column] = true;
            let mut nearest = (i32::MAX, size);
            for next in (0..size).filter(|&next| !is_reached[next]) {
                let cost = costs[row][next] - row_prices[row] - column_prices[next];
                if cost < slack[next] {
                    (slack[next], previous[next]) = (cost, column);
                }
                nearest = nearest.min((slack[next], next));
            }
            for other in 0..=size {
                match rows[other].filter(|_| is_reached[other]) {
                    Some(row) => {
                        row_prices[row] += nearest.0;
                        column_prices[other] -= nearest.0;
                    }
                    None => slack[other] -= nearest.0,
                }
            }
            column = nearest.1;
        }
        while column != size {
            rows[column] = rows[previous[column]];
            column = previous[column];
        }
    }
    rows.into_iter().take(size).flatten().collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    #[test]
    fn agrees_with_trying_every_permutation() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in (0..6).cycle().take(120) {
            let costs: Vec<Vec<i32>> =
                (0..size).map(|_| (0..size).map(|_| rng.i32(0..20)).collect()).collect();
            let total = |rows: Vec<usize>| -> i32 {
                rows.into_iter().enumerate().map(|(column, row)| costs[row][column]).sum()
            };
            let rows = super::cheapest(&costs);
            assert!(rows.iter().copied().sorted().eq(0..size));
            assert_eq!(Some(total(rows)), (0..size).permutations(size).map(total).min());
        }
    }
}
