"""Finding misspelt words, with codespell's dictionary."""

import importlib.util
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from registry_tools.cache import Cache, digest
from registry_tools.errors import RegtoolError

# Shorter words are too often one letter away from another real word.
_LONG_WORDS = range(7, 30)
# A slip may have been copied along with its call.
_MAX_USES = 3


def corrections(words: list[str], *, use_cache: bool) -> dict[str, str]:
    """Each misspelt word with what was meant. `words` has each once for each call that uses it."""
    if not words:
        return {}
    spec = importlib.util.find_spec("codespell_lib")
    if spec is None or spec.origin is None:
        raise RegtoolError("codespell is missing. Install it, or pass --ignore misspelling.")
    path = Path(spec.origin).parent / "data" / "dictionary.txt"
    uses = Counter(words)
    cache = Cache(Path(__file__).parent, dict[str, str], enabled=use_cache)
    key = digest(str(path.stat().st_mtime_ns), json.dumps(uses, sort_keys=True))
    if (found := cache.get(key)) is None:
        found = _look_up(uses, path.read_text(encoding="utf-8"))
        cache.put(key, found)
    return found


def _look_up(uses: Counter[str], dictionary: str) -> dict[str, str]:
    columns = dictionary.replace("->", "\n").split("\n")
    wrong, right = columns[0::2], columns[1::2]
    found = {
        word: right[wrong.index(word)].strip(", ").replace(", ", " or ")
        for word in sorted(set(uses).intersection(wrong))
    }
    # No list has every slip, nor Dynamo's own terms: so also a rare near miss of a commoner word.
    known = set(re.split(r"[, ]+", " ".join(set(right))))
    for word in sorted(uses.keys() - known - found.keys()):
        if len(word) in _LONG_WORDS and uses[word] <= _MAX_USES:
            close = uses.keys() & _near_misses(word)
            if meant := [other for other in close if uses[other] > uses[word]]:
                found[word] = min(meant)
    return found


def _near_misses(word: str) -> Iterator[str]:
    """One letter more, less or swapped, but for those that make a prefix or an ending."""
    if word[-1] not in "sdrny":
        yield word[:-1]
    for cut in range(2, len(word)):
        head, tail = word[:cut], word[cut:]
        if tail not in ("s", "d"):
            yield from (head + letter + tail for letter in ascii_lowercase)
        if len(tail) > 2:
            yield head + tail[1:]
            yield head + tail[1] + tail[0] + tail[2:]
