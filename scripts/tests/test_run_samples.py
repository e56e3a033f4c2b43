from .support import ScriptTest


class RunSamples(ScriptTest):
    def judge(self, program, *flags, answer=b"NO\n"):
        (self.folder / "a case.inp").write_text("NO\n")
        (self.folder / "a case.cor").write_bytes(answer)
        done = self.script("run-samples", "mate-in-one", ".", "--program", program, *flags)
        self.assertEqual(done.returncode, 0 if done.stdout.startswith("AC") else 1, done.stderr)
        return done.stdout

    def test_each_verdict(self):
        for source, verdict in [
            ("cat", "AC"),
            ("cat; echo debugging >&2", "AC"),
            ("echo 'NO '", "PE"),
            ("cat; echo", "PE"),
            ("printf NO", "PE"),
            (r"printf 'NO\r\n'", "PE"),
            ("echo no", "PE"),
            ("echo N O", "WA"),
            ("cat >&2", "WA"),
            ("cat; exit 3", "RE"),
            ("kill -ABRT $$", "RE"),
        ]:
            with self.subTest(source):
                self.assertEqual(self.judge(self.shell_program(source)).split()[0], verdict)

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

    def test_finding_no_case_fails(self):
        (self.folder / "unanswered.in").write_text("NO\n")
        done = self.script("run-samples", "mate-in-one", ".", "--program", "cat")
        self.assertEqual(done.returncode, 1)
        self.assertIn("no case", done.stdout)

    def test_an_unknown_problem_is_told_in_one_line(self):
        done = self.script("run-samples", "mate-in-two")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"^run-samples: there is no problem .*mate-in-one.*\n$")
