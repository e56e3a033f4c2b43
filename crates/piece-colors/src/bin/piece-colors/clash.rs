//! The command lines that would cost a file.

use itertools::Itertools;
use same_file::Handle;

use crate::destination::{Destination, Route, regular};
use crate::source::Source;

/// Tells if writing would destroy an input or another output, under whatever name, or a file of
/// another kind.
pub fn find(sources: &[Source], destinations: &[Destination]) -> Option<String> {
    let stdout = regular(Handle::stdout());
    let occupants =
        destinations.iter().filter_map(|it| Some((it.to_string(), it.occupant.as_ref()?)));
    let files =
        occupants.chain(stdout.iter().map(|it| ("standard output".into(), it))).collect_vec();

    let file_at = |input: Handle| files.iter().find(|(_, file)| **file == input);
    if let Some((name, _)) = sources.iter().filter_map(Source::identity).find_map(file_at) {
        return Some(format!("{name} would overwrite an input"));
    }
    let mut pairs = files.iter().tuple_combinations();
    if let Some(((one, _), (other, _))) = pairs.find(|((_, one), (_, other))| one == other) {
        return Some(format!("{one} and {other} are the same file"));
    }
    let mut pairs = destinations.iter().tuple_combinations();
    match pairs.find(|(one, other)| one.route == other.route && one.route != Route::Direct) {
        Some((one, other)) => Some(format!("{one} and {other} are the same file")),
        None => destinations.iter().find_map(foreign_file),
    }
}

/// Most likely the output's name was forgotten, and this is a file of problems.
fn foreign_file(destination: &Destination) -> Option<String> {
    let Destination { route: Route::File(path), occupant: Some(_), format, .. } = destination
    else {
        return None;
    };
    let (file, flag, extension) = (path.file_name()?.display(), format.flag(), format.extension());
    (!format.may_replace(path)).then(|| {
        format!(
            "{destination} would replace {file}, which is no .{extension} file; \
             put the output's name after --{flag}, or remove the file first"
        )
    })
}
