"""The one table of what regtool needs of torch's private parts, and the way to reach them."""

from __future__ import annotations

import functools
import importlib
import os
import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from .importing import after_import


class Private(NamedTuple):
    """A private name of torch's: its module, and the dotted path to it from there."""

    module: str
    path: str
    since: tuple[int, int] = (2, 8)
    """An earlier release lacks the whole feature, so nothing is missed there."""

    def __str__(self) -> str:
        return f"{self.module}.{self.path}"


TRACE_LOGGER = "torch.__trace"
DYNAMO = "torch._dynamo"
_FRAMES, _CALLS, _UTILS = (f"{DYNAMO}.{name}" for name in ("convert_frame", "eval_frame", "utils"))
_LOGGING, _PYTREE = "torch._logging._internal", "torch.utils._pytree"

FOR_WATCHING = {
    "write to the trace": Private(_LOGGING, "trace_structured"),
    "trace handler": Private(_LOGGING, "LOG_TRACE_HANDLER"),
    "emit to the trace": Private(_LOGGING, "LazyTraceHandler.emit"),
    "convert a frame": Private(_FRAMES, "CatchErrorsWrapper.__call__"),
    "capture a graph": Private(_FRAMES, "fullgraph_capture", since=(2, 9)),
    "compile ahead": Private(f"{DYNAMO}.aot_compile", "aot_compile_fullgraph", since=(2, 9)),
    "export": Private("torch.export._trace", "_export"),
    "skip CUDA graphs": Private(
        "torch._inductor.cudagraph_utils", "log_cudagraph_skip_and_bump_counter"
    ),
    "is never traced": Private(f"{DYNAMO}.trace_rules", "check"),
    "is disabled": Private(f"{DYNAMO}.config", "disable"),
    "settings": Private(f"{DYNAMO}.config", "_config"),
    "dispatch modes": Private("torch.utils._python_dispatch", "_get_current_dispatch_mode_stack"),
    "explain a recompile": Private(f"{DYNAMO}.guards", "get_and_maybe_log_recompilation_reasons"),
    "enter compiled code": Private(_CALLS, "_callback_from_stance"),
    "attribute of a compiled module": Private(_CALLS, "OptimizedModule.__getattr__"),
    "prepare a backward pass": Private("torch.autograd", "_make_grads"),
    "running backward pass": Private("torch", "_C._current_graph_task_id"),
    "active compiler": Private("torch", "_C._dynamo.eval_frame.get_eval_frame_callback"),
    "leave untraced": Private(_CALLS, "skip_code"),
    "file of compiled calls": Private(_CALLS, "__file__"),
}
FOR_EXPLAINING = {
    "add a node": Private(f"{DYNAMO}.output_graph", "SubgraphTracer.create_node"),
    "take an operand": Private(f"{DYNAMO}.symbolic_convert", "InstructionTranslatorBase.pop"),
    "finish a graph": Private(f"{DYNAMO}.output_graph", "OutputGraph.remove_unused_graphargs"),
}
"""A report says less without these names, but misses nothing that a gate checks."""
FOR_COMPARING = {
    "counters": Private(_UTILS, "counters"),
    "wrap a function": Private(_CALLS, "_TorchDynamoContext.__call__"),
    "hand to the backend": Private(f"{DYNAMO}.output_graph", "OutputGraph.call_user_compiler"),
    "find a backend": Private(f"{DYNAMO}.backends.registry", "lookup_backend"),
    "recompile limit": Private(f"{DYNAMO}.config", "recompile_limit"),
    "overall recompile limit": Private(f"{DYNAMO}.config", "accumulated_recompile_limit"),
    "random numbers of eager": Private("torch._inductor.config", "fallback_random"),
    "backward pass": Private("torch.autograd", "_engine_run_backward"),
    "version of a tensor": Private("torch", "Tensor._version"),
    "tracing context": Private("torch._guards", "TracingContext.try_get"),
    "compile context": Private("torch._guards", "CompileContext.try_get"),
    "leave a function out": Private(_CALLS, "DisableContext.__call__"),
    "set the compiler": Private("torch", "_C._dynamo.eval_frame.set_eval_frame"),
    "call a module": Private("torch.nn", "Module._call_impl"),
    "without torch function": Private("torch", "_C.DisableTorchFunction"),
    "record a CUDA graph": Private("torch._inductor.cudagraph_trees", "cudagraphify_impl"),
    "flatten": Private(_PYTREE, "tree_flatten_with_path"),
    "unflatten": Private(_PYTREE, "tree_unflatten"),
    "spell a path": Private(_PYTREE, "keystr"),
}
FOR_SCRIPTS = {
    "metrics": Private(_UTILS, "get_compilation_metrics"),
    "clear the metrics": Private(_UTILS, "clear_compilation_metrics"),
    "reuse saved tensors": Private("torch._functorch.config", "donated_buffer"),
    "start tracing": Private(f"{DYNAMO}.symbolic_convert", "InstructionTranslatorBase.__init__"),
    "time the guards": Private(f"{DYNAMO}.guards", "profile_guard_manager"),
    "describe Inductor's settings": Private(_UTILS, "_scrubbed_inductor_config_for_logging"),
}
FOR_BLOCKS = {
    "kind of trace handler": Private(_LOGGING, "LazyTraceHandler"),
    "format of the trace": Private(_LOGGING, "TorchLogsFormatter"),
    "numbers of files": Private("torch._logging.structured", "INTERN_TABLE"),
}
_TESTING = "torch.testing._internal"
FOR_SWEEPING = {
    "samples of operators": Private(f"{_TESTING}.common_methods_invocations", "op_db"),
    "samples of modules": Private(f"{_TESTING}.common_modules", "module_db"),
    "samples of optimizers": Private(f"{_TESTING}.common_optimizers", "optim_db"),
    "samples of higher-order operators": Private(f"{_TESTING}.hop_db", "hop_db"),
}
NAMES = FOR_WATCHING | FOR_BLOCKS | FOR_EXPLAINING | FOR_COMPARING | FOR_SCRIPTS


class MissingNameError(Exception):
    def __init__(self, name: Private) -> None:
        release = sys.modules["torch"].__version__
        super().__init__(f"torch {release} lacks {name}, which regtool needs. Upgrade regtool.")


def torch_folder() -> str:
    """Return the folder of the imported torch, with a separator at its end."""
    return os.path.join(sys.modules["torch"].__path__[0], "")


def _find(key: str) -> tuple[Any, str, Any]:
    """Return the object that holds the name, the name of the attribute, and its value."""
    name = NAMES.get(key) or FOR_SWEEPING[key]
    *owners, last = name.path.split(".")
    try:
        module = sys.modules.get(name.module) or importlib.import_module(name.module)
        owner = functools.reduce(getattr, owners, module)
        value = getattr(owner, last)
    except (AttributeError, ModuleNotFoundError) as error:
        raise MissingNameError(name) from error
    if isinstance(owner, type) and getattr(value, "__objclass__", None) in (type, object):
        raise MissingNameError(name)  # every class has a `__call__` and an `__init__`
    return owner, last, value


def get(key: str) -> Any:
    """Return the value of the table's name, or raise `MissingNameError`."""
    return _find(key)[2]


def replace(key: str, change: Callable[[Any], Any]) -> None:
    """Set the name to what `change` returns for its present value."""
    owner, name, old = _find(key)
    setattr(owner, name, change(old))


def replace_everywhere(key: str, change: Callable[[Any], Any]) -> None:
    """Replace a function, also in those modules of torch's that have imported it by its name."""
    _, name, old = _find(key)
    replace(key, change)
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("torch.") and getattr(module, "__dict__", {}).get(name) is old:
            setattr(module, name, get(key))


def when_there(
    key: str, report: Callable[[str], None], act: Callable[[], None] = lambda: None
) -> None:
    """Act once the program has imported the name, or else report that this torch lacks it."""
    name = NAMES[key]

    def lacks() -> None:
        release = re.findall(r"\d+", sys.modules["torch"].__version__)[:2]
        if tuple(map(int, release)) >= name.since:
            report(str(MissingNameError(name)))

    def look_for_module(_: object) -> None:
        path = torch_folder() + os.path.join("", *name.module.split(".")[1:])
        if not (os.path.isdir(path) or os.path.isfile(path + ".py")):
            lacks()

    def look_for_name(_: object) -> None:
        try:
            get(key)
        except MissingNameError:
            lacks()
        else:
            act()

    after_import("torch", look_for_module)
    after_import(name.module, look_for_name)
