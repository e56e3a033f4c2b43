//! The verdict, in words that keep "proved" apart from "not refuted" and a missed mate apart from
//! "illegal".

use chess_core::retro::words::english::{entry, figure, mate, series};
use chess_core::retro::words::{self, Letters};
use chess_core::retro::{Coloring, Cut, Status};
use itertools::Itertools;

use super::clusters;
use crate::answer::Answer;
use crate::notation;
use crate::terms::Audience;

/// What was found, and every limit that got in the way.
pub fn verdict(answer: &Answer, letters: Letters) -> String {
    verdict_for(Audience::Terminal, answer, letters)
}

pub(crate) fn verdict_for(to: Audience, answer: &Answer, letters: Letters) -> String {
    let solution = &answer.solution;
    let causes = series(causes(to, answer), "and");
    if let Some(listed) = &solution.clusters {
        return clusters::verdict(answer, listed, &causes, letters);
    }
    let is_none = solution.complete && solution.colorings.is_empty();
    let found = if is_none { nothing(to, answer, letters) } else { found(answer) };
    let mut open =
        Vec::from_iter((!solution.lists_all_colorings).then(|| format!("{}s", noun(answer))));
    let lines = if answer.query.retracted().is_some() { "solutions" } else { "last moves" };
    open.extend(lacks_last_moves(answer).then(|| lines.to_string()));
    match (solution.complete, series(open, "and")) {
        (true, _) if causes.is_empty() || is_none => found,
        (true, _) => format!("{found}{} ({causes})", undecided(answer)),
        (false, open) if open.is_empty() => format!("incomplete ({causes}): {found}"),
        (false, open) => format!("incomplete ({causes}, there may be more {open}): {found}"),
    }
}

/// What a limit has left open beside an answer that is proved, which would else read as a riddle.
fn undecided(answer: &Answer) -> &'static str {
    let any = |is_so: fn(&Coloring) -> bool| answer.solution.colorings.iter().any(is_so);
    if any(|it| it.game.is_none()) {
        ""
    } else if any(|it| it.retroplay.iter().any(|play| !play.is_fork_proved && !play.is_whole_game))
    {
        "; more of the retro-play may be forced"
    } else if any(|it| it.last_moves.iter().any(|line| line.game.is_none())) {
        "; some last moves are undecided"
    } else if any(|it| it.facts.iter().any(|fact| fact.status == Status::Undecided)) {
        "; some facts are undecided"
    } else if any(|it| !it.is_turn_settled && !it.is_either_turn_legal) {
        "; the other turn is undecided"
    } else {
        ""
    }
}

/// What an entry of the list is called.
pub fn noun(answer: &Answer) -> &'static str {
    entry(&answer.query)
}

fn found(answer: &Answer) -> String {
    let (colorings, noun) = (&answer.solution.colorings, noun(answer));
    let proved = colorings.iter().filter(|coloring| coloring.game.is_some()).count();
    let listed = figure(colorings.len() as u64);
    let so_far = if answer.solution.lists_all_colorings { "" } else { " so far" };
    let undecided =
        colorings.iter().filter(|it| it.all_mates().all(|mate| mate.parts.is_empty())).count();
    match (colorings.len(), proved, mate(&answer.query)) {
        (0, ..) if answer.query.is_one_position() => "undecided".to_string(),
        (0, ..) => format!("no {noun} found so far"),
        (_, _, Some(mate)) if undecided > 0 && answer.query.is_one_position() => {
            format!("undecided whether there is a {mate}")
        }
        (1, _, Some(_)) if undecided > 0 => format!("one {noun}{so_far}, with the mate undecided"),
        (all, _, Some(_)) if undecided == all => {
            format!("{listed} {noun}s, with the mate undecided")
        }
        (_, _, Some(_)) if undecided > 0 => {
            let undecided = figure(undecided as u64);
            format!("{listed} {noun}s, {proved} proved, and {undecided} with the mate undecided")
        }
        (1, 1, None) if answer.query.is_one_position() => "legal, proved".to_string(),
        (1, 0, None) if answer.query.is_one_position() => {
            "not refuted, but not proved legal".to_string()
        }
        (1, 1, Some(mate)) if answer.query.is_one_position() => format!("{mate}, proved"),
        (1, 0, Some(mate)) if answer.query.is_one_position() => {
            format!("{mate}, not refuted but not proved")
        }
        (1, 1, _) => format!("one {noun}{so_far}, proved"),
        (1, 0, _) => format!("one {noun}{so_far}, not refuted but not proved"),
        (_, 0, _) => format!("{listed} {noun}s, not refuted but not proved"),
        (all, ..) if proved == all => format!("{listed} {noun}s, all proved"),
        (all, ..) => {
            let [proved, rest] = [proved, all - proved].map(|count| figure(count as u64));
            format!("{listed} {noun}s, {proved} proved and {rest} not refuted")
        }
    }
}

fn nothing(to: Audience, answer: &Answer, letters: Letters) -> String {
    let (solution, noun) = (&answer.solution, noun(answer));
    let blamed = solution.blame.iter().filter(|given| !given.is_stipulation());
    let typed = blamed.clone().map(|given| notation::given(given, letters)).join(" ");
    let told =
        series(blamed.map(|given| words::given(given, &answer.problem, letters)), "and that");
    let blame = to.either(format!("no game fits {typed}"), format!("it cannot be that {told}"));
    let (word, object) = match answer.query.is_one_position() {
        true => ("illegal".to_string(), "position"),
        false => (format!("no {noun}"), "diagram"),
    };
    match mate(&answer.query).filter(|_| solution.without_mate > 0) {
        Some(mate) if answer.query.is_one_position() => format!("no solution: there is no {mate}"),
        Some(mate) => format!("no solution: no legal {noun} gives {mate}"),
        None if typed.is_empty() => format!("{word}: no game reaches this {object}"),
        None if answer.query.is_one_position() => format!("impossible: {blame}"),
        None => format!("{word}: {blame}"),
    }
}

fn causes(to: Audience, answer: &Answer) -> Vec<String> {
    let cause = |cut: &Cut| match cut {
        Cut::MaxColorings | Cut::MaxLastMoves | Cut::MaxSolutions => {
            format!("{} {}", to.either("--max", "lists of"), answer.request.options.max)
        }
        Cut::MemoryForColorings | Cut::MemoryForLastMoves | Cut::MemoryForSolutions => {
            "the memory for lists".to_string()
        }
        Cut::MemoryForGames => "the memory for games".to_string(),
        Cut::Time => "out of time".to_string(),
        Cut::Stopped => "interrupted".to_string(),
        _ => "a limit".to_string(),
    };
    answer.solution.cuts.iter().map(cause).unique().collect()
}

fn lacks_last_moves(answer: &Answer) -> bool {
    let is_cut = |cut: &Cut| match cut {
        Cut::MaxLastMoves | Cut::MemoryForLastMoves => true,
        Cut::Time | Cut::Stopped => {
            answer.request.options.last_moves > 0 || answer.query.retracted().is_some()
        }
        _ => false,
    };
    answer.solution.cuts.iter().any(is_cut)
}
