"""The files of the locked packages, from the user's cache or from a folder that they name."""

import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from abdsl.diagnostics.model import MachineError, UsageError
from abdsl.downloads.fetching import FetchFailed, fetch
from abdsl.downloads.lock import Package, Purpose, locked
from abdsl.files import write_whole

_AT_ONCE = 4


@dataclass(frozen=True)
class Download:
    """A package with its files, each of which has been checked against the lock."""

    package: Package
    files: Mapping[str, bytes]

    @property
    def notice(self) -> str:
        """What must be passed on with it."""
        package = self.package
        texts = [self.files[f].decode() for f in self.files if f.startswith("LICENSE")]
        about = f"{package.name} {package.version}, {package.licence}."
        about += f" Source: {package.source}" * bool(package.source)
        return "\n\n".join([about, *texts]).strip()


def cache_folder() -> Path:
    """Where downloads are kept. A copy of it serves as `--runtime` on another machine."""
    named = os.environ.get("ABDSL_RUNTIME_CACHE")
    return Path(named or platformdirs.user_cache_path("abdsl", appauthor=False) / "runtime")


def runtime(
    purpose: Purpose, folder: Path | None = None, tell: Callable[[str], None] = lambda text: None
) -> dict[str, Download]:
    """The packages for a purpose, by name. `tell` hears of a download before it starts.

    With a `folder` nothing is downloaded, and `UsageError` says what it lacks. A download that
    fails raises `MachineError`.
    """
    packages = locked(purpose)
    found = {each.name: _read(each, folder or cache_folder()) for each in packages}
    missing = [each for each in packages if found[each.name].keys() != each.files.keys()]
    if missing and folder is not None:
        package = missing[0]
        file = next(file for file in package.files if file not in found[package.name])
        raise UsageError(
            f"`{folder}` has no sound `{file}` of {package.name} {package.version}; "
            f"run this once with a network, and copy that machine's cache, `{cache_folder()}`"
        )
    if missing:
        tell(f"downloading {'Pyodide' if purpose == 'python' else 'CodeMirror'}, this once")
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            for package, files in zip(missing, pool.map(_downloaded, missing), strict=True):
                found[package.name] = files
    return {each.name: Download(each, found[each.name]) for each in packages}


def _places(package: Package, folder: Path) -> Iterator[Path]:
    """As the cache has it, as npm installs it, or unpacked by hand."""
    names = (package.folder, package.name, f"node_modules/{package.name}", "package", "")
    return (folder / name for name in names)


def _read(package: Package, folder: Path) -> dict[str, bytes]:
    files = {}
    for file in package.files:
        for place in _places(package, folder):
            with suppress(OSError):
                if package.matches(file, content := (place / file).read_bytes()):
                    files[file] = content
                    break
    return files


def _downloaded(package: Package) -> dict[str, bytes]:
    try:
        files = fetch(package)
        for file, content in files.items():
            if not package.matches(file, content):
                raise FetchFailed(f"its `{file}` is not the one that abdsl was tested with")
    except FetchFailed as failure:
        raise MachineError(
            f"{package.name} {package.version} could not be downloaded: {failure}\n"
            "Check the network and any proxy (HTTPS_PROXY), and try again. With no network, run "
            f"this once on another machine, copy its cache (here `{cache_folder()}`), and give "
            "the copy as --runtime FOLDER."
        ) from None
    with suppress(OSError):  # without a cache it only takes longer next time
        for file, content in files.items():
            write_whole(cache_folder() / package.folder / file, content)
    return files
