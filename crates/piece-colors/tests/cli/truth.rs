//! Reads the sentences of many explanations and checks them against the diagram.
//!
//! `chess-core` tests that the steps are sound. This tests that the words say what the steps mean:
//! every word must belong to a claim that is checked, and every claim must come up.

#[path = "truth/budget.rs"]
mod budget;
#[path = "truth/cages.rs"]
mod cages;
#[path = "truth/checks.rs"]
mod checks;
#[path = "truth/corpus.rs"]
mod corpus;
#[path = "truth/last_moves.rs"]
mod last_moves;
#[path = "truth/men.rs"]
mod men;
#[path = "truth/origins.rs"]
mod origins;
#[path = "truth/outline.rs"]
mod outline;
#[path = "truth/pawns.rs"]
mod pawns;
#[path = "truth/place.rs"]
mod place;
#[path = "truth/victims.rs"]
mod victims;

use std::collections::BTreeSet;

use chess_core::Move;
use chess_core::retro::{Argument, Case};
use itertools::Itertools;
use piece_colors::Letters;
use piece_colors::prose::{self, Paragraph};
use regex::{Captures, Regex};

use self::place::{Place, Scene};

/// Some words, with the placeholders of [`WORDS`], and what they claim.
type Claim = (&'static str, fn(&Place, &Captures) -> bool);

const MOVE: &str =
    r"(?:O-O(?:-O)?|[KQRBN]?[a-h][1-8][-x][QRBNP]?[a-h][1-8](?:=[QRBN]|ep| en passant)?[+#]?)";

const WORDS: [(&str, &str); 10] = [
    (
        "MOVES",
        r"((?:ONE(?: \((?:with or without a capture|captures included|taking any officer|(?:perhaps )?taking a [a-z, ]+)\))?(?:, | or | and )?)*ONE(?: \((?:with or without a capture|captures included|taking any officer|(?:perhaps )?taking a [a-z, ]+)\))?|\d+ moves)",
    ),
    ("MOVE", "(ONE)"),
    ("ONE", MOVE),
    ("ADDED", r"((?:[wb][KQRBNP][a-h][1-8](?:\+|, | or | and ))*[wb][KQRBNP][a-h][1-8])"),
    ("MEN", r"((?:[KQRBNP][a-h][1-8](?:, | and ))*[KQRBNP][a-h][1-8])"),
    ("SQUARES", r"((?:[a-h][1-8](?:, | and ))*[a-h][1-8])"),
    ("SIDE", "(White|Black)"),
    ("COLOR", "(white|black)"),
    ("KIND", "(king|queen|rook|bishop|knight|pawn)"),
    ("COUNT", r"(\d+(?:,\d\d\d)*|[Nn]o|none)"),
];

/// The words that only join claims.
const LINKS: &str = r"(?i)\b(and|but|since|so|though|otherwise|as|then|say|that)\b|[ ,.:;()]";

/// The starts of the claims that only large searches bring, which the corpus leaves out.
const RARE: [&str; 2] = ["the starting squares that remain", "Whoever has the other officers"];

struct Reader {
    claims: Vec<(Regex, Claim)>,
    never_made: BTreeSet<&'static str>,
    man: Regex,
    links: Regex,
    faults: Vec<String>,
}

impl Reader {
    fn new() -> Reader {
        let all = [
            victims::CLAIMS,
            cages::CLAIMS,
            last_moves::OPENINGS,
            budget::CLAIMS,
            outline::CLAIMS,
            last_moves::CLAIMS,
            checks::CLAIMS,
            origins::CLAIMS,
            pawns::CLAIMS,
            men::CLAIMS,
        ]
        .concat();
        let compile = |claim: &Claim| {
            let words =
                WORDS.iter().fold(claim.0.to_string(), |it, (name, by)| it.replace(name, by));
            (Regex::new(&words).unwrap(), *claim)
        };
        Reader {
            claims: all.iter().map(compile).collect(),
            never_made: all.iter().map(|claim| claim.0).collect(),
            man: Regex::new(r"(?:^|[ (])([KQRBNP])([a-h][1-8])(?:$|[ ,.:;)])").unwrap(),
            links: Regex::new(LINKS).unwrap(),
            faults: Vec::new(),
        }
    }

    fn read(&mut self, text: &str, place: &Place) {
        let mut faults = Vec::new();
        for name in self.man.captures_iter(text) {
            let letter =
                place.scene.board.piece_at(name[2].parse().unwrap()).map(|it| it.role().letter());
            if letter != name[1].chars().next() {
                faults.push(format!("no {}", &name[0]));
            }
        }
        let mut rest = text.to_string();
        for (words, (name, holds)) in &self.claims {
            let strike = |found: &Captures| {
                self.never_made.remove(name);
                faults.extend((!holds(place, found)).then(|| format!("false: {}", &found[0])));
                ";"
            };
            rest = words.replace_all(&rest, strike).into_owned();
        }
        if !self.links.replace_all(&rest, "").is_empty() {
            faults.push(format!("not checked: {rest}"));
        }
        let board = place.answer.problem.board();
        self.faults.extend(faults.iter().map(|fault| format!("{board}: {fault}\n  in {text}")));
    }

    /// A paragraph about a case, and its points on the last moves.
    fn read_case(&mut self, paragraph: &Paragraph, case: &Case, place: &Place) {
        let place = Place { scene: Scene::of(&case.supposed), case: Some(case), ..*place };
        self.read(&paragraph.text, &place);
        if paragraph.text.ends_with("the same holds.") {
            return;
        }
        let (tries, points) = paragraph.points.split_at(case.tries.len());
        for (point, tried) in tries.iter().zip(&case.tries) {
            assert!(cages::leads_back(&point.text, tried, case), "{}", point.text);
            self.read_case(point, &tried.end, &Place { moves: &tried.alike, ..place });
        }
        self.read_moves(points, &case.last_moves, &place);
    }

    fn read_moves(&mut self, points: &[Paragraph], groups: &[(Vec<Move>, Case)], place: &Place) {
        assert!(points.len() >= groups.len());
        for (point, (moves, case)) in points.iter().zip(groups) {
            self.read_case(point, case, &Place { moves, ..*place });
        }
        points[groups.len()..].iter().for_each(|point| self.read(&point.text, place));
    }

    fn read_step(&mut self, paragraph: &Paragraph, place: &Place) {
        let cases: Vec<&Case> = match &place.step.argument {
            Argument::Rule(case) => return self.read_case(paragraph, case, place),
            Argument::Cases(cases) | Argument::Against { cases, .. } => match &cases[..] {
                all if paragraph.text.ends_with("is illegal:") => all.iter().collect(),
                all if all.len() == 1 || paragraph.points.is_empty() => {
                    return all.iter().for_each(|case| self.read_case(paragraph, case, place));
                }
                all => all.iter().collect(),
            },
            Argument::Search(tallies) => tallies.iter().map(|tally| &tally.example).collect(),
            Argument::Retractions(retractions) => {
                self.read(&paragraph.text, place);
                return self.read_moves(&paragraph.points, &retractions.failed, place);
            }
            Argument::Chain(steps) => {
                self.read(&paragraph.text, place);
                return steps.iter().zip_eq(&paragraph.points).for_each(|(step, point)| {
                    self.read_step(point, &Place { step, scene: Scene::of(&step.known), ..*place });
                });
            }
            _ => Vec::new(),
        };
        let is_reversed = paragraph.text.contains("the other way round");
        let scene = if is_reversed { Scene::of(&place.step.opposite()) } else { place.scene };
        self.read(&paragraph.text, &Place { scene, ..*place });
        for (point, case) in paragraph.points.iter().zip(&cases) {
            self.read_case(point, case, place);
        }
        paragraph.points[cases.len()..].iter().for_each(|point| self.read(&point.text, place));
    }
}

#[test]
fn the_sentences_are_true() {
    let mut reader = Reader::new();
    for (answer, game) in corpus::played().chain(corpus::composed()) {
        let steps = &answer.explanation.as_ref().unwrap().steps;
        for (step, paragraph) in steps.iter().zip(prose::steps(&answer, Letters::En)) {
            let (scene, game) = (Scene::of(&step.known), game.as_deref());
            let place = Place { answer: &answer, game, step, scene, case: None, moves: &[] };
            reader.read_step(&paragraph, &place);
        }
    }
    assert!(reader.faults.is_empty(), "{}", reader.faults.join("\n"));
    reader.never_made.retain(|claim| !RARE.iter().any(|rare| claim.starts_with(rare)));
    assert!(reader.never_made.is_empty(), "never said: {:#?}", reader.never_made);
}
