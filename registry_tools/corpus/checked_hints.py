"""The releases on which each bundled hint has passed its checks. This is quick to import."""

import json
from typing import Final

from registry_tools.corpus.folders import BUNDLED
from registry_tools.support.cache import digest
from registry_tools.support.files import read_text

VERSION: Final = 1
CHECKED = BUNDLED / "hints-checked.json"


def hint_hash(sentence: str) -> str:
    return digest(sentence)[:16]


def read_checked() -> dict[str, dict[str, str]]:
    """Return the hash of each sentence that passed, by release and by id."""
    releases: dict[str, dict[str, str]] = json.loads(read_text(CHECKED))["releases"]
    return releases
