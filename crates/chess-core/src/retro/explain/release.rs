//! How the solution gets out of the dead ends in which its rivals are caught.

use itertools::Itertools;

use super::{Argument, Case, FailedMoves, Kind, Release, Step};
use crate::retro::analysis::{can_leave, has_room};
use crate::retro::model::{Game, LastMove, MovePattern, Node, Problem, Solution};
use crate::retro::words::english::series;
use crate::retro::words::{Letters, moves};
use crate::{Color, Role, SquareSet};

/// The single moves that a reader can be asked to take back.
const LONGEST: usize = 20;

/// Of a longer release, so many are told.
const BEGINNING: usize = 6;

/// With more last moves, none is the point.
const MOST_RELEASES: usize = 2;

/// One for each last move of a lone solution, where the `steps` refute some rival by retraction
/// and do not tell the solution's own retro-play.
pub(super) fn find(solution: &Solution, steps: &[Step]) -> Vec<Release> {
    let [coloring] = &solution.colorings[..] else { return Vec::new() };
    let tells_a_line =
        |step: &Step| matches!(&step.argument, Argument::Retractions(it) if !it.later.is_empty());
    if steps.iter().any(tells_a_line) || !steps.iter().any(meets_a_dead_end) {
        return Vec::new();
    }
    let games = match &coloring.last_moves[..] {
        [] => coloring.game.iter().collect_vec(),
        lines => lines.iter().filter_map(|line| line.game.as_ref()).collect(),
    };
    let last = |game: &&Game| game.moves().last().map(|mv| (mv.from(), mv.to()));
    let games = games.into_iter().unique_by(last).collect_vec();
    if games.len() > MOST_RELEASES {
        Vec::new()
    } else {
        games.into_iter().map(|game| of_game(game, &solution.query.problem)).collect()
    }
}

fn meets_a_dead_end(step: &Step) -> bool {
    let is_deep = |case: &Case| Kind::of(&case.reason) >= Kind::Cage;
    match &step.argument {
        Argument::Cases(cases) => cases.iter().any(is_deep),
        Argument::Search(tallies) => tallies.iter().any(|tally| is_deep(&tally.example)),
        Argument::Chain(steps) => steps.iter().any(meets_a_dead_end),
        Argument::Retractions(it) => it.failed.iter().any(|FailedMoves { case, .. }| {
            is_deep(case) || matches!(Kind::of(&case.reason), Kind::NoLastMove(_))
        }),
        _ => false,
    }
}

fn of_game(game: &Game, problem: &Problem) -> Release {
    let mut moves = Vec::new();
    let mut node =
        Node::new(&Problem { board: *game.end().board(), ..*problem }, game.end().turn());
    for &mv in game.moves().iter().rev().take(LONGEST) {
        let Some((last, earlier)) = node.take_back(mv, &MovePattern::default()) else { break };
        moves.push((last, node.board.checkers(node.turn)));
        node = earlier;
        if is_released(&node) {
            return Release { moves, is_whole: true };
        }
    }
    moves.truncate(BEGINNING);
    Release { moves, is_whole: false }
}

/// Whether it has room, and not only by men who are given as unmoved.
fn is_released(node: &Node) -> bool {
    let men = !node.board.by_role(Role::Pawn) - node.rooted();
    let has_tempi = |color| {
        (men & node.board.by_color(color))
            .into_iter()
            .any(|man| can_leave(&node.board, node.held, man))
    };
    has_room(node) && Color::ALL.into_iter().all(has_tempi)
}

/// The ends of the proof games, or `None` if there is none to tell.
pub(super) fn told(releases: &[Release], letters: Letters) -> Option<String> {
    let name = |&(last, checkers): &(LastMove, SquareSet)| {
        let idea = moves::idea(&[last.mv], checkers).filter(|it| it.contains(" check"));
        let written = letters.last_move(&last);
        idea.map_or(written.clone(), |idea| format!("{written} ({idea})"))
    };
    let line = |release: &Release| {
        let moves = series(release.moves.iter().map(name), "and");
        match release.is_whole {
            true => format!("take back {moves}, and each side has a free man for tempi"),
            false => format!("it begins by taking back {moves}"),
        }
    };
    let lines = releases.iter().map(line).join(". Or ");
    (!releases.is_empty())
        .then(|| format!("The solution has a way out, as a proof game shows: {lines}."))
}
