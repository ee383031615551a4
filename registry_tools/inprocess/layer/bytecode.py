"""Keeps the bytecode of libraries in regtool's cache.

A library that was installed without bytecode, as uv does it, would else be compiled in every run.
"""

from __future__ import annotations

import os
from importlib.machinery import SourceFileLoader

from ..origins import is_installed


def install(cache: str, replaced: list[str]) -> None:
    read, write = SourceFileLoader.get_data, SourceFileLoader.set_data

    def place_for(loader: SourceFileLoader, path: str) -> str | None:
        if not (path.endswith(".pyc") and is_installed(path)):
            return None
        if replaced and os.path.realpath(loader.path) in replaced:
            return None
        return os.path.join(cache, os.path.abspath(path).replace(":", "").lstrip(os.sep))

    def get_data(loader: SourceFileLoader, path: str) -> bytes:
        place = place_for(loader, path)
        return read(loader, place if place and os.path.exists(place) else path)

    def set_data(loader: SourceFileLoader, path: str, data: bytes, **options: int) -> None:
        if place := place_for(loader, path):
            write(loader, place, data, **options)

    SourceFileLoader.get_data = get_data  # type: ignore[method-assign,assignment]
    SourceFileLoader.set_data = set_data  # type: ignore[method-assign,assignment]
