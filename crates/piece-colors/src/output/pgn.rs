//! Proof games as PGN.

use chess_core::retro::words::{Letters, english};
use chess_core::retro::{ClusterTest, Coloring, Game, Given, LastMoves};
use chess_core::{Color, Position, SquareSet};
use itertools::Itertools;

use crate::answer::Answer;
use crate::{notation, summary};

/// In bytes. The standard allows 255 on a line.
const LONGEST_TITLE: usize = 240;
const WIDTH: usize = 79;

/// The games of each coloring, of its last moves and of its facts, each with a comment on what it
/// proves.
pub fn games(answer: &Answer) -> String {
    let event = escaped(answer.title.as_deref().unwrap_or("Proof game"));
    let colorings = answer.solution.colorings.iter().zip(1..);
    let games = colorings.flat_map(|(coloring, number)| games_of(answer, coloring, number));
    let tests = answer.solution.clusters.iter().flat_map(summary::clusters::named);
    let games = games.chain(tests.flat_map(|(test, name)| games_of_test(test, name)));
    games.zip(1..).map(|((game, claim), round)| record(game, &claim, &event, round)).collect()
}

/// Each game once, with all that it proves.
fn games_of<'a>(answer: &Answer, coloring: &'a Coloring, number: usize) -> Vec<(&'a Game, String)> {
    let subject = match answer.solution.colorings.len() {
        _ if answer.query.is_one_position() => "the position".to_string(),
        1 => format!("the {}", summary::noun(answer)),
        _ => format!("{} {number}", summary::noun(answer)),
    };
    let givens = answer.query.givens();
    let of_the_past =
        givens.iter().filter(|it| !matches!(it, Given::Turn(_)) && !it.is_stipulation());
    let of_the_past = of_the_past.map(|given| notation::given(given, Letters::En)).collect_vec();

    let own = coloring.game.iter().map(|game| (game, None, None));
    let endings =
        coloring.last_moves.iter().filter_map(|it| Some((it.game.as_ref()?, Some(it), None)));
    let facts =
        coloring.all_facts().filter_map(|it| Some((it.game.as_ref()?, None, Some(&it.given))));
    let claim = |uses: Vec<(&'a Game, Option<&LastMoves>, Option<&Given>)>| {
        let game = uses[0].0;
        let mut claim = proves(&subject, game);
        let facts = uses.iter().filter_map(|it| it.2).filter(|it| !matches!(it, Given::Turn(_)));
        let facts = facts.map(|it| notation::given(it, Letters::En));
        let fitted = of_the_past.iter().cloned().chain(facts).unique().map(breakable).join(" ");
        if !fitted.is_empty() {
            claim += &format!(" It fits {}.", fitted);
        }
        (game, claim + &uses.iter().filter_map(|it| it.1).map(ending).join(""))
    };
    let by_game =
        own.chain(endings).chain(facts).enumerate().into_group_map_by(|it| it.1.0.moves());
    let in_order = by_game.into_values().sorted_by_key(|uses| uses[0].0);
    in_order.map(|uses| claim(uses.into_iter().map(|it| it.1).collect())).collect()
}

/// The games without each man of a cluster, or the one that shows a position to be none.
fn games_of_test(test: &ClusterTest, name: Option<String>) -> Vec<(&Game, String)> {
    let subject = name.unwrap_or("the position".to_string());
    let removals = test.removals.iter().map(|it| {
        let man = english::men(&test.board, SquareSet::of(it.square), Letters::En);
        (it.game.as_ref(), format!("{subject} without {man}"))
    });
    let all = [(test.game.as_ref(), subject.clone())].into_iter().chain(removals);
    all.filter_map(|(game, subject)| Some((game?, proves(&subject, game?)))).collect()
}

fn proves(subject: &str, game: &Game) -> String {
    format!("Proves {subject} legal: {}, {:?} to move.", game.end().board(), game.end().turn())
}

/// A given that would not fit on a line gets spaces.
fn breakable(given: String) -> String {
    if given.len() < WIDTH - 2 { given } else { given.replace(',', ", ") }
}

fn ending(line: &LastMoves) -> String {
    let moves = line.moves.iter().map(|last| Letters::En.last_move(last)).join(", ");
    let name = if line.moves.len() == 1 { "last move" } else { "last moves, newest first," };
    format!(" The {name} can have been {moves}.")
}

fn record(game: &Game, claim: &str, event: &str, round: usize) -> String {
    let result = result(game.end());
    let tags = [
        ("Event", event),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &round.to_string()),
        ("White", "?"),
        ("Black", "?"),
        ("Result", result),
    ];
    let tags = tags.map(|(name, value)| format!("[{name} \"{value}\"]")).join("\n");
    let moves = Letters::En.full_moves(game).into_iter().zip(1..);
    let movetext = moves.map(|(pair, number)| format!("{number}. {pair}")).chain([result.into()]);
    let comment = format!("{{{claim}}}");
    let comment = fill(comment.split(' ').map(str::to_string));
    format!("{tags}\n\n{comment}\n{}\n\n", fill(movetext))
}

fn result(end: &Position) -> &'static str {
    match (end.legal_moves().is_empty(), end.is_check(), end.turn()) {
        (false, ..) => "*",
        (true, false, _) => "1/2-1/2",
        (true, true, Color::White) => "0-1",
        (true, true, Color::Black) => "1-0",
    }
}

fn escaped(title: &str) -> String {
    let mut text = String::new();
    for c in title.chars() {
        if text.len() >= LONGEST_TITLE {
            break;
        }
        if matches!(c, '\\' | '"') {
            text.push('\\');
        }
        text.push(c);
    }
    text
}

/// Puts items on lines without breaking any.
fn fill(items: impl Iterator<Item = String>) -> String {
    let fit = |line: String, item: String| {
        if line.len() + item.len() < WIDTH { Ok(line + " " + &item) } else { Err((line, item)) }
    };
    items.coalesce(fit).join("\n")
}
