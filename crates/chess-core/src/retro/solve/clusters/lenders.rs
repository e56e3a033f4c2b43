//! Games of placements, filed under the other placements that may borrow them.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::retro::model::{Game, PackedBoard};
use crate::{Board, File, Piece, Role, SquareSet};

/// Some tens of megabytes.
const CAPACITY: usize = 60_000;

/// All men but one; that one; and a file that tells where he can walk: his own for a pawn, and one
/// for each color of squares for a bishop.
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

    /// The first game of a family stays, so that no chain of borrowed games gets long. But one that
    /// ends in a check gives way, since few moves can follow it.
    pub fn add(&mut self, game: Game) {
        if self.games.len() >= CAPACITY {
            self.games.clear();
        }
        let game = Arc::new(game);
        for family in families(game.end().board(), self.fixed) {
            let kept = self.games.entry(family).or_insert_with(|| Arc::clone(&game));
            if kept.end().is_check() && !game.end().is_check() {
                *kept = Arc::clone(&game);
            }
        }
    }

    /// The games in which one man may walk on to give this `board`, the shortest first.
    pub fn near(&self, board: &Board) -> Vec<&Game> {
        let games = families(board, self.fixed).filter_map(|family| self.games.get(&family));
        games.map(Arc::as_ref).sorted_by_key(|game| game.moves().len()).collect()
    }
}

fn families(board: &Board, fixed: SquareSet) -> impl Iterator<Item = Family> {
    board.men_on(!fixed).map(|(square, man)| {
        let mut others = *board;
        others.take(square);
        let file = match man.role() {
            Role::Pawn => square.file(),
            Role::Bishop if square.is_light() => File::B,
            _ => File::A,
        };
        (PackedBoard::new(&others), man, file)
    })
}
