"""Opening a torch wheel in a package index by HTTP range requests."""

import configparser
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import pypi_simple
import remotezip
import requests
import urllib3
from packaging.version import InvalidVersion, Version

from registry_tools.errors import RegtoolError

_TIMEOUT_SECONDS = 30
_OFFLINE_REMEDY = "Check the connection and the index setting, or give --torch a wheel or a folder."


def configured_index() -> str:
    """The index that pip or uv was told to use, else the default one."""
    for variable in ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"):
        if url := os.environ.get(variable):
            return url
    name = "pip.ini" if sys.platform == "win32" else "pip.conf"
    folders = [
        platformdirs.site_config_path("pip", False),
        Path("/etc"),
        Path.home() / ".pip",
        platformdirs.user_config_path("pip", False, roaming=True),
        Path(sys.prefix),
    ]
    files = [*(folder / name for folder in folders), Path(os.environ.get("PIP_CONFIG_FILE", ""))]
    config = configparser.RawConfigParser(strict=False)
    with suppress(configparser.Error, UnicodeError):
        config.read(files, encoding="utf-8-sig")
    for section in ("install", "global"):
        for key in ("index-url", "index_url"):
            if url := config.get(section, key, fallback=None):
                return url
    return pypi_simple.PYPI_SIMPLE_ENDPOINT


@contextmanager
def open_release(version: Version, index_url: str | None) -> Iterator[zipfile.ZipFile]:
    index = index_url or configured_index()
    shown = re.sub(r"//[^/@]*@", "//", index)  # an index URL may hold a password
    try:
        with requests.Session() as session:
            page = pypi_simple.PyPISimple(index, session=session).get_project_page(
                "torch", timeout=_TIMEOUT_SECONDS
            )
            url = _wheel_url(page, version, shown)
            with remotezip.RemoteZip(
                url, session=session, timeout=_TIMEOUT_SECONDS, support_suffix_range=False
            ) as wheel:
                yield wheel
    except pypi_simple.NoSuchProjectError as error:
        raise RegtoolError(f"The index {shown} has no torch. {_OFFLINE_REMEDY}") from error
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
            f"Cannot fetch torch {version} from {shown} ({type(error).__name__}); "
            f"this machine may be offline. {_OFFLINE_REMEDY}"
        ) from error


def _wheel_url(page: pypi_simple.ProjectPage, version: Version, index: str) -> str:
    wheels: dict[Version, list[pypi_simple.DistributionPackage]] = {}
    for package in page.packages:
        if package.package_type == "wheel" and package.version:
            with suppress(InvalidVersion):
                wheels.setdefault(Version(Version(package.version).public), []).append(package)
    wanted = Version(version.public)
    if wanted not in wheels:
        newest = ", ".join(map(str, sorted(wheels)[-8:])) or "none"
        raise RegtoolError(
            f"{index} has no torch {version}. Choose a release that it has: {newest}."
        )
    # The Python source is the same in every wheel, but Windows wheels change the line endings.
    return max(wheels[wanted], key=lambda wheel: ("linux" in wheel.filename, wheel.filename)).url
