"""The catalogue of the real registry and the bundled corpus."""

import pytest

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.support.options import Options


@pytest.fixture(scope="module")
def catalogue():
    return recorded_catalogue(Options())


def test_pages_agree_with_their_own_records(catalogue):
    assert catalogue.page("GB0029").causes[0].compiles_from == "2.11.0"
    assert catalogue.page("GB0029").successors == []
    assert catalogue.page("GB0038").successors == catalogue.page("GB0070").successors == ["GB0124"]
