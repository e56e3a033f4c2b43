//! Moves with the board after each, for the page to step through.

use chess_core::retro::words::{self, Letters, MoveLine, RetroPlayText};
use chess_core::retro::{Coloring, Game, LastMove, Part, RetroPlay};
use chess_core::{Board, Color, Move, Position, SquareSet};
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
        Play {
            start: Men::colored(&Board::initial()),
            frames: forwards(Position::initial(), game.moves(), 0, letters),
            remarks: game.moves().is_empty().then(|| "The initial array needs none.".into()),
            ..Play::default()
        }
    }

    /// One for each key, or each solution of a helpmate. In a retractor they begin with the retraction.
    pub fn of_mates(coloring: &Coloring, letters: Letters) -> impl Iterator<Item = Play> {
        let retractions = coloring.last_moves.iter();
        let retractions = retractions.filter_map(|it| Some((&it.moves[..], it.mate.as_ref()?)));
        let mates = coloring.mates.iter().map(|mate| (&[][..], mate)).chain(retractions);
        mates.flat_map(move |(retracted, mate)| {
            let lines = mate.parts.iter().flat_map(lines).unique_by(|it| it.1.clone());
            lines.map(move |(position, line, first_ply)| {
                let mut play = Play::of_retraction(&coloring.board, retracted, letters);
                let mut frames = forwards(position, &line, first_ply, letters);
                frames[0].text.insert_str(0, if retracted.is_empty() { "" } else { "& " });
                play.frames.extend(frames);
                play
            })
        })
    }

    /// The moves come newest first.
    pub fn of_retraction(board: &Board, moves: &[LastMove], letters: Letters) -> Play {
        let (start, mut board) = (Men::colored(board), *board);
        let frames = moves.iter().enumerate().map(|(at, last)| {
            board = last.before(&board);
            let text = letters.last_move(last);
            let caption = format!("Before {text}");
            let text = words::numbered(at, last.mover, &text, at == 0);
            Frame { caption, ..Frame::new(text, last.mv, &board) }
        });
        Play { start, frames: frames.collect(), ..Play::default() }
    }

    /// Where a line stands for several sequences, the board shows the first.
    pub fn of_last_moves(coloring: &Coloring, line: MoveLine, letters: Letters) -> Play {
        let mut play =
            Play::of_retraction(&coloring.board, &coloring.last_moves[line.first].moves, letters);
        play.frames.iter_mut().zip(line.moves).for_each(|(frame, text)| frame.text = text);
        let (heading, standing) = (format!("{:?}:", line.mover), Standing::of(line.is_proved));
        Play { heading: Some(heading), standing: Some(standing), ..play }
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

/// Each with its position, and with 1 if it begins with the second move of a numbered pair. In a
/// helpmate the side that is mated has the number.
fn lines(part: &Part) -> Vec<(Position, Vec<Move>, usize)> {
    let is_black = part.position.turn() == Color::Black;
    match &part.solutions[..] {
        [] => part.keys.iter().map(|&key| (part.position, vec![key], is_black.into())).collect(),
        all => all.iter().map(|line| (part.position, line.clone(), line.len() % 2)).collect(),
    }
}

fn forwards(
    mut position: Position,
    moves: &[Move],
    first_ply: usize,
    letters: Letters,
) -> Vec<Frame> {
    let frame = |(&mv, ply): (&Move, usize)| {
        let (number, san) = (ply / 2 + 1, letters.san(&position.san(mv)));
        position = position.play(mv).expect("the engine has played these moves");
        let caption = format!("{number}{}{san}", if ply % 2 == 0 { "." } else { "..." });
        let text = if ply % 2 == 0 || ply == first_ply { caption.clone() } else { san };
        Frame { caption, ..Frame::new(text, mv, position.board()) }
    };
    moves.iter().zip(first_ply..).map(frame).collect()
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
