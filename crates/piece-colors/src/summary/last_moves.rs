//! Last moves in tables, each under the name of the side that made it.

use chess_core::Color;
use chess_core::retro::words::{MoveLine, Table};
use itertools::Itertools;

use super::labels::status;

/// In characters, of a table that has a whole sequence in each row.
const WIDEST: usize = 78;

pub fn tables(lines: &[MoveLine]) -> Vec<Table> {
    if lines.iter().all(|line| line.moves.len() == 1) {
        let named = |it: &MoveLine| row([format!("{:?}: {}", it.mover, it.moves[0])], it);
        return vec![Table { head: Vec::new(), rows: lines.iter().map(named).collect() }];
    }
    let of_side = |side: Color| {
        let lines = lines.iter().filter(|line| line.mover == side).collect_vec();
        let movers = [side, !side].into_iter().cycle().take(lines.first()?.moves.len());
        let across = Table {
            head: movers.map(|mover| format!("{mover:?}")).collect(),
            rows: lines.iter().map(|line| row(line.moves.clone(), line)).collect(),
        };
        // Two moves would be no narrower in a score sheet.
        let fits = across.head.len() == 2 || across.aligned().iter().all(|it| it.len() <= WIDEST);
        Some(if fits { across } else { score_sheet(&lines) })
    };
    Color::ALL.into_iter().filter_map(of_side).collect()
}

fn row(cells: impl IntoIterator<Item = String>, line: &MoveLine) -> Vec<String> {
    cells.into_iter().chain([status(line.is_proved).to_string()]).collect()
}

/// Two single moves a row, numbered as a retro-play is. The first row of a sequence has its status.
fn score_sheet(lines: &[&MoveLine]) -> Table {
    let mut rows = Vec::new();
    for line in lines {
        let gap = (line.mover == Color::Black).then(String::new);
        let cells = gap.into_iter().chain(line.moves.iter().cloned()).collect_vec();
        for (pair, number) in cells.chunks(2).zip(1..) {
            let cells = [format!("-{number}")].into_iter().chain(pair.to_vec());
            rows.push(if number == 1 { row(cells, line) } else { cells.collect() });
        }
    }
    Table { head: ["", "White", "Black"].map(String::from).into(), rows }
}
