"""The samples of operators, modules, optimizers and higher-order operators that ship in torch."""

from __future__ import annotations

import contextlib
import copy
import functools
from collections.abc import Callable, Iterator
from typing import Any

import torch

from .. import internals
from .calls import Call, CallSeries, call_of

_DTYPES = (torch.float32, torch.int64, torch.complex64, torch.bool)


def _lookup(dotted: str) -> Any:
    owner, *names = dotted.split(".")
    found: Any = torch.Tensor if owner == "Tensor" else torch
    for name in names:
        found = getattr(found, name, None)
    return found


def _dtype(info: Any) -> Any:
    return next((each for each in _DTYPES if each in info.supported_dtypes("cpu")), None)


def _is_harness(op: Any) -> bool:
    """Return whether it is a wrapper of the tests', which seeds or reorders the arguments."""
    return str(getattr(op, "__module__", "")).startswith("torch.testing")


def _function_of(info: Any) -> str | None:
    name = info.name.removeprefix("torch.")
    names = [f"torch.{name}", f"Tensor.{name}", f"torch.ops.{info.op}"]
    if not _is_harness(info.op):
        return next((name for name in names if _lookup(name) is info.op), None)
    if "Tensor" in (used := info.op.__code__.co_names):
        return f"Tensor.{used[-1]}"
    if callable(_lookup(names[0])):
        return names[0]
    return names[1] if _lookup(names[1]) else None


class _Reached(BaseException):
    pass


def _unwrapped(harness: Any, function: str, args: Any, kwargs: Any) -> tuple[Any, Any]:
    """Return the arguments that the harness hands to the function."""
    name = function.rpartition(".")[2]

    class Listener(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(self, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
            if func is _lookup(function) or getattr(func, "__name__", None) == name:
                raise _Reached(args, kwargs or {})
            return func(*args, **kwargs or {})

    try:
        with contextlib.suppress(Exception), Listener():
            harness(*args, **kwargs)
    except _Reached as reached:
        args, kwargs = reached.args
    return args, kwargs


def _series(
    name: str, function: str, calls: Callable[..., Iterator[Call]], valid: int, invalid: int
) -> Iterator[tuple[str, CallSeries]]:
    """Yield the series of at most so many valid samples, and that of the invalid ones, if any."""
    yield name, CallSeries(function, lambda: calls(valid=True), valid, is_valid=True)
    if invalid:
        yield (
            name.replace("/", "-error/", 1),
            CallSeries(function, lambda: calls(valid=False), invalid),
        )


def _operator_calls(info: Any, function: str, *, valid: bool) -> Iterator[Call]:
    if valid:
        samples = info.sample_inputs("cpu", _dtype(info))
    else:
        samples = (each.sample_input for each in info.error_inputs("cpu"))
    for sample in samples:
        args, kwargs = (sample.input, *sample.args), sample.kwargs
        if _is_harness(info.op):
            args, kwargs = _unwrapped(info.op, function, args, kwargs)
        if not function.startswith("Tensor.") or isinstance(args[0], torch.Tensor):
            yield call_of(function, args, kwargs)


def operators() -> Iterator[tuple[str, CallSeries]]:
    for info in internals.get("samples of operators"):
        if not (_dtype(info) and (function := _function_of(info))):
            continue
        forms = [("op", function, 8, 16)]
        if function == f"torch.{info.name}" and not _is_harness(info.op):
            for form, name in (("method", info.name), ("inplace", f"{info.name}_")):
                if callable(_lookup(f"Tensor.{name}")):
                    forms.append((form, f"Tensor.{name}", 3, 3))
        for form, function, valid, invalid in forms:
            calls = functools.partial(_operator_calls, info, function)
            name = f"{info.name}.{info.variant_test_name}".rstrip(".")
            most_invalid = invalid if info.error_inputs_func else 0
            yield from _series(f"{form}/{name}", function, calls, valid, most_invalid)


def _module_calls(info: Any, *, valid: bool) -> Iterator[Call]:
    options = {"device": "cpu", "dtype": torch.float32, "requires_grad": False, "training": True}
    if valid:
        samples = info.module_inputs_func(info, **options)
    else:
        samples = (x.module_error_input for x in info.module_error_inputs_func(info, **options))
    for sample in samples:
        made, given = sample.constructor_input, sample.forward_input
        try:
            module = info.module_cls(*made.args, **made.kwargs)
        except Exception:  # a program makes its modules outside the compiled code
            continue
        if given:
            yield call_of("module", given.args, given.kwargs, module=module)


def modules() -> Iterator[tuple[str, CallSeries]]:
    for info in internals.get("samples of modules"):
        name = info.module_cls.__name__
        if _lookup(function := f"torch.nn.{name}") is not info.module_cls:
            function = f"{info.module_cls.__module__}.{name}"
        label = function.removeprefix("torch.").removeprefix("nn.")
        calls = functools.partial(_module_calls, info)
        invalid = 6 if info.module_error_inputs_func else 0
        yield from _series(f"module/{label}", function, calls, 6, invalid)


def _optimizer_inputs(info: Any, sample: Any) -> dict[str, Any]:
    parameters = sample.params
    if parameters is None:
        parameters = [torch.nn.Parameter(torch.ones(2, 3))]
        gradient = torch.ones(2, 3)
        parameters[0].grad = gradient.to_sparse() if info.only_supports_sparse_grads else gradient
    return {"optimizer": info.optim_cls(parameters, **copy.deepcopy(sample.kwargs))}


def _optimizer_calls(info: Any, *, valid: bool) -> Iterator[Call]:
    if valid:
        samples = info.optim_inputs_func(device="cpu")
    else:
        errors = info.optim_error_inputs_func(device="cpu", dtype=torch.float32)
        samples = [x.optimizer_error_input for x in errors if x.error_on.name == "STEP_ERROR"]
    closure = "lambda: torch.ones(())" if info.step_requires_closure else ""
    for sample in samples:
        yield Call(f"optimizer.step({closure})", functools.partial(_optimizer_inputs, info, sample))


def optimizers() -> Iterator[tuple[str, CallSeries]]:
    for info in internals.get("samples of optimizers"):
        calls = functools.partial(_optimizer_calls, info)
        invalid = 3 if info.optim_error_inputs_func else 0
        yield from _series(f"optim/{info.name}", f"torch.optim.{info.name}", calls, 3, invalid)


def _higher_order_calls(info: Any) -> Iterator[Call]:
    # Here the wrapper is the sample: it holds the functions that the operator is given.
    for sample in info.sample_inputs("cpu", _dtype(info)):
        first = sample.input if isinstance(sample.input, tuple) else (sample.input,)
        yield call_of("program", (*first, *sample.args), sample.kwargs, program=info.op)


def higher_order_operators() -> Iterator[tuple[str, CallSeries]]:
    for info in internals.get("samples of higher-order operators"):
        homes = ("", "nn.attention.flex_attention.", "_higher_order_ops.", "ops.higher_order.")
        names = (f"torch.{home}{info.name}" for home in homes)
        if _dtype(info) and (function := next((x for x in names if callable(_lookup(x))), None)):
            calls = functools.partial(_higher_order_calls, info)
            name = f"{info.name}.{info.variant_test_name}".rstrip(".")
            yield f"hop/{name}", CallSeries(function, calls, 3, is_valid=True)
