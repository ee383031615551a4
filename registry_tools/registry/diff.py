"""What changed between two registries."""

from pydantic import BaseModel

from registry_tools import markdown
from registry_tools.registry.models import Revision
from registry_tools.registry.reader import Registry
from registry_tools.terminal import one_line

_TEXT_FIELDS = ("context", "explanation", "hints", "additional_info")


class RegistryDiff(BaseModel):
    """The output of `regtool diff --format json`. An id is in one list at most."""

    version: int = 1
    added: list[str]
    removed: list[str]
    renamed: list[str]
    changed: list[str]


def _changed_fields(old: Revision, new: Revision) -> list[str]:
    return [name for name in _TEXT_FIELDS if getattr(old, name) != getattr(new, name)]


def diff_registries(old: Registry, new: Registry) -> RegistryDiff:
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
    lines = []
    for title, rows in groups.items():
        lines += [f"{title.capitalize()}:", *(f"  {row}" for row in rows), ""] if rows else []
    return "\n".join([*lines, ", ".join(f"{len(rows)} {title}" for title, rows in groups.items())])


def _as_printed(revision: Revision) -> str:
    """In the layout of torch's message. A page also shows what is not printed."""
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
            parts.append(f"### {gb_id}: {name}" + f" ({', '.join(fields)})" * bool(fields))
            parts += ["Before:", _as_printed(was.current)] if was else []
            parts += ["After:", _as_printed(now.current)] if now else ["Its link dies."]
    return "\n\n".join(parts)
