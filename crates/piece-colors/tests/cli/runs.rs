//! Runs that are cut short, or that go on and on.

use std::io::{BufRead, BufReader, Write};

use crate::files::{folder, games};
use crate::harness::{self, command, run_with, spawn, text};
use crate::{HUSSERL, answers};

/// With a list without limit, these free men are far more work than any test waits for.
const ENDLESS: &str = "Ka1h8 Sd4d5e4e5 Bc4c5f4f5 Rd3e3d6e6 Pb4b5g4g5c3f3c6f6d2e2d7e7";
const WITHOUT_LIMIT: &str = "--max 1000000000";

#[test]
fn it_streams() {
    harness::assert_streams("Ka1a2 # touching\n", "touching\n");
}

#[test]
fn the_files_are_finished_when_the_reader_of_the_answers_leaves() {
    let pgn = folder("head").join("a.pgn");
    let mut child = spawn(&["--pgn", pgn.to_str().unwrap()]);
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{HUSSERL}").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    stdin.write_all(format!("{HUSSERL}\n").repeat(9).as_bytes()).unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!((text(&output.stderr), output.status.code(), games(pgn)), ("", Some(0), 10));
}

#[test]
fn a_batch_does_not_depend_on_the_number_of_cores() {
    let files =
        ["kornilov-2001.in", "bad-letter.in", "several.in", "no-coloring.in", "as-typed.in"];
    let [one, two, five] = ["1", "2", "5"].map(|cores| {
        let output = command().env("RAYON_NUM_THREADS", cores).args(files).output().unwrap();
        (text(&output.stdout).to_string(), text(&output.stderr).to_string())
    });
    assert!(one.0.contains("Proof game") && one.1.contains("bad-letter.in"));
    assert!(one == two && one == five);
}

#[test]
fn a_list_cut_by_the_clock_settles_nothing() {
    let answers = answers(&format!("--time-limit 0 --explain {WITHOUT_LIMIT}"), ENDLESS);
    assert_eq!(answers[0]["verdict"], "open");
    assert_eq!(answers[0]["complete"], false);
    assert_eq!(answers[0]["reasons_complete"], false);
    assert!(answers[0]["unsettled"].is_null());

    let output = run_with(&format!("--time-limit 0 {WITHOUT_LIMIT}"), ENDLESS.as_bytes());
    let output = text(&output.stdout);
    assert!(output.lines().next().unwrap().starts_with("incomplete (out of time, "), "{output}");
    assert!(!output.contains("Settled"));
}

#[test]
fn an_illegal_position_has_its_reason_even_without_time() {
    let answers = answers("--colored --time-limit 0", "4k3/8/8/8/8/8/1P6/B3K3 w");
    assert_eq!(answers[0]["verdict"], "none");
    assert_eq!(answers[0]["reasons"][0]["cases"][0]["rule"], "origins");
}

#[cfg(unix)]
mod ctrl_c {
    use std::fs;
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::process::{Child, ChildStdout, Command, Stdio};

    use serde_json::Value;
    use signal_hook::consts::{SIGINT, SIGKILL, SIGTERM};

    use super::*;
    use crate::files::names;

    /// A run on two cores that writes `a.pgn`, and whose input stays open.
    fn start(folder: &Path, flags: &str, input: &str) -> (Child, BufReader<ChildStdout>) {
        let mut command = command();
        command.current_dir(folder).env("RAYON_NUM_THREADS", "2");
        command.args(["--json", "--pgn", "a.pgn"]).args(flags.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        (child, stdout)
    }

    fn send(signal: i32, child: &Child) {
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// What the run has said when the signal ends it.
    fn last_words(signal: i32, mut child: Child) -> String {
        let _open = child.stdin.take();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        text(&output.stderr).to_string()
    }

    #[test]
    fn writes_the_answers_behind_a_hard_problem_and_tells_what_is_not_done() {
        let folder = folder("interrupted");
        let (mut child, stdout) = start(&folder, WITHOUT_LIMIT, "");
        // The comments are far more than a pipe holds. Once they are through, the reader has passed
        // on all problems, and it is never more than 18 ahead of those that were started.
        let comments = "#\n".repeat(200_000);
        let easy = format!("{HUSSERL}\n").repeat(30);
        let input = format!("{HUSSERL}\n{ENDLESS}\n{easy}{comments}");
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        send(SIGINT, &child);

        let read = |line: std::io::Result<String>| serde_json::from_str(&line.unwrap()).unwrap();
        let answers: Vec<Value> = stdout.lines().map(read).collect();
        assert!(answers[1]["interrupted"] == true && answers[1]["complete"] == false);
        assert!(answers[2..10].iter().all(|it| it["verdict"] == "unique"));
        let said = last_words(SIGINT, child);
        let last = format!("interrupted: nothing after line {} is answered\n", answers.len());
        assert!(
            said.starts_with("piece-colors: interrupted: the answer to line 2 is incomplete\n")
        );
        assert!(said.ends_with(&last), "{said}");

        let colorings = answers.iter().flat_map(|it| it["colorings"].as_array().unwrap());
        let proved = colorings.filter(|it| it["status"] == "legal").count();
        assert_eq!((games(folder.join("a.pgn")), names(&folder).len()), (proved, 1));
    }

    #[test]
    fn ends_a_wait_for_a_reader_and_saves_the_games() {
        let folder = folder("unread");
        let (child, mut stdout) =
            start(&folder, "--last-moves 6 --max 300", &format!("{HUSSERL}\n"));
        // The answer is far more than a pipe holds, so after its start the writer is stuck.
        stdout.fill_buf().unwrap();
        send(SIGINT, &child);
        let said = last_words(SIGINT, child);
        assert!(said.contains("cannot write: standard output: it is not being read"), "{said}");
        assert!(games(folder.join("a.pgn")) > 0);
    }

    #[test]
    fn ends_a_wait_for_input_and_no_signal_costs_the_old_file() {
        let folder = folder("waiting");
        let pgn = folder.join("a.pgn");
        for (signal, problem, is_replaced) in [
            (SIGINT, HUSSERL, true),
            (SIGTERM, HUSSERL, true),
            (SIGINT, "Ka1a2", false),
            (SIGKILL, HUSSERL, false),
        ] {
            fs::write(&pgn, "old").unwrap();
            let (child, mut stdout) = start(&folder, "", &format!("{problem}\n"));
            stdout.read_line(&mut String::new()).unwrap();
            send(signal, &child);
            let said = last_words(signal, child);
            assert_eq!(said.contains("nothing after line 1 is answered"), signal != SIGKILL);
            assert_eq!(fs::read(&pgn).unwrap() != b"old", is_replaced);
            assert_eq!((stdout.lines().count(), names(&folder).len()), (0, 1));
        }
    }
}

#[test]
fn a_limit_in_steps_cuts_a_search_at_the_same_point_alone_and_in_company() {
    let flags = format!("--no-proof --steps 300000 {WITHOUT_LIMIT}");
    let alone = answers(&flags, ENDLESS).remove(0);
    assert!(alone["cuts"][0] == "time" && alone["steps"].as_u64() >= Some(300_000), "{alone}");
    let batch = answers(&flags, &format!("{HUSSERL}\n{ENDLESS}\n"));
    assert!(batch[0]["verdict"] == "unique" && batch[0]["steps"].as_u64() < Some(300_000));
    assert_eq!(batch[1], alone);
}
