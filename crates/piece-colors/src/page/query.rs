//! A line and its flags, as the page's form has them.

use std::time::Duration;

use chess_core::retro::Topic;
use chess_core::retro::words::Letters;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::answer::Request;
use crate::input::{Entry, Grammar};

/// In bytes, as for the program.
const LONGEST_LINE: usize = 64 * 1024;

/// The fields after `line` are the program's flags.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Query {
    line: String,
    colored: bool,
    /// English unless it is chosen.
    letters: Option<String>,
    last_moves: usize,
    facts: bool,
    retroplay: bool,
    explain: bool,
    why: Option<String>,
    no_proof: bool,
    time_limit: f64,
    max: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ParsedLine {
    /// Absent if not even the diagram can be read.
    draft: Option<Draft>,
    fault: Option<String>,
    /// Whether the diagram is a FEN with both capitals and small letters.
    has_both_cases: bool,
    command: String,
}

impl Query {
    pub fn letters(&self) -> Letters {
        super::letters(self.letters.as_deref())
    }

    fn grammar(&self) -> Grammar {
        let are_letters_chosen = self.letters.is_some();
        Grammar { letters: self.letters(), are_letters_chosen, colored: self.colored, rebus: false }
    }

    pub fn request(&self) -> Request {
        let mut request = Request::default();
        request.options.time_limit = Duration::from_secs_f64(self.time_limit);
        request.options.max = self.max;
        request.options.prove = !self.no_proof;
        request.options.last_moves = self.last_moves;
        request.options.facts = self.facts;
        request.options.retroplay = self.retroplay;
        let man = self.why.as_ref().and_then(|square| square.parse().ok());
        request.topic = man.map(Topic::Man).or(self.explain.then_some(Topic::Answer));
        request
    }

    /// The one line that is neither blank nor a comment, for a user may paste a whole file.
    fn line(&self) -> Result<&str, String> {
        if self.line.len() > LONGEST_LINE {
            return Err("the line is longer than 64 KiB".to_string());
        }
        let lines = self.line.trim_start_matches('\u{feff}').lines().map(str::trim);
        let problems = lines.filter(|line| !matches!(self.grammar().entry(line), Ok(None)));
        match problems.at_most_one() {
            Ok(line) => Ok(line.unwrap_or(self.line.trim())),
            Err(all) => Err(format!("{} lines, expected one problem on one line", all.count())),
        }
    }

    pub fn entry(&self) -> Result<Entry, String> {
        let entry = self.grammar().entry(self.line()?).map_err(|fault| fault.to_string())?;
        let entry = entry.ok_or("Set up a position, or paste one here.")?;
        self.request().admit(entry).map_err(|fault| fault.to_string())
    }

    pub fn parsed(&self) -> ParsedLine {
        let line = self.line().ok();
        let partial = line.and_then(|line| self.grammar().partial_entry(line));
        ParsedLine {
            has_both_cases: partial.as_ref().is_some_and(|partial| partial.has_both_cases),
            draft: partial.map(|partial| Draft::new(partial, self.letters())),
            fault: self.entry().err(),
            command: self.command(line.unwrap_or_default()),
        }
    }

    /// For a POSIX shell.
    fn command(&self, line: &str) -> String {
        let (asked, usual) = (self.request().options, Request::default().options);
        let switch = |name: &str, is_on: bool| is_on.then(|| name.to_string());
        let words = [
            Some(env!("CARGO_PKG_NAME").to_string()),
            switch("--colored", self.colored),
            self.letters.as_ref().map(|name| format!("--letters {name}")),
            (self.last_moves > 0).then(|| format!("--last-moves {}", self.last_moves)),
            switch("--facts", self.facts),
            switch("--retroplay", self.retroplay),
            switch("--explain", self.explain),
            self.why.as_ref().map(|square| format!("--why {square}")),
            switch("--no-proof", self.no_proof),
            (asked.time_limit != usual.time_limit)
                .then(|| format!("--time-limit {}", self.time_limit)),
            (asked.max != usual.max).then(|| format!("--max {}", self.max)),
            Some(format!("'{}'", line.replace('\'', r"'\''"))),
        ];
        words.into_iter().flatten().join(" ")
    }
}
