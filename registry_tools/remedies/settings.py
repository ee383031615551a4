"""The settings that may remove a break."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from registry_tools.callsites.hint_names import ConfigModules
from registry_tools.remedies.model import Remedy, SeenBreak
from registry_tools.torch_settings import Assignment, settings_in

_CONFIG = "torch._dynamo.config"


class _Flag(NamedTuple):
    helps: tuple[str, ...]
    """Patterns of the breaks that it is tried on, beside those whose hints name it."""
    price: str
    may_move_break: bool = False


_SYMBOLS = "It acts on the whole program, and code that branches on such a value may now fail."
_FLAGS = {
    "capture_scalar_outputs": _Flag(
        ("named:_local_scalar_dense", "named:item"), f"`item()` gives a symbol. {_SYMBOLS}", True
    ),
    "capture_dynamic_output_shape_ops": _Flag(
        (), f"A size that depends on data is a symbol. {_SYMBOLS}", True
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
}
# These hide a break by compiling less, or switch off a check that keeps results right.
_NO_REMEDIES = ("suppress", "disable", "skip", "unsafe", "ignore", "assume")
_LOG_METHODS = ("debug", "info", "warning", "error")


def _flags(seen_break: SeenBreak) -> Iterator[str]:
    hinted = (each for hint in seen_break.record.messages[0].hints for each in settings_in(hint))
    for each in hinted:
        if (
            isinstance(each, Assignment)
            and each.literal == "True"
            and each.name.startswith("torch._dynamo.")
        ):
            yield each.option  # a hint may have lost its `.config`
    yield from (name for name, flag in _FLAGS.items() if seen_break.clues.fit(flag.helps))


def settings_for(seen_break: SeenBreak, line: int, known: ConfigModules) -> Iterator[Remedy]:
    """Only those that this torch has."""

    def exists(option: str) -> bool:
        return not known.unknown_in([f"{_CONFIG}.{option} = True"])

    def setting(statement: str, *modules: str, price: str = "", changes: str = "") -> Remedy:
        imports = tuple(f"import {each}" for each in (*modules, "torch"))
        return Remedy(statement, seen_break, line, price, changes, (*imports, statement))

    for option in dict.fromkeys(_flags(seen_break)) if seen_break.record.messages else ():
        if exists(option) and not any(word in option for word in _NO_REMEDIES):
            flag = _FLAGS.get(option, _Flag((), "It acts on the whole program."))
            found = setting(str(Assignment(f"{_CONFIG}.{option}", "True")), price=flag.price)
            yield replace(found, may_move_break=flag.may_move_break)
    if seen_break.clues.fit(["named:collect named:gc call:collect"]):
        statement = f"{_CONFIG}.reorderable_logging_functions.add(gc.collect)"
        changes = "garbage is collected after the graph has run, and not in the middle of it"
        yield setting(statement, "gc", changes=changes)
    ignoring = next(filter(exists, ("ignore_logging_functions", "ignore_logger_methods")), None)
    for method in _LOG_METHODS if ignoring else ():
        if seen_break.clues.fit([f"named:Logger call:{method}"]):
            statement = f"{_CONFIG}.{ignoring}.add(logging.Logger.{method})"
            changes = f"no logger's `{method}` message is printed from compiled code any more"
            yield setting(statement, "logging", changes=changes)
