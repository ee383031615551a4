"""A catalogue from recorded results alone: nothing is run, and torch is not imported."""

import platform
from contextlib import suppress

from registry_tools.catalogue.evidence import Evidence
from registry_tools.catalogue.pages import Catalogue
from registry_tools.errors import NoTorchError
from registry_tools.opening import open_corpus, open_linked
from registry_tools.options import Options
from registry_tools.torches.finding import find_source, torch_of_python
from registry_tools.verify.records import read_records


def recorded_catalogue(options: Options) -> Catalogue:
    source, corpus = find_source(options), open_corpus(options)
    python = source.python
    if python is None and options.python:
        with suppress(NoTorchError):  # it only decides which recorded results come first
            python = torch_of_python(options).python
    records = read_records(*corpus.roots)
    evidence = Evidence(source.version, python or platform.python_version(), records)
    return Catalogue(source.label, open_linked(options, source), corpus, evidence)
