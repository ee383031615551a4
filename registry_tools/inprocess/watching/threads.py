"""The settings that a thread does not see: from 2.12, torch keeps each in a context variable."""

from __future__ import annotations

import _thread
import gc
from contextvars import Context, ContextVar

from .. import internals

_PLAIN = (bool, int, float, str)
_FIRST_THREAD = _thread.get_ident()
# Only a token leads to the running context itself. A copy would miss what is set later.
_FIRST_CONTEXT = next(
    (x for x in gc.get_referents(ContextVar[int]("regtool").set(0)) if isinstance(x, Context)),
    Context(),
)


def unseen_settings() -> tuple[str, ...]:
    """Return Dynamo's settings that the program's first thread has made, and this one lacks."""
    if _thread.get_ident() == _FIRST_THREAD:
        return ()
    found = []
    for name, entry in internals.get("settings").items():
        variable = getattr(entry, "user_override", None)
        if isinstance(variable, ContextVar) and type(variable.get()) not in _PLAIN:
            value = _FIRST_CONTEXT.get(variable)
            if type(value) in _PLAIN and value != entry.default:
                found.append(f"{name} = {value!r}")
    return tuple(found)
