"""A crate's source as a tree of modules. It relies on the layout that rustfmt gives."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

# An item's comments and attributes, then its first line, and the rest down to where it closes.
ITEM = re.compile(
    r"""^(?P<head>(?:(?P<indent>[ ]*)(?:///.*|\#\[.*\])\n)+)
        (?P=indent)(?:.*[;,}]\n|.*\n(?:.*\n)*?(?P=indent)[)\]}]+[;,]?\n)""",
    re.MULTILINE | re.VERBOSE,
)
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


def read(path: Path) -> str:
    """A file without its tests, doc tests and the items of optional features."""
    source = DOC_TEST.sub("", path.read_text(encoding="utf-8-sig"))
    while optional := OPTIONAL.search(source):
        # The attribute may follow comments and other attributes of the same item.
        head = re.search(r"(?:^ *(?:///.*|#\[.*\])\n)*\Z", source[: optional.start()], re.MULTILINE)
        item = ITEM.match(source, optional.start())
        assert head and item, f"{path} is not laid out as rustfmt does it"
        source = source[: head.start()] + source[item.end() :]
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
