//! A file to write to.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// A file that is opened before a long search, but emptied only once there is an answer for it.
pub struct Target {
    pub path: PathBuf,
    file: File,
    is_new: bool,
    is_untouched: bool,
}

impl Target {
    pub fn open(path: &Path) -> io::Result<Target> {
        let is_new = path.symlink_metadata().is_err();
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| blame(path, &error))?;
        Ok(Target { path: path.to_owned(), file, is_new, is_untouched: true })
    }

    pub fn identity(&self) -> Option<Handle> {
        regular(self.file.try_clone().and_then(Handle::from_file))
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.is_untouched);
        let emptied =
            if is_first && self.identity().is_some() { self.file.set_len(0) } else { Ok(()) };
        let written = emptied.and_then(|()| self.file.write_all(text.as_bytes()));
        written.map_err(|error| blame(&self.path, &error))
    }

    /// Leaves things as they were before it was opened.
    pub fn abandon(self) {
        if self.is_new {
            // At worst an empty file stays.
            let _ = fs::remove_file(self.path);
        }
    }
}

/// The identity of a file that holds data. Terminals, pipes and devices may well be shared.
pub fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}

fn blame(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
