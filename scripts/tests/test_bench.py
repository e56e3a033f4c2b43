from .support import ScriptTest


class Bench(ScriptTest):
    def bench(self, against):
        return self.script("bench", "fen-attacks", "--cases=50", "--runs=1", "--against", against)

    def test_it_prints_a_row_for_each_program(self):
        source = "from references.fen_attacks import solve; input(); "
        done = self.bench(
            self.python_program(source + "print(*map(solve, sys.stdin), sep='', end='')")
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"^50 cases.*\n.*ratio.*\n.* 1\.00  .*fen-attacks\n.* MiB ")

    def test_saved_input_can_be_timed_again(self):
        self.script("bench", "fen-attacks", "--cases=50", "--runs=1", "--save=boards")
        self.assertEqual(len((self.folder / "boards").read_text().splitlines()), 51)
        self.assertEqual(self.script("bench", "fen-attacks", "--input=boards").returncode, 0)

    def test_a_wrong_or_failing_program_gets_no_time(self):
        for program, cause in ("cat", "differs"), ("false", "exit status 1"):
            done = self.bench(program)
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
            self.assertNotIn("ratio", done.stdout)
