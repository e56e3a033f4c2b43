import subprocess
import unittest

from contest import compilers

from .support import ScriptTest

SOLVER = """\
use chess_core::judge::{Error, Stream};

pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    STATEMENT
    Ok(())
}

const SIDE: usize = 8; // ranks
#[allow(dead_code)]
struct Kept;

/// Not for the judge.
#[cfg(test)]
mod tests {
    #[test]
    fn nothing_of_this_is_bundled() {
        assert_eq!(fastrand::u8(..1), 0);
    }
}
"""
PLACE = r"^bundle: crates/toy/src/solver\.rs:4: .*\n"
LET_ELSE = "let Some(_) = stream.line()? else { return Ok(()) };"


class Bundle(ScriptTest):
    def bundle(self, statement, *flags):
        scripts = self.copy_checkout()
        self.assertEqual(self.script("new-problem", "toy", scripts=scripts).stderr, "")
        solver = self.folder / "crates/toy/src/solver.rs"
        solver.write_text(SOLVER.replace("STATEMENT", statement))
        # As a checkout on Windows has them.
        for path in self.folder.rglob("*.rs"):
            path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        return self.script("bundle", "toy", *flags, scripts=scripts)

    def assert_refused(self, statement, cause):
        done = self.bundle(statement)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertRegex(done.stderr, PLACE + cause)

    def test_the_file_is_lean_and_whole(self):
        done = self.bundle(
            'let start: chess_core::Position = "7k/8/6K1/8/8/8/8/R7 w - -".parse().unwrap();'
            'let mate = start.parse_san("Ra8").unwrap();'
            "let end = start.play(mate).unwrap();"
            'stream.answer(format!("chess_core::{mate} {}", end.is_checkmate()));'
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("struct Kept;", done.stdout)
        unwanted = r"SIDE|Not for the judge|fastrand|mod retro|mod lone_king|cfg\(|```|clap"
        self.assertNotRegex(done.stdout, unwanted)
        self.assertLess(len(done.stdout.encode()), 64 * 1024)
        (self.folder / "program.rs").write_text(done.stdout, encoding="utf-8")
        subprocess.run(["rustc", "-Dwarnings", "program.rs"], cwd=self.folder, check=True)
        output = subprocess.check_output(self.folder / "program", stdin=subprocess.DEVNULL)
        self.assertEqual(output, b"chess_core::a1a8 true\n")

    @unittest.skipUnless(compilers.find_judge_rustc(None), "needs rustc 1.63")
    def test_what_is_too_new_for_the_judge_is_refused(self):
        self.assert_refused(LET_ELSE, "The cause is rustc 1.63")

    def test_without_the_judge_s_compiler_it_warns(self):
        done = self.bundle(LET_ELSE, "--judge-rustc", "missing")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn(LET_ELSE, done.stdout)
        self.assertRegex(done.stderr, "^bundle: warning: found no rustc 1.63")

    def test_a_fault_of_the_edition_is_named(self):
        ranks = "let _: Option<chess_core::Rank> = chess_core::Rank::ALL.into_iter().rev().next();"
        self.assert_refused(ranks, r"The cause is edition 2015.*solver\.rs:4 has one")

    def test_a_crate_is_named(self):
        self.assert_refused('clap::Command::new("toy");', "The cause is the crate clap")
