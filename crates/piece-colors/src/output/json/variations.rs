//! The versions of a problem in JSON.

use chess_core::retro::words::{self, Letters};
use chess_core::retro::{Change, MissingMan, ShownMan, Soundness, Variation, Variations};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{cut, squares};
use crate::answer::Answer;
use crate::notation;
use crate::summary::version_line;

/// The sound ones: all of them, unless the user has named a limit.
pub fn list(answer: &Answer, found: &Variations) -> Value {
    let most = if answer.request.abridges { usize::MAX } else { answer.request.options.max };
    found.sound.iter().take(most).map(|version| variation(answer, version)).collect()
}

fn variation(answer: &Answer, version: &Variation) -> Value {
    let Variation { change, query, coloring, .. } = version;
    // With the colors named too, it does not depend on `--colored`.
    let colors = notation::colors(query).into_iter().filter(|_| answer.is_colored);
    let line = [version_line(answer, version, Letters::En)].into_iter().chain(colors).join(" ");
    let man = |ShownMan { square, role, color }| {
        let man = MissingMan { color, role: Some(role), square: Some(square) };
        notation::missing_man(&man, Letters::En)
    };
    let last_moves = coloring.last_moves.iter().flat_map(|line| &line.moves);
    json!({
        "line": line,
        "change": match change {
            Change::Remove(_) => "remove",
            Change::Replace(..) => "replace",
            Change::Move(..) => "move",
            Change::Add(_) => "add",
        },
        "before": change.before().map(man),
        "after": change.after().map(man),
        "same": version.keeps.is_some(),
        "intended": version.is_intended,
        "placement": coloring.board.to_string(),
        "last_moves": last_moves.map(|last| Letters::En.last_move(last)).collect_vec(),
        "keys": coloring.keys(),
        "by_analysis": squares(version.colored_by_analysis),
        "text": words::variation(&answer.solution, version, Letters::En),
    })
}

/// What they show of the problem, and their counts.
pub fn summary(found: &Variations) -> Value {
    json!({
        "problem": match found.soundness {
            Soundness::Sound => "sound",
            Soundness::Cooked => "cooked",
            Soundness::NoSolution => "no-solution",
            Soundness::Undecided => "undecided",
        },
        "idle": squares(found.idle),
        "by_check": squares(found.colored_by_check),
        "by_analysis": squares(found.colored_by_analysis),
        "versions": found.count,
        "sound": found.sound.len(),
        "undecided": found.undecided.len(),
        "cut": found.cut.as_ref().map(cut),
    })
}
