"""Rules that ask whether a hint is true."""

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from registry_tools.callsites.hint_names import ConfigModules, names_in
from registry_tools.callsites.model import CallSite
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.base import Fork
from registry_tools.lint.findings import Violation, mends_at
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import in_texts
from registry_tools.lint.rule import about_case, in_registry, in_source, rule, with_call_site
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.terminal import one_line

if TYPE_CHECKING:
    from registry_tools.torches.config import Setting
    from registry_tools.verify.hints import AppliedSetting, UnknownNames


@rule("warning", "entries", "source")
def unknown_api(
    linked: LinkedRegistry,
    unknown_names: "UnknownNames",
    corrections: Collection[tuple[str, str, str]],
    fork: Fork | None,
) -> Iterator[Violation]:
    """A hint names a `torch.*` attribute that does not exist.

    Calling it fails, and assigning to it silently does nothing. Settings are looked up in the
    source's `config.py` files, under `--static` too. Other names need a torch that runs. It is an
    error where the branch wrote the name: that break's hints did not have it in the base.

    Fix: correct the hint at the call site. `--fix` does, where a run has shown that the nearest
    name removes the break.
    """
    assert linked.scan.root
    settings = ConfigModules(linked.scan.root)
    breaks: list[tuple[str | None, list[CallSite]]] = list(linked.live.items())
    # A hook that registers a new break does not look at it again.
    breaks += [
        (None, sites)
        for name, sites in linked.scan.sites_by_type.items()
        if name not in linked.registry.id_of_type
    ]
    for gb_id, sites in breaks:
        unknown = settings.unknown_in(hint.text for site in sites for hint in site.hints)
        unknown |= unknown_names.get(gb_id or "", {})
        for name, real in unknown.items():
            message = f"{name} does not exist." + (f" The nearest is {real}." if real else "")
            places = [in_source(linked.scan, site) for site in sites]
            if gb_id:
                places.insert(
                    0, in_registry(linked.registry, linked.registry.entries[gb_id], "Hints")
                )
            mends = (
                mends_at(sites, name, real) if real and (gb_id, name, real) in corrections else []
            )
            found = Violation(gb_id, message, places[0], tuple(places[1:]), name, mends=mends)
            if fork is None:
                yield found
                continue
            given, stored = _hints_before(fork.linked, gb_id, sites, linked)
            if not any(name in names_in(hint) for hint in given + stored):
                yield found._replace(severity="error", is_new=True)
                continue
            # The base's settings are not read, and its torch is not run.
            can_tell = gb_id and not any(path.endswith("config.py") for path in fork.changed)
            is_old = not fork.has_change or (can_tell and name in settings.unknown_in(given))
            yield found._replace(is_new=False if is_old else None)


@unknown_api.mended_by(changes_meaning=True)
def _correct_name(call: WrittenCall, wrong: str, right: str) -> Iterator[TextEdit]:
    name = re.compile(rf"(?<![\w.]){re.escape(wrong)}(?!\w|\.\w)")
    return in_texts(call, lambda text: ((*found.span(), right) for found in name.finditer(text)))


def _hints_before(
    before: LinkedRegistry, gb_id: str | None, sites: list[CallSite], now: LinkedRegistry
) -> tuple[list[str], list[str]]:
    """Return the break's hints in the base: those of its calls, and those of its entry.

    A break with no id may be any whose type has gone.
    """
    earlier = before.scan.sites_by_type
    types = {site.gb_type for site in sites}
    if gb_id is None:
        types |= earlier.keys() - now.scan.sites_by_type.keys()
    calls = [site for name in types for site in earlier.get(name, ())]
    calls += before.live.get(gb_id or "", ())
    entry = before.registry.entries.get(gb_id or "")
    return [hint.text for x in calls for hint in x.hints], entry.current.hints if entry else []


@rule("warning", "entries", "source", "torch")
def ineffective_hint(
    linked: LinkedRegistry, applied_settings: "list[AppliedSetting]"
) -> Iterator[Violation]:
    """A hint's setting, applied as printed, leaves the break in place.

    Each reproducer is run again with each assignment or `TORCH*` variable that its hints give. A
    setting is reported where it helps none of them; one that only turns on logging is not tried.

    Fix: correct or drop the hint at the call site, and run `regtool lint --static --fix`.
    """
    groups: dict[tuple[str | None, Setting], list[AppliedSetting]] = {}
    for applied in applied_settings:
        key = (applied.result.case.gb_id, applied.instead_of or applied.setting)
        groups.setdefault(key, []).append(applied)
    for (_, setting), group in groups.items():
        printed = [applied for applied in group if applied.instead_of is None]
        if all(applied.effect == "no-effect" for applied in printed):
            text = f"With `{setting}` it {one_line(printed[0].run.describe())}."
            if better := next((each for each in group if each.effect != "no-effect"), None):
                text += f"\n`{better.setting}` does remove the break."
            yield with_call_site(linked, about_case(printed[0].result, text, str(setting)))
