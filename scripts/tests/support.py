"""Runs the scripts as a user does, from a folder outside the checkout with a space in its name."""

import shlex
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

SCRIPTS = Path(__file__).resolve().parents[1]
BUILT = shutil.ignore_patterns("__pycache__", "node_modules")


class ScriptTest(unittest.TestCase):
    def setUp(self):
        scratch = TemporaryDirectory(prefix="my contest ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def script(self, name, *arguments, scripts=SCRIPTS):
        return subprocess.run(
            [sys.executable, scripts / name, *arguments],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def copy_checkout(self):
        """Makes the folder a checkout to spoil, and returns its scripts."""
        for name in "crates", "fixtures", "scripts":
            shutil.copytree(SCRIPTS.parent / name, self.folder / name, ignore=BUILT)
        for name in "Cargo.toml", "Cargo.lock":
            shutil.copy(SCRIPTS.parent / name, self.folder)
        return self.folder / "scripts"

    def shell_program(self, source):
        path = self.folder / "my program"
        path.write_text(f"#!/bin/sh\n{source}\n")
        path.chmod(0o755)
        return path

    def python_program(self, source):
        """A command that runs `source`, which may import the references."""
        header = f"import sys; sys.path.insert(0, {str(SCRIPTS)!r})\n"
        return shlex.join([sys.executable, "-c", header + source])
