"""Where the slow parts of a page are kept, so that the next export is quick."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from abdsl.files import write_whole

_MOST_FILES_KEPT = 4000


def cache_folder() -> Path | None:
    """With the oldest files gone, if it has grown large. `None` if the user wants no cache."""
    named = os.environ.get("ABDSL_CACHE")
    if named == "off":
        return None
    try:
        folder = Path(named or platformdirs.user_cache_path("abdsl", appauthor=False)) / "web"
    except (RuntimeError, KeyError):  # the user has no home
        return None
    with suppress(OSError):
        kept = sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)
        for old in kept[:-_MOST_FILES_KEPT]:
            old.unlink()
    return folder


def remembered(name: str, make: Callable[[], str]) -> str:
    """What `make` gives, or once gave for that name."""
    if (folder := cache_folder()) is None:
        return make()
    with suppress(OSError, ValueError):
        return (folder / name).read_text(encoding="ascii")
    text = make()
    with suppress(OSError):
        write_whole(folder / name, text)
    return text
