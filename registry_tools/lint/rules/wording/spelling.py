"""The rule for misspelt words. It asks the program `typos`, and compares the calls' words."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from registry_tools.callsites.stamps import Stamps
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.findings import Violation, mends_at
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import in_texts
from registry_tools.lint.rule import in_source, rule
from registry_tools.lint.rules.wording.prose import PROSE_WORD, prose, without_code, words
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.cache import Cache, digest
from registry_tools.support.errors import RegtoolError
from registry_tools.torches.source import TorchSource

# Shorter words are too often one letter away from another real word.
_MIN_LETTERS = 7
_MAX_LETTERS = 30
_ENDINGS = {"s", "d", "r", "n", "y", "ds", "rs", "ns", "es"}
# A slip may have been copied along with its call.
_MAX_USES = 3
_FOUND_SOME = 2


@rule("warning", "source")
def misspelling(linked: LinkedRegistry) -> Iterator[Violation]:
    """A word is misspelt.

    The program `typos` lists it as a misspelling. Or it is a long word that few calls use, that is
    one letter away from a word that more use, and that stands nowhere else in Dynamo's source.
    Code, names and links are not checked.

    Fix: correct the word, or put it in backticks if it is a name.
    """
    scan = linked.scan
    assert scan.root
    uses = Counter(word for file in scan.files for word in file.words.split())
    meant = _corrections(uses, scan.root, use_cache=scan.use_cache) if uses else {}
    for file in scan.files:
        suspects = [word for word in meant if word in file.words]
        for site in file.sites if suspects else ():
            written = f"{site.gb_type} {site.wordings}".lower()
            if site.malformed or not any(word in written for word in suspects):
                continue
            for word in dict.fromkeys(x for text in prose(site) for x in words(text) if x in meant):
                gb_id = linked.registry.id_of_type.get(site.gb_type)
                message = f'"{word}" is misspelt. Did you mean {meant[word]}?'
                mends = [] if " or " in meant[word] else mends_at([site], word, meant[word])
                yield Violation(gb_id, message, in_source(scan, site), (), word, mends=mends)


@misspelling.mended_by()
def _respell(call: WrittenCall, wrong: str, right: str) -> Iterator[TextEdit]:
    def respellings(text: str) -> Iterator[TextEdit]:
        for found in (x for x in PROSE_WORD.finditer(without_code(text)) if x[0].lower() == wrong):
            start, end = found.span()
            if text[:start].lower().endswith(f" {right} ") or text[end:].startswith(f" {right} "):
                yield (start - 1, end, "") if start else (0, end + 1, "")  # or it would stand twice
            else:
                yield start, end, right.capitalize() if found[0][0].isupper() else right

    return in_texts(call, respellings)


def _corrections(uses: Counter[str], torch: Path, *, use_cache: bool) -> dict[str, str]:
    """Return each misspelt word with what was meant. `uses` counts the calls that have a word."""
    program = _typos_program()
    cache = Cache(Path(__file__).parents[2], list, enabled=use_cache)
    key = digest(str(os.stat(program).st_mtime_ns), " ".join(sorted(uses)))
    if known := cache.get(key):
        pairs, listed = known
        return {**_strangers(pairs, uses, torch, use_cache), **listed}
    with _listing(program, uses) as answer:
        found = _strangers(pairs := list(_near_misses(set(uses))), uses, torch, use_cache)
        cache.put(key, [pairs, listed := answer()])
    return {**found, **listed}


def _typos_program() -> str:
    """Return the path of the `typos` that was installed with regtool, and never one on the PATH."""
    beside = os.path.join(os.path.dirname(sys.executable), "typos")
    if os.path.isfile(beside):
        return beside
    import importlib.metadata

    with suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("typos") or ():
            if file.stem == "typos" and os.path.isfile(file.locate()):
                return str(file.locate())
    raise RegtoolError("The package typos is missing. Install it, or pass --ignore misspelling.")


@contextmanager
def _listing(program: str, used: Iterable[str]) -> Iterator[Callable[[], dict[str, str]]]:
    """Start `typos`, and give a function that waits for its corrections."""
    from subprocess import PIPE, Popen

    def answer() -> dict[str, str]:
        found = map(json.loads, running.communicate("\n".join(used).encode())[0].splitlines())
        if running.returncode not in (0, _FOUND_SOME):
            raise RegtoolError(f"{program} fails. Install it again, or pass --ignore misspelling.")
        return {x["typo"]: " or ".join(x["corrections"]) for x in found if x["corrections"]}

    with Popen(
        [program, "--isolated", "--format", "json", "-"], stdin=PIPE, stdout=PIPE
    ) as running:
        yield answer


def _strangers(
    pairs: list[tuple[str, str]], uses: Counter[str], torch: Path, use_cache: bool
) -> dict[str, str]:
    """Return the near misses that stand nowhere in Dynamo's source but in those calls.

    No list has every slip, nor Dynamo's own terms. But a word that is real, as `tracking` is beside
    `tracing`, also stands in Dynamo's comments.
    """
    near = {word: other for word, other in pairs if _MAX_USES >= uses[word] < uses[other]}
    spare = {word: uses[word] + 1 for word in near if len(word) >= _MIN_LETTERS}
    stamps = Stamps(digest("near misses", str(torch)), enabled=use_cache)
    for name in TorchSource(torch / "_dynamo", torch / "_dynamo").files(".py"):
        with suppress(OSError):
            counts = stamps.get(name, status := os.stat(name)) or {}
            if spare.keys() - counts.keys():
                text = Path(name).read_bytes()
                counts = {word: text.count(f" {word} ".encode()) for word in spare}
                stamps.put(name, status, counts)
            spare = {x: left - counts[x] for x, left in spare.items() if left > counts[x]}
    stamps.save()
    return {word: near[word] for word in spare}


def _near_misses(used: set[str]) -> Iterator[tuple[str, str]]:
    """Yield the pairs that differ by one letter or by two swapped, but not by an ending."""
    for word in sorted(word for word in used if _MIN_LETTERS <= len(word) <= _MAX_LETTERS):
        for cut in range(2, len(word)):
            head, tail = word[:cut], word[cut:]
            if tail not in _ENDINGS and (shorter := head + tail[1:]) in used:
                yield word, shorter
                if len(tail) > 1:
                    yield shorter, word
            if len(tail) > 2 and (swapped := head + tail[1] + tail[0] + tail[2:]) in used:
                yield word, swapped
