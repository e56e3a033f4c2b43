"""What build-page says before it builds. The page's own tests drive what it builds."""

import os
from unittest import mock

from .support import ScriptTest


class BuildPageTest(ScriptTest):
    def test_every_missing_tool_is_named(self):
        with mock.patch.dict(os.environ, PATH=str(self.folder)):
            done = self.script("build-page", "page.html")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(
            done.stderr,
            r"^build-page: these tools are missing:\n- Rust: .*\n"
            r"- wasm-bindgen (\S+): cargo install wasm-bindgen-cli --version \1\n- Node.js .*\n$",
        )

    def test_a_file_that_cannot_be_written_is_refused_first(self):
        for file in ".", "nowhere/page.html":
            done = self.script("build-page", file)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, r"^build-page: cannot write .*\n$")
