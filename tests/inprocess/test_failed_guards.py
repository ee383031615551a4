import pytest

from registry_tools.inprocess.watching.guard_text import read_guard


@pytest.mark.parametrize(
    ("guard", "expected"),
    [
        ("0/1: 2 <= x.size()[0]  # f(x)", ("size", "x", None)),
        ("L['self']._modules['a'].training == True", ("mode", "self._modules['a'].training", None)),
        ("___as_tensor(L['rate']).item() == 0.5", ("value", "rate", "0.5")),
        ("(n % 2) != 0", ("value", "n", None)),
        ("len(table) != 1", ("length", "table", "1")),
        ("mask is None", ("object", "mask", "None")),
        ("something new(12345678)", ("other", "something new(...)", None)),
    ],
)
def test_a_guard_is_read(guard, expected):
    found = read_guard(guard)
    assert (found.kind, found.source, found.expected) == expected
