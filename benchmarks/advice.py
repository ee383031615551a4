"""How often the advice fits the survey's sites, by their labels.

`python -m benchmarks.advice PYTHON [-v]` runs the survey with that interpreter, or reads it from
the cache. `-v` lists the sites whose advice is wrong or missing.
"""

import sys
from collections import Counter

from registry_tools.catalogue.advice import fitting_cause
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.survey import LABELS, read_labels
from registry_tools.options import Options
from registry_tools.survey.running import run_workloads, sites_in
from registry_tools.survey.workloads import all_workloads

# No pattern and no reproducer was written with the sites of these packages in view.
HELD_OUT = ("pytorch_metric_learning", "segmentation_models_pytorch", "vector_quantize_pytorch")


def run(python: str, *, verbose: bool = False) -> None:
    options = Options(python=python)
    catalogue, labels = recorded_catalogue(options), read_labels(BUNDLED / LABELS).sites
    reader, seen = SourceReader(), set()
    counts: dict[str, Counter[str]] = {"tuned on": Counter(), "held out": Counter()}
    # The workloads that are held out from `regtool fix` have no labels.
    workloads = [each for each in all_workloads() if not each.held_out]
    for runs in run_workloads(workloads, options, catalogue.identifier):
        for workload, ran in runs.items():
            for site, found in sites_in(ran).items():
                if site in seen or site not in labels or not found.gb_id:
                    continue
                seen.add(site)
                cause = fitting_cause(catalogue.page(found.gb_id), reader.clues(found.record))
                name = cause.script.name if cause else None
                verdict = "none" if name is None else "right" if name in labels[site] else "wrong"
                counts["held out" if workload.package in HELD_OUT else "tuned on"][verdict] += 1
                if verbose and verdict != "right":
                    print(f"{verdict}: {site} got {name}, and has the labels {labels[site]}")
    for part, count in counts.items():
        given, total = count["right"] + count["wrong"], count.total()
        print(f"{part}: {total} sites, {given} got advice, and {count['right']} of it was right")
    print(f"{len(labels.keys() - seen)} labelled sites were not seen.")


if __name__ == "__main__":
    run(sys.argv[1], verbose="-v" in sys.argv)
