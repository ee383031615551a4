"""A catalogue from recorded results alone: nothing is run, and torch is not imported."""

import platform

from registry_tools.catalogue.evidence import Evidence
from registry_tools.catalogue.pages import Catalogue
from registry_tools.opening import open_corpus, open_linked, open_source
from registry_tools.options import Options
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.verify.records import read_records


def recorded_catalogue(options: Options) -> Catalogue:
    source, corpus = open_source(options), open_corpus(options)
    python = source.python
    if python is None and options.python:
        python = find_interpreter(options.python).python_version
    records = read_records(*corpus.roots)
    evidence = Evidence(source.version, python or platform.python_version(), records)
    return Catalogue(source.label, open_linked(options, source), corpus, evidence)
