//! What happens on the way to a release: unpromotions, uncaptures, screens, homecomings and uncastling.

use itertools::Itertools;

use crate::retro::analysis::AbstractState;
use crate::retro::model::{LastMove, MovePattern, Node, array, marks_before};
use crate::retro::solve::{Backwards, caged, track};
use crate::retro::words::english::{self, adjective, noun, series};
use crate::retro::words::{Diagram, moves};
use crate::{Board, Color, Move, Piece, Role, Square, SquareSet, attacks};

/// A move of the proof game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastMove {
    /// The move.
    pub last: LastMove,
    /// Where its man stands in the diagram, unless he is captured.
    pub man: Option<Square>,
    /// Whether all other moves are refuted once the later ones are taken back, but for those that
    /// differ only in what they uncapture. That is looked into only up to the release.
    pub is_forced: bool,
    /// The men who then give a check, if no other move can have left them so.
    pub only_check: SquareSet,
    /// If a free man goes back to screen a king: this or an earlier move, before which he alone stands
    /// between that king and a check.
    pub screen_for: Option<Move>,
    /// The man who would give that check.
    pub screens_from: Option<Piece>,
}

/// The moves of a game, with the screens among so many of the last. None is marked as forced.
pub fn find(Backwards { nodes, moves }: &Backwards, length: usize) -> Vec<PastMove> {
    /// A cage counts as open as soon as a screen stands, which is put to use only so much earlier.
    const BEYOND: usize = 4;
    let screens = |node: &Node| AbstractState::of(node).fixed_screens();
    let mut men = [None; 64];
    nodes[0].board.occupied().into_iter().for_each(|man| men[man.index()] = Some(man));
    let (mut all, mut were_free) = (Vec::<PastMove>::new(), SquareSet::EMPTY);
    for (at, (node, &mv)) in nodes.iter().zip(moves).enumerate() {
        let Some((last, before)) = node.take_back(mv, &MovePattern::default()) else { break };
        let man = men[mv.to().index()].take();
        men[mv.from().index()] = man;
        if let Move::Castle(castling) = mv {
            men[castling.rook_from().index()] = men[castling.rook_to().index()].take();
        }
        let is_only = node.is_check() && node.predecessors().all(|it| track(it.0) == track(mv));
        let only_check = if is_only { node.board.checkers(node.turn) } else { SquareSet::EMPTY };
        all.push(PastMove {
            last,
            man,
            is_forced: false,
            only_check,
            screen_for: None,
            screens_from: None,
        });
        if at < length + BEYOND {
            were_free = marks_before(were_free | (node.board.occupied() - caged(node)), mv);
            // The mover is a new screen only if he takes the place of one who has just left.
            let relieves = at > 0 && moves[at - 1].to() == mv.from();
            let is_news = |&screen: &Square| relieves || screen != mv.from();
            let new =
                (screens(&before) & were_free) - screens(node) - before.board.by_role(Role::Pawn);
            for screen in new.into_iter().filter(is_news) {
                let arrival = all.iter_mut().rfind(|it| it.last.mv.from() == screen);
                if let Some(arrival) = arrival.filter(|it| it.screen_for.is_none()) {
                    (arrival.screen_for, arrival.screens_from) =
                        (Some(mv), hidden_checker(before.board, screen));
                }
            }
        }
    }
    all
}

fn hidden_checker(board: Board, screen: Square) -> Option<Piece> {
    let mut bare = board;
    bare.take(screen);
    let uncovered = |color| (bare.checkers(color) - board.checkers(color)).first();
    board.piece_at(Color::ALL.into_iter().find_map(uncovered)?)
}

/// The squares that a man leaves in some `earlier` moves, from the one on which he stands now.
fn squares_left(mut square: Square, earlier: &[PastMove]) -> Vec<Square> {
    let mut squares = Vec::new();
    for mv in earlier.iter().map(|it| it.last.mv) {
        if mv.to() == square {
            squares.push(std::mem::replace(&mut square, mv.from()));
        }
    }
    squares
}

/// The men of the diagram who go to and fro on a few squares in a `line`.
pub fn shufflers(line: &[PastMove]) -> SquareSet {
    const MOST_SQUARES: usize = 3;
    let shuffles = |&man: &Square| {
        let squares = squares_left(man, line);
        squares.iter().unique().count() <= MOST_SQUARES && !squares.iter().all_unique()
    };
    line.iter().filter_map(|it| it.man).filter(shuffles).collect()
}

/// If a bishop goes home for good, the first of some `earlier` moves that puts a pawn in his way.
fn shuts_in(LastMove { mv, mover, .. }: LastMove, earlier: &[PastMove]) -> Option<Move> {
    let (home, earlier) = (mv.from(), earlier.iter().map(|it| it.last));
    let is_home = mv.role() == Role::Bishop && array::homes(Role::Bishop.of(mover)).contains(home);
    (is_home && earlier.clone().all(|it| it.mv.to() != home)).then_some(())?;
    let mut pawn_moves = earlier.filter(|it| it.mover == mover && it.mv.role() == Role::Pawn);
    Some(pawn_moves.find(|it| attacks::pawn(mover, home).contains(it.mv.from()))?.mv)
}

/// A clause for each move of a line that has a name. All screens by one man of the diagram share one.
pub fn told(diagram: Diagram, line: &[PastMove], short_of_tempi: &[Color]) -> Vec<String> {
    let route = |mv| moves::route(mv, diagram.letters);
    let who = |&PastMove { last: LastMove { mv, mover, .. }, man, .. }: &PastMove| match man {
        Some(man) => diagram.owned(SquareSet::of(man)),
        None => format!(
            "the uncaptured {} {}",
            adjective(mover),
            noun(mv.promoted().unwrap_or(mv.role()))
        ),
    };
    let is_screen = |it: &&PastMove| it.screen_for.is_some() && it.man != Some(it.last.mv.from());
    let screen = |it: &PastMove| {
        let own = line
            .iter()
            .filter(is_screen)
            .filter(|&other| other == it || (other.man == it.man && it.man.is_some()));
        let squares = own.clone().map(|it| it.last.mv.from().to_string()).unique().collect_vec();
        let king = match own.map(|it| it.screens_from).all_equal_value() {
            Ok(Some(man)) => {
                format!("the {} king from a {}", adjective(!man.color()), noun(man.role()))
            }
            _ => "a king".to_string(),
        };
        match (it.screen_for, &squares[..]) {
            (Some(own), [square]) if own == it.last.mv => {
                format!("{} takes over on {square} in screening {king}", who(it))
            }
            (Some(mv), [square]) => {
                format!(
                    "{} goes to {square} and screens {king}, which allows {}",
                    who(it),
                    route(mv)
                )
            }
            _ => format!("{} screens {king}, by turns on {}", who(it), series(squares, "and")),
        }
    };
    let theme = |(at, it): (usize, &PastMove)| {
        let LastMove { mv, mover, .. } = it.last;
        let earlier = &line[at + 1..];
        let victim = mv.captured().map(|it| {
            let squares = squares_left(mv.capture_square(), earlier);
            let purpose = match (squares.len(), squares.iter().unique().count()) {
                (4.., 2) if it != Role::Pawn => " for waiting moves".to_string(),
                (3.., _) if short_of_tempi.contains(&!mover) => {
                    format!(" to give {:?} tempi", !mover)
                }
                _ => String::new(),
            };
            format!("brings back a {} {}{purpose}", adjective(!mover), noun(it))
        });
        let what = match (mv, victim) {
            (Move::Castle(_), _) => format!("{mover:?} uncastles"),
            (Move::Promotion { to, .. }, victim) => {
                let victim = victim.map_or(String::new(), |it| format!(" and {it}"));
                format!("{} unpromotes on {to}{victim}", who(it))
            }
            (_, Some(victim)) => format!("{} {victim}", route(mv)),
            _ if is_screen(&it) => return Some(screen(it)),
            _ if it.only_check.len() > 1 => {
                return Some(format!("{} gives a double check", route(mv)));
            }
            _ => {
                let pawn = route(shuts_in(it.last, earlier)?);
                return Some(format!("{} gets home to {}, ahead of {pawn}", who(it), mv.from()));
            }
        };
        // The uncapture closes the way by which an opposing pawn has gone back.
        let passes = |PastMove { last, .. }: &PastMove| {
            let path = attacks::between(last.mv.from(), last.mv.to()).with(last.mv.to());
            last.mover != mover && last.mv.role() == Role::Pawn && path.contains(mv.from())
        };
        let check = english::squares(it.only_check).join(" and ");
        Some(match &line[..at] {
            later
                if mv.role() == Role::Pawn
                    && mv.captured().is_some()
                    && later.iter().any(passes) =>
            {
                format!("{what}, once the {} pawn is back past {}", adjective(!mover), mv.from())
            }
            [.., answer] if !check.is_empty() => {
                format!(
                    "{what}, as no other move gives the check from {check} before {}",
                    route(answer.last.mv)
                )
            }
            _ => what,
        })
    };
    line.iter().enumerate().filter_map(theme).unique().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Position;
    use crate::retro::model::{Game, Problem};
    use crate::retro::words::Letters;

    fn themes(game: &str) -> Vec<String> {
        let mut end = Position::initial();
        let play = |san| {
            let mv = end.parse_san(san).unwrap();
            end = end.after(mv);
            mv
        };
        let game = Game::replay(game.split(' ').map(play).collect()).unwrap();
        let problem = &Problem::new(*end.board(), SquareSet::EMPTY).unwrap().with_turn(end.turn());
        let line = find(&Backwards::new(problem, &game), 0);
        told(Diagram { problem, letters: Letters::En }, &line, &[])
    }

    #[test]
    fn a_bishop_gets_home_only_if_he_stays_until_a_pawn_is_back_in_his_way() {
        assert_eq!(themes("e3 Nf6 Bc4"), ["White's Bc4 gets home to f1, ahead of e2-e3"]);
        assert_eq!(
            themes("e3 Nf6 Bc4 Ng8 Bf1 Nf6 Bd3"),
            ["White's Bd3 gets home to f1, ahead of e2-e3"]
        );
    }

    #[test]
    fn a_victim_is_for_waiting_moves_only_if_he_goes_nowhere() {
        let waits = |game| themes(game)[0].contains("a white knight for waiting moves");
        assert!(waits("Nf3 h6 Ng5 Nc6 Nf3 Nb8 Ng5 hxg5"));
        assert!(!waits("Nf3 h6 Nd4 Nc6 Ne6 Nb8 Ng5 hxg5"));
    }
}
