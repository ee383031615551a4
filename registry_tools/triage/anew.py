"""Telling a function that is made anew from one that is compiled again after a fresh start.

Dynamo numbers the compiles of one code object, so to it each new one is a first compile.
"""

import re

from registry_tools.messages.model import Compile, Frame

_SERIAL_NUMBER = re.compile(r"^(<eval_with_key>)\.\d+|^(<(?!ipython-)\D*?)[-_. ]?\d+(?=>$)")
_FX_SOURCE = re.compile(r"^(<eval_with_key> from )(?:.*[/\\])?([^/\\]+):\d+(?= in )")


def lasting_place(function: Frame) -> Frame:
    """Return the place without the serial number that generated code has in its file's name."""
    path = _SERIAL_NUMBER.sub(r"\1\2", function.path)
    # A budget must hold on another machine, and after an edit.
    return function._replace(path=_FX_SOURCE.sub(r"\1\2", path))


class Lineages:
    def __init__(self) -> None:
        self._newest: dict[object, tuple[int, object]] = {}
        """Each process maps to its newest frame's id, and a token that lasts until a reset."""

    def of(self, function: Frame, first: Compile) -> object:
        """Return a token that is equal for those frames of a function whose compiles add up."""
        if first.frame_id is None:
            return object()
        newest, era = self._newest.get(first.process, (-1, object()))
        if first.number == 0 and first.frame_id <= newest:  # a reset starts the ids again
            newest, era = -1, object()
        self._newest[first.process] = max(newest, first.frame_id), era
        if first.is_resumed:  # one line may have several breaks
            return object()
        # All generated code has much the same name, so only the line that calls it tells it apart.
        return era, tuple(first.callers[-1:] if function.path.startswith("<") else ())
