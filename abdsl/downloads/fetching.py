"""Getting the files of one package: through npm where it is set up, and else from a public CDN."""

import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from io import BytesIO
from pathlib import Path

from abdsl.downloads.lock import Package

CDN = "https://cdn.jsdelivr.net/npm"
"""The network that Pyodide's own manual names. `ABDSL_CDN` gives a mirror of it."""

_SECONDS = 60
_MOST_BYTES = 64 * 1024 * 1024


class FetchFailed(Exception):
    """Why a package could not be had, as a clause."""


def fetch(package: Package) -> dict[str, bytes]:
    """The needed files of a package, not yet checked. Raises `FetchFailed`."""
    try:
        if mirror := os.environ.get("ABDSL_CDN"):
            return _from_cdn(package, mirror)
        if npm := shutil.which("npm"):
            return _unpacked(package, _packed_by(npm, package))
        if registry := next(_configured_registries(), None):
            archive = f"{package.name.rpartition('/')[2]}-{package.version}.tgz"
            return _unpacked(package, _get(f"{registry.rstrip('/')}/{package.name}/-/{archive}"))
        return _from_cdn(package, CDN)
    except (tarfile.TarError, EOFError, KeyError):
        raise FetchFailed("what came is not the package that was asked for") from None
    except subprocess.TimeoutExpired:
        raise FetchFailed("npm did not answer") from None
    except (OSError, ValueError, HTTPException) as error:
        raise FetchFailed(str(getattr(error, "reason", error))) from None


def _from_cdn(package: Package, address: str) -> dict[str, bytes]:
    folder = f"{address.rstrip('/')}/{package.name}@{package.version}"
    return {file: _get(f"{folder}/{file}") for file in package.files}


def _get(address: str) -> bytes:
    # A new opener reads the proxy settings as they are now.
    with urllib.request.build_opener().open(address, timeout=_SECONDS) as response:
        return bytes(response.read(_MOST_BYTES))


def _packed_by(npm: str, package: Package) -> bytes:
    """npm knows its own registry, proxy and credentials. It runs none of the package's scripts."""
    with tempfile.TemporaryDirectory(prefix="abdsl-") as folder:
        wanted = f"{package.name}@{package.version}"
        call = [npm, "pack", wanted, "--ignore-scripts", "--loglevel=error", "--fetch-retries=0"]
        done = subprocess.run(call, cwd=folder, capture_output=True, timeout=5 * _SECONDS)
        for archive in Path(folder).glob("*.tgz"):
            return archive.read_bytes()
    said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
    raise FetchFailed(f"npm failed ({said})" if said else "npm failed")


def _configured_registries() -> Iterator[str]:
    yield from (v for k, v in os.environ.items() if k.lower() == "npm_config_registry" and v)
    settings = Path(os.environ.get("NPM_CONFIG_USERCONFIG") or Path.home() / ".npmrc")
    if settings.is_file():
        text = settings.read_text("utf-8", "replace")
        yield from re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE)[::-1]


def _unpacked(package: Package, archive: bytes) -> dict[str, bytes]:
    files = {}
    with tarfile.open(fileobj=BytesIO(archive)) as members:
        for file in package.files:
            stream = members.extractfile(f"package/{file}")
            files[file] = stream.read(_MOST_BYTES) if stream else b""
    return files
