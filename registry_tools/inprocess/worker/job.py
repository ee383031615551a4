"""Doing one job in this process, and writing down what happened."""

from __future__ import annotations

import gc
import json
import logging
import os
import random
import sys
import traceback
import types
from contextlib import nullcontext
from typing import Any, NoReturn

import torch

from .. import internals, steady_warnings
from ..drills import drill, effects
from ..drills.values import outline
from . import compiles, drilling, executed
from .names import nearest_name
from .rerun import Rerun

_MAX_RECORDS = 200
_MAX_TEXT = 100_000
_MAX_ELEMENTS = 1_000_000
_TORCH_FOLDER = internals.torch_folder()
_counters = internals.get("counters")

executed.watch_dynamo()


class LogRecorder(logging.Handler):
    """A handler in place of Dynamo's own, which keeps the breaks and warnings that a user sees."""

    def __init__(self) -> None:
        super().__init__()
        self.logged: dict[str, None] = {}
        self.warned: dict[str, None] = {}
        logging.getLogger(internals.DYNAMO).handlers[:] = [self]

    def emit(self, record: logging.LogRecord) -> None:
        is_break = record.name.endswith("__graph_breaks")
        kept = self.logged if is_break else self.warned
        wanted = is_break or record.levelno >= logging.WARNING or "__recompiles" in record.name
        if wanted and record.pathname.startswith(_TORCH_FOLDER) and len(kept) < _MAX_RECORDS:
            kept[self.format(record)[:_MAX_TEXT]] = None

    def report(self, error: BaseException | None, script: str) -> dict[str, Any]:
        """Return the report on a script that has ended, with this error or with none."""
        return {
            "status": "finished",
            "logged": list(self.logged),
            "warned": list(self.warned),
            "exceptions": chain_of(error, script),
            "graphs": _counters["stats"]["unique_graphs"],
        }


def forget_compiles() -> None:
    torch.compiler.reset()
    _counters.clear()
    internals.get("clear the metrics")()


def seed(device: str | None = None) -> None:
    """Seed Python and torch. Seeding every device is slow, so only a job on one does it."""
    random.seed(0)
    (torch if device else torch.default_generator).manual_seed(0)


def _has_device(name: str) -> bool:
    try:
        torch.zeros(1, device=name)
    except Exception:
        return False
    return True


def chain_of(error: BaseException | None, script: str) -> list[dict[str, Any]]:
    """Return the exceptions that Python would print, the cause first."""
    chain: list[dict[str, Any]] = []
    while error is not None and len(chain) < 20:
        frames = traceback.extract_tb(error.__traceback__)
        try:
            text = str(error)[:_MAX_TEXT]
        except Exception:
            text = "<str() failed>"
        link = {
            "module": type(error).__module__,
            "name": type(error).__name__,
            "text": text,
            "lines": [f.lineno for f in frames if f.filename == script and f.name != "<module>"],
            "from_torch": bool(frames) and frames[-1].filename.startswith(_TORCH_FOLDER),
            "while_tracing": any(f.filename.endswith("convert_frame.py") for f in frames),
            "through_dynamo": any(f.filename.startswith(_TORCH_FOLDER + "_dynamo") for f in frames),
        }
        chain.insert(0, link)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return chain


def _execute(
    path: str, code: str | types.CodeType, module: types.ModuleType
) -> BaseException | None:
    """Run the code as `python FILE` would, and return the error that ended it, if any.

    Dynamo treats code that has no real module differently.
    """
    module.__file__ = path
    sys.path.insert(0, os.path.dirname(path))
    sys.modules["_regtool_main"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    try:
        if isinstance(code, str):
            code = compile(code, path, "exec", dont_inherit=True)
        exec(code, module.__dict__)
    except SystemExit as error:
        return error if error.code else None
    except BaseException as error:
        return error
    return None


def _run_script(job: dict[str, Any]) -> dict[str, Any]:
    if job["device"] and not _has_device(job["device"]):
        return {"status": "no-device"}
    path = os.path.abspath(job["file_name"])
    with open(path, "w", encoding="utf-8") as file:
        file.write(job["text"])
    torch.set_num_threads(1)
    seed(job["device"])
    if "numpy" in job["text"] and sys.modules.get("numpy"):
        sys.modules["numpy"].random.seed(0)
    if job["mode"] == "eager":
        torch.compiler.set_stance("force_eager")
    elif job["mode"] == "fix" and job["drill"]:
        backend = job["drill"]["backend"]
        compiles.change(inline=True, **{"backend": backend} if backend else {"fullgraph": False})
    elif job["mode"] == "fix" and "fullgraph" in job["text"]:
        # fullgraph=True turns on capture flags, which can hide a break.
        compiles.change(fullgraph=False)
    elif job["mode"] == "uncompiled":
        compiles.change(disable=True)
    try:
        exec("\n".join(job["prelude"]), {})
    except Exception as refusal:
        return {"status": "finished", "exceptions": chain_of(refusal, path)}
    recorder = LogRecorder()
    module = types.ModuleType("__main__")
    sys.argv = [path, *job["arguments"]]
    is_compared = job["drill"] or job["mode"] in ("eager", "fix")
    if is_compared:
        steady_warnings.install()
    if job["drill"]:
        return _drill_script(job, path, module, recorder)
    with effects.observing() if is_compared else nullcontext() as observed:
        error = _execute(path, job["text"], module)

    metrics = internals.get("metrics")()
    compiled = [each for each in metrics if each.co_name and not each.is_runtime]
    report = recorder.report(error, path) | {
        "compiles": len(compiled),
        "recompile_reasons": [
            each.recompile_reason.split("\n")[0].split("  #")[0].strip()
            for each in compiled
            if each.recompile_reason
        ],
    }
    if observed and error is None:
        report["texts"] = observed.texts
        if hasattr(module, "result"):
            report["result"] = _outline(module.result)
    return report


def _outline(result: Any) -> dict[str, Any]:
    try:
        return outline("result", result, _MAX_ELEMENTS)
    except Exception as error:
        return {"result": {"kind": "unreadable", "text": f"{type(error).__name__}: {error}"}}


def _drill_script(
    job: dict[str, Any], path: str, module: types.ModuleType, recorder: LogRecorder
) -> dict[str, Any]:
    plan = job["drill"]
    rerun = Rerun(path, job["text"], plan, vars(module))
    drill.install(rerun.operands)
    # A rerun retains the script's graphs, which a backward pass that reuses their memory refuses.
    # A script that retains one itself has to do so under the default, as its reader will.
    if "retain_graph" not in job["text"] and "create_graph" not in job["text"]:
        internals.replace("reuse saved tensors", lambda _: False)
    error = _execute(path, rerun.whole, module)
    report = {
        "status": "finished",
        "logged": list(recorder.logged),
        # What was not inlined does not count.
        "graphs": _counters["stats"]["unique_graphs"] if compiles.inlined else 0,
        "operands": rerun.operands,
        "data": sorted([*rerun.data, *rerun.weights, *dict(plan["other_data"])]),
    }
    if error is None:
        try:
            report["variations"] = drilling.variations(rerun, path, job["text"], plan)
        except Exception as failure:
            error = failure
    return report | {"exceptions": chain_of(error, path)}


def do_job_and_exit(folder: str) -> NoReturn:
    own_pid = os.getpid()
    try:
        with open(os.path.join(folder, "job.json"), encoding="utf-8") as file:
            job = json.load(file)
        # A script's own output is kept only where it is compared: there may be no end to it.
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        # The script's own objects are collected as under `python FILE`, and torch's never.
        gc.freeze()
        gc.enable()
        workplace = os.path.join(folder, "work")
        os.mkdir(workplace)
        os.chdir(workplace)
        prefix = os.getcwd() + os.sep
        report: dict[str, Any]
        if job["mode"] == "warm-up":
            report = {"status": "finished", "executed": executed.functions(with_warm_up=True)}
        elif job["mode"] == "names":
            names = {name: nearest_name(name) for name in job["text"].split()}
            report = {"status": "finished", "names": names}
        else:
            has_own_parent = bool(job["environment"] or job["hidden_packages"])
            report = _run_script(job)
            report["executed"] = executed.functions(with_warm_up=has_own_parent)
        if os.getpid() == own_pid:  # not a copy that the script forked
            with open(os.path.join(folder, "report.json"), "w", encoding="utf-8") as file:
                file.write(json.dumps(report).replace(json.dumps(prefix)[1:-1], ""))
        os._exit(0)
    finally:
        os._exit(1)
