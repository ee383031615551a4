"""How often the advice fits the survey's sites, by their labels.

`python -m benchmarks.advice PYTHON [-v]` runs the survey's labelled sites with that interpreter, or
reads them from the cache. `-v` lists the sites whose advice is wrong or missing.
"""

import sys
from collections import Counter, defaultdict

from registry_tools.catalogue.advice import all_advice
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.survey import LABELS, SURVEY, read_labels, read_survey
from registry_tools.support.options import Options
from registry_tools.survey.running import run_workloads, sites_in
from registry_tools.survey.workloads import Workload, all_workloads

# No pattern and no reproducer was written with the sites of these packages in view.
HELD_OUT = ("pytorch_metric_learning", "segmentation_models_pytorch", "vector_quantize_pytorch")


def _covering(labelled: set[str]) -> list[Workload]:
    """A few workloads that between them meet every labelled site."""
    runs, chosen = read_survey(BUNDLED / SURVEY).runs, set[str]()
    while True:
        best = max(runs, key=lambda name: len(labelled.intersection(runs[name].sites)))
        if labelled.isdisjoint(runs[best].sites):
            return [each for each in all_workloads() if str(each) in chosen]
        chosen.add(best)
        labelled.difference_update(runs[best].sites)


def run(python: str, *, verbose: bool = False) -> None:
    options = Options(python=python)
    catalogue, labels = recorded_catalogue(options), read_labels(BUNDLED / LABELS).sites
    readers = {"with the source": SourceReader(), "from the log": SourceReader(has_files=False)}
    counts, seen = defaultdict[str, Counter[str]](Counter), set()
    for runs in run_workloads(_covering(set(labels)), options, catalogue.identifier):
        for workload, ran in runs.items():
            for site, found in sites_in(ran).items():
                if site in seen or site not in labels or not found.gb_id:
                    continue
                seen.add(site)
                for basis, reader in readers.items():
                    advice = all_advice(catalogue.page(found.gb_id), reader.clues(found.record))
                    names = [each.reproducer for each in advice]
                    verdict = (
                        "right" if {*names} & {*labels[site]} else "wrong" if names else "none"
                    )
                    part = "held out" if workload.package in HELD_OUT else "tuned on"
                    counts[f"{part}, {basis}"][
                        verdict + "?" * any(x.condition for x in advice)
                    ] += 1
                    if verbose and verdict != "right":
                        code = found.record.place and found.record.place.code
                        print(f"{basis}, {verdict}: {site} `{code}`: {names}, not {labels[site]}")
    for part, count in sorted(counts.items()):
        plain, conditional = (count[f"right{x}"] + count[f"wrong{x}"] for x in ("", "?"))
        print(
            f"{part}: {count.total()} sites. {plain} got advice, {count['right']} of it right. "
            f"{conditional} more got conditions, {count['right?']} with the right case among them."
        )
    print(f"{len(labels.keys() - seen)} labelled sites were not seen.")


if __name__ == "__main__":
    run(sys.argv[1], verbose="-v" in sys.argv)
