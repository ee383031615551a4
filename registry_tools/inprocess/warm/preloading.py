"""Imports ahead of the program, and notices where that would make a difference."""

from __future__ import annotations

import ast
import importlib
import importlib.util
import math
import os
import random
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, NoReturn

from .. import internals, origins
from ..importing import after_import
from ..layer.attempts import changed_paths

_SETTINGS = (f"{internals.DYNAMO}.config", "torch._inductor.config", "torch._functorch.config")
_FOR_ANY_COMPILE = (internals.DYNAMO, f"{internals.DYNAMO}.backends.common")
INDUCTOR, _CPU_PROBE = "torch._inductor.compile_fx", "torch._inductor.cpu_vec_isa"
# Compiled code reads these, where it cannot be seen to.
_NATIVE = re.compile(r"(PY)?TORCH|(G?OMP|KMP|MKL|OPENBLAS|NPY|DNNL|ONEDNN|ATEN|C10|CUDA|HIP|ROCR)_")
_REACHING_OUT = ("socket.connect", "socket.send", "socket.get", "os.system", "os.exec", "os.fork")
_STARTING = ("subprocess.Popen", "os.posix_spawn")
_ONLY_LOOKING = ("ldconfig", "uname")


class _Import(NamedTuple):
    statement: str
    variables: set[str]
    """The environment variables that it read."""
    packages: set[str]
    """The packages that it was the first to import."""


def _statements(script: str) -> Iterator[tuple[int, str, str]]:
    """Yield each statement's line, and for an import its text and its package."""
    with suppress(OSError, SyntaxError, ValueError), open(script, "rb") as file:
        for node in ast.parse(file.read()).body:
            if isinstance(node, ast.Import):
                for name in (each.name for each in node.names):
                    yield node.lineno, f"import {name}", name.partition(".")[0]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.lineno, ast.unparse(node), node.module.partition(".")[0]
            elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                yield node.lineno, "", ""


def _lies_in(folder: str, package: str) -> bool:
    path = os.path.join(folder, package)
    return os.path.isfile(f"{path}.py") or os.path.isfile(os.path.join(path, "__init__.py"))


def _is_installed(package: str) -> bool:
    if package in sys.stdlib_module_names:
        return True
    spec = importlib.util.find_spec(package)
    return bool(spec and origins.is_installed(spec.origin or ""))


def _line_of_script() -> int:
    frame: Any = sys._getframe()
    line = 0
    while frame:
        if frame.f_globals is vars(sys.modules["__main__"]):
            line = frame.f_lineno
        frame = frame.f_back
    return line


class Preloaded:
    """The imports that the warm process has made for a script, and what each depended on."""

    def __init__(self, script: str, give_up: Callable[[str], NoReturn]) -> None:
        self._script, self._give_up = script, give_up
        self._imports: list[_Import] = []
        self._audit: Callable[[str, Any], None] | None = None
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, arguments: Any) -> None:
        if self._audit:
            self._audit(event, arguments)

    @contextmanager
    def _noting(self, statement: str) -> Iterator[None]:
        variables: set[str] = set()
        environment: Any = type(os.environ)
        read = environment.__getitem__

        def read_and_note(self: object, name: str) -> Any:
            # What copies the whole environment has no interest in any one variable.
            if sys._getframe(1).f_code.co_name not in ("__iter__", "copy"):
                variables.add(os.fsdecode(name))
            return read(self, name)

        environment.__getitem__ = read_and_note
        yield
        environment.__getitem__ = read
        known = (each.packages for each in self._imports)
        packages = {name for name in sys.modules if "." not in name}.difference(*known)
        self._imports.append(_Import(statement, variables, packages - {"__main__"}))

    def import_top_of_script(self, writable: list[str]) -> None:
        """Run the script's first statements, for as long as they only import what is installed."""
        at_first: dict[str, object] = {}

        def keep_settings(module: Any) -> None:
            at_first[module.__name__] = module.get_config_copy()

        for name in _SETTINGS:
            after_import(name, keep_settings)
        for _, statement, package in _statements(self._script):
            is_local = _lies_in(os.path.dirname(os.path.realpath(self._script)), package)
            if not package or is_local or not _is_installed(package):
                break
            random.random()  # after which the next few hundred numbers change only the position
            torch = sys.modules.get("torch")
            seeds = random.getstate()[1][:-1], torch and torch.initial_seed()
            self._audit = None if package == "torch" else self._guard(writable)
            with self._noting(statement):
                exec(statement, {})
            self._audit = None
            if seeds != (random.getstate()[1][:-1], torch and torch.initial_seed()):
                self._give_up(f"`{statement}` sets a seed")
        for name, settings in at_first.items():
            if sys.modules[name].get_config_copy() != settings:
                self._give_up(f"a library changes {name}")

    def import_dynamo(self) -> None:
        with self._noting("import torch"):
            importlib.import_module("torch")
        with self._noting(""):
            _import_any_of(_FOR_ANY_COMPILE)
        internals.get("leave untraced")(self._on_event.__code__)

    def import_inductor(self) -> None:
        with self._noting(""):
            _import_any_of((INDUCTOR,))
            with suppress(Exception):  # a program that needs a compiler will say that it lacks one
                importlib.import_module(_CPU_PROBE).valid_vec_isa_list()
                importlib.import_module(f"{internals.DYNAMO}.utils").reset_frame_count()

    def _guard(self, writable: list[str]) -> Callable[[str, Any], None]:
        """Return an audit hook that gives up before a library does what needs a layer."""
        temporary = os.path.join(os.path.realpath(tempfile.gettempdir()), "")
        earlier = set(os.listdir(temporary))

        def audit(event: str, arguments: Any) -> None:
            if event in _STARTING and os.path.basename(arguments[0]) in _ONLY_LOOKING:
                return
            if event.startswith(_REACHING_OUT + _STARTING) and event != "socket.gethostname":
                self._give_up(f"a library calls {event}")
            for path in changed_paths(event, arguments):
                top = path[len(temporary) :].partition(os.sep)[0]
                is_own = path.startswith(temporary) and top not in earlier
                if not (is_own or path == os.devnull or path.startswith(tuple(writable))):
                    self._give_up(f"a library writes {path}")

        return audit

    def watch_program(self) -> None:
        """Give up if the program changes what an import depends on, ahead of that import."""
        lines: dict[str, int] = {}
        for line, statement, package in _statements(self._script):
            if package:
                lines.setdefault(statement, line)
                lines.setdefault(f"import {package}", line)
        environment, installed, seen = dict(os.environ), list(sys.path), list(sys.path)
        first = {name: each for each in self._imports for name in each.packages}

        def still_to_come() -> list[_Import]:
            now = _line_of_script()
            return [each for each in self._imports if now <= lines.get(each.statement, math.inf)]

        def check_variable(name: str, value: str | None) -> None:
            if value == environment.get(name) or name in ("TORCH_TRACE", "TORCH_DTRACE"):
                return
            for each in still_to_come():
                is_native = _NATIVE.match(name) and each in map(first.get, ("torch", "numpy"))
                if is_native or name in each.variables:
                    self._give_up(f"the program sets {name}")

        def check_path() -> None:
            last = max((n for n, each in enumerate(sys.path) if each in installed), default=0)
            ahead = [each for each in sys.path[:last] if each not in seen]
            seen[:] = sys.path
            for package in (name for each in still_to_come() for name in each.packages):
                if any(_lies_in(folder, package) for folder in ahead):
                    self._give_up(f"the program has a module {package} of its own")

        def audit(event: str, arguments: Any) -> None:
            if event == "os.putenv":
                check_variable(*map(os.fsdecode, arguments))
            elif event == "os.unsetenv":
                check_variable(os.fsdecode(arguments[0]), None)
            elif sys.path and sys.path != seen:  # it is None while the interpreter ends
                check_path()

        internals.get("leave untraced")(audit.__code__)
        self._audit = audit


def _import_any_of(names: tuple[str, ...]) -> None:
    for name in names:
        with suppress(ImportError):  # another release has other modules
            importlib.import_module(name)
