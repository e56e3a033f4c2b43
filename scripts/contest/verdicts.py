"""Judges one run of a program. Outputs are compared as Jutge does; the limits are ours."""

from __future__ import annotations

import argparse
import os
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from . import cli, process

TIME_LIMIT = 20
MEMORY_LIMIT = 1024


@dataclass(frozen=True)
class Judgement:
    verdict: str
    reason: str
    run: process.Run

    @property
    def is_accepted(self) -> bool:
        return self.verdict == "AC"


@dataclass(frozen=True)
class Judge:
    time_limit: float
    memory_limit: float
    scratch: Path

    def test(self, command: list[str], source: Path, expected: bytes) -> Judgement:
        run = process.measure(command, source, self.scratch, self.time_limit)
        if run.peak_mib > self.memory_limit:
            return Judgement("MLE", f"over {self.memory_limit:g} MiB", run)
        if run.seconds >= self.time_limit:
            return Judgement("TLE", f"over {self.time_limit:g} s", run)
        if run.status != 0:
            return Judgement("RE", run.ending(), run)
        with run.output.open("rb") as file:
            # An output far longer than the answer is wrong, and need not fit in memory.
            output = file.read(4 * len(expected) + process.MIB).replace(b"\r\n", b"\n")
            is_whole = not file.read(1)
        if output == expected:
            return Judgement("AC", "", run)
        is_alike = is_whole and output.lower().split() == expected.lower().split()
        wrong = "WA" if output.isascii() else "IC"
        return Judgement("PE" if is_alike else wrong, first_difference(expected, output), run)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--program",
        type=cli.command,
        metavar="COMMAND",
        help="test this program or command instead of the problem's binary",
    )
    parser.add_argument(
        "--time-limit",
        type=cli.limit,
        default=TIME_LIMIT,
        metavar="SECONDS",
        help="wall-clock time for one run (default: %(default)s, which is more than Jutge gives)",
    )
    parser.add_argument(
        "--memory-limit",
        type=cli.limit,
        default=MEMORY_LIMIT,
        metavar="MIB",
        help="peak resident memory of one run (default: %(default)s)",
    )


def first_difference(expected: bytes, output: bytes) -> str:
    pairs = zip_longest(expected.splitlines(True), output.splitlines(True), fillvalue=b"")
    number, (wanted, got) = next(pair for pair in enumerate(pairs, 1) if pair[1][0] != pair[1][1])
    # Of a long line, show the part that differs.
    start = max(0, len(os.path.commonprefix([wanted, got])) - 40)

    def show(line: bytes) -> str:
        if not line:
            return "the end of the output"
        part = repr(line[start : start + 80].decode(errors="replace"))
        return ("..." if start else "") + part + ("..." if len(line) > start + 80 else "")

    return f"line {number}: expected {show(wanted)}, got {show(got)}"
