//! An abstract state in fewer bytes, as a search keeps it.

use super::{AbstractMan, AbstractState};
use crate::Square;
use crate::retro::model::{Key, Node};

pub(crate) struct PackedState {
    fixed: Key,
    /// For each man his square, if he is fixed.
    squares: Box<[Option<Square>]>,
    others: Box<[AbstractMan]>,
}

impl PackedState {
    /// The fixed men.
    pub fn node(&self) -> Node {
        self.fixed.node()
    }

    pub fn unpack(&self) -> AbstractState {
        let (fixed, mut others) = (self.node(), self.others.iter().copied());
        let on = |square| Some(AbstractMan::on(square, fixed.board.piece_at(square)?));
        let mut men = Vec::with_capacity(self.squares.len());
        men.extend(self.squares.iter().filter_map(|it| it.map_or_else(|| others.next(), on)));
        AbstractState::new(fixed, men)
    }
}

impl AbstractState {
    pub fn pack(&self) -> PackedState {
        PackedState {
            fixed: self.fixed.key(),
            squares: self.men.iter().map(AbstractMan::square).collect(),
            others: self.men.iter().copied().filter(|man| man.square().is_none()).collect(),
        }
    }
}
