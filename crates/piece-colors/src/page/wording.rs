//! The program's sentences, with the page's controls in place of its keys and flags.

use chess_core::retro::words::english::series;
use chess_core::retro::words::{self, Letters};
use itertools::Itertools;

use crate::answer::Answer;
use crate::{notation, summary};

/// What the form calls the controls of these keys.
pub const CONTROLS: [(&str, &str); 18] = [
    ("turn", "To move"),
    ("add", "Missing men"),
    ("may-castle", "May castle"),
    ("last", "Last moves"),
    ("unmoved", "Never moved"),
    ("promoted", "Promoted"),
    ("original", "Not promoted"),
    ("came-from", "Came from"),
    ("promoted-on", "Promoted on"),
    ("captured", "Captured"),
    ("promotions", "Promotions"),
    ("dead", "Dead position"),
    ("fifty-moves", "Fifty moves"),
    ("mate-in", "Mate in"),
    ("helpmate-in", "Helpmate in"),
    ("retract", "First take back"),
    ("intend", "Intended"),
    ("cluster", "Is it an illegal cluster?"),
];

/// The same for the flags that a fault may name.
const FLAGS: [(&str, &str); 6] = [
    ("--last-moves", "“What were the last moves?”"),
    ("--retroplay", "“How far back is the play forced?”"),
    ("--facts", "“Who is to move, who may castle, who is promoted?”"),
    ("--history", "“What became of each man?”"),
    ("--vary", "“Which versions are sound?”"),
    ("--no-proof", "a search without proof games (see Settings)"),
];

/// A fault with `“May castle: k”` for `may-castle=k`, and `under “Last moves”` for `after last=`.
/// What it quotes of the user's own text stays.
pub fn naming_controls(fault: &str) -> String {
    let (ours, theirs) = fault.split_at(fault.find('"').unwrap_or(fault.len()));
    let word = |word: &str| {
        let (key, value) = word.split_once('=')?;
        let (_, name) = CONTROLS.iter().find(|it| it.0 == key)?;
        Some(match value {
            "" | ":" | "," => format!("“{name}”{value}"),
            "yes" if key != "dead" => format!("“{name}”"),
            _ => format!("“{name}: {value}”"),
        })
    };
    let ours = ours.split(' ').map(|it| word(it).unwrap_or(it.to_string())).join(" ");
    let ours = FLAGS.iter().fold(ours, |text, (flag, name)| text.replace(flag, name));
    ours.replace("after “", "under “") + theirs
}

/// The verdict, with the givens that it blames in words.
pub fn verdict(answer: &Answer, letters: Letters) -> String {
    let verdict = summary::verdict(answer, letters);
    let typed = |given| notation::given(given, letters);
    let blamed = answer.solution.blame.iter().filter(|it| verdict.contains(&typed(it)));
    let told = blamed.clone().map(|given| words::given(given, &answer.problem, letters));
    let max = answer.request.options.max;
    verdict
        .replace(
            &format!("no game fits {}", blamed.map(typed).join(" ")),
            &format!("it cannot be that {}", series(told, "and that")),
        )
        .replace(&format!("--max {max}"), &format!("lists of {max}"))
}
