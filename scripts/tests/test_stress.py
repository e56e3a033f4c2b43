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

NUMBERS_ITS_ANSWERS = """
from template.reference import solve
for number, case in enumerate(sys.stdin, 1):
    print(end=f"Board #{number}: {solve(case.replace('KK', 'K'))}")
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

    def test_numbered_answers_are_numbered_anew_when_saved_outside_the_fixtures(self):
        scripts = self.copy_checkout()
        self.script("new-problem", "toy", scripts=scripts)
        program = self.python_program(NUMBERS_ITS_ANSWERS)
        done = self.script("stress", "toy", "--program", program, "--seed=2", scripts=scripts)
        self.assertRegex(done.stdout, r"^WA on case (?!1 )\d+ .*\nSaved 1 case as stress-failures")
        [saved] = self.folder.rglob("stress-2-*.out")
        self.assertEqual(saved.parent, self.folder / "stress-failures/toy")
        self.assertIn("KK", saved.with_suffix(".in").read_text())
        self.assertRegex(saved.read_text(), r"^Board #1: .*\n\Z")

    def test_a_reference_that_numbers_in_solve_blames_no_program(self):
        scripts = self.copy_checkout()
        for number in "1", "next(NUMBERS)":
            (scripts / "references/fen_attacks.py").write_text(
                "import itertools\nNUMBERS = itertools.count(1)\n"
                "generate, join = lambda random: 'case\\n', ''.join\n"
                f"def solve(case): return f'Game #{{{number}}}: {{case}}'\n"
            )
            program = 'awk \'{ print "Game #" NR ": " $0 }\''
            done = self.script("stress", "fen-attacks", "--program", program, scripts=scripts)
            self.assertIn("number them in `join_answers`", done.stderr)
            self.assertEqual(list(self.folder.rglob("stress-1-*")), [])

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
