"""Which files a scan reads, and what it caches."""

import os
from pathlib import Path

import pytest

from registry_tools.callsites import scan, stamps
from tests.helpers import (
    REGTOOL,
    call,
    process,
    revision,
    write,
)

ENTRY = {"GB0001": [revision("T")]}
RAW = 'def trace():\n    raise Unsupported("no")'


def test_all_of_torch_is_read_and_none_of_it_is_run(checkout):
    write(checkout.root / "torch/__init__.py", "open('ran', 'w')")
    write(checkout.root / "torch/elsewhere/module.py", "open('ran', 'w')\n" + call("Far") + RAW)
    assert checkout.faults() == [("unregistered-type", "")]
    assert not Path("ran").exists()


def test_the_cache_follows_content_and_survives_damage(checkout, monkeypatch, tmp_path):
    monkeypatch.setenv("REGTOOL_CACHE_DIR", str(tmp_path / "cache"))
    source = checkout.set(ENTRY, call("T")).dynamo / "tracer.py"
    assert checkout.faults() == []
    before = source.stat()
    checkout.set(source=call("T", "Who."))
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert checkout.faults() == [("text-drift", "GB0001")]
    stored = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert any(b"Who." in path.read_bytes() for path in stored)
    for damage in (lambda data: data.replace(b"Who.", b"Why."), lambda data: b"junk" * 500):
        for path in filter(Path.exists, stored):
            path.write_bytes(damage(path.read_bytes()))
        assert checkout.faults() == [("text-drift", "GB0001")]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux parses in forks")
def test_findings_do_not_depend_on_the_number_of_cores():
    command = [*REGTOOL, "lint", "--static", "--no-cache", "--format", "json"]
    one_core = {min(os.sched_getaffinity(0))}
    alone = process(*command, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    together = process(*command)
    assert "split-hint" in alone.stdout
    assert (together.stdout, together.stderr) == (alone.stdout, "")


def test_a_linked_folder_is_read_once(checkout, tmp_path):
    checkout.set({"GB0001": [revision("T")]})
    outside = write(tmp_path / "outside/a.py", call("T")).parent
    (checkout.dynamo / "linked").symlink_to(outside)
    (outside / "circle").symlink_to(checkout.dynamo)
    assert checkout.findings() == []


@pytest.mark.skipif(os.name != "posix", reason="needs a change time")
def test_a_file_without_calls_is_not_read_again_until_it_changes(checkout, monkeypatch):
    monkeypatch.setattr(stamps, "SETTLING_NANOSECONDS", 0)
    path = write(checkout.root / "torch/other.py", "#" * len(call("T")))
    before, read, really_read = path.stat(), [], scan._read
    assert checkout.faults() == []
    monkeypatch.setattr(scan, "_read", lambda name: read.append(name) or really_read(name))
    assert checkout.faults() == [] and read and str(path) not in read
    path.write_text(call("T"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert checkout.faults() == [("unregistered-type", "")]
