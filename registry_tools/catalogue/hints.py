"""A break's hints, whole, each with what trying it showed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from registry_tools.callsites.model import HintText
from registry_tools.catalogue.causes import Cause
from registry_tools.registry.models import USER_ERROR, classify_hints
from registry_tools.support.terminal import plural
from registry_tools.torches.config import settings_in

_Tried = Literal["works", "fails", "not tried"]
_STATES: dict[str | None, _Tried] = {
    "works": "works",
    "moves": "fails",
    "no-effect": "fails",
    None: "not tried",
}


class HintCheck(NamedTuple):
    holds: bool
    text: str
    examples: Sequence[tuple[Cause, _Tried]] = ()

    @property
    def tone(self) -> str:
        is_mixed = any(state == "works" for _, state in self.examples)
        return "good" if self.holds else "warn" if is_mixed else "bad"


class PageHint(NamedTuple):
    text: str
    conditional: bool
    hint_class: str | None
    checks: list[HintCheck]


def page_hints(
    hints: Sequence[HintText], classes: Mapping[str, Sequence[str]], causes: Sequence[Cause]
) -> list[PageHint]:
    """Return the hints, with what the causes of one release showed: that of the first cause."""
    causes = [each for each in causes if each.release and each.release == causes[0].release]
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
        return ", ".join(f'"{cause.title}"' for cause in some)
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
        tried_on = {cause.script.name: effect for effect, cause in seen}
        check = HintCheck(False, "", [(x, _STATES[tried_on.get(x.script.name)]) for x in causes])
        works = list(tried_on.values()).count("works")
        if works == len(seen):
            opening = "Verified:" if setting in given else "What works:"
            examples = f"the {plural(works, 'example')} that it was tried on"
            text = f"{opening} with `{setting}`, no break is left in {examples}"
        elif works:
            fails = len(seen) - works
            text = f"`{setting}` works in {works} of {len(seen)} examples, and fails in {fails}"
        elif "moves" in tried_on.values():
            text = f"`{setting}` removes this break, but another failure follows"
        else:
            text = f"Does not work: `{setting}` leaves the break in place"
        yield check._replace(holds=works == len(seen), text=f"{text} (torch {causes[0].release}).")
