//! FEN, SAN and UCI, against cozy-chess and by round trips.

mod games;

use std::collections::HashSet;

use chess_core::ParseMoveError::{Ambiguous, Illegal, Syntax};
use chess_core::Position;
use cozy_chess::util::{display_san_move, display_uci_move, parse_uci_move};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn games_are_written_and_end_as_in_cozy_chess() {
    let (mut mates, mut stalemates) = (0, 0);
    for seed in 0..300 {
        let (mut cozy, mut before) = (cozy_chess::Board::default(), Position::initial());
        for (mv, after) in games::game(seed) {
            let theirs = parse_uci_move(&cozy, &mv.to_string()).unwrap();
            assert_eq!(mv.to_string(), display_uci_move(&cozy, theirs).to_string());
            assert_eq!(before.san(mv), display_san_move(&cozy, theirs).to_string(), "{cozy}");
            cozy.play(theirs);
            before = after;

            // Their clock stops at 100.
            if after.halfmove_clock() <= 100 {
                assert_eq!(after.to_string(), cozy.to_string());
            }
            let is_over = !cozy.generate_moves(|_| true);
            assert_eq!(after.is_checkmate(), is_over && !cozy.checkers().is_empty(), "{cozy}");
            assert_eq!(after.is_stalemate(), is_over && cozy.checkers().is_empty(), "{cozy}");
        }
        mates += usize::from(before.is_checkmate());
        stalemates += usize::from(before.is_stalemate());
    }
    assert!(mates > 5 && stalemates > 0, "{mates} mates, {stalemates} stalemates");
}

#[test]
fn what_is_written_is_read_back() {
    for (_, played) in (0..22).flat_map(games::game) {
        let read = position(&played.to_string());
        assert_eq!((read, read.to_string()), (played, played.to_string()));
        for mv in played.legal_moves() {
            assert_eq!(played.parse_san(&played.san(mv)), Ok(mv), "{played}");
            assert_eq!(played.parse_san(&mv.to_string()), Ok(mv), "{played}");
            assert_eq!(played.parse_uci(&mv.to_string()), Ok(mv), "{played}");
        }
    }
}

#[test]
fn counters_have_no_part_in_equality_and_do_not_overflow() {
    let late = position(" 4k3/8/8/8/8/8/8/4K3\tb - - 65535 65535\r\n");
    assert!(HashSet::from([late]).contains(&position("4k3/8/8/8/8/8/8/4K3 b - -")));
    assert_ne!(late, position("4k3/8/8/8/8/8/8/4K3 w - - 65535 65535"));
    let later = late.play(late.parse_san("Kd8").unwrap()).unwrap();
    assert_eq!(later.to_string(), "3k4/8/8/8/8/8/8/4K3 w - - 65535 65535");
}

const BUSY: &str = "1n2k3/P7/8/3pP3/8/2p2N2/1P6/RN2K2R w KQ d6";

#[test]
fn san_is_read_as_people_write_it() {
    for (texts, expected) in [
        (&["O-O", "0-0", " O-O+! ", "e1g1", "e1-g1", "e1h1"][..], Ok("e1g1")),
        (&["exd6", "ed6", "exd6 e.p.", "exd6ep+", "e5xd6"], Ok("e5d6")),
        (&["axb8=Q+", "axb8Q", "ab8q", "a7xb8=Q#", "a7b8q"], Ok("a7b8q")),
        (&["a8=B", "a8b"], Ok("a7a8b")),
        (&["Nbd2", "N1d2", "Nb1d2", "Nb1-d2!?", "b1d2", "b1-d2+"], Ok("b1d2")),
        (&["Nxc3", "Nc3", "b1xc3", "b1c3"], Ok("b1c3")),
        (&["bxc3", "bc3"], Ok("b2c3")),
        (&["Nd2", "a8", "a7a8"], Err(Ambiguous)),
        (&["O-O-O", "Kg1", "d6", "c3", "Bxc3", "Nxd4", "e6=Q", "a8=K"], Err(Illegal)),
        (&["e1c1", "Ke1g1", "Pb1d2", "Bb1d2", "b1xd2", "b1d2q", "1d2", "g1f3"], Err(Illegal)),
        (&["", "+", "N", "e9", "nd4", "Sd4", "e6=", "NNd4", "♘d4", "e6 e5"], Err(Syntax)),
    ] {
        for text in texts {
            let read = position(BUSY).parse_san(text).map(|mv| mv.to_string());
            assert_eq!(read, expected.map(String::from), "{text}");
        }
    }
}

#[test]
fn uci_is_read_or_refused_with_its_cause() {
    for (texts, expected) in [
        (&["e1g1", "e1h1", "E1G1\n"][..], Ok("O-O")),
        (&["a7b8n", "a7b8N"], Ok("axb8=N")),
        (&["a7a8"], Err(Ambiguous)),
        (&["e1c1", "e1a1", "e5e6q", "a7a8k", "e8e7"], Err(Illegal)),
        (&["", "0000", "e1", "e1-g1", "a7a8qq", "a7a8x", "eñe4", "e2eñ"], Err(Syntax)),
    ] {
        for text in texts {
            let read = position(BUSY).parse_uci(text).map(|mv| position(BUSY).san(mv));
            assert_eq!(read, expected.map(String::from), "{text}");
        }
    }
}

#[test]
fn a_fen_may_lack_its_last_fields_or_name_the_rooks_files() {
    for (fields, whole) in [
        ("", "w - - 0 1"),
        ("b", "b - - 0 1"),
        ("b Kq", "b Kq - 0 1"),
        ("w HAha", "w KQkq - 0 1"),
        ("w Ah d6", "w Qk d6 0 1"),
        ("b Ha - 7", "b Kq - 7 1"),
    ] {
        let placement = "r3k2r/8/8/3p4/8/8/8/R3K2R";
        let read = position(&format!("{placement} {fields}"));
        assert_eq!(read.to_string(), format!("{placement} {whole}"));
    }
}

#[test]
fn a_bad_fen_names_its_field() {
    for (fields, message) in [
        ("/8 w - -", "the board has 9 ranks, expected 8"),
        (" -", "expected w or b after the placement"),
        (" w 0 1", "expected castling rights such as KQkq, or -, after the turn"),
        (" w BG -", "expected castling rights such as KQkq, or -, after the turn"),
        (" w H -", "castling needs White's king on e1 and rook on h1"),
        (" w - 0 1", "expected an en passant square, or -, after the castling rights"),
        (" w - - 0 65536", "expected a move counter from 0 to 65535"),
        (" w - - 0 1 e4", "the FEN has more than six fields"),
        (" w - e6 0 1", "no pawn has just passed over e6"),
    ] {
        let error = format!("4k3/8/8/8/8/8/8/4K3{fields}").parse::<Position>().unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}
