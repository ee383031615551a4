"""The search in people's words. lunr ranks, and site/assets/search.js asks it in the same way."""

import fnmatch
import math
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lunr.builder import Builder
from lunr.stemmer import PorterStemmer
from lunr.stop_word_filter import WORDS

from registry_tools.callsites.placeholders import pieces
from registry_tools.catalogue.guide import all_topics
from registry_tools.catalogue.pages import Catalogue, Page

MAX_WORDS = 12
MAX_LACKING = 2
"""How many of the words a hit may lack. It must also have half of them."""
_IN_ANY_QUESTION = """use using fix solve avoid statement call calls calling inside getting keep
    keeps cause causes work works working function error graph break breaks torch pytorch compile
    compiled compiling model code py html md s t don doesn"""
IGNORED = {*WORDS, *_IN_ANY_QUESTION.split()} - {"if", "while"}
"""The words that tell nothing: lunr's list of them, less two of Python's keywords, and ours."""
WORD = re.compile(r"c\+\+|[a-z0-9]+(?:_+[a-z0-9]+)*")
DOTTED = re.compile(r"\b[a-z_]\w*\.[a-z_]\w*\b(?!\.\w)", re.ASCII)
"""The last two parts of a name such as `torch.cuda.empty_cache`, which are also one term."""

NAME_BOOST = 3
WEAKEST = 0.3
"""The share of the best score that a hit needs."""

_FIELDS = {"title": 2, "type": 1, "text": 1}
# What a document's score is multiplied by.
_GUIDE = 2.0
_RETIRED = 0.4
_CONTRIVED = 0.6


class Hit(NamedTuple):
    """A page, one cause on it, or a topic of the guide."""

    key: str
    """The page's id, or the topic's address."""
    cause: str = ""
    anchor: str = ""


@cache
def stem(word: str) -> str:
    """Return the word's stem. lunr.js and lunr.py differ on a last `y`, so it is always an `i`."""
    return re.sub("y$", "i", PorterStemmer().stem(word))


def _terms(text: str) -> list[str]:
    """Return the stems of a text, with a name such as `empty_cache` both whole and in parts."""
    words = WORD.findall(text.lower())
    words += [part for word in words if "_" in word for part in re.split("_+", word)]
    return [stem(word) for word in words if word not in IGNORED] + DOTTED.findall(text.lower())


def _documents(page: Page, seen: int) -> Iterator[tuple[Hit, float, list[str]]]:
    """Yield the page and each cause, with how commonly it is met and the text of each field."""
    # An id with many causes on file is one that many kinds of program meet.
    weight = 1 + math.log1p(seen + max(len(page.causes) - 1, 0)) / 6
    weight *= 1 if page.is_live else _RETIRED
    prose = [x.text for text in page.explanations for x in pieces(text) if not x.is_placeholder]
    yield Hit(page.gb_id), weight, [page.gb_type, " ".join(page.former_types), " ".join(prose)]
    for cause in page.causes:
        script, lines = cause.script, cause.script.code.split("\n")
        text = [script.account, *(lines[number - 1] for number in cause.changed_lines[0])]
        text += re.findall(r"([\w.]+)\(", script.code)
        text += re.findall(r"(?<!!)\b\w+:(\S+)", " ".join(script.declared.example_of))
        own = weight * (1 + math.log1p(len(cause.seen_in)) / 8)
        own *= _CONTRIVED if script.declared.contrived else 1
        hit = Hit(page.gb_id, script.title.rstrip("."), cause.anchor)
        yield hit, own, [f"{script.title} {script.path.stem}", page.gb_type, " ".join(text)]


class WordIndex:
    """The index of the guide and of all pages. `hits` has what each document stands for."""

    def __init__(self, catalogue: Catalogue) -> None:
        documents = [
            (Hit(address), _GUIDE, [f"{x.title} {x.words}", x.prints, f"{x.meaning} {x.examples}"])
            for address, x in all_topics(catalogue).items()
        ]
        for gb_id in sorted(catalogue.entries):
            documents += _documents(catalogue.page(gb_id), catalogue.prevalence.count(gb_id))
        builder = Builder()
        builder.b(0.3)  # a long account is nearly as much about its words as a short one
        for name, boost in _FIELDS.items():
            builder.field(name, boost)
        for number, (_, weight, texts) in enumerate(documents):
            fields = dict(zip(_FIELDS, map(_terms, texts), strict=True))
            builder.add({"id": number, **fields}, {"boost": weight})
        self.hits = [hit for hit, _, _ in documents]
        self.index = builder.build()

    def _clauses(self, text: str) -> list[str]:
        """Return a term for each word. One that no document has may be the start of another."""
        known, words = self.index.inverted_index, WORD.findall(text)
        words = [x for word in words for x in ([word] if stem(word) in known else word.split("_"))]
        stems = dict.fromkeys(stem(word) for word in words if word and word not in IGNORED)
        return [each if each in known or len(each) < 3 else f"{each}*" for each in stems]

    def ranked(self, text: str) -> list[Hit]:
        """Return the best hit on each page that has enough of the words, the best first."""
        clauses = self._clauses(text.lower())
        if not 0 < len(clauses) <= MAX_WORDS:
            return []
        query = self.index.create_query().term(clauses)
        query.term(DOTTED.findall(text.lower()), boost=NAME_BOOST)
        may_lack = min(len(clauses) // 2, MAX_LACKING)
        scored = [
            (-round(found["score"] * 1e6), int(found["ref"]))
            for found in self.index.query(query)
            if sum(not fnmatch.filter(found["match_data"].metadata, x) for x in clauses) <= may_lack
        ]
        best: dict[str, Hit] = {}
        scored.sort()
        for score, number in scored:
            if score <= WEAKEST * scored[0][0]:
                best.setdefault(self.hits[number].key, self.hits[number])
        return list(best.values())
