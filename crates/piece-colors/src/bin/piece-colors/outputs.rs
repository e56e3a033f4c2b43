//! Where the answers go: standard output, and the files of `--pgn` and `--svg`.

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use itertools::Itertools;
use piece_colors::output::svg::{MOST_BOARDS, Picture};
use same_file::Handle;

use crate::arguments::Arguments;
use crate::complaint::{complain, printable};
use crate::report::Report;
use crate::source::Source;
use crate::target::{Target, regular};

pub struct Outputs {
    pgn: Option<Target>,
    svg: Option<Target>,
    picture: Picture,
    has_answers: bool,
}

impl Outputs {
    pub fn open(arguments: &Arguments) -> io::Result<Outputs> {
        let open = |path: &Option<PathBuf>| path.as_deref().map(Target::open).transpose();
        let (pgn, svg) = (open(&arguments.pgn)?, open(&arguments.svg)?);
        Ok(Outputs { pgn, svg, picture: Picture::default(), has_answers: false })
    }

    /// Tells if writing would destroy an input or another output, under whatever name.
    pub fn clash(&self, sources: &[Source]) -> Option<String> {
        let targets = [("--pgn", &self.pgn), ("--svg", &self.svg)].map(|(flag, target)| {
            let target = target.as_ref()?;
            let name = format!("{flag} {}", printable(&target.path.to_string_lossy()));
            Some((name, target.identity()?))
        });
        let stdout = regular(Handle::stdout()).map(|it| ("standard output".to_string(), it));
        let outputs = targets.into_iter().chain([stdout]).flatten().collect_vec();

        let output_at = |input: Handle| outputs.iter().find(|(_, output)| *output == input);
        if let Some((name, _)) = sources.iter().filter_map(Source::identity).find_map(output_at) {
            return Some(format!("{name} would overwrite an input"));
        }
        let mut pairs = outputs.iter().tuple_combinations();
        let ((one, _), (other, _)) = pairs.find(|((_, one), (_, other))| one == other)?;
        Some(format!("{one} and {other} are the same file"))
    }

    /// Removes the files that opening has made.
    pub fn abandon(self) {
        self.pgn.into_iter().chain(self.svg).for_each(Target::abandon);
    }

    pub fn add(&mut self, report: Report) -> io::Result<()> {
        let gap = if self.has_answers { report.gap } else { "" };
        self.has_answers = true;
        let kept = self.pgn.as_mut().map_or(Ok(()), |target| target.write(&report.pgn));
        if let Some(figure) = report.figure {
            let was_whole = self.picture.is_whole();
            self.picture.add_figure(figure);
            if was_whole && !self.picture.is_whole() {
                complain(format_args!("--svg draws only the first {MOST_BOARDS} boards"));
            }
        }
        // The text has styles only where they belong. This stream lets an old console show them.
        let mut stdout = AutoStream::always(io::stdout().lock());
        kept.and(write!(stdout, "{gap}{}", report.printed))
    }

    /// Writes the picture, whose size is known only now.
    pub fn finish(&mut self) -> io::Result<()> {
        match &mut self.svg {
            Some(target) if self.has_answers => target.write(&self.picture.document()),
            _ => Ok(()),
        }
    }
}
