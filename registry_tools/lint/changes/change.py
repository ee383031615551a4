"""A change since a git revision, in the terms that decide which scripts it can affect."""

from dataclasses import dataclass, field
from pathlib import Path

from registry_tools.lint.changes.edits import MODULE, compare
from registry_tools.lint.changes.history import History
from registry_tools.registry.reader import Registry, parse_registry
from registry_tools.support.files import read_bytes
from registry_tools.torches.source import REGISTRY_NAME, TorchSource

# Beside `torch/` in a checkout, what its binaries and generated files are built from.
_BUILT_FROM = ("aten", "c10", "caffe2", "functorch", "third_party", "tools/autograd", "torchgen")
_NEVER_RUN = (".md", ".rst", ".pyi", ".pyi.in", ".pyc", ".orig", ".rej", ".swp", "~")


@dataclass
class Change:
    """What differs from a git revision, in the registry and in torch's source."""

    history: History
    ids: set[str] = field(default_factory=set)
    """The ids whose entry or whose call's text changed."""
    reworked: set[str] = field(default_factory=set)
    """The ids whose change can matter to any script that shows the break."""
    functions: dict[str, set[str]] = field(default_factory=dict)
    """The names of the changed functions, by their file below `torch/`."""
    added: dict[str, set[str]] = field(default_factory=dict)
    """The names of the new functions and methods, likewise."""
    wide: list[str] = field(default_factory=list)
    """Why it can affect every script."""
    unseen: list[str] = field(default_factory=list)
    """What git does not watch."""


def read_change(history: History, source: TorchSource | None, registry: Registry) -> Change:
    change = Change(history)
    earlier = _earlier_registry(change, source, registry)
    _compare_registries(change, earlier, registry)
    if source and history.sees(source.dynamo.resolve()):
        ids = [each.id_of_type for each in (earlier, registry)]
        for path in sorted(history.changed):
            _read_file(change, path, source.root.resolve(), ids)
    else:
        change.unseen.append("torch's source")
    return change


def _earlier_registry(change: Change, source: TorchSource | None, registry: Registry) -> Registry:
    """Return the registry as it was. For one that git does not watch, that is the source's."""
    own = registry.path.resolve()
    for path in (own, source.registry_path.resolve()) if source else (own,):
        if change.history.sees(path) and (data := change.history.before(path)) is not None:
            return parse_registry(data, path)
    if source and source.registry_path.is_file() and source.registry_path.resolve() != own:
        return parse_registry(read_bytes(source.registry_path), source.registry_path)
    if change.history.sees(own):
        return Registry(own)
    change.unseen.append("the registry")
    return registry


def _compare_registries(change: Change, old: Registry, new: Registry) -> None:
    for gb_id in old.entries.keys() | new.entries.keys():
        was, now = old.entries.get(gb_id), new.entries.get(gb_id)
        if not (was and now and was.revisions == now.revisions):
            change.ids.add(gb_id)
    for name in old.id_of_type.keys() | new.id_of_type.keys():
        linked = {old.id_of_type.get(name), new.id_of_type.get(name)}
        if len(linked) > 1:
            change.reworked.update(filter(None, linked))
    change.ids |= change.reworked


def _read_file(change: Change, path: Path, torch: Path, id_maps: list[dict[str, str]]) -> None:
    shown = path.relative_to(change.history.root).as_posix()
    if path.name.endswith(_NEVER_RUN) or path.name.startswith(".") or path.name == REGISTRY_NAME:
        return
    if not path.is_relative_to(torch):
        if any(path.is_relative_to(torch.parent / folder) for folder in _BUILT_FROM):
            change.wide.append(f"torch is built from {shown}")
        return
    if path.suffix != ".py":
        change.wide.append(f"{shown} is not Python")
        return
    old = change.history.before(path)
    if old is None or not path.is_file():
        change.wide.append(f"{shown} {'is new' if old is None else 'was deleted'}")
        return
    edit = compare(old, read_bytes(path))
    for ids in id_maps:
        change.ids.update(ids[name] for name in edit.reworded if name in ids)
        change.reworked.update(ids[name] for name in edit.reworked if name in ids)
    if MODULE in edit.functions:
        change.wide.append(f"{shown} changed outside the bodies of its functions")
        return
    name = path.relative_to(torch).as_posix()
    if edit.functions:
        change.functions[name] = set(edit.functions)
    if edit.added:
        change.added[name] = edit.added
