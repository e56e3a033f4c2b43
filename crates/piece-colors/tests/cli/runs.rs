//! Runs that are cut short, or that go on and on.

use crate::answers;
use crate::harness::{self, command, run_with, text};

/// With a list without limit, these free men are far more work than any test waits for.
const ENDLESS: &str = "Ka1h8 Sd4d5e4e5 Bc4c5f4f5 Rd3e3d6e6 Pb4b5g4g5c3f3c6f6d2e2d7e7";
const WITHOUT_LIMIT: &str = "--max 1000000000";

#[test]
fn it_streams() {
    harness::assert_streams("Ka1a2 # touching\n", "touching\n");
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
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, Command};
    use std::thread;
    use std::time::Duration;

    use serde_json::Value;

    use super::ENDLESS;
    use crate::harness::spawn;

    fn press(child: &Child) {
        let kill = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends the signal some time after a first answer, and returns the answers after that one.
    fn interrupt(rest: &str) -> Vec<Value> {
        let mut child = spawn(&["--json", "--max", "1000000000"]);
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(format!("Ka1a2\n{rest}").as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.next().unwrap().unwrap();
        thread::sleep(Duration::from_millis(500));
        press(&child);
        let answers = lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        answers
    }

    #[test]
    fn prints_what_is_known_and_reads_no_further() {
        let [answer] = &interrupt(&format!("{ENDLESS}\nKa1a2\n"))[..] else { panic!() };
        assert_eq!((&answer["interrupted"], &answer["complete"]), (&true.into(), &false.into()));
    }

    #[test]
    fn ends_a_wait_for_a_reader() {
        let mut child =
            spawn(&["--no-proof", "--last-moves", "300", "--max", "1000", crate::HUSSERL]);
        // The answer is far more than a pipe holds, so after its first line the writer is stuck.
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        stdout.read_line(&mut String::new()).unwrap();
        press(&child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }

    #[test]
    fn ends_a_wait_for_input() {
        assert!(interrupt("").is_empty());
    }
}
