//! Positions pasted as they come, as a line and as an argument.

use piece_colors::{Grammar, Letters, input};

use crate::harness::{command, run_with, text};

const FEN: &str = "r3k2r/p7/8/8/8/8/PP6/R3K2R";

/// Checks that each form gives the answer of the plain one: as a line, as one argument, and as the
/// words that a shell makes of it.
fn assert_same(flags: &str, plain: &str, forms: &[&str]) {
    let flags = format!("--json --no-proof {flags}");
    let expected = run_with(&flags, plain.as_bytes());
    assert_eq!((text(&expected.stderr), expected.stdout.is_empty()), ("", false));
    let grammar = Grammar::new(Letters::En, flags.contains("--colored"));
    for form in forms {
        if !flags.contains("--letters") {
            assert_eq!(grammar.entry(form), grammar.entry(plain), "{form}");
        }
        let with = |words: Vec<&str>| command().args(flags.split_whitespace()).args(words).output();
        let mut outputs = vec![run_with(&flags, form.as_bytes()), with(vec![form]).unwrap()];
        if !form.contains(';') {
            outputs.push(with(form.replace('"', "").split_whitespace().collect()).unwrap());
        }
        for output in outputs {
            let seen = (text(&output.stderr), text(&output.stdout));
            assert_eq!(seen, ("", text(&expected.stdout)), "{form}");
        }
    }
}

#[test]
fn a_fen_may_come_wrapped() {
    let forms = [
        "@ w Kq - bm e4; id \"x\";",
        "@ w Kq - bm Ra8# e8=Q#; c0 \"a=b; #2, 1/2 turn=b\"; my_code 7;",
        "@ w Kq - 0 9 ;D1 20 ;D2 400",
        "@ w Kq -;",
        "@ w Kq - bm e4",
        "@ w Kq - id \"x y\";",
        "@ w Ha - 0 9",
        "@_w_Kq_-_0_9",
        "[@ w Kq - 0 9]",
        "[ @ w Kq - ]",
        "[@_w_Kq_-]",
        "[FEN \"@ w Kq - 0 9\"]",
        "[fen “@ w Kq - 0 9”]",
        "\"@ w Kq -\"",
        "FEN: @ w Kq -",
        "[fen]@ w Kq - 0 9[/fen]",
        "[FEN] @ w Kq - 0 9 [/FEN]",
        "\\fen{@} w Kq -",
        "@ w Kq - (5+4)",
        "@ (5 + 4) w Kq -",
        "@(9) w Kq - ? ?",
        "@ w Kq - 5+4",
        "@ w Kq - [5+4]",
        "@ w Kq - c0 \"a (1+1)\";",
        "@+w+Kq+-",
        "@%20w%20Kq%20-",
        "https://lichess.org/editor/@_w_Kq_-_0_9?color=white",
        "https://lichess.org/analysis/standard/@%20w%20Kq%20-%200%209",
        "lichess.org/analysis/@ w Kq -",
        "https://lichess.org/editor?color=black&fen=r3k2r%2Fp7%2F8%2F8%2F8%2F8%2FPP6%2FR3K2R+w+Kq+-",
        "fors @ w Kq -",
        "Forsyth r3k2rp39PP6R3K2R w Kq -",
        "r3k2r/p7/32/PP6/R3K2R w Kq -",
        "r3k2rp78888PP6R3K2R w Kq -",
        "r3k2r/ p7/ 8/ 8/ 8/ 8/ PP6/ R3K2R w Kq -;",
    ];
    let forms = forms.map(|form| form.replace('@', FEN));
    for (flags, given) in [("", ""), ("--colored", " unknown=b2")] {
        let forms = forms.each_ref().map(|form| format!("{form}{given}"));
        let plain = format!("{FEN} w Kq -{given}");
        assert_same(flags, &plain, &forms.each_ref().map(String::as_str));
    }
}

#[test]
fn popeyes_forsyth_may_end_with_the_last_man() {
    assert_same(
        "--colored",
        "6kQ/8/6RK/8/8/8/8/8",
        &["fors 6kQ14RK", "for 6kQ/8/6RK", "6kQ14RK40"],
    );
    assert_same("", "Pa7b7c7d7e7f7g7h7 Ka1h1", &["a7b7c7d7e7f7g7h7 Ka1h1"]);
}

#[test]
fn a_count_holds_the_men_of_unknown_color_on_either_side() {
    let plain = "6KQ/8/6RK/8/8/8/8/8 black=g8";
    assert_same("", plain, &[&format!("{plain} (4+0)"), &format!("{plain} (3+1)")]);
    let plain = "white Kh6 black Kg8 unknown Qh8 Rg6";
    assert_same("", plain, &[&format!("{plain} (1+1+2)"), &format!("{plain} (2+2)")]);
}

#[test]
fn a_list_may_come_in_any_style() {
    let forms = [
        "wKh6 wQh8 wPa2b2 bKg8 bBb7",
        "wKh6, wQh8, wPa2, wPb2; bKg8, bBb7",
        "WKH6 WQH8 WPA2B2 BKG8 BBB7",
        "white Kh6 Qh8 a2 b2 black Kg8 Bb7",
        "White: Kh6, Qh8, a2, b2. Black:Kg8,Bb7.",
        "white kh6 qh8 a2b2 black kg8 bb7",
        "white Kh6,Qh8,a2,b2 black Kg8 Bb7",
        "pieces white Kh6 Qh8 Pa2,b2 black Kg8 Bb7",
        "Piec Whit Kh6 Qh8 Pa2b2 BLAC Kg8 Bb7",
        "pi wh Kh6 Qh8 Pa2b2 bla Kg8 Bb7",
        "W: Kh6 Qh8 a2 b2 B: Kg8 Bb7",
        "\\pieces{wKh6, wDh8, wBa2, wBb2, sKg8, sLb7}",
        "\\pieces[4+2]{wKh6, wDh8, wBa2b2, sKg8, sLb7}%",
        "\\pieces{wKh6, wQh8, wPa2b2, bKg8, bBb7}",
    ];
    assert_same("", "white Kh6 Qh8 Pa2b2 black Kg8 Bb7", &forms);
    let forms =
        ["Steine weis Ke1 Ba2 schw Ke8", "STEI WEISS KE1 BA2 SCHWARZ KE8", "wKe1 wBa2 sKe8"];
    assert_same("--letters de", "white Ke1 a2 black Ke8", &forms);
    assert_same("--letters fr", "white Re1 a2 black Re8", &["pieces bla re1 pa2 no re8"]);
    assert_same(
        "",
        "white Ke1 a2 black Ke8",
        &["bla Ke1 a2 noir Ke8", "\\pieces{wKe1, wBa2, sKe8}"],
    );
    assert_same("--letters en", "white Ke1 Ba2 black Ke8", &["\\pieces{wKe1, wBa2, sKe8}"]);
}

#[test]
fn chosen_letters_outrank_the_language_of_the_headings() {
    let list = "weiss Ke1 Bc1 schwarz Ke8";
    assert_same("--letters en", "white Ke1 Bc1 black Ke8", &[list]);
    assert_same("", "white Ke1 Sc1 black Ke8", &["weiss Ke1 Sc1 schwarz Ke8"]);
    assert_eq!(run_with("", list.as_bytes()).status.code(), Some(1));
}

#[test]
fn a_comment_follows_any_form() {
    for form in ["@#", "@_w#", "[@] #", "@ w - - bm Ra8#; id \"#1\"; #", "@ w - - bm e4;#"] {
        let line = form.replace('@', FEN) + "my_title [a] \"b";
        let entry = Grammar::default().entry(&line).unwrap().unwrap();
        assert_eq!(entry.title.unwrap(), "my_title [a] \"b", "{line}");
    }
}

#[test]
fn only_what_looks_like_a_file_is_missed_as_one() {
    let is_missed = |argument: &&str| {
        let output = command().arg(argument).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{argument}");
        text(&output.stderr).contains("cannot read")
    };
    let diagrams = [
        "6KQ86RK8888",
        "6KQ14RK41",
        "fors",
        "https://lichess.org/study/abc",
        "\\pieces{wKh6",
        "6KQ 8 6RK 8 8 8 8 8",
        "6KQ;8;6RK;8;8;8;8;8",
        "6KQ/8/6RK",
        "/6KQ/8/6RK/8/8/8/8/8",
        "6♔♕/8/6♖♔/8/8/8/8/8",
        "6KQ/8/6R./8/8/8/8/8,w",
        "[6KQ/8/6RK/8/8/8/8/8",
        "[Event \"x\"]",
        "Ka1h9",
        "Kh9 Kg8",
        "wKh6 bKg9",
        "pieces\nwhite Kh6\nblack Kg8",
        "turn=w",
    ];
    assert_eq!(diagrams.into_iter().find(is_missed), None);
    let files = ["problems", "white list.txt", "a/b/c/d/e.in", "2024/01/5", "/no/such/a/b/c", "K2"];
    assert_eq!(files.into_iter().find(|file| !is_missed(file)), None);
}

#[test]
fn noise_is_read_or_refused_in_one_line() {
    let pieces = "add= last= may-castle= unmoved= promoted= promotions= mate-in= white steine FEN bm \
                  id fors [fen] [/fen] \\pieces{ } ( 1+1 ) % R: f 14 \
                  w b s K R B ? a1 e4 h8 x (x) - -1. = , ; : # + * ep O-O [ ] \" “ _ / . é × – ♔ 3";
    let pieces: Vec<&str> = pieces.split_whitespace().chain([" "; 12]).collect();
    let starts =
        [FEN, "[", "\"", "Ka1h8 ", "Ka1h8 last=", "Ka1h8 add=", "8/8/8/8/8/8/8/K6k w - - ", ""];
    let (mut random, mut problems) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..70_000 {
        let mut line = starts[random.usize(..starts.len())].to_string();
        line.extend((0..random.usize(..7)).map(|_| pieces[random.usize(..pieces.len())]));
        let entry = Grammar::default().entry(&line);
        if let Ok(Some(_)) = entry {
            problems += 1;
            assert!(input::begins_a_problem(&line) || line.contains('.'), "{line}");
        }
        assert!(entry.err().is_none_or(|fault| fault.to_string().lines().count() == 1), "{line}");
    }
    assert!(problems > 5_000);
}
