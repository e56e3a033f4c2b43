"""A crate's source as a tree of modules. It relies on the layout that rustfmt gives."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

OPTIONAL = re.compile(r"^ *#\[cfg\((?:test|doc|doctest|feature = .*)\)\]\n", re.MULTILINE)
DOC_TEST = re.compile(r"^(?: *//[/!]\n)?( *//[/!]) ```.*\n(?:\1.*\n)*?\1 ```\n", re.MULTILINE)
DECLARATION = re.compile(
    r"^(?P<head>(?:(?:///.*|#\[.*\])\n)*(?:pub\S* )?mod (?P<name>\w+));\n", re.MULTILINE
)


@dataclass(frozen=True)
class Module:
    name: str
    declaration: str
    """Such as `pub mod attacks`, with its attributes."""
    source: str
    """With all of its own modules written out."""

    def render(self) -> str:
        return f"{self.declaration} {{\n{self.source}}} // mod {self.name}\n"


def without_item(source: str, line: int) -> str:
    """Leaves out the item, comments and attributes included, whose head has this line, from 0."""
    lines = source.split("\n")

    def is_head(index: int) -> bool:
        return bool(re.match(r" *(//[^!]|//$|#\[)", lines[index]))

    def indentation(index: int) -> int:
        return len(lines[index]) - len(lines[index].lstrip())

    first = start = line
    while first > 0 and is_head(first - 1):
        first -= 1
    while is_head(start):
        start += 1
    last = start
    # An item closes at its own depth, unless it is a constant whose value is on the next line.
    while not (
        lines[last].endswith((";", "}"))
        and (indentation(last) == indentation(start) or lines[start].endswith("="))
    ):
        last += 1
    return "\n".join(lines[:first] + lines[last + 1 :])


def read(path: Path) -> str:
    """A file without its tests, doc tests and the items of optional features."""
    source = DOC_TEST.sub("", path.read_text(encoding="utf-8-sig"))
    while optional := OPTIONAL.search(source):
        source = without_item(source, source.count("\n", 0, optional.start()))
    return source.rstrip() + "\n"


def declared(source: str, folder: Path) -> list[Module]:
    """The modules that `source` declares, read from `folder`."""
    return [load(match, folder) for match in DECLARATION.finditer(source)]


def load(declaration: re.Match[str], folder: Path) -> Module:
    name = declaration["name"]
    path = folder / f"{name}.rs"
    source = read(path if path.exists() else folder / name / "mod.rs")
    source = DECLARATION.sub(lambda child: load(child, folder / name).render(), source)
    return Module(name, declaration["head"], source)
