//! Moves with the board after each, for the page to step through.

use chess_core::retro::words::{self, Letters, MoveLine, RetroPlayText};
use chess_core::retro::{Coloring, Game, LastMove, RetroPlay};
use chess_core::{Board, Move, Position, SquareSet};
use itertools::Itertools;
use serde::Serialize;

use super::men::{Men, names};
use super::standing::Standing;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Play {
    heading: Option<String>,
    start: Men,
    frames: Vec<Frame>,
    remarks: Option<String>,
    standing: Option<Standing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Frame {
    /// As the list has it, where it may stand for several moves.
    text: String,
    /// The move that the board shows.
    caption: String,
    squares: Vec<String>,
    /// Where it is not known what was uncaptured.
    open: Vec<String>,
    men: Men,
}

impl Play {
    pub fn of_game(game: &Game, letters: Letters) -> Play {
        let mut position = Position::initial();
        let frames = game.moves().iter().zip(game.san()).enumerate().map(|(ply, (&mv, san))| {
            position = position.play(mv).expect("a game has been replayed");
            let (number, san) = (ply / 2 + 1, letters.san(&san));
            let frame = |text| Frame::new(text, mv, position.board());
            match ply % 2 {
                0 => frame(format!("{number}.{san}")),
                _ => Frame { caption: format!("{number}...{san}"), ..frame(san) },
            }
        });
        Play {
            start: Men::colored(&Board::initial()),
            frames: frames.collect(),
            remarks: game.moves().is_empty().then(|| "The initial array needs none.".into()),
            ..Play::default()
        }
    }

    /// Where a line stands for several sequences, the board shows the first.
    pub fn of_last_moves(coloring: &Coloring, line: MoveLine, letters: Letters) -> Play {
        let mut board = coloring.board;
        let moves = coloring.last_moves[line.first].moves.iter().zip(line.moves);
        let frames = moves.map(|(last, text)| {
            board = last.before(&board);
            let caption = format!("Before {}", letters.last_move(last));
            Frame { caption, ..Frame::new(text, last.mv, &board) }
        });
        Play {
            heading: Some(format!("{:?}:", line.mover)),
            start: Men::colored(&coloring.board),
            frames: frames.collect(),
            standing: Some(Standing::of(line.is_proved)),
            ..Play::default()
        }
    }

    pub fn of_retroplay(coloring: &Coloring, play: &RetroPlay, letters: Letters) -> Play {
        let RetroPlayText { moves, remarks, .. } = words::retroplay(play, letters);
        let (mut board, mut open) = (coloring.board, SquareSet::EMPTY);
        let frames = play.moves.iter().zip(moves).map(|(variants, text)| {
            let (mv, disputed) = (variants[0].mv, take_back(&mut board, variants));
            open = (open - route(mv)) | disputed;
            Frame { open: names(open), ..Frame::new(text, mv, &board) }
        });
        Play {
            heading: Some(format!("{:?} to move:", play.turn)),
            start: Men::colored(&coloring.board),
            frames: frames.collect(),
            remarks: Some(remarks),
            ..Play::default()
        }
    }
}

impl Frame {
    fn new(text: String, mv: Move, board: &Board) -> Frame {
        let (squares, men) = (names(route(mv)), Men::colored(board));
        Frame { caption: text.clone(), text, squares, open: Vec::new(), men }
    }
}

fn route(mv: Move) -> SquareSet {
    SquareSet::of(mv.from()).with(mv.to())
}

/// Leaves the men that all variants of a move agree on, and returns the other squares.
fn take_back(board: &mut Board, variants: &[LastMove]) -> SquareSet {
    let boards = variants.iter().map(|last| last.before(board)).collect_vec();
    let is_disputed = |&square: &_| !boards.iter().map(|it| it.piece_at(square)).all_equal();
    let disputed: SquareSet = SquareSet::ALL.into_iter().filter(is_disputed).collect();
    *board = boards[0];
    for square in disputed {
        board.take(square);
    }
    disputed
}
