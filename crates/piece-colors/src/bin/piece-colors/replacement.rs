//! A file that appears whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::Builder;

pub struct Replacement {
    path: PathBuf,
    may_replace: bool,
    /// It has no name, so nothing stays behind if the program is killed during a search.
    draft: File,
}

impl Replacement {
    /// Fails if the folder takes no new file. The `path` is absolute.
    pub fn begin(path: PathBuf, may_replace: bool) -> io::Result<Replacement> {
        let draft = tempfile::tempfile_in(folder(&path)).map_err(|cause| {
            io::Error::new(cause.kind(), format!("its folder takes no new file: {}", cause.kind()))
        })?;
        Ok(Replacement { path, may_replace, draft })
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.draft.write_all(text.as_bytes())
    }

    pub fn has_predecessor(&self) -> bool {
        self.path.exists()
    }

    pub fn commit(mut self) -> io::Result<()> {
        // Made as any file is, it follows the umask. The library's own would be private.
        let mut new = Builder::new().make_in(folder(&self.path), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&self.path) {
            inherit(new.as_file(), &old)?;
        }
        self.draft.rewind()?;
        io::copy(&mut self.draft, new.as_file_mut())?;
        new.as_file().sync_all()?;
        // A file may have come under this name during the search.
        if self.may_replace { new.persist(self.path) } else { new.persist_noclobber(self.path) }?;
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn inherit(new: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may give it to a group.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}
