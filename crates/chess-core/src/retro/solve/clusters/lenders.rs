//! Games of placements, filed under the other placements that may borrow them.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::retro::model::{Game, PackedBoard, array, is_quiet};
use crate::{Board, CastlingRights, Color, File, Piece, Position, Role, SquareSet};

/// Some tens of megabytes.
const CAPACITY: usize = 100_000;

/// All men but one; that one; and a file that tells where he can walk: his own for a pawn, and one
/// for each color of squares for a bishop or a knight.
type Family = (PackedBoard, Piece, File);

pub struct Lenders {
    /// The men of the diagram, who stand alike in all placements.
    fixed: SquareSet,
    games: FxHashMap<Family, Arc<Game>>,
}

impl Lenders {
    pub fn new(fixed: SquareSet) -> Lenders {
        Lenders { fixed, games: FxHashMap::default() }
    }

    /// The first game of a family stays, so that no chain of borrowed games gets long.
    pub fn add(&mut self, game: Game) {
        if self.games.len() >= CAPACITY {
            self.games.clear();
        }
        let game = Arc::new(game);
        for family in families(game.end().board(), game.end().turn(), self.fixed) {
            self.games.entry(family).or_insert_with(|| Arc::clone(&game));
        }
    }

    /// The games in which one man may walk on to give this `board`, the shortest first.
    pub fn near(&self, board: &Board) -> Vec<&Game> {
        let turns = Color::ALL.into_iter().filter(|&turn| board.checkers(!turn).is_empty());
        let families = turns.flat_map(|turn| families(board, turn, self.fixed)).unique();
        let games = families.filter_map(|family| self.games.get(&family));
        games.map(Arc::as_ref).sorted_by_key(|game| game.moves().len()).collect()
    }
}

/// Least for the placements that can lend to most: both sides can wait, and no pawn is far ahead.
pub fn precedence(board: &Board) -> (Reverse<u8>, u8) {
    let pawns = board.men_on(board.by_role(Role::Pawn));
    let steps: usize = pawns.map(|(square, pawn)| array::height(pawn.color(), square)).sum();
    (Reverse(freedom(board) as u8), steps as u8)
}

/// The quiet moves of the side that has fewer, as far as they help. A check leaves none.
fn freedom(board: &Board) -> usize {
    const ENOUGH: usize = 3;
    let moves = |turn| {
        let position = Position::new(*board, turn, CastlingRights::NONE, None);
        position.map_or(0, |it| it.legal_moves().into_iter().filter(|&mv| is_quiet(mv)).count())
    };
    Color::ALL.into_iter().map(moves).fold(ENOUGH, usize::min)
}

fn families(board: &Board, turn: Color, fixed: SquareSet) -> impl Iterator<Item = Family> {
    board.men_on(!fixed).map(move |(square, man)| {
        let mut others = *board;
        others.take(square);
        let file = match man.role() {
            Role::Pawn => square.file(),
            Role::Bishop if square.is_light() => File::B,
            // He cannot lose a tempo while the other side goes out and back.
            Role::Knight if square.is_light() == (turn == Color::White) => File::B,
            _ => File::A,
        };
        (PackedBoard::new(&others), man, file)
    })
}
