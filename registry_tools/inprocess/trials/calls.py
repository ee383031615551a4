"""Writes down what each compiled call gave and took, and the gradients that followed."""

from __future__ import annotations

import atexit
import multiprocessing.util
import os
import sys
import traceback
import types
import weakref
from collections.abc import Mapping
from typing import Any

import torch

from .. import internals
from ..drills import precision
from ..drills.reaching import leaves
from ..drills.values import summary
from ..watching.course import Course
from .interception import OnCall, Unit, outermost
from .journal import Journal
from .measuring import CallKind, Measurer
from .replays import Stopwatch

_counters = internals.get("counters")
_version_of = internals.get("version of a tensor").__get__
_compile_context = internals.get("compile context")
_MAX_RESULTS = 2000
_MAX_STATES = 5
_MAX_BACKWARDS = 30


def _cpu_seconds() -> float:
    """Return the CPU time of this process and of its ended children, such as a C++ compiler."""
    return sum(os.times()[:4])


def _compiled_so_far() -> tuple[int, int]:
    return _counters["frames"]["total"], _counters["stats"]["unique_graphs"]


def _callers() -> list[tuple[str, str]]:
    codes = (frame.f_code for frame, _ in traceback.walk_stack(sys._getframe()))
    return [(each.co_filename, each.co_name) for each in codes]


def _running_files() -> list[str]:
    """Return the main script, then the files of the stack from the outside in."""
    stack = [path for path, _ in _callers()]
    main = getattr(sys.modules["__main__"], "__file__", None)
    return [os.path.realpath(x) for x in (main, *reversed(stack)) if x and os.path.isfile(x)]


def _is_same(one: Any, other: Any) -> bool:
    """Return whether they are one function. A method is bound anew at each look."""
    return one is other or (isinstance(one, types.MethodType) and one == other)


class _Observer:
    """Makes the compiled calls of a process, and writes what it sees of them to the journal."""

    def __init__(self, journal: Journal, course: Course, measurer: Measurer) -> None:
        self._journal, self._course, self._measurer = journal, course, measurer
        self._backwards = 0
        self._untrained: list[CallKind] = []
        """The calls with gradients since the last backward pass."""
        self._with_backward = self._counted_at = 0
        self._unfinished: int | None = None
        """The process that has made a call, and has not yet written its end."""
        self._units: set[str] = set()
        self._functions: dict[str, Any] = {}
        self._handed: dict[str, tuple[Any, int]] = {}
        self._trained: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()

    def _write(self, part: str, when: str, found: Mapping[str, Any]) -> None:
        values = {path: summary(value) for path, value in found.items()}
        self._journal.write("values", part=part, when=when, values=values)

    def call(self, unit: Unit, args: Any, kwargs: Any) -> Any:
        if self._course.is_over():
            self.finish()
            self._journal.stop(self._course.calls)
        self._note_later_changes()
        if self._unfinished != os.getpid():
            self._unfinished = os.getpid()
            multiprocessing.util.Finalize(None, self.finish, exitpriority=100)  # for a forked child
            self._journal.write("files", paths=_running_files())
        if unit.name not in self._units:
            self._units.add(unit.name)
            self._journal.write("unit", name=unit.name, callers=_callers())
        self._course.calls += 1
        precision.note_call(unit.plain, args, kwargs)
        kind = self._measurer.before_call(unit, args, kwargs)
        if torch.is_grad_enabled():
            self._untrained.append(kind)
        when, compiled = f"call {self._course.calls}", _compiled_so_far()
        facts = {
            "number": self._course.calls,
            "step": self._course.backward_passes,
            "kind": [unit.name, *(unit.site or ())[:2], str(kind.mode)],
            "has_gradients": torch.is_grad_enabled(),
        }
        cpu_start, stopwatch = _cpu_seconds(), Stopwatch()
        try:
            result = unit.call(*args, **kwargs)
        except Exception as error:
            self._journal.write("call", seconds=None, **facts)
            self._write("result", when, {"exception": f"{type(error).__name__}: {error}"})
            raise
        seconds = stopwatch.seconds()
        is_steady = compiled == _compiled_so_far()
        if not is_steady:
            self._journal.write("compiled", cpu_seconds=_cpu_seconds() - cpu_start)
        if self._course.calls <= _MAX_RESULTS:
            self._journal.write("call", seconds=seconds if is_steady else None, **facts)
            results = leaves({"result": result})
            arguments = leaves({"args": args, "kwargs": kwargs})
            self._write("result", when, results)
            self._note_state(unit, arguments, when)
            self._handed = {
                path: (each.detach(), _version_of(each))
                for path, each in (results | arguments).items()
                if isinstance(each, torch.Tensor) and not each.is_inference()
            }
        return result

    def _note_later_changes(self) -> None:
        """Write down which of the last call's tensors the program has since changed in place."""
        # Only for those does it matter whether they are views.
        paths = [path for path, (x, version) in self._handed.items() if _version_of(x) != version]
        self._handed = {}
        if paths:
            self._journal.write("changed", paths=paths)

    def _note_state(self, unit: Unit, arguments: dict[str, Any], when: str) -> None:
        function, name = unit.plain, unit.name.rpartition(".")[2]
        is_new = not any(_is_same(function, each) for each in self._functions.values())
        if is_new and len(self._functions) < _MAX_RESULTS:
            self._functions[f"{name}#{len(self._functions) + 1}"] = function
        is_early = is_new or self._course.calls <= _MAX_STATES
        if not is_early and self._backwards >= _MAX_BACKWARDS:
            return
        own = {key: each for key, each in self._functions.items() if _is_same(function, each)}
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
        if 0 < self._course.calls <= _MAX_RESULTS:
            self._journal.write("backward", seconds=seconds, step=self._course.backward_passes - 1)

    def after_backward(self, result: Any) -> None:
        if self._course.calls:
            self._backwards += 1
        if 0 < self._backwards <= _MAX_BACKWARDS:
            found = self._gradients(self._trained) | leaves({"autograd.grad": result or ()})
            self._write("gradient", f"backward pass {self._backwards}", found)

    def count_backward(self) -> None:
        """Count a pass, also inside a compiled call, but not the compiler's or a nested one."""
        if self._counted_at == self._course.calls or _compile_context():
            return
        self._counted_at = self._course.calls
        self._course.backward_passes += 1
        self._with_backward += len(self._untrained)
        for kind in self._untrained:
            kind.has_backward = True
        self._untrained = []

    def finish(self) -> None:
        self._note_later_changes()
        if self._unfinished == os.getpid():
            self._unfinished = None
            self._write("state", "the end", leaves(self._functions))
            self._journal.write(
                "covered", calls=self._course.calls, with_backward=self._with_backward
            )
            self._measurer.finish()


def watch(journal: Journal, course: Course, rounds: int | None) -> OnCall:
    """Return what is to make each compiled call."""
    observer = _Observer(journal, course, Measurer(journal, rounds))
    run_backward = internals.get("backward pass")

    def counted(*args: Any, **kwargs: Any) -> Any:
        observer.count_backward()
        return run_backward(*args, **kwargs)

    def timed(args: Any, kwargs: Any) -> Any:
        stopwatch = Stopwatch()
        result = counted(*args, **kwargs)
        observer.note_backward_time(stopwatch.seconds())
        observer.after_backward(result)
        return result

    internals.get("leave untraced")(counted.__code__)
    internals.get("leave untraced")(_Observer.count_backward.__code__)
    internals.replace("backward pass", lambda _: outermost(counted, timed))
    atexit.register(observer.finish)
    return observer.call
