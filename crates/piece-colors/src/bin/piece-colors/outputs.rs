//! Where the answers go: standard output as text or JSON, and the files of `--pgn` and `--svg`.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use piece_colors::output::svg::Picture;
use piece_colors::output::text::{self, Paint};
use piece_colors::output::{json, pgn};
use piece_colors::{Answer, Letters};

use crate::arguments::Arguments;

pub struct Outputs {
    is_json: bool,
    letters: Letters,
    has_answers: bool,
    pgn: Option<Target>,
    svg: Option<(Target, Picture)>,
}

impl Outputs {
    pub fn new(arguments: &Arguments) -> io::Result<Outputs> {
        let target = |path: &Option<PathBuf>| path.as_deref().map(Target::new).transpose();
        Ok(Outputs {
            is_json: arguments.json,
            letters: arguments.letters,
            has_answers: false,
            pgn: target(&arguments.pgn)?,
            svg: target(&arguments.svg)?.map(|target| (target, Picture::default())),
        })
    }

    pub fn add(&mut self, answer: &Answer) -> io::Result<()> {
        let printed = if self.is_json {
            writeln!(io::stdout(), "{}", json::answer(answer))
        } else {
            let gap = if self.has_answers { "\n\n" } else { "" };
            write!(anstream::stdout(), "{gap}{}", text::answer(answer, self.letters, Paint::Ansi))
        };
        self.has_answers = true;
        if let Some((_, picture)) = &mut self.svg {
            picture.add(answer);
        }
        if let Some(target) = &mut self.pgn {
            target.write(&pgn::games(answer))?;
        }
        printed
    }

    /// Writes the picture, whose size is known only now.
    pub fn finish(&mut self) -> io::Result<()> {
        match self.svg.take() {
            Some((mut target, picture)) if self.has_answers => target.write(&picture.document()),
            _ => Ok(()),
        }
    }
}

/// A file that is tried before a long search, but emptied only once there is an answer for it.
struct Target {
    path: PathBuf,
    file: Option<File>,
}

impl Target {
    fn new(path: &Path) -> io::Result<Target> {
        let target = Target { path: path.to_owned(), file: None };
        OpenOptions::new().create(true).append(true).open(path).map_err(|it| target.blame(&it))?;
        Ok(target)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let file = self.file.take().map_or_else(|| File::create(&self.path), Ok);
        let written = file.and_then(|file| self.file.insert(file).write_all(text.as_bytes()));
        written.map_err(|error| self.blame(&error))
    }

    fn blame(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.path.display()))
    }
}
