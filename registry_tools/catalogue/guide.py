"""The guide to what is not a graph break: its topics, and which of them a text is about."""

import re
from pathlib import Path
from typing import NamedTuple, get_args

from registry_tools.catalogue.blocks import Block, Heading, Paragraph
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.pages import Catalogue
from registry_tools.inprocess.watching.guard_text import Kind
from registry_tools.messages.phrases import GUARD_ON_DATA, OUT_OF_MEMORY
from registry_tools.support.files import read_toml

GUIDE = "not-a-break.html#"


class Topic(NamedTuple):
    """One section of the guide."""

    title: str
    meaning: str
    """One line, for a list of search results."""
    about: str = ""
    advice: str = ""
    prints: str = ""
    """The words by which torch's output shows it."""
    words: str = ""
    """Other words by which people look for it."""
    prefix: str = ""
    """The start of the file names of its scenarios."""
    examples: str = ""
    """The titles of its scenarios, for a kind of recompile."""

    @property
    def blocks(self) -> list[Block]:
        """The topic for a reader who is not on the site, where its links would lead."""
        advice = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", self.advice)
        lines = [self.about or self.examples, f"What to do: {advice}" if advice else ""]
        return [Heading(1, self.title), *(Paragraph([line]) for line in lines if line)]


TOPICS = {key: Topic(**x) for key, x in read_toml(Path(__file__).with_suffix(".toml")).items()}
TOPIC_OF_KIND = {
    "recompile": "recompiles",
    "internal-error": "internal-errors",
    "backend-failure": "backend-failures",
    "user-error": "your-own-errors",
    "ordinary-error": "your-own-errors",
    "compile-failure": "failed-compiles",
    "cudagraphs-skipped": "skipped-cuda-graphs",
    "cut-off": "cut-off",
    "unidentified-break": "unknown-break",
}
RECOMPILE_TITLES: dict[Kind, str] = {
    "size": "A tensor's size changes",
    "dtype": "A tensor's dtype changes",
    "stride": "A tensor's layout in memory changes",
    "value": "A number or a string changes",
    "length": "A list changes its length",
    "object": "Another function, object or type is passed",
    "mode": "Gradients, autocast or training are turned on or off",
    "mark": "The marks of mark_dynamic do not fit",
}


def _place(scenario: Cause) -> str:
    """Return the kind of recompile that the scenario shows, or else the anchor of its topic."""
    script = scenario.script
    facts = re.findall(r"(?<!!)changed:(\w+)", " ".join(script.declared.example_of))
    named = (key for key, x in TOPICS.items() if x.prefix and script.path.name.startswith(x.prefix))
    fallback = next(named, TOPIC_OF_KIND.get(script.declared.outcome or "", "other"))
    return next((each for each in facts if each in get_args(Kind) and each != "other"), fallback)


def scenarios_by_place(catalogue: Catalogue) -> dict[str, list[Cause]]:
    places: dict[str, list[Cause]] = {}
    for each in catalogue.scenarios:
        places.setdefault(_place(each), []).append(each)
    return places


def all_topics(catalogue: Catalogue) -> dict[str, Topic]:
    """Return the topics by their addresses, with one for each kind of recompile that has a page."""
    topics = {GUIDE + anchor: topic for anchor, topic in TOPICS.items()}
    advice, shown = TOPICS["recompiles"].advice, scenarios_by_place(catalogue)
    for kind, title in RECOMPILE_TITLES.items():
        if kind in shown:
            examples = "Its examples: " + " ".join(each.script.title for each in shown[kind])
            topic = Topic(title, "A cause of recompiles", advice=advice, examples=examples)
            topics[f"recompile/{kind}.html"] = topic
    return topics


def topics_for(kinds: list[str], text: str) -> list[str]:
    """Return the anchors for what a text shows. Its words may tell more than an error's kind."""
    topics = [TOPIC_OF_KIND[kind] for kind in kinds]
    finer = ["out-of-memory"] if OUT_OF_MEMORY.search(text) else []
    if kinds and GUARD_ON_DATA.search(text):
        finer.append("data-dependent-guards")
    if finer:
        topics = [each for each in topics if each not in ("your-own-errors", "failed-compiles")]
    return list(dict.fromkeys(finer + topics))
