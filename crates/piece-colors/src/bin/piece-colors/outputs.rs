//! Where a run writes: the answers, the games, the picture and the messages.
//!
//! One that fails, or whose reader leaves, costs the others nothing.

use std::io;

use anstream::AutoStream;
use piece_colors::output::svg::{MOST_BOARDS, Picture};

use crate::complaint::Notice;
use crate::destination::Destination;
use crate::report::Rendered;
use crate::target::Target;

pub struct Outputs {
    answers: Target,
    /// The answers have made way, to standard error.
    is_standard_output_taken: bool,
    pgn: Option<Target>,
    svg: Option<Target>,
    messages: Target,
    picture: Picture,
    has_answers: bool,
    has_failed: bool,
}

impl Outputs {
    pub fn open(
        pgn: Option<Destination>,
        svg: Option<Destination>,
        is_standard_output_taken: bool,
    ) -> Result<Outputs, Notice> {
        // The text has styles only where they belong. These streams let an old console show them.
        let answers = if is_standard_output_taken {
            Target::stream("standard error", AutoStream::always(io::stderr()))
        } else {
            Target::stream("standard output", AutoStream::always(io::stdout()))
        };
        Ok(Outputs {
            answers,
            is_standard_output_taken,
            pgn: pgn.map(Target::open).transpose()?,
            svg: svg.map(Target::open).transpose()?,
            messages: Target::stream("standard error", io::stderr()),
            picture: Picture::default(),
            has_answers: false,
            has_failed: false,
        })
    }

    /// Whether another answer would reach anybody.
    pub fn want_more(&self) -> bool {
        (self.answers.is_open() && !self.is_standard_output_taken)
            || self.pgn.as_ref().is_some_and(Target::is_open)
            || (self.svg.as_ref().is_some_and(Target::is_open) && self.picture.is_whole())
    }

    pub fn add(&mut self, report: Rendered) {
        let gap = if self.has_answers { report.gap } else { "" };
        self.has_answers = true;
        let printed = self.answers.write(format!("{gap}{}", report.printed));
        self.check(printed);
        let kept = self.pgn.as_mut().map_or(Ok(()), |pgn| pgn.write(report.pgn));
        self.check(kept);
        if let Some(figure) = report.figure {
            let was_whole = self.picture.is_whole();
            self.picture.add_figure(figure);
            if was_whole && !self.picture.is_whole() {
                let cut = format!("--svg draws only the first {MOST_BOARDS} boards");
                self.tell(&Notice::Remark(cut));
            }
        }
    }

    pub fn tell(&mut self, notice: &Notice) {
        self.has_failed |= matches!(notice, Notice::Fault(_));
        // If standard error is closed too, the status still tells.
        let _ = self.messages.write(notice.line());
    }

    /// Puts the files in their places, and returns whether the run was free of faults.
    pub fn finish(mut self) -> bool {
        if let Some(pgn) = self.pgn.take() {
            self.check(pgn.finish("there is no proof game"));
        }
        if let Some(mut svg) = self.svg.take() {
            // The picture's size is known only now.
            if self.has_answers {
                self.check(svg.write(self.picture.document()));
            }
            self.check(svg.finish("no problem was answered"));
        }
        !self.has_failed
    }

    fn check(&mut self, outcome: Result<(), Notice>) {
        if let Err(notice) = outcome {
            self.tell(&notice);
        }
    }
}
