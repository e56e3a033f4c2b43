"""For each problem, a generator of cases and a plain solver that shares nothing with the binary.

The module of the problem `some-name` is `some_name.py`. It has the functions of `Reference`. Where
the output is more than the answers in a row, as when they are numbered, it also has
`join_answers(answers: list[str]) -> str`.
"""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Protocol, cast

from contest.cli import Failure


class Reference(Protocol):
    def generate(self, random: Random) -> str:
        """One case within the judge's limits, ending in a newline."""

    def join(self, cases: list[str]) -> str:
        """The input that holds these cases."""

    def solve(self, case: str) -> str:
        """The answer to one case, without its number, ending in a newline."""


def module_name(problem: str) -> str:
    return problem.replace("-", "_")


def output(reference: Reference, answers: list[str]) -> str:
    """The output that holds these answers."""
    return str(getattr(reference, "join_answers", "".join)(answers))


def load(problem: str) -> Reference:
    module = module_name(problem)
    if not find_spec(f"{__name__}.{module}"):
        raise Failure(f"{problem} has no generator: there is no scripts/references/{module}.py")
    return cast(Reference, import_module(f"{__name__}.{module}"))
