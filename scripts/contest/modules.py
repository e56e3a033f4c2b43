"""A crate's source as a tree of modules, without what only its tests and features need."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import syntax
from .syntax import Code, lex, neighbour, words
from .workspace import ROOT

OPTIONAL = re.compile(r'#\[cfg\((test|doc|doctest|feature=".*")\)\]')


@dataclass(frozen=True)
class Module:
    name: str
    declaration: Code
    """Such as `pub mod attacks`, with its attributes."""
    body: Code
    """With all of its own modules written out."""

    @cached_property
    def imports(self) -> set[str]:
        """What it names at the root of its crate."""
        return names_after(self.body, "crate")

    def render(self) -> Code:
        return self.declaration + lex(" {\n") + self.body + lex(f"}} // mod {self.name}\n")


def read(path: Path) -> Code:
    """A file without its tests, doc tests and the items of optional features."""
    source = path.read_text(encoding="utf-8-sig", errors="replace").rstrip() + "\n"
    code = lex(source, path.relative_to(ROOT).as_posix())
    return syntax.without(code, [*optional_items(code), doc_tests(code)])


def optional_items(code: Code) -> Iterator[range]:
    for index, word in words(code):
        bracket, following = neighbour(code, index, 1)
        if (word, following) == ("#", "["):
            end = syntax.partner(code, bracket)
            attribute = "".join(word for _, word in words(code[index : end + 1]))
            if OPTIONAL.fullmatch(attribute) and (keyword := syntax.keyword_after(code, end)):
                yield syntax.item(code, keyword)


def doc_tests(code: Code) -> Iterator[int]:
    is_inside = False
    for index, token in enumerate(code):
        if not token.text.startswith(("///", "//!")):
            continue
        is_fence = token.text[3:].lstrip().startswith("```")
        if is_fence and not is_inside and code[index - 2].text in ("///", "//!"):
            yield index - 2
        if is_fence or is_inside:
            yield index
        is_inside ^= is_fence


def top_level(code: Code, keyword: str) -> Iterator[int]:
    """The indexes at which `keyword` stands outside all brackets."""
    depth = 0
    for index, word in words(code):
        depth += syntax.DEPTH.get(word, 0)
        if word == keyword and depth == 0:
            yield index


def declarations(code: Code, folder: Path) -> Iterator[tuple[range, Module]]:
    """Each `mod NAME;` up to its semicolon, and that module as read from `folder`."""
    for keyword in top_level(code, "mod"):
        index, name = neighbour(code, keyword, 1)
        end, word = neighbour(code, index, 1)
        if word == ";":
            start, stem = syntax.item_start(code, keyword), name.removeprefix("r#")
            path = folder / stem / "mod.rs"
            body = read(path if path.exists() else folder / f"{stem}.rs")
            for part, child in reversed(list(declarations(body, folder / stem))):
                body[part.start : part.stop] = child.render()
            yield range(start, end + 1), Module(name, code[start:end], body)


def declared(root: Path) -> list[Module]:
    """The modules of the crate whose root is this file."""
    return [module for _, module in declarations(read(root), root.parent)]


def names_after(code: Code, root: str) -> set[str]:
    """What the code takes from `root`: the name in `root::name`, and all in `root::{...}`."""
    names = set()
    for index, word in words(code):
        if word == root and (colons := neighbour(code, index, 1))[1] == "::":
            first, following = neighbour(code, colons[0], 1)
            last = syntax.partner(code, first) if following == "{" else first
            names |= {name for _, name in words(code[first : last + 1]) if name.isidentifier()}
    return names
