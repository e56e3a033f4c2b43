//! Boards that may hold anything: their text, their attacks and the mates of a lone king.
//! Each fast routine is compared with a plain one.

use chess_core::{
    Board, Color, LoneKing, LoneKingError, Mates, Move, Piece, PlacementBatch, Role, Square,
    SquareSet, attacks,
};
use fastrand::Rng;

fn random_square(random: &mut Rng) -> Square {
    SquareSet::ALL.into_iter().nth(random.usize(..64)).unwrap()
}

fn random_board(random: &mut Rng) -> Board {
    let mut board = Board::EMPTY;
    let most = 1 << random.u32(..9);
    for _ in 0..random.u32(..=most) {
        board.put(random_square(random), random.choice(Piece::ALL).unwrap());
    }
    board
}

fn read_batch(batch: &mut PlacementBatch, text: &[u8]) -> Option<Vec<Board>> {
    let boards: Option<Vec<Board>> = batch.read(text).map(Iterator::collect);
    let free = |board: &Board| (!(board.occupied() | board.attacked())).len() as u64;
    let counts = boards.as_ref().map(|boards| boards.iter().map(free).collect());
    assert_eq!(batch.count_free_squares(text), counts);
    boards
}

#[test]
fn a_placement_is_read_as_it_is_written() {
    let initial = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    assert_eq!(Board::initial().to_string(), initial);
    assert_eq!(format!("{initial}/").parse(), Ok(Board::initial()));

    let (mut random, mut batch) = (Rng::with_seed(1), PlacementBatch::default());
    for _ in 0..200 {
        let boards: Vec<Board> = (0..random.u32(..50)).map(|_| random_board(&mut random)).collect();
        for &board in &boards {
            assert_eq!(board.to_string().parse(), Ok(board));
        }
        let text: String = boards.iter().map(|board| format!("{board}\n")).collect();
        assert_eq!(read_batch(&mut batch, text.as_bytes()), Some(boards));
    }
}

#[test]
fn a_batch_takes_exactly_the_lines_that_parse() {
    let (mut random, mut batch) = (Rng::with_seed(2), PlacementBatch::default());
    let mut taken = 0;
    for _ in 0..30_000 {
        let lines = (0..random.u32(1..4)).map(|_| format!("{}\n", random_board(&mut random)));
        let mut text = lines.collect::<String>().into_bytes();
        for _ in 0..random.u32(1..4) {
            let (at, other) = (random.usize(..text.len()), random.usize(..text.len()));
            match random.u8(..5) {
                0 => text[at] = random.u8(..),
                1 => text.insert(at, text[other]),
                2 => drop(text.remove(at)),
                _ => text.swap(at, other),
            }
        }
        let plain: Option<Vec<Board>> = String::from_utf8_lossy(&text)
            .split_inclusive('\n')
            .map(|line| line.strip_suffix('\n').filter(|it| !it.ends_with('/'))?.parse().ok())
            .collect();
        taken += usize::from(plain.is_some());
        assert_eq!(read_batch(&mut batch, &text), plain, "{}", text.escape_ascii());
    }
    assert!(taken > 500);
}

#[test]
fn no_bytes_make_a_reader_panic() {
    let (mut random, mut batch) = (Rng::with_seed(3), PlacementBatch::default());
    let all: Vec<u8> = (0..=255).collect();
    for alphabet in [&all[..], b"8", b"/", b"\n", b"8/\n", b"8888p/"] {
        for length in [1, 2, 15, 71, 1000, PlacementBatch::CAPACITY, 20_000] {
            let text: Vec<u8> = (0..length).map(|_| *random.choice(alphabet).unwrap()).collect();
            assert_eq!(read_batch(&mut batch, &text), None);
            assert!(String::from_utf8_lossy(&text).parse::<Board>().is_err());
        }
    }
    let parses = |name: &str| name.parse::<Square>().is_ok();
    let pairs = all.iter().flat_map(|&a| all.iter().map(move |&b| [a, b]));
    assert_eq!(pairs.filter(|pair| parses(&String::from_utf8_lossy(pair))).count(), 64);
}

fn walk(from: Square, steps: &[(i8, i8)], occupied: SquareSet) -> SquareSet {
    let mut reached = SquareSet::EMPTY;
    for &(files, ranks) in steps {
        let mut next = from.offset(files, ranks);
        while let Some(square) = next {
            reached = reached.with(square);
            next = square.offset(files, ranks).filter(|_| !occupied.contains(square));
        }
    }
    reached
}

#[test]
fn sliding_attacks_are_those_of_a_walk() {
    let (straight, diagonal) =
        ([(1, 0), (-1, 0), (0, 1), (0, -1)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]);
    let mut random = Rng::with_seed(4);
    for _ in 0..1000 {
        let occupied = random_board(&mut random).occupied();
        for from in SquareSet::ALL {
            assert_eq!(attacks::rook(from, occupied), walk(from, &straight, occupied));
            assert_eq!(attacks::bishop(from, occupied), walk(from, &diagonal, occupied));
        }
    }
    for from in SquareSet::ALL {
        for to in SquareSet::ALL {
            let rays = straight
                .iter()
                .chain(&diagonal)
                .map(|&step| walk(from, &[step], SquareSet::of(to)));
            let ray = rays.into_iter().find(|ray| ray.contains(to)).unwrap_or_default();
            assert_eq!(attacks::between(from, to), ray.without(to));
        }
    }
}

#[test]
fn attacked_squares_are_those_with_an_attacker() {
    let mut random = Rng::with_seed(5);
    for _ in 0..5000 {
        let board = random_board(&mut random);
        let has_attacker =
            |&square: &Square| Color::ALL.iter().any(|&by| !board.attackers(square, by).is_empty());
        assert_eq!(
            board.attacked(),
            SquareSet::ALL.into_iter().filter(has_attacker).collect(),
            "{board}"
        );
    }
}

/// Plays every white move and every reply of the black king.
fn plain_mates(board: &Board, king: Square) -> Mates {
    let moved = |mut board: Board, from: Square, to: Square| {
        let piece = board.take(from).unwrap();
        board.put(to, piece);
        board
    };
    let is_safe = |board: Board, color: Color| board.checkers(color).is_empty();
    let mut mates = Vec::new();
    for (from, piece) in board.men_on(board.by_color(Color::White)) {
        for to in attacks::of(piece, from, board.occupied()) - board.occupied() {
            let after = moved(*board, from, to);
            let escapes = |flight| is_safe(moved(after, king, flight), Color::Black);
            if is_safe(after, Color::White)
                && !is_safe(after, Color::Black)
                && !attacks::king(king).into_iter().any(escapes)
            {
                mates.push(Move::Normal { role: piece.role(), from, to, captured: None });
            }
        }
    }
    match mates[..] {
        [] => Mates::None,
        [mate] => Mates::Only(mate),
        _ => Mates::Several,
    }
}

#[test]
fn a_lone_king_is_mated_as_a_plain_search_finds() {
    let mut random = Rng::with_seed(6);
    let mut lone_mates = [0; 6];
    for _ in 0..40_000 {
        let mut board = Board::EMPTY;
        let king = random_square(&mut random);
        board.put(king, Piece::BlackKing);
        // The white king stands close, or else is missing.
        let near = king.offset(random.i8(-1..=1) * 2, random.i8(-1..=1) * 2);
        let roles = [(); 2].map(|()| random.choice(Role::OFFICERS).unwrap());
        let most = 8 << random.u32(..4);
        let officers =
            (0..random.u32(..most)).map(|_| (random_square(&mut random), roles[random.usize(..2)]));
        for (square, role) in near.map(|square| (square, Role::King)).into_iter().chain(officers) {
            let mut larger = board;
            if larger.put(square, role.of(Color::White)).is_none()
                && larger.checkers(Color::Black).is_empty()
            {
                board = larger;
            }
        }
        let mates = LoneKing::new(&board).unwrap().mates();
        assert_eq!(mates, plain_mates(&board, king), "{board}");
        if let Mates::Only(mate) = mates {
            lone_mates[mate.role() as usize] += 1;
        }
    }
    assert!(lone_mates[1..].iter().all(|&count| count > 20), "{lone_mates:?}");
}

#[test]
fn what_is_no_lone_king_is_refused() {
    let square = |name: &str| name.parse().unwrap();
    for (placement, error) in [
        ("8/8/8/8/8/8/8/K7", LoneKingError::NotAlone),
        ("kn6/8/8/8/8/8/8/K7", LoneKingError::NotAlone),
        ("k7/8/8/8/8/8/P7/K7", LoneKingError::Pawn(square("a2"))),
        ("k7/8/8/8/8/8/8/K6K", LoneKingError::WhiteKings),
        ("k7/8/8/8/8/8/8/K6B", LoneKingError::Check(square("h1"))),
    ] {
        assert_eq!(LoneKing::new(&placement.parse().unwrap()).unwrap_err(), error);
    }
}
