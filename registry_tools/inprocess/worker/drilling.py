"""The variations in which a whole script is drilled."""

from __future__ import annotations

import ast
import logging
import random
from collections.abc import Collection
from typing import Any

import torch

from ..drills import drill
from ..drills.conditions import AS_GIVEN
from .rerun import Rerun

_OTHER_SEEDS = (1, 2, 3)
_WITH_GRADIENTS = (AS_GIVEN, "zeros in the input", "negated values in the input")


def _log_every_level(path: str) -> None:
    """Turn every level on for the script's own calls. The compiler's would fill the log."""
    handle = logging.Logger.handle

    def handle_own(logger: logging.Logger, record: logging.LogRecord) -> None:
        if record.pathname == path or record.levelno >= logging.WARNING:
            handle(logger, record)

    logging.Logger.handle = handle_own  # type: ignore[method-assign,assignment]
    logging.root.setLevel(logging.DEBUG)


def variations(rerun: Rerun, path: str, text: str, plan: dict[str, Any]) -> dict[str, Any]:
    """Return what the script did in each variation, by name."""
    found: dict[str, Any] = {}
    data, wanted = dict(sorted(rerun.data.items())), plan["only"]
    sources, both = set(rerun.counts), text + plan["counterpart"]

    def play(
        condition: str, given: dict[str, Any], only: Collection[str] | None, seed: int = 0
    ) -> None:
        def write(event: str, name: str, **report: Any) -> None:
            if event == "played":
                found[name + condition] = report

        if wanted is not None:
            only = [name for name in only or wanted if name + condition in wanted]
        random.seed(seed)
        torch.manual_seed(seed)
        # A forcing that forces nothing makes the drill try indices that are out of range too.
        forcings: dict[str, dict[str, bool]] = {AS_GIVEN: {}} if rerun.operands else {}
        drill.drill(rerun.weights, rerun, (), given, write, forcings, only)

    for seed in _OTHER_SEEDS if "rand" in both else ():
        play(f", with the seed {seed}", data, [AS_GIVEN], seed)
    floats = {k: x for k, x in data.items() if x.is_floating_point() and not x.requires_grad}
    if floats:
        tracked = {name: x.clone().requires_grad_() for name, x in floats.items()}
        play(", with gradients", data | tracked, _WITH_GRADIENTS)
    for code, other in plan["other_data"]:
        name = ast.unparse(ast.parse(code))
        if name not in sources:
            raise LookupError(f"other-data names {code}, which is not data of both scripts.")
        rerun.evaluate(other)  # inside a variation, its failure would be the same in both scripts
        rerun.other_data = {name: other}
        play(f", but {other} for {code}", data, [AS_GIVEN])
    rerun.other_data = {}
    play("", data, None)
    if "logging" in both:
        _log_every_level(path)
        play(", with every log level on", data, [AS_GIVEN])
    return found
