from .support import ScriptTest


class NewProblem(ScriptTest):
    """That the new problem passes every check is a step of `.ci/run`."""

    def files(self):
        found = (path for path in self.folder.rglob("*") if "__pycache__" not in path.parts)
        return {path: path.is_file() and path.read_bytes() for path in found}

    def test_it_fills_in_the_name_and_the_lock_file(self):
        scripts = self.copy_checkout()
        before = self.files()
        self.assertEqual(self.script("new-problem", "uva-10196", scripts=scripts).returncode, 0)
        made = {path: text for path, text in self.files().items() if text and path not in before}
        self.assertIn(scripts / "references/uva_10196.py", made)
        self.assertIn(b"references/uva_10196.py", made[self.folder / "crates/uva-10196/README.md"])
        self.assertNotIn(b"{{", b"".join(made.values()))
        self.assertIn('name = "uva-10196"', (self.folder / "Cargo.lock").read_text())

    def test_a_name_that_will_not_do_changes_nothing(self):
        scripts = self.copy_checkout()
        before = self.files()
        for name, cause in [
            ("10196", "start with a letter"),
            ("../up", "no name for a crate"),
            ("fen-attacks", "crates/fen-attacks exists"),
            ("geometry", "geometry.py exists"),
            ("clap", "a crate that the workspace uses"),
            ("build", "forbidden"),
        ]:
            done = self.script("new-problem", name, scripts=scripts)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(cause, done.stderr)
            self.assertEqual(self.files(), before)
