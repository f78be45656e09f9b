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
from abdsl.export.cards.card_content import all_lines
from abdsl.export.cards.faces import Face
from abdsl.export.cards.first_digests import first_digest
from abdsl.export.cards.sheet_layout import Size
from abdsl.export.packfiles import template_of
from abdsl.export.theme import theme_of
from abdsl.packs.art import locate
from abdsl.packs.catalog import Catalog, Picture
from abdsl.wording import Wording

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


def revise(
    wording: Wording,
    numbers: Mapping[str, str],
    faces: Sequence[Face],
    size: Size,
    earlier: Box,
    whole: bool,
) -> Revision:
    """Compare `faces` with `earlier`. They are the `whole` of their packs, or just some cards."""
    digests = Digests(wording.catalog, size)
    box, lacking = {} if whole else dict(earlier), []
    for face in faces:
        digest = digests.of(face)
        box[face.source.key] = Printed(digest, face.count, face.content["title"])
        old, kept = earlier.get(face.source.key), 0
        if old and (
            old.digest == digest or old.digest == first_digest(wording, numbers, face, size)
        ):
            kept = old.copies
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


class Digests:
    """Short names for all that is on a card, which change when the card does.

    They leave out its pack's title and version, or else each new one would reprint every card.
    """

    def __init__(self, catalog: Catalog, size: Size) -> None:
        self._catalog, self._size = catalog, [float(side) for side in size]
        self._styles: dict[str, object] = {}
        self._files: dict[Picture, str] = {}

    def of(self, face: Face) -> str:
        """The digest of both sides of a card."""
        back = self._picture(face.back.art) if face.reverse is None else None
        seen = [self._size, back, *map(self._side, face.sides)]
        return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]

    def _side(self, face: Face) -> object:
        content, items = face.content, self._catalog.items
        parts = (part for line in all_lines(content) for part in line["parts"])
        keys = [part["key"] for part in parts if part["type"] == "icon"]
        keys += [goods["icon"] for goods in (*content["price"], *content["stock"])]
        pictures = [face.source.art, *(items[key].icon for key in keys if key in items)]
        return [content, face.look, self._style(face.pack), *map(self._picture, pictures)]

    def _style(self, pack_id: str) -> object:
        if pack_id not in self._styles:
            pack = self._catalog.sources[pack_id]
            template = template_of(pack)
            own = [template.source, *map(self._picture, template.images)] if template else None
            self._styles[pack_id] = [asdict(theme_of(pack)), own]
        return self._styles[pack_id]

    def _picture(self, picture: Picture | None) -> object:
        if picture is None:
            return None
        if picture not in self._files:
            data = locate(self._catalog, picture).read_bytes()
            self._files[picture] = hashlib.sha256(data).hexdigest()
        return [self._files[picture], picture.keep]
