"""Which files on disk a pack is made of, so that no command writes over one."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from abdsl.packs.disk import SUFFIX, real
from abdsl.packs.manifest import MANIFEST
from abdsl.packs.number_file import FILE_NAME
from abdsl.packs.sources import Pack, Sources

FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
_SOURCE_SUFFIXES = (SUFFIX, ".po")
_ART_LINE = re.compile(r"""\b(?:art|icon)\s*["“”„«']([^"“”»\n]+)""", re.IGNORECASE)


def is_input(path: Path, sources: Sources | None) -> bool:
    """Whether `path` is a file that these packs read, or has a name that any pack would read."""
    if _has_a_source_name(path) or _has_a_source_name(real(path)):
        return True
    if sources is None or not os.path.isfile(path):  # noqa: PTH113 - this one never raises
        return False
    return any(_reads(pack, path) for pack in sources.packs)


def named_files(pack: Pack) -> Iterator[Path]:
    """The pictures, templates and fonts that a pack's source and manifest name."""
    if pack.root is not None:
        in_source = (name for text in pack.files.values() for name in _ART_LINE.findall(text))
        for name in (*in_source, *_texts_in(pack.manifest.document.data)):
            if name and "\0" not in name:
                yield pack.root / name.replace("\\", "/")


def _has_a_source_name(path: Path) -> bool:
    name = path.name.lower()
    return name == MANIFEST or name.endswith((*_SOURCE_SUFFIXES, FILE_NAME))


def _reads(pack: Pack, path: Path) -> bool:
    if pack.root is None:
        return False
    if path.suffix.lower() in FONT_SUFFIXES and real(path).is_relative_to(real(pack.root)):
        return True
    return any(_same_file(path, each) for each in (*map(Path, pack.files), *named_files(pack)))


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def _texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts_in(each)
