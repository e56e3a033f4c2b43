"""Boards with any men on them, and how many of their squares are neither occupied nor attacked."""

from __future__ import annotations

import re
from random import Random

from .geometry import attacks

ARMY = "KQRRBBNNPPPPPPPP"


def generate(random: Random) -> str:
    # Mostly sparse boards, on which no other man hides a wrong attack.
    men = random.randint(0, random.choice([8, 8, 16, 32, 32, 64]))
    cells = ["."] * 64
    for square in random.sample(range(64), men):
        cells[square] = random.choice(ARMY + ARMY.lower())
    rows = "/".join("".join(cells[start : start + 8]) for start in range(0, 64, 8))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), rows) + "\n"


def join(cases: list[str]) -> str:
    return f"{len(cases)}\n" + "".join(cases)


def solve(case: str) -> str:
    rows = re.sub(r"\d", lambda digit: "." * int(digit[0]), case.strip()).split("/")
    board = {square: man for square, man in enumerate("".join(reversed(rows))) if man != "."}
    covered = set(board)
    for square, man in board.items():
        covered.update(attacks(man, square, board))
    return f"{64 - len(covered)}\n"
