"""Rules that ask whether a hint is true."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from registry_tools.callsites.hint_names import ConfigModules
from registry_tools.lint.findings import Mend, Violation
from registry_tools.lint.rule import about_case, call_sites, in_registry, rule, with_call_site
from registry_tools.registry.links import LinkedRegistry
from registry_tools.terminal import one_line

if TYPE_CHECKING:
    from registry_tools.torch_settings import Setting
    from registry_tools.verify.hints import HintTrial, UnknownNames


@rule("warning", "entries", "source")
def unknown_api(
    linked: LinkedRegistry,
    unknown_names: "UnknownNames",
    corrections: Collection[tuple[str, str, str]],
) -> Iterator[Violation]:
    """A hint names a `torch.*` attribute that does not exist.

    Calling it fails, and assigning to it silently does nothing. ConfigModules are looked up in the
    source's `config.py` files, under `--static` too. Other names need a torch that runs.

    Fix: correct the hint at the call site. `--fix` does, where a run has shown that the nearest
    name removes the break.
    """
    assert linked.scan.root
    settings = ConfigModules(linked.scan.root)
    for gb_id, sites in linked.live.items():
        unknown = settings.unknown_in(hint.text for site in sites for hint in site.hints)
        unknown |= unknown_names.get(gb_id, {})
        for name, real in unknown.items():
            message = f"{name} does not exist." + (f" The nearest is {real}." if real else "")
            at = in_registry(linked.registry, linked.registry.entries[gb_id], "Hints")
            works = bool(real) and (gb_id, name, real) in corrections
            mends = [Mend("unknown-api", x.path, x.line, name, str(real)) for x in sites if works]
            yield Violation(gb_id, message, at, call_sites(linked, gb_id), name, mends=mends)


@rule("warning", "entries", "source", "torch")
def ineffective_hint(linked: LinkedRegistry, trials: "list[HintTrial]") -> Iterator[Violation]:
    """A hint's setting, applied as printed, leaves the break in place.

    Each reproducer is run again with each assignment or `TORCH*` variable that its hints give. A
    setting is reported where it helps none of them; one that only turns on logging is not tried.

    Fix: correct or drop the hint at the call site, and run `regtool lint --static --fix`.
    """
    groups: dict[tuple[str | None, Setting], list[HintTrial]] = {}
    for trial in trials:
        key = (trial.result.case.gb_id, trial.instead_of or trial.setting)
        groups.setdefault(key, []).append(trial)
    for (_, setting), group in groups.items():
        printed = [trial for trial in group if trial.instead_of is None]
        if all(trial.effect == "no-effect" for trial in printed):
            text = f"With `{setting}` it {one_line(printed[0].run.describe())}."
            if better := next((each for each in group if each.effect != "no-effect"), None):
                text += f"\n`{better.setting}` does remove the break."
            yield with_call_site(linked, about_case(printed[0].result, text, str(setting)))
