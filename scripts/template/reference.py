"""Random cases and their plain solution, which share no code with the binary."""

from __future__ import annotations

import re
from random import Random


def generate(random: Random) -> str:
    """One case within the judge's limits, ending in a newline."""
    cells = random.choices("KQRBNPkqrbnp" + "." * random.randint(1, 200), k=64)
    rows = "/".join("".join(cells[start : start + 8]) for start in range(0, 64, 8))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), rows) + "\n"


def join(cases: list[str]) -> str:
    """The input that holds these cases, with any count before them or end mark after them."""
    return "".join(cases)


def solve(case: str) -> str:
    """The answer to one case, without its number, ending in a newline."""
    return f"{sum(map(str.isupper, case))} white, {sum(map(str.islower, case))} black\n"


def join_answers(answers: list[str]) -> str:
    """The output that holds these answers, with any numbers or blank lines."""
    return "".join(f"Board #{number}: {answer}" for number, answer in enumerate(answers, 1))
