//! The operations after the four fields of an EPD: `bm e4; id "x";`. They say nothing of the past.

use super::Fault;
use crate::terms;

pub const TWO_DIAGRAMS: &str = "two diagrams on one line";
const WITH_MOVES: [&str; 5] = ["am", "bm", "pm", "pv", "sm"];
const OTHERS: [&str; 9] = ["acd", "acn", "acs", "ce", "dm", "eco", "fmvn", "hmvc", "id"];

pub fn takes_moves(opcode: &str) -> bool {
    WITH_MOVES.contains(&opcode)
}

/// Checks their form, lest a mistyped given be dropped in silence. A shell eats a semicolon, so a
/// standard operation may lack it.
pub fn check(words: &[&str]) -> Result<(), Fault> {
    let text = words.join(" ");
    let unquoted: String = text.split('"').step_by(2).collect();
    let is_closed = text.matches('"').count().is_multiple_of(2);
    for operation in unquoted.split(';') {
        let Some(opcode) = operation.split_whitespace().next() else { continue };
        let is_name = opcode.starts_with(|c: char| c.is_ascii_alphabetic())
            && opcode.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_operation = is_name && (unquoted.contains(';') || is_standard(opcode));
        if !is_closed || !is_operation || terms::key(opcode).is_some() {
            return Err(Fault::expected(
                "a move count, an EPD operation or a given such as white=e5,d6",
                operation.trim(),
            ));
        }
        if operation.split_whitespace().any(|word| word.matches('/').count() >= 7) {
            return Err(Fault::new(TWO_DIAGRAMS));
        }
    }
    Ok(())
}

fn is_standard(opcode: &str) -> bool {
    let is_comment = matches!(opcode.as_bytes(), [b'c', b'0'..=b'9']);
    takes_moves(opcode) || OTHERS.contains(&opcode) || is_comment
}
