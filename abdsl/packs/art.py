"""Finding the file behind `art` or `icon`, and seeing that it is safe to print.

Typst and browsers follow links and references wherever they lead, so nothing may be handed to
them that has not been through `locate`.
"""

import base64
import io
import os
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from xml.parsers import expat

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, fault
from abdsl.diagnostics.suggest import closest
from abdsl.packs.catalog import Catalog, Picture
from abdsl.packs.disk import real

BITMAP_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
EXPORT_AGAIN = "export it again from your drawing program"

_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".svg")
_USE_ANOTHER = "save it as a PNG, JPEG, WebP or SVG"
_XML_STARTS = (b"<", b"\xff\xfe<", b"\xfe\xff\0<")
_OTHER_FORMATS = {
    rb"II\*\0|MM\0\*": "a TIFF",
    rb"BM": "a BMP",
    rb"8BPS": "a Photoshop file",
    rb"%PDF": "a PDF",
    rb"....ftypavi": "an AVIF",
    rb"....ftyp(hei|mif)": "a HEIC photograph",
}

_EMBEDDED = re.compile(r"data:(?:image|img)/(?:png|jpe?g|webp|gif);base64,", re.IGNORECASE)
_CSS_ESCAPE = re.compile(r"\\(?:([0-9a-f]{1,6})\s?|(.))")
_CSS_REFERENCE = re.compile(r"""@import|image-set\(|url\((?![\s"']*+(?:#|data:font/))""")
_ACTIVE_ELEMENTS = frozenset({"script", "foreignobject", "handler", "iframe", "embed", "object"})
_ADOBE = "//ns.adobe.com/"
_LONGEST_ENTITY = 200


class PictureFile(NamedTuple):
    """A sound picture: its real path, and unless it is an SVG its size in pixels."""

    path: Path
    size: tuple[int, int] | None


class _Refusal(Exception):
    """What is wrong with a file, as the end of a sentence that begins with its name."""

    def __init__(self, problem: str, help: str | None = None, code: Code = Code.ART) -> None:
        self.problem, self.help, self.code = problem, help, code


def locate(catalog: Catalog, picture: Picture) -> Path:
    """The real path of a picture: a bitmap or a self-contained SVG inside its pack.

    The name is relative to the pack's folder, or failing that to the folder of the file that
    gives it. Raises `ContentError` for a picture that is missing, unsafe or past the limits.
    """
    return inspected(catalog, picture).path


def picture_faults(catalog: Catalog, pictures: Iterable[Picture]) -> Iterator[Diagnostic]:
    """What `locate` finds wrong with each picture, and where a pack has too many pixels."""
    seen: set[Path] = set()
    totals: dict[str, int] = {}
    for picture in pictures:
        root = catalog.sources[picture.pack].root
        # Sources from a record, or sent to another machine, are played without their folder.
        if root is None or not root.is_dir():
            continue
        if totals.get(picture.pack, 0) > limits.ART_TOTAL_PIXELS:
            continue
        try:
            path, size = inspected(catalog, picture)
        except ContentError as error:
            yield from error.diagnostics
            continue
        if size and path not in seen:
            seen.add(path)
            totals[picture.pack] = totals.get(picture.pack, 0) + size[0] * size[1]
            if totals[picture.pack] > limits.ART_TOTAL_PIXELS:
                most = f"{limits.ART_TOTAL_PIXELS // 1_000_000:,} megapixels"
                message = f"with `{picture.file}`, the pack's pictures are past the limit of {most}"
                help = "scale them down; 1,500 pixels across is plenty for a card"
                yield Diagnostic(Code.LIMIT, message, picture.span, help)


def embedded_bitmap(address: str) -> bytes | None:
    """The bitmap that an address in an SVG holds, if it holds one."""
    address = address.strip()
    embedded = _EMBEDDED.match(address)
    return base64.b64decode(address[embedded.end() :] + "==") if embedded else None


def inspected(catalog: Catalog, picture: Picture) -> PictureFile:
    """As `locate`, with the picture's size."""
    try:
        path = _find(catalog.sources[picture.pack].root, picture)
        status = path.stat()
        if status.st_size > limits.ART_BYTES:
            most = limits.ART_BYTES // limits.MIB
            raise _Refusal(f"is past the limit of {most} MiB for art", code=Code.LIMIT)
        return PictureFile(path, _inspect(path, status.st_size, status.st_mtime_ns))
    except OSError as error:
        message = f"`{picture.file}` cannot be read: {error.strerror}"
        raise fault(Code.ART, message, picture.span) from None
    except _Refusal as refusal:
        message = f"`{picture.file}` {refusal.problem}"
        raise fault(refusal.code, message, picture.span, refusal.help) from None


def _find(root: Path | None, picture: Picture) -> Path:
    if root is None:
        raise _Refusal("cannot be found, because its pack is not on disk")
    outside = _Refusal("is outside its pack", "copy the file into the pack's folder")
    if PureWindowsPath(picture.file).anchor:
        raise outside
    name = picture.file.replace("\\", "/").replace("\0", "")
    # Titles are kept composed, while some systems store the accents of file names apart.
    spellings = dict.fromkeys((name, unicodedata.normalize("NFD", name)))
    folders = (root, Path(picture.span.file).parent)
    places = [real(folder / spelling) for folder in folders for spelling in spellings]
    # What lies outside is never looked at, so a report cannot tell whether it exists.
    inside = [place for place in places if place.is_relative_to(real(root))]
    found = next((place for place in inside if os.path.lexists(place)), None)
    if found is None and len(inside) < len(places):
        raise outside
    if found is None:
        raise _Refusal("does not exist", _similar_file(inside, name))
    if not found.is_file():
        raise _Refusal("is not an ordinary file")
    return found


def _similar_file(places: list[Path], name: str) -> str:
    for place in places:
        if os.path.isdir(place.parent) and name.strip("./"):  # noqa: PTH112 - never raises
            by_lower = {each.name.lower(): each.name for each in place.parent.iterdir()}
            wanted = place.name.lower()
            if near := by_lower.get(wanted) or by_lower.get(closest(wanted, by_lower) or ""):
                return f"a file with a similar name is `{Path(name).with_name(near).as_posix()}`"
    return "give its path from the pack's folder, as in `art/mill.png`"


@lru_cache(maxsize=4096)
def _inspect(path: Path, size: int, changed: int) -> tuple[int, int] | None:
    """A bitmap's size. Raises `_Refusal` unless it is sound. `size` and `changed` key the cache."""
    if path.suffix.lower() not in _SUFFIXES:
        raise _Refusal("is not a kind of picture that can be printed", _USE_ANOTHER)
    # The content decides, since browsers save pictures under the wrong ending.
    data = path.read_bytes()
    if not data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(_XML_STARTS):
        return _bitmap_size(data)
    _inspect_svg(data)
    return None


def _bitmap_size(data: bytes) -> tuple[int, int]:
    from PIL import Image

    most = limits.ART_PIXELS // 1_000_000
    too_large = _Refusal(f"is past the limit of {most} megapixels for art", code=Code.LIMIT)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=BITMAP_FORMATS)
            size = image.size
            if image.width * image.height > limits.ART_PIXELS:
                raise too_large
            if image.format == "PNG":
                image.verify()
            else:
                # These have no checksums. A JPEG decodes quickly at an eighth of its size.
                image.draft(None, (1, 1))
                image.load()
            return size
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        for start, name in _OTHER_FORMATS.items():
            if re.match(start, data, re.DOTALL):
                raise _Refusal(f"is really {name}", _USE_ANOTHER) from None
        raise _Refusal("is damaged, or is not a picture", EXPORT_AGAIN) from None


def _inspect_svg(data: bytes) -> None:
    parser = expat.ParserCreate(namespace_separator=" ")
    open_elements: list[str] = []
    style_sheet: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        element = _local(name)
        if not open_elements and element != "svg":
            raise _Refusal("is not an SVG picture", EXPORT_AGAIN)
        # Illustrator points to its editing data from a `foreignObject`, which is never drawn.
        within = "foreignobject" in open_elements
        is_pointer = element == "foreignobject" and open_elements[-1] == "switch"
        if (element in _ACTIVE_ELEMENTS and not is_pointer) or (within and _ADOBE not in name):
            raise _has_script()
        open_elements.append(element)
        _inspect_attributes(attributes)

    def text(piece: str) -> None:
        if "style" in open_elements[-1:]:
            style_sheet.append(piece)

    def instruction(target: str, _: str) -> None:
        if target == "xml-stylesheet":
            raise _reaches_out()

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Some drawing programs abbreviate namespaces this way, so plain short ones are let through.
        if is_parameter or value is None or "&" in value or len(value) > _LONGEST_ENTITY:
            raise _reaches_out()

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: open_elements.pop()
    parser.CharacterDataHandler = text
    parser.ProcessingInstructionHandler = instruction
    parser.EntityDeclHandler = entity
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):
        raise _Refusal("is damaged, or is not an SVG picture", EXPORT_AGAIN) from None
    _inspect_style("".join(style_sheet))


def _inspect_attributes(attributes: dict[str, str]) -> None:
    # Attributes in other namespaces are drawing programs' notes, except for `xlink:href`.
    if any(name.lower().startswith("on") for name in attributes):
        raise _has_script()
    for name, value in attributes.items():
        if _local(name) in ("href", "src"):
            _inspect_reference(value.strip())
        elif name == "attributeName" and value.endswith("href"):
            raise _reaches_out()
        elif " " not in name:
            _inspect_style(value)


def _inspect_reference(target: str) -> None:
    if (bitmap := embedded_bitmap(target)) is not None:
        _bitmap_size(bitmap)
    elif not target.startswith("#"):
        raise _reaches_out()


def _inspect_style(style: str) -> None:
    def unescaped(match: re.Match[str]) -> str:
        return match[2] or chr(min(int(match[1], 16), 0xFFFD)).lower()

    if _CSS_REFERENCE.search(_CSS_ESCAPE.sub(unescaped, style.lower())):
        raise _reaches_out()


def _local(name: str) -> str:
    return name.rpartition(" ")[2].lower()


def _has_script() -> _Refusal:
    return _Refusal("has a script or a web page in it", "export it as a plain SVG, or as a PNG")


def _reaches_out() -> _Refusal:
    help = "embed its pictures and styles when you export it, or export it as a PNG"
    return _Refusal("refers to something outside itself", help)
