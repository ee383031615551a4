"""Reading torch's account of a guard that failed. The probe and the readers of logs share it."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

Kind = Literal["size", "dtype", "stride", "value", "length", "object", "mode", "mark", "other"]


class FailedGuard(NamedTuple):
    """A guard that a call did not pass, and so one cause of a recompile."""

    kind: Kind
    source: str
    """The expression that it tests, in torch's spelling, without `L[...]`."""
    aspect: str
    """What it tests about that expression: `rank`, `type`, the number of a dimension, and so on."""
    expected: str | None = None
    """The value that it asks for, if it asks for just one."""
    actual: str | None = None
    entry: int | None = None
    """The number of the compile whose guard it is."""
    on_parameter: bool = False
    text: str = ""
    holder: tuple[str, str] | None = None
    """The probe gives the file and the name of the class whose attribute was guarded."""
    unseen: tuple[str, ...] = ()
    """The settings that the program made, and that the compiling thread does not see."""


SOURCE = r"""[A-Za-z_]\w*(?:\.\w+|\[(?:-?\d+|'[^']*')\])*"""
_S = f"(?P<source>{SOURCE})"
_TENSOR = r"tensor '(?P<source>.+?)' "
_VALUES = r"expected (?P<expected>\w+), actual (?P<actual>\w+)"
_LITERAL = r"""(?P<expected>-?[\d.]+(?:e[-+]?\d+)?|True|False|'.*'|".*"|torch\.\w+|[(\[].*[)\]])$"""
_ENTRY = re.compile(r"[!\d/]*?\d+/(\d{1,9})(?:_\d+)?: ")
_WRAPPED = re.compile(rf"___(?:from_numpy|as_tensor)\(({SOURCE})\)(?:\.item\(\))?")
_DTYPES = {"Float": "float32", "Double": "float64", "Half": "float16", "Long": "int64"}
_DTYPES |= {"Int": "int32", "Short": "int16", "Char": "int8", "Byte": "uint8"}

# The first that fits counts.
_FORMS: list[tuple[Kind, str, str]] = [
    ("size", "", rf"{_TENSOR}size mismatch at index (?P<aspect>\d+)\. {_VALUES}"),
    ("size", "rank", rf"{_TENSOR}rank mismatch\. {_VALUES}"),
    ("stride", "", rf"{_TENSOR}strides? mismatch at index (?P<aspect>\d+)\. {_VALUES}"),
    ("dtype", "dtype", rf"{_TENSOR}dtype mismatch\. {_VALUES}"),
    ("mode", "requires_grad", rf"{_TENSOR}requires_grad mismatch\D*(?P<expected>\d)"),
    ("mode", "dispatch", rf"{_TENSOR}dispatch key set mismatch.*?Set\((\w+).*Set\(\2\b"),
    ("other", "device", rf"{_TENSOR}dispatch.*?Set\((?P<expected>\w+).*Set\((?P<actual>\w+)"),
    ("other", "device", rf"{_TENSOR}device index mismatch"),
    ("object", "type", r"expected type of '(?P<source>.+?)' to be"),
    ("mode", "", r"GLOBAL_STATE changed: (?P<aspect>[a-z_]+)"),
    ("mode", "grad_mode", r"___is_grad_enabled\(\)"),
    ("mode", "global state", r"___check_(?:global_state|torch_function)|CURRENT_DEVICE"),
    ("mark", "", rf"You marked {_S}\.size\(\)\[(?P<aspect>\d+)\] as .*?\((?P<expected>\d+)\)"),
    ("mark", "marks", rf"hasattr\({_S}, '_dynamo_\w+'\)"),
    ("mark", "marks", r"_dynamo_\w+_indices|_has_dynamo_dim_marking"),
    ("length", "length", rf"^len\({_S}\) [=!]= (?P<expected>\d+)"),
    ("length", "length", rf"^not {_S}$"),
    ("size", "", rf"^{_S}\.size\(\)\[(?P<aspect>\d+)\] == (?P<expected>\d+)$"),
    ("stride", "", rf"^{_S}\.stride\(\)\[(?P<aspect>\d+)\]"),
    ("size", "", rf"(?<![\w.]){_S}\.size\(\)\[(?P<aspect>\d+)\]"),
    ("mode", "training", rf"^(?:___check_obj_id\()?(?P<source>{SOURCE}\.training)\b"),
    ("object", "type", rf"___check_type_id\({_S}, \d+\)(?:.*?class '[\w.]*?(?P<expected>\w+)')?"),
    ("object", "identity", rf"___check_obj_id\({_S}"),
    ("object", "identity", rf"^\w+Accessor: .* on {_S}"),
    ("object", "type", rf"^{_S} is (?:not None|(?P<expected>None))$"),
    ("other", "alias", rf"^{_S} is (?:not )?{SOURCE}$"),
    ("value", "keys", rf"^list\((?:dict\.keys\()?{_S}(?:\.keys\()?\)\)"),
    ("value", "value", rf"^{_S} == {_LITERAL}"),
    ("value", "value", rf"^[\d\s(<=*+-]*{_S}[\d\s().%/*+<>=!-]+$"),
]
_PATTERNS = [(kind, aspect, re.compile(pattern)) for kind, aspect, pattern in _FORMS]


def without_scope(text: str) -> str:
    """Return the text with locals by their plain names: `x[0]` for `L['x'][0]`."""
    return re.sub(r"\bL\['(\w+)'\]", r"\1", text)


def read_guard(reason: str) -> FailedGuard:
    """Parse torch's reason. An unknown form gives the kind `other`, with its text as the source."""
    line = reason.strip()[:1000].partition("\n")[0]
    entry = _ENTRY.match(line)
    text = line[entry.end() if entry else 0 :].split("  #")[0].strip()
    text = _WRAPPED.sub(r"\1", without_scope(text))
    number = int(entry[1]) if entry else None
    for kind, aspect, pattern in _PATTERNS:
        if found := pattern.search(text):
            parts = found.groupdict()
            expected, actual = parts.get("expected"), parts.get("actual")
            if kind == "dtype":
                expected, actual = (x and _DTYPES.get(x, x.lower()) for x in (expected, actual))
            elif aspect == "requires_grad":
                expected, actual = str(expected == "1"), str(expected != "1")
            source = (parts.get("source") or "").removesuffix(".__code__")
            tested, on_parameter = aspect or parts["aspect"], "failed on a parameter" in line
            return FailedGuard(kind, source, tested, expected, actual, number, on_parameter, text)
    return FailedGuard("other", re.sub(r"\d{7,}", "...", text), "guard", entry=number, text=text)
