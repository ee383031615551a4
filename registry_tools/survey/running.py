"""Running the workloads, and reducing each run to its sites."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from registry_tools.execution.pool import open_pool
from registry_tools.messages.identify import Identifier
from registry_tools.support.options import Options
from registry_tools.survey.workloads import PRELOADED, Workload
from registry_tools.usercode.places import portable_path
from registry_tools.verify.runs import Run, Sighting


def run_workloads(
    workloads: Iterable[Workload], options: Options, identifier: Identifier
) -> Iterator[dict[Workload, Run]]:
    """Yield the runs of each package. Each is cached as it ends, so a survey can be resumed."""
    for package, members in groupby(workloads, lambda each: each.package):
        jobs = {each: each.job for each in members}
        with open_pool(options, PRELOADED.get(package, (package,))) as pool:
            reports = pool.run(jobs.values(), package)
        yield {each: Run(reports[job], identifier) for each, job in jobs.items()}


def sites_in(run: Run) -> dict[str, Sighting]:
    """Return the run's breaks by site. Of those that one record chains, the first is the cause."""
    found: dict[str, Sighting] = {}
    for each in run.sightings:
        if each.gb_id and each.message is each.record.messages[0] and (place := each.record.place):
            found.setdefault(f"{each.gb_id} {portable_path(place.path)}:{place.line}", each)
    return found
