//! The LaTeX as text. `scripts/check-latex` compiles it.

use std::fs;

use crate::harness::{command, run_with, text};
use crate::{HUSSERL, scratch};

fn latex(flags: &str, input: &str) -> String {
    let output = run_with(&format!("--no-proof --latex - {flags}"), input.as_bytes());
    assert!(output.status.success());
    text(&output.stdout).to_string()
}

#[test]
fn the_document_matches_its_snapshot() {
    let problems = format!(
        "{HUSSERL} # G. Husserl, feenschach 1986\nwhite Kc1 black Kh8 Rb1 unknown Sb3 last=Ra1-b1"
    );
    insta::assert_snapshot!("latex", latex("--explain --last-moves 1", &problems));
}

#[test]
fn a_title_gives_author_source_and_year_and_stays_text() {
    let credits = [
        ("Raymond Smullyan, 1957", r"\author{Smullyan, Raymond} \year{1957}"),
        ("Á. Molnár & Ott, Sakkélet (v)", r"\author{Molnár, Á.; Ott, } \source{Sakkélet (v)}"),
        ("a try, 100% #2", r"\source{a try, 100\% \#2}"),
        (
            r"}\input{x}^^M--",
            r"\source{\}\textbackslash{}input\{x\}\textasciicircum{}\textasciicircum{}M-{}-}",
        ),
        (
            "Юрий Ёж, 象",
            r"% The fonts lack letters of the title: Юрий Ёж, 象 \author{Yozh, Yurij} \source{[U+8C61]\allowbreak{}}",
        ),
    ];
    for (title, expected) in credits {
        let document = latex("--no-solution", &format!("{HUSSERL} # {title}"));
        let lines = document.lines().skip_while(|line| *line != r"\nocomputer").skip(1);
        let lines: Vec<&str> = lines.take_while(|line| !line.starts_with(r"\pieces")).collect();
        assert_eq!(lines.join(" "), expected);
        assert!(!document.contains(r"\solution") && !document.contains("sKg8"));
    }
}

#[test]
fn a_respelled_title_is_reported_and_only_a_tex_file_is_replaced() {
    let run = |name: &str| {
        let (path, line) = (scratch(name), format!("{HUSSERL} # 象"));
        fs::write(&path, "old").unwrap();
        let output = command().args(["--no-proof", &line, "--latex"]).arg(&path).output().unwrap();
        (text(&output.stderr).to_string(), fs::read_to_string(path).unwrap())
    };
    let (message, file) = run("husserl.tex");
    assert!(message.contains("line 1: LaTeX's fonts lack") && file.ends_with("\\end{document}\n"));
    let (message, file) = run("husserl.latex");
    assert!(message.contains("no .tex file; put the output's name after --latex") && file == "old");
}
