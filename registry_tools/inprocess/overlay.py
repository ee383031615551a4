"""Has Python read rewritten files from elsewhere, under their own names."""

from __future__ import annotations

import io
import linecache
import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source
from types import CodeType
from typing import IO

_LAUNCHER = os.path.join(os.path.dirname(__file__), "launcher.py")


def install(stand_ins: dict[str, str]) -> None:
    """`stand_ins` has the real path of each rewritten file, and where its new text lies."""
    _keep_bytecode_out_of(os.getcwd() + os.sep)
    if not stand_ins:
        return
    open_as_it_is, get_code = io.open_code, SourceFileLoader.get_code

    def open_code(path: str) -> IO[bytes]:
        stand_in = stand_ins.get(os.path.realpath(path))
        if stand_in is None:
            return open_as_it_is(path)
        with open(stand_in, "rb") as file:
            data = file.read()
        # With no time of change, linecache never looks at the file again.
        linecache.cache[path] = (len(data), None, decode_source(data).splitlines(True), path)
        return io.BytesIO(data)

    def get_rewritten_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        if os.path.realpath(loader.path) not in stand_ins:
            return get_code(loader, fullname)
        return loader.source_to_code(open_code(loader.path).read(), loader.path)

    io.open_code = open_code  # runpy uses it, and so the children of multiprocessing do
    SourceFileLoader.get_code = get_rewritten_code  # type: ignore[method-assign,assignment]
    # The interpreter opens its script in C, so another script has to open it instead.
    if os.path.realpath(sys.argv[0]) in stand_ins:
        options = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv)]
        os.execv(sys.executable, [sys.executable, *options, _LAUNCHER, *sys.argv])


def _keep_bytecode_out_of(folder: str) -> None:
    write = SourceFileLoader.set_data

    def set_data(loader: SourceFileLoader, path: str, data: bytes, **options: int) -> None:
        if "-packages" in path or not path.startswith(folder):
            write(loader, path, data, **options)

    SourceFileLoader.set_data = set_data  # type: ignore[method-assign,assignment]
