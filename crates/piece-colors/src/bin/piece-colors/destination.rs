//! Where the name after `--pgn`, `--svg` or `--latex` leads. Finding that out changes nothing on the disk.

use std::fmt::{self, Display};
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use same_file::Handle;

use crate::complaint::Notice;

const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// Under these names is what the shell has opened for us, even if that is a file.
const DESCRIPTORS: [&str; 3] = ["/dev/stderr", "/dev/fd", "/proc/self/fd"];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Pgn,
    Svg,
    Latex,
}

pub struct Destination {
    /// As it was typed.
    pub name: PathBuf,
    pub format: Format,
    pub route: Route,
    /// The file that is there now.
    pub occupant: Option<Handle>,
}

#[derive(PartialEq)]
pub enum Route {
    StandardOutput,
    /// A pipe, a device or a descriptor.
    Direct,
    /// The real path of a file, which need not exist.
    File(PathBuf),
}

impl Format {
    pub fn flag(self) -> &'static str {
        match self {
            Format::Latex => "latex",
            _ => self.extension(),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Svg => "svg",
            Format::Latex => "tex",
        }
    }

    pub fn may_replace(self, path: &Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(self.extension()))
    }
}

impl Destination {
    pub fn find(name: &Path, format: Format) -> Result<Destination, Notice> {
        let (route, occupant) =
            follow(name).map_err(|cause| Notice::cannot_write(name.display(), &cause))?;
        Ok(Destination { name: name.to_owned(), format, route, occupant })
    }
}

impl Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{} {}", self.format.flag(), self.name.display())
    }
}

pub fn names_standard_output(name: &Path) -> bool {
    STANDARD_OUTPUT.iter().any(|it| name == Path::new(it))
}

/// The identity of a file that holds data. Terminals, pipes and devices may well be shared.
pub fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}

fn follow(name: &Path) -> io::Result<(Route, Option<Handle>)> {
    if names_standard_output(name) {
        return Ok((Route::StandardOutput, None));
    }
    let occupant = match fs::metadata(name) {
        // A rename would not notice that the file is write-protected.
        Ok(it) if it.is_file() => Some(OpenOptions::new().write(true).open(name)?),
        Ok(_) => return Ok((Route::Direct, None)),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let is_descriptor = DESCRIPTORS.iter().any(|it| name.starts_with(it));
    let route = if is_descriptor { Route::Direct } else { Route::File(real_path(name)?) };
    Ok((route, occupant.map(Handle::from_file).transpose()?))
}

/// Follows links, also one to a file that is yet to be made.
fn real_path(name: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(name)?;
    // `a/` and `a/.` have the file name `a`, but mean a folder.
    let file =
        path.file_name().filter(|it| name.to_string_lossy().ends_with(&*it.to_string_lossy()));
    match (path.parent(), file) {
        (Some(folder), _) if path.is_symlink() => real_path(&folder.join(path.read_link()?)),
        (Some(folder), Some(file)) => Ok(folder.canonicalize()?.join(file)),
        _ => Err(ErrorKind::IsADirectory.into()),
    }
}
