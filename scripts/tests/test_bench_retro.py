import json

from .support import ScriptTest

LEGAL, ILLEGAL = "k7/8/2K5/8/8/8/8/8 b", "k7/8/2K5/8/8/8/8/8 w"


class BenchRetro(ScriptTest):
    def bench(self, table, *arguments):
        (self.folder / "table").write_text(table, encoding="utf-8")
        return self.script("bench-retro", "table", *arguments)

    def build_that_says(self, **answer):
        line = json.dumps({"colorings": [], "steps": 1024, **answer})
        return self.python_program(f"for _ in sys.stdin: print({line!r})")

    def test_two_runs_count_the_same_steps(self):
        table = f"\ufeff# Buchanan\r\n{LEGAL}\r\n\r\n{ILLEGAL}\r\n"
        first, second = self.bench(table, "--rows"), self.bench(table, "--rows")
        self.assertEqual((first.returncode, first.stdout), (0, second.stdout), first.stderr)
        self.assertRegex(first.stdout, r"^\d+\tlegal\t.* b\n\d+\tillegal\t.* w\n")
        self.assertRegex(first.stdout, r"\ntable +2 +2 +1 +1 +[\d,]+\n$")

    def test_seeds_and_flipped_colors_multiply_the_rows(self):
        done = self.bench("4k2r/8/8/8/3pP3/8/8/R3K3 b Qk e3\n", "--seeds=2", "--flip", "--rows")
        self.assertIn("--seed=1\tr3k3/8/8/3Pp3/8/8/8/4K2R w Kq e6\n", done.stdout)
        self.assertRegex(done.stdout, r"\ntable +4 +4 +4 +0 ")

    def test_a_verdict_against_the_table_fails(self):
        done = self.bench(f"line\texpect\n{LEGAL}\tlegal\n{ILLEGAL}\tlegal\n")
        self.assertEqual((done.returncode, done.stdout.count("CONTRADICTED")), (1, 1))

    def test_it_names_the_rows_on_which_two_builds_differ(self):
        slow = self.build_that_says(verdict="open", cuts=["time"])
        done = self.bench(f"{LEGAL}\n", "--against", slow)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("legal; the other build: undecided, out of steps", done.stdout)
        self.assertRegex(done.stdout, r"\ntable +1 +0 +-\n$")

        unsound = self.bench(f"{LEGAL}\n", "--against", self.build_that_says(verdict="none"))
        self.assertEqual((unsound.returncode, unsound.stdout.count("CONTRADICTED")), (1, 1))

    def test_a_bad_line_gets_no_score(self):
        done = self.bench(f"{LEGAL}\n8/8/8\n")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("line 2", done.stderr)
