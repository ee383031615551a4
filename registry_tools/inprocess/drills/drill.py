"""A drill: makes a compiled call again and again, on other data and with its tests forced.

Each such call is a variation. It starts from the state that the real call had, and all that it does
is written down, so that `verify.behaviour` can set two versions of a program side by side.
"""

from __future__ import annotations

import dis
import functools
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import torch

from .. import internals
from ..origins import origin_of
from ..watching.notes import report_gap
from . import effects, operands, precision
from .conditions import AS_GIVEN
from .reaching import leaves
from .saved_state import SavedState, modes
from .values import summary
from .variations import Arguments, Variation, is_on_accelerator

_MOST_NUMBERS = 64
_LEAST_SECONDS = 20
_SLOWDOWN = 10
_RAISE = dis.opmap["RAISE_VARARGS"]

Write = Callable[..., None]

_playing = threading.Event()  # for all threads, since a backward pass on a GPU has its own


class _TooSlow(BaseException):
    """Ends a variation that has run out of time, as a loop may on a NaN."""


@contextmanager
def _limited(seconds: float | None) -> Iterator[None]:
    is_main = threading.current_thread() is threading.main_thread()
    if not (seconds and is_main and hasattr(signal, "setitimer")):
        yield
        return

    def give_up(*_: object) -> None:
        raise _TooSlow

    before = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _origin(error: BaseException) -> dict[str, bool]:
    """Return whether a `raise` gave the error, and whether its words are torch's."""
    step: Any = error.__traceback__
    while step.tb_next:
        step = step.tb_next
    code = step.tb_frame.f_code
    is_raised = code.co_code[step.tb_lasti] == _RAISE
    is_torchs = not is_raised or origin_of(code.co_filename) == "torch"
    return {"is_raised": is_raised, "is_torchs": is_torchs}


def _gradients(results: Mapping[str, Any], inputs: Mapping[str, Any]) -> dict[str, Any]:
    """Return the gradients of a weighted sum of all results.

    Equal weights would hide the gradient of a softmax.
    """

    def wanted(found: Mapping[str, Any]) -> dict[str, Any]:
        return {k: x for k, x in found.items() if isinstance(x, torch.Tensor) and x.requires_grad}

    outputs, sources = wanted(results).values(), wanted(inputs)
    if not (outputs and sources):
        return {}
    weights = [torch.linspace(1, 2, x.numel()).to(x).view(x.shape) for x in outputs]
    try:
        found = torch.autograd.grad([*outputs], [*sources.values()], weights, allow_unused=True)
    except Exception as error:  # as when the call has made its own backward pass
        return {"the results": f"fails with {type(error).__name__}"}
    return {path: x for path, x in zip(sources, found, strict=True) if x is not None}


def _shared(results: Mapping[str, Any], inputs: Mapping[str, Any]) -> list[str]:
    def storages(found: Mapping[str, Any]) -> dict[str, int]:
        tensors = (
            (k, x) for k, x in found.items() if type(x) in (torch.Tensor, torch.nn.Parameter)
        )
        dense = ((k, x) for k, x in tensors if x.layout == torch.strided and not x.is_nested)
        addresses = {}
        for path, each in dense:
            with suppress(RuntimeError):  # a CUDA graph has overwritten it
                addresses[path] = each.untyped_storage().data_ptr() if each.numel() else 0
        return addresses

    owners = {address: path for path, address in reversed(storages(inputs).items())}
    return [f"{k} is {owners[x]}" for k, x in storages(results).items() if x and x in owners]


def _play(function: Any, compiled: Any, args: Any, kwargs: Any) -> dict[str, Any]:
    roots = {"args": args, "kwargs": kwargs, "function": function}
    inputs = leaves(roots)
    precision.note_call(function, args, kwargs)
    report: dict[str, Any] = {"error": None, "is_raised": False, "is_torchs": False}
    results, gradients = {}, {}
    with effects.observing() as observed:
        try:
            results = leaves({"result": compiled(*args, **kwargs)})
        except (Exception, SystemExit) as error:
            report = {"error": f"{type(error).__name__}: {error}", **_origin(error)}
        state = leaves(roots) | modes() | {"the next random number": torch.rand(1, device="cpu")}
        gradients = _gradients(results, inputs)
    tensors = ((k, x) for k, x in state.items() if isinstance(x, torch.Tensor) and x.is_leaf)
    state |= {f"{path}.grad": x.grad for path, x in tensors if x.grad is not None}
    parts = {"result": results, "gradient": gradients, "state": state}
    return report | {
        "values": {
            part: {path: summary(value, _MOST_NUMBERS) for path, value in found.items()}
            for part, found in parts.items()
        },
        "texts": observed.texts,
        "effects": observed.effects,
        "shared": _shared(results, inputs),
        "went": sorted(operands.went),
    }


def _outside_drills(record: Any) -> Any:
    """Return `record`, changed so that a drill runs the kernels and not their CUDA graph.

    A replay of a CUDA graph would overwrite outputs that the program has yet to read.
    """

    def record_lazily(kernels: Any, *args: Any, **kwargs: Any) -> Any:
        graph = record(kernels, *args, **kwargs)
        return lambda inputs: kernels(inputs) if _playing.is_set() else graph(inputs)

    return record_lazily


def install(operand_names: Collection[Any] = ()) -> None:
    """Prepare this process for drills. Do so once, before the program runs."""
    operands.install(operand_names)
    effects.install()
    precision.install()
    key = "record a CUDA graph"
    internals.when_there(
        key, report_gap, functools.partial(internals.replace, key, _outside_drills)
    )
    internals.replace("recompile limit", lambda _: internals.get("overall recompile limit"))


def drill(
    function: Any,
    compiled: Any,
    args: Any,
    kwargs: Any,
    write: Write,
    forcings: Mapping[str, Mapping[Any, bool]],
    only: Collection[str] | None = None,
    numbers: Collection[str] = (),
    *,
    same_graph: bool = False,
) -> None:
    """Play the variations of one call, and leave all as it was.

    `forcings` has the ways of the operands for each variation that forces some. With no `only`,
    this is the original code, and variations on data that it was never meant for are left out.
    `numbers` are patterns of the paths at which a tensor may stand for a number of the original.
    With `same_graph`, no shape or plain number is varied, so that nothing is compiled anew.
    """
    saved = SavedState({"args": args, "kwargs": kwargs, "function": function})
    arguments = Arguments(args, kwargs, numbers)
    of_tests = bool(forcings) or only is not None
    given, *varied = arguments.variations(saved.leaves, of_tests=of_tests)
    varied = [each for each in varied if each.keeps_graph or not same_graph]
    if is_on_accelerator(saved.leaves):
        forcings = {}  # the test may be what keeps an index in range
    patience = None
    for variation in (given, *map(Variation, forcings), *varied):
        if only is not None and variation.name not in only:
            continue
        write("begun", name=variation.name)
        operands.force(forcings.get(variation.name, {}))
        start = time.monotonic()
        _playing.set()
        try:
            with _limited(patience):
                report = _play(function, compiled, *arguments.varied(variation))
        except _TooSlow:
            continue
        finally:
            _playing.clear()
            saved.restore()
        if only is None and variation.name == AS_GIVEN:
            patience = max(_LEAST_SECONDS, _SLOWDOWN * (time.monotonic() - start))
        is_refused = report["error"] and not report["is_raised"]
        if not (only is None and variation.may_be_invalid and is_refused):
            write("played", name=variation.name, **report)
    operands.force({})
