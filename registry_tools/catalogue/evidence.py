"""What scripts did on each release: in this run, or as recorded."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from packaging.version import InvalidVersion, Version

from registry_tools.corpus.reader import Case
from registry_tools.corpus.records import ReleaseRecord, ScriptRecord, read_records
from registry_tools.corpus.scripts import OUTCOME_WORDS
from registry_tools.inputs import Inputs

State = Literal["breaks", "compiles", "other", "stale", "not-run"]


class OnRelease(NamedTuple):
    release: str
    state: State
    words: str
    ids: tuple[str, ...] = ()
    """The other ids that it gives there."""


def _order(release: str | None) -> Version | None:
    try:
        return Version(Version(release or "").base_version)
    except InvalidVersion:
        return None


@dataclass
class Evidence:
    release: str | None
    """The release that the reader has."""
    records: list[ReleaseRecord]
    current: ReleaseRecord | None
    """The reader's release, or the nearest one that was run."""
    messages: dict[str, str] = field(default_factory=dict)
    """What torch printed for each script, where scripts were run just now."""
    recompile_reasons: dict[str, list[str]] = field(default_factory=dict)

    def facts(self, case: Case, record: ReleaseRecord | None) -> ScriptRecord | None:
        """None where the script did not run there, or has changed since."""
        found = record.scripts.get(case.script.name) if record else None
        return found if found and found.hash == case.script.fingerprint else None

    def is_later(self, release: str) -> bool:
        own, other = _order(self.release), _order(release)
        return own is not None and other is not None and other > own

    def across_releases(self, case: Case) -> list[OnRelease]:
        return [self._on_release(case, record) for record in self.records]

    def _on_release(self, case: Case, record: ReleaseRecord) -> OnRelease:
        facts, release = self.facts(case, record), record.release
        if facts is None:
            if case.script.name in record.scripts:
                return OnRelease(release, "stale", "stale: the script has changed since")
            return OnRelease(release, "not-run", "not run")
        words = OUTCOME_WORDS[facts.outcome]
        if case.gb_id is None:
            count = f", {facts.compiles} in all" * (facts.outcome == "compiled")
            return OnRelease(release, "compiles" if count else "other", words + count)
        if facts.reproduced:
            return OnRelease(release, "breaks", "breaks")
        if facts.outcome == "compiled":
            return OnRelease(release, "compiles", "compiles")
        others = tuple(gb_id for gb_id in facts.ids if gb_id != case.gb_id)[:1]
        if not others and facts.outcome.startswith("break"):
            words = "breaks, with no id"
        return OnRelease(release, "other", "gives" if others else words, others)


def recorded_evidence(inputs: Inputs) -> Evidence:
    records = read_records(inputs.corpus.root)
    release = inputs.source.version
    evidence = Evidence(release, records, None)
    earlier = [record for record in records if not evidence.is_later(record.release)]
    evidence.current = earlier[-1] if earlier else next(iter(records), None)
    return evidence


def fresh_evidence(inputs: Inputs) -> Evidence:
    """The records, with a run of the corpus in place of the one for the torch that runs."""
    from registry_tools.runner.recording import record_of

    run = record_of(inputs.hint_checks)
    records = {record.release: record for record in read_records(inputs.corpus.root)}
    if stored := records.get(run.release):  # it has the scripts that are out of range here
        run.scripts = stored.scripts | run.scripts
    ordered = sorted(
        (records | {run.release: run}).values(), key=lambda each: Version(each.release)
    )
    evidence = Evidence(inputs.source.version, ordered, run)
    for result in inputs.results:
        if result.compiled:
            name = result.case.script.name
            evidence.messages[name] = result.compiled.shown_text(result.case.gb_id)
            evidence.recompile_reasons[name] = result.compiled.report.recompile_reasons
    return evidence
