"""Finding a torch: folders, wheels, and releases in a package index."""

import io
import os
import re
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from pypi_simple import PYPI_SIMPLE_ENDPOINT

from registry_tools.support.git import is_tracked
from registry_tools.torches import index as index_module
from registry_tools.torches import index_settings as settings_module
from registry_tools.torches.index_settings import index_settings
from tests.helpers import (
    Checkout,
    as_json,
    call,
    commit_all,
    dump,
    process,
    refused,
    regtool,
    revision,
    write,
)

WHEEL_NAME = "torch-9.1.0-cp311-cp311-manylinux_2_28_x86_64.whl"


def wheel_bytes():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as wheel:
        wheel.writestr("torch/version.py", "__version__ = '9.1.0+cpu'")
        wheel.writestr("torch/_dynamo/graph_break_registry.json", dump({"GB0001": [revision("T")]}))
        wheel.writestr("torch/_dynamo/tracer.py", call("T", "Other."))
        wheel.writestr("torch/../../escaped.py", "")
        wheel.writestr("torch/lib/large.so", bytes(5_000_000))
    return data.getvalue()


def rules_found(*options):
    return [finding["rule"] for finding in as_json("lint", "--static", *options)["findings"]]


@pytest.fixture
def without_pip(monkeypatch):
    """pip takes long to start, so only the tests of its own settings ask it."""
    monkeypatch.setattr(settings_module, "_pip_options", dict)


@pytest.fixture
def index(monkeypatch, tmp_path):
    wheel = wheel_bytes()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            signed = self.headers.get("Authorization") == "Basic bWU6c2VjcmV0"  # me:secret
            if server.refusals or not signed:
                return self.send_error(server.refusals.pop() if server.refusals else 401)
            link = f"http://127.0.0.1:{server.server_port}/{WHEEL_NAME}"
            is_wheel = self.path.endswith(".whl")
            body = wheel if is_wheel else f'<a href="{link}">{WHEEL_NAME}</a>'.encode()
            wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
            self.send_response(206 if wanted else 200)
            if wanted:
                body = body[int(wanted[1]) : int(wanted[2]) + 1]
                self.send_header("Content-Range", f"bytes {wanted[1]}-{wanted[2]}/{len(wheel)}")
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                server.sent += len(body)
                self.wfile.write(body)

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.sent, server.refusals = 0, []
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://me:secret@127.0.0.1:{server.server_port}/simple"
        monkeypatch.setenv("PIP_INDEX_URL", url)
        monkeypatch.setattr(index_module._RETRY, "backoff_factor", 0)
        monkeypatch.setenv("REGTOOL_CACHE_DIR", str(tmp_path / "cache"))
        yield server
        server.shutdown()


def test_a_release_is_fetched_by_ranges_once_and_again_when_damaged(index, without_pip, tmp_path):
    assert rules_found("--torch", "9.1.0") == ["text-drift"]
    sent = index.sent
    assert 0 < sent < 200_000
    assert rules_found("--torch", "9.1") == ["text-drift"] and index.sent == sent
    next((tmp_path / "cache").rglob("tracer.py")).unlink()
    assert rules_found("--torch", "9.1.0") == ["text-drift"] and index.sent > sent
    assert regtool("lint", "--static", "--torch", "9.1.0", "--fix").exit_code == 2


def test_an_unknown_release_and_a_dead_index_get_clear_messages(index, without_pip):
    assert "Choose a release that it has: 9.1.0" in regtool("lint", "--torch", "9.2.0").stderr
    index.shutdown()
    index.server_close()
    result = regtool("lint", "--torch", "9.1.0")
    assert result.exit_code == 2 and "offline" in result.stderr and "secret" not in result.stderr


def test_an_index_that_refuses_is_not_called_offline_and_a_busy_one_is_asked_again(
    index, without_pip
):
    index.refusals = [403]
    assert "HTTP 403). Check the index's credentials" in regtool("lint", "--torch", "9.1.0").stderr
    index.refusals = [503] * 4
    assert "HTTP 503" in regtool("lint", "--torch", "9.1.0").stderr
    index.refusals = [503]
    assert rules_found("--torch", "9.1.0") == ["text-drift"]
    assert "has no torch 9.1rc1" in regtool("lint", "--torch", "9.1rc1").stderr


def test_an_index_in_a_folder(tmp_path):
    write(Path("simple/torch/index.html"), f'<a href="../../{WHEEL_NAME}">{WHEEL_NAME}</a>')
    Path(WHEEL_NAME).write_bytes(wheel_bytes())
    url = (tmp_path / "simple").as_uri()
    assert rules_found("--torch", "9.1.0", "--index-url", url) == ["text-drift"]


@pytest.fixture
def no_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_DIRS", str(write(tmp_path / "all/uv/uv.toml", "").parents[1]))
    monkeypatch.setenv("REGTOOL_CACHE_DIR", str(tmp_path / "cache"))


def indexes():
    return [each.url for each in index_settings().indexes]


def test_the_indexes_are_those_of_pip_and_uv(no_settings, monkeypatch):
    monkeypatch.setenv("UV_INDEX", "team=https://team.example/simple")
    assert indexes() == ["https://team.example/simple", PYPI_SIMPLE_ENDPOINT]
    conf = write(Path("pip.conf"), "[global]\nindex-url = https://mine.example/simple")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(conf))
    assert indexes() == ["https://team.example/simple", "https://mine.example/simple"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("uv.toml", "index-url = 'a'", ["a"]),
        ("home/uv/uv.toml", "[[index]]\nurl = 'a'\ndefault = true", ["a"]),
        ("all/uv/uv.toml", "[pip]\nindex-url = 'a'\nextra-index-url = ['b']", ["b", "a"]),
        ("pyproject.toml", "[[tool.uv.index]]\nurl = 'a'", ["a", PYPI_SIMPLE_ENDPOINT]),
        (
            "pyproject.toml",
            "[tool.uv]\nsources.torch = [{index = 'x'}]\n"
            "index = [{url = 'a'}, {name = 'x', url = 'b', explicit = true}]",
            ["b"],
        ),
        ("uv.toml", "offline = true", []),
        ("pyproject.toml", "[tool.uv]\nno-index = true", []),
    ],
)
def test_uvs_files_are_read_from_below_too(
    no_settings, without_pip, monkeypatch, name, text, expected
):
    write(Path(name), text)
    monkeypatch.chdir(write(Path("src/a.py"), "").parent)
    assert indexes() == expected


def test_with_no_index_only_a_folder_of_wheels_serves(no_settings, monkeypatch, tmp_path):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    write(Path("pip.py"), "open('ran', 'w')")
    assert "since pip's no-index is set" in regtool("lint", "--torch", "9.1.0").stderr
    Path(WHEEL_NAME).write_bytes(wheel_bytes())
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert rules_found("--torch", "9.1.0") == ["text-drift"] and not Path("ran").exists()
    write(Path("uv.toml"), "find-links = 3")
    assert "wrong kind" in regtool("lint", "--torch", "9.2.0").stderr


def test_a_command_that_runs_no_script_runs_no_program_that_a_setting_names():
    write(Path("env/bin/x"), "#!/bin/sh\ntouch ran").chmod(0o755)
    write(Path("pyproject.toml"), "[tool.regtool]\npython = './env/bin/x'\ncorpus = 'few'")
    Path("few").mkdir()
    commands = [
        ["explain", "1"],
        ["lint", "--static"],
        ["lint", "--diff"],
        ["triage", write(Path("log"), "")],
        ["run", "true"],
        ["docs", "generate", "--static", "--out", "www"],
    ]
    for command in commands:
        assert refused(regtool(*command), "does not run", "--python"), command
    Checkout(Path("env/lib/python3.12/site-packages"), {"GB0001": [revision("T")]}, call("T"))
    assert [regtool(*command).exit_code for command in commands] == [0] * len(commands)
    assert not Path("ran").exists()
    assert refused(regtool("lint"), "does not answer") and Path("ran").exists()


def test_git_obeys_no_repository_that_a_clone_holds(checkout, tmp_path):
    commit_all(tmp_path)
    process("git", "init", "--bare", checkout.dynamo, check=True)
    settings = f"[core]\nbare = false\nworktree = .\nfsmonitor = touch {tmp_path}/ran"
    write(
        checkout.dynamo / "config",
        settings.replace("[core]", "[core]\nrepositoryformatversion = 0"),
    )
    shutil.copy(tmp_path / ".git/index", checkout.dynamo)
    is_tracked(checkout.registry)
    assert not Path("ran").exists()
    process("git", "ls-files", cwd=checkout.dynamo)
    assert Path("ran").exists()


def test_a_wheel_on_disk(tmp_path):
    Path(WHEEL_NAME).write_bytes(wheel_bytes())
    assert rules_found("--torch", WHEEL_NAME) == ["text-drift"]
    assert not list(Path(os.environ["REGTOOL_CACHE_DIR"]).rglob("escaped.py"))
    Path(WHEEL_NAME).write_bytes(wheel_bytes()[:500])
    assert refused(regtool("lint", "--torch", WHEEL_NAME), "not a readable wheel")


def test_a_checkout_its_torch_folder_and_the_checkout_around_here(tmp_path, monkeypatch):
    checkout = Checkout(tmp_path / "pytorch", {}, call("T"))
    assert (
        rules_found("--torch", "pytorch")
        == rules_found("--torch", "pytorch/torch")
        == ["unregistered-type"]
    )
    monkeypatch.chdir(checkout.dynamo)
    assert rules_found() == ["unregistered-type"]


def test_what_cannot_be_used_gets_one_message_with_the_remedy(tmp_path):
    write(tmp_path / "old/torch/version.py", "__version__ = '2.4.0'")
    assert refused(regtool("lint", "--torch", "old"), "torch 2.4.0", "from 2.8", "Upgrade")
    assert refused(regtool("lint", "--torch", "nowhere"), "no such file", "checkout")
    assert refused(regtool("lint", "--python", "nowhere"), "no such program")
    assert refused(regtool("lint", "--python", "true"), "does not answer as a Python")
    assert refused(regtool("lint", "--corpus", "nowhere"), "no such folder")
    assert refused(regtool("lint", "old"), "--torch old")
