//! The rules of chess on a mailbox board.
//!
//! A [`Board`] may hold anything. A [`Position`] is a board that play can go on from.
//!
//! ```
//! use chess_core::Position;
//!
//! let mut position = Position::initial();
//! assert_eq!(position.legal_moves().len(), 20);
//! for san in ["f3", "e5", "g4", "Qh4#"] {
//!     position = position.play(position.parse_san(san).unwrap()).unwrap();
//! }
//! assert!(position.is_checkmate());
//! assert_eq!(position.to_string(), "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3");
//! ```
//!
//! [`judge`] has the input and output of a program for an online judge.
//!
//! The cargo feature `retro` adds the module of that name, which asks whether a position can arise
//! in a game. Everything else uses only the standard library and builds with Rust 1.63.

pub mod attacks;
mod board;
mod castling;
mod coverage;
mod fen;
pub mod judge;
mod lone_king;
mod mate;
mod movegen;
mod moves;
mod piece;
mod placement;
mod placement_batch;
mod position;
#[cfg(feature = "retro")]
pub mod retro;
mod san;
mod square;
mod square_set;
mod uci;

pub use crate::board::Board;
pub use crate::castling::{Castling, CastlingRights};
pub use crate::fen::FenError;
pub use crate::lone_king::{LoneKing, LoneKingError, Mates};
pub use crate::moves::Move;
pub use crate::piece::{ByColor, Color, Piece, Role};
pub use crate::placement::PlacementError;
#[doc(hidden)]
pub use crate::placement_batch::PlacementBatch;
pub use crate::position::{Position, PositionError};
pub use crate::square::{File, ParseSquareError, Rank, Square};
pub use crate::square_set::SquareSet;
pub use crate::uci::ParseMoveError;
