//! Tables, for counts and for the moves of two sides.

use itertools::Itertools;

/// Words in columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The names of the first columns, or of none.
    pub head: Vec<String>,
    /// A row may end early, and a cell may be empty.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The head, if there is one, and the rows, in columns that are padded with spaces.
    pub fn aligned(&self) -> Vec<String> {
        let rows = || [&self.head].into_iter().chain(&self.rows).filter(|row| !row.is_empty());
        let width = |column: usize| rows().filter_map(|row| Some(row.get(column)?.len())).max();
        let columns = rows().map(Vec::len).max().unwrap_or(0);
        let widths = (0..columns).filter_map(width).collect_vec();
        let line = |row: &Vec<String>| {
            let mut cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
            cells.join("   ").trim_end().to_string()
        };
        rows().map(line).collect()
    }

    /// The rows where there is no room for columns: `White: Kb3xPc3+, Black: b4xPc3ep+, proved`.
    pub fn labelled(&self) -> Vec<String> {
        let labelled = |(column, cell): (usize, &String)| match self.head.get(column) {
            Some(name) if !name.is_empty() => format!("{name}: {cell}"),
            _ => cell.clone(),
        };
        let line = |row: &Vec<String>| {
            row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).map(labelled).join(", ")
        };
        self.rows.iter().map(line).collect()
    }
}
