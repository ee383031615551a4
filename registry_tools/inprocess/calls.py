"""Writes down what each compiled call gave and took, and the gradients that followed."""

from __future__ import annotations

import atexit
import os
import sys
import time
import traceback
import weakref
from collections.abc import Mapping
from typing import Any

import torch

from . import internals
from .interception import intercept, outermost
from .journal import Journal
from .reaching import leaves
from .values import summary

_counters = internals.get("counters")
_version_of = internals.get("version of a tensor").__get__
_MAX_RESULTS = 2000
_MAX_STATES = 5
_MAX_BACKWARDS = 30


def _wait_for_device() -> None:
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()


def _running_files() -> list[str]:
    """The main script, then the files of the stack from the outside in."""
    stack = [frame.f_code.co_filename for frame, _ in traceback.walk_stack(None)]
    main = getattr(sys.modules["__main__"], "__file__", None)
    return [os.path.realpath(x) for x in (main, *reversed(stack)) if x and os.path.isfile(x)]


class _Recorder:
    def __init__(self, journal: Journal, steps: int | None) -> None:
        self._journal = journal
        self._steps = steps
        self._calls = 0
        self._backwards = 0
        self._functions: dict[str, Any] = {}
        self._handed: dict[str, tuple[Any, int]] = {}
        self._trained: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()

    def _write(self, part: str, when: str, found: Mapping[str, Any]) -> None:
        values = {path: summary(value) for path, value in found.items()}
        self._journal.write("values", part=part, when=when, values=values)

    def call(self, function: Any, compiled: Any, args: Any, kwargs: Any) -> Any:
        if self._calls == self._steps:
            self._stop()
        self._note_later_changes()
        if not self._calls:
            self._journal.write("files", paths=_running_files())
        self._calls += 1
        when, frames = f"call {self._calls}", _counters["frames"]["total"]
        graphs = _counters["stats"]["unique_graphs"]
        _wait_for_device()
        start = time.perf_counter()
        try:
            result = compiled(*args, **kwargs)
        except Exception as error:
            self._journal.write("call", number=self._calls, seconds=None)
            self._write("result", when, {"exception": f"{type(error).__name__}: {error}"})
            raise
        _wait_for_device()
        seconds = time.perf_counter() - start
        is_steady = (frames, graphs) == (
            _counters["frames"]["total"],
            _counters["stats"]["unique_graphs"],
        )
        if self._calls <= _MAX_RESULTS:
            self._journal.write("call", number=self._calls, seconds=seconds if is_steady else None)
            results, arguments = (
                leaves({"result": result}),
                leaves({"args": args, "kwargs": kwargs}),
            )
            self._write("result", when, results)
            self._note_state(function, arguments, when)
            self._handed = {
                path: (each.detach(), _version_of(each))
                for path, each in (results | arguments).items()
                if isinstance(each, torch.Tensor) and not each.is_inference()
            }
        return result

    def _note_later_changes(self) -> None:
        """Only where the program changes one in place does it matter which tensors are views."""
        paths = [path for path, (x, version) in self._handed.items() if _version_of(x) != version]
        self._handed = {}
        if paths:
            self._journal.write("changed", paths=paths)

    def _note_state(self, function: Any, arguments: dict[str, Any], when: str) -> None:
        name = getattr(function, "__name__", type(function).__name__)
        is_new = all(function is not each for each in self._functions.values())
        if is_new and len(self._functions) < _MAX_RESULTS:
            self._functions[f"{name}#{len(self._functions) + 1}"] = function
        is_early = is_new or self._calls <= _MAX_STATES
        if not is_early and self._backwards >= _MAX_BACKWARDS:
            return
        own = {key: each for key, each in self._functions.items() if each is function}
        found = arguments | (leaves(own) if is_early else {})
        if is_early:
            self._write("state", when, found | self._gradients(found))
        for path, value in found.items():
            if isinstance(value, torch.Tensor) and value.requires_grad:
                if value.is_leaf:
                    self._trained[path] = value
                elif path in arguments:
                    value.register_hook(self._hook(path, when))

    def _hook(self, path: str, when: str) -> Any:
        def note(gradient: Any) -> None:
            self._write("gradient", when, {} if gradient is None else {path: gradient})

        return torch.compiler.disable(note)

    @staticmethod
    def _gradients(found: Mapping[str, Any]) -> dict[str, Any]:
        tensors = ((path, each) for path, each in found.items() if isinstance(each, torch.Tensor))
        return {f"{path}.grad": x.grad for path, x in tensors if x.is_leaf and x.grad is not None}

    def note_backward_time(self, seconds: float) -> None:
        if 0 < self._calls <= _MAX_RESULTS:
            self._journal.write("backward", seconds=seconds)

    def after_backward(self, result: Any) -> None:
        self._backwards += bool(self._calls)
        if 0 < self._backwards <= _MAX_BACKWARDS:
            found = self._gradients(self._trained) | leaves({"autograd.grad": result or ()})
            self._write("gradient", f"backward pass {self._backwards}", found)

    def finish(self) -> None:
        self._note_later_changes()
        if self._calls:
            self._write("state", "the end", leaves(self._functions))

    def _stop(self) -> None:
        """At the next call, so that the last one has had its backward pass."""
        self.finish()
        self._journal.stop()


def watch(journal: Journal, steps: int | None) -> None:
    recorder, run_backward = _Recorder(journal, steps), internals.get("backward pass")

    def backward(args: Any, kwargs: Any) -> Any:
        _wait_for_device()
        start = time.perf_counter()
        result = run_backward(*args, **kwargs)
        _wait_for_device()
        recorder.note_backward_time(time.perf_counter() - start)
        recorder.after_backward(result)
        return result

    intercept(recorder.call)
    internals.replace("backward pass", lambda plain: outermost(plain, backward))
    atexit.register(recorder.finish)
