"""Has Python read rewritten files from elsewhere, under their own names.

It serves where the system cannot put them in place.
"""

from __future__ import annotations

import io
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from ..importing import after_import

_START = os.path.join(os.path.dirname(os.path.dirname(__file__)), "startup", "start_script.py")
_PYTEST_LOADER = "_pytest.assertion.rewrite"


def install(stand_ins: dict[str, str]) -> None:
    """Show the `stand_ins`: for each rewritten file's real path, where its new text lies."""
    if not stand_ins:
        return
    import tokenize

    open_code, open_text, get_code = io.open_code, tokenize.open, SourceFileLoader.get_code

    def shown(path: Any) -> Any:
        return stand_ins.get(os.path.realpath(path), path)

    def get_rewritten_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        if os.path.realpath(loader.path) not in stand_ins:
            return get_code(loader, fullname)
        with io.open_code(loader.path) as file:
            return loader.source_to_code(file.read(), loader.path)

    io.open_code = lambda path: open_code(shown(path))  # for runpy, and so for spawn's children
    tokenize.open = lambda filename: open_text(shown(filename))  # for inspect and tracebacks
    SourceFileLoader.get_code = get_rewritten_code  # type: ignore[method-assign,assignment]
    after_import(_PYTEST_LOADER, lambda module: _tell_pytest(module, stand_ins))
    # The interpreter opens its script in C, so another script has to open it instead.
    if os.path.realpath(sys.argv[0]) in stand_ins:
        options = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv)]
        os.execv(sys.executable, [sys.executable, *options, _START, *sys.argv])


def _tell_pytest(rewrite: Any, stand_ins: dict[str, str]) -> None:
    """Show the stand-ins to pytest, which reads test files itself and keeps their bytecode."""
    from pathlib import Path

    compile_test, read_bytecode = rewrite._rewrite_test, rewrite._read_pyc

    class Rewritten(type(Path())):  # type: ignore[misc]
        def read_bytes(self) -> bytes:
            with io.open_code(str(self)) as file:
                return file.read()

    def read_unless_rewritten(source: Path, *rest: Any) -> Any:
        return None if os.path.realpath(source) in stand_ins else read_bytecode(source, *rest)

    rewrite._rewrite_test = lambda path, config: compile_test(Rewritten(path), config)
    rewrite._read_pyc = read_unless_rewritten
    rewrite._write_pyc = lambda *arguments: False  # it would pass for the real file's
