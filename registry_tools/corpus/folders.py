"""Where the corpus is, and what a static lint needs of it. This is quick to import."""

from collections.abc import Iterable
from pathlib import Path

from registry_tools.files import read_toml

BUNDLED = Path(__file__).parent.parent / "reproducers"


def sentences_in(name: str, roots: Iterable[Path]) -> dict[str, str]:
    """A TOML file with a text for each id. A later folder's text replaces an earlier one's."""
    tables = (read_toml(root / name) for root in roots if (root / name).is_file())
    return {key.upper(): " ".join(str(x).split()) for each in tables for key, x in each.items()}
