"""Writes down what each compiled call gave and took, and the gradients that followed."""

from __future__ import annotations

import atexit
import functools
import os
import sys
import threading
import time
import types
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import torch
from torch._dynamo import eval_frame
from torch._dynamo.utils import counters

from .journal import Journal
from .values import leaves, summary

_MAX_RESULTS = 2000
_MAX_STATES = 5
_MAX_BACKWARDS = 30


class _Depth(threading.local):
    is_inside = False


def _wait_for_device() -> None:
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()


class _Recorder:
    def __init__(self, journal: Journal, steps: int | None) -> None:
        self._journal = journal
        self._steps = steps
        self._calls = 0
        self._backwards = 0
        self._functions: dict[str, Any] = {}
        self._trained: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()
        self.depth = _Depth()

    def _write(self, part: str, when: str, found: Mapping[str, Any]) -> None:
        values = {path: summary(value) for path, value in found.items()}
        self._journal.write("values", part=part, when=when, values=values)

    def call(self, function: Any, compiled: Any, args: Any, kwargs: Any) -> Any:
        if self._calls == self._steps:
            self._stop()
        self._calls += 1
        when, frames = f"call {self._calls}", counters["frames"]["total"]
        graphs = counters["stats"]["unique_graphs"]
        _wait_for_device()
        start = time.perf_counter()
        try:
            result = compiled(*args, **kwargs)
        except Exception as error:
            self._write("result", when, {"exception": type(error).__name__})
            raise
        _wait_for_device()
        seconds = time.perf_counter() - start
        is_steady = (frames, graphs) == (
            counters["frames"]["total"],
            counters["stats"]["unique_graphs"],
        )
        if self._calls <= _MAX_RESULTS:
            self._journal.write("call", seconds=seconds if is_steady else None)
            self._write("result", when, leaves({"result": result}))
            self._note_state(function, leaves({"args": args, "kwargs": kwargs}), when)
        return result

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

        return torch._dynamo.disable(note)

    @staticmethod
    def _gradients(found: Mapping[str, Any]) -> dict[str, Any]:
        tensors = ((path, each) for path, each in found.items() if isinstance(each, torch.Tensor))
        return {f"{path}.grad": x.grad for path, x in tensors if x.is_leaf and x.grad is not None}

    def after_backward(self, result: Any) -> None:
        self._backwards += bool(self._calls)
        if 0 < self._backwards <= _MAX_BACKWARDS:
            found = self._gradients(self._trained) | leaves({"autograd.grad": result or ()})
            self._write("gradient", f"backward pass {self._backwards}", found)

    def finish(self) -> None:
        if self._calls:
            self._write("state", "the end", leaves(self._functions))

    def _stop(self) -> None:
        """At the next call, so that the last one has had its backward pass."""
        self.finish()
        self._journal.write("stopped")
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        os._exit(0)  # an exception could be caught, or have a checkpoint saved


def _outermost(recorder: _Recorder, plain: Any, recorded: Callable[..., Any]) -> Any:
    """`recorded` in place of `plain`, but for calls from within a compiled or a backward call."""
    depth = recorder.depth

    def choose(*args: Any, **kwargs: Any) -> Any:
        if depth.is_inside:
            return plain(*args, **kwargs)
        depth.is_inside = True
        try:
            return recorded(args, kwargs)
        finally:
            depth.is_inside = False

    eval_frame.skip_code(choose.__code__)
    return functools.wraps(plain)(choose)


def watch(journal: Journal, steps: int | None) -> None:
    recorder = _Recorder(journal, steps)
    wrap, run_backward = (
        eval_frame._TorchDynamoContext.__call__,
        torch.autograd._engine_run_backward,
    )

    def wrap_and_record(context: Any, function: Any) -> Any:
        compiled = wrap(context, function)
        # Operators such as torch.cond compile their own arguments, also in eager.
        is_operator = "torch._higher_order_ops" in str(getattr(function, "__module__", ""))
        if not isinstance(compiled, types.FunctionType) or compiled is function or is_operator:
            return compiled
        recording = _outermost(
            recorder, compiled, functools.partial(recorder.call, function, compiled)
        )
        recording._torchdynamo_wrapper_id = id(recording)
        # Lightning unwraps a step once to read its parameters, so this must add no layer.
        recording.__wrapped__ = getattr(compiled, "__wrapped__", compiled)
        return recording

    def backward(args: Any, kwargs: Any) -> Any:
        result = run_backward(*args, **kwargs)
        recorder.after_backward(result)
        return result

    eval_frame.skip_code(wrap_and_record.__code__)
    eval_frame._TorchDynamoContext.__call__ = wrap_and_record
    torch.autograd._engine_run_backward = _outermost(recorder, run_backward, backward)
    atexit.register(recorder.finish)
