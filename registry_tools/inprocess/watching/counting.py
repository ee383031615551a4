"""Counts the calls and steps of the user's own run, and ends it after `--steps`.

Unlike a trial, it puts nothing between the program and its compiled functions.
"""

from __future__ import annotations

import functools
import os
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from .. import internals, stopping
from ..importing import after_import
from .notes import harmlessly

COUNTS_FORMAT = "3q"
"""A process's file holds its calls, those with a backward pass, and whether it was stopped."""
_CALLS, _WITH_BACKWARD, _STOPPED = range(3)
_SIZE = 24


def _is_programs_call(wrapper: FrameType) -> bool:
    """Return False for a compiled call inside another, or by an operator such as `torch.cond`."""
    code, frame = wrapper.f_code, wrapper.f_back
    if code.co_name == "__exit__" or (frame and "_higher_order_ops" in frame.f_code.co_filename):
        return False
    while frame and frame.f_code is not code:
        frame = frame.f_back
    return frame is None


class _Counter:
    """Keeps the counts of each process in a file of its own in the folder."""

    def __init__(self, folder: str, steps: int | None) -> None:
        self._folder = folder
        self._course = None
        if steps:
            from .course import Course  # it imports torch

            self._course = Course(steps, None, is_set=False)
        self._has_gradients = sys.modules["torch"].is_grad_enabled
        self._process: int | None = None
        self._counts: Any = [0, 0, 0]
        self._untrained = self._steps = self._counted_at = 0

    def _start_process(self) -> None:
        """Map this process's file, which takes no system call to update and survives a kill."""
        import mmap

        self._process, self._counts = os.getpid(), [0, 0, 0]
        self._untrained = self._steps = self._counted_at = 0
        path = os.path.join(self._folder, f"{self._process}-{time.time_ns()}")
        with harmlessly(), open(path, "w+b", buffering=0) as file:
            file.write(bytes(_SIZE))
            self._counts = memoryview(mmap.mmap(file.fileno(), _SIZE)).cast("q")

    def _count_call(self) -> None:
        if self._process != os.getpid():
            self._start_process()
        if course := self._course:
            course.calls, course.backward_passes = self._counts[_CALLS], self._steps
            if course.is_over():
                self._counts[_STOPPED] = 1
                stopping.stop()
        self._counts[_CALLS] += 1
        if self._has_gradients():
            self._untrained += 1

    def counting_calls(self, enter: Callable[[Any], Any]) -> Callable[[Any], Any]:
        wrappers = internals.get("file of compiled calls")
        backward_pass = internals.get("running backward pass")

        @functools.wraps(enter)
        def counting(callback: Any) -> Any:
            # With checkpointing, a backward pass makes a call again.
            if callback and backward_pass() < 0:
                frame: Any = sys._getframe(1)
                while frame and frame.f_code.co_filename != wrappers:
                    frame = frame.f_back
                if frame and _is_programs_call(frame):
                    self._count_call()
            return enter(callback)

        return counting

    def counting_steps(self, prepare: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap what prepares a backward pass, and so stay out of the pass's own tracebacks."""
        set_compiler, compile_context = map(internals.get, ("set the compiler", "compile context"))

        def counting(*args: Any, **kwargs: Any) -> Any:
            compiler = set_compiler(None)  # inside a compiled call, what this calls would be traced
            try:
                is_new = self._process == os.getpid() and self._counted_at != self._counts[_CALLS]
                if is_new and not compile_context():
                    self._counts[_WITH_BACKWARD] += self._untrained
                    self._untrained, self._counted_at = 0, self._counts[_CALLS]
                    self._steps += 1
                return prepare(*args, **kwargs)
            finally:
                set_compiler(compiler)

        internals.get("leave untraced")(counting.__code__)
        return functools.wraps(prepare)(counting)


def wrappers(folder: str, steps: int | None) -> dict[str, Callable[[Any], Any]]:
    """Return the wrappers that count, each by the key of the function of torch's that it wraps."""
    counter = _Counter(folder, steps)
    return {
        "prepare a backward pass": counter.counting_steps,
        "enter compiled code": counter.counting_calls,
    }


def install(folder: str, steps: int | None) -> None:
    def count(_: object) -> None:
        with harmlessly():
            for key, wrap in wrappers(folder, steps).items():
                internals.replace(key, wrap)

    if steps:
        stopping.install()
    after_import(internals.DYNAMO, count)
