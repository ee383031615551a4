"""Gives the second plain run a slow clock, so that all that comes from a clock differs in it.

To itself the program then seems ten times as fast. A rounded time or rate that a remedy would
change has changed already, and no deadline comes early.
"""

from __future__ import annotations

import sys
import time
from typing import Any

from .. import internals
from ..importing import after_import

_SLOWDOWN = 10
_CLOCKS = ("time", "perf_counter", "monotonic", "process_time", "thread_time")
# These wait for timeouts, choose kernels by their speed, or time the program.
_NEED_TRUE_TIME = {*sys.stdlib_module_names, "torch", "triton", __name__.partition(".")[0]}


class _SlowClock:
    """Stands for a clock of `time`. A function would become a method where a class keeps it."""

    def __init__(self, name: str) -> None:
        self.__name__, self.__module__ = name, "time"
        self._read = getattr(time, name)
        self._start = self._read()

    def __call__(self) -> Any:
        now, reader = self._read(), sys._getframe().f_back
        if not reader or str(reader.f_globals.get("__name__")).partition(".")[0] in _NEED_TRUE_TIME:
            return now
        return self._start + type(now)((now - self._start) / _SLOWDOWN)

    def __reduce__(self) -> str:
        return self.__name__


def install() -> None:
    """Replace the clocks of `time`. The program must not have started yet."""
    for name in (*_CLOCKS, *(f"{each}_ns" for each in _CLOCKS)):
        if hasattr(time, name):
            true, slow = getattr(time, name), _SlowClock(name)
            # A warm start has imported libraries, which may hold the clock under its own name.
            for module in [each for each in sys.modules.values() if type(each) is type(sys)]:
                if vars(module).get(name) is true:
                    setattr(module, name, slow)
    code = _SlowClock.__call__.__code__
    after_import(internals.DYNAMO, lambda _: internals.get("leave untraced")(code))
