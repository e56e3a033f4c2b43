//! Runs the `console` blocks of every README in the workspace, and of `JSON.md`.
//!
//! A line that starts with `$ ` is a command, which a final backslash continues. `sh` runs it in
//! the workspace's root. The lines after it are its output, both streams together, and a line `...`
//! stands for any number of lines.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const BINARIES: [&str; 3] = ["fen-attacks", "mate-in-one", "piece-colors"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn readmes(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_string_lossy();
        if name == "README.md" || name == "JSON.md" {
            found.push(path);
        } else if path.is_dir() && name != "target" && !name.starts_with('.') {
            found.extend(readmes(&path));
        }
    }
    found
}

/// Each command with the lines shown for it.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples = Vec::new();
    for block in page.split("```console").skip(1) {
        let mut lines = block.split("```").next().unwrap().trim().lines().peekable();
        while let Some(line) = lines.next() {
            let mut command = line.strip_prefix("$ ").expect("a command comes first").to_string();
            while command.ends_with('\\') {
                command = format!("{command}\n{}", lines.next().unwrap());
            }
            let shown = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ ")));
            examples.push((command, shown.collect()));
        }
    }
    examples
}

fn agrees(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|at| agrees(rest, &printed[at..])),
        [line, rest @ ..] => printed.first() == Some(line) && agrees(rest, &printed[1..]),
    }
}

fn run(command: &str) -> String {
    let built = Path::new(env!("CARGO_BIN_EXE_piece-colors")).parent().unwrap();
    let mut script = format!("exec 2>&1\n{command}");
    for name in BINARIES {
        let is_built = built.join(name).exists() || !script.contains(name);
        assert!(is_built, "{name} is not built: run `cargo test --workspace`");
        // The binary under test stands in, since a release build would take a minute.
        script = script.replace(&format!("cargo run --release -p {name} --"), name);
    }
    let path = format!("{}:{}", built.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(root()).env("PATH", path).env("NO_COLOR", "1");
    String::from_utf8(shell.stdin(Stdio::null()).output().unwrap().stdout).unwrap()
}

#[test]
fn the_commands_print_what_is_shown() {
    let (mut count, mut faults) = (0, String::new());
    for path in readmes(&root()) {
        for (command, shown) in examples(&fs::read_to_string(&path).unwrap()) {
            count += 1;
            let (shown, printed) = (shown.join("\n"), run(&command));
            let [ours, its] =
                [&shown, &printed].map(|it| it.trim_end().lines().collect::<Vec<_>>());
            if !agrees(&ours, &its) {
                let page = path.display();
                faults +=
                    &format!("\n{page} shows\n$ {command}\n{shown}\nbut it prints\n{printed}");
            }
        }
    }
    assert!(count > 0 && faults.is_empty(), "{faults}");
}

#[test]
fn only_an_ellipsis_hides_a_difference() {
    let printed = ["a", "b", "c"];
    assert!(agrees(&["a", "...", "c"], &printed) && agrees(&["...", "a", "..."], &printed));
    assert!(!agrees(&["a", "c"], &printed) && !agrees(&["...", "b"], &printed));
    assert!(!agrees(&["a", "b", "c", "d"], &printed));
}

#[test]
fn the_table_of_questions_has_the_right_answers() {
    let manual = include_str!("../README.md");
    let rows = manual.lines().skip_while(|line| !line.starts_with("| question |")).skip(2);
    let rows: Vec<&str> = rows.take_while(|line| !line.is_empty()).collect();
    assert!(rows.len() > 10);
    for row in rows {
        let [_, typed, _, said, _] = row.split('`').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let printed = run(&format!("piece-colors {typed}"));
        assert!(printed.contains(said), "{row}\n{printed}");
    }
}
