"""The kinds of remedy, in the order in which they are tried."""

from collections.abc import Callable, Iterator
from functools import partial

from registry_tools.remedies.kinds import (
    compile_parts,
    in_graph,
    leave_out,
    numbers,
    recompiles,
    settings,
)
from registry_tools.remedies.model import Declined, Remedy
from registry_tools.remedies.situation import Situation
from registry_tools.support.errors import RegtoolError
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.places import is_own

_Propose = Callable[[Situation], Iterator[Remedy | Declined]]


_KINDS: list[_Propose] = [
    # Where this spares most of the work, it makes every later trial cheap.
    partial(compile_parts.propose, is_early=True),
    lambda situation: (each for each in settings.propose(situation) if not each.changes),
    compile_parts.propose,
    leave_out.propose,
    recompiles.propose,
    in_graph.propose,
    numbers.propose,
    settings.propose,
]


def proposals(situation: Situation, *, unsafe: bool, writes: bool) -> Iterator[Remedy | Declined]:
    """Yield what could be tried next. With `writes`, no library may need a patch."""
    for propose in _KINDS:
        try:
            for each in propose(situation):
                if isinstance(each, Remedy):
                    yield _allowed(each, situation, unsafe, writes)
                elif unsafe or not each.remedy.is_rewrite:
                    yield each
        except (UnsafeError, RegtoolError):  # a file that cannot be read gets no remedy
            continue


def _allowed(remedy: Remedy, situation: Situation, unsafe: bool, writes: bool) -> Remedy | Declined:
    if remedy.statements and not situation.scripts:
        return Declined(remedy, "no file of yours starts the program, so none can take a setting")
    if remedy.changes and not unsafe:
        return Declined(remedy, remedy.changes, is_unsafe=True)
    if writes and not all(is_own(each.path) for each in remedy.edits):
        return Declined(remedy, "it needs a patch for a library, which --write does not change")
    return remedy
