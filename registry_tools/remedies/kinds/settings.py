"""Settings that remove a break. They are safe, since only the compiler reads them."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from registry_tools.remedies.model import Remedy
from registry_tools.remedies.situation import Situation
from registry_tools.torches.config import Assignment, settings_in
from registry_tools.triage.runs.outcome import SeenBreak
from registry_tools.usercode.places import is_changeable, portable_path
from registry_tools.usercode.tree import callee

_CONFIG = "torch._dynamo.config"


class _Flag(NamedTuple):
    helps: tuple[str, ...]
    """Patterns of the breaks that it is tried on, beside those whose hints name it."""
    price: str


_SYMBOLS = "It acts on the whole program, and code that branches on such a value may now fail."
_FLAGS = {
    "capture_scalar_outputs": _Flag(
        ("named:_local_scalar_dense", "named:item"), f"`item()` gives a symbol. {_SYMBOLS}"
    ),
    "capture_dynamic_output_shape_ops": _Flag(
        (), f"A size that depends on data is a symbol. {_SYMBOLS}"
    ),
    "allow_rnn": _Flag(
        ("named:RNN", "named:LSTM", "named:GRU"),
        "torch calls this experimental. Each sequence length compiles anew.",
    ),
    "trace_autograd_ops": _Flag(
        (), "It is right only where the loss is made in the same compiled call."
    ),
    "capture_profiler_record_function": _Flag(
        ("named:record_function",), "Profiler marks stay in the graph."
    ),
    "skip_fwd_side_effects_in_bwd_under_checkpoint": _Flag(
        (), "What a checkpointed block stores is not stored again when the block is recomputed."
    ),
}
# These hide a break by compiling less, or switch off a check that keeps results right.
_NO_REMEDIES = ("suppress", "disable", "skip", "unsafe", "ignore", "assume")


def _options(seen: SeenBreak) -> Iterator[str]:
    hints = (hint for message in seen.record.messages[:1] for hint in message.hints)
    for each in (setting for hint in hints for setting in settings_in(hint)):
        is_switch = isinstance(each, Assignment) and each.literal == "True"
        if is_switch and each.name.startswith("torch._dynamo."):
            option = each.name.rpartition(".")[2]  # a hint may have lost its `.config`
            if option in _FLAGS or not any(word in option for word in _NO_REMEDIES):
                yield option
    yield from (name for name, flag in _FLAGS.items() if seen.clues.fit(flag.helps))


def _captured_assert(situation: Situation) -> str:
    """Return what changes where a function that breaks asserts on a number that it reads."""
    for place in (x.place for x in situation.best.breaks if is_changeable(x.place.path)):
        tree = situation.source(place.path).tree
        statement = tree.statement_at(place.line)
        for node in ast.walk(tree.scope(statement)) if statement else ():
            fed = tree.feeding(node.test, node) if isinstance(node, ast.Assert) else []
            if any(
                callee(x).endswith((".item", ".tolist")) for each in fed for x in ast.walk(each)
            ):
                where = f"{portable_path(place.path)}:{getattr(node, 'lineno', 0)}"
                return f"when the `assert` at {where} fails, torch raises a RuntimeError of its own"
    return ""


def propose(situation: Situation) -> Iterator[Remedy]:
    for seen in situation.best.root_breaks:
        for option in _options(seen):
            statement = f"{_CONFIG}.{option} = True"
            if not situation.config.unknown_in([statement]):
                flag = _FLAGS.get(option, _Flag((), "It acts on the whole program."))
                aim = situation.best.aim_at(seen.place, seen.gb_id)
                statements = ("import torch", statement)
                changes = _captured_assert(situation) if option == "capture_scalar_outputs" else ""
                yield Remedy(
                    statement, "setting", aim, flag.price, "", changes, statements=statements
                )
