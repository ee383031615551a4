"""What a kind of remedy is given, from which it proposes what to try next."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from packaging.version import Version

from registry_tools.callsites.hint_names import ConfigModules
from registry_tools.remedies.model import Aim
from registry_tools.remedies.trials import Trial
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.triage.compiles import Trigger
from registry_tools.usercode.editing import Source, UnsafeError
from registry_tools.usercode.files import Originals, text_of
from registry_tools.usercode.places import is_own, library_path, portable_path

_LEAST_OF_THE_TIME = 0.05
_HANDING_ON = re.compile(
    r"\b(jit\.script|jit\.trace|symbolic_trace|onnx\.\w*export|to_onnx|to_torchscript"
    r"|torch\.export|torch\.jit import)"
)


@dataclass
class Situation:
    best: Trial
    """The run with all that is kept so far."""
    reference: Trial
    config: ConfigModules
    release: Version | None
    """torch's release, where its source tells."""
    originals: Originals
    scripts: Sequence[Path]
    """The user's files that start the program."""
    _sources: dict[Path, Source] = field(default_factory=dict)

    def source(self, path: str | Path) -> Source:
        """Return the file with all that is kept so far."""
        path = Path(path).resolve()
        if path not in self._sources:
            text = text_of(self.best.plan.lines.get(path) or self.originals[path].lines)
            try:
                self._sources[path] = Source(path, text)
            except UNPARSABLE as error:
                raise UnsafeError(f"this Python cannot read {portable_path(str(path))}") from error
        return self._sources[path]

    def own_files(self, paths: Iterable[str | Path] = ()) -> list[Path]:
        """Return the files, of these and the scripts, that may be changed."""
        found = dict.fromkeys(Path(each).resolve() for each in (*paths, *self.scripts))
        return [each for each in found if is_own(each)]

    def costly_recompiles(self) -> Iterator[tuple[Trigger, set[str], Aim]]:
        """Yield each cause of recompiles that is worth a trial, with its facts and its aim."""
        least = _LEAST_OF_THE_TIME * self.best.cost.compile_seconds
        for trigger in sorted(self.best.recompiles, key=lambda each: -len(each.compiles)):
            if trigger.is_recurring or sum(x.seconds or 0 for x in trigger.compiles) >= least:
                aim = self.best.aim_at(trigger.history.function)._replace(recompile=trigger.subject)
                yield trigger, {each.removeprefix("changed:") for each in trigger.facts}, aim

    def files_leading_to(self, trigger: Trigger) -> list[Path]:
        """Return the user's files that hold a recompiling function, or are on the way to it."""
        callers = (x.path for each in trigger.history.compiles.values() for x in each.callers)
        return self.own_files([trigger.history.function.path, *callers])

    def module_name(self, path: Path) -> str | None:
        """Return the name under which a script can import the file."""
        below = (path.relative_to(x.parent) for x in self.scripts if path.is_relative_to(x.parent))
        inner = library_path(str(path)) or next(below, None)
        parts = [x for x in Path(inner or "-").with_suffix("").parts if x != "__init__"]
        return ".".join(parts) if all(map(str.isidentifier, parts)) else None

    def hazard(self, *paths: str | Path) -> str:
        """Return what moving the boundary could change, if the program also hands its model on."""
        running = (path for each in self.reference.running_files for path in each)
        for path in self.own_files([*paths, *running]):
            code = ast.unparse(self.source(path).tree.root)
            if found := _HANDING_ON.search(code):
                return (
                    f"{portable_path(str(path))} has `{found[0]}`, and a model with a compiled or "
                    "disabled part may fail to be traced, scripted or exported"
                )
        return ""
