"""What the recorded results tell about releases, where nothing is run."""

from collections.abc import Iterable, Sequence

from registry_tools.corpus.scripts import neighbours
from registry_tools.verify.results import EnvironmentResults


def never_released(
    ids: Iterable[str], version: str | None, records: Sequence[EnvironmentResults]
) -> set[str]:
    """Those that no release up to this version had. None, unless the last one is on record."""
    previous = neighbours(version)[0].split(".")[:2] if version else None
    if not any(record.release.split(".")[:2] == previous for record in records):
        return set()
    # Ids were given out in order at first, so a low one may be older than the records.
    oldest, live = max(records[0].live, default=""), {x for each in records for x in each.live}
    return {gb_id for gb_id in ids if gb_id > oldest and gb_id not in live}


def recorded_corrections(
    records: Iterable[EnvironmentResults], version: str | None
) -> set[tuple[str, str, str]]:
    """An id, a name in its hints, and another with which the setting worked on this release."""
    releases = [each.split(".")[:2] for each in neighbours(version or "")]
    return {
        (name.partition("/")[0].upper(), each.instead_of.split()[0], each.setting.split()[0])
        for record in records
        if record.release.split(".")[:2] in releases
        for name, script in record.scripts.items()
        for each in script.settings
        if each.instead_of and each.effect == "works"
    }
