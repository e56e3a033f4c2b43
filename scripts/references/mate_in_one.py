"""Cases of the judge's five groups, solved by trying every move and every reply."""

from __future__ import annotations

from random import Random

from .geometry import RAYS, attacks

SPANISH = dict(zip("KQRBN", "RDTAC"))
ENGLISH = dict(zip("RDTAC", "KQRBN"))
NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]
EDGE = [square for square, name in enumerate(NAMES) if name[0] in "ah" or name[1] in "18"]
GROUPS = ["R", "Q", "B", "N", "QRBN"]

Army = dict[int, str]
"""White's men: the English letter on each square."""


def is_attacked(square: int, white: Army) -> bool:
    """Officers attack both ways, so one attacks `square` if his like there would attack him."""
    for like, kinds in ("R", "RQ"), ("B", "BQ"), ("N", "N"), ("K", "K"):
        for ray in RAYS[like][square]:
            for other in ray:
                if other in white:
                    if white[other] in kinds:
                        return True
                    break
    return False


def is_mate(king: int, white: Army) -> bool:
    return is_attacked(king, white) and all(
        is_attacked(flight, {square: man for square, man in white.items() if square != flight})
        for flight in attacks("K", king, white)
    )


def solve(case: str) -> str:
    first, _, *pieces = case.split()
    king = NAMES.index(first[1:])
    white = {NAMES.index(piece[1:]): ENGLISH[piece[0]] for piece in pieces}
    mates = []
    for origin, man in white.items():
        for target in attacks(man, origin, white):
            if target in white or (man == "K" and target in attacks("K", king, white)):
                continue
            after = white.copy()
            after[target] = after.pop(origin)
            if is_mate(king, after):
                mates.append(SPANISH[man] + NAMES[target])
        if len(mates) > 1:
            return ">1\n"
    return f"{mates[0]}\n" if mates else "NO\n"


def generate(random: Random) -> str:
    group = random.choice(GROUPS)
    king = random.choice(EDGE) if random.random() < 0.5 else random.randrange(64)
    # Chance alone seldom lets the king mate, so some cases start with him in front of a line piece.
    white = battery(random, king, group) if random.random() < 0.2 else {}
    size = random.randint(2, random.choice([8, 20]))
    while len(white) < size:
        square = random.randrange(64)
        man = random.choice(group) if white else "K"
        if square != king and square not in white and not is_attacked(king, white | {square: man}):
            white[square] = man
    pieces = [SPANISH[man] + NAMES[square] for square, man in white.items()]
    random.shuffle(pieces)
    return f"R{NAMES[king]}\n{len(pieces)} {' '.join(pieces)}\n"


def battery(random: Random, king: int, group: str) -> Army:
    """The white king two squares from the black one, and a man behind him, if there is room."""
    man = random.choice(group)
    lines = [ray for ray in RAYS[man][king] if len(ray) > 2]
    if not lines:
        return {}
    line = random.choice(lines)
    return {line[1]: "K", random.choice(line[2:]): man}


def join(cases: list[str]) -> str:
    return "".join(cases)
