"""Adds to torch's trace what torch leaves out of it, as notes that `messages.trace` reads.

It never imports torch: it wraps a few functions once the program has imported their modules.
"""

from __future__ import annotations

import functools
import logging
import os
import sys
import traceback
from collections.abc import Callable
from types import CodeType
from typing import Any

from .. import internals
from ..origins import origin_of
from . import bypasses, notes, recompiles, repeats
from .notes import harmlessly, note, report_gap

_Function = Callable[..., Any]
_DISPATCH_MODE = "A torch dispatch mode, such as FlopCounterMode, was active."
_DISABLED = "Dynamo is turned off, by TORCH_COMPILE_DISABLE or torch._dynamo.config.disable."
_GENERATOR = "It is a generator. Compile a plain function that consumes it."

_announced: tuple[int, str | None] | None = None
_skipped: set[CodeType] = set()
_errors_noted = 0


def announce(*, again: bool = False) -> None:
    """Note that the probe is there, once for each process, trace file and pytest test."""
    global _announced
    # The program's own set-up of logging may have turned the trace off.
    trace_log = logging.getLogger(internals.TRACE_LOGGER)
    trace_log.disabled = False
    trace_log.isEnabledFor = lambda level: True  # type: ignore[method-assign]
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0] or None
    has_file = any(getattr(handler, "stream", None) for handler in trace_log.handlers)
    if again or _announced != (os.getpid(), test) or not has_file:
        _announced = (os.getpid(), test)
        _skipped.clear()
        note("started", test=test)


def _place(code: CodeType) -> list[object]:
    return [code.co_filename, code.co_firstlineno, code.co_name, ""]


def _note_error(error: Exception, code: CodeType | None) -> None:
    global _errors_noted
    _errors_noted += 1
    frames = getattr(error, "real_stack", None) or [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if origin_of(frame.filename) not in ("torch", "regtool")
    ]
    stack = [[frame.filename, frame.lineno, frame.name, frame.line or ""] for frame in frames]
    text = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    note(
        "raised",
        error=type(error).__name__,
        message=str(error)[:2000],
        text=text[-200_000:],
        stack=stack or ([_place(code)] if code else []),
    )


def _observed(function: _Function, on_return: _Function | None = None) -> _Function:
    """Wrap the function so that any error that leaves it is noted."""

    @functools.wraps(function)
    def observed(*arguments: Any, **options: Any) -> Any:
        with harmlessly():
            announce()
        errors_before = _errors_noted
        try:
            result = function(*arguments, **options)
        except Exception as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            with harmlessly():
                if _errors_noted == errors_before:  # else a call further in has noted it
                    _note_error(error, arguments[1].f_code if on_return is _after_frame else None)
            raise
        if on_return:
            with harmlessly():
                on_return(result, *arguments)
        return result

    return observed


def _why_skipped(result: Any, code: CodeType, caller: CodeType) -> str | None:
    """Return why Dynamo passed the frame by, if that cost the user a compile."""
    if internals.get("is never traced")(code):
        return None
    if internals.get("is disabled"):
        return _DISABLED
    if hasattr(result, "skip_reason"):
        is_in_mode = "dispatch mode" in (result.skip_reason or "")
    else:
        modes = internals.get("dispatch modes")()
        is_in_mode = any(
            not (mode.is_infra_mode() or mode.ignore_compile_internals()) for mode in modes
        )
    if is_in_mode:
        return _DISPATCH_MODE
    is_target = caller.co_filename == internals.get("file of compiled calls")
    return _GENERATOR if is_target and code.co_flags & repeats.CO_GENERATOR else None


def _after_frame(result: Any, converter: object, frame: Any, *rest: object) -> None:
    code, caller = frame.f_code, sys._getframe(2)
    if result.guarded_code is not None or code in _skipped:
        return
    if reason := _why_skipped(result, code, caller.f_code):
        # What a skipped function calls is skipped with it, and is no news.
        if not any(each.f_code in _skipped for each, _ in traceback.walk_stack(caller)):
            note("skipped", message=reason, stack=[_place(code)])
        _skipped.add(code)


def _noting_cudagraphs(function: _Function) -> _Function:
    @functools.wraps(function)
    def noting(msg: str) -> Any:
        with harmlessly():
            announce()
            note("cudagraphs", message=str(msg))
        return function(msg)

    return noting


def _losing_nothing(emit: _Function) -> _Function:
    """Have the trace written in UTF-8, and report a record that logging would silently drop."""

    def report(*_: object) -> None:
        report_gap(f"torch could not write a record to its trace: {sys.exc_info()[1]}")

    def emit_or_report(handler: Any, record: logging.LogRecord) -> None:
        if "handleError" not in vars(handler):
            format_record = handler.format

            # The file is opened by then, and nothing of this record is written yet.
            def format_for_utf8(record: logging.LogRecord) -> Any:
                if handler.stream.errors != "backslashreplace":
                    handler.stream.reconfigure(encoding="utf-8", errors="backslashreplace")
                return format_record(record)

            handler.format, handler.handleError = format_for_utf8, report
        try:
            emit(handler, record)
        except OSError:
            report()

    return emit_or_report


_WRAPPERS: dict[str, Callable[[_Function], _Function]] = {
    "emit to the trace": _losing_nothing,
    "convert a frame": lambda function: _observed(function, _after_frame),
    "capture a graph": lambda function: _observed(function, lambda *_: note("captured")),
    "compile ahead": _observed,
    "export": _observed,
    "skip CUDA graphs": _noting_cudagraphs,
    "explain a recompile": recompiles.noting_values,
    "enter compiled code": recompiles.counting_calls,
    "attribute of a compiled module": lambda function: bypasses.noting(function, announce),
}


def install() -> None:
    """Install the probe, or point it to the folder of traces that the environment now names."""
    is_installed = notes.folder is not None
    notes.folder = os.environ.get("TORCH_DTRACE") or os.environ.get("TORCH_TRACE", "")
    if not is_installed:
        for key in internals.FOR_WATCHING:
            if key in _WRAPPERS:
                wrap = functools.partial(internals.replace_everywhere, key, _WRAPPERS[key])
                internals.when_there(key, report_gap, wrap)
            else:
                internals.when_there(key, report_gap)
        repeats.install()
    if "torch" in sys.modules and notes.folder:  # it read the variable too early
        with harmlessly():
            if (handler := internals.get("trace handler")) and handler.root_dir is None:
                handler.root_dir = notes.folder
                logging.getLogger(internals.TRACE_LOGGER).addHandler(handler)
