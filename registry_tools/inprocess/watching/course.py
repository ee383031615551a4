"""How far a run goes. A *step* is a backward pass, or a compiled call where nothing trains."""

from __future__ import annotations

import functools
import sys
import traceback
from time import monotonic
from typing import Any

import torch

from .. import internals

DEFAULT_STEPS = 20
# Once the steps are made, a run goes on for so many seconds and calls at most: a short program
# may then end by itself, and a training that follows an evaluation may start.
_GRACE = (3.0, 500)
_GRACE_WITH_OPTIMIZER = (120.0, 20_000)


class Course:
    """Counts the calls and the backward passes of one process."""

    def __init__(self, steps: int | None, last_call: int | None, *, is_set: bool) -> None:
        """End after `steps`, or if an earlier run has set the end, after `last_call` or never."""
        self.calls = self.backward_passes = 0
        self._steps, self._last_call, self._is_set = steps, last_call, is_set
        self._enough_since: tuple[float, int] | None = None
        start = torch.optim.Optimizer.__init__
        # To make the first optimizer imports Dynamo, and that may be what has led here.
        stack = traceback.walk_stack(sys._getframe())
        self._has_optimizer = any(frame.f_code is start.__code__ for frame, _ in stack)

        def note_optimizer(*args: Any, **kwargs: Any) -> None:
            self._has_optimizer = True
            start(*args, **kwargs)

        internals.get("leave untraced")(note_optimizer.__code__)
        torch.optim.Optimizer.__init__ = functools.wraps(start)(note_optimizer)

    def is_over(self) -> bool:
        """Return whether to stop. Ask as a call starts, once the last has had its backward pass."""
        if self._is_set:
            return self.calls == self._last_call
        if (self.backward_passes or self.calls) < (self._steps or DEFAULT_STEPS):
            self._enough_since = None
            return False
        if self.backward_passes and (self._steps or is_distributed()):
            return True
        since, calls = self._enough_since = self._enough_since or (monotonic(), self.calls)
        awaits_training = self._has_optimizer and not self.backward_passes
        seconds, more_calls = _GRACE_WITH_OPTIMIZER if awaits_training else _GRACE
        if is_distributed():  # every rank has to stop at one call, so no clock may decide
            return self.calls - calls >= more_calls // 10
        return self.calls - calls >= more_calls or monotonic() - since > seconds


def is_distributed() -> bool:
    is_started = torch.distributed.is_available() and torch.distributed.is_initialized()
    return bool(is_started and torch.distributed.get_world_size() > 1)
