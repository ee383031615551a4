"""Opening a torch wheel in a package index by HTTP range requests."""

import re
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

from registry_tools.support.errors import RegtoolError
from registry_tools.torches.index_settings import IndexSettings, PackageIndex, index_settings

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


class _NoTorchAtAllError(_NotHereError):
    pass


@contextmanager
def open_release(version: Version, index_url: str | None) -> Iterator[zipfile.ZipFile]:
    settings = IndexSettings([PackageIndex(index_url)], []) if index_url else index_settings()
    for folder in settings.wheel_folders:
        place = url2pathname(urlsplit(folder).path) if folder.startswith("file:") else folder
        for path in sorted(Path(place).glob(f"torch-{version.public}[-+]*.whl"))[:1]:
            with zipfile.ZipFile(path) as wheel:
                yield wheel
                return
    if settings.forbidden_by:
        raise RegtoolError(
            f"torch {version} is not fetched, since {settings.forbidden_by} is set. "
            f"Name an index with --index-url, {_OTHER_SOURCE}."
        )
    lacking = []
    for index in settings.indexes:
        with ExitStack() as opened:
            try:
                wheel = opened.enter_context(_open_in(index.url, version))
            except _NotHereError as error:
                if index.is_final and not isinstance(error, _NoTorchAtAllError):
                    raise
                lacking.append(error)
                continue
            yield wheel
            return
    raise max(lacking, key=lambda error: len(str(error)))  # the one that lists its releases


@contextmanager
def _open_in(index: str, version: Version) -> Iterator[zipfile.ZipFile]:
    shown = re.sub(r"//[^/@]*@", "//", index)  # an index URL may hold a password
    index = index if "://" in index else Path(index).absolute().as_uri()
    try:
        with _session(index) as session:
            url = _wheel_url(
                _project_page(index if index.startswith("file:") else shown, session),
                version,
                shown,
            )
            if url.startswith("file:") and index.startswith("file:"):
                wheel = zipfile.ZipFile(url2pathname(urlsplit(url).path))
            else:
                wheel = remotezip.RemoteZip(
                    url, session=session, timeout=_TIMEOUT_SECONDS, support_suffix_range=False
                )
            with wheel:
                yield wheel
    except (pypi_simple.NoSuchProjectError, FileNotFoundError) as error:
        raise _NoTorchAtAllError(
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
