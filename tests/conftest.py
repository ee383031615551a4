import os
import signal

import pytest
from hypothesis import HealthCheck, Phase, settings
from playwright.sync_api import sync_playwright

from tests.helpers import Checkout, program_or_skip

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking a failure can take minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["REGTOOL_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX", "TORCH_LOGS", "TORCH_TRACE", "GITHUB_STEP_SUMMARY"):
        os.environ.pop(name, None)
    os.environ.pop("PYTEST_ADDOPTS", None)  # not for the pytest runs that tests start


@pytest.fixture(scope="session", autouse=True)
def signals_reach_children():
    """Under nohup or in a background job they are ignored, and children would inherit that."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def empty_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def browser():
    program = program_or_skip("chromium", "chromium-browser", "google-chrome")
    offline = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)
