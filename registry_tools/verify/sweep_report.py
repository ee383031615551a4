"""What `regtool corpus sweep` prints."""

from collections import Counter
from textwrap import indent

from pydantic import BaseModel, Field

from registry_tools.corpus.samples import Sample, SampleOutcome
from registry_tools.support.terminal import one_line, plural
from registry_tools.verify.sweeping import ShownSample, Swept

_WORDS: dict[SampleOutcome, str] = {
    "compiles": "compiles",
    "breaks": "breaks the graph",
    "raises": "raises an error",
    "crashes": "crashes Dynamo",
    "not-traced": "makes no graph, and shows no break",
    "lost": "hangs, or kills its process",
}


class ReportedSample(BaseModel):
    name: str
    function: str
    outcome: SampleOutcome
    ids: list[str]
    fails_in_eager: bool
    hints: list[str]
    error: str | None


class SweepReport(BaseModel):
    """The output of `regtool corpus sweep --format json`."""

    samples: list[ReportedSample]
    skipped: list[str] = Field(description="Why a source or a series gave none, or too few.")


def sweep_json(swept: Swept) -> SweepReport:
    samples = [ReportedSample(**each._asdict()) for each in swept.samples]
    return SweepReport(samples=samples, skipped=swept.remarks)


def totals_text(swept: Swept) -> str:
    samples = swept.samples
    functions = plural(len({each.function for each in samples}), "function")
    ids = plural(len({gb_id for each in samples for gb_id in each.ids}), "id")
    counts = Counter((each.outcome, each.fails_in_eager) for each in samples)
    rows = [
        f"{outcome:10} {counts[outcome, False]:7} {counts[outcome, True]:7}"
        for outcome in _WORDS
        if counts[outcome, False] or counts[outcome, True]
    ]
    head = f"Ran {plural(len(samples), 'sample')} of {functions}, which gave {ids}."
    return "\n".join([head, f"{'':10} {'valid':>7} {'invalid':>7}", *rows])


def _shown(first: ShownSample, others: list[ShownSample]) -> str:
    sample = first.sample
    ids = f" ({', '.join(sample.ids)})" if sample.ids else ""
    lines = [f"{sample.name}: {sample.function} {_WORDS[sample.outcome]}{ids}."]
    if first.eager:
        lines.append(f"It fails in eager: {one_line(first.eager.summary)}")
    if others:
        lines.append(f"Likewise: {', '.join(each.sample.name for each in others)}")
    texts = (indent(text.rstrip(), "    ") for text in (first.code, first.message) if text)
    return "\n\n".join(["\n".join(lines), *texts])


def samples_text(swept: Swept) -> str:
    """Return the first of each group of samples that did the same, with its code and message."""
    groups: dict[Sample, list[ShownSample]] = {}
    for each in swept.tried:
        groups.setdefault(each.sample._replace(name=""), []).append(each)
    shown = (_shown(first, others) for first, *others in groups.values())
    return "\n\n".join([*shown, totals_text(swept)])
