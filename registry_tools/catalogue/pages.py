"""What is known of each break."""

import re
from functools import cached_property
from urllib.parse import quote

from registry_tools.callsites.model import CallSite, HintText, merge_hints
from registry_tools.callsites.placeholders import ALTERNATIVE, has_prose
from registry_tools.catalogue.blame import Blame, blame_of
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.evidence import Evidence
from registry_tools.catalogue.functions import Functions
from registry_tools.catalogue.hints import PageHint, page_hints
from registry_tools.corpus.reader import Corpus
from registry_tools.corpus.survey import read_prevalence
from registry_tools.messages.identify import Identifier
from registry_tools.messages.model import Message
from registry_tools.messages.phrases import LIMIT
from registry_tools.registry.comparison import closest, is_expression
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Entry

_MAX_RELATED = 6
# Older tooling stored the name of a variable where it could not read a type.
_IS_CODE = re.compile(r"[a-z]*_[a-z_]+|\{[^{}]*\}")
_EXEMPTION_OPENINGS = {
    "unreachable": "No script can reach it.",
    "swallowed": "Dynamo catches it itself, so users do not see it.",
    "needs-device": "It needs another device than the CPU.",
    "needs-python": "It needs another version of Python.",
    "needs-package": "It needs another package.",
    "not-found": "No script that gives it has been found yet.",
}


class Page:
    """The facts about one id. `page_text.py` puts them into words."""

    def __init__(self, catalogue: "Catalogue", entry: Entry) -> None:
        self.catalogue, self.entry = catalogue, entry
        self.gb_id, self.gb_type = entry.gb_id, entry.current.gb_type
        self.former_types = [name for name in entry.types[1:] if not _IS_CODE.fullmatch(name)]
        self.sites = catalogue.linked.live.get(self.gb_id, [])
        self.is_live = bool(self.sites)
        self.explanations = catalogue.explanations(self.gb_id)
        self.causes = catalogue.causes(self.gb_id)
        self.has_fix = any(cause.fix for cause in self.causes)
        self.current_causes = [
            x for x in self.causes if x.release and x.release == catalogue.release
        ]
        """The causes that were seen on the release whose results the page rests on."""
        self.raised_by = catalogue.releases.get(self.gb_id, [])
        """The recorded releases that have a call site for it."""
        self.seen_in = catalogue.prevalence.models.get(self.gb_id, ())
        """The models of the survey that meet it."""
        self.remedy = catalogue.corpus.remedies.get(self.gb_id)
        """What to do in general, whatever the cause."""

    @cached_property
    def hints(self) -> list[PageHint]:
        texts = merge_hints(site.hints for site in self.sites) if self.sites else ()
        if not any(site.hints_complete for site in self.sites):
            texts = tuple(map(HintText, self.entry.current.hints)) or texts
        seen = [cause for cause in self.causes if cause.release]
        return page_hints(texts, self.catalogue.linked.scan.hint_classes, seen)

    @property
    def hint_classes(self) -> list[str]:
        return list(dict.fromkeys(hint.hint_class for hint in self.hints if hint.hint_class))

    @cached_property
    def blame(self) -> Blame:
        classes = [x.hint_class for x in self.hints if x.hint_class and not x.conditional]
        return blame_of(classes, self.current_causes or self.causes)

    @property
    def only_stored(self) -> list[str]:
        """The texts of the entry that the source does not have."""
        if not self.sites:
            return []
        stored = self.entry.current
        found = closest(stored, self.sites)
        texts = {"Context": [stored.context], "Explanation": [stored.explanation]}
        return [x for field in found.drifted for x in texts.get(field, found.extra) if x.strip()]

    @property
    def successors(self) -> list[str] | None:
        """The live ids that a retired id's examples give now. None where that is not known."""
        endings = [cause.endings_on(self.catalogue.release) for cause in self.causes]
        given = (gb_id for each in endings for ending in each for gb_id in ending.ids)
        if ids := [x for x in dict.fromkeys(given) if x in self.catalogue.linked.live]:
            return ids
        states = [{ending.state for ending in each} for each in endings]
        return [] if states and all(each == {"compiles"} for each in states) else None

    @property
    def why_no_example(self) -> str | None:
        corpus = self.catalogue.corpus
        if self.current_causes:
            return None
        if not self.is_live:
            return None if self.causes else "It is retired, so nothing gives it on this release."
        exemption = corpus.exemptions.get(self.gb_id)
        if exemption and exemption.applies_to(self.catalogue.evidence.release):
            if not self.causes:
                return f"{_EXEMPTION_OPENINGS[exemption.kind]} {exemption.reason}"
            was_run = any(cause.release for cause in self.causes)
            how = "ran on another release" if was_run else "has not been run"
            opening = f"On {self.catalogue.label} no script gave it."
            return f"{opening} {exemption.reason} What follows {how}."
        if self.causes:
            return None
        if corpus.cases_of(self.gb_id):
            return "The script on file did not give this break when it was run."
        return "Nobody has written a reproducer for it yet."

    @property
    def when_to_leave(self) -> str:
        outcomes = {x.recorded.outcome for x in self.current_causes or self.causes if x.recorded}
        if self.blame.kind == "user":
            return "Only once you know that your code runs without `torch.compile`."
        if outcomes and outcomes.isdisjoint(["break-resumed", "break-skipped"]):
            return "The examples do not get past it, so where it ends your program it has to go."
        whole = " In some examples here that happens." if "break-skipped" in outcomes else ""
        return (
            "A break changes no result. Leave it where it comes once in a step, at its start or "
            "end, or in code that seldom runs. Remove it where it is inside a layer, or you need "
            "`fullgraph=True` or CUDA graphs. In a loop or a `with` block it can leave the whole "
            f"function uncompiled.{whole} `regtool run --payoff` measures your own program."
        )


class Catalogue:
    def __init__(
        self, label: str, linked: LinkedRegistry, corpus: Corpus, evidence: Evidence
    ) -> None:
        self.label = label
        """The name of its torch, such as `torch 2.13.0`."""
        self.linked = linked
        self.corpus = corpus
        self.evidence = evidence
        self.entries = linked.registry.require_readable().entries
        self.release = evidence.nearest.release if evidence.nearest else None
        """The release whose results the pages rest on."""
        self.prevalence = read_prevalence(corpus.roots)
        self.functions = Functions(corpus.roots, evidence.release, evidence.is_later)
        self._pages: dict[str, Page] = {}

    def explanations(self, gb_id: str) -> list[str]:
        """Return the source's, since the registry may hold code, or else the registry's."""
        stored = self.entries[gb_id].current.explanation
        sites = self.linked.live.get(gb_id, [])
        written = [text for site in sites for text in site.explanations]
        if any(map(has_prose, written)):
            return list(dict.fromkeys(filter(has_prose, written)))
        return [] if is_expression(stored) else list(filter(has_prose, stored.split(ALTERNATIVE)))

    @cached_property
    def identifier(self) -> Identifier:
        templates = {
            gb_id: self.explanations(gb_id) + [each.explanation for each in entry.revisions]
            for gb_id, entry in self.entries.items()
        }
        return Identifier(self.linked.registry.id_of_type, templates)

    @cached_property
    def limit_id(self) -> str | None:
        """The id of the recompile limit."""
        return self.identifier.by_type(Message(keywords=LIMIT)).gb_id

    def source_url(self, site: CallSite) -> str | None:
        """Return its address on GitHub. Only a release has a tag with just these lines."""
        release = re.fullmatch(r"(\d+\.\d+\.\d+)(?:\+\w+)?", self.evidence.release or "")
        place = f"torch/{quote(site.path)}#L{site.line}"
        return f"https://github.com/pytorch/pytorch/blob/v{release[1]}/{place}" if release else None

    def page(self, gb_id: str) -> Page:
        if gb_id not in self._pages:
            self._pages[gb_id] = Page(self, self.entries[gb_id])
        return self._pages[gb_id]

    def causes(self, gb_id: str | None) -> list[Cause]:
        """Return those of an id in the order of its page, or with None the scenarios."""
        cases, models = self.corpus.cases_of(gb_id), self.prevalence.models
        found = (Cause(x, self.evidence, models.get(x.script.name, ())) for x in cases)
        shown = [cause for cause in found if cause.is_shown]
        if gb_id is None:
            return sorted(shown, key=lambda each: not each.fix)
        return sorted(shown, key=lambda each: (each.release != self.release, *each.rank))

    @cached_property
    def scenarios(self) -> list[Cause]:
        return self.causes(None)

    @cached_property
    def releases(self) -> dict[str, list[str]]:
        """Each id maps to the recorded releases that have a call site for it."""
        found: dict[str, dict[str, None]] = {}
        for each in self.evidence.results:
            for gb_id in each.live:
                found.setdefault(gb_id, {})[each.release] = None
        return {gb_id: list(releases) for gb_id, releases in found.items()}

    @cached_property
    def _neighbours(self) -> dict[str, list[str]]:
        """Each id maps to the others that its scripts give, then to its neighbours."""
        groups: list[list[str]] = []
        for case in self.corpus.cases:
            if case.gb_id:
                runs = (each.of(case) for each in self.evidence.results)
                groups += [[case.gb_id, other] for run in runs if run for other in run.ids[:1]]
        functions: dict[tuple[str, str], list[tuple[int, str]]] = {}
        for gb_id, (site, *_) in self.linked.live.items():
            functions.setdefault((site.path, site.function), []).append((site.line, gb_id))
        for members in functions.values():
            ordered = [gb_id for _, gb_id in sorted(members)]
            groups += [ordered[start : start + 3] for start in range(len(ordered))]
        found: dict[str, list[str]] = {}
        for group in groups:
            for gb_id in group:
                found.setdefault(gb_id, []).extend(group)
        return found

    def related(self, gb_id: str) -> list[Entry]:
        others = dict.fromkeys(self._neighbours.get(gb_id, ()))
        return [self.entries[each] for each in others if each != gb_id and each in self.entries][
            :_MAX_RELATED
        ]
