"""Reading the names in a hint, and fitting a message to its template."""

from registry_tools.callsites.hint_names import names_in
from registry_tools.callsites.placeholders import fits


def test_names_are_read_from_hints():
    hint = "Use `torch.a.b()`, torch.c.d_{name} or https://pytorch.org/torch.e, not {torch.f}."
    assert list(names_in(hint)) == ["torch.a.b", "torch.c"]


def test_placeholders_are_wildcards_with_no_backtracking():
    assert fits("Got [1, 2] in\n  step.", "Got {f({'a': x})} in {name}.")
    assert not fits("Got 1 at step.", "Got {x} in {name}.")
    assert not fits("ab", "ab{x}b")
    assert not fits("a" * 100_000, "{x}a" * 500 + "b")
