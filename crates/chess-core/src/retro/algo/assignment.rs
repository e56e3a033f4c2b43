//! The cheapest way to give each row of a table a column of its own.
//!
//! This is the Hungarian method: each row in turn enters along the cheapest alternating path, and
//! prices on the rows and columns keep the costs on such paths from being negative.

/// A side has sixteen men.
const MOST: usize = 16;

/// Which of equally near columns a path goes on to. The total cost is the same either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ties {
    First,
    /// An unused one, which ends the path: much quicker where most costs are equal.
    Unused,
}

/// The cheapest assignment of the rows that have entered so far.
#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    width: usize,
    ties: Ties,
    /// For each column, its row. The entering row waits in an extra one.
    rows: [Option<u8>; MOST + 1],
    row_prices: [i32; MOST],
    column_prices: [i32; MOST + 1],
}

/// For each column, its row if it has one. Needs `size.0` rows ≤ `size.1` columns ≤ 16.
pub(crate) fn cheapest(
    (height, width): (usize, usize),
    ties: Ties,
    cost: impl Fn(usize, usize) -> i32,
) -> [Option<usize>; MOST] {
    let mut assignment = Assignment::new(width, ties);
    (0..height).for_each(|row| assignment.enter(row, &cost));
    assignment.rows()
}

impl Assignment {
    pub fn new(width: usize, ties: Ties) -> Assignment {
        let (rows, row_prices, column_prices) = Default::default();
        Assignment { width, ties, rows, row_prices, column_prices }
    }

    /// For each column, its row if it has one.
    pub fn rows(&self) -> [Option<usize>; MOST] {
        std::array::from_fn(|column| self.rows[column].map(usize::from))
    }

    /// Adds a row, for which a column must be left. The earlier rows must cost what they did.
    pub fn enter(&mut self, entering: usize, cost: impl Fn(usize, usize) -> i32) {
        const EXTRA: usize = MOST;
        let Assignment { width, ties, rows, row_prices, column_prices } = self;
        rows[EXTRA] = Some(entering as u8);
        let (mut slack, mut previous) = ([i32::MAX; MOST], [EXTRA; MOST]);
        let mut is_reached = [false; MOST + 1];
        let mut column = EXTRA;
        while let Some(row) = rows[column].map(usize::from) {
            is_reached[column] = true;
            let mut nearest = (i32::MAX, true, EXTRA);
            for next in (0..*width).filter(|&next| !is_reached[next]) {
                let cost = cost(row, next) - row_prices[row] - column_prices[next];
                if cost < slack[next] {
                    (slack[next], previous[next]) = (cost, column);
                }
                nearest =
                    nearest.min((slack[next], *ties == Ties::Unused && rows[next].is_some(), next));
            }
            let (rise, _, next) = nearest;
            if rise != 0 {
                for other in (0..*width).chain([EXTRA]) {
                    match rows[other].filter(|_| is_reached[other]) {
                        Some(row) => {
                            row_prices[usize::from(row)] += rise;
                            column_prices[other] -= rise;
                        }
                        None => slack[other] -= rise,
                    }
                }
            }
            column = next;
        }
        while column != EXTRA {
            rows[column] = rows[previous[column]];
            column = previous[column];
        }
    }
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
            let rows =
                super::cheapest((size, size), super::Ties::First, |row, column| costs[row][column]);
            let rows: Vec<usize> = rows.into_iter().flatten().collect();
            assert!(rows.iter().copied().sorted().eq(0..size));
            assert_eq!(Some(total(rows)), (0..size).permutations(size).map(total).min());
        }
    }
}
