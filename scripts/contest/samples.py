"""Folders of inputs and their answers."""

from __future__ import annotations

import codecs
import textwrap
from pathlib import Path

from .cli import plural
from .verdicts import Judge

# Where there is a NAME.ans or NAME.cor, a NAME.out beside it is what some program printed.
ANSWER_SUFFIXES = {".in": [".ans", ".out"], ".inp": [".cor", ".ans"]}
BEYOND_THE_JUDGE = "beyond-the-judge.txt"


def read_saved(path: Path) -> bytes:
    """The text of a file, without what Windows adds: CRLF, a byte-order mark, UTF-16."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def answer_file(source: Path) -> Path | None:
    answers = map(source.with_suffix, ANSWER_SUFFIXES[source.suffix])
    return next(filter(Path.is_file, answers), None)


def beyond_the_judge(folder: Path) -> set[str]:
    """The cases that are listed, one at the start of each line, as not in the judge's format."""
    path = folder / BEYOND_THE_JUDGE
    lines = read_saved(path).decode(errors="replace").splitlines() if path.exists() else []
    return {line.split()[0] for line in lines if line.strip()}


def report_skipped(inputs: list[Path], why: str) -> None:
    if inputs:
        text = (
            f"skipped {plural(len(inputs), 'input')} {why}: {', '.join(it.name for it in inputs)}"
        )
        lines = textwrap.wrap(text, 96, break_on_hyphens=False, break_long_words=False)
        print(textwrap.indent("\n".join(lines), "    "))


def run_folder(
    judge: Judge, command: list[str], folder: Path, only_for_judge: bool = False
) -> list[bool]:
    """Prints a line for each case in `folder`, and returns whether each was accepted."""
    # An archive from macOS has a hidden `._a.in` beside each `a.in`.
    visible = folder.glob("[!.]*")
    inputs = sorted(it for it in visible if it.suffix in ANSWER_SUFFIXES and it.is_file())
    left_out = beyond_the_judge(folder) if only_for_judge else set()
    accepted = []
    for source in inputs:
        if source.stem in left_out or not (answer := answer_file(source)):
            continue
        flags = source.with_suffix(".args")
        arguments = read_saved(flags).decode(errors="replace").split() if flags.exists() else []
        result = judge.test(command + arguments, source, read_saved(answer))
        cost = f"{result.run.seconds:7.3f} s {result.run.peak_mib:7.1f} MiB"
        print(f"{result.verdict:<3} {cost}  {folder.name}/{source.name}", flush=True)
        if not result.is_accepted:
            print(f"    {result.reason}")
        accepted.append(result.is_accepted)
    report_skipped([it for it in inputs if not answer_file(it)], "without an answer file")
    beyond = [it for it in inputs if it.stem in left_out]
    report_skipped(beyond, "beyond the judge's format (see --all)")
    if not accepted:
        pairs = "NAME.in with NAME.ans or NAME.out, or NAME.inp with NAME.cor"
        print(f"    no case in {folder}: expected {pairs}")
    return accepted


def summarize(folders: list[list[bool]]) -> bool:
    """Prints the total. Success is a case in every folder, and all of them accepted."""
    cases = [case for folder in folders for case in folder]
    print(f"{sum(cases)} passed, {len(cases) - sum(cases)} failed")
    return bool(cases) and all(folders) and all(cases)
