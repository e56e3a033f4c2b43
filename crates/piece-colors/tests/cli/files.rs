//! The files that the program writes, and those that it must leave alone.

use std::fs::{self, File, OpenOptions};
use std::process::Command;

use crate::harness::{command, text};
use crate::{HUSSERL, scratch};

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    text(&output.stderr).lines().next().unwrap().to_string()
}

#[test]
fn a_slip_on_the_command_line_destroys_no_file() {
    let path = scratch("precious.in");
    fs::write(&path, HUSSERL).unwrap();
    for flag in ["--pgn", "--svg"] {
        let as_both = command().arg(flag).args([&path, &path]).output().unwrap();
        assert_eq!(as_both.status.code(), Some(2));
        let without_input = command().arg(flag).arg(&path).output().unwrap();
        assert_eq!(without_input.status.code(), Some(0));
        assert_eq!(fs::read_to_string(&path).unwrap(), HUSSERL);

        let nowhere = command().args([flag, "no/such/folder.x", HUSSERL]).output().unwrap();
        assert!(
            text(&nowhere.stderr).starts_with("piece-colors: cannot write: no/such/folder.x: ")
        );
        assert_eq!((nowhere.stdout.len(), nowhere.status.code()), (0, Some(1)));
    }
}

#[test]
fn an_input_is_known_under_any_name() {
    let (path, link) = (scratch("input.in"), scratch("hard-link.in"));
    fs::write(&path, HUSSERL).unwrap();
    fs::hard_link(&path, &link).unwrap();
    let appending = OpenOptions::new().append(true).open(&link).unwrap();
    let refusals = [
        refusal(command().arg("--pgn").arg(&path).stdin(File::open(&path).unwrap())),
        refusal(command().arg("--svg").args([&link, &path])),
        refusal(command().arg(&path).stdout(appending)),
    ];
    assert!(refusals.iter().all(|it| it.ends_with(" would overwrite an input")), "{refusals:?}");
    assert_eq!(fs::read_to_string(&path).unwrap(), HUSSERL);
}

#[test]
fn two_outputs_never_share_a_file() {
    let path = scratch("shared");
    let mut twice = command();
    twice
        .current_dir(path.parent().unwrap())
        .args(["--pgn", "shared", "--svg", "./shared", HUSSERL]);
    assert_eq!(refusal(&mut twice), "error: --pgn shared and --svg ./shared are the same file");
    assert!(!path.exists());

    let stdout = File::create(&path).unwrap();
    let refusal = refusal(command().arg("--pgn").arg(&path).arg(HUSSERL).stdout(stdout));
    assert!(refusal.ends_with(" and standard output are the same file"));
}

#[test]
fn an_older_file_leaves_no_tail() {
    let path = scratch("older.pgn");
    fs::write(&path, "?".repeat(100_000)).unwrap();
    assert!(command().arg("--pgn").arg(&path).arg(HUSSERL).output().unwrap().status.success());
    assert!(fs::read_to_string(&path).unwrap().ends_with("*\n\n"));
}

#[cfg(unix)]
#[test]
fn a_device_may_take_all_outputs() {
    let output = command().args(["--pgn", "/dev/null", "--svg", "/dev/null", HUSSERL]).output();
    assert!(output.unwrap().status.success());
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let name = "no/\u{1b}[2J\u{7}\r\u{9b}.in";
    for arguments in [&[name][..], &["--pgn", name], &[&format!("--{name}")], &["--max", name]] {
        let output = command().env("CLICOLOR_FORCE", "1").args(arguments).output().unwrap();
        let message = text(&output.stderr);
        assert!(
            message.contains("no/") && !message.contains(|c: char| c.is_control() && c != '\n')
        );
    }
}
