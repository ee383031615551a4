"""Gives the second plain run another clock, so that all that comes from a clock differs in it."""

from __future__ import annotations


def install(is_second_run: bool) -> None:
    """Call it before the program starts."""
