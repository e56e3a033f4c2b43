"""Runs a program on a file, and measures its time and peak memory.

Linux counts the memory of the process that forked a program into the program's peak, and Python
is several times larger than the programs to be measured. So there a small shell forks the program
and exits, and this process adopts the orphan.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
import re
import signal
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

MIB = 1024 * 1024
IS_LINUX = sys.platform == "linux"
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
PR_SET_CHILD_SUBREAPER = 36
ERROR_LINES = 8

# The program starts when the shell's input is closed. The limit keeps it from filling the disk.
LAUNCH = """
input=$1 output=$2 errors=$3
shift 3
exec 3<&0
ulimit -f 2097152
{ read -r _ <&3; exec "$@" <"$input" >"$output" 2>"$errors" 3<&-; }"""


@dataclass(frozen=True)
class Run:
    status: int
    """The exit status, or the negated number of the signal that ended the program."""
    seconds: float
    cpu_seconds: float
    peak_mib: float
    output: Path
    errors: Path

    def ending(self) -> str:
        """How the program ended, and below that the end of its standard error."""
        how = f"exit status {self.status}" if self.status >= 0 else signal.strsignal(-self.status)
        with self.errors.open("rb") as errors:
            errors.seek(max(0, self.errors.stat().st_size - MIB))
            text = errors.read().decode(errors="replace")
        # Java and Node print the exception first, and the frames would push it out of sight.
        text = re.sub(r"(?m)^([ \t]+at .*\n)(?:[ \t]+at .*\n)+", r"\1", text)
        lines = [line for line in text.splitlines() if line.strip()][-ERROR_LINES:]
        shown = [line if len(line) < 200 else f"{line[:95]} ... {line[-95:]}" for line in lines]
        return "\n    | ".join([f"{how}", *shown])


def measure(command: list[str], source: Path, scratch: Path, time_limit: float) -> Run:
    """Runs `command` on `source`. Its output stays in `scratch` until the next run there."""
    output, errors = scratch / "output", scratch / "errors"
    source.open("rb").close()  # Fail here, where the cause can be named.
    if IS_LINUX and ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise OSError("cannot adopt the program in order to measure it")
    script = LAUNCH + (" & echo $!" if IS_LINUX else "")
    shell = subprocess.Popen(
        ["sh", "-c", script, "sh", source, output, errors, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
    assert shell.stdin and shell.stdout

    def kill() -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(shell.pid, signal.SIGKILL)

    timer = threading.Timer(min(time_limit, threading.TIMEOUT_MAX), kill)
    with shell:
        try:
            program = shell.pid
            if IS_LINUX:
                program = int(shell.stdout.readline())
                shell.wait()
            start = time.perf_counter()
            timer.start()
            shell.stdin.close()
            _, status, usage = os.wait4(program, 0)
            seconds = time.perf_counter() - start
        finally:
            timer.cancel()
            kill()
    return Run(
        status=os.waitstatus_to_exitcode(status),
        seconds=seconds,
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        peak_mib=usage.ru_maxrss * MAXRSS_UNIT / MIB,
        output=output,
        errors=errors,
    )
