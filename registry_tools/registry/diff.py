"""What changed between two registries."""

from collections.abc import Container

from pydantic import BaseModel

from registry_tools.registry.models import Revision
from registry_tools.registry.reader import Registry
from registry_tools.support import markdown
from registry_tools.support.terminal import one_line

_TEXT_FIELDS = ("context", "explanation", "hints", "additional_info")
_NO_SOURCE = "What retires is not known, as one side has no source, or some that does not parse."


class RegistryDiff(BaseModel):
    """The output of `regtool diff --format json`. The first four lists share no id."""

    version: int = 1
    added: list[str]
    removed: list[str]
    renamed: list[str]
    changed: list[str]
    retired: list[str] | None = None
    """These ids have lost their last call site. It is null unless both sides have source."""
    revived: list[str] | None = None
    """These ids have a call site again. It is null unless both sides have source."""


def _changed_fields(old: Revision, new: Revision) -> list[str]:
    return [name for name in _TEXT_FIELDS if getattr(old, name) != getattr(new, name)]


def diff_registries(
    old: Registry, new: Registry, live: tuple[Container[str], Container[str]] | None = None
) -> RegistryDiff:
    """Return what changed. `live` has the ids with a call site, before and afterwards."""
    both = sorted(old.entries.keys() & new.entries.keys())
    pairs = {gb_id: (old.entries[gb_id].current, new.entries[gb_id].current) for gb_id in both}
    return RegistryDiff(
        added=sorted(new.entries.keys() - old.entries.keys()),
        removed=sorted(old.entries.keys() - new.entries.keys()),
        renamed=[gb_id for gb_id, (was, now) in pairs.items() if was.gb_type != now.gb_type],
        changed=[
            gb_id
            for gb_id, (was, now) in pairs.items()
            if was.gb_type == now.gb_type and _changed_fields(was, now)
        ],
        retired=[x for x in both if x in live[0] and x not in live[1]] if live else None,
        revived=[x for x in both if x in live[1] and x not in live[0]] if live else None,
    )


def diff_text(diff: RegistryDiff, old: Registry, new: Registry) -> str:
    def name(registry: Registry, gb_id: str) -> str:
        return one_line(registry.entries[gb_id].current.gb_type)

    def fields(gb_id: str) -> str:
        return ", ".join(_changed_fields(old.entries[gb_id].current, new.entries[gb_id].current))

    groups = {
        "added": [f"{gb_id}  {name(new, gb_id)}" for gb_id in diff.added],
        "removed": [f"{gb_id}  {name(old, gb_id)}" for gb_id in diff.removed],
        "renamed": [
            f"{gb_id}  {name(old, gb_id)}  ->  {name(new, gb_id)}" for gb_id in diff.renamed
        ],
        "changed": [f"{gb_id}  {name(new, gb_id)}  ({fields(gb_id)})" for gb_id in diff.changed],
    }
    for title, ids in (("retired", diff.retired), ("revived", diff.revived)):
        if ids is not None:
            groups[title] = [f"{gb_id}  {name(new, gb_id)}" for gb_id in ids]
    lines = [_NO_SOURCE] if diff.retired is None else []
    for title, rows in groups.items():
        lines += [f"{title.capitalize()}:", *(f"  {row}" for row in rows), ""] if rows else []
    return "\n".join([*lines, ", ".join(f"{len(rows)} {title}" for title, rows in groups.items())])


def _as_printed(revision: Revision) -> str:
    """Return a revision in the layout of torch's message, with what only its page shows."""
    lines = [
        revision.gb_type,
        f"  Explanation: {revision.explanation}",
        *(f"  Hint: {hint}" for hint in revision.hints),
        f"  Developer debug context: {revision.context}",
        *(f"  On its page: {text}" for text in revision.additional_info),
    ]
    return markdown.fenced("\n".join(lines), "text")


def diff_markdown(diff: RegistryDiff, old: Registry, new: Registry) -> str:
    groups = {name: ids for name, ids in diff if name != "version"}
    counts = ", ".join(f"{len(ids)} {name}" for name, ids in groups.items() if ids)
    parts = [f"## Graph breaks: {counts or 'no change'}"]
    for name in ("removed", "renamed", "added", "changed"):
        for gb_id in groups[name]:
            was, now = old.entries.get(gb_id), new.entries.get(gb_id)
            fields = _changed_fields(was.current, now.current) if was and now else []
            parts.append(f"### {gb_id}: {name}" + (f" ({', '.join(fields)})" if fields else ""))
            parts += ["Before:", _as_printed(was.current)] if was else []
            parts += ["After:", _as_printed(now.current)] if now else ["Its link dies."]
    for name, meaning in (
        ("retired", "It has no call site left. Its entry stays, and so does its link."),
        ("revived", "It has a call site again."),
    ):
        for gb_id in groups[name] or ():
            parts += [f"### {gb_id}: {name}", meaning, _as_printed(new.entries[gb_id].current)]
    if diff.retired is None:
        parts.append(_NO_SOURCE)
    return "\n\n".join(parts)
