"""Finding misspelt words, with codespell's dictionary."""

import importlib.util
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from registry_tools.cache import Cache, digest
from registry_tools.errors import RegtoolError

# Shorter words are too often one letter away from another real word.
_MIN_LETTERS = 7
_MAX_LETTERS = 30
_ENDINGS = {"s", "d", "r", "n", "y", "ds", "rs", "ns", "es"}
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
    known = set(" ".join(set(right)).replace(",", " ").split())
    for word, other in _near_misses(set(uses)):
        is_rare = uses[word] <= _MAX_USES and uses[word] < uses[other]
        if is_rare and len(word) >= _MIN_LETTERS and word not in known:
            found.setdefault(word, other)
    return found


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
