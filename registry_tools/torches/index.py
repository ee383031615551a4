"""Opening a torch wheel in a package index by HTTP range requests."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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
_FAILURES = (
    requests.RequestException,
    urllib3.exceptions.HTTPError,
    remotezip.RemoteZipError,
    zipfile.BadZipFile,
    zlib.error,
    ValueError,
    FileNotFoundError,
)

Unpack = Callable[[zipfile.ZipFile], Path]


def read_release(version: Version, index_url: str | None, unpack: Unpack) -> Path:
    """Return what `unpack` makes of the release's wheel, from the first place that has one."""
    settings = IndexSettings([PackageIndex(index_url)], []) if index_url else index_settings()
    for folder in settings.wheel_folders:
        place = _path_of(folder) if folder.startswith("file:") else Path(folder)
        for path in sorted(place.glob(f"torch-{version.public}[-+]*.whl"))[:1]:
            with zipfile.ZipFile(path) as wheel:
                return unpack(wheel)
    if settings.forbidden_by:
        raise RegtoolError(
            f"torch {version} is not fetched, since {settings.forbidden_by} is set. "
            f"Name an index with --index-url, {_OTHER_SOURCE}."
        )
    refusals = []
    for index, is_final in settings.indexes:
        shown = re.sub(r"//[^/@]*@", "//", index)  # an index URL may hold a password
        url = index if "://" in index else Path(index).absolute().as_uri()
        is_local = url.startswith("file:")
        with _explaining_errors(version, shown), _session(url) as session:
            wheels = _wheels(url if is_local else shown, session)
            if wheels and (link := wheels.get(Version(version.public))):
                if is_local and link.startswith("file:"):
                    wheel = zipfile.ZipFile(_path_of(link))
                else:
                    wheel = remotezip.RemoteZip(
                        link, session=session, timeout=_TIMEOUT_SECONDS, support_suffix_range=False
                    )
                with wheel:
                    return unpack(wheel)
        if wheels is None:
            refusals.append(f"The index {shown} has no torch. Check it, {_OTHER_SOURCE}.")
            continue
        newest = ", ".join(map(str, sorted(wheels)[-8:])) or "none"
        remedy = f"Choose a release that it has: {newest}."
        refusals.insert(0, f"{shown} has no torch {version}. {remedy}")
        if is_final:
            break
    raise RegtoolError(refusals[0])


def _path_of(url: str) -> Path:
    return Path(url2pathname(urlsplit(url).path))


@contextmanager
def _explaining_errors(version: Version, index: str) -> Iterator[None]:
    try:
        yield
    except remotezip.RangeNotSupported as error:
        raise RegtoolError(
            f"The index {index} does not serve range requests. "
            "Download the wheel with pip, and give it to --torch."
        ) from error
    except _FAILURES as error:
        raise RegtoolError(
            f"Cannot fetch torch {version} from {index}: {_cause(error)}, {_OTHER_SOURCE}."
        ) from error


def _session(index: str) -> requests.Session:
    credentials, home = requests.utils.get_auth_from_url(index), urlsplit(index)

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Add the index's credentials, which a wheel's link may lack, for that host alone."""
        there = urlsplit(request.url or "")
        if (there.scheme, there.hostname, there.port) == (home.scheme, home.hostname, home.port):
            request.prepare_auth(credentials)
        return request

    session = requests.Session()
    session.auth = sign if any(credentials) else None
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=_RETRY))
    return session


def _wheels(index: str, session: requests.Session) -> dict[Version, str] | None:
    """Return the link to one wheel of each release in an index, or None if it has no torch."""
    try:
        if index.startswith("file:"):
            path = _path_of(index) / "torch" / "index.html"
            page = pypi_simple.ProjectPage.from_html("torch", path.read_bytes(), path.as_uri())
        else:
            client = pypi_simple.PyPISimple(index, session=session)
            page = client.get_project_page("torch", timeout=_TIMEOUT_SECONDS)
    except (pypi_simple.NoSuchProjectError, FileNotFoundError):
        return None
    links = {}
    # The Python source is the same in every wheel, but Windows wheels change the line endings.
    for package in sorted(page.packages, key=lambda x: ("linux" in x.filename, x.filename)):
        if package.package_type == "wheel" and package.version:
            with suppress(InvalidVersion):
                links[Version(Version(package.version).public)] = package.url
    return links


def _cause(error: BaseException) -> str:
    """Return why a fetch failed, and the remedy. remotezip wraps the error of requests."""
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
