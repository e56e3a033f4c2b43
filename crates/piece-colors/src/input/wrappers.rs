//! What other programs put around a diagram: brackets, tags, quotes, a keyword, an address.

use super::address;
use super::fault::{Fault, FaultKind};

const QUOTES: [char; 5] = ['"', '\'', '“', '”', '„'];

/// What a wrapper says of the diagram in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Unsaid,
    Fen,
    /// Popeye's, which may leave out the empty squares at the end.
    Forsyth,
    /// `\pieces{wKc8, sKa8}`, as the PDB writes it for LaTeX.
    TexList,
}

/// The line with its diagram laid bare.
pub fn unwrapped(line: &str) -> Result<(String, Form), Fault> {
    let line = line.trim_start();
    let (text, form) = if let Some(open) = without_prefix(line, "[fen]") {
        (without_end(open, "[fen]", "[/fen]")?, Form::Fen)
    } else if let Some(open) = line.strip_prefix('[') {
        tag(open)?
    } else if let Some((form, rest)) = tex_command(line) {
        (tex_arguments(rest)?, form)
    } else {
        let (rest, form) = without_keyword(line);
        (unquoted(rest), form)
    };

    let text = text.trim_start();
    let is_end = |c: char| c.is_whitespace() || "#([".contains(c);
    let (first, others) = text.split_at(text.find(is_end).unwrap_or(text.len()));
    let fen =
        address::decoded(if address::is_address(first) { address::fen_in(first)? } else { first });
    Ok((if fen.contains('/') { fen + others } else { text.to_string() }, form))
}

/// Whether only a wrapped diagram begins with this word.
pub fn opens(word: &str) -> bool {
    word.starts_with('[')
        || keyword(word).is_some()
        || tex_command(word).is_some()
        || address::is_address(word)
}

/// Whether the diagram of this start of a line is still to come, or to be closed.
pub fn is_open(start: &str) -> bool {
    keyword(start).is_some() || unwrapped(start).is_err_and(|it| it.kind == FaultKind::Unclosed)
}

/// `FEN`, `FEN:`, or Popeye's `forsyth`, which may be shortened.
fn keyword(word: &str) -> Option<Form> {
    match word.trim_end_matches(':').to_ascii_lowercase().as_str() {
        "fen" => Some(Form::Fen),
        start if start.len() > 1 && "forsyth".starts_with(start) => Some(Form::Forsyth),
        _ => None,
    }
}

fn without_keyword(text: &str) -> (&str, Form) {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(0));
    let rest = rest.strip_prefix(':').unwrap_or(rest).trim_start();
    keyword(word).map_or((text, Form::Unsaid), |form| (rest, form))
}

/// `[FEN "..."]` or bare brackets, from after the first.
fn tag(open: &str) -> Result<(String, Form), Fault> {
    let (inside, rest) = open.split_once(']').ok_or_else(|| unclosed("[", "]"))?;
    match without_keyword(inside.trim_start()) {
        (_, Form::Unsaid) if inside.contains('"') => {
            Err(Fault::expected("a tag such as [FEN \"...\"]", inside))
        }
        (diagram, form) => Ok((format!("{} {rest}", unquoted(diagram)), form)),
    }
}

/// A shell may have eaten the backslash.
fn tex_command(text: &str) -> Option<(Form, &str)> {
    let (name, _) = text.split_once(['[', '{'])?;
    let form = match name.trim_start_matches('\\').trim_end() {
        "pieces" => Form::TexList,
        "fen" => Form::Fen,
        _ => return None,
    };
    Some((form, &text[name.len()..]))
}

/// `[2+1]{...}`, of which the count is optional.
fn tex_arguments(text: &str) -> Result<String, Fault> {
    let (count, open) = text.split_once('{').ok_or_else(|| unclosed("[", "{"))?;
    let (inside, rest) = open.split_once('}').ok_or_else(|| unclosed("{", "}"))?;
    Ok(format!("{inside} {count} {}", rest.trim_start_matches('%')))
}

fn unquoted(text: &str) -> String {
    match text.strip_prefix(QUOTES).and_then(|open| open.split_once(QUOTES)) {
        Some((quoted, after)) => format!("{quoted} {after}"),
        None => text.to_string(),
    }
}

fn without_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn without_end(open: &str, start: &'static str, end: &'static str) -> Result<String, Fault> {
    let at = open.to_ascii_lowercase().find(end).ok_or_else(|| unclosed(start, end))?;
    Ok(format!("{} {}", &open[..at], &open[at + end.len()..]))
}

fn unclosed(start: &str, end: &str) -> Fault {
    Fault::new(format!("the {start} has no {end}")).of_kind(FaultKind::Unclosed)
}
