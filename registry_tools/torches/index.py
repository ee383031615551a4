"""Opening a torch wheel in a package index by HTTP range requests."""

import ast
import os
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pypi_simple
import remotezip
import requests
import urllib3
from packaging.version import InvalidVersion, Version

from registry_tools.errors import RegtoolError

_TIMEOUT_SECONDS = 30
_RETRY = urllib3.Retry(
    3,
    connect=1,
    backoff_factor=0.3,
    status_forcelist=(429, 500, 502, 503, 504),
    raise_on_status=False,
    respect_retry_after_header=False,
)
_OTHER_SOURCE = "or give --torch a wheel or a folder"


class _NotHereError(RegtoolError):
    """The index works, and lacks the release."""


def _pip_options() -> dict[str, str]:
    """pip's own reading of its files and variables. A later section replaces an earlier one."""
    listed = subprocess.run(
        [sys.executable, "-m", "pip", "config", "list"], capture_output=True, text=True, check=False
    )
    if listed.returncode:
        cause = (listed.stderr or listed.stdout).strip().partition("\n")[0]
        raise RegtoolError(f"pip cannot read its settings ({cause}). Give --index-url.")
    found = dict(line.split("=", 1) for line in listed.stdout.splitlines() if "=" in line)
    return {
        key.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for key, value in found.items()
        if key.startswith(section)
    }


def configured_indexes() -> list[str]:
    """Those that uv or pip was told to use, in the order in which they are tried."""
    pip, variable = _pip_options(), os.environ.get
    first = f"{variable('UV_INDEX', '')} {variable('UV_EXTRA_INDEX_URL', '')}".split()
    defaults = [*map(variable, ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"))]
    default = next(
        filter(None, [*defaults, pip.get("index-url")]), pypi_simple.PYPI_SIMPLE_ENDPOINT
    )
    named = [*first, default, *pip.get("extra-index-url", "").split()]
    return list(dict.fromkeys(re.sub(r"^[\w-]+=", "", each) for each in named))  # uv's NAME=URL


@contextmanager
def open_release(version: Version, index_url: str | None) -> Iterator[zipfile.ZipFile]:
    lacking = []
    for index in [index_url] if index_url else configured_indexes():
        with ExitStack() as opened:
            try:
                wheel = opened.enter_context(_open_in(index, version))
            except _NotHereError as error:
                lacking.append(error)
                continue
            yield wheel
            return
    raise max(lacking, key=lambda error: len(str(error)))  # the one that lists its releases


@contextmanager
def _open_in(index: str, version: Version) -> Iterator[zipfile.ZipFile]:
    shown = re.sub(r"//[^/@]*@", "//", index)  # an index URL may hold a password
    try:
        with _session(index) as session:
            url = _wheel_url(_project_page(shown, session), version, shown)
            if url.startswith("file:") and index.startswith("file:"):
                wheel = zipfile.ZipFile(url2pathname(urlsplit(url).path))
            else:
                wheel = remotezip.RemoteZip(
                    url, session=session, timeout=_TIMEOUT_SECONDS, support_suffix_range=False
                )
            with wheel:
                yield wheel
    except (pypi_simple.NoSuchProjectError, FileNotFoundError) as error:
        raise _NotHereError(
            f"The index {shown} has no torch. Check it, {_OTHER_SOURCE}."
        ) from error
    except remotezip.RangeNotSupported as error:
        raise RegtoolError(
            f"The index {shown} does not serve range requests. "
            "Download the wheel with pip, and give it to --torch."
        ) from error
    except (
        requests.RequestException,
        urllib3.exceptions.HTTPError,
        remotezip.RemoteZipError,
        zipfile.BadZipFile,
        zlib.error,
        ValueError,
    ) as error:
        raise RegtoolError(
            f"Cannot fetch torch {version} from {shown}: {_cause(error)}, {_OTHER_SOURCE}."
        ) from error


def _session(index: str) -> requests.Session:
    credentials, home = requests.utils.get_auth_from_url(index), urlsplit(index)

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        """A wheel's link need not repeat the credentials, and another host must not get them."""
        there = urlsplit(request.url or "")
        if (there.scheme, there.hostname, there.port) == (home.scheme, home.hostname, home.port):
            request.prepare_auth(credentials)
        return request

    session = requests.Session()
    session.auth = sign if any(credentials) else None
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=_RETRY))
    return session


def _project_page(index: str, session: requests.Session) -> pypi_simple.ProjectPage:
    if index.startswith("file:"):
        page = Path(url2pathname(urlsplit(index).path), "torch", "index.html")
        return pypi_simple.ProjectPage.from_html("torch", page.read_bytes(), page.as_uri())
    client = pypi_simple.PyPISimple(index, session=session)
    return client.get_project_page("torch", timeout=_TIMEOUT_SECONDS)


def _cause(error: BaseException) -> str:
    """remotezip wraps the error of requests."""
    for each in (error, error.__context__):
        if isinstance(each, requests.HTTPError) and each.response is not None:
            status = each.response.status_code
            if status in (401, 403):
                return f"it refused access (HTTP {status}). Check the index's credentials"
            return f"it answered HTTP {status}. Try again later"
        if isinstance(each, requests.exceptions.SSLError):
            return "its certificate was not accepted. Set REQUESTS_CA_BUNDLE"
        if isinstance(each, requests.ConnectionError | requests.Timeout):
            return "this machine may be offline. Check the connection and the index setting"
    return f"its answer was unusable ({type(error).__name__}). Check the index setting"


def _wheel_url(page: pypi_simple.ProjectPage, version: Version, index: str) -> str:
    wheels: dict[Version, list[pypi_simple.DistributionPackage]] = {}
    for package in page.packages:
        if package.package_type == "wheel" and package.version:
            with suppress(InvalidVersion):
                wheels.setdefault(Version(Version(package.version).public), []).append(package)
    wanted = Version(version.public)
    if wanted not in wheels:
        newest = ", ".join(map(str, sorted(wheels)[-8:])) or "none"
        raise _NotHereError(
            f"{index} has no torch {version}. Choose a release that it has: {newest}."
        )
    # The Python source is the same in every wheel, but Windows wheels change the line endings.
    return max(wheels[wanted], key=lambda wheel: ("linux" in wheel.filename, wheel.filename)).url
