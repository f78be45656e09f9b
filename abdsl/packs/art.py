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
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from xml.parsers import expat

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import fault
from abdsl.diagnostics.suggest import closest
from abdsl.packs.catalog import Catalog, Picture
from abdsl.packs.disk import real

_FORMAT_OF = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".svg": "SVG"}

_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g);base64,", re.IGNORECASE)
_CSS_ESCAPE = re.compile(r"\\(?:([0-9a-f]{1,6})\s?|(.))")
_CSS_REFERENCE = re.compile(r"""@import|image-set\(|url\((?![\s"']*+(?:#|data:font/))""")
_ACTIVE_ELEMENTS = frozenset({"script", "foreignobject", "handler", "iframe", "embed", "object"})
_LONGEST_ENTITY = 200
_EXPORT_AGAIN = "export it again from your drawing program"


class _Refusal(Exception):
    """What is wrong with a file, as the end of a sentence that begins with its name."""

    def __init__(self, problem: str, help: str | None = None, code: Code = Code.ART) -> None:
        self.problem, self.help, self.code = problem, help, code


def locate(catalog: Catalog, picture: Picture) -> Path:
    """The real path of a picture: a PNG, JPEG or self-contained SVG inside its pack.

    The name is relative to the pack's folder, or failing that to the folder of the file that
    gives it. Raises `ContentError` for a picture that is missing, unsafe or past the limits.
    """
    try:
        path = _find(catalog.sources[picture.pack].root, picture)
        status = path.stat()
        if status.st_size > limits.ART_BYTES:
            most = limits.ART_BYTES // limits.MIB
            raise _Refusal(f"is past the limit of {most} MiB for art", code=Code.LIMIT)
        _inspect(path, status.st_size, status.st_mtime_ns)
    except OSError as error:
        message = f"`{picture.file}` cannot be read: {error.strerror}"
        raise fault(Code.ART, message, picture.span) from None
    except _Refusal as refusal:
        message = f"`{picture.file}` {refusal.problem}"
        raise fault(refusal.code, message, picture.span, refusal.help) from None
    return path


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
def _inspect(path: Path, size: int, changed: int) -> None:
    """Raise `_Refusal` unless the file is sound. `size` and `changed` only key the cache."""
    expected = _FORMAT_OF.get(path.suffix.lower())
    if expected is None:
        raise _Refusal("is not a kind of picture that can be printed", "use a PNG, JPEG or SVG")
    data = path.read_bytes()
    if expected == "SVG":
        _inspect_svg(data)
    elif (actual := _bitmap_format(data)) != expected:
        suffix = ".png" if actual == "PNG" else ".jpg"
        raise _Refusal(f"is really a {actual}", f"end its name in `{suffix}`")


def _bitmap_format(data: bytes) -> str:
    from PIL import Image

    most = limits.ART_PIXELS // 1_000_000
    too_large = _Refusal(f"is past the limit of {most} megapixels for art", code=Code.LIMIT)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if image.width * image.height > limits.ART_PIXELS:
                raise too_large
            if image.format == "PNG":
                image.verify()
                return "PNG"
            # A JPEG has no checksums, but it decodes quickly at an eighth of its size.
            image.draft(None, (1, 1))
            image.load()
            return "JPEG"
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        raise _Refusal("is damaged, or is not a PNG or JPEG", _EXPORT_AGAIN) from None


def _inspect_svg(data: bytes) -> None:
    parser = expat.ParserCreate(namespace_separator=" ")
    open_elements: list[str] = []
    style_sheet: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        element = _local(name)
        if not open_elements and element != "svg":
            raise _Refusal("is not an SVG picture", _EXPORT_AGAIN)
        open_elements.append(element)
        _inspect_element(element, attributes)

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
        raise _Refusal("is damaged, or is not an SVG picture", _EXPORT_AGAIN) from None
    _inspect_style("".join(style_sheet))


def _inspect_element(element: str, attributes: dict[str, str]) -> None:
    # Attributes in other namespaces are drawing programs' notes, except for `xlink:href`.
    if element in _ACTIVE_ELEMENTS or any(name.lower().startswith("on") for name in attributes):
        raise _Refusal("has a script or a web page in it", "export it as a plain SVG, or as a PNG")
    for name, value in attributes.items():
        if _local(name) in ("href", "src"):
            _inspect_reference(value.strip())
        elif name == "attributeName" and value.endswith("href"):
            raise _reaches_out()
        elif " " not in name:
            _inspect_style(value)


def _inspect_reference(target: str) -> None:
    if embedded := _EMBEDDED.match(target):
        _bitmap_format(base64.b64decode(target[embedded.end() :] + "=="))
    elif not target.startswith("#"):
        raise _reaches_out()


def _inspect_style(style: str) -> None:
    def unescaped(match: re.Match[str]) -> str:
        return match[2] or chr(min(int(match[1], 16), 0xFFFD)).lower()

    if _CSS_REFERENCE.search(_CSS_ESCAPE.sub(unescaped, style.lower())):
        raise _reaches_out()


def _local(name: str) -> str:
    return name.rpartition(" ")[2].lower()


def _reaches_out() -> _Refusal:
    help = "embed its pictures and styles when you export it, or export it as a PNG"
    return _Refusal("refers to something outside itself", help)
