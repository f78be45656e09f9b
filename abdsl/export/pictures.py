"""A designer's picture in a form that Typst and browsers both draw as it was meant."""

import base64
import io
import threading
import warnings
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import fault
from abdsl.export.svg_repair import UnprintableError, repaired
from abdsl.packs.art import BITMAP_FORMATS, EXPORT_AGAIN, inspected
from abdsl.packs.catalog import Catalog, Picture

ENOUGH_PIXELS = 1800
"""Along the shorter side. More cannot be seen on a card, and only makes the PDF large."""

_ORIENTATION = 0x0112
_PLAIN_MODES = ("RGB", "RGBA", "L", "LA")
_MEDIA_TYPES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg"}
_KEPT_BYTES = 256 * limits.MIB


class Printable(NamedTuple):
    """An SVG, or an upright 8-bit sRGB PNG or JPEG. `words` are an SVG's, which need a font."""

    data: bytes
    suffix: str
    words: str = ""

    @property
    def uri(self) -> str:
        """It as a `data:` address."""
        return f"data:{_MEDIA_TYPES[self.suffix]};base64,{base64.b64encode(self.data).decode()}"


class _Recent:
    """The pictures last made, so that a kit, or an export that watches, scales each one once."""

    def __init__(self) -> None:
        self._made: OrderedDict[tuple[Path, int, int, int], Printable] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, path: Path, is_svg: bool, pixels: int) -> Printable:
        status = path.stat()
        key = (path, status.st_size, status.st_mtime_ns, pixels)
        with self._lock:
            found = self._made.get(key)
        if found is None:
            found = _svg(path.read_bytes()) if is_svg else _bitmap(path.read_bytes(), pixels)
        with self._lock:
            self._made[key] = found
            self._made.move_to_end(key)
            while sum(len(each.data) for each in self._made.values()) > _KEPT_BYTES:
                self._made.popitem(last=False)
        return found


_recent = _Recent()


def printable(catalog: Catalog, picture: Picture, pixels: int = ENOUGH_PIXELS) -> Printable:
    """The picture, with at most `pixels` along its shorter side. Raises `ContentError`."""
    file = inspected(catalog, picture)
    try:
        return _recent.get(file.path, file.size is None, pixels)
    except UnprintableError as error:
        problem, help = error.args
    except (OSError, SyntaxError, ValueError, EOFError):
        problem, help = "is damaged", EXPORT_AGAIN
    raise fault(Code.ART, f"`{picture.file}` {problem}", picture.span, help)


def data_uri(catalog: Catalog, picture: Picture, pixels: int = 800) -> str:
    """The picture as the `src` of an HTML `img`, where an SVG can run nothing."""
    return printable(catalog, picture, pixels).uri


def is_large(catalog: Catalog, picture: Picture) -> bool:
    """Whether it has to be scaled down, which takes a while."""
    size = inspected(catalog, picture).size
    return size is not None and min(size) > ENOUGH_PIXELS


def _svg(data: bytes) -> Printable:
    drawing, words = repaired(data, lambda embedded: _bitmap(embedded, ENOUGH_PIXELS).uri)
    return Printable(drawing, ".svg", words)


def _bitmap(data: bytes, pixels: int) -> Printable:
    with (
        warnings.catch_warnings(action="ignore"),
        Image.open(io.BytesIO(data), formats=BITMAP_FORMATS) as image,
    ):
        is_photograph = image.format in ("JPEG", "MPO")
        large = min(image.size) > pixels
        if not large and _is_plain(image):
            return Printable(data, ".jpg" if is_photograph else ".png")
        image.draft(None, (pixels, pixels))
        profile = image.info.get("icc_profile")
        ImageOps.exif_transpose(image, in_place=True)
        plain = _in_srgb(_scaled(_with_eight_bits(image), pixels), profile)
        plain.info = {}
        result = io.BytesIO()
        if (large or is_photograph) and not plain.has_transparency_data:
            plain.save(result, "JPEG", quality=92, subsampling=0)
            return Printable(result.getvalue(), ".jpg")
        plain.save(result, "PNG", compress_level=2)
        return Printable(result.getvalue(), ".png")


def _is_plain(image: Image.Image) -> bool:
    return (
        image.format in ("PNG", "JPEG")
        and image.mode in _PLAIN_MODES
        and "icc_profile" not in image.info
        and image.getexif().get(_ORIENTATION, 1) == 1
    )


def _with_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion cuts 16-bit greys off at 255, which leaves nearly all white.
        clear = image.info.get("transparency")
        image = image.point(lambda grey: grey / 257).convert("L")
        image.info = {} if clear is None else {"transparency": clear // 257}
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA") else "RGBA"
    else:
        mode = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    return image if image.mode == mode else image.convert(mode)


def _scaled(image: Image.Image, pixels: int) -> Image.Image:
    share = pixels / min(image.size)
    if share >= 1:
        return image
    size = (round(image.width * share), round(image.height * share))
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1.2)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    opacity = image.getchannel("A") if image.has_transparency_data else None
    if opacity and opacity.getextrema() == (255, 255):
        opacity = None
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        # A profile that is damaged, or made for other channels, is as good as none.
        with suppress(ImageCms.PyCMSError, OSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, own, srgb, outputMode="RGB") or colours
    if colours.mode == "CMYK":
        colours = colours.convert("RGB")
    if opacity:
        colours.putalpha(opacity)
    return colours
