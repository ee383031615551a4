"""A break's hints, whole, each with what trying it showed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from registry_tools.callsites.model import HintText
from registry_tools.catalogue.causes import Cause
from registry_tools.registry.models import USER_ERROR, classify_hints
from registry_tools.torch_settings import settings_in


class HintCheck(NamedTuple):
    holds: bool
    text: str


class PageHint(NamedTuple):
    text: str
    conditional: bool
    hint_class: str | None
    checks: list[HintCheck]


def page_hints(
    hints: Sequence[HintText], classes: Mapping[str, Sequence[str]], causes: Sequence[Cause]
) -> list[PageHint]:
    """`causes` are those that were seen on one release."""
    found = []
    for hint, classified in zip(
        hints, classify_hints((h.text for h in hints), classes), strict=True
    ):
        checks = list(_setting_checks(hint.text, causes))
        if classified.hint_class == USER_ERROR:
            checks += _eager_checks(causes)
        found.append(PageHint(hint.text, hint.conditional, classified.hint_class, checks))
    return found


def _examples(some: Sequence[Cause], total: int) -> str:
    if len(some) < total:
        return ", ".join(f'"{cause.script.title.rstrip(".")}"' for cause in some)
    return "the example" if total == 1 else "every example"


def _eager_checks(causes: Sequence[Cause]) -> Iterator[HintCheck]:
    known = [cause for cause in causes if cause.recorded and cause.recorded.eager]
    if failing := [cause for cause in known if cause.is_mistake]:
        yield HintCheck(True, f"True of {_examples(failing, len(causes))}: eager fails too.")
    if running := [cause for cause in known if not cause.is_mistake]:
        yield HintCheck(False, f"Not true of {_examples(running, len(causes))}: eager runs.")


def _setting_checks(hint: str, causes: Sequence[Cause]) -> Iterable[HintCheck]:
    given = set(map(str, settings_in(hint)))
    effects: dict[str, list[tuple[str, Cause]]] = {}
    for cause in causes:
        for tried in cause.recorded.settings if cause.recorded else ():
            if (tried.instead_of or tried.setting) in given:
                effects.setdefault(tried.setting, []).append((tried.effect, cause))
    for setting, seen in effects.items():
        if works := [cause for effect, cause in seen if effect == "works"]:
            opening = "Verified:" if setting in given else "What works:"
            text = (
                f"{opening} with `{setting}`, no break is left in {_examples(works, len(causes))}."
            )
            yield HintCheck(True, text)
        elif "moves" in dict(seen):
            yield HintCheck(False, f"`{setting}` removes this break, but another failure follows.")
        else:
            yield HintCheck(False, f"Does not work: `{setting}` leaves the break in place.")
