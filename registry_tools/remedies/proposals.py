"""For each break of a run, the next remedy to try."""

import ast
import time
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import libcst

from registry_tools.callsites.hint_names import Settings
from registry_tools.catalogue.places import origin_of, portable_path
from registry_tools.errors import RegtoolError
from registry_tools.files import read_bytes
from registry_tools.remedies.model import Declined, Plan, Remedy, Site
from registry_tools.remedies.rewrites import REWRITES
from registry_tools.remedies.rewrites.source import Source
from registry_tools.remedies.rewrites.spot import Spot, UnsafeError
from registry_tools.remedies.settings import settings_for
from registry_tools.syntax import UNPARSABLE


class Proposer:
    def __init__(self, torch_root: Path, command: Sequence[str] = ()) -> None:
        self._settings = Settings(torch_root)
        self._scripts = [Path(each) for each in command if each.endswith(".py")]
        self._started = time.time()
        self._sources: dict[tuple[Path, str], Source] = {}
        self._choices: dict[tuple[object, ...], list[Remedy | Declined]] = {}
        self.originals: dict[Path, str] = {}
        """Each file that was read, as it was."""

    def propose(
        self, sites: Sequence[Site], plan: Plan, rejected: Collection[tuple[object, ...]]
    ) -> list[Remedy]:
        """Remedies that can be tried together."""
        in_use = {each.key for each in plan.remedies if each.statements}
        chosen: list[Remedy] = []
        for site in sites:
            open_ones = (x for x in self._choices_at(site, plan) if isinstance(x, Remedy))
            remedy = next(
                (x for x in open_ones if x.key not in rejected and x.key not in in_use), None
            )
            edits = [edit for each in chosen for edit in each.edits]
            if remedy and not any(new.collides_with(old) for new in remedy.edits for old in edits):
                chosen.append(remedy)
        return chosen

    def declined_at(self, sites: Sequence[Site], plan: Plan) -> list[Declined]:
        found = (
            x for site in sites for x in self._choices_at(site, plan) if isinstance(x, Declined)
        )
        return list(
            {(each.site.place, each.reason): each for each in reversed(list(found))}.values()
        )[::-1]

    def _choices_at(self, site: Site, plan: Plan) -> list[Remedy | Declined]:
        key = site.gb_id, site.place, plan.texts.get(Path(site.place.path).resolve())
        if key not in self._choices:
            choices = [*settings_for(site, self._settings), *self._rewrites(site, plan)]
            self._choices[key] = sorted(choices, key=lambda each: _rank(each, site))
        return self._choices[key]

    def _rewrites(self, site: Site, plan: Plan) -> Iterator[Remedy | Declined]:
        if not site.place.path.endswith(".py") or origin_of(site.place.path) == "torch":
            return
        try:
            spot = self._spot(site, plan)
        except UnsafeError as error:
            yield Declined("a rewrite", site, str(error))
            return
        for name, rewrite in REWRITES.items() if spot else ():
            try:
                if spot and (found := rewrite(spot)):
                    yield Remedy(name, site, found.price, (), found.edits, found.silences)
            except UnsafeError as error:
                yield Declined(name, site, str(error))
            except (libcst.ParserSyntaxError, libcst.CSTValidationError, RecursionError):
                yield Declined(name, site, "LibCST cannot read this code")

    def _spot(self, site: Site, plan: Plan) -> Spot | None:
        path = Path(site.place.path).resolve()
        is_own = origin_of(str(path)) == "user"
        if is_own and not path.is_relative_to(Path.cwd().resolve()):
            raise UnsafeError(
                "the file is outside the working directory, and in no installed package"
            )
        if not is_own and "/lib/python" in str(path) and "-packages" not in str(path):
            return None  # Python's own library
        source = self._source(path, plan)
        statement = source.tree.statement_at(site.place.line)
        around = source.tree.around(statement) if statement else []
        function = next((each for each in around if isinstance(each, ast.FunctionDef)), None)
        if statement is None or function is None:
            return None
        others = {*self._scripts, *(Path(frame.path) for frame in site.record.frames)}
        callers = [
            read_bytes(each).decode(errors="replace")
            for each in others
            if each.is_file() and origin_of(str(each.resolve())) == "user"
        ]
        stack = [x.function or "" for x in site.record.frames if x.path == site.place.path]
        needs_value = "reads:value" in site.clues.facts
        return Spot(source, site.place.line, statement, function, needs_value, callers, stack)

    def _source(self, path: Path, plan: Plan) -> Source:
        name = portable_path(str(path))
        try:
            if path not in self.originals:
                if path.stat().st_mtime > self._started and path.stat().st_mtime <= time.time():
                    raise UnsafeError(f"{name} changed while the program ran")
                self.originals[path] = read_bytes(path).decode()
            text = plan.texts.get(path, self.originals[path])
            if (path, text) not in self._sources:
                self._sources[path, text] = Source(path, text)
        except (OSError, RegtoolError, *UNPARSABLE) as error:
            raise UnsafeError(f"{name} cannot be read as UTF-8 source of this Python") from error
        return self._sources[path, text]


def _rank(choice: Remedy | Declined, site: Site) -> tuple[bool, int]:
    """Losing a message comes last. A setting needs no edit, so it comes first, but for the capture
    flags: a rewrite changes one line, and they change every line."""
    if isinstance(choice, Declined):
        return True, 9
    if choice.silences:  # of one's own code, silence one line; of a library's, patch nothing
        return True, bool(choice.statements) == (origin_of(site.place.path) == "user")
    return False, 1 if choice.edits else 2 if "capture_" in choice.name else 0
