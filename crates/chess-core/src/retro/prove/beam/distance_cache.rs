//! The officers' distances around the men who will not move again, remembered.

use rustc_hash::FxHashMap;

use crate::retro::algo::pawn_attacks;
use crate::retro::model::Node;
use crate::retro::model::array::{self, INITIAL};
use crate::retro::prove::distances::Distances;
use crate::{ByColor, Piece, Rank, Role, Square, SquareSet, attacks};

/// Starting afresh now and then keeps it in the processor's cache.
const MOST_ENTRIES: usize = 2_048;

#[derive(Default)]
pub(super) struct DistanceCache {
    places: FxHashMap<(SquareSet, Role, Square), usize>,
    entries: Vec<Distances>,
}

#[derive(Clone, Copy)]
pub(super) struct Walls {
    /// Those who are home for good: pawns, the bishops behind them, and men who never moved.
    pub men: SquareSet,
    /// Each side's pawns one step from home, whom a rook cannot pass on their file. Knowing that
    /// makes games to a few men 4% shorter.
    third_rank: ByColor<SquareSet>,
    /// Those who would have to step out and back to let another through.
    pub settled: SquareSet,
}

impl Walls {
    pub fn of(node: &Node) -> Walls {
        let at_home = array::men_at_home(&node.board);
        let pawns = at_home & INITIAL.by_role(Role::Pawn);
        let is_shut_in =
            |&home: &Square| (attacks::bishop(home, SquareSet::ALL) - pawns).is_empty();
        let bishops = (at_home & INITIAL.by_role(Role::Bishop)).into_iter().filter(is_shut_in);
        let third_rank = ByColor::from_fn(|color| {
            let ahead_of_a_wall = pawns.shifted(0, color.forward());
            (node.board.by_piece(Role::Pawn.of(color)) & array::rank(color, Rank::Third))
                - ahead_of_a_wall
        });
        Walls { men: pawns | bishops.collect() | node.rooted(), third_rank, settled: at_home }
    }
}

impl DistanceCache {
    /// The distances between `square` and all others, for a man who has to go around `walls`.
    pub fn get(&mut self, walls: Walls, man: Piece, square: Square) -> &Distances {
        let mut open = !walls.men;
        if man.role() == Role::King {
            let enemy = !man.color();
            open -= pawn_attacks(enemy, walls.men & array::rank(enemy, Rank::Second));
        }
        if man.role() == Role::Rook {
            open -= walls.third_rank[man.color()];
        }
        if self.entries.len() == MOST_ENTRIES {
            self.places.clear();
            self.entries.clear();
        }
        let place = *self.places.entry((open, man.role(), square)).or_insert_with(|| {
            self.entries.push(Distances::new(man, SquareSet::of(square), open.with(square)));
            self.entries.len() - 1
        });
        &self.entries[place]
    }
}
