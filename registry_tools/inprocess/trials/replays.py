"""Makes a call again once the run is over, compiled and in eager by turns, to measure it.

Both then meet the same load on the machine, and a program with a single call can be timed too.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from time import perf_counter
from typing import Any

import torch

from .. import internals
from ..drills.conditions import AS_GIVEN
from ..drills.reaching import Reach, leaves
from ..drills.saved_state import SavedState
from ..drills.variations import Arguments, Variation
from . import parts
from .interception import Unit

_GRAPH = "regtool: a graph"
_NOT_FORWARD = (_GRAPH, "aten::", "autograd::engine")
_DEVICES = ("cpu", "cuda")


def wait_for_device() -> None:
    """Wait until the accelerator is idle, if the program has started one."""
    if (accelerator := torch.accelerator.current_accelerator()) is not None:
        module = torch.get_device_module(accelerator)
        if getattr(module, "is_initialized", module.is_available)():
            torch.accelerator.synchronize()


def _seconds_in_queue() -> float:
    """Return how long this thread has waited for a free core, where Linux tells."""
    with suppress(OSError), open("/proc/thread-self/schedstat", "rb") as file:
        return int(file.read().split()[1]) / 1e9
    return 0


class Stopwatch:
    """Tells the time since it was made, as that would be on a machine with no other load."""

    def __init__(self) -> None:
        wait_for_device()
        self._in_queue, self._start = _seconds_in_queue(), perf_counter()

    def seconds(self) -> float:
        wait_for_device()
        seconds = perf_counter() - self._start
        waited = _seconds_in_queue() - self._in_queue
        return seconds - waited if waited < seconds else seconds


def _timed(run: Callable[[], Any]) -> tuple[Any, float]:
    stopwatch = Stopwatch()
    return run(), stopwatch.seconds()


def current_mode() -> tuple[Any, ...]:
    casts = tuple(torch.is_autocast_enabled(x) and torch.get_autocast_dtype(x) for x in _DEVICES)
    return torch.is_inference_mode_enabled(), torch.is_grad_enabled(), casts


class Graphs:
    """Notes what Dynamo hands to the backend."""

    def __init__(self) -> None:
        self.nodes = 0
        self.guards: list[Any] = []
        self._scopes: dict[int, dict[str, Any]] = {}
        hand_over = internals.get("hand to the backend")

        @functools.wraps(hand_over)
        def note_first(output: Any, graph: Any, *args: Any, **kwargs: Any) -> Any:
            self.nodes += sum(each.op.startswith("call") for each in graph.graph.nodes)
            self.guards += output.guards
            self._scopes[id(output.global_scope)] = output.global_scope
            return hand_over(output, graph, *args, **kwargs)

        internals.replace("hand to the backend", lambda _: note_first)

    @contextmanager
    def marked(self) -> Iterator[None]:
        """Have the profiler show each call of a graph. Dynamo keeps them among the globals."""

        def mark(graph: Any) -> Any:
            def call(*args: Any) -> Any:
                with torch.autograd.profiler.record_function(_GRAPH):
                    return graph(*args)

            return torch.compiler.disable(call)

        with ExitStack() as stack:
            for scope in self._scopes.values():
                for name in [each for each in scope if each.startswith("__compiled_fn")]:
                    stack.callback(scope.__setitem__, name, scope[name])
                    scope[name] = mark(scope[name])
            yield


def _operator_seconds(run: Callable[[], object]) -> list[float]:
    """Return the time of each operator that ran outside of graphs and of backward passes."""
    device = "cuda" if torch.cuda.is_initialized() else None
    with torch.autograd.profiler.profile(use_device=device, use_kineto=bool(device)) as profile:
        run()

    def is_outermost(event: Any) -> bool:
        while event := event.cpu_parent:
            if event.name.startswith(_NOT_FORWARD):
                return False
        return True

    events = [x for x in profile.function_events if x.name.startswith("aten::") and is_outermost(x)]
    return [(x.device_time_total if device else x.cpu_time_total) / 1e6 for x in events]


class Replay:
    """A call as it was about to be made, kept so that it can be made again."""

    def __init__(self, unit: Unit, args: Any, kwargs: Any) -> None:
        self.unit, self._mode = unit, current_mode()
        self._arguments = Arguments(args, kwargs, ())
        self._saved = SavedState({"args": args, "kwargs": kwargs})
        holders = Reach({"function": unit.plain, "args": args}).holders.values()
        self._modules = [(x, x.training) for x in holders if isinstance(x, torch.nn.Module)]

    @contextmanager
    def _prepared(self, *, compiled: bool) -> Iterator[Callable[[], Any]]:
        is_inference, has_gradients, casts = self._mode
        with ExitStack() as stack:
            stack.enter_context(torch.inference_mode(is_inference))
            stack.enter_context(torch.set_grad_enabled(has_gradients))
            for device, dtype in zip(_DEVICES, casts, strict=True):
                if dtype:
                    stack.enter_context(torch.autocast(device, dtype))
            self._saved.restore()
            for module, is_training in self._modules:
                module.training = is_training
                for weight in module.parameters(recurse=False):
                    weight.grad = None  # to add to an old one would take memory and time
            args, kwargs = self._arguments.varied(Variation(AS_GIVEN))
            if "torch._inductor.cudagraph_trees" in sys.modules:  # it is slow to import
                torch.compiler.cudagraph_mark_step_begin()
            with torch.compiler.set_stance("fail_on_recompile" if compiled else "force_eager"):
                yield lambda: self.unit.call(*args, **kwargs)

    def seconds(self, *, compiled: bool, with_backward: bool) -> float:
        """Make the call, and return how long it took."""
        with self._prepared(compiled=compiled) as call:
            result, forward = _timed(call)
        found = leaves({"result": result}).values() if with_backward else ()
        outputs = [x for x in found if isinstance(x, torch.Tensor) and x.requires_grad]
        # A model that gives its loss is trained on that alone.
        outputs = [each for each in outputs if not each.dim()] or outputs[:1]
        weights = [torch.ones_like(each) for each in outputs]
        if not outputs:
            return forward
        _, backward = _timed(lambda: torch.autograd.backward(outputs, weights))
        return float(forward + backward)

    def operator_seconds(self, graphs: Graphs, times: int) -> tuple[float, float]:
        """Return the operators' time in an eager call, and outside the graphs of a compiled one."""

        def once(compiled: bool) -> list[float]:
            with self._prepared(compiled=compiled) as call:
                return _operator_seconds(call)

        def total(compiled: bool) -> float:
            # Each operator counts with its best time, since a pause outweighs a thousand of them.
            runs = [once(compiled) for _ in range(times)]
            return float(sum(min(each) for each in zip(*runs, strict=False)))

        with graphs.marked():
            return total(False), total(True)

    def parts(self, graphs: Graphs) -> list[dict[str, Any]]:
        with self._prepared(compiled=False) as call:
            return parts.parts_of_call(call, graphs.guards, wait_for_device)
