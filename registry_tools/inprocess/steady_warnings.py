"""Makes warnings the same with and without a patch."""

from __future__ import annotations

import os
import warnings
from typing import Any

_COMPILER = [os.path.join("", "torch", x, "") for x in ("_dynamo", "_inductor", "_functorch")]


def is_compilers(path: str) -> bool:
    return any(each in path for each in _COMPILER)


def install() -> None:
    """Drops the compiler's warnings, and the place and code of others: a patch moves those."""
    show = vars(warnings)["_showwarnmsg"]

    def show_steadily(message: Any) -> None:
        if not is_compilers(message.filename):
            message.filename, message.lineno, message.line = "<warning>", 0, ""
            show(message)

    vars(warnings)["_showwarnmsg"] = show_steadily
