//! The SVG, and the colors on a terminal.

use std::fs;

use regex::Regex;

use crate::harness::{command, text};
use crate::{HUSSERL, scratch};

fn picture(name: &str, arguments: &[&str]) -> String {
    let path = scratch(name);
    let output = command().args(["--no-proof", "--svg"]).arg(&path).args(arguments).output();
    assert!(output.unwrap().status.success());
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_picture_matches_its_snapshot() {
    let problem = "white Kc1 Bg2 black Kh8 Rb1 Qh5 unknown Sb3 Pe4 # <script>&amp;\u{1b}\u{ffff}";
    let svg = picture("two.svg", &[problem]);
    assert!(svg.contains(">&lt;script&gt;&amp;amp;</text>"));
    insta::assert_snapshot!("picture", svg);
}

#[test]
fn a_picture_for_print_has_no_color_and_no_coordinates() {
    let drawn = |line| picture("print.svg", &["--black-and-white", "--last-moves", "1", line]);
    let (mixed, uncolored) = (drawn("white Kc1 black Kh8 Rb1 unknown Sb3 add=Pa4"), drawn(HUSSERL));
    let color = Regex::new("\"#([0-9a-f]+)\"").unwrap();
    assert!(color.captures_iter(&mixed).all(|it| ["000", "fff"].contains(&&it[1])));
    assert!(!mixed.contains(">a</text>") && !mixed.contains("opacity"));
    assert_eq!([mixed, uncolored].map(|svg| svg.matches("url(#half)").count()), [1, 0]);
}

#[test]
fn men_are_framed_unless_they_are_settled() {
    let frames = |max| {
        let svg =
            picture("frames.svg", &["--max", max, "white Kc1 black Kh8 Rb1 unknown Sb3d4 Pe4"]);
        (svg.matches("#board").count(), svg.matches(" rx=").count())
    };
    assert_eq!(frames("4"), (5, 8));
    assert_eq!(frames("3"), (4, 6));
}

#[test]
fn the_last_move_is_drawn_unless_the_solution_is_hidden() {
    let problem = ["--last-moves", "1", "B1KRN3/PP6/2QK1R2/8/8/8/8/8"];
    let solved = picture("solved.svg", &problem);
    let posed = picture("posed.svg", &[&problem[..], &["--no-solution"]].concat());
    for svg in [&solved, &posed] {
        assert!(svg.contains(">Color the men. Last move?<"));
    }
    for spoiler in ["White: c7xNd8=R+", "class=\"last-move\"", "coloring", "to move"] {
        assert!(solved.contains(spoiler) && !posed.contains(spoiler), "{spoiler}");
    }
    assert_eq!(posed.matches("#board").count(), 1);
}

#[test]
fn all_last_moves_are_drawn_and_named() {
    let svg = picture("two.moves.svg", &["--last-moves", "2", "wKc3 wBa4 bKd1 bRb5 bBd5"]);
    assert!(svg.contains(">White: Kb3xPc3+, Black: b4xPc3ep+"), "{svg}");
    assert_eq!(svg.matches("class=\"last-move\"").count(), 2);
}

#[test]
fn three_boards_stand_for_a_long_list() {
    let shown = |flags: &[&str]| {
        let output = command().arg("--no-proof").args(flags).arg("Ka1h8 Nc3d3e3f3").output();
        let output = text(&output.unwrap().stdout).to_string();
        (output.matches("8 |").count(), output.matches("\ncoloring ").count())
    };
    assert_eq!(
        [&[][..], &["--max", "20"], &["--max", "99"]].map(shown),
        [(3, 0), (3, 17), (3, 29)]
    );
}

#[test]
fn colors_only_adorn_the_plain_text() {
    let shown = |variables: &[&str]| {
        let mut command = command();
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        let output =
            command.envs(variables.iter().map(|name| (name, "1"))).args(["--no-proof", HUSSERL]);
        text(&output.output().unwrap().stdout).to_string()
    };
    let (piped, colored) = (shown(&[]), shown(&["CLICOLOR_FORCE"]));
    assert!(!piped.contains('\u{1b}') && colored.contains('\u{1b}'));
    assert_eq!(Regex::new("\u{1b}\\[[0-9;]*m").unwrap().replace_all(&colored, ""), piped);
    assert_eq!(shown(&["CLICOLOR_FORCE", "NO_COLOR"]), piped);
}

#[test]
fn a_picture_holds_a_hundred_boards_and_says_so() {
    let (input, path) = (scratch("many.in"), scratch("many.svg"));
    for (problems, is_whole) in [(100, true), (101, false), (300, false)] {
        fs::write(&input, "white Ka1 black Kh8\n".repeat(problems)).unwrap();
        let mut command = command();
        let output = command.args(["--json", "--no-proof", "--svg"]).args([&path, &input]).output();
        let (output, svg) = (output.unwrap(), fs::read_to_string(&path).unwrap());
        assert_eq!(text(&output.stdout).lines().count(), problems);
        assert_eq!(svg.matches("#board").count(), 100);
        assert_eq!(svg.matches("only the first 100 boards").count(), usize::from(!is_whole));
        let warning = "piece-colors: --svg draws only the first 100 boards\n";
        assert_eq!(text(&output.stderr), if is_whole { "" } else { warning });
    }
}

#[test]
fn the_question_is_put_in_words() {
    let line = "white Ke1 Ra1 Bg3 unknown Pb2 add=bK,?h4 turn=w may-castle=Q last=N,-,e7-e5 \
                unmoved=b2 promoted=g3,h4 original=a1 promotions=2 mate-in=3";
    let svg = picture("asked.svg", &["--no-solution", "--time-limit", "0", "--facts", line]);
    let lines = Regex::new("bold\">(.*)<").unwrap();
    let said: Vec<&str> = lines.captures_iter(&svg).map(|it| it.extract::<1>().1[0]).collect();
    let expected = "White to move. White may castle long. The last move was a knight's move, \
                    preceded by a move without a capture, preceded by e7-e5. Pb2 never moved. Bg3 \
                    and the man on h4 are promoted. Ra1 is original. The game had exactly 2 \
                    promotions. Add a black king and a man on h4. Color the men. Mate in 3. What \
                    is certain?";
    assert_eq!(said.join(" "), expected);
}
