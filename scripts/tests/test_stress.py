from collections import Counter
from random import Random

from references import fen_attacks, mate_in_one

from .support import SCRIPTS, ScriptTest

FIXTURES = SCRIPTS.parent / "fixtures"

FORGETS_THE_KING = """
from references.mate_in_one import solve
lines = sys.stdin.readlines()
for king, men in zip(lines[::2], lines[1::2]):
    answer = solve(king + men)
    print(end="NO\\n" if answer[0] == "R" else answer)
"""

CRASHES_AT_THE_THIRD = """
from references.fen_attacks import solve
for index, case in enumerate(sys.stdin.readlines()[1:]):
    assert index < 2
    print(end=solve(case))
"""


class Stress(ScriptTest):
    def stress(self, problem, source):
        done = self.script("stress", problem, "--program", self.python_program(source), "--save=.")
        self.assertEqual(done.returncode, 1, done.stderr)
        [saved] = self.folder.glob("*.in")
        # What was saved is a fixture that the real binary passes.
        self.assertIn("1 passed, 0 failed", self.script("run-samples", problem, ".").stdout)
        return done.stdout, saved.with_suffix(".out").read_text()

    def test_a_rare_wrong_answer_is_saved_as_one_case(self):
        report, answer = self.stress("mate-in-one", FORGETS_THE_KING)
        self.assertRegex(report, "^WA on case")
        self.assertRegex(answer, r"^R[a-h][1-8]\n\Z")

    def test_a_failure_that_needs_earlier_cases_keeps_them(self):
        report, answers = self.stress("fen-attacks", CRASHES_AT_THE_THIRD)
        self.assertRegex(report, "^RE on case 3 ")
        self.assertEqual(len(answers.split()), 3)

    def test_the_references_give_the_samples_answers(self):
        boards = (FIXTURES / "fen-attacks/sample.in").read_text().splitlines()[1:]
        answers = "".join(map(fen_attacks.solve, boards))
        self.assertEqual(answers, (FIXTURES / "fen-attacks/sample.out").read_text())
        lines = (FIXTURES / "mate-in-one/sample-spanish.in").read_text().splitlines(True)
        answers = "".join(mate_in_one.solve(a + b) for a, b in zip(lines[::2], lines[1::2]))
        self.assertEqual(answers, (FIXTURES / "mate-in-one/sample-spanish.out").read_text())

    def test_mate_cases_cover_every_group_size_and_answer(self):
        random = Random(1)
        cases = [mate_in_one.generate(random) for _ in range(3000)]
        armies = [case.split()[2:] for case in cases]
        groups = {"".join(sorted({piece[0] for piece in army})) for army in armies}
        self.assertLessEqual({"RT", "DR", "AR", "CR", "ACDRT"}, groups)
        self.assertEqual(set(map(len, armies)), set(range(2, 21)))
        answers = Counter(mate_in_one.solve(case)[0] for case in cases)
        for kind in "N>RDTAC":
            self.assertGreaterEqual(answers[kind], 5, answers)
