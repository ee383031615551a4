"""Has a run of `--payoff` compile with other settings, or only as far as an earlier stage."""

from __future__ import annotations

from typing import Any

from .. import internals
from .journal import Journal


def install(journal: Journal, backend: str | None, settings: list[str]) -> None:
    """The `backend` takes the place of the program's own, unless that one does less."""
    exec("\n".join(settings), {})
    hand_over = internals.get("hand to the backend")

    def hand_to_stage(output: Any, *args: Any, **kwargs: Any) -> Any:
        own = str(getattr(output.compiler_fn, "__name__", ""))
        journal.write("backend", name=own)
        if backend and own != "eager":
            output.compiler_fn = internals.get("find a backend")(backend)
        return hand_over(output, *args, **kwargs)

    internals.replace("hand to the backend", lambda _: hand_to_stage)
