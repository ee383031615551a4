"""What the recorded results tell about releases, where nothing is run."""

from collections.abc import Iterable, Sequence

from registry_tools.corpus.scripts import neighbours
from registry_tools.verify.results import EnvironmentResults


def never_released(
    ids: Iterable[str], version: str | None, stored: Sequence[EnvironmentResults]
) -> set[str]:
    """Return the ids that no release up to this version had, if the last one was recorded."""
    previous = neighbours(version)[0].split(".")[:2] if version else None
    if not any(results.release.split(".")[:2] == previous for results in stored):
        return set()
    # Ids were given out in order at first, so a low one may be older than any results.
    oldest, live = max(stored[0].live, default=""), {x for each in stored for x in each.live}
    return {gb_id for gb_id in ids if gb_id > oldest and gb_id not in live}


def recorded_corrections(
    stored: Iterable[EnvironmentResults], version: str | None
) -> set[tuple[str, str, str]]:
    """Return each id, a name in its hints, and another name that worked on this release."""
    releases = [each.split(".")[:2] for each in neighbours(version or "")]
    return {
        (name.partition("/")[0].upper(), each.instead_of.split()[0], each.setting.split()[0])
        for results in stored
        if results.release.split(".")[:2] in releases
        for name, script in results.scripts.items()
        for each in script.settings
        if each.instead_of and each.effect == "works"
    }
