"""A new id in the change in which a published one loses its last call site."""

from registry_tools.lint.linting import LintRequest, lint
from registry_tools.support.options import Options
from tests.helpers import call, commit_all, functions, revision, write


def orphans():
    return lint(Options(static=True), LintRequest(repair="plan")).repair.orphans


def test_only_an_id_that_this_change_retires_is_an_orphan(checkout):
    entries = {"GB0001": [revision("Old")], "GB0002": [revision("Long gone", "Past.")]}
    moved = write(checkout.dynamo / "variables/gone.py", functions(call("Old")))
    commit_all(checkout.set(entries, "").root)
    checkout.set(source=functions(call("Quite new", "Other words.")))
    assert orphans() == []
    moved.unlink()
    assert orphans() == [("GB0001", "Quite new")]
    checkout.set(source="")
    assert orphans() == []
