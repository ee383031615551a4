"""A process and all that it starts. They are known by a mark in their environment."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress

import psutil

from registry_tools.support.terminal import one_line

_VARIABLE = "REGTOOL_RUNS"
_SECONDS_TO_EXEC = 0.05


class Family:
    def __init__(self) -> None:
        self._mark = os.urandom(8).hex()
        self._earlier = set(psutil.pids())

    def marked(self, environment: Mapping[str, str]) -> dict[str, str]:
        """Return the first process's environment, with this mark beside those that it had."""
        return {**environment, _VARIABLE: f"{environment.get(_VARIABLE, '')} {self._mark}".strip()}

    def members(self) -> dict[psutil.Process, str]:
        """Return the living members, each with a line that describes it."""
        found, is_certain = self._look()
        if not (found or is_certain):
            time.sleep(_SECONDS_TO_EXEC)
            found, _ = self._look()
        return found

    def _look(self) -> tuple[dict[psutil.Process, str], bool]:
        """Return the members, and False if one may be missing that was just being started."""
        found, is_certain = {}, True
        listed = set(psutil.pids())
        for pid in listed - self._earlier:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                environment = process.environ()
                if self._mark in environment.get(_VARIABLE, ""):
                    found[process] = f"Process {pid}: {one_line(' '.join(process.cmdline()))}"
                elif not environment:
                    is_certain = False
        return found, is_certain and listed.issuperset(psutil.pids())

    def kill(self, first: subprocess.Popen[bytes] | None = None) -> None:
        """Kill all members, and the process group of `first`, where some may lack the mark."""
        if first:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(first.pid, signal.SIGKILL)
            first.kill()
            first.wait()
        for member in self.members():
            with suppress(psutil.Error):
                member.kill()
