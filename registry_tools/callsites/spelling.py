"""Finding misspelt words, with the program `typos` and by the words around them."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from registry_tools.support.cache import Cache, digest
from registry_tools.support.errors import RegtoolError

# Shorter words are too often one letter away from another real word.
_MIN_LETTERS = 7
_MAX_LETTERS = 30
_ENDINGS = {"s", "d", "r", "n", "y", "ds", "rs", "ns", "es"}
# A slip may have been copied along with its call.
_MAX_USES = 3
_FOUND_SOME = 2


def corrections(words: list[str], torch: Path, *, use_cache: bool) -> dict[str, str]:
    """Each misspelt word with what was meant. `words` has each once for each call that uses it."""
    if not words:
        return {}
    program, uses = _typos_program(), Counter(words)
    near = {x: other for x, other in _near_misses(set(uses)) if _MAX_USES >= uses[x] < uses[other]}
    cache = Cache(Path(__file__).parent, dict[str, str], enabled=use_cache)
    key = digest(str(os.stat(program).st_mtime_ns), str(torch), *sorted(uses), *sorted(near))
    if (found := cache.get(key)) is None:
        with _listing(program, uses) as listed:
            found = _strangers(near, uses, torch) | listed()
        cache.put(key, found)
    return found


def _typos_program() -> str:
    """The one that was installed with regtool, before any on the PATH."""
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
def _listing(program: str, words: Iterable[str]) -> Iterator[Callable[[], dict[str, str]]]:
    """The program starts up meanwhile."""
    from subprocess import PIPE, Popen

    def answer() -> dict[str, str]:
        found = map(json.loads, running.communicate("\n".join(words).encode())[0].splitlines())
        if running.returncode not in (0, _FOUND_SOME):
            raise RegtoolError(f"{program} fails. Install it again, or pass --ignore misspelling.")
        return {x["typo"]: " or ".join(x["corrections"]) for x in found if x["corrections"]}

    with Popen(
        [program, "--isolated", "--format", "json", "-"], stdin=PIPE, stdout=PIPE
    ) as running:
        yield answer


def _strangers(near: dict[str, str], uses: Counter[str], torch: Path) -> dict[str, str]:
    """No list has every slip, nor Dynamo's own terms. But a word that is real, as `tracking` is
    beside `tracing`, also stands in Dynamo's comments."""
    spare = {word: uses[word] + 1 for word in near if len(word) >= _MIN_LETTERS}
    for path in (torch / "_dynamo").rglob("*.py"):
        if not spare:
            break
        with suppress(OSError):
            text = path.read_bytes()
            spare = {x: left - text.count(f" {x} ".encode()) for x, left in spare.items()}
            spare = {word: left for word, left in spare.items() if left > 0}
    return {word: near[word] for word in spare}


def _near_misses(words: set[str]) -> Iterator[tuple[str, str]]:
    """Pairs that differ by one letter more or two swapped, but not by a prefix or an ending."""
    for word in sorted(word for word in words if _MIN_LETTERS <= len(word) <= _MAX_LETTERS):
        for cut in range(2, len(word)):
            head, tail = word[:cut], word[cut:]
            if tail not in _ENDINGS and (shorter := head + tail[1:]) in words:
                yield word, shorter
                if len(tail) > 1:
                    yield shorter, word
            if len(tail) > 2 and (swapped := head + tail[1] + tail[0] + tail[2:]) in words:
                yield word, swapped
