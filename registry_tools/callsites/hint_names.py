"""The `torch.*` names in hints, and the settings among them that the source does not define."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from pathlib import Path

from registry_tools.callsites.flow import defined_names
from registry_tools.callsites.placeholders import pieces
from registry_tools.callsites.signatures import nearest
from registry_tools.support.syntax import UNPARSABLE, parse_quietly
from registry_tools.torches.config import DOTTED_NAME


def names_in(hint: str) -> Iterator[str]:
    parts = list(pieces(hint))
    for index, piece in enumerate(parts):
        for found in () if piece.is_placeholder else re.finditer(DOTTED_NAME, piece.text):
            rest = piece.text[found.end() :]
            # In `torch.foo_{name}` and `torch.foo_*` the last part is only the start of a name.
            is_partial = rest.startswith("*") or (not rest and index + 1 < len(parts))
            yield found[0].rpartition(".")[0] if is_partial else found[0]


class ConfigModules:
    """The `config.py` modules of one torch, read as text."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._texts: dict[Path, str] = {}

    def unknown_in(self, hints: Iterable[str]) -> dict[str, str | None]:
        """Return each name that is sure not to exist, with the nearest real one."""
        found: dict[str, str | None] = {}
        for hint in hints:
            if "torch." in hint and ("config" in hint or "=" in hint):
                for name in names_in(hint):
                    assigned = re.match(r"`?\s*=(?!=)", hint.partition(name)[2])
                    found |= self._check(name, bool(assigned))
        return found

    def _check(self, name: str, assigned: bool) -> dict[str, str | None]:
        package, is_in_config, rest = name.partition(".config.")
        if not is_in_config:
            if not assigned:
                return {}
            package, _, rest = name.rpartition(".")
        option = rest.partition(".")[0]
        folder = self._root.joinpath(*package.split(".")[1:])
        # Nearly every name is right, and seeing that takes no parse.
        is_plain = f"\n{option} =" in (text := self._text(folder / "config.py"))
        if is_in_config and (is_plain or f"\n{option}:" in text):
            return {}
        options = [option] if is_plain else self._names(folder / "config.py")
        if options is None or (is_in_config and option in options):
            return {}
        if is_in_config and option in self._module_methods():
            return {}
        close = option if option in options else nearest(option, options)
        # With no `.config`, it is known to be wrong only where it looks like a setting.
        if not is_in_config and (not close or option in self._text(folder / "__init__.py")):
            return {}
        return {name: close and f"{package}.config.{close}"}

    def _text(self, path: Path) -> str:
        if path not in self._texts:
            try:
                self._texts[path] = decode_source(path.read_bytes())
            except (OSError, *UNPARSABLE):
                self._texts[path] = ""
        return self._texts[path]

    def _module_methods(self) -> list[str]:
        """Return the names that every config module gets from its class, such as `patch`."""
        return self._names(self._root / "utils" / "_config_module.py", "ConfigModule") or ["patch"]

    def _names(self, path: Path, of_class: str | None = None) -> list[str] | None:
        """Return the names that a module or a class in it defines, or None where not known."""
        try:
            body = parse_quietly(self._text(path)).body
        except UNPARSABLE:
            return None
        classes = (n for n in body if isinstance(n, ast.ClassDef) and n.name == of_class)
        return defined_names(next((each.body for each in classes), body)) or None
