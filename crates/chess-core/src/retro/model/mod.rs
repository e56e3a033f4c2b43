//! What is asked and what is answered, and positions as a search backwards knows them.

pub(crate) mod array;
mod game;
mod givens;
mod node;
mod problem;
mod reason;
#[cfg(test)]
mod round_trip;
mod solution;
mod unmoves;

pub use game::Game;
pub(crate) use givens::Givens;
pub(crate) use node::{Key, Node, PackedBoard, can_capture_en_passant};
pub use problem::{EnPassant, Problem, ProblemError};
pub use reason::{Obstacle, Reason};
pub use solution::{Check, Coloring, LastMove, LastMoves, Solution, Verdict};
pub(crate) use unmoves::{VICTIMS, arrivals, undo};
