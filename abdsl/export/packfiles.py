"""The fonts and the template that a pack brings, made safe to hand to Typst."""

import re
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Span, fault
from abdsl.export.theme import style_of
from abdsl.packs.catalog import Picture
from abdsl.packs.disk import real
from abdsl.packs.sources import Pack

_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_DEFAULT_FONT_FOLDER = "fonts"
_FONT_BYTES = 256 * limits.MIB

# Typst fetches a package only for an `import` or `include`. The other words reach the evaluator,
# which could run one from a string that is put together on the way.
_FORBIDDEN = re.compile(
    r"(?:(?<![A-Za-z])|(?<=\\.))(import|include|eval|std|plugin|bibliography)(?![A-Za-z])"
)
_COMMENT_LINE = re.compile(r"^[ \t]*//.*", re.MULTILINE)


class Template(NamedTuple):
    """A pack's own design of its cards. `path` is as it is shown to the user."""

    path: str
    source: str
    images: tuple[Picture, ...]


def font_files(pack: Pack) -> list[Path]:
    """The real paths of the pack's font files, in a fixed order."""
    name = style_of(pack).get("font_folder")
    span = pack.manifest.span_of("style", "font_folder")
    if name is None and not (pack.root and (pack.root / _DEFAULT_FONT_FOLDER).is_dir()):
        return []
    folder = _inside(pack, name or _DEFAULT_FONT_FOLDER, span)
    found = sorted(path for path in folder.rglob("*") if path.suffix.lower() in _FONT_SUFFIXES)
    paths = [
        _inside(pack, str(Path(name or _DEFAULT_FONT_FOLDER, path.relative_to(folder))), span)
        for path in found
    ]
    fonts = [path for path in paths if path.is_file()]
    if name and not fonts:
        help = "name a folder of .ttf, .otf or .ttc files, by its path from the pack's folder"
        raise fault(Code.STYLE, f"there is no font in `{name}`", span, help)
    if sum(path.stat().st_size for path in fonts) > _FONT_BYTES:
        most = _FONT_BYTES // limits.MIB
        raise fault(Code.LIMIT, f"the pack's fonts are past the limit of {most} MiB", span)
    return fonts


def template_of(pack: Pack) -> Template | None:
    """The pack's card template, if it has one."""
    name = style_of(pack).get("template")
    if name is None:
        return None
    span = pack.manifest.span_of("style", "template")
    path = _inside(pack, name, span)
    if not path.is_file():
        raise fault(Code.STYLE, f"the template `{name}` does not exist", span)
    if path.stat().st_size > limits.FILE_BYTES:
        most = limits.FILE_BYTES // limits.MIB
        raise fault(Code.LIMIT, f"`{name}` is past the limit of {most} MiB for a file", span)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise fault(Code.STYLE, f"the template `{name}` is not UTF-8 text", span) from None
    shown = str(Path(span.file).parent / name)
    # Comment lines are dropped rather than skipped, so that what is searched is what is run.
    source = _COMMENT_LINE.sub("", text)
    for number, line in enumerate(source.split("\n"), 1):
        if word := _FORBIDDEN.search(line):
            where = Span(shown, number, word.start() + 1, number, word.end() + 1)
            help = "a template is one file that loads no other code; abdsl's helpers need no import"
            error = fault(Code.STYLE, f"a template may not use `{word[1]}`", where, help)
            raise ContentError(error.diagnostics, {shown: text})
    images = tuple(
        Picture(file, pack.id, pack.manifest.span_of("style", "images", index))
        for index, file in enumerate(style_of(pack).get("images", ()))
    )
    return Template(shown, source, images)


def _inside(pack: Pack, name: str, span: Span) -> Path:
    if pack.root is None:
        raise fault(Code.STYLE, f"`{name}` cannot be found, because its pack is not on disk", span)
    path = real(pack.root / name.replace("\\", "/").replace("\0", ""))
    if PureWindowsPath(name).anchor or not path.is_relative_to(real(pack.root)):
        help = "copy it into the pack's folder"
        raise fault(Code.STYLE, f"`{name}` is outside its pack", span, help)
    return path
