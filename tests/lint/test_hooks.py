"""The tools that call regtool: real lintrunner, and real pre-commit."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from tests.helpers import (
    PROJECT,
    call,
    commit_all,
    functions,
    process,
    revision,
    write,
)

BIN = Path(sys.executable).parent


def test_real_lintrunner_with_the_manuals_configuration(checkout):
    manual = (PROJECT / "docs/pytorch-checkout.md").read_text()
    write(Path(".lintrunner.toml"), re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    commit_all(checkout.set({"GB0001": [revision("T")]}, call("T")).root)
    checkout.set(source=functions(call("T", "Other."), call("New", "Café.")))
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    environment["XDG_DATA_HOME"] = str(checkout.root / ".git")
    failed = process(BIN / "lintrunner", env=environment)
    assert failed.returncode == 1 and "GB_REGISTRY" in failed.stdout
    assert process(BIN / "lintrunner", "init", "--dry-run", env=environment).returncode == 0
    from_below = ["-a", "--config", "../../.lintrunner.toml"]
    assert (
        process(BIN / "lintrunner", *from_below, env=environment, cwd=checkout.dynamo).returncode
        == 0
    )
    assert len(checkout.entries) == 2 and checkout.faults() == []
    assert process(BIN / "lintrunner", env=environment).returncode == 0


@pytest.fixture(scope="module")
def project_repository(tmp_path_factory):
    """The working tree as a git repository, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("regtool")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PROJECT / "docs", folder / "docs", ignore=shutil.ignore_patterns("gb"))
    shutil.copytree(PROJECT / "registry_tools", folder / "registry_tools", ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, folder)
    commit_all(folder)
    return folder


def test_real_pre_commit_in_an_environment_without_torch(
    checkout, project_repository, tmp_path_factory
):
    commit = process("git", "rev-parse", "HEAD", cwd=project_repository).stdout.strip()
    hooks = [{"id": f"regtool-{name}"} for name in ("lint", "fix", "validate")]
    repos = [{"repo": str(project_repository), "rev": commit, "hooks": hooks}]
    write(Path(".pre-commit-config.yaml"), yaml.dump({"repos": repos}))
    commit_all(checkout.set({"GB0001": [revision("T")]}, call("T", "Other.")).root)
    home = tmp_path_factory.mktemp("pre-commit")

    def hook(name, *files):
        selection = ["--files", *files] if files else ["--all-files"]
        environment = os.environ | {"PRE_COMMIT_HOME": str(home), "PIP_COMPILE": "0"}
        return process(BIN / "pre-commit", "run", f"regtool-{name}", *selection, env=environment)

    assert "text-drift" in hook("lint", "torch/_dynamo/tracer.py").stdout
    assert "Skipped" in hook("lint", ".pre-commit-config.yaml").stdout
    assert "files were modified" in hook("fix").stdout
    assert hook("lint").returncode == hook("validate").returncode == 0
    checkout.registry.write_text("{")
    assert "invalid-json" in hook("validate").stdout

    # That environment is also an install from git with no torch beside it.
    (installed,) = home.glob("repo*/py_env*/bin/regtool")
    alone = process(installed, "lint", cwd=home)
    assert alone.returncode == 2 and "pip install torch" in alone.stderr
    assert len(alone.stderr.splitlines()) == 1
    ran = process(installed, "corpus", "run", "GB0124", "--python", sys.executable, cwd=home)
    assert ran.returncode == 0 and "fix verified" in ran.stdout
    checkout.set({"GB0001": [revision("T")]})
    built = process(installed, "docs", "build", "--torch", checkout.root, "--out", "www", cwd=home)
    assert built.returncode == 0 and (home / "www/gb/gb0001.html").exists(), built.stderr
