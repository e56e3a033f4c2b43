//! Games that were found for similar positions, from which a trial may borrow its own.
//!
//! A search for a game takes milliseconds. It takes a small part of that to go on from a known game,
//! by a [`detour`] in which a few men walk over or are captured.

use std::collections::VecDeque;

use itertools::Itertools;

use super::detour::{self, Difference};
use super::lines::retractions;
use crate::retro::model::{EnPassant, Game, MovePattern, Node};
use crate::{Board, Move, Position};

/// The versions of a problem need 100 to 500. With 64, they take over twice as long.
const MOST_GAMES: usize = 512;
/// They save 9% of the time for versions, and 13% for illegal clusters.
const MOST_MATES: usize = 256;
/// The nodes at and before a position at which a game may join it. With 12, an eighth more games are
/// searched for; with 200, no fewer.
const MOST_NODES: usize = 48;

/// The newest first.
#[derive(Default)]
pub(super) struct KnownGames {
    /// Each with its last board, and cut off where the men last had time to walk.
    games: VecDeque<(Board, Game)>,
    /// The moves by which they are shown to be alive.
    mates: VecDeque<Vec<Move>>,
}

impl KnownGames {
    /// Of a borrowed game only the mate is new.
    pub fn add(&mut self, game: &Game) {
        if !self.games.iter().any(|(_, known)| game.moves().starts_with(known.moves())) {
            self.games.truncate(MOST_GAMES - 1);
            self.games.push_front((*game.end().board(), game.up_to_a_pause()));
        }
        if let Some(line) = game.alive() {
            let goes_on = line.first() == game.moves().last();
            let mate = &line[usize::from(goes_on)..];
            self.mates.retain(|known| known != mate);
            self.mates.truncate(MOST_MATES - 1);
            self.mates.push_front(mate.to_vec());
        }
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.games.iter().map(|(board, _)| board)
    }

    /// Some games that go on from known ones to one of the `ends`, by moves that fit `last`. They
    /// join it at least so many moves earlier, the `ending`, and before its checks.
    pub fn continued_to(
        &self,
        ends: impl Iterator<Item = Node>,
        last: &[MovePattern],
        ending: usize,
    ) -> impl Iterator<Item = Game> {
        let may_join = move |(node, moves): &(Node, Vec<Move>)| {
            moves.len() >= ending.max(last.len())
                && !node.is_check()
                && !matches!(node.en_passant, EnPassant::DoubleStep(_))
        };
        let most = if self.games.is_empty() { 0 } else { MOST_NODES };
        earlier(ends, last).take(most).filter(may_join).filter_map(|(node, moves)| {
            let mut game =
                detour::with_walks(self.nearest(&node.board)?, &node.board, node.rooted())?;
            if game.end().turn() != node.turn {
                game = detour::with_other_turn(&game, node.rooted())?;
            }
            Some(self.with_known_mate(game.continued(&moves)?))
        })
    }

    fn nearest(&self, board: &Board) -> Option<&Game> {
        let sized = self.games.iter().filter_map(|(_, game)| {
            Some((Difference::between(game.end().board(), board)?.size(), game))
        });
        sized.min_by_key(|(size, game)| (*size, game.moves().len())).map(|(_, game)| game)
    }

    /// Shows a game to be alive, if a known mate can follow it, or take the place of its last move.
    fn with_known_mate(&self, game: Game) -> Game {
        let (before, last) = (game.before_last_move(), game.moves().last().copied());
        // Most lines lack one of their men, which is quicker to see than whether they are legal.
        let may_follow = |start: &Position, line: &[Move]| {
            let end = line.iter().try_fold(*start, |it, &mv| {
                let men = it.board().by_piece(mv.role().of(it.turn()));
                men.contains(mv.from()).then(|| it.after(mv))
            });
            end.is_some_and(|it| it.is_checkmate())
        };
        let alive = self.mates.iter().find_map(|mate| match may_follow(game.end(), mate) {
            true => game.with_alive(last.into_iter().chain(mate.iter().copied()).collect()),
            false => may_follow(&before, mate).then(|| game.with_alive(mate.clone()))?,
        });
        alive.unwrap_or(game)
    }
}

/// The `ends` and the nodes before them, breadth first, each with the moves from there to its end.
fn earlier(
    ends: impl Iterator<Item = Node>,
    last: &[MovePattern],
) -> impl Iterator<Item = (Node, Vec<Move>)> {
    let ends = ends.filter(|end| end.to_position().is_ok());
    let (mut met, mut expanded) = (ends.map(|end| (end, Vec::new())).collect_vec(), 0);
    (0..).map_while(move |next| {
        while next == met.len() {
            let (node, later) = met.get(expanded)?.clone();
            let before = retractions(&node, last.get(later.len()..).unwrap_or_default());
            met.extend(before.map(|(it, node)| (node, [&[it.mv], &later[..]].concat())));
            expanded += 1;
        }
        met.get(next).cloned()
    })
}
