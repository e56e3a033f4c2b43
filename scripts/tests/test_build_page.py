"""What build-page says before it builds. The page's own tests drive what it builds."""

import subprocess

from .support import SCRIPTS, ScriptTest


class BuildPageTest(ScriptTest):
    def build(self, *arguments):
        """With no tool on the path."""
        return subprocess.run(
            [SCRIPTS / "build-page", *arguments],
            cwd=self.folder,
            env={"PATH": str(self.folder)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def test_a_missing_tool_is_named(self):
        done = self.build("page.html")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"^build-page: Node.js .* is missing: see .*\n$")

    def test_a_file_that_cannot_be_written_is_refused_first(self):
        for file in ".", "nowhere/page.html":
            done = self.build(file)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, r"^build-page: cannot write .*\n$")

    def test_wrong_usage_gets_the_help(self):
        asked, wrong = self.build("--help"), self.build()
        self.assertEqual((asked.returncode, wrong.returncode), (0, 2))
        self.assertEqual(asked.stdout, wrong.stderr)
