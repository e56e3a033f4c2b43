//! The steps of an explanation as English sentences.

mod reason;
pub(crate) mod words;

use chess_core::retro::{Argument, Case, Conclusion, Problem, Step, Tally, Topic, Verdict};
use chess_core::{Board, Color, Role, SquareSet};
use itertools::Itertools;

pub use self::reason::kind;
use self::words::{adjective, agree, series};
use crate::answer::Answer;
use crate::letters::Letters;

/// Some sentences, and the list that belongs to them.
pub struct Paragraph {
    /// The sentences.
    pub text: String,
    /// The list.
    pub points: Vec<Paragraph>,
}

impl Paragraph {
    /// The squares that the sentences name, without those of the list.
    pub fn squares(&self) -> SquareSet {
        let pairs = (0..self.text.len()).filter_map(|at| self.text.get(at..at + 2));
        let names = pairs.filter(|pair| pair.starts_with(|file: char| file.is_ascii_lowercase()));
        names.filter_map(|name| name.parse().ok()).collect()
    }
}

/// One paragraph for each step of the answer's explanation. [`remark`] comes after them.
pub fn steps(answer: &Answer, letters: Letters) -> Vec<Paragraph> {
    let steps = answer.explanation.iter().flat_map(|explanation| &explanation.steps);
    steps.map(|step| Writer { answer, step, letters }.paragraph()).collect()
}

impl From<String> for Paragraph {
    fn from(text: String) -> Paragraph {
        Paragraph { text, points: Vec::new() }
    }
}

/// Writes about one step.
pub struct Writer<'a> {
    /// The answer that is being explained.
    pub answer: &'a Answer,
    /// One step of its explanation.
    pub step: &'a Step,
    /// The letters for men and moves.
    pub letters: Letters,
}

impl Writer<'_> {
    /// The conclusion, and then the argument.
    pub fn paragraph(&self) -> Paragraph {
        let Paragraph { text, points } = match &self.step.argument {
            Argument::OtherKing => "Each side has one king.".to_string().into(),
            Argument::Checks(checkers) => self.checks(*checkers).into(),
            Argument::Rule(case) => self.rule(case),
            Argument::Cases(cases) => self.cases(cases),
            Argument::Search(tallies) => self.search(tallies),
            _ => String::new().into(),
        };
        Paragraph { text: format!("{} {text}", self.conclusion()).trim().to_string(), points }
    }

    fn known(&self) -> &Problem {
        &self.step.known
    }

    fn men(&self, men: SquareSet) -> String {
        words::men(self.known().board(), men, self.letters)
    }

    /// The men that the step colors.
    fn subject(&self) -> SquareSet {
        match &self.step.conclusion {
            Conclusion::Colors(men) => men.occupied(),
            _ => SquareSet::EMPTY,
        }
    }

    fn is_about_kings(&self) -> bool {
        self.subject().intersects(self.known().board().by_role(Role::King))
    }

    fn conclusion(&self) -> String {
        match &self.step.conclusion {
            Conclusion::Colors(board) => {
                let clause = |(men, color)| {
                    format!("{} {} {}", self.men(men), agree(men, "is", "are"), adjective(color))
                };
                by_color(board, SquareSet::ALL).map(clause).join("; ") + "."
            }
            Conclusion::Turn(turn) => format!("{turn:?} is to move."),
            Conclusion::OnlyListed => "No other coloring is legal.".to_string(),
            Conclusion::Illegal if *self.known() == self.answer.problem => {
                "No game ends like this.".to_string()
            }
            Conclusion::Illegal => "Even so, no game ends like this.".to_string(),
            _ => String::new(),
        }
    }

    fn checks(&self, checkers: SquareSet) -> String {
        let unknown = checkers.into_iter().filter(|&man| self.known().color_at(man).is_none());
        let (unknown, subject): (SquareSet, _) = (unknown.collect(), self.subject());
        let known = checkers - unknown;
        let facts = [
            (known, agree(known, "gives check", "give check")),
            (
                unknown,
                agree(unknown, "checks one king or the other", "each check one king or the other"),
            ),
        ];
        let facts = facts.into_iter().filter(|(men, _)| !men.is_empty());
        let facts = facts.map(|(men, fact)| format!("{} {fact}", self.men(men))).join(", and ");
        let clash = "No move gives these checks together.";
        if subject.is_empty() {
            format!("{facts}. {clash}")
        } else if self.is_about_kings() {
            format!("With the kings the other way round, {facts}. {clash}")
        } else {
            let who = if subject.len() == 1 { self.men(subject) } else { "any of them".into() };
            format!(
                "{facts}. In the other color {who} would give check too, and no move gives such checks together."
            )
        }
    }

    fn rule(&self, case: &Case) -> Paragraph {
        let mut paragraph = self.lone_case(case);
        let others = self.subject() - self.supposed_men(case);
        if !others.is_empty() {
            paragraph.text += &format!(" A similar argument settles {}.", self.men(others));
        }
        paragraph
    }

    fn cases(&self, cases: &[Case]) -> Paragraph {
        if let [case] = cases {
            return self.lone_case(case);
        }
        let mut clauses = cases.iter().map(|case| reason::clause(case, self.letters));
        if self.step.conclusion == Conclusion::Illegal
            && cases.iter().all(|case| case.last_moves.is_empty())
            && let Ok(clause) = clauses.all_equal_value()
        {
            return format!("In any case, {clause}.").into();
        }
        let text = match self.step.conclusion {
            Conclusion::Illegal => "Each case fails:",
            _ => "Each other case fails:",
        };
        Paragraph { text: text.to_string(), points: cases.iter().map(|it| self.case(it)).collect() }
    }

    /// The only alternative needs no naming.
    fn lone_case(&self, case: &Case) -> Paragraph {
        match self.step.conclusion {
            Conclusion::Turn(_) if self.supposed_men(case).is_empty() => match &case.reason {
                reason if kind(reason) == "opposite-check" => {
                    format!("{}.", capitalized(&reason::check(case, self.letters))).into()
                }
                _ => self.told("Otherwise ", case),
            },
            _ => self.case(case),
        }
    }

    fn case(&self, case: &Case) -> Paragraph {
        self.told(&self.supposition(case, self.supposed_men(case)), case)
    }

    /// The reason of a case after an opening, and then why each last move fails.
    fn told(&self, opening: &str, case: &Case) -> Paragraph {
        let clause = reason::clause(case, self.letters);
        let before = |(moves, earlier): &(Vec<_>, Case)| {
            let mut moves = moves.iter().map(|&mv| self.letters.long_move(mv));
            let first = moves.next().unwrap_or_default();
            let mut point = self.told(&format!("Before {first}: "), earlier);
            point.text += &match moves.len() {
                0 => String::new(),
                1..=reason::MOST_MOVES => format!(" Similarly for {}.", series(moves, "and")),
                more => format!(" Similarly for {more} other moves."),
            };
            point
        };
        let text = capitalized(&format!("{opening}{clause}."));
        Paragraph { text, points: case.last_moves.iter().map(before).collect() }
    }

    fn search(&self, tallies: &[Tally]) -> Paragraph {
        let total = words::figure(tallies.iter().map(|tally| tally.colorings).sum());
        let those = match self.step.conclusion {
            Conclusion::Colors(_) => "that say otherwise",
            Conclusion::Turn(_) => "with the other side to move",
            Conclusion::OnlyListed => "that are not listed",
            Conclusion::Illegal => "that remain",
            _ => "in question",
        };
        let mut text = format!("An exhaustive search refutes all {total} colorings {those}.");
        match self.answer.solution.colorings.len() {
            0 => {}
            1 => text += " Each example names where it departs from the solution.",
            _ => text += " Each example names where it departs from coloring 1.",
        }
        Paragraph { text, points: tallies.iter().map(|tally| self.tally(tally)).collect() }
    }

    fn tally(&self, Tally { colorings, example, .. }: &Tally) -> Paragraph {
        let mut named = self.supposed_men(example);
        if let Some(solution) = self.answer.solution.colorings.first() {
            let differs =
                |&man: &_| example.supposed.board().piece_at(man) != solution.board.piece_at(man);
            named = named.into_iter().filter(differs).collect();
        }
        let verb = if *colorings == 1 { "fails" } else { "fail" };
        let heading =
            format!("{} {verb} on {}.", words::figure(*colorings), reason::label(&example.reason));
        let point = self.told(&self.supposition(example, named), example);
        Paragraph { text: format!("{heading} {}", point.text), ..point }
    }

    /// The men whose color a case adds to what is known.
    pub fn supposed_men(&self, case: &Case) -> SquareSet {
        let is_added = |&man: &_| case.supposed.color_at(man) != self.known().color_at(man);
        self.known().board().occupied().into_iter().filter(is_added).collect()
    }

    /// An opening such as `With Pg2 white and Pg3 black, ` or `With wKg8, bKh6 and bQh8: `. That a
    /// side in check is to move goes unsaid.
    fn supposition(&self, case: &Case, men: SquareSet) -> String {
        let board = case.supposed.board();
        let mut items = Vec::new();
        for (share, color) in by_color(board, men) {
            let (names, color) = (words::names(board, share, self.letters), adjective(color));
            if men.len() > 2 {
                items.extend(names.map(|name| format!("{}{name}", &color[..1])));
            } else {
                items.push(format!("{} {color}", series(names, "and")));
            }
        }
        let is_news =
            |&turn: &Color| self.known().turn().is_none() && board.checkers(turn).is_empty();
        items.extend(case.supposed.turn().filter(is_news).map(|turn| format!("{turn:?} to move")));
        // After a list of men, a comma would run it into the men that the reason names.
        let pause = if men.len() > 2 { ':' } else { ',' };
        if items.is_empty() {
            String::new()
        } else {
            format!("With {}{pause} ", series(items, "and"))
        }
    }
}

/// What the steps leave unsaid about the topic.
pub fn remark(answer: &Answer, letters: Letters) -> Option<String> {
    let (explanation, solution) = (answer.explanation.as_ref()?, &answer.solution);
    if let Some(Topic::Man(square)) = answer.request.topic
        && solution.verdict() != Verdict::None
        && explanation.steps.is_empty()
    {
        let man = words::men(answer.problem.board(), SquareSet::of(square), letters);
        if let Some(color) = answer.problem.color_at(square) {
            return Some(format!("{man} is given as {}.", adjective(color)));
        }
        let first_with = |color| {
            let mut colorings = solution.colorings.iter();
            colorings.position(|it| it.board.by_color(color).contains(square)).map(|at| at + 1)
        };
        if let [Some(white), Some(black)] = Color::ALL.map(first_with) {
            return Some(format!(
                "{man} is not settled: white in coloring {white}, black in coloring {black}."
            ));
        }
    }
    let remark = match (explanation.is_finished, solution.lists_all_colorings) {
        (true, _) if explanation.steps.is_empty() => "There is nothing to deduce.",
        (true, _) => return None,
        (false, true) => "The explanation is incomplete: it was stopped or ran out of time.",
        (false, false) => "The explanation is incomplete, as the list of colorings is.",
    };
    Some(remark.to_string())
}

/// White's and then Black's share of `men`, if there is any.
fn by_color(board: &Board, men: SquareSet) -> impl Iterator<Item = (SquareSet, Color)> {
    let shares = Color::ALL.map(|color| (board.by_color(color) & men, color));
    shares.into_iter().filter(|(men, _)| !men.is_empty())
}

fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}
