//! The argument of `\solution`: the words of the text output, in LaTeX's lists and tables.

use chess_core::Color;
use chess_core::retro::words::english::{plural, sentence};
use chess_core::retro::words::{Letters, Paragraph, Table};
use itertools::Itertools;

use super::escape::words;
use crate::answer::Answer;
use crate::summary::{self, Block, Section};

/// In bytes. The package reads a solution back as one line, and TeX takes 200,000.
const LONGEST: usize = 100_000;
/// A table cannot run over a page, so a longer one is cut into several.
const MOST_ROWS: usize = 16;

pub fn told(answer: &Answer, blocks: &[Block], letters: Letters) -> String {
    let head = [sentence(&summary::verdict(answer, letters))].into_iter();
    let head = head.chain(summary::notices(answer, letters)).map(|it| words(&it));
    let body = blocks.iter().map(|block| match block {
        Block::Section(it) => section(it),
        Block::Board { board, name, notes } => {
            let men = Color::ALL
                .map(|it| format!("{it:?}: {}.", letters.list(board, board.by_color(it))));
            let men = men.into_iter().filter(|_| !answer.query.is_one_position());
            let name = name.iter().map(|it| format!(r"\textbf{{{}}} ", sentence(it))).join("");
            name + &words(&men.chain([sentence(&notes.join(", "))]).join(" "))
        }
    });
    let games = summary::games(answer, letters);

    let (mut parts, mut length, mut left_out) = (Vec::new(), 0, 0);
    for part in head.chain(body).chain(games.iter().map(section)) {
        length += part.len();
        if length <= LONGEST {
            parts.push(part);
        } else {
            left_out += 1;
        }
    }
    let note = format!(r"\emph{{Too long to print here: {}.}}", plural(left_out, "more part"));
    parts.extend((left_out > 0).then_some(note));
    parts.join("\\solpar\\smallskip\n")
}

fn section(Section { heading, paragraphs, is_numbered }: &Section) -> String {
    let heading = heading.iter().map(|it| format!(r"\emph{{{}:}}", words(it)));
    let numbered = |(it, number): (&Paragraph, usize)| match is_numbered {
        true => format!(r"\textbf{{({number})}} {}", paragraph(it, 0)),
        false => paragraph(it, 0),
    };
    heading.chain(paragraphs.iter().zip(1..).map(numbered)).join("\\solpar\n")
}

/// Points are indented by hand, as LaTeX's lists nest only four deep.
fn paragraph(Paragraph { text, table, points, .. }: &Paragraph, depth: usize) -> String {
    let mut own = Vec::from_iter((!text.is_empty()).then(|| words(text)));
    own.extend(table.iter().flat_map(tabulars));
    let own = own.join("\\solpar\n");
    let own = match depth {
        0 => own,
        _ => format!(r"{{\leftskip={depth}em\noindent\llap{{--\ }}{own}\solpar}}"),
    };
    [own].into_iter().chain(points.iter().map(|it| paragraph(it, depth + 1))).join("\\solpar\n")
}

fn tabulars(Table { head, rows }: &Table) -> Vec<String> {
    let columns = "l".repeat(rows.iter().chain([head]).map(Vec::len).max().unwrap_or(1));
    let line = |row: &Vec<String>| row.iter().map(|it| words(it)).join(" & ") + "\\\\\n";
    let head = if head.is_empty() { String::new() } else { line(head) + "\\hline\n" };
    let tabular = |rows: &[Vec<String>]| {
        let rows = rows.iter().map(line).join("");
        format!("\\begin{{tabular}}{{{columns}}}\n{head}{rows}\\end{{tabular}}")
    };
    rows.chunks(MOST_ROWS).map(tabular).collect()
}
