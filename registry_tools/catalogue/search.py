"""The one search, in people's words. site/assets/search.js scores its index in the same way."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from registry_tools.callsites.placeholders import pieces
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.guide import Part
from registry_tools.catalogue.pages import Catalogue, Page

MAX_WORDS = 12
IGNORED = """a an the of in on to for with and or is it my i how do does why when what using use
    fix solve avoid statement call calls calling
    function error graph break breaks torch compile py""".split()  # noqa: SIM905
SYNONYMS = {"logging": "log", "logged": "log", "inf": "nan", "conditional": "if"}

_PART_OF_A_WORD = 0.5
_RETIRED = 0.4
_CONTRIVED = 0.6


class Document(NamedTuple):
    """A page, or one cause on it."""

    gb_id: str
    cause: str
    anchor: str
    weight: float
    """How many people meet it."""
    terms: dict[str, float]


class Index(NamedTuple):
    documents: list[Document]
    names: dict[str, str]
    """The id of each type: as it is written, and in lower case without spaces or marks."""


class Hit(NamedTuple):
    gb_id: str
    cause: str = ""
    anchor: str = ""


def _stem(word: str) -> str:
    word = SYNONYMS.get(word, word)
    return re.sub(r"(?<=[a-z]{3})(?:ing|ed|es|e|(?<!s)s)$", "", word)


def name_key(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _words(text: str) -> list[str]:
    return [_stem(word) for word in re.findall(r"[a-z0-9]+", text.lower()) if word not in IGNORED]


def _joined(text: str) -> list[str]:
    """The last two parts of each dotted name, such as `time.time`, and each name with a `_`."""
    names = re.findall(r"[a-z_]\w*(?:\.[a-z_]\w*)*", text.lower(), re.ASCII)
    tails = [".".join(name.split(".")[-2:]) for name in names if "." in name]
    return tails + [part for name in names for part in name.split(".") if "_" in part.strip("_")]


def _terms(fields: Iterable[tuple[float, str]]) -> dict[str, float]:
    terms: dict[str, float] = {}
    for weight, text in fields:
        for term in {*_words(text), *_joined(text)}:
            terms[term] = terms.get(term, 0) + weight
    return dict(sorted(terms.items()))


def _cause_fields(cause: Cause) -> list[tuple[float, str]]:
    script, lines = cause.script, cause.script.code.split("\n")
    changed = " ".join(lines[number - 1] for number in cause.changed_lines[0])
    calls = " ".join(re.findall(r"([\w.]+)\(", script.code))
    declared = " ".join(re.findall(r"(?<!!)\b\w+:(\S+)", " ".join(script.declared.example_of)))
    return [
        (4, f"{script.title} {script.path.stem}"),
        (2, f"{changed} {declared}"),
        (1, f"{script.account} {calls}"),
    ]


def _documents(page: Page, catalogue: Catalogue) -> Iterable[Document]:
    prose = " ".join(
        x.text for text in page.explanations for x in pieces(text) if not x.is_placeholder
    )
    names = " ".join([page.gb_type, *page.former_types])
    count = catalogue.prevalence.count
    # An id with many causes on file is one that many kinds of program meet.
    weight = 1 + math.log1p(count(page.gb_id) + max(len(page.causes) - 1, 0)) / 2
    weight *= 1 if page.is_live else _RETIRED
    yield Document(page.gb_id, "", "", round(weight, 2), _terms([(4, names), (1, prose)]))
    for cause in page.causes:
        own = weight * (1 + math.log1p(len(cause.seen_in)) / 4)
        own *= _CONTRIVED if cause.script.declared.contrived else 1
        terms = _terms([(1, page.gb_type), *_cause_fields(cause)])
        yield Document(
            page.gb_id, cause.script.title.rstrip("."), cause.anchor, round(own, 2), terms
        )


def guide_terms(part: Part) -> dict[str, float]:
    return _terms([(4, part.title), (4, part.words), (1, part.meaning)])


def build_index(catalogue: Catalogue) -> Index:
    pages = map(catalogue.page, sorted(catalogue.entries))
    names = {name_key(name): gb_id for name, gb_id in catalogue.linked.registry.id_of_type.items()}
    for gb_id in catalogue.linked.live:  # a present name beats a former one
        names[name_key(catalogue.entries[gb_id].current.gb_type)] = gb_id
    names |= {catalogue.entries[each].current.gb_type: each for each in catalogue.linked.live}
    names.pop("", None)
    return Index([each for page in pages for each in _documents(page, catalogue)], names)


def _strength(word: str, terms: dict[str, float]) -> float:
    if word in terms or len(word) < 3:
        return terms.get(word, 0)
    return _PART_OF_A_WORD * max(
        (x for term, x in terms.items() if term.startswith(word)), default=0
    )


def search(query: str, index: Index) -> list[Hit]:
    """The pages that have every word, or failing that all but one of three or more. Best first."""
    words = list(dict.fromkeys(_words(query)))
    scored = []
    for order, document in enumerate(index.documents if len(words) <= MAX_WORDS else ()):
        strengths = [_strength(word, document.terms) for word in words]
        whole = sum(document.terms.get(name, 0) for name in _joined(query))
        score = (sum(strengths) + 3 * whole) * document.weight
        if score and strengths.count(0) <= (len(words) > 2):
            scored.append((strengths.count(0), -score, order, document))
    scored.sort(key=lambda each: each[:3])
    named = index.names.get(query) or index.names.get(name_key(query))
    hits = {named: Hit(named)} if named else {}
    for missing, _, _, document in scored:
        if missing == scored[0][0]:
            hits.setdefault(document.gb_id, Hit(*document[:3]))
    return list(hits.values())
