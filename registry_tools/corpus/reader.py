"""A folder of reproducers."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from registry_tools.corpus.exemptions import Exemption, read_exemptions
from registry_tools.corpus.scripts import Script, read_script
from registry_tools.errors import RegtoolError
from registry_tools.files import read_text
from registry_tools.registry.models import ID_PATTERN

BUNDLED = Path(__file__).parent.parent / "reproducers"
SCENARIOS = "scenarios"
EXEMPTIONS = "exemptions.toml"

_FIXED = "_fixed"


@dataclass(eq=False)
class Case:
    """A reproducer with its fix, or a scenario, which has no id."""

    gb_id: str | None
    script: Script
    fix: Script | None = None


@dataclass
class Corpus:
    root: Path
    cases: list[Case] = field(default_factory=list)
    strays: list[tuple[str | None, Path, str]] = field(default_factory=list)
    """Scripts that are filed where they will never run: their id, their path, and why."""
    exemptions: dict[str, Exemption] = field(default_factory=dict)

    @property
    def exemptions_path(self) -> Path:
        return self.root / EXEMPTIONS

    def exemption_line(self, gb_id: str) -> int:
        lines = read_text(self.exemptions_path).upper().split("\n")
        starts = (line.lstrip("[ \t\"'").startswith(gb_id) for line in lines)
        return next((number for number, found in enumerate(starts, 1) if found), 1)

    def exemptions_for(self, release: str | None) -> dict[str, Exemption]:
        return {gb_id: each for gb_id, each in self.exemptions.items() if each.applies_to(release)}


def corpus_root(folder: Path | None) -> Path:
    if folder and not folder.is_dir():
        raise RegtoolError(f"--corpus {folder}: no such folder. Name a folder of gbNNNN folders.")
    return folder or BUNDLED


def read_note(root: Path, gb_id: str) -> str | None:
    """A maintainer's Markdown for the id's page."""
    path = root / gb_id.lower() / "note.md"
    return "\n".join(read_text(path).splitlines()) if path.is_file() else None


def writable_root(folder: Path | None) -> Path:
    if folder is None and not (BUNDLED.parent.parent / "mkdocs.yml").exists():
        raise RegtoolError("The bundled corpus is part of an installed package. Add --corpus DIR.")
    return folder or BUNDLED


def read_corpus(folder: Path | None = None, only: Collection[str] | None = None) -> Corpus:
    """The corpus, or `only` some of its folders."""
    root = corpus_root(folder)
    corpus = Corpus(root, exemptions=read_exemptions(root / EXEMPTIONS))
    for child in sorted(root.iterdir()):
        if child.name.startswith((".", "_")) or (
            only is not None and child.name.lower() not in only
        ):
            continue
        gb_id = child.name.upper() if ID_PATTERN.fullmatch(child.name.upper()) else None
        paths = [path for path in sorted(child.glob("*.py")) if path.name[0] not in "._"]
        if gb_id or child.name == SCENARIOS:
            _read_folder(corpus, gb_id, paths)
        else:
            why = f"It is in neither an id's folder, such as gb0170/, nor in {SCENARIOS}/."
            corpus.strays += [
                (None, path, why) for path in ([child] if child.suffix == ".py" else paths)
            ]
    return corpus


def _read_folder(corpus: Corpus, gb_id: str | None, paths: list[Path]) -> None:
    by_stem = {path.stem: path for path in paths}
    for stem, path in by_stem.items():
        if not stem.endswith(_FIXED):
            script, fix = read_script(path), by_stem.get(stem + _FIXED)
            corpus.cases.append(Case(gb_id, script, read_script(fix, script) if fix else None))
        elif stem.removesuffix(_FIXED) not in by_stem:
            why = f"It is a fix, but there is no {stem.removesuffix(_FIXED)}.py beside it."
            corpus.strays.append((gb_id, path, why))
