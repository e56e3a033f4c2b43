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
#[path = "truth/deaths.rs"]
mod deaths;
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
#[path = "truth/releases.rs"]
mod releases;
#[path = "truth/searches.rs"]
mod searches;
#[path = "truth/victims.rs"]
mod victims;

use std::collections::BTreeSet;

use chess_core::retro::words::Paragraph;
use chess_core::retro::{Argument, Case, FailedMoves};
use itertools::Itertools;
use piece_colors::Letters;
use regex::{Captures, Regex};

use self::place::{Place, Scene};

/// Some words, with the placeholders of [`WORDS`], and what they claim.
type Claim = (&'static str, fn(&Place, &Captures) -> bool);

const MOVE: &str =
    r"(?:O-O(?:-O)?|[KQRBN]?[a-h][1-8][-x][QRBNP]?[a-h][1-8](?:=[QRBN]|ep| en passant)?[+#]?)";

const WORDS: [(&str, &str); 10] = [
    (
        "MOVES",
        r"((?:ONE(?: \((?:with or without a capture|captures included|taking any officer|(?:each )?(?:perhaps )?taking (?:any man but )?a [a-z, ]+)\))?(?:, | or | and )?)*ONE(?: \((?:with or without a capture|captures included|taking any officer|(?:each )?(?:perhaps )?taking (?:any man but )?a [a-z, ]+)\))?|\d+ moves)",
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
            deaths::CLAIMS,
            searches::CLAIMS,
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
        if let [_] = case.failed_moves() {
            let (own, earlier) = paragraph.text.split_once(" But ").unwrap();
            self.read(own, &place);
            return self.read_moves(&[with_text(paragraph, earlier)], case.failed_moves(), &place);
        }
        self.read(&paragraph.text, &place);
        let (tries, points) = paragraph.points.split_at(case.tries().len());
        for (point, tried) in tries.iter().zip(case.tries()) {
            assert!(cages::leads_back(&point.text, tried, case), "{}", point.text);
            self.read_case(point, &tried.end, &Place { moves: &tried.alike, ..place });
        }
        self.read_moves(points, case.failed_moves(), &place);
    }

    /// Unless it is told by an example, a point has to be true before each move of its group.
    fn read_moves(&mut self, points: &[Paragraph], groups: &[FailedMoves], place: &Place) {
        assert!(points.len() >= groups.len());
        for (point, FailedMoves { moves, case, alike, .. }) in points.iter().zip(groups) {
            self.read_case(point, case, &Place { moves, alike, ..*place });
            if point.text.split(" But ").next().unwrap().contains(", for one,") {
                continue;
            }
            assert_eq!(alike.len() + 1, moves.len(), "{}", point.text);
            for (index, other) in alike.iter().enumerate() {
                let mut moves = moves.clone();
                moves.swap(0, index + 1);
                // A further check leaves fewer moves to dismiss.
                let is_same = other.reason == case.reason || !other.failed_moves().is_empty();
                let text = if is_same { &point.text } else { first_claim(&point.text) };
                self.read_case(&with_text(point, text), other, &Place { moves: &moves, ..*place });
            }
        }
        points[groups.len()..].iter().for_each(|point| self.read(&point.text, place));
    }

    /// Reads a point for each case that it supposes, and takes these from the `cases`.
    fn read_supposed(&mut self, point: &Paragraph, cases: &mut Vec<&Case>, place: &Place) {
        let Some((openings, reason)) =
            point.text.split_once(": ").filter(|it| it.0.contains(", or with "))
        else {
            return self.read_case(point, cases.remove(0), place);
        };
        for opening in openings["With ".len()..].split(", or with ") {
            let pause = if opening.starts_with(['w', 'b']) { ':' } else { ',' };
            let opening = format!("With {opening}{pause}");
            let fits = |case: &&Case| {
                let (scene, before) = (Scene::of(&case.supposed), self.faults.len());
                self.read(&opening, &Place { scene, case: Some(case), ..*place });
                self.faults.split_off(before).is_empty()
            };
            let case = cases.remove(cases.iter().position(fits).expect(&opening));
            self.read_case(&with_text(point, reason), case, place);
        }
    }

    fn read_step(&mut self, paragraph: &Paragraph, place: &Place) {
        let mut cases: Vec<&Case> = match &place.step.argument {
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
        for point in &paragraph.points {
            match cases.is_empty() {
                true => self.read(&point.text, place),
                false => self.read_supposed(point, &mut cases, place),
            }
        }
        assert!(cases.is_empty(), "{}", paragraph.text);
    }
}

fn with_text(paragraph: &Paragraph, text: &str) -> Paragraph {
    let mut other = paragraph.clone();
    other.text = text.to_string();
    other
}

/// The sentences before those that dismiss moves.
fn first_claim(text: &str) -> &str {
    let end = text.find("will not do").or(text.find("will do"));
    end.map_or(text, |end| &text[..=text[..end].rfind(". ").unwrap()])
}

#[test]
fn the_sentences_are_true() {
    let (mut reader, mut releases) = (Reader::new(), 0);
    for (answer, game) in corpus::played().chain(corpus::composed()) {
        let steps = &answer.explanation.as_ref().unwrap().steps;
        for step in steps {
            let paragraph = answer.narrator(Letters::En).unwrap().step(step);
            let (scene, game) = (Scene::of(&step.known), game.as_deref());
            let place =
                Place { answer: &answer, game, step, scene, case: None, moves: &[], alike: &[] };
            reader.read_step(&paragraph, &place);
        }
        releases += releases::check(&answer);
    }
    assert!(reader.faults.is_empty(), "{}", reader.faults.join("\n"));
    assert!(releases > 0, "no way out was told");
    reader.never_made.retain(|claim| !RARE.iter().any(|rare| claim.starts_with(rare)));
    assert!(reader.never_made.is_empty(), "never said: {:#?}", reader.never_made);
}
