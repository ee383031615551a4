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
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

_Function = Callable[..., Any]
_CO_GENERATOR = 0x20  # `inspect` has it, and is slow to import
_FRAMES = "torch._dynamo.convert_frame"
_DISPATCH_MODE = "A torch dispatch mode, such as FlopCounterMode, was active."
_DISABLED = "Dynamo is turned off, by TORCH_COMPILE_DISABLE or torch._dynamo.config.disable."
_GENERATOR = "It is a generator. Compile a plain function that consumes it."

_announced: tuple[int, str | None] | None = None
_skipped: set[CodeType] = set()
_errors_noted = 0


def _note(event: str, **fields: object) -> None:
    sys.modules["torch._logging"].trace_structured(
        "artifact",
        metadata_fn=lambda: {"name": "regtool_note", "encoding": "json"},
        payload_fn=lambda: {"event": event, **fields},
        expect_trace_id=False,
    )


def _announce() -> None:
    """Once for each process, trace file and pytest test, before anything is compiled there."""
    global _announced
    # The program's own set-up of logging may have turned the trace off.
    trace_log = logging.getLogger("torch.__trace")
    trace_log.disabled = False
    trace_log.isEnabledFor = lambda level: True  # type: ignore[method-assign]
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0] or None
    has_file = any(getattr(handler, "stream", None) for handler in trace_log.handlers)
    if _announced != (os.getpid(), test) or not has_file:
        _announced = (os.getpid(), test)
        _skipped.clear()
        _note("started", test=test)


def _place(code: CodeType) -> list[object]:
    return [code.co_filename, code.co_firstlineno, code.co_name, ""]


def _note_error(error: Exception, code: CodeType | None) -> None:
    global _errors_noted
    _errors_noted += 1
    own_folders = (os.path.join(sys.modules["torch"].__path__[0], ""), __file__)
    frames = getattr(error, "real_stack", None) or [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(own_folders)
    ]
    stack = [[frame.filename, frame.lineno, frame.name, frame.line or ""] for frame in frames]
    _note(
        "raised",
        error=type(error).__name__,
        message=str(error)[:2000],
        text="".join(traceback.format_exception(type(error), error, error.__traceback__))[
            -200_000:
        ],
        stack=stack or ([_place(code)] if code else []),
    )


def _observed(function: _Function, on_return: _Function | None = None) -> _Function:
    """The function, with a note of any error that leaves it. A fault of ours harms no program."""

    @functools.wraps(function)
    def observed(*arguments: Any, **options: Any) -> Any:
        with suppress(Exception):
            _announce()
        errors_before = _errors_noted
        try:
            result = function(*arguments, **options)
        except Exception as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            with suppress(Exception):
                if _errors_noted == errors_before:  # else a call further in has noted it
                    _note_error(error, arguments[1].f_code if on_return is _after_frame else None)
            raise
        if on_return:
            with suppress(Exception):
                on_return(result, *arguments)
        return result

    return observed


def _why_skipped(result: Any, code: CodeType, caller: CodeType) -> str | None:
    """Of the reasons for which Dynamo passes a frame by, those that cost the user a compile."""
    frames = sys.modules[_FRAMES]
    if frames.trace_rules.check(code):
        return None
    if frames.config.disable:
        return _DISABLED
    if hasattr(result, "skip_reason"):
        is_in_mode = "dispatch mode" in (result.skip_reason or "")
    else:
        modes = sys.modules["torch.utils._python_dispatch"]._get_current_dispatch_mode_stack()
        is_in_mode = any(
            not (mode.is_infra_mode() or mode.ignore_compile_internals()) for mode in modes
        )
    if is_in_mode:
        return _DISPATCH_MODE
    is_target = caller.co_filename == sys.modules["torch._dynamo.eval_frame"].__file__
    return _GENERATOR if is_target and code.co_flags & _CO_GENERATOR else None


def _after_frame(result: Any, converter: object, frame: Any, *rest: object) -> None:
    code, caller = frame.f_code, sys._getframe(2)
    if result.guarded_code is not None or code in _skipped:
        return
    if reason := _why_skipped(result, code, caller.f_code):
        # What a skipped function calls is skipped with it, and is no news.
        if not any(each.f_code in _skipped for each, _ in traceback.walk_stack(caller)):
            _note("skipped", message=reason, stack=[_place(code)])
        _skipped.add(code)


def _after_capture(result: object, *arguments: object) -> None:
    _note("captured")


def _noting_cudagraphs(function: _Function) -> _Function:
    @functools.wraps(function)
    def noting(msg: str) -> Any:
        with suppress(Exception):
            _announce()
            _note("cudagraphs", message=str(msg))
        return function(msg)

    return noting


_WRAPPERS: dict[str, dict[str, Callable[[_Function], _Function]]] = {
    _FRAMES: {
        "CatchErrorsWrapper.__call__": lambda function: _observed(function, _after_frame),
        "fullgraph_capture": lambda function: _observed(function, _after_capture),
    },
    "torch._dynamo.aot_compile": {"aot_compile_fullgraph": _observed},
    "torch.export._trace": {"_export": _observed},
    "torch._inductor.cudagraph_utils": {"log_cudagraph_skip_and_bump_counter": _noting_cudagraphs},
}


def _wrap(module: ModuleType) -> None:
    for path, wrapper in _WRAPPERS[module.__name__].items():
        *owners, name = path.split(".")
        with suppress(AttributeError):  # another release of torch
            owner = functools.reduce(getattr, owners, module)
            original = getattr(owner, name)
            wrapped = wrapper(original)
            setattr(owner, name, wrapped)
            # Where torch came first, its other modules have imported the function by name.
            for other_name, other in list(sys.modules.items()):
                names = getattr(other, "__dict__", {}) if other_name.startswith("torch.") else {}
                if names.get(name) is original:
                    setattr(other, name, wrapped)


class _RegtoolFinder:
    """Leaves the finding to the others, and wraps a module's functions once it has run."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in _WRAPPERS:
            return None
        finders = (
            each for each in sys.meta_path if each is not self and hasattr(each, "find_spec")
        )
        specs = (each.find_spec(name, path, target) for each in finders)
        spec: Any = next(filter(None, specs), None)
        if spec and getattr(spec.loader, "name", None) == name:  # a loader of this module alone
            execute = spec.loader.exec_module

            def execute_and_wrap(module: ModuleType) -> None:
                execute(module)
                _wrap(module)

            spec.loader.exec_module = execute_and_wrap
        return spec


def install() -> None:
    # By name, since this file can be loaded both from PYTHONPATH and as a part of regtool.
    if any(type(finder).__name__ == _RegtoolFinder.__name__ for finder in sys.meta_path):
        return
    sys.meta_path.insert(0, _RegtoolFinder())
    for name in _WRAPPERS.keys() & sys.modules.keys():
        _wrap(sys.modules[name])


def trace_into(folder: str) -> None:
    """For a torch that was imported before TORCH_TRACE was set."""
    internal = sys.modules.get("torch._logging._internal")
    if internal and (handler := internal.LOG_TRACE_HANDLER) and handler.root_dir is None:
        handler.root_dir = folder
        internal.trace_log.addHandler(handler)
