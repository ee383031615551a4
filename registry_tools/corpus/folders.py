"""Finding the corpus, and the little of it that a static lint needs. This is quick to import."""

from collections.abc import Iterable
from pathlib import Path

from registry_tools.registry.models import ID_PATTERN
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_toml

BUNDLED = Path(__file__).parent.parent / "reproducers"


def sentences_in(name: str, roots: Iterable[Path]) -> dict[str, str]:
    """Return each id's text in the TOML files of this name. A later folder's text wins."""
    sentences = {}
    for path in filter(Path.is_file, (root / name for root in roots)):
        for key, text in read_toml(path).items():
            if not (ID_PATTERN.fullmatch(key.upper()) and isinstance(text, str)):
                raise RegtoolError(f'{path}: {key!r} must have the form GB0001 = "A sentence."')
            sentences[key.upper()] = " ".join(text.split())
    return sentences
