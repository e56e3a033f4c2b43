//! Where a run writes: the answers, the games, the picture, the LaTeX and the messages.
//!
//! One that fails, or whose reader leaves, costs the others nothing.

use std::io;

use anstream::AutoStream;
use piece_colors::output::latex;
use piece_colors::output::svg::{MOST_BOARDS, Picture};

use crate::arguments::Arguments;
use crate::complaint::Notice;
use crate::destination::{Destination, Format};
use crate::report::Rendered;
use crate::target::Target;

pub struct Outputs {
    answers: Target,
    /// The answers have made way, to standard error.
    is_standard_output_taken: bool,
    files: Vec<(Format, Target)>,
    messages: Target,
    picture: Picture,
    has_answers: bool,
    has_failed: bool,
}

impl Outputs {
    pub fn open(files: Vec<Destination>, asked: &Arguments) -> Result<Outputs, Notice> {
        let is_standard_output_taken = asked.is_standard_output_taken();
        // The text has styles only where they belong. These streams let an old console show them.
        let answers = if is_standard_output_taken {
            Target::stream("standard error", AutoStream::always(io::stderr()))
        } else {
            Target::stream("standard output", AutoStream::always(io::stdout()))
        };
        let open = |file: Destination| Ok((file.format, Target::open(file)?));
        Ok(Outputs {
            answers,
            is_standard_output_taken,
            files: files.into_iter().map(open).collect::<Result<_, Notice>>()?,
            messages: Target::stream("standard error", io::stderr()),
            picture: Picture::new(asked.style()),
            has_answers: false,
            has_failed: false,
        })
    }

    /// Whether another answer would reach anybody.
    pub fn want_more(&self) -> bool {
        let has_room = |(format, file): &(Format, Target)| {
            file.is_open() && (self.picture.is_whole() || *format != Format::Svg)
        };
        (self.answers.is_open() && !self.is_standard_output_taken)
            || self.files.iter().any(has_room)
    }

    pub fn add(&mut self, report: Rendered) {
        let (gap, opening) = if self.has_answers { (report.gap, "") } else { ("", latex::OPENING) };
        self.has_answers = true;
        let printed = self.answers.write(format!("{gap}{}", report.printed));
        self.check(printed);
        self.write(Format::Pgn, report.pgn);
        self.write(Format::Latex, format!("{opening}{}", report.latex));
        if let Some(figure) = report.figure {
            let was_whole = self.picture.is_whole();
            self.picture.add_figure(figure);
            if was_whole && !self.picture.is_whole() {
                let cut = format!("--svg draws only the first {MOST_BOARDS} boards");
                self.tell(&Notice::Remark(cut));
            }
        }
        report.remarks.into_iter().for_each(|it| self.tell(&Notice::Remark(it)));
    }

    pub fn tell(&mut self, notice: &Notice) {
        self.has_failed |= matches!(notice, Notice::Fault(_));
        // If standard error is closed too, the status still tells.
        let _ = self.messages.write(notice.line());
    }

    /// Puts the files in their places, and returns whether the run was free of faults.
    pub fn finish(mut self) -> bool {
        if self.has_answers {
            // The picture's size is known only now.
            self.write(Format::Svg, self.picture.document());
            self.write(Format::Latex, latex::CLOSING.to_string());
        }
        for (format, file) in std::mem::take(&mut self.files) {
            self.check(file.finish(match format {
                Format::Pgn => "there is no proof game",
                Format::Svg | Format::Latex => "no problem was answered",
            }));
        }
        !self.has_failed
    }

    fn write(&mut self, format: Format, text: String) {
        let file = self.files.iter_mut().find(|(its, _)| *its == format);
        let written = file.map_or(Ok(()), |(_, file)| file.write(text));
        self.check(written);
    }

    fn check(&mut self, outcome: Result<(), Notice>) {
        if let Err(notice) = outcome {
            self.tell(&notice);
        }
    }
}
