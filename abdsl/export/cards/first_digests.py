"""The digests that the first release kept in its PDFs, which `--changed-since` still reads."""

import hashlib
import io
import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from PIL import Image, ImageOps

from abdsl.export.cards.card_content import content_of
from abdsl.export.cards.faces import Face
from abdsl.export.cards.sheet_layout import Size
from abdsl.export.packfiles import template_of
from abdsl.export.theme import theme_of
from abdsl.packs.art import inspected
from abdsl.packs.catalog import Catalog, Picture
from abdsl.wording import Wording

_FIELDS = (
    *("id", "kind", "kind_name", "title", "lines", "cost", "beds", "income", "points"),
    *("stock", "tags", "skills", "lanterns", "paragraphs", "deck"),
)
_PIXELS = 1800


def first_digest(
    wording: Wording, numbers: Mapping[str, str], face: Face, size: Size
) -> str | None:
    """What that release made of a card, or `None` if the card has something that it lacked."""
    catalog, art = wording.catalog, face.source.art
    card = catalog.cards.get(face.source.key) or catalog.caves[face.source.key]
    now = content_of(wording, numbers, card)
    marked_up = any(p["type"] != "text" for line in now["flavour_lines"] for p in line["parts"])
    added = (now["needs"], now["price"], face.reverse, face.back.art, face.look.colour)
    if marked_up or any(added) or (art and art.keep):
        return None
    content = {field: now[field] for field in _FIELDS} | {"flavour": card.flavour}
    keys = [p["key"] for line in now["lines"] for p in line["parts"] if p["type"] == "icon"]
    keys += [stock["icon"] for stock in now["stock"]]
    pictures = [art, *(catalog.items[key].icon for key in keys if key in catalog.items)]
    pack = catalog.sources[face.pack]
    template = template_of(pack)
    own = [template.source, *(_path(catalog, p) for p in template.images)] if template else None
    look = [[asdict(theme_of(pack)), own], [float(side) for side in size]]
    seen = [content, look, [_path(catalog, picture) for picture in pictures if picture]]
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]


def _path(catalog: Catalog, picture: Picture) -> str:
    path, size = inspected(catalog, picture)
    data = _scaled(path) if size and min(size) > _PIXELS else path.read_bytes()
    return f"/staged/{hashlib.sha256(data).hexdigest()[:24]}{path.suffix.lower()}"


def _scaled(path: Path) -> bytes:
    result = io.BytesIO()
    with Image.open(path) as image:
        form = "PNG" if image.format == "PNG" else "JPEG"
        try:
            upright = ImageOps.exif_transpose(image).convert("RGBA" if form == "PNG" else "RGB")
        except (OSError, SyntaxError, ValueError):
            return b""
    ImageOps.cover(upright, (_PIXELS, _PIXELS)).save(result, form, quality=92)
    return result.getvalue()
