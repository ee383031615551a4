"""Finding the torch that the options name."""

import importlib.util
import os
import re
import sys
from pathlib import Path

from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.torches.source import NoTorchError, TorchSource

RELEASE = re.compile(r"\d+\.\d+(\.\d+)?((a|b|rc|\.dev|\.post)\d+)?(\+[\w.]+)?")


def find_source(options: Options) -> TorchSource:
    """Return what `--torch` names, else the checkout around here, else the torch of `--python`."""
    if options.dynamo_dir:
        return _source_around(options.dynamo_dir)
    if options.torch is not None:
        return named_source(options.torch, options.index_url)
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "torch" / "_dynamo").is_dir():
            return TorchSource.at(folder / "torch")
    active = os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX") or sys.prefix
    if options.python is None and active == sys.prefix:  # no need to start an interpreter to ask it
        spec = importlib.util.find_spec("torch")
        if spec and spec.origin:
            return TorchSource.at(Path(spec.origin).parent)
    return torch_of_python(options)


def torch_of_python(options: Options) -> TorchSource:
    """Return the interpreter's torch. A static command runs no program that a setting names."""
    if options.python and options.python_is_setting and options.static:
        return _installed_beside(options.python)
    from registry_tools.torches.interpreter import find_interpreter

    interpreter = find_interpreter(options.python)
    return TorchSource.at(interpreter.torch_root, python=interpreter.python_version)


def _installed_beside(python: str) -> TorchSource:
    """Return the torch that the layout of a virtual or conda environment puts beside a Python."""
    import shutil

    program = shutil.which(python)
    for prefix in Path(program).absolute().parents[:2] if program else ():
        for pattern in ("lib/python3*/site-packages/torch", "Lib/site-packages/torch"):
            for root in sorted(prefix.glob(pattern))[-1:]:
                version = re.fullmatch(r"python(3\.\d+)t?", root.parents[1].name)
                return TorchSource.at(root, python=version and version[1])
    raise NoTorchError(
        f"[tool.regtool] names the Python {python}, which this command does not run, and no torch "
        "is installed beside it. Name it with --python to have it asked, or use --torch."
    )


def _source_around(dynamo: Path) -> TorchSource:
    """Return the torch that `--dynamo-dir` points into. Any other folder is read by itself."""
    if not dynamo.is_dir():
        raise RegtoolError(f"--dynamo-dir {dynamo}: no such folder. Name torch/_dynamo.")
    dynamo = dynamo.resolve()
    return TorchSource(dynamo.parent if dynamo.name == "_dynamo" else dynamo, dynamo)


def named_source(name: str, index_url: str | None) -> TorchSource:
    path = Path(os.path.abspath(os.path.expanduser(name)))
    if path.is_dir():
        for root in (path / "torch", path):
            if (root / "_dynamo").is_dir() or (root / "version.py").is_file():
                return TorchSource.at(root)
    if path.is_file():
        from registry_tools.torches.wheels import unpack_wheel

        return TorchSource.at(unpack_wheel(path), is_copy=True)
    if RELEASE.fullmatch(name):
        from registry_tools.torches.wheels import fetch_release

        return TorchSource.at(fetch_release(name, index_url), is_copy=True)
    fault = "this folder holds no torch/_dynamo" if path.is_dir() else "no such file or folder"
    raise RegtoolError(
        f"--torch {name}: {fault}. Name a PyTorch checkout, a torch folder, a wheel, "
        "or a release number such as 2.13.0."
    )
