import re
import signal
import subprocess
import sys

from contest import samples

from .support import SCRIPTS, ScriptTest

FIXTURES = SCRIPTS.parent / "fixtures"

STRICT_SOLUTION = """
from references.fen_attacks import solve
for _ in range(int(input())):
    print(end=solve(input()))
"""
WHITE_PIECES = r"(?=.*R)([2-9]|1\d|20)( [RDTAC][a-h][1-8])+"
JUDGE_FORMATS = {
    "fen-attacks": r"\d+\n((\w+/){7}\w+\n)*",
    "mate-in-one": rf"(R[a-h][1-8]\n{WHITE_PIECES}\n)+",
}


class RunSamples(ScriptTest):
    def judge(self, program, *flags, answer=b"NO\n"):
        (self.folder / "a case.inp").write_text("NO\n")
        (self.folder / "a case.cor").write_bytes(answer)
        done = self.script("run-samples", ".", "--program", program, *flags)
        self.assertEqual(done.returncode, 0 if done.stdout.startswith("AC") else 1, done.stderr)
        return done.stdout

    def test_each_verdict(self):
        for source, verdict in [
            ("cat", "AC"),
            ("cat; echo debugging >&2", "AC"),
            ("echo 'NO '", "PE"),
            ("cat; echo", "PE"),
            ("printf NO", "PE"),
            (r"printf 'NO\r\n'", "AC"),
            (r"printf 'NO\r'", "PE"),
            ("echo no", "PE"),
            ("echo N O", "WA"),
            ("cat >&2", "WA"),
            (r"printf 'N\303\223\n'", "IC"),
            (r"printf '\357\273\277NO\n'", "IC"),
            ("cat; exit 3", "RE"),
            ("kill -ABRT $$", "RE"),
        ]:
            with self.subTest(source):
                self.assertEqual(self.judge(self.shell_program(source)).split()[0], verdict)

    def test_a_right_answer_may_leave_ascii(self):
        program = self.shell_program(r"printf 'S\303\215\n'")
        self.assertRegex(self.judge(program, answer="SÍ\n".encode()), "^AC")

    def test_hidden_files_are_no_cases(self):
        for name, data in ("._a.in", b"\0\5"), ("._a.out", b"\0\7"), (".lone.in", b""):
            (self.folder / name).write_bytes(data)
        self.assertRegex(self.judge("cat"), r"^AC .*\n1 passed, 0 failed\n\Z")

    def test_ctrl_c_ends_a_script_by_that_signal(self):
        source = "from contest import cli\ndef main(): raise KeyboardInterrupt\ncli.run(main)"
        done = subprocess.run([sys.executable, "-c", source], cwd=SCRIPTS, check=False)
        self.assertEqual(done.returncode, -signal.SIGINT)

    def test_the_time_limit_stops_a_program(self):
        report = self.judge(self.shell_program("cat; sleep 600"), "--time-limit", "0.2")
        self.assertRegex(report, "^TLE")

    def test_memory_is_the_program_s_own(self):
        self.assertRegex(self.judge("cat", "--memory-limit", "6"), "^AC")
        hungry = self.python_program("held = b'x' * 2**26; print('NO')")
        self.assertRegex(self.judge(hungry, "--memory-limit", "64"), "^MLE")

    def test_answers_saved_on_windows_pass(self):
        for encoding in "ascii", "utf-8-sig", "utf-16":
            self.assertRegex(self.judge("cat", answer="NO\r\n".encode(encoding)), "^AC")

    def test_a_failure_shows_the_first_differing_line(self):
        report = self.judge(self.shell_program("cat; echo Tb1"), answer=b"NO\nTa1\nNO\n")
        self.assertIn(r"line 2: expected 'Ta1\n', got 'Tb1\n'", report)
        self.assertIn("0 passed, 1 failed", report)

    def test_flags_come_from_the_args_file(self):
        (self.folder / "a case.args").write_bytes(b"--max\r\n 2 $HOME\r\n")
        self.assertRegex(self.judge("echo", answer=b"--max 2 $HOME\n"), "^AC")

    def test_a_crash_shows_its_exception(self):
        chatty = "print('debugging\\n' * 500, file=sys.stderr); [][0]"
        self.assertIn("IndexError: list index", self.judge(self.python_program(chatty)))
        java = r"{ echo NullPointerException; yes '    at Main.f' | head -99; } >&2; exit 1"
        self.assertIn("NullPointerException", self.judge(self.shell_program(java)))

    def test_ans_files_are_answers_and_lone_inputs_are_named(self):
        for name, text in ("a.in", "1\n"), ("a.ans", "1\n"), ("a.out", "2\n"), ("lone.in", ""):
            (self.folder / name).write_text(text)
        done = self.script("run-samples", "--program", "cat", self.folder)
        self.assertIn("without an answer file: lone.in\n1 passed, 0 failed", done.stdout)

    def test_a_program_meets_only_the_judge_s_format_unless_all_is_asked_for(self):
        program = self.python_program(STRICT_SOLUTION)
        done = self.script("run-samples", "fen-attacks", "--program", program)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn("as-typed.in, full-fen.in, uva.in", done.stdout)
        done = self.script("run-samples", "fen-attacks", "--program", program, "--all")
        self.assertIn(" 3 failed", done.stdout)

    def test_exactly_the_cases_beyond_the_judge_are_listed(self):
        for problem, pattern in JUDGE_FORMATS.items():
            inputs = (answer.with_suffix(".in") for answer in (FIXTURES / problem).glob("*.out"))
            beyond = {
                it.stem for it in inputs if not re.fullmatch(pattern, it.read_bytes().decode())
            }
            self.assertEqual(samples.beyond_the_judge(FIXTURES / problem), beyond)

    def test_finding_no_case_fails(self):
        (self.folder / "unanswered.in").write_text("NO\n")
        done = self.script("run-samples", "mate-in-one", ".", "--program", "cat")
        self.assertEqual(done.returncode, 1)
        self.assertIn("no case", done.stdout)

    def test_an_unknown_problem_is_told_in_one_line(self):
        done = self.script("run-samples", "mate-in-two")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"^run-samples: there is no problem .*mate-in-one.*\n$")
