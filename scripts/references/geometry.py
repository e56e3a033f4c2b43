"""How the men move, by walking over the board. A square is `8 * rank + file`."""

from __future__ import annotations

from collections.abc import Container

STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def walk(square: int, step: tuple[int, int], reach: int) -> list[int]:
    points = [(square % 8 + step[0] * n, square // 8 + step[1] * n) for n in range(1, reach + 1)]
    return [8 * rank + file for file, rank in points if 0 <= file < 8 and 0 <= rank < 8]


def rays(steps: list[tuple[int, int]], reach: int) -> list[list[list[int]]]:
    return [[walk(square, step, reach) for step in steps] for square in range(64)]


# By FEN letter and square, the rays that a man attacks along on an empty board.
RAYS = {
    "K": rays(STRAIGHT + DIAGONAL, 1),
    "Q": rays(STRAIGHT + DIAGONAL, 7),
    "R": rays(STRAIGHT, 7),
    "B": rays(DIAGONAL, 7),
    "N": rays(JUMPS, 1),
    "P": rays([(-1, 1), (1, 1)], 1),
    "p": rays([(-1, -1), (1, -1)], 1),
}
RAYS |= {letter: RAYS[letter.upper()] for letter in "kqrbn"}


def attacks(letter: str, square: int, occupied: Container[int]) -> list[int]:
    attacked = []
    for ray in RAYS[letter][square]:
        for target in ray:
            attacked.append(target)
            if target in occupied:
                break
    return attacked
