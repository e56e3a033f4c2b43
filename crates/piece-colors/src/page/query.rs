//! A line and its flags, as the page's form has them.

use std::time::Duration;

use chess_core::retro::Topic;
use chess_core::retro::words::Letters;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::draft::{Draft, Written};
use super::stipulation;
use crate::answer::Request;
use crate::input::{Entry, Fault, Grammar, PartialEntry};

/// In bytes, as for the program.
const LONGEST_LINE: usize = 64 * 1024;

/// The fields after `line` are the program's flags.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Query {
    line: String,
    colored: bool,
    pub rebus: bool,
    /// English unless it is chosen.
    letters: Option<String>,
    last_moves: usize,
    facts: bool,
    history: bool,
    vary: bool,
    retroplay: bool,
    explain: bool,
    why: Option<String>,
    no_proof: bool,
    time_limit: f64,
    pub max: usize,
}

impl Query {
    pub fn letters(&self) -> Letters {
        super::letters(self.letters.as_deref())
    }

    fn grammar(&self) -> Grammar {
        let are_letters_chosen = self.letters.is_some();
        Grammar {
            letters: self.letters(),
            are_letters_chosen,
            colored: self.colored,
            rebus: self.rebus,
        }
    }

    pub fn request(&self) -> Request {
        let mut request = Request::default();
        request.options.time_limit = Duration::from_secs_f64(self.time_limit);
        request.abridges = self.max == request.options.max;
        request.options.max = self.max;
        request.options.prove = !self.no_proof;
        request.options.last_moves = self.last_moves;
        request.options.facts = self.facts;
        request.options.history = self.history;
        request.vary = self.vary;
        request.options.retroplay = self.retroplay;
        let man = self.why.as_ref().and_then(|square| square.parse().ok());
        request.topic = man.map(Topic::Man).or(self.explain.then_some(Topic::Answer));
        request
    }

    /// The one line that is neither blank nor a comment, for a user may paste a whole file.
    pub fn line(&self) -> Result<String, String> {
        if self.line.len() > LONGEST_LINE {
            return Err("the line is longer than 64 KiB".to_string());
        }
        let lines = self.line.trim_start_matches('\u{feff}').lines().map(str::trim);
        let problems = lines.filter(|line| !matches!(self.grammar().entry(line), Ok(None)));
        match problems.at_most_one() {
            Ok(line) => Ok(line.map_or(self.line.trim().to_string(), stipulation::spelt_out)),
            Err(all) => Err(format!("{} lines, expected one problem on one line", all.count())),
        }
    }

    /// `None` for a line that is blank, or no single line.
    pub fn entry(&self) -> Option<Result<Entry, Fault>> {
        let entry = self.grammar().entry(&self.line().ok()?).transpose()?;
        if self.vary && self.no_proof {
            return Some(Err(Fault::does_not_combine("--vary", "--no-proof")));
        }
        Some(entry.and_then(|entry| self.request().admit(entry)))
    }

    pub fn partial_entry(&self) -> Option<PartialEntry> {
        self.grammar().partial_entry(&self.line().ok()?)
    }

    pub fn with_draft(&self, draft: &Draft) -> Query {
        let Written { line, colored } = draft.written(self.letters(), self.letters());
        Query { line, colored: colored.unwrap_or(self.colored), ..self.clone() }
    }

    pub fn with_line(&self, line: String) -> Query {
        Query { line, ..self.clone() }
    }

    /// The same text, read in other letters.
    pub fn with_letters(&self, letters: Letters) -> Query {
        Query { letters: Some(letters.name().to_string()), ..self.clone() }
    }

    /// The same text, with nothing known of its letters.
    pub fn as_rebus(&self) -> Query {
        Query { rebus: true, colored: false, ..self.clone() }
    }

    pub fn is_sound(&self) -> bool {
        self.entry().is_some_and(|entry| entry.is_ok())
    }

    /// For a POSIX shell.
    pub fn command(&self) -> String {
        let line = self.line().unwrap_or_default();
        let (asked, usual) = (self.request().options, Request::default().options);
        let switch = |name: &str, is_on: bool| is_on.then(|| name.to_string());
        let words = [
            Some(env!("CARGO_PKG_NAME").to_string()),
            switch("--colored", self.colored),
            switch("--rebus", self.rebus),
            self.letters.as_ref().map(|name| format!("--letters {name}")),
            (self.last_moves > 0).then(|| format!("--last-moves {}", self.last_moves)),
            switch("--facts", self.facts),
            switch("--history", self.history),
            switch("--retroplay", self.retroplay),
            switch("--vary", self.vary),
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
