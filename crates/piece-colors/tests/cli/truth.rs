//! Reads the sentences of many explanations and checks them against the diagram.
//!
//! `chess-core` tests that the steps are sound. This tests that the words say what the steps mean.

use std::collections::BTreeSet;

use chess_core::{Board, Color, Position, Role, Square, SquareSet, attacks};
use regex::{Captures, Regex};
use serde_json::Value;

use crate::answers;

/// A list of men: `Ke5, Qd5 and Pf6`.
const MEN: &str = r"((?:[KQRBNP][a-h][1-8](?:, | and )?)+)";

/// What a sentence is about: all men, and those whose color is known or supposed there.
#[derive(Clone, Copy)]
struct Scene {
    board: Board,
    colored: SquareSet,
}

type Claim = fn(&Scene, &Captures) -> bool;

const CLAIMS: [(&str, Claim); 11] = [
    ("MEN", |scene, found| {
        let names = found[1].split([' ', ',']).filter(|name| name.len() == 3 && *name != "and");
        names.zip(men(&found[1])).all(|(name, man)| name.starts_with(scene.role(man).letter()))
    }),
    ("MEN checks? the (white|black) king", |scene, found| scene.check(&found[1], side(&found[2]))),
    ("White's from MEN and Black's from MEN", |scene, found| {
        scene.check(&found[1], Color::White) && scene.check(&found[2], Color::Black)
    }),
    ("no move of (White|Black)'s can have given the (?:double )?check from MEN", |scene, found| {
        scene.check(&found[2], !side(&found[1]))
    }),
    ("MEN (?:each check|checks) one king or the other", |scene, found| {
        let kings = scene.board.by_role(Role::King);
        men(&found[1]).all(|man| {
            Color::ALL.into_iter().all(|color| {
                let aimed = attacks::of(scene.role(man).of(color), man, scene.board.occupied());
                aimed.intersects(kings - scene.men_of(color))
            })
        })
    }),
    ("MEN never moved", |scene, found| {
        let initial = Board::initial();
        men(&found[1])
            .all(|man| initial.piece_at(man) == scene.color(man).map(|it| scene.role(man).of(it)))
    }),
    (r"(White|Black) has lost (?:only |at most )?(\d+|no) m[ae]n", |scene, found| {
        scene.men_of(side(&found[1])).len() + number(&found[2]) == 16
    }),
    (r"(?:use of the|two sides have lost only) (\d+) ", |scene, found| {
        scene.board.occupied().len() + number(&found[1]) == 32
    }),
    (r"(\d+) of (White|Black)'s 8 pawns", |scene, found| {
        (scene.men_of(side(&found[2])) & scene.board.by_role(Role::Pawn)).len() == number(&found[1])
    }),
    (r"(White|Black)'s (\d+) (queen|rook|knight)s", |scene, found| {
        let role = Role::from_letter(if &found[3] == "knight" {
            'n'
        } else {
            found[3].as_bytes()[0].into()
        });
        (scene.men_of(side(&found[1])) & scene.board.by_role(role.unwrap())).len()
            == number(&found[2])
    }),
    ("the bishop that MEN kept on ([cf][18])", |scene, found| {
        let home: Square = found[2].parse().unwrap();
        let color = Board::initial().piece_at(home).unwrap().color();
        men(&found[1]).collect::<SquareSet>() == attacks::pawn(color, home) & scene.men_of(color)
            && scene.board.piece_at(home) != Some(Role::Bishop.of(color))
    }),
];

impl Scene {
    fn role(&self, man: Square) -> Role {
        self.board.piece_at(man).unwrap().role()
    }

    fn men_of(&self, color: Color) -> SquareSet {
        self.board.by_color(color) & self.colored
    }

    fn color(&self, man: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.men_of(color).contains(man))
    }

    fn would_check(&self, man: Square, color: Color) -> bool {
        let king = self.board.by_role(Role::King) & self.men_of(!color);
        attacks::of(self.role(man).of(color), man, self.board.occupied()).intersects(king)
    }

    fn check(&self, list: &str, king: Color) -> bool {
        men(list).all(|man| self.color(man) == Some(!king) && self.would_check(man, !king))
    }

    /// Adds the `white` and `black` squares of a step or a case, perhaps the other way round.
    fn with(mut self, entry: &Value, is_reversed: bool) -> Scene {
        for (key, color) in [("white", Color::White), ("black", Color::Black)] {
            for square in entry[key].as_array().into_iter().flatten() {
                let man = square.as_str().unwrap().parse().unwrap();
                self.board.put(man, self.role(man).of(if is_reversed { !color } else { color }));
                self.colored = self.colored.with(man);
            }
        }
        self
    }
}

fn men(list: &str) -> impl Iterator<Item = Square> {
    list.split([' ', ',']).filter_map(|name| name.get(1..)?.parse().ok())
}

fn side(word: &str) -> Color {
    if word.eq_ignore_ascii_case("white") { Color::White } else { Color::Black }
}

fn number(word: &str) -> usize {
    if word == "no" { 0 } else { word.parse().unwrap() }
}

/// Positions of random games, with some colors hidden and, in every other one, a man displaced.
fn scenes() -> Vec<Scene> {
    let mut random = fastrand::Rng::with_seed(7);
    let scene = |index| {
        let mut position = Position::initial();
        for _ in 0..random.usize(4..60) {
            let moves = position.legal_moves().into_iter();
            let quiet: Vec<_> =
                moves.filter(|mv| mv.captured().is_none() || random.u8(..4) == 0).collect();
            position = random.choice(quiet).and_then(|mv| position.play(mv)).unwrap_or(position);
        }
        let mut board = *position.board();
        let mut any =
            |squares: SquareSet| squares.into_iter().nth(random.usize(..squares.len())).unwrap();
        if index % 2 == 1 {
            let (from, to) = (any(board.occupied()), any(!board.occupied()));
            let man = board.take(from).unwrap();
            board.put(to, man);
        }
        let hidden: SquareSet = (0..1 + index % 7).map(|_| any(board.occupied())).collect();
        Scene { board, colored: board.occupied() - hidden }
    };
    let published =
        ["8/8/2NBQPN1/2QQKQQ1/2PPPPN1/2QPKPP1/2NPPPP1/8", "B1KRN3/PP6/2QK1R2/8/8/8/8/8"];
    let uncolored = |text: &str| Scene { board: text.parse().unwrap(), colored: SquareSet::EMPTY };
    (0..300).map(scene).chain(published.map(uncolored)).collect()
}

/// Each line of a step's text with its scene. Lines about earlier positions are left out.
fn sentences(known: Scene, step: &Value) -> Vec<(Scene, &str)> {
    let (text, cases) = (step["text"].as_str().unwrap(), step["cases"].as_array().unwrap());
    let head = text.lines().next().unwrap();
    match &cases[..] {
        [] => vec![(
            if head.contains("other way round") { known.with(step, true) } else { known },
            head,
        )],
        _ if head == text => cases.iter().map(|case| (known.with(case, false), head)).collect(),
        [case] if step["method"] != "search" => vec![(known.with(case, false), head)],
        _ => {
            let points: Vec<&str> = text.lines().filter(|line| line.starts_with("- ")).collect();
            assert_eq!(points.len(), cases.len());
            cases.iter().map(|case| known.with(case, false)).zip(points).collect()
        }
    }
}

#[test]
fn the_sentences_are_true() {
    let scenes = scenes();
    let line = |scene: &Scene| {
        let hidden = (scene.board.occupied() - scene.colored).into_iter();
        format!(
            "{} unknown={}\n",
            scene.board,
            hidden.map(|it| format!("{it},")).collect::<String>()
        )
    };
    let input: String = scenes.iter().map(line).collect();
    let answers = answers("--colored --no-proof --explain --max 200 --time-limit 1", &input);

    let claims =
        CLAIMS.map(|(words, claim)| (Regex::new(&words.replace("MEN", MEN)).unwrap(), claim));
    let mut never_made: BTreeSet<&str> = claims.iter().map(|(words, _)| words.as_str()).collect();
    for (mut known, answer) in scenes.into_iter().zip(&answers) {
        for step in answer["reasons"].as_array().unwrap() {
            for (scene, sentence) in sentences(known, step) {
                for (words, claim) in &claims {
                    for found in words.captures_iter(sentence) {
                        assert!(
                            claim(&scene, &found),
                            "{}: {:?} in {sentence}",
                            scene.board,
                            &found[0]
                        );
                        never_made.remove(words.as_str());
                    }
                }
            }
            known = known.with(step, false);
        }
    }
    assert!(never_made.is_empty(), "{never_made:?}");
}
