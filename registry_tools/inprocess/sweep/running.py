"""The jobs of a sweep. A worker imports this once, and each job is a fork of that worker.

A job writes a line at each step of a sample, so that one which kills it can be told.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import json
import linecache
import reprlib
import signal
import sys
import traceback
import types
import warnings
from collections.abc import Callable
from typing import Any

import torch

from .. import internals
from ..worker.job import LogRecorder, chain_of, forget_compiles, seed
from . import of_python, of_torch
from .calls import Call, CallSeries

_FILE = "sample.py"
_MOST_MADE = 300
_MOST_BYTES = 2 * 2**30
_SOURCES = {
    "operators": of_torch.operators,
    "modules": of_torch.modules,
    "optimizers": of_torch.optimizers,
    "higher-order operators": of_torch.higher_order_operators,
    "builtins, containers and itertools": of_python.builtins_and_containers,
}


def _gather() -> tuple[dict[str, CallSeries], dict[str, str]]:
    """Return every series, and why any source gave none: a package's name, or else a sentence."""
    series: dict[str, CallSeries] = {}
    missing = {}
    for name, source in _SOURCES.items():
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                series.update(source())
        except Exception as error:
            cause = error.__cause__ or error
            package = cause.name if isinstance(cause, ModuleNotFoundError) else None
            missing[name] = (package or "").partition(".")[0].replace("torch", "") or str(error)
    return series, missing


_SERIES, _MISSING = _gather()


def _ending(function: Callable[..., Any], inputs: dict[str, Any]) -> Exception | None:
    seed()
    try:
        function(**inputs)
    except Exception as error:
        return error
    return None


def _origin(error: BaseException) -> str:
    """Return the function of Dynamo's in which an error began."""
    folder = internals.torch_folder()
    places = [
        f"{frame.f_code.co_filename.removeprefix(folder)}:{frame.f_code.co_name}"
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename.startswith(folder + "_dynamo")
        and not frame.f_code.co_filename.endswith("eval_frame.py")  # it only wraps other code
    ]
    return places[-1].replace("\\", "/") if places else ""


def _described(value: Any) -> str:
    if isinstance(value, torch.Tensor) and not value.is_nested:
        return f"a tensor of {value.dtype}, {value.layout}, size {list(value.shape)}"
    if isinstance(value, (list, tuple)) and any(isinstance(x, torch.Tensor) for x in value):
        return f"[{'; '.join(map(_described, value))}]"
    brief = reprlib.Repr()
    brief.maxother = 200
    return " ".join(brief.repr(value).split())


def _run(call: Call, series: CallSeries, write: Callable[..., None]) -> None:
    inputs = call.inputs()
    code = f"def sample({', '.join(inputs)}):\n    {call.body}\n"
    shown = "".join(f"# {name}: {_described(x)}\n" for name, x in inputs.items()) + code
    module = sys.modules["sample"] = types.ModuleType("sample")
    vars(module).update(of_python.MODULES, torch=torch)
    linecache.cache[_FILE] = (len(code), None, code.splitlines(keepends=True), _FILE)
    exec(compile(code, _FILE, "exec", dont_inherit=True), vars(module))
    eager = _ending(module.sample, inputs)
    if eager and series.is_valid:
        write(is_void=True)
        return
    write(code=shown, eager=chain_of(eager, _FILE)[-1] if eager else None)
    inputs = call.inputs()
    forget_compiles()
    recorder = LogRecorder()
    error = _ending(torch.compile(module.sample, backend="eager"), inputs)
    write(report=recorder.report(error, _FILE), origin=_origin(error) if error else "")


def _limit(seconds: float) -> None:
    """End this process after so much processor time, which a busy machine does not shorten."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _limit_memory() -> None:
    """Cap the memory of this process, since Dynamo may try to unpack an endless iterator."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
            most = int(sizes.read().split()[0]) * resource.getpagesize() + _MOST_BYTES
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _sweep(order: dict[str, Any], write: Callable[..., None]) -> None:
    _limit_memory()
    for name, numbers in order["series"].items():
        series = _SERIES[name]
        write(series=name)
        _limit(order["seconds"] * 3)
        seed()
        calls: list[Call] = []
        try:
            calls.extend(itertools.islice(series.calls(), _MOST_MADE))
        except Exception as error:
            write(series=name, trouble=f"{type(error).__name__}: {error}")
        # Neighbours are much alike, so these are spread over the whole series.
        count = min(series.most, len(calls))
        for number in numbers or [each * len(calls) // count for each in range(count)]:
            if number < len(calls) and (sample := f"{name}/{number}") not in order["done"]:
                tell = functools.partial(write, series=name, sample=sample)
                tell()
                _limit(order["seconds"])
                try:
                    _run(calls[number], series, tell)
                except Exception as error:
                    tell(is_void=True, trouble=repr(error))
        write(series=name, finished=True)
    _limit(0)


def main(order_text: str, journal: str) -> None:
    with open(journal, "w", encoding="utf-8") as file:

        def write(**line: Any) -> None:
            print(json.dumps(line), file=file, flush=True)

        if order := json.loads(order_text):
            _sweep(order, write)
        else:
            write(functions={name: x.function for name, x in _SERIES.items()}, missing=_MISSING)
