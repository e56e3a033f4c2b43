//! The judges' reader gives the same lines and tokens however the bytes arrive.

use std::io::{self, Read};

use chess_core::judge;
use fastrand::Rng;

/// Hands over a few bytes at a time.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1.usize(1..6)])
    }
}

fn read_all(text: &str, seed: u64, by_token: bool) -> Vec<(u64, String)> {
    let mut pieces = Vec::new();
    let collect = |stream: &mut judge::Stream<'_>| {
        while let Some((line, text)) = if by_token { stream.token()? } else { stream.line()? } {
            pieces.push((line, String::from_utf8(text.to_vec()).unwrap()));
        }
        Ok(())
    };
    judge::pipe(collect, &mut Trickle(text.as_bytes(), Rng::with_seed(seed)), &mut io::sink())
        .unwrap();
    pieces
}

#[test]
fn lines_and_tokens_survive_any_split() {
    let parts = ["a", "b4", "ñ", "♕", "𝄞", " ", "\t", "\n", "\r", "\r\n", "\u{a0}", "\u{2003}"];
    for seed in 0..3000 {
        let mut random = Rng::with_seed(seed);
        let text: String = (0..random.u32(..16)).map(|_| random.choice(parts).unwrap()).collect();
        let plain = text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{a0}', "  ")
            .replace('\u{2003}', "   ");

        let lines: Vec<(u64, String)> = (1..).zip(plain.lines().map(String::from)).collect();
        assert_eq!(read_all(&text, seed, false), lines, "{text:?}");
        let tokens = lines.iter().flat_map(|(number, line)| {
            line.split_whitespace().map(|token| (*number, token.to_string()))
        });
        assert_eq!(read_all(&text, seed, true), tokens.collect::<Vec<_>>(), "{text:?}");
    }
}
