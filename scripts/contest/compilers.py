"""Asks rustc about a single file, and tells its errors by their place in the sources."""

from __future__ import annotations

import json
import shutil
import subprocess
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from . import syntax
from .cli import Failure
from .syntax import Code

JUDGE_VERSION = "1.63"


@dataclass(frozen=True)
class Diagnostic:
    is_error: bool
    code: str
    message: str
    tokens: list[int]
    """The index of the first token of each span that it is about, outside macros."""
    place: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def diagnose(program: Code, *flags: str, rustc: str = "rustc") -> list[Diagnostic]:
    with TemporaryDirectory() as scratch:
        Path(scratch, "program.rs").write_bytes(syntax.text(program).encode())
        done = subprocess.run(
            [rustc, "--error-format=json", *flags, "program.rs"],
            cwd=scratch,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    notes = [json.loads(line) for line in done.stderr.splitlines() if line.startswith("{")]
    if done.returncode != 0 and not any(note["level"] == "error" for note in notes):
        raise Failure(f"{rustc} failed: {done.stderr.strip()}")

    ends = list(accumulate(len(token.text.encode()) for token in program))
    diagnostics = []
    for note in notes:
        tokens, places = [], []
        for span in sorted(note["spans"], key=lambda span: not span["is_primary"]):
            is_plain = span["is_primary"] and not span["expansion"]
            while span["file_name"] != "program.rs" and span["expansion"]:
                span = span["expansion"]["span"]
            if span["file_name"] == "program.rs":
                index = min(bisect_right(ends, span["byte_start"]), len(program) - 1)
                places.append(program[index].place)
                tokens += [index] if is_plain else []
        code, place = (note["code"] or {}).get("code", ""), next(filter(None, places), "")
        label = next((span["label"] for span in note["spans"] if span["is_primary"]), None)
        message = " ".join((note["message"] + (f" ({label})" if label else "")).split())
        diagnostics.append(Diagnostic(note["level"] == "error", code, message, tokens, place))
    return diagnostics


def errors(program: Code, *flags: str, rustc: str = "rustc") -> list[Diagnostic]:
    return [note for note in diagnose(program, *flags, rustc=rustc) if note.is_error]


def find_judge_rustc(given: str | None) -> str | None:
    """The judge's version of rustc: the one given, or else Debian's or one that rustup has."""
    candidates = [given] if given else ["/usr/bin/rustc", *rustup_compilers()]
    for candidate in filter(None, map(shutil.which, candidates)):
        if output(candidate, "--version").startswith(f"rustc {JUDGE_VERSION}."):
            return str(Path(candidate).absolute())
    return None


def rustup_compilers() -> list[str]:
    home = output("rustup", "show", "home").strip() if shutil.which("rustup") else ""
    found = Path(home).glob(f"toolchains/{JUDGE_VERSION}*/bin/rustc") if home else []
    return sorted(map(str, found))


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
