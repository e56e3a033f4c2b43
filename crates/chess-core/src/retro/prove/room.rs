//! How well the kings and officers of a node can move backwards.

use crate::retro::algo::fingerprint;
use crate::retro::analysis::{Checks, range};
use crate::retro::model::{Node, array};
use crate::{ByColor, Color, Role, SquareSet};

pub(super) struct Room {
    /// How many squares each side's most mobile man lacks, to have ample.
    pub cramps: ByColor<usize>,
    /// The men who stay shut in when all who can leave have left.
    pub stuck: SquareSet,
    /// Those of them who are not at home.
    pub strays: usize,
}

impl Room {
    /// A man can leave if he can go back to so many squares as are `ample`.
    pub fn of(node: &Node, ample: usize) -> Room {
        let board = &node.board;
        let movable = board.occupied() - board.by_role(Role::Pawn) - array::rooted(node.held);
        let mut spare = ByColor::<usize>::default();
        let mut stuck = board.occupied();
        loop {
            let before = stuck;
            for (square, man) in board.men_on(before & movable) {
                let range = range(board, before, square, Checks::All, ample).len().min(ample);
                if before == board.occupied() {
                    spare[man.color()] = spare[man.color()].max(range);
                }
                if range == ample {
                    stuck = stuck.without(square);
                }
            }
            if stuck == before {
                let cramps = ByColor::from_fn(|color| ample - spare[color]);
                return Room {
                    cramps,
                    stuck,
                    strays: (stuck & (movable - array::men_at_home(board))).len(),
                };
            }
        }
    }

    pub fn cramp(&self) -> usize {
        self.cramps[Color::White] + self.cramps[Color::Black]
    }

    /// A number that nodes share if they differ only in men who can leave.
    pub fn jam(&self, node: &Node) -> u64 {
        let men = Role::ALL.map(|role| node.board.by_role(role) & self.stuck);
        fingerprint((men, node.board.by_color(Color::White) & self.stuck, node.turn))
    }
}
