"""Rust source as tokens that remember their place, and the extent of an item among them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

TOKEN = re.compile(
    r"""
      \s+
    | //.*
    | /\*
    | [bc]?r(?P<hashes>\#*)"(?s:.*?)"(?P=hashes)
    | [bc]?"(?s:\\.|[^"\\])*"
    | b?'(?:\\.[^']*|[^'\\])'
    | (?:r\#|')?\w+
    | ::
    | .
    """,
    re.VERBOSE,
)
COMMENT_BRACKET = re.compile(r"/\*|\*/")
DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
QUALIFIERS = {"pub", "const", "async", "unsafe", "extern"}
# The others end with their first block, or with a semicolon before it.
ENDING_IN_SEMICOLON = {"const", "static", "type", "use"}
KEYWORDS = ENDING_IN_SEMICOLON | {"enum", "fn", "impl", "macro_rules", "mod", "struct", "trait"}


class Token(NamedTuple):
    text: str
    place: str = ""
    """Such as `src/solver.rs:12`; empty in generated code."""

    @property
    def is_space(self) -> bool:
        return self.text.isspace()

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("//", "/*"))


Code = list[Token]


def lex(source: str, file: str = "") -> Code:
    """Splits a text into tokens, of which white space and comments are two kinds."""
    code, start, line = [], 0, 1
    while match := TOKEN.match(source, start):
        end = comment_end(source, start) if match[0] == "/*" else match.end()
        code.append(Token(source[start:end], f"{file}:{line}" if file else ""))
        line += source.count("\n", start, end)
        start = end
    return code


def comment_end(source: str, start: int) -> int:
    depth = 0
    for bracket in COMMENT_BRACKET.finditer(source, start):
        depth += 1 if bracket[0] == "/*" else -1
        if depth == 0:
            return bracket.end()
    return len(source)


def text(code: Code) -> str:
    return "".join(token.text for token in code)


def words(code: Code, start: int = 0, step: int = 1) -> Iterator[tuple[int, str]]:
    """The tokens that the compiler heeds, with their indexes, from `start` on in one direction."""
    for index in range(start, len(code) if step > 0 else -1, step):
        if not (code[index].is_space or code[index].is_comment):
            yield index, code[index].text


def neighbour(code: Code, index: int, step: int) -> tuple[int, str]:
    return next(words(code, index + step, step), (index, ""))


def partner(code: Code, bracket: int) -> int:
    """The index of the bracket that matches this one."""
    depth = 0
    for index, word in words(code, bracket, DEPTH[code[bracket].text]):
        depth += DEPTH.get(word, 0)
        if depth == 0:
            return index
    return bracket


def keyword_after(code: Code, index: int) -> int | None:
    """The keyword of the item whose attributes or qualifiers go on after `index`, if it is one."""
    while True:
        index, word = neighbour(code, index, 1)
        following = neighbour(code, index, 1)
        if (word, following[1]) in (("#", "["), ("pub", "(")):
            index = partner(code, following[0])
        elif word in KEYWORDS and (word, following[1]) != ("const", "fn"):
            return index
        elif word not in QUALIFIERS:
            return None


def item(code: Code, keyword: int) -> range:
    """The item with this keyword, such as its `fn`, with its attributes and its comments."""
    return range(item_start(code, keyword), item_end(code, keyword))


def item_start(code: Code, keyword: int) -> int:
    start = keyword
    while True:
        index, word = neighbour(code, start, -1)
        if word in (")", "]"):
            index, word = neighbour(code, partner(code, index), -1)
        if not (word in QUALIFIERS or word == "#" or word.startswith('"')):
            break
        start = index
    for index in range(start - 1, -1, -1):
        token = code[index]
        if token.is_space:
            continue
        if not token.is_comment or token.text.startswith(("//!", "/*!")):
            break
        # A plain comment is the item's own only if it has the line right above to itself.
        is_above = text(code[index + 1 : start]).count("\n") < 2
        is_alone = index == 0 or "\n" in code[index - 1].text
        if token.text.startswith(("///", "/**")) or (is_above and is_alone):
            start = index
    return start


def item_end(code: Code, keyword: int) -> int:
    last, word = keyword, code[keyword].text
    enders = (";", "") if word in ENDING_IN_SEMICOLON else (";", "", "{")
    while word not in enders:
        last, word = neighbour(code, last, 1)
        if DEPTH.get(word) == 1:
            last = partner(code, last)
    for index, token in enumerate(code[last + 1 : last + 3], last + 1):
        if token.text.startswith("//"):
            return index + 1
        if not token.is_space or "\n" in token.text:
            break
    return last + 1


def without(code: Code, parts: Iterable[Iterable[int]]) -> Code:
    """Leaves out the tokens at these indexes, and closes the gaps."""
    dropped = {index for part in parts for index in part}
    kept: Code = []
    for is_gap, run in groupby(range(len(code)), lambda at: at in dropped or code[at].is_space):
        indexes = list(run)
        if not is_gap or dropped.isdisjoint(indexes):
            kept += (code[index] for index in indexes)
        elif kept:
            spaces = [code[index].text for index in indexes if index not in dropped]
            kept.append(gap(kept[-1].text, spaces, text(code[indexes[-1] + 1 : indexes[-1] + 2])))
    return kept


def gap(before: str, spaces: list[str], after: str) -> Token:
    breaks = [space for space in spaces if "\n" in space]
    if not breaks:
        return Token(" ")
    has_blank_line = any(space.count("\n") > 1 for space in breaks)
    is_inside = before != "{" and after not in ("}", "")
    indentation = breaks[-1].rpartition("\n")[2]
    return Token(("\n\n" if has_blank_line and is_inside else "\n") + indentation)
