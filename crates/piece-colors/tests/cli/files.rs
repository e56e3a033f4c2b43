//! The files that the program writes, and those that it must leave alone.

use std::fs::{self, File, OpenOptions};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use crate::harness::{command, text};
use crate::{HUSSERL, scratch};

/// An empty folder, in which a stray file would show.
pub fn folder(name: &str) -> PathBuf {
    let folder = scratch(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir(&folder).unwrap();
    folder
}

pub fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|it| it.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

pub fn games(path: PathBuf) -> usize {
    fs::read_to_string(path).unwrap().matches("[Event ").count()
}

/// Standard output, standard error and the status of a run in a folder.
fn run_in(folder: &Path, arguments: &[&str]) -> (String, String, i32) {
    let output = command().current_dir(folder).args(arguments).output().unwrap();
    (text(&output.stdout).into(), text(&output.stderr).into(), output.status.code().unwrap())
}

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
        assert_eq!(without_input.status.code(), Some(2));
        let without_output = refusal(command().arg(flag).arg(&path).arg("as-typed.in"));
        assert!(without_output.contains(" would replace precious.in, which is no ."));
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
fn standard_output_takes_one_file_and_nothing_else() {
    let folder = folder("dash");
    let (answer, ..) = run_in(&folder, &["--pgn", "a.pgn", "--svg", "a.svg", HUSSERL]);
    for (flag, name) in [("--pgn", "a.pgn"), ("--svg", "a.svg")] {
        let file = fs::read_to_string(folder.join(name)).unwrap();
        assert_eq!(run_in(&folder, &[flag, "-", HUSSERL]), (file, answer.clone(), 0));
    }
    assert_eq!(names(&folder), ["a.pgn", "a.svg"]);
    refusal(command().args(["--pgn", "-", "--svg", "-", HUSSERL]));
}

#[test]
fn only_a_file_of_its_own_format_is_replaced() {
    let folder = folder("formats");
    for (flag, name, status) in [
        ("--pgn", "a.PGN", 0),
        ("--svg", "a.Svg", 0),
        ("--pgn", "b.svg", 2),
        ("--svg", "b.pgn", 2),
        ("--pgn", "pgn", 2),
        ("--pgn", "b.pgn.txt", 2),
    ] {
        fs::write(folder.join(name), "old").unwrap();
        assert_eq!(run_in(&folder, &[flag, name, HUSSERL]).2, status, "{name}");
        assert_eq!(fs::read(folder.join(name)).unwrap() == b"old", status == 2, "{name}");
    }
    assert_eq!(run_in(&folder, &["--pgn", "new.txt", HUSSERL]).2, 0);
    assert_eq!(games(folder.join("new.txt")), 1);
    assert_eq!(run_in(&folder, &["--pgn", "folder/", HUSSERL]).2, 1);
}

#[test]
fn no_file_is_made_of_nothing() {
    let folder = folder("nothing");
    let old = ["old.pgn", "old.svg"];
    old.iter().for_each(|name| fs::write(folder.join(name), "old").unwrap());
    let no_game = "nothing to write, as there is no proof game";
    for problem in [&["--no-proof", HUSSERL][..], &["Ka1a2"]] {
        for (name, rest) in [("old.pgn", "; the old file stays"), ("new.pgn", "")] {
            let (_, message, status) = run_in(&folder, &[&["--pgn", name], problem].concat());
            assert_eq!((message, status), (format!("piece-colors: {name}: {no_game}{rest}\n"), 0));
        }
    }
    let (_, message, status) = run_in(&folder, &["--svg", "old.svg", "missing.in"]);
    assert!(message.contains("old.svg: nothing to write") && status == 1, "{message}");
    assert_eq!(names(&folder), old);
    assert!(old.iter().all(|name| fs::read(folder.join(name)).unwrap() == b"old"));
}

#[test]
fn a_file_without_a_problem_says_so() {
    let folder = folder("no-problem");
    for content in ["", "\n# only a comment\n"] {
        fs::write(folder.join("a.txt"), content).unwrap();
        let (answers, message, status) = run_in(&folder, &["--brief", "a.txt", HUSSERL]);
        assert_eq!(message, "piece-colors: a.txt: there is no problem in it\n");
        assert_eq!((answers.lines().count(), status), (1, 0));
    }
    let message =
        command().stdin(File::open(folder.join("a.txt")).unwrap()).output().unwrap().stderr;
    assert_eq!(text(&message), "piece-colors: standard input: there is no problem in it\n");
}

#[test]
fn an_older_file_leaves_no_tail() {
    let path = scratch("older.pgn");
    fs::write(&path, "?".repeat(100_000)).unwrap();
    assert!(command().arg("--pgn").arg(&path).arg(HUSSERL).output().unwrap().status.success());
    assert!(fs::read_to_string(&path).unwrap().ends_with("*\n\n"));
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

#[cfg(unix)]
mod unix {
    use super::*;

    /// Runs a script in which `solve` is the program on one problem, and returns all it prints.
    fn shell(folder: &Path, script: &str) -> String {
        let solve = format!(r#"solve() {{ "$0" --brief "$@" {HUSSERL}; }}; exec 2>&1"#);
        let mut shell = Command::new("bash");
        shell.arg("-c").arg(format!("{solve}; {script}")).arg(command().get_program());
        text(&shell.current_dir(folder).output().unwrap().stdout).to_string()
    }

    #[test]
    fn a_device_may_take_all_outputs() {
        let output = command().args(["--pgn", "/dev/null", "--svg", "/dev/null", HUSSERL]).output();
        assert!(output.unwrap().status.success());
    }

    #[test]
    fn pipes_and_descriptors_are_written_directly() {
        let folder = folder("direct");
        shell(
            &folder,
            "mkfifo fifo; cat fifo >from-fifo & solve --pgn fifo
             solve --pgn >(cat >substituted)
             solve --pgn /dev/stdout >redirected
             solve --pgn /dev/fd/3 3>appended; solve --pgn /dev/fd/3 3>>appended",
        );
        let written = ["from-fifo", "substituted", "redirected", "appended"];
        assert_eq!(written.map(|name| games(folder.join(name))), [1, 1, 1, 2]);
        assert!(!folder.join("fifo").is_file());
    }

    #[test]
    fn a_link_stays_and_is_judged_by_its_file() {
        let folder = folder("links");
        shell(
            &folder,
            "mkdir sub; echo old >old.pgn; echo old >problems.txt
             ln -s ../old.pgn sub/old; ln -s ../new.pgn sub/new; ln -s ../problems.txt sub/a.pgn
             for link in sub/*; do solve --pgn $link; done",
        );
        let files = ["old.pgn", "new.pgn", "problems.txt"];
        assert_eq!(files.map(|name| games(folder.join(name))), [1, 1, 0]);
        assert!(["old", "new", "a.pgn"].iter().all(|it| folder.join("sub").join(it).is_symlink()));
    }

    #[test]
    fn an_old_file_keeps_its_permissions_and_a_new_one_follows_the_umask() {
        let script = "umask 027; echo old >old.pgn; chmod 604 old.pgn
                      solve --pgn old.pgn --svg new.svg >/dev/null; ls -l *.* | cut -c-10";
        assert_eq!(shell(&folder("modes"), script), "-rw-r-----\n-rw----r--\n");
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_spares_the_other() {
        let folder = folder("full");
        let script = "echo old >a.svg; trap '' XFSZ; ulimit -f 2
                      solve --pgn a.pgn --svg a.svg >/dev/null; echo $?; cat a.svg";
        let said = shell(&folder, script);
        assert!(said.starts_with("piece-colors: cannot write: a.svg: "), "{said}");
        assert!(said.ends_with("\n1\nold\n"), "{said}");
        assert_eq!(names(&folder), ["a.pgn", "a.svg"]);
    }
}
