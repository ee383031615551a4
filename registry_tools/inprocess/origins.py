"""Tells whose code a file or a module is: the user's, a library's or regtool's own."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

OWN_FOLDER = os.path.join(os.path.dirname(os.path.realpath(__file__)), "")
_OBSERVERS = [f"{__package__}{each}" for each in ("", ".watching", ".trials", ".drills")]


def is_observer(namespace: Mapping[str, Any]) -> bool:
    """Return whether these are the globals of a module of ours that observes the program.

    Those of `layer` and `worker` act for the program instead, so what they do counts as its doing.
    """
    return namespace.get("__package__") in _OBSERVERS
