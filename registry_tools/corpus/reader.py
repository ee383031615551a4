"""A folder of reproducers."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from registry_tools.corpus.exemptions import Exemption, read_exemptions
from registry_tools.corpus.folders import BUNDLED, sentences_in
from registry_tools.corpus.scripts import Script, read_script
from registry_tools.registry.models import ID_PATTERN
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_text
from registry_tools.support.options import Options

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
class _Filed:
    """A case's files. A report needs few of them, so each is read when it is first asked for."""

    gb_id: str | None
    script: Path
    fix: Path | None

    @cached_property
    def case(self) -> Case:
        script = read_script(self.script)
        return Case(self.gb_id, script, read_script(self.fix, script) if self.fix else None)


@dataclass
class Corpus:
    roots: list[Path]
    """The main folder, then the extra ones, whose files replace those of the same name."""
    filed: dict[tuple[str, str], _Filed] = field(default_factory=dict)
    """Each case, by the names of its folder and its script."""
    strays: list[tuple[str | None, Path, str]] = field(default_factory=list)
    """Scripts that are filed where they will never run: their id, their path, and why."""
    exemptions: dict[str, Exemption] = field(default_factory=dict)

    @cached_property
    def cases(self) -> list[Case]:
        return [each.case for each in self.filed.values()]

    def cases_of(self, gb_id: str | None) -> list[Case]:
        """Return the cases of an id, or for None the scenarios."""
        return [each.case for each in self.filed.values() if each.gb_id == gb_id]

    @cached_property
    def remedies(self) -> dict[str, str]:
        """Return, for each id with many causes, what to do whichever the cause is."""
        return sentences_in("remedies.toml", self.roots)

    @property
    def root(self) -> Path:
        """Return the folder to which new scripts and results go."""
        return self.roots[-1]

    def _newest(self, name: str) -> Iterator[Path]:
        return filter(Path.is_file, (root / name for root in reversed(self.roots)))

    def exemption_place(self, gb_id: str) -> tuple[Path, int]:
        path = next(each for each in self._newest(EXEMPTIONS) if gb_id in read_exemptions(each))
        lines = read_text(path).upper().split("\n")
        starts = (line.lstrip("[ \t\"'").startswith(gb_id) for line in lines)
        return path, next((number for number, found in enumerate(starts, 1) if found), 1)

    def exemptions_for(self, release: str | None) -> dict[str, Exemption]:
        return {gb_id: each for gb_id, each in self.exemptions.items() if each.applies_to(release)}

    def note(self, gb_id: str) -> str | None:
        """Return a maintainer's Markdown for the id's page."""
        path = next(self._newest(f"{gb_id.lower()}/note.md"), None)
        return "\n".join(read_text(path).splitlines()) if path else None


def writable_root(folder: Path | None, extra: Sequence[Path] = ()) -> Path:
    if not (folder or extra or (BUNDLED.parent.parent / "mkdocs.yml").exists()):
        raise RegtoolError(
            "The bundled corpus is part of an installed package. Add --extra-corpus DIR."
        )
    return extra[-1] if extra else folder or BUNDLED


def read_corpus(
    folder: Path | None = None, only: Collection[str] | None = None, extra: Sequence[Path] = ()
) -> Corpus:
    """Return the corpus, or `only` some of its folders."""
    for flag, named in (("--corpus", folder), *(("--extra-corpus", each) for each in extra)):
        if named and not named.is_dir():
            raise RegtoolError(f"{flag} {named}: no such folder. Name a folder of gbNNNN folders.")
    corpus = Corpus([folder or BUNDLED, *extra])
    for root in corpus.roots:
        for child in sorted(root.iterdir()):
            if child.name[0] not in "._" and (only is None or child.name.lower() in only):
                _file_scripts(corpus, child)
        corpus.exemptions |= read_exemptions(root / EXEMPTIONS)
    return corpus


def open_corpus(options: Options, only: Collection[str] | None = None) -> Corpus:
    return read_corpus(options.corpus, only, options.extra_corpus)


def _file_scripts(corpus: Corpus, child: Path) -> None:
    """Add the scripts of one child of a corpus folder, as cases or as strays."""
    gb_id = child.name.upper() if ID_PATTERN.fullmatch(child.name.upper()) else None
    paths = [path for path in sorted(child.glob("*.py")) if path.name[0] not in "._"]
    if not (gb_id or child.name == SCENARIOS):
        why = f"It is in neither an id's folder, such as gb0170/, nor in {SCENARIOS}/."
        corpus.strays += [
            (None, each, why) for each in ([child] if child.suffix == ".py" else paths)
        ]
        return
    by_stem = {path.stem: path for path in paths}
    for stem, path in by_stem.items():
        if not stem.endswith(_FIXED):
            fix = by_stem.get(stem + _FIXED)
            corpus.filed[path.parent.name, path.name] = _Filed(gb_id, path, fix)
            # An extra script has no other way to delete an earlier folder's exemption.
            corpus.exemptions.pop(gb_id or "", None)
        elif stem.removesuffix(_FIXED) not in by_stem:
            why = f"It is a fix, but there is no {stem.removesuffix(_FIXED)}.py beside it."
            corpus.strays.append((gb_id, path, why))
