"""A catalogue, from recorded results alone or with a run in place of some."""

import platform
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from registry_tools.catalogue.evidence import Evidence
from registry_tools.catalogue.pages import Catalogue
from registry_tools.corpus.reader import open_corpus
from registry_tools.messages.identify import Identifier
from registry_tools.registry.opening import open_linked
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source, torch_of_python
from registry_tools.torches.source import NoTorchError
from registry_tools.verify.results import read_results

if TYPE_CHECKING:
    from registry_tools.execution.pool import Pool
    from registry_tools.verify.corpus_run import Observations


def recorded_catalogue(options: Options) -> Catalogue:
    source, corpus = find_source(options), open_corpus(options)
    python = source.python
    if python is None and options.python:
        with suppress(NoTorchError):  # it only decides which recorded results come first
            python = torch_of_python(options).python
    results = read_results(*corpus.roots)
    evidence = Evidence(source.version, python or platform.python_version(), results)
    return Catalogue(source.label, open_linked(options, source), corpus, evidence)


def with_run(
    catalogue: Catalogue, pool: "Pool", ids: Collection[str] = ()
) -> "tuple[Catalogue, Observations]":
    """Run the scripts of these ids, or all, and put that run in place of its recorded results."""
    from registry_tools.verify.corpus_run import observe, run_corpus
    from registry_tools.verify.messages import shown_messages
    from registry_tools.verify.recording import completed, results_of

    linked, corpus, evidence = catalogue.linked, catalogue.corpus, catalogue.evidence
    others = {case for case in corpus.cases if ids and case.gb_id not in ids}
    observed = observe(run_corpus(corpus, pool, linked.registry, left_out=others), linked, pool)
    messages = shown_messages(observed.run.results, pool, Identifier(linked.registry.id_of_type))
    runs = results_of(observed, linked)
    results = {each.environment: each for each in evidence.results}
    results |= {run.environment: completed(run, evidence.results, corpus.cases) for run in runs}
    ordered = sorted(results.values(), key=lambda each: each.environment.order)
    fresh = Evidence(evidence.release, runs[0].python, ordered, runs[0].environment, messages)
    return Catalogue(catalogue.label, linked, corpus, fresh), observed
