"""The Python that the page runs: the table session, all that it imports, and the packs."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from abdsl.records.record_packs import packs_as_json
from abdsl.wording import Wording

_NOT_AT_THE_TABLE = ("authoring/", "downloads/", "export/", "playtest/", "i18n/locale/")
_READ_BY_PYTHON = (".py", ".json", ".toml", ".yaml", ".lark")


def library_zip(wording: Wording, colours: Sequence[str]) -> bytes:
    """A folder to import from. Its `game.json` is what `abdsl.table.requests.Host` takes."""
    sources = wording.catalog.sources
    game = {
        "packs": packs_as_json(sources),
        "rules": dict(sources.rules),
        "wording": wording.as_data(),
        "colours": colours,
    }
    result = io.BytesIO()
    # It is compressed as a whole later. With no dates, the same packs give the same page.
    with zipfile.ZipFile(result, "w") as archive:
        archive.writestr(zipfile.ZipInfo("game.json"), json.dumps(game))
        for package in ("abdsl", "abdsl_rules", "yaml"):
            for name, path in _files_of(package):
                archive.writestr(zipfile.ZipInfo(f"{package}/{name}"), path.read_bytes())
    return result.getvalue()


def _files_of(package: str) -> Iterator[tuple[str, Path]]:
    root = Path(str(files(package)))
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root).as_posix()
        if path.suffix in _READ_BY_PYTHON and not name.startswith(_NOT_AT_THE_TABLE):
            yield name, path
