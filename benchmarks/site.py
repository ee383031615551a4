"""`docs build` with its results cached, beside MkDocs alone on the same pages."""

import os
import sys
from pathlib import Path

from benchmarks.measure import REGTOOL, compare, measure
from registry_tools.site.build import BASE_CONFIG


def run(scratch: Path) -> None:
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    measure([*REGTOOL, "docs", "generate", "--out", scratch / "docs"])
    config = scratch / "mkdocs.yml"
    theme = BASE_CONFIG.with_name("theme")
    config.write_text(f"INHERIT: {BASE_CONFIG}\ntheme:\n  custom_dir: {theme}\n")
    compare(
        {
            "mkdocs alone": lambda: measure(
                [sys.executable, "-m", "mkdocs", "build", "-qf", config]
            ),
            "regtool docs build": lambda: measure(
                [*REGTOOL, "docs", "build", "--out", scratch / "out"]
            ),
        },
        rounds=3,
    )
    size = sum(path.stat().st_size for path in (scratch / "out").rglob("*") if path.is_file())
    print(f"The site is {size / 1e6:.1f} MB.")
