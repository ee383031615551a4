"""One page's content for each id."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from registry_tools.callsites.model import CallSite, HintText, merge_hints
from registry_tools.callsites.placeholders import ALTERNATIVE, has_prose
from registry_tools.catalogue.blame import Blame, blame_of
from registry_tools.catalogue.causes import Cause, cause_of
from registry_tools.catalogue.evidence import Evidence
from registry_tools.catalogue.functions import Functions
from registry_tools.catalogue.hints import PageHint, page_hints
from registry_tools.corpus.reader import Corpus
from registry_tools.corpus.survey import Model, read_prevalence
from registry_tools.messages.identify import Identifier
from registry_tools.messages.model import Message
from registry_tools.messages.phrases import LIMIT
from registry_tools.registry.comparison import closest, is_expression
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.models import Revision
from registry_tools.registry.reader import Entry

ABOUT_BACKEND = (
    'The scripts use `backend="eager"`, which traces but gives no speed-up. Leave it out of your '
    "own code."
)
ABOUT_FIX = (
    "`regtool fix -- python train.py` tries such fixes on your own program, and keeps those that "
    "leave its results as they are. It rewrites a statement only with `--unsafe-fixes`."
)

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


@dataclass
class Page:
    gb_id: str
    gb_type: str
    former_types: list[str]
    sites: list[CallSite]
    explanations: list[str]
    contexts: list[str]
    only_stored: list[str]
    """Text of the entry that the source does not have."""
    additional_info: list[str]
    hints: list[PageHint]
    blame: Blame
    causes: list[Cause]
    current_causes: list[Cause]
    """Those that were seen on the release whose results the page rests on."""
    why_no_example: str | None
    raised_by: list[str]
    """The recorded releases that have a call site for it."""
    note: str | None
    seen_in: Sequence[Model]
    """The models of the survey that meet it."""
    remedy: str | None
    """What to do in general, whatever the cause."""
    successors: list[str] | None
    """For a retired id, the ids that its examples give now. None where that is not known."""

    @property
    def is_live(self) -> bool:
        return bool(self.sites)

    @property
    def has_fix(self) -> bool:
        return any(cause.fix for cause in self.causes)

    @property
    def uses_eager_backend(self) -> bool:
        return any('backend="eager"' in cause.script.code for cause in self.causes)

    @property
    def when_to_leave(self) -> str:
        outcomes = {x.recorded.outcome for x in self.current_causes or self.causes if x.recorded}
        if self.blame.kind == "user":
            return "Only once you know that your code runs without `torch.compile`."
        if outcomes and not any(x in outcomes for x in ("break-resumed", "break-skipped")):
            return "The examples do not get past it, so where it ends your program it has to go."
        whole = " In some examples here that happens." * ("break-skipped" in outcomes)
        return (
            "A break changes no result. Leave it where it comes once in a step, at its start or "
            "end, or in code that seldom runs. Remove it where it is inside a layer, or you need "
            "`fullgraph=True` or CUDA graphs. In a loop or a `with` block it can leave the whole "
            f"function uncompiled.{whole} `regtool run --payoff` measures your own program."
        )

    @property
    def hint_classes(self) -> list[str]:
        return list(dict.fromkeys(hint.hint_class for hint in self.hints if hint.hint_class))


def _only_stored(stored: Revision, sites: list[CallSite]) -> list[str]:
    if not sites:
        return []
    found = closest(stored, sites)
    texts = {"Context": [stored.context], "Explanation": [stored.explanation], "Hints": found.extra}
    return [text for field in found.drifted for text in texts[field] if text.strip()]


class Catalogue:
    def __init__(
        self, label: str, linked: LinkedRegistry, corpus: Corpus, evidence: Evidence
    ) -> None:
        self.label = label
        """Such as `torch 2.13.0`."""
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
        """From the source, since the registry may hold code; from the registry where retired."""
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
        """That of the recompile limit."""
        return self.identifier.by_type(Message(keywords=LIMIT)).gb_id

    def source_url(self, site: CallSite) -> str | None:
        """Only a release has a tag whose lines are known to be these."""
        release = re.fullmatch(r"(\d+\.\d+\.\d+)(?:\+\w+)?", self.evidence.release or "")
        place = f"torch/{quote(site.path)}#L{site.line}"
        return f"https://github.com/pytorch/pytorch/blob/v{release[1]}/{place}" if release else None

    def page(self, gb_id: str) -> Page:
        if gb_id not in self._pages:
            self._pages[gb_id] = self._build(self.entries[gb_id])
        return self._pages[gb_id]

    def causes(self, gb_id: str) -> list[Cause]:
        found = (
            cause_of(case, self.evidence, self.prevalence.models.get(case.script.name, ()))
            for case in self.corpus.cases_of(gb_id)
        )
        return sorted(filter(None, found), key=lambda x: (x.release != self.release, *x.rank))

    @cached_property
    def scenarios(self) -> list[Cause]:
        found = (cause_of(case, self.evidence) for case in self.corpus.cases_of(None))
        return sorted(filter(None, found), key=lambda each: not each.fix)

    @cached_property
    def releases(self) -> dict[str, list[str]]:
        """For each id, the recorded releases that have a call site for it."""
        found: dict[str, dict[str, None]] = {}
        for record in self.evidence.records:
            for gb_id in record.live:
                found.setdefault(gb_id, {})[record.release] = None
        return {gb_id: list(releases) for gb_id, releases in found.items()}

    def _successors(self, gb_id: str, causes: list[Cause]) -> list[str] | None:
        shown = {cause.script.name for cause in causes}
        cases = [case for case in self.corpus.cases_of(gb_id) if case.script.name in shown]
        runs = [self.evidence.nearest_first[0].of(case) for case in cases if self.release]
        ids = [each for run in runs if run for each in run.ids[:1] if each != gb_id]
        all_compile = bool(runs) and all(run and run.outcome == "compiled" for run in runs)
        return list(dict.fromkeys(ids)) if ids or all_compile else None

    def _build(self, entry: Entry) -> Page:
        gb_id, stored = entry.gb_id, entry.current
        sites = self.linked.live.get(gb_id, [])
        release = self.release
        causes = self.causes(gb_id)
        current = [cause for cause in causes if cause.release and cause.release == release]
        texts = merge_hints(site.hints for site in sites) if sites else ()
        if not any(site.hints_complete for site in sites):
            texts = tuple(map(HintText, stored.hints)) or texts
        hints = page_hints(texts, self.linked.scan.hint_classes, current)
        classes = [hint.hint_class for hint in hints if hint.hint_class and not hint.conditional]
        contexts = [text for site in sites for text in site.contexts] or [stored.context]
        return Page(
            gb_id=gb_id,
            gb_type=stored.gb_type,
            former_types=[name for name in entry.types[1:] if not _IS_CODE.fullmatch(name)],
            sites=sites,
            explanations=self.explanations(gb_id),
            contexts=list(dict.fromkeys(filter(str.strip, contexts))),
            only_stored=_only_stored(stored, sites),
            additional_info=stored.additional_info,
            hints=hints,
            blame=blame_of(classes, current or causes),
            causes=causes,
            current_causes=current,
            why_no_example=None if current else self._why_no_example(gb_id, causes),
            raised_by=self.releases.get(gb_id, []),
            seen_in=self.prevalence.models.get(gb_id, ()),
            remedy=self.corpus.remedies.get(gb_id),
            successors=None if sites else self._successors(gb_id, causes),
            note=self.corpus.note(gb_id),
        )

    def _why_no_example(self, gb_id: str, causes: list[Cause]) -> str | None:
        if gb_id not in self.linked.live:
            return None if causes else "It is retired, so nothing gives it on this release."
        exemption = self.corpus.exemptions.get(gb_id)
        if exemption and exemption.applies_to(self.evidence.release):
            if causes:
                was_run = any(cause.release for cause in causes)
                how = "ran on another release" if was_run else "has not been run"
                return f"On {self.label} no script gave it. {exemption.reason} What follows {how}."
            return f"{_EXEMPTION_OPENINGS[exemption.kind]} {exemption.reason}"
        if causes:
            return None
        if self.corpus.cases_of(gb_id):
            return "The script on file did not give this break when it was run."
        return "Nobody has written a reproducer for it yet."

    @cached_property
    def _neighbours(self) -> dict[str, list[str]]:
        """Ids that one script gives on any release, then neighbours in one function."""
        groups: list[list[str]] = []
        for case in self.corpus.cases:
            if case.gb_id:
                runs = (record.of(case) for record in self.evidence.records)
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
