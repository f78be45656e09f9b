"""What a sheet of cards remembers, so that a later export can print only what has changed."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pypdf import PdfReader

from abdsl.diagnostics.model import UsageError
from abdsl.export.cards.faces import Face
from abdsl.export.cards.sheet_layout import Size
from abdsl.export.packfiles import template_of
from abdsl.export.press import Press
from abdsl.export.theme import theme_of

METADATA_KEY = "/AbdslCards"
_FORMAT = 1


class Printed(NamedTuple):
    """A card that is in the box."""

    digest: str
    copies: int
    title: str


Box = Mapping[str, Printed]
"""All cards printed by an export and by those that it built on, by key."""


@dataclass(frozen=True)
class Revision:
    """The way from an earlier box to this one."""

    faces: list[Face]
    """To print, each with the number of copies that is lacking."""
    box: Box
    surplus: list[tuple[str, int]]
    """The titles of cards to take out with nothing in their place, and how many of each."""


def revise(press: Press, faces: Sequence[Face], size: Size, earlier: Box, whole: bool) -> Revision:
    """Compare `faces` with `earlier`. They are the `whole` of their packs, or just some cards."""
    looks = {pack: _look(press, pack) for pack in dict.fromkeys(face.pack for face in faces)}
    box, lacking = {} if whole else dict(earlier), []
    for face in faces:
        digest = _digest(press, face, [looks[face.pack], [float(side) for side in size]])
        box[face.source.key] = Printed(digest, face.count, face.content["title"])
        old = earlier.get(face.source.key)
        kept = old.copies if old and old.digest == digest else 0
        if face.count > kept:
            lacking.append(replace(face, count=face.count - kept))
    over = (
        (old.title, old.copies - (box[key].copies if key in box else 0))
        for key, old in earlier.items()
    )
    return Revision(lacking, box, [(title, copies) for title, copies in over if copies > 0])


def as_metadata(box: Box) -> str:
    """The box as it is kept in a PDF, under `METADATA_KEY`."""
    return json.dumps({"format": _FORMAT, "cards": box}, separators=(",", ":"), sort_keys=True)


def read_box(path: Path) -> Box:
    """The box of an earlier export. Raises `UsageError` for any other file."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    with path.open("rb") as file:
        try:
            metadata = dict(PdfReader(file).metadata or {})
            stored = json.loads(str(metadata[METADATA_KEY]))
            if stored["format"] == _FORMAT:
                return {
                    key: Printed(str(digest), int(copies), str(title))
                    for key, (digest, copies, title) in stored["cards"].items()
                }
        except Exception:  # A damaged PDF raises errors of many kinds.
            help = "Name the PDF as it was written; saving it from another program can strip it."
            raise UsageError(f"`{path}` is not a PDF from `abdsl export cards`\n{help}") from None
    raise UsageError(f"`{path}` was written by a newer abdsl; install that one")


def _look(press: Press, pack_id: str) -> object:
    pack = press.catalog.sources[pack_id]
    with press.showing_source():
        template = template_of(pack)
    own = [template.source, *map(press.picture, template.images)] if template else None
    return [asdict(theme_of(pack)), own]


def _digest(press: Press, face: Face, look: object) -> str:
    """It leaves out the pack's version, or else each new one would reprint every card."""
    content = face.content
    parts = (part for line in content["lines"] for part in line["parts"])
    keys = [part["key"] for part in parts if part["type"] == "icon"]
    keys += [stock["icon"] for stock in content["stock"]]
    items = press.catalog.items
    pictures = [face.source.art, *(items[key].icon for key in keys if key in items)]
    # A staged picture's path is a digest of its content.
    seen = [content, look, [press.picture(picture) for picture in pictures if picture]]
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]
