"""lock.json: the version of each npm package that abdsl uses, and a digest of each file it needs.

After changing a version in .ci/browser/package.json and running `npm install` there, renew it with
`python -m abdsl.downloads.lock .ci/browser/node_modules`.
"""

import hashlib
import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

Purpose: TypeAlias = Literal["python", "editor"]
"""Python for the browser table, or the studio's text editor."""

LOCK = Path(__file__).with_name("lock.json")


@dataclass(frozen=True)
class Package:
    """One npm package. The first of its `files` is the module that its name stands for."""

    name: str
    version: str
    licence: str
    files: Mapping[str, str]
    """The SHA-256 of each file that is needed, by its path in the package."""
    source: str = ""
    """Where its source code is, if its licence asks us to say so."""

    @property
    def entry(self) -> str:
        """The path of its main module."""
        return next(iter(self.files))

    @property
    def folder(self) -> str:
        """What its folder in the cache is called."""
        return f"{self.name.replace('/', '-').lstrip('@')}-{self.version}"

    def matches(self, file: str, content: bytes) -> bool:
        """Whether `content` is that file, to the byte."""
        return _digest(content) == self.files[file]


def locked(purpose: Purpose) -> list[Package]:
    """The packages that are needed for a purpose."""
    return [Package(**each) for each in json.loads(LOCK.read_text("utf-8"))[purpose]]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def renewed(modules: Path) -> str:
    """The lock for the same packages and files, as they are in a `node_modules` folder."""
    lock = json.loads(LOCK.read_text("utf-8"))
    for package in (each for packages in lock.values() for each in packages):
        folder = modules / package["name"]
        about = json.loads((folder / "package.json").read_text("utf-8"))
        package["version"], package["licence"] = about["version"], about["license"]
        package["files"] = {f: _digest((folder / f).read_bytes()) for f in package["files"]}
    return json.dumps(lock, indent=1) + "\n"


if __name__ == "__main__":
    LOCK.write_text(renewed(Path(sys.argv[1])), encoding="utf-8", newline="\n")
