"""Rules on what `regtool corpus sweep` recorded of torch's and CPython's own samples."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from registry_tools.lint.findings import Violation
from registry_tools.lint.rule import rule, with_call_site
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.files import short_path
from registry_tools.support.located import Location
from registry_tools.support.terminal import plural

if TYPE_CHECKING:
    from registry_tools.corpus.samples import Sample, Sweep
    from registry_tools.verify.corpus_run import CorpusRun

_SHOWN = 8


def _line(alike: list["Sample"]) -> str:
    functions = list(dict.fromkeys(each.function for each in alike))
    others = f" and {len(functions) - 1} more" if len(functions) > 1 else ""
    ending = f", {alike[0].error}" if alike[0].error else ""
    return f"{functions[0]}{others}{ending}: `regtool corpus sweep {alike[0].name}`"


def _grouped(
    linked: LinkedRegistry, sweep: "Sweep", samples: Iterable["Sample"], kind: str, told: str
) -> Iterator[Violation]:
    """Yield one violation for each id, and one for internal errors, with a line for each place."""
    groups: dict[str | None, dict[str | None, list[Sample]]] = {}
    for each in samples:
        gb_id = each.ids[0] if each.ids and each.outcome != "crashes" else None
        groups.setdefault(gb_id, {}).setdefault(each.error, []).append(each)
    for gb_id, by_error in groups.items():
        places = sorted(by_error.values(), key=len, reverse=True)
        count = plural(sum(map(len, places)), f"{kind} sample")
        what = told if gb_id else "crashed Dynamo"
        lines = [f"In the recorded sweep of torch {sweep.release}, {count} {what}."]
        lines += map(_line, places[:_SHOWN])
        if len(places) > _SHOWN:
            lines.append(f"The sweep's file has {len(places) - _SHOWN} more, under `error`.")
        at = Location(short_path(sweep.path or ""), 1)
        yield with_call_site(linked, Violation(gb_id, "\n".join(lines), at, subject=kind))


@rule("warning", "entries", "torch", "sweep")
def crashing_sample(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """A sample from torch's or CPython's own tests runs in eager, and fails when it is compiled.

    In default mode, what Dynamo cannot trace should fall back to eager. The samples are not run by
    `lint`. They come from `regtool corpus sweep`, and count only for the very Dynamo that it ran.

    Fix: run the command in the finding, and mend the error or turn it into a graph break.
    """
    if sweep := run.own_sweep:
        failing = (each for each in sweep.samples if each.error and not each.fails_in_eager)
        yield from _grouped(linked, sweep, failing, "valid", "raised this in default mode")


@rule("warning", "entries", "torch", "sweep")
def misblamed_sample(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """A sample fails in eager too, and Dynamo takes the blame for it.

    It ends in an internal error, or its break has the DYNAMO_BUG hint. Either asks the user to
    report a mistake of their own. A break that valid samples of the function give too is left out,
    since the mistake is not its cause. The samples are those of `crashing-sample`.

    Fix: run the command in the finding. Check the arguments there, and raise what eager raises.
    """
    if sweep := run.own_sweep:
        valid = {(x.function, x.ids[:1], x.error) for x in sweep.samples if not x.fails_in_eager}
        blamed = (
            each
            for each in sweep.samples
            if each.fails_in_eager
            if each.outcome in ("crashes", "lost") or "DYNAMO_BUG" in each.hints
            if (each.function, each.ids[:1], each.error) not in valid
        )
        yield from _grouped(linked, sweep, blamed, "invalid", "got the DYNAMO_BUG hint here")
