import shutil
import subprocess

from .support import SCRIPTS, ScriptTest

ROOT = SCRIPTS.parent

SOLVER = """\
use chess_core::Position;
use chess_core::judge::{Error, Stream};

pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    stream.answers.extend(format!("{}\\n", Position::initial().legal_moves().len()).bytes());
    Ok(())
}

/// Not for the judge.
#[cfg(test)]
mod tests {
    #[test]
    fn nothing_of_this_is_bundled() {
        assert_eq!(fastrand::u8(..1), 0);
    }
}
"""


class Bundle(ScriptTest):
    def copy_checkout(self):
        for name in "crates", "scripts":
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copy(ROOT / "Cargo.toml", self.folder)
        return self.folder / "scripts"

    def test_a_checkout_with_crlf_gives_the_same_lean_file(self):
        scripts = self.copy_checkout()
        for path in self.folder.rglob("*.rs"):
            path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        program = self.script("bundle", "fen-attacks").stdout
        self.assertIn("mod placement {", program)
        self.assertNotRegex(program, r"mod retro|mod lone_king|mod movegen|cfg\(|```|clap")
        self.assertEqual(self.script("bundle", "fen-attacks", scripts=scripts).stdout, program)

    def test_a_new_problem_needs_no_script_edited(self):
        scripts = self.copy_checkout()
        crate = self.folder / "crates" / "first-moves"
        shutil.copytree(self.folder / "crates" / "fen-attacks", crate)
        manifest = crate / "Cargo.toml"
        manifest.write_text(manifest.read_text().replace("fen-attacks", "first-moves"))
        (crate / "src" / "solver.rs").write_text(SOLVER)

        done = self.script("bundle", "first-moves", scripts=scripts)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotRegex(done.stdout, "Not for the judge|fastrand")
        (self.folder / "program.rs").write_text(done.stdout, encoding="utf-8")
        subprocess.run(["rustc", "-Dwarnings", "program.rs"], cwd=self.folder, check=True)
        self.assertEqual(subprocess.check_output(self.folder / "program"), b"20\n")
