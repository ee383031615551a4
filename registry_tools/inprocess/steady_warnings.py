"""Makes warnings the same with and without a patch."""

from __future__ import annotations

import warnings
from typing import Any

from .origins import is_compilers


def install() -> None:
    """Drop the compiler's warnings, and the place and code of others: a patch moves those."""
    show = vars(warnings)["_showwarnmsg"]

    def show_steadily(message: Any) -> None:
        if not is_compilers(message.filename):
            message.filename, message.lineno, message.line = "<warning>", 0, ""
            show(message)

    vars(warnings)["_showwarnmsg"] = show_steadily
