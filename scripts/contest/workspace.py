"""The problems, which are the binaries of the cargo workspace."""

from __future__ import annotations

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .cli import Failure

ROOT = Path(__file__).resolve().parents[2]


def cargo(*arguments: str | Path, folder: Path = ROOT) -> str:
    """Runs cargo, with its diagnostics on standard error, and returns its standard output."""
    done = subprocess.run(
        ["cargo", *arguments], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    if done.returncode != 0:
        raise Failure(f"cargo {arguments[0]} failed")
    return done.stdout


@dataclass(frozen=True)
class Problem:
    name: str
    package: str
    description: str | None
    main: Path
    edition: str
    crates: list[str]
    """Those that it depends on, as its code names them."""

    @property
    def fixtures(self) -> Path:
        return ROOT / "fixtures" / self.name

    def build(self) -> list[str]:
        """Builds the binary in release mode, and returns the command that runs it."""
        target = ["--package", self.package, "--bin", self.name]
        log = cargo("build", "-q", "--release", "--message-format=json-render-diagnostics", *target)
        messages = map(json.loads, log.splitlines())
        return [message["executable"] for message in messages if message.get("executable")]


@cache
def packages() -> list[dict[str, Any]]:
    return list(json.loads(cargo("metadata", "--no-deps", "--format-version=1"))["packages"])


def problems() -> list[Problem]:
    return [
        Problem(
            name=target["name"],
            package=package["name"],
            description=package["description"],
            main=Path(target["src_path"]).resolve(),
            edition=target["edition"],
            crates=[
                (it["rename"] or it["name"]).replace("-", "_") for it in package["dependencies"]
            ],
        )
        for package in sorted(packages(), key=lambda package: package["name"])
        for target in package["targets"]
        if "bin" in target["kind"]
    ]


def problem(name: str) -> Problem:
    known = {problem.name: problem for problem in problems()}
    if name not in known:
        raise Failure(f"there is no problem {name!r}: choose from {', '.join(known)}")
    return known[name]
