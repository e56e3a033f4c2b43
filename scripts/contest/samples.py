"""Folders of inputs and their answers."""

from __future__ import annotations

import codecs
from pathlib import Path

from .cli import plural
from .verdicts import Judge

ANSWER_SUFFIX = {".in": ".out", ".inp": ".cor"}


def read_saved(path: Path) -> bytes:
    """The text of a file, without what Windows adds: CRLF, a byte-order mark, UTF-16."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def run_folder(judge: Judge, command: list[str], folder: Path) -> list[bool]:
    """Prints a line for each case in `folder`, and returns whether each was accepted."""
    inputs = sorted(path for path in folder.glob("*") if path.suffix in ANSWER_SUFFIX)
    accepted = []
    for source in inputs:
        answer = source.with_suffix(ANSWER_SUFFIX[source.suffix])
        if not answer.exists():
            continue
        flags = source.with_suffix(".args")
        arguments = read_saved(flags).decode(errors="replace").split() if flags.exists() else []
        result = judge.test(command + arguments, source, read_saved(answer))
        cost = f"{result.run.seconds:7.3f} s {result.run.peak_mib:7.1f} MiB"
        print(f"{result.verdict:<3} {cost}  {folder.name}/{source.name}", flush=True)
        if not result.is_accepted:
            print(f"    {result.reason}")
        accepted.append(result.is_accepted)
    if len(accepted) < len(inputs):
        print(f"    skipped {plural(len(inputs) - len(accepted), 'input')} without an answer file")
    if not accepted:
        print(f"    no case in {folder}: expected NAME.in with NAME.out, or NAME.inp with NAME.cor")
    return accepted


def summarize(folders: list[list[bool]]) -> bool:
    """Prints the total. Success is a case in every folder, and all of them accepted."""
    cases = [case for folder in folders for case in folder]
    print(f"{sum(cases)} passed, {len(cases) - sum(cases)} failed")
    return bool(cases) and all(folders) and all(cases)
